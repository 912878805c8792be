//! What the check cannot plan with: loose bodies, and what a game's own scripts may do.

use fyrox::{
    graph::SceneGraph,
    scene::{base::SceneNodeId, node::Node},
    script::Script,
};
use surefoot::{
    internal::{handle_of, id_of, MoveScript},
    trial::Simulation,
    DeclaredEffect, Finding,
};
use surefoot_core::{
    geometry::Bounds,
    plan::Place,
    world::{Mobility, Solid},
};

/// A message names this many nodes.
const MOST_NAMED: usize = 5;
/// A node that is this near to where the feet can be, in metres, may be in the way or be of use.
const NEAR: f64 = 2.0;

#[derive(Clone)]
pub(super) struct Unplanned {
    /// Its name in quotes, and what it is.
    description: String,
    node: SceneNodeId,
    bounds: Bounds,
}

/// Whether it is a game's own, and has not said what it does.
fn is_opaque(script: &Script) -> bool {
    script.assembly_name() != "surefoot"
        && MoveScript::of(script).is_none()
        && script.query_component_ref::<DeclaredEffect>().is_none()
}

/// After the first tick.
pub(super) fn unplanned_in(simulation: &Simulation) -> Vec<Unplanned> {
    let graph = &simulation.scene().graph;
    let of = |solid: &Solid| {
        let collider = graph.try_get_node(handle_of(solid.collider)).ok()?;
        let lineage =
            std::iter::successors(Some(collider), |own| graph.try_get_node(own.parent()).ok());
        // A script on a level's root, or on a large group, is seldom about one of its colliders.
        let is_scripted =
            |node: &&Node| node.handle() != graph.get_root() && node.scripts().any(is_opaque);
        let body = graph.try_get_node(handle_of(solid.body)).ok()?;
        let (node, kind) = match (&solid.mobility, lineage.take(3).find(is_scripted)) {
            (Mobility::Character { .. }, _) => return None,
            (_, Some(node)) => (node, "which has a script of the game's own"),
            _ if solid.marks.sensor || solid.marks.block => return None,
            (Mobility::Dynamic { .. }, _) => (body, "a dynamic body"),
            (Mobility::Driven { before }, _) if *before != solid.pose => {
                (body, "a body that is being moved")
            }
            _ => return None,
        };
        Some(Unplanned {
            description: format!("\"{}\", {kind}", node.name()),
            node: node.instance_id(),
            bounds: solid.envelope(),
        })
    };
    let worlds = simulation.scene_state().map(|shared| &shared.mirror.world);
    let solids = worlds.into_iter().flat_map(|world| world.solids());
    let own = id_of(simulation.player());
    solids
        .filter(|solid| solid.body != own)
        .filter_map(of)
        .collect()
}

/// Those that are near any of some places.
pub(super) fn near<'a, 'p>(
    all: &'a [Unplanned],
    places: impl Iterator<Item = &'p Place> + Clone,
) -> Vec<&'a Unplanned> {
    let is_near = |own: &&Unplanned| {
        let middle = own.bounds.centre();
        (places.clone()).any(|place| own.bounds.is_near(place.nearest_to(middle), NEAR))
    };
    all.iter().filter(is_near).collect()
}

/// Each once, and the first few by name.
pub(super) fn descriptions(found: &[&Unplanned]) -> Vec<String> {
    let mut all = Vec::<String>::new();
    for own in found {
        all.extend((!all.contains(&own.description)).then(|| own.description.clone()));
    }
    let more = all.split_off(MOST_NAMED.min(all.len())).len();
    all.extend((more > 0).then(|| format!("{more} more")));
    all
}

/// In place of a trap at `place`, which the nodes that are described may get the player out of.
pub(super) fn doubted_trap(place: &str, descriptions: &[String], found: &[&Unplanned]) -> Finding {
    let mut finding = Finding::of_level(format!(
        "A trap at {place} is left undecided. No way on was found from there, but the check cannot plan with {}. {REMEDY}",
        descriptions.join("; ")
    ));
    finding.node = found.first().map(|own| own.node);
    finding
}

pub(super) const REMEDY: &str =
    "Make it a Gate, a MovingPlatform or a Pushable, give its script a DeclaredEffect, or play that part yourself.";
