//! Stairs and wedges: one mesh each, and one collider of the same shape.

use super::{
    look::Look,
    meshes::{FLAT_WEDGE, SURFACES},
    parts::{add_family, mesh, Extent, Space},
};
use crate::level::{Piece, Stairs, Wedge};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{Collider, ColliderShape, GeometrySource},
        dim2,
        graph::Graph,
        mesh::{surface::SurfaceResource, RenderPath},
        node::Node,
        rigidbody::RigidBodyType::Static,
    },
};

pub fn stairs(name: &str, graph: &mut Graph) -> Handle<Node> {
    let (script, size) = (Stairs::default(), [3.0, 1.6, 3.2]);
    let surface = Stairs::surface(script.steps_for(size[1].into()));
    let base = sized(name, size).with_script(script);
    solid(base, surface, Look::Steps, graph)
}

pub(super) fn wedge(name: &str, space: Space, graph: &mut Graph) -> Handle<Node> {
    let base = |size| sized(name, size).with_script(Wedge::default());
    if space == Space::Solid {
        let surface = SURFACES[0].resource();
        return solid(base([3.0, 2.0, 4.0]), surface, Look::Wedge, graph);
    }
    let [a, b, c] = FLAT_WEDGE.map(Vector2::from);
    let collider = dim2::collider::ColliderBuilder::new(Extent::UNIT.filled_by("Collider"))
        .with_shape(dim2::collider::ColliderShape::triangle(a, b, c));
    // As deep as a 2D block is drawn.
    let drawn = Extent::new([0.0, 0.0, 0.2], [1.0; 3]).filled_by("Mesh");
    let drawn = mesh(drawn, SURFACES[1].resource(), Look::Wedge);
    let children = [
        collider.build_node(),
        drawn.with_render_path(RenderPath::Forward).build_node(),
    ];
    add_family(graph, space.body(base([4.0, 2.0, 1.0]), Static), children)
}

fn sized(name: &str, size: [f32; 3]) -> BaseBuilder {
    Extent::new([0.0; 3], size)
        .filled_by(name)
        .with_script(Piece::default())
}

fn solid(
    base: BaseBuilder,
    surface: SurfaceResource,
    look: Look,
    graph: &mut Graph,
) -> Handle<Node> {
    let children = [
        Space::Solid.collider(Extent::UNIT, false),
        mesh(Extent::UNIT.filled_by("Mesh"), surface, look).build_node(),
    ];
    let body = add_family(graph, Space::Solid.body(base, Static), children);
    if let [collider, mesh] = *graph[body].children() {
        if let Ok(collider) = graph.try_get_mut_of_type::<Collider>(collider) {
            collider.set_shape(ColliderShape::trimesh(vec![GeometrySource(mesh)]));
        }
    }
    body
}
