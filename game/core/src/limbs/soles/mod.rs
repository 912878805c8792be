//! Feet on the ground. A clip is made on a flat floor, so each sole keeps the height that it has
//! over that, and has it over the real ground. Lengths are shares of the leg's.

mod resting;

use super::{
    bearing::{travel_of, Bearing},
    foot::{Foot, Touch, Underside},
    footfalls::{clearance_of, Footfall, Stride, PLANTED},
    hips::{self, Footing},
    limb::{moved, Reach, SETTLING_TIME},
    surroundings::Surroundings,
    treads::Tread,
    two_bone::arc,
    AnimatedPose, Limb, RIM,
};
use crate::{
    math::{horizontal, turn_between, Pose, Quat, Vec3},
    rules::MovementState,
};
pub(super) use resting::lift_off_ground;
use resting::meet_ground;

/// A sole that a clip has higher than this has nothing to do with the ground.
const AIRBORNE: f64 = 0.12;
/// The time constant, in seconds, with which a foot takes to new ground.
const FOLLOWING_TIME: f64 = 0.03;
/// A foot rolls on a vertex, and not on a stair's edge, while one is within this share of its
/// clearance from the ground.
const VERTEX_FIRST: f64 = 0.3;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sole {
    /// The ground that it was last over.
    ground: Option<Tread>,
    /// How far it is raised from the clip's place, and its turn to lie as the ground does.
    rise: f64,
    tilt: Quat,
    /// The turn that keeps it off a soft heel.
    flattening: Quat,
    footfall: Footfall,
    /// Where it was drawn, if it was planted, and the place on it that was lowest over the ground.
    planted_at: Option<Underside>,
    bears_on: Touch,
    /// How much further from the ground than that each point of its rim was.
    gaps: [f64; RIM],
    /// It has rolled into the next step.
    is_in_riser: bool,
    /// It has lately passed a stair's edge, and until this time looks under all of its rim.
    wary_until: f64,
    /// The corner round it at which it last looked for one.
    lookout: usize,
    /// The tick at which it was last seen, and the clip's place for its ball from the body then.
    seen: Option<(f64, Vec3)>,
    /// How far the clip took its ball in that tick.
    moved: Vec3,
}

/// Sets the legs' reaches, and returns how far the hips are raised. The stance is how the whole
/// model has been moved, and how far its hips were raised in the last frame.
pub(super) fn plant(
    soles: &mut [Sole; 2],
    reaches: &mut [Reach; 4],
    (body, bearing, last_height): (&Pose, &Bearing, f64),
    frame: &AnimatedPose,
    around: &mut Surroundings,
) -> f64 {
    let legs = frame.legs.map(|leg| moved(&leg, body));
    let [following, settling] = [FOLLOWING_TIME, SETTLING_TIME].map(|time| around.share_of(time));
    let strains = [0, 1].map(|side| soles[side].footfall.strain(legs[0].length()));
    let feet = [0, 1].map(|side| {
        // At rest, the foot that is further out of place steps first.
        let may_step = soles[side ^ 1].footfall.is_down() && strains[side] >= strains[side ^ 1];
        let (sole, reach) = (&mut soles[side], &mut reaches[side]);
        let animated = &frame.legs[side];
        if sole.seen.is_none() {
            sole.arrive(reach, animated, last_height, frame);
        }
        sole.ground = sole.ground.map(|tread| tread.carried(around));
        let normal = sole.ground.map_or(Vec3::Y, |tread| tread.normal);
        let tilt = Quat::from_rotation_arc(body.rotation * Vec3::Y, normal);
        sole.tilt = sole.tilt.lerp(tilt, following);
        let stride = sole.stride((animated, &legs[side]), may_step, frame, around);
        let foot = sole.step(&legs[side], &stride, (body, bearing), frame, around);
        (reach.turn, reach.grip) = (sole.turn(body), reach.grip * (1.0 - settling));
        foot
    });

    let probe = meet_ground(soles, &feet, following, frame, around);
    let footings = [0, 1].map(|side| Footing {
        leg: &legs[side],
        ankle: feet[side].ankle + Vec3::Y * soles[side].rise,
        rise: soles[side].rise,
        held: soles[side].footfall.held,
        weight: feet[side].weight,
        is_on_lower_tread: soles[side].is_on_lower_tread(feet[side].length),
    });
    let height = hips::height(&footings, (last_height, settling), around.velocity);
    for (side, sole) in soles.iter_mut().enumerate() {
        let (foot, leg) = (&feet[side], &legs[side]);
        let clearance = clearance_of(leg, frame);
        if sole.stay_in_reach(foot, leg.root + Vec3::Y * height, clearance) {
            sole.stay_clear(foot, clearance * sole.footfall.lift, &probe, around);
        }
        let offset = sole.footfall.held + Vec3::Y * sole.rise;
        sole.planted_at = (foot.weight == 1.0).then(|| foot.underside.moved(offset));
        reaches[side].offset = foot.ankle + offset - Vec3::Y * height - leg.end;
    }
    height
}

fn height_of(leg: &Limb, frame: &AnimatedPose) -> f64 {
    leg.lowest() - frame.feet.y
}

impl Sole {
    /// Takes a foot over from where it was drawn in the air or on a wall.
    fn arrive(&mut self, reach: &Reach, leg: &Limb, last_height: f64, frame: &AnimatedPose) {
        let offset = reach.offset + Vec3::Y * last_height;
        let clearance = clearance_of(leg, frame);
        self.footfall = Footfall::arriving(offset, height_of(leg, frame), clearance);
        (self.rise, self.tilt) = (offset.y, reach.turn);
    }

    /// `legs` are as the clips have it, and as the body has been moved.
    fn stride(
        &mut self,
        (animated, leg): (&Limb, &Limb),
        is_other_down: bool,
        frame: &AnimatedPose,
        around: &Surroundings,
    ) -> Stride {
        let (now, height) = (frame.clock.now, height_of(animated, frame));
        if self.seen.is_none_or(|(tick, _)| tick != now) {
            let place = (leg.touches[1] - frame.feet).with_y(height);
            self.moved = self.seen.map_or(Vec3::ZERO, |(_, before)| place - before);
            self.seen = Some((now, place));
        }
        let (travel, length) = (travel_of(frame, around), leg.length());
        let tick = now - frame.clock.before;
        Stride {
            height,
            length,
            clearance: clearance_of(leg, frame),
            speed: travel.length(),
            is_swinging: self.moved.dot(travel) > 0.2 * travel.length_squared() * tick,
            is_rising: self.moved.y > 0.0,
            is_other_down,
            dt: around.dt,
        }
    }

    /// From the clip's, once the body has been moved.
    fn turn(&self, body: &Pose) -> Quat {
        self.tilt
            * Quat::from_axis_angle(body.rotation * Vec3::Y, self.footfall.twist)
            * self.flattening
    }

    /// Keeps the part of a planted sole that bears on the ground where it was, or lifts it.
    fn step(
        &mut self,
        leg: &Limb,
        stride: &Stride,
        (body, bearing): (&Pose, &Bearing),
        frame: &AnimatedPose,
        around: &Surroundings,
    ) -> Foot {
        let middle = leg.touches[0].midpoint(leg.touches[1]);
        let sidestep = bearing.sidestep(leg.end - leg.root, frame);
        let placed = |turn: Quat| leg.map(|point| middle + turn * (point - middle) + sidestep);
        let lifted = (stride.height / stride.length - PLANTED) / (AIRBORNE - PLANTED);
        let lifted = lifted.clamp(0.0, 1.0);
        if leg.has_soft_heel {
            let (along, up) = (leg.touches[1] - leg.touches[0], body.rotation * Vec3::Y);
            let flat = arc(along, along - up * along.dot(up).max(0.0));
            let is_down = self.footfall.is_fixed;
            self.flattening = flat.lerp(Quat::IDENTITY, f64::from(!is_down) * lifted);
        }
        let settling = around.share_of(SETTLING_TIME);
        let has_grip =
            frame.motion.state() == MovementState::Grounded && frame.motion.slip.is_none();
        let clearances = if has_grip {
            self.planted_at = self.planted_at.filter(|_| self.footfall.is_fixed);
            let mut pulled = 0.0;
            if let Some(before) = self.planted_at {
                let ahead = Underside::of(&placed(self.turn(body))).ahead;
                let kept = around.carried_way(before.ahead, middle);
                self.footfall.twist += turn_between(ahead, kept);
                let now = Underside::of(&placed(self.turn(body)));
                let pivot = self.choose_pivot([&before, &now], stride.clearance);
                let held = horizontal(around.carried(before.at(pivot)) - now.at(pivot));
                pulled = held.distance(std::mem::replace(&mut self.footfall.held, held));
            }
            self.footfall.advance(stride, pulled, settling);
            let least = self.footfall.lift * stride.clearance;
            [self.footfall.height(stride), least]
        } else {
            self.footfall.let_go(settling);
            self.footfall.lift = lifted;
            [stride.height * lifted, 0.0]
        };
        if has_grip && !self.footfall.is_fixed {
            self.planted_at = None;
        }
        let weight = f64::from(self.footfall.is_fixed).max(1.0 - lifted);
        Foot::of(&placed(self.turn(body)), stride.length, weight, clearances)
    }

    /// The place that a sole rolls on from one frame to the next: that which is nearest the ground in both.
    fn choose_pivot(&self, [before, now]: [&Underside; 2], clearance: f64) -> Touch {
        let normal = self.ground.map_or(Vec3::Y, |tread| tread.normal);
        let rim = (0..RIM).map(|index| (Touch::Rim(index), self.gaps[index]));
        let places = rim.chain([(self.bears_on, 0.0)]).map(|(touch, gap)| {
            let rise = (now.at(touch) - before.at(touch)).dot(normal) / normal.y;
            (touch, gap, gap + rise)
        });
        let lowest = places.clone().map(|it| it.2).fold(f64::MAX, f64::min);
        let gaps = places.map(|(touch, before, now)| {
            let is_on_edge = matches!(touch, Touch::Between(..));
            (
                touch,
                before.max(now - lowest) + f64::from(is_on_edge) * VERTEX_FIRST * clearance,
            )
        });
        let nearest = gaps.min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.map_or(self.bears_on, |(touch, _)| touch)
    }
}
