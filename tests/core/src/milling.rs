//! A crowd whose members make trip after trip, for the benchmark.

use crate::trial_of;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::time::Instant;
use surefoot_core::{
    crowd::{step, Guide, Member},
    math::Vec3,
    plan::{Destination, Pilot, Status},
    rules::{Motion, Surroundings},
    trial::BarePlay,
};

/// They start this many metres apart on an open floor, and go up to this far from there each way.
const SPACING: f64 = 4.0;
const RANGE: f64 = 15.0;

/// The seconds that a mean tick takes, and the number of arrivals.
pub fn milling_crowd(count: u32, ticks: u32, threads: usize) -> (f64, u32) {
    let trial =
        "world = '3d'\nseconds = 1\nsolid = [{ box = [1000, 1, 1000], at = [0, -0.5, 0] }]\n\
                 character = { feet = [0, 0, 0], PlayerMovement = {} }";
    let play = BarePlay::start(&trial_of(&trial.parse().unwrap())).unwrap();
    let (world, rules, clock) = (play.world.clone(), play.rules.clone(), play.clock);
    let home = |index: u32| {
        Vec3::new(
            (index % count.isqrt()).into(),
            0.002,
            (index / count.isqrt()).into(),
        ) * SPACING
    };
    let mut members =
        Vec::from_iter((0..count).map(|index| Member::new(Motion::at(home(index), Vec3::Z))));
    let mut around = Surroundings {
        world: &world,
        clock,
        dt: 1.0 / 60.0,
    };
    let (mut guide, mut random) = (Guide::new(&rules, around), ChaCha8Rng::seed_from_u64(0));
    let threads = threads.min(std::thread::available_parallelism().map_or(1, usize::from));
    let (mut seconds, mut arrivals) = (0.0, 0);
    for _ in 0..ticks {
        for (member, index) in members.iter_mut().zip(0..) {
            if member
                .pilot
                .as_ref()
                .is_none_or(|pilot| pilot.status() == Status::Arrived)
            {
                let [x, z] = [(); 2].map(|()| random.random_range(-RANGE..RANGE));
                let at = home(index) + Vec3::new(x, 0.0, z);
                let before = member
                    .pilot
                    .replace(Box::new(Pilot::new(Destination::Point {
                        at,
                        within: 0.25,
                    })));
                arrivals += u32::from(before.is_some());
            }
        }
        around.clock = around.clock.advanced(around.dt);
        let started = Instant::now();
        guide.prepare(&mut members, &rules, around, std::iter::empty());
        step(&mut members, &rules, around, Some(&guide), threads);
        seconds += started.elapsed().as_secs_f64();
    }
    (seconds / f64::from(ticks), arrivals)
}
