//! Keeps a character's collider node as its body is: lower in a crouch, and blocking nothing while it
//! is dead or limp, or could press what it carries into a wall. The game's own rays and bodies meet that node.

use crate::scene::{ColliderNode, NativeShape};
use fyrox::{
    core::algebra::Vector3,
    scene::{
        collider::{BitMask, Collider, ColliderShape, InteractionGroups},
        dim2,
        node::Node,
    },
};
use serde::{Deserialize, Serialize};

/// What has been changed of a collider. It is saved and copied with the node, to be undone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ColliderFit {
    /// In metres.
    pub lowered_by: f64,
    pub(super) standing: Figures,
    pub(super) written: Figures,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Figures {
    /// A capsule's ends, or a box's half extents and its position.
    extent: [Vector3<f32>; 2],
    pub(super) solver_groups: [u32; 2],
}

impl Figures {
    pub(super) fn of(node: &Node) -> Option<Self> {
        let collider = ColliderNode::of(node)?;
        let extent = match collider.shape() {
            NativeShape::ThreeD(ColliderShape::Capsule(capsule)) => [capsule.begin, capsule.end],
            NativeShape::TwoD(dim2::collider::ColliderShape::Cuboid(cuboid)) => [
                cuboid.half_extents.push(0.0),
                **node.local_transform().position(),
            ],
            _ => return None,
        };
        Some(Self {
            extent,
            solver_groups: collider.solver_bits(),
        })
    }

    /// `drop` is from the top as it is to be to the top as it is, in the space of the node's body.
    pub(super) fn lowered(mut self, node: &Node, drop: Vector3<f32>) -> Self {
        let own_drop = node.local_transform().rotation().inverse() * drop;
        let [first, second] = &mut self.extent;
        if node.cast::<Collider>().is_none() {
            *first -= own_drop.abs().xy().push(0.0) * 0.5;
            *second -= drop * 0.5;
        } else if first.dot(&own_drop) > second.dot(&own_drop) {
            *first -= own_drop;
        } else {
            *second -= own_drop;
        }
        self
    }

    pub(super) fn write(self, node: &mut Node) {
        let Some(now) = Self::of(node) else { return };
        let ([first, second], is_resized) = (self.extent, now.extent != self.extent);
        let [memberships, filter] = self.solver_groups.map(BitMask);
        let groups = Some(InteractionGroups::new(memberships, filter))
            .filter(|_| now.solver_groups != self.solver_groups);
        if let Some(collider) = node.cast_mut::<Collider>() {
            groups.map(|groups| collider.set_solver_groups(groups));
            if let Some(ColliderShape::Capsule(capsule)) = is_resized.then(|| collider.shape_mut())
            {
                (capsule.begin, capsule.end) = (first, second);
            }
        } else if let Some(collider) = node.cast_mut::<dim2::collider::Collider>() {
            groups.map(|groups| collider.set_solver_groups(groups));
            if is_resized {
                collider.set_shape(dim2::collider::ColliderShape::cuboid(first.x, first.y));
                collider.local_transform_mut().set_position(second);
            }
        }
    }
}

impl ColliderFit {
    /// What the game has set since stays as the game has it.
    pub(super) fn undo(&self, node: &mut Node) -> Option<()> {
        let mut now = Figures::of(node)?;
        for (index, part) in now.extent.iter_mut().enumerate() {
            if *part == self.written.extent[index] {
                *part = self.standing.extent[index];
            }
        }
        if now.solver_groups == self.written.solver_groups {
            now.solver_groups = self.standing.solver_groups;
        }
        now.write(node);
        Some(())
    }
}
