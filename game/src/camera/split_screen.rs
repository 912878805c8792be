//! Gives each player's camera its part of the screen.

use crate::scene::is_off_screen;
use fyrox::{
    core::math::Rect,
    scene::camera::{Camera, Projection},
};

/// Whether the game has said where a camera draws.
pub(super) fn is_placed_by_game(camera: &Camera) -> bool {
    camera.viewport() != Rect::new(0.0, 0.0, 1.0, 1.0) || is_off_screen(camera)
}

/// The part for one of the `seats` that have a camera. None where it has the whole screen.
pub(super) fn part_for(camera: &Camera, seat: u32, mut seats: Vec<u32>) -> Option<Rect<f32>> {
    seats.push(seat);
    seats.sort_unstable();
    seats.dedup();
    let is_side_on = matches!(camera.projection(), Projection::Orthographic(_));
    let place = seats.iter().position(|known| *known == seat)?;
    (seats.len() > 1 && !is_placed_by_game(camera)).then(|| part_of(place, seats.len(), is_side_on))
}

/// From the top left. The engine measures from the bottom.
fn part_of(place: usize, count: usize, is_side_on: bool) -> Rect<f32> {
    let (columns, rows) = match (count, is_side_on) {
        (2, false) => (2, 1),
        (2, true) => (1, 2),
        _ => (2, count.div_ceil(2)),
    };
    let [width, height] = [columns, rows].map(|parts| 1.0 / parts as f32);
    Rect::new(
        (place % columns) as f32 * width,
        1.0 - (place / columns + 1) as f32 * height,
        width,
        height,
    )
}
