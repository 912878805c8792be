//! Keeps the rest of a gesture from landing on a screen that its first click has opened.

use super::menu_input::Command;
use fyrox::core::algebra::Vector2;

/// A second click is part of the first within this many seconds and pixels.
const SECONDS: f32 = 0.5;
const PIXELS: f32 = 40.0;

#[derive(Debug, Default)]
pub(super) struct DoubleClick {
    /// The last click, if it changed the screen, and the seconds since.
    first: Option<(Vector2<f32>, f32)>,
}

impl DoubleClick {
    /// Call it with each command that changes what is under the cursor.
    pub fn begin(&mut self, command: Command) {
        if let Command::Click(place) = command {
            self.first = Some((place, 0.0));
        }
    }

    pub fn pass(&mut self, dt: f32) {
        if let Some((_, age)) = &mut self.first {
            *age += dt;
        }
    }

    /// Whether a command is to be ignored.
    pub fn takes(&mut self, command: Command) -> bool {
        match command {
            Command::Click(place) => {
                self.first
                    .take_if(|(first, age)| *age > SECONDS || (place - *first).norm() > PIXELS);
                self.first.is_some()
            }
            Command::Drag(_) => self.first.is_some(),
            _ => false,
        }
    }
}
