//! Fits a drawn body to the world: its feet and hands on what it stands on, holds or is about to
//! meet, and its trunk to its travel and under roofs. It reads the rules' state and never changes it.
//!
//! Everything here is in the body's own frame and as it is drawn, part of the way through a tick.

mod anticipation;
mod arms;
mod bearing;
mod ducking;
mod foot;
mod footfalls;
mod footholds;
mod forecast;
mod hips;
mod holds;
mod limb;
mod soles;
mod surroundings;
#[cfg(test)]
mod tests;
mod treads;
pub(crate) mod two_bone;

use crate::{
    math::{Pose, Quat, Vec3},
    motor::Scratch,
    rules::{Mode, Motion},
    tilt::Tilt,
    world::Neighbourhood,
};
use bearing::{about, Bearing};
use ducking::Ducking;
use footholds::Support;
pub use forecast::{Arrival, Forecast, Touchdown};
use holds::Hold;
use limb::{limb_of, moved, outward, Reach, SETTLING_TIME};
pub use limb::{AnimatedPose, Limb, Trunk, RIM};
use soles::Sole;
use surroundings::Surroundings;

/// The time constant, in seconds, with which a limb in the air takes to a new aim.
const REACHING_TIME: f64 = 0.03;

/// What to do to the pose.
#[derive(Clone, Copy, Debug)]
pub struct Correction {
    /// For each leg and then each arm, the whole turn of its upper bone, its lower bone and its end.
    pub turns: [Option<[Quat; 3]>; 4],
    /// Where each ankle is put. The turns miss that if a leg does not fold so far, or a clip stretches it.
    pub ankles: [Vec3; 2],
    /// The turn of each joint of the spine on the one before, and of the head. They carry the arms along.
    pub trunk: Option<[Quat; 2]>,
    /// The move of the whole model after those.
    pub body: Pose,
}

impl Correction {
    const NONE: Self = Self {
        turns: [None; 4],
        ankles: [Vec3::ZERO; 2],
        trunk: None,
        body: Pose::IDENTITY,
    };

    fn is_finite(&self) -> bool {
        let turns = self.turns.iter().flatten().flatten();
        let mut turns = turns.chain(self.trunk.iter().flatten());
        self.body.translation.is_finite() && turns.all(|turn| turn.is_finite())
    }
}

/// What one character's drawing remembers from frame to frame.
#[derive(Clone, Debug, Default)]
pub struct Poser {
    /// The time and the feet of the last frame.
    last: Option<(f64, Vec3)>,
    tilt: Tilt,
    /// Against a surface. The lean is about the body's centre.
    shift: Vec3,
    lean: Quat,
    bearing: Bearing,
    ducking: Ducking,
    /// Something is near enough for its hands to swing into.
    is_hemmed_in: bool,
    reaches: [Reach; 4],
    soles: [Sole; 2],
    holds: [Option<Hold>; 4],
    neighbourhood: Neighbourhood,
    forecast: Option<Box<Forecast>>,
}

impl Poser {
    /// Whether the next pose is to have its trunk and its arms.
    pub fn needs_upper_body(&self, motion: &Motion) -> bool {
        Support::is_in(motion)
            || self.bearing.bends_trunk()
            || self.ducking.is_needed(motion)
            || self.is_hemmed_in
            || self.reaches[2..].iter().any(Reach::is_seen)
    }

    pub fn correct(&mut self, frame: &AnimatedPose, scratch: &mut Scratch) -> Correction {
        let tilt = frame.motion.tilt;
        let reframe = tilt.rotation().inverse() * self.tilt.rotation();
        self.last = self.last.map(|(time, feet)| (time, reframe * feet));
        let dt = self.advance(frame);
        self.tilt = tilt;
        scratch.nearby.neighbourhood.take_over(&self.neighbourhood);
        let arrival = self.foresee(frame, scratch);
        let mut around = Surroundings::new(frame, scratch, dt, reframe);
        let support = Support::of(frame, &mut around);
        let last_height = self.shift.y;
        self.carry_body(support.as_ref(), frame, &mut around);
        let (trunk, chest) = self.bend_trunk(frame, support.is_none());

        let is_on_feet = matches!(frame.motion.mode, Mode::Ground(_) | Mode::Slide(_));
        // A frame that comes a whole stride late has missed the lifting of the feet.
        let has_stridden = around.velocity.length() * dt > frame.legs[0].length();
        if !is_on_feet || has_stridden {
            self.soles = Default::default();
        }
        if let Some(support) = &support {
            let bases = self.bases(frame, &chest);
            let (holds, reaches) = (&mut self.holds, &mut self.reaches);
            holds::take(holds, reaches, support, &bases, frame, &mut around);
        } else {
            self.holds = Default::default();
            if is_on_feet {
                self.shift.y = 0.0;
                let stance = (&self.body(frame), &self.bearing, last_height);
                let (soles, reaches) = (&mut self.soles, &mut self.reaches);
                self.shift.y = soles::plant(soles, reaches, stance, frame, &mut around);
            }
            self.is_hemmed_in = is_on_feet && arms::is_hemmed_in(frame, &mut around);
            let bases = self.bases(frame, &chest);
            for index in if is_on_feet { 2..4 } else { 0..4 } {
                self.free_limb((index, &bases[index / 2]), arrival, frame, &mut around);
            }
        }
        self.neighbourhood.take_over(&scratch.nearby.neighbourhood);

        let bases = self.bases(frame, &chest);
        let correction = Correction {
            turns: std::array::from_fn(|at| self.turns_of(at, bases[at / 2].rotation, frame)),
            ankles: [0, 1].map(|side| {
                let (leg, back) = (&frame.legs[side], bases[0].rotation.inverse());
                let from_hip = leg.end + back * self.reaches[side].offset - leg.root;
                leg.root + from_hip.clamp_length_max(leg.length())
            }),
            trunk,
            body: bases[0],
        };
        if !correction.is_finite() {
            *self = Self::default();
            return Correction::NONE;
        }
        correction
    }

    /// Returns the seconds since the last frame. After a teleport all is forgotten, and settles at once.
    fn advance(&mut self, frame: &AnimatedPose) -> f64 {
        let time = frame.time();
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

    fn foresee(&mut self, frame: &AnimatedPose, scratch: &mut Scratch) -> Option<Arrival> {
        let forecast = match frame.motion.mode.is_airborne() {
            true => self.forecast.get_or_insert_default(),
            false => self.forecast.as_mut()?,
        };
        let body = (frame.rules, frame.motion, frame.intent);
        forecast.arrival(body, (frame.world, frame.clock), scratch)
    }

    fn carry_body(
        &mut self,
        support: Option<&Support>,
        frame: &AnimatedPose,
        around: &mut Surroundings,
    ) {
        let (shift, lean) = support.map_or_else(|| hips::posture(frame), |it| it.posture(frame));
        let settling = around.share_of(SETTLING_TIME);
        self.shift = self.shift.lerp(shift, settling);
        self.lean = self.lean.lerp(lean, settling);
        self.bearing.advance(frame, around);
        self.ducking.drop = 0.0;
        let body = self.body(frame);
        self.ducking.advance(frame, &body, around);
    }

    /// The move of the whole model.
    fn body(&self, frame: &AnimatedPose) -> Pose {
        let against = about(frame.rules.hull.centre(frame.feet), self.lean);
        (against * self.bearing.stance(frame.feet))
            .append_translation(self.shift - Vec3::Y * self.ducking.drop)
    }

    /// The moves of what the legs, and the arms, are joined to.
    fn bases(&self, frame: &AnimatedPose, chest: &Pose) -> [Pose; 2] {
        let body = self.body(frame);
        [body, body * *chest]
    }

    /// The turns for the correction, and the move of the chest that they make.
    fn bend_trunk(&self, frame: &AnimatedPose, is_chest_free: bool) -> (Option<[Quat; 2]>, Pose) {
        let Some(trunk) = &frame.trunk else {
            return (None, Pose::IDENTITY);
        };
        let turns = self.bearing.trunk_turns(frame.facing, is_chest_free);
        let [chest, head] = turns.map(|turn| turn * self.ducking.bow);
        let (each, chest) = trunk.bent(chest);
        let turns = [each, chest.rotation.inverse() * head];
        let is_seen = turns.iter().any(|turn| turn.xyz().length() > limb::UNSEEN);
        (is_seen.then_some(turns), chest)
    }

    /// A limb that bears on nothing goes back to the clip's pose, or reaches for what is coming.
    fn free_limb(
        &mut self,
        (index, base): (usize, &Pose),
        arrival: Option<Arrival>,
        frame: &AnimatedPose,
        around: &mut Surroundings,
    ) {
        let limb = limb_of(frame, index).map(|limb| moved(limb, base));
        let wanted = arrival.zip(limb).and_then(|(arrival, limb)| {
            let seconds = arrival.time - frame.time();
            anticipation::reach_for(&arrival, seconds, (index, &limb), frame)
        });
        let reach = &mut self.reaches[index];
        match wanted {
            Some(wanted) => reach.approach(&wanted, around.share_of(REACHING_TIME)),
            None => reach.let_go(around.share_of(SETTLING_TIME)),
        }
        let Some(limb) = limb else {
            return;
        };
        if index >= 2 {
            if self.is_hemmed_in || self.ducking.is_needed(frame.motion) {
                reach.offset += arms::way_out(&limb, reach.offset, around);
            }
            return;
        }
        if self.ducking.is_under_roof {
            reach.offset.y = reach.offset.y.max(frame.feet.y - limb.lowest());
        }
        if frame.motion.mode.is_airborne() {
            let drawn = limb.map(|point| limb.end + reach.offset + reach.turn * (point - limb.end));
            reach.offset.y += soles::lift_off_ground(&drawn, frame, around);
        }
    }

    /// `base` is the turn of what the limb is joined to.
    fn turns_of(&self, index: usize, base: Quat, frame: &AnimatedPose) -> Option<[Quat; 3]> {
        let reach = Some(&self.reaches[index]).filter(|reach| reach.is_seen())?;
        let limb = limb_of(frame, index)?;
        let (back, is_leg) = (base.inverse(), index < 2);
        let out = outward(frame, index);
        let (natural, held) = match is_leg {
            true => (frame.facing, back * reach.aim),
            false => (-frame.facing, out * 0.7 - Vec3::Y - frame.facing * 0.4),
        };
        let bend = two_bone::Bend {
            natural,
            wanted: held,
            share: reach.grip,
        };
        let [upper, lower] = two_bone::solve(limb, limb.end + back * reach.offset, &bend);
        let end = if is_leg {
            back * reach.turn * base
        } else {
            let fingers = lower * (limb.touches[0] - limb.end);
            Quat::IDENTITY.lerp(two_bone::arc(fingers, back * reach.aim), reach.grip) * lower
        };
        Some([upper, lower, end])
    }
}
