//! A walk each way from where a body stands.

use super::{
    lattice::Lattice,
    place::PlaceKind,
    scout::Scout,
    strides::{stand_at, Stroll},
    tiles::Tile,
};
use crate::{
    math::horizontal,
    plan::simulator::{Fate, Run, Spot, Stance, Steer, WalkEnd},
    rules::{Intent, Mode},
    tolerance::{NEAR, WALL},
};
use smallvec::SmallVec;

/// For each diagonal of [`AROUND`], a bit for each of the two headings beside it.
pub(super) const BESIDE: [u8; 4] = [0b0101, 0b1010, 0b1001, 0b0110];
/// The cells that are walked to. In 2D there are only the first two.
const AROUND: [[i32; 2]; 8] = [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
    [1, 1],
    [-1, -1],
    [1, -1],
    [-1, 1],
];

impl Scout<'_, '_> {
    /// The point of the lattice that a heading of [`AROUND`] leads to from the origin.
    pub(super) fn neighbour(&self, run: &Run, heading: usize) -> Spot {
        let spot = self.origin.spot;
        spot.moved_to(
            self.lattice_of(run, spot)
                .point(spot.at_start, AROUND[heading]),
        )
    }

    pub(super) fn walk_about(&mut self, start: &Run) {
        if self.simulator.is_2d() {
            self.walk_each_way(start, &[0, 1]);
            return self.try_ways_through(start);
        }
        let stopped = self.walk_each_way(start, &[0, 1, 2, 3]);
        // Elsewhere a diagonal is two walks.
        let diagonals = (4usize..)
            .zip(BESIDE)
            .filter(|(_, beside)| stopped & beside == *beside);
        let diagonals: SmallVec<[_; 4]> = diagonals.map(|(heading, _)| heading).collect();
        if !diagonals.is_empty() {
            self.walk_each_way(start, &diagonals);
        }
    }

    /// Returns a bit for each heading in which it was stopped.
    fn walk_each_way(&mut self, start: &Run, headings: &[usize]) -> u8 {
        let (lattice, mut stopped) = (self.lattice_of(start, self.origin.spot), 0);
        let aims: SmallVec<[_; 4]> = headings
            .iter()
            .map(|heading| self.neighbour(start, *heading))
            .collect();
        // By a wall or an edge, the place that it came from has met the same.
        let is_cramped = self
            .origin
            .key
            .is_some_and(|key| matches!(key.kind, PlaceKind::Side(_)));
        let strolls = self.strolls(start, &aims, is_cramped && !self.simulator.is_2d());
        for ((stroll, heading), aim) in strolls.into_iter().zip(headings).zip(aims) {
            let Some(stroll) = stroll else {
                continue;
            };
            self.note_stroll(&stroll, &lattice, aim);
            let Stroll { run, end, .. } = stroll;
            stopped |= u8::from(end != WalkEnd::Arrived) << heading;
            match end {
                WalkEnd::Arrived => {}
                WalkEnd::Blocked(_) => {
                    self.found.stops.walls |= 1u8 << heading;
                    self.hop_into_gully(run);
                }
                WalkEnd::Brink(stick) => {
                    self.found.stops.brinks |= 1u8 << heading;
                    self.step_over_brink(run, stick);
                }
            }
        }
        stopped
    }

    /// Notes where a walk to a point of the origin's lattice has got to.
    fn note_stroll(&mut self, stroll: &Stroll, lattice: &Lattice, aim: Spot) {
        let &Stroll {
            ref run,
            end,
            corner,
        } = stroll;
        let (spot, cell) = (self.simulator.spot_of(run), self.simulator.scale.cell);
        if !self.is_on(run, self.origin.spot) {
            return self.note_landing(run.clone());
        }
        self.note_entries(run);
        let is_on_lattice = self.lattice_of(run, spot).id == lattice.id;
        let is_in_cell_of = |other: Spot| {
            let [[x, _, z], [other_x, _, other_z]] =
                [spot, other].map(|spot| lattice.cell_of(lattice.flatten(spot.at_start)));
            is_on_lattice && [x, z] == [other_x, other_z]
        };
        let is_from_middle = self
            .origin
            .key
            .is_some_and(|key| key.kind == PlaceKind::Middle);
        let has_moved = spot.at_start.distance(self.origin.spot.at_start) > 0.25 * cell;
        if end == WalkEnd::Arrived && is_on_lattice {
            let arrival = self.at_middle(run, lattice);
            let entrance = arrival.tile.is_some().then_some(spot);
            self.note_walk(arrival, entrance);
        } else if has_moved && is_in_cell_of(aim) {
            self.note_walk(self.at_side(run, lattice), corner);
        } else if has_moved && !(is_from_middle && is_in_cell_of(self.origin.spot)) {
            let (arrival, has_walked_on) = self.settle(run, Stance::Standing);
            self.note_walk(arrival, has_walked_on.then_some(spot).or(corner));
        }
    }

    /// A body can stand between two slopes that are each too steep, and no foothold tells of that.
    fn hop_into_gully(&mut self, mut run: Run) {
        if run.ticks() == 0 || self.simulator.is_2d() {
            return;
        }
        let (tilt, stick) = (run.motion.tilt, run.last_intent());
        let is_at_gully = self.simulator.ask(tilt, run.clock, |motor| {
            motor.feet = tilt.to_own(run.feet());
            let footing = motor.footing;
            let normals = motor.contacts(NEAR).iter().map(|contact| contact.normal);
            let slopes = normals.filter(|normal| normal.y > WALL && !footing.is_walkable(*normal));
            slopes.clone().any(|one| {
                let mut creases = slopes
                    .clone()
                    .filter_map(|other| one.cross(other).try_normalize());
                creases.any(|crease| horizontal(crease).length() > footing.least_normal_y)
            })
        });
        if is_at_gully {
            self.simulator.mark_take_off(&mut run);
            self.fly_once(run, Steer::Hold(stick.with_press("jump")));
        }
    }

    /// Notes a hazard, a hold or a spring that is one tick further. A fall is left to the next look.
    fn step_over_brink(&mut self, mut run: Run, stick: Intent) {
        self.simulator.mark_take_off(&mut run);
        match self.simulator.tick(&mut run, stick) {
            Fate::Alive if self.simulator.stance_of(&run.motion).is_some() => {
                self.note_landing(run)
            }
            Fate::Alive if run.motion.moves.active.is_some() => {
                self.fly_once(run, Steer::Hold(stick))
            }
            Fate::Alive => {}
            fate => self.note_loss(&run, fate == Fate::Dead),
        }
    }

    /// Up and down a ladder, and down through a one-way platform.
    fn try_ways_through(&mut self, run: &Run) {
        let [up, down] = [1.0, -1.0].map(|way| Intent::moving(0.0, way));
        for intent in [up, down, down.with_press("jump")] {
            let mut tried = run.clone();
            if self.simulator.hold(&mut tried, intent, 1)
                && !tried.motion.mode.is_grounded()
                && tried.motion.momentum.y <= 0.0
            {
                self.fly_once(run.clone(), Steer::Hold(intent));
            }
        }
    }

    /// Links a tile to each place round it.
    pub(super) fn cross_tile(&mut self, mut run: Run, tile: &Tile) {
        let (lattice, tilt) = (self.lattice_of(&run, self.origin.spot), run.motion.tilt);
        for feet in tile.ring() {
            run.motion.feet = feet;
            let mut arrival = self.at_middle(&run, &lattice);
            if arrival.tile.is_none() {
                let stand = self.simulator.ask(tilt, run.clock, |motor| {
                    stand_at(motor, tilt.to_own(feet)).map(|ground| (motor.feet, ground))
                });
                if let Some((feet, ground)) = stand {
                    (run.motion.feet, run.motion.mode) =
                        (tilt.to_world(feet), Mode::Ground(ground));
                    arrival = self.at_middle(&run, &lattice);
                }
            }
            self.note_walk(arrival, Some(Spot::fixed(tile.nearest_to(feet))));
        }
    }
}
