//! The one jump that every character has.

use crate::tolerance::TIME_ROUNDING;
use serde::{Deserialize, Serialize};

/// Longer ago, in seconds, than any grace period.
const LONG_AGO: f64 = 1e3;

/// How a body rises and falls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JumpArc {
    pub speed: f64,
    pub gravity: f64,
    pub max_fall_speed: f64,
    pub release: Release,
}

/// What letting go of the button does to a rise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Release {
    Nothing,
    MultipliesGravity(f64),
    LimitsSpeedTo(f64),
}

impl JumpArc {
    /// A fall with no jump to speak of.
    pub fn falling(gravity: f64, max_fall_speed: f64) -> Self {
        Self {
            speed: 0.0,
            gravity,
            max_fall_speed,
            release: Release::Nothing,
        }
    }

    pub fn speed_for_height(height: f64, gravity: f64) -> f64 {
        (2.0 * gravity * height).sqrt()
    }

    /// The rise over `dt` and the speed after it, exactly, so that the tick rate changes neither.
    /// `released_base` is the platform's speed, for a jump whose button is up.
    pub fn advance(&self, mut speed: f64, mut dt: f64, released_base: Option<f64>) -> (f64, f64) {
        let mut rise = 0.0;
        match (self.release, released_base) {
            (Release::LimitsSpeedTo(limit), Some(base)) => speed = speed.min(limit + base.max(0.0)),
            (Release::MultipliesGravity(factor), Some(_)) if speed > 0.0 => {
                let gravity = self.gravity * factor;
                let rising = dt.min(speed / gravity);
                rise = (speed - 0.5 * gravity * rising) * rising;
                speed -= gravity * rising;
                dt -= rising;
            }
            _ => {}
        }
        speed = speed.max(-self.max_fall_speed);
        let gaining = if self.gravity * dt > speed + self.max_fall_speed {
            (speed + self.max_fall_speed) / self.gravity
        } else {
            dt
        };
        let end_speed = speed - self.gravity * gaining;
        (
            rise + 0.5 * (speed + end_speed) * gaining + end_speed * (dt - gaining),
            end_speed,
        )
    }
}

/// How much a mistimed press is forgiven, in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Grace {
    /// After leaving the ground.
    pub coyote: f64,
    /// Before reaching it.
    pub buffer: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct JumpMemory {
    was_held: bool,
    since_press: f64,
    since_ground: f64,
    since_wall: f64,
    /// The side along X of the wall last pushed into, as 1 or -1.
    wall_side: f64,
    /// Jumps since it last stood or hung on anything.
    pub count: u32,
}

impl Default for JumpMemory {
    fn default() -> Self {
        Self {
            was_held: false,
            since_press: LONG_AGO,
            since_ground: LONG_AGO,
            since_wall: LONG_AGO,
            wall_side: 0.0,
            count: 0,
        }
    }
}

fn is_within(elapsed: f64, period: f64) -> bool {
    elapsed <= period + TIME_ROUNDING
}

impl JumpMemory {
    pub fn note_button(&mut self, is_held: bool, was_pressed: bool) {
        if was_pressed || is_held && !self.was_held {
            self.since_press = 0.0;
        }
        self.was_held = is_held;
    }

    /// For a fresh start, at which a button that is still down is no new press.
    pub fn with_button_only(&self) -> Self {
        Self {
            was_held: self.was_held,
            ..Self::default()
        }
    }

    pub fn is_just_pressed(&self) -> bool {
        self.since_press == 0.0
    }

    pub fn is_held(&self) -> bool {
        self.was_held
    }

    pub fn note_wall(&mut self, side: f64) {
        (self.since_wall, self.wall_side) = (0.0, side);
    }

    pub fn end_tick(&mut self, dt: f64, is_grounded: bool) {
        for timer in [
            &mut self.since_press,
            &mut self.since_ground,
            &mut self.since_wall,
        ] {
            *timer = (*timer + dt).min(LONG_AGO);
        }
        if is_grounded {
            (self.since_ground, self.since_wall, self.count) = (0.0, LONG_AGO, 0);
        }
    }

    pub fn is_wanted(&self, grace: Grace) -> bool {
        is_within(self.since_press, grace.buffer)
    }

    /// The seconds for which the last press will still be wanted.
    pub fn buffer_left(&self, grace: Grace) -> f64 {
        (grace.buffer - self.since_press).max(0.0)
    }

    pub fn has_ground(&self, grace: Grace) -> bool {
        is_within(self.since_ground, grace.coyote)
    }

    /// The side of a wall that can still be jumped from. It is noted a tick before it is used.
    pub fn wall(&self, grace: Grace, dt: f64) -> Option<f64> {
        is_within(self.since_wall, grace.coyote.max(dt)).then_some(self.wall_side)
    }

    pub fn forget_footing(&mut self) {
        (self.since_ground, self.since_wall) = (LONG_AGO, LONG_AGO);
    }

    /// Uses the press up.
    pub fn spend(&mut self) {
        self.forget_footing();
        self.since_press = LONG_AGO;
        self.count = self.count.saturating_add(1);
    }
}
