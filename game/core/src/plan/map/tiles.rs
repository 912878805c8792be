//! Gentle ground with nothing on it, which is crossed in whole tiles and with no play.

use super::lattice::Lattice;
use crate::{
    geometry::{Bounds, Convex, Hull},
    math::Vec3,
    plan::simulator::{Course, Simulator},
    tilt::Tilt,
    tolerance::{NEAR, RAY_RADIUS, ROUNDING_32, SKIN, TOUCH, WALL},
    world::{Field, Nearby, Part},
};
use smallvec::SmallVec;
use std::ops::RangeInclusive;

/// The sides of the tiles, in cells, from the smallest.
pub(super) const TILE_SIDES: [i32; 2] = [4, 16];
/// Ground must be this much flatter than the steepest that can be walked, by its normal's `y`.
const GENTLE: f64 = 0.03;

/// A square of the lattice's points. Each can be walked to from every other, and so can those round it.
#[derive(Debug)]
pub struct Tile {
    pub(super) side: i32,
    tilt: Tilt,
    cell: f64,
    /// The cell of its first point.
    first: [i32; 2],
    /// Of the feet, row by row, with the ring round it.
    heights: Box<[f64]>,
}

impl Tile {
    /// Each layer of open ground in a square of the lattice, which is flat.
    pub(super) fn all_at(
        simulator: &mut Simulator,
        course: &Course,
        lattice: &Lattice,
        side: i32,
        first: [i32; 2],
    ) -> Vec<Self> {
        let (hull, cell) = (course.rules.hull, lattice.cell);
        // No hole that a body could drop into fits between samples.
        let per_cell = (cell / (1.3 * hull.radius)).ceil().min(4.0) as usize;
        let spacing = cell / per_cell as f64;
        let margin = per_cell + ((hull.radius + NEAR) / spacing).ceil() as usize;
        let corner = Vec3::new(first[0].into(), 0.0, first[1].into()) * cell;
        let mut samples = Samples {
            corner: corner - Vec3::new(1.0, 0.0, 1.0) * (margin as f64 * spacing),
            spacing,
            count: (side as usize - 1) * per_cell + 2 * margin + 1,
            tops: Vec::new(),
        };
        let level = course
            .bounds
            .placed(&lattice.tilt.pose_to_own(Default::default()));
        let column = samples.bounds([level.min.y, level.max.y]);
        simulator.ask(lattice.tilt, course.clock, |motor| motor.look_in(&column));
        let nearby = &simulator.scratch.nearby;
        samples.take(&nearby.solid);
        let seeds = samples.tops[0].iter();
        let layers = seeds.filter_map(|seed| samples.layer_from(*seed, course));
        let open = layers.filter(|layer| samples.is_open(layer, nearby, course, lattice.tilt));
        let tile_of = |layer: Vec<Top>| {
            let along = || (0..side as usize + 2).map(|index| margin - per_cell + index * per_cell);
            let tops = along().flat_map(|z| along().map(move |x| z * samples.count + x));
            let feet = |top: Top| top.height + SKIN + hull.radius * (top.flatness.recip() - 1.0);
            Self {
                side,
                tilt: lattice.tilt,
                cell,
                first,
                heights: tops.map(|index| feet(layer[index])).collect(),
            }
        };
        open.map(tile_of).collect()
    }

    /// The height of the feet at a cell of the lattice that is on it, or just beside it.
    #[inline]
    pub(super) fn height_at(&self, [x, z]: [i32; 2]) -> Option<f64> {
        let [x, z] = [x - self.first[0] + 1, z - self.first[1] + 1];
        let width = self.side + 2;
        ((0..width).contains(&x) && (0..width).contains(&z))
            .then(|| self.heights[(z * width + x) as usize])
    }

    /// The feet at each point of the ring round it.
    pub(super) fn ring(&self) -> impl Iterator<Item = Vec3> + '_ {
        let side = self.side;
        let ring =
            (-1..side).flat_map(move |at| [[at, -1], [side, at], [at + 1, side], [-1, at + 1]]);
        ring.filter_map(|[x, z]| {
            let [x, z] = [x + self.first[0], z + self.first[1]];
            let height = self.height_at([x, z])?;
            let flat = Vec3::new(f64::from(x) * self.cell, height, f64::from(z) * self.cell);
            Some(self.tilt.to_world(flat))
        })
    }

    /// Half its side, in metres.
    pub fn half_width(&self) -> f64 {
        0.5 * f64::from(self.side - 1) * self.cell
    }

    pub fn middle(&self) -> Vec3 {
        let [x, z] = self
            .first
            .map(|cell| f64::from(cell) * self.cell + self.half_width());
        self.nearest_to(self.tilt.to_world(Vec3::new(x, 0.0, z)))
    }

    /// The feet at its nearest point to a place.
    pub fn nearest_to(&self, point: Vec3) -> Vec3 {
        let own = self.tilt.to_own(point);
        let [x, z] = [(own.x, self.first[0]), (own.z, self.first[1])].map(|(part, first)| {
            (part / self.cell).clamp(first.into(), (first + self.side - 1).into())
        });
        let height = |across: i32, along: i32| {
            let cell = [x.floor() as i32 + across, z.floor() as i32 + along];
            self.height_at(cell).unwrap_or_default()
        };
        let between = |from: f64, to: f64, at: f64| from + (to - from) * (at - at.floor());
        let [near, far] = [0, 1].map(|along| between(height(0, along), height(1, along), x));
        let own = Vec3::new(x * self.cell, between(near, far, z), z * self.cell);
        self.tilt.to_world(own)
    }
}

/// Where an upright line meets a part from above.
#[derive(Clone, Copy)]
struct Top {
    height: f64,
    /// Its normal's `y`.
    flatness: f64,
    part: usize,
}

/// A square grid of upright lines, in a lattice's own frame.
struct Samples {
    corner: Vec3,
    spacing: f64,
    count: usize,
    tops: Vec<SmallVec<[Top; 2]>>,
}

impl Samples {
    fn bounds(&self, [low, high]: [f64; 2]) -> Bounds {
        let width = (self.count - 1) as f64 * self.spacing;
        Bounds::of([self.corner.with_y(low), (self.corner + width).with_y(high)])
    }

    /// The columns and rows that are within `margin` samples of a box.
    fn span(&self, bounds: &Bounds, margin: f64) -> [RangeInclusive<usize>; 2] {
        [0, 2].map(|axis| {
            let at = |part: f64| (part - self.corner[axis]) / self.spacing;
            let last = (at(bounds.max[axis]) + margin).floor() as usize;
            (at(bounds.min[axis]) - margin).ceil() as usize..=last.min(self.count - 1)
        })
    }

    fn indices(&self, bounds: &Bounds, margin: f64) -> impl Iterator<Item = usize> + use<> {
        let ([columns, rows], count) = (self.span(bounds, margin), self.count);
        rows.flat_map(move |z| columns.clone().map(move |x| z * count + x))
    }

    fn take(&mut self, parts: &[Part]) {
        self.tops = vec![SmallVec::new(); self.count * self.count];
        for (index, part) in parts.iter().enumerate() {
            for sample in self.indices(&part.bounds, 0.01) {
                let [x, z] = [sample % self.count, sample / self.count].map(|at| at as f64);
                let line = self.corner + Vec3::new(x, 0.0, z) * self.spacing;
                let top =
                    top_of(&part.shape, &part.bounds, line, false).map(|(height, normal)| Top {
                        height,
                        flatness: normal.y,
                        part: index,
                    });
                self.tops[sample].extend(top);
            }
        }
    }

    /// The top at each sample of the gentle ground that has `seed` at the first, if it is unbroken.
    fn layer_from(&self, seed: Top, course: &Course) -> Option<Vec<Top>> {
        let footing = course.rules.footing;
        let grade = |top: &Top| (top.flatness.powi(-2) - 1.0).max(0.0).sqrt();
        let joins = |from: &Top, to: &Top| {
            let rise = (to.height - from.height).abs() - unevenness(course);
            rise <= 0.0 || rise <= grade(from).max(grade(to)) * self.spacing
        };
        let mut layer = Vec::with_capacity(self.tops.len());
        for (index, tops) in self.tops.iter().enumerate() {
            let left = (index % self.count > 0).then(|| layer[index - 1]);
            let behind = index.checked_sub(self.count).map(|index| layer[index]);
            let known = [left, behind, (index == 0).then_some(seed)];
            let fitting = tops.iter().filter(|top| {
                top.flatness > footing.least_normal_y + GENTLE
                    && known.iter().flatten().all(|from| joins(from, top))
            });
            layer.push(*fitting.max_by(|a, b| a.height.total_cmp(&b.height))?);
        }
        Some(layer)
    }

    /// Whether a layer is plain, and has nothing on it or within reach over it but a whole ceiling.
    fn is_open(&self, layer: &[Top], nearby: &Nearby, course: &Course, tilt: Tilt) -> bool {
        let (world, hull, uneven) = (&course.world, course.rules.hull, unevenness(course));
        let heights = |indices: &mut dyn Iterator<Item = usize>| {
            let heights = indices.map(|index| layer[index].height);
            heights.fold([f64::MAX, f64::MIN], |[low, high], at| {
                [low.min(at), high.max(at)]
            })
        };
        let [low, high] = heights(&mut (0..layer.len()));
        let air = self.bounds([low - NEAR, high + course.scale.reach]);
        let in_world = air.placed(&tilt.pose_to_world(Default::default()));
        let holds_all = |sensor: &Part| {
            let solid = world.at(sensor.id.slot);
            let is_box = matches!(Field::of(solid, solid.pose), Field::Box { .. });
            sensor.marks.gravity && is_box && encloses(&sensor.shape, &air)
        };
        let is_empty = nearby.clumps.iter().all(|clump| !clump.bounds.meets(&air))
            && nearby
                .sensors
                .iter()
                .all(|part| !part.bounds.meets(&air) || holds_all(part))
            && course.platforms_in(&in_world).is_empty();
        let over = self.tops.iter().zip(layer).map(|(tops, ground)| {
            let heights = tops.iter().map(|top| top.height);
            heights
                .filter(|height| *height > ground.height + uneven)
                .fold(f64::MAX, f64::min)
        });
        let ceiling = over.fold(f64::MIN, f64::max);
        let is_harmless = |(index, part): (usize, &Part)| {
            let [low, high] = heights(&mut self.indices(&part.bounds, 1.0));
            let (bounds, marks) = (part.bounds, part.marks);
            if !bounds.meets(&air) || bounds.min.y > high + course.scale.reach {
                return true;
            }
            if marks.one_way || world.surface_of(world.collider_at(part.id.slot)).is_some() {
                return false;
            }
            let is_ground = || {
                let is_gentle = match part.shape {
                    Convex::Face(face) => course.rules.footing.is_walkable(face.normal.abs()),
                    _ => layer.iter().all(|top| top.part == index),
                };
                let is_flush = |sample: usize| {
                    let mut own = self.tops[sample].iter().filter(|top| top.part == index);
                    own.all(|top| top.height <= layer[sample].height + uneven)
                };
                is_gentle
                    && bounds.min.y <= high + uneven
                    && self.indices(&bounds, 0.01).all(is_flush)
            };
            let is_ceiling = bounds.min.y > high + hull.height + NEAR
                && bounds.max.y > ceiling - 0.5 * hull.height
                && !marks.climbable;
            bounds.max.y <= low + uneven || is_ceiling || is_ground()
        };
        is_empty && nearby.solid.iter().enumerate().all(is_harmless)
    }
}

/// A bump that is no higher than this is no break in the ground.
fn unevenness(course: &Course) -> f64 {
    TOUCH + (0.5 * course.rules.footing.step_height).min(0.15 * course.rules.hull.radius)
}

/// The height and the normal where an upright line through a point meets a part from above.
#[inline]
pub(super) fn top_of(
    shape: &Convex,
    bounds: &Bounds,
    point: Vec3,
    is_2d: bool,
) -> Option<(f64, Vec3)> {
    if let Convex::Box { centre, axes, half } = shape {
        if axes.y_axis.y > 1.0 - 1e-12 {
            let own = (axes.transpose() * (point - *centre)).abs() - *half;
            return (own.x.max(own.z) <= RAY_RADIUS).then_some((centre.y + half.y, Vec3::Y));
        }
    } else if let Convex::Face(face) = shape {
        let (corners, normal) = (face.corners(), face.normal);
        if normal.y.abs() > WALL {
            let ends = corners.iter().skip(1).chain(&corners[..1]);
            let mut sides = corners
                .iter()
                .zip(ends)
                .map(|(from, to)| (*to - *from).cross(point - *from).y);
            let height = point.y - normal.dot(point - corners[0]) / normal.y;
            return sides
                .all(|side| side * normal.y >= -ROUNDING_32)
                .then(|| (height, normal * normal.y.signum()));
        }
    }
    let tip = Hull::round(RAY_RADIUS, is_2d);
    let (from, depth) = (
        point.with_y(bounds.max.y + NEAR),
        bounds.max.y - bounds.min.y,
    );
    let (distance, met) = tip.cast(from, Vec3::NEG_Y, depth + 2.0 * NEAR, shape)?;
    let is_wall = matches!(shape, Convex::Face(_));
    Some((
        from.y - distance,
        if is_wall { Vec3::X } else { met.normal },
    ))
}

fn encloses(shape: &Convex, region: &Bounds) -> bool {
    let tip = Hull::round(RAY_RADIUS, false);
    (0..8).all(|corner| {
        let is_high = [1, 2, 4].map(|bit| corner & bit != 0);
        let corner = Vec3::select(is_high.into(), region.max, region.min);
        tip.separation(corner, shape).distance < 0.0
    })
}
