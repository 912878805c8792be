//! What a game and a level can ask of the cameras.

use crate::support::*;
use fyrox::{
    core::{algebra::Vector3, math::ray::Ray, pool::Handle},
    graph::SceneGraph,
    scene::{camera::Camera, mesh::surface::SurfaceData, mesh::Mesh, node::Node},
    script::ScriptTrait,
};
use surefoot::*;

fn start(mut site: Site, script: impl ScriptTrait) -> (Play, Handle<Node>) {
    site.player("Player", [0.0, 0.0]);
    let camera = site.camera();
    site.attach(camera, script);
    (site.start().settled(), camera)
}

fn orbit(change: impl FnOnce(&mut OrbitCamera)) -> OrbitCamera {
    let mut camera = OrbitCamera::default();
    change(&mut camera);
    camera
}

#[track_caller]
fn assert_looks_along(play: &mut Play, camera: Handle<Node>, way: [f32; 2]) {
    let look = play.node(camera).look_vector().xz().normalize();
    assert!(
        (look.x - way[0]).abs() + (look.y - way[1]).abs() < 0.02,
        "{look:?}"
    );
}

/// From 5 m along X onward.
fn add_zone(site: &mut Site, change: impl FnOnce(&mut CameraZone)) {
    let (sensor, mut zone) = (
        site.sensor("Zone", [25.0, 5.0], [40.0, 20.0]),
        CameraZone::default(),
    );
    change(&mut zone);
    site.attach(sensor, zone);
}

#[test]
fn code_sets_the_yaw_and_the_pitch_within_its_limits() {
    let (mut play, camera) = start(Site::with_floor(Space::Solid), OrbitCamera::default());
    let script = play.script::<OrbitCamera>(camera);
    script.set_yaw(90.0);
    script.set_yaw(f32::NAN);
    script.set_pitch(500.0);
    play.run(idle(), 0.1);
    assert_looks_along(&mut play, camera, [-1.0, 0.0]);
    assert_eq!(
        play.script::<OrbitCamera>(camera).current_pitch(),
        Some(75.0)
    );

    let (mut play, camera) = start(Site::with_floor(Space::Solid), FirstPersonCamera::default());
    play.script::<FirstPersonCamera>(camera).set_yaw(-90.0);
    play.run(idle(), 0.1);
    assert_looks_along(&mut play, camera, [1.0, 0.0]);
}

#[test]
fn it_swings_behind_a_run_or_when_it_is_told_to() {
    let recentring = orbit(|camera| *camera.recentre_time = 0.5);
    let (mut play, camera) = start(Site::with_floor(Space::Solid), recentring);
    play.run(right(), 2.0);
    assert_looks_along(&mut play, camera, [1.0, 0.0]);

    let (mut play, camera) = start(Site::with_floor(Space::Solid), OrbitCamera::default());
    play.run(right(), 2.0);
    assert_looks_along(&mut play, camera, [0.0, -1.0]);
    play.script::<OrbitCamera>(camera).recentre();
    play.run(idle(), 1.0);
    assert_looks_along(&mut play, camera, [1.0, 0.0]);
}

#[test]
fn a_shoulder_view_stays_out_of_a_wall_beside_it() {
    for (wall, x) in [(9.0, 1.0), (1.0, 0.24)] {
        let mut site = Site::with_floor(Space::Solid);
        site.block("Wall", [wall, 5.0], [1.0, 10.0]);
        let (mut play, camera) = start(site, orbit(|camera| *camera.shoulder = 1.0));
        assert_near(play.position(camera).x, x, 0.01);
    }
}

#[test]
fn locked_on_it_has_both_in_the_picture() {
    for place in [[-12.0, 1.0], [2.0, 9.0], [0.0, 12.0], [3.0, 0.0]] {
        let mut site = Site::with_floor(Space::Solid);
        let foe = site.pivot("Foe");
        site.place(foe, place);
        let (mut play, camera) = start(site, orbit(|camera| *camera.lock_on = foe));
        play.run(idle(), 2.0);
        let (eye, look) = (play.position(camera), play.node(camera).look_vector());
        for point in [play.position(foe), play.feet()] {
            assert!((point - eye).angle(&look).to_degrees() < 33.0, "{place:?}");
        }
    }
}

#[test]
fn a_shake_dies_away_and_turns_no_input() {
    let (mut play, camera) = start(Site::with_floor(Space::Solid), OrbitCamera::default());
    let still = play.node(camera).look_vector();
    play.script::<OrbitCamera>(camera).shake(3.0, 0.5);
    let turns = play.watch(idle(), 0.7, |play| {
        assert_eq!(play.script::<OrbitCamera>(camera).stick_yaw(), Some(0.0));
        (play.node(camera).look_vector() - still)
            .norm()
            .to_degrees()
    });
    assert!(turns[..10].iter().any(|turn| (1.5..4.5).contains(turn)) && turns[40] < 0.01);
}

#[test]
fn a_zone_blends_to_its_fixed_view_and_back() {
    let mut site = Site::with_floor(Space::Solid);
    let view = site.pivot("View");
    site.place(view, [20.0, 6.0]);
    add_zone(&mut site, |zone| (*zone.view, *zone.tracks) = (view, true));
    let (mut play, camera) = start(site, OrbitCamera::default());
    let mut places = play.watch(right(), 2.0, |play| play.position(camera));
    assert_near(
        (play.position(camera) - play.position(view)).norm(),
        0.0,
        1e-3,
    );
    assert_looks_along(&mut play, camera, [-1.0, 0.0]);
    places.extend(play.watch(left(), 2.5, |play| play.position(camera)));
    assert_near(play.position(camera).x, play.feet().x, 0.1);
    assert!(places
        .windows(2)
        .all(|pair| (pair[1] - pair[0]).norm() < 1.0));
}

#[test]
fn a_held_stick_keeps_its_direction_across_a_cut() {
    let mut site = Site::with_floor(Space::Solid);
    add_zone(&mut site, |zone| {
        (
            *zone.holds_angles,
            *zone.yaw,
            *zone.blend_time,
            *zone.distance,
        ) = (true, 180.0, 0.0, 3.0);
    });
    let (mut play, camera) = start(site, OrbitCamera::default());
    play.run(right(), 2.0);
    assert_looks_along(&mut play, camera, [0.0, 1.0]);
    assert_near(play.position(camera).z, -2.884, 0.01);
    assert_eq!(play.script::<OrbitCamera>(camera).stick_yaw(), Some(0.0));
    play.run(idle(), 0.1);
    assert_eq!(play.script::<OrbitCamera>(camera).stick_yaw(), Some(180.0));
}

#[test]
fn a_side_view_shows_nothing_outside_its_bounds() {
    let mut site = Site::with_floor(Space::Flat);
    let room = site.sensor("Room", [0.0, 14.0], [400.0, 30.0]);
    let mut follow = FollowCamera::default();
    *follow.bounds = room;
    let (mut play, camera) = start(site, follow);
    let view = play.node(camera).cast_mut::<Camera>().unwrap();
    view.set_projection(fyrox::scene::camera::Projection::Orthographic(
        Default::default(),
    ));
    play.run(right(), 1.0);
    // The picture is 10 m high.
    assert_near(play.position(camera).y, 4.0, 1e-3);
    assert!(play.position(camera).x > 4.0);
}

#[test]
fn a_side_view_follows_a_body_along_the_plane_that_it_is_locked_to() {
    let mut site = Site::with_floor(Space::Solid);
    let player = site.player("Player", [0.0, 0.0]);
    *site.script::<PlayerMovement>(player).plane_normal = Vector3::x();
    let camera = site.camera();
    site.place(camera, [9.0, 2.0]);
    site.turn(camera, Vector3::y(), -90.0);
    site.attach(camera, FollowCamera::default());
    let mut play = site.start().settled();
    play.run(Intent::moving(0.5, 1.0), 0.5);
    assert_looks_along(&mut play, camera, [-1.0, 0.0]);
    let eye = play.position(camera);
    assert!(
        (eye.x - 9.0).abs() < 1e-3 && eye.z < -1.0 && play.feet().x == 0.0,
        "{eye:?}"
    );
}

#[test]
fn from_above_a_click_sends_the_player_until_the_stick_takes_over() {
    let top_down = orbit(|camera| (*camera.fixed, *camera.pitch) = (true, 60.0));
    let (mut play, _) = start(Site::with_floor(Space::Solid), top_down);
    assert!(!internal::has_mouse_look(&play.simulation));
    let player = play.attach(play.player, Navigator::default());
    play.attach(player, ClickToMove::default());
    let click = |play: &mut Play, x: f32| {
        let ray = Ray::from_two_points(Vector3::y() * 9.0, Vector3::x() * x);
        play.script::<ClickToMove>(player).click(ray);
    };
    click(&mut play, 6.0);
    play.run(idle(), 3.0);
    assert_near(play.feet().x, 6.0, 0.3);
    click(&mut play, -9.0);
    play.run(idle(), 0.5);
    play.run(right(), 0.3);
    play.run(idle(), 3.0);
    assert!(play.feet().x > 3.0);
}

#[test]
fn the_model_fades_only_while_a_wall_holds_the_camera_close() {
    let mut site = Site::with_floor(Space::Solid);
    site.block("Wall", [-1.0, 5.0], [1.0, 10.0]);
    let player = site.player("Player", [0.0, 0.0]);
    let mesh = site.mesh(player, SurfaceData::make_cube(Default::default()));
    let camera = site.camera();
    site.attach(camera, OrbitCamera::default());
    let mut play = site.start().settled();
    let fading = |play: &mut Play| {
        let drawn = play
            .graph()
            .traverse_iter(mesh)
            .filter(|(_, node)| node.render_mask.0 != 0);
        let materials = drawn.map(|(_, node)| {
            node.cast::<Mesh>().unwrap().surfaces()[0]
                .material()
                .data_ref()
                .shader()
                .clone()
        });
        Vec::from_iter(materials.map(|shader| {
            shader.data_ref().definition.passes[0]
                .fragment_shader
                .0
                .contains("gl_FragCoord.w")
        }))
    };
    assert_eq!(fading(&mut play), [false]);
    play.run(idle().with_camera_yaw(-90.0), 0.2);
    assert_eq!(fading(&mut play), [true]);
    let mut loaded = play.reloaded();
    for play in [&mut play, &mut loaded] {
        play.run(idle().with_camera_yaw(90.0), 1.0);
        assert_eq!(fading(play), [false]);
    }
}
