use super::{Clock, NodeId, PlatformPath};
use crate::{
    geometry::{Bounds, Shape},
    math::{Pose, Vec3},
    tilt::Tilt,
};
use std::sync::Arc;

/// One collider, as the motor sees it.
#[derive(Clone, Debug)]
pub struct Solid {
    pub collider: NodeId,
    pub body: NodeId,
    pub shape: Shape,
    /// At the end of this tick; on a path, relative to the body.
    pub pose: Pose,
    pub mobility: Mobility,
    pub groups: Groups,
    pub marks: Marks,
    pub is_2d: bool,
}

#[derive(Clone, Debug)]
pub enum Mobility {
    Fixed,
    OnPath(Arc<PlatformPath>),
    /// Kinematic, or moved by its transform.
    Driven {
        before: Pose,
    },
    Dynamic {
        before: Pose,
        mass: f64,
        velocity: Vec3,
    },
    /// Its own script moves it.
    Character {
        /// How far it takes a rider in this tick.
        carry: Vec3,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Groups {
    pub memberships: u32,
    pub filter: u32,
    /// A second pair, which must meet as well.
    pub solver_memberships: u32,
    pub solver_filter: u32,
}

impl Groups {
    pub const ALL: Self = Self {
        memberships: u32::MAX,
        filter: u32::MAX,
        solver_memberships: u32::MAX,
        solver_filter: u32::MAX,
    };

    /// Solver groups say what blocks, and have no say in what a sensor notices.
    pub fn for_sensing(self) -> Self {
        Self {
            memberships: self.memberships,
            filter: self.filter,
            ..Self::ALL
        }
    }

    pub fn meets(self, other: Self) -> bool {
        (self.memberships & other.filter != 0)
            & (other.memberships & self.filter != 0)
            & (self.solver_memberships & other.solver_filter != 0)
            & (other.solver_memberships & self.solver_filter != 0)
    }
}

/// What a level says about a collider.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Marks {
    /// It blocks nothing: a sensor or a ladder.
    pub sensor: bool,
    pub climbable: bool,
    pub one_way: bool,
    pub ladder: bool,
    pub hazard: bool,
    pub goal: bool,
    pub water: bool,
    /// It says which way is up.
    pub gravity: bool,
    /// The level's step moves it, as a box that is pushed or carried.
    pub block: bool,
}

impl Solid {
    pub fn is_character(&self) -> bool {
        matches!(self.mobility, Mobility::Character { .. })
    }

    pub fn pose_at(&self, time: f64) -> Pose {
        match &self.mobility {
            Mobility::OnPath(path) => path.pose_at(time) * self.pose,
            _ => self.pose,
        }
    }

    /// Its poses at the start and end of the tick, where they differ.
    #[inline]
    pub fn movement(&self, clock: Clock) -> Option<(Pose, Pose)> {
        let before = match &self.mobility {
            Mobility::Fixed => return None,
            Mobility::Character { carry } => self.pose.append_translation(-*carry),
            Mobility::OnPath(_) => self.pose_at(clock.before),
            Mobility::Driven { before } | Mobility::Dynamic { before, .. } => *before,
        };
        let now = self.pose_at(clock.now);
        (before != now).then_some((before, now))
    }

    /// How far this tick carries a point that rides on it: the chord of the point's arc.
    pub fn carry(&self, point: Vec3, clock: Clock) -> Vec3 {
        self.movement(clock).map_or(Vec3::ZERO, |(before, now)| {
            now.transform_point(before.inverse_transform_point(point)) - point
        })
    }

    pub(super) fn seen_with(&self, tilt: Tilt) -> Self {
        let mut solid = self.clone();
        match &mut solid.mobility {
            Mobility::OnPath(path) => {
                Arc::make_mut(path).see_with(tilt);
                return solid;
            }
            Mobility::Fixed => {}
            Mobility::Driven { before } => *before = tilt.pose_to_own(*before),
            Mobility::Dynamic {
                before, velocity, ..
            } => (*before, *velocity) = (tilt.pose_to_own(*before), tilt.to_own(*velocity)),
            Mobility::Character { carry } => *carry = tilt.to_own(*carry),
        }
        solid.pose = tilt.pose_to_own(solid.pose);
        solid
    }

    /// Whether it moves whatever is in its way.
    pub fn is_driven(&self) -> bool {
        matches!(self.mobility, Mobility::OnPath(_) | Mobility::Driven { .. })
    }

    /// Everywhere that it is during this tick or, on a path, ever.
    pub fn envelope(&self) -> Bounds {
        let local = self.shape.bounds();
        let placed = local.placed(&self.pose);
        match &self.mobility {
            Mobility::OnPath(path) => path.envelope(&placed),
            Mobility::Driven { before } => placed.union(&local.placed(before)),
            _ => placed,
        }
    }
}
