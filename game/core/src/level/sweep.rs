//! How far a box can go through a world.

use crate::{
    geometry::{Bounds, Convex},
    math::{Mat3, Pose, Vec3},
    world::{Clock, Filter, Groups, Nearby, NodeId, Part, Solid, World},
};

/// A box collider, and the world that it is in.
pub(super) struct Sweeper<'a> {
    pub world: &'a World,
    pub clock: Clock,
    pub nearby: &'a mut Nearby,
    pub solid: &'a Solid,
}

/// The share of a move that is free, and what ends it.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub share: f64,
    pub collider: NodeId,
}

impl Sweeper<'_> {
    fn shape(&self, centre: Vec3, inset: f64) -> Convex {
        let half = self.solid.shape.bounds().half();
        let half = if self.solid.is_2d {
            half.with_z(1.0)
        } else {
            half
        };
        Convex::Box {
            centre,
            axes: Mat3::from_quat(self.solid.pose.rotation),
            half: (half - inset).max(0.1 * half),
        }
    }

    fn gather(&mut self, region: &Bounds) {
        let filter = Filter {
            is_2d: self.solid.is_2d,
            groups: self.solid.groups,
            sensor_groups: Groups::for_sensing(self.solid.groups),
            own_body: self.solid.body,
            ignores_characters: false,
        };
        self.world.gather(region, self.clock, &filter, self.nearby);
    }

    /// What first stops the box, made smaller by `inset`, on a move from `centre`.
    pub fn sweep(
        &mut self,
        centre: Vec3,
        inset: f64,
        travel: Vec3,
        counts: impl Fn(&Solid) -> bool,
    ) -> Option<Stop> {
        let shape = self.shape(centre, inset);
        let region = shape.bounds().swept(travel);
        self.gather(&region);
        let (world, mut first) = (self.world, None::<Stop>);
        let mut meet = |slot: u32, part: Convex| {
            let solid = world.at(slot);
            let share = counts(solid)
                .then(|| shape.share_until(&part, travel))
                .flatten();
            if let Some(share) =
                share.filter(|share| first.is_none_or(|first| *share < first.share))
            {
                first = Some(Stop {
                    share,
                    collider: solid.collider,
                });
            }
        };
        self.nearby
            .solid
            .iter()
            .for_each(|part| meet(part.id.slot, part.shape));
        let mut finely_cut: Vec<_> = self
            .nearby
            .clumps
            .iter()
            .map(|clump| (clump.slot, clump.pose))
            .collect();
        finely_cut.dedup_by_key(|(slot, _)| *slot);
        for (slot, pose) in finely_cut {
            world
                .at(slot)
                .shape
                .parts_in(&pose, &region, |_, part| meet(slot, part));
        }
        first
    }

    /// The sensors that the box is in.
    pub fn sensors(&mut self, centre: Vec3) -> impl Iterator<Item = NodeId> + '_ {
        let shape = self.shape(centre, 0.0);
        self.gather(&shape.bounds());
        let is_in = move |part: &&Part| shape.overlaps(&part.shape);
        self.nearby
            .sensors
            .iter()
            .filter(is_in)
            .map(|part| self.world.collider_at(part.id.slot))
    }

    /// Whether the box is well inside a solid that is not in the world.
    pub fn is_inside(&self, centre: Vec3, inset: f64, other: &Solid, pose: &Pose) -> bool {
        let (shape, mut is_inside) = (self.shape(centre, inset), false);
        other.shape.parts_in(pose, &shape.bounds(), |_, part| {
            is_inside |= shape.overlaps(&part)
        });
        is_inside
    }
}
