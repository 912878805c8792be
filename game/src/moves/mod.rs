//! Write a move of your own. With one type and one line to register it, it is in the inspector, has
//! bindable buttons, sets a state machine parameter, is saved and replayed, can be named in a trial,
//! and is tried by the level check.
//!
//! A move is a Fyrox script that implements [`Move`]. On each tick it is given a [`Tick`], through
//! which it reads the input, queries the level and moves the body. It keeps what it remembers in a
//! state, which [`move_state!`] can declare. `docs/writing-a-move.md` explains each step.
//!
//! ```
//! # use fyrox::{core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*}, plugin::PluginRegistrationContext, script::ScriptTrait};
//! use surefoot::moves::{register_move, Flow, Move, MoveButton, Tick};
//!
//! #[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
//! #[type_uuid(id = "0d7c6f0e-3b1a-4c59-8a42-6e5f1b9d2c77")]
//! struct Stomper;
//!
//! impl ScriptTrait for Stomper {}
//!
//! impl Move for Stomper {
//!     const NAME: &'static str = "stomping";
//!     const BUTTONS: &'static [MoveButton] = &[MoveButton::new("stomp", "Stomp", &["X"])];
//!     type State = ();
//!
//!     fn wants_to_start(&self, _: &mut (), tick: &mut Tick) -> bool {
//!         tick.is_pressed("stomp") && !tick.is_grounded()
//!     }
//!
//!     fn update(&self, _: &mut (), tick: &mut Tick) -> Flow {
//!         tick.fly(tick.up() * -25.0);
//!         Flow::until(tick.is_grounded())
//!     }
//! }
//!
//! // In your plugin's `register`:
//! # fn register(context: PluginRegistrationContext) {
//! register_move::<Stomper>(&context);
//! # }
//! ```

mod names;
#[allow(missing_docs)]
mod registered;

pub use crate::scene::{handle_of, register_mark};
pub(crate) use names::{check_buttons, move_named};
pub use registered::MoveScript;
pub(crate) use registered::STATE_RULES;
pub(crate) use registered::{attach_script, Attach};
pub use registered::{register_move, register_move_with};
pub use surefoot_core::{
    math::{Vec2, Vec3},
    rules::{
        move_state, BodyPart, Flow, Hit, Keeper, LadderView, Load, Mark, Memory, Meter, Move,
        MoveButton, MoveInfo, MoveKind, NodeId, Tick,
    },
};
