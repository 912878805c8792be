//! Feet on the ground. A clip is made on a flat floor, so each sole keeps the height that it has
//! over that, and has it over the real ground. Lengths are shares of the leg's.

use super::{
    limb::{moved, Reach, SETTLING_TIME},
    surroundings::Surroundings,
    AnimatedPose, Limb,
};
use crate::{
    geometry::Bounds,
    math::{horizontal, Pose, Quat, Vec3},
    motor::Hit,
    rules::{Mode, MovementState},
};

/// A sole that a clip has lower than the first is planted, and one over the second is in the air.
const PLANTED: [f64; 2] = [0.04, 0.12];
/// The least and the most that a foot is raised or lowered to a tread.
const STEP: [f64; 2] = [0.2, 0.6];
/// A leg is not made straighter than this, unless the clip has it so.
const STRAIGHT: f64 = 0.985;
/// The furthest that a planted foot is held from its animated place.
const MOST_HELD: f64 = 0.45;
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
/// Slower than this, in lengths a second, the body stands and its feet go back under it.
const LEAST_SPEED: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sole {
    /// The height and the normal of the ground that it was last over.
    ground: Option<(f64, Vec3)>,
    /// How far it is raised, and held back, from the clip's place.
    rise: f64,
    held: Vec3,
    /// Where its heel and ball were drawn, if it was planted.
    planted_at: Option<[Vec3; 2]>,
    /// The tick at which it was last seen, and its points' places from the body then.
    seen: Option<(f64, [Vec3; 3])>,
    /// The clip takes it backward under the body, so it is not just skimming the floor.
    is_pushing: bool,
}

/// One foot in this frame.
struct Foot {
    /// Its ankle, and its heel, ball and tip, once it lies as the ground does.
    ankle: Vec3,
    touches: [Vec3; 3],
    /// Over the clip's floor, in metres.
    clearance: f64,
    /// From 1 when planted to 0 in the air.
    weight: f64,
    length: f64,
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

/// Sets the legs' reaches, and returns how far the hips are raised, which is at most zero.
pub(super) fn plant(
    soles: &mut [Sole; 2],
    reaches: &mut [Reach; 4],
    body: &Pose,
    last_height: f64,
    frame: &AnimatedPose,
    around: &mut Surroundings,
) -> f64 {
    let legs = frame.legs.map(|leg| moved(&leg, body));
    let [following, settling] = [FOLLOWING_TIME, SETTLING_TIME].map(|time| around.share_of(time));
    let feet = [0, 1].map(|side| {
        let (sole, reach) = (&mut soles[side], &mut reaches[side]);
        if sole.seen.is_none() {
            (sole.rise, sole.held) = (reach.offset.y + last_height, horizontal(reach.offset));
        }
        let tilt = Quat::from_rotation_arc(
            body.rotation * Vec3::Y,
            sole.ground.map_or(Vec3::Y, |(_, normal)| normal),
        );
        reach.turn = reach.turn.lerp(tilt, following);
        reach.grip *= 1.0 - settling;
        let [heel, ball, _] = frame.legs[side].touches;
        let foot = Foot::of(&legs[side], reach.turn, heel.y.min(ball.y) - frame.feet.y);
        sole.hold(&foot, &legs[side], settling, frame, around);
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
    let starts = [0, 1].map(|side| {
        [0, 2].map(|touch| {
            let point = feet[side].touches[touch] + soles[side].held;
            point.with_y(height_on(under_body, normal, point) + step)
        })
    });
    // A planted foot keeps its tread while the body goes on up.
    let kept = soles
        .iter()
        .filter_map(|sole| sole.planted_at.and(sole.ground));
    let below = kept
        .map(|(height, _)| under_body.y - height)
        .fold(0.0, f64::max);
    let depth = step + step.max(below.min(length) + 0.5 * step);
    around.look_in(&Bounds::of(starts.into_iter().flatten()).swept(Vec3::NEG_Y * depth));
    for side in 0..2 {
        let ground = starts[side].map(|start| {
            around
                .ray(start, Vec3::NEG_Y, depth)
                .filter(|hit| hit.normal.y > LEAST_NORMAL_Y)
        });
        let ground = soles[side].choose_tread(&feet[side], ground, around);
        soles[side].rest(&feet[side], ground, following);
    }

    let height = hip_height(
        soles,
        (&feet, &legs),
        last_height,
        settling,
        around.velocity,
    );
    for side in 0..2 {
        reaches[side].offset = soles[side].finish(&feet[side], &legs[side], height);
    }
    height
}

impl Foot {
    /// The clip has it `height` over its floor.
    fn of(leg: &Limb, tilt: Quat, height: f64) -> Self {
        let [heel, ball, _] = leg.touches;
        let (pivot, length) = (heel.midpoint(ball), leg.length());
        let place = |point: Vec3| pivot + tilt * (point - pivot);
        let lifted = ((height / length - PLANTED[0]) / (PLANTED[1] - PLANTED[0])).clamp(0.0, 1.0);
        Self {
            ankle: place(leg.end),
            touches: leg.touches.map(place),
            clearance: height * lifted,
            weight: 1.0 - lifted,
            length,
        }
    }
}

impl Sole {
    /// Keeps the part of a planted sole that bears on the ground where it was.
    fn hold(
        &mut self,
        foot: &Foot,
        leg: &Limb,
        settling: f64,
        frame: &AnimatedPose,
        around: &Surroundings,
    ) {
        let (now, place) = (frame.clock.now, leg.touches.map(|touch| touch - frame.feet));
        let bearing = usize::from(place[1].y < place[0].y);
        let travel = horizontal(around.velocity);
        if self.seen.is_none_or(|(tick, _)| tick != now) {
            let moved = self.seen.map_or(Vec3::ZERO, |(_, before)| {
                horizontal(place[bearing] - before[bearing])
            });
            self.is_pushing = moved.dot(travel) < -0.5 * moved.length() * travel.length();
            self.seen = Some((now, place));
        }
        let has_grip = frame.motion.state() == MovementState::Grounded
            && frame.motion.slip.is_none()
            && travel.length() > LEAST_SPEED * foot.length;
        match self
            .planted_at
            .filter(|_| has_grip && self.is_pushing && foot.weight == 1.0)
        {
            Some(before) => {
                let held = horizontal(around.carried(before[bearing]) - foot.touches[bearing]);
                self.held = held.clamp_length_max(MOST_HELD * foot.length);
            }
            None => self.held *= 1.0 - settling,
        }
    }

    /// Moves a foot that lands across a stair's edge onto one tread, and keeps it on that one.
    /// Returns the ground that it is then over, each with the point of the sole that may touch it.
    fn choose_tread(
        &mut self,
        foot: &Foot,
        ground: [Option<Hit>; 2],
        around: &mut Surroundings,
    ) -> [Option<(Hit, Vec3)>; 2] {
        let [heel, ball, tip] = foot.touches;
        let plain = [ground[0].zip(Some(heel)), ground[1].zip(Some(ball))];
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
        let change = (wanted - share) * foot.weight;
        self.held -= upward * (change * span);
        share += change;
        if share >= 1.0 {
            return [Some((low, heel)), Some((low, ball))];
        }
        let from_heel = if is_rising { share } else { 1.0 - share };
        let at_edge = heel.lerp(
            ball,
            (from_heel * heel.distance(tip) / heel.distance(ball)).min(1.0),
        );
        [
            Some((high, if is_rising { ball } else { heel })),
            Some((high, at_edge)),
        ]
    }

    /// Over nothing, the foot stays at the body's level.
    fn rest(&mut self, foot: &Foot, ground: [Option<(Hit, Vec3)>; 2], following: f64) {
        let each = ground.into_iter().flatten().map(|(hit, touch)| {
            (
                height_on(hit.point, hit.normal, touch + self.held) - touch.y,
                hit,
            )
        });
        let highest = each.max_by(|a, b| a.0.total_cmp(&b.0));
        self.ground = highest.map(|(_, hit)| (hit.point.y, hit.normal));
        let touching = highest.map_or(-foot.clearance, |(rise, _)| rise);
        let exact = touching + foot.clearance;
        // In the air it has time to get over an edge, but never goes through one.
        let share = if highest.is_some() {
            following.max(foot.weight)
        } else {
            following
        };
        self.rise += (exact - self.rise) * share;
        self.rise = self.rise.max(highest.map_or(f64::MIN, |_| touching));
    }

    fn is_on_lower_tread(&self, foot: &Foot) -> bool {
        self.ground.is_some_and(|(_, normal)| normal.y > 0.99)
            && self.rise < -LEAST_RISER * foot.length
    }

    /// Returns the ankle's offset from the clip's, with the hips raised by `height`.
    fn finish(&mut self, foot: &Foot, leg: &Limb, height: f64) -> Vec3 {
        let from_hip = foot.ankle + self.held + Vec3::Y * (self.rise - height) - leg.root;
        let room = |used: f64| (foot.length.powi(2) - used * used).max(0.0).sqrt();
        let level = horizontal(from_hip);
        // A foot that is out of reach slides, unless a riser may be in its way: then it is lifted early.
        if self.is_on_lower_tread(foot) {
            self.rise += (-from_hip.y - room(level.length()))
                .max(0.0)
                .min(-self.rise);
        } else {
            let slid = (level.clamp_length_max(room(from_hip.y)) - level) * foot.weight;
            self.held += slid;
            self.rise += self
                .ground
                .map_or(0.0, |(_, normal)| height_on(Vec3::ZERO, normal, slid));
        }
        let offset = self.held + Vec3::Y * self.rise;
        self.planted_at =
            (foot.weight == 1.0).then(|| [0, 1].map(|touch| foot.touches[touch] + offset));
        foot.ankle + offset - Vec3::Y * height - leg.end
    }
}

/// The height of the plane through `point`, over or under `place`.
fn height_on(point: Vec3, normal: Vec3, place: Vec3) -> f64 {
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
        let [free, held] = [ankle, ankle + sole.held].map(|ankle| highest_hip(leg, foot, ankle));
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
