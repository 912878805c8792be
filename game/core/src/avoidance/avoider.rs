//! The velocity that takes a body past its neighbours, and keeps it off walls and ledges.

use super::{
    orca::{nearest_allowed, HalfPlane, HalfPlanes},
    right_of_way::{Duty, RightOfWay, PRESSING},
    signal::{Activity, Priority},
    traffic::Neighbour,
    walker::{cosine, encounter, Terrain, Walker, HORIZON, SAME_WAY},
};
use crate::math::Vec2;

/// The seconds for which it keeps behind one who goes its way.
const HEADWAY: f64 = 0.2;
/// A gap is closed in no less than this many seconds, down to this share of that distance.
const BRAKING: f64 = 0.1;
const LEAST_GAP: f64 = 0.04;
/// Where others come the opposite way, a body bears right by this tangent. That forms lanes.
const KEEP_RIGHT: f64 = 0.35;
/// It does so for those within this many times the touching distance of its line.
const LANE: f64 = 2.0;
/// It crosses over to do so only for those who are less than this many times that distance to its right.
const CROSSING: f64 = 0.6;
/// The seconds in which a change of velocity is mostly made.
const SMOOTHING: f64 = 0.03;
/// Toward a crowd that comes the other way, it bears right by this tangent.
const ROUNDABOUT: f64 = 0.8;
/// One that gives way does so at no less than this share of its top speed.
const LEAST_YIELD: f64 = 0.25;
/// How much it prefers the way out that it is already taking.
const HABIT: f64 = 0.3;
/// A speed below this share of the top one is none.
const STANDSTILL: f64 = 0.02;

/// What one body remembers of its dealings with others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Avoider {
    /// The last velocity that it chose, and the one that it would have liked to.
    chosen: Vec2,
    intended: Vec2,
    right_of_way: RightOfWay,
}

impl Avoider {
    pub fn priority(&self) -> Option<Priority> {
        self.right_of_way.priority()
    }

    pub fn intended(&self) -> Vec2 {
        self.intended
    }

    /// The seconds for which it has made little way.
    pub fn held_up(&self) -> f64 {
        self.right_of_way.held_up
    }

    /// The velocity to take in place of the walker's wish, or none where that will do.
    pub fn steer(
        &mut self,
        walker: &Walker,
        neighbours: &[Neighbour],
        terrain: &mut impl Terrain,
    ) -> Option<Vec2> {
        self.right_of_way.note_progress(walker, neighbours);
        let presser = self.right_of_way.borrow_priority(walker, neighbours);
        let (mut passing, mut touching) = (
            self.passing_planes(walker, neighbours),
            touching_planes(neighbours, walker.dt),
        );
        let wish = match presser {
            Some(presser) if walker.wish.dot(presser.offset) >= 0.0 => Vec2::ZERO,
            _ => self.bearing_right(walker, neighbours),
        };
        let allows = |plane: &HalfPlane| plane.normal.dot(wish) >= plane.least;
        if presser.is_none() && wish == walker.wish && passing.iter().chain(&touching).all(allows) {
            (self.chosen, self.intended) = (wish, wish);
            return None;
        }
        let mut walls = HalfPlanes::new();
        terrain.walls(&mut walls);
        passing.insert_from_slice(0, &walls);
        touching.insert_from_slice(0, &walls);
        let last = *self;
        // A ledge is learnt of by trying, and is then a wall.
        for _ in 0..3 {
            let best = match presser {
                Some(presser) => last.way_out(walker, wish, presser, [&passing, &touching]),
                None if wish == Vec2::ZERO => Vec2::ZERO,
                None => nearest_allowed(wish, wish.length(), &mut passing),
            };
            self.turn_toward(best, &last, walker, &mut touching);
            // What it only intends must be safe too, or it would press where it can never go.
            let is_blocked = best.distance(self.chosen) > 0.3 * walker.top_speed;
            let mut tried = [self.chosen, best * f64::from(is_blocked) * 0.5].into_iter();
            let Some(refused) =
                tried.find(|velocity| *velocity != Vec2::ZERO && !terrain.is_safe(*velocity))
            else {
                return Some(self.chosen);
            };
            let way = refused.normalize();
            let aside = way.reject_from_normalized(walker.wish.normalize_or_zero());
            let normal = -if aside.length_squared() > 1e-4 {
                aside.normalize()
            } else {
                way
            };
            for planes in [&mut passing, &mut touching] {
                planes.insert(0, HalfPlane { normal, least: 0.0 });
            }
        }
        self.chosen = Vec2::ZERO;
        Some(self.chosen)
    }

    /// The best velocity out of a presser's way: to one side or the other, or else straight back.
    fn way_out(
        &self,
        walker: &Walker,
        wish: Vec2,
        presser: &Neighbour,
        [walls, touching]: [&HalfPlanes; 2],
    ) -> Vec2 {
        let (meeting, top_speed) = (
            encounter(presser, -presser.intended * PRESSING),
            walker.top_speed,
        );
        let normal = -presser.offset / presser.distance;
        let back = HalfPlane {
            normal,
            least: normal.dot(presser.intended) * PRESSING,
        };
        let [right, left] = [f64::MAX, f64::MIN].map(|lean| meeting.passing(Vec2::ZERO, 1.0, lean));
        let ways = [(back, 2.0 * top_speed), (right, 0.0), (left, 0.0)];
        let tried =
            ways.into_iter()
                .take(if walker.is_2d { 1 } else { 3 })
                .map(|(mut plane, penalty)| {
                    plane.least = plane.least.max(LEAST_YIELD * top_speed);
                    let mut planes = walls.clone();
                    planes.push(plane);
                    let velocity = nearest_allowed(wish, top_speed, &mut planes);
                    let is_shut = plane.normal.dot(velocity) < 0.99 * plane.least;
                    let blocked = nearest_allowed(velocity, top_speed, &mut touching.clone())
                        .distance(velocity);
                    let cost = velocity.distance(wish)
                        + blocked
                        + HABIT * velocity.distance(self.intended)
                        + penalty;
                    ((is_shut, cost), velocity)
                });
        let best = tried.reduce(|best, other| if other.0 < best.0 { other } else { best });
        best.map_or(Vec2::ZERO, |(_, velocity)| velocity)
    }

    fn turn_toward(&mut self, best: Vec2, last: &Self, walker: &Walker, touching: &mut HalfPlanes) {
        self.intended = last
            .intended
            .lerp(best, walker.dt / (walker.dt + SMOOTHING));
        let velocity = nearest_allowed(self.intended, walker.top_speed, touching);
        // It stops before it turns back, so it cannot shake.
        let is_still =
            velocity.dot(last.chosen) < 0.0 || velocity.length() < STANDSTILL * walker.top_speed;
        self.chosen = if is_still { Vec2::ZERO } else { velocity };
    }

    fn passing_planes(&self, walker: &Walker, neighbours: &[Neighbour]) -> HalfPlanes {
        let mut planes = HalfPlanes::new();
        for other in neighbours {
            let (duty, own, theirs) = (
                self.right_of_way.duty_to(walker, other),
                self.intended,
                other.velocity,
            );
            let meeting = encounter(other, own - theirs);
            let is_ahead = |seconds: f64| {
                let seconds = seconds.min(walker.time_left);
                meeting.collides_within(seconds)
                    || encounter(other, walker.wish - theirs).collides_within(seconds)
            };
            if duty == Duty::Follow {
                planes.extend(walker.filing_behind(other));
            }
            match duty {
                Duty::Follow if is_ahead(HORIZON) => {
                    planes.push(meeting.yielding(own, 1.0, HEADWAY))
                }
                Duty::Pass(share) if is_ahead(HORIZON) => {
                    let lean = if share < 1.0 { CROSSING } else { 0.05 } * other.reach;
                    planes.push(meeting.passing(own, share, lean));
                }
                _ => {}
            }
        }
        planes
    }

    fn bearing_right(&self, walker: &Walker, neighbours: &[Neighbour]) -> Vec2 {
        let (way, speed) = walker.wish.normalize_and_length();
        let is_oncoming = |other: &Neighbour| {
            other.agent.signal.activity == Activity::Walking
                && other.offset.dot(way) > 0.0
                && (-LANE * other.reach..CROSSING * other.reach)
                    .contains(&way.perp_dot(other.offset))
                && cosine(way, other.wish) < SAME_WAY
                && !walker.goes_same_way_as(other)
        };
        let has_room = !walker.is_2d && self.priority().is_none() && walker.time_left > HORIZON;
        if speed > 0.0 && has_room && (walker.sees_crowd || neighbours.iter().any(is_oncoming)) {
            let turn = if walker.sees_crowd {
                ROUNDABOUT
            } else {
                KEEP_RIGHT
            };
            return (way + way.perp() * turn).normalize() * speed;
        }
        walker.wish
    }
}

fn room_to(other: &Neighbour) -> f64 {
    other.distance - (1.0 + LEAST_GAP) * other.reach
}

/// Whoever has the right of way, nobody walks into anybody.
fn touching_planes(neighbours: &[Neighbour], dt: f64) -> HalfPlanes {
    let plane = |other: &Neighbour| {
        let toward = other.offset / other.distance;
        // Only bodies that overlap are parted, as those that just touch would never come to rest.
        let room = room_to(other).max(0.0) + (other.distance - other.reach).min(0.0);
        HalfPlane {
            normal: -toward,
            least: -(other.velocity.dot(toward).max(0.0) + room / BRAKING.max(2.0 * dt)),
        }
    };
    neighbours.iter().map(plane).collect()
}
