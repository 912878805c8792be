//! Checkpoints, hazards, the fall limit and the goal.

use crate::support::*;
use fyrox::core::algebra::Vector3;
use surefoot::{Checkpoint, EventKind, Goal, Hazard, LevelEvent, MovementState, Respawner};

fn start_with_respawner(mut site: Site) -> Play {
    let player = site.player("Player", [0.0, 0.0]);
    site.attach(player, Respawner::default());
    site.start().settled()
}

/// Holds an intent until the player dies, and returns where it did.
#[track_caller]
fn run_to_death(play: &mut Play, intent: surefoot::Intent) -> Vector3<f32> {
    for _ in 0..600 {
        play.step(intent);
        if play.state() == MovementState::Dead {
            return play.feet();
        }
    }
    panic!("still alive at {:?}", play.feet());
}

#[test]
fn a_hazard_kills_and_the_start_is_come_back_to_after_the_delay() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let hazard = site.sensor("Hazard", [5.5, 1.0], [1.0, 2.0]);
        site.attach(hazard, Hazard::default());
        let mut play = start_with_respawner(site);
        for _ in 0..2 {
            let place = run_to_death(&mut play, right());
            assert_near(place.x + space.half_width(), 5.05, 0.06);
            let states = play.watch(idle(), 1.0, |play| play.state());
            let dead = states.iter().filter(|state| **state == MovementState::Dead);
            assert_near(dead.count() as f32 + 1.0, 36.0, 1.01);
            play.assert_stands_at(0.0);
            assert_near(play.feet().x, 0.0, 1e-4);
            assert_eq!(play.count(EventKind::Died), 1);
        }
    }
}

#[test]
fn a_fall_past_the_limit_comes_back_to_the_last_checkpoint() {
    for space in SPACES {
        let mut site = Site::empty(space);
        site.block("Floor", [4.0, -0.5], [12.0, 1.0]);
        // The second is sunk into the ground, marked on its collider, and not ticked as a sensor.
        let first = site.sensor("First", [3.0, 1.5], [1.0, 3.0]);
        let second = site.block("Second", [7.0, 1.0], [1.0, 3.0]);
        let second = site.collider_of(second);
        site.attach(first, Checkpoint::default());
        site.attach(second, Checkpoint::default());
        let mut play = start_with_respawner(site);
        assert_near(run_to_death(&mut play, right()).y, -30.5, 0.5);
        play.run(idle(), 1.0);
        play.assert_stands_at(0.0);
        assert_near(play.feet().x, 7.0, 1e-3);
        let reached = play.level_events().into_iter().map(|event| match event {
            LevelEvent::CheckpointReached { checkpoint, .. } => checkpoint,
            other => panic!("{other:?}"),
        });
        assert_eq!(reached.collect::<Vec<_>>(), [first, second]);
    }
}

#[test]
fn a_fall_limit_that_is_not_a_number_is_the_lowest_one() {
    let mut play = start_with_respawner(Site::with_floor(Space::Flat));
    *play.script::<Respawner>(play.player).fall_limit = f32::NAN;
    play.character().teleport(Vector3::new(0.0, -99_990.0, 0.0));
    assert_near(run_to_death(&mut play, idle()).y, -100_000.5, 0.6);
}

#[test]
fn a_crush_kills_a_character_that_can_respawn() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let press = site.platform("Press", [10.0, 54.0], [8.0, 100.0]);
        site.set_drift(press, [0.0, -1.0]);
        let mut play = start_with_respawner(site);
        play.character().teleport(Vector3::new(10.0, 0.0, 0.0));
        run_to_death(&mut play, idle());
        play.run(idle(), 1.0);
        play.assert_stands_at(0.0);
        assert_near(play.feet().x, 0.0, 1e-4);
    }
}

#[test]
fn a_crush_still_kills_after_another_script_is_removed() {
    let mut site = Site::with_floor(Space::Flat);
    let press = site.platform("Press", [0.0, 53.0], [8.0, 100.0]);
    site.set_drift(press, [0.0, -1.0]);
    let mut play = start_with_respawner(site);
    play.attach(play.player, surefoot::LadderClimber::default());
    play.step(idle());
    let player = play.player;
    play.node(player).remove_script(2);
    assert_rests_at(run_to_death(&mut play, idle()).y, 0.0);
}

#[test]
fn a_moving_hazard_kills_one_that_stands_still() {
    for space in SPACES {
        for speed in [2.0, 40.0, 180.0] {
            let mut site = Site::with_floor(space);
            let blade = site.platform("Blade", [-speed - 1.2, 1.0], [0.1, 1.0]);
            site.attach(blade, Hazard::default());
            site.set_drift(blade, [speed, 0.0]);
            let mut play = site.start_at([0.0, 0.0]);
            assert_near(run_to_death(&mut play, idle()).x, 0.0, 1e-4);
        }
    }
}

#[test]
fn a_hazard_outlives_another_script_on_its_node_and_is_solid_once_removed() {
    for space in SPACES {
        for removed in [0, 1] {
            let mut site = Site::with_floor(space);
            let block = site.block("Block", [2.5, 1.0], [1.0, 2.0]);
            site.attach(block, Hazard::default());
            site.attach(block, surefoot::Climbable::default());
            let mut play = site.start_at([0.0, 0.0]).settled();
            play.node(block).remove_script(removed);
            play.run(right(), 1.0);
            if removed == 0 {
                play.assert_stopped_by(2.0);
            } else {
                assert_eq!(play.state(), MovementState::Dead);
            }
        }
    }
}

#[test]
fn the_goal_is_reached_once_and_by_the_player_alone() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let goal = site.sensor("Goal", [5.0, 1.0], [1.0, 2.0]);
        site.attach(goal, Goal::default());
        let enemy = site.enemy("Enemy", [3.0, 0.0]);
        let mut play = site.start_at([0.0, 0.0]);
        play.character_on(enemy).set_intent(right());
        play.run(idle(), 1.5);
        assert!(!play.script::<Goal>(goal).is_reached());
        play.run(right(), 1.5);
        play.run(left(), 1.5);
        assert!(play.script::<Goal>(goal).is_reached());
        let events = play.level_events();
        let [LevelEvent::GoalReached {
            character,
            goal: reached,
            ..
        }] = events[..]
        else {
            panic!("{events:?}");
        };
        assert_eq!((character, reached), (play.player, goal));
    }
}

#[test]
fn a_collision_mask_hides_no_sensor() {
    let mut site = Site::with_floor(Space::Flat);
    let hazard = site.sensor("Hazard", [3.0, 1.0], [2.0, 2.0]);
    site.attach(hazard, Hazard::default());
    site.set_groups(hazard, 2, u32::MAX);
    let player = site.player("Player", [0.0, 0.0]);
    site.script::<surefoot::Player2D>(player).collision_mask.0 = 1;
    assert_near(run_to_death(&mut site.start(), right()).x, 1.65, 0.06);
}

#[test]
fn overlapping_checkpoints_are_each_reached_once() {
    let mut site = Site::with_floor(Space::Flat);
    for x in [3.0, 4.0] {
        let sensor = site.sensor("Checkpoint", [x, 1.0], [2.0, 2.0]);
        site.attach(sensor, Checkpoint::default());
    }
    let mut play = start_with_respawner(site);
    play.run(right(), 1.5);
    assert_eq!(play.level_events().len(), 2);
}
