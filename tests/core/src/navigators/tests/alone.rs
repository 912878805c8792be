//! One pilot: how it gets over odd ground, and what a game asks of it.

use super::{on_floor, on_ground, pilot};
use crate::{
    files_in,
    navigators::{crossing::trips_of, Party},
    oracle::entries,
    read_table, trial_of,
};
use surefoot_core::{
    geometry::Bounds,
    math::{Pose, Vec3},
    plan::{Destination, Pace, Preferences, Run, Status, Zone},
    rules::Motion,
    trial::{failures, row_of},
    world::{Mobility, Solid},
};

#[test]
fn one_navigator_arrives_and_stays_at_any_tick_rate() {
    let mut faults = Vec::new();
    for path in files_in("tests/navigators") {
        let mut trial = read_table(&path);
        if entries(&trial, "solid").any(|solid| solid.contains_key("mass")) {
            continue;
        }
        for rate in [30, 60, 120, 240] {
            trial.insert("tick_rate".into(), rate.into());
            let (file, mut party) = (trial_of(&trial), Party::among(&trial));
            let (feet, place) = trips_of(&trial)[0];
            party.add(feet, Some(place));
            let row = |_| {
                party.tick();
                let motion = &party.bodies[0].motion;
                row_of(motion, &party.rules, motion.feet, party.clock.now)
            };
            let rows = Vec::from_iter((0..file.ticks()).map(row));
            let fault = failures(&file, &rows).into_iter().next();
            faults.extend(fault.map(|fault| format!("{} at {rate} Hz: {fault}", path.display())));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn it_does_not_stop_on_ice_between_two_jumps() {
    let trail = trail_to(
        "world = '2d'\nseconds = 1\ncharacter = { feet = [0, 0], Player2D = {} }\n\
         solid = [{ box = [6, 1], at = [0, -0.5] }, { box = [8, 1], at = [11, -0.5], slip_time = 0.8 }, \
         { box = [6, 1], at = [22, -0.5] }]",
        Vec3::X * 23.0,
    );
    let mut on_ice = trail
        .windows(2)
        .filter(|ends| (7.0..15.0).contains(&ends[0].x));
    assert!(on_ice.all(|ends| 60.0 * (ends[1].x - ends[0].x) > 1.0));
}

#[test]
fn it_swims_straight_across_a_pool() {
    let trial = "world = '2d'\nseconds = 1\ncharacter = { feet = [0, 0], Player2D = {}, Swimmer = { swim_speed = 3 } }\n\
        solid = [{ box = [6, 5], at = [0, -2.5] }, { box = [14, 1], at = [10, -4.5] }, { box = [6, 5], at = [20, -2.5] }]\n\
        water = [{ box = [14, 3.7], at = [10, -2.15] }]";
    let seconds = trail_to(trial, Vec3::X * 20.0).len() as f64 / 60.0;
    assert!(seconds < 14.0 / 3.0 + 2.0, "{seconds}");
}

/// Its mouth is just too narrow, and the map is made from outside.
#[test]
fn it_jumps_out_of_a_nook_wherever_that_lies_among_the_cells_of_its_map() {
    for step in 0..49 {
        let shift = 0.12 * Vec3::new(f64::from(step % 7) + 0.35, 0.0, f64::from(step / 7) - 0.1);
        let wall = |(width, x, z): (f64, f64, f64)| {
            let at = (Vec3::new(x, 0.65, z) + shift).to_array();
            format!("{{ box = [{width:?}, 1.3, 1], at = {at:?} }},")
        };
        let walls = [
            (2.0, 4.1, 0.1),
            (1.0, 6.2, 1.4),
            (2.6, 4.4, 1.82),
            (1.0, 3.6, 1.0),
        ];
        let trial = format!(
            "world = '3d'\nseconds = 1\ncharacter = {{ feet = [0, 0, 0], size = [0.7, 1.8], PlayerMovement = {{}} }}\n\
             solid = [{{ box = [20, 1, 20], at = [0, -0.5, 0] }}, {}]",
            String::from_iter(walls.map(wall))
        );
        let mut party = Party::among(&trial.parse().unwrap());
        let outside = Motion::at(on_ground(8.0, -1.0), Vec3::X);
        party.shared.map_all_from(Run::new(outside, party.clock));
        party.add(
            on_ground(5.33, 0.955) + shift,
            Some(Vec3::new(8.0, 0.0, -6.0)),
        );
        party.play(8.0);
        assert_eq!(party.bodies[0].status(), Some(Status::Arrived), "{shift}");
    }
}

/// The map is made from the far side, by a body that is already low at some places beside the beam.
#[test]
fn it_crouches_under_a_beam_wherever_that_lies_among_the_cells_of_its_map() {
    for z in (0..42).map(|step| 0.02 * f64::from(step)) {
        let trial = format!(
            "world = '3d'\nseconds = 1\n\
             character = {{ feet = [0, 0, 0], size = [0.7, 1.8], PlayerMovement = {{}}, Croucher = {{}}, Sprinter = {{}}, Slider = {{}} }}\n\
             solid = [{{ box = [5, 1, 16], at = [0, -0.5, 0] }}, {{ box = [9, 6, 1], at = [0, 4.55, {z:?}] }}]"
        );
        let mut party = Party::among(&trial.parse().unwrap());
        let beyond = Motion::at(on_ground(0.3, 6.0), Vec3::X);
        party.shared.map_all_from(Run::new(beyond, party.clock));
        party.add(on_ground(0.1, -4.0), Some(Vec3::Z * 5.0));
        party.play(4.0);
        assert_eq!(party.bodies[0].status(), Some(Status::Arrived), "{z}");
    }
}

#[test]
fn it_steps_off_a_crate_that_slides_away_under_it() {
    let mut party = on_floor("{ box = [1.2, 0.8, 1.2], at = [0, 0.4, 0] }");
    let is_crate = |solid: &&Solid| solid.pose.translation.y > 0.0;
    let mut sliding = party.world.solids().find(is_crate).unwrap().clone();
    party.add(Vec3::Y * 0.81, Some(Vec3::X * 5.0));
    for _ in 0..180 {
        let (before, velocity) = (sliding.pose, Vec3::X * -4.8);
        sliding.mobility = Mobility::Dynamic {
            before,
            mass: 20.0,
            velocity,
        };
        sliding.pose.translation += velocity * party.dt;
        party.world.put(sliding.clone());
        party.tick();
    }
    assert_eq!(party.bodies[0].status(), Some(Status::Arrived));
    assert!(party.bodies[0].trail.iter().all(|feet| feet.x > -1.0));
}

/// Of one body that starts at the origin with its map made, until it is at a place.
fn trail_to(trial: &str, place: Vec3) -> Vec<Vec3> {
    let mut party = Party::among(&trial.parse().unwrap());
    party.add_mapped(on_ground(0.0, 0.0), place);
    party.play(20.0);
    let trail = &party.bodies[0].trail;
    let arrival = trail.iter().position(|feet| feet.distance(place) < 0.3);
    trail[..arrival.unwrap()].to_vec()
}

#[test]
fn by_a_lift_it_and_its_map_are_idle_once_it_has_arrived() {
    let mut party = on_floor(
        "{ box = [3, 0.4, 3], at = [0, 0, 0], route = { waypoints = [[0, 8, 0]], speed = 1.5, wait = 1 } }",
    );
    party.add(on_ground(-4.0, 0.0), Some(Vec3::Y * 30.0));
    while party.bodies[0].status() != Some(Status::NoWay) {
        party.tick();
    }
    party.play(0.3);
    assert!(!party.shared.is_idle());
    let at = Vec3::X * -8.0;
    pilot(&mut party, 0).set_out_for(Destination::Point { at, within: 0.25 });
    party.play(4.0);
    let work = party.dispatcher.work;
    party.play(2.0);
    assert_eq!(party.bodies[0].status(), Some(Status::Arrived));
    assert!(party.shared.is_idle() && party.dispatcher.work == work);
}

#[test]
fn a_pace_sets_the_time_of_a_trip() {
    for (pace, speed) in [(Pace::Walk, 2.5), (Pace::Run, 5.0), (Pace::Sprint, 8.0)] {
        let mut party = on_floor("");
        party.add(on_ground(-8.0, 0.0), Some(Vec3::X * 8.0));
        pilot(&mut party, 0).prefer(&Preferences {
            pace,
            ..Default::default()
        });
        party.play(8.0);
        let ticks = party.bodies[0]
            .trail
            .iter()
            .position(|feet| feet.x > 7.7)
            .unwrap();
        assert!(
            (ticks as f64 * party.dt - 15.7 / speed).abs() < 0.3,
            "{pace:?}: {ticks}"
        );
    }
}

#[test]
fn it_goes_round_a_box_that_is_closed_or_costs_more_than_the_way_round() {
    for (cost, half_width, is_crossed) in [
        (f64::INFINITY, 4.0, false),
        (10.0, 4.0, false),
        (1.1, 9.0, true),
    ] {
        let bounds = Bounds::around(Vec3::ZERO, Vec3::new(2.0, 2.0, half_width));
        let zones = vec![Zone {
            pose: Pose::IDENTITY,
            bounds,
            cost,
        }];
        let mut party = on_floor("");
        party.add(on_ground(-8.0, 0.0), Some(Vec3::X * 8.0));
        pilot(&mut party, 0).prefer(&Preferences {
            zones,
            ..Default::default()
        });
        party.play(10.0);
        let body = &party.bodies[0];
        assert!(body.motion.feet.distance(Vec3::X * 8.0) < 0.3, "{cost}");
        assert_eq!(
            body.trail.iter().any(|feet| bounds.is_near(*feet, 0.0)),
            is_crossed,
            "{cost}"
        );
    }
}

#[test]
fn one_that_may_not_jump_goes_round_a_low_wall() {
    for never_jumps in [false, true] {
        let mut party = on_floor("{ box = [0.4, 0.8, 36], at = [0, 0.4, 0] }");
        party.add(on_ground(-3.0, 0.0), Some(Vec3::X * 3.0));
        party
            .shared
            .map_all_from(Run::new(party.bodies[0].motion.clone(), party.clock));
        pilot(&mut party, 0).prefer(&Preferences {
            never_jumps,
            ..Default::default()
        });
        party.play(12.0);
        let body = &party.bodies[0];
        assert!(body.motion.feet.distance(Vec3::X * 3.0) < 0.3);
        assert_eq!(body.trail.iter().all(|feet| feet.y < 0.1), never_jumps);
    }
}

#[test]
fn it_flees_along_a_wall_that_is_behind_it() {
    let mut party = on_floor("{ box = [0.4, 6, 40], at = [2, 3, 0] }");
    party.add(on_ground(1.0, 0.0), Some(Vec3::ZERO));
    pilot(&mut party, 0).set_out_for(Destination::Away {
        from: Vec3::ZERO,
        distance: 8.0,
    });
    party.play(8.0);
    assert_eq!(pilot(&mut party, 0).status(), Status::Arrived);
    assert!((7.8..16.0).contains(&party.bodies[0].motion.feet.length()));
}

#[test]
fn the_map_tells_the_nearest_ground_the_time_of_a_way_and_random_places() {
    let mut party = on_floor("{ box = [4, 9, 4], at = [10, 4.5, 10] }");
    party.add(on_ground(0.0, 0.0), None);
    party
        .shared
        .map_all_from(Run::new(party.bodies[0].motion.clone(), party.clock));
    let map = party.shared.map();
    let [(start, here), (end, _)] =
        [Vec3::Y * 3.0, Vec3::X * -15.0].map(|at| map.ground_nearest_to(at).unwrap());
    assert!(here.length() < 0.6);
    let (_, seconds) = map
        .costs_from(start)
        .find(|(place, _)| *place == end)
        .unwrap();
    assert!((1.5..6.0).contains(&seconds), "{seconds}");
    let places = Vec::from_iter((0..50).map(|index| {
        map.ground_within(start, 60.0, 0.72, f64::from(index) / 50.0)
            .unwrap()
    }));
    let is_in_tower = |at: &Vec3| (*at - Vec3::new(10.0, 0.0, 10.0)).abs().max_element() < 2.0;
    assert!(places.iter().all(|at| at.y.abs() < 0.5 && !is_in_tower(at)));
    assert!(Bounds::of(places).half().with_y(20.0).min_element() > 12.0);
}
