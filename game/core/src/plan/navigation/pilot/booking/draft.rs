//! The next seconds of a trip, rehearsed, and the places along them at which a body could wait.

use super::{
    super::{Company, Pilot, Status},
    parking::is_still,
};
use crate::{
    avoidance::Hop,
    math::{horizontal, Vec3},
    plan::{
        map::Map,
        navigation::Preferences,
        simulator::{Run, Simulator},
    },
    rules::Intent,
};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// The most seconds that are rehearsed.
pub(super) const LONGEST: f64 = 12.0;
/// A rehearsal ends once its body has got nowhere new for this many seconds, unless it waits for a platform.
const STALL: f64 = 1.2;
/// What a rehearsal may spend on a search in one tick, in units of work.
const SEARCH: u64 = 100_000;
/// Stops are so many of a body's radii apart.
const SPACING: f64 = 0.8;
/// Others take off and come down within so many of where its own trail leaves the ground or meets it.
const KEPT_CLEAR: f64 = 3.0;

#[derive(Clone, Debug)]
pub(super) struct Stop {
    /// Of the trail. The stick is let go there.
    pub index: usize,
    /// The body there, and on to its rest once `hop` is known.
    pub run: Run,
    hop: Option<Option<Hop>>,
    /// About where it would come to rest.
    pub feet: Vec3,
    /// It is not where others take off or come down.
    pub is_apart: bool,
    pub is_safe: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub intents: Vec<Intent>,
    /// In the body's own frame.
    pub trail: Arc<[Vec3]>,
    pub starts_at: f64,
    /// So much of the trail is the same whenever it starts.
    pub timeless: usize,
    pub stops: Vec<Stop>,
    /// The pilot that made it, as it ended.
    pub pilot: Box<Pilot>,
}

impl Stop {
    fn at_end_of(run: &Run, simulator: &Simulator) -> Self {
        let coast = horizontal(run.motion.velocity) * simulator.coasting(run).0;
        Self {
            index: run.ticks() as usize,
            run: Run {
                trail: Some(Vec::new()),
                ..run.afresh()
            },
            hop: None,
            feet: run.motion.tilt.to_own(run.feet()) + coast,
            is_apart: true,
            is_safe: true,
        }
    }

    /// Plays the rest of it, the first time that it is asked.
    pub fn hop(&mut self, simulator: &mut Simulator, preferences: &Preferences) -> Option<Hop> {
        let play = || {
            simulator.can_park(&self.run).then_some(())?;
            self.is_safe = simulator.come_to_rest(&mut self.run);
            self.is_safe.then_some(())?;
            Some(simulator.dodge_from(&self.run, preferences)?.rises)
        };
        self.hop.get_or_insert_with(play).clone()
    }
}

/// The stops of a trail, as it is rehearsed. Its points are in the body's own frame.
struct Stops {
    all: Vec<Stop>,
    /// So many are far enough behind for it to be known whether they are apart.
    judged: usize,
    start: Vec3,
    /// Where it was last off plain ground, and where it last looked for a stop.
    landing: Vec3,
    last: Vec3,
}

impl Stops {
    /// Takes in a tick. Returns the stop that this has shown to be apart, if there is one.
    fn note(&mut self, run: &Run, simulator: &Simulator) -> Option<&mut Stop> {
        let (feet, radius) = (
            run.motion.tilt.to_own(run.feet()),
            simulator.rules.hull.radius,
        );
        if !(simulator.is_standing(run) && simulator.is_on_plain_ground(&run.motion)) {
            for stop in &mut self.all[self.judged..] {
                stop.is_apart &= stop.feet.distance(feet) > KEPT_CLEAR * radius;
            }
            (self.landing, self.judged) = (feet, self.all.len());
            return None;
        }
        (feet.distance(self.last) > SPACING * radius).then_some(())?;
        self.last = feet;
        if feet.distance(self.start) > 2.0 * radius {
            let mut stop = Stop::at_end_of(run, simulator);
            stop.is_apart = stop.feet.distance(self.landing) > KEPT_CLEAR * radius;
            self.all.push(stop);
        }
        let is_left = |stop: &&mut Stop| stop.feet.distance(feet) > (KEPT_CLEAR + 1.0) * radius;
        let stop = self.all.get_mut(self.judged).filter(is_left)?;
        self.judged += 1;
        stop.is_apart.then_some(stop)
    }
}

impl Pilot {
    /// Whether its trip has ended, or can go no further for now.
    pub(super) fn has_finished(&self) -> bool {
        self.is_resting() && self.target.is_some() && self.search.is_none()
    }
}

impl Draft {
    /// Plays a `pilot` on from the end of a `run` from `start`, with no `company` but those that it must
    /// get past itself. It goes on for so many `seconds`, and then to a place where others could pass it.
    pub fn rehearse(
        mut pilot: Box<Pilot>,
        (simulator, map, company): (&mut Simulator, &Map, Option<Company>),
        (start, mut run): (Vec3, Run),
        seconds: f64,
    ) -> Self {
        let (tilt, radius, began) = (run.motion.tilt, simulator.rules.hull.radius, run.clock.now);
        let starts_at = began - f64::from(run.ticks()) * simulator.dt;
        let mut timeless = if run.ticks() > 0 { 0 } else { usize::MAX };
        let (mut visited, mut stalls_at) = (FxHashSet::default(), began + STALL);
        let mut stops = Stops {
            all: Vec::new(),
            judged: 0,
            start: tilt.to_own(start),
            landing: Vec3::INFINITY,
            last: tilt.to_own(run.feet()),
        };
        simulator.is_drafting = true;
        let may_stop_at_end = loop {
            let (body, now) = ((&run.motion, run.clock), run.clock.now);
            let intent = pilot.steer_by_sight(company, simulator, map, body, SEARCH);
            let is_timed = pilot.items.iter().take(2).any(|item| item.period > 0.0)
                || simulator.is_on_platform(&run);
            if is_timed {
                timeless = timeless.min(run.ticks() as usize);
            }
            if visited.insert((run.feet() / radius).floor().as_ivec3()) || is_timed {
                stalls_at = now + STALL;
            }
            // One who stops behind another has yet to brake.
            let is_braking = pilot.swerve.is_some() && !is_still(&run.motion);
            let is_over = pilot.has_finished() && !is_braking || now > stalls_at;
            if (is_over || now - began > LONGEST) && simulator.stance_of(&run.motion).is_some() {
                break is_over || stops.all.is_empty();
            }
            if now - began > 2.0 * LONGEST || !simulator.hold(&mut run, intent, 1) {
                break false;
            }
            let stop = stops
                .note(&run, simulator)
                .filter(|_| now - began > seconds);
            if stop.is_some_and(|stop| stop.hop(simulator, &pilot.preferences).is_some()) {
                stops.all.truncate(stops.judged);
                break false;
            }
        };
        stops
            .all
            .extend(may_stop_at_end.then(|| Stop::at_end_of(&run, simulator)));
        simulator.is_drafting = false;
        let trail = std::iter::once(start).chain(run.trail.iter().flatten().copied());
        Self {
            intents: run.intents(),
            trail: trail.map(|feet| tilt.to_own(feet)).collect(),
            starts_at,
            timeless,
            stops: stops.all,
            pilot,
        }
    }

    pub fn is_timeless(&self) -> bool {
        self.timeless == usize::MAX
    }

    /// For a draft that may have ended at somebody's back, where it need not wait.
    pub fn leave_end_out(&mut self) {
        let (end, has_arrived) = (self.intents.len(), self.pilot.status == Status::Arrived);
        self.stops.retain(|stop| stop.index < end || has_arrived);
    }

    /// Whether it only stands where it is.
    pub fn is_idle(&self) -> bool {
        let is_idle = |intent: &Intent| intent.with_camera_yaw(0.0) == Intent::default();
        self.intents.iter().all(is_idle) && self.trail.iter().all(|feet| *feet == self.trail[0])
    }
}
