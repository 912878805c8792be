//! The rules work in 64-bit vectors, so a level far from the origin is as exact as one on it.
//! A scene holds 32-bit `nalgebra` ones.

use crate::{
    portable::{atan2, exp, turn_about},
    tolerance::{NO_SMOOTHING, SPRING_AT_REST, SPRING_RATE_AT_REST},
};
use nalgebra::{Isometry3, Matrix4, Quaternion, UnitQuaternion, Vector3};
use parry3d::glamx;

/// The fractions of its multiples spread evenly.
pub(crate) const GOLDEN: f64 = 0.618_033_988_75;

pub type Vec2 = glamx::DVec2;
pub type Vec3 = glamx::DVec3;
pub type Mat3 = glamx::DMat3;
pub type Affine = glamx::DAffine3;
pub type Quat = glamx::DQuat;
pub type Pose = glamx::DPose3;

#[inline]
pub fn from_engine(vector: Vector3<f32>) -> Vec3 {
    Vec3::new(vector.x.into(), vector.y.into(), vector.z.into())
}

#[inline]
pub fn to_engine(vector: Vec3) -> Vector3<f32> {
    Vector3::new(vector.x as f32, vector.y as f32, vector.z as f32)
}

#[inline]
pub fn rotation_from_engine(rotation: &UnitQuaternion<f32>) -> Quat {
    Quat::from_array(rotation.coords.data.0[0].map(f64::from)).normalize()
}

#[inline]
pub fn rotation_to_engine(rotation: Quat) -> UnitQuaternion<f32> {
    let [x, y, z, w] = rotation.to_array().map(|part| part as f32);
    UnitQuaternion::new_unchecked(Quaternion::new(w, x, y, z))
}

#[inline]
pub fn pose_to_engine(pose: &Pose) -> Isometry3<f32> {
    let translation = to_engine(pose.translation).into();
    Isometry3::from_parts(translation, rotation_to_engine(pose.rotation))
}

#[inline]
pub fn affine_from_engine(matrix: &Matrix4<f32>) -> Affine {
    let columns = matrix.data.0.map(|[x, y, z, _]| [x, y, z].map(f64::from));
    Affine::from_cols_array_2d(&columns)
}

#[inline]
pub fn affine_of(pose: &Pose) -> Affine {
    Affine::from_rotation_translation(pose.rotation, pose.translation)
}

/// The place and turn of a transform, whatever its scale: zero and mirrored ones included.
#[inline]
pub fn pose_of(transform: &Affine) -> Pose {
    let axes = transform.matrix3;
    let y = axes.y_axis.try_normalize().unwrap_or(Vec3::Y);
    let z = axes.z_axis.reject_from_normalized(y).try_normalize();
    let z = z.unwrap_or_else(|| y.any_orthonormal_vector());
    let rotation = Quat::from_mat3(&Mat3::from_cols(y.cross(z), y, z)).normalize();
    Pose::from_parts(transform.translation, rotation)
}

#[inline]
pub fn horizontal(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, 0.0, vector.z)
}

/// The turn about Y, in radians, that points +Z along `direction`.
#[inline]
pub fn yaw_of(direction: Vec3) -> f64 {
    atan2(direction.x, direction.z)
}

/// The turn about Y, in radians, from one horizontal direction to another.
#[inline]
pub fn turn_between(from: Vec3, to: Vec3) -> f64 {
    atan2(from.cross(to).y, from.dot(to))
}

/// An inspector value brought inside its limits; the lower limit where it is not a number.
#[inline]
pub fn limited(value: f32, low: f64, high: f64) -> f64 {
    let value = f64::from(value);
    let value = if value > low { value } else { low };
    if value < high {
        value
    } else {
        high
    }
}

/// A critically damped spring, solved exactly so that the tick rate does not change it.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Spring {
    pub value: f64,
    pub rate: f64,
}

impl Spring {
    pub fn at(value: f64) -> Self {
        Self { value, rate: 0.0 }
    }

    /// Moves toward `target` and returns the integral of the value over `dt`.
    #[inline]
    pub fn follow(&mut self, target: f64, smoothing_time: f64, dt: f64) -> f64 {
        let offset = self.value - target;
        let has_settled = offset.abs() < SPRING_AT_REST && self.rate.abs() < SPRING_RATE_AT_REST;
        if has_settled || smoothing_time < NO_SMOOTHING {
            *self = Self::at(target);
            return target * dt;
        }
        let omega = 2.0 / smoothing_time;
        let decay = exp(-omega * dt);
        let drift = self.rate + omega * offset;
        self.value = target + (offset + drift * dt) * decay;
        self.rate = (self.rate - omega * drift * dt) * decay;
        let from_drift = drift * (1.0 - decay * (1.0 + omega * dt)) / omega;
        target * dt + (offset * (1.0 - decay) + from_drift) / omega
    }
}

/// Refuses a stored vector that no play could have left, and that the engine could not hold.
fn checked<E: serde::de::Error>(parts: [f64; 3]) -> Result<Vec3, E> {
    let vector = Vec3::from_array(parts);
    let is_sane = vector.abs().cmplt(Vec3::splat(1e12)).all();
    is_sane.then_some(vector).ok_or_else(|| {
        E::custom(format!(
            "the saved state is damaged: {parts:?} is no place or speed"
        ))
    })
}

/// Lets `serde` store a [`Vec3`], through `#[serde(with = "stored")]`.
pub mod stored {
    use super::{checked, Vec3};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(vector: &Vec3, serializer: S) -> Result<S::Ok, S::Error> {
        vector.to_array().serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec3, D::Error> {
        checked(<[f64; 3]>::deserialize(deserializer)?)
    }
}

/// The same, for an optional one.
pub mod stored_if_any {
    use super::{checked, Vec3};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(
        vector: &Option<Vec3>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        vector.map(|vector| vector.to_array()).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<Vec3>, D::Error> {
        Option::deserialize(deserializer)?.map(checked).transpose()
    }
}

/// The part of a pose that 2D physics keeps.
#[inline]
pub fn flattened(pose: &Pose) -> Pose {
    let up = pose.rotation * Vec3::Y;
    Pose::from_parts(
        pose.translation.with_z(0.0),
        turn_about(Vec3::Z, atan2(-up.x, up.y)),
    )
}
