//! Checks a level with no window: lints, and a search for a way from the start to the goal.
//!
//! ```no_run
//! use surefoot::trial::Simulation;
//! use surefoot_tools::check::Check;
//!
//! let verdict = Check::default().run("data/scenes/level.rgs", &mut Simulation::new())?;
//! assert!(verdict.is_clean(), "{verdict}");
//! # Ok::<(), surefoot::trial::TrialError>(())
//! ```

pub(crate) mod autopilot;

mod backdrop;
mod diagram;
mod discoveries;
mod doubts;
pub(crate) mod draft;
mod exploration;
mod explore;
mod game;
mod lints;
mod logic;
mod milestones;
mod picture;
mod progress;
mod report;
mod requirements;
mod route;
pub(crate) mod subject;
mod track;
mod unplanned;
mod verdict;

#[cfg(feature = "editor")]
pub(crate) use doubts::UNDECIDED;
pub use exploration::{Discovery, DiscoveryKind, Exploration, LeftOut, Patch};
pub use lints::lint;
pub use milestones::{Milestone, Prerequisites};

pub use progress::{Progress, Stage};
pub use report::{is_graph, is_picture, is_report};
pub use surefoot::Finding;
pub use surefoot_core::plan::Limit;
pub use verdict::{HardestJump, RouteResult, Verdict};

use draft::{course_at_start, DraftMap};
use fyrox::scene::graph::Graph;
use game::{SceneFacts, Tour};
use progress::Limits;
use std::{path::Path, time::Duration};
use subject::{has_goal, Subject};
use surefoot::{
    find_player,
    trial::{set_seed, Recorder, Simulation, Trial, TrialError},
};

const NOT_STEERED: &str = "The level was not explored, since the stick does not steer its player. \
    Exploring takes a PlayerMovement or a Player2D: check this level without it.";
const NO_PLAYER: &str =
    "The level has no player. Add a character that is controlled by the Player.";

/// How a level is checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// The search gives up after as much work as two cores do in about this long, and so does
    /// exploring. Work is counted, so the verdict is the same on any machine, however busy.
    pub time_limit: Duration,
    /// The seed for whatever the scene generates, in place of its own or its trial's.
    pub seed: Option<u64>,
    /// How much of an endless runner's track is played, in metres.
    pub length: f32,
    /// The search gives up when it holds about this many bytes.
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

impl Check {
    /// A handle on this check's progress.
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    fn limits(&self) -> Limits {
        Limits {
            progress: self.progress(),
            time: self.time_limit,
            memory: self.memory_limit,
        }
    }

    /// Brings a draft up to a scene that is being edited. The work can be left to another thread.
    #[doc(hidden)]
    pub fn draft(
        &self,
        graph: &Graph,
    ) -> Option<impl FnOnce(&mut DraftMap) -> Exploration + Send + use<>> {
        let ((course, start), limits) = (course_at_start(graph)?, self.limits());
        Some(move |draft: &mut DraftMap| draft.update(course, start, &limits))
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
        self.judge(recorder, Tour::default(), simulation)
    }

    /// Checks a scene file and every scene that its exits lead to, as one game. Its route goes from
    /// the start of the first scene to a goal in any of them.
    pub fn run_game(
        &self,
        first: impl AsRef<Path>,
        simulation: &mut Simulation,
    ) -> Result<Verdict, TrialError> {
        let first = first.as_ref();
        self.progress.enter(Stage::Loading);
        let tour = Tour::from(first, self.seed, &self.limits(), simulation)?;
        simulation.open(first)?;
        self.judge(
            Recorder::of_scene(first, None, simulation.tick_rate()),
            tour,
            simulation,
        )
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
            .without_input()
            .start(simulation)
            .and_then(|()| self.judge(Recorder::of_trial(trial), Tour::default(), simulation));
        // The next scene is not to be checked at this trial's rate.
        simulation.set_tick_rate(tick_rate);
        verdict
    }

    /// `simulation` has the level, not yet started; `recorder` has no ticks.
    fn judge(
        &self,
        mut recorder: Recorder,
        mut tour: Tour,
        simulation: &mut Simulation,
    ) -> Result<Verdict, TrialError> {
        if let Some(seed) = self.seed {
            set_seed(simulation.scene_mut(), seed);
            recorder.set_seed(seed);
        }
        let mut findings = simulation.lost_scripts.clone();
        let lint = if tour.is_of_game() {
            lints::lint_but_flags
        } else {
            lint
        };
        findings.extend(lint(simulation.scene()));
        findings.append(&mut tour.findings);
        let limits = self.limits();
        let mut verdict = Verdict {
            findings,
            route: RouteResult::NoGoal,
            exploration: None,
        };
        let graph = &simulation.scene().graph;
        if track::has_track(graph) {
            verdict.route = track::find_route(&limits, self.length, recorder, simulation)?;
            verdict
                .findings
                .extend(track::findings(&simulation.scene().graph));
            return Ok(verdict);
        }
        // A goal or a track that has no player says so itself.
        let has_goal = has_goal(graph);
        let is_planned = has_goal || self.explores || tour.has_passages();
        if find_player(graph).is_none() && !has_goal {
            verdict.findings.push(Finding::of_level(NO_PLAYER.into()));
        }
        let subject = is_planned.then(|| Subject::start(limits, recorder, simulation));
        match subject.flatten() {
            Some(subject) => self.plan_in(subject, tour, &mut verdict)?,
            None if has_goal => verdict.route = RouteResult::NoPlayer,
            None => {}
        }
        Ok(verdict)
    }

    fn plan_in(
        &self,
        mut subject: Subject,
        tour: Tour,
        verdict: &mut Verdict,
    ) -> Result<(), TrialError> {
        let has_logic =
            (subject.simulation.scene_state()).is_some_and(|own| own.mirror.level.has_logic());
        if let Some(first) = has_logic
            .then(|| SceneFacts::of(&subject, tour.first))
            .flatten()
        {
            let scenes = [first].into_iter().chain(tour.others).collect();
            return logic::check(subject, scenes, self.explores, verdict);
        }
        let requirements =
            requirements::requirements(&subject.simulation.scene().graph, &subject.course);
        let mut explorer = subject.explorer_of(&subject.course);
        verdict.route = route::find_route(&mut subject, explorer.as_mut())?;
        let path = match &verdict.route {
            RouteResult::Found { path, .. } => path.clone(),
            _ => Vec::new(),
        };
        match &mut explorer {
            _ if !self.explores => {}
            Some(explorer) => {
                let doubted = &mut verdict.findings;
                verdict.exploration = Some(explore::explore(
                    subject,
                    explorer,
                    &requirements,
                    path,
                    doubted,
                )?)
            }
            None => verdict.findings.push(Finding::of_level(NOT_STEERED.into())),
        }
        Ok(())
    }
}
