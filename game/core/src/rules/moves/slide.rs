//! Sliding out of a sprint.

use super::{Crouch, Sprint};
use crate::{
    math::{horizontal, turn_between, Vec3},
    portable::turn_about,
    rules::{move_state, Flow, Move, MoveButton, MovementState, Tick},
    tolerance::FIRM_PUSH,
};

/// With no `Croucher`, its height as a share of the standing one.
const HEIGHT: f64 = 0.55;
/// How fast the stick turns it, in radians a second.
const STEERING: f64 = 0.8;
/// No hill makes it faster than this, in metres a second.
const FASTEST: f64 = 40.0;

settings! {
    /// The fields of a `Slider`.
    pub struct Slide, listed by slide_fields {
        /// How fast it slows on level ground, in metres a second squared.
        braking: f32 = 4.0, from 0.0 to 1000.0 by 0.5;
        /// It ends at this speed, in metres a second.
        end_speed: f32 = 3.0, from 0.1 to 100.0 by 0.1;
    }
}

move_state! {
    pub struct SlideState {
        velocity: Vec3,
        /// It sprinted in the last tick, or before the jump that it is in.
        has_sprinted: bool,
        was_in_air: bool,
        /// This press has had its slide. With no `Croucher`, a sprint goes on under the button.
        is_spent: bool,
    }
}

impl Slide {
    /// The velocity after this tick.
    fn sped(&self, velocity: Vec3, tick: &Tick) -> Vec3 {
        let (dt, stick) = (tick.dt(), tick.stick_direction());
        let normal = tick.ground_normal().unwrap_or(tick.up());
        let pulled = velocity + horizontal(normal) * (tick.gravity() * normal.dot(tick.up()) * dt);
        let braked = pulled.clamp_length_max(
            (pulled.length() - self.braking() * dt).clamp(0.0, FASTEST.max(velocity.length())),
        );
        if tick.is_2d() || stick.length() <= FIRM_PUSH || stick.dot(braked) < 0.0 {
            return braked;
        }
        let turn = turn_between(braked, stick).clamp(-STEERING * dt, STEERING * dt);
        turn_about(tick.up(), turn) * braked
    }
}

impl Move for Slide {
    const NAME: &'static str = "ground_sliding";
    const PRIORITY: i32 = 60;
    const BUTTONS: &'static [MoveButton] = &[MoveButton::CROUCH];
    const MOVEMENT_STATE: MovementState = MovementState::GroundSliding;
    const CLIP: &'static str = "ground_slide";
    type State = SlideState;

    fn every_tick(&self, state: &mut SlideState, tick: &mut Tick) {
        state.is_spent &= tick.is_held(MoveButton::CROUCH.name);
        state.has_sprinted =
            !state.is_spent && (tick.is_on(Sprint::NAME) || state.has_sprinted && state.was_in_air);
        state.was_in_air = state.has_sprinted && tick.is_in_air();
        if !tick.is_on(Self::NAME) {
            state.velocity = Vec3::ZERO;
        }
    }

    fn wants_to_start(&self, state: &mut SlideState, tick: &mut Tick) -> bool {
        let velocity = horizontal(tick.relative_velocity()).clamp_length_max(200.0);
        let starts = state.has_sprinted
            && tick.is_grounded()
            && tick.is_held(MoveButton::CROUCH.name)
            && !tick.wants_jump()
            && velocity.length() > self.end_speed();
        if starts {
            (state.velocity, state.is_spent) = (velocity, true);
            tick.cue("slide");
        }
        starts
    }

    fn update(&self, state: &mut SlideState, tick: &mut Tick) -> Flow {
        let is_crouched = tick.is_on(Crouch::NAME);
        // Under a low roof it slides on.
        let is_low = is_crouched
            || tick.is_held(MoveButton::CROUCH.name)
            || !tick.set_height(tick.standing_height());
        if !is_low
            || !tick.is_grounded()
            || tick.wants_jump()
            || state.velocity.length() <= self.end_speed()
        {
            tick.keep_velocity(state.velocity);
            return Flow::HandBack;
        }
        if !is_crouched {
            tick.set_height(HEIGHT * tick.standing_height());
        }
        let (start, after) = (tick.feet(), self.sped(state.velocity, tick));
        let mean = 0.5 * (state.velocity + after);
        tick.walk(mean);
        tick.turn_toward(after);
        let made = horizontal(tick.feet() - start) / tick.dt();
        let is_hindered = made.dot(mean) < 0.98 * mean.length_squared()
            && tick.contacts().any(|contact| !contact.is_walkable);
        state.velocity = if is_hindered {
            made.clamp_length_max(after.length())
        } else {
            after
        };
        if !tick.is_grounded() {
            tick.keep_velocity(state.velocity);
            return Flow::Done;
        }
        Flow::Continue
    }
}
