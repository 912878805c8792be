//! A steady tick allocates nothing.

use crate::heap;
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{base::BaseBuilder, pivot::PivotBuilder},
    script::{ScriptContext, ScriptTrait},
};
use surefoot::trial::{Simulation, Trial};

/// Scripts run in the order of their nodes, so two of these count all that is between them.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b2a4c1de-6f03-4d8b-9e57-0c1d2e3f4a03")]
struct Counter {
    allocations: u64,
}

impl ScriptTrait for Counter {
    fn on_update(&mut self, _: &mut ScriptContext) -> GameResult {
        self.allocations = heap::counts().allocations;
        Ok(())
    }
}

/// The allocations by all of a trial's scripts in each tick that sends no event: the engine boxes
/// each script message. The trial is played twice over, and the first time grows the lists.
fn steady_allocations(name: &str) -> Vec<u64> {
    let trial = Trial::load(format!("{}/trials/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut simulation = Simulation::new();
    trial.start(&mut simulation).unwrap();
    let graph = &mut simulation.scene_mut().graph;
    let first = graph.get_root();
    graph[first].add_script(Counter::default());
    let last = graph.add_node(
        PivotBuilder::new(BaseBuilder::new().with_script(Counter::default())).build_node(),
    );
    simulation.step(trial.intent_at(0));
    let start = simulation.character().unwrap().save();

    let doing = |simulation: &Simulation| {
        simulation.character().map(|character| {
            (
                character.state(),
                character.collisions().below,
                character
                    .moves()
                    .filter(|info| character.is_move_on(info.name))
                    .count(),
            )
        })
    };
    let mut counts = Vec::new();
    for _ in 0..2 {
        counts.clear();
        simulation.character_mut().unwrap().restore(start.clone());
        for tick in 1..trial.ticks() {
            let state = doing(&simulation);
            simulation.step(trial.intent_at(tick));
            let [before, after] = [first, last].map(|node| {
                simulation.scene().graph[node]
                    .try_get_script::<Counter>()
                    .unwrap()
                    .allocations
            });
            if tick > 1 && state == doing(&simulation) {
                counts.push(after - before);
            }
        }
    }
    counts
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let trials = [
        "motor/hills",
        "motor/stairs-up",
        "motor/sharp-corner",
        "motor/turntable",
        "motor/steep-slide",
        "motor/valley-rest",
        "player/full-jump",
        "wall/rough-rock",
        "wall/over-the-top",
        "platformer/ramp-up",
        "platformer/wall-slide",
        "runner/held-back",
        "crouch/speed",
        "sprint/speed",
        "dash/cooldown",
        "ledge/shimmies",
        "surface/ice",
        "surface/conveyor",
    ];
    for name in trials {
        let counts = steady_allocations(name);
        assert!(
            counts.len() > 60,
            "{name} has only {} steady ticks",
            counts.len()
        );
        assert_eq!(counts.iter().sum::<u64>(), 0, "{name}: {counts:?}");
    }
}
