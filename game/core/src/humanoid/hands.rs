//! Fingers, which all bend together: a hand is as open or as closed as the clip's.

use super::RestPose;
use crate::math::{Quat, Vec3};

/// A joint nearer to the wrist than this share of the longest finger's reach is in the palm.
const PALM: f64 = 0.35;
/// A finger whose bones are within this cosine of the hand's direction is straight.
const STRAIGHT: f64 = 0.85;

/// The fingers of a hand that was modelled open. The thumb is left alone.
#[derive(Clone, Debug, Default)]
pub(super) struct Fingers {
    /// Each finger's joints, from the knuckle out.
    pub joints: Vec<Vec<usize>>,
    /// What they bend about, at rest.
    pub axis: Vec3,
}

impl Fingers {
    /// `frame` is the forearm's, and `side` is 1 on the left and -1 on the right.
    pub fn of(rest: &RestPose, hand: usize, frame: Quat, side: f64) -> Self {
        let bones = |joint| rest.children(joint).filter(|child| rest.is_bone(*child));
        let (along, thumbward) = (frame * Vec3::Y, frame * Vec3::Z);
        // A wrist may have the palm under it.
        let mut palms = std::iter::successors(Some(hand), |joint| bones(*joint).next());
        let palm = palms
            .find(|joint| bones(*joint).count() != 1)
            .unwrap_or(hand);
        let line = |root| std::iter::successors(Some(root), |joint| bones(*joint).next()).collect();
        let mut joints: Vec<Vec<usize>> = bones(palm).map(line).collect();
        let reach = |joint: usize| (rest.at(joint) - rest.at(hand)).dot(along);
        let longest = joints
            .iter()
            .flatten()
            .map(|it| reach(*it))
            .fold(0.0, f64::max);
        for finger in &mut joints {
            finger.retain(|joint| reach(*joint) > PALM * longest);
        }
        joints.retain(|finger| {
            let [first, .., last] = finger[..] else {
                return false;
            };
            let way = (rest.at(last) - rest.at(first)).normalize_or_zero();
            way.dot(along) > STRAIGHT && !rest.is_named(first, "thumb")
        });
        Self {
            joints,
            axis: -side * thumbward,
        }
    }

    /// How far each joint is bent, given the turns from rest of the hand and of any joint.
    pub fn grip(&self, hand: Quat, turn_of: impl Fn(usize) -> Quat) -> Option<f64> {
        let bend = |from: Quat, to: Quat| {
            let turn = from.inverse() * to;
            2.0 * (turn.xyz().dot(self.axis) / turn.w).atan()
        };
        let of_finger = |finger: &Vec<usize>| {
            let [knuckle, next] = [finger[0], finger[1]].map(&turn_of);
            0.5 * (bend(hand, knuckle) + bend(knuckle, next))
        };
        let mean = self.joints.iter().map(of_finger).sum::<f64>() / self.joints.len() as f64;
        mean.is_finite().then_some(mean)
    }
}
