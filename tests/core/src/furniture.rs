//! The benchmark's building with finely rounded props in it, as a downloaded interior has.

use crate::building::{building, middles, Mesh, Point};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

fn moved(point: Point, by: Point) -> Point {
    [0, 1, 2].map(|axis| point[axis] + by[axis])
}

impl Mesh {
    /// `place` takes a row and a column, from zero to their counts, to a point.
    pub(crate) fn grid(&mut self, [rows, columns]: [u32; 2], place: impl Fn(u32, u32) -> Point) {
        let first = self.points.len() as u32;
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |at| (row, at))) {
            self.points.push(place(row, column));
            if row < rows && column < columns {
                let near = first + row * (columns + 1) + column;
                let far = near + columns + 1;
                self.triangles
                    .extend([[near, near + 1, far], [far, near + 1, far + 1]]);
            }
        }
    }

    /// `outline` takes a share of the way up and an angle to a radius and a height.
    pub(crate) fn turned(
        &mut self,
        at: Point,
        cuts: [u32; 2],
        outline: impl Fn(f32, f32) -> [f32; 2],
    ) {
        self.grid(cuts, |row, column| {
            let around = TAU * (column % cuts[1]) as f32 / cuts[1] as f32;
            let [radius, height] = outline(row as f32 / cuts[0] as f32, around);
            moved([radius * around.cos(), height, radius * around.sin()], at)
        });
    }

    /// A box whose edges are rounded in `cuts` long strips each.
    fn cushion(&mut self, centre: Point, half: Point, rounding: f32, cuts: u32) {
        let quarter = |index: u32| {
            let (turns, share) = (index / (cuts + 1), index % (cuts + 1));
            let start = FRAC_PI_2 * turns as f32;
            [
                start + FRAC_PI_2 * share as f32 / cuts as f32,
                start + 0.5 * FRAC_PI_2,
            ]
        };
        let rings = 2 * (cuts + 1);
        self.grid([rings + 1, 2 * rings], |row, column| {
            let [down, level] = quarter(row.clamp(1, rings) - 1);
            let [around, side] = quarter(column % (2 * rings));
            let way = [
                down.sin() * around.cos(),
                down.cos(),
                down.sin() * around.sin(),
            ];
            // The first and last rows close the top and the bottom.
            let open = f32::from((1..=rings).contains(&row));
            let corner = [
                open * side.cos().signum(),
                level.cos().signum(),
                open * side.sin().signum(),
            ];
            moved(
                [0, 1, 2].map(|axis| corner[axis] * (half[axis] - rounding) + way[axis] * rounding),
                centre,
            )
        });
    }

    /// Lumpy, 1.2 m wide and 0.8 m high, of twice `cuts` squared triangles.
    pub fn beanbag(&mut self, at: Point, cuts: u32) {
        self.turned(at, [cuts; 2], |share, around| {
            let down = FRAC_PI_2 * share;
            let size = 1.0 + 0.04 * (7.0 * around).sin() * (6.0 * down).sin();
            let [out, up] = [down.sin(), down.cos()].map(|part| size * part.max(0.0).powf(0.6));
            [0.6 * out, 0.8 * up]
        });
    }

    fn sofa(&mut self, at: Point) {
        self.cushion(moved([0.0, 0.5, -0.35], at), [0.8, 0.4, 0.12], 0.1, 8);
        for side in [-1.0, 1.0] {
            self.cushion(
                moved([0.4 * side, 0.25, 0.1], at),
                [0.4, 0.2, 0.35],
                0.08,
                8,
            );
            self.cushion(
                moved([0.9 * side, 0.33, 0.0], at),
                [0.11, 0.3, 0.45],
                0.1,
                8,
            );
        }
    }

    fn table(&mut self, at: Point) {
        self.cushion(moved([0.0, 0.74, 0.0], at), [0.45, 0.025, 0.45], 0.02, 6);
        for [x, z] in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
            self.turned(
                moved([0.36 * x, 0.0, 0.36 * z], at),
                [24, 16],
                |share, _| [0.03 + 0.012 * (5.0 * PI * share).sin(), 0.72 * share],
            );
        }
    }

    fn furnish(&mut self, [x, z]: [f32; 2]) {
        self.sofa([x - 1.6, 0.0, z - 1.9]);
        self.table([x - 2.1, 0.0, z + 0.1]);
        self.beanbag([x + 1.7, 0.0, z - 1.6], 61);
        // A vase, and a pouffe that is low enough to step on.
        self.turned([x - 2.3, 0.0, z + 2.3], [30, 40], |share, _| {
            [0.17 + 0.1 * (1.6 * PI * share).sin(), 1.1 * share]
        });
        self.turned([x + 1.9, 0.0, z + 0.1], [20, 50], |share, _| {
            let way = [(PI * share).sin(), (PI * share).cos()];
            [0.4 * way[0].max(0.0).sqrt(), 0.12 - 0.12 * way[1]]
        });
    }
}

/// `rooms` by `rooms` of them, with about 20,000 triangles in each.
pub fn furnished(rooms: u32) -> Mesh {
    let mut mesh = building(rooms);
    middles(rooms).for_each(|middle| mesh.furnish(middle));
    mesh
}
