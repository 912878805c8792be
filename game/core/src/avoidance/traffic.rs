//! All the bodies of a tick, and those that one of them takes notice of.

use super::{grid::Grid, Agent};
use crate::{
    geometry::{Bounds, Hull},
    math::{Vec2, Vec3},
    tilt::Tilt,
};
use smallvec::SmallVec;

/// The most neighbours that a body takes notice of.
const MOST_NEIGHBOURS: usize = 8;
/// A circle whose radius squared is this, over the density, holds about twice as many.
const CLOSE: f64 = 5.0;
const VERY_MANY: usize = 256;
const SLOW_REACTION: f64 = 0.033;
/// A body sees others within so many of its radii.
pub const SIGHT: f64 = 14.0;

#[derive(Clone, Debug, Default)]
pub struct Traffic {
    agents: Vec<Agent>,
    feet: Grid,
    /// The points of claims, and the ends of passages that have been entered.
    claims: Grid,
    /// Each body with a notice, by where the extent of that begins along X.
    extents: Vec<(Bounds, u32)>,
    /// The furthest X of each of those and of all before it.
    reaches: Vec<f64>,
    /// What the grids are made from.
    points: [Vec<(Vec3, u32)>; 2],
}

/// Another body, in the level plane of one's own frame: X and Z.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour<'a> {
    pub agent: &'a Agent,
    pub offset: Vec2,
    pub distance: f64,
    /// The distance at which the two touch.
    pub reach: f64,
    pub velocity: Vec2,
    pub wish: Vec2,
    pub course: Vec2,
}

/// From the nearest.
pub type Neighbours<'a> = SmallVec<[Neighbour<'a>; MOST_NEIGHBOURS]>;

/// The part of a vector in the world that a body with this hull and tilt can walk along.
#[inline]
pub(super) fn level(vector: Vec3, hull: Hull, tilt: Tilt) -> Vec2 {
    let own = tilt.to_own(vector);
    Vec2::new(own.x, if hull.is_2d { 0.0 } else { own.z })
}

/// Whether a body with `other`'s hull, whose feet are `rise` over its own, could be walked into.
#[inline]
pub(super) fn is_abreast(rise: f64, hull: Hull, other: Hull) -> bool {
    other.is_2d == hull.is_2d && (-other.height..hull.height).contains(&rise)
}

impl<'a> Neighbour<'a> {
    /// As the body with this `id` sees it.
    #[inline]
    pub(super) fn of(agent: &'a Agent, id: u32, feet: Vec3, hull: Hull, tilt: Tilt) -> Self {
        // Two at one point part along X.
        let apart = Vec2::X * if agent.id < id { 1e-6 } else { -1e-6 };
        let offset = level(agent.feet - feet, hull, tilt);
        let offset = if offset == Vec2::ZERO { apart } else { offset };
        Self {
            agent,
            offset,
            distance: offset.length(),
            reach: hull.radius + agent.hull.radius,
            velocity: level(agent.velocity, hull, tilt),
            wish: level(agent.signal.wish, hull, tilt),
            course: level(agent.signal.course, hull, tilt),
        }
    }
}

impl Traffic {
    /// Forgets the last tick's bodies, and takes these.
    pub fn renew(&mut self, agents: impl IntoIterator<Item = Agent>) {
        self.renew_with(|list| list.extend(agents));
    }

    /// The same, for bodies that `fill` puts in an empty list.
    pub fn renew_with(&mut self, fill: impl FnOnce(&mut Vec<Agent>)) {
        self.agents.clear();
        fill(&mut self.agents);
        let (mut radii, [feet, claimed]) = (0.0, &mut self.points);
        feet.clear();
        claimed.clear();
        self.extents.clear();
        for (agent, number) in self.agents.iter().zip(0..) {
            radii += agent.hull.radius;
            feet.push((agent.feet, number));
            if let Some(notice) = &agent.signal.notice {
                self.extents.push((notice.extent(), number));
            }
            if let Some(claim) = &agent.signal.claim {
                let trail = claim.trail.iter().step_by(4).chain(claim.trail.last());
                claimed.extend(trail.map(|(feet, _)| (*feet, number)));
            }
            let passage = agent.signal.passage.as_ref();
            let entered = passage.filter(|passage| passage.entered_at.is_some());
            claimed.extend(entered.map(|passage| (passage.exit, number)));
        }
        self.extents.sort_by(|a, b| a.0.min.x.total_cmp(&b.0.min.x));
        self.reaches.clear();
        self.reaches
            .extend(self.extents.iter().scan(f64::MIN, |most, (extent, _)| {
                *most = most.max(extent.max.x);
                Some(*most)
            }));
        let cell = SIGHT * radii / self.agents.len().max(1) as f64;
        self.feet.renew(feet, cell);
        self.claims.renew(claimed, cell);
    }

    /// The least seconds for which a body keeps to a choice. Where there are very many, choosing in each
    /// tick would cost too much for the little that it gains.
    pub fn reaction_time(&self) -> f64 {
        SLOW_REACTION * f64::from(self.agents.len() > VERY_MANY)
    }

    /// Visits each body whose feet are within `range` of a point.
    #[inline]
    pub fn each_within<'a>(&'a self, at: Vec3, range: f64, mut visit: impl FnMut(&'a Agent)) {
        self.feet.each_within(at, range, |_, number, _| {
            visit(&self.agents[number as usize])
        });
    }

    /// Whether any of those `counts`.
    #[inline]
    pub fn any_within(&self, at: Vec3, range: f64, counts: impl Fn(&Agent) -> bool) -> bool {
        let mut is_found = false;
        self.each_within(at, range, |other| is_found = is_found || counts(other));
        is_found
    }

    /// Those whose notices reach into some bounds.
    pub fn passengers(&self, bounds: Bounds) -> impl Iterator<Item = &Agent> {
        let first = self.reaches.partition_point(|reach| *reach < bounds.min.x);
        let near = self.extents[first..]
            .iter()
            .take_while(move |(extent, _)| extent.min.x <= bounds.max.x)
            .filter(move |(extent, _)| extent.meets(&bounds));
        near.map(|(_, number)| &self.agents[*number as usize])
    }

    /// Those with a claim that comes within about `range` of a point, or in a passage that ends there.
    pub fn claimants(&self, at: Vec3, range: f64) -> impl Iterator<Item = &Agent> {
        let mut numbers = SmallVec::<[u32; 8]>::new();
        self.claims.each_within(at, range, |_, number, _| {
            if !numbers.contains(&number) {
                numbers.push(number);
            }
        });
        numbers
            .into_iter()
            .map(|number| &self.agents[number as usize])
    }

    /// The nearest bodies that one with this `id` could walk into.
    pub fn neighbours(&self, id: u32, feet: Vec3, hull: Hull, tilt: Tilt) -> Neighbours<'_> {
        let (sight, up) = (SIGHT * hull.radius, tilt.up());
        // In a crowd the nearest are all close by, so a short look mostly finds them.
        let close = (CLOSE / self.feet.density_at(feet)).sqrt();
        let mut found = SmallVec::<[(f64, u32, &Agent); 4 * MOST_NEIGHBOURS]>::new();
        for range in [close, sight].into_iter().skip(usize::from(close >= sight)) {
            found.clear();
            self.feet
                .each_within(feet, range, |theirs, number, squared| {
                    let agent = &self.agents[number as usize];
                    if agent.id != id
                        && is_abreast((theirs - feet).dot(up) / 0.95, hull, agent.hull)
                    {
                        found.push((squared, agent.id, agent));
                    }
                });
            if found.len() >= MOST_NEIGHBOURS {
                break;
            }
        }
        found.sort_unstable_by_key(|(squared, id, _)| (squared.to_bits(), *id));
        let seen = |&(_, _, agent)| Neighbour::of(agent, id, feet, hull, tilt);
        found.iter().take(MOST_NEIGHBOURS).map(seen).collect()
    }
}
