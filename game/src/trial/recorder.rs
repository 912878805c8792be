use super::{Trial, TrialError};
use std::path::Path;
use surefoot_core::{
    rules::Intent,
    trial::{ExpectEntry, TrialFile, Whole},
};

/// Turns the intents of a play into a trial that replays it exactly.
#[derive(Clone, Debug)]
pub struct Recorder {
    place: TrialFile,
    intents: Vec<Intent>,
}

impl Recorder {
    /// For a play of a scene file, given by its path from the project's root.
    pub fn of_scene(scene: impl AsRef<Path>, seed: Option<u64>, tick_rate: f64) -> Self {
        Self {
            place: TrialFile {
                scene: Some(scene.as_ref().into()),
                seed: seed.map(Whole),
                tick_rate,
                ..TrialFile::default()
            },
            intents: Vec::new(),
        }
    }

    /// For a play of the same place and character as a trial's.
    pub fn of_trial(trial: &Trial) -> Self {
        Self {
            place: TrialFile {
                input: Vec::new(),
                expect: Vec::new(),
                ..trial.file.clone()
            },
            intents: Vec::new(),
        }
    }

    #[doc(hidden)]
    pub fn set_seed(&mut self, seed: u64) {
        self.place.seed = Some(Whole(seed));
    }

    /// Adds one tick: the player's [`Character::intent`](crate::Character::intent) after it.
    pub fn record(&mut self, intent: Intent) {
        self.intents.push(intent);
    }

    /// The play so far, as a trial. With `reaches_goal` it expects the goal by its end.
    pub fn to_trial(&self, reaches_goal: bool) -> Result<Trial, TrialError> {
        let mut file = self.place.with_input(&self.intents);
        if reaches_goal {
            file.expect.push(ExpectEntry {
                goal: Some(true),
                ..ExpectEntry::default()
            });
        }
        Trial::from_file(file)
    }
}
