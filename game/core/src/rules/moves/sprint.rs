//! Sprinting: faster, on the ground and in the air.

use crate::{
    math::{limited, Vec3},
    rules::{Flow, Move, MoveButton, MoveKind, Tick},
};
use serde::Deserialize;

/// The fields of a `Sprinter`, which describes each.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default)]
pub struct Sprint {
    pub speed_factor: f32,
}

impl Default for Sprint {
    fn default() -> Self {
        Self { speed_factor: 1.6 }
    }
}

fn is_asked(tick: &Tick) -> bool {
    tick.is_held("sprint")
        && tick.stick_direction() != Vec3::ZERO
        && !tick.is_on("crouching")
        && !tick.is_taken_over()
}

impl Move for Sprint {
    const NAME: &'static str = "sprinting";
    const KIND: MoveKind = MoveKind::Modifies;
    const PRIORITY: i32 = 100;
    const BUTTONS: &'static [MoveButton] = &[MoveButton::SPRINT];
    type State = ();

    fn wants_to_start(&self, _: &mut (), tick: &mut Tick) -> bool {
        is_asked(tick)
    }

    fn update(&self, _: &mut (), tick: &mut Tick) -> Flow {
        if !is_asked(tick) {
            return Flow::Done;
        }
        tick.scale_speed(limited(self.speed_factor, 1.0, 10.0));
        Flow::Continue
    }
}
