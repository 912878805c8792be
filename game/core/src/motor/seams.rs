//! Keeps the cuts in a level from showing.
//!
//! Each convex part offers its nearest point. Where that point also lies on a part that is nearer,
//! the surface goes on from it toward the body: it is on a seam, and no feature of the level. That
//! needs no shared vertices and no winding, so it holds for any triangle soup and across colliders.

use super::{Contact, Motor, Scratch};
use crate::{
    geometry::{Convex, Polygon},
    math::{Vec2, Vec3},
    tolerance::{
        AXIS_ALIGNED, NO_DISTANCE, POINTING, ROUNDING_32, SAME_NORMAL, SEAM, SKIN, SLOP, WALL,
    },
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
            planes,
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
        let (centre, parts) = (self.hull.centre(from), &nearby.solid);
        let may_be_covered =
            |contact: &Contact| !is_entered(contact) || contact.clearance > deepest;
        let mut hide = |is_hidden: &dyn Fn(&Contact, &[Contact]) -> bool| {
            set_aside.extend(
                contacts
                    .iter()
                    .filter(|contact| is_hidden(contact, contacts)),
            );
            contacts.retain(|contact| set_aside.iter().all(|aside| aside.index != contact.index));
        };
        // Each pass asks only the sides that are left, or two might hide each other.
        hide(&|contact, others| {
            others
                .iter()
                .any(|other| is_corner_on_slope(contact, other, parts))
        });
        hide(&|contact, others| {
            let is_behind = |other: &Contact| other.on_face && is_met_sooner(contact, other, parts);
            is_entered(contact) && contact.crossed_at > first + ROUNDING_32
                || may_be_covered(contact)
                    && (is_buried(contact, centre, parts) || others.iter().any(is_behind))
        });
        hide(&|contact, others| {
            others
                .iter()
                .any(|other| is_over_corner(contact, other, parts))
        });
        hide(&|contact, others| {
            let is_behind =
                |other: &Contact| !other.on_face && is_met_sooner(contact, other, parts);
            may_be_covered(contact) && others.iter().any(is_behind)
        });
        for slope in contacts.iter_mut().filter(|contact| !contact.on_face) {
            let mut corners = set_aside.iter();
            slope.on_face = corners.any(|corner| is_corner_on_slope(corner, slope, parts));
        }
        // A plane follows the surface that it was taken from, as it would on one part.
        for plane in planes {
            let hidden = set_aside.iter().find(|aside| aside.part == plane.part());
            let surface = hidden.and_then(|hidden| {
                let goes_on =
                    |kept: &&Contact| parts[kept.index as usize].shape.has_point(hidden.point);
                contacts
                    .iter()
                    .filter(goes_on)
                    .min_by(|a, b| a.clearance.total_cmp(&b.clearance))
            });
            let is_in_line = |kept: &&Contact| {
                let (normal, point) = (plane.met().normal.truncate(), plane.met().point.truncate());
                polygon_of(kept, parts).is_some_and(|polygon| {
                    polygon.has_side(normal)
                        && (polygon.reach(normal) - normal.dot(point)).abs() < SLOP
                })
            };
            let is_left = || contacts.iter().all(|kept| kept.part != plane.part());
            let surface =
                surface.or_else(|| is_left().then(|| contacts.iter().find(is_in_line))?);
            if let Some(surface) = surface {
                plane.pass_on(plane.part(), surface.part);
            }
        }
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
                // The far side of a thin wall is behind the near one, as it is in a box.
                let is_before = |other: &Contact| {
                    other.on_face
                        && contact.on_face
                        && other.normal.dot(contact.normal) > SAME_NORMAL
                        && part_of(other).marks == part_of(contact).marks
                        && (other.point - contact.point)
                            .cross(other.normal)
                            .length_squared()
                            < SEAM * SEAM
                };
                let is_covered_by =
                    |other: &&Contact| is_before(other) || covers(part_of(other), other, contact);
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

/// In 2D, the polygon of a contact's part, if the body keeps the usual gap from it.
fn polygon_of<'a>(contact: &Contact, parts: &'a [Part]) -> Option<&'a Polygon> {
    let part = &parts[contact.index as usize];
    match &part.shape {
        Convex::Polygon(polygon) if part.gap == SKIN => Some(polygon),
        _ => None,
    }
}

/// In 2D, whether a contact's side is inside the level, for a body whose middle is at `centre`.
fn is_buried(contact: &Contact, centre: Vec3, parts: &[Part]) -> bool {
    let is_in_part = |point: Vec2, within: f64| {
        parts.iter().any(|part| {
            !part.marks.one_way
                && part.gap == SKIN
                && part.bounds.is_near(point.extend(0.0), SEAM)
                && matches!(&part.shape, Convex::Polygon(polygon) if polygon.has_point(point, within))
        })
    };
    let (point, normal) = (contact.point.truncate(), contact.normal.truncate());
    let is_along = normal.abs().cmplt(Vec2::splat(AXIS_ALIGNED));
    let outward = Vec2::select(is_along, centre.truncate() - point, normal).signum();
    let is_inner_side = |own: &Polygon| {
        own.is_side_buried(normal, point, |outside| is_in_part(outside, NO_DISTANCE))
    };
    contact.on_face && is_in_part(point + outward * 2.0 * SEAM, SEAM)
        || !(contact.on_face && is_along.any())
            && polygon_of(contact, parts).is_some_and(is_inner_side)
}

/// In 2D, whether the box would meet the `other` side, and not this one.
fn is_met_sooner(contact: &Contact, other: &Contact, parts: &[Part]) -> bool {
    let Some(polygon) = polygon_of(other, parts) else {
        return false;
    };
    let (likeness, normal) = (other.normal.dot(contact.normal), other.normal.truncate());
    // Going along this one's normal, the box would touch the other first.
    let is_sooner = other.clearance < (contact.clearance - 2.0 * SLOP) * likeness;
    // However little sooner, if this one's part has nothing before the other's side.
    let is_behind = || {
        other.on_face
            && (other.is_touching() && other.clearance < contact.clearance - ROUNDING_32
                || contact.normal == Vec3::Y
                    && other.clearance < contact.clearance * likeness + NO_DISTANCE)
            && likeness < SAME_NORMAL
            && polygon.has_side(normal)
            && parts[contact.index as usize].shape.reach(other.normal)
                < polygon.reach(normal) + NO_DISTANCE
    };
    likeness > WALL
        && (is_sooner || is_behind())
        && polygon.has_point(contact.point.truncate(), SEAM)
}

/// In 2D, whether a contact is at a corner that is on or behind the `other`, a slope that goes on past it.
fn is_corner_on_slope(contact: &Contact, other: &Contact, parts: &[Part]) -> bool {
    let (Some(own), Some(next)) = (polygon_of(contact, parts), polygon_of(other, parts)) else {
        return false;
    };
    let (normal, slope) = (contact.normal.truncate(), other.normal.truncate());
    normal.abs().min_element() == 0.0
        && slope.abs().min_element() >= AXIS_ALIGNED
        && other.clearance < contact.clearance
        && !own.has_side(normal)
        && next.has_side(slope)
        && own.reach(slope) < next.reach(slope) + SLOP
        && next.reach(normal) > own.reach(normal) + NO_DISTANCE
}

/// In 2D, whether the box rests on the `other` side where it is at this one's corner.
fn is_over_corner(contact: &Contact, other: &Contact, parts: &[Part]) -> bool {
    let normal = other.normal.truncate();
    !contact.on_face
        && other.on_face
        && other.is_touching()
        && polygon_of(other, parts).is_some_and(|polygon| {
            (normal.y.abs() > WALL
                || other.normal.dot(contact.normal) < POINTING
                || polygon.has_side(normal))
                && polygon.has_point(contact.point.truncate(), SEAM)
        })
}

/// Whether the surface of `part`, which is `met` no further off, goes on from a contact's point.
#[inline(always)]
pub(super) fn covers(part: &Part, met: &Contact, contact: &Contact) -> bool {
    let offset = contact.point - met.point;
    met.normal.dot(offset) < SEAM
        && part.gap == SKIN
        && part.marks.climbable >= contact.is_climbable
        && (offset.length_squared() < SEAM * SEAM
            // A face that is buried in a box counts, as it does under that box's triangles.
            || !contact.on_face
                && part.bounds.is_near(contact.point, SEAM)
                && part.shape.has_point(contact.point))
}
