//! Draws a [`Form`].

use super::painter::*;
use crate::form::{Form, Line};
use fyrox::gui::HorizontalAlignment::{Left, Right};

const PITCH: f32 = 38.0;
const MARGIN: f32 = 16.0;
const LONGEST_COLUMN: usize = 13;
/// Where a slider starts and how long it is, as shares of its line's width.
const TRACK: (f32, f32) = (0.45, 0.34);

/// From a share of a line's width to one of its slider's.
pub fn along_slider(share_of_line: f32) -> f32 {
    (share_of_line - TRACK.0) / TRACK.1
}

/// Returns the area of each line.
pub fn paint(painter: &mut Painter, form: &Form, chosen: usize) -> Vec<Area> {
    let columns = if form.is_aside {
        1
    } else {
        form.lines.len().div_ceil(LONGEST_COLUMN).max(1)
    };
    let rows = form.lines.len().div_ceil(columns).max(1);
    let line_width = if form.is_aside { 400.0 } else { 520.0 };
    let width = columns as f32 * (line_width + MARGIN) + MARGIN;
    let height = rows as f32 * PITCH + 128.0;
    let (left, top) = if form.is_aside {
        (painter.half.x - width - 20.0, 20.0 - painter.half.y)
    } else {
        painter.fill(painter.whole_window(), INK.with_new_alpha(110), 0.0);
        (-width / 2.0, -height / 2.0 - 16.0)
    };
    painter.fill([left, top, width, height], INK.with_new_alpha(240), 16.0);
    painter.text([left, top + 10.0, width, 48.0], form.heading, 32.0, CREAM);
    painter.text(
        [
            left + MARGIN,
            top + height - 60.0,
            width - 2.0 * MARGIN,
            52.0,
        ],
        &form.footnote,
        17.0,
        MIST,
    );
    let paint_one = |(index, line)| {
        let area = [
            left + MARGIN + (index / rows) as f32 * (line_width + MARGIN),
            top + 66.0 + (index % rows) as f32 * PITCH,
            line_width,
            PITCH - 4.0,
        ];
        paint_line(painter, area, line, index == chosen);
        area
    };
    form.lines.iter().enumerate().map(paint_one).collect()
}

fn paint_line(painter: &mut Painter, area: Area, line: &Line, is_chosen: bool) {
    let (back, text, accent) = if is_chosen {
        (GOLD, INK, INK)
    } else {
        (SLATE, CREAM, GOLD)
    };
    painter.fill(area, back, 8.0);
    let [left, top, width, height] = area;
    let inside = [left + 10.0, top, width - 20.0, height];
    if line.value.is_empty() {
        painter.text(inside, &line.label, 19.0, text);
        return;
    }
    painter.aligned_text(inside, &line.label, 18.0, text, Left);
    painter.aligned_text(inside, &line.value, 17.0, accent, Right);
    if let Some(share) = line.share {
        let (start, length, middle) = (left + TRACK.0 * width, TRACK.1 * width, top + height / 2.0);
        painter.fill(
            [start, middle - 3.0, length, 6.0],
            text.with_new_alpha(90),
            3.0,
        );
        painter.fill(
            [start + share * length - 8.0, middle - 8.0, 16.0, 16.0],
            accent,
            8.0,
        );
    }
}
