//! The orbit camera and the side-on camera.

use crate::support::*;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
    script::ScriptTrait,
};
use surefoot::{FollowCamera, Intent, OrbitCamera};

fn start(mut site: Site, script: impl ScriptTrait) -> (Play, Handle<Node>) {
    site.player("Player", [0.0, 0.0]);
    let camera = site.camera();
    site.place(camera, [50.0, 50.0]);
    site.attach(camera, script);
    (site.start().settled(), camera)
}

/// Looks along +X.
fn from_behind(forward: f32) -> Intent {
    Intent::moving(0.0, forward).with_camera_yaw(-90.0)
}

#[test]
fn the_orbit_camera_looks_at_the_character_from_its_distance_and_pitch() {
    let (mut play, camera) = start(Site::with_floor(Space::Solid), OrbitCamera::default());
    play.run(from_behind(0.0), 0.5);
    // 6 m back at 16 degrees, from 1.5 m above the feet.
    let expected = Vector3::new(-5.768, 3.159, 0.0);
    assert_near((play.position(camera) - expected).norm(), 0.0, 0.01);
    let look = play.node(camera).look_vector();
    assert_near((look - Vector3::new(0.961, -0.276, 0.0)).norm(), 0.0, 0.01);
}

#[test]
fn the_orbit_camera_stays_inside_a_corridor_with_thin_walls() {
    let mut site = Site::with_floor(Space::Solid);
    site.block("Left", [-1.505, 2.0], [0.01, 4.0]);
    site.block("Right", [1.505, 2.0], [0.01, 4.0]);
    site.block("Roof", [0.0, 2.205], [4.0, 0.01]);
    let (mut play, camera) = start(site, OrbitCamera::default());
    for tick in 0..600 {
        let intent = Intent::moving((tick as f32 / 40.0).sin(), 0.3);
        play.step(
            intent
                .with_jump(tick % 50 < 20)
                .with_camera_yaw(tick as f32 * 7.0),
        );
        let eye = play.position(camera);
        assert!(
            eye.x.abs() < 1.26 && (0.24..1.96).contains(&eye.y),
            "{eye:?}"
        );
    }
}

#[test]
fn the_orbit_camera_backs_out_gently_once_a_wall_has_gone() {
    let mut site = Site::with_floor(Space::Solid);
    let wall = site.block("Wall", [-2.5, 5.0], [1.0, 10.0]);
    site.sensor("Sensor", [-1.0, 5.0], [0.2, 10.0]);
    let (mut play, camera) = start(site, OrbitCamera::default());
    play.step(from_behind(0.0));
    assert_near(play.position(camera).x, -1.735, 0.02);
    play.graph().remove_node(wall);
    let places = play.watch(from_behind(0.0), 2.0, |play| play.position(camera).x);
    assert!(places
        .windows(2)
        .all(|pair| (0.0..0.2).contains(&(pair[0] - pair[1]))));
    assert_near(places[119], -5.768, 0.01);
}

#[test]
fn the_orbit_camera_does_not_jolt_on_stairs() {
    let mut site = Site::with_floor(Space::Solid);
    for step in 1..=30 {
        let step = step as f32;
        site.block(
            "Step",
            [21.0 + 0.5 * step, 0.25 * step - 0.125],
            [40.0, 0.25],
        );
    }
    let (mut play, camera) = start(site, OrbitCamera::default());
    let heights = play.watch(from_behind(1.0), 2.5, |play| play.position(camera).y);
    assert!(play.feet().y > 4.0);
    // Its rise in a tick changes by under 1 cm; the body's changes by about 8.
    for three in heights.windows(3) {
        assert_near(three[2] - 2.0 * three[1] + three[0], 0.0, 0.01);
    }
}

#[test]
fn both_cameras_cut_to_a_teleport() {
    let orbit = start(Site::with_floor(Space::Solid), OrbitCamera::default());
    let follow = start(Site::with_floor(Space::Flat), FollowCamera::default());
    for (mut play, camera) in [orbit, follow] {
        let offset = play.position(camera) - play.feet();
        play.character().teleport(Vector3::new(80.0, 40.0, 0.0));
        play.step(idle());
        assert_near(
            (play.position(camera) - play.feet() - offset).norm(),
            0.0,
            0.02,
        );
    }
}

#[test]
fn the_follow_camera_is_still_within_its_dead_zone() {
    let (mut play, camera) = start(Site::with_floor(Space::Flat), FollowCamera::default());
    // 1 m above the box's middle.
    let rest = play.position(camera);
    assert_near((rest - Vector3::new(0.0, 1.805, 0.0)).norm(), 0.0, 0.01);
    // 0.8 m each way, and a hop of 1 m, in a zone of 2 by 3.
    for (intent, ticks) in [
        (right(), 8),
        (idle(), 30),
        (left(), 16),
        (idle(), 30),
        (jump(), 1),
        (idle(), 40),
    ] {
        for _ in 0..ticks {
            play.step(intent);
            assert_eq!(play.position(camera), rest);
        }
    }
}

#[test]
fn the_follow_camera_looks_ahead_of_a_run() {
    let (mut play, camera) = start(Site::with_floor(Space::Flat), FollowCamera::default());
    // The zone's middle trails by half its width of 2, and the view leads that by 2.
    for (intent, lead) in [(right(), 1.0), (left(), -1.0)] {
        let places = play.watch(intent, 4.0, |play| play.position(camera).x);
        assert!(places
            .windows(2)
            .all(|pair| (pair[1] - pair[0]).abs() < 0.2));
        assert_near(play.position(camera).x - play.feet().x, lead, 0.01);
    }
}

#[test]
fn a_camera_follows_the_new_player_when_the_old_one_is_disabled_or_removed() {
    for is_removed in [true, false] {
        let (mut play, camera) = start(Site::with_floor(Space::Flat), FollowCamera::default());
        let old = play.player;
        match is_removed {
            true => play.graph().remove_node(old),
            false => drop(play.node(old).set_enabled(false)),
        }
        play.run(idle(), 0.1);
        play.player("New", [30.0, 0.0]);
        play.run(idle(), 0.1);
        assert_near(play.position(camera).x, 30.0, 1e-3);
    }
}
