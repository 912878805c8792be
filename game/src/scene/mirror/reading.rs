//! Reads one collider node into a solid.

use super::Mirror;
use crate::scene::{
    id_of,
    marks::{marks_of, surface_of, triggers_of},
    observed_body::ObservedBody,
    own_marks::own_marks_of,
    plane,
    ragdolls::is_limb,
    scale::resized_collider,
    shapes, shapes_2d,
    watched::{collider_at, WatchedCollider},
    world_transform, Body, ClosedMeshes, ColliderNode, NativeShape,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::{
    geometry::Shape,
    math::{affine_of, pose_of, Affine, Pose},
    world::{Mobility, Solid},
};

impl Mirror {
    /// Returns false where the collider is no longer this list's to watch.
    pub(super) fn read(&mut self, graph: &Graph, entry: &mut WatchedCollider) -> bool {
        if self.characters.has(id_of(entry.collider)) {
            return false;
        }
        let Some(node) = collider_at(graph, entry.collider) else {
            self.world.remove(id_of(entry.collider));
            return false;
        };
        let solid = self.read_solid(
            graph,
            entry.collider,
            node,
            entry.has_same_body_and_shape(node),
        );
        let mobility = solid.as_ref().map(|solid| &solid.mobility);
        let has_speed = matches!(mobility, Some(Mobility::Driven { .. }))
            && body_of(graph, node).is_some_and(|body| body.has_speed());
        entry.note(node, mobility, has_speed);
        match solid {
            Some(solid) => {
                let (id, body) = (solid.collider, &graph[entry.body]);
                self.world.put(solid);
                self.world.set_surface(id, surface_of(node, body));
                self.world.set_own_marks(id, own_marks_of(node, body));
                self.level.triggers.set(id, triggers_of(graph, node, body));
                self.read_owners(graph, entry.collider);
            }
            None => self.world.remove(id_of(entry.collider)),
        }
        true
    }

    fn read_solid(
        &self,
        graph: &Graph,
        collider: Handle<Node>,
        node: ColliderNode,
        is_same_shape: bool,
    ) -> Option<Solid> {
        let body_handle = node.base().parent();
        let body_node = graph.try_get_node(body_handle).ok()?;
        let body = Body::of(body_node).filter(|body| body.is_2d == node.is_2d())?;
        let is_enabled =
            node.base().is_globally_enabled() && node.base().is_enabled() && body_node.is_enabled();
        if !is_enabled && !self.is_only_away(graph, collider) || is_limb(graph, body_handle) {
            return None;
        }
        let resized = resized_collider(graph, body_handle, node);
        let (body_pose, offset) =
            poses_of(graph, node, resized.as_ref().map(|(offset, _)| *offset));
        let pose = body_pose * offset;

        let known = self
            .world
            .get(id_of(collider))
            .or(self.world.absent(id_of(collider)));
        let shape = match known.filter(|_| is_same_shape) {
            Some(known) => known.shape.clone(),
            None => {
                let native = resized.map_or_else(|| node.shape(), |(_, shape)| shape);
                let shape = read_shape(graph, &native, &affine_of(&pose.inverse()))?;
                match body_node.try_get_script_component::<ClosedMeshes>() {
                    Some(_) => shape.filled(),
                    None => shape,
                }
            }
        };
        // The core moves a block, and its node follows.
        let block = known.filter(|known| {
            !known.marks.sensor
                && !self.is_shifting
                && self.placed_blocks.contains_key(&body_handle)
        });
        let (pose, mobility) = match (self.paths.get(&body_handle), block) {
            (_, Some(block)) => (block.pose, block.mobility.clone()),
            (Some(path), _) if !path.is_carried => (offset, Mobility::OnPath(path.clone())),
            _ => {
                let observed = ObservedBody {
                    body,
                    body_pose,
                    offset,
                    engine_dt: self.engine_dt,
                    clock: self.clock,
                };
                observed.movement(known.filter(|_| !self.is_shifting), || {
                    mass_of(&shape, node.density(), &body)
                })
            }
        };
        let (groups, marks) = (node.groups(), marks_of(node, body_node));
        let mut is_character = |node: &Node| self.character_bodies.contains(&node.handle());
        let character = graph.find_up(body_handle, &mut is_character);
        Some(Solid {
            collider: id_of(collider),
            body: id_of(character.map_or(body_handle, |(body, _)| body)),
            shape,
            pose,
            mobility,
            groups: if marks.sensor {
                groups.for_sensing()
            } else {
                groups
            },
            marks,
            is_2d: body.is_2d,
        })
    }
}

pub(super) fn body_of(graph: &Graph, collider: ColliderNode) -> Option<Body> {
    Body::of(graph.try_get_node(collider.base().parent()).ok()?)
}

/// The pose of a collider's body in the world, and its own on the body, as the engine has them.
/// A piece that has not started gives the offset that it is going to have.
pub(super) fn poses_of(
    graph: &Graph,
    collider: ColliderNode,
    resized_offset: Option<Pose>,
) -> (Pose, Pose) {
    let transform = world_transform(graph, collider.base().parent());
    let offset = resized_offset.unwrap_or_else(|| collider.offset());
    if !collider.is_2d() {
        return (pose_of(&transform), offset);
    }
    let transform = resized_offset.map_or(transform, |_| affine_of(&pose_of(&transform)));
    let rotation = collider.base().local_transform().rotation();
    (
        plane::body_pose(&transform),
        plane::collider_offset(offset.translation, rotation),
    )
}

/// By the shape's bounds: it only has to tell a crate from a boulder.
fn mass_of(shape: &Shape, density: f64, body: &Body) -> f64 {
    let size = shape.bounds().half() * 2.0;
    body.mass + density * size.x * size.y * if body.is_2d { 1.0 } else { size.z }
}

fn read_shape(graph: &Graph, shape: &NativeShape, to_collider: &Affine) -> Option<Shape> {
    match shape {
        NativeShape::ThreeD(shape) => shapes::read(graph, shape, to_collider),
        NativeShape::TwoD(shape) => shapes_2d::read(graph, shape, to_collider),
    }
}
