//! The seed and the tick rate that a level is checked with.

use super::patient;
use crate::support::*;
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    script::ScriptTrait,
};
use surefoot::trial::{save_scene, set_seed, Simulation};
use surefoot_tools::check::{lint, RouteResult};

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0b7c1e-3a44-4f0d-9c55-0e8a6b2f71a1")]
struct Garden {
    seed: u64,
    #[reflect(tag = "Surefoot.Seed")]
    weeds: u64,
}

impl ScriptTrait for Garden {}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0b7c1e-3a44-4f0d-9c55-0e8a6b2f71a2")]
struct Cave {
    #[reflect(tag = "Surefoot.GroundSeed")]
    seed: u64,
}

impl ScriptTrait for Cave {}

#[test]
fn only_a_script_that_asks_gets_the_seed_or_excuses_a_start_over_nothing() {
    let mut site = Site::empty(Space::Solid);
    site.player("Player", [0.0, 0.0]);
    let root = site.graph().get_root();
    site.attach(root, Garden::default());
    site.graph().update_hierarchical_data();
    assert_mentions(&lint(&site.scene)[0], &["starts over nothing"]);
    site.attach(root, Cave::default());
    assert_eq!(lint(&site.scene), []);

    set_seed(&mut site.scene, 7);
    let root = &site.scene.graph[root];
    let (garden, cave): (&Garden, &Cave) =
        root.try_get_script().zip(root.try_get_script()).unwrap();
    assert_eq!((garden.seed, garden.weeds, cave.seed), (0, 7, 7));
}

#[test]
fn a_scene_is_checked_at_its_simulations_rate_whatever_trial_came_before() {
    enter_project();
    let level = trial(
        r#"
        world = "2d"
        seconds = 1
        tick_rate = 120
        character = { feet = [0, 0], Player2D = {} }
        solid = [{ box = [4, 1], at = [0, -0.5] }, { box = [4, 1], at = [6, -0.5] }]
        goal = { box = [1, 1], at = [7, 0.5] }
        "#,
    );
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.rgs");
    save_scene(&mut level.build_scene().unwrap(), &path).unwrap();
    let mut simulation = Simulation::new();
    simulation.set_tick_rate(30.0);
    let verdicts = [
        patient().run_trial(&level, &mut simulation),
        patient().run(&path, &mut simulation),
    ];
    for (verdict, rate) in verdicts.into_iter().zip([120.0, 30.0]) {
        let RouteResult::Found { trial, .. } = verdict.unwrap().route else {
            panic!("no route at {rate}");
        };
        assert_eq!(trial.tick_rate(), rate);
        assert!(trial.run().unwrap().failures.is_empty());
    }
}
