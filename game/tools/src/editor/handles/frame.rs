//! A body as its handles see it, and the way back to its node.

use crate::editor::changes::Swap;
use fyrox::{
    core::{algebra::Vector3, pool::Handle, variable::InheritableVariable},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, transform::Transform},
};
use surefoot::{
    internal::{can_link_from, id_of, parent_transform, scale_of, world_transform, Body},
    Character, Collectible, MovingPlatform, Piece, Stairs, Wedge,
};
use surefoot_core::{
    geometry::Bounds,
    math::{from_engine, pose_of, rotation_to_engine, to_engine, Pose, Quat, Vec3},
    world::World,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::editor) enum Form {
    Box,
    Stairs,
    Wedge,
    /// It can be moved, and not resized: a character, a coin, or a platform that is no piece.
    Fixed,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::editor) struct PieceBox {
    pub pose: Pose,
    /// Of its colliders, in metres along its own axes.
    pub bounds: Bounds,
    pub form: Form,
    pub is_2d: bool,
    /// The own axis along which a slope rises.
    pub uphill: Vec3,
    /// A moving platform's, as offsets in the world.
    pub waypoints: Option<Vec<Vec3>>,
    /// It is a switch or a teleporter.
    pub can_link: bool,
}

impl PieceBox {
    /// There is none for a node that has no handles. `world` has the scene's colliders.
    pub fn of(graph: &Graph, world: &World, body: Handle<Node>) -> Option<Self> {
        let node = graph
            .try_get_node(body)
            .ok()
            .filter(|node| Self::suits(node))?;
        let (is_2d, transform) = (Body::of(node)?.is_2d, world_transform(graph, body));
        let pose = pose_of(&transform);
        let solids = node
            .children()
            .iter()
            .filter_map(|child| world.get(id_of(*child)));
        // A planet is sized by its ground and not its field, and a door not by its lock's reach.
        let is_solid = solids.clone().any(|solid| !solid.marks.sensor);
        let mut bounds = solids
            .filter(|solid| !is_solid || !solid.marks.sensor)
            .map(|solid| {
                solid
                    .shape
                    .bounds()
                    .placed(&(pose.inverse() * solid.pose_at(0.0)))
            })
            .reduce(|all, one| all.union(&one))?;
        if is_2d {
            (bounds.min.z, bounds.max.z) = (0.0, 0.0);
        }
        let form = if !node.has_script::<Piece>() || node.has_script::<Collectible>() {
            Form::Fixed
        } else if node.has_script::<Stairs>() {
            Form::Stairs
        } else if node.has_script::<Wedge>() {
            Form::Wedge
        } else {
            Form::Box
        };
        let parent = parent_transform(graph, body);
        let waypoints = node.try_get_script::<MovingPlatform>().map(|platform| {
            let offsets = platform.waypoints.iter();
            offsets
                .map(|offset| parent.transform_vector3(from_engine(*offset)))
                .collect()
        });
        let uphill = if is_2d {
            Vec3::NEG_X * scale_of(&transform).x.signum()
        } else {
            Vec3::Z
        };
        Some(Self {
            pose,
            bounds,
            form,
            is_2d,
            uphill,
            waypoints,
            can_link: can_link_from(graph, body),
        })
    }

    pub fn suits(node: &Node) -> bool {
        node.has_script::<Piece>()
            || node.has_script::<MovingPlatform>()
            || Character::of(node).is_some()
    }

    pub fn size(&self) -> Vec3 {
        2.0 * self.bounds.half()
    }

    /// The place in the world of a point of its box, which runs from -1 to 1.
    pub fn point(&self, share: Vec3) -> Vec3 {
        self.pose
            .transform_point(self.bounds.centre() + self.bounds.half() * share)
    }

    pub fn in_world(&self) -> Bounds {
        self.bounds.placed(&self.pose)
    }

    pub fn run(&self) -> f64 {
        self.size().dot(self.uphill.abs())
    }

    /// Of a slope, from its base.
    pub fn degrees(&self) -> f64 {
        self.size().y.atan2(self.run()).to_degrees()
    }

    /// Moves one face, on the `side` of 1 or -1, and leaves the opposite one where it is.
    pub fn resize(&mut self, axis: usize, side: f64, size: f64) {
        let factor = size / self.size()[axis];
        if factor.is_finite() {
            let fixed = self.bounds.centre()[axis] - side * self.bounds.half()[axis];
            self.pose.translation += self.pose.rotation * Vec3::AXES[axis] * fixed * (1.0 - factor);
            self.bounds.min[axis] *= factor;
            self.bounds.max[axis] *= factor;
        }
    }

    /// Changes a node that is as `before` has it. What is the same is left alone, so that an instance
    /// goes on taking that from its prefab.
    pub fn write(&self, before: &Self, graph: &mut Graph, body: Handle<Node>) {
        let to_parent = parent_transform(graph, body).inverse();
        if !to_parent.is_finite() {
            return;
        }
        let transform = graph[body].local_transform_mut();
        if self.pose.translation != before.pose.translation {
            transform.set_position(to_engine(to_parent.transform_point3(self.pose.translation)));
        }
        if self.pose.rotation != before.pose.rotation {
            // About the same axis in the parent's space, which may be mirrored.
            let turn = (self.pose.rotation * before.pose.rotation.inverse()).to_scaled_axis();
            let axis = to_parent.transform_vector3(turn).normalize_or_zero();
            let turn = axis * turn.length() * to_parent.matrix3.determinant().signum();
            let turn = rotation_to_engine(Quat::from_scaled_axis(turn));
            transform.set_rotation(turn * **transform.rotation());
        }
        if self.size() != before.size() {
            let factors =
                (self.size() / before.size())
                    .map(|factor| if factor.is_finite() { factor } else { 1.0 });
            transform.set_scale(to_engine(from_engine(**transform.scale()) * factors));
        }
        let platform = graph[body].try_get_script_mut::<MovingPlatform>();
        if let Some((platform, waypoints)) = platform.zip(self.waypoints.as_ref()) {
            if self.waypoints != before.waypoints {
                let offsets = waypoints
                    .iter()
                    .map(|offset| to_parent.transform_vector3(*offset));
                *platform.waypoints = offsets.map(to_engine).collect();
            }
        }
    }
}

/// All of a node that a handle changes.
#[derive(Clone, Debug)]
pub(in crate::editor) struct Placing {
    node: Handle<Node>,
    transform: Transform,
    waypoints: Option<InheritableVariable<Vec<Vector3<f32>>>>,
}

impl Placing {
    pub fn of(graph: &Graph, node: Handle<Node>) -> Self {
        let platform = graph[node].try_get_script::<MovingPlatform>();
        Self {
            node,
            transform: graph[node].local_transform().clone(),
            waypoints: platform.map(|platform| platform.waypoints.clone()),
        }
    }
}

impl Swap for Placing {
    fn swap(&mut self, graph: &mut Graph) {
        let Ok(node) = graph.try_get_node_mut(self.node) else {
            return;
        };
        std::mem::swap(node.local_transform_mut(), &mut self.transform);
        let platform = node.try_get_script_mut::<MovingPlatform>();
        if let Some((platform, waypoints)) = platform.zip(self.waypoints.as_mut()) {
            std::mem::swap(&mut platform.waypoints, waypoints);
        }
    }
}
