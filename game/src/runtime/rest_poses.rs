//! Each model's rotation when its character faces +Z. A model keeps its turn when its character's
//! script is swapped for another, so the scene remembers this for the new one.

use fyrox::{
    core::pool::Handle, fxhash::FxHashMap, graph::SceneGraph, scene::graph::Graph,
    scene::node::Node,
};
use surefoot_core::math::{yaw_of, Quat, Vec3};

#[derive(Debug, Default)]
pub struct RestPoses {
    by_model: FxHashMap<Handle<Node>, Quat>,
    /// Models that have gone are cleared out when there are this many.
    next_clearing: usize,
}

impl RestPoses {
    pub fn note(&mut self, graph: &Graph, model: Handle<Node>, rest: Quat) {
        if self.by_model.len() >= self.next_clearing {
            self.by_model
                .retain(|model, _| graph.is_valid_handle(*model));
            self.next_clearing = 2 * self.by_model.len() + 16;
        }
        self.by_model.insert(model, rest);
    }

    /// How far a model with this rotation has been turned about the upright, in radians.
    pub fn yaw_of(&self, model: Handle<Node>, rotation: Quat) -> Option<f64> {
        let turn = rotation * self.by_model.get(&model)?.inverse();
        Some(yaw_of(turn * Vec3::Z))
    }
}
