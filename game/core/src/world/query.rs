//! What is asked of a world, and what it answers.

use super::{Groups, NearClump, NodeId, Part, Solid};
use crate::{
    geometry::{Bounds, Patch},
    math::Pose,
    tilt::Tilt,
};

/// A search of a clump takes about as long as a look at this many parts.
const WORK_OF_A_CLUMP: usize = 8;

/// What a [`Filter`] asks of a collider.
#[derive(Clone, Copy, Debug)]
pub(super) struct FilterKey {
    is_2d: bool,
    is_sensor: bool,
    is_character: bool,
    groups: Groups,
    body: NodeId,
}

/// Which colliders a query sees.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    pub is_2d: bool,
    /// For what blocks.
    pub groups: Groups,
    pub sensor_groups: Groups,
    pub own_body: NodeId,
    pub ignores_characters: bool,
}

/// What a query found. It is reused, so that a steady tick allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Nearby {
    pub solid: Vec<Part>,
    /// They are solid too, and their faces are not listed.
    pub clumps: Vec<NearClump>,
    pub sensors: Vec<Part>,
    /// The slots of the colliders that are not fixed, even if they only passed through.
    pub movers: Vec<u32>,
    pub moving_sensors: Vec<u32>,
    /// The slots of the meshes that are solid throughout, though none of their parts may be near.
    pub filled: Vec<u32>,
    pub neighbourhood: Neighbourhood,
    pub(super) slots: Vec<u32>,
}

/// The settled colliders around one body. While the body stays among them and none changes, they
/// need not be looked up again; what a query finds is the same either way.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Neighbourhood {
    pub(super) region: Bounds,
    pub(super) revision: u64,
    pub(super) count: usize,
    pub(super) slots: [u32; 14],
    /// The slot of the first large mesh that the last query met.
    pub(super) patch_slot: Option<u32>,
    pub(super) patch: Patch,
}

impl Default for Neighbourhood {
    fn default() -> Self {
        Self {
            region: Bounds::EMPTY,
            revision: 0,
            count: 0,
            slots: [0; 14],
            patch_slot: None,
            patch: Patch::default(),
        }
    }
}

impl Neighbourhood {
    /// Becomes `other`. The patch is large, and any patch is right, so one that is not in use stays.
    #[inline]
    pub fn take_over(&mut self, other: &Self) {
        (
            self.region,
            self.revision,
            self.count,
            self.slots,
            self.patch_slot,
        ) = (
            other.region,
            other.revision,
            other.count,
            other.slots,
            other.patch_slot,
        );
        if other.patch_slot.is_some() {
            self.patch = other.patch;
        }
    }
}

impl FilterKey {
    pub fn of(solid: &Solid) -> Self {
        Self {
            is_2d: solid.is_2d,
            is_sensor: solid.marks.sensor,
            is_character: solid.is_character(),
            groups: solid.groups,
            body: solid.body,
        }
    }
}

impl Filter {
    #[inline]
    pub(super) fn meets(&self, key: &FilterKey) -> bool {
        let groups = if key.is_sensor {
            self.sensor_groups
        } else {
            self.groups
        };
        self.is_2d == key.is_2d
            && self.own_body != key.body
            && groups.meets(key.groups)
            && !(self.ignores_characters & key.is_character)
    }
}

impl Nearby {
    /// How much there is to look at, in parts.
    pub fn work(&self) -> u64 {
        (self.solid.len() + WORK_OF_A_CLUMP * self.clumps.len()) as u64
    }

    /// Takes what a query of the world found into a body's own frame, and keeps what is in `region` there.
    pub fn see_with(&mut self, tilt: Tilt, region: &Bounds) {
        let to_own = tilt.pose_to_own(Pose::IDENTITY);
        for parts in [&mut self.solid, &mut self.sensors] {
            parts.retain_mut(|part| {
                part.shape = part.shape.placed(&to_own);
                part.bounds = part.shape.bounds();
                part.bounds.meets(region)
            });
        }
        self.clumps.retain_mut(|clump| {
            (clump.pose, clump.bounds) = (to_own * clump.pose, clump.bounds.placed(&to_own));
            clump.bounds.meets(region)
        });
    }
}
