//! The velocity that takes a body past its neighbours, and keeps it off walls and ledges.

use super::{
    keeping_right::{bearing, LOOKOUT},
    making_way::{lanes_of, Lane},
    orca::{nearest_allowed, Encounter, HalfPlane, HalfPlanes},
    right_of_way::RightOfWay,
    signal::{Activity, Priority, Signal},
    traffic::{Neighbour, Traffic},
    walker::{Terrain, Walker, BERTH, LEAST_BERTH},
};
use crate::math::{Vec2, Vec3};

/// The seconds ahead for which a body passes others.
const HORIZON: f64 = 0.8;
/// However near another is, the way past it leads at least this far to the side: the sine of 67 degrees.
const TIGHTEST: f64 = 0.92;
/// It crosses over to pass on the right only for those who are less than this share of the touching
/// distance to its right.
const CROSSING: f64 = 0.6;
/// Two whose ways merge fall into file in about this many seconds. Side by side they would wedge in a door.
const MERGING: f64 = 0.3;
/// In 2D they keep this many times the touching distance apart, so that a third can jump in between.
const FILE_IN_2D: f64 = 2.8;
/// It overtakes one who wants less than this share of its speed.
const DAWDLING: f64 = 0.7;
/// One that asks for its lane no longer goes round those within this many times the touching distance.
const PRESSED: f64 = 2.0;
/// It asks for the ground that it would cover in this many seconds.
const LANE: f64 = 0.25;
/// The seconds in which a change of velocity is mostly made.
const SMOOTHING: f64 = 0.03;
/// A speed below this share of the top one is none.
const STANDSTILL: f64 = 0.02;
/// The most seconds for which a choice stands, while nobody is near enough to be reached in that time.
const GLANCE: f64 = 0.15;

/// What one body remembers of its dealings with others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Avoider {
    /// The last velocity that it tried for, and the nearest to that which manners allowed.
    aim: Vec2,
    intended: Vec2,
    /// When it chose that, and when it must choose again.
    chosen_at: Option<f64>,
    due_at: f64,
    /// The tangent by which it bears right, and until when.
    bearing: (f64, f64),
    /// The velocity that takes it out of someone's way, and whose priority it heeds.
    way_out: Option<Vec2>,
    yields_to: Option<u32>,
    right_of_way: RightOfWay,
}

/// The planes that a velocity should keep to, and those that it must.
#[derive(Default)]
struct Limits {
    soft: HalfPlanes,
    hard: HalfPlanes,
}

impl Avoider {
    /// The seconds for which it has made little way.
    pub fn held_up(&self) -> f64 {
        self.right_of_way.held_up
    }

    /// The seconds for which it has been held up or has queued among others, within its own width.
    pub fn stayed(&self) -> f64 {
        self.right_of_way.stayed()
    }

    pub fn is_making_way(&self) -> bool {
        self.yields_to.is_some()
    }

    pub fn is_leaving_lane(&self) -> bool {
        self.way_out.is_some_and(|way_out| way_out != Vec2::ZERO)
    }

    /// Whether it should go back the way that it came, to let another by.
    pub fn retreats(&self) -> bool {
        self.right_of_way.retreats_for.is_some()
    }

    pub fn end_retreat(&mut self) {
        self.right_of_way.retreats_for = None;
    }

    /// Whether another's priority is so much better that it should not set out across that one's way.
    pub fn defers_to(&self, other: &Signal) -> bool {
        let both = other.priority.zip(self.right_of_way.priority());
        both.is_some_and(|(theirs, own)| theirs.group < own.group)
    }

    /// Whether its last choice has run out.
    pub fn is_due(&self, now: f64) -> bool {
        now >= self.due_at || self.chosen_at.is_none_or(|then| now < then)
    }

    /// For a body whose wish has changed.
    pub fn think_again(&mut self) {
        self.due_at = f64::MIN;
    }

    /// For a body in a jump or a climb.
    pub fn rest(&mut self) {
        self.right_of_way.rest();
        *self = Self {
            right_of_way: self.right_of_way,
            ..Self::default()
        };
    }

    /// Tells others what it has chosen.
    pub fn publish(&self, walker: &Walker, signal: &mut Signal) {
        let wish = self.aim;
        let in_world = |own: Vec2| walker.tilt.to_world(Vec3::new(own.x, 0.0, own.y));
        (signal.wish, signal.course) = (in_world(wish), in_world(walker.course));
        (signal.priority, signal.yields_to) = (self.right_of_way.priority(), self.yields_to);
        let most = self
            .way_out
            .map_or(walker.straight, |_| 2.0 * walker.hull.radius);
        let lane = (LANE * wish.length()).min(most.max(walker.hull.radius));
        signal.lane = lane * f64::from(self.right_of_way.is_pressing());
    }

    /// The velocity to take in place of the walker's wish, or none where that will do.
    pub fn steer(
        &mut self,
        walker: &Walker,
        neighbours: &[Neighbour],
        traffic: &Traffic,
        terrain: &mut impl Terrain,
    ) -> Option<Vec2> {
        let then = self.chosen_at.replace(walker.now);
        let seconds = then
            .map_or(0.0, |then| walker.now - then)
            .clamp(walker.dt, GLANCE.max(walker.dt));
        self.right_of_way.update(walker, neighbours, seconds);
        let lanes = lanes_of(walker, &self.right_of_way, neighbours, traffic);
        let mut limits = Limits::default();
        self.make_way(walker, neighbours, &lanes, terrain, &mut limits);
        let wish = self.way_out.unwrap_or_else(|| {
            self.look_out(walker, traffic, terrain);
            let wish = self.borne(walker.wish);
            self.add_manners(&Walker { wish, ..*walker }, neighbours, &mut limits.soft);
            wish
        });
        self.aim = wish;
        if self.right_of_way.is_pressing() {
            // Its lane lies where the walls will turn it.
            let mut walls = HalfPlanes::new();
            terrain.walls(&mut walls);
            let way = nearest_allowed(wish, walker.top_speed, &mut walls).try_normalize();
            self.aim = way.map_or(wish, |way| way * wish.length());
        }
        let touching = neighbours.iter().map(|other| touching(walker, other));
        limits.hard.extend(touching);
        let at_ease = neighbours
            .iter()
            .map(|other| time_to_spare(walker, other, wish));
        let at_ease = at_ease.fold(GLANCE * f64::from(lanes.is_empty()), f64::min);
        self.due_at = walker.now + at_ease.max(walker.reaction);
        let allows = |plane: &HalfPlane| plane.normal.dot(wish) >= plane.least;
        if wish == walker.wish && limits.soft.iter().chain(&limits.hard).all(allows) {
            self.intended = wish;
            return None;
        }
        Some(self.safest(walker, wish, seconds, limits, terrain))
    }

    /// Finds the way out of the foremost lane that it is in, and the planes that keep it out of the rest.
    fn make_way(
        &mut self,
        walker: &Walker,
        neighbours: &[Neighbour],
        lanes: &[Lane],
        terrain: &mut impl Terrain,
        limits: &mut Limits,
    ) {
        let inside = lanes.iter().filter(|lane| lane.has(Vec2::ZERO));
        let first = inside.reduce(|best, lane| {
            if lane.priority.outranks(&best.priority) {
                lane
            } else {
                best
            }
        });
        let way_out = first.map(|lane| lane.way_out(walker, neighbours, lanes, terrain));
        self.way_out = way_out.map(Option::unwrap_or_default);
        self.yields_to = first.map(|lane| lane.priority.group.owner);
        self.right_of_way.borrowed = first.map(|lane| Priority {
            lent: lane.priority.lent + 1,
            ..lane.priority
        });
        if way_out == Some(None) && first.is_some_and(|lane| !lane.is_taken && lane.opposes(walker))
        {
            self.right_of_way.note_cornered(walker, false);
        }
        for lane in lanes.iter().filter(|lane| !lane.has(Vec2::ZERO)) {
            let plane = lane.keeping_out(walker);
            limits.hard.extend(lane.is_taken.then_some(plane));
            if lane.is_taken || first.is_none() {
                limits.soft.push(plane);
            }
            if plane.normal.dot(walker.wish) < plane.least {
                self.yields_to.get_or_insert(lane.priority.group.owner);
            }
        }
    }

    fn look_out(&mut self, walker: &Walker, traffic: &Traffic, terrain: &mut impl Terrain) {
        if !(0.0..=LOOKOUT).contains(&(self.bearing.1 - walker.now)) {
            self.bearing = (bearing(walker, traffic, terrain), walker.now + LOOKOUT);
        }
    }

    /// A wish, turned by its bearing.
    fn borne(&self, wish: Vec2) -> Vec2 {
        let tangent = self.bearing.0;
        (wish + wish.perp() * tangent) / (1.0 + tangent * tangent).sqrt()
    }

    /// Those who meet share the change that takes them past each other. Of those who go one way, the
    /// one behind drops back.
    fn add_manners(&self, walker: &Walker, neighbours: &[Neighbour], planes: &mut HalfPlanes) {
        if walker.wish == Vec2::ZERO {
            return;
        }
        if walker.hull.is_2d {
            let is_ahead = |other: &&Neighbour| other.offset.dot(walker.wish) > 0.0;
            let leader = neighbours.iter().find(is_ahead);
            let leader = leader.filter(|other| walker.goes_same_way_as(other));
            planes.extend(
                leader.map(|other| keeping_behind(walker, other, walker.course, FILE_IN_2D)),
            );
            return;
        }
        let horizon = HORIZON.min(walker.time_left);
        for other in neighbours {
            let signal = &other.agent.signal;
            let is_steered = !matches!(signal.activity, Activity::Unsteered | Activity::Committed);
            let is_companion = walker.goes_same_way_as(other) && other.wish != Vec2::ZERO;
            let is_slower = other.wish.length() < DAWDLING * walker.wish.length();
            if is_companion && !walker.is_behind(other) {
                continue;
            }
            if is_companion && !is_slower {
                planes.extend(filing_behind(walker, other, horizon));
                continue;
            }
            let meeting = |own: Vec2| Encounter {
                offset: other.offset,
                closing: own - other.velocity,
                reach: (BERTH * other.reach).min(TIGHTEST * other.distance),
            };
            let is_ahead = |own: Vec2| meeting(own).collides_within(horizon);
            let is_settled = || {
                is_steered
                    && self.right_of_way.is_pressing()
                    && (signal.yields_to.is_some()
                        || signal.activity != Activity::Arrived
                            && other.distance < PRESSED * other.reach)
                    && self.right_of_way.precedence_of(walker, other).is_none()
            };
            if (is_ahead(self.intended) || is_ahead(walker.wish)) && !is_settled() {
                let shares = signal.activity == Activity::Walking && !is_companion;
                let (share, lean) = if shares { (0.5, CROSSING) } else { (1.0, 0.05) };
                let passing =
                    |lean: f64| meeting(self.intended).passing(self.intended, share, lean);
                let mut plane = passing(lean * other.reach);
                // Between two who stand with no room to pass, it would stop however far off they were.
                let shuts = |known: &HalfPlane| {
                    known.normal.dot(plane.normal) < 0.0
                        && (known.normal + plane.normal).dot(walker.wish) < 0.0
                };
                if !shares && other.wish == Vec2::ZERO && planes.iter().any(shuts) {
                    plane = passing(f64::MAX.copysign(plane.normal.perp_dot(other.offset)));
                }
                planes.push(plane);
            }
        }
    }

    /// The velocity nearest to `wish` that the limits and the ground allow.
    fn safest(
        &mut self,
        walker: &Walker,
        wish: Vec2,
        seconds: f64,
        limits: Limits,
        terrain: &mut impl Terrain,
    ) -> Vec2 {
        let (last, mut ground) = (self.intended, HalfPlanes::new());
        terrain.walls(&mut ground);
        let mut choose = |ground: &[HalfPlane]| {
            let [mut soft, mut hard] = [&limits.soft, &limits.hard]
                .map(|planes| HalfPlanes::from_iter(ground.iter().chain(planes).copied()));
            let best = nearest_allowed(wish, wish.length(), &mut soft);
            self.intended = last.lerp(best, seconds / (seconds + SMOOTHING));
            let velocity = nearest_allowed(self.intended, walker.top_speed, &mut hard);
            (velocity.length() > STANDSTILL * walker.top_speed).then_some(velocity)
        };
        let Some(velocity) = choose(&ground) else {
            return Vec2::ZERO;
        };
        if terrain.is_clear(velocity) && terrain.is_safe(velocity) {
            return velocity;
        }
        // On a beam or a rim the edges leave no room to steer, so as a last resort it only brakes.
        let normal = wish.normalize_or_zero().perp();
        let line = [normal, -normal].map(|normal| HalfPlane { normal, least: 0.0 });
        terrain.edges(&mut ground);
        let tries = [&ground[..], &line].into_iter();
        let mut tries = tries
            .take(if walker.hull.is_2d { 1 } else { 2 })
            .filter_map(choose);
        tries
            .find(|velocity| terrain.is_safe(*velocity))
            .unwrap_or_default()
    }
}

/// The velocities that drop a walker back behind one whose way merges with its own.
fn filing_behind(walker: &Walker, other: &Neighbour, horizon: f64) -> Option<HalfPlane> {
    let meets = |theirs: Vec2| {
        let meeting = Encounter {
            offset: other.offset,
            closing: walker.wish - theirs,
            reach: BERTH * other.reach,
        };
        meeting.collides_within(horizon)
    };
    let forward = (walker.course + other.course).try_normalize()?;
    (meets(other.wish) || meets(other.velocity))
        .then(|| keeping_behind(walker, other, forward, 1.0))
}

/// Those that keep it `spacing` times the touching distance behind another, along a unit vector.
fn keeping_behind(walker: &Walker, other: &Neighbour, forward: Vec2, spacing: f64) -> HalfPlane {
    let used = (walker.velocity - other.velocity).dot(forward).max(0.0) * walker.coasting;
    let room = other.offset.dot(forward) - spacing * other.reach - used;
    HalfPlane {
        normal: -forward,
        least: -(other.velocity.dot(forward) + room / MERGING).max(0.0),
    }
}

/// The seconds for which a neighbour needs no other look. One that turns toward the walker minds it itself.
fn time_to_spare(walker: &Walker, other: &Neighbour, wish: Vec2) -> f64 {
    let toward = other.offset / other.distance;
    let own = wish.dot(toward).max(walker.velocity.dot(toward));
    let closing = (own - other.velocity.dot(toward)).max(0.0) + 0.5 * walker.top_speed;
    (other.distance - BERTH * other.reach) / closing - walker.braking()
}

/// Whoever has the right of way, nobody walks into anybody.
fn touching(walker: &Walker, other: &Neighbour) -> HalfPlane {
    let toward = other.offset / other.distance;
    // Only bodies that overlap are parted, as those that just touch would never come to rest.
    let room = (other.distance - LEAST_BERTH * other.reach).max(0.0)
        + (other.distance - other.reach).min(0.0);
    // Its speed lags behind its stick, so some of the room is as good as used.
    let leaving = other.velocity.dot(toward);
    let used = (walker.velocity.dot(toward) - leaving).max(0.0) * walker.coasting;
    let most = leaving.max(0.0) + (room - used) / walker.braking();
    HalfPlane {
        normal: -toward,
        least: -most.max(room.min(0.0) / walker.braking()),
    }
}
