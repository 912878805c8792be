//! The script of a block that is pushed.

use super::script::logic_script;
use crate::scene::{Body, ColliderNode, HasLogic, Logic, NativeShape};
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    scene::{
        collider::ColliderShape,
        dim2,
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use surefoot_core::{level::Mechanism, math::limited};

/// Makes a rigid body with one box collider a block. It slides along its own axes when it is walked into,
/// falls, rides platforms and holds plates down.
///
/// Surefoot moves it and not the engine, so it replays and rolls back exactly. Its body is made kinematic.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f256")]
#[visit(optional)]
#[non_exhaustive]
pub struct Pushable {
    /// How fast it slides, in metres a second. The default is 2.
    #[reflect(min_value = 0.1, max_value = 20.0, step = 0.1)]
    pub speed: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    logic: HasLogic,
}

impl Default for Pushable {
    fn default() -> Self {
        Self {
            speed: Mechanism::USUAL_BLOCK_SPEED.into(),
            logic: HasLogic::of::<Self>(),
        }
    }
}

impl Logic for Pushable {
    fn mechanisms(&self) -> Vec<Mechanism> {
        vec![Mechanism::Block {
            speed: limited(*self.speed, 0.1, 20.0),
        }]
    }

    fn fingerprint(&self, _: &Graph) -> u64 {
        self.speed.to_bits().into()
    }

    fn faults(&self, graph: &Graph, node: &Node) -> Vec<String> {
        let colliders = node
            .children()
            .iter()
            .filter_map(|child| ColliderNode::of(&graph[*child]));
        let shapes: Vec<_> = colliders
            .filter(|collider| !collider.is_sensor())
            .map(|collider| collider.shape())
            .collect();
        let is_box = matches!(
            shapes[..],
            [NativeShape::ThreeD(ColliderShape::Cuboid(_))
                | NativeShape::TwoD(dim2::collider::ColliderShape::Cuboid(_))]
        );
        let fault = "it needs a rigid body with one solid cuboid collider. Put it on such a body";
        Vec::from_iter((!is_box || Body::of(node).is_none()).then(|| fault.into()))
    }
}

fn make_kinematic(node: &mut Node) {
    if let Some(body) = node.cast_mut::<RigidBody>() {
        body.set_body_type(RigidBodyType::KinematicPositionBased);
    } else if let Some(body) = node.cast_mut::<dim2::rigidbody::RigidBody>() {
        body.set_body_type(RigidBodyType::KinematicPositionBased);
    }
}

logic_script!(Pushable, make_kinematic);
