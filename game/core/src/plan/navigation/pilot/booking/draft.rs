//! The next seconds of a trip, rehearsed.

use super::{
    super::{Company, Pilot, Status},
    stops::{Reserves, Stop, Stops, KEPT_CLEAR},
};
use crate::{
    avoidance::{Booking, Reserve},
    math::Vec3,
    plan::{
        map::Map,
        simulator::{Run, Simulator},
    },
    rules::Intent,
};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// A rehearsal ends once its body has got nowhere new for this many seconds, unless it waits for a platform.
const STALL: f64 = 1.2;
/// What a rehearsal may spend on a search in one tick, in units of work.
const SEARCH: u64 = 100_000;

#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub intents: Vec<Intent>,
    /// In the body's own frame.
    pub trail: Arc<[Vec3]>,
    pub reserves: Vec<Reserve>,
    pub starts_at: f64,
    /// So much of the trail is the same whenever it starts.
    pub timeless: usize,
    pub stops: Vec<Stop>,
    /// The index of the trail at which the trip ends, if it gets so far. Any rest leads out of others' way.
    pub goal: Option<usize>,
    /// The pilot that made it, as it ended.
    pub pilot: Box<Pilot>,
}

impl Pilot {
    /// Whether its trip has ended, or can go no further for now.
    pub(super) fn has_finished(&self) -> bool {
        self.is_resting() && self.target.is_some() && self.search.is_none()
    }
}

impl Draft {
    /// Plays a `pilot` on from the end of a `run` from `start`, with no `company` but those that it must
    /// get past itself, for about so many `seconds` at the most.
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
        let mut stops = Stops::from(tilt.to_own(run.feet()));
        let mut reserves = Reserves::default();
        reserves.note(&run, simulator);
        simulator.is_drafting = true;
        let may_stop_at_end = loop {
            let (body, now) = ((&run.motion, run.clock), run.clock.now);
            let intent = pilot.next_intent(company, simulator, map, body, SEARCH);
            let is_timed = pilot.items.iter().take(2).any(|item| item.period > 0.0)
                || simulator.is_on_platform(&run);
            if is_timed {
                timeless = timeless.min(run.ticks() as usize);
            }
            if visited.insert((run.feet() / radius).floor().as_ivec3()) || is_timed {
                stalls_at = now + STALL;
            }
            // One who stops behind another has yet to brake.
            let is_braking = pilot.swerve.is_some() && !simulator.is_still(&run);
            let is_over = pilot.has_finished() && !is_braking || now > stalls_at;
            if (is_over || now - began > seconds) && simulator.stance_of(&run.motion).is_some() {
                break is_over || stops.all.is_empty();
            }
            if now - began > 2.0 * seconds || !simulator.hold(&mut run, intent, 1) {
                break false;
            }
            stops.note(&run, simulator);
            reserves.note(&run, simulator);
        };
        stops
            .all
            .extend(may_stop_at_end.then(|| Stop::at_end_of(&run, simulator)));
        simulator.is_drafting = false;
        let trail = std::iter::once(start).chain(run.trail.iter().flatten().copied());
        Self {
            intents: run.intents(),
            trail: trail.map(|feet| tilt.to_own(feet)).collect(),
            reserves: reserves.all,
            starts_at,
            timeless,
            stops: stops.all,
            goal: pilot.has_finished().then_some(run.ticks() as usize),
            pilot,
        }
    }

    /// Replaces the stop at its end by a draft that was rehearsed from there.
    pub fn go_on_by(&mut self, onward: Self) {
        let joint = self.intents.len();
        self.stops.retain(|stop| stop.index < joint);
        self.intents.extend(onward.intents);
        self.trail = [&self.trail[..], &onward.trail[1..]].concat().into();
        self.timeless = self.timeless.min(onward.timeless.saturating_add(joint));
        for mut reserve in onward.reserves {
            reserve.indices = reserve.indices.start + joint..reserve.indices.end + joint;
            self.reserves.push(reserve);
        }
        for mut stop in onward.stops {
            stop.index += joint;
            self.stops.push(stop);
        }
    }

    /// Where its trip ends, or else its trail.
    pub fn end(&self) -> Vec3 {
        self.trail[self.goal.unwrap_or(self.trail.len() - 1)]
    }

    /// Its trail, up to where it slows down at the end.
    pub fn route(&self, radius: f64) -> Option<Booking> {
        let end = self.trail[self.trail.len() - 1];
        let is_far = |feet: &Vec3| feet.distance(end) > KEPT_CLEAR * radius;
        let last = self.trail.iter().rposition(is_far)?;
        Some(Booking::new(self.trail[..=last].into(), 0.0, [None, None]).reserving(&self.reserves))
    }

    pub fn is_timeless(&self) -> bool {
        self.timeless == usize::MAX
    }

    /// For a draft that may have ended at somebody's back, where it need not wait.
    pub fn leave_end_out(&mut self) {
        let (end, has_arrived) = (self.intents.len(), self.pilot.status == Status::Arrived);
        self.stops.retain(|stop| stop.index < end || has_arrived);
    }

    /// Whether it ends short of its goal, about where it began.
    pub fn is_stalled(&self, radius: f64) -> bool {
        !self.pilot.has_finished() && self.trail[0].distance(self.end()) < KEPT_CLEAR * radius
    }

    /// Whether it only stands where it is.
    pub fn is_idle(&self) -> bool {
        let is_idle = |intent: &Intent| intent.with_camera_yaw(0.0) == Intent::default();
        self.intents.iter().all(is_idle) && self.trail.iter().all(|feet| *feet == self.trail[0])
    }
}
