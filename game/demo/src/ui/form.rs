//! Draws a [`Form`]. One that does not fit is shown a page at a time.

use super::painter::*;
use crate::form::{Form, Line, Widget};
use fyrox::gui::HorizontalAlignment::{Left, Right};

const LONGEST_COLUMN: usize = 13;
/// Where a slider starts and how long it is, as shares of its line's width.
const TRACK: (f32, f32) = (0.45, 0.34);

/// From a share of a line's width to one of its slider's.
pub fn along_slider(share_of_line: f32) -> f32 {
    (share_of_line - TRACK.0) / TRACK.1
}

pub fn paint(painter: &mut Painter, form: &Form, chosen: usize) -> Targets {
    let [pitch, margin, head, foot] =
        painter.pick([38.0, 16.0, 66.0, 62.0], [48.0, 6.0, 52.0, 36.0]);
    let (edge, is_upright) = (painter.pick(20.0, 2.0), painter.is_upright());
    let mut room = 2.0 * painter.half.add_scalar(-edge);
    if form.is_aside && is_upright {
        room.y /= 2.0;
    }
    let narrowest = painter.pick(520.0, 270.0);
    let fitting = |room: f32, each: f32| ((room / each) as usize).max(1);
    let most_rows =
        fitting(room.y - head - foot, pitch).min(painter.pick(usize::MAX, LONGEST_COLUMN));
    let count = form.lines.len().max(1);
    let beside_hero = painter.pick(400.0, (painter.half.x - 50.0).clamp(260.0, 340.0));
    let (columns, widest) = if form.is_aside {
        (1, if is_upright { 520.0 } else { beside_hero })
    } else {
        let wanted = count.div_ceil(most_rows.min(LONGEST_COLUMN));
        (wanted.min(fitting(room.x, narrowest + margin)), 520.0)
    };
    let rows = count.div_ceil(columns * count.div_ceil(columns * most_rows));
    let line_width = f32::min(widest, (room.x - margin) / columns as f32 - margin);
    let width = columns as f32 * (line_width + margin) + margin;
    let height = rows as f32 * pitch + head + foot;
    let (left, top) = if form.is_aside {
        (painter.half.x - width - edge, edge - painter.half.y)
    } else {
        painter.fill(painter.whole_window(), INK.with_new_alpha(110), 0.0);
        (-width / 2.0, -height / 2.0 - painter.pick(16.0, 0.0))
    };
    painter.fill([left, top, width, height], INK.with_new_alpha(240), 16.0);
    painter.text(
        [
            left + margin,
            top + height - foot,
            width - 2.0 * margin,
            foot - 2.0,
        ],
        &form.footnote,
        painter.pick(17.0, 13.0),
        MIST,
    );

    let mut targets = Targets::default();
    let on_page = rows * columns;
    let (page, pages) = (chosen.min(count - 1) / on_page, count.div_ceil(on_page));
    let mut heading = form.heading.to_owned();
    if pages > 1 {
        heading += &format!(" {}/{pages}", page + 1);
        let turns = [("<", margin, pages - 1), (">", width - margin - 56.0, 1)];
        for (label, across, step) in turns {
            let area = [left + across, top + (head - 44.0) / 2.0, 56.0, 44.0];
            paint_button(painter, area, label, false, SLATE);
            let first_line = (page + step) % pages * on_page;
            targets.page_turns.push((first_line, painter.pixels(area)));
        }
    }
    painter.text(
        [left, top, width, head],
        &heading,
        painter.pick(32.0, 24.0),
        CREAM,
    );
    let shown = form
        .lines
        .iter()
        .enumerate()
        .skip(page * on_page)
        .take(on_page);
    for (place, (index, line)) in shown.enumerate() {
        let area = [
            left + margin + (place / rows) as f32 * (line_width + margin),
            top + head + (place % rows) as f32 * pitch,
            line_width,
            pitch - 4.0,
        ];
        paint_line(painter, area, line, index == chosen);
        targets.choices.push((index, painter.pixels(area)));
    }
    targets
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
    let size = painter.pick(17.0, 13.0);
    if line.value.is_empty() {
        painter.text(inside, &line.label, size + 2.0, text);
        return;
    }
    painter.aligned_text(inside, &line.label, size + 1.0, text, Left);
    let (start, length, middle) = (left + TRACK.0 * width, TRACK.1 * width, top + height / 2.0);
    match line.widget {
        Widget::Options => {
            let between = [start, top, left + width - 10.0 - start, height];
            painter.aligned_text(between, "<", 22.0, accent, Left);
            painter.aligned_text(between, ">", 22.0, accent, Right);
            painter.text(between, &line.value, size, accent);
            return;
        }
        Widget::Slider(share) => {
            let knob = [start + share * length - 8.0, middle - 8.0, 16.0, 16.0];
            painter.fill(
                [start, middle - 3.0, length, 6.0],
                text.with_new_alpha(90),
                3.0,
            );
            painter.fill(knob, accent, 8.0);
        }
        Widget::Button => {}
    }
    painter.aligned_text(inside, &line.value, size, accent, Right);
}
