//! Which gates and crumbling solids are there.

use super::{
    body::Body,
    mechanisms::{Mechanism, Mechanisms},
    state::{entry, LevelState},
};
use crate::{
    geometry::Hull,
    math::{Pose, Vec3},
    rules::Surroundings,
    tolerance::SKIN,
    world::{NodeId, Solid, World},
};

impl Mechanisms {
    /// Whether an owner's colliders are to be there, if nothing is in their way.
    pub fn is_due(&self, owner: NodeId, state: &LevelState) -> bool {
        self.on(owner).iter().all(|mechanism| match mechanism {
            Mechanism::Gate(needs) => needs.holds(&state.flags),
            Mechanism::Crumbling { delay, .. } => {
                let mut trodden = state.crumbling.iter();
                !trodden.any(|(own, seconds)| *own == owner && seconds >= delay)
            }
            _ => true,
        })
    }

    pub(super) fn age_crumbling(&self, state: &mut LevelState, dt: f64) {
        state.crumbling.retain_mut(|(owner, seconds)| {
            self.on(*owner).iter().any(|mechanism| match *mechanism {
                Mechanism::Crumbling { delay, returns } => {
                    *seconds = (*seconds + dt).min(delay + returns);
                    returns == 0.0 || *seconds < delay + returns
                }
                _ => false,
            })
        });
    }

    /// Returns whether anything has come or gone. A solid comes once a tick has found no body in its way.
    pub(super) fn come_and_go(&self, state: &mut LevelState, world: &World) -> bool {
        let (count, tried) = (state.absent.len(), std::mem::take(&mut state.returning));
        state.absent.retain(|owner| !self.on(*owner).is_empty());
        let mut has_changed = state.absent.len() != count;
        for owner in self.owners() {
            if !self.is_due(owner, state) {
                has_changed |= state.absent.insert(owner);
            } else if state.absent.contains(&owner) {
                let has_room = tried.contains(&(owner, false));
                if has_room || self.absent_solids(owner, world).next().is_none() {
                    has_changed |= state.absent.remove(&owner);
                } else {
                    state.returning.push((owner, false));
                }
            }
        }
        has_changed
    }

    pub(super) fn absent_solids<'a>(
        &'a self,
        owner: NodeId,
        world: &'a World,
    ) -> impl Iterator<Item = &'a Solid> {
        let solids = self
            .colliders_of(owner)
            .filter_map(|collider| world.absent(collider));
        solids.filter(|solid| !solid.marks.sensor)
    }

    pub(super) fn show_presence(&self, state: &LevelState, world: &mut World) {
        let absent = state
            .absent
            .iter()
            .flat_map(|owner| self.colliders_of(*owner));
        world.set_absent(absent.collect());
    }

    /// Starts what a body stands on crumbling, and holds back what would appear inside it. Returns
    /// whether it may have done either.
    pub(super) fn feel(&self, state: &mut LevelState, body: &Body, around: Surroundings) -> bool {
        let crumbling = state.crumbling.len();
        let (motion, rules) = (&*body.motion, body.rules);
        for &owner in motion
            .mode
            .carrier()
            .map_or(&[][..], |ground| self.owners_of(ground))
        {
            let mut own = self.on(owner).iter();
            let crumbles = own.any(|one| matches!(one, Mechanism::Crumbling { .. }));
            if crumbles && entry(&mut state.crumbling, owner).is_none() {
                state.crumbling.push((owner, 0.0));
            }
        }
        let (hull, feet) = (rules.hull_of(motion), motion.tilt.to_own(motion.feet));
        for (owner, is_blocked) in &mut state.returning {
            *is_blocked |= self.absent_solids(*owner, around.world).any(|solid| {
                let pose = motion.tilt.pose_to_own(solid.pose_at(around.clock.now));
                solid.is_2d == hull.is_2d
                    && solid.groups.meets(rules.filter.groups)
                    && overlaps(hull, feet, solid, &pose)
            });
        }
        state.crumbling.len() > crumbling || state.has_returning()
    }
}

/// Whether a body is inside a solid by more than its skin. The feet and the pose are in the body's own frame.
pub(crate) fn overlaps(hull: Hull, feet: Vec3, solid: &Solid, pose: &Pose) -> bool {
    let centre = pose.inverse_transform_point(hull.centre(feet));
    let mut is_inside = solid.shape.as_mesh().is_some() && solid.shape.encloses(centre);
    solid.shape.parts_in(pose, &hull.bounds(feet), |_, part| {
        is_inside |= hull.separation(feet, &part).distance < -SKIN;
    });
    is_inside
}
