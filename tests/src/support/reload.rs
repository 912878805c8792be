use fyrox::{
    core::{futures::executor::block_on, visitor::Visitor},
    scene::SceneLoader,
};
use surefoot::trial::Simulation;

/// Saves one engine's scene through a `Visitor`, and has a fresh one play it. As in a game, the
/// physics is empty at the first tick.
pub fn reloaded(from: &mut Simulation, mut into: Simulation) -> Simulation {
    let mut visitor = Visitor::new();
    from.scene_mut().save("Scene", &mut visitor).unwrap();
    let bytes = visitor.save_binary_to_vec().unwrap();
    let engine = into.engine();
    engine.resource_manager.update_or_load_registry();
    let load = || {
        let loader = SceneLoader::load(
            "Scene",
            engine.serialization_context.clone(),
            engine.dyn_type_constructors.clone(),
            engine.resource_manager.clone(),
            &mut Visitor::load_from_memory(&bytes).unwrap(),
            None,
        );
        block_on(loader.unwrap().finish())
    };
    // Starting finds the player, but also makes the engine's bodies.
    let [warmed, cold] = [load(), load()];
    into.start(warmed);
    *into.scene_mut() = cold;
    into
}
