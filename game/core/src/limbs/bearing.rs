//! How a body carries itself: legs turned to the travel, a lean, and a head that looks at something.

use super::{limb::Trunk, surroundings::Surroundings, AnimatedPose};
use crate::{
    math::{horizontal, turn_between, Pose, Quat, Vec2, Vec3},
    rules::MovementState,
};
use std::f64::consts::PI;

/// Slower than this, in heights of the body a second, it stands.
const LEAST_SPEED: f64 = 0.04;
/// The hips take this share of the turn toward the travel, and the feet's paths the rest.
const HIPS_SHARE: f64 = 0.7;
/// Further round than this, in radians, the body is reversing and the legs do not follow.
const FURTHEST_TRAVEL: f64 = 1.95;
/// How far the hips stay behind a turn on the spot, in radians.
const MOST_LAG: f64 = 0.6;
/// Radians of lean for each metre a second, and each metre a second squared, of a body 1.8 m high.
const LEAN_BY_SPEED: f64 = 0.008;
const LEAN_BY_ACCELERATION: f64 = 0.016;
const MOST_LEAN: f64 = 0.24;
/// How far it looks to a side, and up or down, in radians. It does not try for what is behind it.
const FURTHEST_LOOK: Vec2 = Vec2::new(1.35, 0.75);
const BEHIND: f64 = 2.3;
/// The chest's share of a look.
const CHEST_SHARE: f64 = 0.35;
/// Time constants, in seconds.
const TURNING_TIME: f64 = 0.09;
const LEANING_TIME: f64 = 0.11;
const LOOKING_TIME: f64 = 0.12;
/// A turn of fewer radians is not drawn.
const UNSEEN: f64 = 2e-3;

#[derive(Clone, Debug, Default)]
pub(super) struct Bearing {
    /// From the facing, in radians: of the hips, and of the line that the feet step along.
    hips: f64,
    steps: f64,
    /// In the last frame.
    facing: Option<Vec3>,
    /// It trails the velocity, by an amount that gives the acceleration.
    trailing: Option<Vec3>,
    /// The way that the head is moved, by the lean's radians.
    lean: Vec3,
    /// Round and up, in radians.
    look: Vec2,
}

/// The body's velocity along the ground, or zero if it stands.
pub(super) fn travel_of(frame: &AnimatedPose, around: &Surroundings) -> Vec3 {
    let travel = horizontal(around.velocity);
    let moves = travel.length() > LEAST_SPEED * frame.rules.hull.height;
    if moves {
        travel
    } else {
        Vec3::ZERO
    }
}

impl Bearing {
    pub fn bends_trunk(&self) -> bool {
        self.hips.abs() + self.look.length() > UNSEEN
    }

    pub fn advance(&mut self, frame: &AnimatedPose, around: &Surroundings) {
        let state = frame.motion.state();
        let is_walking = state == MovementState::Grounded;
        let is_free =
            is_walking || matches!(state, MovementState::Jumping | MovementState::Falling);
        let travel = travel_of(frame, around);
        let spun = self.facing.replace(frame.facing).map_or(0.0, |before| {
            turn_between(around.carried_way(before, frame.feet), frame.facing)
        });
        if is_walking && travel == Vec3::ZERO {
            let furthest = MOST_LAG.max(self.hips.abs());
            self.hips = (self.hips - spun).clamp(-furthest, furthest);
        }
        // In the air, what throws or carries a body is no reason to turn its legs.
        let steps = is_free && travel != Vec3::ZERO && frame.motion.run.value > 0.0;
        let angle = if steps {
            turn_between(frame.footwork.way(frame.facing), travel)
        } else {
            0.0
        };
        let angle = angle * ((PI - angle.abs()) / (PI - FURTHEST_TRAVEL)).min(1.0);
        let turning = around.share_of(TURNING_TIME);
        self.hips += (HIPS_SHARE * angle - self.hips) * turning;
        self.steps += ((1.0 - HIPS_SHARE) * angle - self.steps) * turning;

        let leaning = around.share_of(LEANING_TIME);
        let trailing = self.trailing.unwrap_or(travel).lerp(travel, leaning);
        let acceleration = (travel - trailing) / LEANING_TIME;
        let lean = (travel * LEAN_BY_SPEED + acceleration * LEAN_BY_ACCELERATION)
            * (1.8 / frame.rules.hull.height);
        let lean = lean.clamp_length_max(if is_walking { MOST_LEAN } else { 0.0 });
        (self.trailing, self.lean) = (Some(trailing), self.lean.lerp(lean, leaning));

        let look = wanted_look(frame).unwrap_or_default();
        self.look = self.look.lerp(look, around.share_of(LOOKING_TIME));
    }

    /// The move of the whole body, which keeps its feet's place.
    pub fn stance(&self, feet: Vec3) -> Pose {
        let turn =
            Quat::from_scaled_axis(Vec3::Y.cross(self.lean)) * Quat::from_rotation_y(self.hips);
        about(feet, turn)
    }

    /// What takes a foot, which is so far from its hip, onto the line of the steps.
    pub fn sidestep(&self, from_hip: Vec3, frame: &AnimatedPose) -> Vec3 {
        let way = Quat::from_rotation_y(self.hips) * frame.footwork.way(frame.facing);
        (Quat::from_rotation_y(self.steps) * way - way) * from_hip.dot(way)
    }

    /// The whole turns of the chest and of the head, before the body's own. They undo that of the hips.
    pub fn trunk_turns(&self, facing: Vec3, is_chest_free: bool) -> [Quat; 2] {
        let chest = if is_chest_free { CHEST_SHARE } else { 0.0 };
        [chest, 1.0].map(|share| {
            Quat::from_rotation_y(share * self.look.x - self.hips)
                * Quat::from_axis_angle(facing.cross(Vec3::Y), share * self.look.y)
        })
    }
}

fn wanted_look(frame: &AnimatedPose) -> Option<Vec2> {
    let target = frame.look_target.filter(|_| !frame.motion.is_inert())?;
    let way = target - frame.trunk.as_ref()?.head;
    let round = turn_between(frame.facing, horizontal(way));
    let look = Vec2::new(round, way.y.atan2(horizontal(way).length()));
    (round.abs() < BEHIND).then(|| look.clamp(-FURTHEST_LOOK, FURTHEST_LOOK))
}

pub(super) fn about(pivot: Vec3, turn: Quat) -> Pose {
    Pose::from_parts(pivot - turn * pivot, turn)
}

impl Trunk<'_> {
    /// Shares a turn of the chest among the spine's joints. Returns each one's, and the chest's move.
    pub(super) fn bent(&self, turn: Quat) -> (Quat, Pose) {
        let each = Quat::from_scaled_axis(turn.to_scaled_axis() / self.spine.len().max(1) as f64);
        let joints = self.spine.iter();
        let chest = joints.fold(Pose::IDENTITY, |above, joint| above * about(*joint, each));
        (each, chest)
    }
}
