//! What is drawn in a solid level and can be walked through, and marks that cannot be followed.

use fyrox::{
    core::pool::Handle,
    fxhash::FxHashSet,
    graph::SceneGraph,
    scene::{
        camera::Camera,
        collider::{Collider, ColliderShape},
        graph::Graph,
        mesh::Mesh,
        node::{Node, NodeTrait},
    },
};
use surefoot::{
    internal::{
        handle_of, has_shape, is_overlay, line, objects, starts, suffixes_of, world_transform,
        Body, ColliderNode, Mirror, Role,
    },
    Finding, SolidLevel,
};
use surefoot_core::{geometry::Bounds, math::from_engine};

pub(super) fn findings(graph: &Graph, mirror: &Mirror) -> Vec<Finding> {
    let mut findings = Vec::new();
    // The meshes that have collision, or need none.
    let mut settled = sources_of_colliders(graph);
    let mut levels: Vec<_> = made_solid_by_hand(graph, &settled).collect();
    for root in SolidLevel::roots(graph).filter(|root| graph[*root].is_globally_enabled()) {
        let (objects, name) = (objects(graph, root), graph[root].name());
        let shaped = objects
            .iter()
            .filter(|object| has_shape(graph, object.node));
        let shaped: Vec<_> = shaped.map(|object| object.node.handle()).collect();
        if shaped.is_empty() {
            let message = format!(
                "SolidLevel on \"{name}\" has no mesh to make solid. Put it on a model's root."
            );
            findings.push(Finding::about(&graph[root], message));
        }
        if let [first, second, ..] = starts(&objects).collect::<Vec<_>>()[..] {
            let message = format!(
                "\"{}\" and \"{}\" both mark the start of \"{name}\". Rename one.",
                first.name(),
                second.name()
            );
            findings.push(Finding::about(second, message));
        }
        settled.extend(shaped);
        levels.push(root);
    }
    if levels.is_empty() {
        return findings;
    }
    let extent = |root: &Handle<Node>| {
        let meshes = graph
            .traverse_iter(*root)
            .filter_map(|(_, node)| bounds_of(graph, node));
        Some((*root, meshes.reduce(|all, one| all.union(&one))?))
    };
    let levels: Vec<_> = levels.iter().filter_map(extent).collect();
    let mut told = FxHashSet::default();
    for node in graph
        .linear_iter()
        .filter(|node| !settled.contains(&node.handle()))
    {
        let Some(bounds) = bounds_of(graph, node).filter(|_| looks_solid(graph, node)) else {
            continue;
        };
        let is_under = |root| line(graph, node).any(|above| above.handle() == root);
        let own = levels.iter().find(|(root, _)| is_under(*root));
        // What holds a whole level is its sky.
        let mut around = levels
            .iter()
            .filter(|(_, level)| level.meets(&bounds) && !bounds.contains(level));
        let Some((level, _)) = own.or_else(|| around.next()) else {
            continue;
        };
        // A prop of many meshes is told of once.
        let model = line(graph, node).find(|above| above.is_resource_instance_root());
        let subject = model.filter(|_| own.is_none()).unwrap_or(node);
        if !has_collider_by_hand(graph, mirror, bounds, &settled) && told.insert(subject.handle()) {
            let message = passable(subject, &graph[*level], own.is_some());
            findings.push(Finding::about(subject, message));
        }
    }
    findings
}

fn passable(subject: &Node, level: &Node, is_within: bool) -> String {
    let remedy = match (level.has_script::<SolidLevel>(), is_within) {
        (false, _) => "Use Make solid on the level",
        (true, false) => "Make it a child of the level, or use Make solid on it",
        (true, true) => {
            "It has a skin, a damaged face or a body with no collider. Export it plain, or give \
             it a body and a collider"
        }
    };
    format!(
        "\"{}\" is drawn in the level \"{}\" and has no collision. {remedy}; \
         or end its name in -nocol.",
        subject.name(),
        level.name()
    )
}

fn sources_of_colliders(graph: &Graph) -> FxHashSet<Handle<Node>> {
    let colliders = graph
        .linear_iter()
        .filter_map(|node| node.cast::<Collider>());
    let sources = colliders.flat_map(|collider| match collider.shape() {
        ColliderShape::Trimesh(shape) => &shape.sources[..],
        ColliderShape::Polyhedron(shape) => std::slice::from_ref(&shape.geometry_source),
        _ => &[],
    });
    sources.map(|source| source.0).collect()
}

/// The models most of whose meshes are listed in colliders. A new export's new ones are not.
fn made_solid_by_hand<'a>(
    graph: &'a Graph,
    sources: &'a FxHashSet<Handle<Node>>,
) -> impl Iterator<Item = Handle<Node>> + 'a {
    let models = graph.linear_iter().filter(|node| {
        node.is_resource_instance_root()
            && !line(graph, node).any(|above| above.has_script::<SolidLevel>())
    });
    models.map(|model| model.handle()).filter(|model| {
        let meshes = graph
            .traverse_iter(*model)
            .filter(|(_, node)| node.cast::<Mesh>().is_some() && !is_overlay(node));
        let (listed, others): (Vec<_>, Vec<_>) =
            meshes.partition(|(mesh, _)| sources.contains(mesh));
        !others.is_empty() && listed.len() > others.len()
    })
}

fn bounds_of(graph: &Graph, node: &Node) -> Option<Bounds> {
    let mesh = node
        .cast::<Mesh>()
        .filter(|mesh| !mesh.surfaces().is_empty())?;
    let transform = world_transform(graph, node.handle());
    let corners = NodeTrait::local_bounding_box(mesh).corners();
    Some(Bounds::of(corners.map(|corner| {
        transform.transform_point3(from_engine(corner))
    })))
}

/// Whether it is seen, and nothing above it says that it collides some other way or not at all.
fn looks_solid(graph: &Graph, node: &Node) -> bool {
    let suffixes = line(graph, node).find_map(|above| suffixes_of(graph, above));
    let is_collider = |child: &Handle<Node>| {
        let child = graph.try_get_node(*child).ok();
        child.and_then(ColliderNode::of).is_some_and(|collider| {
            !matches!(collider, ColliderNode::ThreeD(collider) if matches!(collider.shape(), ColliderShape::Trimesh(_)))
        })
    };
    let is_excused = |above: &Node| {
        !above.visibility()
            || is_overlay(above)
            || !above.is_enabled()
            || above.cast::<Camera>().is_some()
            || Body::of(above).is_some() && above.children().iter().any(is_collider)
    };
    suffixes.is_none_or(|suffixes| suffixes.is_drawn && suffixes.role != Role::Decoration)
        && !line(graph, node).any(is_excused)
}

/// Whether a box or the like, anywhere in the scene, is about where a mesh is.
fn has_collider_by_hand(
    graph: &Graph,
    mirror: &Mirror,
    mesh: Bounds,
    settled: &FxHashSet<Handle<Node>>,
) -> bool {
    mirror.world.solids().any(|solid| {
        let bounds = solid.shape.bounds().placed(&solid.pose_at(0.0));
        let source = SolidLevel::source_of(graph, &graph[handle_of(solid.collider)]);
        bounds.is_near(mesh.centre(), 0.0)
            && mesh.is_near(bounds.centre(), 0.0)
            && !settled.contains(&source.handle())
    })
}
