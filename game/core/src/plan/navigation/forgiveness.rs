//! How far a route's jumps may be mistimed.

use crate::{
    math::Vec3,
    plan::simulator::{Course, Run, Simulator, Spot, Stance, Steer},
    rules::{Event, Intent},
};

/// A press is moved by at most this many seconds each way.
const MOST_ERROR: f64 = 0.5;
/// A landing is as good as another that is this many cells off, if it can be walked to.
const NEAR_ENOUGH: f64 = 8.0;

/// The jump of a route that must be timed best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HardestJump {
    /// The seconds within which it may be pressed: at most one.
    pub window: f64,
    /// The feet as it is pressed, and the tick, counted from the route's first.
    pub at: Vec3,
    pub tick: usize,
}

/// None for a route with no jump.
pub fn hardest_jump(course: &Course, start: &Run, intents: &[Intent]) -> Option<HardestJump> {
    course.simulate(|simulator| hardest_of(simulator, start, intents))
}

fn hardest_of(simulator: &mut Simulator, start: &Run, intents: &[Intent]) -> Option<HardestJump> {
    let (mut bodies, mut jumps) = (vec![start.afresh()], Vec::new());
    for (tick, intent) in intents.iter().enumerate() {
        let mut run = bodies[tick].afresh();
        simulator.tick(&mut run, *intent);
        if simulator.outcome.events.contains(&Event::Jumped) {
            jumps.push(tick);
        }
        bodies.push(run);
    }
    let most = simulator.ticks_in(MOST_ERROR) as usize;
    let windows = jumps.into_iter().map(|tick| {
        let end = (tick + 1..bodies.len())
            .find(|end| simulator.stance_of(&bodies[*end].motion).is_some());
        let end = end.unwrap_or(intents.len());
        let jump = Jump {
            script: &intents[tick..end],
            end: &bodies[end],
            is_last: end == intents.len(),
        };
        let early = most_that(most.min(tick), |ticks| {
            jump.works_from(simulator, bodies[tick - ticks].clone())
        });
        // The route may begin with it.
        let early = if early == tick { most } else { early };
        let run_up = intents[tick.saturating_sub(1)]
            .without_presses()
            .with_jump(false);
        let late = most_that(most, |ticks| {
            let mut run = bodies[tick].clone();
            simulator.hold(&mut run, run_up, ticks as u32) && jump.works_from(simulator, run)
        });
        let window = ((early + late + 1) as f64 * simulator.dt).min(2.0 * MOST_ERROR);
        HardestJump {
            window,
            at: bodies[tick].feet(),
            tick,
        }
    });
    windows.min_by(|a, b| a.window.total_cmp(&b.window))
}

/// The largest count up to `most` that `works`, by halving.
fn most_that(most: usize, mut works: impl FnMut(usize) -> bool) -> usize {
    let (mut good, mut bad) = (0, most + 1);
    while bad - good > 1 {
        let middle = (good + bad) / 2;
        *(if works(middle) { &mut good } else { &mut bad }) = middle;
    }
    good
}

/// A route's input from one jump's press until it has a hold again.
struct Jump<'a> {
    script: &'a [Intent],
    end: &'a Run,
    /// The route ends with it, in a sensor.
    is_last: bool,
}

impl Jump<'_> {
    /// With the route's own input or, as a player would, with the stick corrected.
    fn works_from(&self, simulator: &mut Simulator, mut start: Run) -> bool {
        start.entered.clear();
        let (aim, mut run) = (simulator.spot_of(self.end), start.clone());
        let (first, last) = (
            self.script[0].with_press("jump"),
            self.script[self.script.len() - 1],
        );
        let mut has_landed = false;
        for intent in std::iter::once(first).chain(self.script[1..].iter().copied()) {
            has_landed =
                !simulator.hold(&mut run, intent, 1) || simulator.stance_of(&run.motion).is_some();
            if has_landed {
                break;
            }
        }
        if !has_landed {
            simulator.fly(&mut run, Steer::Hold(last.without_presses()));
        }
        self.is_as_good(simulator, &run, aim) || {
            simulator.fly(&mut start, Steer::Home(aim, first.with_jump(true)));
            self.is_as_good(simulator, &start, aim)
        }
    }

    fn is_as_good(&self, simulator: &mut Simulator, run: &Run, aim: Spot) -> bool {
        if self.is_last
            && self
                .end
                .entered
                .iter()
                .any(|sensor| run.entered.contains(sensor))
        {
            return true;
        }
        let (stance, cell) = (simulator.stance_of(&run.motion), simulator.scale.cell);
        let distance = aim.at(simulator.world, run.clock.now).distance(run.feet());
        match (stance, simulator.stance_of(&self.end.motion)) {
            (Some(Stance::Standing), Some(Stance::Standing)) => {
                distance < NEAR_ENOUGH * cell && simulator.can_walk_to(run, aim)
            }
            (Some(now), Some(then)) => {
                distance < if now == then { NEAR_ENOUGH } else { 3.0 } * cell
                    && now != Stance::Standing
            }
            _ => false,
        }
    }
}
