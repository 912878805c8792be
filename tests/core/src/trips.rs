//! Random trips by a pilot, in a bare world.

use rand::{seq::IndexedRandom, Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use surefoot_core::{
    math::Vec3,
    plan::{Destination, Explorer, Fate, Map, Pilot, PlaceId, Simulator, Stance, Status},
    world::{Mobility, NodeId},
};

/// The longest trip, in seconds.
const PATIENCE: f64 = 600.0;

#[derive(Debug, Default)]
pub struct Tally {
    pub trips: u32,
    pub arrivals: u32,
    pub deaths: u32,
    pub ticks: u64,
    /// The pilot's.
    pub work: u64,
    pub failures: Vec<String>,
}

/// Trips between places of a whole map that it has a way between.
pub fn random_trips(explorer: &Explorer, count: u32, seed: u64) -> Tally {
    let (map, course, mut random) = (
        explorer.map(),
        explorer.course(),
        ChaCha8Rng::seed_from_u64(seed),
    );
    let (mut scratch, mut outcome) = Default::default();
    let mut simulator = course.simulator((&mut scratch, &mut outcome));
    let (grounds, mut tally) = (fixed_ground(map, &mut simulator), Tally::default());
    while tally.trips < count {
        let end = *grounds.choose(&mut random).unwrap();
        let leads = map.leading_to([end]);
        let starts: Vec<_> = grounds
            .iter()
            .filter(|place| leads[**place as usize])
            .collect();
        let mut run = map
            .place(**starts.choose(&mut random).unwrap())
            .run_at(&simulator, random.random_range(1.0..60.0));
        let (from, at, began) = (run.feet(), map.place(end).spot.at_start, run.clock.now);
        let mut pilot = Pilot::new(Destination::Point { at, within: 0.25 });
        let mut fate = Fate::Alive;
        while fate != Fate::Dead
            && run.clock.now < began + PATIENCE
            && matches!(pilot.status(), Status::Planning | Status::Moving)
        {
            simulator.work = 0;
            let intent = pilot.steer(&mut simulator, map, &run.motion, run.clock, u64::MAX / 4);
            (tally.work, tally.ticks) = (tally.work + simulator.work, tally.ticks + 1);
            fate = simulator.tick(&mut run, intent);
        }
        tally.trips += 1;
        tally.deaths += u32::from(fate == Fate::Dead);
        if fate != Fate::Dead && pilot.status() == Status::Arrived && run.feet().distance(at) < 0.7
        {
            tally.arrivals += 1;
        } else {
            tally.failures.push(format!(
                "from {from:.2} at {began:.2} s to {at:.2}: {fate:?}, {:?} at {:.2} after {:.1} s",
                pilot.status(),
                run.feet(),
                run.clock.now - began
            ));
        }
    }
    tally
}

/// The places that have fixed ground right under them.
fn fixed_ground(map: &Map, simulator: &mut Simulator) -> Vec<PlaceId> {
    let fixed = map.places().filter(|(_, place)| {
        let body = place.run_at(simulator, 0.0);
        place.stance == Stance::Standing
            && place.spot.platform == NodeId::NONE
            && simulator
                .surface_under(&body, Vec3::Y * 0.1, 0.3)
                .is_some_and(|hit| {
                    !matches!(
                        simulator.world.at(hit.part.slot).mobility,
                        Mobility::Dynamic { .. }
                    )
                })
    });
    fixed.map(|(id, _)| id).collect()
}
