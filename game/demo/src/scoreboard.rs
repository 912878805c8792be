//! The best scores during play, which goes on even if their file cannot be used.

use super::{levels::Level, BestTimes, FileError, Score};
use std::path::PathBuf;

#[derive(Debug)]
pub(super) struct Scoreboard {
    best: BestTimes,
    path: Option<PathBuf>,
}

impl Scoreboard {
    pub fn open() -> (Self, Option<FileError>) {
        let path = BestTimes::user_path();
        let (best, fault) = match path.as_deref().map(BestTimes::read).transpose() {
            Ok(best) => (best.unwrap_or_default(), None),
            Err(fault) => (BestTimes::default(), Some(fault)),
        };
        (Self { best, path }, fault)
    }

    pub fn best(&self, level: &Level) -> Option<Score> {
        self.best.get(level.name)
    }

    pub fn submit(&mut self, level: &Level, score: Score) -> Result<(), FileError> {
        self.best.submit(level.name, score);
        self.path.as_ref().map_or(Ok(()), |path| {
            BestTimes::submit_to_file(path, level.name, score)
        })
    }
}
