//! Sharing many bodies out among threads, so that the result is the same on any number of them.

use std::sync::Mutex;

/// Threads take bodies this many at a time, so that a slow part of the level holds none up.
pub(crate) const BATCH: usize = 256;

/// Calls `work` on each batch, on this thread and on up to `threads` in all. Each has a state of its own.
pub(crate) fn each_batch<B, S: Default>(
    batches: impl ExactSizeIterator<Item = B> + Send,
    threads: impl FnOnce() -> usize,
    work: impl Fn(&mut S, B) + Sync,
) {
    let count = batches.len();
    let helpers = if count > 1 {
        threads().min(count) - 1
    } else {
        0
    };
    let batches = Mutex::new(batches);
    let work = || {
        let mut state = S::default();
        std::iter::from_fn(|| batches.lock().ok()?.next())
            .for_each(|batch| work(&mut state, batch));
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
