//! Dashing: a set distance in a set time.

use crate::{
    math::Vec3,
    rules::{move_state, Flow, Move, MoveButton, MovementState, Tick},
    tolerance::{FIRM_PUSH, TIME_ROUNDING},
};

settings! {
    /// The fields of a `Dasher`.
    pub struct Dash, listed by dash_fields {
        /// How far a dash goes, in metres. On the ground that is measured level.
        distance: f32 = 4.0, from 0.0 to 40.0 by 0.1;
        /// How long a dash takes, in seconds.
        duration: f32 = 0.2, from 0.05 to 10.0 by 0.01;
        /// How long after a dash the button does nothing, in seconds.
        cooldown: f32 = 0.4, from 0.0 to 60.0 by 0.05;
        /// How many dashes it may start in the air before it lands.
        air_dashes: u32 = 1, from 0.0 to 100.0 by 1.0;
    }
}

move_state! {
    pub struct DashState {
        direction: Vec3,
        /// In seconds.
        time_left: f64,
        cooldown_left: f64,
        air_dashes_used: u32,
    }
}

impl Move for Dash {
    const NAME: &'static str = "dashing";
    const PRIORITY: i32 = 500;
    const BUTTONS: &'static [MoveButton] = &[MoveButton::DASH];
    const MOVEMENT_STATE: MovementState = MovementState::Dashing;
    type State = DashState;

    fn every_tick(&self, state: &mut DashState, tick: &mut Tick) {
        if !tick.is_on(Self::NAME) {
            // The cooldown runs from the tick after the dash's last.
            let waited = if state.time_left > 0.0 {
                0.0
            } else {
                tick.dt()
            };
            state.cooldown_left = (state.cooldown_left - waited).max(0.0);
            (state.direction, state.time_left) = (Vec3::ZERO, 0.0);
        }
        if tick.is_grounded() || tick.has_a_hold() {
            state.air_dashes_used = 0;
        }
    }

    fn wants_to_start(&self, state: &mut DashState, tick: &mut Tick) -> bool {
        if !tick.is_pressed(MoveButton::DASH.name)
            || state.cooldown_left > TIME_ROUNDING
            || tick.has_a_hold()
            || !tick.is_grounded() && state.air_dashes_used >= self.air_dashes()
        {
            return false;
        }
        let aim = if tick.is_2d() {
            tick.stick().extend(0.0)
        } else {
            tick.stick_direction()
        };
        *state = DashState {
            direction: if aim.length() > FIRM_PUSH {
                aim.normalize()
            } else {
                tick.facing()
            },
            time_left: self.duration(),
            cooldown_left: self.cooldown(),
            air_dashes_used: state
                .air_dashes_used
                .saturating_add((!tick.is_grounded()).into()),
        };
        true
    }

    fn update(&self, state: &mut DashState, tick: &mut Tick) -> Flow {
        // The last tick goes only what is left, so that the tick rate does not change the distance.
        let is_last = state.time_left <= tick.dt() + TIME_ROUNDING;
        let share = (state.time_left / tick.dt()).min(1.0);
        let velocity = state.direction * (self.distance() / self.duration() * share);
        if tick.is_grounded() && velocity.dot(tick.up()) <= 0.0 {
            tick.walk(velocity);
        } else {
            tick.fly(velocity);
        }
        tick.set_momentum(Vec3::ZERO);
        tick.turn_toward(state.direction);
        if !is_last {
            state.time_left -= tick.dt();
        }
        Flow::until(is_last)
    }
}
