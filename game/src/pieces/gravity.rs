//! Gravity fields and planets, and telling the shader where they are.

use super::{
    look::Look,
    meshes::GLOBE,
    parts::{add_family, mesh, Extent, Space},
    scenery,
};
use crate::level::{GravityField, Piece};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        dim2,
        graph::Graph,
        mesh::RenderPath,
        node::Node,
        rigidbody::RigidBodyType::Static,
    },
};

/// In metres. Its field is twice as wide.
const PLANET_WIDTH: f32 = 12.0;

pub(super) fn field(base: BaseBuilder, space: Space, graph: &mut Graph) -> Handle<Node> {
    let body = scenery::unseen(base.with_script(GravityField::default()), space, graph);
    let transform = graph[body].local_transform_mut();
    transform.set_scale(Vector3::new(
        8.0,
        8.0,
        if space == Space::Flat { 1.0 } else { 8.0 },
    ));
    body
}

pub(super) fn planet(base: BaseBuilder, space: Space, graph: &mut Graph) -> Handle<Node> {
    let ball = |base: BaseBuilder, radius, is_sensor| match space {
        Space::Flat => dim2::collider::ColliderBuilder::new(base)
            .with_shape(dim2::collider::ColliderShape::ball(radius))
            .with_sensor(is_sensor)
            .build_node(),
        Space::Solid => ColliderBuilder::new(base)
            .with_shape(ColliderShape::ball(radius))
            .with_sensor(is_sensor)
            .build_node(),
    };
    let (depth, behind, path) = match space {
        Space::Flat => (1.0, 0.7, RenderPath::Forward),
        Space::Solid => (PLANET_WIDTH, 0.0, RenderPath::Deferred),
    };
    let drawn = Extent::new([0.0, 0.0, behind], [1.0; 3]).filled_by("Mesh");
    let named = |name| BaseBuilder::new().with_name(name);
    let children = [
        ball(named("Collider"), 0.5, false),
        ball(
            named("Field").with_script(GravityField::default()),
            1.0,
            true,
        ),
        mesh(drawn, GLOBE.resource(), Look::Globe)
            .with_render_path(path)
            .build_node(),
    ];
    let body = add_family(
        graph,
        space.body(base.with_script(Piece::default()), Static),
        children,
    );
    graph[body]
        .local_transform_mut()
        .set_scale(Vector3::new(PLANET_WIDTH, PLANET_WIDTH, depth));
    body
}
