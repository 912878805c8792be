//! Which leg comes next: a walk, a manoeuvre, or several in one go over ice.

use super::{
    itinerary::{Item, Itinerary, Leg, Purpose, Task},
    Preferences,
};
use crate::{
    plan::simulator::{Run, Simulator, Stance, Steer},
    rules::Intent,
};

/// The most legs, and seconds, that are played in one go to save stopping on ice.
const MOST_SLIDING: (usize, f64) = (8, 5.0);
/// The most seconds of a path that one straight swim is tried for.
const LONGEST_STRAIGHT: f64 = 8.0;

impl Simulator<'_> {
    /// Whether an item is only a place to walk by, and the body is there.
    pub(super) fn has_passed(&self, run: &Run, item: &Item) -> bool {
        matches!(item.task, Task::Pass(spot) if self.is_at(run, spot, 0.2 * self.scale.cell))
            && run.motion.mode.is_grounded()
    }

    /// The leg for the first of some items. A body that is given no other after it comes to no harm.
    pub(super) fn leg(
        &mut self,
        start: &Run,
        items: &Itinerary,
        preferences: &Preferences,
        may_die: bool,
    ) -> Leg {
        let leg = self.single_leg(start, items, preferences, may_die);
        let Leg::Go(run, done) = &leg else {
            return leg;
        };
        let plays_later = || items.iter().skip(*done).any(|item| item.spot().is_none());
        if !self.coasting(run).1 || may_die || !plays_later() {
            return leg;
        }
        self.may_slide = true;
        let sliding = self.legs_over_ice(start, items.clone(), preferences);
        self.may_slide = false;
        sliding.unwrap_or(leg)
    }

    /// Legs with no stop between them, up to the first manoeuvre after which the body could stop.
    fn legs_over_ice(
        &mut self,
        start: &Run,
        mut items: Itinerary,
        preferences: &Preferences,
    ) -> Option<Leg> {
        let (mut run, count) = (start.clone(), items.len());
        for _ in 0..MOST_SLIDING.0 {
            while self.has_passed(&run, items.front()?) {
                items.pop_front();
            }
            let Leg::Go(next, done) = self.single_leg(&run, &items, preferences, false) else {
                return None;
            };
            (next.clock.now - start.clock.now < MOST_SLIDING.1).then_some(())?;
            let has_played = items.drain(..done).any(|item| item.spot().is_none());
            run = next;
            if has_played && !self.coasting(&run).1 {
                return Some(Leg::Go(run, count - items.len()));
            }
        }
        None
    }

    fn single_leg(
        &mut self,
        start: &Run,
        items: &Itinerary,
        preferences: &Preferences,
        may_die: bool,
    ) -> Leg {
        let walks = items
            .iter()
            .take_while(|item| item.spot().is_some())
            .count();
        let next_play = items.get(walks).and_then(|item| match &item.task {
            Task::Play(play) => Some((&**play, item.period > 0.0)),
            _ => None,
        });
        if let Some(leg) = self.straight_leg(start, items, preferences) {
            return leg;
        }
        let in_stride = next_play.filter(|(play, is_timed)| {
            (1..=4).contains(&walks)
                && start.motion.mode.is_grounded()
                && self.is_at(start, play.from.spot, 2.5 * self.scale.cell)
                && (!is_timed || self.is_moment_for(play, start.clock.now))
        });
        let in_stride = in_stride.and_then(|(play, _)| self.play_in_stride(start, play, may_die));
        match (in_stride, next_play) {
            (Some(run), _) => Leg::Go(run, walks + 1),
            (_, Some((play, _)))
                if walks == 0 && self.stance_of(&start.motion) == Some(play.from.stance) =>
            {
                self.manoeuvre_leg(start, items, play, may_die)
            }
            _ if walks > 0 && start.motion.mode.is_grounded() => {
                self.walking_leg(start, items, walks, preferences)
            }
            _ => Leg::Failed,
        }
    }

    /// The map's places in water or on a spring are a stroke or a bounce apart. Steering straight for
    /// where the path leaves them may do for all.
    fn straight_leg(
        &mut self,
        start: &Run,
        items: &Itinerary,
        preferences: &Preferences,
    ) -> Option<Leg> {
        let stance = self.stance_of(&start.motion)?;
        matches!(stance, Stance::Bouncing | Stance::InMove(_)).then_some(())?;
        let plays = items.iter().map_while(|item| match &item.task {
            Task::Play(play) if item.period == 0.0 => Some(play),
            _ => None,
        });
        let mut seconds = 0.0;
        let (last, play) = plays.enumerate().find(|(_, play)| {
            seconds += play.manoeuvre.seconds;
            !matches!(&play.purpose, Purpose::Reach(to) if to.stance == stance)
        })?;
        let (aim, mut run) = (play.manoeuvre.landing, start.clone());
        let line = [start.feet(), aim.at(self.world, start.clock.now)];
        (last > 0 && seconds < LONGEST_STRAIGHT && preferences.zone_across(line).is_none())
            .then_some(())?;
        while self.fly(&mut run, Steer::Home(aim, Intent::default()))? == stance {
            (run.clock.now - start.clock.now < seconds).then_some(())?;
        }
        self.loosen_stick(&mut run)?;
        Some(Leg::Go(self.accepted(run, play, true, false)?, last + 1))
    }

    /// Whether a leg may end with a body that stands.
    pub(super) fn may_end_leg(&mut self, run: &Run) -> bool {
        self.may_slide && self.coasting(run).1 || self.can_stop(run)
    }
}
