//! What is shown over a level: the clock, the best score, the coins and the controls.

use super::painter::*;
use crate::{
    hints::{Advice, Hint},
    tally::Tally,
    Score,
};
use fyrox::{
    core::pool::Handle,
    gui::{
        text::{Text, TextMessage},
        HorizontalAlignment::{Left, Right},
        UserInterface,
    },
};

/// The part of the HUD that seldom changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Hud {
    pub title: String,
    pub best: Option<Score>,
    pub tally: Option<Tally>,
    /// What is to be done next.
    pub task: Option<&'static str>,
    /// What has just been gained.
    pub reward: Option<&'static str>,
    pub has_distance: bool,
    pub has_state: bool,
    /// Of the rival.
    pub news: Option<String>,
    /// One for each player.
    pub seats: Vec<SeatHud>,
    /// The halves of a race are one over the other, and not side by side.
    pub is_stacked: bool,
}

/// What is shown in one player's part of the screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeatHud {
    pub advice: Option<Advice>,
    pub hints: Vec<Hint>,
}

/// The part that changes every tick.
#[derive(Debug, Default)]
pub struct Readings {
    pub time: String,
    pub distance: String,
    /// What the player's character is doing, for the debug view.
    pub state: String,
}

#[derive(Debug, Default)]
pub struct Gauges([Option<Handle<Text>>; 3]);

impl Hud {
    /// A panel has the right of the window, or the upper half of an upright one.
    pub fn paint(&self, painter: &mut Painter, has_panel: bool) -> Gauges {
        let is_lowered = has_panel && painter.is_upright();
        let (left, top) = (
            20.0 - painter.half.x,
            20.0 - if is_lowered { 0.0 } else { painter.half.y },
        );
        let width = if self.has_distance { 330.0 } else { 250.0 };
        let line = |down: f32, height: f32| [left + 16.0, top + down, width - 32.0, height];
        painter.fill([left, top, width, 84.0], SMOKE, 12.0);
        painter.aligned_text(line(8.0, 24.0), &self.title, 17.0, MIST, Left);
        if let Some(best) = self.best {
            painter.aligned_text(line(8.0, 24.0), &format!("Best {best}"), 17.0, GOLD, Right);
        }
        let mut below = top + 92.0;
        if let Some(tally) = self.tally {
            painter.fill([left, below, 150.0, 44.0], SMOKE, 12.0);
            paint_tally(painter, left + 16.0, below + 8.0, tally);
            below += 52.0;
        }
        for (line, colour) in [(self.task, GOLD), (self.news.as_deref(), CORAL)] {
            if let Some(line) = line {
                let area = [
                    left,
                    below,
                    (24.0 + 8.6 * line.len() as f32).max(250.0),
                    36.0,
                ];
                painter.fill(area, SMOKE, 12.0);
                painter.text(area, line, 18.0, colour);
                below += 44.0;
            }
        }
        let state = self.has_state.then(|| {
            painter.fill([left, below, 320.0, 112.0], SMOKE, 12.0);
            let area = [left + 16.0, below, 296.0, 112.0];
            below += 120.0;
            painter.aligned_text(area, "", 18.0, CREAM, Left)
        });
        self.paint_seats(painter, [20.0 + width, below + painter.half.y]);
        let time = painter.aligned_text(line(30.0, 48.0), "", 38.0, CREAM, Left);
        let distance = self
            .has_distance
            .then(|| painter.aligned_text(line(30.0, 48.0), "", 38.0, CREAM, Right));
        Gauges([Some(time), distance, state])
    }

    /// `corner` is the width and height that the clock and its neighbours take from the first seat.
    fn paint_seats(&self, painter: &mut Painter, corner: [f32; 2]) {
        let [left, top, width, height] = painter.frame();
        let mut parts = vec![painter.frame()];
        if self.seats.len() > 1 && self.is_stacked {
            parts = [top, 0.0]
                .map(|top| [left, top, width, height / 2.0])
                .into();
            painter.fill([left, -2.0, width, 4.0], INK, 0.0);
        } else if self.seats.len() > 1 {
            parts = [left, 0.0]
                .map(|left| [left, top, width / 2.0, height])
                .into();
            painter.fill([-2.0, top, 4.0, height], INK, 0.0);
        }
        for ((seat, part), corner) in self.seats.iter().zip(parts).zip([corner, [0.0, 20.0]]) {
            painter.within(part, |painter| {
                seat.paint_advice(painter, self.reward, corner);
                paint_hints(painter, &seat.hints);
            });
        }
    }
}

impl SeatHud {
    /// At the top, clear of the hero, or under the clock where there is no room beside that.
    fn paint_advice(&self, painter: &mut Painter, reward: Option<&str>, [taken, under]: [f32; 2]) {
        let Some(advice) = &self.advice else {
            return;
        };
        let letters = |text: &str| text.chars().count() as f32;
        let cap = match letters(&advice.buttons) {
            0.0 => 0.0,
            count => 24.0 + 13.0 * count,
        };
        let one_line = 32.0 + 11.0 * letters(&advice.text);
        let beside = 2.0 * (painter.half.x - taken) - 40.0;
        let (room, down) = match beside >= f32::min(cap + one_line, 320.0) {
            true => (beside, 20.0),
            false => (2.0 * painter.half.x - 40.0, under),
        };
        let mut top = down - painter.half.y;
        if let Some(name) = reward {
            let area = [-190.0, top, 380.0, 64.0];
            painter.fill(area, GOLD, 14.0);
            painter.text(area, name, 34.0, INK);
            top += 70.0;
        }
        let text = one_line.min(room - cap).max(100.0);
        let (left, height) = (-(cap + text) / 2.0, 28.0 + 28.0 * (one_line / text).ceil());
        painter.fill([left - 10.0, top, cap + text + 20.0, height], SMOKE, 12.0);
        if cap > 0.0 {
            let area = [left, top + height / 2.0 - 18.0, cap, 36.0];
            painter.fill(area, GOLD, 8.0);
            painter.text(area, &advice.buttons, 22.0, INK);
        }
        painter.text([left + cap, top, text, height], &advice.text, 23.0, CREAM);
    }
}

impl Gauges {
    pub fn show(&self, ui: &UserInterface, readings: Readings) {
        for (gauge, text) in self
            .0
            .iter()
            .zip([readings.time, readings.distance, readings.state])
        {
            if let Some(gauge) = gauge {
                ui.send(*gauge, TextMessage::Text(text));
            }
        }
    }
}

/// A coin and the count, 28 high and about 110 wide.
pub fn paint_tally(painter: &mut Painter, left: f32, top: f32, tally: Tally) {
    painter.fill([left, top + 2.0, 24.0, 24.0], GOLD, 12.0);
    painter.fill(
        [left + 5.0, top + 7.0, 14.0, 14.0],
        INK.with_new_alpha(60),
        7.0,
    );
    let colour = if tally.is_full() { GOLD } else { CREAM };
    let area = [left + 34.0, top, 100.0, 28.0];
    painter.aligned_text(area, &tally.to_string(), 24.0, colour, Left);
}

/// Roomy enough for capitals; the text is centred in it.
fn width_of(text: &str) -> f32 {
    18.0 + 10.0 * text.chars().count() as f32
}

fn width_of_hint(hint: &Hint) -> f32 {
    width_of(&hint.buttons) + width_of(hint.action) + 6.0
}

/// Key caps, each with what it does, along the bottom of the frame, in as many rows as they need.
pub fn paint_hints(painter: &mut Painter, hints: &[Hint]) {
    let [left, _, width, _] = painter.frame();
    let room = width - 40.0;
    let (mut left_over, mut top) = (hints, painter.half.y - 46.0);
    while !left_over.is_empty() {
        let mut taken = 0.0;
        let fitting = left_over.iter().take_while(|hint| {
            taken += width_of_hint(hint);
            taken <= room
        });
        let (row, rest) = left_over.split_at(fitting.count().max(1));
        let total: f32 = row.iter().map(width_of_hint).sum();
        // Further rows start at the left, clear of the hero.
        let indent = if left_over.len() < hints.len() {
            27.0
        } else {
            (width - total) / 2.0
        };
        paint_hint_row(painter, row, left + indent, top);
        (left_over, top) = (rest, top - 42.0);
    }
}

fn paint_hint_row(painter: &mut Painter, hints: &[Hint], mut left: f32, top: f32) {
    let total: f32 = hints.iter().map(width_of_hint).sum();

    painter.fill([left - 7.0, top - 6.0, total + 7.0, 38.0], SMOKE, 10.0);
    for hint in hints {
        let cap = [left, top, width_of(&hint.buttons), 26.0];
        painter.fill(cap, CREAM, 6.0);
        painter.text(cap, &hint.buttons, 16.0, INK);
        painter.aligned_text(
            [left + cap[2] + 8.0, top, width_of(hint.action), 26.0],
            hint.action,
            17.0,
            CREAM,
            Left,
        );
        left += width_of_hint(hint);
    }
}
