//! A goal that others must pass through, as where a jump comes down. It may never be free for good, and a
//! body that was booked to stay there would close the way long before it came. So it only visits the goal.

use super::{
    super::{Pilot, Status},
    draft::Draft,
    Desk,
};
use crate::{avoidance::Hop, math::Vec3, plan::simulator::Run};

/// It only visits a goal that so many must pass. Fewer have soon gone by.
const STREAM: usize = 2;
/// For so many seconds of waiting, it leaves its goal by the nearest way.
const TURNING_BACK: f64 = 1.0;

impl Desk<'_, '_> {
    /// A draft of its own trip, and on to a passing place if it would hold others up at its goal.
    pub(super) fn draft_trip(&mut self, start: Run, leaps: bool) -> Draft {
        let mut draft = self.rehearse(self.understudy(), start, leaps);
        if let Some(onward) = self.way_on_from_goal(&mut draft) {
            draft.go_on_by(onward);
        }
        draft
    }

    fn way_on_from_goal(&mut self, draft: &mut Draft) -> Option<Draft> {
        (draft.pilot.status == Status::Arrived && !draft.is_idle()).then_some(())?;
        let stop = draft.stops.last_mut();
        let stop = stop.filter(|stop| Some(stop.index) == draft.goal)?;
        let (there, hop) = (
            stop.run.clone(),
            stop.hop(self.simulator, &self.pilot.preferences),
        );
        let feet = there.motion.tilt.to_own(stop.run.feet());
        (self.count_held_up(&draft.pilot, feet, hop) >= STREAM).then_some(())?;
        // Turning back may meet those who follow it, so after a wait it mostly tries to go on.
        let may_turn_back = self.waited() < TURNING_BACK || self.passenger.tries.is_multiple_of(3);
        let start = draft.trail[0];
        let is_onward = |at: Vec3| (at - feet).dot(feet - start) > 0.0;
        let at = self.refuge(&there, false, |at| may_turn_back || is_onward(at))?;
        let understudy = self.bound_for(draft.pilot.clone(), at);
        Some(self.rehearse(understudy, there, false))
    }

    /// Of those who are bound elsewhere, by a pilot that stood at its goal.
    fn count_held_up(&self, pilot: &Pilot, feet: Vec3, hop: Option<Hop>) -> usize {
        let radius = self.simulator.rules.hull.radius;
        let others = self.table.held_up_at(feet, hop);
        others
            .filter(|other| !pilot.shares_goal(other.signal.goal, radius + other.hull.radius))
            .count()
    }

    /// Whether it has been at its goal, and should not go back there yet.
    pub(super) fn stands_aside(&self) -> bool {
        let (pilot, tilt) = (&*self.pilot, self.here.motion.tilt);
        let is_needed = |goal: Vec3| self.count_held_up(pilot, tilt.to_own(goal), None) > 0;
        self.passenger.arrived_for == Some(pilot.destination)
            && pilot.target.is_none()
            && pilot.signal.goal.is_some_and(is_needed)
    }
}
