//! What the engine's 2D physics makes of a node that is mirrored, or turned to face away.

use fyrox::core::algebra::{Matrix3, Rotation3, UnitQuaternion};
use surefoot_core::{
    math::{flattened, pose_of, rotation_from_engine, Affine, Pose, Vec3},
    portable::turn_about,
};

/// The pose that the engine gives a 2D body with this transform in the world.
pub(super) fn body_pose(transform: &Affine) -> Pose {
    let axes = transform.matrix3;
    let basis = Matrix3::from_column_slice(&axes.as_mat3().to_cols_array());
    let is_flipped = axes.x_axis.truncate().perp_dot(axes.y_axis.truncate()) < 0.0;
    if !is_flipped || !basis.norm_squared().is_normal() {
        return flattened(&pose_of(transform));
    }
    // No turn in the plane is right for it, so only the engine's own sum gives the engine's answer.
    let rotation = Rotation3::from_matrix_eps(&basis, f32::EPSILON, 16, Rotation3::identity());
    turned(transform.translation, rotation.euler_angles().2)
}

/// The pose that the engine gives a 2D collider on its body.
pub(super) fn collider_offset(position: Vec3, rotation: &UnitQuaternion<f32>) -> Pose {
    let pose = Pose::from_parts(position, rotation_from_engine(rotation));
    if (pose.rotation * Vec3::Z).z < 0.0 {
        turned(position, rotation.euler_angles().2)
    } else {
        flattened(&pose)
    }
}

fn turned(position: Vec3, angle: f32) -> Pose {
    Pose::from_parts(position.with_z(0.0), turn_about(Vec3::Z, angle.into()))
}
