use fyrox::core::algebra::Vector2;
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
    /// In 3D, the turn of the stick about Y, in degrees. At 0 forward is -Z and right is +X.
    pub camera_yaw: f32,
    /// The jump button is down. It counts as a press on the first tick that it is.
    pub jump_held: bool,
    /// The jump button went down since the last tick, even if it is up again.
    pub jump_pressed: bool,
    /// Go at walking speed.
    pub walk: bool,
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

    /// With the stick turned by `camera_yaw` degrees.
    #[must_use]
    pub fn with_camera_yaw(self, camera_yaw: f32) -> Self {
        Self { camera_yaw, ..self }
    }
}
