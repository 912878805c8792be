//! Swimming: floating, diving, and getting out at a bank.

use crate::{
    math::{horizontal, Vec3},
    portable::exp,
    rules::{move_state, Flow, Move, MoveButton, MoveKind, MovementState, Tick},
    tolerance::{FASTEST_MOVE, FIRM_PUSH, SPEED_AT_REST, WATERLINE},
};

/// The time constant, in seconds, with which water brings the body to the speed that it asks for.
const DRAG_TIME: f64 = 0.2;
/// The highest bank that is pulled up onto, over the water, as a share of the body's height.
const HIGHEST_BANK: f64 = 0.35;
/// A sloping bank's top is sought in strides of this share of the body's height, and in no more than so many.
const BANK_STRIDE: f64 = 0.1;
const MOST_BANK_STRIDES: u32 = 24;
/// A bank is reached from this share of the body's height under the floating depth. A body that is
/// thrown upward leaves the water from there too.
const NEAR_SURFACE: f64 = 0.2;
/// How fast a body that has been lifted goes back to where it floats, in metres a second.
const SINKING_SPEED: f64 = 1.0;

settings! {
    /// The fields of a `Swimmer`.
    pub struct Swim, listed by swim_fields {
        /// Speed at full stick, and up or down by the buttons, in metres a second.
        swim_speed: f32 = 3.0, from 0.0 to 100.0 by 0.1;
        /// The share of its height that is under the surface at rest. It wades in shallower water.
        float_depth: f32 = 0.7, from 0.1 to 1.0 by 0.05;
        /// How fast it floats up when left alone, in metres a second.
        rise_speed: f32 = 1.0, from 0.0 to 100.0 by 0.1;
    }
}

move_state! {
    pub struct SwimState {
        velocity: Vec3,
        /// How far the water's surface is over the feet, as the tick began.
        depth: Option<f64>,
    }
}

impl Swim {
    /// How far the body is under where it floats.
    fn sunk(&self, depth: f64, tick: &Tick) -> f64 {
        depth - self.float_depth() * tick.standing_height()
    }

    fn wanted_velocity(&self, tick: &Tick) -> Vec3 {
        let speed = self.swim_speed();
        let stick_up = if tick.is_2d() && tick.stick().y.abs() > FIRM_PUSH {
            tick.stick().y
        } else {
            0.0
        };
        let buttons = f64::from(tick.is_held(MoveButton::JUMP.name))
            - f64::from(tick.is_held(MoveButton::CROUCH.name));
        let rise = match (stick_up + buttons).clamp(-1.0, 1.0) {
            0.0 => self.rise_speed(),
            asked => asked * speed,
        };
        tick.stick_direction() * speed + tick.up() * rise
    }

    fn pull_up_onto_bank(depth: f64, tick: &mut Tick) -> bool {
        let (stick, up) = (tick.stick_direction(), tick.up());
        let banks = tick.contacts().filter(|contact| !contact.is_walkable);
        let inward = banks
            .map(|bank| -horizontal(bank.normal).normalize_or_zero())
            .max_by(|a, b| a.dot(stick).total_cmp(&b.dot(stick)));
        let Some(inward) = inward.filter(|inward| tick.is_pushing(*inward)) else {
            return false;
        };
        let highest = depth + HIGHEST_BANK * tick.standing_height();
        let (over_body, radius) = (tick.feet() + up * highest, tick.radius());
        let mut places = [2.0, 1.3, 3.0].into_iter();
        if places.any(|radii| tick.pull_up(over_body + inward * (radii * radius), highest)) {
            return true;
        }
        // The top of a bank that slopes is further off: the hands follow its face.
        let stride = BANK_STRIDE * tick.standing_height();
        for count in 0..MOST_BANK_STRIDES {
            let above = over_body + inward * (2.0 * radius + stride * f64::from(count));
            match tick.ray(above, -up, highest) {
                Some(face) if face.distance > 0.0 && !face.is_walkable => {}
                Some(top) if top.distance > 0.0 && count > 0 => {
                    return tick.pull_up(above, highest)
                        || tick.pull_up(above + inward * radius, highest);
                }
                _ => break,
            }
        }
        false
    }
}

impl Move for Swim {
    const NAME: &'static str = "swimming";
    const KIND: MoveKind = MoveKind::Holds;
    const PRIORITY: i32 = 100;
    const BUTTONS: &'static [MoveButton] = &[MoveButton::JUMP, MoveButton::CROUCH];
    const MOVEMENT_STATE: MovementState = MovementState::Swimming;
    type State = SwimState;

    fn every_tick(&self, state: &mut SwimState, tick: &mut Tick) {
        let mut depth = tick.water_depth();
        // It must be clear of a pool's side to leave, or what carries it back would make it flicker.
        if tick.is_on(Self::NAME) && depth.is_none_or(|depth| self.sunk(depth, tick) <= -WATERLINE)
        {
            depth = tick.water_depth_beside().or(depth);
        }
        if depth.is_some() && state.depth.is_none() && tick.velocity() != Vec3::ZERO {
            tick.cue("splash");
        }
        state.depth = depth;
        if !tick.is_on(Self::NAME) {
            state.velocity = Vec3::ZERO;
        }
    }

    fn wants_to_start(&self, state: &mut SwimState, tick: &mut Tick) -> bool {
        let Some(depth) = state.depth else {
            return false;
        };
        let is_rising = tick.momentum().dot(tick.up()) > 0.0;
        let least = if is_rising {
            NEAR_SURFACE * tick.standing_height()
        } else {
            WATERLINE
        };
        let starts = self.sunk(depth, tick) > least;
        if starts {
            state.velocity = tick.momentum() + horizontal(self.wanted_velocity(tick));
        }
        starts
    }

    fn update(&self, state: &mut SwimState, tick: &mut Tick) -> Flow {
        // A bank that is too steep to stand on lifts it a little, and it sinks back.
        let most_lift = if tick.is_grounded() {
            WATERLINE
        } else {
            0.5 * NEAR_SURFACE * tick.standing_height()
        };
        let Some(depth) = state
            .depth
            .filter(|depth| self.sunk(*depth, tick) > -most_lift)
        else {
            return Flow::HandBack;
        };
        let (sunk, dt, up) = (self.sunk(depth, tick), tick.dt(), tick.up());
        let is_afloat =
            sunk < NEAR_SURFACE * tick.standing_height() && !tick.is_held(MoveButton::CROUCH.name);
        if is_afloat && tick.stick_direction() != Vec3::ZERO && Self::pull_up_onto_bank(depth, tick)
        {
            return Flow::Done;
        }
        let wanted = self.wanted_velocity(tick);
        let mut excess =
            (state.velocity - wanted).clamp_length_max(0.5 * FASTEST_MOVE) * exp(-dt / DRAG_TIME);
        if tick.stick_direction() == Vec3::ZERO {
            // A drift that went on into a bank would be lifted out of it, and sink back, by turns.
            for bank in tick.contacts().filter(|contact| !contact.is_walkable) {
                let outward = horizontal(bank.normal).normalize_or_zero();
                excess -= outward * outward.dot(excess).min(0.0);
            }
        }
        if excess.length() < SPEED_AT_REST {
            excess = Vec3::ZERO;
        }
        // It rises to where it floats, and no further.
        let to_surface = if sunk.abs() < SPEED_AT_REST * dt {
            0.0
        } else {
            (sunk / dt).max(-SINKING_SPEED)
        };
        let velocity = wanted + excess;
        state.velocity = horizontal(velocity) + up * velocity.dot(up).min(to_surface);
        tick.fly(state.velocity);
        tick.turn_toward(tick.stick_direction());
        Flow::Continue
    }
}
