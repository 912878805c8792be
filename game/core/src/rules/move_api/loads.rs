//! What a move may pick up.

use super::Tick;
use crate::{
    math::Vec3,
    rules::LoadOrder,
    world::{Mobility, NodeId},
};

/// A dynamic body or a block that can be carried, as it is in this tick.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Load {
    /// Its collider.
    pub node: NodeId,
    /// The middle of that.
    pub centre: Vec3,
    /// Half the size of an upright box round it, which may be turned about the up.
    pub half_size: Vec3,
    /// In kilograms. A block has none.
    pub mass: f64,
    body: NodeId,
}

impl Tick<'_> {
    /// The load that a collider, such as that of a [`Hit`](super::Hit), is part of.
    pub fn load(&self, node: NodeId) -> Option<Load> {
        let motor = &self.raw.motor;
        let solid = motor.world.get(node)?;
        let mass = match solid.mobility {
            Mobility::Dynamic { mass, .. } => mass,
            _ => solid.marks.block.then_some(0.0)?,
        };
        let (own, pose) = (solid.shape.bounds(), motor.pose_of(solid));
        let bounds = own.placed(&pose);
        let is_upright = (pose.rotation * Vec3::Y).y > 0.999;
        let half = if is_upright { own } else { bounds }.half();
        let flat = Vec3::new(1.0, 1.0, f64::from(!self.is_2d()));
        Some(Load {
            node,
            centre: bounds.centre() * flat,
            half_size: half * flat,
            mass,
            body: solid.body,
        })
    }

    /// Moves a load at a velocity for this tick. Walls stop it, and it is not in the character's way.
    pub fn carry(&mut self, load: &Load, velocity: Vec3) {
        self.send(load, velocity, false);
        self.raw.motion.moves.load = Some(load.body);
    }

    /// Lets go of a load at a velocity.
    pub fn throw(&mut self, load: &Load, velocity: Vec3) {
        self.send(load, velocity, true);
    }

    fn send(&mut self, load: &Load, velocity: Vec3, is_released: bool) {
        let order = |velocity| LoadOrder {
            body: load.body,
            velocity,
            is_released,
        };
        self.raw.outcome.load = self.speed(velocity).map(order);
    }
}
