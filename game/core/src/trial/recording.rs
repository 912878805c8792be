//! Writes a play's intents as a trial's input.

use super::{format::InputEntry, TrialFile};
use crate::rules::{Buttons, Intent};

impl TrialFile {
    /// The same place and character, played with one intent for each tick.
    pub fn with_input(&self, intents: &[Intent]) -> Self {
        let time_of = |tick: usize| (tick as f64 / self.tick_rate * 1e5).round() / 1e5;
        let at_rest = Intent::default().with_camera_yaw(self.camera_yaw as f32);

        let mut file = Self {
            input: Vec::new(),
            seconds: time_of(intents.len()),
            ..self.clone()
        };
        let mut tick = 0;
        let is_one_entry = |before: &Intent, after: &Intent| *after == before.without_presses();
        for run in intents.chunk_by(is_one_entry) {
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
        file
    }
}

/// What sets `intent` apart from no input.
fn entry_of(intent: Intent, at_rest: Intent) -> InputEntry {
    let buttons = |usual: &[(bool, &'static str)], others: Buttons| {
        let down = usual
            .iter()
            .filter(|(is_down, _)| *is_down)
            .map(|(_, name)| *name);
        down.chain(others.names()).map(String::from).collect()
    };
    InputEntry {
        stick: (intent.stick != at_rest.stick)
            .then(|| intent.stick.iter().copied().map(shortest).collect()),
        camera_yaw: (intent.camera_yaw != at_rest.camera_yaw).then(|| shortest(intent.camera_yaw)),
        hold: buttons(
            &[(intent.jump_held, "jump"), (intent.walk, "walk")],
            intent.held,
        ),
        press: buttons(&[(intent.jump_pressed, "jump")], intent.pressed),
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
