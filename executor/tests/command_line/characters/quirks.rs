//! Each quirk of real files comes out as a character that idles, runs and jumps.

use super::{
    ahead, assert_exits, assert_says,
    fbx::Fbx,
    gltf::Gltf,
    puppet::{clip, Clip, Puppet, Vec3},
    Project, BONES, PREFAB, TRIAL,
};
use fyrox::{core::algebra::UnitQuaternion, scene::mesh::Mesh};
use serde_json::json;
use std::{f32::consts::PI, fs, path::Path};
use surefoot::{Croucher, Dasher, Intent, Sprinter};

fn made_of(puppet: &Puppet, has_skin: bool, phrases: &[&str]) -> Project {
    let project = Project::new();
    project.write("data/model.glb", Gltf::of(puppet, has_skin).glb());
    assert_says(&project.import("data/model.glb data/hero.rgs", 0), phrases);
    project
}

fn picture() -> Vec<u8> {
    fs::read(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../data/sprites/coin.png"
    ))
    .unwrap()
}

#[test]
fn idle_and_run_are_enough_with_a_skin_or_without() {
    for has_skin in [true, false] {
        let phrases = [
            "height 1.80",
            "run Run by its name",
            "steps at 3.00",
            "walk none no clip: the run",
        ];
        made_of(&Puppet::with_idle_and_run(), has_skin, &phrases)
            .play()
            .assert_is_sound(BONES, 1.8);
    }
}

#[test]
fn any_unit_up_and_facing_are_found() {
    let turn = |axis: Vec3, turns: f32| UnitQuaternion::new(axis * 2.0 * PI * turns);
    for (unit, turn, phrases) in [
        (
            100.0,
            turn(Vec3::y(), 0.5),
            ["units centimetres", "facing -Z"],
        ),
        (
            1000.0,
            turn(Vec3::y(), 0.25),
            ["units millimetres", "facing +X"],
        ),
        (1.0, turn(Vec3::x(), 0.25), ["up +Z", "facing -Y"]),
        (
            10.0,
            turn(Vec3::z(), 0.5) * turn(Vec3::x(), 0.25),
            ["units unknown", "facing +Y"],
        ),
    ] {
        let puppet = Puppet {
            unit,
            turn,
            ..Puppet::with_idle_and_run()
        };
        made_of(&puppet, true, &phrases)
            .play()
            .assert_is_sound(BONES, 1.8);
    }
}

#[test]
fn with_no_names_at_all_it_goes_by_how_the_clips_move() {
    let clips = [
        clip("Animation 0", 1.0, 1.2),
        clip("Animation 1", 2.0, 0.0),
        clip("Animation 2", 0.6, 2.4),
    ];
    let mut puppet = Puppet::new(clips);
    puppet.turn = UnitQuaternion::new(Vec3::y() * PI);
    for (index, bone) in puppet.bones.iter_mut().enumerate() {
        bone.name = format!("Bone{index}");
    }
    let phrases = [
        "facing -Z",
        "idle Animation 1",
        "walk Animation 0",
        "run Animation 2",
    ];
    made_of(&puppet, true, &phrases)
        .play()
        .assert_is_sound(["Bone0", "Bone1", "Bone2"], 1.8);
}

#[test]
fn clips_that_travel_repeat_or_start_on_the_other_foot_are_put_in_step() {
    let walk = Clip {
        cycles: 3.0,
        phase: 0.5,
        travels: true,
        ..clip("Walking_A", 3.0, 1.4)
    };
    let run = Clip {
        travels: true,
        ..clip("Armature|Running", 0.6, 2.4)
    };
    let puppet = Puppet::new([
        clip("Walking_Backwards", 1.0, 1.0),
        clip("Idle", 2.0, 0.0),
        walk,
        run,
    ]);
    let project = made_of(&puppet, true, &["walk Walking_A", "speed 4.00"]);
    let mut play = project.play();
    play.assert_is_sound(BONES, 1.8);
    assert!(play.skating(ahead(0.75), "LeftFoot") < 0.05);
}

#[test]
fn a_whole_jump_is_cut_so_that_the_model_stays_in_its_capsule() {
    let mut puppet = Puppet::with_idle_and_run();
    puppet.clips.push(Clip {
        leap: 0.8,
        ..clip("Jump", 1.5, 0.0)
    });
    let project = made_of(
        &puppet,
        true,
        &["jump Jump", "land none no clip: the end of the jump"],
    );
    let mut play = project.play();
    play.assert_is_sound(BONES, 1.8);
    play.run(ahead(0.0), 0.1);
    for _ in 0..90 {
        play.0.step(ahead(0.0).with_jump(true));
        let above = play.place("Hips").y - play.place("Collider").y;
        assert!((above - 0.2).abs() < 0.05, "{above}");
    }
}

#[test]
fn weapons_and_control_bones_are_not_the_body() {
    let mut puppet = Puppet::with_idle_and_run();
    puppet.add("kneeIK.l", Some(0), [0.2, -3.0, 4.0], None, Some(0.3));
    puppet.add("handslot.r", Some(0), [-0.3, 0.0, 0.0], None, None);
    puppet.add(
        "Long_Sword",
        Some(5),
        [0.0, 0.0, 1.0],
        Some([0.05, 2.0, 1.0]),
        None,
    );
    puppet.add(
        "Round_Shield",
        Some(5),
        [0.0; 3],
        Some([0.5, 0.5, 0.05]),
        None,
    );
    let project = made_of(
        &puppet,
        true,
        &["height 1.80", "radius 0.32", "hidden Round_Shield"],
    );
    let mut play = project.play();
    play.assert_is_sound(BONES, 1.8);
    assert!(play.node("Long_Sword").visibility() && !play.node("Round_Shield").visibility());
}

#[test]
fn an_animal_stays_on_four_legs_in_a_capsule_of_its_height() {
    let mut puppet = Puppet::new([clip("Survey", 2.0, 0.0), clip("Gallop", 0.6, 1.2)]);
    puppet.bones.clear();
    puppet.add("Hips", None, [0.0, 0.5, 0.0], Some([0.12, 0.12, 0.5]), None);
    puppet.add("Head", Some(0), [0.0, 0.1, 0.7], Some([0.1; 3]), None);
    for (index, (x, z)) in [(0.1, 0.4), (-0.1, 0.4), (-0.1, -0.4), (0.1, -0.4)]
        .into_iter()
        .enumerate()
    {
        let step = Some(0.5 * (index % 2) as f32);
        puppet.add(
            &format!("Paw{index}"),
            Some(0),
            [x, -0.47, z],
            Some([0.03; 3]),
            step,
        );
    }
    puppet.unit = 100.0;
    let project = made_of(
        &puppet,
        true,
        &[
            "up +Y",
            "facing +Z",
            "height 0.70",
            "radius 0.3",
            "speed 4.00",
        ],
    );
    assert!(project.play().skating(ahead(1.0), "Paw2") < 0.05);
}

#[test]
fn a_model_with_no_clips_still_plays_and_says_so() {
    let project = made_of(
        &Puppet::new([]),
        false,
        &["the model's own pose", "so it glides"],
    );
    let mut play = project.play();
    assert_eq!(play.run(ahead(1.0), 1.0), ["move"]);
    assert!(play.place("Hips").z > 4.0);
}

#[test]
fn the_moves_have_states_and_their_steps_keep_pace() {
    let project = made_of(&Puppet::with_idle_and_run(), true, &[]);
    let mut play = project.play();
    let player = play.0.player();
    let node = &mut play.0.scene_mut().graph[player];
    node.add_script(Croucher::default());
    node.add_script(Sprinter::default());
    node.add_script(Dasher::default());
    let holding = |button| Intent::with_button(ahead(1.0), button, true);
    for button in ["sprint", "crouch"] {
        let skating = play.skating(holding(button), "LeftFoot");
        assert!(skating < 0.05, "{skating} in {button}");
        assert_eq!(play.run(holding(button), 0.1), [button]);
    }
    play.run(ahead(1.0), 0.5);
    let dash = [play.run(holding("dash"), 0.1), play.run(ahead(1.0), 0.5)];
    assert_eq!(dash.concat(), ["dash", "dash", "move"]);
}

#[test]
fn a_file_for_each_clip_in_centimetres_makes_a_small_prefab() {
    for write in [Fbx::text, Fbx::binary] {
        let project = Project::new();
        let puppet = |clip| Puppet {
            unit: 100.0,
            ..Puppet::new([clip])
        };
        let model = Fbx::of(
            &puppet(clip("mixamo.com", 0.03, 0.0)),
            "mixamorig:",
            Some("..\\art\\Skin.png"),
        );
        project.write("downloads/Bot.FBX", write(&model));
        project.write("downloads/Bot.fbm/skin.png", picture());
        for (file, seconds, stride) in [
            ("Breathing_Idle", 8.0, 0.0),
            ("Running", 0.8, 3.2),
            ("Wave", 1.0, 0.0),
        ] {
            let mut clips = puppet(Clip {
                travels: true,
                ..clip("mixamo.com", seconds, stride)
            });
            clips.bones.iter_mut().for_each(|bone| bone.half = None);
            project.write(
                &format!("downloads/{file}.fbx"),
                write(&Fbx::of(&clips, "mixamorig7:", None)),
            );
        }
        let files = "downloads/Bot.FBX downloads/Breathing_Idle.fbx downloads/Running.fbx downloads/Wave.fbx";
        let printed = project.import(&format!("{files} {PREFAB}"), 0);
        assert_says(
            &printed,
            &[
                "units centimetres",
                "idle Breathing_Idle",
                "run Running",
                "more_clips Wave",
            ],
        );
        fs::remove_dir_all("downloads").unwrap();
        assert!(fs::metadata(PREFAB).unwrap().len() < 200_000);
        let mut play = project.play();
        play.assert_is_sound(BONES, 1.8);
        let material = play.node("Hips").cast::<Mesh>().unwrap().surfaces()[0]
            .material()
            .clone();
        assert!(material
            .data_ref()
            .texture("diffuseTexture")
            .is_some_and(|texture| texture.is_ok()));
    }
}

#[test]
fn an_fbx_file_in_inches_with_several_takes_has_each_as_a_clip() {
    for write in [Fbx::text, Fbx::binary] {
        let project = Project::new();
        let mut puppet = Puppet::new([
            clip("Rig|Run", 0.8, 2.4),
            clip("Rig|Idle", 2.0, 0.0),
            clip("Rig|Punch", 1.0, 0.0),
        ]);
        puppet.unit = 1.0 / 0.0254;
        project.write(
            "data/model.fbx",
            write(&Fbx::of(&puppet, "", Some("gone.png"))),
        );
        let printed = project.import("data/model.fbx data/hero.rgs", 0);
        assert_says(
            &printed,
            &[
                "units inches",
                "run Rig|Run",
                "idle Rig|Idle",
                "gone.png, which was not found",
            ],
        );
        project.play().assert_is_sound(BONES, 1.8);
    }
}

#[test]
fn a_model_from_outside_is_copied_in_with_its_parts_and_a_trial_plays_it_from_anywhere() {
    let (project, outside) = (Project::new(), tempfile::tempdir().unwrap());
    let mut file = Gltf::of(&Puppet::with_idle_and_run(), true);
    file.json["images"] = json!([{"uri": "Textures/my%20skin.png"}]);
    file.json["textures"] = json!([{"source": 0}]);
    file.json["materials"][0] = json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}});
    fs::create_dir(outside.path().join("Textures")).unwrap();
    for (name, bytes) in [
        ("bot.gltf", file.text(Some("bot.bin"))),
        ("bot.bin", file.buffer),
        ("Textures/my skin.png", picture()),
    ] {
        fs::write(outside.path().join(name), bytes).unwrap();
    }
    let prefab = project.folder.path().join(PREFAB);
    assert_exits(
        &outside,
        &["import", "character", "bot.gltf", prefab.to_str().unwrap()],
        0,
        "copied",
    );
    assert!(Path::new("data/hero/Textures/my skin.png").is_file());
    assert_eq!(fs::read_dir(&outside).unwrap().count(), 3);
    project.play().assert_is_sound(BONES, 1.8);

    let expectation = "input = [{ move = [0, 1] }]\nexpect = [{ from = 0.5, speed = [4.9, 5.1], x = [-0.01, 0.01] }]";
    project.write("trials/run.toml", format!("{TRIAL}{expectation}"));
    let trial = project.folder.path().join("trials/run.toml");
    assert_exits(&outside, &["trial", trial.to_str().unwrap()], 0, "1 passed");
}

#[test]
fn a_stated_unit_is_believed_for_a_giant() {
    let (project, puppet) = (Project::new(), Puppet::with_idle_and_run());
    let text = String::from_utf8(Fbx::of(&puppet, "", None).text()).unwrap();
    project.write("giant.fbx", text.replace("\"A\", 100\r", "\"A\", 200\r"));
    let printed = project.import("giant.fbx data/hero.rgs", 0);
    assert_says(&printed, &["units stated as the file says", "height 3.6"]);
}
