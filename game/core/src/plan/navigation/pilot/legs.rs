//! Turns the next items of a pilot's path into input.

use super::{
    has_lapped, start_of,
    turns::{claim_of, Turn},
    Company, LegKind, Pilot, Status,
};
use crate::{
    math::Vec2,
    plan::{
        navigation::{
            footing::flat,
            itinerary::{Leg, Task},
            Destination,
        },
        simulator::{intents_of, Run, Simulator, Spot, Stance},
    },
    rules::Motion,
    world::{Clock, LONGEST_ROUND},
};
use std::sync::Arc;

/// After this many seconds behind a loose body or in a jam, it looks for another way.
const PATIENCE: f64 = 2.0;
/// And after this many on a wall or a ladder, behind someone who does not move on.
const PATIENCE_ON_HOLD: f64 = 1.5;
/// Nobody can make way there, so it expects to wait this many seconds more.
const JAM_ON_HOLD: f64 = 10.0;
/// And after this many in which its turn has not come.
const PATIENCE_IN_QUEUE: f64 = 3.0;
/// A jam is taken to lie over so many items of a path.
const JAMMED_ITEMS: usize = 6;
/// The most legs in a row that may get no further along the path.
const MOST_IDLE_LEGS: u32 = 12;

impl Pilot {
    pub(super) fn plan_leg(
        &mut self,
        simulator: &mut Simulator,
        company: Option<Company>,
        start: &Run,
    ) {
        if simulator.has_passed(start, &self.items[0]) {
            self.done_by_leg = 1;
            return;
        }
        if company.is_some() && (simulator.is_standing(start) || self.signal.passage.is_none()) {
            self.look_for_passage(simulator, start.clock.now);
        }
        if company.is_some_and(|company| self.goes_on_waiting(simulator, company, start)) {
            return;
        }
        let leg = simulator.leg(start, &self.items, &self.preferences, self.may_die);
        let rest = match &self.items[0].task {
            Task::Play(play) => Some(play.from.spot),
            _ => None,
        };
        let is_walk = |done: usize| {
            self.items
                .iter()
                .take(done.max(1))
                .all(|item| item.spot().is_some())
        };
        match leg {
            Leg::Go(run, done) if !is_walk(done) => {
                self.begin_manoeuvre(simulator, company, start, run, done)
            }
            Leg::Go(run, done) => self.begin_leg(simulator, run, done, LegKind::Walk),
            // Where it has been pushed off its path, a new one is better than a jump back to it.
            Leg::Vault(..) if self.displaced_at.is_some() && !simulator.is_2d() => self.drop_path(),
            // It brushes someone who has not moved in all this time.
            Leg::Vault(done, run) if self.queued > PATIENCE => {
                self.queued = 0.0;
                self.begin_leg(simulator, run, done, LegKind::Manoeuvre);
            }
            Leg::Vault(done, run) | Leg::Stoop(done, run) => {
                self.begin_manoeuvre(simulator, company, start, run, done)
            }
            Leg::Wander(run) => {
                self.drop_path();
                self.adopt(simulator, run, 0, LegKind::Walk);
            }
            Leg::Push(run) => {
                self.drop_path();
                self.adopt(simulator, run, 0, LegKind::Wait);
            }
            Leg::Wait if self.waited < self.patience() => self.wait(simulator, start, rest),
            Leg::Obstructed if self.waited < PATIENCE => self.wait(simulator, start, None),
            _ => self.give_up_path(),
        }
    }

    /// The seconds for which the first item is waited for.
    fn patience(&self) -> f64 {
        let is_between_platforms = matches!(&self.items[0].task, Task::Play(play)
            if [play.from.spot, play.manoeuvre.landing].iter().all(|spot| spot.platform != Default::default()));
        // Two platforms may take many rounds to meet.
        if is_between_platforms {
            return 2.0 * LONGEST_ROUND;
        }
        let periods = self.items.iter().take(2).map(|item| item.period);
        1.2 * periods.fold(0.0, f64::max) + 1.0
    }

    fn begin_manoeuvre(
        &mut self,
        simulator: &mut Simulator,
        company: Option<Company>,
        start: &Run,
        run: Run,
        done: usize,
    ) {
        let Some(company) = company else {
            return self.begin_leg(simulator, run, done, LegKind::Manoeuvre);
        };
        let (turn, claim) = self.take_turn(simulator, company, start, &run);
        match turn {
            Turn::Go => {
                self.queued = 0.0;
                self.begin_leg(simulator, run, done, LegKind::Manoeuvre);
            }
            Turn::Announce => {
                let (mut pause, idle) = (start.clone(), self.idle_intent());
                simulator.tick(&mut pause, idle);
                self.adopt(simulator, pause, 0, LegKind::Wait);
            }
            Turn::Wait if simulator.is_standing(start) => self.wait_for_turn(simulator, start),
            Turn::Wait if self.waited < PATIENCE_ON_HOLD => self.wait(simulator, start, None),
            Turn::Wait => self.look_for_quieter_way(JAM_ON_HOLD),
        }
        if !self.plan.is_empty() {
            self.signal.claim = Some(Arc::new(claim));
        }
    }

    /// True if it has asked for room that is still not free, so that there is nothing new to plan.
    fn goes_on_waiting(
        &mut self,
        simulator: &mut Simulator,
        company: Company,
        start: &Run,
    ) -> bool {
        let is_fixed = self.items.iter().take(5).all(|item| item.period == 0.0);
        let asked = self.signal.claim.clone().filter(|claim| {
            claim.taken_at.is_none()
                && self.queued <= PATIENCE
                && is_fixed
                && simulator.is_standing(start)
                && flat(start.motion.velocity) == Vec2::ZERO
                && claim.trail[0].0.distance(start.feet()) < simulator.rules.hull.radius
                && self.must_wait(simulator, company, (&start.motion, start.clock.now), claim)
        });
        if asked.is_some() {
            self.wait_for_turn(simulator, start);
            self.signal.claim = asked.filter(|_| !self.plan.is_empty());
            return true;
        }
        false
    }

    fn wait_for_turn(&mut self, simulator: &mut Simulator, start: &Run) {
        self.waited = 0.0;
        self.wait(simulator, start, None);
        self.queued += std::mem::take(&mut self.waited);
        if self.queued > PATIENCE_IN_QUEUE {
            self.look_for_quieter_way(self.queued);
        }
    }

    /// So many seconds of `waiting` for others count against its next jump or climb.
    fn look_for_quieter_way(&mut self, waiting: f64) {
        if let Some(link) = self.items.iter().find(|item| item.spot().is_none()) {
            *self.failures.waits.entry(link.suspect).or_default() += waiting as f32;
        }
        self.queued = 0.0;
        self.drop_path();
    }

    /// True if it has just stood in a jam for so long that it counts that against the next of its path.
    /// It `had_stayed` for so many seconds at the last call.
    pub(super) fn go_round_jam(&mut self, had_stayed: f64) -> bool {
        let is_due = has_lapped(had_stayed, self.avoider.stayed(), PATIENCE);
        if is_due {
            for item in self.items.iter().take(JAMMED_ITEMS) {
                *self.failures.waits.entry(item.suspect).or_default() += PATIENCE as f32;
            }
            self.drop_path();
        }
        is_due
    }

    fn begin_leg(&mut self, simulator: &Simulator, run: Run, done: usize, kind: LegKind) {
        if self.idle_legs >= MOST_IDLE_LEGS {
            return self.give_up_path();
        }
        self.idle_legs = if done > 0 { 0 } else { self.idle_legs + 1 };
        self.waited = 0.0;
        self.adopt(simulator, run, done, kind);
    }

    /// A path is not to blame where the body has left it to get past someone. It may also have been
    /// pushed off, so the first failure rules nothing out.
    fn give_up_path(&mut self) {
        if self.displaced_at.is_none() {
            self.failures.note(self.items[0].suspect);
        }
        self.drop_path();
    }

    /// With nowhere to go just now, on a belt or in water.
    pub(super) fn keep_place(&mut self, simulator: &mut Simulator, motion: &Motion, clock: Clock) {
        let target = self
            .target
            .map(|(target, _)| target)
            .filter(|_| self.status == Status::Arrived);
        let run = match (simulator.stance_of(motion), self.destination) {
            (Some(Stance::InMove(_)), Destination::Point { at, .. }) if target.is_some() => {
                simulator.treading_leg(&start_of(motion, clock), at)
            }
            _ if simulator.is_conveyed(motion) => {
                let rest = target.and_then(|target| target.ground);
                Some(simulator.belt_leg(&start_of(motion, clock), rest))
            }
            _ => None,
        };
        if let Some(run) = run {
            self.adopt(simulator, run, self.done_by_leg, LegKind::Wait);
        }
    }

    fn wait(&mut self, simulator: &mut Simulator, start: &Run, at: Option<Spot>) {
        let run = simulator.waiting_leg(start, at, self.last.camera_yaw);
        self.waited += run.clock.now - start.clock.now;
        // On its way to where it waits, it must mind others.
        let is_far = at.is_some_and(|at| !simulator.is_at(start, at, simulator.scale.cell));
        let walks = is_far && simulator.is_standing(start) && simulator.is_standing(&run);
        self.adopt(
            simulator,
            run,
            0,
            if walks { LegKind::Walk } else { LegKind::Wait },
        );
    }

    pub(super) fn adopt(&mut self, simulator: &Simulator, run: Run, done: usize, kind: LegKind) {
        self.landing = Some(simulator.spot_of(&run));
        let claim = || {
            Arc::new(claim_of(
                simulator,
                &run,
                Some(run.clock.now - f64::from(run.ticks()) * simulator.dt),
            ))
        };
        self.signal.claim = (kind == LegKind::Manoeuvre && self.has_company).then(claim);
        self.avoider.think_again();
        self.plan
            .extend(intents_of(&run.steps).zip(run.trail.iter().flatten().copied()));
        (self.done_by_leg, self.leg) = (done, kind);
        let last = done.checked_sub(1).and_then(|last| self.items.get(last));
        self.is_last_leg = last.is_some_and(|item| matches!(item.task, Task::Stop(..)));
    }

    /// For a body in the air that has no plan.
    pub(super) fn recover(&mut self, simulator: &mut Simulator, start: &Run) {
        let is_near = |spot: &Spot| {
            spot.at(simulator.world, start.clock.now)
                .distance(start.feet())
                < 2.0 * simulator.scale.range
        };
        // One that has swerved off a bump comes down before it turns back again, if that is safe.
        let is_shaky = self.leg == LegKind::Walk && self.has_just_turned_back(start.clock.now);
        let landing = self.landing.filter(|spot| is_near(spot) && !is_shaky);
        let run = simulator
            .among_characters(|simulator| simulator.falling_leg(start, landing, self.last));
        // A manoeuvre that was knocked a little may still have worked.
        let has_worked = self.leg == LegKind::Manoeuvre
            && landing.is_some_and(|spot| simulator.is_at(&run, spot, simulator.scale.cell));
        let played = self
            .items
            .iter()
            .take(5)
            .position(|item| item.spot().is_none());
        self.adopt(
            simulator,
            run,
            played.filter(|_| has_worked).map_or(0, |index| index + 1),
            LegKind::Manoeuvre,
        );
    }
}
