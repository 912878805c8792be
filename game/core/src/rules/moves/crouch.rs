//! Crouching: lower and slower, until there is room to stand.

use crate::rules::{Flow, Move, MoveButton, MoveKind, Tick};

settings! {
    /// The fields of a `Croucher`.
    pub struct Crouch, listed by crouch_fields {
        /// Its height while crouched, in metres. A capsule is never lower than it is wide.
        height: f32 = 1.0, from 0.02 to 200.0 by 0.05;
        /// The share of its speed that is left while crouched.
        speed_factor: f32 = 0.5, from 0.0 to 1.0 by 0.05;
    }
}

/// On a hold the button means something else, or nothing.
fn is_asked(tick: &Tick) -> bool {
    tick.is_held(MoveButton::CROUCH.name) && !tick.has_a_hold()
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
            tick.set_height(self.height());
        } else if tick.set_height(tick.standing_height()) {
            return Flow::Done;
        }
        tick.scale_speed(self.speed_factor());
        Flow::Continue
    }
}
