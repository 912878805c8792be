//! Feet on the ground. A clip is made on a flat floor, so each sole keeps the height that it has
//! over that, and has it over the real ground. Lengths are shares of the leg's.

use super::{
    bearing::{travel_of, Bearing},
    foot::{Foot, Touch, Underside, BALL, HEEL},
    footfalls::{clearance_of, Footfall, Stride, PLANTED},
    limb::{moved, Reach, SETTLING_TIME},
    surroundings::Surroundings,
    AnimatedPose, Limb, RIM,
};
use crate::{
    geometry::Bounds,
    math::{horizontal, turn_between, Pose, Quat, Vec3},
    motor::Hit,
    rules::{Mode, MovementState},
};

/// A sole that a clip has higher than this has nothing to do with the ground.
const AIRBORNE: f64 = 0.12;
/// The least and the most that a foot is raised or lowered to a tread.
const STEP: [f64; 2] = [0.2, 0.6];
/// A leg is not made straighter than this, unless the clip has it so.
const STRAIGHT: f64 = 0.985;
/// The furthest that the hips go down: in all, for a foot that is about to leave a lower tread, and
/// for the sake of holding one.
const DEEPEST: f64 = 0.8;
const DEEPEST_FOR_TRAILING: f64 = 0.58;
const DEEPEST_FOR_HELD: f64 = 0.25;
/// A surface whose normal has a lesser `y` takes no sole.
const LEAST_NORMAL_Y: f64 = 0.3;
/// The share of a slope's angle by which a body that slides down it leans.
const SLIDING_LEAN: f64 = 0.55;
/// A step is at least this high, and its face has a normal whose `y` is less than the second.
const LEAST_RISER: f64 = 0.05;
const RISER_NORMAL_Y: f64 = 0.5;
/// As shares of a foot's length: how much of its toes, and of its heel, may stick out over an edge,
/// and its room before a riser.
const MOST_OVERHANG: [f64; 2] = [0.5, 0.7];
const TOE_ROOM: f64 = 0.04;
/// The time constant, in seconds, with which a foot takes to new ground.
const FOLLOWING_TIME: f64 = 0.03;
/// A foot that would land with its side in a riser is moved out by this share of its length.
const SIDE_ROOM: f64 = 0.3;
/// For so many seconds after a stair's edge, more are expected.
const WARY_TIME: f64 = 3.0;
/// A foot bears on another of its points once that is lower by this much.
const ROLLED: f64 = 0.003;

/// The ground under a foot, each with the place along the sole that may touch it.
type Treads = [Option<(Hit, Touch)>; 2];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sole {
    /// The height and the normal of the ground that it was last over.
    ground: Option<(f64, Vec3)>,
    /// How far it is raised from the clip's place, and its turn to lie as the ground does.
    rise: f64,
    tilt: Quat,
    footfall: Footfall,
    /// Where it was drawn, if it was planted, and the place along it that was lowest over the ground.
    planted_at: Option<Underside>,
    bears_on: Touch,
    /// It has lately passed a stair's edge, and until this time looks under all of its rim.
    wary_until: f64,
    /// The tick at which it was last seen, and the clip's place for its ball from the body then.
    seen: Option<(f64, Vec3)>,
    /// How far the clip took its ball in that tick.
    moved: Vec3,
}

/// The move of the body's centre, and its turn about that. A sliding body leans with the slope, as
/// no leg folds enough to stand upright on one.
pub(super) fn posture(frame: &AnimatedPose) -> (Vec3, Quat) {
    let (Mode::Slide(surface), hull) = (frame.motion.mode, frame.rules.hull) else {
        return (Vec3::ZERO, Quat::IDENTITY);
    };
    let lean = Quat::from_rotation_arc(
        Vec3::Y,
        Vec3::Y
            .lerp(surface.normal, SLIDING_LEAN)
            .normalize_or(Vec3::Y),
    );
    let to_cap = Vec3::NEG_Y * (0.5 * hull.height - hull.radius);
    (to_cap - lean * to_cap, lean)
}

/// Sets the legs' reaches, and returns how far the hips are raised, which is at most zero. The
/// stance is how the whole model has been moved, and how far its hips were raised in the last frame.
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
        let normal = sole.ground.map_or(Vec3::Y, |(_, normal)| normal);
        let tilt = Quat::from_rotation_arc(body.rotation * Vec3::Y, normal);
        sole.tilt = sole.tilt.lerp(tilt, following);
        let stride = sole.stride((animated, &legs[side]), may_step, frame, around);
        let foot = sole.step(&legs[side], &stride, (body, bearing), frame, around);
        (reach.turn, reach.grip) = (sole.turn(body), reach.grip * (1.0 - settling));
        foot
    });

    let normal = match frame.motion.mode {
        Mode::Ground(ground) => ground.normal,
        Mode::Slide(surface) if surface.normal.y > LEAST_NORMAL_Y => surface.normal,
        _ => Vec3::Y,
    };
    let (radius, length) = (frame.rules.hull.radius, feet[0].length);
    // A capsule touches a slope beside its lowest point.
    let under_body = frame.feet - Vec3::Y * (radius / normal.y - radius);
    let step = (1.1 * frame.rules.footing.step_height)
        .max(STEP[0] * length)
        .min(STEP[1] * length);
    let over = |point: Vec3| point.with_y(height_on(under_body, normal, point) + step);
    let starts = [0, 1].map(|side| {
        feet[side]
            .print
            .map(|point| over(point + soles[side].footfall.held))
    });
    // A planted foot keeps its tread while the body goes on up.
    let kept = soles
        .iter()
        .filter_map(|sole| sole.planted_at.and(sole.ground));
    let below = kept
        .map(|(height, _)| under_body.y - height)
        .fold(0.0, f64::max);
    let depth = step + step.max(below.min(length) + 0.5 * step);
    let is_wary = soles.iter().any(|sole| frame.clock.now < sole.wary_until);
    around.look_in(&Bounds::of(starts.into_iter().flatten()).swept(Vec3::NEG_Y * depth));
    let probe = |around: &mut Surroundings, start| {
        let hit = around.ray(start, Vec3::NEG_Y, depth);
        hit.filter(|hit| hit.normal.y > LEAST_NORMAL_Y)
    };
    for ((sole, foot), starts) in soles.iter_mut().zip(&feet).zip(starts) {
        let ground = starts.map(|start| probe(around, start));
        let treads = sole.choose_tread(foot, ground, around);
        let known = ground.map(|hit| hit.map(|hit| (hit.point.y, hit.normal)));
        let is_at_edge =
            is_riser_between(known, length) || is_riser_between([sole.ground, known[1]], length);
        if is_at_edge {
            sole.wary_until = frame.clock.now + WARY_TIME;
        }
        let middle = foot.print[0].midpoint(foot.print[1]);
        let under_rim = foot.underside.rim.map(|point| match is_wary || is_at_edge {
            true => probe(around, over(point + sole.footfall.held)),
            false => ground[usize::from((point - middle).dot(foot.underside.ahead) > 0.0)],
        });
        let under_rim = sole.keep_off_risers(foot, &treads, under_rim);
        sole.rest(foot, treads.into_iter().chain(under_rim), following);
    }

    let height = hip_height(
        soles,
        (&feet, &legs),
        last_height,
        settling,
        around.velocity,
    );
    for side in 0..2 {
        let clearance = clearance_of(length, frame.rules.hull.height);
        reaches[side].offset = soles[side].finish(&feet[side], &legs[side], height, clearance);
    }
    height
}

/// Whether two heights of ground, each with its normal, are level treads with a riser between them.
fn is_riser_between(grounds: [Option<(f64, Vec3)>; 2], length: f64) -> bool {
    let [one, other] = grounds.map(|it| it.filter(|(_, normal)| normal.y > 0.99));
    one.zip(other)
        .is_some_and(|(one, other)| (one.0 - other.0).abs() > LEAST_RISER * length)
}

fn height_of(leg: &Limb, frame: &AnimatedPose) -> f64 {
    leg.lowest() - frame.feet.y
}

impl Sole {
    /// Takes a foot over from where it was drawn in the air or on a wall.
    fn arrive(&mut self, reach: &Reach, leg: &Limb, last_height: f64, frame: &AnimatedPose) {
        let offset = reach.offset + Vec3::Y * last_height;
        let clearance = clearance_of(leg.length(), frame.rules.hull.height);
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
            clearance: clearance_of(length, frame.rules.hull.height),
            speed: travel.length(),
            is_swinging: self.moved.dot(travel) > 0.2 * travel.length_squared() * tick,
            is_rising: self.moved.y > 0.0,
            is_other_down,
            dt: around.dt,
        }
    }

    /// From the clip's, once the body has been moved.
    fn turn(&self, body: &Pose) -> Quat {
        self.tilt * Quat::from_axis_angle(body.rotation * Vec3::Y, self.footfall.twist)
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
        let pivot = leg.touches[0].midpoint(leg.touches[1]);
        let sidestep = bearing.sidestep(leg.end - leg.root, frame);
        let placed = |turn: Quat| leg.map(|point| pivot + turn * (point - pivot) + sidestep);
        let lifted = (stride.height / stride.length - PLANTED) / (AIRBORNE - PLANTED);
        let lifted = lifted.clamp(0.0, 1.0);
        let settling = around.share_of(SETTLING_TIME);
        let has_grip =
            frame.motion.state() == MovementState::Grounded && frame.motion.slip.is_none();
        let clearances = if has_grip {
            self.planted_at = self.planted_at.filter(|_| self.footfall.is_fixed);
            if let Some(before) = self.planted_at {
                let ahead = Underside::of(&placed(self.turn(body))).ahead;
                let kept = around.carried_way(before.ahead, pivot);
                self.footfall.twist += turn_between(ahead, kept);
                let now = Underside::of(&placed(self.turn(body)));
                let [before, now] = [before, now].map(|points| points.at(self.bears_on));
                self.footfall.held = horizontal(around.carried(before) - now);
            }
            self.footfall.advance(stride, settling);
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

    /// A foot swings over whatever is under its rim, but one that is down is on its own tread, and
    /// lands clear of a riser beside it.
    fn keep_off_risers(
        &mut self,
        foot: &Foot,
        treads: &Treads,
        under_rim: [Option<Hit>; RIM],
    ) -> [Option<(Hit, Touch)>; RIM] {
        let own = treads.iter().flatten().map(|(hit, _)| hit);
        let own = own.max_by(|a, b| a.point.y.total_cmp(&b.point.y));
        let is_in_riser = |hit: &Hit| {
            own.is_some_and(|own| {
                let rise = hit.point.y - height_on(own.point, own.normal, hit.point);
                self.footfall.is_fixed && rise > LEAST_RISER * foot.length
            })
        };
        let clear = std::array::from_fn(|index| {
            let hit = under_rim[index].filter(|hit| !is_in_riser(hit));
            hit.zip(Some(Touch::Rim(index)))
        });
        if self.planted_at.is_none() {
            let [back, front] = foot.print;
            let middle = back.midpoint(front) + self.footfall.held;
            let inside = under_rim.iter().flatten().filter(|hit| is_in_riser(hit));
            let away: Vec3 = inside.map(|hit| horizontal(middle - hit.point)).sum();
            let shift = away.normalize_or_zero() * (SIDE_ROOM * back.distance(front));
            self.footfall.held += shift;
            self.footfall.to_tread += shift;
        }
        clear
    }

    /// Moves a foot that lands across a stair's edge onto one tread, and keeps it on that one.
    /// `ground` is under its heel and its tip.
    fn choose_tread(
        &mut self,
        foot: &Foot,
        ground: [Option<Hit>; 2],
        around: &mut Surroundings,
    ) -> Treads {
        let under = |[back, front]: [Option<Hit>; 2]| [back.zip(Some(HEEL)), front.zip(Some(BALL))];
        let plain = under(ground);
        let [Some(behind), Some(ahead)] = ground else {
            return plain;
        };
        let is_rising = ahead.point.y > behind.point.y;
        let (low, high) = if is_rising {
            (behind, ahead)
        } else {
            (ahead, behind)
        };
        let (upward, span) = horizontal(high.point - low.point).normalize_and_length();
        let least = LEAST_RISER * foot.length;
        if high.point.y - height_on(low.point, low.normal, high.point) < least || span == 0.0 {
            return plain;
        }
        let riser = around.ray(low.point.with_y(high.point.y - 0.5 * least), upward, span);
        let Some(riser) = riser.filter(|riser| riser.normal.y < RISER_NORMAL_Y) else {
            return plain;
        };
        // The share of the foot that is over the lower tread.
        let mut share = riser.distance / span;
        let middle = 0.5 * (low.point.y + high.point.y);
        let was_high = self
            .planted_at
            .and(self.ground)
            .map(|(height, _)| height > middle);
        let most = MOST_OVERHANG[usize::from(is_rising)];
        let is_high = was_high.unwrap_or(share < most);
        let wanted = if is_high {
            share.min(most)
        } else {
            1.0 + TOE_ROOM
        };
        // Once it is down it stays put, however it rolls.
        if !(self.footfall.is_fixed && was_high.is_some()) {
            let change = (wanted - share) * foot.weight;
            self.footfall.held -= upward * (change * span);
            self.footfall.to_tread = self.footfall.held;
            share += change;
        }
        if share >= 1.0 || was_high == Some(false) {
            return under([Some(low); 2]);
        }
        let [heel, ball] = [HEEL, BALL].map(|end| foot.underside.at(end) + self.footfall.held);
        let at_edge = (riser.point - heel).dot(upward) / (ball - heel).dot(upward);
        let at_edge = Touch::Along(if at_edge > 0.0 { at_edge.min(1.0) } else { 0.0 });
        [if is_rising { BALL } else { HEEL }, at_edge].map(|touch| Some((high, touch)))
    }

    /// Over nothing, the foot stays at the body's level.
    fn rest(
        &mut self,
        foot: &Foot,
        ground: impl Iterator<Item = Option<(Hit, Touch)>> + Clone,
        following: f64,
    ) {
        let each = ground.flatten().map(|(hit, along)| {
            let touch = foot.underside.at(along) + self.footfall.held;
            (
                height_on(hit.point, hit.normal, touch) - touch.y,
                hit,
                along,
            )
        });
        let highest = each.clone().max_by(|a, b| a.0.total_cmp(&b.0));
        self.ground = highest.map(|(_, hit, _)| (hit.point.y, hit.normal));
        let touching = highest.map_or(-foot.clearance, |(rise, ..)| rise);
        let mut near = each.filter(|(rise, ..)| *rise > touching - ROLLED * foot.length);
        if !near.any(|(.., touch)| touch == self.bears_on) {
            self.bears_on = highest.map_or(BALL, |(.., touch)| touch);
        }
        let exact = touching + foot.clearance;
        // In the air it has time to get over an edge, but never goes through one.
        let share = if highest.is_some() {
            following.max(foot.weight)
        } else {
            following
        };
        self.rise += (exact - self.rise) * share;
        let lowest = highest.map_or(f64::MIN, |_| touching + foot.least_clearance);
        self.rise = self.rise.max(lowest);
    }

    fn is_on_lower_tread(&self, foot: &Foot) -> bool {
        self.ground.is_some_and(|(_, normal)| normal.y > 0.99)
            && self.rise < -LEAST_RISER * foot.length
    }

    /// Returns the ankle's offset from the clip's, with the hips raised by `height`.
    fn finish(&mut self, foot: &Foot, leg: &Limb, height: f64, clearance: f64) -> Vec3 {
        let from_hip = foot.ankle + self.footfall.held + Vec3::Y * (self.rise - height) - leg.root;
        let room = |used: f64| (foot.length.powi(2) - used * used).max(0.0).sqrt();
        let level = horizontal(from_hip);
        // A foot that is out of reach takes a step, unless a riser may be in its way: then it goes straight up.
        if self.is_on_lower_tread(foot) {
            self.rise += (-from_hip.y - room(level.length()))
                .max(0.0)
                .min(-self.rise);
        } else {
            let slid = (level.clamp_length_max(room(from_hip.y)) - level) * foot.weight;
            self.footfall.held += slid;
            self.rise += self.footfall.drag(slid.length() / clearance) * clearance;
            self.rise += self
                .ground
                .map_or(0.0, |(_, normal)| height_on(Vec3::ZERO, normal, slid));
        }
        let offset = self.footfall.held + Vec3::Y * self.rise;
        self.planted_at = (foot.weight == 1.0).then(|| foot.underside.moved(offset));
        foot.ankle + offset - Vec3::Y * height - leg.end
    }
}

/// The height of the plane through `point`, over or under `place`.
pub(super) fn height_on(point: Vec3, normal: Vec3, place: Vec3) -> f64 {
    point.y - horizontal(place - point).dot(normal) / normal.y
}

/// How far the hip may be raised with its ankle at a place.
fn highest_hip(leg: &Limb, foot: &Foot, ankle: Vec3) -> f64 {
    let longest = (STRAIGHT * foot.length).max(leg.root.distance(leg.end));
    let level = horizontal(ankle - leg.root).length_squared();
    ankle.y + (longest * longest - level).max(0.0).sqrt() - leg.root.y
}

/// How far the body is raised, so that each leg reaches its ground.
fn hip_height(
    soles: &[Sole; 2],
    (feet, legs): (&[Foot; 2], &[Limb; 2]),
    last_height: f64,
    settling: f64,
    velocity: Vec3,
) -> f64 {
    let length = feet[0].length;
    let mean = 0.5 * (soles[0].rise + soles[1].rise);
    let mut height = last_height + (mean.min(0.0) - last_height) * settling;
    for side in 0..2 {
        let (sole, foot, leg) = (&soles[side], &feet[side], &legs[side]);
        let ankle = foot.ankle + Vec3::Y * sole.rise;
        let [free, held] =
            [ankle, ankle + sole.footfall.held].map(|ankle| highest_hip(leg, foot, ankle));
        let is_trailing =
            sole.is_on_lower_tread(foot) && horizontal(ankle - leg.root).dot(velocity) < 0.0;
        let deepest = if is_trailing {
            DEEPEST_FOR_TRAILING
        } else {
            DEEPEST
        };
        let needed = held
            .max(free - DEEPEST_FOR_HELD * length)
            .max(-deepest * length);
        height += (needed - height).min(0.0) * foot.weight;
    }
    height
}
