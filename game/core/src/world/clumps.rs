//! The clumps that a query has found.

use super::{Marks, Part, PartId, World};
use crate::{
    geometry::{Bounds, Clump, Convex, Hull, Nearness},
    math::{Pose, Vec3},
    tolerance::EQUALLY_NEAR,
};

/// A clump of a mesh, where it is at the end of the tick.
#[derive(Clone, Copy, Debug)]
pub struct NearClump {
    pub slot: u32,
    pub(super) number: u32,
    pub pose: Pose,
    pub bounds: Bounds,
    pub marks: Marks,
    /// The distance that a body keeps from it.
    pub gap: f64,
}

impl NearClump {
    /// One of its faces.
    #[inline]
    pub fn part(&self, index: u32, shape: Convex) -> Part {
        Part {
            gap: self.gap,
            ..Part::new(self.slot, index, shape, self.marks)
        }
    }
}

impl World {
    /// The faces of a clump that a query of this world gave.
    #[inline]
    pub fn clump(&self, near: &NearClump) -> &Clump {
        let mesh = self.at(near.slot).shape.as_mesh();
        mesh.expect("only a mesh has clumps").clump(near.number)
    }

    pub fn is_in(&self, part: PartId, near: &NearClump) -> bool {
        part.slot == near.slot && self.clump(near).indices().contains(&part.index)
    }

    /// The face of a clump that is nearest to a hull, if any is within `reach`.
    pub fn nearest_face(
        &self,
        near: &NearClump,
        hull: Hull,
        feet: Vec3,
        reach: f64,
    ) -> Option<Part> {
        if !near.bounds.meets(&hull.bounds(feet).grown(reach)) {
            return None;
        }
        let nearness = Nearness {
            hull,
            feet,
            margin: reach,
            drop: 0.0,
            screens: &[],
        };
        let (mut least, mut nearest) = (reach, None);
        self.clump(near)
            .each_near(&near.pose, &nearness, reach, |index, shape| {
                let distance = hull.separation(feet, &shape).distance;
                if distance < least {
                    (least, nearest) = (distance, Some((index, shape)));
                }
                least - nearest.map_or(0.0, |_| EQUALLY_NEAR)
            });
        nearest.map(|(index, shape)| near.part(index, shape))
    }
}
