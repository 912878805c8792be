//! Moving with no ground to follow: jumps, falls, slides and climbs.

use super::{is_within_step, solver::STILL, split, Contact, Ground, Motor, TOLERANCE, TOUCH, WALL};
use crate::{
    math::{horizontal, Vec3},
    physics::World,
};

/// A surface whose normal's `y` is less than this ends a jump. A steeper one only turns it.
const CEILING: f64 = -0.7;

/// How a move through the air ended.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Flight {
    pub ground: Option<Ground>,
    pub has_hit_ceiling: bool,
}

impl Motor<'_> {
    /// Moves through the air. Where it lands, it walks the rest of the way.
    pub fn fly(&mut self, travel: Vec3) -> Flight {
        let (count, mut step) = split(travel, 2.0 * self.hull.stride());
        let mut flight = Flight::default();
        for done in 1..=count {
            let from = self.feet;
            if self.hull.is_2d {
                self.glide_by_axes(step);
            } else {
                self.glide(step);
            }
            if travel.y > 0.0 {
                // Walls that close in overhead are a ceiling too.
                let is_jammed = step.y > TOUCH && self.feet == from;
                if is_jammed || self.touching().any(|contact| contact.normal.y < CEILING) {
                    (flight.has_hit_ceiling, step.y) = (true, 0.0);
                }
            } else if let Some(ground) = self.ground_in_probe() {
                let rest = horizontal(step) * f64::from(count - done);
                flight.ground = if rest == Vec3::ZERO {
                    Some(ground)
                } else {
                    self.walk(rest, ground)
                };
                break;
            }
        }
        flight
    }

    /// One axis at a time, so that a box never cuts a corner.
    fn glide_by_axes(&mut self, step: Vec3) {
        if step.x != 0.0 {
            self.glide(horizontal(step));
            // Having landed, it could only be slid off again by the curve of what it is on.
            if step.y <= 0.0 && self.touches_ground() {
                return;
            }
        }
        self.nudge_round_corner(step.y);
        self.glide(Vec3::Y * step.y);
    }

    /// One stride. Floors and ceilings push straight up and down, so that nothing creeps along
    /// them, and a steep slope is a wall to any push that would otherwise gain height on it.
    pub(super) fn glide(&mut self, step: Vec3) {
        // A whole step may overshoot the place where a narrowing slot holds the body.
        let mut shares = [1.0, 0.3, 0.1, 0.02].into_iter();
        let end = shares.find_map(|share| self.plan_glide(step * share));
        self.arrive(end.unwrap_or(self.feet));
        if end.is_none() {
            self.probe(self.feet, self.feet, 0.02, 0.0);
        }
    }

    fn plan_glide(&mut self, step: Vec3) -> Option<Vec3> {
        let footing = self.footing;
        let sliding = |contact: &Contact| {
            let normal = contact.normal;
            if footing.is_walkable(normal) || normal.y < CEILING && step.y > 0.0 {
                Vec3::Y * normal.y
            } else {
                normal
            }
        };
        let walled = |contact: &Contact| {
            let normal = contact.normal;
            let would_rise = step.y - normal.y * normal.dot(step).min(0.0);
            if normal.y > 0.0 && !footing.is_walkable(normal) && would_rise > step.y.max(0.0) + 1e-9
            {
                horizontal(normal)
            } else {
                sliding(contact)
            }
        };
        // Sliding is tried first: in a crease, a wall in place of one side would not settle.
        self.end_of_glide(step, sliding)
            .or_else(|| self.end_of_glide(step, walled))
            // Between a floor and a sloping ceiling those contradict each other.
            .or_else(|| self.end_of_glide(step, |contact| contact.normal))
    }

    /// None where the body would be held by nothing, squeezed out of a wedge or pushed up a steep slope.
    fn end_of_glide(&mut self, step: Vec3, escape: impl Fn(&Contact) -> Vec3) -> Option<Vec3> {
        let end = self.end_of_stride(step, escape)?;
        if end.distance_squared(self.feet) < STILL * STILL && self.is_held_by_ghost(end) {
            return None;
        }
        let rise = end.y - self.feet.y - step.y.max(0.0);
        // Ground lifts a body that is going up it, or is a little way into it.
        let is_lifted = || {
            (rise < 0.02 || horizontal(end - self.feet).dot(step) > 0.0) && self.touches_ground()
        };
        ((rise <= TOLERANCE || is_lifted()) && is_within_step(self.feet, end, step)).then_some(end)
    }

    fn touches_ground(&self) -> bool {
        self.touching()
            .any(|contact| self.footing.is_walkable(contact.normal))
    }

    fn end_of_stride(&mut self, step: Vec3, escape: impl Fn(&Contact) -> Vec3) -> Option<Vec3> {
        self.resolve(self.feet + step, 3.0 * self.hull.stride(), escape)
    }

    /// Where the body cannot be placed, it stays.
    pub(super) fn stride_by(&mut self, step: Vec3, escape: impl Fn(&Contact) -> Vec3) {
        let end = self.end_of_stride(step, escape);
        self.arrive(end.unwrap_or(self.feet));
    }

    /// Moves, sliding along whatever is in the way.
    pub fn shift(&mut self, travel: Vec3) {
        self.shift_by(travel, |contact| contact.normal);
    }

    /// Moves sideways, at the same height whatever the surfaces' tilt.
    pub fn shift_level(&mut self, travel: Vec3) {
        self.shift_by(travel, |contact| horizontal(contact.normal));
    }

    fn shift_by(&mut self, travel: Vec3, escape: impl Fn(&Contact) -> Vec3) {
        let (count, step) = split(travel, 2.0 * self.hull.stride());
        for _ in 0..count {
            let from = self.feet;
            self.stride_by(step, &escape);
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
            .is_none_or(|contact| contact.normal.y > -0.99)
        {
            return;
        }
        let furthest = self.footing.corner_nudge + World::SKIN;
        let distances = (1..=TRIES).map(|index| furthest * f64::from(index) / f64::from(TRIES));
        let mut offsets = distances.flat_map(|distance| [Vec3::X * distance, Vec3::X * -distance]);
        let offset =
            offsets.find(|offset| self.fits(above + *offset) && self.fits(self.feet + *offset));
        if let Some(offset) = offset {
            self.shift_level(offset);
        }
    }

    /// The flattest surface that the last move ended on and is too steep to stand on.
    pub fn steep_slope(&self) -> Option<Contact> {
        let is_slope = |contact: &&Contact| {
            contact.is_touching()
                && contact.normal.y > WALL
                && !self.footing.is_walkable(contact.normal)
        };
        let order = |contact: &Contact| contact.normal.y + if contact.on_face { 1.0 } else { 0.0 };
        self.scratch
            .contacts
            .iter()
            .filter(is_slope)
            .max_by(|a, b| order(a).total_cmp(&order(b)))
            .copied()
    }

    /// What is left of `velocity` after the surfaces that the last move ended on.
    pub fn deflected(&mut self, velocity: Vec3) -> Vec3 {
        self.allowed_direction(velocity).unwrap_or(Vec3::ZERO)
    }
}
