//! How far a search has got, and when it must stop.

use super::{Check, Limit};
use std::{
    sync::{
        atomic::{AtomicBool, AtomicU32, AtomicU8, Ordering::Relaxed},
        Arc,
    },
    time::Instant,
};

/// Lets another thread watch a check, or stop it.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

/// What a check is doing. Only the search has a time limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// The level is read, linted and started.
    Loading,
    /// A route is sought.
    Searching,
    /// A route is tried in the real engine.
    Replaying,
}

#[derive(Debug, Default)]
struct Shared {
    stage: AtomicU8,
    /// The bits of an `f32`.
    share: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// What the check is doing, or did last.
    pub fn stage(&self) -> Stage {
        [Stage::Loading, Stage::Searching, Stage::Replaying]
            [usize::from(self.0.stage.load(Relaxed))]
    }

    pub(super) fn enter(&self, stage: Stage) {
        self.0.stage.store(stage as u8, Relaxed);
    }

    /// The share of the time limit that the search has used, from 0 to 1.
    pub fn share(&self) -> f32 {
        f32::from_bits(self.0.share.load(Relaxed))
    }

    /// Ends the search soon, with no route found. That check and its clones stay cancelled.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }
}

/// The clock of one search.
pub(super) struct Deadline<'a> {
    check: &'a Check,
    started: Instant,
}

impl<'a> Deadline<'a> {
    pub fn from_now(check: &'a Check) -> Self {
        let started = Instant::now();
        Self { check, started }
    }

    /// Notes the progress. It is an error if the search must stop.
    pub fn poll(&self) -> Result<(), Limit> {
        let (elapsed, allowed) = (self.started.elapsed(), self.check.time_limit);
        self.check.progress.enter(Stage::Searching);
        let shared = &self.check.progress.0;
        let share = elapsed.div_duration_f32(allowed).min(1.0);
        shared.share.store(share.to_bits(), Relaxed);
        if shared.is_cancelled.load(Relaxed) {
            Err(Limit::Cancelled)
        } else if elapsed >= allowed {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }
}
