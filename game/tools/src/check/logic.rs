//! Checks a level in which flags, teleporters or crumbling floors change where the player can go.

use super::{
    backdrop::Backdrop,
    discoveries::{Discoveries, Seen},
    exploration::{DiscoveryKind, Exploration, LeftOut},
    explore::patch_of,
    progress::{Budget, Stage},
    requirements::{requirements, Requirement},
    route::{distance_to_goal, not_found},
    subject::Subject,
    verdict::{feet_of, RouteResult, Verdict},
};
use fyrox::{graph::SceneGraph, scene::base::SceneNodeId};
use std::collections::BTreeMap;
use surefoot::{
    internal::{handle_of, solo_of, Mark},
    trial::TrialError,
    Finding,
};
use surefoot_core::{
    geometry::Bounds,
    level::Solo,
    math::{from_engine, to_engine, Vec3},
    plan::{self, Limit, Quest, SoftLock, Stance, Step},
    world::NodeId,
};

/// A replay has gone another way once it is this far from the plan, in metres.
const ASTRAY: f64 = 0.1;

const SOME_MISSED: &str =
    "Soft locks are left undecided: the map has a one-way place that could not be played to.";

/// None for a level that is always the same, and for a body that the stick does not steer.
pub(super) fn solo_with_logic(subject: &Subject) -> Option<Solo> {
    let has_logic = subject.simulation.scene_state()?.mirror.level.has_logic();
    let is_wanted = has_logic && subject.course.rules.mover.is_steered();
    let solo = is_wanted.then(|| solo_of(subject.simulation, subject.simulation.player()))??;
    Some(Solo {
        world: subject.course.world.clone(),
        ..solo
    })
}

pub(super) fn check(
    mut subject: Subject,
    solo: Solo,
    explores: bool,
    verdict: &mut Verdict,
) -> Result<(), TrialError> {
    // What a gate hides at the start must be reached too.
    subject.course.world.set_absent(Default::default());
    let goals = subject
        .course
        .world
        .solids()
        .filter(|solid| solid.marks.goal);
    subject.goals = goals.map(|solid| solid.collider).collect();
    let (graph, level) = (&subject.simulation.scene().graph, &solo.level);
    let owners = level
        .triggers
        .iter()
        .map(|(_, trigger)| trigger.owner)
        .chain(level.mechanisms.owners());
    let names = owners.filter_map(|owner| {
        let node = graph.try_get_node(handle_of(owner)).ok()?;
        Some((owner, (node.name().to_owned(), node.instance_id())))
    });
    let mut checker = Checker {
        names: names.collect(),
        requirements: requirements(&subject),
        quest: Quest::new(solo.clone(), subject.limits.memory),
        notes: Discoveries::default(),
        start: solo,
        subject,
    };
    verdict.route = checker.route()?;
    if explores {
        verdict.exploration = Some(checker.explore(&verdict.route)?);
    }
    if explores || matches!(verdict.route, RouteResult::NotFound { .. }) {
        verdict.findings.extend(checker.undecided());
    }
    Ok(())
}

struct Checker<'a> {
    subject: Subject<'a>,
    start: Solo,
    quest: Quest,
    names: BTreeMap<NodeId, (String, SceneNodeId)>,
    requirements: Vec<Requirement>,
    notes: Discoveries,
}

impl Checker<'_> {
    fn budget(&self, stage: Stage) -> Budget {
        self.subject.limits.budget(stage, self.quest.work())
    }

    /// The feet at the place that is nearest by a measure.
    fn nearest(&self, distance: impl Fn(Vec3) -> f64) -> Vec3 {
        let places = self.quest.places().map(|place| place.spot.at_start);
        places
            .min_by(|a, b| distance(*a).total_cmp(&distance(*b)))
            .unwrap_or(self.start.motion.feet)
    }

    fn route(&mut self) -> Result<RouteResult, TrialError> {
        if self.subject.goals.is_empty() {
            return Ok(RouteResult::NoGoal);
        }
        let mut budget = self.budget(Stage::Searching);
        let found = self
            .quest
            .route(NodeId::NONE, &mut |work| budget.poll(work));
        let stage = match found.and_then(|stage| stage.ok_or(Limit::Exhausted)) {
            Ok(stage) => stage,
            Err(limit) => {
                let closest = self.nearest(|feet| distance_to_goal(&self.subject, feet));
                return Ok(not_found(&self.subject, closest, limit));
            }
        };
        let (trial, report) = self
            .subject
            .replay(&stage.intents, |recorder| recorder.to_trial(true))?;
        Ok(
            RouteResult::replayed(trial, &report, || None).unwrap_or_else(|| {
                // The first row is the start's.
                let (mut solo, mut ticks) = (
                    self.start.clone(),
                    stage.intents.iter().zip(&report.rows[1..]),
                );
                ticks.find(|(intent, row)| {
                    solo.step(intent);
                    solo.motion.feet.distance(from_engine(feet_of(row))) > ASTRAY
                });
                not_found(&self.subject, solo.motion.feet, Limit::Diverged)
            }),
        )
    }

    fn explore(&mut self, route: &RouteResult) -> Result<Exploration, TrialError> {
        let path = match route {
            RouteResult::Found { path, .. } => path.clone(),
            _ => Vec::new(),
        };
        let mut budget = self.budget(Stage::Exploring);
        let is_sought = |required: &&Requirement| required.mark != Mark::Goal;
        let watched: Vec<_> = self
            .requirements
            .iter()
            .filter(is_sought)
            .flat_map(|required| required.colliders.clone())
            .collect();
        let mut limit = None;
        match self.quest.explore(&watched, &mut |work| budget.poll(work)) {
            Ok(locks) => locks
                .iter()
                .try_for_each(|lock| self.note_soft_lock(lock))?,
            Err(own) => limit = Some(own),
        }
        for switch in self
            .quest
            .required()
            .into_iter()
            .filter(|_| !path.is_empty())
        {
            match self.quest.route(switch, &mut |work| budget.poll(work)) {
                Ok(None) => {}
                Ok(Some(stage)) => self.note_skip(switch, &stage)?,
                Err(own) => limit = Some(own),
            }
        }
        for required in std::mem::take(&mut self.requirements) {
            let is_judged = limit.is_none() && (required.mark != Mark::Goal || path.is_empty());
            self.note_requirement(&required, is_judged, &mut budget)?;
        }
        let (course, cell) = (&self.subject.course, self.subject.course.scale.cell);
        let places = || {
            self.quest
                .places()
                .filter(|place| place.stance != Stance::Adrift)
        };
        let bounds = Bounds::of(
            places()
                .map(|place| place.spot.at_start)
                .chain([self.start.motion.feet]),
        );
        Ok(Exploration {
            discoveries: std::mem::take(&mut self.notes.0),
            patches: places().map(|place| patch_of(place, cell, false)).collect(),
            jumps: Vec::new(),
            spacing: cell as f32,
            left_out: limit.map(|limit| LeftOut {
                limit,
                places: places().count(),
                corners: [bounds.min, bounds.max].map(to_engine),
            }),
            backdrop: Backdrop::of(course, self.start.motion.feet, places(), path),
        })
    }

    /// A stage's feet, and its input if that ends there in the engine too.
    fn seen(&mut self, kind: DiscoveryKind, stage: &plan::Stage) -> Result<Seen, TrialError> {
        let (feet, is_2d) = (stage.solo.motion.feet, stage.solo.rules.hull.is_2d);
        if !stage.is_replayable || !self.notes.has_room_for_trial(kind) {
            return Ok((to_engine(feet), None));
        }
        let (trial, report) = self.subject.replay(&stage.intents, |recorder| {
            Ok(recorder
                .to_trial(kind == DiscoveryKind::Skip)?
                .expecting_end_at(feet, is_2d))
        })?;
        Ok((to_engine(feet), report.failures.is_empty().then_some(trial)))
    }

    fn note_soft_lock(&mut self, SoftLock { stage, step }: &SoftLock) -> Result<(), TrialError> {
        let name = |owner| self.names.get(owner).map_or("", |(name, _)| name);
        let step = match step {
            Step::Enter { owner, .. } => format!("has used \"{}\"", name(owner)),
            Step::Tread { owner, .. } => format!("has let \"{}\" crumble", name(owner)),
            Step::Push { block, .. } => format!("has pushed \"{}\"", name(block)),
            Step::Go(_) => "has gone where there is no way back".into(),
            Step::Wait => "has let the time run out".into(),
            Step::Die => "has died and come back".into(),
        };
        let flags = Vec::from_iter(stage.solo.state.flags.iter().map(|(flag, _)| flag));
        let flags = if flags.is_empty() {
            "no flag on".into()
        } else {
            format!("only {} on", flags.join(", "))
        };
        let seen = self.seen(DiscoveryKind::Trap, stage)?;
        self.notes.soft_lock(seen, &step, &flags);
        Ok(())
    }

    fn note_skip(&mut self, switch: NodeId, stage: &plan::Stage) -> Result<(), TrialError> {
        let seen = self.seen(DiscoveryKind::Skip, stage)?;
        self.names
            .get(&switch)
            .into_iter()
            .for_each(|own| self.notes.skip(seen.clone(), own));
        Ok(())
    }

    /// What was not entered is told only if it `is_judged`.
    fn note_requirement(
        &mut self,
        required: &Requirement,
        is_judged: bool,
        budget: &mut Budget,
    ) -> Result<(), TrialError> {
        let mut sensors = required.colliders.iter();
        match sensors.find_map(|sensor| Some((*sensor, self.quest.entered.get(sensor)?.clone()))) {
            Some((sensor, from)) if required.mark == Mark::KeepOut => {
                let seen = match self
                    .quest
                    .enter(&from, sensor, &mut |work| budget.poll(work))
                {
                    Ok(Some(stage)) => self.seen(DiscoveryKind::Trespass, &stage)?,
                    _ => (to_engine(from.solo.motion.feet), None),
                };
                self.notes.trespass(seen, required);
            }
            None if is_judged && required.mark != Mark::KeepOut => {
                let course = &self.subject.course;
                let solids = required
                    .colliders
                    .iter()
                    .filter_map(|sensor| course.world.get(*sensor));
                let bounds = solids.fold(Bounds::EMPTY, |all, solid| all.union(&solid.envelope()));
                let distance = |feet: Vec3| feet.distance(feet.clamp(bounds.min, bounds.max));
                let (feet, how) = (
                    self.nearest(distance),
                    ", with every set of flags that changes the way",
                );
                self.notes.unreached(
                    (to_engine(feet), None),
                    required,
                    distance(feet),
                    course.scale.cell,
                    how,
                );
            }
            _ => {}
        }
        Ok(())
    }

    fn undecided(&self) -> Vec<Finding> {
        let names = self
            .quest
            .undecided
            .iter()
            .filter_map(|owner| self.names.get(owner));
        let mut findings: Vec<_> = names
            .map(|(name, node)| {
                let mut finding = Finding::of_level(format!(
                    "The check is left undecided: what \"{name}\" does depends on timing, on where a thing is left, or on \
                     a flag that no switch here sets. So a route or a soft lock may have been missed."
                ));
                finding.node = Some(*node);
                finding
            })
            .collect();
        findings.extend(
            self.quest
                .has_missed_some
                .then(|| Finding::of_level(SOME_MISSED.into())),
        );
        findings
    }
}
