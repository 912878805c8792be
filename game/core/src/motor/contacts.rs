//! Which surfaces the body meets. This is the one place that keeps the cuts in a level from showing.
//!
//! Each convex part offers its nearest point. Where that point also lies on a part that is nearer,
//! the surface goes on from it toward the body: it is on a seam, and no feature of the level. That
//! needs no shared vertices and no winding, so it holds for any triangle soup and across colliders.

use super::{Motor, Scratch};
use crate::{
    geometry::{Hull, Separation},
    math::Vec3,
    tolerance::{
        ONE_WAY_GRIP, ONE_WAY_TOP, ROUNDING_32, SAME_NORMAL, SEAM, SKIN, SLOP, TOUCH, WALL,
    },
    world::{Part, PartId},
};

/// A surface near the body.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub part: PartId,
    /// The part's place in the motor's list, during a probe.
    index: u32,
    crossed_at: f64,
    /// The distance left before the body rests on it; negative where it is too close.
    pub clearance: f64,
    pub normal: Vec3,
    pub point: Vec3,
    pub on_face: bool,
    pub is_climbable: bool,
}

impl Contact {
    pub fn is_touching(&self) -> bool {
        self.clearance < TOUCH
    }
}

impl Motor<'_> {
    /// Lists the surfaces around the body at `at`, and down to `drop` under it, having come from `from`.
    #[inline]
    pub(super) fn probe(&mut self, from: Vec3, at: Vec3, margin: f64, drop: f64) {
        self.probe_parts(from, at, margin, drop);
        match (self.scratch.contacts.len(), self.hull.is_2d) {
            (0 | 1, _) => {}
            (_, true) => self.set_hidden_sides_aside(from),
            (_, false) => self.set_seams_aside(margin),
        }
    }

    /// In 2D. A box that has come `from` somewhere is stopped by the first side that it crosses, and
    /// goes deep enough past that to come near sides which are inside the level.
    fn set_hidden_sides_aside(&mut self, from: Vec3) {
        let Scratch {
            nearby,
            contacts,
            set_aside,
            ..
        } = &mut *self.scratch;
        let is_entered = |contact: &Contact| contact.clearance < -SEAM;
        let entered = contacts.iter().filter(|contact| is_entered(contact));
        let first = entered
            .fold(f64::INFINITY, |first, contact| {
                first.min(contact.crossed_at)
            })
            .max(0.0);
        let firsts = contacts
            .iter()
            .filter(|contact| contact.crossed_at <= first + ROUNDING_32);
        let deepest = firsts.fold(0.0, |deepest, contact| contact.clearance.min(deepest));
        let is_inside = |contact: &Contact| {
            let point = contact.point
                + (self.hull.centre(from) - contact.point)
                    .signum()
                    .with_z(0.0)
                    * 2.0
                    * SEAM;
            let has_point = |part: &Part| {
                !part.marks.one_way
                    && part.gap == SKIN
                    && part.bounds.is_near(point, SEAM)
                    && part.shape.has_point(point)
            };
            contact.on_face && nearby.solid.iter().any(has_point)
        };
        let is_covered_by = |contact: &Contact, other: &Contact| {
            let part = &nearby.solid[other.index as usize];
            // Going along this one's normal, the box would touch the other first.
            let is_sooner = other.clearance
                < (contact.clearance - 2.0 * SLOP) * other.normal.dot(contact.normal)
                && other.normal.dot(contact.normal) > WALL;
            let is_over_corner = !contact.on_face && other.on_face && other.is_touching();
            (is_sooner || is_over_corner) && part.gap == SKIN && part.shape.has_point(contact.point)
        };
        for contact in contacts.iter() {
            let is_hidden = if is_entered(contact) {
                contact.crossed_at > first + ROUNDING_32
                    || contact.clearance > deepest && is_inside(contact)
            } else {
                is_inside(contact) || contacts.iter().any(|other| is_covered_by(contact, other))
            };
            set_aside.extend(is_hidden.then_some(*contact));
        }
        contacts.retain(|contact| set_aside.iter().all(|aside| aside.index != contact.index));
    }

    /// The same as a probe, with a contact for each part, those on seams included.
    pub(super) fn probe_parts(&mut self, from: Vec3, at: Vec3, margin: f64, drop: f64) {
        let mut region = self.hull.bounds(at).grown(SKIN + margin);
        region.min.y -= drop;
        self.cover(&region);
        let Scratch {
            nearby,
            contacts,
            set_aside,
            planes,
            ..
        } = &mut *self.scratch;
        contacts.clear();
        set_aside.clear();
        for (index, part) in nearby.solid.iter().enumerate() {
            // A part that has given a plane is measured however far off it is, to renew that.
            let is_far = || {
                self.hull
                    .is_clear_of(at, drop, &part.shape, &part.bounds, SKIN + margin)
                    && planes.iter().all(|plane| plane.part() != part.id)
            };
            if part.bounds.meets(&region) && !is_far() {
                if let Some(contact) = meet(&self.hull, from, at, part) {
                    let is_near = contact.clearance < margin.max(drop * contact.normal.y);
                    (if is_near {
                        &mut *contacts
                    } else {
                        &mut *set_aside
                    })
                    .push(Contact {
                        index: index as u32,
                        ..contact
                    });
                }
            }
        }
    }

    /// In 3D.
    fn set_seams_aside(&mut self, margin: f64) {
        let Scratch {
            nearby,
            contacts,
            set_aside,
            ..
        } = &mut *self.scratch;
        contacts.sort_unstable_by(|a, b| a.clearance.total_cmp(&b.clearance));
        let first_aside = set_aside.len();
        // What is further down than a face that the body can stand on is of no account.
        let mut floor = f64::INFINITY;
        let mut kept = 0;
        for index in 0..contacts.len() {
            let contact = contacts[index];
            let part = &nearby.solid[contact.index as usize];
            let is_under_floor = contact.clearance > margin.max(floor * contact.normal.y + SLOP);
            let is_covered_by = |nearer: &Contact| {
                let other = &nearby.solid[nearer.index as usize];
                other.gap == SKIN
                    && other.marks.climbable >= part.marks.climbable
                    && other.bounds.is_near(contact.point, SEAM)
                    && other.shape.has_point(contact.point)
            };
            let is_same_as = |nearer: &&mut Contact| {
                nearer.normal.dot(contact.normal) > SAME_NORMAL
                    && contact.clearance - nearer.clearance < SLOP
                    && nearby.solid[nearer.index as usize].marks == part.marks
            };
            if let Some(same) = contacts[..kept].iter_mut().find(is_same_as) {
                // A wall is touched along the whole axis; one part would give the lowest point.
                same.on_face |= contact.on_face;
                if contact.point.y < same.point.y - SEAM {
                    same.point = contact.point;
                }
            } else if !is_under_floor
                && !contacts[..kept]
                    .iter()
                    .chain(&set_aside[first_aside..])
                    .any(is_covered_by)
            {
                if contact.on_face && self.footing.is_walkable(contact.normal) {
                    floor = floor.min(contact.clearance / contact.normal.y);
                }
                contacts[kept] = contact;
                kept += 1;
                continue;
            }
            set_aside.push(contact);
        }
        contacts.truncate(kept);
    }

    /// The surfaces within about `margin` of the body.
    pub fn contacts(&mut self, margin: f64) -> &[Contact] {
        self.probe(self.feet, self.feet, margin + TOUCH, 0.0);
        self.scratch
            .contacts
            .retain(|contact| contact.clearance < margin + TOUCH);
        &self.scratch.contacts
    }

    /// Whether the body would fit at `at`. It leaves the last probe's contacts as they are.
    pub fn fits(&mut self, at: Vec3) -> bool {
        !self.overlaps(at, |_| true) && !self.is_in_filling(at)
    }

    /// Whether the body's middle, with its feet at `at`, is inside a mesh that is solid throughout.
    pub(super) fn is_in_filling(&mut self, at: Vec3) -> bool {
        self.cover(&self.hull.bounds(at));
        self.fillings_at(at).any(|part| {
            !part.marks.sensor && !part.marks.one_way && self.scratch.passable.is_empty()
        })
    }

    pub(super) fn overlaps(&mut self, at: Vec3, counts: impl Fn(&Contact) -> bool) -> bool {
        let region = self.hull.bounds(at).grown(SKIN);
        self.cover(&region);
        self.scratch
            .nearby
            .solid
            .iter()
            .filter(|part| may_be_within(&self.hull, at, SKIN, part))
            .filter_map(|part| meet(&self.hull, at, at, part))
            .any(|contact| contact.clearance < -TOUCH && counts(&contact))
    }
}

/// False only for a part that is surely further than `distance` from the hull at `at`.
#[inline(always)]
pub(super) fn may_be_within(hull: &Hull, at: Vec3, distance: f64, part: &Part) -> bool {
    part.bounds.meets(&hull.bounds(at).grown(distance))
        && !hull.is_clear_of(at, 0.0, &part.shape, &part.bounds, distance)
}

#[inline(always)]
pub(super) fn meet(hull: &Hull, from: Vec3, at: Vec3, part: &Part) -> Option<Contact> {
    let separation = hull.meeting(from, at, &part.shape, part.gap)?;
    (!part.marks.one_way || is_on_top(hull, from, at, part, &separation)).then_some(Contact {
        part: part.id,
        index: 0,
        crossed_at: separation.crossed_at,
        clearance: separation.distance - part.gap,
        normal: separation.normal,
        point: separation.point,
        on_face: separation.on_face,
        is_climbable: part.marks.climbable,
    })
}

/// Whether the body has come onto a one-way part from outside it.
fn is_on_top(hull: &Hull, from: Vec3, at: Vec3, part: &Part, met: &Separation) -> bool {
    let was_outside = || hull.separation(from, &part.shape).distance >= -ONE_WAY_GRIP;
    met.normal.y >= ONE_WAY_TOP
        && (met.distance + met.normal.dot(from - at) >= -ONE_WAY_GRIP || was_outside())
}
