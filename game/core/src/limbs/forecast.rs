//! Plays a flight ahead by the body's own rules, to learn how it will really end.

use crate::{
    math::Vec3,
    motor::Scratch,
    rules::{Intent, Mode, Motion, MovementState, Outcome, Rules, Surroundings},
    world::{Clock, World},
};
use std::collections::VecDeque;

/// How far ahead it looks, in seconds.
pub(super) const HORIZON: f64 = 0.5;
/// It starts again when the body is this share of its height from where it was to be.
const MOST_ASTRAY: f64 = 0.02;
/// The most ticks that are played for one frame.
const MOST_TICKS: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touchdown {
    Ground,
    Ledge,
    /// Anything else that is taken hold of.
    Wall,
}

/// The end of a flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrival {
    /// By the world's clock.
    pub time: f64,
    pub on: Touchdown,
    /// In the world.
    pub feet: Vec3,
    /// Out of the surface, in the body's own frame.
    pub normal: Vec3,
}

/// While the body goes as foreseen, each tick costs one more.
#[derive(Clone, Debug, Default)]
pub struct Forecast {
    /// The time and the feet after each tick that has been played ahead.
    path: VecDeque<(f64, Vec3)>,
    /// After the last of those.
    motion: Motion,
    intent: Intent,
    arrival: Option<Arrival>,
    outcome: Outcome,
}

impl Forecast {
    /// How the body's flight ends within the horizon, if it goes on being asked the same.
    pub fn arrival(
        &mut self,
        (rules, motion, intent): (&Rules, &Motion, &Intent),
        (world, clock): (&World, Clock),
        scratch: &mut Scratch,
    ) -> Option<Arrival> {
        let dt = clock.now - clock.before;
        let is_flying = motion.mode.is_airborne() && motion.state() != MovementState::Swimming;
        if !is_flying || dt <= 0.0 {
            self.path.clear();
            return None;
        }
        let is_past = |(time, _): &(f64, Vec3)| *time < clock.now - 0.5 * dt;
        while self.path.front().is_some_and(is_past) {
            self.path.pop_front();
        }
        // A change of the stick shows in the path soon enough.
        let buttons = |intent: &Intent| (intent.jump_held, intent.held);
        let is_on_path = self
            .path
            .front()
            .is_some_and(|(_, feet)| feet.distance(motion.feet) < MOST_ASTRAY * rules.hull.height);
        if !is_on_path || buttons(intent) != buttons(&self.intent) {
            self.path.clear();
            self.path.push_back((clock.now, motion.feet));
            self.motion.clone_from(motion);
            (self.intent, self.arrival) = (intent.without_presses(), None);
        }
        for _ in 0..MOST_TICKS {
            let (before, _) = *self.path.back()?;
            let now = before + dt;
            if self.arrival.is_some() || before >= clock.now + HORIZON {
                break;
            }
            let clock = Clock { before, now };
            let around = Surroundings { world, clock, dt };
            let (motion, outcome) = (&mut self.motion, &mut self.outcome);
            rules.tick(motion, &self.intent, around, scratch, outcome);
            self.path.push_back((now, motion.feet));
            self.arrival = arrival_of(motion, now);
        }
        self.arrival
    }
}

fn arrival_of(motion: &Motion, time: f64) -> Option<Arrival> {
    let (on, normal) = match (motion.mode, motion.state()) {
        (Mode::Ground(ground), _) => (Touchdown::Ground, ground.normal),
        (Mode::Slide(slope), _) => (Touchdown::Ground, slope.normal),
        (Mode::Hold(face), MovementState::Hanging) => (Touchdown::Ledge, face.normal),
        (Mode::Hold(wall), MovementState::Climbing) => (Touchdown::Wall, wall.normal),
        (Mode::Ladder(_) | Mode::Mantle(_), _) => (Touchdown::Wall, -motion.facing),
        _ => return None,
    };
    Some(Arrival {
        time,
        on,
        feet: motion.feet,
        normal,
    })
}
