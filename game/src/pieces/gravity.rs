//! Gravity fields and planets, and telling the shader where they are.

use super::{
    look::Look,
    parts::{add_family, mesh, Extent, Space},
    scenery,
};
use crate::{
    level::{GravityField, Piece},
    scene::{scale_of, ColliderNode, Mark, NativeShape},
};
use fyrox::{
    asset::{manager::BuiltInResource, untyped::ResourceKind},
    core::{
        algebra::{Matrix4, Vector3, Vector4},
        pool::Handle,
        uuid::uuid,
    },
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        dim2,
        graph::Graph,
        mesh::{
            surface::{SurfaceData, SurfaceResource},
            RenderPath,
        },
        node::Node,
        rigidbody::RigidBodyType::Static,
    },
};
use std::sync::LazyLock;
use surefoot_core::math::{affine_from_engine, to_engine};

/// In metres. Its field is twice as wide.
const PLANET_WIDTH: f32 = 12.0;
/// The most fields of each shape that the shader knows of, as in `piece.shader`.
const MOST_SHOWN: usize = 16;

/// One metre across. The engine's own is too coarse to stand on.
pub(super) static GLOBE: LazyLock<BuiltInResource<SurfaceData>> = LazyLock::new(|| {
    // The engine leaves a hole unless the two counts are equal.
    let globe = SurfaceData::make_sphere(56, 56, 0.5, &Matrix4::identity());
    let id = uuid!("5f0c7a52-93be-4d1a-8a67-2c41e0b7d304");
    BuiltInResource::new_no_source(
        "Surefoot Globe Surface",
        SurfaceResource::new_ok(id, ResourceKind::External, globe),
    )
});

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

/// Each ball's centre and radius, and what takes the world to each box's cube from -1 to 1.
pub(super) fn fields_in(graph: &Graph) -> (Vec<Vector4<f32>>, Vec<Matrix4<f32>>) {
    let (mut balls, mut boxes) = (Vec::new(), Vec::new());
    for owner in graph.linear_iter().filter(|node| {
        node.script_count() > 0 && Mark::Gravity.is_on(node) && node.is_globally_enabled()
    }) {
        let nodes = owner
            .children()
            .iter()
            .filter_map(|child| graph.try_get_node(*child).ok());
        for collider in nodes.chain([owner]).filter_map(ColliderNode::of) {
            let transform = collider.base().global_transform();
            let ball = |radius: f32| {
                let scale = to_engine(scale_of(&affine_from_engine(&transform)).abs()).max();
                collider.base().global_position().push(radius * scale)
            };
            let cube = |half| (transform * Matrix4::new_nonuniform_scaling(&half)).try_inverse();
            match collider.shape() {
                NativeShape::ThreeD(ColliderShape::Ball(shape)) => balls.push(ball(shape.radius)),
                NativeShape::TwoD(dim2::collider::ColliderShape::Ball(shape)) => {
                    balls.push(ball(shape.radius))
                }
                NativeShape::ThreeD(ColliderShape::Cuboid(shape)) => {
                    boxes.extend(cube(shape.half_extents))
                }
                NativeShape::TwoD(dim2::collider::ColliderShape::Cuboid(shape)) => {
                    boxes.extend(cube(shape.half_extents.push(100.0)))
                }
                _ => {}
            }
        }
    }
    balls.truncate(MOST_SHOWN);
    boxes.truncate(MOST_SHOWN);
    (balls, boxes)
}
