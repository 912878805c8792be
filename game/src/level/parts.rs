//! The bodies and colliders that pieces are made of, in 2D and in 3D.

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        dim2,
        graph::Graph,
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};

/// Which of the engine's two physics worlds a piece is in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Space {
    Flat,
    Solid,
}

/// A box in its body's space.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub centre: Vector3<f32>,
    pub size: Vector3<f32>,
}

impl Extent {
    pub const UNIT: Self = Self::new([0.0; 3], [1.0; 3]);

    pub const fn new(centre: [f32; 3], size: [f32; 3]) -> Self {
        Self {
            centre: Vector3::new(centre[0], centre[1], centre[2]),
            size: Vector3::new(size[0], size[1], size[2]),
        }
    }

    /// A node that makes a unit shape fill the box.
    pub fn filled_by(self, name: &str) -> BaseBuilder {
        let transform = TransformBuilder::new()
            .with_local_position(self.centre)
            .with_local_scale(self.size);
        BaseBuilder::new()
            .with_name(name)
            .with_local_transform(transform.build())
    }
}

/// An unscaled node at `position`.
pub(crate) fn placed(name: &str, position: Vector3<f32>) -> BaseBuilder {
    Extent::new(position.into(), [1.0; 3]).filled_by(name)
}

impl Space {
    pub fn body(self, base: BaseBuilder, body_type: RigidBodyType) -> Node {
        match self {
            Self::Flat => dim2::rigidbody::RigidBodyBuilder::new(base)
                .with_body_type(body_type)
                .build_node(),
            Self::Solid => RigidBodyBuilder::new(base)
                .with_body_type(body_type)
                .build_node(),
        }
    }

    pub fn collider(self, extent: Extent, is_sensor: bool) -> Node {
        let base = placed("Collider", extent.centre);
        let half = extent.size / 2.0;
        match self {
            Self::Flat => dim2::collider::ColliderBuilder::new(base)
                .with_shape(dim2::collider::ColliderShape::cuboid(half.x, half.y))
                .with_sensor(is_sensor)
                .build_node(),
            Self::Solid => ColliderBuilder::new(base)
                .with_shape(ColliderShape::cuboid(half.x, half.y, half.z))
                .with_sensor(is_sensor)
                .build_node(),
        }
    }
}

/// Adds a node and then its children. In that order a collider exists from the first physics step.
pub(crate) fn add_family(
    graph: &mut Graph,
    parent: Node,
    children: impl IntoIterator<Item = Node>,
) -> Handle<Node> {
    let parent = graph.add_node(parent);
    for child in children {
        let child = graph.add_node(child);
        graph.link_nodes(child, parent);
    }
    parent
}
