//! Widens a level's view on an upright screen, where the cameras' own height would leave a slit.

use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{
        camera::{Camera, Projection},
        graph::Graph,
        node::Node,
    },
};

/// A screen whose width is less than this share of its height shows as much across as one of that shape.
const NARROWEST_SIDE_ON: f32 = 1.0;
const NARROWEST_IN_DEPTH: f32 = 0.65;

/// The cameras that draw on the whole screen, each with its own projection.
#[derive(Debug, Default)]
pub(super) struct Framing {
    cameras: Vec<(Handle<Node>, Projection)>,
    frame: Vector2<f32>,
}

impl Framing {
    pub fn of(graph: &Graph) -> Self {
        let cameras = graph.pair_iter().filter_map(|(handle, node)| {
            Some((handle, node.cast::<Camera>()?.projection().clone()))
        });
        Self {
            cameras: cameras.collect(),
            ..Self::default()
        }
    }

    /// Call it before each frame is drawn, with that frame's size.
    pub fn fit(&mut self, graph: &mut Graph, frame: Vector2<f32>) {
        if frame.min() < 1.0 || std::mem::replace(&mut self.frame, frame) == frame {
            return;
        }
        for (handle, own) in &self.cameras {
            let camera = graph.try_get_mut_of_type::<Camera>(*handle).ok();
            if let Some(camera) = camera.filter(|camera| camera.render_target().is_none()) {
                camera.set_projection(widened(own.clone(), frame.x / frame.y));
                // The engine does this only in a tick, and the game may be paused.
                camera.calculate_matrices(frame);
            }
        }
    }
}

fn widened(mut projection: Projection, shape: f32) -> Projection {
    match &mut projection {
        Projection::Orthographic(view) if shape < NARROWEST_SIDE_ON => {
            view.vertical_size *= NARROWEST_SIDE_ON / shape;
        }
        Projection::Perspective(view) if shape < NARROWEST_IN_DEPTH => {
            view.fov = 2.0 * ((0.5 * view.fov).tan() * NARROWEST_IN_DEPTH / shape).atan();
        }
        _ => {}
    }
    projection
}
