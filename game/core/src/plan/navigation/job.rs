//! Work that is done beside a game, and is taken in at a set tick.

use std::sync::{Arc, LazyLock};

type Wait<T> = Box<dyn FnOnce() -> T + Send>;

/// Its copies share one result, so a rollback to a tick at which it was running need not do it again.
#[derive(Clone)]
pub(super) struct Job<T>(Arc<LazyLock<T, Wait<T>>>);

impl<T: Clone + Send + 'static> Job<T> {
    /// A browser has no threads to give, so there it is done when it is waited for.
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let wait: Wait<T> = if cfg!(target_family = "wasm") {
            Box::new(work)
        } else {
            let thread = std::thread::spawn(work);
            Box::new(|| {
                thread
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        };
        Self(Arc::new(LazyLock::new(wait)))
    }

    pub fn finish(self) -> T {
        T::clone(&self.0)
    }
}
