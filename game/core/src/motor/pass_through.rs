//! Passing through solids: one-way platforms, and the floors that a ladder crosses.

use super::{Contact, Motor};
use crate::{
    geometry::{Bounds, Convex, Hull},
    math::Vec3,
    tolerance::{BEARING, FLOOR_JOINT, LADDER_SHORTFALL, NEAR, ONE_WAY_GRIP, RAY_RADIUS, SKIN},
    world::{Part, PartId},
};

/// A mesh's triangle has no inside, so it counts as a floor this thick. A ladder that is sunk less
/// than this into terrain does not lead under it.
const TRIANGLE_THICKNESS: f64 = 1.0;

/// The heights between which a part is solid, along one upright line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    bottom: f64,
    top: f64,
    part: PartId,
}

impl Motor<'_> {
    /// Lowers the body into the one-way platform that it stands on, which then no longer holds it.
    pub fn drop_through(&mut self) -> bool {
        self.probe_parts(NEAR);
        let scratch = &mut *self.scratch;
        let mut under = scratch
            .contacts
            .iter()
            .filter(|contact| contact.is_touching() && contact.normal.y > BEARING);
        if !under.all(|contact| self.world.at(contact.part.slot).marks.one_way) {
            return false;
        }
        // The next part of the same floor may be just out of touch.
        let near = scratch.contacts.iter().map(|contact| contact.part);
        scratch
            .passable
            .extend(near.filter(|part| self.world.at(part.slot).marks.one_way));
        self.forget();
        self.move_and_slide(Vec3::NEG_Y * 2.0 * (SKIN + ONE_WAY_GRIP));
        self.close_floors();
        true
    }

    /// Lets the body pass each floor that a ladder, from `bottom` to `top`, both reaches the top
    /// of and comes out under. Parts that lie on each other, such as tiles, are one floor.
    /// `column_at` gives the climber's feet at a height.
    pub fn open_floors(&mut self, bottom: f64, top: f64, column_at: impl Fn(f64) -> Vec3) {
        self.close_floors();
        let (low, high) = (bottom - TRIANGLE_THICKNESS, top + TRIANGLE_THICKNESS);
        let region = self
            .hull
            .bounds(column_at(low))
            .union(&self.hull.bounds(column_at(high)))
            .grown(SKIN);
        self.cover(&region);
        let is_crossed = |span_bottom: f64, span_top: f64| {
            span_top <= top + LADDER_SHORTFALL && span_bottom > bottom + FLOOR_JOINT
        };
        let shaft = Hull {
            height: high - low,
            ..self.hull
        };
        // On a leaning ladder, each part is judged where the climber passes it.
        let line_at =
            |bounds: &Bounds| column_at(bounds.centre().y.min(top).max(bottom)).with_y(low);
        let line_by = |part: &Part| line_at(&part.bounds);
        self.list_nearest_faces(shaft, line_at);
        let (world, scratch) = (self.world, &mut *self.scratch);
        // Another climber is no floor.
        let parts =
            scratch.nearby.solid.iter().filter(|part| {
                part.bounds.meets(&region) && !world.at(part.id.slot).is_character()
            });
        let lines = [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
        let lines = &lines[..if self.hull.is_2d { 3 } else { 5 }];
        let span_along =
            |part: &Part, line: Vec3| span_of(part, line_by(part) + line * self.hull.radius, shaft);
        for line in lines {
            scratch.spans.clear();
            scratch
                .spans
                .extend(parts.clone().filter_map(|part| span_along(part, *line)));
            scratch
                .spans
                .sort_unstable_by(|a, b| a.bottom.total_cmp(&b.bottom));
            let mut rest = &scratch.spans[..];
            while let Some(first) = rest.first() {
                let mut floor_top = first.top;
                let joins = |span: &&Span| {
                    (span.bottom <= floor_top + FLOOR_JOINT)
                        .then(|| floor_top = floor_top.max(span.top))
                        .is_some()
                };
                let (floor, above) = rest.split_at(rest.iter().take_while(joins).count().max(1));
                if is_crossed(first.bottom, floor_top) {
                    scratch.passable.extend(floor.iter().map(|span| span.part));
                }
                rest = above;
            }
        }
        // What the body would touch between those lines is judged alone.
        for part in parts.filter(|part| lines.iter().all(|line| span_along(part, *line).is_none()))
        {
            let is_in_the_way = shaft.separation(line_by(part), &part.shape).distance < SKIN * 0.5;
            if is_in_the_way
                && is_crossed(part.bounds.min.y - added_thickness(part), part.bounds.max.y)
            {
                scratch.passable.push(part.id);
            }
        }
        self.forget();
    }

    /// A floor may stop being one that the ladder crosses while the body is in it: either may move,
    /// or the next piece may lean. What the body was already inside before this tick stays open.
    pub fn keep_entered_floors_open(&mut self) {
        self.probe_parts(0.0);
        let (world, scratch) = (self.world, &mut *self.scratch);
        let was_inside = |contact: &&Contact| {
            let solid = world.at(contact.part.slot);
            contact.clearance
                < -2.0 * SKIN
                    - solid
                        .carry(self.tilt.to_world(contact.point), self.clock)
                        .length()
        };
        let open = scratch.passable.len();
        scratch.passable.extend(
            scratch
                .contacts
                .iter()
                .filter(was_inside)
                .map(|contact| contact.part),
        );
        if scratch.passable.len() > open {
            self.forget();
        }
    }

    pub fn close_floors(&mut self) {
        if !self.scratch.passable.is_empty() {
            self.scratch.passable.clear();
            self.forget();
        }
    }

    /// Runs `query` with every floor solid.
    pub fn with_floors_closed<T>(&mut self, query: impl FnOnce(&mut Self) -> T) -> T {
        let passable = std::mem::take(&mut self.scratch.passable);
        self.forget();
        let answer = query(self);
        self.scratch.passable = passable;
        self.forget();
        answer
    }

    pub fn is_inside_floor(&mut self) -> bool {
        // A squeezed body fits wherever it is, so it cannot tell.
        !self.scratch.passable.is_empty()
            && (self.is_squeezed || self.with_floors_closed(|motor| !motor.fits(motor.feet)))
    }
}

fn added_thickness(part: &Part) -> f64 {
    match part.shape {
        Convex::Face(_) => TRIANGLE_THICKNESS,
        _ => 0.0,
    }
}

fn span_of(part: &Part, low: Vec3, shaft: Hull) -> Option<Span> {
    let tip = Hull::round(RAY_RADIUS, shaft.is_2d);
    let (from_below, _) = tip.cast(low, Vec3::Y, shaft.height, &part.shape)?;
    let (from_above, _) = tip.cast(
        low + Vec3::Y * shaft.height,
        Vec3::NEG_Y,
        shaft.height,
        &part.shape,
    )?;
    Some(Span {
        bottom: low.y + from_below - added_thickness(part),
        top: low.y + shaft.height - from_above,
        part: part.id,
    })
}
