//! What tells one place of a map from another.

use super::{lattice::Lattice, tiles::Tile};
use crate::{
    math::Vec3,
    plan::simulator::{Run, Simulator, Spot, Stance},
    rules::Motion,
    world::{Clock, NodeId, World},
};
use std::sync::Arc;

impl Stance {
    /// How many cells apart its places are. Water has many more of them than ground has.
    pub fn coarseness(self) -> f64 {
        if matches!(self, Self::InMove(_) | Self::Bouncing) {
            1.5
        } else {
            1.0
        }
    }
}

/// Bodies with the same key are at one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub lattice: u32,
    /// The body of the platform that it rides on.
    pub platform: NodeId,
    pub cell: [i32; 3],
    pub kind: PlaceKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum PlaceKind {
    /// The cell's point of the lattice.
    Middle,
    /// One of four sides of a middle that cannot be walked to. Two bodies on one side overlap, so
    /// no wall is between them.
    Side(u8),
    /// Open ground, this many cells each way.
    Tile(i32),
    Hold(Stance),
}

impl Key {
    #[inline]
    pub fn of(world: &World, lattice: &Lattice, spot: Spot, kind: PlaceKind) -> Self {
        let coarseness = match kind {
            PlaceKind::Hold(stance) => stance.coarseness(),
            _ => 1.0,
        };
        let [x, y, z] = lattice.cell_of(lattice.flatten(spot.at_start) / coarseness);
        let cell = match kind {
            PlaceKind::Tile(side) => [x.div_euclid(side), y, z.div_euclid(side)],
            _ => [x, y, z],
        };
        Self {
            lattice: lattice.id,
            platform: spot.body(world),
            cell,
            kind,
        }
    }

    /// The same at any height.
    pub fn column(mut self) -> Self {
        self.cell[1] = 0;
        self
    }
}

impl PlaceKind {
    pub fn side_of(lattice: &Lattice, at: Vec3) -> Self {
        let offset = lattice.flatten(at) - lattice.flatten(lattice.point(at, [0, 0]));
        Self::Side(u8::from(offset.x > offset.z) + 2 * u8::from(offset.x > -offset.z))
    }
}

/// Somewhere that a body can be, and choose what to do next.
#[derive(Clone, Debug)]
pub struct Place {
    pub(super) key: Key,
    pub spot: Spot,
    pub stance: Stance,
    /// The open ground that it stands for, if it is not just one body's place.
    pub(super) tile: Option<Arc<Tile>>,
    /// A body there, but for its feet. Places on the same ground share it.
    pub(super) motion: Arc<Motion>,
}

impl Place {
    /// What a body there stands on or holds.
    pub(crate) fn carrier(&self) -> Option<NodeId> {
        self.motion.mode.carrier()
    }

    /// A body there, after the tick that ends at `time`.
    pub fn run_at(&self, simulator: &Simulator, time: f64) -> Run {
        let mut motion = Motion::clone(&self.motion);
        motion.feet = self.spot.at(simulator.world, time);
        if self.spot.platform != NodeId::NONE && simulator.world.has_fields() {
            let field = simulator.field_at(motion.feet, motion.tilt, time);
            let up = field.and_then(|field| field.up_at(motion.feet));
            motion.tilt = up.map_or(motion.tilt, |up| motion.tilt.carried_to(up));
        }
        let before = time - simulator.dt;
        Run::new(motion, Clock { before, now: time })
    }

    pub fn up(&self) -> Vec3 {
        self.motion.tilt.up()
    }

    /// Half the side of the open ground that it stands for, in metres. Zero for one body's place.
    pub fn half_width(&self) -> f64 {
        self.tile.as_ref().map_or(0.0, |tile| tile.half_width())
    }

    /// Its nearest point to `at`, on its own platform.
    #[inline]
    pub fn nearest_to(&self, at: Vec3) -> Vec3 {
        self.tile
            .as_ref()
            .map_or(self.spot.at_start, |tile| tile.nearest_to(at))
    }

    /// It is by a wall or an edge, where a path goes only if it must.
    pub fn is_cramped(&self) -> bool {
        matches!(self.key.kind, PlaceKind::Side(_))
    }
}

/// The same body at the origin, having stayed where it is for a while if it can.
pub(super) fn at_rest(motion: &Motion, stance: Stance) -> Motion {
    if stance == Stance::Adrift {
        return motion.clone();
    }
    let is_standing = stance == Stance::Standing;
    let mut rested = Motion {
        tilt: motion.tilt,
        is_in_field: motion.is_in_field,
        mode: motion.mode,
        moves: motion.moves.clone(),
        was_placed: false,
        ..Motion::at(
            Vec3::ZERO,
            if is_standing { Vec3::X } else { motion.facing },
        )
    };
    if is_standing {
        rested.moves.end_all();
    }
    rested
}
