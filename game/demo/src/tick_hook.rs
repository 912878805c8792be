//! The game's agent among a level's scripts. A plugin cannot reach another plugin, nor tell whether
//! the engine has run the scripts; a script can.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use std::sync::Arc;
use surefoot::{trial::Trial, Bindings, MovementPlugin};

/// It goes on a scene's root, whose scripts run first, when play starts. It is never saved.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9c1d7a40-52be-4f0b-8a6e-3d47c0b5e921")]
#[visit(optional)]
pub(super) struct TickHook {
    /// The trial whose input replaces the player's.
    #[visit(skip)]
    #[reflect(hidden)]
    pub replay: Option<Arc<Trial>>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub is_recording: bool,
    /// How many ticks the level's scripts have run.
    #[visit(skip)]
    #[reflect(hidden)]
    pub ticks: usize,
    #[visit(skip)]
    #[reflect(hidden)]
    pub debug_view: bool,
    /// For each seat, until they have been handed over.
    #[visit(skip)]
    #[reflect(hidden)]
    pub bindings: Option<[Bindings; 2]>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub has_pad: [bool; 2],
}

impl TickHook {
    fn confer(&mut self, ctx: &mut ScriptContext) {
        if let Some(plugin) = ctx.plugins.of_type_mut::<MovementPlugin>() {
            plugin.override_intent(
                self.replay
                    .as_ref()
                    .map(|trial| trial.intent_at(self.ticks)),
            );
            plugin.set_recording(self.is_recording);
            self.debug_view = plugin.debug_view();
            for (seat, bindings) in (0..).zip(self.bindings.take().into_iter().flatten()) {
                plugin.set_bindings_of(seat, bindings);
            }
            self.has_pad = [0, 1].map(|seat| plugin.has_gamepad(seat));
        }
    }
}

impl ScriptTrait for TickHook {
    // In the first tick scripts update in the order that they were added, but all start before that.
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.confer(ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.confer(ctx);
        self.ticks += 1;
        Ok(())
    }
}
