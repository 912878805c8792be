//! Turns the next items of a pilot's path into input.

use super::{start_of, Company, LegKind, Pilot, Status};
use crate::{
    plan::{
        navigation::{
            itinerary::{Leg, Task},
            Destination,
        },
        simulator::{intents_of, Run, Simulator, Spot, Stance},
    },
    rules::Motion,
    world::{Clock, LONGEST_ROUND},
};

/// After this many seconds behind a loose body, it looks for another way.
const PATIENCE: f64 = 2.0;
/// And after this many on a wall or a ladder, behind someone who does not move on.
const PATIENCE_ON_HOLD: f64 = 8.0;
/// The most legs in a row that may get no further along the path.
const MOST_IDLE_LEGS: u32 = 12;

impl Pilot {
    pub(super) fn plan_leg(
        &mut self,
        simulator: &mut Simulator,
        company: Option<Company>,
        start: &Run,
    ) {
        if matches!(self.items[0].task, Task::Pass(spot) if simulator.is_at(start, spot, 0.2 * simulator.scale.cell))
            && start.motion.mode.is_grounded()
        {
            self.done_by_leg = 1;
            return;
        }
        if company.is_some() && (simulator.is_standing(start) || self.signal.passage.is_none()) {
            self.look_for_passage(simulator, start.clock.now);
        }
        let walks = self
            .items
            .iter()
            .take_while(|item| item.spot().is_some())
            .count();
        let next_play = self.items.get(walks).and_then(|item| match &item.task {
            Task::Play(play) => Some((&**play, item.period > 0.0)),
            _ => None,
        });
        let in_stride = next_play.filter(|(play, is_timed)| {
            (1..=4).contains(&walks)
                && start.motion.mode.is_grounded()
                && simulator.is_at(start, play.from.spot, 2.5 * simulator.scale.cell)
                && (!is_timed || simulator.is_moment_for(play, start.clock.now))
        });
        let leg = match (
            in_stride.and_then(|(play, _)| simulator.play_in_stride(start, play, self.may_die)),
            next_play,
        ) {
            (Some(run), _) => Leg::Go(run, walks + 1),
            (_, Some((play, _)))
                if walks == 0 && simulator.stance_of(&start.motion) == Some(play.from.stance) =>
            {
                simulator.manoeuvre_leg(start, &self.items, play, self.may_die)
            }
            _ if walks > 0 && start.motion.mode.is_grounded() => {
                simulator.walking_leg(start, &self.items, walks, &self.preferences)
            }
            _ => Leg::Failed,
        };
        let rest = next_play
            .filter(|_| walks == 0)
            .map(|(play, _)| play.from.spot);
        if !matches!(leg, Leg::Go(_, done) if walks == 0 || done > walks) {
            self.signal.plea = None;
        }
        match leg {
            Leg::Go(run, done) if walks == 0 || done > walks => {
                self.begin_manoeuvre(simulator, company, start, run, done)
            }
            Leg::Go(run, done) => self.begin_leg(simulator, run, done, LegKind::Walk),
            Leg::Vault(done, run) => self.begin_leg(simulator, run, done, LegKind::Manoeuvre),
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
        if company.is_none_or(|company| self.take_turn(simulator, company, start, &run)) {
            self.begin_leg(simulator, run, done, LegKind::Manoeuvre);
        } else if simulator.is_standing(start) {
            self.wait(simulator, start, None);
            self.waited = 0.0;
        } else if self.waited < PATIENCE_ON_HOLD {
            self.wait(simulator, start, None);
        } else {
            self.give_up_path();
        }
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
        self.adopt(simulator, run, 0, LegKind::Wait);
    }

    pub(super) fn adopt(&mut self, simulator: &Simulator, run: Run, done: usize, kind: LegKind) {
        self.landing = Some(simulator.spot_of(&run));
        self.plan
            .extend(intents_of(&run.steps).zip(run.trail.iter().flatten().copied()));
        (self.done_by_leg, self.leg) = (done, kind);
    }

    /// For a body in the air that has no plan.
    pub(super) fn recover(&mut self, simulator: &mut Simulator, start: &Run) {
        let is_near = |spot: &Spot| {
            spot.at(simulator.world, start.clock.now)
                .distance(start.feet())
                < 2.0 * simulator.scale.range
        };
        let landing = self.landing.filter(is_near);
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
