//! What a character is asked to do.

use super::Buttons;
use crate::{
    math::{Vec2, Vec3},
    portable::sin_cos,
    tolerance::{FIRM_PUSH, POINTING},
};
use nalgebra::Vector2;
use serde::{Deserialize, Serialize};

/// All that a character is asked to do in one tick, by a player, a replay or other code.
///
/// ```
/// let leap_right = surefoot::Intent::moving(1.0, 0.0).with_jump(true);
/// assert!(leap_right.jump_held);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Intent {
    /// Right and forward, clamped to length 1. Forward is also up on a wall or a ladder. In 2D,
    /// right is +X.
    pub stick: Vector2<f32>,
    /// In 3D, the turn of the stick about the character's up, in degrees. At 0 forward is -Z and right is +X.
    pub camera_yaw: f32,
    /// The jump button is down. It counts as a press on the first tick that it is.
    pub jump_held: bool,
    /// The jump button went down since the last tick, even if it is up again.
    pub jump_pressed: bool,
    /// Go at walking speed.
    pub walk: bool,
    /// The moves' buttons that are down.
    pub(crate) held: Buttons,
    /// Those that went down since the last tick.
    pub(crate) pressed: Buttons,
}

impl Intent {
    /// The stick alone.
    pub fn moving(right: f32, forward: f32) -> Self {
        Self {
            stick: Vector2::new(right, forward),
            ..Self::default()
        }
    }

    /// With the jump button down, or up.
    #[must_use]
    pub fn with_jump(self, jump_held: bool) -> Self {
        Self { jump_held, ..self }
    }

    /// With the walk button down, or up.
    #[must_use]
    pub fn with_walk(self, walk: bool) -> Self {
        Self { walk, ..self }
    }

    /// With a move's button, such as `"crouch"`, down or up. It counts as a press on the first
    /// tick that it is down. `"jump"` and `"walk"` are buttons too.
    #[must_use]
    pub fn with_button(mut self, name: &'static str, is_down: bool) -> Self {
        match name {
            "jump" => self.jump_held = is_down,
            "walk" => self.walk = is_down,
            _ if is_down => self.held = self.held.with(Buttons::declare(name)),
            _ => self.held = self.held.without(Buttons::named(name)),
        }
        self
    }

    /// With a button that went down since the last tick, even if it is up again.
    #[must_use]
    pub fn with_press(mut self, name: &'static str) -> Self {
        match name {
            "jump" => self.jump_pressed = true,
            "walk" => self.walk = true,
            _ => self.pressed = self.pressed.with(Buttons::declare(name)),
        }
        self
    }

    /// Whether the button of this name is down.
    #[inline]
    pub fn is_held(&self, name: &str) -> bool {
        match name {
            "jump" => self.jump_held,
            "walk" => self.walk,
            _ => self.held.has(name),
        }
    }

    /// Whether the button of this name went down since the last tick, even if it is up again.
    pub fn is_pressed(&self, name: &str) -> bool {
        match name {
            "jump" => self.jump_pressed,
            _ => self.pressed.has(name),
        }
    }

    /// The moves' buttons that are down, or went down.
    #[doc(hidden)]
    pub fn move_buttons(&self) -> Buttons {
        self.held.with(self.pressed)
    }

    /// Where the stick points, along a body's own axes.
    #[doc(hidden)]
    pub fn direction(&self, is_2d: bool) -> Vec3 {
        Wish::new(self, is_2d).direction
    }

    /// The same a tick later: a press counts once.
    #[must_use]
    pub fn without_presses(self) -> Self {
        Self {
            jump_pressed: false,
            pressed: Buttons::NONE,
            ..self
        }
    }

    /// With a press for each button that is down now and was not `earlier`, and with the presses
    /// of `earlier`, which no tick has had yet.
    #[must_use]
    pub fn following(self, earlier: Self) -> Self {
        Self {
            jump_pressed: self.jump_pressed
                || earlier.jump_pressed
                || self.jump_held && !earlier.jump_held,
            pressed: self
                .pressed
                .with(earlier.pressed)
                .with(self.held.without(earlier.held)),
            ..self
        }
    }

    /// With the stick turned by `camera_yaw` degrees.
    #[must_use]
    pub fn with_camera_yaw(self, camera_yaw: f32) -> Self {
        Self { camera_yaw, ..self }
    }
}

/// An intent, made safe and turned into the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wish {
    pub stick: Vec2,
    /// The stick's length.
    pub strength: f64,
    /// Horizontal, and as long as the stick.
    pub direction: Vec3,
    /// The unit vector along that, if the stick is pushed at all.
    pub heading: Vec3,
    /// The horizontal unit vector that the stick's forward is along, in 3D.
    pub view: Vec3,
    pub walk: bool,
}

impl Wish {
    #[inline(always)]
    pub fn new(intent: &Intent, is_2d: bool) -> Self {
        // Adding zero turns -0 into 0, as a recording does.
        let finite = |value: f32| {
            if value.is_finite() {
                f64::from(value) + 0.0
            } else {
                0.0
            }
        };
        let asked = Vec2::new(finite(intent.stick.x), finite(intent.stick.y));
        // A full stick is rounded to either side of one, so a branch on it would be mispredicted.
        let length = asked.length();
        let inverse = length.recip();
        let (stick, strength) = (asked * inverse.min(1.0), length.min(1.0));
        let yaw = finite(intent.camera_yaw);
        let (sin, cos) = if yaw == 0.0 {
            (0.0, 1.0)
        } else {
            sin_cos(yaw.to_radians())
        };
        let direction = if is_2d {
            Vec3::X * stick.x
        } else {
            Vec3::new(
                stick.x * cos - stick.y * sin,
                0.0,
                -stick.x * sin - stick.y * cos,
            )
        };
        Self {
            stick,
            strength,
            direction,
            heading: direction * inverse.max(1.0),
            view: Vec3::new(-sin, 0.0, -cos),
            walk: intent.walk,
        }
    }

    /// Whether the stick is held within 60 degrees of `earlier`.
    pub fn is_held_toward(&self, earlier: [f64; 2]) -> bool {
        let earlier = Vec2::from_array(earlier);
        self.strength > FIRM_PUSH
            && self.stick.dot(earlier) > POINTING * self.strength * earlier.length()
    }

    /// Whether the stick points within 60 degrees of the horizontal unit vector `way`.
    pub fn pushes(&self, way: Vec3) -> bool {
        self.strength > FIRM_PUSH && self.direction.dot(way) > POINTING * self.strength
    }
}
