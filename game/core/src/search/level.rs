//! The snapshot of a level that the route search plays in.

use crate::{
    geometry::Bounds,
    math::Vec3,
    rules::{Motion, Rules},
    world::{Clock, Mobility, Solid, World},
};

/// The seconds between the moments of a platform's round that are told apart.
pub(super) const WAIT: f64 = 0.4;
/// Time matters this near to a platform's path, in metres.
const PLATFORM_RANGE: f64 = 6.0;

/// A level that holds still, but for its platforms' paths.
#[derive(Clone)]
pub struct Level {
    pub world: World,
    pub rules: Rules,
    pub dt: f64,
    /// Below this there is nothing to land on.
    pub floor: f64,
    goals: Vec<Bounds>,
    /// Where each moving platform matters, and the seconds after which it repeats.
    platforms: Vec<(Bounds, f64)>,
}

impl Level {
    /// For a character whose feet start at `start`, and that dies below `fall_limit`.
    pub fn new(world: &World, rules: &Rules, dt: f64, start: Vec3, fall_limit: f64) -> Self {
        let is_met =
            |solid: &&Solid| solid.is_2d == rules.hull.is_2d && solid.body != rules.filter.own_body;
        let solids = || world.solids().filter(is_met);
        let goals = solids()
            .filter(|solid| solid.marks.goal)
            .map(|solid| solid.shape.bounds().placed(&solid.pose_at(0.0)));
        let lowest = solids()
            .map(|solid| solid.envelope().min.y)
            .fold(start.y, f64::min);
        Self {
            world: world.clone(),
            rules: rules.clone(),
            dt,
            floor: (lowest - rules.hull.height).max(fall_limit),
            goals: goals.collect(),
            platforms: solids().filter_map(round_of).collect(),
        }
    }

    /// From the middle of the body to the nearest point of the nearest goal.
    pub fn to_goal(&self, feet: Vec3) -> Vec3 {
        let centre = self.rules.hull.centre(feet);
        let way_to = |goal: &Bounds| centre.max(goal.min).min(goal.max) - centre;
        let ways = self.goals.iter().map(way_to);
        ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            .unwrap_or_default()
    }

    /// The moment in the longest round of the platforms near the feet, if there are any.
    pub fn moment(&self, feet: Vec3, clock: Clock) -> Option<i32> {
        let body = self.rules.hull.bounds(feet);
        let near = self
            .platforms
            .iter()
            .filter(|(range, _)| range.meets(&body));
        let period = near.map(|(_, period)| *period).reduce(f64::max)?;
        Some((clock.now % period / WAIT) as i32)
    }

    /// How the thing moves that a body stands or hangs on.
    pub fn carrier(&self, motion: &Motion) -> Option<&Mobility> {
        Some(&self.world.get(motion.mode.carrier()?)?.mobility)
    }
}

fn round_of(solid: &Solid) -> Option<(Bounds, f64)> {
    let Mobility::OnPath(path) = &solid.mobility else {
        return None;
    };
    let period = path.repeat_time();
    let range = solid.envelope().grown(PLATFORM_RANGE);
    (period > 0.0).then_some((range, period))
}
