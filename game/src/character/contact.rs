use crate::scene::{handle_of, id_of};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::node::Node,
};
use surefoot_core::{math::to_engine, rules::Touch, world::NodeId};

/// A surface that a character has touched in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The collider. Its body is that node's parent.
    pub collider: Handle<Node>,
    /// On the surface, in the world.
    pub point: Vector3<f32>,
    /// A unit vector from the surface toward the character.
    pub normal: Vector3<f32>,
}

/// A contact in a saved scene.
pub(super) type ContactRecord = (NodeId, Vector3<f32>, Vector3<f32>);

impl Contact {
    #[inline]
    pub(super) fn of(touch: &Touch) -> Self {
        Self::from_record((
            touch.collider,
            to_engine(touch.point),
            to_engine(touch.normal),
        ))
    }

    #[inline]
    pub(super) fn from_record((collider, point, normal): ContactRecord) -> Self {
        Self {
            collider: handle_of(collider),
            point,
            normal,
        }
    }

    pub(super) fn record(&self) -> ContactRecord {
        (id_of(self.collider), self.point, self.normal)
    }
}
