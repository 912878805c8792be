//! Meeting finely cut surfaces. Their faces are never listed: the nearest is found, then the nearest
//! that is not more of the same surface, and so on.

use super::{contacts::meet, seams::covers, Contact, Motor};
use crate::{
    geometry::{Bounds, Convex, Hull, Nearness, Screen},
    math::Vec3,
    tolerance::{
        AXIS_ALIGNED, EQUALLY_NEAR, HIDING_DEPTH, ROUNDING, SEAM, SEARCH_HOLDS, SEARCH_MARGIN,
        SKIN, SLOP, SMOOTH, TOUCH,
    },
    world::{NearClump, Part},
};
use smallvec::SmallVec;
use std::cell::Cell;

/// The most surfaces that one probe finds in clumps. A capsule is held by three.
const MOST_SURFACES: usize = 5;

/// The most searches that a motor remembers.
const MOST_SEARCHES: usize = 32;

/// Where the body is, and which surfaces count.
#[derive(Clone, Copy, Debug)]
struct Probe {
    from: Vec3,
    at: Vec3,
    margin: f64,
    drop: f64,
}

impl Probe {
    fn takes(&self, contact: &Contact) -> bool {
        contact.clearance < self.margin
            || contact.clearance < self.drop * contact.normal.y && self.drop > 0.0
    }
}

/// A face, by its clump's place in the motor's list and its own index.
#[derive(Clone, Copy, Debug, Default)]
struct FaceId {
    clump: usize,
    index: u32,
}

/// What a search found. A solver closes in on its answer, and so asks again from much the same place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Search {
    probe: Probe,
    hull: Hull,
    faces: [FaceId; MOST_SURFACES],
    count: usize,
}

impl Search {
    fn holds_for(&self, probe: &Probe, hull: Hull) -> bool {
        self.probe.at.distance_squared(probe.at) < SEARCH_HOLDS * SEARCH_HOLDS
            && probe.margin <= self.probe.margin
            && probe.drop <= self.probe.drop
            && hull == self.hull
    }
}

impl Motor<'_> {
    /// Adds the clumps' surfaces to a probe of the listed parts.
    pub(super) fn probe_clumps(&mut self, from: Vec3, at: Vec3, margin: f64, drop: f64) {
        let (hull, listed) = (self.hull, self.scratch.contacts.len());
        let drops = self
            .scratch
            .contacts
            .iter()
            .map(|contact| self.drop_to(contact));
        let drop = drops.fold(drop, f64::min);
        let drop = if drop > margin { drop } else { 0.0 };
        let probe = Probe {
            from,
            at,
            margin,
            drop,
        };
        let known = self
            .scratch
            .searches
            .iter()
            .rfind(|search| search.holds_for(&probe, hull));
        let search = known.copied().unwrap_or_else(|| {
            let search = self.search(probe);
            if self.scratch.searches.len() == MOST_SEARCHES {
                self.scratch.searches.remove(0);
            }
            self.scratch.searches.push(search);
            search
        });
        for face in &search.faces[..search.count] {
            let part = self.part_of(*face);
            let met = meet(&hull, from, at, &part).filter(|contact| probe.takes(contact));
            if let Some(mut contact) =
                met.filter(|met| met.on_face || !self.goes_on_in_part(met, listed))
            {
                contact.on_face = matches!(part.shape, Convex::Face(face) if face.normal.dot(contact.normal).abs() > SMOOTH);
                self.scratch.contacts.push(contact);
            }
        }
        if self.scratch.contacts.len() > listed {
            for index in (0..listed).rev() {
                let contact = self.scratch.contacts[index];
                if !contact.on_face && self.goes_on_in_clump(&contact, at) {
                    let seam = self.scratch.contacts.remove(index);
                    self.scratch.set_aside.push(seam);
                }
            }
            let contacts = &mut self.scratch.contacts;
            contacts.sort_by(|a, b| a.clearance.total_cmp(&b.clearance));
        }
        self.measure_planes_again(from, at);
    }

    fn search(&self, mut probe: Probe) -> Search {
        let mut search = Search {
            probe,
            hull: self.hull,
            faces: Default::default(),
            count: 0,
        };
        let mut screens = SmallVec::<[Screen; MOST_SURFACES]>::new();
        while screens.len() < MOST_SURFACES {
            let Some((face, contact)) = self.next_surface(probe, &screens) else {
                break;
            };
            let is_nearest = screens.is_empty() && contact.clearance < probe.margin;
            if is_nearest || contact.on_face || !self.goes_on_in_clump(&contact, probe.at) {
                search.faces[search.count] = face;
                search.count += 1;
                probe.drop = probe.drop.min(self.drop_to(&contact));
            }
            if search.probe.drop == 0.0
                && !(-SEARCH_MARGIN..SEARCH_MARGIN).contains(&contact.clearance)
            {
                break;
            }
            screens.push(screen_of(&contact));
            probe.margin = probe.margin.min(SEARCH_MARGIN);
        }
        search
    }

    #[inline(always)]
    fn part_of(&self, face: FaceId) -> Part {
        let near = &self.scratch.nearby.clumps[face.clump];
        near.part(
            face.index,
            self.world.clump(near).face(face.index, &near.pose),
        )
    }

    /// What is further down than a face that the body can stand on is of no account.
    fn drop_to(&self, contact: &Contact) -> f64 {
        if contact.on_face && self.footing.is_walkable(contact.normal) {
            (contact.clearance / contact.normal.y + SLOP).max(0.0)
        } else {
            f64::INFINITY
        }
    }

    /// The nearest face of any clump that none of the `screens` hides.
    fn next_surface(&self, probe: Probe, screens: &[Screen]) -> Option<(FaceId, Contact)> {
        let (hull, Probe { from, at, drop, .. }) = (self.hull, probe);
        let nearness = Nearness {
            hull,
            feet: at,
            margin: SKIN + probe.margin,
            drop,
            screens,
        };
        let mut clumps = SmallVec::<[(f64, usize); 16]>::new();
        for (clump, near) in self.scratch.nearby.clumps.iter().enumerate() {
            if self.axis_to_squared(at, drop, near) <= (hull.radius + nearness.margin).powi(2) {
                clumps.push((
                    self.axis_to_squared(at, 0.0, near).sqrt() - hull.radius,
                    clump,
                ));
            }
        }
        clumps.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut best = None::<(FaceId, Contact)>;
        let limit = Cell::new(if drop > 0.0 {
            probe.margin.max(drop)
        } else {
            probe.margin
        });
        let mut offer = |face: FaceId, part: &Part| {
            let counts = |contact: &Contact| {
                let offset = contact.normal * (contact.clearance + part.gap + hull.radius);
                contact.clearance < best.as_ref().map_or(limit.get(), |best| best.1.clearance)
                    && probe.takes(contact)
                    && !screens
                        .iter()
                        .any(|screen| screen.hides(contact.point, offset))
            };
            if let Some(contact) = meet(&hull, from, at, part).filter(counts) {
                let has_equals = contact.on_face || contact.normal.y.abs() < AXIS_ALIGNED;
                limit.set(contact.clearance - if has_equals { EQUALLY_NEAR } else { 0.0 });
                best = Some((face, contact));
            }
        };
        // What was nearest last time is near still, and rules out most of the rest.
        let last = self
            .scratch
            .searches
            .last()
            .filter(|last| last.count > 0 && screens.is_empty());
        if let Some(last) = last {
            offer(last.faces[0], &self.part_of(last.faces[0]));
        }
        for (distance, clump) in clumps {
            let near = &self.scratch.nearby.clumps[clump];
            if distance - near.gap <= limit.get() {
                let faces = self.world.clump(near);
                faces.each_near(
                    &near.pose,
                    &nearness,
                    limit.get() + near.gap,
                    |index, shape| {
                        offer(FaceId { clump, index }, &near.part(index, shape));
                        limit.get() + near.gap
                    },
                );
            }
        }
        best
    }

    /// The squared distance to a clump's bounds from the axis of a body that goes down by `drop`.
    #[inline(always)]
    fn axis_to_squared(&self, at: Vec3, drop: f64, near: &NearClump) -> f64 {
        let low = at.with_y(at.y + self.hull.radius - drop);
        let high = at.with_y(at.y + self.hull.height - self.hull.radius);
        let outside = (near.bounds.min - high).max(low - near.bounds.max);
        outside.max(Vec3::ZERO).length_squared()
    }

    /// False if the body at `at` surely touches no clump.
    #[inline]
    pub(super) fn may_touch_clump(&self, at: Vec3) -> bool {
        let mut clumps = self.scratch.nearby.clumps.iter();
        clumps.any(|near| {
            self.axis_to_squared(at, 0.0, near) < (self.hull.radius + SKIN + TOUCH).powi(2)
        })
    }

    /// Whether a contact's point also lies on a part that is no further off. The first so many
    /// contacts are `listed` parts'.
    fn goes_on_in_part(&self, contact: &Contact, listed: usize) -> bool {
        let scratch = &*self.scratch;
        let mut others = scratch.contacts[..listed].iter().chain(&scratch.set_aside);
        others.any(|other| {
            other.clearance <= contact.clearance + ROUNDING
                && covers(&scratch.nearby.solid[other.index as usize], other, contact)
        })
    }

    /// Whether a contact's point also lies on a face of a clump that is nearer to the body at `at`.
    pub(super) fn goes_on_in_clump(&self, contact: &Contact, at: Vec3) -> bool {
        let nearness = Nearness {
            hull: Hull::round(0.0, false),
            feet: contact.point,
            margin: SEAM,
            drop: 0.0,
            screens: &[],
        };
        let clumps = self.scratch.nearby.clumps.iter();
        clumps
            .filter(|near| near.bounds.is_near(contact.point, SEAM))
            .any(|near| {
                let mut goes_on = false;
                self.world
                    .clump(near)
                    .each_near(&near.pose, &nearness, SEAM, |index, shape| {
                        let face = near.part(index, shape);
                        goes_on = meet(&self.hull, at, at, &face).is_some_and(|other| {
                            other.clearance < contact.clearance - EQUALLY_NEAR
                                && covers(&face, &other, contact)
                        });
                        if goes_on {
                            f64::NEG_INFINITY
                        } else {
                            SEAM
                        }
                    });
                goes_on
            })
    }

    /// A face that has given a plane is measured however far off it is, to renew that. One that is
    /// now behind a nearer surface passes its plane on to that.
    fn measure_planes_again(&mut self, from: Vec3, at: Vec3) {
        for plane in 0..self.scratch.planes.len() {
            let (scratch, part) = (&*self.scratch, self.scratch.planes[plane].part());
            let mut measured = scratch.contacts.iter().chain(&scratch.set_aside);
            if measured.any(|contact| contact.part == part) {
                continue;
            }
            let mut clumps = scratch.nearby.clumps.iter();
            let clump = clumps.position(|near| self.world.is_in(part, near));
            let face = clump.map(|clump| {
                self.part_of(FaceId {
                    clump,
                    index: part.index,
                })
            });
            let Some(contact) = face.and_then(|face| meet(&self.hull, from, at, &face)) else {
                continue;
            };
            let is_before = |other: &&Contact| {
                other.normal.dot(contact.point - other.point) < HIDING_DEPTH
                    && other.normal.dot(contact.normal) > 0.0
            };
            match scratch
                .contacts
                .iter()
                .find(is_before)
                .map(|other| other.part)
            {
                Some(surface) => self.scratch.planes[plane].pass_on(part, surface),
                None => self.scratch.set_aside.push(contact),
            }
        }
    }

    /// Whether the body at `at` overlaps a surface that `counts`.
    #[inline]
    pub(super) fn overlaps_clump(&self, at: Vec3, counts: impl Fn(&Contact) -> bool) -> bool {
        if !self.may_touch_clump(at) {
            return false;
        }
        let probe = Probe {
            from: at,
            at,
            margin: -TOUCH,
            drop: 0.0,
        };
        let mut screens = SmallVec::<[Screen; MOST_SURFACES]>::new();
        while screens.len() < MOST_SURFACES {
            match self.next_surface(probe, &screens) {
                Some((_, contact))
                    if counts(&contact)
                        && (screens.is_empty()
                            || contact.on_face
                            || !self.goes_on_in_clump(&contact, at)) =>
                {
                    return true
                }
                Some((_, contact)) => screens.push(screen_of(&contact)),
                None => break,
            }
        }
        false
    }

    /// Lists the face of each clump that a hull overlaps most, to stand for it. `feet_by` places the
    /// hull for a clump's bounds. The list holds until the motor next looks.
    pub(super) fn list_nearest_faces(&mut self, hull: Hull, feet_by: impl Fn(&Bounds) -> Vec3) {
        let nearby = &mut self.scratch.nearby;
        let nearest = |near: &NearClump| {
            self.world
                .nearest_face(near, hull, feet_by(&near.bounds), SKIN)
        };
        nearby
            .solid
            .extend(nearby.clumps.iter().filter_map(nearest));
        self.forget();
    }

    /// Lists every face of the clumps that may be in `region`, until the motor next looks.
    pub(super) fn list_faces_in(&mut self, region: &Bounds) {
        let nearby = &mut self.scratch.nearby;
        for near in nearby
            .clumps
            .iter()
            .filter(|near| near.bounds.meets(region))
        {
            self.world
                .clump(near)
                .parts_in(&near.pose, region, |index, shape| {
                    nearby.solid.push(near.part(index, shape));
                });
            self.covered = Bounds::EMPTY;
        }
    }
}

fn screen_of(contact: &Contact) -> Screen {
    Screen {
        normal: contact.normal,
        point: contact.point,
    }
}
