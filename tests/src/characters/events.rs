//! Each event, as a script that subscribes gets it.

use crate::support::*;
use fyrox::{core::algebra::Vector3, graph::SceneGraph};
use surefoot::{EventKind::*, MovementState::*};

#[test]
fn a_jump_tells_its_start_its_states_and_its_landing_speed() {
    for space in SPACES {
        let mut play = Site::with_floor(space).start_at([0.0, 0.0]).settled();
        play.run(jump(), 2.0);
        let events = play.events();
        let [Jumped, rise, fall, Landed { speed, .. }, stand] = events[..] else {
            panic!("{events:?}");
        };
        let change = |from, to| StateChanged { from, to };
        assert_eq!(rise, change(Grounded, Jumping));
        assert_eq!(fall, change(Jumping, Falling));
        assert_eq!(stand, change(Falling, Grounded));
        // sqrt(2 g h), to within a tick's gain.
        assert_near(speed, space.pick(7.672, 20.0), space.gravity() / 59.0);
    }
}

#[test]
fn running_on_level_ground_tells_nothing() {
    for space in SPACES {
        let mut play = Site::with_floor(space).start_at([0.0, 0.0]).settled();
        play.run(right(), 2.0);
        assert_eq!(play.events(), []);
    }
}

#[test]
fn a_ceiling_bumps_the_head_once() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        site.block("Ceiling", [0.0, 3.0], [10.0, 1.0]);
        let mut play = site.start_at([0.0, 0.0]).settled();
        play.run(jump(), 2.0);
        assert_eq!(play.count(HeadBumped), 1);
    }
}

#[test]
fn it_dies_once_lies_still_and_can_be_revived() {
    for space in SPACES {
        let mut play = Site::with_floor(space).start_at([0.0, 0.0]).settled();
        play.watch(idle(), 0.1, |play| play.character().kill());
        play.character().add_impulse(Vector3::new(5.0, 5.0, 0.0));
        play.run(right().with_jump(true), 0.5);
        let (from, to) = (Grounded, Dead);
        assert_eq!(play.events(), [Died, StateChanged { from, to }]);
        assert_near(play.feet().x, 0.0, 1e-6);
        play.character().revive();
        play.run(right(), 0.5);
        play.assert_stands_at(0.0);
        assert!(play.feet().x > 2.0);
    }
}

#[test]
fn state_changes_form_an_unbroken_chain_through_teleports_and_impulses() {
    for space in SPACES {
        let mut play = Site::with_floor(space).start_at([0.0, 0.0]).settled();
        play.character().teleport(Vector3::new(3.0, 1.0, 0.0));
        play.run(idle(), 1.0);
        play.character().add_impulse(Vector3::new(0.0, 4.0, 0.0));
        play.run(idle(), 0.1);
        play.character().kill();
        play.run(idle(), 0.1);
        play.character().revive();
        play.run(idle(), 1.0);
        let mut states = vec![Grounded];
        for event in play.events() {
            if let StateChanged { from, to } = event {
                assert_eq!(states.last(), Some(&from));
                states.push(to);
            }
        }
        let expected = [
            Grounded, Falling, Grounded, Falling, Dead, Falling, Grounded,
        ];
        assert_eq!(states, expected);
    }
}

#[test]
fn a_sensor_is_entered_stayed_in_and_left() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let sensor = site.sensor("Sensor", [6.0, 1.0], [2.0, 2.0]);
        let collider = site.collider_of(sensor);
        let mut play = site.start_at([0.0, 0.0]).settled();
        play.run(right(), 2.0);
        let mut events = play.events();
        let ticks_inside = 60.0 * (2.0 + 2.0 * space.half_width()) / space.run_speed();
        assert_near(events.len() as f32 - 1.0, ticks_inside, 1.01);
        events.dedup();
        let expected = [
            TriggerEntered { collider },
            TriggerStayed { collider },
            TriggerLeft { collider },
        ];
        assert_eq!(events, expected);
    }
}

#[test]
fn a_sensor_that_is_removed_or_teleported_out_of_is_left() {
    for space in SPACES {
        for is_removed in [true, false] {
            let mut site = Site::with_floor(space);
            let sensor = site.sensor("Sensor", [0.0, 1.0], [2.0, 2.0]);
            let collider = site.collider_of(sensor);
            let mut play = site.start_at([0.0, 0.0]).settled();
            match is_removed {
                true => play.graph().remove_node(sensor),
                false => play.character().teleport(Vector3::new(9.0, 0.0, 0.0)),
            }
            play.run(idle(), 0.2);
            assert_eq!(play.count(TriggerLeft { collider }), 1);
        }
    }
}

#[test]
fn the_fastest_fall_skips_no_thin_sensor() {
    for space in SPACES {
        let mut site = Site::empty(space);
        let sensor = site.sensor("Sensor", [0.0, -200.0], [4.0, 0.01]);
        let collider = site.collider_of(sensor);
        let mut play = site.start_at([0.0, 0.0]);
        play.simulation.set_tick_rate(10.0);
        play.run(idle(), 7.0);
        assert_eq!(play.count(TriggerEntered { collider }), 1);
    }
}
