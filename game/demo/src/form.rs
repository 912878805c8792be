//! A panel of things to set: what the settings and the tuning panel both are to the screen.

use super::menu_input::Command;

#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    pub heading: &'static str,
    pub lines: Vec<Line>,
    pub footnote: String,
    /// At the window's edge, with the level in view.
    pub is_aside: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub label: String,
    /// Empty for a button.
    pub value: String,
    /// How far along a slider is, from 0 to 1.
    pub share: Option<f32>,
}

impl Line {
    pub fn new(label: impl ToString, value: impl ToString) -> Self {
        Self {
            label: label.to_string(),
            value: value.to_string(),
            share: None,
        }
    }
}

/// What the player does to a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Edit {
    /// One step down or up.
    Step(i8),
    /// A click or a drag at this share of the line's slider, which may be off either end.
    Slide(f32),
    Confirm,
}

impl Edit {
    pub fn of(command: Command) -> Option<Self> {
        match command {
            Command::Left => Some(Self::Step(-1)),
            Command::Right => Some(Self::Step(1)),
            Command::Confirm => Some(Self::Confirm),
            _ => None,
        }
    }

    /// The next of `count` options, going round.
    pub fn cycle(self, index: usize, count: usize) -> usize {
        (index + if self == Self::Step(-1) { count - 1 } else { 1 }) % count
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slider {
    pub least: f32,
    pub most: f32,
    pub step: f32,
    pub unit: &'static str,
}

impl Slider {
    pub const fn new(least: f32, most: f32, step: f32, unit: &'static str) -> Self {
        Self {
            least,
            most,
            step,
            unit,
        }
    }

    pub fn line(self, label: &str, value: f32) -> Line {
        Line {
            share: Some(((value - self.least) / (self.most - self.least)).clamp(0.0, 1.0)),
            ..Line::new(label, format!("{} {}", tidy(value), self.unit).trim_end())
        }
    }

    pub fn edited(self, value: f32, edit: Edit) -> f32 {
        let wanted = match edit {
            Edit::Step(way) => value + f32::from(way) * self.step,
            // A click on the label only chooses the line.
            Edit::Slide(share) if share > -0.1 => self.least + share * (self.most - self.least),
            Edit::Slide(_) | Edit::Confirm => return value,
        };
        tidy((wanted / self.step).round() * self.step).clamp(self.least, self.most)
    }
}

/// So that it prints as a person would type it.
pub(super) fn tidy(value: f32) -> f32 {
    (value * 1e3).round() / 1e3
}
