//! Finds when a body that the stick does not steer must press its buttons.

use super::{
    limit::Limit,
    simulator::{Course, Run, Simulator},
};
use crate::{
    math::Vec3,
    rules::Intent,
    world::{NodeId, LONGEST_ROUND},
};
use rustc_hash::FxHashSet;
use std::ops::ControlFlow;

/// It first tries to press only this often, in seconds. A track that needs finer timing defeats it.
const BEAT: f64 = 0.1;
/// On a track, falling this far behind home, in metres, is a crash.
const STUMBLE: f64 = 0.05;
/// The most beats that it tries for one stretch of a track.
const PATIENCE: usize = 100_000;

/// Breaks with whether the body has arrived, or has failed.
type Judge<'a> = &'a mut dyn FnMut(&Run) -> ControlFlow<bool>;

/// The input that takes a runner from `start` to the floor at `rest`, touching no wall.
pub fn plan_run(simulator: &mut Simulator, start: &Run, rest: Vec3) -> Option<Vec<Intent>> {
    let way = start.motion.heading.x.signum();
    let lag = |run: &Run| (run.motion.home.x - run.feet().x) * way;
    let first_lag = lag(start).max(0.0);
    let judge = &mut |run: &Run| {
        let past = (run.feet().x - rest.x) * way;
        if lag(run) > first_lag + STUMBLE {
            ControlFlow::Break(false)
        } else if past >= 0.0 {
            let is_level = (run.feet().y - rest.y).abs() < 0.1 + 1.1 * past;
            ControlFlow::Break(run.motion.mode.is_grounded() && is_level)
        } else {
            ControlFlow::Continue(())
        }
    };
    let choices = [Intent::default(), Intent::default().with_press("jump")];
    let mut beats = 0..PATIENCE;
    let poll = &mut |_| beats.next().map(drop).ok_or(Limit::Time);
    search(simulator, start, (BEAT, &choices), judge, poll).ok()
}

/// The input that takes such a body into any of some sensors. `see` is shown the feet after each tick, and
/// `poll` is told the work so far.
pub fn run_into(
    course: &Course,
    start: &Run,
    sensors: &[NodeId],
    mut see: impl FnMut(Vec3),
    poll: &mut dyn FnMut(u64) -> Result<(), Limit>,
) -> Result<Vec<Intent>, Limit> {
    let buttons = course.rules.moves.infos().flat_map(|info| info.buttons);
    let mut choices = vec![Intent::default(), Intent::default().with_press("jump")];
    choices.extend(buttons.map(|button| Intent::default().with_button(button.name, true)));
    let level = course.bounds.grown(course.scale.range + course.scale.reach);
    let crossing = level.half().length() / course.rules.mover.top_speed().max(1.0);
    let last_time = start.clock.now + LONGEST_ROUND + 2.0 * crossing;
    let judge = &mut |run: &Run| {
        see(run.feet());
        let has_arrived = sensors.iter().any(|sensor| run.entered.contains(sensor));
        if has_arrived || run.clock.now > last_time {
            ControlFlow::Break(has_arrived)
        } else {
            ControlFlow::Continue(())
        }
    };
    course.simulate(
        |simulator| match search(simulator, start, (BEAT, &choices), judge, poll) {
            Err(Limit::Exhausted) => search(simulator, start, (0.0, &choices), judge, poll),
            result => result,
        },
    )
}

/// Depth first, with one of `choices` at each `beat`: a later one only where those before it fail.
fn search(
    simulator: &mut Simulator,
    start: &Run,
    (beat, choices): (f64, &[Intent]),
    judge: Judge,
    poll: &mut dyn FnMut(u64) -> Result<(), Limit>,
) -> Result<Vec<Intent>, Limit> {
    let beat = (beat / simulator.dt).round().max(1.0) as usize;
    let (mut open, mut route) = (vec![(0, 0, start.afresh())], Vec::new());
    let mut seen = FxHashSet::default();
    'beats: while let Some((ticks, choice, mut run)) = open.pop() {
        poll(simulator.work)?;
        open.extend((choice + 1 < choices.len()).then(|| (ticks, choice + 1, run.clone())));
        route.truncate(ticks);
        let mut intent = choices[choice];
        for _ in 0..beat {
            let is_alive = simulator.hold(&mut run, intent, 1);
            route.push(intent);
            intent = intent.without_presses();
            match (judge(&run), is_alive) {
                (ControlFlow::Break(true), true) => return Ok(route),
                (ControlFlow::Continue(()), true) => {}
                _ => continue 'beats,
            }
        }
        let motion = &run.motion;
        let feet = motion.tilt.to_own(motion.feet);
        let state = Vec3::new(0.1 * feet.x, feet.y, motion.momentum.y) * 100.0;
        let key = (
            state.round().as_ivec3(),
            motion.jump.count,
            motion.taken_by(),
        );
        if seen.insert((route.len(), key)) {
            open.push((route.len(), 0, run.afresh()));
        }
    }
    Err(Limit::Exhausted)
}
