//! Work that is asked for again at each change of the scene, and must not hold up the editor.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

/// Runs one job at a time on a thread. Of those that are asked for meanwhile, only the last is run.
pub(super) struct Background<T> {
    waiting: Option<Box<dyn FnOnce() -> T + Send>>,
    running: Option<Receiver<T>>,
}

impl<T> Default for Background<T> {
    fn default() -> Self {
        Self {
            waiting: None,
            running: None,
        }
    }
}

impl<T: Send + 'static> Background<T> {
    pub fn ask(&mut self, job: impl FnOnce() -> T + Send + 'static) {
        self.waiting = Some(Box::new(job));
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || self.waiting.is_some()
    }

    /// Returns the newest answer since the last call. It waits up to `patience` for a job that it
    /// starts now, so that a quick one is answered in the same frame.
    pub fn update(&mut self, patience: Duration) -> Option<T> {
        let earlier = self.collect(Duration::ZERO);
        let Some(job) = self.waiting.take_if(|_| self.running.is_none()) else {
            return earlier;
        };
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || drop(sender.send(job())));
        self.running = Some(receiver);
        self.collect(patience).or(earlier)
    }

    fn collect(&mut self, patience: Duration) -> Option<T> {
        let outcome = self.running.as_ref()?.recv_timeout(patience);
        if !matches!(outcome, Err(RecvTimeoutError::Timeout)) {
            self.running = None;
        }
        outcome.ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_that_is_overtaken_while_it_waits_is_never_run() {
        let mut background = Background::default();
        let (release, released) = mpsc::channel();
        background.ask(move || released.recv().unwrap());
        assert_eq!(background.update(Duration::ZERO), None);
        background.ask(|| 2);
        background.ask(|| 3);
        assert_eq!(background.update(Duration::ZERO), None);
        release.send(1).unwrap();
        let mut answers = Vec::new();
        while background.is_busy() {
            answers.extend(background.update(Duration::ZERO));
            thread::yield_now();
        }
        assert!(matches!(answers[..], [1, 3] | [3]), "{answers:?}");
    }
}
