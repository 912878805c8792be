//! Finds when a runner must jump.

use crate::{
    math::Vec3,
    motor::Scratch,
    rules::{Intent, Mode, Motion, Outcome, Rules, Surroundings},
};
use rustc_hash::FxHashSet;

/// It may press jump only this often, in seconds, so a track that needs finer timing defeats it.
const BEAT: f64 = 0.1;

/// Falling this far behind home, in metres, is a crash.
const STUMBLE: f64 = 0.05;

/// The most beats that it tries for one stretch.
const PATIENCE: usize = 100_000;

/// For each tick that takes a runner from `start` to the floor at `rest`, whether to press jump.
pub fn plan_run(
    rules: Rules,
    around: Surroundings,
    start: Motion,
    rest: Vec3,
) -> Option<Vec<bool>> {
    let mut search = Search {
        rules,
        around,
        rest,
        beat: (BEAT / around.dt).round().max(1.0) as usize,
        scratch: Scratch::default(),
        outcome: Outcome::default(),
    };
    search.run(start)
}

struct Search<'a> {
    rules: Rules,
    around: Surroundings<'a>,
    rest: Vec3,
    /// In ticks.
    beat: usize,
    scratch: Scratch,
    outcome: Outcome,
}

enum Beat {
    Crashed,
    Running,
    /// After this many ticks.
    Arrived(usize),
}

impl Search<'_> {
    /// Depth first, jumping only where running on fails.
    fn run(&mut self, start: Motion) -> Option<Vec<bool>> {
        let mut open = vec![(0, true, start.clone()), (0, false, start)];
        let (mut route, mut seen) = (Vec::new(), FxHashSet::default());
        for _ in 0..PATIENCE {
            let (depth, presses, mut motion) = open.pop()?;
            route.truncate(depth);
            route.push(presses);
            match self.play(&mut motion, presses) {
                Beat::Crashed => {}
                Beat::Running => {
                    let [height, climb] = [motion.feet.y, motion.momentum.y]
                        .map(|value| (value * 100.0).round() as i64);
                    if seen.insert((depth, height, climb, motion.jump.count)) {
                        open.extend([
                            (depth + 1, true, motion.clone()),
                            (depth + 1, false, motion),
                        ]);
                    }
                }
                Beat::Arrived(last) => {
                    let ticks = 0..depth * self.beat + last;
                    return Some(
                        ticks
                            .map(|tick| tick % self.beat == 0 && route[tick / self.beat])
                            .collect(),
                    );
                }
            }
        }
        None
    }

    fn play(&mut self, motion: &mut Motion, presses: bool) -> Beat {
        let way = motion.heading.x.signum();
        let lag = |motion: &Motion| (motion.home.x - motion.feet.x) * way;
        let allowed_lag = lag(motion).max(0.0) + STUMBLE;
        for tick in 0..self.beat {
            let intent = Intent {
                jump_pressed: presses && tick == 0,
                ..Intent::default()
            };
            self.rules.tick(
                motion,
                &intent,
                self.around,
                &mut self.scratch,
                &mut self.outcome,
            );
            let mut touched = motion
                .triggers
                .iter()
                .filter_map(|collider| self.around.world.get(*collider));
            if motion.mode == Mode::Dead
                || lag(motion) > allowed_lag
                || touched.any(|solid| solid.marks.hazard)
            {
                return Beat::Crashed;
            }
            let past = (motion.feet.x - self.rest.x) * way;
            if past >= 0.0 {
                let is_on_its_floor = motion.mode.is_grounded()
                    && (motion.feet.y - self.rest.y).abs() < 0.1 + 1.1 * past;
                return if is_on_its_floor {
                    Beat::Arrived(tick + 1)
                } else {
                    Beat::Crashed
                };
            }
        }
        Beat::Running
    }
}
