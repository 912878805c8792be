//! Collision for an imported level, made from its meshes and their names at each load.

mod bodies;
mod boxes;
mod devices;
#[allow(missing_docs)]
mod plan;
mod start;
#[allow(missing_docs)]
mod suffixes;

pub use plan::has_shape;
pub use plan::line;
pub use plan::objects;
pub use plan::starts;
pub use plan::suffixes_of;
pub use suffixes::Role;

use crate::scripts::find_player;
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use std::collections::BTreeMap;
use surefoot_core::{geometry::Bounds, math::Vec3, world::World};

/// Makes every mesh under its node solid, as the meshes are each time that the scene is loaded. Put
/// it on an imported model's root.
///
/// An object's name may end in `-ladder`, `-climb`, `-oneway`, `-water`, `-hazard`, `-checkpoint`,
/// `-goal`, `-start`, `-nocol` for no collision, or `-colonly` for collision that is not drawn.
/// Others make keys, doors and switches, as `-key=red` and `-locked=red` do.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f0b1")]
#[visit(optional)]
#[non_exhaustive]
pub struct SolidLevel {
    /// Whether the player begins at the object whose name ends in `-start`, if there is one, and not
    /// where the scene has it.
    pub places_player: InheritableVariable<bool>,
    /// A saved game goes on from where its player was.
    #[reflect(hidden)]
    has_begun: bool,
}

impl Default for SolidLevel {
    fn default() -> Self {
        Self {
            places_player: true.into(),
            has_begun: false,
        }
    }
}

impl ScriptTrait for SolidLevel {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        build(&mut ctx.scene.graph, ctx.handle, self.begin());
        Ok(())
    }
}

impl SolidLevel {
    /// Returns whether the player is to be placed now.
    fn begin(&mut self) -> bool {
        !std::mem::replace(&mut self.has_begun, true) && *self.places_player
    }

    /// The nodes that have the script.
    #[doc(hidden)]
    pub fn roots(graph: &Graph) -> impl Iterator<Item = Handle<Node>> + '_ {
        let roots = graph
            .pair_iter()
            .filter(|(_, node)| node.has_script::<Self>());
        roots.map(|(handle, _)| handle)
    }

    /// Does now what each enabled level would do when play starts.
    pub(crate) fn build_all(graph: &mut Graph) {
        for root in Self::roots(graph).collect::<Vec<_>>() {
            let node = &mut graph[root];
            if node.is_globally_enabled() {
                let places_player = node.try_get_script_mut().is_some_and(Self::begin);
                build(graph, root, places_player);
            }
        }
    }

    /// Adds the solids that play will build, for a graph that must not be changed.
    pub(super) fn foresee(graph: &Graph, world: &mut World) {
        for root in Self::roots(graph) {
            let objects = objects(graph, root);
            let mut parts = plan::missing_parts(graph, &objects);
            let devices = devices::plan(graph, &objects);
            parts.extend(devices.iter().filter_map(devices::Planned::part));
            let enabled = parts
                .iter()
                .filter(|part| graph[part.object].is_globally_enabled());
            enabled
                .filter_map(|part| part.solid(graph))
                .for_each(|solid| world.put(solid));
        }
        world.tidy();
    }

    /// Stands a character at `place`, or at the start of the level under `root`, or else on its
    /// main floor. Returns false where there is no room for it.
    #[doc(hidden)]
    pub fn stand(
        graph: &mut Graph,
        root: Handle<Node>,
        player: Handle<Node>,
        place: Option<Vec3>,
    ) -> bool {
        let objects = objects(graph, root);
        let pose = place.and_then(|place| start::over(graph, player, Bounds::of([place]), Vec3::Z));
        let pose = pose.or_else(|| start::at_mark(graph, &objects, player));
        let pose = pose.or_else(|| start::on_floor(graph, &objects, player));
        pose.map(|pose| start::put(graph, player, &pose)).is_some()
    }

    /// The object that a node was built for, or else the node: only that is in the scene's file.
    #[doc(hidden)]
    pub fn source_of<'a>(graph: &'a Graph, node: &'a Node) -> &'a Node {
        let built = line(graph, node)
            .filter(|above| [plan::BUILT, plan::LODGER].contains(&above.tag()))
            .last();
        built
            .and_then(|built| graph.try_get_node(built.parent()).ok())
            .unwrap_or(node)
    }
}

fn build(graph: &mut Graph, root: Handle<Node>, places_player: bool) {
    let objects = objects(graph, root);
    let parts = plan::missing_parts(graph, &objects);
    let devices = devices::plan(graph, &objects);
    let undrawn = objects.iter().filter(|object| !object.suffixes.is_drawn);
    let undrawn: Vec<_> = undrawn.map(|object| object.node.handle()).collect();
    let player = find_player(graph).filter(|_| places_player);
    let start = player.and_then(|player| start::at_mark(graph, &objects, player));

    parts.iter().for_each(|part| bodies::add(graph, part));
    devices::add(graph, root, &devices);
    for object in undrawn {
        graph[object].set_visibility(false);
    }
    if let Some((player, pose)) = player.zip(start) {
        start::put(graph, player, &pose);
    }
}

/// Of all that is solid in a level, in the world.
pub fn bounds_of_level(graph: &Graph, root: Handle<Node>) -> Option<Bounds> {
    let objects = objects(graph, root).into_iter();
    let solids = objects.filter(|it| {
        matches!(
            it.suffixes.role,
            Role::Solid | Role::Climbable | Role::OneWay | Role::Hazard
        )
    });
    let shapes = solids
        .map(|solid| plan::triangles_of(graph, solid.node))
        .filter(|faces| !faces.is_empty());
    let bounds = shapes.map(|faces| Bounds::of(faces.into_flattened()));
    bounds.reduce(|all, one| all.union(&one))
}

/// How many objects of each role a level has, unless it has nothing to stand on.
pub fn contents_of(graph: &Graph, root: Handle<Node>) -> Option<String> {
    let mut counts = BTreeMap::<Role, usize>::new();
    let mut has_ground = false;
    for object in objects(graph, root) {
        let role = object.suffixes.role;
        let counts_as_one = match role {
            Role::Solid | Role::Climbable | Role::OneWay => {
                let has_shape = has_shape(graph, object.node);
                has_ground |= has_shape;
                has_shape
            }
            _ => object.named_by == object.node.handle(),
        };
        if counts_as_one {
            *counts.entry(role).or_default() += 1;
        }
    }
    let each = counts
        .iter()
        .map(|(role, count)| format!("{count} {}", role.name()));
    has_ground.then(|| format!("Objects: {}.", each.collect::<Vec<_>>().join(", ")))
}
