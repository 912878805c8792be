//! Things that move: riding them, being pushed and crushed by them, and pushing them.

use crate::support::*;
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{mesh::surface::SurfaceData, node::Node, rigidbody::RigidBodyType},
};
use surefoot::{
    EventKind, MovementState, MovingPlatform, OneWay, PieceKind, Player2D, PlayerMovement,
};

/// `drive` is called before each tick, with the place that the platform should be at after it.
fn assert_is_ridden(kind: RigidBodyType, drive: fn(&mut Play, Handle<Node>, [f32; 2], [f32; 2])) {
    for space in SPACES {
        for velocity in [[3.0, 0.0], [0.0, 3.0], [-2.0, -3.0]] {
            let mut site = Site::empty(space);
            let platform = site.box_body("Platform", [0.0, -0.5], [4.0, 1.0], kind);
            let mut play = site.start_at([0.0, 0.0]).settled();
            for tick in 1..=120 {
                let time = tick as f32 / 60.0;
                let place = [velocity[0] * time, velocity[1] * time - 0.5];
                drive(&mut play, platform, place, velocity);
                play.step(idle());
                assert_eq!(play.state(), MovementState::Grounded, "{velocity:?}");
                // A start that nothing announces is learnt of a tick late.
                if tick > 2 {
                    let offset = play.feet() - play.position(platform);
                    assert_near(offset.x, 0.0, 0.005);
                    assert_rests_at(offset.y, 0.5);
                }
            }
            assert_near(play.feet().x, 2.0 * velocity[0], 0.01);
            assert_eq!(play.count(EventKind::Crushed), 0);
        }
    }
}

#[test]
fn a_velocity_based_platform_is_ridden_without_slip_or_lag() {
    let kind = RigidBodyType::KinematicVelocityBased;
    assert_is_ridden(kind, |play, platform, _, [x, y]| {
        play.change_body(
            platform,
            |solid| solid.set_lin_vel(Vector3::new(x, y, 0.0)),
            |flat| flat.set_lin_vel(Vector2::new(x, y)),
        )
    });
}

#[test]
fn a_platform_sent_to_its_next_position_is_ridden_without_slip_or_lag() {
    let kind = RigidBodyType::KinematicPositionBased;
    assert_is_ridden(kind, |play, platform, [x, y], _| {
        play.change_body(
            platform,
            |solid| solid.set_next_kinematic_translation(Vector3::new(x, y, 0.0)),
            |flat| flat.set_next_kinematic_translation(Vector2::new(x, y)),
        )
    });
}

#[test]
fn a_kinematic_platform_moved_by_its_transform_is_ridden_without_slip_or_lag() {
    let kind = RigidBodyType::KinematicPositionBased;
    assert_is_ridden(kind, |play, platform, place, _| play.place(platform, place));
}

#[test]
fn a_static_platform_moved_by_its_transform_is_ridden_without_slip_or_lag() {
    let kind = RigidBodyType::Static;
    assert_is_ridden(kind, |play, platform, place, _| play.place(platform, place));
}

#[test]
fn a_platform_under_a_moving_parent_carries_by_both_moves() {
    for space in SPACES {
        for [x, y] in [[3.0, 0.0], [0.0, 3.0], [-2.0, -3.0]] {
            let mut site = Site::empty(space);
            let (ship, lift) = (
                site.pivot("Ship"),
                site.platform("Lift", [0.0, -0.5], [4.0, 1.0]),
            );
            site.graph().link_nodes(lift, ship);
            site.set_drift(lift, [1.0, 0.5]);
            let mut play = site.start_at([0.0, 0.0]).settled();
            for tick in 1..=120 {
                let time = tick.min(60) as f32 / 60.0;
                play.place(ship, [x * time, y * time]);
                play.step(idle());
                assert_eq!(play.state(), MovementState::Grounded, "{x}, {y} at {tick}");
                // A start or a stop that nothing announces is learnt of a tick late.
                if tick % 60 > 3 {
                    let offset = play.feet() - play.position(lift) - play.position(ship);
                    assert_near(offset.x, 0.0, 0.06);
                    assert_rests_at(offset.y, 0.5);
                }
            }
            assert_near(play.feet().x, x + 2.5, 0.06);
        }
    }
}

#[test]
fn a_platform_that_only_clips_the_head_pushes_and_does_not_crush() {
    for space in SPACES {
        for overlap in [-0.002, 0.001, 0.03] {
            let mut site = Site::with_floor(space);
            let beam = site.platform("Beam", [-3.0, space.height() + 0.505 - overlap], [2.0, 1.0]);
            site.set_drift(beam, [3.0, 0.0]);
            let mut play = site.start_at([0.0, 0.0]);
            play.run(idle(), 2.0);
            assert_eq!(play.count(EventKind::Crushed), 0, "{overlap}");
            assert_near(play.feet().x, 4.0 + 0.5 * space.half_width(), 0.25);
        }
    }
}

#[test]
fn a_ready_made_crate_stops_when_the_push_does() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let piece = space
            .pick(PieceKind::Crate, PieceKind::Crate2D)
            .build(site.graph());
        site.place(piece, [2.0, 0.5]);
        let mut play = site.start_at([0.0, 0.0]);
        play.run(right(), 1.0);
        play.run(idle(), 3.0);
        let pushed_to = play.position(piece).x;
        assert!(pushed_to > 3.0, "{pushed_to}");
        play.run(idle(), 1.0);
        assert_near(play.position(piece).x, pushed_to, 0.01);
    }
}

/// From its start to (4, 0) and then (4, 2), at 2 m/s with half a second at each stop.
fn ride_waypoints(space: Space, easing: f32, looped: bool, timetable: &[(f32, [f32; 2])]) {
    let mut site = Site::empty(space);
    let body = site.platform("Platform", [0.0, -0.5], [4.0, 1.0]);
    let mut platform = MovingPlatform::default();
    *platform.waypoints = vec![Vector3::new(4.0, 0.0, 0.0), Vector3::new(4.0, 2.0, 0.0)];
    (*platform.easing, *platform.looped) = (easing, looped);
    site.attach(body, platform);
    let mut play = site.start_at([1.0, 0.0]);
    let mut now = 0.0;
    for &(time, [x, y]) in timetable {
        play.watch(idle(), time - now, |play| {
            let place = play.position(body);
            play.assert_stands_at(place.y + 0.5);
            assert_near(play.feet().x - place.x, 1.0, 1e-3);
        });
        now = time;
        println!("at {time} s");
        assert_near(play.position(body).x, x, 2e-3);
        assert_near(play.position(body).y + 0.5, y, 2e-3);
    }
}

#[test]
fn a_platform_waits_at_each_waypoint_and_comes_back_through_them() {
    let timetable = [
        (0.5, [0.0, 0.0]),
        (1.0, [1.0, 0.0]),
        (2.5, [4.0, 0.0]),
        (3.0, [4.0, 0.0]),
        (4.0, [4.0, 2.0]),
        (5.0, [4.0, 1.0]),
        (7.0, [2.0, 0.0]),
        (9.0, [1.0, 0.0]),
    ];
    for space in SPACES {
        ride_waypoints(space, 0.0, false, &timetable);
    }
}

#[test]
fn easing_starts_and_stops_gently_in_the_same_time() {
    // A quarter of the time covers 3 / 16 - 2 / 64 of the way.
    let timetable = [
        (1.0, [0.625, 0.0]),
        (1.5, [2.0, 0.0]),
        (2.0, [3.375, 0.0]),
        (2.5, [4.0, 0.0]),
    ];
    for space in SPACES {
        ride_waypoints(space, 1.0, false, &timetable);
    }
}

#[test]
fn a_looped_platform_goes_straight_home() {
    // It leaves (4, 2) at 4.5 s, and a second later has gone 2 m of sqrt 20.
    let timetable = [(4.5, [4.0, 2.0]), (5.5, [2.211, 1.106]), (7.0, [0.0, 0.0])];
    for space in SPACES {
        ride_waypoints(space, 0.0, true, &timetable);
    }
}

#[test]
fn a_platform_whose_speed_is_changed_in_play_goes_on_from_where_it_is() {
    for space in SPACES {
        let mut site = Site::empty(space);
        let body = site.platform("Platform", [0.0, -0.5], [4.0, 1.0]);
        let mut platform = MovingPlatform::default();
        *platform.waypoints = vec![Vector3::new(20.0, 0.0, 0.0)];
        (*platform.easing, *platform.wait) = (0.0, 0.0);
        site.attach(body, platform);
        let mut play = site.start_at([0.0, 0.0]);
        play.step(idle());
        let offset = play.feet().x - play.position(body).x;
        for (speed, x) in [(2.0, 2.0), (0.0, 2.0), (4.0, 6.0)] {
            *play.script::<MovingPlatform>(body).speed = speed;
            play.run(idle(), 1.0);
            assert_near(play.position(body).x, x, 0.1);
            assert_near(play.feet().x - play.position(body).x, offset, 1e-3);
        }
    }
}

#[test]
fn a_turntable_turns_the_character_and_its_model() {
    let mut site = Site::empty(Space::Solid);
    let table = site.platform("Table", [0.0, -0.5], [10.0, 1.0]);
    let mut platform = MovingPlatform::default();
    *platform.spin = 90.0;
    site.attach(table, platform);
    let player = site.player("Player", [2.0, 0.0]);
    let model = site.mesh(player, SurfaceData::make_cube(Matrix4::identity()));
    let mut play = site.start();

    for (feet, facing) in [
        (-Vector3::z(), Vector3::x()),
        (-Vector3::x(), -Vector3::z()),
    ] {
        play.run(idle(), 1.0);
        assert_near((play.feet() - feet * 2.0).norm(), 0.0, 0.02);
        assert_near((play.character().facing() - facing).norm(), 0.0, 0.01);
        assert_near((play.node(model).look_vector() - facing).norm(), 0.0, 0.01);
    }
}

#[test]
fn a_press_crushes_once_and_never_through_the_floor() {
    for space in SPACES {
        for speed in [0.5, 3.0, 20.0] {
            let mut site = Site::empty(space);
            site.block("Floor", [0.0, -0.05], [60.0, 0.1]);
            let press = site.platform("Press", [0.0, 52.0 + 0.2 * speed], [30.0, 100.0]);
            site.set_drift(press, [0.0, -speed]);
            let mut play = site.start_at([0.0, 0.0]);
            play.watch(idle(), 0.2 + 2.0 / speed, |play| {
                assert_near(play.feet().y, 0.0, 0.021);
                assert_near(play.feet().x, 0.0, 0.02);
            });
            assert_eq!(play.count(EventKind::Crushed), 1, "at {speed} m/s");
        }
    }
}

#[test]
fn a_thin_press_that_passes_right_through_crushes_once_and_leaves_it_on_the_floor() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let press = site.platform("Press", [0.0, 2.5], [30.0, 0.4]);
        site.set_drift(press, [0.0, -1.0]);
        let mut play = site.start_at([0.0, 0.0]);
        play.watch(idle(), 4.0, |play| assert!(play.feet().y > -0.01));
        assert_eq!(play.count(EventKind::Crushed), 1);
        play.assert_stands_at(0.0);
    }
}

#[test]
fn closing_walls_and_a_lift_under_a_roof_crush_once() {
    for space in SPACES {
        for is_lift in [false, true] {
            let mut site = Site::with_floor(space);
            site.block("Roof", [0.0, 13.0], [60.0, 20.0]);
            site.block("Wall", [11.0, 2.0], [20.0, 4.0]);
            let (centre, drift) = match is_lift {
                true => ([0.0, -9.99], [0.0, 1.0]),
                false => ([-11.0, 2.0], [1.0, 0.0]),
            };
            let mover = site.platform("Mover", centre, [20.0, 20.0]);
            site.set_drift(mover, drift);
            let mut play = site.start_at([0.0, 0.02]);
            play.watch(idle(), 2.5, |play| {
                let feet = play.feet();
                assert!(feet.y > -0.01 && feet.y < 3.0 && feet.x < 1.0, "{feet:?}");
            });
            assert_eq!(play.count(EventKind::Crushed), 1, "lift: {is_lift}");
        }
    }
}

#[test]
fn a_one_way_lift_picks_a_character_up_and_crushes_nothing_on_the_way_down() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let lift = site.platform("Lift", [0.0, 3.0], [4.0, 0.2]);
        let mut platform = MovingPlatform::default();
        *platform.waypoints = vec![Vector3::new(0.0, -4.0, 0.0)];
        site.attach(lift, platform);
        site.attach(lift, OneWay::default());
        let mut play = site.start_at([0.0, 0.0]);
        play.watch(idle(), 3.0, |play| play.assert_stands_at(0.0));
        play.run(idle(), 2.2);
        play.assert_stands_at(3.1);
        assert_eq!(play.count(EventKind::Crushed), 0);
    }
}

/// The speed of a frictionless crate after it has been pushed for a second.
fn pushed_speed(space: Space, force: f32, mass: f32) -> f32 {
    let mut site = Site::with_floor(space);
    let centre = [space.half_width() + 0.51, 1.0];
    let load = site.box_body("Crate", centre, [1.0, 2.0], RigidBodyType::Dynamic);
    site.change_collider(
        load,
        |solid| solid.set_density(Some(1e-6)),
        |flat| flat.set_density(Some(1e-6)),
    );
    site.change_body(
        load,
        |solid| solid.set_mass(mass),
        |flat| flat.set_mass(mass),
    );
    let player = site.player("Player", [0.0, 0.0]);
    match space {
        Space::Solid => *site.script::<PlayerMovement>(player).push_force = force,
        Space::Flat => *site.script::<Player2D>(player).push_force = force,
    }
    // Long enough for the engine to put the crate to sleep.
    let mut play = site.start();
    play.run(idle(), 4.0);
    play.run(right(), 1.0);
    let before = play.position(load).x;
    play.step(right());
    assert!(play.feet().x + space.half_width() < play.position(load).x - 0.49);
    (play.position(load).x - before) * 60.0
}

#[test]
fn a_crate_is_pushed_with_at_most_the_push_force() {
    for space in SPACES {
        // 400 N on 200 kg is 2 m/s^2, less the moments that the character takes to get going.
        assert_near(pushed_speed(space, 400.0, 200.0), 1.9, 0.14);
        assert_near(pushed_speed(space, 100.0, 200.0), 0.47, 0.04);
        assert_near(pushed_speed(space, 0.0, 200.0), 0.0, 1e-3);
        // A light one is not kicked away faster than the character runs.
        assert_near(pushed_speed(space, 400.0, 1.0), space.run_speed(), 0.1);
    }
}
