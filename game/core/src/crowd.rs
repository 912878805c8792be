//! Steps many bodies on many threads. They meet the world and not each other, so no order shows.

use crate::{
    motor::Scratch,
    rules::{Intent, Motion, Outcome, Rules, Surroundings},
    world::Neighbourhood,
};
use std::sync::Mutex;

/// Threads take bodies this many at a time, so that a slow part of the level holds none up.
const BATCH: usize = 256;

#[derive(Clone, Debug)]
pub struct Member {
    pub motion: Motion,
    /// It holds from tick to tick, but a press counts once.
    pub intent: Intent,
    neighbourhood: Neighbourhood,
}

impl Member {
    pub fn new(motion: Motion) -> Self {
        Self {
            motion,
            intent: Intent::default(),
            neighbourhood: Neighbourhood::default(),
        }
    }
}

/// Plays one tick of each member. The result is the same on any number of threads.
pub fn step(members: &mut [Member], rules: &Rules, around: Surroundings, threads: usize) {
    let helpers = threads.min(members.len().div_ceil(BATCH)).saturating_sub(1);
    let batches = Mutex::new(members.chunks_mut(BATCH));
    let work = || {
        let (mut scratch, mut outcome) = (Scratch::default(), Outcome::default());
        let batches = std::iter::from_fn(|| batches.lock().ok()?.next());
        for Member {
            motion,
            intent,
            neighbourhood,
        } in batches.flatten()
        {
            scratch.nearby.neighbourhood.take_over(neighbourhood);
            rules.tick(motion, intent, around, &mut scratch, &mut outcome);
            neighbourhood.take_over(&scratch.nearby.neighbourhood);
            *intent = intent.without_presses();
        }
    };
    if helpers == 0 {
        return work();
    }
    rayon::in_place_scope(|scope| {
        for _ in 0..helpers {
            scope.spawn(|_| work());
        }
        work();
    });
}
