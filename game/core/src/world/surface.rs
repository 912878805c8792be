//! Ice, conveyors and springs. Few colliders are any of them, so they are listed apart.

use super::{NodeId, Solid, World};
use crate::math::{limited, Vec3};
use nalgebra::Vector3;

/// What a collider does to a body that stands on it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surface {
    pub slip_time: f64,
    /// Along the collider's own axes.
    pub conveyor: Vec3,
    pub bounce: f64,
}

impl Surface {
    /// From the fields of a `Surface` script, which describes each.
    pub fn new(slip_time: f32, conveyor: Vector3<f32>, bounce: f32) -> Self {
        let speed = |part: f32| {
            if part.is_nan() {
                0.0
            } else {
                limited(part, -200.0, 200.0)
            }
        };
        Self {
            slip_time: limited(slip_time, 0.0, 60.0),
            conveyor: Vec3::from_array(conveyor.data.0[0].map(speed)),
            bounce: limited(bounce, 0.0, 200.0),
        }
    }
}

impl World {
    /// For a collider that has been put in the world. It lasts until that is removed.
    pub fn set_surface(&mut self, collider: NodeId, surface: Surface) {
        if surface != Surface::default() && self.get(collider).or(self.absent(collider)).is_some() {
            self.surfaces.insert(collider, surface);
        } else if !self.surfaces.is_empty() {
            self.surfaces.remove(&collider);
        }
    }

    #[inline]
    pub fn surface_of(&self, collider: NodeId) -> Option<(Surface, &Solid)> {
        if self.surfaces.is_empty() {
            return None;
        }
        Some((*self.surfaces.get(&collider)?, self.get(collider)?))
    }
}
