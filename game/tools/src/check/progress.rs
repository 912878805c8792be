//! How far a search has got, and when it must stop.

use super::{Check, Limit};
use std::{
    sync::{
        atomic::{AtomicBool, AtomicU32, AtomicU8, Ordering::Relaxed},
        Arc,
    },
    time::Instant,
};
use surefoot_core::map::Mapper;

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

/// The clock of one search.
pub(super) struct Deadline<'a> {
    check: &'a Check,
    started: Instant,
    stage: Stage,
}

impl<'a> Deadline<'a> {
    pub fn from_now(check: &'a Check) -> Self {
        let started = Instant::now();
        Self {
            check,
            started,
            stage: Stage::Searching,
        }
    }

    pub fn for_exploring(check: &'a Check) -> Self {
        Self {
            stage: Stage::Exploring,
            ..Self::from_now(check)
        }
    }

    /// The same as [`Self::poll`], for a map that may take a `share` of the time.
    pub fn poll_map(&self, mapper: &Mapper, share: f32) -> Result<(), Limit> {
        let progress = &self.check.progress;
        progress
            .0
            .places
            .store(mapper.map().places().len() as u32, Relaxed);
        self.poll()?;
        if progress.share() > share {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    /// Notes the progress. It is an error if the search must stop.
    pub fn poll(&self) -> Result<(), Limit> {
        let (elapsed, allowed) = (self.started.elapsed(), self.check.time_limit);
        self.check.progress.enter(self.stage);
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
