use super::{
    format::{ExpectEntry, InputEntry, TrialButton, TrialFile, Whole},
    Trial, TrialError,
};
use crate::Intent;
use std::path::Path;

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

    pub(crate) fn set_seed(&mut self, seed: u64) {
        self.place.seed = Some(Whole(seed));
    }

    /// Adds one tick: the player's [`Character::intent`](crate::Character::intent) after it.
    pub fn record(&mut self, intent: Intent) {
        self.intents.push(intent);
    }

    /// The play so far, as a trial. With `reaches_goal` it expects the goal by its end.
    pub fn to_trial(&self, reaches_goal: bool) -> Result<Trial, TrialError> {
        let time_of = |tick: usize| (tick as f64 / self.place.tick_rate * 1e5).round() / 1e5;
        let at_rest = Intent::default().with_camera_yaw(self.place.camera_yaw as f32);

        let mut file = TrialFile {
            seconds: time_of(self.intents.len()),
            ..self.place.clone()
        };
        let mut tick = 0;
        let is_one_entry = |before: &Intent, after: &Intent| {
            *after
                == Intent {
                    jump_pressed: false,
                    ..*before
                }
        };
        for run in self.intents.chunk_by(is_one_entry) {
            let (intent, from) = (run[0], tick);
            tick += run.len();
            if intent != at_rest {
                file.input.push(InputEntry {
                    from: Some(time_of(from)),
                    to: Some(time_of(tick)),
                    ..entry_of(intent, at_rest)
                });
            }
        }
        if reaches_goal {
            file.expect.push(ExpectEntry {
                goal: Some(true),
                ..ExpectEntry::default()
            });
        }
        Trial::from_file(file)
    }
}

/// What sets `intent` apart from no input.
fn entry_of(intent: Intent, at_rest: Intent) -> InputEntry {
    let buttons = |list: &[(bool, TrialButton)]| {
        let down = list.iter().filter(|(is_down, _)| *is_down);
        down.map(|(_, button)| *button).collect()
    };
    InputEntry {
        stick: (intent.stick != at_rest.stick)
            .then(|| intent.stick.iter().copied().map(shortest).collect()),
        camera_yaw: (intent.camera_yaw != at_rest.camera_yaw).then(|| shortest(intent.camera_yaw)),
        hold: buttons(&[
            (intent.jump_held, TrialButton::Jump),
            (intent.walk, TrialButton::Walk),
        ]),
        press: buttons(&[(intent.jump_pressed, TrialButton::Jump)]),
        ..InputEntry::default()
    }
}

/// The shortest decimal that is read back as the same 32-bit number.
fn shortest(number: f32) -> f64 {
    let short = number.to_string().parse().ok();
    short
        .filter(|short: &f64| *short as f32 == number)
        .unwrap_or(number.into())
}
