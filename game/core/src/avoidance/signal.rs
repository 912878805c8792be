//! What one body knows of another. All places and velocities are in the world.

use super::Notice;
use crate::{
    geometry::Hull,
    math::Vec3,
    rules::{Motion, Rules},
};
use std::sync::Arc;

/// A body, after a tick.
#[derive(Clone, Debug)]
pub struct Agent {
    /// No two have the same. The lower wins a tie.
    pub id: u32,
    pub feet: Vec3,
    /// Over its ground, or through the air.
    pub velocity: Vec3,
    pub hull: Hull,
    pub signal: Signal,
}

/// What a body is doing, as far as others need to know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    /// It makes way for nobody: a player, or a navigator with nowhere to go.
    #[default]
    Unsteered,
    Walking,
    /// It stands until it has a way, or its turn.
    Waiting,
    Arrived,
    /// It is in a jump or a climb, which it cannot change.
    Committed,
}

/// What a steered body tells the others.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Signal {
    pub activity: Activity,
    /// The velocity that it would have alone, or the one that takes it out of someone's way.
    pub wish: Vec3,
    /// The unit vector along which its path goes on. Those who crowd into a door share it.
    pub course: Vec3,
    /// None while it wants to get nowhere.
    pub priority: Option<Priority>,
    /// The metres along its wish that it asks others to clear.
    pub lane: f64,
    /// The owner of the priority that it keeps out of the way for.
    pub yields_to: Option<u32>,
    /// Where its trip ends.
    pub goal: Option<Vec3>,
    /// The next that it will take, or the one that it is in.
    pub passage: Option<Arc<Passage>>,
    pub claim: Option<Arc<Claim>>,
    /// In 2D, among other navigators, in place of its priority, its passage and its claim.
    pub notice: Option<Arc<Notice>>,
}

/// One body's own place in the order in which bodies go. The least goes first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Ticket {
    /// Less the time at which it was last found cornered, so that the latest goes first.
    pub urgency: f64,
    /// When it set out.
    pub since: f64,
    pub owner: u32,
}

/// A body's right of way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Priority {
    /// The best among those who go its way, and when that one's owner was last heard of.
    pub(super) group: Ticket,
    pub(super) renewed_at: f64,
    pub(super) own: Ticket,
    /// It has stood for so long that it no longer lets those in front go first.
    pub(super) insists: bool,
    /// Through how many bodies it has been lent. One that makes way must be made way for.
    pub(super) lent: u8,
}

/// A stretch that is not walked, such as a ladder or a jump, from one standing place to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Passage {
    pub entry: Vec3,
    pub exit: Vec3,
    /// When the body set out on it.
    pub entered_at: Option<f64>,
}

/// The room that a jump or a climb needs.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    /// The feet on the way, each with the time at which they are there.
    pub trail: Vec<(Vec3, f64)>,
    /// When the body set out on it. Until then it only asks for the room.
    pub taken_at: Option<f64>,
}

impl Claim {
    /// The part of it that is still to come.
    pub fn rest(&self, now: f64) -> impl Iterator<Item = Vec3> + Clone + '_ {
        let is_past = |(_, time): &(Vec3, f64)| self.taken_at.is_some() && *time < now;
        let first = self.trail.partition_point(is_past).saturating_sub(1);
        self.trail[first..].iter().map(|(feet, _)| *feet)
    }
}

impl Priority {
    /// That of a body which cannot make way.
    pub(super) fn foremost(owner: u32) -> Self {
        let ticket = Ticket {
            urgency: f64::MIN,
            since: f64::MIN,
            owner,
        };
        Self {
            group: ticket,
            renewed_at: f64::MIN,
            own: ticket,
            insists: true,
            lent: 0,
        }
    }

    pub(super) fn outranks(&self, other: &Self) -> bool {
        (self.group, self.own, self.lent) < (other.group, other.own, other.lent)
    }
}

impl Agent {
    /// With no `signal`, it is taken to want to go where its stick points.
    pub fn new(id: u32, rules: &Rules, motion: &Motion, signal: Option<&Signal>, dt: f64) -> Self {
        let unsteered = || {
            let wish = if rules.hull.is_2d {
                Vec3::X * motion.run.value
            } else {
                motion.heading * (motion.run.value * rules.mover.top_speed())
            };
            let wish = motion.tilt.to_world(wish);
            Signal {
                wish,
                ..Signal::default()
            }
        };
        Self {
            id,
            feet: motion.feet,
            velocity: motion.stride() / dt,
            hull: rules.hull_of(motion),
            signal: signal.cloned().unwrap_or_else(unsteered),
        }
    }
}
