//! What a body might jump to from some places: footholds, holds and sensors.

use super::{
    footholds::{Foothold, CHUNK},
    lattice::Lattice,
    terrain::Terrain,
};
use crate::{
    geometry::Bounds,
    math::{horizontal, Vec3},
    plan::simulator::{Simulator, Spot},
    world::{NodeId, Solid},
};
use std::cell::RefCell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TargetKind {
    Foothold {
        grade: f64,
        is_low: bool,
        /// Its column and its row in the square.
        cell: [u8; 2],
    },
    /// A climbable wall, a ladder or water.
    Hold,
    Sensor(NodeId),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    /// In the lattice's flattened coordinates.
    pub feet: Vec3,
    pub kind: TargetKind,
    /// No way to it is known, and it has not been given up.
    pub is_wanted: bool,
}

/// The targets in a square of a lattice, at one time.
pub(super) struct Targets {
    pub lattice: Lattice,
    /// The footholds, column by column, and then the rest.
    pub all: Vec<Target>,
    /// Round the square's flattened coordinates, at any height.
    pub square: Bounds,
    pub wanted: usize,
    first: [i32; 2],
    size: [i32; 2],
    /// Where each column's footholds start and end in `all`.
    columns: Vec<[u32; 2]>,
    /// For each row, a bit for each column that has a wanted foothold.
    rows: Vec<u128>,
    footholds: usize,
    step: f64,
}

impl Targets {
    /// Those within `range` of some feet, which are flattened, that `may_reach` lets through.
    pub fn round(
        simulator: &mut Simulator,
        (terrain, lattice): (&Terrain, Lattice),
        (feet, range, time): (Bounds, f64, f64),
        may_reach: impl Fn(Vec3) -> bool,
    ) -> Self {
        let mut square = feet.grown(range);
        (square.min.y, square.max.y) = (f64::MIN, f64::MAX);
        if simulator.is_2d() {
            (square.min.z, square.max.z) = (-0.1 * lattice.cell, 0.1 * lattice.cell);
        }
        let [first, last] = [square.min, square.max].map(|corner| {
            let [x, _, z] = lattice.cell_of(corner.with_y(0.0));
            [x, z]
        });
        let size = [0, 1].map(|axis| (last[axis] - first[axis] + 1).min(u128::BITS as i32));
        let mut targets = Self {
            lattice,
            all: Vec::new(),
            square,
            wanted: 0,
            first,
            size,
            columns: vec![[0; 2]; (size[0] * size[1]) as usize],
            rows: vec![0; size[1] as usize],
            footholds: 0,
            step: simulator.rules.footing.step_height + 0.15 * lattice.cell,
        };
        let chunks = |axis: usize| first[axis].div_euclid(CHUNK)..=last[axis].div_euclid(CHUNK);
        for chunk in chunks(1).flat_map(|z| chunks(0).map(move |x| [x, z])) {
            let footholds = terrain.footholds_in(simulator, &lattice, chunk);
            footholds
                .iter()
                .filter(|foothold| may_reach(foothold.feet))
                .for_each(|foothold| targets.add(foothold));
        }
        targets.footholds = targets.all.len();
        let others = holds_and_sensors(terrain, &lattice, (feet, range, time));
        targets
            .all
            .extend(others.into_iter().filter(|target| may_reach(target.feet)));
        targets.wanted = targets.all.len();
        simulator.work += targets.wanted as u64 / 4;
        targets
    }

    #[inline]
    fn index_of(&self, [x, z]: [i32; 2]) -> Option<usize> {
        let [x, z] = [x - self.first[0], z - self.first[1]];
        ((0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&z))
            .then(|| (z * self.size[0] + x) as usize)
    }

    fn add(
        &mut self,
        &Foothold {
            column,
            feet,
            grade,
            is_low,
        }: &Foothold,
    ) {
        if let Some(index) = self.index_of(column) {
            let (count, span) = (self.all.len() as u32, &mut self.columns[index]);
            *span = [if span[1] == 0 { count } else { span[0] }, count + 1];
            let [x, z] = [0, 1].map(|axis| (column[axis] - self.first[axis]) as u8);
            self.rows[usize::from(z)] |= 1 << x;
            let kind = TargetKind::Foothold {
                grade,
                is_low,
                cell: [x, z],
            };
            self.all.push(Target {
                feet,
                kind,
                is_wanted: true,
            });
        }
    }

    /// The holds and the sensors.
    pub fn others(&self) -> std::ops::Range<usize> {
        self.footholds..self.all.len()
    }

    /// Visits the wanted footholds that are within `cells` of some feet, and on about the same ground.
    #[inline]
    pub fn each_near(&self, feet: Vec3, cells: f64, mut visit: impl FnMut(usize)) {
        let ([x, _, z], span) = (self.lattice.cell_of(feet), (cells - 0.25).round() as i32);
        let (range, rows) = (
            cells * self.lattice.cell,
            if self.size[1] == 1 { 0 } else { span },
        );
        let [x, z] = [x - self.first[0], z - self.first[1]];
        let (left, right) = ((x - span).max(0), (x + span).min(self.size[0] - 1));
        if left > right {
            return;
        }
        for row in (z - rows).max(0)..=(z + rows).min(self.size[1] - 1) {
            let mut wanted = (self.rows[row as usize] >> left) as u32 & ((2 << (right - left)) - 1);
            while wanted != 0 {
                let column = row * self.size[0] + left + wanted.trailing_zeros() as i32;
                wanted &= wanted - 1;
                let [start, end] = self.columns[column as usize];
                let is_near = |index: &usize| self.is_near(&self.all[*index], feet, range);
                (start as usize..end as usize)
                    .filter(is_near)
                    .for_each(&mut visit);
            }
        }
    }

    #[inline(always)]
    fn is_near(&self, target: &Target, feet: Vec3, range: f64) -> bool {
        let (TargetKind::Foothold { grade, .. }, offset) = (target.kind, target.feet - feet) else {
            return false;
        };
        let (squared, excess) = (
            horizontal(offset).length_squared(),
            offset.y.abs() - self.step,
        );
        target.is_wanted
            && squared <= range * range
            && (excess <= 0.0 || excess * excess <= grade * grade * squared)
    }

    #[inline]
    pub fn give_up(&mut self, index: usize) {
        self.wanted -= usize::from(std::mem::take(&mut self.all[index].is_wanted));
        if let TargetKind::Foothold { cell, .. } = self.all[index].kind {
            let [x, z] = cell.map(usize::from);
            let [start, end] = self.columns[z * self.size[0] as usize + x];
            let mut column = self.all[start as usize..end as usize].iter();
            self.rows[z] &= !(u128::from(!column.any(|target| target.is_wanted)) << x);
        }
    }

    #[inline]
    pub fn give_up_near(&mut self, feet: Vec3, cells: f64) {
        let mut near = smallvec::SmallVec::<[usize; 16]>::new();
        self.each_near(feet, cells, |index| near.push(index));
        near.into_iter().for_each(|index| self.give_up(index));
    }

    /// Gives up the footholds that seem to be joined to some feet by ground.
    pub fn give_up_patch(&mut self, feet: Vec3) {
        let (mut open, mut near) = (vec![feet], Vec::new());
        while let Some(feet) = open.pop() {
            self.each_near(feet, 1.45, |index| near.push(index));
            for index in near.drain(..) {
                self.give_up(index);
                open.push(self.all[index].feet);
            }
        }
    }

    /// A foothold is most often on a rim. This is where to aim for it from `from`.
    pub fn aim_for(&self, index: usize, from: Vec3) -> Spot {
        let (target, mut best) = (self.all[index], (0.0, self.all[index].feet));
        let way = horizontal(target.feet - from).normalize_or_zero();
        if matches!(target.kind, TargetKind::Foothold { .. }) {
            self.each_near(target.feet, 1.45, |other| {
                let offset = horizontal(self.all[other].feet - target.feet);
                let gain = offset.dot(way) - offset.reject_from_normalized(way).length();
                if gain > best.0 {
                    best = (gain, self.all[other].feet);
                }
            });
        }
        Spot::fixed(self.lattice.unflatten(best.1))
    }
}

/// For each such collider, where the feet are when the body just gets to its nearest part.
fn holds_and_sensors(
    terrain: &Terrain,
    lattice: &Lattice,
    (feet, range, time): (Bounds, f64, f64),
) -> Vec<Target> {
    let (world, rules) = (&terrain.course.world, &terrain.course.rules);
    let origin = lattice.unflatten(feet.centre());
    let (tilt, colliders) = (lattice.tilt_at(origin), RefCell::new(Vec::new()));
    let region = Bounds::of([origin]).grown(range + feet.half().max_element());
    world.settled_in(&region, |collider| colliders.borrow_mut().push(collider));
    let mut colliders = colliders.into_inner();
    colliders.sort_unstable_by_key(|collider| collider.index);
    let (middle, to_own) = (
        rules.hull.centre(tilt.to_own(origin)),
        tilt.pose_to_own(Default::default()),
    );
    let target_of = |solid: &Solid| {
        let marks = solid.marks;
        let kind = match marks {
            _ if marks.hazard || marks.gravity => return None,
            _ if marks.climbable || marks.ladder || marks.water => {
                let is_fixed = terrain.course.platform(solid.collider).is_none();
                (terrain.repertoire.has_holds && is_fixed).then_some(TargetKind::Hold)?
            }
            _ => marks.sensor.then_some(TargetKind::Sensor(solid.collider))?,
        };
        let mut nearest = None::<Vec3>;
        solid
            .shape
            .parts_in(&solid.pose_at(time), &region, |_, shape| {
                let bounds = shape.placed(&to_own).bounds();
                let inner = (bounds.half() - 0.5 * rules.hull.radius).max(Vec3::ZERO);
                let point = middle.clamp(bounds.centre() - inner, bounds.centre() + inner);
                if nearest.is_none_or(|known| point.distance(middle) < known.distance(middle)) {
                    nearest = Some(point);
                }
            });
        // The head touches what is above, and the feet what is below.
        let point = nearest?;
        let under = (0.5 * rules.hull.height + point.y - middle.y).clamp(0.0, rules.hull.height);
        let feet = lattice.flatten(tilt.to_world(point - Vec3::Y * under));
        Some(Target {
            feet,
            kind,
            is_wanted: true,
        })
    };
    let solids = colliders
        .into_iter()
        .filter_map(|collider| world.get(collider));
    solids.filter_map(target_of).collect()
}
