//! How the player turns a 3D camera. Angles are in degrees.

use crate::runtime::MovementPlugin;
use fyrox::{core::algebra::Vector2, script::ScriptContext};
use surefoot_core::{
    math::{limited, yaw_of, Quat, Vec3},
    tolerance::FIRM_PUSH,
};

/// A stick is held as it was while it is within this cosine of that: 30 degrees.
const SAME_STICK: f32 = 0.866;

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

    pub fn is_turning(&self) -> bool {
        self.turn != Vector2::zeros()
    }

    #[must_use]
    pub fn only_if(self, is_allowed: bool) -> Self {
        Self {
            turn: self.turn * f32::from(is_allowed),
            replayed_yaw: self.replayed_yaw.filter(|_| is_allowed),
        }
    }
}

/// What else turns a view: the game's code, and a replay.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Aim {
    pub asked_yaw: Option<f32>,
    pub asked_pitch: Option<f32>,
    /// A replay turns the view only as its yaw changes, so that the rest can too.
    replayed_yaw: Option<f32>,
}

impl Aim {
    pub fn ask(angle: &mut Option<f32>, degrees: f32) {
        *angle = Some(degrees)
            .filter(|degrees| degrees.is_finite())
            .or(*angle);
    }

    /// The yaw and the pitch after this tick.
    pub fn after(
        &mut self,
        input: &LookInput,
        [yaw, pitch]: [f32; 2],
        limits: [f32; 2],
    ) -> [f32; 2] {
        let replayed = input.replayed_yaw.filter(|yaw| yaw.is_finite());
        let is_news = std::mem::replace(&mut self.replayed_yaw, replayed) != replayed;
        let asked = self.asked_yaw.take().or(replayed.filter(|_| is_news));
        let turn = if replayed.is_some() {
            0.0
        } else {
            input.turn.x
        };
        let [min, max] = limits.map(|limit| limited(limit, -89.0, 89.0));
        let pitch = self.asked_pitch.take().unwrap_or(pitch) - input.turn.y;
        [
            asked.unwrap_or(if turn == 0.0 {
                yaw
            } else {
                (yaw - turn).rem_euclid(360.0)
            }),
            limited(pitch, min, max) as f32,
        ]
    }
}

/// The yaw that the stick is relative to. That is the view's, but a stick that is held while the
/// view jumps or swings by itself keeps its direction until it is moved.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StickYaw {
    held: Option<Vector2<f32>>,
}

impl StickYaw {
    /// `before` is the last tick's, and `is_changing` says that the view has begun to change.
    pub fn after(
        &mut self,
        before: Option<f32>,
        view: f32,
        stick: Vector2<f32>,
        input: &LookInput,
        is_changing: bool,
    ) -> f32 {
        let way = stick.try_normalize(FIRM_PUSH as f32);
        let kept = self
            .held
            .filter(|held| way.is_some_and(|way| way.dot(held) > SAME_STICK));
        self.held = kept.or(way.filter(|_| is_changing));
        self.held
            .and(before)
            .map_or(view, |before| before - input.turn.x)
    }
}

/// The shorter turn from one angle to another.
pub(super) fn turn_to(from: f32, to: f32) -> f32 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

/// The share of its way that is gone in `dt` by what takes about `seconds` over it.
pub(super) fn share_in(dt: f64, seconds: f64) -> f32 {
    (1.0 - (-3.0 * dt / seconds.max(1e-6)).exp()) as f32
}

/// The yaw and the pitch of a view along a direction.
pub(super) fn angles_along(way: Vec3) -> [f32; 2] {
    [
        yaw_along(way),
        (-way.y).atan2(way.x.hypot(way.z)).to_degrees() as f32,
    ]
}

/// Of a view that is turned so. One that looks straight down has the yaw of the screen's top.
pub(super) fn yaw_of_view(rotation: Quat) -> f32 {
    let left = rotation * Vec3::X;
    yaw_along(left.cross(Vec3::Y))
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
