//! Plays a runner's track, to show that it can be played.

use crate::{
    character::{Gait, Mode, Motion, Outcome, Rules, Surroundings},
    math::Vec3,
    motor::Scratch,
    trial::{Simulation, TrialError},
    Intent, MovementState, RunnerTrack,
};
use fyrox::fxhash::FxHashSet;

/// It may press jump only this often, in seconds, so a track that needs finer timing defeats it.
const BEAT: f64 = 0.1;
/// Falling this far behind home, in metres, is a crash.
const STUMBLE: f64 = 0.05;
/// The most beats that it tries for one stretch.
const PATIENCE: usize = 100_000;

impl Simulation {
    /// Plays the scene's [`RunnerTrack`] until the runner has come `metres`, and returns the intent
    /// of every tick. It presses jump only on a beat of a tenth of a second, and touches no wall.
    /// It is an error if there is no track, or it finds no way on. It asks `goes_on` before each
    /// piece.
    pub(crate) fn play_track_while(
        &mut self,
        metres: f32,
        mut goes_on: impl FnMut() -> bool,
    ) -> Result<Vec<Intent>, TrialError> {
        let mut intents = Vec::new();
        // The runner reads its nodes, the track is laid, and the runner meets it.
        let mut presses = vec![false; 3];
        loop {
            for jump_pressed in presses {
                let intent = Intent {
                    jump_pressed,
                    ..Intent::default()
                };
                self.step(intent);
                intents.push(intent);
                let distance = self.track()?.distance();
                if self.row()?.state == MovementState::Dead {
                    return Err(TrialError::new(format!(
                        "the runner died at {distance:.0} m"
                    )));
                }
                if distance >= metres {
                    return Ok(intents);
                }
            }
            let distance = self.track()?.distance();
            let stuck = || {
                TrialError::new(format!(
                    "no route found along the track from {distance:.0} m"
                ))
            };
            presses = goes_on()
                .then(|| self.plan_stretch())
                .flatten()
                .ok_or_else(stuck)?;
        }
    }

    pub(super) fn track(&self) -> Result<&RunnerTrack, TrialError> {
        let nodes = self.scene().graph.linear_iter();
        let track = nodes
            .flat_map(|node| node.try_get_scripts::<RunnerTrack>())
            .find(|track| track.has_runner());
        track.ok_or_else(|| TrialError::new("the scene has no RunnerTrack with a runner"))
    }

    /// For each tick up to the track's next resting place, whether to press jump.
    fn plan_stretch(&self) -> Option<Vec<bool>> {
        let (character, stage) = (self.character()?, self.stage()?);
        let next_rest = self.track().ok()?.next_rest(character);
        let (rest, speed) = next_rest.filter(|(_, speed)| *speed > 0.0)?;
        let mut rules = character.rules()?.clone();
        let Gait::Runner(runner) = &mut rules.gait else {
            return None;
        };
        runner.run_speed = speed;
        let around = Surroundings {
            world: &stage.mirror.world,
            clock: stage.mirror.clock,
            dt: stage.dt,
        };
        let beat = (BEAT / stage.dt).round().max(1.0) as usize;
        let mut search = Search {
            rules,
            around,
            rest,
            beat,
            scratch: Scratch::default(),
            outcome: Outcome::default(),
        };
        search.run(character.motion.clone())
    }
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
