//! The marks that a game puts in its levels for its own moves.

use super::Tick;
use crate::{
    math::{Pose, Vec3},
    world::{NodeId, Part},
};
use smallvec::SmallVec;
use std::any::Any;

/// A collider that has a game's mark of type `T`, as it is in this tick.
#[derive(Debug)]
#[non_exhaustive]
pub struct Mark<'a, T> {
    /// The mark's fields.
    pub data: &'a T,
    /// The collider. A move may keep it in its state, and find the mark again with [`Tick::mark`].
    pub node: NodeId,
    /// Half of the collider's size along each of its own axes.
    pub half_size: Vec3,
    pose: Pose,
}

impl<T> Mark<'_, T> {
    /// The place that is `offset` from the collider's middle, along its own axes.
    pub fn point(&self, offset: Vec3) -> Vec3 {
        self.pose.transform_point(offset)
    }
}

impl<'a> Tick<'a> {
    /// The mark of a type on a collider, such as that of a [`Hit`](super::Hit).
    pub fn mark<T: Any>(&self, node: NodeId) -> Option<Mark<'a, T>> {
        let motor = &self.raw.motor;
        let (data, solid) = (motor.world.own_mark(node)?, motor.world.get(node)?);
        let (pose, bounds) = (motor.pose_of(solid), solid.shape.bounds());
        Some(Mark {
            data,
            node,
            half_size: bounds.half(),
            pose: Pose::from_parts(pose.transform_point(bounds.centre()), pose.rotation),
        })
    }

    /// The sensors and solids within `reach` of the body that have a mark of a type, nearest first.
    pub fn marks_near<T: Any>(&mut self, reach: f64) -> impl Iterator<Item = Mark<'a, T>> {
        let mut near: SmallVec<[(f64, NodeId); 4]> = SmallVec::new();
        let reach = self
            .reach(reach)
            .filter(|_| self.raw.motor.world.has_own_marks());
        if let Some(reach) = reach {
            let motor = &mut self.raw.motor;
            let (world, hull, feet) = (motor.world, motor.hull, motor.feet);
            let mut note = |part: &Part| {
                let node = world.collider_at(part.id.slot);
                if world.own_mark::<T>(node).is_some() {
                    near.push((hull.separation(feet, &part.shape).distance, node));
                }
            };
            let region = hull.bounds(feet).grown(reach);
            motor.sensors_in(&region, &mut note);
            motor.solids_in(&region).for_each(note);
            near.retain(|(distance, _)| *distance <= reach);
            near.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.index.cmp(&b.1.index)));
        }
        let mut marks: SmallVec<[Mark<'a, T>; 2]> = SmallVec::new();
        for (_, node) in near {
            if marks.iter().all(|known| known.node != node) {
                marks.extend(self.mark(node));
            }
        }
        marks.into_iter()
    }
}
