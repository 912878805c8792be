//! Telling how a collider moves from where it is seen, tick after tick.

use super::Body;
use fyrox::scene::rigidbody::RigidBodyType;
use surefoot_core::{
    math::Pose,
    portable::turn_by,
    world::{Clock, Mobility, Solid},
};

/// A collider that outruns this, in metres a second, was put there: it carries and sweeps nothing.
pub(crate) const TELEPORT_SPEED: f64 = 300.0;
/// So was one that has turned this much more, in radians, than its spin explains. The engine does
/// that by itself to a body that is turned half about.
const TELEPORT_TURN: f64 = 0.3;

pub(super) struct ObservedBody {
    pub body: Body,
    pub body_pose: Pose,
    /// The collider's pose on the body.
    pub offset: Pose,
    /// The engine's step, in seconds.
    pub engine_dt: f64,
    pub clock: Clock,
}

impl ObservedBody {
    /// Its pose at the end of this tick, and how it gets there from where it was `known` to be.
    pub fn movement(&self, known: Option<&Solid>, mass: impl FnOnce() -> f64) -> (Pose, Mobility) {
        let pose = self.body_pose * self.offset;
        let last_pose = known.map(|known| known.pose_at(self.clock.before));
        let last_pose = last_pose.filter(|last| self.has_travelled(last, &pose));
        let before = last_pose.unwrap_or(pose);
        if self.body.kind == RigidBodyType::Dynamic {
            let (mass, velocity) = (mass(), self.body.velocity);
            (
                pose,
                Mobility::Dynamic {
                    before,
                    mass,
                    velocity,
                },
            )
        } else if self.body.is_kinematic() {
            // Scripts run before the engine's step, so a kinematic body is met where it is going.
            let is_steady = last_pose.is_some() || known.is_none();
            (
                if is_steady { self.next_pose() } else { pose },
                Mobility::Driven { before },
            )
        } else if before != pose || known.is_some_and(Solid::is_driven) {
            (pose, Mobility::Driven { before })
        } else {
            (pose, Mobility::Fixed)
        }
    }

    fn has_travelled(&self, from: &Pose, to: &Pose) -> bool {
        let most_turn = TELEPORT_TURN + 2.0 * self.body.spin.length() * self.engine_dt;
        from.translation.distance(to.translation) <= TELEPORT_SPEED * self.engine_dt
            && from.rotation.angle_between(to.rotation) <= most_turn
    }

    fn next_pose(&self) -> Pose {
        let translation = self.body_pose.translation + self.body.velocity * self.engine_dt;
        let turn = turn_by(self.body.spin * self.engine_dt);
        Pose::from_parts(translation, turn * self.body_pose.rotation) * self.offset
    }
}
