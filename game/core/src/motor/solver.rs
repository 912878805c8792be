//! Finds where a body fits, by taking the surfaces that it meets as planes.

use super::{
    contacts::passed,
    planes::{nearest_allowed, Plane},
    split, Contact, Motor,
};
use crate::{
    math::Vec3,
    tolerance::{LEAST_LEVERAGE, NEAR, SLOP, STILL, TOUCH},
    world::PartId,
};
use std::ops::Deref;

/// Rounds of probing and solving after which a substep gives up and stays where it was.
pub(super) const MAX_ROUNDS: usize = 24;

/// The plane that keeps the feet out of one surface.
#[derive(Clone, Copy, Debug)]
pub(super) struct ContactPlane {
    plane: Plane,
    contact: Contact,
}

impl Deref for ContactPlane {
    type Target = Plane;

    #[inline]
    fn deref(&self) -> &Plane {
        &self.plane
    }
}

impl ContactPlane {
    /// `escape` is the clearance gained for each metre moved from `at`.
    fn new(contact: &Contact, at: Vec3, escape: Vec3) -> Option<Self> {
        let leverage = escape.length();
        let normal = escape / leverage;
        let offset = normal.dot(at) - contact.clearance / leverage;
        (leverage > LEAST_LEVERAGE).then_some(Self {
            plane: Plane { normal, offset },
            contact: *contact,
        })
    }

    pub fn part(&self) -> PartId {
        self.contact.part
    }

    /// What it was taken from.
    pub fn met(&self) -> &Contact {
        &self.contact
    }

    /// If it was taken from one part, it is renewed from the other from now on.
    #[inline]
    pub fn pass_on(&mut self, from: PartId, to: PartId) {
        if self.contact.part == from {
            self.contact.part = to;
        }
    }

    fn is_touched_at(&self, point: Vec3) -> bool {
        self.shortfall(point) > -TOUCH
    }
}

/// What one round of solving found.
pub(super) enum Round {
    Settled,
    Moved(Vec3),
    Impossible,
}

impl Motor<'_> {
    /// The contact of the last probe that the body is deepest in.
    #[inline]
    pub(super) fn deepest(&self) -> Option<Contact> {
        self.deepest_past(SLOP)
    }

    #[inline]
    fn deepest_past(&self, slop: f64) -> Option<Contact> {
        let mut deepest: Option<&Contact> = None;
        for contact in &self.scratch.contacts {
            if contact.clearance < deepest.map_or(-slop, |deepest| deepest.clearance) {
                deepest = Some(contact);
            }
        }
        deepest.copied()
    }

    /// Takes in the last probe, made at `at`, and finds the allowed point nearest to `goal`.
    /// Planes from earlier rounds are taken again at `at`, as curved surfaces need.
    pub(super) fn solve(
        &mut self,
        goal: Vec3,
        at: Vec3,
        is_late: bool,
        escape: impl Fn(&Contact) -> Vec3,
    ) -> Round {
        // A blocked body would edge into the corner's other side by the slop, and be put back, by turns.
        let is_cornered = !is_late
            && !self.scratch.planes.is_empty()
            && (STILL * STILL..TOUCH * TOUCH).contains(&at.distance_squared(self.feet));
        let deepest = self.deepest_past(if is_cornered { 0.5 * STILL } else { SLOP });
        let lock = self.plane_normal;
        let escape = |contact: &Contact| {
            let way = escape(contact);
            lock.map_or(way, |normal| way.reject_from_normalized(normal))
        };
        let scratch = &mut *self.scratch;
        if deepest.is_none() && (scratch.planes.is_empty() || is_late) {
            return Round::Settled;
        }
        // In late rounds planes are only added, so that the answer cannot swing for ever.
        if !is_late {
            // In 2D, a part that was set aside may have met the box by quite another side.
            for plane in &mut scratch.planes {
                let renewed = scratch
                    .contacts
                    .iter()
                    .chain(scratch.set_aside.iter().filter(|_| !self.hull.is_2d))
                    .find(|contact| contact.part == plane.contact.part)
                    .copied()
                    .or_else(|| passed(&self.hull, at, &scratch.nearby.solid, plane.part()));
                *plane = renewed
                    .and_then(|contact| ContactPlane::new(&contact, at, escape(&contact)))
                    .unwrap_or(*plane);
            }
        }
        if let Some(contact) = deepest {
            let Some(plane) = ContactPlane::new(&contact, at, escape(&contact)) else {
                return Round::Impossible;
            };
            if is_late
                || scratch
                    .planes
                    .iter()
                    .all(|known| known.contact.part != contact.part)
            {
                scratch.planes.push(plane);
            }
        }
        match nearest_allowed(goal, &scratch.planes) {
            Some(point)
                if deepest.is_some() || point.distance_squared(at) > STILL * STILL * 0.25 =>
            {
                Round::Moved(point)
            }
            None if deepest.is_some() => Round::Impossible,
            _ => Round::Settled,
        }
    }

    /// Ends a substep at `at`, and notes what blocked it.
    #[inline]
    pub(super) fn arrive(&mut self, at: Vec3) {
        if self.scratch.planes.is_empty() || at.distance_squared(self.feet) > STILL * STILL {
            self.feet = at;
        }
        self.note_blockers(at);
    }

    #[inline]
    pub(super) fn note_blockers(&mut self, at: Vec3) {
        let scratch = &mut *self.scratch;
        for plane in scratch
            .planes
            .iter()
            .filter(|plane| plane.is_touched_at(at))
        {
            // A plane that was taken at a seam stands for the surface that goes on from there.
            let is_on_seam = scratch
                .set_aside
                .iter()
                .any(|contact| contact.part == plane.contact.part && contact.is_touching());
            let likeness = |contact: &&Contact| contact.normal.dot(plane.contact.normal);
            let surface = scratch
                .contacts
                .iter()
                .filter(|_| is_on_seam)
                .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            let blocker = *surface.unwrap_or(&plane.contact);
            scratch.blockers.retain(|known| known.part != blocker.part);
            scratch.blockers.push(blocker);
        }
    }

    /// Whether a plane that was met further on holds the body at `at`, where its surface is not.
    pub(super) fn is_held_by_ghost(&self, at: Vec3) -> bool {
        let is_real = |plane: &ContactPlane| {
            let mut met = self.scratch.contacts.iter().chain(&self.scratch.set_aside);
            met.any(|contact| contact.part == plane.contact.part && contact.is_touching())
        };
        self.scratch
            .planes
            .iter()
            .any(|plane| plane.is_touched_at(at) && !is_real(plane))
    }

    /// What is left of `direction` once it may not lead into any surface that the last probe touched.
    pub(super) fn allowed_direction(&mut self, direction: Vec3) -> Option<Vec3> {
        let scratch = &mut *self.scratch;
        let touched = scratch
            .contacts
            .iter()
            .filter(|contact| contact.is_touching());
        scratch.planes.clear();
        scratch.planes.extend(touched.map(|contact| ContactPlane {
            plane: Plane {
                normal: contact.normal,
                offset: 0.0,
            },
            contact: *contact,
        }));
        let allowed = nearest_allowed(direction, &scratch.planes)?;
        Some(
            self.plane_normal
                .map_or(allowed, |normal| allowed.reject_from_normalized(normal)),
        )
    }

    /// The first place where the body fits, from `feet` along a unit vector and within `reach`.
    pub fn room_along(&mut self, feet: Vec3, direction: Vec3, reach: f64) -> Option<Vec3> {
        let escape = |contact: &Contact| direction * direction.dot(contact.normal).max(0.0);
        // It goes in strides: short of a solid's middle the way out is back, and a long one may pass a gap.
        let (count, stride) = split(direction * reach, self.hull.max_substep());
        let mut starts = (0..count).map(|index| stride * f64::from(index));
        starts.find_map(|gone| {
            self.what_if(feet + gone, |motor| {
                let room = motor.resolve(motor.feet, stride.length(), escape)?;
                (!motor.is_in_filling(room)).then_some(room)
            })
        })
    }

    /// The place nearest to `goal` where the body fits, if there is one within `reach` of it.
    pub(super) fn resolve(
        &mut self,
        goal: Vec3,
        reach: f64,
        escape: impl Fn(&Contact) -> Vec3,
    ) -> Option<Vec3> {
        self.scratch.planes.clear();
        let mut at = goal;
        for round in 0..MAX_ROUNDS {
            self.probe(self.feet, at, NEAR, 0.0);
            match self.solve(goal, at, round > MAX_ROUNDS / 2, &escape) {
                Round::Settled => return Some(at),
                Round::Moved(point) if point.distance_squared(goal) <= reach * reach => at = point,
                Round::Moved(point) => {
                    let furthest = goal + (point - goal).clamp_length_max(reach);
                    if std::mem::replace(&mut at, furthest) == furthest && self.deepest().is_some()
                    {
                        break;
                    }
                }
                Round::Impossible => break,
            }
        }
        None
    }
}
