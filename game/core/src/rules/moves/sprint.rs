//! Sprinting: faster, on the ground and in the air.

use super::Crouch;
use crate::{
    math::Vec3,
    rules::{Flow, Move, MoveButton, MoveKind, Tick},
};

settings! {
    /// The fields of a `Sprinter`.
    pub struct Sprint, listed by sprint_fields {
        /// Multiplies the character's speed, on the ground and in the air.
        speed_factor: f32 = 1.6, from 1.0 to 10.0 by 0.1;
    }
}

fn is_asked(tick: &Tick) -> bool {
    tick.is_held(MoveButton::SPRINT.name)
        && tick.stick_direction() != Vec3::ZERO
        && !tick.is_on(Crouch::NAME)
}

impl Move for Sprint {
    const NAME: &'static str = "sprinting";
    const KIND: MoveKind = MoveKind::Modifies;
    const PRIORITY: i32 = 100;
    const BUTTONS: &'static [MoveButton] = &[MoveButton::SPRINT];
    type State = ();

    fn wants_to_start(&self, _: &mut (), tick: &mut Tick) -> bool {
        let is_due = is_asked(tick);
        if is_due && tick.is_taken_over() {
            // A move that hands its speed back must know how much of that the sprint will give.
            tick.scale_speed(self.speed_factor());
        }
        is_due && !tick.is_taken_over()
    }

    fn update(&self, _: &mut (), tick: &mut Tick) -> Flow {
        if !is_asked(tick) || tick.is_taken_over() {
            return Flow::Done;
        }
        tick.scale_speed(self.speed_factor());
        Flow::Continue
    }
}
