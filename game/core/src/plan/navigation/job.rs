//! Work that is done beside a game, and is taken in at a set tick.

use std::thread::JoinHandle;

pub(super) enum Job<T> {
    Running(JoinHandle<T>),
    Done(T),
}

impl<T: Send + 'static> Job<T> {
    /// A browser has no threads to give, so there it is done at once.
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        if cfg!(target_family = "wasm") {
            Self::Done(work())
        } else {
            Self::Running(std::thread::spawn(work))
        }
    }

    pub fn finish(self) -> T {
        match self {
            Self::Running(thread) => thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Self::Done(result) => result,
        }
    }
}
