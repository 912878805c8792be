//! Crouching: lower and slower, until there is room to stand.

use crate::{
    math::limited,
    rules::{Flow, Move, MoveButton, MoveKind, MovementState, Tick},
};
use serde::Deserialize;

/// The fields of a `Croucher`, which describes each.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default)]
pub struct Crouch {
    pub height: f32,
    pub speed_factor: f32,
}

impl Default for Crouch {
    fn default() -> Self {
        Self {
            height: 1.0,
            speed_factor: 0.5,
        }
    }
}

/// In these states the button means something else, or nothing.
fn is_asked(tick: &Tick) -> bool {
    use MovementState::{Climbing, Hanging, Ladder, Mantling, Swimming};
    tick.is_held("crouch")
        && !matches!(
            tick.state(),
            Climbing | Hanging | Ladder | Mantling | Swimming
        )
}

impl Move for Crouch {
    const NAME: &'static str = "crouching";
    const KIND: MoveKind = MoveKind::Modifies;
    const PRIORITY: i32 = 200;
    const BUTTONS: &'static [MoveButton] = &[MoveButton::CROUCH];
    type State = ();

    fn wants_to_start(&self, _: &mut (), tick: &mut Tick) -> bool {
        is_asked(tick)
    }

    fn update(&self, _: &mut (), tick: &mut Tick) -> Flow {
        if is_asked(tick) {
            tick.set_height(limited(self.height, 0.02, 200.0));
        } else if tick.set_height(tick.standing_height()) {
            return Flow::Done;
        }
        tick.scale_speed(limited(self.speed_factor, 0.0, 1.0));
        Flow::Continue
    }
}
