//! What a check found.

use super::{
    exploration::{self, Exploration},
    unplanned::REMEDY,
};
use fyrox::core::algebra::Vector3;
use std::{fmt, time::Duration};
use surefoot::{
    trial::{Report, Row, Trial},
    Finding,
};
use surefoot_core::{
    math::{to_engine, Vec3},
    plan::Limit,
};

/// What a check found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// What is set up wrongly.
    pub findings: Vec<Finding>,
    /// Whether the goal can be reached.
    pub route: RouteResult,
    /// What [`Check::explores`](super::Check::explores) found. There is none without a player that the stick steers.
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
        /// The feet where the search came nearest to the goal or, with [`Limit::Diverged`], where
        /// its route went another way in the engine.
        closest: Vector3<f32>,
        /// How far the goal, or the end of a runner's length, was from there, in metres.
        distance: f32,
        /// What ended the search.
        limit: Limit,
        /// The nodes within reach that the check cannot plan with, each as its name and what it is.
        /// With any, whether there is a route is left undecided.
        unplanned: Vec<String>,
    },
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
    pub(super) fn not_found(
        closest: Vec3,
        distance: f64,
        limit: Limit,
        unplanned: Vec<String>,
    ) -> Self {
        Self::NotFound {
            closest: to_engine(closest),
            distance: distance as f32,
            limit,
            unplanned,
        }
    }

    /// A route counts only if the real engine, playing it as a trial, meets its expectations.
    pub(super) fn replayed(
        trial: Trial,
        report: &Report,
        hardest_jump: impl FnOnce() -> Option<HardestJump>,
    ) -> Option<Self> {
        report.failures.is_empty().then(|| Self::Found {
            trial: Box::new(trial),
            path: report.rows.iter().map(feet_of).collect(),
            hardest_jump: hardest_jump(),
        })
    }
}

pub(super) fn feet_of(row: &Row) -> Vector3<f32> {
    Vector3::from_fn(|axis, _| row.feet.get(axis).map_or(0.0, |part| *part as f32))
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
                if trial.is_as_declared() {
                    formatter
                        .write_str(", with the effects that scripts declare taken on their word")?;
                }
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
                unplanned,
            } => {
                let [x, y, z] = closest.data.0[0];
                if *limit == Limit::Exhausted && !unplanned.is_empty() {
                    return write!(
                        formatter,
                        "the route is left undecided: the search got to ({x:.2}, {y:.2}, {z:.2}), {distance:.2} m \
                         from the goal, and cannot plan with {}. {REMEDY}",
                        unplanned.join("; ")
                    );
                }
                if *limit == Limit::Diverged {
                    return write!(
                        formatter,
                        "no route found: the one that was planned went another way in the engine at \
                         ({x:.2}, {y:.2}, {z:.2}), {distance:.2} m from the goal. Look there for a script \
                         or a loose body that moves the player or stops it"
                    );
                }
                write!(
                    formatter,
                    "no route found: the closest point was ({x:.2}, {y:.2}, {z:.2}), \
                     {distance:.2} m from the goal, and the search ended because {limit}"
                )
            }
        }
    }
}
