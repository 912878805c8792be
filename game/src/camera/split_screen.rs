//! Gives each player's camera its part of the screen.

use super::Follower;
use fyrox::{
    core::{math::Rect, pool::Handle},
    graph::SceneGraph,
    scene::{
        camera::{Camera, Projection},
        graph::Graph,
        node::Node,
    },
};

impl Follower {
    /// A viewport that the game has set is left alone.
    pub(super) fn share_screen(
        &mut self,
        graph: &mut Graph,
        own: Handle<Node>,
        cameras: &[Handle<Node>],
    ) {
        if cameras.len() < 2 && !self.is_split {
            return;
        }
        let seat_of = |camera: &Handle<Node>| {
            let node = graph.try_get_node(*camera).ok()?;
            let is_looking =
                node.is_globally_enabled() && node.cast().is_some_and(Camera::is_enabled);
            node.try_get_script_component::<Self>()?
                .seat
                .filter(|_| is_looking)
        };
        let mut seats: Vec<_> = cameras
            .iter()
            .filter_map(seat_of)
            .chain(self.seat)
            .collect();
        seats.sort_unstable();
        seats.dedup();
        let Some(camera) = graph[own].cast_mut::<Camera>() else {
            return;
        };
        let is_side_on = matches!(camera.projection(), Projection::Orthographic(_));
        let place = seats.iter().position(|seat| Some(*seat) == self.seat);
        let whole = Rect::new(0.0, 0.0, 1.0, 1.0);
        let part = place.map_or(whole, |place| part_of(place, seats.len(), is_side_on));
        if (self.is_split || camera.viewport() == whole) && camera.viewport() != part {
            camera.set_viewport(part);
            self.is_split = part != whole;
        }
    }
}

/// From the top left. The engine measures from the bottom.
fn part_of(place: usize, count: usize, is_side_on: bool) -> Rect<f32> {
    let (columns, rows) = match (count, is_side_on) {
        (0 | 1, _) => (1, 1),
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
