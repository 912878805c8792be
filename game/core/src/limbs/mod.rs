//! Puts a drawn body's feet and hands on what it stands on or holds. It reads the rules' state and
//! never changes it.
//!
//! Everything here is in the body's own frame and as it is drawn, part of the way through a tick.

mod footholds;
mod holds;
mod limb;
mod soles;
mod surroundings;
#[cfg(test)]
mod tests;
pub(crate) mod two_bone;

use crate::{
    math::{Pose, Quat, Vec3},
    motor::Scratch,
    rules::{Mode, Motion},
    tilt::Tilt,
    world::{Clock, Neighbourhood},
};
use footholds::Support;
use holds::Hold;
use limb::{limb_of, outward, Reach, SETTLING_TIME};
pub use limb::{AnimatedPose, Limb};
use soles::Sole;
use surroundings::Surroundings;

/// What to do to the pose.
#[derive(Clone, Copy, Debug)]
pub struct Correction {
    /// For each leg and then each arm, the whole turn of its upper bone, its lower bone and its end.
    pub turns: [Option<[Quat; 3]>; 4],
    /// The move of the whole model after those.
    pub body: Pose,
}

/// What one character's drawing remembers from frame to frame.
#[derive(Clone, Debug, Default)]
pub struct Poser {
    /// The time and the feet of the last frame.
    last: Option<(f64, Vec3)>,
    tilt: Tilt,
    shift: Vec3,
    /// About the body's centre.
    lean: Quat,
    reaches: [Reach; 4],
    soles: [Sole; 2],
    holds: [Option<Hold>; 4],
    neighbourhood: Neighbourhood,
}

impl Poser {
    pub fn needs_arms(&self, motion: &Motion) -> bool {
        Support::is_in(motion) || self.reaches[2..].iter().any(Reach::is_seen)
    }

    pub fn correct(&mut self, frame: &AnimatedPose, scratch: &mut Scratch) -> Correction {
        let tilt = frame.motion.tilt;
        let reframe = tilt.rotation().inverse() * self.tilt.rotation();
        self.last = self.last.map(|(time, feet)| (time, reframe * feet));
        let dt = self.advance(frame);
        self.tilt = tilt;
        scratch.nearby.neighbourhood.take_over(&self.neighbourhood);
        let mut around = Surroundings::new(frame, scratch, dt, reframe);
        let settling = around.share_of(SETTLING_TIME);
        let centre = frame.rules.hull.centre(frame.feet);
        let support = Support::of(frame, &mut around);
        let (shift, lean) = support
            .as_ref()
            .map_or_else(|| soles::posture(frame), |support| support.posture(frame));
        let height = self.shift.y;
        self.shift = self.shift.lerp(shift, settling);
        self.lean = self.lean.lerp(lean, settling);
        let body =
            |poser: &Self| Pose::from_parts(centre + poser.shift - poser.lean * centre, poser.lean);

        let mut first_free = 0;
        match (&support, frame.motion.mode) {
            (Some(support), _) => {
                let body = body(self);
                holds::take(
                    &mut self.holds,
                    &mut self.reaches,
                    support,
                    &body,
                    frame,
                    &mut around,
                );
                first_free = 4;
            }
            (None, Mode::Ground(_) | Mode::Slide(_)) => {
                self.shift.y = 0.0;
                let body = body(self);
                let (soles, reaches) = (&mut self.soles, &mut self.reaches);
                self.shift.y = soles::plant(soles, reaches, &body, height, frame, &mut around);
                first_free = 2;
            }
            _ => {}
        }
        if first_free != 2 {
            self.soles = Default::default();
        }
        if first_free != 4 {
            self.holds = Default::default();
        }
        self.reaches[first_free..]
            .iter_mut()
            .for_each(|reach| reach.let_go(settling));
        self.neighbourhood.take_over(&scratch.nearby.neighbourhood);

        let body = body(self);
        let turns = std::array::from_fn(|index| self.turns_of(index, frame));
        let is_sound = body.translation.is_finite()
            && turns
                .iter()
                .flatten()
                .flatten()
                .all(|turn: &Quat| turn.is_finite());
        if !is_sound {
            *self = Self::default();
            return Correction {
                turns: [None; 4],
                body: Pose::IDENTITY,
            };
        }
        Correction { turns, body }
    }

    /// Returns the seconds since the last frame. After a teleport all is forgotten, and settles at once.
    fn advance(&mut self, frame: &AnimatedPose) -> f64 {
        let Clock { before, now } = frame.clock;
        let time = before + (now - before) * frame.share;
        let is_continued = |(last, feet): &(f64, Vec3)| {
            let way = frame.motion.velocity.length() * (time - last).max(0.0);
            feet.distance(frame.feet) < frame.rules.hull.height + way
        };
        let last = self.last.filter(is_continued).map(|(last, _)| last);
        if last.is_none() {
            *self = Self::default();
        }
        // In a pause the share goes round and round.
        self.last = Some((last.map_or(time, |last| last.max(time)), frame.feet));
        last.map_or(1.0, |last| (time - last).max(0.0))
    }

    fn turns_of(&self, index: usize, frame: &AnimatedPose) -> Option<[Quat; 3]> {
        let reach = Some(&self.reaches[index]).filter(|reach| reach.is_seen())?;
        let limb = limb_of(frame, index)?;
        let (back, is_leg) = (self.lean.inverse(), index < 2);
        let out = outward(frame, index);
        let (natural, held) = match is_leg {
            true => (frame.facing, frame.facing + out * 0.8 + Vec3::Y * 0.4),
            false => (-frame.facing, out * 0.7 - Vec3::Y - frame.facing * 0.4),
        };
        let bend = two_bone::Bend {
            natural,
            wanted: held,
            share: reach.grip,
        };
        let [upper, lower] = two_bone::solve(limb, limb.end + back * reach.offset, &bend);
        let end = if is_leg {
            back * reach.turn * self.lean
        } else {
            let fingers = lower * (limb.touches[0] - limb.end);
            Quat::IDENTITY.lerp(two_bone::arc(fingers, back * reach.aim), reach.grip) * lower
        };
        Some([upper, lower, end])
    }
}
