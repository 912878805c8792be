//! The panel over a level that is paused or over.

use super::{hud::paint_tally, painter::*};
use crate::{tally::Tally, Score};

#[derive(Clone, Debug, PartialEq)]
pub struct Dialog {
    pub caption: String,
    pub heading: &'static str,
    /// A score, and a remark on it.
    pub result: Option<(Score, String)>,
    pub tally: Option<Tally>,
    pub is_new_best: bool,
    pub choices: Vec<&'static str>,
}

impl Dialog {
    /// The choices are under the words, or beside them in a low window.
    pub fn paint(&self, painter: &mut Painter, chosen: usize) -> Targets {
        let [zoom, margin, pitch, button] =
            painter.pick([1.0, 36.0, 62.0, 50.0], [0.72, 14.0, 50.0, 44.0]);
        let words = zoom * if self.result.is_some() { 250.0 } else { 124.0 };
        let head = words + self.tally.map_or(0.0, |_| 40.0);
        let list = pitch * self.choices.len() as f32 + button - pitch;
        let is_beside = head + list + margin > 2.0 * painter.half.y && !painter.is_upright();
        let (columns, height) = match is_beside {
            true => (2.0, head.max(list + 2.0 * margin)),
            false => (1.0, head + list + margin),
        };
        let width = f32::min(420.0 * zoom, 2.0 * painter.half.x / columns);
        let (left, top) = (
            -columns * width / 2.0,
            -height / 2.0 - painter.pick(10.0, 0.0),
        );
        painter.fill(painter.whole_window(), INK.with_new_alpha(110), 0.0);
        painter.fill([left, top, columns * width, height], INK, 16.0);

        let (words_top, list_top) = match is_beside {
            true => (-head / 2.0, -list / 2.0),
            false => (top, top + head),
        };
        let mut write = |down: f32, height: f32, text: &str, size: f32, colour| {
            let area = [left, words_top + zoom * down, width, zoom * height];
            painter.text(area, text, zoom * size, colour);
        };
        write(22.0, 28.0, &self.caption, 20.0, MIST);
        write(48.0, 56.0, self.heading, 42.0, CREAM);
        if let Some((score, remark)) = &self.result {
            write(108.0, 88.0, &score.to_string(), 72.0, GOLD);
            write(
                196.0,
                32.0,
                remark,
                22.0,
                if self.is_new_best { GOLD } else { MIST },
            );
        }
        if let Some(tally) = self.tally {
            paint_tally(
                painter,
                left + width / 2.0 - 48.0,
                words_top + words - 10.0,
                tally,
            );
        }

        let mut targets = Targets::default();
        for (index, label) in self.choices.iter().enumerate() {
            let area = [
                -left - width + margin,
                list_top + pitch * index as f32,
                width - 2.0 * margin,
                button,
            ];
            paint_button(painter, area, label, index == chosen, SLATE);
            targets.choices.push((index, painter.pixels(area)));
        }
        targets
    }
}
