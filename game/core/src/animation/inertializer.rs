//! Inertialization: the animation switches at once, and its difference from the pose that was
//! shown dies away, starting at the speed that each joint had. Unlike a cross-fade, it can be
//! interrupted at any moment and samples only the new clip.

use crate::math::{Quat, Vec3};
use std::ops::RangeInclusive;

/// How long a difference may take to die away, in seconds.
const DURATION: RangeInclusive<f64> = 0.12..=0.4;

/// A joint in its parent's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointPose {
    pub position: Vec3,
    pub rotation: Quat,
}

/// A difference, and how fast it changes.
#[derive(Clone, Copy, Debug, Default)]
struct Offset {
    value: Vec3,
    rate: Vec3,
}

impl Offset {
    /// Follows the cubic that comes to rest at zero in `left` seconds: no curve does so with less
    /// acceleration.
    fn decay(&mut self, left: f64, dt: f64) {
        let (x, v, t) = (self.value, self.rate * left, (dt / left).min(1.0));
        let (square, cube) = (-3.0 * x - 2.0 * v, 2.0 * x + v);
        self.value = x + (v + (square + cube * t) * t) * t;
        self.rate = (v + (2.0 * square + 3.0 * cube * t) * t) / left;
    }

    /// The least time for that in which it accelerates no harder than `most`.
    fn time_needed(&self, most: f64) -> f64 {
        let (x, v) = (self.value.length(), self.rate.length());
        (2.0 * v + (4.0 * v * v + 6.0 * most * x).sqrt()) / most
    }

    /// Aims at being `next` after a step. With no earlier value, it is taken to be at rest.
    fn restart(&mut self, next: Vec3, has_value: bool, dt: f64) {
        if !has_value {
            self.value = next;
        }
        self.rate = (next - self.value) / dt;
    }
}

#[derive(Clone, Debug)]
struct Joint {
    /// As it was shown in the last step, and in the one before.
    shown: [JointPose; 2],
    position: Offset,
    /// A scaled axis, which is applied after the clip's rotation.
    rotation: Offset,
    /// The last switch has changed its animation.
    has_switched: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Phase {
    /// Nothing has been shown that the pose must follow from.
    #[default]
    Fresh,
    Switched,
    /// The new animation's own speed is known only from its second step, and its blend may jump in
    /// that one, as on landing.
    SecondStep,
    ThirdStep,
    Running,
}

/// What one skeleton remembers.
#[derive(Clone, Debug, Default)]
pub struct Inertializer {
    joints: Vec<Joint>,
    phase: Phase,
    /// Seconds until no difference is left.
    left: f64,
    least_seconds: f64,
    acceleration: f64,
}

impl Inertializer {
    /// Adds a joint that is at rest in a pose.
    pub fn add(&mut self, pose: JointPose) {
        self.joints.push(Joint {
            shown: [pose; 2],
            position: Offset::default(),
            rotation: Offset::default(),
            has_switched: false,
        });
    }

    /// The next poses of some `joints` are of another animation. The difference takes at least
    /// `least_seconds`, and as long as it needs to add no more than `acceleration` to any joint, in
    /// radians a second squared.
    pub fn switch(
        &mut self,
        joints: impl IntoIterator<Item = bool>,
        acceleration: f64,
        least_seconds: f64,
    ) {
        if !self.has_shown() {
            return;
        }
        let is_unfinished = self.phase != Phase::Running;
        for (joint, has_switched) in self.joints.iter_mut().zip(joints) {
            joint.has_switched = has_switched || joint.has_switched && is_unfinished;
        }
        self.phase = Phase::Switched;
        (self.acceleration, self.least_seconds) = (acceleration.max(1.0), least_seconds);
    }

    /// The next poses are shown as they are.
    pub fn cut(&mut self) {
        (self.phase, self.left) = (Phase::Fresh, 0.0);
    }

    /// Whether the next poses follow from any.
    pub fn has_shown(&self) -> bool {
        self.phase != Phase::Fresh
    }

    /// Takes the pose of each joint as the clips have it.
    pub fn step(&mut self, poses: impl Iterator<Item = JointPose> + Clone, dt: f64) {
        let phase = self.phase;
        if !matches!(phase, Phase::Fresh | Phase::Running) {
            self.restart(poses.clone(), phase != Phase::Switched, dt);
        }
        let left = self.left;
        for (joint, mut pose) in self.joints.iter_mut().zip(poses) {
            if left > 0.0 {
                joint.position.decay(left, dt);
                joint.rotation.decay(left, dt);
                pose.position += joint.position.value;
                pose.rotation = Quat::from_scaled_axis(joint.rotation.value) * pose.rotation;
            }
            if phase == Phase::Fresh {
                (joint.position, joint.rotation) = Default::default();
                joint.shown[0] = pose;
            }
            joint.shown = [pose, joint.shown[0]];
        }
        self.left = (left - dt).max(0.0);
        self.phase = match phase {
            Phase::Switched => Phase::SecondStep,
            Phase::SecondStep => Phase::ThirdStep,
            _ => Phase::Running,
        };
    }

    /// Each joint as it is to be shown after the last step.
    pub fn shown(&self) -> impl Iterator<Item = JointPose> + '_ {
        self.joints.iter().map(|joint| joint.shown[0])
    }

    /// Sets each difference so that its joint would go on as it was going.
    fn restart(&mut self, poses: impl Iterator<Item = JointPose>, has_values: bool, dt: f64) {
        let mut needed = *DURATION.start();
        for (joint, pose) in self.joints.iter_mut().zip(poses) {
            if !joint.has_switched {
                needed = needed.max(self.left);
                continue;
            }
            let [last, before] = joint.shown;
            let position = 2.0 * last.position - before.position - pose.position;
            let coasted = last.rotation * before.rotation.inverse() * last.rotation;
            let turn = (coasted * pose.rotation.inverse()).normalize();
            // Of a turn's two signs: the shorter way at first, and then the same way.
            let near = match has_values {
                true => Quat::from_scaled_axis(joint.rotation.value),
                false => Quat::IDENTITY,
            };
            let turn = if turn.dot(near) < 0.0 { -turn } else { turn };
            joint.position.restart(position, has_values, dt);
            joint
                .rotation
                .restart(turn.to_scaled_axis(), has_values, dt);
            needed = needed.max(joint.rotation.time_needed(self.acceleration));
        }
        self.left = needed.min(*DURATION.end()).max(self.least_seconds);
    }
}
