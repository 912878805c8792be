//! Reading poses and colliders from scene nodes, alike in 2D and 3D.

use fyrox::{
    core::{algebra::SMatrix, pool::Handle},
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        dim2,
        graph::Graph,
        node::Node,
    },
};
use surefoot_core::{
    math::{
        affine_from_engine, from_engine, pose_of, rotation_from_engine, rotation_to_engine,
        to_engine, Affine, Pose,
    },
    world::Groups,
};

/// A node's transform as it is now. The engine's own lags a tick behind every kinematic move.
pub fn world_transform(graph: &Graph, mut handle: Handle<Node>) -> Affine {
    let mut transform = Affine::IDENTITY;
    while let Ok(node) = graph.try_get_node(handle) {
        transform = affine_from_engine(&node.local_transform().matrix()) * transform;
        handle = node.parent();
    }
    transform
}

pub fn parent_transform(graph: &Graph, handle: Handle<Node>) -> Affine {
    graph.try_get_node(handle).map_or(Affine::IDENTITY, |node| {
        world_transform(graph, node.parent())
    })
}

/// Sets a node's position and rotation so that it is at `pose` under a parent at `parent`.
pub fn set_world_pose(node: &mut Node, parent: &Affine, pose: &Pose) {
    let position = parent.inverse().transform_point3(pose.translation);
    let rotation = pose_of(parent).rotation.inverse() * pose.rotation;
    if position.is_finite() && rotation.is_finite() {
        node.local_transform_mut()
            .set_position(to_engine(position))
            .set_rotation(rotation_to_engine(rotation));
    }
}

/// A collider node of either kind.
#[derive(Clone, Copy)]
pub enum ColliderNode<'a> {
    ThreeD(&'a Collider),
    TwoD(&'a dim2::collider::Collider),
}

/// A copy of a collider's shape, kept to notice a change.
#[derive(Clone, Debug, PartialEq)]
pub enum NativeShape {
    ThreeD(ColliderShape),
    TwoD(dim2::collider::ColliderShape),
}

impl<'a> ColliderNode<'a> {
    #[inline]
    pub fn of(node: &'a Node) -> Option<Self> {
        node.cast()
            .map(Self::ThreeD)
            .or_else(|| node.cast().map(Self::TwoD))
    }

    #[inline]
    pub fn base(self) -> &'a fyrox::scene::base::Base {
        match self {
            Self::ThreeD(collider) => collider,
            Self::TwoD(collider) => collider,
        }
    }

    pub fn is_2d(self) -> bool {
        matches!(self, Self::TwoD(_))
    }

    #[inline]
    pub fn is_sensor(self) -> bool {
        match self {
            Self::ThreeD(collider) => collider.is_sensor(),
            Self::TwoD(collider) => collider.is_sensor(),
        }
    }

    #[inline]
    pub fn groups(self) -> Groups {
        let (groups, solver) = match self {
            Self::ThreeD(collider) => (collider.collision_groups(), collider.solver_groups()),
            Self::TwoD(collider) => (collider.collision_groups(), collider.solver_groups()),
        };
        Groups {
            memberships: groups.memberships.0,
            filter: groups.filter.0,
            solver_memberships: solver.memberships.0,
            solver_filter: solver.filter.0,
        }
    }

    /// The memberships and the filter of its solver groups.
    pub fn solver_bits(self) -> [u32; 2] {
        let groups = self.groups();
        [groups.solver_memberships, groups.solver_filter]
    }

    /// Kilograms for each cubic, or square, metre.
    pub fn density(self) -> f64 {
        let density = match self {
            Self::ThreeD(collider) => collider.density(),
            Self::TwoD(collider) => collider.density(),
        };
        density.unwrap_or(1.0).into()
    }

    pub fn shape(self) -> NativeShape {
        match self {
            Self::ThreeD(collider) => NativeShape::ThreeD(collider.shape().clone()),
            Self::TwoD(collider) => NativeShape::TwoD(collider.shape().clone()),
        }
    }

    #[inline(always)]
    pub fn has_shape(self, shape: &NativeShape) -> bool {
        match (self, shape) {
            // The engine's comparison is slow for what is asked of most colliders on every tick.
            (Self::ThreeD(collider), NativeShape::ThreeD(shape)) => match (collider.shape(), shape)
            {
                (ColliderShape::Cuboid(now), ColliderShape::Cuboid(then)) => {
                    is_same(&now.half_extents, &then.half_extents)
                }
                (ColliderShape::Capsule(now), ColliderShape::Capsule(then)) => {
                    is_same(&now.begin, &then.begin)
                        & is_same(&now.end, &then.end)
                        & (now.radius == then.radius)
                }
                (now, then) => now == then,
            },
            (Self::TwoD(collider), NativeShape::TwoD(shape)) => collider.shape() == shape,
            _ => false,
        }
    }

    /// Its pose on its body. As in the engine, the body's scale does not move it.
    pub fn offset(self) -> Pose {
        let transform = self.base().local_transform();
        Pose::from_parts(
            from_engine(**transform.position()),
            rotation_from_engine(transform.rotation()),
        )
    }
}

/// Whether two vectors or matrices have the same bits. That is quicker to tell than whether they are equal.
#[inline(always)]
pub fn is_same<const ROWS: usize, const COLUMNS: usize>(
    one: &SMatrix<f32, ROWS, COLUMNS>,
    other: &SMatrix<f32, ROWS, COLUMNS>,
) -> bool {
    bytemuck::cast_slice::<f32, u8>(one.data.0.as_flattened())
        == bytemuck::cast_slice::<f32, u8>(other.data.0.as_flattened())
}
