//! Adds the body and the collider of one part of a level.

use super::plan::{line, Form, PlannedCollider, BUILT, LODGER};
use crate::{
    level::{Checkpoint, Climbable, Goal, Hazard, Ladder, OneWay, Water},
    scene::{marks_from, world_transform, Mark},
};
use fyrox::{
    core::{math::TriangleDefinition, pool::Handle},
    graph::SceneGraph,
    material::STANDARD,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        graph::Graph,
        mesh::{
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
            MeshBuilder,
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};
use surefoot_core::math::{
    affine_from_engine, pose_of, rotation_to_engine, to_engine, Mat3, Pose, Vec3,
};

/// The rounding that an export leaves in a scale or a place.
const SAME: f64 = 1e-5;

/// The body is its object's child, so it is moved, disabled and removed with that.
pub(super) fn add(graph: &mut Graph, part: &PlannedCollider) {
    let origin = world_transform(graph, part.object).translation;
    let hull = match &part.form {
        Form::Hull(faces) => Some(graph.add_node(unseen_mesh(faces))),
        _ => None,
    };
    let (shape, offset) = match part.form {
        Form::Cuboid(cuboid) => {
            let half = to_engine(cuboid.half);
            let offset = Pose::from_translation(-origin) * cuboid.pose;
            (ColliderShape::cuboid(half.x, half.y, half.z), offset)
        }
        _ => (
            ColliderShape::trimesh(vec![GeometrySource(hull.unwrap_or(part.object))]),
            Pose::IDENTITY,
        ),
    };
    let is_sensor = marks_from(false, |mark| part.role.mark() == Some(mark)).sensor;
    let collider = ColliderBuilder::new(placed("Collider", offset))
        .with_shape(shape)
        .with_sensor(is_sensor);

    let (parent, from_world) = unscaled_holder(graph, part.object);
    // The engine misreads a body that is turned far, so this one is not turned in the world.
    let pose = from_world * Pose::from_translation(origin);
    let base = placed(graph[part.object].name(), pose).with_tag(BUILT.into());
    let body = RigidBodyBuilder::new(marked(base, part.role.mark()));
    let body = link(
        graph,
        body.with_body_type(RigidBodyType::Static).build_node(),
        parent,
    );
    link(graph, collider.build_node(), body);
    if let Some(hull) = hull {
        graph.link_nodes(hull, body);
    }
}

/// The engine has no collider of a list of points, only that of a mesh node.
fn unseen_mesh(faces: &[[parry3d::math::Vector; 3]]) -> Node {
    let corners = faces.as_flattened().iter();
    let vertex = |at: &parry3d::math::Vector| {
        StaticVertex::from_pos_uv(at.to_array().into(), Default::default())
    };
    let vertices = VertexBuffer::new(corners.len(), corners.map(vertex).collect());
    let triangles =
        (0..faces.len() as u32).map(|at| TriangleDefinition([0, 1, 2].map(|it| 3 * at + it)));
    let data = SurfaceData::new(
        vertices.expect("the count is that of the list"),
        TriangleBuffer::new(triangles.collect()),
    );
    let surface =
        SurfaceBuilder::new(SurfaceResource::new_embedded(data)).with_material(STANDARD.resource());
    MeshBuilder::new(BaseBuilder::new().with_name("Hull").with_visibility(false))
        .with_surfaces(vec![surface.build()])
        .build_node()
}

/// A node with no scale in the world, and what takes the world to its space. It is the object or is
/// under it, unless that is sheared or scaled flat, which no scale undoes.
///
/// The engine places a mesh's collider as if no node above had any scale, so that must give the
/// same place too.
fn unscaled_holder(graph: &mut Graph, object: Handle<Node>) -> (Handle<Node>, Pose) {
    let plainly_scaled = line(graph, &graph[object]).find_map(|node| {
        let real = world_transform(graph, node.handle());
        let as_engine = affine_from_engine(&graph.isometric_global_transform(node.handle()));
        let turn = pose_of(&as_engine).rotation;
        let stretch = Mat3::from_quat(turn.inverse()) * real.matrix3;
        let scale = Vec3::new(stretch.x_axis.x, stretch.y_axis.y, stretch.z_axis.z);
        let undone = stretch * Mat3::from_diagonal(scale.recip());
        let error = turn.inverse() * (real.translation - as_engine.translation);
        let pose = Pose::from_parts(real.translation, turn);
        (undone.abs_diff_eq(Mat3::IDENTITY, SAME)).then_some((node.handle(), pose, scale, error))
    });
    let (host, pose, scale, error) =
        plainly_scaled.unwrap_or((graph.get_root(), Pose::IDENTITY, Vec3::ONE, Vec3::ZERO));
    let pivot = |graph: &mut Graph, tag: &str, parent| {
        let base = BaseBuilder::new()
            .with_name("Collision")
            .with_tag(tag.into());
        link(graph, PivotBuilder::new(base).build_node(), parent)
    };
    if host != object {
        pivot(graph, BUILT, object);
    } else if scale.abs_diff_eq(Vec3::ONE, SAME) && error.abs_diff_eq(Vec3::ZERO, SAME) {
        return (object, pose.inverse());
    }
    let holder = pivot(graph, if host == object { BUILT } else { LODGER }, host);
    // These two cancel out, except in the engine's sum, which leaves out the second.
    graph[holder]
        .local_transform_mut()
        .set_scale(to_engine(scale.recip()))
        .set_position(to_engine(error))
        .set_rotation_offset(to_engine(-error));
    (holder, pose.inverse())
}

pub(super) fn placed(name: &str, pose: Pose) -> BaseBuilder {
    let transform = TransformBuilder::new()
        .with_local_position(to_engine(pose.translation))
        .with_local_rotation(rotation_to_engine(pose.rotation));
    BaseBuilder::new()
        .with_name(name)
        .with_local_transform(transform.build())
}

fn marked(base: BaseBuilder, mark: Option<Mark>) -> BaseBuilder {
    match mark {
        Some(Mark::Climbable) => base.with_script(Climbable::default()),
        Some(Mark::OneWay) => base.with_script(OneWay::default()),
        Some(Mark::Ladder) => base.with_script(Ladder::default()),
        Some(Mark::Water) => base.with_script(Water::default()),
        Some(Mark::Hazard) => base.with_script(Hazard::default()),
        Some(Mark::Checkpoint) => base.with_script(Checkpoint::default()),
        Some(Mark::Goal) => base.with_script(Goal::default()),
        _ => base,
    }
}

pub(super) fn link(graph: &mut Graph, node: Node, parent: Handle<Node>) -> Handle<Node> {
    let handle = graph.add_node(node);
    graph.link_nodes(handle, parent);
    handle
}
