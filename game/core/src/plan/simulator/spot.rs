//! A point that may ride on a platform.

use crate::{
    math::{Pose, Vec3},
    world::{Mobility, NodeId, World},
};

/// A point in the world, or on a platform.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    /// Where it is while its platform is at the start of its path.
    pub at_start: Vec3,
    /// The platform's collider, or none.
    pub platform: NodeId,
}

impl Spot {
    pub fn fixed(at: Vec3) -> Self {
        Self {
            at_start: at,
            platform: NodeId::NONE,
        }
    }

    /// It rides on `collider`, if that is on a path.
    pub fn on(world: &World, collider: Option<NodeId>, at: Vec3, time: f64) -> Self {
        let platform = collider.unwrap_or_default();
        carry(world, platform, time).map_or(Self::fixed(at), |carry| Self {
            at_start: carry.inverse_transform_point(at),
            platform,
        })
    }

    #[inline]
    pub fn at(&self, world: &World, time: f64) -> Vec3 {
        carry(world, self.platform, time)
            .map_or(self.at_start, |carry| carry.transform_point(self.at_start))
    }

    /// Another point on the same platform.
    pub fn moved_to(self, at_start: Vec3) -> Self {
        Self { at_start, ..self }
    }

    /// The platform's body, which all of its colliders share.
    pub fn body(&self, world: &World) -> NodeId {
        world
            .get(self.platform)
            .map_or(NodeId::NONE, |solid| solid.body)
    }
}

/// What takes a platform from the start of its path to where it is at `time`.
#[inline]
fn carry(world: &World, platform: NodeId, time: f64) -> Option<Pose> {
    if platform == NodeId::NONE {
        return None;
    }
    match &world.get(platform)?.mobility {
        Mobility::OnPath(path) if path.repeat_time() > 0.0 => {
            Some(path.pose_at(time) * path.start.inverse())
        }
        _ => None,
    }
}
