//! Telling a stair from a wall or a ledge.

use super::{Contact, Motor};
use crate::{
    geometry::Hull,
    math::{horizontal, Vec3},
    tolerance::{
        NEAR, OVERHEAD, RAY_RADIUS, SAME_RISER, SAME_STEP, SKIN, STEP_ALLOWANCE, STEP_INSET,
        STEP_OUTSET,
    },
};

/// A body walks toward a step, and not along it, from this share of its way.
const TOWARD: f64 = 0.1;

#[derive(Clone, Copy)]
struct Judged {
    point: Vec3,
    outward: Vec3,
    top: Option<f64>,
}

/// Remembers, for one substep, which places have been found to be steps.
pub(super) struct Steps {
    /// The height of the ground that the substep set out from.
    level: f64,
    /// The unit vector that it goes along, or zero.
    heading: Vec3,
    known: [Option<Judged>; 4],
    count: usize,
    pub has_found_one: bool,
}

impl Steps {
    /// For a substep from ground at `level`.
    pub fn ahead(level: f64, substep: Vec3) -> Self {
        Self {
            level,
            heading: substep.normalize_or_zero(),
            known: [None; 4],
            count: 0,
            has_found_one: false,
        }
    }

    /// For a body that may have come from anywhere.
    pub fn at_rest() -> Self {
        Self::ahead(f64::INFINITY, Vec3::ZERO)
    }

    /// For a substep that takes nothing for a step.
    pub fn none() -> Self {
        Self::ahead(f64::NEG_INFINITY, Vec3::ZERO)
    }

    /// The height of the step whose edge or riser `contact` is on, if it is one.
    pub fn top_of(&mut self, motor: &mut Motor, contact: &Contact) -> Option<f64> {
        let (point, outward) = (contact.point, horizontal(contact.normal).try_normalize()?);
        let is_here = |judged: &&Judged| {
            judged.point.abs_diff_eq(point, SAME_STEP) && judged.outward.dot(outward) > SAME_RISER
        };
        if let Some(judged) = self.known.iter().flatten().find(is_here) {
            return judged.top;
        }
        if point.y > self.level + motor.footing.step_height + STEP_ALLOWANCE {
            return None;
        }
        let own = (!motor.is_idle && outward.dot(self.heading) < -TOWARD).then_some(self.level);
        let highest_foot = own.map_or(point.y, |level| level.max(point.y));
        let top =
            if motor.footing.step_height <= 0.0 || motor.is_tall(contact, outward, highest_foot) {
                None
            } else {
                // The ground before it may be a floor that the body is under.
                let highest = motor.highest_step_from(self.level);
                let foot = motor
                    .ground_before(point, outward)
                    .into_iter()
                    .chain(own)
                    .reduce(f64::max);
                foot.and_then(|foot| motor.step_top(point, outward, foot))
                    .filter(|top| *top <= highest)
            };
        self.known[self.count % self.known.len()] = Some(Judged {
            point,
            outward,
            top,
        });
        self.count += 1;
        self.has_found_one |= top.is_some();
        top
    }
}

impl Motor<'_> {
    /// A ramp that leads up to a step is touched a little lower than its end.
    pub(super) fn highest_step_from(&self, level: f64) -> f64 {
        level + self.footing.step_height + STEP_ALLOWANCE + 0.5 * self.hull.radius
    }

    /// Whether the part itself goes on above any step's top. That is most walls, and quick to tell.
    fn is_tall(&self, contact: &Contact, outward: Vec3, foot: f64) -> bool {
        let rise = self.footing.step_height + NEAR + 2.0 * STEP_ALLOWANCE;
        let above = (contact.point - outward * STEP_INSET).with_y(foot + rise);
        let tip = Hull::round(RAY_RADIUS, self.hull.is_2d);
        let mut parts = self.scratch.nearby.solid.iter();
        parts
            .find(|part| part.id == contact.part)
            .is_some_and(|part| {
                !part.marks.one_way && tip.separation(above, &part.shape).distance < 0.0
            })
    }

    /// The height of walkable ground before a point, and no more than a step under it.
    fn ground_before(&mut self, point: Vec3, outward: Vec3) -> Option<f64> {
        let depth = self.footing.step_height + STEP_ALLOWANCE + NEAR;
        let radius = self.hull.radius;
        [STEP_OUTSET, 0.5 * radius, radius]
            .into_iter()
            .find_map(|distance| {
                let hit = self.ray(
                    point + outward * distance + Vec3::Y * NEAR,
                    Vec3::NEG_Y,
                    depth,
                )?;
                (hit.distance > 0.0 && self.footing.is_walkable(hit.normal)).then_some(hit.point.y)
            })
    }

    /// A step's top is a tread or a crest, at most the step height over its `foot`.
    fn step_top(&mut self, point: Vec3, outward: Vec3, foot: f64) -> Option<f64> {
        let highest = foot + self.footing.step_height + 2.0 * STEP_ALLOWANCE;
        self.tread_behind(point, outward, highest)
            .or_else(|| self.crest_over(point, highest))
            // A box stands on its corner, which must be past the steep side of a mound and short of the next.
            .or_else(|| {
                let Hull { radius, is_2d, .. } = self.hull;
                let mut places = [-0.5, 0.75].into_iter().filter(|_| is_2d);
                places.find_map(|share| self.crest_over(point + outward * share * radius, highest))
            })
    }

    /// The height of walkable ground just behind a point, with headroom.
    fn tread_behind(&mut self, point: Vec3, outward: Vec3, highest: f64) -> Option<f64> {
        let radius = self.hull.radius;
        // Further tries find the top of a bevelled or rounded step.
        for inset in [
            STEP_INSET,
            0.1 * radius,
            0.25 * radius,
            0.45 * radius,
            0.7 * radius,
        ] {
            let above = (point - outward * inset).with_y(highest);
            let hit = self.ray(above, Vec3::NEG_Y, above.y - point.y + NEAR)?;
            if hit.distance <= 0.0 {
                return None;
            }
            if self.footing.is_walkable(hit.normal) {
                let top = hit.point.y.max(point.y);
                let on_top = hit.point.with_y(top + SKIN);
                // A mesh's wall has no inside, and a stair may go on behind it.
                let outside = (point + outward * 0.5 * radius).with_y(above.y);
                // What goes through a capsule's axis has no normal to tell.
                let is_2d = self.hull.is_2d;
                let is_overhead = |other: &Contact| {
                    other.normal.y < OVERHEAD || !is_2d && other.clearance < -radius
                };
                let is_open = self.ray(outside, -outward, 0.5 * radius + inset).is_none()
                    && !self.overlaps(on_top, is_overhead);
                return is_open.then_some(top);
            }
        }
        None
    }

    /// The height at which the body would stand over a point. A spike or a ridge has no tread, and
    /// yet bears it.
    fn crest_over(&mut self, point: Vec3, highest: f64) -> Option<f64> {
        let hit = self.cast(
            self.hull,
            point.with_y(highest),
            Vec3::NEG_Y,
            highest - point.y + NEAR,
        )?;
        (hit.distance > 0.0 && hit.point.y < highest && self.footing.is_walkable(hit.normal))
            .then_some(highest - hit.distance)
    }
}
