//! The snapshot of a level that the route search plays in.

use crate::{
    geometry::Bounds,
    math::{horizontal, Vec3},
    rules::{Motion, Rules},
    world::{Clock, Mobility, NodeId, Solid, World},
};

/// The seconds between the moments of a platform's round that are told apart.
pub(super) const WAIT: f64 = 0.4;
/// Time matters this near to a platform's path, in metres.
const PLATFORM_RANGE: f64 = 6.0;

/// What a search looks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// Any sensor that is marked as a goal.
    Goal,
    Sensor(NodeId),
    /// A hold within a distance of a point, or of the ground just under it.
    Point {
        at: Vec3,
        within: f64,
    },
}

/// A level that holds still, but for its platforms' paths.
#[derive(Clone)]
pub struct Level {
    pub world: World,
    pub rules: Rules,
    pub dt: f64,
    /// Below this there is nothing to land on.
    pub floor: f64,
    target: Target,
    /// Where that is.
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
            .map(|solid| solid.envelope().lowest_along(rules.up))
            .fold(start.dot(rules.up), f64::min);
        Self {
            world: world.clone(),
            rules: rules.clone(),
            dt,
            floor: (lowest - rules.hull.height).max(fall_limit),
            target: Target::Goal,
            goals: goals.collect(),
            platforms: solids().filter_map(round_of).collect(),
        }
    }

    /// Has the search look for something other than the goal.
    pub fn aim_at(&mut self, target: Target) {
        self.goals = match target {
            Target::Goal => return,
            Target::Sensor(sensor) => Vec::from_iter(self.world.get(sensor).map(Solid::envelope)),
            Target::Point { at, .. } => vec![Bounds::of([at])],
        };
        self.target = target;
    }

    #[inline]
    pub fn is_at_target(&self, motion: &Motion) -> bool {
        self.target.holds(&self.world, &self.rules, motion)
    }

    /// From the middle of the body to the nearest point of the nearest goal, in the body's own frame.
    pub fn to_goal(&self, motion: &Motion) -> Vec3 {
        let centre = motion.feet + motion.tilt.up() * (0.5 * self.rules.hull.height);
        let way_to = |goal: &Bounds| centre.max(goal.min).min(goal.max) - centre;
        let ways = self.goals.iter().map(way_to);
        let nearest = ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        motion.tilt.to_own(nearest.unwrap_or_default())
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

impl Target {
    pub fn holds(self, world: &World, rules: &Rules, motion: &Motion) -> bool {
        match self {
            Self::Goal => motion
                .triggers
                .iter()
                .filter_map(|collider| world.get(*collider))
                .any(|solid| solid.marks.goal),
            Self::Sensor(sensor) => motion.triggers.contains(&sensor),
            Self::Point { at, within } => {
                let way = motion.tilt.to_own(at - motion.feet);
                let heights = -within - rules.footing.step_height..=within + rules.hull.height;
                !motion.mode.is_airborne()
                    && horizontal(way).length() <= within
                    && heights.contains(&way.y)
            }
        }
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
