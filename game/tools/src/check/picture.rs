//! A picture of an explored level: from above, or from the side in 2D.

use super::{
    backdrop::GRAIN,
    exploration::{Discovery, DiscoveryKind, Exploration, Patch},
};
use fyrox::core::algebra::Vector3;
use surefoot_core::math::{from_engine, Vec2};
use tiny_skia::{Paint, PathBuilder, Pixmap, Rect, Stroke, Transform};

type Colour = [u8; 3];
const VOID: Colour = [18, 20, 28];
const SOLID: [Colour; 2] = [[58, 60, 68], [125, 127, 135]];
const GROUND: [Colour; 2] = [[36, 120, 70], [190, 235, 150]];
const HOLD: Colour = [70, 150, 235];
const TRAP: Colour = [225, 50, 50];
const JUMP: Colour = [240, 200, 60];
const ROUTE: Colour = [255, 255, 255];
const UNREACHED: Colour = [255, 140, 30];
const TRESPASS: Colour = [220, 80, 230];

/// The digits, each three dots wide and five high, from the top left.
const DIGITS: [u16; 10] = [
    0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717,
];

fn mixed([low, high]: [Colour; 2], share: f32) -> Colour {
    std::array::from_fn(|part| {
        (f32::from(low[part])
            + (f32::from(high[part]) - f32::from(low[part])) * share.clamp(0.0, 1.0)) as u8
    })
}

/// The `discoveries` of other scenes are numbered, and not shown.
pub(super) fn picture_of(exploration: &Exploration, discoveries: &[Discovery]) -> Pixmap {
    let backdrop = &exploration.backdrop;
    let [columns, rows] = backdrop.squares();
    let mut picture =
        Pixmap::new(columns * GRAIN, rows * GRAIN).expect("it has a size, and is small");
    let (pixel, grain) = (
        |at: &Vector3<f32>| backdrop.pixel(from_engine(*at)),
        f64::from(GRAIN),
    );
    for (square, solid) in (0..).zip(backdrop.solids()) {
        let middle =
            (Vec2::new((square % columns).into(), (square / columns).into()) + 0.5) * grain;
        fill(
            &mut picture,
            middle,
            Vec2::splat(0.5 * grain),
            solid.map_or(VOID, |share| mixed(SOLID, share)),
        );
    }
    draw_patches(&mut picture, exploration);
    for ends in &exploration.jumps {
        draw_line(&mut picture, ends.iter().map(pixel), 1.0, JUMP);
    }
    // A teleporter, an exit or a death breaks the line.
    for piece in backdrop.route.chunk_by(|a, b| (a - b).norm() < 3.0) {
        draw_line(&mut picture, piece.iter().map(pixel), 2.0, ROUTE);
    }
    fill(
        &mut picture,
        backdrop.pixel(backdrop.start),
        Vec2::splat(5.0),
        ROUTE,
    );
    for (number, discovery) in (1..)
        .zip(discoveries)
        .filter(|(_, own)| own.scene == exploration.scene)
    {
        let colour = match discovery.kind {
            DiscoveryKind::Trap => TRAP,
            DiscoveryKind::Unreached => UNREACHED,
            DiscoveryKind::Trespass | DiscoveryKind::Skip => TRESPASS,
        };
        draw_label(&mut picture, pixel(&discovery.at), number, colour);
    }
    picture
}

fn draw_patches(picture: &mut Pixmap, exploration: &Exploration) {
    let (backdrop, mut patches) = (&exploration.backdrop, exploration.patches.clone());
    let height_of = |patch: &Patch| from_engine(patch.at).dot(backdrop.tilt.up()) as f32;
    patches.sort_by(|a, b| (a.is_trap.cmp(&b.is_trap)).then(height_of(a).total_cmp(&height_of(b))));
    let heights = patches.iter().map(height_of);
    let (low, high) = (
        heights.clone().fold(f32::MAX, f32::min),
        heights.fold(f32::MIN, f32::max),
    );
    for patch in patches {
        let half = 0.5 * f64::from(patch.width) * backdrop.scale() + 0.5;
        let (colour, half) = match patch {
            _ if patch.is_trap => (TRAP, half),
            _ if patch.is_ground => (
                mixed(
                    patch
                        .tint()
                        .map_or(GROUND, |own| [own.map(|part| part - part / 5), own]),
                    (height_of(&patch) - low) / (high - low).max(1.0),
                ),
                half,
            ),
            _ => (HOLD, 0.5 * half),
        };
        let half = Vec2::new(
            half,
            if backdrop.is_2d() {
                half.min(2.5)
            } else {
                half
            },
        );
        fill(picture, backdrop.pixel(from_engine(patch.at)), half, colour);
    }
}

fn paint([red, green, blue]: Colour, anti_alias: bool) -> Paint<'static> {
    let mut paint = Paint {
        anti_alias,
        ..Paint::default()
    };
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

fn fill(picture: &mut Pixmap, middle: Vec2, half: Vec2, colour: Colour) {
    let [low, high] = [middle - half, middle + half].map(|corner| corner.as_vec2());
    if let Some(rect) = Rect::from_ltrb(low.x, low.y, high.x, high.y) {
        picture.fill_rect(rect, &paint(colour, false), Transform::identity(), None);
    }
}

fn draw_line(picture: &mut Pixmap, points: impl Iterator<Item = Vec2>, width: f32, colour: Colour) {
    let mut path = PathBuilder::new();
    for point in points.map(|point| point.as_vec2()) {
        if path.is_empty() {
            path.move_to(point.x, point.y);
        }
        path.line_to(point.x, point.y);
    }
    if let Some(path) = path.finish() {
        let stroke = Stroke {
            width,
            ..Stroke::default()
        };
        picture.stroke_path(
            &path,
            &paint(colour, true),
            &stroke,
            Transform::identity(),
            None,
        );
    }
}

fn draw_label(picture: &mut Pixmap, middle: Vec2, number: u32, colour: Colour) {
    const DOT: f64 = 3.0;
    let text = number.to_string();
    let half = Vec2::new(2.0 * text.len() as f64 + 0.5, 3.5) * DOT;
    fill(picture, middle, half + 2.0, ROUTE);
    fill(picture, middle, half, colour);
    for (place, digit) in (0..).zip(text.bytes()) {
        for dot in (0..15).filter(|dot| DIGITS[usize::from(digit - b'0')] >> (14 - dot) & 1 == 1) {
            let offset = Vec2::new(f64::from(4 * place + dot % 3), f64::from(dot / 3)) + 1.5;
            fill(
                picture,
                middle - half + offset * DOT,
                Vec2::splat(0.5 * DOT),
                VOID,
            );
        }
    }
}
