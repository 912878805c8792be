//! A panel of things to set: what the settings and the tuning panel both are to the screen.

use super::menu_input::Command;
use std::ops::Range;

/// Where a click is on the left arrow of some options, in shares of a slider.
const BACK_ARROW: Range<f32> = -0.2..0.35;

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
    pub widget: Widget,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Widget {
    Button,
    /// With how far along it is, from 0 to 1.
    Slider(f32),
    /// One of several, with an arrow at each end of where a slider would be.
    Options,
}

impl Line {
    pub fn new(label: impl ToString, value: impl ToString) -> Self {
        Self {
            label: label.to_string(),
            value: value.to_string(),
            widget: Widget::Button,
        }
    }

    pub fn options(label: &str, chosen: impl ToString) -> Self {
        Self {
            widget: Widget::Options,
            ..Self::new(label, chosen)
        }
    }

    pub fn is_slider(&self) -> bool {
        matches!(self.widget, Widget::Slider(_))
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
        let is_back = match self {
            Self::Step(way) => way < 0,
            Self::Slide(share) => BACK_ARROW.contains(&share),
            Self::Confirm => false,
        };
        (index + if is_back { count - 1 } else { 1 }) % count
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
            widget: Widget::Slider(
                ((value - self.least) / (self.most - self.least)).clamp(0.0, 1.0),
            ),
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
