//! Turns the next items of a pilot's path into input.

use super::{Pilot, Status};
use crate::{
    map::{intents_of, Player, Run, Spot},
    navigation::itinerary::{Leg, Task},
    world::LONGEST_ROUND,
};

/// After this many seconds behind a character or a loose body, it looks for another way.
const PATIENCE: f64 = 2.0;
/// The most legs in a row that may get no further along the path.
const MOST_IDLE_LEGS: u32 = 12;

impl Pilot {
    pub(super) fn plan_leg(&mut self, player: &mut Player, start: &Run) {
        if matches!(self.items[0].task, Task::Pass(spot) if player.is_at(start, spot, 0.2 * player.scale.cell))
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
                && player.is_at(start, play.from.spot, 2.5 * player.scale.cell)
                && (!is_timed || player.is_moment_for(play, start.clock.now))
        });
        let leg = match (
            in_stride.and_then(|(play, _)| player.play_in_stride(start, play, self.may_die)),
            next_play,
        ) {
            (Some(run), _) => Leg::Go(run, walks + 1),
            (_, Some((play, _)))
                if walks == 0 && player.stance_of(&start.motion) == Some(play.from.stance) =>
            {
                player.manoeuvre_leg(start, &self.items, play, self.may_die)
            }
            _ if walks > 0 && start.motion.mode.is_grounded() => {
                player.walking_leg(start, &self.items, walks)
            }
            _ => Leg::Failed,
        };
        let period = self
            .items
            .iter()
            .take(2)
            .map(|item| item.period)
            .fold(0.0, f64::max);
        // Two platforms may take many rounds to meet.
        let is_between_platforms = next_play.is_some_and(|(play, _)| {
            walks == 0
                && [play.from.spot, play.manoeuvre.landing]
                    .iter()
                    .all(|spot| spot.platform != Default::default())
        });
        let patience = if is_between_platforms {
            2.0 * LONGEST_ROUND
        } else {
            1.2 * period + 1.0
        };
        let rest = next_play
            .filter(|_| walks == 0)
            .map(|(play, _)| play.from.spot);
        match leg {
            Leg::Go(run, done) if self.idle_legs < MOST_IDLE_LEGS => {
                self.idle_legs = if done > 0 { 0 } else { self.idle_legs + 1 };
                self.waited = 0.0;
                self.adopt(player, run, done, done <= walks && walks > 0);
            }
            Leg::Wander(run) => {
                self.drop_path();
                self.adopt(player, run, 0, true);
            }
            Leg::Wait if self.waited < patience => self.wait(player, start, rest),
            Leg::Obstructed if self.waited < PATIENCE => self.wait(player, start, None),
            _ => {
                // The body may only have been pushed off its path, so the first failure rules nothing out.
                self.failures.note(self.items[0].suspect);
                self.drop_path();
            }
        }
    }

    /// With nowhere to go just now.
    pub(super) fn hold_against_belt(&mut self, player: &mut Player, start: &Run) {
        let rest = self
            .target
            .and_then(|(target, _)| target.ground)
            .filter(|_| self.status == Status::Arrived);
        let run = player.waiting_leg(start, rest, self.last.camera_yaw);
        self.adopt(player, run, self.done_by_leg, true);
    }

    fn wait(&mut self, player: &mut Player, start: &Run, at: Option<Spot>) {
        let run = player.waiting_leg(start, at, self.last.camera_yaw);
        self.waited += run.clock.now - start.clock.now;
        self.adopt(player, run, 0, true);
    }

    pub(super) fn adopt(&mut self, player: &Player, run: Run, done: usize, is_walk: bool) {
        self.landing = Some(player.spot_of(&run));
        self.plan
            .extend(intents_of(&run.steps).zip(run.trail.iter().flatten().copied()));
        (self.done_by_leg, self.is_leg_a_walk) = (done, is_walk);
    }

    /// For a body in the air that has no plan.
    pub(super) fn recover(&mut self, player: &mut Player, start: &Run) {
        let is_near = |spot: &Spot| {
            spot.at(player.world, start.clock.now)
                .distance(start.feet())
                < 2.0 * player.scale.range
        };
        let landing = self.landing.filter(is_near);
        let run = player.falling_leg(start, landing, self.last);
        // A manoeuvre that was knocked a little may still have worked.
        let has_worked = !self.is_leg_a_walk
            && landing.is_some_and(|spot| player.is_at(&run, spot, player.scale.cell));
        let played = self
            .items
            .iter()
            .take(5)
            .position(|item| item.spot().is_none());
        self.adopt(
            player,
            run,
            played.filter(|_| has_worked).map_or(0, |index| index + 1),
            false,
        );
    }
}
