//! Kicks from wall to wall in 3D. Geometry says which wall is next, and only a kick that gains height or
//! ground is gone on from, so a climb is one line of flights and not a tree. Jumps with no aim come last.

use super::{flights::AirTries, scout::Scout};
use crate::{
    math::{horizontal, Vec3},
    plan::simulator::{Fate, Run, Spot, Stance, Steer, Walk, WalkEnd, LONGEST_MOVE},
    rules::{Event, Intent},
    tolerance::POINTING,
};
use smallvec::SmallVec;

/// Each kick is at least this many metres over the last.
const LEAST_GAIN: f64 = 0.05;

/// To go along a wall, the stick points this many times as much onward as into the wall, which it still pushes into.
const SLANT: f64 = 1.5;

/// What the jumps with no aim get, at a wall where those with one have left something near unreached.
const WORK_OF_A_SHORT_FAN: u64 = 15_000;

/// Something that no jump from the ground gets to.
#[derive(Clone, Copy)]
pub(super) struct Summit {
    pub feet: Vec3,
    /// It is to be passed through, and has no ground.
    pub is_in_air: bool,
}

impl Scout<'_, '_> {
    /// Goes up from the wall that is along `way`, and takes each summit that it gets to off the list.
    pub(super) fn climb_from(&mut self, start: &Run, way: Vec3, summits: &mut Vec<Summit>) {
        let headroom = self.headroom(start, way, summits);
        let is_under_roof = |summit: &Summit| self.offset_of(start, summit).y < headroom;
        let (mut under, over): (Vec<_>, _) = summits.drain(..).partition(is_under_roof);
        if !under.is_empty() {
            self.climb_every_way(start, way, &mut under);
        }
        *summits = [under, over].concat();
    }

    /// How far over a body the roof is, by its wall or out from that, whichever is more.
    fn headroom(&mut self, start: &Run, way: Vec3, summits: &[Summit]) -> f64 {
        let (tilt, radius) = (start.motion.tilt, self.simulator.rules.hull.radius);
        let heights = summits.iter().map(|summit| self.offset_of(start, summit).y);
        let (reach, out) = (
            heights.fold(0.0, f64::max),
            way * (-0.5 * self.kick_reach()),
        );
        let feet = tilt.to_own(start.feet()) + Vec3::Y * radius;
        self.simulator.ask(tilt, start.clock, |motor| {
            let hits = [feet, feet + out].map(|from| motor.ray(from, Vec3::Y, reach));
            let heights = hits.map(|hit| hit.map_or(f64::MAX, |hit| hit.distance + radius));
            heights[0].max(heights[1])
        })
    }

    fn climb_every_way(&mut self, start: &Run, way: Vec3, summits: &mut Vec<Summit>) {
        let (scale, mut risen, mut run) = (self.simulator.scale, start.afresh(), start.clone());
        risen.motion.feet += start.motion.tilt.up() * scale.jump_height;
        // It is not far to one of them, so a few kicks from any walls may do.
        let is_near = |scout: &Self, summits: &[Summit]| {
            let mut offsets = summits.iter().map(|summit| scout.offset_of(&risen, summit));
            offsets.any(|offset| {
                offset.y < scout.repertoire.higher + 2.0 * scale.jump_height
                    && horizontal(offset).length() < 1.5 * scout.kick_reach()
            })
        };
        let has_second_wall = |scout: &mut Self| scout.walls_round(&risen).len() > 1;
        let wall = self.simulator.spot_beside(start, way * (2.0 * scale.cell));
        if !(is_near(self, summits) || has_second_wall(self))
            || !matches!(
                self.simulator.walk(&mut run, Walk::to(wall)),
                WalkEnd::Blocked(_)
            )
        {
            return;
        }
        self.simulator.mark_take_off(&mut run);
        self.climb_along(&run, way, summits);
        for share in [-1.0, 1.0] {
            if is_near(self, summits) {
                self.climb_along(
                    &run,
                    (way + share * way.cross(Vec3::Y)).normalize(),
                    summits,
                );
            }
        }
        if is_near(self, summits) {
            self.within(WORK_OF_A_SHORT_FAN, |scout| {
                scout.fan_out(start, Stance::Standing)
            });
        }
    }

    /// One line of kicks, from a jump along `way`.
    fn climb_along(&mut self, start: &Run, way: Vec3, summits: &mut Vec<Summit>) {
        let mut next = self.jump_to_wall(start, way, LEAST_GAIN);
        while let Some(run) = next.filter(|_| !self.is_spent()) {
            let ways = self.ways_to_walls(&run);
            self.kick_for_summits(&run, (&ways, self.simulator.rules.hull.height), summits);
            let is_above = |summit: &Summit| self.offset_of(&run, summit).y > 0.0;
            if !summits.iter().any(is_above) {
                return;
            }
            let mut ways = ways.into_iter();
            next = ways.find_map(|way| self.jump_to_wall(&run, way, LEAST_GAIN));
        }
    }

    /// Goes out over a gap beside the wall that is along `way`, toward the nearest summit across it.
    pub(super) fn cross_from(&mut self, start: &Run, way: Vec3, summits: &mut Vec<Summit>) {
        let scale = self.simulator.scale;
        let offsets = summits.iter().map(|summit| self.offset_of(start, summit));
        let level = offsets.filter(|offset| {
            offset.y < scale.reach && horizontal(*offset).length() > self.kick_reach()
        });
        let Some(offset) = level.min_by_key(|offset| offset.length().to_bits()) else {
            return;
        };
        let onward = horizontal(offset)
            .reject_from_normalized(way)
            .normalize_or_zero();
        let (mut run, far_side) = (start.clone(), self.simulator.spot_beside(start, offset));
        let brink = self
            .simulator
            .spot_beside(start, onward * (2.0 * scale.cell));
        if !matches!(
            self.simulator.walk(&mut run, Walk::to(brink)),
            WalkEnd::Brink(_)
        ) {
            return;
        }
        self.simulator.mark_take_off(&mut run);
        let mut ways = SmallVec::<[Vec3; 8]>::from_elem(way, 1);
        while !self.is_spent() && !summits.is_empty() {
            let left = self.simulator.offset_to(&run, far_side);
            let mut slants = ways
                .into_iter()
                .map(|way| (way + SLANT * onward).normalize_or_zero());
            let Some(next) =
                slants.find_map(|way| self.jump_to_wall(&run, way, left.y - scale.jump_height))
            else {
                return;
            };
            (ways, run) = (self.ways_to_walls(&next), next);
            self.kick_for_summits(&run, (&ways, f64::MAX), summits);
            if !(0.0..left.dot(onward) - 0.25 * scale.cell)
                .contains(&self.simulator.way_to(&run, far_side).dot(onward))
            {
                return;
            }
        }
    }

    fn offset_of(&self, run: &Run, summit: &Summit) -> Vec3 {
        self.simulator.offset_to(run, Spot::fixed(summit.feet))
    }

    /// Jumps, and holds the stick along `way`. Returns the body when it can next jump from a wall, if that
    /// is at least `gain` higher. Where it comes down on something first, that is noted.
    fn jump_to_wall(&mut self, from: &Run, way: Vec3, gain: f64) -> Option<Run> {
        let (mut run, least) = (from.clone(), self.rise_of(from) + gain);
        let held = self
            .simulator
            .toward(way, 1.0, Intent::default().with_jump(true));
        let (kick, mut was_at_wall, mut apex) = (held.with_press("jump"), false, None);
        for tick in 0..self.simulator.ticks_in(LONGEST_MOVE) {
            let intent = if tick == 0 { kick } else { held };
            (self.simulator.tick(&mut run, intent) == Fate::Alive).then_some(())?;
            if self.simulator.stance_of(&run.motion).is_some() {
                self.note_landing(run);
                return None;
            }
            // A move learns of a wall in the tick after the body has met it.
            let is_at_wall = self.simulator.is_at_wall() || run.motion.moves.active.is_some();
            let may_kick = std::mem::replace(&mut was_at_wall, is_at_wall) && is_at_wall;
            if run.motion.momentum.y > 0.0 {
                continue;
            } else if self.rise_of(&run) < least {
                // It goes on as if it had jumped in the air at the top, if it can.
                run = self.jumped(&apex.take()?, kick)?;
            } else if may_kick && self.jumped(&run, kick).is_some() {
                return Some(run);
            } else if apex.is_none() {
                apex = Some(run.clone());
            }
        }
        None
    }

    /// The body a tick later, if it has jumped in that tick.
    fn jumped(&mut self, from: &Run, intent: Intent) -> Option<Run> {
        let mut run = from.clone();
        let is_alive = self.simulator.hold(&mut run, intent, 1);
        (is_alive && self.simulator.outcome.events.contains(&Event::Jumped)).then_some(run)
    }

    /// Each wall that is in reach, from the nearest: the way into it, and the way to its nearest part.
    fn walls_round(&mut self, run: &Run) -> SmallVec<[[Vec3; 2]; 4]> {
        let (tilt, reach) = (run.motion.tilt, self.kick_reach());
        let head = tilt.to_own(run.feet()) + Vec3::Y * self.simulator.rules.hull.height;
        let headings = self.simulator.headings(16);
        let mut hits: SmallVec<[_; 16]> = self.simulator.ask(tilt, run.clock, |motor| {
            let hits = headings.filter_map(|way| Some((way, motor.ray(head, way, reach)?)));
            hits.collect()
        });
        hits.sort_by(|a, b| a.1.distance.total_cmp(&b.1.distance));
        let mut walls = SmallVec::<[[Vec3; 2]; 4]>::new();
        for (way, hit) in hits {
            let into = horizontal(-hit.normal).normalize_or_zero();
            if way.dot(into) > POINTING && walls.iter().all(|[known, _]| known.dot(into) < POINTING)
            {
                walls.push([into, way]);
            }
        }
        walls
    }

    /// For a body at a wall: the ways to the others that are in reach, from the nearest, and last to its own.
    fn ways_to_walls(&mut self, run: &Run) -> SmallVec<[Vec3; 8]> {
        let (walls, mut ways) = (self.walls_round(run), SmallVec::new());
        let Some((&[own, _], others)) = walls.split_first() else {
            return ways;
        };
        for &[into, way] in others {
            // In a corner it must also make up what the kick throws it out by.
            ways.extend((into.dot(own) > -POINTING).then(|| (into + own).normalize()));
            ways.push(way);
        }
        // A run along the same wall may give it another kick.
        let slants = [-SLANT, SLANT].map(|share| (own + share * own.cross(Vec3::Y)).normalize());
        ways.extend(slants.into_iter().filter(|_| self.repertoire.stunts > 1));
        ways.push(own);
        ways
    }

    /// How far a kick carries over the level, at the most.
    pub(super) fn kick_reach(&self) -> f64 {
        let scale = self.simulator.scale;
        self.repertoire.air_speed * scale.jump_time + scale.cell
    }

    /// Aims a kick at the nearest summit in reach that is away from the body's wall, and at the nearest that
    /// is over it. `ways` are from [`Self::ways_to_walls`], and `depth` is how far under the body they may be.
    fn kick_for_summits(
        &mut self,
        run: &Run,
        (ways, depth): (&[Vec3], f64),
        summits: &mut Vec<Summit>,
    ) {
        let height = self.repertoire.higher.max(self.simulator.scale.jump_height);
        let wall = ways.last().copied().unwrap_or_default();
        for is_away in [true, false] {
            let offsets = summits
                .iter()
                .map(|summit| (self.offset_of(run, summit), *summit));
            let in_reach = offsets.filter(|(offset, _)| {
                (-depth..height).contains(&offset.y)
                    && horizontal(*offset).length() < self.kick_reach()
                    && (offset.dot(wall) < 0.0) == is_away
            });
            if let Some((offset, summit)) =
                in_reach.min_by_key(|(offset, _)| offset.length().to_bits())
            {
                self.kick_for(run, (offset, summit), summits);
            }
        }
    }

    fn kick_for(&mut self, run: &Run, (offset, summit): (Vec3, Summit), summits: &mut Vec<Summit>) {
        let (hull, scale) = (self.simulator.rules.hull, self.simulator.scale);
        let (mut tries, rise) = (AirTries::default(), self.rise_of(run) + offset.y);
        tries.deepest = (!summit.is_in_air).then(|| hull.height - rise.min(self.rise_of(run)));
        let home = Steer::Home(Spot::fixed(summit.feet), Intent::default());
        tries.add_move(
            run.clone(),
            home.pressing("jump"),
            self.repertoire.has_air_moves.into(),
        );
        self.landings.clear();
        let entries = self.found.entries.len();
        let is_reached = |scout: &Self| match summit.is_in_air {
            true => scout.found.entries.len() > entries,
            false => (scout.landings.iter()).any(|(spot, _)| {
                scout.origin.frame.offset_to(spot.at_start).y > rise - hull.height - scale.cell
            }),
        };
        self.fly_all(&mut tries, is_reached);
        if is_reached(self) {
            // The rest of that ground is walked to, or is tried for by the next look.
            summits.retain(|other| {
                other.is_in_air != summit.is_in_air
                    || (self.offset_of(run, other).y - offset.y).abs() > self.least_rise()
            });
        }
    }
}
