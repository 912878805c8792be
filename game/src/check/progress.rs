//! How far a search has got, and when it must stop.

use super::{Check, Limit};
use std::{
    sync::{
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
        Arc,
    },
    time::Instant,
};

/// Lets another thread watch a check, or stop it.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    /// The bits of an `f32`.
    share: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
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
