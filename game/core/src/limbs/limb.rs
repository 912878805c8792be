//! Limbs as the clips have posed them, and as they are to be drawn.

use crate::{
    animation::Footwork,
    math::{Pose, Quat, Vec3},
    rules::{Intent, Motion, Rules},
    world::{Clock, World},
};

/// The time constant, in seconds, with which the body settles and a limb lets go.
pub(super) const SETTLING_TIME: f64 = 0.07;

/// A limb that is this near its animated place, in metres or about in radians, is left alone.
pub(super) const UNSEEN: f64 = 2e-4;

/// The number of points in a sole's rim.
pub const RIM: usize = 16;

/// A leg or an arm, as the clips have posed it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limb {
    /// The hip or the shoulder.
    pub root: Vec3,
    /// The knee or the elbow.
    pub middle: Vec3,
    /// The ankle or the wrist.
    pub end: Vec3,
    /// A sole's heel, ball and tip. For a hand, its middle, a point of its palm, and its middle again.
    pub touches: [Vec3; 3],
    /// The outermost vertices of a sole. One is lowest however the foot rolls.
    pub rim: [Vec3; RIM],
    /// The skin gives its heel to the shin, so the foot cannot stand on that alone.
    pub has_soft_heel: bool,
}

impl Limb {
    pub(super) fn map(&self, place: impl Fn(Vec3) -> Vec3) -> Self {
        Self {
            root: place(self.root),
            middle: place(self.middle),
            end: place(self.end),
            touches: self.touches.map(&place),
            rim: self.rim.map(&place),
            has_soft_heel: self.has_soft_heel,
        }
    }

    pub(super) fn length(&self) -> f64 {
        self.root.distance(self.middle) + self.middle.distance(self.end)
    }
}

/// The upper body, as the clips have posed it.
#[derive(Clone, Copy, Debug)]
pub struct Trunk<'a> {
    /// The joints from the waist to the chest.
    pub spine: &'a [Vec3],
    /// The middle of the head.
    pub head: Vec3,
    pub head_radius: f64,
}

/// What is drawn in one frame, before it is corrected.
pub struct AnimatedPose<'a> {
    pub rules: &'a Rules,
    pub motion: &'a Motion,
    pub intent: &'a Intent,
    pub footwork: Footwork,
    pub look_target: Option<Vec3>,
    pub world: &'a World,
    pub clock: Clock,
    /// How far the frame is through the last tick, from 0 to 1.
    pub share: f64,
    pub feet: Vec3,
    pub facing: Vec3,
    pub legs: [Limb; 2],
    /// These two are needed only while the poser asks for them, or there is something to look at.
    pub trunk: Option<Trunk<'a>>,
    pub arms: Option<[Limb; 2]>,
    /// The heights of the tops of the held ladder's rungs, along it from its middle, if they are known.
    pub rungs: &'a [f64],
}

impl AnimatedPose<'_> {
    /// By the world's clock.
    pub(super) fn time(&self) -> f64 {
        let Clock { before, now } = self.clock;
        before + (now - before) * self.share
    }
}

/// Where one limb is drawn, from where it is animated once the body has been moved.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reach {
    pub offset: Vec3,
    /// Of a foot.
    pub turn: Quat,
    /// Where a hand's fingers point, or the side to which a knee bends.
    pub aim: Vec3,
    /// How far a hold has taken the limb over from the clips, from 0 to 1.
    pub grip: f64,
}

impl Reach {
    pub(super) fn approach(&mut self, other: &Self, share: f64) {
        *self = Self {
            offset: self.offset.lerp(other.offset, share),
            turn: self.turn.lerp(other.turn, share),
            aim: other.aim,
            grip: self.grip + (other.grip - self.grip) * share,
        };
    }

    pub(super) fn let_go(&mut self, share: f64) {
        let aim = self.aim;
        self.approach(
            &Self {
                aim,
                ..Self::default()
            },
            share,
        );
    }

    pub(super) fn is_seen(&self) -> bool {
        self.offset.length_squared() + self.turn.xyz().length_squared() + self.grip * self.grip
            > UNSEEN * UNSEEN
    }
}

/// The legs come first.
pub(super) fn limb_of<'a>(frame: &'a AnimatedPose, index: usize) -> Option<&'a Limb> {
    frame
        .legs
        .get(index)
        .or_else(|| frame.arms.as_ref()?.get(index - 2))
}

/// The level direction from the body's middle to a limb's side.
pub(super) fn outward(frame: &AnimatedPose, index: usize) -> Vec3 {
    let side = frame.facing.cross(Vec3::Y);
    let pair = limb_of(frame, index).zip(limb_of(frame, index ^ 1));
    side * pair.map_or(1.0, |(own, other)| {
        (own.root - other.root).dot(side).signum()
    })
}

pub(super) fn moved(limb: &Limb, pose: &Pose) -> Limb {
    limb.map(|point| pose.transform_point(point))
}
