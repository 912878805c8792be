//! Moves a body's scale to where the engine honours it.

use super::mesh_alignment::align_mesh_colliders;
use crate::scene::{
    parent_transform, resized, scale_of, usable_scale, world_scale, world_transform, Body,
    ColliderNode, NativeShape, ScalesColliders,
};
use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        base::BaseBuilder, collider::Collider, dim2, graph::Graph, node::Node, pivot::PivotBuilder,
    },
    script::{ScriptContext, ScriptTrait},
};
use surefoot_core::math::{affine_of, pose_of, rotation_to_engine, to_engine, Pose, Vec3};

/// Makes a body that was resized with the scale gizmo collide as it looks.
///
/// Fyrox scales no primitive collider, and misreads a scaled body's rotation. So when play starts
/// this moves the body's scale into its colliders and its other children.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f018")]
#[visit(optional)]
#[non_exhaustive]
pub struct Piece {
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    scales_colliders: ScalesColliders,
}

impl ScriptTrait for Piece {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        Self::apply_scale(&mut ctx.scene.graph, ctx.handle);
        Ok(())
    }
}

impl Piece {
    /// Leaves the body at a scale of 1 in the world, looking and colliding as it was drawn.
    pub(crate) fn apply_scale(graph: &mut Graph, body: Handle<Node>) {
        if graph.try_get_node(body).ok().and_then(Body::of).is_none() {
            return;
        }
        if let Some(scale) = world_scale(graph, body) {
            Self::hand_scale_down(graph, body, scale);
        }
        align_mesh_colliders(graph, body);
    }

    fn hand_scale_down(graph: &mut Graph, body: Handle<Node>, scale: Vec3) {
        // A scale between the body and its visuals keeps them as drawn, even if they are turned.
        // A mesh collider is built from them, so they too have a least size.
        let visuals = PivotBuilder::new(BaseBuilder::new().with_name("Visuals"));
        let visuals = graph.add_node(visuals.build_node());
        graph[visuals]
            .local_transform_mut()
            .set_scale(to_engine(usable_scale(scale)));
        for child in graph[body].children().to_vec() {
            let Ok(node) = graph.try_get_node(child) else {
                continue;
            };
            match ColliderNode::of(node).map(|collider| resized(collider, scale)) {
                Some((offset, shape)) => set_collider(&mut graph[child], &offset, shape),
                None => graph.link_nodes(child, visuals),
            }
        }
        graph.link_nodes(visuals, body);

        // The body's own scale undoes its parents', a mirroring included.
        let unscaled = affine_of(&pose_of(&world_transform(graph, body)));
        let local = Some(parent_transform(graph, body).inverse() * unscaled);
        let transform = graph[body].local_transform_mut();
        match local.filter(|local| local.is_finite()) {
            Some(local) => transform
                .set_rotation(rotation_to_engine(pose_of(&local).rotation))
                .set_scale(to_engine(scale_of(&local))),
            None => transform.set_scale(Vector3::repeat(1.0)),
        };
    }
}

fn set_collider(node: &mut Node, offset: &Pose, shape: NativeShape) {
    node.local_transform_mut()
        .set_position(to_engine(offset.translation));
    match shape {
        NativeShape::ThreeD(shape) => {
            if let Some(collider) = node.cast_mut::<Collider>() {
                collider.set_shape(shape);
            }
        }
        NativeShape::TwoD(shape) => {
            if let Some(collider) = node.cast_mut::<dim2::collider::Collider>() {
                collider.set_shape(shape);
            }
        }
    }
}
