//! Checks a level with no window: lints, and a search for a way from the start to the goal.
//!
//! ```no_run
//! use surefoot::{check::Check, trial::Simulation};
//!
//! let verdict = Check::default().run("data/scenes/level.rgs", &mut Simulation::new())?;
//! assert!(verdict.is_clean(), "{verdict}");
//! # Ok::<(), surefoot::trial::TrialError>(())
//! ```

pub(crate) mod autopilot;

mod claims;
mod discoveries;
mod exploration;
mod explore;
mod explore_fields;
mod lints;
mod picture;
mod report;

mod progress;
pub(crate) mod search;
mod track;

pub use exploration::{Discovery, DiscoveryKind, Exploration, LeftOut, Patch};
pub use lints::lint;
pub use progress::{Progress, Stage};
pub use report::{is_picture, is_report};
pub use surefoot::Finding;
pub use surefoot_core::search::Limit;

use fyrox::core::algebra::Vector3;
use std::{fmt, path::Path, time::Duration};
use surefoot::{
    find_player,
    trial::{set_seed, Recorder, Report, Row, Simulation, Trial, TrialError},
};

const NO_PLAYER: &str =
    "The level has no player. Add a character that is controlled by the Player.";

/// How a level is checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// The search gives up after this long.
    pub time_limit: Duration,
    /// The seed for whatever the scene generates, in place of its own or its trial's.
    pub seed: Option<u64>,
    /// How much of an endless runner's track is played, in metres.
    pub length: f32,
    /// The search gives up when it holds about this many bytes. Unlike a time, that is the same
    /// on every run.
    pub memory_limit: usize,
    /// Whether the whole level is explored too.
    pub explores: bool,
    progress: Progress,
}

impl Default for Check {
    fn default() -> Self {
        Self {
            time_limit: Duration::from_secs(25),
            seed: None,
            length: 1500.0,
            memory_limit: 1 << 30,
            explores: false,
            progress: Progress::default(),
        }
    }
}

/// What a check found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// What is set up wrongly.
    pub findings: Vec<Finding>,
    /// Whether the goal can be reached.
    pub route: RouteResult,
    /// What [`Check::explores`] found. There is none without a player that can be mapped: a runner cannot.
    pub exploration: Option<Exploration>,
}

/// The jump of a route that must be timed best.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HardestJump {
    /// How long a stretch of time its press may fall in: at most a second.
    pub window: Duration,
    /// The feet at the press.
    pub at: Vector3<f32>,
    /// How far into the route it is.
    pub time: Duration,
}

/// How the search for a route ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum RouteResult {
    /// The level has no goal that can be entered, so no route was sought.
    NoGoal,
    /// The level has no player that can move; a finding says why.
    NoPlayer,
    /// This input reaches the goal. It has been replayed in the real engine.
    #[non_exhaustive]
    Found {
        /// The route, ready to save or replay.
        trial: Box<Trial>,
        /// The feet after each tick.
        path: Vec<Vector3<f32>>,
        /// None where it has no jump, or is a runner's.
        hardest_jump: Option<HardestJump>,
    },
    /// No route was found, which does not prove that there is none.
    #[non_exhaustive]
    NotFound {
        /// The feet where the search came nearest to the goal.
        closest: Vector3<f32>,
        /// How far the goal, or the end of a runner's length, was from there, in metres.
        distance: f32,
        /// What ended the search.
        limit: Limit,
    },
}

impl Check {
    /// A handle on this check's progress.
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// Checks a scene file, at the tick rate of `simulation`: give it the game's with
    /// [`Simulation::set_tick_rate`]. It also needs the plugins that register the scene's scripts,
    /// and the working directory must be the project's root.
    pub fn run(
        &self,
        path: impl AsRef<Path>,
        simulation: &mut Simulation,
    ) -> Result<Verdict, TrialError> {
        let path = path.as_ref();
        self.progress.enter(Stage::Loading);
        simulation.open(path)?;
        let recorder = Recorder::of_scene(path, None, simulation.tick_rate());
        self.judge(recorder, simulation)
    }

    /// Checks the place and the character of a trial, at the trial's tick rate. Its input and
    /// expectations are not used.
    pub fn run_trial(
        &self,
        trial: &Trial,
        simulation: &mut Simulation,
    ) -> Result<Verdict, TrialError> {
        self.progress.enter(Stage::Loading);
        let tick_rate = simulation.tick_rate();
        let verdict = trial
            .start(simulation)
            .and_then(|()| self.judge(Recorder::of_trial(trial), simulation));
        // The next scene is not to be checked at this trial's rate.
        simulation.set_tick_rate(tick_rate);
        verdict
    }

    /// `simulation` has the level, not yet started; `recorder` has no ticks.
    fn judge(
        &self,
        mut recorder: Recorder,
        simulation: &mut Simulation,
    ) -> Result<Verdict, TrialError> {
        if let Some(seed) = self.seed {
            set_seed(simulation.scene_mut(), seed);
            recorder.set_seed(seed);
        }
        let mut findings = simulation.lost_scripts.clone();
        findings.extend(lint(simulation.scene()));
        let mut exploration = None;
        let route = if track::has_track(&simulation.scene().graph) {
            let route = track::find_route(self, recorder, simulation)?;
            findings.extend(track::findings(&simulation.scene().graph));
            route
        } else {
            // A goal or a track that has no player says so itself.
            let graph = &simulation.scene().graph;
            if find_player(graph).is_none() && !search::has_goal(graph) {
                findings.push(Finding::of_level(NO_PLAYER.into()));
            }
            let has_goal = search::has_goal(graph);
            let snapshot = (has_goal || self.explores)
                .then(|| search::Snapshot::take(self, recorder, simulation));
            match snapshot.flatten() {
                Some(mut snapshot) => {
                    let claims = claims::claims(&snapshot);
                    let route = snapshot.find_route()?;
                    if self.explores {
                        exploration = explore::explore(snapshot, &claims, &route)?;
                    }
                    route
                }
                None if has_goal => RouteResult::NoPlayer,
                None => RouteResult::NoGoal,
            }
        };
        Ok(Verdict {
            findings,
            route,
            exploration,
        })
    }
}

impl Verdict {
    /// Neither the lints nor exploring found anything, and a route was found if there is a goal.
    pub fn is_clean(&self) -> bool {
        self.findings.is_empty()
            && self.exploration.as_ref().is_none_or(Exploration::is_clean)
            && matches!(self.route, RouteResult::NoGoal | RouteResult::Found { .. })
    }
}

impl RouteResult {
    /// A route counts only if the real engine, playing it as a trial, meets its expectations.
    fn replayed(trial: Trial, report: &Report) -> Option<Self> {
        let feet = |row: &Row| {
            Vector3::from_fn(|axis, _| row.feet.get(axis).map_or(0.0, |part| *part as f32))
        };
        report.failures.is_empty().then(|| Self::Found {
            trial: Box::new(trial),
            path: report.rows.iter().map(feet).collect(),
            hardest_jump: None,
        })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.findings
            .iter()
            .try_for_each(|finding| writeln!(formatter, "{finding}"))?;
        self.exploration
            .iter()
            .try_for_each(|exploration| writeln!(formatter, "{exploration}"))?;
        self.route.fmt(formatter)
    }
}

impl fmt::Display for RouteResult {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoGoal => write!(formatter, "no goal, so no route was sought"),
            Self::NoPlayer => write!(
                formatter,
                "no route found: there is no player that can move"
            ),
            Self::Found {
                trial,
                hardest_jump,
                ..
            } => {
                write!(
                    formatter,
                    "route found and replayed: {:.1} s of play",
                    trial.ticks() as f64 / trial.tick_rate()
                )?;
                hardest_jump.iter().try_for_each(|jump| {
                    write!(
                        formatter,
                        "; its hardest jump, at {}, allows {} ms",
                        exploration::written(jump.at),
                        jump.window.as_millis()
                    )
                })
            }
            Self::NotFound {
                closest,
                distance,
                limit,
            } => {
                let [x, y, z] = closest.data.0[0];
                write!(
                    formatter,
                    "no route found: the closest point was ({x:.2}, {y:.2}, {z:.2}), \
                     {distance:.2} m from the goal, and the search ended because {limit}"
                )
            }
        }
    }
}
