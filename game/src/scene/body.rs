//! Reading and moving rigid bodies, alike in 2D and 3D.

use fyrox::{
    core::algebra::Isometry2,
    scene::{
        base::Base,
        dim2,
        joint::Joint,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use surefoot_core::math::{from_engine, pose_to_engine, to_engine, Pose, Vec3};

#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub kind: RigidBodyType,
    pub is_2d: bool,
    /// Beside that of its colliders.
    pub mass: f64,
    pub velocity: Vec3,
    /// Radians a second about each axis.
    pub spin: Vec3,
}

impl Body {
    #[inline]
    pub fn of(node: &Node) -> Option<Self> {
        if let Some(body) = node.cast::<RigidBody>() {
            return Some(Self {
                kind: body.body_type(),
                is_2d: false,
                mass: body.mass().into(),
                velocity: from_engine(body.lin_vel()),
                spin: from_engine(body.ang_vel()),
            });
        }
        node.cast::<dim2::rigidbody::RigidBody>().map(|body| Self {
            kind: body.body_type(),
            is_2d: true,
            mass: body.mass().into(),
            velocity: from_engine(body.lin_vel().push(0.0)),
            spin: Vec3::Z * f64::from(body.ang_vel()),
        })
    }

    /// A body's node, if it is kinematic. Reading a [`Node`] takes a call for each field, and this does not.
    #[inline(always)]
    pub fn if_kinematic(node: &Node) -> Option<&Base> {
        if let Some(body) = node.cast::<RigidBody>() {
            return is_kinematic(body.body_type()).then_some(body);
        }
        let body = node.cast::<dim2::rigidbody::RigidBody>()?;
        is_kinematic(body.body_type()).then_some(body)
    }

    /// Whether the engine's step is moving it.
    pub fn has_speed(&self) -> bool {
        self.kind != RigidBodyType::Static
            && (self.velocity != Vec3::ZERO || self.spin != Vec3::ZERO)
    }

    pub fn is_kinematic(&self) -> bool {
        is_kinematic(self.kind)
    }
}

#[inline]
fn is_kinematic(kind: RigidBodyType) -> bool {
    matches!(
        kind,
        RigidBodyType::KinematicPositionBased | RigidBodyType::KinematicVelocityBased
    )
}

/// Sends a kinematic body to `pose` in this tick's step. Setting its transform instead would lose
/// every move of a millimetre or less.
#[inline]
pub(crate) fn move_kinematic(node: &mut Node, pose: &Pose) {
    const KIND: RigidBodyType = RigidBodyType::KinematicPositionBased;
    if let Some(body) = node.cast_mut::<RigidBody>() {
        if body.body_type() == RigidBodyType::KinematicVelocityBased {
            body.set_body_type(KIND);
        }
        body.set_next_kinematic_position(pose_to_engine(pose));
    } else if let Some(body) = node.cast_mut::<dim2::rigidbody::RigidBody>() {
        if body.body_type() == RigidBodyType::KinematicVelocityBased {
            body.set_body_type(KIND);
        }
        let angle = 2.0 * pose.rotation.z.atan2(pose.rotation.w);
        body.set_next_kinematic_position(Isometry2::new(
            to_engine(pose.translation).xy(),
            angle as f32,
        ));
    }
}

pub(crate) fn push_dynamic(node: &mut Node, impulse: Vec3) {
    // An impulse alone does not wake a sleeping body. Without continuous collision detection, a
    // fast push sends it through a wall.
    if let Some(body) = node.cast_mut::<RigidBody>() {
        body.wake_up();
        if !body.is_ccd_enabled() {
            body.enable_ccd(true);
        }
        body.apply_impulse(to_engine(impulse));
    } else if let Some(body) = node.cast_mut::<dim2::rigidbody::RigidBody>() {
        body.wake_up();
        if !body.is_ccd_enabled() {
            body.enable_ccd(true);
        }
        body.apply_impulse(to_engine(impulse).xy());
    }
}

/// Has a dynamic body go at a velocity, with no spin. The engine still stops it at walls.
pub(crate) fn send_dynamic(node: &mut Node, velocity: Vec3) {
    if Body::of(node).is_none_or(|body| body.kind != RigidBodyType::Dynamic) {
        return;
    }
    push_dynamic(node, Vec3::ZERO);
    if let Some(body) = node.cast_mut::<RigidBody>() {
        body.set_lin_vel(to_engine(velocity));
        body.set_ang_vel(Default::default());
    } else if let Some(body) = node.cast_mut::<dim2::rigidbody::RigidBody>() {
        body.set_lin_vel(to_engine(velocity).xy());
        body.set_ang_vel(0.0);
    }
}

/// Whether the engine's physics heeds a change of its global transform.
pub(crate) fn is_physical(node: &Node) -> bool {
    Body::of(node).is_some()
        || node.cast::<Joint>().is_some()
        || node.cast::<dim2::joint::Joint>().is_some()
}
