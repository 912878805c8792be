//! All the bodies of a tick, and a grid that finds those near a place.

use super::Agent;
use crate::{
    geometry::Hull,
    math::{Vec2, Vec3},
    tilt::Tilt,
};
use smallvec::SmallVec;

/// The most neighbours that a body takes notice of.
const MOST_NEIGHBOURS: usize = 8;
/// A body sees others within so many of its radii.
const SIGHT: f64 = 14.0;
/// It looks for a crowd so many radii ahead, and within this share of that distance from there.
const CROWD_AHEAD: f64 = 34.0;
const CROWD_SIZE: f64 = 0.8;
const FEWEST_IN_CROWD: f64 = 5.0;

#[derive(Clone, Debug, Default)]
pub struct Traffic {
    agents: Vec<Agent>,
    /// The grid's cells wrap round after `side` of them, along X and Z.
    side: i32,
    cell: f64,
    /// The agents' feet and numbers, cell after cell, and where each cell starts.
    sorted: Vec<(Vec3, u32)>,
    starts: Vec<u32>,
    /// The numbers of those that are in a passage or ask for one.
    in_passages: Vec<u32>,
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
    pub intended: Vec2,
}

/// From the nearest.
pub type Neighbours<'a> = SmallVec<[Neighbour<'a>; MOST_NEIGHBOURS]>;

impl Traffic {
    /// Forgets the last tick's bodies, and takes these.
    pub fn renew(&mut self, agents: impl IntoIterator<Item = Agent>) {
        self.agents.clear();
        self.agents.extend(agents);
        let radii: f64 = self.agents.iter().map(|agent| agent.hull.radius).sum();
        self.cell = (SIGHT * radii / self.agents.len().max(1) as f64).max(0.01);
        self.side = (self.agents.len().isqrt() + 1).next_power_of_two() as i32;
        self.starts.clear();
        self.starts.resize((self.side * self.side) as usize + 1, 0);
        self.in_passages.clear();
        for number in 0..self.agents.len() {
            let Agent { feet, signal, .. } = &self.agents[number];
            if signal.plea.is_some()
                || signal
                    .passage
                    .is_some_and(|passage| passage.taken.is_some())
            {
                self.in_passages.push(number as u32);
            }
            let index = self.index_of(self.cell_of(*feet));
            self.starts[index] += 1;
        }
        for index in 1..self.starts.len() {
            self.starts[index] += self.starts[index - 1];
        }
        self.sorted.resize(self.agents.len(), (Vec3::ZERO, 0));
        for number in (0..self.agents.len()).rev() {
            let feet = self.agents[number].feet;
            let index = self.index_of(self.cell_of(feet));
            self.starts[index] -= 1;
            self.sorted[self.starts[index] as usize] = (feet, number as u32);
        }
    }

    /// Cells are counted from far off, so that cutting off the fraction rounds down.
    fn cell_of(&self, at: Vec3) -> [i32; 2] {
        [at.x, at.z].map(|part| (part / self.cell + 1e9).clamp(0.0, 2e9) as i32)
    }

    fn index_of(&self, [x, z]: [i32; 2]) -> usize {
        ((x & (self.side - 1)) * self.side + (z & (self.side - 1))) as usize
    }

    /// Visits each body whose feet are within `range` of a point, with the square of that distance.
    #[inline]
    pub fn each_within<'a>(&'a self, at: Vec3, range: f64, mut visit: impl FnMut(&'a Agent, f64)) {
        let (first, last) = (self.cell_of(at - range), self.cell_of(at + range));
        let cells = |axis: usize| first[axis]..(last[axis] + 1).min(first[axis] + self.side);
        for x in cells(0) {
            for z in cells(1) {
                let index = self.index_of([x, z]);
                let cell = self.starts[index] as usize..self.starts[index + 1] as usize;
                for (feet, number) in &self.sorted[cell] {
                    let squared = feet.distance_squared(at);
                    if squared < range * range {
                        visit(&self.agents[*number as usize], squared);
                    }
                }
            }
        }
    }

    /// Whether several walk against the unit vector `way`, some way along it from a body's feet.
    pub fn is_crowd_coming(&self, feet: Vec3, way: Vec3, hull: Hull) -> bool {
        let (mut count, ahead) = (0, CROWD_AHEAD * hull.radius);
        self.each_within(feet + way * ahead, CROWD_SIZE * ahead, |agent, _| {
            let wish = agent.signal.wish;
            count += u32::from(wish.dot(way) < -0.7 * wish.length());
        });
        f64::from(count) >= FEWEST_IN_CROWD
    }

    /// Those that are in a passage, or ask someone to leave one.
    pub fn in_passages(&self) -> impl Iterator<Item = &Agent> {
        self.in_passages
            .iter()
            .map(|number| &self.agents[*number as usize])
    }

    /// The nearest bodies that one with this `id` could walk into.
    pub fn neighbours(&self, id: u32, feet: Vec3, hull: Hull, tilt: Tilt) -> Neighbours<'_> {
        let mut nearest = SmallVec::<[(f64, &Agent); MOST_NEIGHBOURS + 1]>::new();
        let (up, mut furthest) = (tilt.up(), f64::MAX);
        self.each_within(feet, SIGHT * hull.radius, |agent, squared| {
            if squared > furthest || agent.id == id || agent.hull.is_2d != hull.is_2d {
                return;
            }
            let rise = (agent.feet - feet).dot(up);
            if (-0.95 * agent.hull.height..0.95 * hull.height).contains(&rise) {
                let place = nearest
                    .partition_point(|(other, known)| (*other, known.id) < (squared, agent.id));
                nearest.insert(place, (squared, agent));
                nearest.truncate(MOST_NEIGHBOURS);
                furthest = nearest
                    .get(MOST_NEIGHBOURS - 1)
                    .map_or(f64::MAX, |last| last.0);
            }
        });
        let level = |vector: Vec3| {
            let own = tilt.to_own(vector);
            Vec2::new(own.x, if hull.is_2d { 0.0 } else { own.z })
        };
        let mut neighbours = Neighbours::new();
        for (_, agent) in nearest {
            // Two at one point part along X.
            let apart = Vec2::X * if agent.id < id { 1e-6 } else { -1e-6 };
            let offset = Some(level(agent.feet - feet)).filter(|offset| *offset != Vec2::ZERO);
            let offset = offset.unwrap_or(apart);
            neighbours.push(Neighbour {
                agent,
                offset,
                distance: offset.length(),
                reach: hull.radius + agent.hull.radius,
                velocity: level(agent.velocity),
                wish: level(agent.signal.wish),
                course: level(agent.signal.course),
                intended: level(agent.signal.intended),
            });
        }
        neighbours
    }
}
