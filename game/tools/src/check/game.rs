//! Follows exits from a first scene, and gathers what the planner needs of each scene that they lead to.

use super::{
    lints::{flag_findings, lint_but_flags},
    progress::Limits,
    requirements::{requirements, Requirement},
    subject::Subject,
    unplanned::Unplanned,
};
use fyrox::{
    graph::SceneGraph,
    scene::{base::SceneNodeId, graph::Graph},
};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};
use surefoot::{
    find_player,
    internal::{arrival, handle_of, id_of, rules_at_start, solo_of},
    trial::{set_seed, Loader, Recorder, Simulation, TrialError},
    Exit, Finding,
};
use surefoot_core::{
    level::Solo,
    math::{from_engine, to_engine},
    plan::{Course, Passage, QuestScene},
    rules::Motion,
    world::NodeId,
};

/// A scene after its first tick.
pub(super) struct SceneFacts {
    /// None where it is checked alone.
    pub path: Option<String>,
    pub plan: QuestScene,
    /// With all that a gate hides at the start.
    pub course: Course,
    /// Of each owner of a trigger or a mechanism.
    pub names: BTreeMap<NodeId, (String, SceneNodeId)>,
    pub requirements: Vec<Requirement>,
    pub unplanned: Vec<Unplanned>,
}

impl SceneFacts {
    /// None for a body that the stick does not steer.
    pub fn of(subject: &Subject, stop: Stop) -> Option<Self> {
        let solo = Solo {
            world: subject.course.world.clone(),
            ..solo_of(subject.simulation, subject.simulation.player())?
        };
        let mut course = Some(subject.course.clone()).filter(|own| own.rules.mover.is_steered())?;
        course.world.set_absent(Default::default());
        let (graph, level) = (&subject.simulation.scene().graph, &solo.level);
        let owners = level.triggers.iter().map(|(_, trigger)| trigger.owner);
        let names = owners.chain(level.mechanisms.owners()).filter_map(|owner| {
            let node = graph.try_get_node(handle_of(owner)).ok()?;
            Some((owner, (node.name().to_owned(), node.instance_id())))
        });
        Some(Self {
            path: stop.path,
            names: names.collect(),
            requirements: requirements(graph, &course),
            unplanned: subject.unplanned.clone(),
            plan: QuestScene {
                start: stop.start.unwrap_or_else(|| solo.motion.clone()),
                exits: stop.exits,
                solo,
            },
            course,
        })
    }

    /// A node's name in quotes, with its scene if that is one of several.
    pub fn name_of(&self, node: NodeId) -> String {
        let name = self.names.get(&node).map_or("", |(name, _)| name);
        format!("\"{name}\"{}", self.suffix())
    }

    /// What follows a name or a place, to say which scene it is in.
    pub fn suffix(&self) -> String {
        (self.path.as_ref()).map_or(String::new(), |path| format!(" in {path}"))
    }
}

/// What is read from a scene before it is played.
#[derive(Default)]
pub(super) struct Stop {
    path: Option<String>,
    start: Option<Motion>,
    exits: BTreeMap<NodeId, Passage>,
}

/// A game, apart from what playing its first scene shows.
#[derive(Default)]
pub(super) struct Tour {
    pub first: Stop,
    pub others: Vec<SceneFacts>,
    /// Of those others, and of all exits and flags.
    pub findings: Vec<Finding>,
}

impl Tour {
    /// It leaves `simulation` with any of the scenes.
    pub fn from(
        first: &Path,
        seed: Option<u64>,
        limits: &Limits,
        simulation: &mut Simulation,
    ) -> Result<Self, TrialError> {
        let mut tour = Self::default();
        let mut stops = tour
            .follow_exits(first, &Loader::of(simulation.engine()))?
            .into_iter();
        tour.first = stops.next().unwrap_or_default();
        for stop in stops {
            let path = stop.path.clone().unwrap_or_default();
            simulation.open(&path)?;
            seed.into_iter()
                .for_each(|seed| set_seed(simulation.scene_mut(), seed));
            let findings = simulation
                .lost_scripts
                .iter()
                .cloned()
                .chain(lint_but_flags(simulation.scene()));
            (tour.findings)
                .extend(findings.map(|own| Finding::of_level(format!("in {path}: {own}"))));
            let recorder = Recorder::of_scene(&path, None, simulation.tick_rate());
            let subject = Subject::start(limits.clone(), recorder, simulation);
            let facts = subject.and_then(|subject| SceneFacts::of(&subject, stop));
            tour.others
                .push(facts.ok_or_else(|| TrialError::new(format!("{path}: {NO_PLAYER}")))?);
        }
        Ok(tour)
    }

    /// False for the blank one of a scene that is checked alone.
    pub fn is_of_game(&self) -> bool {
        self.first.path.is_some()
    }

    /// Whether it goes beyond its first scene, or back into that.
    pub fn has_passages(&self) -> bool {
        !self.first.exits.is_empty()
    }

    fn follow_exits(&mut self, first: &Path, loader: &Loader) -> Result<Vec<Stop>, TrialError> {
        // A file may be named in several ways.
        let identity = |path: &Path| path.canonicalize().unwrap_or_else(|_| PathBuf::from(path));
        let mut scenes = vec![(first.to_owned(), loader.load(first)?)];
        let mut stops = Vec::new();
        while let Some((path, scene)) = scenes.get(stops.len()) {
            let mut stop = Stop {
                path: Some(path.display().to_string()),
                start: start_in(&scene.graph),
                exits: BTreeMap::new(),
            };
            let exits = scene.graph.linear_iter().filter_map(|node| {
                let exit = node
                    .try_get_script::<Exit>()
                    .filter(|own| !own.path().is_empty())?;
                Some((id_of(node.handle()), node.name().to_owned(), exit.clone()))
            });
            for (owner, name, exit) in Vec::from_iter(exits) {
                let path = PathBuf::from(exit.path());
                let known = scenes
                    .iter()
                    .position(|(own, _)| identity(own) == identity(&path));
                let scene = known.map(Ok).unwrap_or_else(|| {
                    let scene = loader.load(&path).map_err(|error| error.to_string())?;
                    scenes.push((path, scene));
                    Ok::<_, String>(scenes.len() - 1)
                });
                let passage = scene.and_then(|scene| {
                    let entrance = arrival(&exit, &scenes[scene].1.graph)?;
                    let entrance = entrance.map(|both| both.map(|own| from_engine(to_engine(own))));
                    Ok(Passage { scene, entrance })
                });
                match passage {
                    Ok(passage) => drop(stop.exits.insert(owner, passage)),
                    Err(fault) => self.findings.push(Finding::of_level(format!(
                        "in {}: Exit on \"{name}\": {fault}.",
                        stop.path.as_deref().unwrap_or_default()
                    ))),
                }
            }
            stops.push(stop);
        }
        let graphs = Vec::from_iter(scenes.iter().map(|(_, scene)| &scene.graph));
        // An exit that leads nowhere may be meant to lead to where a flag is used.
        for (scene, finding) in flag_findings(&graphs, self.findings.is_empty()) {
            let path = scenes[scene].0.display();
            self.findings
                .push(Finding::of_level(format!("in {path}: {finding}")));
        }
        Ok(stops)
    }
}

const NO_PLAYER: &str =
    "an exit leads here, but the scene has no player that the stick steers, so the game cannot be \
    checked. Give it a PlayerMovement or a Player2D, or check each scene alone";

fn start_in(graph: &Graph) -> Option<Motion> {
    Some(rules_at_start(graph, find_player(graph)?).ok()?.1)
}
