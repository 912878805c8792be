//! The collectible: a coin in a sensor, sized by its body's scale.

use fyrox::{
    core::{
        algebra::{Quaternion, UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        base::BaseBuilder, graph::Graph, mesh::surface::CYLINDER, node::Node, pivot::PivotBuilder,
        rigidbody::RigidBodyType::Static, transform::TransformBuilder,
    },
};

use super::{
    look::Look,
    parts::{
        add_family, mesh, placed, Extent,
        Space::{self, Flat, Solid},
    },
};
use crate::level::{Collectible, Piece};

const SIZE: f32 = 0.8;
/// As a share of the size.
const THICKNESS: f32 = 0.14;

pub(super) fn coin(base: BaseBuilder, space: Space, graph: &mut Graph) -> Handle<Node> {
    let depth = if space == Flat { 1.0 } else { SIZE };
    let transform = TransformBuilder::new().with_local_scale(Vector3::new(SIZE, SIZE, depth));
    let base = base
        .with_local_transform(transform.build())
        .with_script(Piece::default());
    let sensor = space.collider(Extent::UNIT, true);
    let body = add_family(graph, space.body(base, Static), [sensor]);

    let mut collectible = Collectible::default();
    let disc = match space {
        Flat => {
            // A quad has no back to turn to the camera.
            *collectible.spin = 0.0;
            Flat.visual("Mesh", Extent::new([0.0, 0.0, 0.1], [1.0; 3]), Look::Coin2D)
        }
        Solid => upright_disc(),
    };
    let model = PivotBuilder::new(placed("Model", Vector3::zeros())).build_node();
    *collectible.model = add_family(graph, model, [disc]);
    graph.link_nodes(*collectible.model, body);
    graph[body].add_script(collectible);
    body
}

/// The engine's cylinder stands on its origin, with a radius and a height of 1.
fn upright_disc() -> Node {
    let extent = Extent::new([0.0, 0.0, -THICKNESS / 2.0], [0.5, THICKNESS, 0.5]);
    let mut disc = mesh(extent.filled_by("Mesh"), CYLINDER.resource(), Look::Coin).build_node();
    // Takes its axis to +Z, and the star's tip from +X to +Y.
    let on_edge = UnitQuaternion::from_quaternion(Quaternion::new(0.5, 0.5, 0.5, 0.5));
    disc.local_transform_mut().set_rotation(on_edge);
    disc
}
