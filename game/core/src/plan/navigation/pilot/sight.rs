//! A tick of a pilot that keeps no timetable: alone, or among others in 3D.

use super::{start_of, Company, LegKind, Pilot};
use crate::{
    plan::{map::Map, simulator::Simulator},
    rules::{Intent, Motion},
    world::Clock,
};

impl Pilot {
    /// Plans leg by leg, and swerves round whoever it sees. Returns the input for a tick that has no plan.
    pub(super) fn steer_by_sight(
        &mut self,
        company: Option<Company>,
        simulator: &mut Simulator,
        map: &Map,
        (motion, clock): (&Motion, Clock),
        budget: u64,
    ) -> Intent {
        self.has_company = company.is_some();
        self.note_stride(motion, clock.now);
        if let Some(company) = company {
            self.yield_turn(simulator, company, motion, clock.now);
            self.rejoin_path(simulator, motion, clock);
        }
        let is_on_loose_body = self.plan.is_empty() && simulator.is_on_loose_body(motion);
        let stepping_off = self
            .target
            .filter(|_| is_on_loose_body)
            .and_then(|(target, _)| {
                simulator.stick_off_sliding_body(&start_of(motion, clock), target.bounds.centre())
            });
        if self.plan.is_empty() && self.astray.is_none() && stepping_off.is_none() {
            self.items
                .drain(..std::mem::take(&mut self.done_by_leg).min(self.items.len()));
            if simulator.stance_of(motion).is_none() {
                self.recover(simulator, &start_of(motion, clock));
            } else if budget > 0 && self.may_plan(clock.now) {
                self.thought_at = clock.now;
                if let Some(walk) = self.think(simulator, map, (motion, clock), budget) {
                    self.adopt(simulator, walk, 1, LegKind::Walk);
                }
                self.plan_legs(simulator, company, (motion, clock));
            }
            if self.plan.is_empty() {
                self.keep_place(simulator, motion, clock);
            }
        }
        self.end_retreat_if_over(clock.now);
        // Making way cannot wait, so it is not counted against planning.
        let (work, had_stayed) = (simulator.work, self.avoider.stayed());
        let swerve = company.and_then(|company| self.avoid(simulator, company, motion, clock));
        simulator.work = work;
        let is_penned = budget > 0 && self.is_due_to_break_out(had_stayed);
        if let Some(company) = company.filter(|_| is_penned) {
            self.break_out(simulator, (company, map), &start_of(motion, clock));
        }
        let unplanned = swerve.unwrap_or(self.idle_intent());
        stepping_off.unwrap_or_else(|| self.steadied(simulator, motion, clock.now, unplanned))
    }

    fn plan_legs(
        &mut self,
        simulator: &mut Simulator,
        company: Option<Company>,
        (motion, clock): (&Motion, Clock),
    ) {
        // A leg of no ticks only finds that the body is there already.
        while self.plan.is_empty() && !self.items.is_empty() {
            self.items.drain(..std::mem::take(&mut self.done_by_leg));
            if !self.items.is_empty() {
                self.plan_leg(simulator, company, &start_of(motion, clock));
            }
        }
    }
}
