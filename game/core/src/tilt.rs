//! The rules know only an up of +Y. For any other, the world is turned into the body's own frame.

use crate::{
    math::{Pose, Quat, Vec3},
    portable::arc,
};
use serde::{Deserialize, Serialize};

/// The turn, about the world's origin, from a body's own frame to the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Option<[f64; 4]>", into = "Option<[f64; 4]>")]
pub struct Tilt(Option<Quat>);

impl Tilt {
    /// The body's frame is the world's.
    pub const NONE: Self = Self(None);

    pub fn of(rotation: Quat) -> Self {
        Self((rotation.xyz().length_squared() > 1e-24).then(|| rotation.normalize()))
    }

    /// By the shortest arc from +Y to a unit vector, or about Z where that is -Y.
    pub fn toward(up: Vec3) -> Self {
        Self::NONE.carried_to(up)
    }

    /// Turned as little as takes its up to a unit vector.
    #[must_use]
    pub fn carried_to(self, up: Vec3) -> Self {
        Self::of(arc(self.up(), up, self.to_world(Vec3::Z)) * self.rotation())
    }

    #[inline]
    pub fn is_none(&self) -> bool {
        self.0.is_none()
    }

    pub fn rotation(&self) -> Quat {
        self.0.unwrap_or(Quat::IDENTITY)
    }

    #[inline]
    pub fn up(&self) -> Vec3 {
        self.to_world(Vec3::Y)
    }

    /// For a point or a direction.
    #[inline]
    pub fn to_world(&self, own: Vec3) -> Vec3 {
        self.0.map_or(own, |rotation| rotation * own)
    }

    #[inline]
    pub fn to_own(&self, world: Vec3) -> Vec3 {
        self.0.map_or(world, |rotation| rotation.inverse() * world)
    }

    #[inline]
    pub fn pose_to_world(&self, own: Pose) -> Pose {
        self.0
            .map_or(own, |rotation| Pose::from_rotation(rotation) * own)
    }

    #[inline]
    pub fn pose_to_own(&self, world: Pose) -> Pose {
        self.0.map_or(world, |rotation| {
            Pose::from_rotation(rotation.inverse()) * world
        })
    }
}

impl From<Tilt> for Option<[f64; 4]> {
    fn from(tilt: Tilt) -> Self {
        tilt.0.map(|rotation| rotation.to_array())
    }
}

impl TryFrom<Option<[f64; 4]>> for Tilt {
    type Error = String;

    fn try_from(parts: Option<[f64; 4]>) -> Result<Self, String> {
        match parts.map(Quat::from_array) {
            Some(rotation) if !rotation.is_normalized() => {
                Err(format!("the saved state is damaged: {rotation} is no turn"))
            }
            rotation => Ok(Self(rotation)),
        }
    }
}
