//! Humanoids with no clips, or with another rig's, and bodies that are no humanoids.

use super::{
    ahead, assert_says,
    gltf::Gltf,
    puppet::{Puppet, Vec3},
    Play, Project,
};
use fyrox::{
    core::algebra::{Quaternion, UnitQuaternion},
    scene::animation::AnimationPlayer,
};
use std::{f32::consts::FRAC_PI_2, fs};
use surefoot::internal::{Gait, Rig, SampledClip};
use surefoot_core::{geometry::Bounds, math::Affine};

/// The hips, the chest and the head; a leg; an arm. `#` is the side.
type Names = [&'static str; 9];

const MIXAMO: Names = [
    "Hips", "Spine", "Head", "#UpLeg", "#Leg", "#Foot", "#Arm", "#ForeArm", "#Hand",
];
const UNNAMED: Names = ["a", "b", "c", "d#", "e#", "f#", "g#", "h#", "i#"];

const HERO: &[u8] = include_bytes!("../../../../data/models/hero.glb");

/// It is 1.8 m high and has no clips. Its arms hang by `droop` radians, and no two bones have the same axes.
fn humanoid(names: Names, leg: f32, droop: f32) -> Puppet {
    let mut puppet = Puppet::new([]);
    puppet.bones.clear();
    let (hips, back) = (leg + 0.06, 1.44 - leg);
    puppet.add(
        names[0],
        None,
        [0.0, hips, 0.0],
        Some([0.15, 0.08, 0.1]),
        None,
    );
    puppet.add(
        names[1],
        Some(0),
        [0.0, 0.5 * back, 0.0],
        Some([0.15, 0.2, 0.1]),
        None,
    );
    puppet.add(
        names[2],
        Some(1),
        [0.0, 0.5 * back + 0.15, 0.0],
        Some([0.1, 0.15, 0.1]),
        None,
    );
    for (side, x) in [("Left", 1.0), ("Right", -1.0)] {
        let (down, out) = (
            [0.0, -0.5 * leg, 0.0],
            [x * 0.27 * droop.cos(), -0.27 * droop.sin(), 0.0],
        );
        let places = [
            [x * 0.1, 0.0, 0.0],
            down,
            down,
            [x * 0.2, 0.5 * back - 0.05, 0.0],
            out,
            out,
        ];
        for (at, place) in places.into_iter().enumerate() {
            let parent =
                [0, 0, 0, 1, 1, 1][at].max(usize::from(at % 3 > 0) * (puppet.bones.len() - 1));
            let half = if at == 2 {
                [0.05, 0.06, 0.1]
            } else {
                [0.04; 3]
            };
            puppet.add(
                &names[3 + at].replace('#', side),
                Some(parent),
                place,
                Some(half),
                None,
            );
        }
    }
    for (bone, index) in puppet.bones.iter_mut().zip(1u8..) {
        let angle = f32::from(index);
        bone.axes = UnitQuaternion::from_euler_angles(angle, 2.0 * angle + droop, 3.0 * angle);
    }
    puppet
}

/// One of the prefab's clips, in the character's space.
struct Clip {
    rig: Rig,
    take: SampledClip,
}

impl Clip {
    fn of(play: &Play, name: &str) -> Self {
        let rig = Rig::of(&play.0.scene().graph, play.0.player());
        let clips = play.node("Clips").cast::<AnimationPlayer>().unwrap();
        let take = SampledClip::of(&rig, clips.animations().find_by_name_ref(name).unwrap().1);
        Self { rig, take }
    }

    fn bounds(&self) -> Bounds {
        Bounds::of(
            self.take
                .frames
                .iter()
                .flat_map(|frame| self.rig.body_at(frame, &Affine::IDENTITY)),
        )
    }

    fn height_of(&self, bone: &str) -> f64 {
        let joint = self.rig.joints.iter().position(|joint| joint.name == bone);
        self.rig.places(&self.take.frames[0], &Affine::IDENTITY)[joint.unwrap()]
            .translation
            .y
    }
}

#[track_caller]
fn assert_near(value: f64, expected: f64, margin: f64) {
    assert!((value - expected).abs() < margin, "{value} for {expected}");
}

/// It stands with its arms down, and runs forward on a left foot that stays where it is put.
#[track_caller]
fn assert_stands_and_runs(play: &mut Play, names: Names) {
    let [foot, hand] = [5, 8].map(|at| names[at].replace('#', "Left"));
    play.run(ahead(0.0), 0.3);
    let hand = play.place(&hand);
    assert!(
        (0.15..0.5).contains(&hand.x) && hand.y < 1.1,
        "hand at {hand}"
    );
    let run = Clip::of(play, "run");
    let gait = Gait::of(&run.rig, &run.take, &Affine::IDENTITY).unwrap();
    assert!(gait.forward.unwrap().z > 0.99, "{gait:?}");
    assert_near(run.bounds().min.y, 0.0, 0.02);
    play.run(ahead(0.5), 0.7);
    let mut step = |_| {
        play.0.step(ahead(0.5));
        play.place(&foot)
    };
    let path: Vec<Vec3> = (0..180).map(&mut step).collect();
    let lowest = path.iter().map(|ankle| ankle.y).fold(f32::MAX, f32::min);
    let flat = path
        .split(|ankle| ankle.y > lowest + 0.004)
        .filter(|it| it.len() > 1);
    let slides: Vec<_> = flat.map(|it| (it[0] - it[it.len() - 1]).norm()).collect();
    assert!(
        slides.len() > 2 && slides.iter().all(|slide| *slide < 0.02),
        "{slides:?}"
    );
}

#[test]
fn a_humanoid_with_no_clips_gets_one_for_every_move() {
    let project = Project::new();
    let mut lying = humanoid(UNNAMED, 0.7, 0.9);
    (lying.unit, lying.turn) = (
        100.0,
        UnitQuaternion::from_euler_angles(FRAC_PI_2, 0.0, 0.0),
    );
    for (puppet, names) in [(humanoid(MIXAMO, 0.9, 0.0), MIXAMO), (lying, UNNAMED)] {
        project.write("model.glb", Gltf::of(&puppet, true).glb());
        let printed = project.import("model.glb data/hero.rgs --set moves=all", 0);
        let shin = format!("left_shin {} by", names[4].replace('#', "Left"));
        assert_says(
            &printed,
            &[
                "humanoid yes",
                &shin,
                "run built-in",
                "vault built-in",
                "Vaulter",
            ],
        );
        assert_eq!(printed.matches("built-in").count(), 26, "{printed}");
        let mut play = project.play();
        for low in ["crouch", "crouch_walk", "ground_slide"] {
            let bounds = Clip::of(&play, low).bounds();
            assert!(
                bounds.max.y < 1.04 && bounds.min.y > -0.08,
                "{low}: {bounds:?}"
            );
        }
        let swim = Clip::of(&play, "swim");
        assert_near(swim.height_of(names[2]), 1.26, 0.08);
        assert!(swim.bounds().half().z > 0.8, "{:?}", swim.bounds());
        assert_near(
            Clip::of(&play, "hang").height_of(&names[8].replace('#', "Left")),
            1.76,
            0.06,
        );
        assert_stands_and_runs(&mut play, names);
        // The game has prepared its clips by now, and has left the hips their dip.
        let vault = Clip::of(&play, "vault");
        let halfway = vault.rig.body_at(&vault.take.at(0.5), &Affine::IDENTITY);
        assert_near(Bounds::of(halfway).min.y, 0.0, 0.05);
    }
}

#[test]
fn another_rigs_clips_play_on_legs_of_any_length() {
    let project = Project::new();
    project.write("clips.glb", HERO);
    for leg in [0.6, 1.0] {
        project.write(
            "model.glb",
            Gltf::of(&humanoid(MIXAMO, leg, 0.6), true).glb(),
        );
        let printed = project.import("model.glb clips.glb data/hero.rgs", 0);
        assert_says(
            &printed,
            &["run run by its name: retargeted", "dead built-in"],
        );
        assert_stands_and_runs(&mut project.play(), MIXAMO);
    }
}

#[test]
fn a_model_that_was_exported_in_mid_stride_is_measured_as_it_was_bound() {
    let project = Project::new();
    let mut file = Gltf::of(&humanoid(MIXAMO, 0.9, 0.0), true);
    for bone in [0, 1, 3, 4, 5] {
        let turn = &mut file.json["nodes"][bone]["rotation"];
        let own: [f32; 4] = serde_json::from_value(turn.clone()).unwrap();
        let bend = UnitQuaternion::from_euler_angles(0.2 + 0.2 * bone as f32, 0.1, 0.0);
        *turn = (bend.quaternion() * Quaternion::from(own))
            .coords
            .as_slice()
            .into();
    }
    project.write("model.glb", file.glb());
    assert_says(
        &project.import("model.glb data/hero.rgs", 0),
        &["humanoid yes"],
    );
    assert_stands_and_runs(&mut project.play(), MIXAMO);
}

#[test]
fn a_corrected_bone_holds_for_a_file_of_the_same_rig() {
    let project = Project::new();
    project.write("model.glb", HERO);
    project.write("Running.glb", HERO);
    let corrections = "--set left_forearm=HandL --set left_hand=none --set run=run";
    project.import(
        &format!("model.glb Running.glb data/hero.rgs {corrections}"),
        0,
    );
    project.write(
        "data/hero.import.toml",
        fs::read_to_string("data/hero.import.toml")
            .unwrap()
            .replace("\"run\"", "\"run 2\""),
    );
    let printed = project.import("model.glb data/hero.rgs", 0);
    assert!(printed.contains("run run 2 corrected walk"), "{printed}");
}

#[test]
fn the_bones_can_be_corrected() {
    let project = Project::new();
    let mut puppet = humanoid(UNNAMED, 0.9, 0.0);
    puppet.add(
        "hat",
        Some(2),
        [0.0, 0.1, 0.0],
        Some([0.3, 0.05, 0.3]),
        None,
    );
    project.write("data/model.glb", Gltf::of(&puppet, true).glb());
    let import = |corrections: &str, status| {
        project.import(
            &format!("data/model.glb data/hero.rgs --set {corrections}"),
            status,
        )
    };
    assert_says(&import("head=auto", 0), &["head hat by"]);
    assert_says(&import("head=C", 0), &["head c corrected"]);
    assert_eq!(project.play().node("fLeft").tag(), "humanoid: left_foot");
    assert_says(
        &import("head=nose", 2),
        &["`head` cannot be \"nose\"", "\"hat\""],
    );
    assert_says(
        &import("left_shin=c", 0),
        &["`head` and `left_shin` are the same bone", "run none"],
    );
    assert_says(
        &import("left_shin=auto --set humanoid=false", 0),
        &["run none"],
    );
    assert_says(
        &import("humanoid=auto --set head=auto --set walk=none", 0),
        &["walk none", "run built-in"],
    );
    assert_eq!(project.play().node("fLeft").tag(), "");
    assert_says(
        &import("walk=built-in --set facing=-Z", 0),
        &["walk built-in corrected", "left_foot fRight"],
    );
}

#[test]
fn the_bones_of_a_file_of_clips_can_be_corrected() {
    let project = Project::new();
    project.write("clips.glb", HERO);
    project.write(
        "model.glb",
        Gltf::of(&humanoid(MIXAMO, 0.9, 0.6), true).glb(),
    );
    let import = |corrections: &str, status| {
        let command = format!("model.glb clips.glb data/hero.rgs --set {corrections}");
        project.import(&command, status)
    };
    let run = || format!("{:?}", Clip::of(&project.play(), "run").take.frames[3]);
    assert_says(
        &import("clip_head=auto", 0),
        &["clip_head Head by", "clip_left_shin ShinL by"],
    );
    let guessed = run();
    assert_says(
        &import("clip_left_hand=none --set clip_head=skull,head", 0),
        &["clip_left_hand none corrected", "clip_head Head corrected"],
    );
    assert_ne!(run(), guessed);
    assert_says(
        &import("clip_hips=nose", 2),
        &["`clip_hips` cannot be \"nose\"", "\"ThighL\""],
    );
    assert_says(
        &import("clip_left_shin=none", 2),
        &["clips.glb", "`left_shin` has no bone"],
    );
    import("clip_left_hand=auto", 0);
    assert_eq!(run(), guessed);
}

#[test]
fn a_bare_import_does_what_a_person_can_and_a_plain_prefab_stays_plain() {
    let project = Project::new();
    project.write(
        "model.glb",
        Gltf::of(&humanoid(MIXAMO, 0.9, 0.0), true).glb(),
    );
    let moves_after = |options: &str| {
        project.import(&format!("model.glb data/hero.rgs{options}"), 0);
        let play = project.play();
        let player = &play.0.scene().graph[play.0.player()];
        [
            player.has_script::<surefoot::Croucher>(),
            player.has_script::<surefoot::Swimmer>(),
            player.has_script::<surefoot::LedgeGrabber>(),
            player.has_script::<surefoot::Vaulter>(),
        ]
    };
    assert_eq!(moves_after(""), [true; 4]);
    assert_eq!(moves_after(" --set moves=none"), [false; 4]);
    // So it is as an earlier version left it.
    let recipe = fs::read_to_string("data/hero.import.toml").unwrap();
    project.write(
        "data/hero.import.toml",
        recipe.replace("moves = \"none\"", ""),
    );
    assert_eq!(moves_after(""), [false; 4]);
    assert_eq!(moves_after(" --set moves=auto"), [true; 4]);
    assert_eq!(moves_after(""), [true; 4]);
}

#[test]
fn a_humanoid_with_a_big_head_crouches_as_low_as_it_can_bend() {
    let project = Project::new();
    let mut puppet = humanoid(MIXAMO, 0.9, 0.0);
    puppet.bones[2].half = Some(Vec3::new(0.3, 0.6, 0.3));
    project.write("model.glb", Gltf::of(&puppet, true).glb());
    let printed = project.import("model.glb data/hero.rgs", 0);
    assert_says(&printed, &["as low as it can bend"]);
    assert!(!printed.contains("squashed"), "{printed}");
    let printed = project.import("model.glb data/hero.rgs --set crouch_height=1", 0);
    assert_says(&printed, &["crouch_walk built-in no clip: squashed"]);
}

#[test]
fn a_body_that_is_no_humanoid_is_lowered_to_crouch_and_laid_along_a_swim() {
    let project = Project::new();
    let mut puppet = Puppet::with_idle_and_run();
    puppet.turn = UnitQuaternion::from_euler_angles(FRAC_PI_2, 0.0, 0.0);
    project.write("data/model.glb", Gltf::of(&puppet, true).glb());
    for height in [1.0, 1.3] {
        let corrections = format!("--set moves=Croucher --set crouch_height={height}");
        let printed = project.import(&format!("data/model.glb data/hero.rgs {corrections}"), 0);
        assert_says(
            &printed,
            &["humanoid no", "squashed", "laid along the water"],
        );
        let play = project.play();
        let player = &play.0.scene().graph[play.0.player()];
        assert_near(
            f64::from(
                *player
                    .try_get_script::<surefoot::Croucher>()
                    .unwrap()
                    .height,
            ),
            height,
            1e-6,
        );
        for low in ["crouch", "crouch_walk"] {
            let bounds = Clip::of(&play, low).bounds();
            assert_near(bounds.max.y, height, 0.02);
            assert_near(bounds.min.y, 0.0, 0.02);
        }
        let swim = Clip::of(&play, "swim").bounds();
        assert!(
            swim.half().z > swim.half().y && swim.min.y > 0.2,
            "{swim:?}"
        );
    }
}
