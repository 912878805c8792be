//! Checks a game, or a level in which flags, teleporters or crumbling floors change where the player can go.

use super::{
    backdrop::Backdrop,
    discoveries::{Discoveries, Seen},
    doubts::{finding_of, foreign, place_in},
    exploration::{DiscoveryKind, Exploration, LeftOut, Patch},
    explore::patch_of,
    game::SceneFacts,
    milestones::{milestones, Prerequisites},
    progress::{Budget, Stage},
    requirements::Requirement,
    route::{distance_between, is_astray},
    subject::Subject,
    unplanned::{descriptions, doubted_trap, near},
    verdict::{RouteResult, Verdict},
};
use fyrox::core::algebra::Vector3;
use surefoot::{
    internal::Mark,
    trial::{Report, Trial, TrialError},
    Finding,
};
use surefoot_core::{
    geometry::Bounds,
    level::AS_DECLARED,
    math::{to_engine, Vec3},
    plan::{GameNode, GameStage, Limit, Quest, SoftLock, Stance, Step},
    world::NodeId,
};

/// The first of the `scenes` is the subject's.
pub(super) fn check(
    subject: Subject,
    mut scenes: Vec<SceneFacts>,
    explores: bool,
    verdict: &mut Verdict,
) -> Result<(), TrialError> {
    let has_declared = scenes
        .iter()
        .any(|own| own.plan.solo.level.has_declared_effects());
    (scenes[0].plan.solo.state.flags).set(AS_DECLARED, has_declared.into());
    let plans = scenes.iter().map(|own| own.plan.clone()).collect();
    let mut checker = Checker {
        quest: Quest::new(plans, subject.limits.memory),
        notes: Discoveries::default(),
        doubted: Vec::new(),
        paths: vec![Vec::new(); scenes.len()],
        scenes: &scenes,
        has_declared,
        subject,
    };
    verdict.route = checker.route()?;
    if explores {
        let has_route = matches!(verdict.route, RouteResult::Found { .. });
        verdict.exploration = Some(checker.explore(has_route)?);
    }
    if explores || matches!(verdict.route, RouteResult::NotFound { .. }) {
        let doubts = checker.quest.doubts();
        (verdict.findings).extend(doubts.iter().map(|doubt| finding_of(doubt, &scenes)));
    }
    verdict.findings.append(&mut checker.doubted);
    Ok(())
}

struct Checker<'a, 's> {
    subject: Subject<'a>,
    scenes: &'s [SceneFacts],
    /// A game's own script has said what it does.
    has_declared: bool,
    quest: Quest,
    notes: Discoveries,
    /// The traps that are not claimed.
    doubted: Vec<Finding>,
    /// The feet along the route, in each scene.
    paths: Vec<Vec<Vector3<f32>>>,
}

impl Checker<'_, '_> {
    fn budget(&self, stage: Stage) -> Budget {
        self.subject.limits.budget(stage, self.quest.work())
    }

    /// The feet at the place of a scene that is nearest to any of some sensors, and how far from it they are.
    fn nearest(&self, scene: usize, sensors: &[NodeId]) -> (Vec3, f64) {
        let facts = &self.scenes[scene];
        let with_distance = |feet: Vec3| (feet, distance_between(&facts.course, feet, sensors));
        let places = self.quest.places(scene).into_iter();
        (places.map(|place| with_distance(place.spot.at_start)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or(with_distance(facts.plan.solo.motion.feet))
    }

    fn goals(&self, scene: usize) -> Vec<NodeId> {
        let solids = self.scenes[scene].course.world.solids();
        solids
            .filter_map(|solid| solid.marks.goal.then_some(solid.collider))
            .collect()
    }

    fn foreign_flags(&self) -> Vec<String> {
        let doubts = self.quest.doubts();
        doubts
            .iter()
            .filter_map(|doubt| foreign(doubt, self.scenes))
            .collect()
    }

    fn route(&mut self) -> Result<RouteResult, TrialError> {
        let Some(last) = (0..self.scenes.len()).find(|scene| !self.goals(*scene).is_empty()) else {
            return Ok(RouteResult::NoGoal);
        };
        let mut budget = self.budget(Stage::Searching);
        let found = self.quest.route(None, &mut |work| budget.poll(work));
        let stage = match found.and_then(|stage| stage.ok_or(Limit::Exhausted)) {
            Ok(stage) => stage,
            Err(limit) => {
                let (closest, distance) = self.nearest(last, &self.goals(last));
                let mut in_the_way = Vec::new();
                for (scene, facts) in self.scenes.iter().enumerate() {
                    in_the_way.extend(near(&facts.unplanned, self.quest.places(scene).into_iter()));
                }
                let unplanned = [descriptions(&in_the_way), self.foreign_flags()].concat();
                return Ok(RouteResult::not_found(closest, distance, limit, unplanned));
            }
        };
        let (trial, report) = self.replay(&stage, true, None)?;
        if let Some(found) = RouteResult::replayed(trial, &report, || None) {
            stage.retraced(|now| {
                self.paths[now.scene].push(to_engine(now.feet()));
                false
            });
            return Ok(found);
        }
        // The first row is the start's.
        let mut rows = report.rows.iter().skip(1);
        let astray =
            stage.retraced(|now| rows.next().is_some_and(|row| is_astray(now.feet(), row)));
        let distance =
            distance_between(&self.scenes[last].course, astray.feet(), &self.goals(last));
        Ok(RouteResult::not_found(
            astray.feet(),
            distance,
            Limit::Diverged,
            Vec::new(),
        ))
    }

    /// Where a game's own scripts do not act in time by themselves, it takes them at their word.
    fn replay(
        &mut self,
        stage: &GameStage,
        reaches_goal: bool,
        end: Option<Vec3>,
    ) -> Result<(Trial, Report), TrialError> {
        let end = end.map(|feet| (feet, stage.solo.rules.hull.is_2d));
        let (trial, report) = self.subject.replay(&stage.intents, reaches_goal, end)?;
        if report.failures.is_empty() || !self.has_declared {
            return Ok((trial, report));
        }
        let trial = trial.as_declared();
        let report = trial.run_in(self.subject.simulation)?;
        Ok((trial, report))
    }

    fn explore(&mut self, has_route: bool) -> Result<Exploration, TrialError> {
        let mut budget = self.budget(Stage::Exploring);
        let requirements = self.scenes.iter().enumerate();
        let requirements = Vec::from_iter(
            requirements
                .flat_map(|(scene, own)| own.requirements.iter().map(move |one| (scene, one))),
        );
        let watched = requirements.iter().flat_map(|&(scene, required)| {
            (required.colliders.iter()).map(move |&node| GameNode { scene, node })
        });
        let explored = self
            .quest
            .explore(&Vec::from_iter(watched), &mut |work| budget.poll(work));
        let mut limit = explored.err();
        for lock in self.quest.soft_locks() {
            self.note_soft_lock(&lock, has_route)?;
        }
        for switch in self.quest.required().into_iter().filter(|_| has_route) {
            match self
                .quest
                .route(Some(switch), &mut |work| budget.poll(work))
            {
                Ok(None) => {}
                Ok(Some(stage)) => self.note_skip(switch, &stage)?,
                Err(own) => limit = Some(own),
            }
        }
        for (scene, required) in requirements {
            if required.mark != Mark::Goal || !has_route {
                self.note_requirement(scene, required, &mut budget)?;
            }
        }
        let survey = self.quest.survey.as_ref();
        let left_out = limit.map(|limit| {
            let places = self.quest.places(0);
            let points = places.iter().map(|place| place.spot.at_start);
            let bounds = Bounds::of(points.chain([self.subject.start.feet()]));
            LeftOut {
                limit,
                places: places.len(),
                corners: [bounds.min, bounds.max].map(to_engine),
            }
        });
        Ok(Exploration {
            discoveries: std::mem::take(&mut self.notes.found),
            left_out,
            milestones: survey.map_or(Vec::new(), |survey| milestones(survey, self.scenes)),
            other_scenes: (1..self.scenes.len())
                .map(|scene| self.map_of(scene))
                .collect(),
            ..self.map_of(0)
        })
    }

    /// With no discoveries.
    fn map_of(&self, scene: usize) -> Exploration {
        let (facts, survey) = (&self.scenes[scene], self.quest.survey.as_ref());
        let (mut places, cell) = (self.quest.places(scene), facts.course.scale.cell);
        places.retain(|place| place.stance != Stance::Adrift);
        let patches = places.iter().map(|place| Patch {
            zone: survey
                .and_then(|own| own.zone_at(scene, place.spot.at_start))
                .unwrap_or(0),
            ..patch_of(place, cell, false)
        });
        let zones = survey.iter().flat_map(|survey| &survey.zones);
        let (start, route) = (facts.plan.solo.motion.feet, self.paths[scene].clone());
        Exploration {
            patches: patches.collect(),
            zones: zones
                .map(|needs| Prerequisites::of(needs, self.scenes))
                .collect(),
            scene: facts.path.clone(),
            ..Exploration::blank(
                Backdrop::of(&facts.course, start, places.iter().copied(), route),
                cell,
            )
        }
    }

    /// A stage's feet, and its input if that ends there in the engine too.
    fn seen(&mut self, kind: DiscoveryKind, stage: &GameStage) -> Result<Seen, TrialError> {
        self.notes.scene.clone_from(&self.scenes[stage.scene].path);
        let mut trial = None;
        if self.notes.has_room_for_trial(kind) {
            let (own, report) =
                self.replay(stage, kind == DiscoveryKind::Skip, Some(stage.feet()))?;
            trial = report.failures.is_empty().then_some(own);
        }
        Ok((to_engine(stage.feet()), trial))
    }

    fn note_soft_lock(&mut self, lock: &SoftLock, has_route: bool) -> Result<(), TrialError> {
        let (stage, facts) = (&lock.stage, &self.scenes[lock.stage.scene]);
        let in_the_way = near(&facts.unplanned, lock.places.iter());
        let unplanned = [descriptions(&in_the_way), self.foreign_flags()].concat();
        if !unplanned.is_empty() {
            let place = place_in(facts, stage.feet());
            self.doubted
                .push(doubted_trap(&place, &unplanned, &in_the_way));
            return Ok(());
        }
        let name = |owner: &NodeId| self.scenes[lock.scene].name_of(*owner);
        let step = match &lock.step {
            Step::Enter { owner, .. } => format!("has used {}", name(owner)),
            Step::Gather(all) => format!(
                "has used {}",
                Vec::from_iter(all.iter().map(|[_, own]| name(own))).join(" and ")
            ),
            Step::Tread { owner, .. } => format!("has let {} crumble", name(owner)),
            Step::Push { block, .. } => format!("has pushed {}", name(block)),
            Step::Board(platform) | Step::Halt { platform, .. } => {
                format!("has ridden {}", name(platform))
            }
            Step::Go(_) | Step::Race(_) => "has gone where there is no way back".into(),
            Step::Wait => "has let the time run out".into(),
            Step::Die => "has died and come back".into(),
        };
        let flags = stage.solo.state.flags.iter().map(|(flag, _)| flag);
        let flags = match &Vec::from_iter(flags.filter(|flag| *flag != AS_DECLARED))[..] {
            [] => "no flag on".into(),
            flags => format!("only {} on", flags.join(", ")),
        };
        let seen = self.seen(DiscoveryKind::Trap, stage)?;
        self.notes.soft_lock(seen, &step, &flags, has_route);
        Ok(())
    }

    fn note_skip(&mut self, switch: GameNode, stage: &GameStage) -> Result<(), TrialError> {
        let (seen, facts) = (
            self.seen(DiscoveryKind::Skip, stage)?,
            &self.scenes[switch.scene],
        );
        let node = facts.names.get(&switch.node).map(|(_, node)| *node);
        self.notes.skip(seen, &facts.name_of(switch.node), node);
        Ok(())
    }

    fn note_requirement(
        &mut self,
        scene: usize,
        required: &Requirement,
        budget: &mut Budget,
    ) -> Result<(), TrialError> {
        let Some(survey) = &self.quest.survey else {
            return Ok(());
        };
        let mut sensors = (required.colliders.iter()).map(|&node| GameNode { scene, node });
        let entered = sensors.find(|sensor| survey.sensors.contains_key(sensor));
        let (feet, distance) = match (entered, required.mark) {
            (Some(_), Mark::KeepOut) => self.nearest(scene, &required.colliders),
            (Some(_), _) | (None, Mark::KeepOut) => return Ok(()),
            (None, _) => self.nearest(scene, &required.colliders),
        };
        self.notes.scene.clone_from(&self.scenes[scene].path);
        let untried = (to_engine(feet), None);
        if let Some(sensor) = entered {
            let seen = match self.quest.enter(sensor, &mut |work| budget.poll(work)) {
                Ok(Some(stage)) => self.seen(DiscoveryKind::Trespass, &stage)?,
                _ => untried,
            };
            self.notes.trespass(seen, required);
        } else {
            let (cell, how) = (
                self.scenes[scene].course.scale.cell,
                ", with every flag that can be had",
            );
            self.notes.unreached(untried, required, distance, cell, how);
        }
        Ok(())
    }
}
