//! Pilots among others in 3D. `SUREFOOT_FUZZ_ROOMS` sets how often each crowd is played with its starts moved.

use super::{on_floor, on_ground, pilot};
use crate::{
    files_in,
    navigators::{
        crossing::{last_arrival, played, trips_of},
        layouts, soak, Party,
    },
    read_table, setting,
};
use surefoot_core::{
    math::Vec3,
    plan::{Destination, Status},
    rules::Intent,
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

/// The walls are too high to step onto, and the pit has no room to walk to where the map jumps out.
#[test]
fn four_who_fill_a_pit_all_get_out() {
    for seed in 0..12 {
        let (width, length) = (
            1.0 + 0.05 * f64::from(seed % 4),
            2.3 + 0.1 * f64::from(seed / 4),
        );
        let wall = |(size, at): ([f64; 2], [f64; 2])| {
            format!(
                "{{ box = [{:?}, 1.3, {:?}], at = [{:?}, 0.65, {:?}] }},",
                size[0], size[1], at[0], at[1]
            )
        };
        let walls = [-0.5, 0.5].into_iter().flat_map(|side| {
            [
                ([0.5, length + 1.0], [side * (width + 0.5), 0.0]),
                ([width, 0.5], [0.0, side * (length + 0.5)]),
            ]
        });
        let mut party = on_floor(&String::from_iter(walls.map(wall)));
        for number in 0..4 {
            let (side, along) = (f64::from(number % 2) - 0.5, f64::from(number) / 3.0 - 0.5);
            let feet = on_ground(side * (width - 0.62), along * (length - 0.62));
            party.add_mapped(feet, Vec3::new(-8.0 * side, 0.0, -16.0 * along));
        }
        party.play(12.0);
        assert_eq!(party.first_fault(), None);
        let statuses = Vec::from_iter(party.bodies.iter().map(|body| body.status()));
        assert_eq!(statuses, [Some(Status::Arrived); 4], "seed {seed}");
    }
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
    let trial = include_str!("../../../../crowds/door-both-ways.toml")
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
fn it_goes_round_a_player_who_runs_at_it() {
    let mut party = on_floor("");
    party.add(on_ground(-8.0, 0.0), None).intent = Intent::moving(1.0, 0.0);
    party.add(on_ground(8.0, 0.0), Some(Vec3::X * -8.0));
    party.play(3.8);
    assert!(party.bodies[0].trail.iter().all(|feet| feet.z == 0.0));
    assert!(party.bodies[1].motion.feet.distance(Vec3::X * -8.0) < 0.3);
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
