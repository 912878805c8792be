use fyrox::{
    core::{futures::executor::block_on, visitor::Visitor},
    scene::{Scene, SceneLoader},
};
use surefoot::trial::Simulation;

/// Saves one engine's scene through a `Visitor`, and has a fresh one play it. As in a game, the
/// physics is empty at the first tick.
pub fn reloaded(from: &mut Simulation, mut into: Simulation) -> Simulation {
    let mut visitor = Visitor::new();
    from.scene_mut().save("Scene", &mut visitor).unwrap();
    let bytes = visitor.save_binary_to_vec().unwrap();
    let load = || load_as_the_engine_does(&bytes, &into);
    // Starting finds the player, but also makes the engine's bodies.
    let [warmed, cold] = [load(), load()];
    into.start(warmed);
    *into.scene_mut() = cold;
    into
}

pub fn load_as_the_engine_does(bytes: &[u8], simulation: &Simulation) -> Scene {
    let engine = simulation.engine();
    if !engine.resource_manager.registry_is_loaded() {
        engine.resource_manager.update_or_load_registry();
    }
    let loader = SceneLoader::load(
        "Scene",
        engine.serialization_context.clone(),
        engine.dyn_type_constructors.clone(),
        engine.resource_manager.clone(),
        &mut Visitor::load_from_memory(bytes).unwrap(),
        None,
    );
    block_on(loader.unwrap().finish())
}
