//! Walking: the body goes where it is sent horizontally, and the ground sets its height.

use super::{
    contacts::{may_be_within, meet},
    gradient, is_within_reach,
    solver::{Round, MAX_ROUNDS},
    split,
    step::Steps,
    Contact, Ground, Motor,
};
use crate::{
    math::{horizontal, Vec3},
    tolerance::{BEARING, NEAR, POINTING, SKIN, SLOP, STILL, TOUCH, WALL},
};

/// A substep that makes less than this share of its way has got nowhere.
const LEAST_PROGRESS: f64 = 0.01;
/// One that makes less than this share has been turned more than it has gone on.
const TURNED: f64 = 0.4;

impl Motor<'_> {
    /// Walks by the horizontal `travel`. Returns the ground at the end, or none past its edge.
    #[inline(always)]
    pub fn walk(&mut self, travel: Vec3, ground: Ground) -> Option<Ground> {
        self.walk_until(travel, ground, &|_, _| false)
    }

    /// The same, but it ends early where it `has_arrived`.
    #[inline(always)]
    pub fn walk_until(
        &mut self,
        travel: Vec3,
        ground: Ground,
        has_arrived: &dyn Fn(&Self, &Ground) -> bool,
    ) -> Option<Ground> {
        self.asked += travel;
        self.walk_in_the_open(travel, &ground)
            .or_else(|| self.walk_in_substeps(travel, ground, has_arrived))
    }

    /// Most walks end on the face that they began on, and touch nothing else. None for any other.
    #[inline(always)]
    fn walk_in_the_open(&mut self, travel: Vec3, ground: &Ground) -> Option<Ground> {
        let parts = &self.scratch.nearby.solid;
        let at = self.feet + travel + Vec3::Y * gradient(ground.normal).dot(travel);
        let longest = self.hull.max_substep() * if parts.len() == 1 { 2.0 } else { 1.0 };
        let region = self.hull.bounds(at).grown(SKIN + TOUCH);
        if ground.is_wedged
            || travel.length_squared() > longest * longest
            || !self.covered.contains(&region)
            || self.may_touch_clump(at)
        {
            return None;
        }
        let mut ground = None;
        for part in parts {
            if !may_be_within(&self.hull, at, SKIN + TOUCH, part) {
                continue;
            }
            let Some(contact) = meet(&self.hull, self.feet, at, part) else {
                continue;
            };
            if !contact.is_touching() {
                continue;
            }
            let is_underfoot = contact.on_face
                && self.footing.is_walkable(contact.normal)
                && contact.clearance.abs() <= SLOP * contact.normal.y;
            if !is_underfoot || ground.is_some() {
                return None;
            }
            ground = Some(self.ground_at(&contact, at));
            self.scratch.contacts.clear();
            self.scratch.contacts.push(contact);
        }
        if ground.is_some() {
            self.feet = at;
            self.scratch.set_aside.clear();
        }
        ground
    }

    #[inline(never)]
    pub(super) fn walk_in_substeps(
        &mut self,
        travel: Vec3,
        mut ground: Ground,
        has_arrived: &dyn Fn(&Self, &Ground) -> bool,
    ) -> Option<Ground> {
        let (count, substep) = split(travel, self.hull.max_substep());
        for done in 1..=count {
            let from = self.feet;
            let next = if ground.is_wedged {
                self.wedged_substep(substep, &ground)
            } else {
                self.ground_substep(substep, &ground)
            };
            let next = next.or_else(|| self.keep_off_slope(from, substep, &ground));
            let is_stopped = (self.feet - from).dot(substep) < TURNED * substep.length_squared();
            let over = is_stopped.then(|| self.clamber(from, substep)).flatten();
            let Some(next) = over.or(next) else {
                return (done < count)
                    .then(|| {
                        self.fly_in_substeps(substep * f64::from(count - done))
                            .ground
                    })
                    .flatten();
            };
            ground = next;
            if self.feet == from || has_arrived(self, &ground) {
                break;
            }
        }
        Some(ground)
    }

    /// A `substep` that has left the ground only for a steep slope ahead would slide straight back, and
    /// so on for ever. The body stays where it came `from` instead, or steps down where it gets on.
    fn keep_off_slope(&mut self, from: Vec3, substep: Vec3, ground: &Ground) -> Option<Ground> {
        let is_ahead = |contact: &Contact| {
            let outward = horizontal(contact.normal).normalize_or_zero();
            contact.normal.y > WALL && outward.dot(substep) < -POINTING * substep.length()
        };
        // In a crease, slopes are all round: it is on one unless it has made its way.
        let is_up_crease = ground.is_wedged
            && (self.feet - from).dot(substep) < POINTING * substep.length_squared();
        if !is_up_crease && !self.contacts(NEAR).iter().any(is_ahead) {
            return None;
        }
        let landing = self.landing_under(self.feet, from)?;
        if (landing - from).dot(substep) <= LEAST_PROGRESS * substep.length_squared() {
            // On its way up a step it could not rest, but stays for as long as it pushes on.
            let is_on_step =
                !self.is_idle && ground.contact_height > 0.0 && ground.normal == Vec3::Y;
            let stay = self.what_if(from, |motor| motor.ground_here());
            let stay = stay.or(is_on_step.then_some(*ground))?;
            self.feet = from;
            return self.ground_here().or(Some(stay));
        } else if self.feet.y - landing.y <= self.drop_after(substep) {
            self.feet = landing;
        } else {
            return None;
        }
        self.ground_here()
    }

    /// The furthest that walkable ground falls away in a substep.
    pub(super) fn drop_after(&self, substep: Vec3) -> f64 {
        substep.length() * self.footing.steepest_grade + NEAR
    }

    /// Where a body that has come `from` ground, and is let go `aloft`, soon falls or slides to. None
    /// where it falls on. One that neither lands nor falls is in a crease, and has got nowhere.
    fn landing_under(&mut self, aloft: Vec3, from: Vec3) -> Option<Vec3> {
        let depth = self.footing.step_height + self.hull.radius;
        self.what_if(aloft, |motor| match motor.fly(Vec3::NEG_Y * depth).ground {
            Some(_) => Some(motor.feet),
            None => (aloft.y - motor.feet.y < 0.1 * depth).then_some(from),
        })
    }

    #[inline]
    fn ground_substep(&mut self, substep: Vec3, ground: &Ground) -> Option<Ground> {
        let from = self.feet;
        let progress = |at: Vec3| horizontal(at - from).dot(substep);
        let level = from.y + ground.contact_height;
        let mut steps = Steps::ahead(level, substep);
        let mut end = self.plan_ground_substep(substep, ground, &mut steps, true);
        if end.is_none() && steps.has_found_one {
            end = self.plan_ground_substep(substep, ground, &mut Steps::none(), true);
        }
        // A whole substep may overshoot a beam that only grazes the head, or a crease that it follows.
        end = end
            .or_else(|| self.plan_ground_substep(substep * 0.2, ground, &mut Steps::none(), true));
        let is_dead_end = end.is_none_or(|(at, support)| {
            let is_on_level = support
                .is_some_and(|floor| floor.normal == Vec3::Y && ground.normal == Vec3::Y)
                && (at.y - from.y).abs() < SLOP;
            let is_slope = |contact: &Contact| {
                contact.normal.y > BEARING && !self.footing.is_walkable(contact.normal)
            };
            progress(at) < 0.1 * substep.length_squared()
                && (!is_on_level && self.scratch.contacts.iter().any(is_slope)
                    || self.is_held_by_ghost(at))
        });
        if is_dead_end {
            // Where following the ground down leads between slopes, the way may be open straight on.
            self.note_blockers(from);
            match self
                .plan_ground_substep(substep, ground, &mut Steps::none(), false)
                .filter(|(at, _)| progress(*at) > 0.2 * substep.length_squared())
            {
                Some((at, None)) => {
                    let on_ground = end.map_or(0.0, |(at, _)| progress(at));
                    if let Some(feet) = self.end_of_way_straight_on(at, substep, on_ground) {
                        self.arrive(feet);
                        return self.ground_here();
                    }
                }
                straight_on => end = straight_on.or(end),
            }
        }
        let Some((at, support)) = end else {
            self.arrive(from);
            return self.ground_here();
        };
        // A blocked body keeps its height too, which is known only to the tolerance.
        let is_still = at.with_y(from.y).distance_squared(from) < STILL * STILL
            && (at.y - from.y).abs() < 2.0 * SLOP
            && !self.scratch.planes.is_empty();
        self.arrive(if is_still { from } else { at });
        support
            .map(|contact| self.ground_at(&contact, at))
            .or_else(|| self.ground_in_probe())
    }

    /// Where a substep ends that has gone straight on to `aloft`: on ground just under that, or else
    /// in the air. None where following the ground does as well, with its progress `on_ground`.
    fn end_of_way_straight_on(
        &mut self,
        aloft: Vec3,
        substep: Vec3,
        on_ground: f64,
    ) -> Option<Vec3> {
        let least = LEAST_PROGRESS * substep.length_squared();
        let landing = self.landing_under(aloft, self.feet);
        if landing.is_some_and(|feet| (feet - self.feet).dot(substep) <= on_ground.max(0.0) + least)
        {
            return None;
        }
        let drop = self.drop_after(substep);
        let is_stopped = on_ground < least;
        landing
            .filter(|feet| aloft.y - feet.y <= drop)
            .or(is_stopped.then_some(aloft))
    }

    /// Where a substep ends, and on what.
    pub(super) fn plan_ground_substep(
        &mut self,
        substep: Vec3,
        ground: &Ground,
        steps: &mut Steps,
        may_descend: bool,
    ) -> Option<(Vec3, Option<Contact>)> {
        let from = self.feet;
        let level = from.y + ground.contact_height;
        let (longest, grade) = (self.hull.max_substep(), self.footing.steepest_grade);
        let slope_drop = |travel: Vec3| longest.min(travel.x.abs() + travel.z.abs()) * grade;
        let step_down = from.y.min(level - self.footing.step_height) - 2.0 * SKIN;
        let mut lowest = step_down - slope_drop(substep);
        let mut slope = gradient(ground.normal);
        let mut at = from + substep + Vec3::Y * slope.dot(substep);
        let (mut is_off_edge, mut followed, mut looked_down_from) = (!may_descend, None, None);
        if is_off_edge {
            (slope, lowest, at.y) = (Vec3::ZERO, from.y - SLOP, from.y);
        }
        self.scratch.planes.clear();
        for round in 0..2 * MAX_ROUNDS {
            let support = self.find_support(at, lowest, steps, &mut looked_down_from);
            // What is ahead may hide the ground, or turn the body back over it: it comes out of that first.
            let is_ahead = |wall: Contact| wall.normal.y > -WALL && wall.normal.dot(substep) < 0.0;
            let is_blocked = self.deepest().is_some_and(is_ahead);
            let may_follow = |(rise, contact): &(f64, Contact)| {
                !is_blocked
                    || *rise >= -SLOP
                    || followed.is_some_and(|last| contact.goes_on_from(&last))
            };
            if let Some((rise, contact)) = support.filter(may_follow) {
                followed = Some(contact);
                slope = gradient(contact.normal);
                // Against a slope, an error in height is a larger one across.
                let is_free = self.scratch.planes.is_empty();
                if rise.abs() > if is_free { SLOP } else { 0.1 * SLOP } {
                    at.y += rise;
                    continue;
                }
            }
            // Snapping down past an edge behind the body would throw it forward: it falls instead.
            let is_drop = at.y < from.y + slope.dot(at - from).min(0.0) - NEAR;
            let is_past_ledge =
                |blocker: Contact| blocker.normal.y > BEARING && blocker.normal.dot(substep) > 0.0;
            if !is_off_edge
                && !is_blocked
                && (support.is_none() || is_drop && self.deepest().is_some_and(is_past_ledge))
            {
                is_off_edge = true;
                (slope, lowest) = (Vec3::ZERO, from.y - SLOP);
                if at.y != from.y {
                    at.y = from.y;
                    continue;
                }
            }
            let goal = (from + substep).with_y(at.y);
            let along_ground = |wall: &Contact| horizontal(wall.normal) + slope * wall.normal.y;
            match self.solve(goal, at, round > MAX_ROUNDS, along_ground) {
                // What seemed a step from below is none from above.
                Round::Settled if support.is_none() && at.y > from.y + SLOP => break,
                // Rising to one surface has taken it through another.
                Round::Settled if at.y > self.highest_step_from(level) + slope_drop(substep) => {
                    break
                }
                // A wall has cut the substep short, and no slope goes down so far in what is left.
                Round::Settled if at.y < step_down - slope_drop(at - from) - NEAR => {
                    (is_off_edge, slope, lowest, at.y) = (true, Vec3::ZERO, from.y - SLOP, from.y);
                }
                Round::Settled if is_within_reach(from, at, substep) => {
                    return Some((at, support.map(|(_, contact)| contact)));
                }
                Round::Moved(point) => {
                    let change = (point - at).clamp_length_max(2.0 * self.hull.max_substep());
                    at += change + Vec3::Y * slope.clamp_length_max(grade).dot(change);
                }
                Round::Settled | Round::Impossible => break,
            }
        }
        None
    }
}
