//! What tells one place of a map from another.

use super::{Player, Run, Scale, Spot};
use crate::{
    math::{horizontal, Vec3},
    rules::{Motion, MoveId},
    world::{Clock, NodeId, World},
};
use std::sync::Arc;

/// The sides of the tiles in which open ground is crossed, in cells, from the largest.
pub(super) const TILES: [i32; 2] = [16, 4];

/// How a body stays at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stance {
    Standing,
    OnWall,
    OnLadder,
    /// In a move that holds it, such as swimming.
    InMove(MoveId),
}

impl Stance {
    /// How many cells apart its places are. Water has many more of them than ground has.
    pub fn coarseness(self) -> f64 {
        if matches!(self, Self::InMove(_)) {
            1.5
        } else {
            1.0
        }
    }
}

/// Bodies with the same key are at one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    /// The body of the platform that it rides on.
    pub platform: NodeId,
    pub cell: [i32; 3],
    pub part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Part {
    /// The cell's point of the lattice.
    Middle,
    /// One of four sides of a middle that cannot be walked to. Two bodies on one side overlap, so
    /// no wall is between them.
    Side(u8),
    /// Open ground, this many cells each way.
    Tile(i32),
    Hold(Stance),
}

impl Scale {
    pub(super) fn cell_of(&self, at: Vec3) -> [i32; 3] {
        (at / Vec3::new(self.cell, 0.6 * self.cell, self.cell))
            .round()
            .as_ivec3()
            .to_array()
    }

    /// The point of the lattice that is this many cells from the nearest, at the same height.
    pub(super) fn lattice_point(&self, at: Vec3, [across, along]: [i32; 2], is_2d: bool) -> Vec3 {
        let [x, _, z] = self.cell_of(at);
        let place = |cell: i32| self.cell * f64::from(cell);
        Vec3::new(
            place(x + across),
            at.y,
            if is_2d { at.z } else { place(z + along) },
        )
    }
}

impl Key {
    pub fn of(world: &World, scale: &Scale, spot: Spot, part: Part) -> Self {
        let coarseness = match part {
            Part::Hold(stance) => stance.coarseness(),
            _ => 1.0,
        };
        let [x, y, z] = scale.cell_of(spot.at_start / coarseness);
        let cell = match part {
            Part::Tile(side) => [x.div_euclid(side), y, z.div_euclid(side)],
            _ => [x, y, z],
        };
        Self {
            platform: spot.body(world),
            cell,
            part,
        }
    }
}

impl Part {
    pub fn side_of(scale: &Scale, at: Vec3, is_2d: bool) -> Self {
        let offset = at - scale.lattice_point(at, [0, 0], is_2d);
        Self::Side(u8::from(offset.x > offset.z) + 2 * u8::from(offset.x > -offset.z))
    }
}

/// Somewhere that a body can stay.
#[derive(Clone, Debug)]
pub struct Place {
    pub(super) key: Key,
    pub spot: Spot,
    pub stance: Stance,
    /// Half the side of the open ground that it stands for, in metres. Zero for one body's place.
    pub half_width: f64,
    /// A body at rest there.
    pub(super) motion: Arc<Motion>,
}

impl Place {
    /// A body at rest there, after the tick that ends at `time`.
    pub fn run_at(&self, player: &Player, time: f64) -> Run {
        let mut motion = Motion::clone(&self.motion);
        motion.feet = self.spot.at(player.world, time);
        Run::new(
            motion,
            Clock {
                before: time - player.dt,
                now: time,
            },
        )
    }

    /// Its nearest point to `at`, on its own platform.
    pub fn nearest_to(&self, at: Vec3) -> Vec3 {
        let half = Vec3::splat(self.half_width);
        self.spot.at_start + horizontal(at - self.spot.at_start).clamp(-half, half)
    }

    /// It is by a wall or an edge, where a path goes only if it must.
    pub fn is_cramped(&self) -> bool {
        matches!(self.key.part, Part::Side(_))
    }
}

/// The same body, having stayed where it is for a while.
pub(super) fn at_rest(motion: &Motion, stance: Stance) -> Motion {
    let mut rested = Motion {
        mode: motion.mode,
        moves: motion.moves.clone(),
        was_placed: false,
        ..Motion::at(motion.feet, motion.facing)
    };
    if stance == Stance::Standing {
        rested.moves.end_all();
    }
    rested
}
