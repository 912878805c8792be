//! How the player turns a 3D camera. Angles are in degrees.

use crate::runtime::MovementPlugin;
use fyrox::{core::algebra::Vector2, script::ScriptContext};
use surefoot_core::math::{limited, yaw_of, Quat, Vec3};

/// This tick's turn of the mouse or the right stick.
pub(super) struct LookInput {
    turn: Vector2<f32>,
    replayed_yaw: Option<f32>,
}

impl LookInput {
    /// That of the player who moves the camera's subject.
    pub fn of(ctx: &mut ScriptContext, seat: Option<u32>) -> Option<Self> {
        let (plugin, seat) = (
            ctx.plugins.of_type_mut::<MovementPlugin>()?,
            seat.unwrap_or(0),
        );
        Some(Self {
            turn: plugin.seats.controls_of(seat).look,
            replayed_yaw: plugin
                .overriding_intent
                .filter(|_| seat == 0)
                .map(|intent| intent.camera_yaw),
        })
    }

    pub fn yaw_after(&self, yaw: f32) -> f32 {
        self.replayed_yaw
            .filter(|yaw| yaw.is_finite())
            .unwrap_or((yaw - self.turn.x).rem_euclid(360.0))
    }

    pub fn pitch_after(&self, pitch: f32, min: f32, max: f32) -> f32 {
        let [min, max] = [min, max].map(|limit| limited(limit, -89.0, 89.0));
        limited(pitch - self.turn.y, min, max) as f32
    }
}

/// The yaw of a camera that looks the way that a character faces.
pub(super) fn yaw_along(facing: Vec3) -> f32 {
    (yaw_of(facing).to_degrees() + 180.0) as f32
}

/// A camera looks along its own +Z.
pub(super) fn rotation_of(yaw: f32, pitch: f32) -> Quat {
    Quat::from_rotation_y(f64::from(yaw + 180.0).to_radians())
        * Quat::from_rotation_x(f64::from(pitch).to_radians())
}
