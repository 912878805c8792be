//! Joins a mesh's triangles into larger faces, so that most of its seams do not exist.
//!
//! Neighbours are known by the places of their corners, so no vertex need be shared, and the winding
//! may be either way. Two are joined where they make one flat, convex face of three or four corners.

use super::face::{area_of, widened, Corners};
use crate::{
    math::Vec3,
    tolerance::{DEGENERATE_SQUARED, FLAT, MOST_FLATTENED, SHARE_LOST_32},
};
use parry3d::glamx;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

#[derive(Clone, Copy)]
struct Piece {
    corners: Corners,
    /// How far it may be from the triangles that it stands for.
    error: f32,
}

enum Join {
    Made(Piece),
    /// They are flat, and may yet grow into shapes that fit.
    NotYet,
    Never,
    /// The other has been taken in, or no longer has that side.
    Gone,
}

pub(super) fn merged(triangles: &[[glamx::Vec3; 3]]) -> Vec<Corners> {
    // Adding zero makes a negative zero a positive one, so that equal places have equal bits.
    let piece = |&[a, b, c]: &[glamx::Vec3; 3]| Piece {
        corners: [a, b, c, a].map(|corner| corner + 0.0),
        error: 0.0,
    };
    let mut pieces: Vec<_> = triangles.iter().map(piece).map(Some).collect();
    // Halves of rectangles go first: joined any other way, they would make shapes that fit nothing.
    join_along(&mut pieces, |piece| {
        let longest = piece.longest_side();
        longest..longest + 1
    });
    join_along(&mut pieces, |piece| 0..piece.count());
    pieces.iter().flatten().map(|piece| piece.corners).collect()
}

/// Lets each piece in turn take in the earlier ones that are across any of its `sides`.
fn join_along(pieces: &mut [Option<Piece>], sides: impl Fn(&Piece) -> std::ops::Range<usize>) {
    // The sides that still wait for a neighbour.
    let mut open = FxHashMap::<u64, u32>::default();
    for index in 0..pieces.len() {
        let Some(mut piece) = pieces[index].take() else {
            continue;
        };
        let mut to_try = sides(&piece);
        while let Some(side) = to_try.next() {
            let mut entry = match open.entry(piece.key_of(side)) {
                Entry::Occupied(entry) => entry,
                Entry::Vacant(entry) => {
                    entry.insert(index as u32);
                    continue;
                }
            };
            let earlier = &mut pieces[*entry.get() as usize];
            match earlier.map_or(Join::Gone, |other| piece.joined(side, &other)) {
                Join::Made(whole) => {
                    entry.remove();
                    (piece, *earlier) = (whole, None);
                    to_try = sides(&piece);
                }
                Join::NotYet => {}
                Join::Gone => *entry.get_mut() = index as u32,
                Join::Never => drop(entry.remove()),
            }
        }
        pieces[index] = Some(piece);
    }
}

impl Piece {
    fn count(&self) -> usize {
        3 + usize::from(self.corners[3] != self.corners[0])
    }

    fn side(&self, index: usize) -> [glamx::Vec3; 2] {
        [self.corners[index], self.corners[(index + 1) % 4]]
    }

    fn longest_side(&self) -> usize {
        let length = |index: &usize| self.side(*index)[0].distance_squared(self.side(*index)[1]);
        let longest = (0..self.count()).max_by(|a, b| length(a).total_cmp(&length(b)));
        longest.unwrap_or(0)
    }

    /// The same from either end. Two sides that share one by chance are told apart when they are joined.
    fn key_of(&self, side: usize) -> u64 {
        let [from, to] = self.side(side).map(|corner| {
            corner.to_array().iter().fold(0, |key: u64, part| {
                let mixed = (key ^ u64::from(part.to_bits())).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                mixed ^ mixed >> 29
            })
        });
        from.wrapping_add(to)
    }

    /// Its other corners, in order from the side's second end round to its first.
    fn beyond(&self, [from, to]: [glamx::Vec3; 2]) -> Option<([Vec3; 2], usize)> {
        let count = self.count();
        let corner = |index: usize| self.corners[if index < count { index } else { index - count }];
        let start = (0..count).find(|index| corner(*index) == to)?;
        let rest = if corner(start + count - 1) == from {
            [start + 1, start + count - 2]
        } else if corner(start + 1) == from {
            [start + count - 1, start + 2]
        } else {
            return None;
        };
        Some((rest.map(|index| corner(index).as_dvec3()), count - 2))
    }

    fn joined(&self, side: usize, other: &Self) -> Join {
        let [from, to] = self.side(side);
        let (Some((own, own_count)), Some((others, other_count))) =
            (self.beyond([from, to]), other.beyond([to, from]))
        else {
            return Join::Gone;
        };
        let slack = FLAT + SHARE_LOST_32 * f64::from(from.abs().max(to.abs()).max_element());
        let (from, to) = (from.as_dvec3(), to.as_dvec3());
        let areas = [[from, to, own[0], own[1]], [to, from, others[0], others[1]]];
        let [own_area, other_area] = areas.map(|ring| area_of(&ring));
        // They face apart where one is folded over the other.
        if own_area.dot(other_area) <= DEGENERATE_SQUARED {
            return Join::Never;
        }
        let normal = (own_area + other_area).normalize();
        let heights = [to, own[0], own[1], others[0], others[1]].map(|at| normal.dot(at - from));
        let mut error = heights
            .iter()
            .fold(0.0, |most, height| height.abs().max(most));
        if error > slack {
            return Join::Never;
        }
        let (mut ring, mut count) = ([Vec3::ZERO; 6], 0);
        for (before, joint, after) in [
            (others[1], to, &own[..own_count]),
            (own[1], from, &others[..other_count]),
        ] {
            let chord = after[0] - before;
            let bulge = (joint - before).cross(chord).dot(normal) / chord.length();
            if bulge.abs() <= slack && (joint - before).dot(after[0] - joint) > 0.0 {
                error = error.max(bulge.abs());
            } else if bulge > 0.0 {
                (ring[count], count) = (joint, count + 1);
            } else {
                return Join::NotYet;
            }
            ring[count..count + after.len()].copy_from_slice(after);
            count += after.len();
        }
        let whole = Self {
            corners: [0, 1, 2, 3].map(|index| ring[index % count].as_vec3()),
            error: self.error.max(other.error) + error as f32,
        };
        if (3..=4).contains(&count)
            && f64::from(whole.error) <= MOST_FLATTENED
            && whole.is_convex(normal)
        {
            Join::Made(whole)
        } else {
            Join::NotYet
        }
    }

    /// Straightening a joint turns the sides beside it a little.
    fn is_convex(&self, normal: Vec3) -> bool {
        let (ring, count) = (widened(&self.corners), self.count());
        (0..count).all(|index| {
            let [a, b, c] = [0, 1, 2].map(|ahead| ring[(index + ahead) % count]);
            (b - a).cross(c - b).dot(normal) > 0.0
        })
    }
}
