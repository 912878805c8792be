//! Pilots among others in 2D, where they keep a timetable.

use super::{on_ground, pilot};
use crate::navigators::Party;
use surefoot_core::{
    math::Vec3,
    plan::{Destination, Pace, Preferences, Status},
    rules::{Intent, MovementState},
};

/// A floor of 80 m in 2D, with these solids on it.
fn side_on(solids: &str) -> Party {
    let trial = format!(
        "world = '2d'\nseconds = 1\ncharacter = {{ feet = [0, 0], Player2D = {{}} }}\n\
         solid = [{{ box = [80, 1], at = [0, -0.5] }}, {solids}]"
    );
    Party::among(&trial.parse().unwrap())
}

#[track_caller]
fn assert_all_stand_at(party: &Party, places: &[f64]) {
    assert_eq!(party.first_fault(), None);
    for (body, x) in party.bodies.iter().zip(places) {
        let feet = body.motion.feet;
        assert!(feet.distance(Vec3::X * *x) < 0.3, "{feet}, not at {x}");
        assert_ne!(body.status(), Some(Status::Moving));
    }
}

#[test]
fn in_2d_one_runs_under_a_row_who_hop_and_keep_their_places() {
    let (mut party, row) = (side_on(""), [0.0, 0.9, 1.8, 2.7]);
    for x in row {
        party.add(on_ground(x, 0.0), Some(Vec3::X * x));
    }
    party.add(on_ground(-15.0, 0.0), Some(Vec3::X * 15.0));
    party.play(7.0);
    assert_all_stand_at(&party, &[0.0, 0.9, 1.8, 2.7, 15.0]);
    for (body, x) in party.bodies.iter().zip(row) {
        assert!(body.trail.iter().all(|feet| (feet.x - x).abs() < 0.01));
    }
    assert!(party.bodies[4].trail.iter().all(|feet| feet.y < 0.1));
}

#[test]
fn in_2d_two_who_have_arrived_in_a_tunnel_leave_it_for_a_third_and_go_back() {
    let mut party = side_on("{ box = [8, 20], at = [0, 12] }");
    for (from, to) in [(0.0, 0.0), (1.5, 1.5), (-10.0, 20.0)] {
        party.add(on_ground(from, 0.0), Some(Vec3::X * to));
    }
    party.play(20.0);
    assert_all_stand_at(&party, &[0.0, 1.5, 20.0]);
}

/// The only places to wait are between the jumps, and the stones hold few of the sixteen.
#[test]
fn in_2d_a_crowd_that_fills_a_level_goes_on_making_trips() {
    let trial = "world = '2d'\nseconds = 1\ncharacter = { feet = [0, 0], Player2D = {} }\n\
        hazard = [{ box = [90, 1], at = [0, -4] }]\n\
        solid = [{ box = [16, 1], at = [-22, -0.5] }, { box = [7, 1], at = [-7, -0.5] }, \
        { box = [7, 1], at = [3.5, -0.5] }, { box = [16, 1], at = [18.5, -0.5] }]";
    let mut party = Party::among(&trial.parse().unwrap());
    let homes = Vec::from_iter((0..16).map(|number| {
        let side = f64::from(number % 2 * 2 - 1);
        on_ground(side * (16.0 + 1.4 * f64::from(number / 2)) - 1.75, 0.0)
    }));
    let mut trips = [0; 16];
    for home in &homes {
        party.add(*home, Some(*home));
    }
    // Each starts at home, and must go across and back twice.
    while trips.iter().any(|trips| *trips < 5) {
        assert!(party.clock.now < 400.0, "{trips:?}");
        party.play(0.1);
        for (number, trips) in trips.iter_mut().enumerate() {
            if party.bodies[number].status() == Some(Status::Arrived) {
                *trips += 1;
                let at = homes[number ^ (*trips % 2)];
                pilot(&mut party, number).set_out_for(Destination::Point { at, within: 0.25 });
            }
        }
    }
    assert_eq!(party.first_fault(), None);
}

/// Six go to and fro over a row of stones, and one of them has always booked those.
#[test]
fn in_2d_one_gets_to_a_stone_that_others_keep_crossing_and_stays_once_they_stop() {
    let trial = "world = '2d'\nseconds = 1\ncharacter = { feet = [0, 0], Player2D = {} }\n\
        hazard = [{ box = [90, 1], at = [0, -4] }]\n\
        solid = [{ box = [30, 1], at = [-28.5, -0.5] }, { box = [30, 1], at = [28.5, -0.5] }, "
        .to_owned()
        + &String::from_iter(
            [-9.0, -4.5, 0.0, 4.5, 9.0].map(|x| format!("{{ box = [1, 1], at = [{x:?}, -0.5] }},")),
        )
        + "]";
    let mut party = Party::among(&trial.parse().unwrap());
    let homes = [-30.0, 30.0, -26.0, 26.0, -22.0, 22.0, -38.0];
    for x in homes {
        party.add_mapped(on_ground(x, 0.0), Vec3::X * x);
    }
    let mut arrival = None;
    for tick in 0..2400 {
        party.tick();
        for (number, x) in homes[..6].iter().enumerate() {
            let body = &party.bodies[number];
            if body.status() == Some(Status::Arrived) && tick > 100 * number {
                let at = Vec3::X * x.copysign(-body.motion.feet.x);
                pilot(&mut party, number).set_out_for(Destination::Point { at, within: 0.25 });
            }
        }
        if tick == 600 {
            let at = Vec3::ZERO;
            pilot(&mut party, 6).set_out_for(Destination::Point { at, within: 0.25 });
        } else if tick > 600 && party.bodies[6].status() == Some(Status::Arrived) {
            arrival.get_or_insert((tick, party.bodies[6].motion.feet));
        }
    }
    let (tick, feet) = arrival.unwrap();
    assert!(
        tick < 1800 && feet.length() < 0.3,
        "at {feet} on tick {tick}"
    );
    party.play(25.0);
    assert_eq!(party.first_fault(), None);
    assert!(party
        .bodies
        .iter()
        .all(|body| body.status() == Some(Status::Arrived)));
    assert!(party.bodies[6].motion.feet.length() < 0.3);
}

#[test]
fn one_who_hangs_holds_on_while_another_comes_to_stand_at_its_hands() {
    let trial = "world = '2d'\nseconds = 1\ncharacter = { feet = [3, 0], Player2D = {}, LedgeGrabber = {} }\n\
        solid = [{ box = [8, 8], at = [4, -4] }]";
    let mut party = Party::among(&trial.parse().unwrap());
    party.add(Vec3::new(-0.42, -1.0, 0.0), None).intent = Intent::moving(1.0, 0.0);
    party.add(on_ground(6.0, 0.0), None);
    party.play(0.5);
    while party.bodies[1].motion.feet.x > 0.45 {
        party.bodies[1].intent = Intent::moving(-0.2, 0.0);
        party.tick();
    }
    party.bodies[1].intent = Intent::default();
    party.play(1.0);
    assert_eq!(party.bodies[0].motion.state(), MovementState::Hanging);
}

#[test]
fn in_2d_two_get_past_a_player_and_each_other_at_any_pace() {
    for pace in [Pace::Walk, Pace::Run] {
        let mut party = side_on("");
        party.add(on_ground(3.0, 0.0), None);
        for (number, from) in [(1, -10.0), (2, 10.0)] {
            party.add(on_ground(from, 0.0), Some(Vec3::X * -from));
            pilot(&mut party, number).prefer(&Preferences {
                pace,
                ..Default::default()
            });
        }
        party.play(20.0);
        assert_all_stand_at(&party, &[3.0, 10.0, -10.0]);
    }
}

#[test]
fn in_2d_two_keep_up_with_a_player_who_runs_off_and_stand_behind_it() {
    let mut party = side_on("");
    party.add(on_ground(-20.0, 0.0), None);
    for x in [-24.0, -26.0] {
        party.add(on_ground(x, 0.0), Some(Vec3::X * x));
    }
    for tick in 0..600 {
        party.bodies[0].intent = Intent::moving(f32::from(tick < 400), 0.0);
        let at = party.bodies[0].motion.feet;
        for number in [1, 2] {
            pilot(&mut party, number).follow(Destination::Point { at, within: 1.05 });
            let behind = at.x - party.bodies[number].motion.feet.x;
            assert!(
                (0.8..if tick < 599 { 12.0 } else { 3.0 }).contains(&behind),
                "{behind} m at tick {tick}"
            );
        }
        party.tick();
    }
    assert_eq!(party.first_fault(), None);
    assert!((1..=2).all(|number| party.bodies[number].status() == Some(Status::Arrived)));
}
