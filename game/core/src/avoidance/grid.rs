//! Numbered points, sorted so that those near a place are found quickly.

use crate::math::Vec3;

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    /// The cells wrap round after `side` of them, along X and Z.
    side: i32,
    cells_in_a_metre: f64,
    /// The points, row after row, and where each cell starts.
    sorted: Vec<(Vec3, u32)>,
    starts: Vec<u32>,
}

impl Grid {
    pub fn renew(&mut self, points: &[(Vec3, u32)], cell: f64) {
        self.cells_in_a_metre = cell.max(0.01).recip();
        self.side = (points.len().isqrt() + 1).next_power_of_two() as i32;
        self.starts.clear();
        self.starts.resize((self.side * self.side) as usize + 1, 0);
        for (point, _) in points {
            let index = self.index_of(self.cell_of(*point));
            self.starts[index] += 1;
        }
        for index in 1..self.starts.len() {
            self.starts[index] += self.starts[index - 1];
        }
        self.sorted.resize(points.len(), (Vec3::ZERO, 0));
        for entry in points.iter().rev() {
            let index = self.index_of(self.cell_of(entry.0));
            self.starts[index] -= 1;
            self.sorted[self.starts[index] as usize] = *entry;
        }
    }

    /// Cells are counted from far off, so that cutting off the fraction rounds down.
    #[inline]
    fn cell_of(&self, at: Vec3) -> [i32; 2] {
        let cell = |part: f64| (part * self.cells_in_a_metre + 1e9).clamp(0.0, 2e9) as i32;
        [cell(at.x), cell(at.z)]
    }

    #[inline]
    fn index_of(&self, [x, z]: [i32; 2]) -> usize {
        ((x & (self.side - 1)) * self.side + (z & (self.side - 1))) as usize
    }

    /// About how many points there are in each square metre round a place.
    #[inline]
    pub fn density_at(&self, at: Vec3) -> f64 {
        if self.sorted.is_empty() {
            return 0.0;
        }
        let index = self.index_of(self.cell_of(at));
        f64::from(self.starts[index + 1] - self.starts[index])
            * self.cells_in_a_metre
            * self.cells_in_a_metre
    }

    /// Visits each point within `range` of a place, with its number and the square of that distance.
    #[inline]
    pub fn each_within(&self, at: Vec3, range: f64, mut visit: impl FnMut(Vec3, u32, f64)) {
        if self.sorted.is_empty() {
            return;
        }
        let (first, last) = (self.cell_of(at - range), self.cell_of(at + range));
        let end = |axis: usize| (last[axis] + 1).min(first[axis] + self.side);
        for x in first[0]..end(0) {
            // A row's cells lie together, up to where it wraps.
            let mut z = first[1];
            while z < end(1) {
                let count = (end(1) - z).min(self.side - (z & (self.side - 1)));
                let index = self.index_of([x, z]);
                let [from, to] = [index, index + count as usize].map(|at| self.starts[at] as usize);
                for (point, number) in &self.sorted[from..to] {
                    let squared = point.distance_squared(at);
                    if squared < range * range {
                        visit(*point, *number, squared);
                    }
                }
                z += count;
            }
        }
    }
}
