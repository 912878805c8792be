//! Getting out of the way of one who goes first: of the ground that it is about to walk over, or of
//! the room that it claims for a jump or a climb. Either is a lane.

use super::{
    orca::HalfPlane,
    right_of_way::RightOfWay,
    signal::{Activity, Priority},
    traffic::{is_abreast, Neighbour, Traffic, SIGHT},
    walker::{Terrain, Walker, BERTH, LEAST_BERTH},
};
use crate::math::Vec2;
use smallvec::SmallVec;

/// A body leaves a lane in about this many seconds, and at no less than this share of its top speed.
const LEAVING: f64 = 0.15;
const LEAST_YIELD: f64 = 0.25;
/// A player's lane is this many times the distance at which it touches.
const PLAYERS_LANE: f64 = 0.5;

/// The line that another body's feet need.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lane {
    /// From the walker's feet.
    start: Vec2,
    way: Vec2,
    length: f64,
    reach: f64,
    pub priority: Priority,
    /// Its body cannot stop.
    pub is_taken: bool,
    is_claimed: bool,
    body: u32,
}

pub(super) type Lanes = SmallVec<[Lane; 8]>;

/// Those of all who go before a walker.
pub(super) fn lanes_of(
    walker: &Walker,
    right_of_way: &RightOfWay,
    neighbours: &[Neighbour],
    traffic: &Traffic,
) -> Lanes {
    let mut lanes = Lanes::new();
    for other in neighbours {
        lanes.extend(Lane::ahead_of(other, walker, right_of_way));
    }
    for agent in traffic.claimants(walker.feet, SIGHT * walker.hull.radius) {
        if agent.id != walker.id {
            let other = Neighbour::of(agent, walker.id, walker.feet, walker.hull, walker.tilt);
            lanes.extend(Lane::claimed_by(&other, walker, right_of_way));
        }
    }
    lanes
}

impl Lane {
    fn ahead_of(other: &Neighbour, walker: &Walker, right_of_way: &RightOfWay) -> Option<Self> {
        let signal = &other.agent.signal;
        if other.wish.dot(other.offset) >= 0.0 {
            return None;
        }
        let (length, priority) = match signal.activity {
            Activity::Unsteered if walker.wish == Vec2::ZERO => (
                PLAYERS_LANE * other.reach,
                Priority::foremost(other.agent.id),
            ),
            // One that has come to where it stands itself need not get past.
            _ if walker
                .rests_at
                .zip(signal.goal)
                .is_some_and(|(own, theirs)| own.distance(theirs) < other.reach) =>
            {
                return None
            }
            _ if signal.lane > 0.0 => (signal.lane, right_of_way.precedence_of(walker, other)?),
            _ => return None,
        };
        Some(Self {
            start: other.offset,
            way: other.wish.normalize(),
            length,
            reach: other.reach,
            priority,
            is_taken: false,
            is_claimed: false,
            body: other.agent.id,
        })
    }

    /// The stretch of a claim that passes the walker at its own height.
    fn claimed_by(other: &Neighbour, walker: &Walker, right_of_way: &RightOfWay) -> Option<Self> {
        let claim = other.agent.signal.claim.as_ref()?;
        let is_committed = other.agent.signal.activity == Activity::Committed;
        let priority = if is_committed || claim.taken_at.is_some() {
            Priority::foremost(other.agent.id)
        } else {
            right_of_way.precedence_of(walker, other)?
        };
        let near = claim.rest(walker.now).map(|feet| {
            let (offset, up) = (feet - walker.feet, walker.tilt.up());
            let is_abreast = is_abreast(offset.dot(up), walker.hull, other.agent.hull);
            Some(walker.level(offset)).filter(|at| is_abreast && at.length() < 3.0 * other.reach)
        });
        let [start, end] = nearest_stretch(near)?;
        let stretch = end - start;
        let is_behind_it = start.distance(other.offset) < 0.5 * other.reach
            && stretch.dot(other.offset) > 0.0
            && other.distance > other.reach;
        let way = stretch.try_normalize().or((-start).try_normalize());
        (!is_behind_it).then(|| Self {
            start,
            way: way.unwrap_or(Vec2::X),
            length: stretch.length(),
            reach: other.reach,
            priority,
            is_taken: claim.taken_at.is_some(),
            is_claimed: true,
            body: other.agent.id,
        })
    }

    /// To a place, from its nearest point.
    fn offset_of(&self, place: Vec2) -> Vec2 {
        let offset = place - self.start;
        offset - self.way * offset.dot(self.way).clamp(0.0, self.length)
    }

    /// Whether a walker would stay in its way by going on.
    pub fn opposes(&self, walker: &Walker) -> bool {
        self.way.dot(walker.course) < 0.0 || walker.rests_at.is_some()
    }

    pub fn has(&self, place: Vec2) -> bool {
        self.offset_of(place).length() < LEAST_BERTH * self.reach
    }

    /// The velocities that keep out of it a walker who is outside.
    pub fn keeping_out(&self, walker: &Walker) -> HalfPlane {
        let (normal, distance) = self.offset_of(Vec2::ZERO).normalize_and_length();
        let used = (-normal.dot(walker.velocity)).max(0.0) * walker.coasting;
        HalfPlane {
            normal,
            least: (BERTH * self.reach + used - distance).min(0.0) / walker.braking().max(LEAVING),
        }
    }

    /// The velocity that takes a walker out of it: to a side where there is room, or else along it.
    /// Whoever is in that way must then make way too. There may be none out of a claim.
    pub fn way_out(
        &self,
        walker: &Walker,
        neighbours: &[Neighbour],
        lanes: &[Lane],
        terrain: &mut impl Terrain,
    ) -> Option<Vec2> {
        let berth = BERTH * self.reach;
        let along = self.way * (self.start.dot(self.way) + self.length + berth);
        let mut steps = self.steps_aside(walker);
        // Its body, if that is near, will not make way.
        let is_its_body = |other: &&Neighbour| other.agent.id == self.body;
        for body in neighbours.iter().filter(is_its_body) {
            steps.retain(|step| !crosses(*step, body));
        }
        let is_free = |step: &Vec2| {
            !neighbours.iter().any(|other| crosses(*step, other))
                && !lanes.iter().any(|lane| lane.has(*step))
        };
        let crowded = steps.iter().copied().filter(|step| !is_free(step));
        let free = steps.iter().copied().filter(is_free);
        // A walker's lane moves on with it, and may bend.
        let ahead = along.clamp_length_max(if self.is_claimed { f64::MAX } else { berth });
        let (nearer, further): (SmallVec<[Vec2; 8]>, SmallVec<[Vec2; 8]>) =
            free.partition(|step| !self.is_claimed || step.length() < ahead.length());
        let mut open = nearer
            .into_iter()
            .chain([ahead])
            .chain(further)
            .chain(crowded);
        let step = match open.find(|step| terrain.is_open(&[*step])) {
            Some(step) if step != ahead => step,
            None if self.is_claimed => return None,
            _ => along,
        };
        Some((step / LEAVING).clamp_length(LEAST_YIELD * walker.top_speed, walker.top_speed))
    }

    /// Those that just take a walker out of it, from the shortest.
    fn steps_aside(&self, walker: &Walker) -> SmallVec<[Vec2; 8]> {
        let (berth, lateral) = (BERTH * self.reach, self.way.perp_dot(-self.start));
        let mut steps = SmallVec::<[Vec2; 8]>::new();
        for side in [1.0, -1.0].into_iter().filter(|_| !walker.hull.is_2d) {
            let across = berth - side * lateral;
            let step = |slant: f64| (self.way.perp() * side + self.way * slant) * across;
            steps.extend([0.0, 1.0, -0.6].map(step));
        }
        // It may be where a jump will come down, and not in front of anyone.
        let ahead = self.start.dot(self.way);
        steps.extend((self.is_claimed || ahead > 0.0).then(|| self.way * (ahead - berth)));
        steps.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        steps
    }
}

/// The ends of the nearest unbroken stretch of a trail, in the order in which it comes to them. A jump
/// that passes over a walker has one on each side.
fn nearest_stretch(trail: impl Iterator<Item = Option<Vec2>>) -> Option<[Vec2; 2]> {
    let (mut nearest, mut stretch) = (None::<(f64, [Vec2; 2])>, None);
    for point in trail.chain([None]) {
        let Some(at) = point else {
            let best = [nearest, stretch.take()].into_iter().flatten();
            nearest = best.min_by(|a, b| a.0.total_cmp(&b.0));
            continue;
        };
        let (least, [start, end]) = stretch.get_or_insert((f64::MAX, [at; 2]));
        *least = least.min(at.length());
        // It may turn back, for a run-up or after it has overshot.
        if (at - *end).dot(*end - *start) >= 0.0 {
            *end = at;
        } else if (at - *start).dot(*end - *start) < 0.0 {
            (*start, *end) = (*end, at);
        }
    }
    nearest.map(|(_, ends)| ends)
}

/// Whether a step would run into a neighbour that is not leaving.
fn crosses(step: Vec2, other: &Neighbour) -> bool {
    let offset = other.offset + other.velocity * LEAVING;
    let share = (offset.dot(step) / step.length_squared()).min(1.0);
    share > 0.0 && offset.distance(step * share) < other.reach
}
