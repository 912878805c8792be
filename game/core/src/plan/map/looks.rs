//! What each kind of look does.

use super::{
    findings::{Findings, Look},
    graph::PlaceId,
    outlook::Group,
    place::Place,
    repertoire::Repertoire,
    scout::Scout,
    terrain::Terrain,
};
use crate::{
    geometry::Bounds,
    plan::simulator::{Run, Simulator, Stance},
    tilt::Tilt,
    world::{Clock, NodeId, Part},
};
use smallvec::SmallVec;

/// What taking in an arrival costs, in units of work.
const WORK_OF_AN_ARRIVAL: u64 = 6;

/// All that is worth trying from a body as it is now, which need not be at a place or in a course.
pub(crate) fn look_round(simulator: &mut Simulator, run: &Run) -> Findings {
    let (repertoire, run) = (Repertoire::of(simulator.rules, simulator.dt), run.afresh());
    let stance = simulator.stance_of(&run.motion).unwrap_or(Stance::Adrift);
    let mut scout = Scout::new(simulator, (None, &repertoire), Look::Leap, &run);
    scout.move_about(&run, stance);
    scout.fan_out(&run, stance);
    scout.found
}

/// A walk and a close look are from one place.
pub(super) fn look_from(simulator: &mut Simulator, group: Group, look: Look) -> Findings {
    let (terrain, id) = (group.terrain, group.places[0]);
    let (place, now) = (group.map.place(id), terrain.course.clock.now);
    (simulator.work, simulator.played) = (0, Bounds::of([place.spot.at_start]));
    let run = place.run_at(simulator, now);
    let mut scout = Scout::new(simulator, (Some(terrain), &terrain.repertoire), look, &run);
    match (look, &place.tile) {
        (Look::Leap | Look::Feat, _) => scout.leap_from(group),
        (_, Some(tile)) => {
            let run = scout.start_at((id, place), now);
            scout.cross_tile(run, tile);
        }
        _ => scout.look_at_each_moment(terrain, (id, place)),
    }
    let mut found = scout.found;
    found.work = simulator.work + WORK_OF_AN_ARRIVAL * found.arrivals.len() as u64;
    found.played = Some(simulator.played.grown(place.half_width()));
    found
}

impl Scout<'_, '_> {
    fn move_about(&mut self, run: &Run, stance: Stance) {
        match stance {
            Stance::Standing => self.walk_about(run),
            Stance::Bouncing => self.bounce_about(run),
            Stance::Adrift => self.fan_out(run, stance),
            _ => self.climb_about(run, stance),
        }
    }

    fn look_at_each_moment(&mut self, terrain: &Terrain, (id, place): (PlaceId, &Place)) {
        for time in self.moments(terrain, place) {
            let run = self.start_at((id, place), time);
            if self.look == Look::Walk {
                self.move_about(&run, place.stance);
            } else {
                self.fan_out(&run, place.stance);
            }
        }
        // Along a plain wall or over open ground, a close look from every place would find the same.
        let ([x, _, z], stops) = (place.key.cell, self.found.stops);
        let is_shut_in = self.found.arrivals.len() < 2;
        let is_sampled = if stops.walls != 0 {
            !place.is_cramped() && (x + z) % 3 == 0
        } else {
            self.repertoire.has_air_moves && x % 3 == 0 && z % 3 == 0
        };
        self.found.wants_close_look = self.look == Look::Walk
            && (stops.brinks != 0
                || is_shut_in
                || is_sampled
                || self.simulator.is_2d()
                || place.stance != Stance::Standing);
    }

    /// The times at which a place is looked from: each at which a platform brings something near
    /// it, and one at which none does.
    fn moments(&mut self, terrain: &Terrain, place: &Place) -> SmallVec<[f64; 4]> {
        let (course, world) = (&terrain.course, self.simulator.world);
        let scale = course.scale;
        let reach = if self.look == Look::Close {
            0.5 * scale.range
        } else {
            1.5 * scale.cell
        };
        let around = |time: f64| {
            let body = Bounds::of([place.spot.at(world, time)])
                .swept(place.up() * course.rules.hull.height);
            body.grown(course.rules.hull.radius + reach)
        };
        let ridden = course.platform(place.spot.platform);
        let near = ridden.map_or_else(
            || course.platforms_in(&around(0.0)),
            |platform| [platform].into_iter().collect(),
        );
        let longest = near
            .into_iter()
            .max_by_key(|platform| platform.moments.len());
        let Some(longest) = longest.filter(|_| place.stance != Stance::Adrift) else {
            return SmallVec::from_elem(course.clock.now, 1);
        };
        let mut has_had_quiet = false;
        let is_wanted = |time: &f64| {
            let (region, mut is_busy) = (around(*time), false);
            let mut note = |part: &Part| {
                let solid = world.at(part.id.slot);
                let body = course
                    .platform(solid.collider)
                    .map_or(NodeId::NONE, |platform| platform.body);
                is_busy |= body != place.key.platform && !part.marks.gravity;
            };
            let clock = Clock {
                before: *time,
                now: *time,
            };
            self.simulator.ask(Tilt::NONE, clock, |motor| {
                motor.solids_in(&region).for_each(&mut note);
                motor.sensors_in(&region, &mut note);
            });
            is_busy || !std::mem::replace(&mut has_had_quiet, true)
        };
        longest.moments.iter().copied().filter(is_wanted).collect()
    }
}
