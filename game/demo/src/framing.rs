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
use surefoot::FollowCamera;

/// A screen whose width is less than this share of its height shows as much across as one of that shape.
const NARROWEST_SIDE_ON: f32 = 1.0;
const NARROWEST_IN_DEPTH: f32 = 0.65;
/// A side view rises by this share of the half height that it gains, since a level's ground is not deep.
const RISE: f32 = 0.4;

#[derive(Debug, Default)]
pub(super) struct Framing {
    cameras: Vec<OwnView>,
    frame: Vector2<f32>,
}

/// A camera as the level has it.
#[derive(Debug)]
struct OwnView {
    camera: Handle<Node>,
    projection: Projection,
    /// Of its `FollowCamera`.
    height: f32,
}

impl Framing {
    pub fn of(graph: &Graph) -> Self {
        let cameras = graph.pair_iter().filter_map(|(handle, node)| {
            let follower = node.try_get_script::<FollowCamera>();
            Some(OwnView {
                camera: handle,
                projection: node.cast::<Camera>()?.projection().clone(),
                height: follower.map_or(0.0, |follower| *follower.height),
            })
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
        for own in &self.cameras {
            let camera = graph.try_get_mut_of_type::<Camera>(own.camera).ok();
            // The halves of a split screen are left as they are.
            if let Some(camera) = camera.filter(|camera| camera.render_target().is_none()) {
                own.widen(camera, frame.x / frame.y);
                // The engine does this only in a tick, and the game may be paused.
                camera.calculate_matrices(frame);
            }
        }
    }
}

impl OwnView {
    fn widen(&self, camera: &mut Camera, shape: f32) {
        let (mut projection, mut height) = (self.projection.clone(), self.height);
        match &mut projection {
            Projection::Orthographic(view) if shape < NARROWEST_SIDE_ON => {
                let gain = view.vertical_size * (NARROWEST_SIDE_ON / shape - 1.0);
                view.vertical_size += gain;
                height += RISE * gain;
            }
            Projection::Perspective(view) if shape < NARROWEST_IN_DEPTH => {
                view.fov = 2.0 * ((0.5 * view.fov).tan() * NARROWEST_IN_DEPTH / shape).atan();
            }
            _ => {}
        }
        camera.set_projection(projection);
        if let Some(follower) = camera.try_get_script_mut::<FollowCamera>() {
            *follower.height = height;
        }
    }
}
