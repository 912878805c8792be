//! Reading and steering a character from other code.

use crate::support::*;
use fyrox::core::algebra::Vector3;
use surefoot::{EventKind, MovementState};

#[test]
fn it_tells_its_velocity_and_its_ground() {
    for space in SPACES {
        let mut site = Site::empty(space);
        let ramp = site.block("Ramp", [0.0, -0.5], [60.0, 1.0]);
        site.turn(ramp, Vector3::z(), 30.0);
        let mut play = site.start_at([0.0, 0.5]).settled();
        play.run(right(), 1.0);
        let collider = play.collider_of(ramp);
        let character = play.character();
        assert_eq!(character.ground_node(), Some(collider));
        let normal = character.ground_normal().unwrap();
        assert_near((normal - Vector3::new(-0.5, 0.866, 0.0)).norm(), 0.0, 1e-3);
        assert_near(character.velocity().x, space.run_speed(), 0.01);
        assert_near(character.velocity().y, space.run_speed() * 0.57735, 0.01);
        assert_near(character.facing().x, 1.0, 1e-4);
        play.step(jump());
        assert_eq!(play.character().ground_node(), None);
        assert_eq!(play.character().ground_normal(), None);
    }
}

#[test]
fn a_teleport_passes_walls_and_ends_a_fall() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        site.block("Wall", [10.0, 50.0], [1.0, 100.0]);
        let mut play = site.start_at([0.0, 60.0]);
        play.run(idle(), 1.0);
        play.character().teleport(Vector3::new(20.0, 10.0, 0.0));
        play.run(idle(), 0.5);
        assert_near(play.feet().x, 20.0, 1e-4);
        assert_near(play.feet().y, 10.0 - space.gravity() / 8.0, 1e-3);
    }
}

#[test]
fn a_teleport_before_the_first_tick_or_into_a_solid_works() {
    for space in SPACES {
        let mut play = Site::with_floor(space).start_at([0.0, 0.0]);
        play.character().teleport(Vector3::new(7.0, -0.3, 0.0));
        play.watch(idle(), 0.3, |play| {
            play.assert_stands_at(0.0);
            assert_near(play.feet().x, 7.0, 1e-3);
        });
    }
}

#[test]
fn setting_the_node_s_position_teleports_it() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        site.block("Wall", [10.0, 50.0], [1.0, 100.0]);
        let mut play = site.start_at([0.0, 0.0]);
        play.run(right(), 0.5);
        play.place(play.player, [20.0, 10.0 + space.height() / 2.0]);
        play.run(idle(), 0.5);
        assert_near(play.feet().x, 20.0, 1e-4);
        assert_near(play.feet().y, 10.0 - space.gravity() / 8.0, 1e-3);
    }
}

#[test]
fn an_impulse_throws_it_along_an_exact_arc_and_ends_on_landing() {
    for space in SPACES {
        let mut play = Site::with_floor(space).start_at([0.0, 0.0]).settled();
        // One second in the air.
        let up = space.gravity() / 2.0;
        play.character().add_impulse(Vector3::new(1.0, up, 0.0));
        play.character().add_impulse(Vector3::new(3.0, 0.0, 0.0));
        play.run(idle(), 0.5);
        assert_rests_at(play.feet().y, up / 4.0);
        assert_near(play.feet().x, 2.0, 1e-3);
        play.run(idle(), 1.0);
        play.assert_stands_at(0.0);
        assert_near(play.feet().x, 4.0, 0.07);
        assert_eq!(play.count(EventKind::Jumped), 0);
    }
}

#[test]
fn a_shove_along_the_ground_dies_away_as_a_slide_does() {
    for space in SPACES {
        let mut play = Site::with_floor(space).start_at([0.0, 0.0]).settled();
        play.character().add_impulse(Vector3::new(10.0, 0.0, 0.0));
        play.watch(idle(), 1.5, |play| play.assert_stands_at(0.0));
        // From 10 m/s down to 1, at a decay of 3.
        assert_near(play.feet().x, 3.0, 0.02);
    }
}

#[test]
fn the_hardest_impulse_does_not_send_it_through_a_thin_wall() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        site.block("Wall", [30.005, 50.0], [0.01, 100.0]);
        let mut play = site.start_at([0.0, 1.0]);
        play.character().add_impulse(Vector3::new(1e6, 1.0, 0.0));
        play.run(idle(), 1.0);
        play.assert_stopped_by(30.0);
    }
}

#[test]
fn requests_that_are_not_numbers_are_ignored() {
    for space in SPACES {
        let mut play = Site::with_floor(space).start_at([2.0, 0.0]).settled();
        for bad in [f32::NAN, f32::INFINITY, f32::MIN] {
            let (character, vector) = (play.character(), Vector3::repeat(bad));
            character.teleport(vector);
            character.add_impulse(vector);
            character.set_facing(vector);
            character.shift_origin(vector);
            play.run(
                surefoot::Intent::moving(f32::NAN, f32::NAN).with_camera_yaw(bad),
                0.1,
            );
            play.assert_stands_at(0.0);
            assert_near(play.feet().x, 2.0, 1e-4);
            assert_near(play.character().facing().norm(), 1.0, 1e-4);
        }
    }
}

#[test]
fn a_character_controlled_by_code_obeys_its_own_intent_alone() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let enemy = site.enemy("Enemy", [20.0, 0.0]);
        let mut play = site.start_at([0.0, 0.0]);
        assert_ne!(play.player, enemy);
        play.character().set_intent(right());
        play.run(left().with_jump(true), 0.5);
        assert!(play.feet().x < -1.0);
        assert_eq!(play.character_on(enemy).feet().x, 20.0);
        assert_eq!(play.character_on(enemy).state(), MovementState::Grounded);

        play.character_on(enemy).set_intent(right());
        play.run(left(), 1.0);
        let velocity = play.character_on(enemy).velocity();
        assert_near(velocity.x, space.run_speed(), 0.01);
    }
}

#[test]
fn a_press_from_code_that_is_released_before_the_tick_jumps_once() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        site.enemy("Enemy", [0.0, 0.0]);
        let mut play = site.start().settled();
        play.character().set_intent(jump());
        play.character().set_intent(idle());
        play.run(idle(), 2.0);
        assert_eq!(play.count(EventKind::Jumped), 1);
    }
}

#[test]
fn a_long_frame_neither_tunnels_nor_changes_a_jump() {
    for space in SPACES {
        let mut site = Site::empty(space);
        site.block("Floor", [0.0, -0.005], [40.0, 0.01]);
        site.block("Wall", [1.005, 10.0], [0.01, 20.0]);
        let mut play = site.start_at([0.0, 0.0]).settled();
        play.run(jump(), 0.1);
        play.simulation.step_by(jump(), 5.0);
        let heights = play.watch(jump(), 0.5, |play| play.feet().y);
        assert_rests_at(
            heights.into_iter().fold(0.0, f32::max),
            space.pick(2.0, 4.0),
        );
        for _ in 0..20 {
            play.simulation.step_by(right(), 5.0);
        }
        play.assert_stands_at(0.0);
        play.assert_stopped_by(1.0);
    }
}

#[test]
fn a_stall_leaves_a_rider_on_its_platform() {
    for space in SPACES {
        let mut site = Site::empty(space);
        let ferry = site.platform("Ferry", [0.0, -0.5], [2.0, 1.0]);
        site.set_drift(ferry, [3.0, 1.0]);
        let mut play = site.start_at([0.0, 0.0]).settled();
        let offset = play.feet() - play.position(ferry);
        for dt in [5.0, 0.0, 1e-6, 5.0, 1.0 / 60.0] {
            play.simulation.step_by(idle(), dt);
            assert_near(
                (play.feet() - play.position(ferry) - offset).norm(),
                0.0,
                1e-3,
            );
        }
        assert_eq!(play.state(), MovementState::Grounded);
    }
}
