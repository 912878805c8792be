//! Moves that are being worked on. Under a hot-reloading profile the editor and the game load this
//! library, and load it again whenever it is rebuilt. Register your own beside the examples.

#[path = "../../examples/glider.rs"]
mod glider;
#[path = "../../examples/grappling_hook.rs"]
mod grappling_hook;

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{error::GameResult, Plugin, PluginRegistrationContext},
};
use surefoot::moves::register_move;
#[cfg(feature = "dylib-engine")]
use surefoot_dylib as _;

#[derive(Clone, Debug, Visit, Reflect)]
struct Workbench;

impl Plugin for Workbench {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        register_move::<glider::Glider>(&context);
        register_move::<grappling_hook::GrapplingHook>(&context);
        Ok(())
    }
}

#[no_mangle]
pub fn fyrox_plugin() -> Box<dyn Plugin> {
    Box::new(Workbench)
}
