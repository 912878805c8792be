//! The trim of real buildings, as meshes.

use super::room::{table, Builder, HALF_WIDTH};
use rand::Rng;
use std::f64::consts::TAU;
use toml::Table;

type Point = [f64; 3];

/// Sweeps an outline in X and Y along Z. In 2D it fills the outline down to the floor.
fn extruded(outline: &[[f64; 2]], half_length: f64, is_2d: bool) -> Vec<[Point; 4]> {
    let strip = |pair: &[[f64; 2]]| {
        let ([x, y], [next_x, next_y]) = (pair[0], pair[1]);
        if is_2d {
            [
                [x, y, 0.0],
                [next_x, next_y, 0.0],
                [next_x, 0.0, 0.0],
                [x, 0.0, 0.0],
            ]
        } else {
            [
                [x, y, -half_length],
                [next_x, next_y, -half_length],
                [next_x, next_y, half_length],
                [x, y, half_length],
            ]
        }
    };
    outline.windows(2).map(strip).collect()
}

impl Builder<'_> {
    pub fn trim(&mut self) -> Table {
        let [x, _, z] = self.place(1.0);
        let (mut at, mut yaw) = ([x, 0.0, z], self.number(-180.0, 180.0));
        let quads = match self.random.random_range(0..if self.is_2d { 4 } else { 6 }) {
            0 => {
                (at, yaw) = ([0.0; 3], 90.0 * f64::from(self.random.random_range(0..4)));
                self.skirting()
            }
            1 => self.stairs_with_nosings(),
            2 => self.bevelled_block(),
            3 => self.rubble(),
            4 => self.door_frame(),
            _ => self.spiral_stairs(),
        };
        let points: Vec<_> = quads
            .iter()
            .flatten()
            .map(|point| self.vector(*point))
            .collect();
        let halves = |quad: u32| {
            [[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(|corner| 4 * quad + corner).to_vec())
        };
        let triangles: Vec<_> = (0..quads.len() as u32).flat_map(halves).collect();
        let yaw = if self.is_2d { 0.0 } else { yaw };
        table([
            ("points", points.into()),
            ("triangles", triangles.into()),
            ("at", self.vector(at)),
            ("yaw", yaw.into()),
        ])
    }

    /// Along one of the room's walls, with a chamfer on top.
    fn skirting(&mut self) -> Vec<[Point; 4]> {
        let (depth, height, chamfer) = (
            self.number(0.01, 0.3),
            self.number(0.02, 0.3),
            self.number(0.0, 0.35),
        );
        let face = HALF_WIDTH - depth;
        extruded(
            &[[face, 0.0], [face, height], [HALF_WIDTH, height + chamfer]],
            HALF_WIDTH,
            self.is_2d,
        )
    }

    fn stairs_with_nosings(&mut self) -> Vec<[Point; 4]> {
        let (rise, tread) = (self.number(0.1, 0.3), self.number(0.2, 0.4));
        let (lip, thickness) = (self.number(0.01, 0.05), self.number(0.02, 0.06));
        let bevel = self.number(0.0, 1.0) * lip.min(thickness);
        let step = |index: f64| {
            let (x, top) = (index * tread, (index + 1.0) * rise);
            [
                [x, top - rise],
                [x, top - thickness],
                [x - lip, top - thickness],
                [x - lip, top - bevel],
                [x - lip + bevel, top],
            ]
        };
        let mut outline: Vec<_> = (0..6).map(f64::from).flat_map(step).collect();
        outline.extend([[8.0 * tread, 6.0 * rise], [8.0 * tread, 0.0]]);
        extruded(&outline, self.number(0.4, 2.0), self.is_2d)
    }

    fn bevelled_block(&mut self) -> Vec<[Point; 4]> {
        let (half, height) = (self.number(0.3, 1.5), self.number(0.1, 1.2));
        let (radius, facets) = (
            self.number(0.05, 1.0) * height.min(half),
            self.random.random_range(1..6),
        );
        let rounded = (0..=facets).map(|facet| {
            let (sin, cos) = (0.25 * TAU * f64::from(facet) / f64::from(facets)).sin_cos();
            [-half + radius * (1.0 - cos), height - radius * (1.0 - sin)]
        });
        let mut outline: Vec<_> = std::iter::once([-half, 0.0]).chain(rounded).collect();
        outline.extend(outline.clone().iter().rev().map(|[x, y]| [-x, *y]));
        extruded(&outline, self.number(0.3, 3.0), self.is_2d)
    }

    /// Shards that lie across each other.
    fn rubble(&mut self) -> Vec<[Point; 4]> {
        let size = self.number(0.05, 0.5);
        let mut shard = |_| {
            let [x, z] = [0; 2].map(|_| self.number(-1.2, 1.2));
            [0; 4].map(|_| {
                [
                    x + self.number(-size, size),
                    self.number(0.0, size),
                    z + self.number(-size, size),
                ]
            })
        };
        (0..10).map(&mut shard).collect()
    }

    /// A wall with an opening, a moulding that stands proud on each side of that, and a sill.
    fn door_frame(&mut self) -> Vec<[Point; 4]> {
        let (half, proud, sill) = (
            self.number(0.35, 0.9),
            self.number(0.06, 0.15),
            self.number(0.01, 0.08),
        );
        let jamb = [
            [-0.05, half + 1.5],
            [-0.05, half + 0.1],
            [-proud, half + 0.08],
            [-proud, half],
            [proud, half],
            [proud, half + 0.08],
            [0.05, half + 0.1],
            [0.05, half + 1.5],
        ];
        let mut quads = extruded(
            &[
                [-proud, 0.0],
                [-0.5 * proud, sill],
                [0.5 * proud, sill],
                [proud, 0.0],
            ],
            half,
            false,
        );
        quads.extend(extruded(
            &[[-proud, 2.6], [-proud, 2.1], [proud, 2.1], [proud, 2.6]],
            half,
            false,
        ));
        for side in [-1.0, 1.0] {
            let upright = |pair: &[[f64; 2]]| {
                [
                    (pair[0], 0.0),
                    (pair[1], 0.0),
                    (pair[1], 2.6),
                    (pair[0], 2.6),
                ]
                .map(|([x, z], y)| [x, y, z * side])
            };
            quads.extend(jamb.windows(2).map(upright));
        }
        quads
    }

    fn spiral_stairs(&mut self) -> Vec<[Point; 4]> {
        let (rise, turn, outer) = (
            self.number(0.12, 0.28),
            self.number(0.25, 0.55),
            self.number(1.2, 2.2),
        );
        let step = |index: f64| {
            let at = |radius: f64, turns: f64, rises: f64| {
                [
                    radius * (turns * turn).cos(),
                    rises * rise,
                    radius * (turns * turn).sin(),
                ]
            };
            let (inner, next) = (0.15, index + 1.0);
            [
                [
                    at(inner, index, index),
                    at(outer, index, index),
                    at(outer, index, next),
                    at(inner, index, next),
                ],
                [
                    at(inner, index, next),
                    at(outer, index, next),
                    at(outer, next, next),
                    at(inner, next, next),
                ],
                [
                    at(inner, index, 0.0),
                    at(inner, next, 0.0),
                    at(inner, next, 16.0),
                    at(inner, index, 16.0),
                ],
            ]
        };
        (0..14).map(f64::from).flat_map(step).collect()
    }
}
