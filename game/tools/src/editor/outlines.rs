//! Takes out those of the engine's outlines that are untrue of a piece. It draws each collider
//! unscaled, and a unit box round each node.

use super::handles::PieceBox;
use super::picking::owner_of;
use fyrox::{
    core::{
        color::{Color, Hsl},
        math::aabb::AxisAlignedBoundingBox,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{node::Node, Scene},
};
use fyroxed_base::settings::debugging::DebuggingSettings;

const NODE_BOX: Color = Color::opaque(255, 127, 39);
/// The hue and lightness in which the physics draws fixed, kinematic and dynamic colliders.
const COLLIDERS: [(f32, f32); 3] = [(30.0, 0.4), (20.0, 0.3), (340.0, 0.3)];
/// Of the lightness, for a body that sleeps.
const ASLEEP: f32 = 0.2;

/// The engine's lines are told apart only by their colours. The overlays draw every collider again.
pub(super) fn remove_untrue(scene: &mut Scene, root: Handle<Node>, settings: &DebuggingSettings) {
    let colors = COLLIDERS.map(|(hue, lightness)| {
        [1.0, ASLEEP].map(|share| Color::from(Hsl::new(hue, 1.0, lightness * share)))
    });
    let (graph, drawing) = (&scene.graph, &mut scene.drawing_context);
    drawing
        .lines
        .retain(|line| line.color != NODE_BOX && !colors.as_flattened().contains(&line.color));
    for (handle, node) in graph.traverse_iter(root).filter(|_| settings.show_bounds) {
        if handle != root && !PieceBox::suits(&graph[owner_of(graph, handle)]) {
            drawing.draw_oob(
                &AxisAlignedBoundingBox::unit(),
                node.global_transform(),
                NODE_BOX,
            );
        }
    }
}
