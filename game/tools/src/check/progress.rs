//! How far a search has got, and when it must stop.

use std::{
    sync::{
        atomic::{AtomicBool, AtomicU32, AtomicU8, Ordering::Relaxed},
        Arc,
    },
    time::Duration,
};
use surefoot_core::plan::{Limit, Mapper};

/// The work that a second of a time limit stands for: about what two cores of ours do.
const WORK_IN_A_SECOND: f64 = 6e6;

/// Lets another thread watch a check, or stop it.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

/// What a check is doing. Searching and exploring each have the time limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// The level is read, linted and started.
    Loading,
    /// A route is sought.
    Searching,
    /// A route is tried in the real engine.
    Replaying,
    /// The whole level is mapped.
    Exploring,
}

#[derive(Debug, Default)]
struct Shared {
    stage: AtomicU8,
    /// The bits of an `f32`.
    share: AtomicU32,
    places: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// What the check is doing, or did last.
    pub fn stage(&self) -> Stage {
        [
            Stage::Loading,
            Stage::Searching,
            Stage::Replaying,
            Stage::Exploring,
        ][usize::from(self.0.stage.load(Relaxed))]
    }

    pub(super) fn enter(&self, stage: Stage) {
        self.0.stage.store(stage as u8, Relaxed);
    }

    /// The share of the time limit that the search has used, from 0 to 1.
    pub fn share(&self) -> f32 {
        f32::from_bits(self.0.share.load(Relaxed))
    }

    /// How many places have been mapped.
    pub fn places(&self) -> usize {
        self.0.places.load(Relaxed) as usize
    }

    /// Ends the search soon, with no route found. That check and its clones stay cancelled.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }
}

/// What a check may use.
#[derive(Clone)]
pub(super) struct Limits {
    pub progress: Progress,
    pub time: Duration,
    /// In bytes.
    pub memory: usize,
}

impl Limits {
    /// For a stage whose planner has done `work_before` already.
    pub fn budget(&self, stage: Stage, work_before: u64) -> Budget {
        Budget {
            progress: self.progress.clone(),
            stage,
            allowed: self.time.as_secs_f64() * WORK_IN_A_SECOND,
            used: 0,
            last: work_before,
        }
    }
}

/// The work that one stage may do. No clock is read, so a busy machine gets the same verdict.
pub(super) struct Budget {
    progress: Progress,
    stage: Stage,
    allowed: f64,
    used: u64,
    /// The planner's own count, when it was last told.
    last: u64,
}

impl Budget {
    /// For another planner, which counts from zero.
    pub fn count_afresh(&mut self) {
        self.last = 0;
    }

    pub fn poll_map(&mut self, mapper: &Mapper) -> Result<(), Limit> {
        self.progress
            .0
            .places
            .store(mapper.map().size()[0] as u32, Relaxed);
        self.poll(mapper.work())
    }

    /// Notes a planner's work so far. It is an error if that must stop.
    pub fn poll(&mut self, work: u64) -> Result<(), Limit> {
        self.used += work.saturating_sub(std::mem::replace(&mut self.last, work));
        self.progress.enter(self.stage);
        let (shared, share) = (&self.progress.0, (self.used as f64 / self.allowed).min(1.0));
        shared.share.store((share as f32).to_bits(), Relaxed);
        if shared.is_cancelled.load(Relaxed) {
            Err(Limit::Cancelled)
        } else if share >= 1.0 {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }
}
