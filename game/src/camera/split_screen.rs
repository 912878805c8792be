//! Gives each player's camera its part of the screen.

use super::{views::is_placed_by_game, Follower};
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
    /// A camera with a viewport or a render target of the game's is left alone.
    pub(super) fn share_screen(
        &mut self,
        graph: &Graph,
        own: Handle<Node>,
        cameras: &[Handle<Node>],
    ) {
        self.part = None;
        if cameras.len() < 2 {
            return;
        }
        let seat_of = |camera: &Handle<Node>| {
            let node = graph.try_get_node(*camera).ok()?;
            let is_looking = node.is_globally_enabled()
                && node.cast().is_some_and(|camera: &Camera| {
                    camera.is_enabled() && !is_placed_by_game(camera)
                });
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
        let Some(camera) = graph[own]
            .cast()
            .filter(|camera| !is_placed_by_game(camera))
        else {
            return;
        };
        let is_side_on = matches!(camera.projection(), Projection::Orthographic(_));
        let place = seats.iter().position(|seat| Some(*seat) == self.seat);
        self.part = place
            .filter(|_| seats.len() > 1)
            .map(|place| part_of(place, seats.len(), is_side_on));
    }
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
