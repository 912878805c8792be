//! The first-person camera.

use crate::support::*;
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{camera::Camera, collider::ColliderShape, mesh::surface::SurfaceData, node::Node},
};
use surefoot::{internal::draw_between_ticks, FirstPersonCamera, Intent};

/// Over the feet of a body 1.8 m high.
const EYE: f32 = 1.65;

fn start(mut site: Site) -> (Play, Handle<Node>) {
    let player = site.player("Player", [0.0, 0.0]);
    let model = site.mesh(player, SurfaceData::make_cube(Matrix4::identity()));
    site.node(model).set_name("Model");
    let camera = site.camera();
    site.attach(camera, FirstPersonCamera::default());
    (site.start().settled(), camera)
}

fn on_floor() -> (Play, Handle<Node>) {
    start(Site::with_floor(Space::Solid))
}

/// Looks along +X.
fn ahead(forward: f32) -> Intent {
    Intent::moving(0.0, forward).with_camera_yaw(-90.0)
}

fn is_model_shown(play: &mut Play) -> bool {
    let model = play.named("Model");
    play.node(model).visibility()
}

/// Makes the body 1 m high, with its feet where they were.
fn shorten(play: &mut Play) {
    let (player, feet) = (play.player, play.feet());
    let short = ColliderShape::capsule_y(0.15, 0.35);
    play.change_collider(player, |solid| solid.set_shape(short), |_| ());
    let collider = play.collider_of(player);
    play.place(collider, [0.0, -0.4]);
    play.step(ahead(0.0));
    assert_near(play.feet().y, feet.y, 0.02);
}

#[test]
fn it_looks_out_of_the_head_along_the_replayed_yaw() {
    let (mut play, camera) = on_floor();
    play.run(ahead(1.0), 0.5);
    let offset = play.position(camera) - play.feet();
    assert_near((offset - Vector3::y() * EYE).norm(), 0.0, 0.01);
    let look = play.node(camera).look_vector();
    assert_near((look - Vector3::x()).norm(), 0.0, 1e-3);
    assert_eq!(play.script::<FirstPersonCamera>(camera).yaw(), Some(-90.0));
}

#[test]
fn it_hides_stairs() {
    let mut site = Site::with_floor(Space::Solid);
    for step in (1..=30u8).map(f32::from) {
        site.block(
            "Step",
            [21.0 + 0.5 * step, 0.25 * step - 0.125],
            [40.0, 0.25],
        );
    }
    let (mut play, camera) = start(site);
    let heights = play.watch(ahead(1.0), 2.5, |play| play.position(camera).y);
    assert!(play.feet().y > 4.0);
    // The body's rise in a tick changes by about 8 cm.
    for three in heights.windows(3) {
        assert_near(three[2] - 2.0 * three[1] + three[0], 0.0, 0.015);
    }
}

#[test]
fn it_does_not_lag_in_a_fall_and_cuts_to_a_teleport() {
    let (mut play, camera) = on_floor();
    play.character().teleport(Vector3::new(30.0, 40.0, 0.0));
    for eye in play.watch(idle(), 1.5, |play| play.position(camera) - play.feet()) {
        assert_near((eye - Vector3::y() * EYE).norm(), 0.0, 0.01);
    }
}

#[test]
fn it_sinks_smoothly_with_a_body_that_gets_lower() {
    let (mut play, camera) = on_floor();
    shorten(&mut play);
    let heights = play.watch(ahead(0.0), 1.0, |play| play.position(camera).y);
    assert!(heights[0] > 1.4, "{heights:?}");
    let is_gentle = |pair: &[f32]| (-1e-4..0.11).contains(&(pair[0] - pair[1]));
    assert!(heights.windows(2).all(is_gentle), "{heights:?}");
    assert_near(heights[59] - play.feet().y, 0.85, 0.01);
}

#[test]
fn a_lagging_eye_stays_under_a_low_roof() {
    let mut site = Site::with_floor(Space::Solid);
    site.block("Roof", [6.0, 1.6], [10.0, 1.0]);
    let (mut play, camera) = start(site);
    *play.script::<FirstPersonCamera>(camera).height_smoothing = 5.0;
    shorten(&mut play);
    let eyes = play.watch(ahead(1.0), 1.0, |play| play.position(camera));
    assert!(play.feet().x > 3.0);
    assert!(eyes.iter().all(|eye| eye.x < 1.0 || eye.y < 1.03));
}

#[test]
fn it_hides_the_model_only_while_it_is_asked_to_and_is_in_use() {
    let (mut play, camera) = on_floor();
    for (hides, is_enabled) in [(true, true), (false, true), (true, false), (true, true)] {
        *play.script::<FirstPersonCamera>(camera).hide_model = hides;
        let node: &mut Camera = play.node(camera).cast_mut().unwrap();
        node.set_enabled(is_enabled);
        play.step(idle());
        assert_eq!(is_model_shown(&mut play), !(hides && is_enabled));
    }
    let mut play = play.reloaded();
    play.step(idle());
    assert!(!is_model_shown(&mut play));
    play.graph().remove_node(camera);
    play.run(idle(), 0.1);
    assert!(is_model_shown(&mut play));
}

#[test]
fn it_is_drawn_between_ticks_and_waits_in_a_pause() {
    let (mut play, camera) = on_floor();
    let places = play.watch(ahead(1.0), 0.5, |play| play.position(camera));
    draw_between_ticks(&mut play.simulation, 0.5);
    let drawn = play.node(camera).global_position();
    assert_near((drawn - (places[28] + places[29]) / 2.0).norm(), 0.0, 1e-3);

    *play.graph().physics.enabled = false;
    play.run(ahead(1.0).with_camera_yaw(10.0), 0.2);
    assert_eq!(play.position(camera), places[29]);
    assert_eq!(play.script::<FirstPersonCamera>(camera).yaw(), Some(-90.0));
}

#[test]
fn a_saved_game_goes_on_with_the_same_view() {
    let (mut play, camera) = on_floor();
    shorten(&mut play);
    play.run(ahead(1.0), 0.05);
    let mut loaded = play.reloaded();
    for _ in 0..10 {
        play.step(ahead(1.0));
        loaded.step(ahead(1.0));
        assert_near(
            (play.position(camera) - loaded.position(camera)).norm(),
            0.0,
            1e-4,
        );
    }
}

#[test]
fn the_model_comes_back_while_the_camera_s_node_is_disabled() {
    let (mut play, camera) = on_floor();
    for is_enabled in [false, true, false, true] {
        play.node(camera).set_enabled(is_enabled);
        play.run(idle(), 0.05);
        assert_eq!(is_model_shown(&mut play), !is_enabled);
        play = play.reloaded();
        play.run(idle(), 0.05);
        assert_eq!(is_model_shown(&mut play), !is_enabled);
    }
}
