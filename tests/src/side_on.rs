//! What the tests of the 2D scenes share.

use crate::support::enter_project;
use fyrox::{
    core::{algebra::Vector3, futures::executor::block_on, pool::Handle},
    graph::SceneGraph,
    resource::model::{Model, ModelResource},
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};
use surefoot::{trial::Simulation, Intent, PieceKind};

/// One of the game's scenes, before its first tick.
pub fn open(name: &str) -> Simulation {
    enter_project();
    let mut simulation = Simulation::new();
    simulation.open(format!("data/scenes/{name}.rgs")).unwrap();
    simulation
}

/// `data/prefabs/{name}.rgs`.
pub fn prefab(simulation: &Simulation, name: &str) -> ModelResource {
    let resources = &simulation.engine().resource_manager;
    if !resources.registry_is_loaded() {
        resources.update_or_load_registry();
    }
    block_on(resources.request::<Model>(format!("data/prefabs/{name}.rgs"))).unwrap()
}

/// The scene's first script of a type.
pub fn script<T: ScriptTrait>(simulation: &mut Simulation) -> &mut T {
    let mut nodes = simulation.scene_mut().graph.linear_iter_mut();
    nodes.find_map(|node| node.try_get_script_mut()).unwrap()
}

pub fn node<'a>(simulation: &'a Simulation, name: &str) -> &'a Node {
    simulation
        .scene()
        .graph
        .find_by_name_from_root(name)
        .unwrap()
        .1
}

pub fn hold(simulation: &mut Simulation, intent: Intent, seconds: f64) {
    for _ in 0..(seconds * simulation.tick_rate()).round() as u32 {
        simulation.step(intent);
    }
}

/// A stick toward the screen's right, which is -X.
pub fn right(amount: f32) -> Intent {
    Intent::moving(-amount, 0.0)
}

/// The feet, in metres to the screen's right and up.
pub fn feet(simulation: &Simulation) -> [f32; 2] {
    let feet = simulation.character().unwrap().feet();
    [-feet.x, feet.y]
}

pub fn put(simulation: &mut Simulation, [right, up]: [f32; 2]) {
    let feet = Vector3::new(-right, up, 0.0);
    simulation.character_mut().unwrap().teleport(feet);
}

/// Adds a piece that reaches from `left` to `right` on the screen, and from `bottom` to `top`.
pub fn add(
    graph: &mut Graph,
    kind: PieceKind,
    [left, right, bottom, top]: [f32; 4],
) -> Handle<Node> {
    let piece = kind.build(graph);
    graph[piece]
        .local_transform_mut()
        .set_position(Vector3::new(-(left + right), bottom + top, 0.0) / 2.0)
        .set_scale(Vector3::new(right - left, top - bottom, 1.0));
    piece
}
