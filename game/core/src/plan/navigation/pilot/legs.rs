//! Turns the next items of a pilot's path into input.

use super::{Pilot, Status};
use crate::{
    plan::{
        navigation::itinerary::{Leg, Task},
        simulator::{intents_of, Run, Simulator, Spot},
    },
    world::LONGEST_ROUND,
};

/// After this many seconds behind a character or a loose body, it looks for another way.
const PATIENCE: f64 = 2.0;
/// The most legs in a row that may get no further along the path.
const MOST_IDLE_LEGS: u32 = 12;

impl Pilot {
    pub(super) fn plan_leg(&mut self, simulator: &mut Simulator, start: &Run) {
        if matches!(self.items[0].task, Task::Pass(spot) if simulator.is_at(start, spot, 0.2 * simulator.scale.cell))
            && start.motion.mode.is_grounded()
        {
            self.done_by_leg = 1;
            return;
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
                simulator.walking_leg(start, &self.items, walks)
            }
            _ => Leg::Failed,
        };
        let rest = next_play
            .filter(|_| walks == 0)
            .map(|(play, _)| play.from.spot);
        match leg {
            Leg::Go(run, done) if self.idle_legs < MOST_IDLE_LEGS => {
                self.idle_legs = if done > 0 { 0 } else { self.idle_legs + 1 };
                self.waited = 0.0;
                self.adopt(simulator, run, done, done <= walks && walks > 0);
            }
            Leg::Wander(run) => {
                self.drop_path();
                self.adopt(simulator, run, 0, true);
            }
            Leg::Wait if self.waited < self.patience() => self.wait(simulator, start, rest),
            Leg::Obstructed if self.waited < PATIENCE => self.wait(simulator, start, None),
            _ => {
                // The body may only have been pushed off its path, so the first failure rules nothing out.
                self.failures.note(self.items[0].suspect);
                self.drop_path();
            }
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

    /// With nowhere to go just now.
    pub(super) fn hold_against_belt(&mut self, simulator: &mut Simulator, start: &Run) {
        let rest = self
            .target
            .and_then(|(target, _)| target.ground)
            .filter(|_| self.status == Status::Arrived);
        let run = simulator.waiting_leg(start, rest, self.last.camera_yaw);
        self.adopt(simulator, run, self.done_by_leg, true);
    }

    fn wait(&mut self, simulator: &mut Simulator, start: &Run, at: Option<Spot>) {
        let run = simulator.waiting_leg(start, at, self.last.camera_yaw);
        self.waited += run.clock.now - start.clock.now;
        self.adopt(simulator, run, 0, true);
    }

    pub(super) fn adopt(&mut self, simulator: &Simulator, run: Run, done: usize, is_walk: bool) {
        self.landing = Some(simulator.spot_of(&run));
        self.plan
            .extend(intents_of(&run.steps).zip(run.trail.iter().flatten().copied()));
        (self.done_by_leg, self.is_leg_a_walk) = (done, is_walk);
    }

    /// For a body in the air that has no plan.
    pub(super) fn recover(&mut self, simulator: &mut Simulator, start: &Run) {
        let is_near = |spot: &Spot| {
            spot.at(simulator.world, start.clock.now)
                .distance(start.feet())
                < 2.0 * simulator.scale.range
        };
        let landing = self.landing.filter(is_near);
        let run = simulator.falling_leg(start, landing, self.last);
        // A manoeuvre that was knocked a little may still have worked.
        let has_worked = !self.is_leg_a_walk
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
            false,
        );
    }
}
