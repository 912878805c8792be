//! What is kept of a model's bones while a ragdoll has them, and as it gets up.

use crate::scene::{handle_of, id_of};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use serde::{Deserialize, Serialize};
use surefoot_core::world::NodeId;

/// What going limp has changed of a model, to be undone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LimpModel {
    /// The animation nodes that were disabled, as they would pose the bones too.
    pub stopped: Vec<NodeId>,
    pub bones: Vec<BonePose>,
}

/// All that a ragdoll overwrites of a bone. Clips set only some of it again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BonePose {
    pub bone: NodeId,
    pub position: Vector3<f32>,
    /// Its pre-rotation, its rotation and its post-rotation.
    pub rotations: [UnitQuaternion<f32>; 3],
}

/// How a character lay when it got up, and the time of play then.
#[derive(Debug)]
pub(crate) struct GettingUp {
    pub bones: Vec<BonePose>,
    pub since: f64,
}

impl BonePose {
    pub fn of(graph: &Graph, bone: Handle<Node>) -> Option<Self> {
        let own = graph.try_get_node(bone).ok()?.local_transform();
        Some(Self {
            bone: id_of(bone),
            position: **own.position(),
            rotations: [own.pre_rotation(), own.rotation(), own.post_rotation()].map(|turn| **turn),
        })
    }

    pub fn write(&self, graph: &mut Graph) {
        let [before, rotation, after] = self.rotations;
        if let Ok(bone) = graph.try_get_node_mut(handle_of(self.bone)) {
            bone.local_transform_mut()
                .set_position(self.position)
                .set_pre_rotation(before)
                .set_rotation(rotation)
                .set_post_rotation(after);
        }
    }
}
