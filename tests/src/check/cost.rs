//! What keeps a large level's check short, and what it says meanwhile.

use super::patient;
use crate::support::*;
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::{error::GameResult, Plugin, PluginRegistrationContext},
    script::{ScriptContext, ScriptTrait},
};
use std::cell::RefCell;
use surefoot::{
    trial::{save_scene, Simulation, Trial},
    Goal,
};
use surefoot_tools::check::{Progress, Stage};

thread_local! {
    /// The stage that a check was at, each time that its level was started or ticked.
    static SEEN: RefCell<(Progress, Vec<(&'static str, Stage)>)> = RefCell::default();
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d5b7c1e-52a4-4f0b-9b53-6c1f0e8a7d21")]
struct Witness {}

fn note(what: &'static str) -> GameResult {
    SEEN.with_borrow_mut(|(progress, seen)| seen.push((what, progress.stage())));
    Ok(())
}

impl ScriptTrait for Witness {
    fn on_start(&mut self, _: &mut ScriptContext) -> GameResult {
        note("start")
    }

    fn on_update(&mut self, _: &mut ScriptContext) -> GameResult {
        note("tick")
    }
}

impl Plugin for Witness {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        let scripts = &context.serialization_context.script_constructors;
        scripts.add::<Self>("Witness");
        Ok(())
    }
}

#[test]
fn a_level_is_loaded_once_and_each_stage_is_told() {
    let mut site = Site::with_floor(Space::Flat);
    site.player("Player", [0.0, 0.0]);
    let goal = site.sensor("Goal", [3.0, 1.0], [1.0, 2.0]);
    site.attach(goal, Goal::default());
    site.attach(goal, Witness {});
    let file = tempfile::NamedTempFile::new().unwrap();
    save_scene(&mut site.scene, &file).unwrap();

    let (mut check, mut simulation) = (patient(), Simulation::new());
    simulation.add_plugin(Witness {});
    for _ in 0..2 {
        SEEN.set((check.progress(), Vec::new()));
        assert!(check.run(&file, &mut simulation).unwrap().is_clean());
        let mut seen = SEEN.take().1;
        seen.dedup();
        let loading = [("start", Stage::Loading), ("tick", Stage::Loading)];
        assert_eq!(seen, [loading[0], loading[1], ("tick", Stage::Replaying)]);
    }
    check.time_limit = std::time::Duration::ZERO;
    check.run(&file, &mut simulation).unwrap();
    assert_eq!(check.progress().stage(), Stage::Searching);
}

/// A player on the first of a row of boxes.
fn boxes(count: usize, spacing: f64) -> Trial {
    let solid = |index| {
        let x = index as f64 * spacing;
        format!("[[solid]]\nbox = [4, 1, 4]\nat = [{x}, -0.5, 0]\n")
    };
    let solids: String = (0..count).map(solid).collect();
    trial(&format!(
        "world = '3d'\nseconds = 0.02\ncharacter = {{ feet = [0, 0, 0], PlayerMovement = {{}} }}\n{solids}"
    ))
}

#[test]
fn a_heap_that_the_engine_would_take_minutes_over_is_refused_and_a_row_is_not() {
    let error = boxes(2100, 0.001).run().unwrap_err();
    assert_mentions(error, &["pairs of colliders overlap", "\"Solid ", "Spread"]);
    assert_eq!(boxes(2100, 3.0).run().unwrap().rows.len(), 1);
}

#[test]
fn a_saved_scene_has_no_more_assets_for_having_more_boxes() {
    let assets = |count| {
        let scene = boxes(count, 5.0).build_scene().unwrap();
        scene.collect_used_resources().len()
    };
    assert_eq!(assets(30), assets(1));
}
