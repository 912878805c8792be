//! Games of several scenes, and scripts of a game's own.

use super::{logic::only_discovery, patient};
use crate::support::*;
use core_tests::halls::Hall;
use fyrox::{
    core::{algebra::Vector3, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{base::BaseBuilder, pivot::PivotBuilder, transform::TransformBuilder, Scene},
    script::{ScriptContext, ScriptTrait},
};
use std::path::{Path, PathBuf};
use surefoot::{
    trial::{save_scene, Simulation},
    DeclaredEffect, Exit, Flags,
};
use surefoot_tools::check::{DiscoveryKind, RouteResult, Verdict};

/// Has a script take the place of the first box that must be reached.
fn scene_with(hall: &Hall, script: impl ScriptTrait) -> Scene {
    let mut scene = trial(&hall.text()).build_scene().unwrap();
    if let Some((node, _)) = scene.graph.find_by_name_from_root("MustReach 1") {
        scene.graph[node].add_script(script);
    }
    scene
}

/// The first box that must be reached in each scene is an exit to x = 3 of the other.
fn save_game(folder: &Path, halls: [&Hall; 2]) -> PathBuf {
    let paths = ["hall.rgs", "cave.rgs"].map(|name| folder.join(name));
    for (index, hall) in halls.into_iter().enumerate() {
        let mut exit = Exit::default();
        (*exit.scene, *exit.entrance) = (paths[1 - index].display().to_string(), "Way In".into());
        let mut scene = scene_with(hall, exit);
        let place = TransformBuilder::new().with_local_position(Vector3::new(3.0, 0.3, 0.0));
        let base = BaseBuilder::new()
            .with_name("Way In")
            .with_local_transform(place.build());
        PivotBuilder::new(base).build(&mut scene.graph);
        save_scene(&mut scene, &paths[index]).unwrap();
    }
    paths[0].clone()
}

fn judge(folder: &Path, halls: [&Hall; 2]) -> Verdict {
    enter_project();
    let mut check = patient();
    check.explores = true;
    check
        .run_game(save_game(folder, halls), &mut Simulation::new())
        .unwrap()
}

fn exit(hall: Hall, x: f64) -> Hall {
    hall.sensor("[[must_reach]]", x, 0.0, "")
}

#[test]
fn a_soft_lock_and_a_skip_across_two_scenes_are_found_and_their_sound_twins_are_clean() {
    for is_2d in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let room = Hall::bare(is_2d, 14.0, 6.0).floor(-8.0, 14.0, 0.0);
        let hall = exit(room.switch(-6.0, 0.0, "key", "required = true"), 10.0);
        let locked = Hall::plain(is_2d, 20.0).door(12.0, "key");
        let sound = judge(folder.path(), [&hall, &exit(locked.clone(), -5.0)]);
        assert!(
            sound.is_clean() && matches!(sound.route, RouteResult::Found { .. }),
            "{sound}"
        );

        let verdict = judge(folder.path(), [&hall, &locked]);
        let words = [
            "has used \"MustReach 1\" in",
            "hall.rgs, at",
            "cave.rgs, with no flag on",
        ];
        let rows = only_discovery(&verdict, DiscoveryKind::Trap, &words)
            .run()
            .unwrap()
            .rows;
        assert!(rows
            .last()
            .is_some_and(|row| row.flags.is_empty() && (row.feet[0] - 3.0).abs() < 0.5));

        let spare = exit(locked, -5.0).switch(8.0, 0.0, "key", "");
        let verdict = judge(folder.path(), [&hall, &spare]);
        let rows = only_discovery(
            &verdict,
            DiscoveryKind::Skip,
            &["\"Switch 1\" in", "hall.rgs"],
        )
        .run()
        .unwrap()
        .rows;
        assert!(rows.last().unwrap().goal);
    }
}

#[test]
fn a_move_from_one_scene_is_used_in_an_earlier_one() {
    let with_dash = |end| Hall::bare(false, end, 6.0).unlock("Dasher", "dashing");
    let hall = with_dash(24.0)
        .floor(-8.0, 8.0, 0.0)
        .floor(14.0, 24.0, 0.0)
        .goal(22.0, 0.0, "");
    let cave = with_dash(24.0)
        .floor(-8.0, 12.0, 0.0)
        .floor(12.0, 24.0, 5.0);
    let lift = cave.route([0.0, 5.0], "speed = 2, wait = 1.5, needs = ['power']");
    let cave = (cave.across("[[solid]]", [[9.0, 11.95], [-0.3, 0.05]], &lift))
        .switch(6.0, 0.0, "power", "button = 'use'")
        .switch(20.0, 5.0, "dashing", "required = true");
    let folder = tempfile::tempdir().unwrap();
    let verdict = judge(folder.path(), [&exit(hall, -5.0), &exit(cave, -5.0)]);
    assert!(verdict.is_clean(), "{verdict}");
    let milestones = verdict.exploration.unwrap().milestones;
    let goal = milestones.iter().find(|own| own.kind == "goal").unwrap();
    assert_eq!(goal.ways[0].to_string(), "dashing, power (dashing)");
}

#[test]
fn an_exit_to_a_missing_scene_is_a_finding() {
    enter_project();
    let (folder, hall) = (
        tempfile::tempdir().unwrap(),
        exit(Hall::plain(true, 14.0), -5.0),
    );
    let first = save_game(folder.path(), [&hall, &hall]);
    std::fs::remove_file(folder.path().join("cave.rgs")).unwrap();
    let verdict = patient().run_game(first, &mut Simulation::new()).unwrap();
    assert!(!verdict.is_clean());
    assert_mentions(
        verdict,
        &["Exit on \"MustReach 1\"", "cave.rgs", "cannot be opened"],
    );
}

/// It kills the boss after so many seconds of play.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "0d5c7a52-61f3-4b8e-9a14-7c2e5b90a3d1")]
struct Arena {
    seconds: f32,
    declares: bool,
    #[visit(skip)]
    #[reflect(hidden)]
    declared: DeclaredEffect,
}

impl ComponentProvider for Arena {
    fn query_component_ref(&self, id: std::any::TypeId) -> Option<&dyn std::any::Any> {
        let own: [&dyn std::any::Any; 2] = [self, &self.declared];
        own.into_iter()
            .take(1 + usize::from(self.declares))
            .find(|own| (**own).type_id() == id)
    }

    fn query_component_mut(&mut self, _: std::any::TypeId) -> Option<&mut dyn std::any::Any> {
        None
    }
}

impl ScriptTrait for Arena {
    fn on_init(&mut self, _: &mut ScriptContext) -> GameResult {
        self.declared = DeclaredEffect::sets("boss_dead").needing(["sword"]);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.seconds -= ctx.dt;
        if self.seconds < 0.0 {
            Flags::set(&mut ctx.scene.graph, "boss_dead", 1);
        }
        Ok(())
    }
}

#[test]
fn a_script_that_declares_its_effect_is_planned_with_and_one_that_does_not_is_named() {
    enter_project();
    let hall = exit(
        Hall::plain(true, 24.0)
            .switch(-6.0, 0.0, "sword", "")
            .door(16.0, "boss_dead"),
        6.0,
    );
    let folder = tempfile::tempdir().unwrap();
    let (path, mut simulation) = (folder.path().join("arena.rgs"), Simulation::new());
    (simulation
        .engine()
        .serialization_context
        .script_constructors)
        .add::<Arena>("Arena");
    let mut judge = |seconds, declares| {
        let script = Arena {
            seconds,
            declares,
            ..Arena::default()
        };
        save_scene(&mut scene_with(&hall, script), &path).unwrap();
        let mut check = patient();
        check.explores = true;
        check.run(&path, &mut simulation).unwrap()
    };
    for (seconds, is_taken_on_its_word) in [(3.0, false), (100.0, true)] {
        let verdict = judge(seconds, true);
        assert!(verdict.is_clean(), "{verdict}");
        assert_eq!(
            verdict.to_string().contains("on their word"),
            is_taken_on_its_word
        );
        let milestones = verdict.exploration.unwrap().milestones;
        let goal = milestones.iter().find(|own| own.kind == "goal").unwrap();
        assert_eq!(goal.ways[0].conditions(), ["boss_dead", "sword"]);
    }
    let said = judge(100.0, false).to_string();
    assert!(!said.contains("no route"), "{said}");
    assert_mentions(
        said,
        &[
            "route is left undecided",
            "\"MustReach 1\", which has a script",
            "\"boss_dead\"",
        ],
    );
}
