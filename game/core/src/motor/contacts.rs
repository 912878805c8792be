//! Which surfaces the body meets. `seams` says which of those are real.

use super::{seams::covers, Contact, Motor, Scratch};
use crate::{
    geometry::{Bounds, Convex, Hull, Separation},
    math::Vec3,
    tolerance::{ONE_WAY_GRIP, ONE_WAY_TOP, ROUNDING_32, SKIN, SLOP, TOUCH},
    world::{Part, PartId},
};

/// How much room a part is known to leave the body. A convex part is all behind the plane of a contact.
#[derive(Clone, Copy, Debug)]
pub(super) struct Room {
    normal: Vec3,
    offset: f64,
}

impl Room {
    const UNKNOWN: Self = Self {
        normal: Vec3::ZERO,
        offset: f64::INFINITY,
    };

    #[inline(always)]
    fn of(contact: &Contact, feet: Vec3) -> Self {
        Self {
            normal: contact.normal,
            offset: contact.normal.dot(feet) - contact.clearance,
        }
    }

    /// The least clearance of a body that goes down from `feet` by `drop`.
    #[inline(always)]
    fn at(&self, feet: Vec3, drop: f64) -> f64 {
        self.normal.dot(feet) - self.offset - drop * self.normal.y.abs()
    }
}

impl Motor<'_> {
    /// Lists the surfaces around the body at `at`, and down to `drop` under it, having come from `from`.
    #[inline]
    pub(super) fn probe(&mut self, from: Vec3, at: Vec3, margin: f64, drop: f64) {
        self.probe_listed(from, at, margin, drop);
        match (&self.scratch.contacts[..], self.hull.is_2d) {
            // A corner that is met alone may yet be inside a part that the box only passes.
            ([] | [Contact { on_face: true, .. }], _) | ([_], false) => {}
            (_, true) => self.set_hidden_sides_aside(from),
            (_, false) => self.set_seams_aside(margin),
        }
        if !self.scratch.nearby.clumps.is_empty() {
            self.probe_clumps(from, at, margin, drop);
        }
    }

    /// A contact for each part and each clump within `margin` of the body, those on seams included.
    pub(super) fn probe_parts(&mut self, margin: f64) {
        let (hull, feet) = (self.hull, self.feet);
        self.probe_listed(feet, feet, margin, 0.0);
        let Scratch {
            nearby, contacts, ..
        } = &mut *self.scratch;
        let nearest = |near| self.world.nearest_face(near, hull, feet, SKIN + margin);
        let faces = nearby.clumps.iter().filter_map(nearest);
        contacts.extend(faces.filter_map(|face| meet(&hull, feet, feet, &face)));
    }

    fn probe_listed(&mut self, from: Vec3, at: Vec3, margin: f64, drop: f64) {
        let mut region = self.hull.bounds(at).grown(SKIN + margin);
        region.min.y -= drop;
        self.cover(&region);
        let Scratch {
            nearby,
            contacts,
            set_aside,
            planes,
            rooms,
            rooms_hull,
            ..
        } = &mut *self.scratch;
        contacts.clear();
        set_aside.clear();
        if rooms_hull.replace(self.hull) != Some(self.hull) {
            rooms.clear();
        }
        rooms.resize(nearby.solid.len(), Room::UNKNOWN);
        let hull = &self.hull;
        for ((part, room), index) in nearby.solid.iter().zip(rooms).zip(0..) {
            // A part that has given a plane is measured however far off it is, to renew that.
            let has_no_plane = || planes.iter().all(|plane| plane.part() != part.id);
            if (room.at(at, drop) > margin || !part.bounds.meets(&region)) && has_no_plane() {
                continue;
            }
            if hull.is_clear_of(at, drop, &part.shape, &part.bounds, SKIN + margin)
                && has_no_plane()
            {
                continue;
            }
            let mut contact = meet(hull, from, at, part);
            if hull.is_2d && drop > 0.0 && contact.is_none_or(|met| !met.is_touching()) {
                contact = come_down_on(hull, at, part).or(contact);
            }
            let Some(mut contact) = contact else {
                continue;
            };
            contact.index = index;
            if !hull.is_2d {
                *room = Room::of(&contact, at);
            }
            if contact.clearance < margin || contact.clearance < drop * contact.normal.y {
                contacts.push(contact);
            } else {
                set_aside.push(contact);
            }
        }
    }

    /// The surfaces within about `margin` of the body.
    pub fn contacts(&mut self, margin: f64) -> &[Contact] {
        self.probe(self.feet, self.feet, margin + TOUCH, 0.0);
        self.scratch
            .contacts
            .retain(|contact| contact.clearance < margin + TOUCH);
        &self.scratch.contacts
    }

    /// True if the last query covered `region`, and found nothing solid that may be in it.
    #[inline]
    pub(super) fn is_empty(&self, region: &Bounds) -> bool {
        let nearby = &self.scratch.nearby;
        self.covered.contains(region)
            && !nearby.solid.iter().any(|part| part.bounds.meets(region))
            && !nearby.clumps.iter().any(|near| near.bounds.meets(region))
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
        let parts = self.scratch.nearby.solid.iter();
        let mut overlaps = parts
            .filter(|part| may_be_within(&self.hull, at, SKIN, part))
            .filter_map(|part| Some((part, meet(&self.hull, at, at, part)?)))
            .filter(|(_, contact)| contact.clearance < -TOUCH);
        let all = overlaps.clone();
        let is_on_seam = |contact: &Contact| {
            let is_deeper =
                |(_, other): &(&Part, Contact)| other.clearance < contact.clearance - ROUNDING_32;
            let mut deeper = all.clone().filter(is_deeper);
            if self.hull.is_2d {
                return deeper
                    .any(|(part, _)| part.gap == SKIN && part.shape.has_point(contact.point));
            }
            !contact.on_face
                && (deeper.any(|(part, other)| covers(part, &other, contact))
                    || self.goes_on_in_clump(contact, at))
        };
        overlaps.any(|(_, contact)| counts(&contact) && !is_on_seam(&contact))
            || self.overlaps_clump(at, counts)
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
    contact_by(
        hull.meeting(from, at, &part.shape, part.gap)?,
        hull,
        (from, at),
        part,
    )
}

/// In 2D, the end of a part, for a box that a slope of that has pushed clear past its corner.
pub(super) fn passed(hull: &Hull, at: Vec3, parts: &[Part], id: PartId) -> Option<Contact> {
    let part = parts.iter().find(|part| hull.is_2d && part.id == id)?;
    contact_by(hull.separation(at, &part.shape), hull, (at, at), part)
        .filter(|contact| contact.clearance > SLOP && contact.normal.y == 0.0)
}

/// In 2D, where a box that goes straight down from `at` meets a part with corners.
fn come_down_on(hull: &Hull, at: Vec3, part: &Part) -> Option<Contact> {
    match &part.shape {
        Convex::Polygon(polygon) if polygon.radius() == 0.0 => {
            contact_by(hull.landing(at, polygon)?, hull, (at, at), part)
        }
        _ => None,
    }
}

#[inline(always)]
fn contact_by(
    separation: Separation,
    hull: &Hull,
    (from, at): (Vec3, Vec3),
    part: &Part,
) -> Option<Contact> {
    (!part.marks.one_way || is_on_top(hull, from, at, part, &separation)).then_some(Contact {
        part: part.id,
        index: 0,
        surface: 0,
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
