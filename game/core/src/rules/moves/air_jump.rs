//! Jumping again in the air.

use crate::rules::{Flow, Move, MoveButton, MoveKind, MovementState, Tick};

settings! {
    /// The fields of an `AirJumper`.
    pub struct AirJump, listed by air_jump_fields {
        /// How often it may jump in the air before it lands or takes a hold.
        jumps: u32 = 1, from 0.0 to 100.0 by 1.0;
        /// How high each rises from where it is pressed, in metres, with the button held.
        height: f32 = 1.5, from 0.0 to 1000.0 by 0.1;
    }
}

impl AirJump {
    fn speed(&self, tick: &Tick) -> f64 {
        super::walls::speed_to_rise(self.height(), tick)
    }

    fn try_jump(&self, used: &mut u32, tick: &mut Tick) -> bool {
        // A 2D body with no wall jump may be sliding down a wall.
        let is_free = tick.is_in_air() || tick.state() == MovementState::WallSliding;
        let jumps = tick.wants_jump()
            && *used < self.jumps()
            && is_free
            && (!tick.is_taken_over() || tick.state() == MovementState::WallSliding)
            && !tick.is_jump_served();
        if jumps {
            *used += 1;
            tick.jump(self.speed(tick));
            tick.cue("air_jump");
        }
        jumps
    }
}

/// It is on while such a jump rises.
impl Move for AirJump {
    const NAME: &'static str = "air_jumping";
    const KIND: MoveKind = MoveKind::Modifies;
    const BUTTONS: &'static [MoveButton] = &[MoveButton::JUMP];
    const CLIP: &'static str = "air_jump";
    /// How many it has used.
    type State = u32;

    fn every_tick(&self, used: &mut u32, tick: &mut Tick) {
        if tick.is_grounded() || tick.has_a_hold() {
            *used = 0;
        }
    }

    fn wants_to_start(&self, used: &mut u32, tick: &mut Tick) -> bool {
        self.try_jump(used, tick)
    }

    fn update(&self, used: &mut u32, tick: &mut Tick) -> Flow {
        self.try_jump(used, tick);
        let rising = tick.momentum().dot(tick.up());
        tick.show_progress(1.0 - rising / self.speed(tick));
        let is_taken = tick.is_taken_over() && tick.state() != MovementState::WallSliding;
        Flow::until(rising <= 0.0 || !tick.is_in_air() || is_taken)
    }
}
