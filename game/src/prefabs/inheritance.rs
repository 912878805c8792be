//! Gives instances the fields of their prefabs.

use super::original::Original;
use super::script_keys::{scripts_of, slot_of};
use fyrox::{
    asset::untyped::UntypedResource,
    core::{
        log::Log,
        pool::Handle,
        reflect::{GetField, Reflect},
        variable::try_inherit_properties,
    },
    fxhash::FxHashSet,
    graph::{NodeHandleMap, SceneGraph},
    resource::model::ModelResource,
    scene::{base::ScriptRecord, graph::Graph, navmesh::NavigationalMesh, node::Node, Scene},
    script::constructor::ScriptConstructorContainer,
};
use std::any::TypeId;

/// Looking inside a resource could wait for ever on its lock.
const RESOURCES: [TypeId; 1] = [TypeId::of::<UntypedResource>()];
const RESOURCES_AND_SCRIPTS: [TypeId; 2] = [RESOURCES[0], TypeId::of::<ScriptRecord>()];

/// Gives each field that an instance has not set its prefab's value, on the nodes where the engine
/// does not. Returns those nodes.
pub fn inherit_fields(
    graph: &mut Graph,
    defaults: &ScriptConstructorContainer,
) -> FxHashSet<Handle<Node>> {
    // A scene that is loaded as derived is an instance of a copy of itself, taken before this ran.
    let root = graph.try_get_node(graph.get_root()).ok();
    let source = root.and_then(|root| root.resource());
    let changed_in_source = source
        .as_ref()
        .map(|source| inherit_in_source(source, defaults));
    let follows_source = |node: &Node| {
        let original = node.original_handle_in_resource();
        changed_in_source
            .as_ref()
            .is_some_and(|changed| changed.contains(&original) && node.resource() == source)
    };
    let nodes: FxHashSet<_> = graph
        .pair_iter()
        .filter(|(_, node)| is_displaced(node) || follows_source(node))
        .map(|(handle, _)| handle)
        .collect();
    for &handle in &nodes {
        let handles = instance_handles(graph, handle);
        let node = &mut graph[handle];
        let inherited = Original::of(node)
            .and_then(|original| original.read(|original| inherit_node(node, original, defaults)));
        if inherited.is_some() {
            handles.remap_inheritable_handles(node, &RESOURCES);
        }
    }
    nodes
}

fn inherit_in_source(
    source: &ModelResource,
    defaults: &ScriptConstructorContainer,
) -> FxHashSet<Handle<Node>> {
    let mut changed = FxHashSet::default();
    // One that was saved over its own source would wait for this lock.
    let is_own_source = |node: &Node| node.resource().as_ref() == Some(source);
    if let Some(model) = source.state().data() {
        // A model lends its scene mutably only by reflection.
        model.get_field_mut::<Scene>("scene", &mut |scene| {
            if let Some(scene) = scene.filter(|scene| !scene.graph.linear_iter().any(is_own_source))
            {
                changed = inherit_fields(&mut scene.graph, defaults);
            }
        });
    }
    changed
}

/// Whether a node is an instance with scripts, which are not in the places where its prefab has them.
pub fn is_displaced(node: &Node) -> bool {
    let type_in = |node: &Node, slot| node.script(slot).map(|script| script.id());
    let differs = |original: &Node| {
        let count = node.script_count();
        count != original.script_count() && original.has_scripts_assigned()
            || (0..count).any(|slot| type_in(node, slot) != type_in(original, slot))
    };
    node.has_scripts_assigned()
        && Original::of(node).is_some_and(|original| original.read(differs) == Some(true))
}

/// Scripts of one type are paired in their order. Where an instance has lost one of several, those
/// that are left would take on the fields of others, so their fields are made the instance's own.
pub fn keep_values_of_twins(node: &mut Node) -> Option<()> {
    let own = Vec::from_iter(scripts_of(node).iter().map(|(key, slot, _)| (*key, *slot)));
    Original::of(node)?.read(|original| {
        for &((kind, _), slot) in &own {
            let left = own.iter().filter(|(key, _)| key.0 == kind).count();
            if let Some(script) = slot_of(original, (kind, left)).and(node.script_mut(slot)) {
                fyrox::core::variable::mark_inheritable_properties_modified(script, &RESOURCES);
            }
        }
    })
}

fn inherit_node(node: &mut Node, original: &Node, defaults: &ScriptConstructorContainer) {
    // A navigation mesh is behind a lock of a type that cannot be named here.
    if node.cast::<NavigationalMesh>().is_none() {
        inherit(node, original, &RESOURCES_AND_SCRIPTS);
    }
    let own = Vec::from_iter(scripts_of(node).iter().map(|(key, slot, _)| (*key, *slot)));
    for (key, slot) in own {
        let counterpart = slot_of(original, key).and_then(|slot| original.script(slot));
        // With none, the engine may still have given it the fields of the script in its place.
        let default = defaults.try_create(&key.0);
        if let Some((script, parent)) = node.script_mut(slot).zip(counterpart.or(default.as_ref()))
        {
            inherit(script, parent, &RESOURCES);
        }
    }
}

fn inherit(child: &mut dyn Reflect, parent: &dyn Reflect, ignored: &[TypeId]) {
    child.as_reflect_mut(&mut |child| {
        parent
            .as_reflect(&mut |parent| Log::verify(try_inherit_properties(child, parent, ignored)));
    });
}

/// From the nodes of a prefab to those of the instance that `part` is of.
fn instance_handles(graph: &Graph, part: Handle<Node>) -> NodeHandleMap<Node> {
    let prefab = graph[part].resource();
    let is_root = |node: &Node| node.is_resource_instance_root() && node.resource() == prefab;
    let root = graph.find_up(part, &mut |node| is_root(node));
    let mut stack = vec![root.map_or(graph.get_root(), |(root, _)| root)];
    let mut handles = NodeHandleMap::default();
    while let Some(handle) = stack.pop() {
        let node = &graph[handle];
        if node.resource() == prefab {
            handles.insert(node.original_handle_in_resource(), handle);
        }
        let children = node.children().iter();
        stack.extend(children.filter(|child| !is_root(&graph[**child])));
    }
    handles
}
