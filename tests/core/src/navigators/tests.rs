//! Pilots among others, and what a game asks of one. `SUREFOOT_FUZZ_ROOMS` sets how often each crowd
//! is played with its starts moved.

use super::{
    crossing::{last_arrival, played, trips_of},
    layouts, soak, Party,
};
use crate::{files_in, oracle::entries, read_table, setting, trial_of};
use surefoot_core::{
    geometry::Bounds,
    math::{Pose, Vec3},
    plan::{Destination, Pace, Pilot, Preferences, Run, Status, Zone},
    rules::{Intent, Motion, MovementState},
    trial::{failures, row_of},
};

/// Each file starts with `# SECONDS s, METRES m:`, by when each body has been that near its place.
#[test]
fn crowds_arrive_in_time_and_come_to_rest_with_no_overlap_and_no_shaking() {
    let (mut faults, first) = (Vec::new(), setting("SUREFOOT_FUZZ_SEED", 0));
    for path in files_in("tests/crowds") {
        let text = std::fs::read_to_string(&path).unwrap();
        let words = Vec::from_iter(text.split(' ').take(4));
        let [seconds, near] = [1, 3].map(|index| words[index].parse::<f64>().unwrap());
        let (trial, name) = (
            read_table(&path),
            path.file_stem().unwrap().to_string_lossy(),
        );
        let mut times = Vec::new();
        for seed in first..first + setting("SUREFOOT_FUZZ_ROOMS", 3) {
            match last_arrival(&played(&trial, seed), &trial, near) {
                Ok(time) => {
                    times.push(time);
                    faults.extend(
                        (time > seconds).then(|| format!("{name}, seed {seed}: {time:.2} s")),
                    );
                }
                Err(fault) => faults.push(format!("{name}, seed {seed}: {fault}")),
            }
        }
        println!("{name}, within {seconds} s: {times:.1?}");
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn groups_get_past_each_other_in_random_layouts() {
    let first = setting("SUREFOOT_FUZZ_SEED", 0);
    let seeds = first..first + setting("SUREFOOT_FUZZ_ROOMS", 2) * layouts::KINDS;
    // In these, a body that was slow to turn jumped to a place on the open floor.
    let faults = Vec::from_iter(seeds.chain([141, 154, 456]).filter_map(|seed| {
        let (name, trial) = layouts::random(seed);
        let fault = last_arrival(&played(&trial, 0), &trial, layouts::NEAR).err()?;
        Some(format!("seed {seed}, {name}: {fault}"))
    }));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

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

/// A floor of 40 by 40 m, with these solids on it.
fn on_floor(solids: &str) -> Party {
    let trial = format!(
        "world = '3d'\nseconds = 1\ncharacter = {{ feet = [0, 0, 0], size = [0.6, 1.8], PlayerMovement = {{}}, Sprinter = {{}} }}\n\
         solid = [{{ box = [40, 1, 40], at = [0, -0.5, 0] }}, {solids}]"
    );
    Party::among(&trial.parse().unwrap())
}

fn on_ground(x: f64, z: f64) -> Vec3 {
    Vec3::new(x, 0.01, z)
}

fn pilot(party: &mut Party, number: usize) -> &mut Pilot {
    party.bodies[number].pilot.as_mut().unwrap()
}

#[test]
fn ten_who_follow_a_player_from_one_side_stand_round_it_and_never_on_it() {
    for seed in 0..8 {
        let mut party = on_floor("");
        party.add(on_ground(0.0, 0.0), None);
        for number in 1..=10 {
            let z = f64::from(number % 3) + 0.003 * f64::from(seed * number % 17);
            party.add(on_ground(5.0 + f64::from(number), z), Some(Vec3::ZERO));
            pilot(&mut party, number as usize).set_out_for(Destination::Point {
                at: Vec3::ZERO,
                within: 1.45,
            });
        }
        party.play(9.0);
        assert_eq!(party.first_fault(), None);
        for body in &party.bodies[1..] {
            let feet = body.motion.feet;
            assert_eq!(body.status(), Some(Status::Arrived));
            assert!((1.0..3.0).contains(&feet.length()), "seed {seed}: {feet}");
            assert!(body.trail.iter().all(|feet| feet.y < 0.1));
            assert_eq!(feet, body.trail[body.trail.len() - 60]);
        }
    }
}

#[test]
fn it_goes_round_a_row_who_stand_across_its_way_with_no_stop() {
    let mut party = on_floor("");
    for z in [-0.35, 0.35] {
        party.add(on_ground(0.0, z), None);
    }
    party.add(on_ground(-8.0, 0.0), Some(Vec3::X * 8.0));
    party.play(4.0);
    assert_eq!(party.bodies[2].status(), Some(Status::Arrived));
    assert!(party.bodies[2].trail.iter().all(|feet| feet.y < 0.1));
}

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

/// Its mouth is just too narrow, and the map is made from outside.
#[test]
fn it_jumps_out_of_a_nook_wherever_that_lies_among_the_cells_of_its_map() {
    for step in 0..49 {
        let shift = 0.12 * Vec3::new(f64::from(step % 7), 0.0, f64::from(step / 7));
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

/// Of one body that starts at the origin with its map made, until it is at a place.
fn trail_to(trial: &str, place: Vec3) -> Vec<Vec3> {
    let mut party = Party::among(&trial.parse().unwrap());
    let motion = party.add(on_ground(0.0, 0.0), Some(place)).motion.clone();
    party.shared.map_all_from(Run::new(motion, party.clock));
    party.play(20.0);
    let trail = &party.bodies[0].trail;
    let arrival = trail.iter().position(|feet| feet.distance(place) < 0.3);
    trail[..arrival.unwrap()].to_vec()
}

#[test]
fn six_hundred_are_steered_the_same_on_any_number_of_threads() {
    let [one, many] = [1, 4].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(|| {
            let mut party = on_floor("{ box = [0.4, 0.8, 6], at = [0, 0.4, 0] }");
            for number in 0..600 {
                let [x, z] = [number % 30, number / 30].map(|at| 1.2 * f64::from(at) - 17.4);
                party.add(on_ground(x, z), Some(Vec3::new(-x, 0.0, -z)));
            }
            party.play(1.0);
            Vec::from_iter(
                party
                    .bodies
                    .iter()
                    .map(|body| body.motion.feet - body.trail[0]),
            )
        })
    });
    assert!(one == many);
    assert!(one
        .chunks(200)
        .all(|ways| ways.iter().any(|way| way.length() > 1.0)));
}

#[test]
fn two_groups_cross_at_a_door_among_so_many_that_they_choose_less_often() {
    let trial = include_str!("../../../crowds/door-both-ways.toml")
        .parse()
        .unwrap();
    let mut party = Party::among(&trial);
    let trips = trips_of(&trial);
    for (feet, place) in &trips {
        party.add(*feet, Some(*place));
    }
    // These only count. They fall, far away.
    for number in 0..300 {
        party.add(Vec3::new(100.0 + f64::from(number), 2000.0, 0.0), None);
    }
    party.play(12.0);
    party.bodies.truncate(trips.len());
    assert_eq!(party.first_fault(), None);
    for (body, (_, place)) in party.bodies.iter().zip(trips) {
        assert!(body.motion.feet.distance(place) < 0.3);
    }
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

#[test]
fn one_who_has_arrived_in_a_door_makes_way_and_goes_back() {
    let mut party = on_floor("{ box = [0.2, 4, 19.5], at = [0, 2, 10.25] }, { box = [0.2, 4, 19.5], at = [0, 2, -10.25] }");
    party.add(on_ground(0.0, 0.0), Some(Vec3::ZERO));
    party.add(on_ground(-5.0, 0.0), Some(Vec3::X * 5.0));
    party.play(8.0);
    assert_eq!(party.first_fault(), None);
    assert!(party.bodies[0].motion.feet.length() < 0.3);
    assert!(party.bodies[1].motion.feet.distance(Vec3::X * 5.0) < 0.3);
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
fn it_goes_round_a_player_who_runs_at_it() {
    let mut party = on_floor("");
    party.add(on_ground(-8.0, 0.0), None).intent = Intent::moving(1.0, 0.0);
    party.add(on_ground(8.0, 0.0), Some(Vec3::X * -8.0));
    party.play(3.8);
    assert!(party.bodies[0].trail.iter().all(|feet| feet.z == 0.0));
    assert!(party.bodies[1].motion.feet.distance(Vec3::X * -8.0) < 0.3);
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

/// `SUREFOOT_FUZZ_LEVEL` names a trial to play in place of the benchmark's building.
#[test]
fn thirty_on_random_trips_never_overlap_shake_die_or_stick() {
    let level = match std::env::var("SUREFOOT_FUZZ_LEVEL") {
        Ok(path) => read_table(path.as_ref()),
        Err(_) => crate::building::as_trial(crate::building::building(3)),
    };
    let play = crate::levels::started(&level);
    let faults = soak::seeded_faults(&crate::levels::course_of(&play), play.motion.feet, 30.0);
    assert!(faults.is_empty(), "{faults:#?}");
}
