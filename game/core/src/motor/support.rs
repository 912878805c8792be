//! What holds the body up, among the surfaces that it touches.

use super::{step::Steps, Contact, Motor};
use crate::{
    math::{stored, Vec3},
    tolerance::{BEARING, FACE_BIAS, NEAR, ROUNDING, SKIN, SLOP, STEEPEST_RISER, WALL, WEDGING},
    world::NodeId,
};
use serde::{Deserialize, Serialize};

/// What the body stands on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ground {
    pub collider: NodeId,
    /// Always walkable: on a stair's edge it is straight up.
    #[serde(with = "stored")]
    pub normal: Vec3,
    /// How far above the feet it is touched.
    pub contact_height: f64,
    /// It is held between surfaces that are each too steep.
    pub is_wedged: bool,
}

impl Motor<'_> {
    #[inline(always)]
    pub(super) fn ground_at(&self, contact: &Contact, feet: Vec3) -> Ground {
        Ground {
            collider: self.collider_of(contact.part),
            normal: if self.footing.is_walkable(contact.normal) {
                contact.normal
            } else {
                Vec3::Y
            },
            contact_height: (contact.point.y - feet.y).max(0.0),
            is_wedged: false,
        }
    }

    /// Probes at `at`, for the best support down to the height `lowest`.
    #[inline]
    pub(super) fn find_support(
        &mut self,
        at: Vec3,
        lowest: f64,
        steps: &mut Steps,
        looked_down_from: &mut Option<Vec3>,
    ) -> Option<(f64, Contact)> {
        // Mostly the ground is just underfoot, and there is no need to look further down.
        self.probe(self.feet, at, NEAR, 0.0);
        let support = self.best_support(at, lowest, steps);
        if support.is_some_and(|(rise, _)| rise >= -NEAR) || at.y - lowest <= NEAR {
            return support;
        }
        self.probe(self.feet, at, NEAR, at.y - lowest);
        // Ground that it has gone down to once, and been lifted straight back from, is out of reach.
        let is_again = looked_down_from
            .replace(at)
            .is_some_and(|last| last.abs_diff_eq(at, ROUNDING));
        self.best_support(at, lowest, steps)
            .filter(|(rise, _)| !is_again || *rise >= -NEAR)
    }

    /// Of the last probe's surfaces that can be stood on, the one that holds the body highest, and
    /// the rise to it. The rise is exact on a face; on an edge it errs upward, and rounds close in.
    #[inline]
    fn best_support(&mut self, at: Vec3, lowest: f64, steps: &mut Steps) -> Option<(f64, Contact)> {
        let mut best: Option<(f64, Contact)> = None;
        let mut least_rise = lowest - at.y;
        let mut has_steep = false;
        for contact in &self.scratch.contacts {
            if !self.footing.is_walkable(contact.normal) {
                has_steep = true;
                continue;
            }
            let rise = -contact.clearance / contact.normal.y;
            // A face wins a tie with its neighbour's edge.
            if rise
                > least_rise
                    - if contact.on_face {
                        FACE_BIAS
                    } else {
                        -FACE_BIAS
                    }
            {
                (least_rise, best) = (rise, Some((rise, *contact)));
            }
        }
        if !has_steep {
            return best;
        }
        // A wall comes first: once out of that, the body mostly does not reach the trim at its foot.
        let is_standing = best.is_some_and(|(rise, _)| rise.abs() <= SLOP);
        let wall = self
            .deepest()
            .filter(|deepest| is_standing && deepest.normal.y.abs() < WALL);
        if wall.is_some_and(|wall| steps.top_of(self, &wall).is_none()) {
            return best;
        }
        for index in 0..self.scratch.contacts.len() {
            let contact = self.scratch.contacts[index];
            let is_inside = contact.clearance < -SLOP;
            if self.footing.is_walkable(contact.normal)
                || contact.normal.y < if is_inside { -WALL } else { BEARING }
            {
                continue;
            }
            let rise = -contact.clearance / contact.normal.y.max(STEEPEST_RISER);
            if rise <= least_rise + SLOP && (best.is_some() || rise <= least_rise) {
                continue;
            }
            if let Some(top) = steps.top_of(self, &contact) {
                // A box that is level with the top and still inside is over a tread that goes on rising.
                let mut to_top = top + SKIN - at.y;
                if is_inside && to_top <= SLOP && self.hull.is_2d {
                    to_top -= contact.clearance * self.footing.steepest_grade;
                }
                let rise = rise.min(to_top);
                if rise > least_rise {
                    (least_rise, best) = (rise, Some((rise, contact)));
                }
            }
        }
        best
    }

    /// What the body stands on where it is, if anything.
    pub fn ground_here(&mut self) -> Option<Ground> {
        self.probe(self.feet, self.feet, NEAR, 0.0);
        self.ground_in_probe()
    }

    pub(super) fn ground_in_probe(&mut self) -> Option<Ground> {
        let is_under = |contact: &&Contact| contact.is_touching() && contact.normal.y > WEDGING;
        let flattest = self
            .scratch
            .contacts
            .iter()
            .filter(is_under)
            .max_by(|a, b| a.normal.y.total_cmp(&b.normal.y));
        let flattest = *flattest?;
        if self.footing.is_walkable(flattest.normal) {
            return Some(self.ground_at(&flattest, self.feet));
        }
        for index in 0..self.scratch.contacts.len() {
            let contact = self.scratch.contacts[index];
            if contact.is_touching()
                && contact.normal.y > BEARING
                && Steps::at_rest().top_of(self, &contact).is_some()
            {
                return Some(self.ground_at(&contact, self.feet));
            }
        }
        let normal = self
            .wedge_normal()
            .filter(|normal| self.footing.is_walkable(*normal))
            .or_else(|| self.is_caught_on_corner().then_some(Vec3::Y))?;
        Some(Ground {
            normal,
            is_wedged: true,
            ..self.ground_at(&flattest, self.feet)
        })
    }
}
