//! The fields of scripts that ask for a trial's or a check's seed, by their `#[reflect(tag)]`.

use fyrox::{
    core::reflect::Reflect,
    graph::SceneGraph,
    scene::{graph::Graph, Scene},
};

const SEED: &str = "Surefoot.Seed";
/// The script also makes the level's ground, once it is played.
const GROUND_SEED: &str = "Surefoot.GroundSeed";

/// Gives a seed to the scripts that ask for one, as a trial's `seed` does. A script asks with
/// `#[reflect(tag = "Surefoot.Seed")]` on a `u64` field, or with `"Surefoot.GroundSeed"` if it also
/// makes the ground that the player starts on.
pub fn set_seed(scene: &mut Scene, seed: u64) {
    let nodes = scene.graph.linear_iter_mut();
    for script in nodes.flat_map(|node| node.scripts_mut()) {
        script.fields_mut(&mut |fields| {
            for field in fields {
                if [SEED, GROUND_SEED].contains(&field.metadata.tag) {
                    drop(field.value.field_value_as_reflect_mut().set(Box::new(seed)));
                }
            }
        });
    }
}

/// Whether a script generates the ground.
pub fn makes_own_ground(graph: &Graph) -> bool {
    let mut is_asked = false;
    let nodes = graph
        .linear_iter()
        .filter(|node| node.is_globally_enabled());
    for script in nodes.flat_map(|node| node.scripts()) {
        script.fields_ref(&mut |fields| {
            is_asked |= fields.iter().any(|field| field.metadata.tag == GROUND_SEED);
        });
    }
    is_asked
}
