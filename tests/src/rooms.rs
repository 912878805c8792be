//! The random rooms that have crates, which only the engine can move.

use crate::support::trial;
use core_tests::{
    needs_engine,
    oracle::Solid,
    rooms::{assert_found_rooms_hold, assert_random_rooms_hold, Player},
};
use fyrox::{
    core::{
        algebra::{Isometry3, Vector2},
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use surefoot::{
    trial::{Row, Simulation},
    CharacterEvent, Controller2D, EventKind, Intent,
};
use toml::Table;

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b2a4c1de-6f03-4d8b-9e57-0c1d2e3f4a02")]
struct CrushListener {
    was_crushed: bool,
}

impl ScriptTrait for CrushListener {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher
            .subscribe_to::<CharacterEvent>(ctx.handle);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        self.was_crushed |= message
            .downcast_ref::<CharacterEvent>()
            .is_some_and(|event| event.kind == EventKind::Crushed);
        Ok(())
    }
}

#[derive(Default)]
struct Engine(Simulation);

impl Player for Engine {
    fn start(&mut self, room: &Table) {
        trial(&room.to_string()).start(&mut self.0).unwrap();
        let player = self.0.player();
        self.0.scene_mut().graph[player].add_script(CrushListener::default());
    }

    fn tick(&mut self, intent: Intent, travel: Vector2<f32>) -> Result<(Row, bool), String> {
        let player = self.0.player();
        if let Some(controller) =
            self.0.scene_mut().graph[player].try_get_script_mut::<Controller2D>()
        {
            controller.move_by(travel);
        }
        self.0.step(intent);
        let row = self.0.row().map_err(|error| error.to_string())?;
        let listener: &mut CrushListener = self.0.scene_mut().graph[player]
            .try_get_script_mut()
            .unwrap();
        Ok((row, std::mem::take(&mut listener.was_crushed)))
    }

    /// The turn that the engine gives a kinematic node is wrong near half a circle.
    fn correct_pose(&self, solid: &Solid, pose: &mut Isometry3<f64>) {
        if solid.is_kinematic || solid.is_dynamic {
            let name = format!("Solid {}", solid.number);
            let (_, body) = self.0.scene().graph.find_by_name_from_root(&name).unwrap();
            pose.translation.vector = body.local_transform().position().cast();
            if solid.is_dynamic {
                pose.rotation = body.local_transform().rotation().cast();
            }
        }
    }
}

#[test]
fn random_rooms_with_crates_never_break_a_character() {
    assert_random_rooms_hold(&mut Engine::default(), 100_000, |room| {
        needs_engine(&room).then_some(room)
    });
}

#[test]
fn rooms_that_once_failed_stay_fixed() {
    assert_found_rooms_hold(&mut Engine::default(), |_| true);
}
