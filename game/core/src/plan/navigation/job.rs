//! Work that is done beside a game, and is taken in at a set tick.

use std::{
    panic::{catch_unwind, resume_unwind, AssertUnwindSafe},
    sync::{
        atomic::{AtomicBool, Ordering},
        Arc, LazyLock,
    },
};

type Wait<T> = Box<dyn FnOnce() -> T + Send>;

/// Its copies share one result, so a rollback to a tick at which it was running need not do it again.
#[derive(Clone, Debug)]
pub(crate) struct Job<T> {
    result: Arc<LazyLock<T, Wait<T>>>,
    is_ready: Arc<AtomicBool>,
}

impl<T: Clone + Send + 'static> Job<T> {
    /// A browser has no threads to give, so there it is done when it is waited for.
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let has_no_threads = cfg!(target_family = "wasm");
        let is_ready = Arc::new(AtomicBool::new(has_no_threads));
        let wait: Wait<T> = if has_no_threads {
            Box::new(work)
        } else {
            let is_ready = is_ready.clone();
            let thread = std::thread::spawn(move || {
                let result = catch_unwind(AssertUnwindSafe(work));
                is_ready.store(true, Ordering::Release);
                result
            });
            Box::new(|| {
                thread
                    .join()
                    .flatten()
                    .unwrap_or_else(|panic| resume_unwind(panic))
            })
        };
        let result = Arc::new(LazyLock::new(wait));
        Self { result, is_ready }
    }

    /// Whether [`Self::finish`] would return without waiting for another thread.
    pub fn is_ready(&self) -> bool {
        self.is_ready.load(Ordering::Acquire)
    }

    pub fn finish(self) -> T {
        T::clone(&self.result)
    }
}

#[cfg(test)]
mod tests {
    use crate::plan::navigation::job::Job;

    #[test]
    fn it_is_ready_only_once_its_work_is_done() {
        let (sender, receiver) = std::sync::mpsc::channel();
        let job = Job::start(move || receiver.recv().unwrap());
        assert!(!job.is_ready());
        sender.send(7).unwrap();
        assert_eq!(job.clone().finish(), 7);
        assert!(job.is_ready());
    }
}
