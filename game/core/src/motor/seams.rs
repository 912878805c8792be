//! Keeps the cuts in a level from showing.
//!
//! Each convex part offers its nearest point. Where that point also lies on a part that is nearer,
//! the surface goes on from it toward the body: it is on a seam, and no feature of the level. That
//! needs no shared vertices and no winding, so it holds for any triangle soup and across colliders.

use super::{Contact, Motor, Scratch};
use crate::{
    geometry::Convex,
    math::Vec3,
    tolerance::{NO_DISTANCE, POINTING, ROUNDING_32, SAME_NORMAL, SEAM, SKIN, SLOP, WALL},
    world::Part,
};

impl Motor<'_> {
    /// In 2D. A box that has come `from` somewhere is stopped by the first side that it crosses, and
    /// goes deep enough past that to come near sides which are inside the level.
    pub(super) fn set_hidden_sides_aside(&mut self, from: Vec3) {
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
        let is_covered = |contact: &Contact| {
            let mut others = contacts.iter();
            others.any(|other| is_side_covered(contact, other, &nearby.solid))
        };
        for contact in contacts.iter() {
            let is_hidden = if is_entered(contact) {
                contact.crossed_at > first + ROUNDING_32
                    || contact.clearance > deepest && (is_inside(contact) || is_covered(contact))
            } else {
                is_inside(contact) || is_covered(contact)
            };
            set_aside.extend(is_hidden.then_some(*contact));
        }
        contacts.retain(|contact| set_aside.iter().all(|aside| aside.index != contact.index));
    }

    /// In 3D.
    pub(super) fn set_seams_aside(&mut self, margin: f64) {
        let Scratch {
            nearby,
            contacts,
            set_aside,
            planes,
            ..
        } = &mut *self.scratch;
        let first_aside = set_aside.len();
        // What is further down than a face that the body can stand on is of no account.
        let mut floor = f64::INFINITY;
        let mut kept = 0;
        for index in 0..contacts.len() {
            let (nearer, rest) = contacts.split_at_mut(index);
            put_nearest_first(rest);
            let (nearer, contact) = (&mut nearer[..kept], &mut rest[0]);
            let part_of = |contact: &Contact| &nearby.solid[contact.index as usize];
            let is_same_as = |other: &&mut Contact| {
                other.normal.dot(contact.normal) > SAME_NORMAL
                    && contact.clearance - other.clearance < SLOP
                    && part_of(other).marks == part_of(contact).marks
            };
            let surface = if let Some(same) = nearer.iter_mut().find(is_same_as) {
                // A wall is touched along the whole axis; one part would give the lowest point.
                same.on_face |= contact.on_face;
                if contact.point.y < same.point.y - SEAM {
                    same.point = contact.point;
                }
                Some(same.surface)
            } else {
                let is_covered_by = |other: &&Contact| covers(part_of(other), other, contact);
                let cover = nearer.iter().find(is_covered_by);
                let cover = cover.or_else(|| set_aside[first_aside..].iter().find(is_covered_by));
                cover.map(|cover| cover.surface)
            };
            let is_under_floor = contact.clearance > margin.max(floor * contact.normal.y + SLOP);
            if surface.is_some() || is_under_floor {
                contact.surface = surface.unwrap_or(u16::MAX);
                // A plane follows the surface that it was taken from, as it would on one part.
                if let Some(surface) = nearer.get(usize::from(contact.surface)) {
                    planes
                        .iter_mut()
                        .for_each(|plane| plane.pass_on(contact.part, surface.part));
                }
                set_aside.push(*contact);
                continue;
            }
            if contact.on_face && self.footing.is_walkable(contact.normal) {
                floor = floor.min(contact.clearance / contact.normal.y);
            }
            contact.surface = kept as u16;
            contacts[kept] = contacts[index];
            kept += 1;
        }
        contacts.truncate(kept);
    }
}

/// Contacts are few and large, so this is quicker than a sort.
#[inline(always)]
fn put_nearest_first(contacts: &mut [Contact]) {
    let (mut nearest, mut least) = (0, f64::INFINITY);
    for (index, contact) in contacts.iter().enumerate() {
        nearest = std::hint::select_unpredictable(contact.clearance < least, index, nearest);
        least = if contact.clearance < least {
            contact.clearance
        } else {
            least
        };
    }
    contacts.swap(0, nearest);
}

/// In 2D, whether the box would meet the `other` side, and not this one.
fn is_side_covered(contact: &Contact, other: &Contact, parts: &[Part]) -> bool {
    let [own_part, part] = [contact, other].map(|contact| &parts[contact.index as usize]);
    let (Convex::Polygon(own), Convex::Polygon(polygon)) = (&own_part.shape, &part.shape) else {
        return false;
    };
    let (likeness, normal) = (other.normal.dot(contact.normal), other.normal.truncate());
    // Going along this one's normal, the box would touch the other first.
    let is_sooner = other.clearance < (contact.clearance - 2.0 * SLOP) * likeness;
    // However little sooner, if this one's part has nothing before the other's side.
    let is_behind = || {
        other.on_face
            && other.is_touching()
            && other.clearance < contact.clearance - ROUNDING_32
            && likeness < SAME_NORMAL
            && polygon.has_side(normal)
            && own.reach(normal) < polygon.reach(normal) + NO_DISTANCE
    };
    let is_over_corner = || {
        !contact.on_face
            && other.on_face
            && other.is_touching()
            && (normal.y.abs() > WALL || likeness < POINTING || polygon.has_side(normal))
    };
    (likeness > WALL && (is_sooner || is_behind()) || is_over_corner())
        && part.gap == SKIN
        && part.shape.has_point(contact.point)
}

/// Whether the surface of `part`, which is `met` no further off, goes on from a contact's point.
#[inline(always)]
pub(super) fn covers(part: &Part, met: &Contact, contact: &Contact) -> bool {
    let offset = contact.point - met.point;
    met.normal.dot(offset) < SEAM
        && part.gap == SKIN
        && part.marks.climbable >= contact.is_climbable
        && (offset.length_squared() < SEAM * SEAM
            || part.bounds.is_near(contact.point, SEAM) && part.shape.has_point(contact.point))
}
