//! Limbs as the clips have posed them, and as they are to be drawn.

use crate::{
    math::{Pose, Quat, Vec3},
    rules::{Motion, Rules},
    world::{Clock, World},
};

/// The time constant, in seconds, with which the body settles and a limb lets go.
pub(super) const SETTLING_TIME: f64 = 0.07;

/// A limb that is this near its animated place, in metres or about in radians, is left alone.
pub(super) const UNSEEN: f64 = 2e-4;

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
}

impl Limb {
    pub(super) fn length(&self) -> f64 {
        self.root.distance(self.middle) + self.middle.distance(self.end)
    }
}

/// What is drawn in one frame, before it is corrected.
pub struct AnimatedPose<'a> {
    pub rules: &'a Rules,
    pub motion: &'a Motion,
    pub world: &'a World,
    pub clock: Clock,
    /// How far the frame is through the last tick, from 0 to 1.
    pub share: f64,
    pub feet: Vec3,
    pub facing: Vec3,
    pub legs: [Limb; 2],
    /// They are needed only while the poser asks for them.
    pub arms: Option<[Limb; 2]>,
    /// The heights of the tops of the held ladder's rungs, along it from its middle, if they are known.
    pub rungs: &'a [f64],
}

/// Where one limb is drawn, from where it is animated once the body has been moved.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reach {
    pub offset: Vec3,
    /// Of a foot.
    pub turn: Quat,
    /// Where a hand's fingers point.
    pub aim: Vec3,
    /// How far a hold has taken the limb over from the clips, from 0 to 1.
    pub grip: f64,
}

impl Reach {
    pub(super) fn let_go(&mut self, share: f64) {
        self.offset *= 1.0 - share;
        self.turn = self.turn.lerp(Quat::IDENTITY, share);
        self.grip *= 1.0 - share;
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
    let place = |point| pose.transform_point(point);
    Limb {
        root: place(limb.root),
        middle: place(limb.middle),
        end: place(limb.end),
        touches: limb.touches.map(place),
    }
}
