//! Moving with no ground to follow: jumps, falls, slides and climbs.

use super::{is_within_reach, split, Contact, Ground, Motor};
use crate::{
    math::{horizontal, Vec3},
    tolerance::{CEILING, FLAT_CEILING, NEAR, ROUNDING, SKIN, SLOP, STILL, TOUCH, WALL},
};
use std::cell::Cell;

/// The least of a substep that is tried where the whole cannot be made.
pub(super) const LEAST_SHARE: f64 = 0.02;
/// Not quite up, so that rounding does not choose between the like sides of a valley.
const FLATTEST: Vec3 = Vec3::new(1e-4, 1.0, 0.7e-4);

/// How a move through the air ended.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flight {
    pub ground: Option<Ground>,
    pub has_hit_ceiling: bool,
}

impl Motor<'_> {
    /// Moves through the air. Where it lands, it walks the rest of the way.
    #[inline]
    pub fn fly(&mut self, travel: Vec3) -> Flight {
        self.asked += travel;
        if self.fly_in_the_open(travel) {
            return Flight::default();
        }
        self.fly_in_substeps(travel)
    }

    /// Most flights have nothing near. False for any other, which is not made.
    #[inline]
    fn fly_in_the_open(&mut self, travel: Vec3) -> bool {
        let region = self.hull.bounds(self.feet).swept(travel).grown(SKIN + NEAR);
        let is_open = travel.length_squared() <= (2.0 * self.hull.max_substep()).powi(2)
            && self.is_empty(&region);
        if is_open {
            self.feet += travel;
            self.scratch.contacts.clear();
            self.scratch.set_aside.clear();
            self.scratch.planes.clear();
        }
        is_open
    }

    pub(super) fn fly_in_substeps(&mut self, travel: Vec3) -> Flight {
        let (count, mut substep) = split(travel, 2.0 * self.hull.max_substep());
        let mut flight = Flight::default();
        for done in 1..=count {
            let from = self.feet;
            if self.hull.is_2d {
                self.air_substep_by_axes(substep);
            } else {
                self.air_substep(substep);
            }
            if travel.y > 0.0 {
                // Walls that close in overhead are a ceiling too.
                let is_jammed =
                    substep.y > TOUCH && self.feet.distance_squared(from) < STILL * STILL;
                if is_jammed || self.touching().any(|contact| contact.normal.y < CEILING) {
                    (flight.has_hit_ceiling, substep.y) = (true, 0.0);
                }
            } else if let Some(ground) = self.ground_in_probe() {
                let rest = horizontal(substep) * f64::from(count - done);
                flight.ground = if rest == Vec3::ZERO {
                    Some(ground)
                } else {
                    self.walk_in_substeps(rest, ground, &|_, _| false)
                };
                break;
            }
        }
        flight
    }

    /// One axis at a time, so that a box never cuts a corner.
    fn air_substep_by_axes(&mut self, substep: Vec3) {
        if substep.x != 0.0 {
            self.air_substep(horizontal(substep));
            // Having landed, it could only be slid off again by the curve of what it is on.
            if substep.y <= 0.0 && self.touches_ground() {
                return;
            }
        }
        self.nudge_round_corner(substep.y);
        self.air_substep(Vec3::Y * substep.y);
    }

    /// One substep. Floors and ceilings push straight up and down, so that nothing creeps along
    /// them, and a steep slope is a wall to any push that would otherwise gain height on it.
    pub(super) fn air_substep(&mut self, substep: Vec3) {
        // A whole substep may overshoot the place where a narrowing slot holds the body.
        let mut shares = [1.0, 0.3, 0.1, LEAST_SHARE].into_iter();
        let end = shares.find_map(|share| self.plan_air_substep(substep * share));
        self.arrive(end.unwrap_or(self.feet));
        if end.is_none() {
            self.probe(self.feet, self.feet, NEAR, 0.0);
        }
    }

    fn plan_air_substep(&mut self, substep: Vec3) -> Option<Vec3> {
        let footing = self.footing;
        let is_flat =
            |normal: Vec3| footing.is_walkable(normal) || normal.y < CEILING && substep.y > 0.0;
        let would_lift = |normal: Vec3| {
            let would_rise = substep.y - normal.y * normal.dot(substep).min(0.0);
            normal.y > 0.0
                && !footing.is_walkable(normal)
                && would_rise > substep.y.max(0.0) + ROUNDING
        };
        let (has_met_flat, has_met_slope) = (Cell::new(false), Cell::new(false));
        let sliding = |&Contact { normal, .. }: &Contact| {
            has_met_flat.set(has_met_flat.get() || is_flat(normal));
            has_met_slope.set(has_met_slope.get() || would_lift(normal));
            if is_flat(normal) {
                Vec3::Y * normal.y
            } else {
                normal
            }
        };
        let walled = |contact: &Contact| {
            if would_lift(contact.normal) {
                horizontal(contact.normal)
            } else {
                sliding(contact)
            }
        };
        // Sliding is tried first: in a crease, a wall in place of one side would not settle.
        let end = self.end_of_air_substep(substep, sliding);
        let (has_met_flat, has_met_slope) = (has_met_flat.get(), has_met_slope.get());
        end.or_else(|| has_met_slope.then(|| self.end_of_air_substep(substep, walled))?)
            // Between a floor and a sloping ceiling those contradict each other.
            .or_else(|| {
                has_met_flat.then(|| self.end_of_air_substep(substep, |contact| contact.normal))?
            })
    }

    /// None where the body would be held by nothing, squeezed out of a wedge or pushed up a steep slope.
    fn end_of_air_substep(
        &mut self,
        substep: Vec3,
        escape: impl Fn(&Contact) -> Vec3,
    ) -> Option<Vec3> {
        let end = self.end_of_substep(substep, escape)?;
        if end.distance_squared(self.feet) < STILL * STILL && self.is_held_by_ghost(end) {
            return None;
        }
        let rise = end.y - self.feet.y - substep.y.max(0.0);
        // Ground lifts a body that is going up it, or is a little way into it.
        let is_lifted = || {
            (rise < NEAR || horizontal(end - self.feet).dot(substep) > 0.0) && self.touches_ground()
        };
        ((rise <= SLOP || is_lifted()) && is_within_reach(self.feet, end, substep)).then_some(end)
    }

    fn touches_ground(&self) -> bool {
        self.touching()
            .any(|contact| self.footing.is_walkable(contact.normal))
    }

    fn end_of_substep(&mut self, substep: Vec3, escape: impl Fn(&Contact) -> Vec3) -> Option<Vec3> {
        self.resolve(self.feet + substep, 3.0 * self.hull.max_substep(), escape)
    }

    /// Where the body cannot be placed, it stays.
    pub(super) fn slide_substep(&mut self, substep: Vec3, escape: impl Fn(&Contact) -> Vec3) {
        let end = self.end_of_substep(substep, escape);
        self.arrive(end.unwrap_or(self.feet));
    }

    /// Moves, sliding along whatever is in the way.
    pub fn move_and_slide(&mut self, travel: Vec3) {
        self.slide_along(travel, |contact| contact.normal);
    }

    /// Moves sideways, at the same height whatever the surfaces' tilt.
    pub fn move_level(&mut self, travel: Vec3) {
        self.slide_along(travel, |contact| horizontal(contact.normal));
    }

    fn slide_along(&mut self, travel: Vec3, escape: impl Fn(&Contact) -> Vec3) {
        self.asked += travel;
        let (count, substep) = split(travel, 2.0 * self.hull.max_substep());
        for _ in 0..count {
            let from = self.feet;
            let end = self
                .end_of_substep(substep, &escape)
                .filter(|end| is_within_reach(from, *end, substep));
            self.arrive(end.unwrap_or(from));
            if self.feet == from {
                break;
            }
        }
    }

    /// A head about to clip a corner is moved round it.
    fn nudge_round_corner(&mut self, rise: f64) {
        const TRIES: u32 = 16;
        let above = self.feet + Vec3::Y * rise;
        if rise <= 0.0
            || self.footing.corner_nudge <= 0.0
            || !self.overlaps(above, |contact| contact.normal.y < 1.0)
        {
            return;
        }
        // Only a flat underside has a corner; a slope overhead turns or ends the jump.
        self.probe(self.feet, above, 0.0, 0.0);
        if self
            .deepest()
            .is_none_or(|contact| contact.normal.y > FLAT_CEILING)
        {
            return;
        }
        let furthest = self.footing.corner_nudge + SKIN;
        let distances = (1..=TRIES).map(|index| furthest * f64::from(index) / f64::from(TRIES));
        let mut offsets = distances.flat_map(|distance| [Vec3::X * distance, Vec3::X * -distance]);
        let offset =
            offsets.find(|offset| self.fits(above + *offset) && self.fits(self.feet + *offset));
        if let Some(offset) = offset {
            self.move_level(offset);
        }
    }

    /// The flattest surface that the last move ended within `reach` of, and is too steep to stand on.
    pub fn steep_slope(&self, reach: f64) -> Option<Contact> {
        let is_slope = |contact: &&Contact| {
            contact.clearance < reach
                && contact.normal.y > WALL
                && !self.footing.is_walkable(contact.normal)
        };
        let order = |contact: &Contact| contact.normal.dot(FLATTEST) + f64::from(contact.on_face);
        self.scratch
            .contacts
            .iter()
            .filter(is_slope)
            .max_by(|a, b| order(a).total_cmp(&order(b)))
            .copied()
    }

    /// Goes level, by at most `lean`, to a steep slope that the last move has left. A fall would be
    /// steered back to it, and so slide and fall by turns.
    pub fn lean_on_slope(&mut self, lean: f64) {
        if self.steep_slope(TOUCH).is_some() {
            return;
        }
        self.probe(self.feet, self.feet, NEAR + lean, 0.0);
        if let Some(slope) = self.steep_slope(NEAR + lean) {
            let (outward, leverage) = horizontal(slope.normal).normalize_and_length();
            self.move_level(outward * -lean.min(slope.clearance / leverage));
        }
    }

    /// What is left of `velocity` after the surfaces that the last move ended on.
    pub fn deflected(&mut self, velocity: Vec3) -> Vec3 {
        self.allowed_direction(velocity).unwrap_or(Vec3::ZERO)
    }
}
