//! The body that is being steered, its ground, and how it lies to one neighbour.

use super::{
    orca::HalfPlanes,
    traffic::{level, Neighbour},
};
use crate::{
    geometry::Hull,
    math::{Vec2, Vec3},
    tilt::Tilt,
};

/// Two go the same way while the cosine between their courses is over this.
const SAME_WAY: f64 = -0.3;
/// Bodies plan to keep this many times the distance at which they touch, and never come under the second.
pub(super) const BERTH: f64 = 1.12;
pub(super) const LEAST_BERTH: f64 = 1.04;

/// What the ground allows. It is asked only when a body must leave its way.
pub trait Terrain {
    /// Adds a plane for each wall that is near.
    fn walls(&mut self, planes: &mut HalfPlanes);
    /// Adds one for each ledge or hazard that is near.
    fn edges(&mut self, planes: &mut HalfPlanes);
    /// Whether there is plain ground, and no hazard, as far as the body would go at this velocity before it stopped.
    fn is_clear(&mut self, velocity: Vec2) -> bool;
    /// Whether the body can take this velocity, and still stop short of any ledge or hazard.
    fn is_safe(&mut self, velocity: Vec2) -> bool;
    /// Whether it could walk by each of these offsets in turn.
    fn is_open(&mut self, strides: &[Vec2]) -> bool;
}

/// The body that is being steered. Its flat vectors are in the level plane of its own frame.
#[derive(Clone, Copy, Debug)]
pub struct Walker {
    pub id: u32,
    pub feet: Vec3,
    pub hull: Hull,
    pub tilt: Tilt,
    pub velocity: Vec2,
    pub wish: Vec2,
    /// The unit vector along which its path goes on, beyond the next turn. Zero while it wants to get nowhere.
    pub course: Vec2,
    /// The metres to its next turn, and the seconds until it will stop anyway.
    pub straight: f64,
    pub time_left: f64,
    /// The end of its trip, once it has arrived.
    pub rests_at: Option<Vec3>,
    /// It has come by a jump or a climb, and could go back by one.
    pub may_retreat: bool,
    pub top_speed: f64,
    /// The seconds for which it goes on once the stick is let go.
    pub coasting: f64,
    pub now: f64,
    /// The seconds of a tick.
    pub dt: f64,
    /// And those for which it keeps to a choice, if they are more.
    pub reaction: f64,
}

impl Walker {
    #[inline]
    pub(super) fn level(&self, vector: Vec3) -> Vec2 {
        level(vector, self.hull, self.tilt)
    }

    /// The least seconds in which it closes a gap. Any sooner and it would overshoot.
    pub(super) fn braking(&self) -> f64 {
        2.0 * self.coasting.max(self.dt).max(self.reaction)
    }

    pub(super) fn goes_same_way_as(&self, other: &Neighbour) -> bool {
        self.course != Vec2::ZERO
            && other.course != Vec2::ZERO
            && self.course.dot(other.course) > SAME_WAY
    }

    pub(super) fn is_behind(&self, other: &Neighbour) -> bool {
        (other.offset.dot(self.course + other.course), self.id) > (0.0, other.agent.id)
    }
}
