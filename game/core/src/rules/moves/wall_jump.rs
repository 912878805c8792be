//! Sliding down a wall and leaping from it, in 3D.

use super::walls::{is_wall, speed_to_rise, walls_within, Wall};
use crate::{
    math::{horizontal, Vec3},
    rules::{move_state, Flow, Move, MoveButton, MovementState, Tick},
    tolerance::{FIRM_PUSH, NEAR, POINTING, TIME_ROUNDING},
};

/// For this long after the stick has left a wall, in seconds, it can still be jumped from.
const GRACE: f64 = 0.15;
/// For this long after a leap, in seconds, the stick does nothing.
const LEAP_TIME: f64 = 0.25;
/// How fast a sliding body presses toward its wall, in metres a second, so that it follows one that leans.
const PRESSING_SPEED: f64 = 1.0;

settings! {
    /// The fields of a `WallJumper`.
    pub struct WallJump, listed by wall_jump_fields {
        /// The fastest fall with the stick into a wall, in metres a second.
        slide_speed: f32 = 2.0, from 0.0 to 100.0 by 0.1;
        /// How fast a jump leaves the wall, in metres a second.
        away_speed: f32 = 5.0, from 0.0 to 100.0 by 0.1;
        /// How high that jump rises, in metres, with the button held.
        height: f32 = 1.5, from 0.0 to 1000.0 by 0.1;
    }
}

move_state! {
    pub struct WallJumpState {
        /// Of the wall that was last pushed into, and the seconds for which that still counts.
        normal: Vec3,
        grace_left: f64,
        /// Of the last wall that it has leapt from since it stood or held on, and where that was.
        left_normal: Vec3,
        left_at: Vec3,
        leap_left: f64,
    }
}

impl WallJumpState {
    /// A wall that faces as the last did is jumped from only lower down, so one alone is not climbed.
    fn may_leap_from(&self, normal: Vec3, tick: &Tick) -> bool {
        normal.dot(self.left_normal) < POINTING
            || (tick.feet() - tick.from_world(self.left_at)).dot(tick.up()) < -NEAR
    }

    fn is_at_wall(&self) -> bool {
        self.grace_left == GRACE
    }

    fn can_leap(&self, tick: &Tick) -> bool {
        self.grace_left > 0.0 && !tick.has_footing() && self.may_leap_from(self.normal, tick)
    }

    /// Keeps the stick from cancelling a leap, and then gives it the body.
    fn go_on_leaping(&mut self, tick: &mut Tick) {
        self.leap_left -= tick.dt();
        if tick.is_taken_over() {
            self.leap_left = 0.0;
        } else if self.leap_left > TIME_ROUNDING {
            tick.scale_speed(0.0);
            tick.turn_toward(self.left_normal);
        } else {
            self.leap_left = 0.0;
            tick.keep_velocity(tick.momentum());
        }
    }

    /// Whether the body will reach a wall while a press is still remembered.
    fn is_nearing_wall(&self, tick: &mut Tick) -> bool {
        let ahead = horizontal(tick.velocity()) * (tick.jump_buffer_left() - tick.dt()).max(0.0);
        let wall = tick.sweep(ahead, ahead.length().min(100.0)).filter(is_wall);
        wall.is_some_and(|wall| {
            tick.is_pushing(-wall.normal) && self.may_leap_from(wall.normal, tick)
        })
    }
}

fn wall_pushed_into(tick: &mut Tick) -> Option<Wall> {
    if tick.stick_direction().length() <= FIRM_PUSH {
        return None;
    }
    let mut walls = walls_within(tick, NEAR);
    let stick = tick.stick_direction();
    walls.sort_by(|a, b| a.normal.dot(stick).total_cmp(&b.normal.dot(stick)));
    walls
        .into_iter()
        .find(|wall| tick.is_pushing(-wall.normal) && wall.is_tall(tick))
}

impl Move for WallJump {
    const NAME: &'static str = "wall_sliding";
    const PRIORITY: i32 = 70;
    const BUTTONS: &'static [MoveButton] = &[MoveButton::JUMP];
    const MOVEMENT_STATE: MovementState = MovementState::WallSliding;
    const WORKS_IN_2D: bool = false;
    const CLIP: &'static str = "wall_slide";
    type State = WallJumpState;

    fn every_tick(&self, state: &mut WallJumpState, tick: &mut Tick) {
        if tick.is_grounded() || tick.has_a_hold() {
            *state = WallJumpState::default();
            return;
        }
        if state.leap_left > 0.0 {
            state.go_on_leaping(tick);
        }
        state.grace_left = (state.grace_left - tick.dt()).max(0.0);
        let wall = tick.is_in_air().then(|| wall_pushed_into(tick)).flatten();
        let is_leaving =
            |wall: &Wall| state.leap_left > 0.0 && wall.normal.dot(state.left_normal) > POINTING;
        if let Some(wall) = wall.filter(|wall| !is_leaving(wall)) {
            (state.normal, state.grace_left) = (wall.normal, GRACE);
        }
        if state.can_leap(tick) || tick.wants_jump() && state.is_nearing_wall(tick) {
            tick.offer_jump();
        }
    }

    fn wants_to_start(&self, state: &mut WallJumpState, tick: &mut Tick) -> bool {
        if tick.wants_jump() && tick.has_footing() {
            return false;
        }
        state.is_at_wall() && tick.is_falling()
            || tick.wants_jump() && tick.is_in_air() && state.can_leap(tick)
    }

    fn update(&self, state: &mut WallJumpState, tick: &mut Tick) -> Flow {
        let (normal, up) = (state.normal, tick.up());
        let along = tick.stick_direction().reject_from_normalized(normal) * tick.stick_speed();
        if tick.wants_jump() && state.can_leap(tick) {
            let along = horizontal(tick.relative_velocity()).reject_from_normalized(normal);
            tick.set_momentum(normal * self.away_speed() + along.clamp_length_max(100.0));
            tick.jump(speed_to_rise(self.height(), tick));
            tick.scale_speed(0.0);
            tick.turn_toward(normal);
            (state.left_normal, state.left_at) = (normal, tick.to_world(tick.feet()));
            (state.grace_left, state.leap_left) = (0.0, LEAP_TIME);
            return Flow::HandBack;
        }
        if !state.is_at_wall() || !tick.is_falling() {
            return Flow::HandBack;
        }
        let fall = (tick.gravity() * tick.dt() - tick.momentum().dot(up)).min(self.slide_speed());
        tick.fly(along.clamp_length_max(100.0) - normal * PRESSING_SPEED - up * fall);
        tick.turn_toward(-normal);
        Flow::until(tick.is_grounded())
    }
}
