//! The body that is being steered, and how it lies to one neighbour.

use super::{
    orca::{Encounter, HalfPlane, HalfPlanes},
    traffic::Neighbour,
};
use crate::math::Vec2;

/// The seconds ahead for which a body passes others.
pub(super) const HORIZON: f64 = 0.8;
/// Two go the same way while the cosine between their courses is over this.
pub(super) const SAME_WAY: f64 = -0.3;
/// Two whose ways merge fall into file, this many times the touching distance apart, in about this many
/// seconds. Side by side they would wedge in a door.
const FILE: f64 = 1.0;
const MERGING: f64 = 0.3;
/// They do so within this many times that distance of each other.
const MERGING_RANGE: f64 = 3.0;
/// Bodies plan to keep this many times the distance at which they touch.
const BERTH: f64 = 1.12;
/// However near another is, the way past it leads at least this far to the side: the sine of 67 degrees.
const TIGHTEST: f64 = 0.92;

/// What the ground allows. It is asked only when a body must leave its way.
pub trait Terrain {
    /// Adds a plane for each wall that is near.
    fn walls(&mut self, planes: &mut HalfPlanes);
    /// Whether the body can take this velocity, and still stop short of any ledge or hazard.
    fn is_safe(&mut self, velocity: Vec2) -> bool;
}

/// The body that is being steered, in the level plane of its own frame.
#[derive(Clone, Copy, Debug)]
pub struct Walker {
    pub id: u32,
    pub velocity: Vec2,
    pub wish: Vec2,
    /// The unit vector along which its path goes on, beyond the next turn. Zero with no wish.
    pub course: Vec2,
    /// The seconds until it will stop anyway.
    pub time_left: f64,
    pub top_speed: f64,
    pub is_2d: bool,
    /// Several come the opposite way, further off than its neighbours.
    pub sees_crowd: bool,
    pub now: f64,
    pub dt: f64,
}

impl Walker {
    pub(super) fn goes_same_way_as(&self, other: &Neighbour) -> bool {
        self.course != Vec2::ZERO
            && other.course != Vec2::ZERO
            && self.course.dot(other.course) > SAME_WAY
    }

    /// The velocities that drop it back behind one whose way merges with its own.
    pub(super) fn filing_behind(&self, other: &Neighbour) -> Option<HalfPlane> {
        let meeting = Encounter {
            offset: other.offset,
            closing: self.wish - other.wish,
            reach: 1.1 * other.reach,
        };
        let merges = other.distance < MERGING_RANGE * other.reach
            && meeting.collides_within(HORIZON.min(self.time_left));
        let forward = (self.course + other.course)
            .try_normalize()
            .filter(|_| merges && !self.sees_crowd)?;
        let most = other.velocity.dot(forward)
            + (other.offset.dot(forward) - FILE * other.reach) / MERGING;
        Some(HalfPlane {
            normal: -forward,
            least: -most.max(0.0),
        })
    }

    pub(super) fn is_behind(&self, other: &Neighbour) -> bool {
        (other.offset.dot(self.course + other.course), self.id) > (0.0, other.agent.id)
    }
}

pub(super) fn cosine(one: Vec2, other: Vec2) -> f64 {
    one.normalize_or_zero().dot(other.normalize_or_zero())
}

pub(super) fn encounter(other: &Neighbour, closing: Vec2) -> Encounter {
    Encounter {
        offset: other.offset,
        closing,
        reach: (BERTH * other.reach).min(TIGHTEST * other.distance),
    }
}
