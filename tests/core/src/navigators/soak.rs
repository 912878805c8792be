//! Thirty pilots that make trip after trip, between places that random play has reached.

use super::Party;
use crate::setting;
use rand::{seq::IndexedRandom, Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use surefoot_core::{
    math::{horizontal, Vec3},
    plan::{Course, Destination, Status},
};

const BODIES: usize = 30;
/// One that is on a trip, and stays within so many metres for so many seconds, is stuck. A hop is no way out.
const STUCK: (f64, f64) = (0.5, 10.0);
/// A crowd that only mills about is stuck too, if nobody ends a trip for so many seconds.
const GRIDLOCK: f64 = 15.0;

/// Of one soak, or of as many as `SUREFOOT_FUZZ_ROOMS` says, each `SUREFOOT_FUZZ_TICKS` long.
pub fn seeded_faults(course: &Course, start: Vec3, seconds: f64) -> Vec<String> {
    let first = setting("SUREFOOT_FUZZ_SEED", 0);
    let seconds = setting("SUREFOOT_FUZZ_TICKS", (seconds / course.dt) as u64) as f64 * course.dt;
    let seeds = first..first + setting("SUREFOOT_FUZZ_ROOMS", 1);
    let of_seed = |seed| {
        let faults = faults(&mut Party::on(course), start, seed, seconds).into_iter();
        faults.map(move |fault| format!("seed {seed}: {fault}"))
    };
    seeds.flat_map(of_seed).collect()
}

/// Plays a `party` that has no bodies yet.
pub fn faults(party: &mut Party, start: Vec3, seed: u64, seconds: f64) -> Vec<String> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let places = party.places_of_random_play(start, 2 * BODIES, &mut random);
    let count = BODIES.min(places.len());
    for feet in (0..count).map(|number| &places[number * places.len() / count]) {
        party.add_mapped(*feet, *feet);
    }
    let mut stays = vec![(start, 0.0); party.bodies.len()];
    let (mut faults, mut last_rest) = (Vec::new(), 0.0);
    for tick in 1..=(seconds / party.dt) as u32 {
        party.tick();
        let time = f64::from(tick) * party.dt;
        for (number, (body, (place, since))) in party.bodies.iter_mut().zip(&mut stays).enumerate()
        {
            let is_resting = matches!(body.status(), Some(Status::Arrived | Status::NoWay));
            let way = body.motion.tilt.to_own(body.motion.feet - *place);
            let way = if body.motion.mode.is_airborne() {
                horizontal(way)
            } else {
                way
            };
            if is_resting || way.length() > STUCK.0 {
                (*place, *since) = (body.motion.feet, time);
            } else if time - *since > STUCK.1 {
                faults.push(format!(
                    "body {number} is stuck from {since:.2} s, at {place:.1}"
                ));
                *since = f64::MAX;
            }
            if let Some(pilot) = body.pilot.as_mut().filter(|_| is_resting) {
                if random.random_bool(party.dt) {
                    let at = *places.choose(&mut random).unwrap();
                    pilot.set_out_for(Destination::Point { at, within: 0.25 });
                }
                last_rest = time;
            }
        }
        if time - last_rest > GRIDLOCK {
            faults.push(format!("nobody ends a trip from {last_rest:.2} s"));
            last_rest = f64::MAX;
        }
    }
    faults.extend(party.faults());
    faults
}
