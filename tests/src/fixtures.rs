//! Files as an earlier version wrote them. They are never regenerated: a value that is no longer
//! read from them would be lost from users' files too. A new field gets a new fixture.

use crate::support::*;
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
        reflect::Reflect,
    },
    graph::SceneGraph,
    scene::collider::BitMask,
    script::Script,
};
use surefoot::{
    trial::{Simulation, Trial},
    *,
};

macro_rules! tuned {
    ($kind:ident { $($field:ident $(.$part:ident)?: $value:expr),* $(,)? }) => {{
        #[allow(unused_mut)]
        let mut script = $kind::default();
        $((*script.$field)$(.$part)? = $value;)*
        (stringify!($kind), Script::new(script))
    }};
}

fn node<T>(index: u32) -> Handle<T> {
    Handle::new(index, 1)
}

/// Each is on a node of its name.
#[rustfmt::skip]
fn scripts() -> Vec<(&'static str, Script)> {
    let mut clip = SpriteClip::default();
    (clip.state, clip.row, clip.frames) = ("swim".into(), 3, 5);
    (clip.rate, clip.pace, clip.looped) = (6.5, SpritePace::Climbing, false);
    vec![
        tuned!(PlayerMovement {
            run_speed: 6.5, walk_factor: 0.25, input_smoothing: 0.125, rotation_speed: 540.0,
            root_motion: false, jump_height: 1.25, gravity_multiplier: 2.5,
            jump_release_gravity: 3.5, jump_horizontal_speed: 4.5, jump_grace_period: 0.15,
            slope_limit: 38.0, slide_decay: 1.75, step_height: 0.45, max_fall_speed: 41.0,
            push_force: 250.0, controlled_by: ControlledBy::Code,
            camera: node(1), model: node(2), animator: node(3),
            clips.walk: "stroll".into(), clips.run: "dash".into(), clips.jump: "hop".into(),
            clips.land: "thud".into(), clips.climb: "scale".into(), clips.ladder: "rungs".into(),
            clips.mantle: "heave".into(), clips.climb_clip_speed: 0.75,
        }),
        tuned!(WallClimber {
            climb_speed: 1.5, overhang_limit: 42.0, mantle_time: 0.9, push_off_speed: 4.25,
            push_off_lift: 6.25, regrab_delay: 0.35,
        }),
        tuned!(LadderClimber {
            climb_speed: 2.25, push_off_speed: 1.75, push_off_lift: 3.75, regrab_delay: 0.45,
        }),
        tuned!(Player2D {
            move_speed: 7.5, acceleration_time_grounded: 0.06, acceleration_time_airborne: 0.31,
            jump_height: 3.25, time_to_jump_apex: 0.37, min_jump_height: 0.6, coyote_time: 0.13,
            jump_buffer_time: 0.17, corner_nudge: 0.27, wall_slide_speed: 2.2,
            wall_jump_velocity: Vector2::new(8.5, 15.5), max_fall_speed: 33.0, push_force: 310.0,
            skin_width: 0.02, horizontal_ray_count: 6, vertical_ray_count: 7,
            collision_mask: BitMask(11), slope_limit: 57.0, step_height: 0.12,
            controlled_by: ControlledBy::Code, camera: node(4), model: node(5), animator: node(6),
        }),
        tuned!(Controller2D {
            skin_width: 0.03, horizontal_ray_count: 3, vertical_ray_count: 5,
            collision_mask: BitMask(6), slope_limit: 62.0, step_height: 0.22, push_force: 90.0,
        }),
        tuned!(RunnerJump {
            run_speed: 9.5, jump_speed: 13.5, gravity: 44.0, max_jumps: 3, recover_speed: 1.5,
            max_lag: 4.5, fall_limit: 7.5, coyote_time: 0.07, jump_buffer_time: 0.19,
            max_fall_speed: 29.0, push_force: 120.0, collision_mask: BitMask(5), slope_limit: 35.0,
            step_height: 0.18, controlled_by: ControlledBy::Code,
            camera: node(7), model: node(8), animator: node(9),
        }),
        tuned!(OrbitCamera {
            target: node(1), distance: 8.5, height: 1.1, pitch: 24.0, min_pitch: -35.0,
            max_pitch: 66.0, radius: 0.15, height_smoothing: 0.21, return_time: 0.55,
        }),
        tuned!(FollowCamera {
            target: node(4), dead_zone: Vector2::new(1.5, 2.5), look_ahead: 3.5,
            look_ahead_time: 0.85, height: -0.5, height_smoothing: 0.33,
        }),
        tuned!(MovingPlatform {
            waypoints: vec![Vector3::new(1.0, 2.0, 3.0), Vector3::new(-4.0, 5.5, 0.0)],
            speed: 3.25, wait: 1.25, easing: 0.4, looped: true, spin: -30.0,
            drift: Vector3::new(0.1, 0.2, 0.3),
        }),
        tuned!(Respawner { fall_limit: -12.0, delay: 1.4 }),
        tuned!(SpriteAnimator { columns: 5, rows: 4, clips: vec![clip] }),
        tuned!(Parallax { horizontal_factor: 0.35, vertical_factor: 0.65 }),
        tuned!(RunnerTrack {
            seed: 12_345_678_901, opening: node(10), speed_gain: 2.5, full_difficulty_at: 800.0,
            extent: 48.0,
        }),
        tuned!(CharacterSounds {
            step: node(11), jump: node(12), land: node(13), hurt: node(14), checkpoint: node(15),
            goal: node(16),
        }),
        tuned!(Climbable {}), tuned!(Ladder {}), tuned!(OneWay {}), tuned!(Piece {}),
        tuned!(Checkpoint {}), tuned!(Hazard {}), tuned!(Goal {}),
    ]
}

/// Those of `first-person-and-coins.rgs`.
#[rustfmt::skip]
fn first_person_and_coins() -> Vec<(&'static str, Script)> {
    vec![
        tuned!(FirstPersonCamera {
            target: node(1), eye_depth: 0.3, height_smoothing: 0.25, min_pitch: -60.0,
            max_pitch: 70.0, hide_model: false,
        }),
        tuned!(Collectible { model: node(2), spin: -45.0, bob: 0.35 }),
        tuned!(CharacterSounds { collect: node(1), dash: node(2), splash: node(3), grab: node(4) }),
    ]
}

/// Each inspector field with its value, but for those that hold assets.
fn values(script: &Script) -> Vec<String> {
    let mut values = Vec::new();
    script.fields_ref(&mut |fields| {
        for field in fields
            .iter()
            .filter(|field| !["pieces", "ground"].contains(&field.name))
        {
            field
                .value
                .field_value_as_reflect()
                .as_inheritable_variable(&mut |variable| {
                    values.push(format!(
                        "{} = {:?}",
                        field.name,
                        variable.unwrap().inner_value_ref()
                    ));
                });
        }
    });
    values
}

fn opened_with(path: &str, scripts: Vec<(&str, Script)>) -> Simulation {
    enter_project();
    let mut simulation = Simulation::new();
    simulation.open(path).unwrap();
    let graph = &simulation.scene().graph;
    let named = |name| graph.find_by_name_from_root(name).unwrap().1;
    for (name, expected) in scripts {
        let loaded = named(name).script(0).expect(name);
        assert_eq!(loaded.id(), expected.id(), "{name}");
        assert_eq!(values(loaded), values(&expected), "{name}");
    }
    simulation
}

#[test]
fn a_saved_scene_still_has_its_first_person_camera_and_its_coins() {
    opened_with(
        "tests/fixtures/first-person-and-coins.rgs",
        first_person_and_coins(),
    );
}

#[rustfmt::skip]
pub fn parkour_and_cameras() -> Vec<(&'static str, Script)> {
    vec![
        tuned!(PlayerMovement {
            acceleration: 12.5, braking: 17.5, turn_radius: 1.25, air_acceleration: 6.5,
            air_strafe_speed: 0.75, plane_normal: Vector3::new(1.0, 0.0, -2.0),
        }),
        tuned!(AirJumper { jumps: 3, height: 1.25 }),
        tuned!(WallJumper { slide_speed: 1.5, away_speed: 6.5, height: 2.25 }),
        tuned!(WallRunner { speed: 7.5, duration: 1.75, away_speed: 3.5, jump_height: 1.25 }),
        tuned!(Vaulter { max_height: 1.75, max_depth: 0.5 }),
        tuned!(Slider { braking: 2.5, end_speed: 1.5 }),
        tuned!(LedgeGrabber { turns_corners: true }),
        tuned!(Carrier { max_mass: 12.5, reach: 0.75, throw_speed: 8.5 }),
        tuned!(OrbitCamera {
            shoulder: -0.5, recentre_time: 1.5, lock_on: node(2), fixed: true, avoids_walls: false,
            fade_distance: 1.25,
        }),
        tuned!(FollowCamera { bounds: node(3) }),
        tuned!(CameraZone {
            view: node(4), tracks: true, distance: 3.5, holds_angles: true, yaw: -45.0, pitch: 35.0,
            confines: true, blend_time: 1.25, priority: 4,
        }),
        tuned!(ClickToMove { camera: node(5) }),
    ]
}

#[test]
fn a_saved_scene_still_has_its_momentum_its_parkour_and_its_camera_zones() {
    opened_with(
        "tests/fixtures/parkour-and-cameras.rgs",
        parkour_and_cameras(),
    );
}

#[test]
fn a_saved_scene_still_has_its_shadow_and_its_limbs_switch() {
    let shadow = tuned!(DropShadow {
        target: node(2),
        darkness: 0.35,
        size: 2.5
    });
    let movement = tuned!(PlayerMovement {
        limb_contact: false
    });
    opened_with(
        "tests/fixtures/shadow-and-limbs.rgs",
        vec![shadow, movement],
    );
}

#[test]
fn a_saved_scene_still_has_its_solid_level() {
    let level = tuned!(SolidLevel {
        places_player: false
    });
    opened_with("tests/fixtures/solid-level.rgs", vec![level]);
}

#[test]
fn a_saved_scene_still_has_its_bounce_sound() {
    let sounds = tuned!(CharacterSounds {
        collect: node(1),
        dash: node(2),
        splash: node(3),
        grab: node(4),
        bounce: node(4),
    });
    opened_with("tests/fixtures/bounce-sound.rgs", vec![sounds]);
}

#[test]
fn a_saved_scene_still_has_every_value_of_every_script() {
    let simulation = opened_with("tests/fixtures/every-script.rgs", scripts());
    let track = crate::side_on::node(&simulation, "RunnerTrack")
        .try_get_script::<RunnerTrack>()
        .unwrap();
    let paths = track.pieces.iter().chain([&*track.ground]).map(|piece| {
        let resources = &simulation.engine().resource_manager;
        resources.resource_path(piece.as_ref().unwrap()).unwrap()
    });
    let expected = ["hill", "wall", "ground"]
        .map(|name| std::path::PathBuf::from(format!("data/prefabs/track/{name}.rgs")));
    assert_eq!(paths.collect::<Vec<_>>(), expected);
}

#[rustfmt::skip]
fn scripts_of_moves() -> Vec<(&'static str, Script)> {
    vec![
        tuned!(PlayerMovement { jump_keeps_speed: true, strafe: true }),
        tuned!(Croucher { height: 0.85, speed_factor: 0.35 }),
        tuned!(Sprinter { speed_factor: 2.25 }),
        tuned!(Dasher { distance: 5.5, duration: 0.15, cooldown: 0.75, air_dashes: 3 }),
        tuned!(Swimmer { swim_speed: 4.5, float_depth: 0.55, rise_speed: 0.25 }),
        tuned!(LedgeGrabber { shimmy_speed: 2.75 }),
        tuned!(Surface { slip_time: 1.25, conveyor: Vector3::new(1.5, 0.0, -2.5), bounce: 12.5 }),
        tuned!(Water {}),
    ]
}

#[test]
fn a_saved_scene_still_has_every_value_of_every_move() {
    enter_project();
    let mut simulation = Simulation::new();
    simulation.open("tests/fixtures/every-move.rgs").unwrap();
    for (name, expected) in scripts_of_moves() {
        let (_, node) = simulation
            .scene()
            .graph
            .find_by_name_from_root(name)
            .unwrap();
        let loaded = node.script(0).expect(name);
        assert_eq!(loaded.id(), expected.id(), "{name}");
        assert_eq!(values(loaded), values(&expected), "{name}");
    }
}

/// The ticks for which each intent is held.
fn recorded() -> [(usize, Intent); 6] {
    let mut tap = Intent::moving(0.1, 1.0).with_camera_yaw(-90.0);
    tap.jump_pressed = true;
    [
        (6, idle().with_camera_yaw(15.0)),
        (
            24,
            Intent::moving(0.3, 0.123_456_79)
                .with_walk(true)
                .with_camera_yaw(15.0),
        ),
        (1, tap),
        (119, Intent::moving(0.0, 1.0).with_camera_yaw(-88.765_434)),
        (
            90,
            Intent::moving(0.0, 1.0)
                .with_camera_yaw(-90.0)
                .with_jump(true),
        ),
        (60, idle()),
    ]
}

#[test]
fn a_recording_still_has_every_intent_and_reaches_its_goal() {
    enter_project();
    let trial = Trial::load("tests/fixtures/recording.toml").unwrap();
    assert_eq!((trial.tick_rate(), trial.ticks()), (120.0, 300));
    let intents = recorded()
        .into_iter()
        .flat_map(|(ticks, intent)| vec![intent; ticks]);
    for (tick, intent) in intents.enumerate() {
        assert_eq!(trial.intent_at(tick), intent, "tick {tick}");
    }
    let report = trial.run().unwrap();
    assert!(report.failures.is_empty() && report.rows[299].goal);
    // Its jump height is 1.5.
    let peak = report
        .rows
        .iter()
        .map(|row| row.feet[1])
        .fold(0.0, f64::max);
    assert_rests_at(peak as f32, 1.5);
}

#[test]
fn a_saved_scene_still_has_its_stairs_and_its_wedge() {
    let simulation = opened_with("tests/fixtures/stairs-and-wedge.rgs", Vec::new());
    let named = |name| crate::side_on::node(&simulation, name);
    assert_eq!(
        *named("Stairs").try_get_script::<Stairs>().unwrap().riser,
        0.125
    );
    assert!(named("Wedge").has_script::<Wedge>());
    // The wedge's surface is built in, and found by its id.
    let outlines = surefoot_tools::internal::Overlay::of(&simulation.scene().graph).outlines(1000);
    assert!(outlines.iter().any(|outline| outline.edges.len() == 9));
}

fn scripts_of_exploring() -> Vec<(&'static str, Script)> {
    vec![
        tuned!(Navigator {
            target: node(2),
            stop_distance: 1.75,
            maps_at_start: true
        }),
        tuned!(MustReach {}),
        tuned!(KeepOut {}),
    ]
}

#[test]
fn a_saved_scene_still_has_its_navigator_and_its_boxes() {
    opened_with("tests/fixtures/navigator.rgs", scripts_of_exploring());
}

fn scripts_of_gravity() -> Vec<(&'static str, Script)> {
    vec![
        tuned!(GravityField {}),
        tuned!(FixedScenery {}),
        tuned!(PlayerMovement {
            follows_gravity: true,
            seat: 2
        }),
        tuned!(Player2D {
            follows_gravity: true,
            seat: 1
        }),
        tuned!(FollowCamera {
            turns_with_up: false
        }),
        tuned!(MovingPlatform {
            spin_axis: Vector3::x()
        }),
        tuned!(Parallax { camera: node(2) }),
    ]
}

#[test]
fn a_saved_scene_still_has_its_gravity_and_its_seats() {
    opened_with("tests/fixtures/gravity-and-seats.rgs", scripts_of_gravity());
}

#[rustfmt::skip]
fn scripts_of_logic() -> Vec<(&'static str, Script)> {
    vec![
        tuned!(Switch {
            flag: "gems".into(), action: SwitchAction::Add, button: "use".into(), seconds: 2.5,
            spends: "keys".into(), needs: vec!["!alarm".into()], required: true, who: WorkedBy::Anyone,
        }),
        tuned!(Gate { needs: vec!["gems >= 3".into(), "key".into()] }),
        tuned!(Crumbling { delay: 1.25, returns: 7.5 }),
        tuned!(Teleporter { target: node(2) }),
        tuned!(Exit { scene: "data/scenes/cave.rgs".into(), entrance: "Well".into() }),
        tuned!(Pushable { speed: 1.25 }),
        tuned!(Unlocks { moves: vec![Unlock::new("dashing", ["boots"])] }),
        tuned!(MovingPlatform { needs: vec!["power".into()], stays: true }),
    ]
}

#[test]
fn a_saved_scene_still_has_its_logic() {
    opened_with("tests/fixtures/logic.rgs", scripts_of_logic());
}

#[test]
fn a_saved_scene_still_has_its_moving_part() {
    let part = tuned!(MovingPart {
        follows: node(0),
        offset: Vector3::new(1.0, 2.0, 3.0),
        turn: Vector3::new(10.0, 20.0, 30.0),
        stretch: Vector3::new(0.5, 0.0, 2.0),
        seconds: 1.25,
        warning: 2.5,
    });
    opened_with("tests/fixtures/moving-part.rgs", vec![part]);
}

#[test]
fn a_saved_scene_still_has_its_later_sounds_and_its_sprite_s_columns() {
    let mut clip = SpriteClip::default();
    (clip.state, clip.column) = ("hanging".into(), 4);
    let scripts = vec![
        tuned!(CharacterSounds {
            air_jump: node(1),
            switch: node(2),
            teleport: node(3)
        }),
        tuned!(SpriteAnimator { clips: vec![clip] }),
    ];
    opened_with("tests/fixtures/sounds-and-columns.rgs", scripts);
}

#[test]
fn a_saved_scene_still_has_what_its_navigator_may_do() {
    let navigator = tuned!(Navigator {
        target: node(2),
        stop_distance: 1.75,
        pushes_blocks: false,
        fetches_keys: true,
        maps_at_start: true
    });
    opened_with("tests/fixtures/navigator-errands.rgs", vec![navigator]);
}

#[test]
fn a_saved_scene_still_has_its_navigators_orders() {
    let simulation = opened_with("tests/fixtures/navigator-orders.rgs", Vec::new());
    let player = crate::side_on::node(&simulation, "Player");
    let own = player.try_get_script::<Navigator>().unwrap();
    let numbers = [*own.keep_distance, *own.waypoint_pause, *own.box_cost];
    assert_eq!(numbers, [2.5, 1.25, 7.5]);
    assert!(*own.flees && !*own.may_jump && !*own.avoids_others);
}
