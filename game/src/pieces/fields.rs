//! The gravity fields, as the pieces' shader takes them.

use crate::scene::{scale_of, ColliderNode, Mark, NativeShape};
use fyrox::{
    core::algebra::{Matrix4, Vector4},
    graph::SceneGraph,
    scene::{collider::ColliderShape, dim2, graph::Graph},
};
use surefoot_core::math::{affine_from_engine, to_engine};

/// The most fields of each shape that the shader knows of, as in `piece.shader`.
const MOST_SHOWN: usize = 16;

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
