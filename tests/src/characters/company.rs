//! More than one character, and more than one script on a character.

use crate::support::*;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
};
use surefoot::{
    Climbable, EventKind, Hazard, Intent, Ladder, LadderClimber, MovementState, Respawner,
    WallClimber,
};

#[test]
fn two_that_meet_head_on_stop_each_other() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let enemy = site.enemy("Enemy", [3.0, 0.0]);
        let mut play = site.start_at([-3.0, 0.0]);
        play.character_on(enemy).set_intent(left());
        let gaps = play.watch(right(), 2.0, |play| {
            play.assert_stands_at(0.0);
            play.position(enemy).x - play.feet().x - 2.0 * space.half_width()
        });
        assert!(gaps.iter().all(|gap| *gap > -0.01));
        assert_rests_at(gaps[119], 0.0);
        assert_near(play.feet().x, -space.half_width(), 0.11);
        assert_near(play.character().velocity().norm(), 0.0, 1e-3);
    }
}

#[test]
fn one_that_stands_is_not_pushed_and_blocks_no_more_once_it_is_gone() {
    for space in SPACES {
        for is_removed in [true, false] {
            let mut site = Site::with_floor(space);
            let enemy = site.enemy("Enemy", [3.0, 0.0]);
            let mut play = site.start_at([0.0, 0.0]);
            play.run(right(), 1.5);
            play.assert_stopped_by(3.0 - space.half_width());
            match is_removed {
                true => play.graph().remove_node(enemy),
                false => drop(play.node(enemy).set_enabled(false)),
            }
            play.run(right(), 1.0);
            assert!(play.feet().x > 6.5, "removed: {is_removed}");
        }
    }
}

#[test]
fn two_that_start_in_one_place_come_apart() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let enemy = site.enemy("Enemy", [0.0, 0.0]);
        let mut play = site.start_at([0.0, 0.0]);
        play.run(idle(), 2.0);
        let other = play.character_on(enemy).feet();
        assert!((other - play.feet()).norm() > 2.0 * space.half_width() - 0.01);
        assert!(other.y > 0.0 && play.feet().y > 0.0);
    }
}

#[test]
fn two_that_touch_ride_one_platform_whichever_comes_first() {
    for space in SPACES {
        for drift in [[0.0, 4.0], [4.0, -4.0], [-4.0, 0.0]] {
            let mut site = Site::empty(space);
            let beside = 2.0 * space.half_width() + 0.01;
            let enemy = site.enemy("Enemy", [beside, 0.0]);
            let lift = site.platform("Lift", [0.0, -0.5], [8.0, 1.0]);
            let mut play = site.start_at([0.0, 0.0]).settled();
            play.set_drift(lift, drift);
            play.watch(idle(), 2.0, |play| {
                let (lift, other) = (play.position(lift), play.character_on(enemy).feet());
                play.assert_stands_at(lift.y + 0.5);
                assert_rests_at(other.y, lift.y + 0.5);
                assert_near(play.feet().x, lift.x, 1e-3);
                assert_near(other.x, lift.x + beside, 1e-3);
            });
            assert_near(play.feet().y, 2.0 * drift[1], 0.1);
            assert_eq!(play.count(EventKind::Crushed), 0);
        }
    }
}

/// A ladder at x = 2, from the ground to a height, that is climbed from -X.
fn add_ladder(site: &mut Site, height: f32) {
    let ladder = site.sensor("Ladder", [2.0, height / 2.0], [1.0, height]);
    if site.space == Space::Solid {
        let shape = fyrox::scene::collider::ColliderShape::cuboid(0.5, height / 2.0, 0.05);
        site.change_collider(ladder, |solid| solid.set_shape(shape), |_| ());
        site.turn(ladder, Vector3::y(), -90.0);
    }
    site.attach(ladder, Ladder::default());
}

/// A climber at the origin, and a ladder through a floor whose top is 4 m up.
fn two_storeys(space: Space) -> Site {
    let mut site = Site::with_floor(space);
    site.block("Upper floor", [0.0, 3.75], [80.0, 0.5]);
    add_ladder(&mut site, 4.0);
    let player = site.player("Player", [0.0, 0.0]);
    site.attach(player, LadderClimber::default());
    site
}

/// Goes along +X, and up whatever is met.
fn onward(space: Space) -> Intent {
    let in_3d = Intent::moving(0.0, 1.0).with_camera_yaw(-90.0);
    space.pick(in_3d, Intent::moving(0.7, 0.7))
}

#[test]
fn a_floor_that_one_climbs_through_bears_another() {
    for space in SPACES {
        let mut site = two_storeys(space);
        let other = site.enemy("Other", [0.5, 4.0]);
        site.attach(other, LadderClimber::default());
        let mut play = site.start().settled();
        let inside = play.watch(onward(space), 2.5, |play| {
            assert_eq!(play.character_on(other).state(), MovementState::Grounded);
            assert_rests_at(play.character_on(other).feet().y, 4.0);
            (2.5..3.9).contains(&play.feet().y)
        });
        assert!(inside.contains(&true));
        play.assert_stands_at(4.0);
    }
}

#[test]
fn the_order_of_a_node_s_scripts_makes_no_difference() {
    type Attach = fn(&mut Site, Handle<Node>) -> Handle<Node>;
    let scripts: [Attach; 4] = [
        |site, node| site.add_mover(node),
        |site, node| site.attach(node, LadderClimber::default()),
        |site, node| site.attach(node, Respawner::default()),
        |site, node| site.attach(node, WallClimber::default()),
    ];
    for space in SPACES {
        let trace = |order: [usize; 4]| {
            let mut site = Site::with_floor(space);
            add_ladder(&mut site, 2.0);
            site.block("Ledge", [5.05, 1.0], [space.pick(6.0, 5.0), 2.0]);
            let wall = site.block("Wall", [9.0, 2.5], [4.0, 5.0]);
            site.attach(wall, Climbable::default());
            let hazard = site.sensor(
                "Hazard",
                [space.pick(9.0, 7.0), space.pick(6.0, 3.0)],
                [1.0; 2],
            );
            site.attach(hazard, Hazard::default());
            let body = site.figure("Player", [0.0, 0.0]);
            for index in order
                .into_iter()
                .filter(|index| space == Space::Solid || *index < 3)
            {
                scripts[index](&mut site, body);
            }
            let mut play = site.start();
            let rows = play.watch(onward(space), 6.5, |play| play.simulation.row().unwrap());
            (rows, play.events())
        };
        let first = trace([0, 1, 2, 3]);
        let has = |state| first.0.iter().any(|row| row.state == state);
        assert!(has(MovementState::Ladder) && has(MovementState::Dead));
        assert_eq!(has(MovementState::Mantling), space == Space::Solid);
        for order in [[3, 2, 1, 0], [1, 0, 3, 2], [2, 3, 0, 1]] {
            assert!(trace(order) == first, "{order:?}");
        }
    }
}

#[test]
fn a_mantle_takes_its_time() {
    for seconds in [0.3, 0.6, 1.5] {
        let mut site = Site::with_floor(Space::Solid);
        let wall = site.block("Wall", [21.0, 1.5], [40.0, 3.0]);
        site.attach(wall, Climbable::default());
        let player = site.player("Player", [0.0, 0.0]);
        let mut climber = WallClimber::default();
        *climber.mantle_time = seconds;
        site.attach(player, climber);
        let mut play = site.start();
        let states = play.watch(onward(Space::Solid), 3.0, |play| play.state());
        let mantling = states
            .iter()
            .filter(|state| **state == MovementState::Mantling);
        assert_near(mantling.count() as f32, seconds * 60.0, 1.01);
        play.assert_stands_at(3.0);
    }
}

#[test]
fn a_ladder_that_is_deleted_leaves_nobody_inside_its_floor() {
    for space in SPACES {
        let mut play = two_storeys(space).start();
        for _ in 0..600 {
            if play.feet().y < 3.4 {
                play.step(onward(space));
            }
        }
        assert_eq!(play.state(), MovementState::Ladder);
        let ladder = play.named("Ladder");
        play.graph().remove_node(ladder);
        play.run(idle(), 1.0);
        play.assert_stands_at(4.0);
    }
}

#[test]
fn a_crowd_in_2d_shares_one_search_for_the_camera() {
    for has_camera in [false, true] {
        let mut site = Site::with_floor(Space::Flat);
        let crowd: Vec<_> = (0..50)
            .map(|index| site.enemy("Enemy", [index as f32, 0.0]))
            .collect();
        if has_camera {
            site.camera();
        }
        let mut play = site.start().settled();
        assert_eq!(surefoot::internal::searches_for_camera(&play.simulation), 1);
        for enemy in crowd {
            assert_eq!(
                play.character_on(enemy).facing().x,
                if has_camera { -1.0 } else { 1.0 }
            );
        }
    }
}
