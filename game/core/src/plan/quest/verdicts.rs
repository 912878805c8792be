//! The questions that a check asks of a game.

use super::{
    atlas::{Atlas, PollWork},
    gains::Gains,
    game::{GameNode, QuestScene},
    graph::{StageGraph, Stop},
    locks::{Doubt, Hunter, Losses, SoftLock},
    playing::Planner,
    pushing::crowded_block,
    replay::Manner,
    search::{Aim, Win},
    stage::{GameStage, Step},
    survey::Survey,
    waiting::settle,
};
use crate::{
    level::Effect,
    plan::{limit::Limit, map::Place},
    world::NodeId,
};
use std::{collections::BTreeSet, rc::Rc};

/// The work on close looks before it says that there is no route, no skip, or no way to a sensor.
const WORK_ON_A_ROUTE: u64 = 30_000_000;
const WORK_ON_A_SKIP: u64 = 4_000_000;
const WORK_ON_SENSORS: u64 = 20_000_000;

pub struct Quest {
    game: Rc<[QuestScene]>,
    /// None for a player who dies for good at once.
    start: Option<GameStage>,
    gains: Gains,
    atlas: Atlas,
    losses: Losses,
    /// Of the last exploring, if that got so far.
    pub survey: Option<Survey>,
}

impl Quest {
    /// The game begins in the first of the scenes.
    pub fn new(scenes: Vec<QuestScene>, most_bytes: usize) -> Self {
        let game = Rc::<[QuestScene]>::from(scenes);
        let mut start = GameStage::new(game.clone());
        Self {
            gains: Gains::of(&game),
            start: settle(&mut start).then_some(start),
            atlas: Atlas::new(most_bytes),
            losses: Losses::default(),
            survey: None,
            game,
        }
    }

    pub fn work(&self) -> u64 {
        self.atlas.work
    }

    /// Each place of a scene that some stage so far could get to.
    pub fn places(&self, scene: usize) -> Vec<&Place> {
        self.atlas.places(scene)
    }

    /// The switches that the goal is not meant to be reached without.
    pub fn required(&self) -> BTreeSet<GameNode> {
        let all = self.game.iter().enumerate().flat_map(|(scene, own)| {
            let required = own
                .solo
                .level
                .switches()
                .filter(|(_, switch)| switch.is_required);
            required.map(move |(node, _)| GameNode { scene, node })
        });
        all.collect()
    }

    /// Those that exploring has found, even if it was stopped.
    pub fn soft_locks(&mut self) -> Vec<SoftLock> {
        std::mem::take(&mut self.losses.locks)
    }

    /// Why a route or a soft lock may have been missed.
    pub fn doubts(&self) -> Vec<Doubt> {
        let mut doubts = Vec::new();
        for (scene, QuestScene { solo, .. }) in self.game.iter().enumerate() {
            let named = |node| GameNode { scene, node };
            let mut all = Vec::from_iter(
                solo.level
                    .switches()
                    .map(|(owner, own)| (owner, &own.needs.0[..])),
            );
            all.sort_by_key(|(owner, _)| *owner);
            all.extend(
                solo.level
                    .mechanisms
                    .iter()
                    .map(|(owner, own)| (owner, own.needs())),
            );
            for (owner, clauses) in all {
                let mut flags = clauses.iter().map(|clause| &clause.flag);
                let foreign = flags.find(|flag| {
                    !self.gains.has_switch_for(flag)
                        && self.game[0].solo.state.flags.count(flag) == 0
                });
                doubts.extend(foreign.map(|flag| Doubt::ForeignFlag(named(owner), flag.clone())));
            }
            doubts.extend(crowded_block(solo).map(|block| Doubt::Blocks(named(block))));
        }
        doubts
            .extend((self.gains.needs.len() > self.gains.listed().count()).then_some(Doubt::Flags));
        let tangle = self.survey.as_ref().and_then(|survey| survey.tangle);
        doubts.extend(tangle.map(|(scene, at)| Doubt::Ways(scene, at)));
        doubts.extend(self.losses.doubts.iter().cloned());
        doubts
    }

    /// Runs a search from the start, and again each time that it finds a flag to be no gain.
    fn plan<T: Default>(
        &mut self,
        poll: PollWork,
        mut search: impl FnMut(&GameStage, &mut Planner) -> Result<T, Stop>,
    ) -> Result<T, Limit> {
        let Some(start) = &self.start else {
            return Ok(T::default());
        };
        let mut planner = Planner {
            atlas: &mut self.atlas,
            gains: &mut self.gains,
            poll: &mut |work| poll(work),
        };
        loop {
            let result = search(start, &mut planner);
            planner.atlas.close_work_left = 0;
            match result {
                Ok(found) => return Ok(found),
                Err(Stop::Limit(limit)) => return Err(limit),
                Err(Stop::Misjudged) => {}
            }
        }
    }

    /// A stage that has reached a goal, and has not worked the switch that is `banned`.
    pub fn route(
        &mut self,
        banned: Option<GameNode>,
        poll: PollWork,
    ) -> Result<Option<GameStage>, Limit> {
        self.plan(poll, |start, planner| {
            let search = |from: GameStage, planner: &mut Planner| {
                let mut graph = StageGraph::without(banned);
                let from = graph.add(Rc::new(from), planner)?;
                Ok::<_, Stop>(
                    graph
                        .win(from, Aim::Route, planner)?
                        .map(|win| (graph, win)),
                )
            };
            if start.has_reached_goal {
                return Ok(Some(start.clone()));
            }
            let close_work = banned.map_or(WORK_ON_A_ROUTE, |_| WORK_ON_A_SKIP);
            for close_work in [0, close_work] {
                planner.atlas.close_work_left = close_work;
                let Some((_, Win { trail, last, .. })) = search(start.imagined(), planner)? else {
                    continue;
                };
                planner.atlas.close_work_left = 0;
                let steps = trail.iter().map(|attempt| &attempt.step).chain(&last.1);
                let played = planner.replay(
                    start,
                    steps,
                    Manner {
                        banned,
                        is_shy: false,
                    },
                )?;
                if let Some(stage) = played.filter(|stage| stage.has_reached_goal) {
                    return Ok(Some(stage));
                }
                // Some way of the map's could not be played, so each step is played as it is tried.
                planner.atlas.close_work_left = close_work;
                if let Some((
                    mut graph,
                    Win {
                        last: (id, Some(step)),
                        ..
                    },
                )) = search(start.clone(), planner)?
                {
                    return Ok(graph
                        .edge(id, &step, planner)?
                        .map(|edge| (*edge.stage).clone()));
                }
            }
            Ok(None)
        })
    }

    /// The steps after which the map has a way into a goal, or none. Their trips are not played.
    pub(super) fn steps_to_goal(&mut self, poll: PollWork) -> Result<Vec<Step>, Limit> {
        self.plan(poll, |start, planner| {
            let mut graph = StageGraph::default();
            let from = graph.add(Rc::new(start.imagined()), planner)?;
            let Some(Win { trail, last, .. }) = graph.win(from, Aim::Route, planner)? else {
                return Ok(Vec::new());
            };
            let mut steps = Vec::from_iter(trail.into_iter().map(|own| (own.from, own.step)));
            // The body may have come into the goal behind a block.
            let push = last.1.filter(|step| matches!(step, Step::Push { .. }));
            steps.extend(push.map(|step| (last.0, step)));
            if let Some((from, step)) = steps.last_mut() {
                graph.shorten_push(*from, step, planner)?;
            }
            Ok(steps.into_iter().map(|(_, step)| step).collect())
        })
    }

    /// A stage that has gone into a sensor that the survey has.
    pub fn enter(&mut self, sensor: GameNode, poll: PollWork) -> Result<Option<GameStage>, Limit> {
        let trail = self
            .survey
            .as_ref()
            .and_then(|survey| survey.trails.get(&sensor));
        let mut steps = trail.cloned().unwrap_or_default();
        steps.push(Step::Enter {
            sensor: sensor.node,
            owner: NodeId::NONE,
        });
        let manner = Manner {
            banned: None,
            is_shy: false,
        };
        self.plan(poll, |start, planner| {
            Ok(planner.replay(start, &steps, manner)?)
        })
    }

    /// Makes the [`Self::survey`] of every trigger and of the `watched` sensors, and looks for
    /// [`Self::soft_locks`]. It looks closely for each watched sensor that it does not reach at first.
    pub fn explore(&mut self, watched: &[GameNode], poll: PollWork) -> Result<(), Limit> {
        let mut sensors = BTreeSet::from_iter(watched.iter().copied());
        for (scene, own) in self.game.iter().enumerate() {
            let triggers = own.solo.level.triggers.iter();
            let told = triggers.filter(|(_, own)| {
                !matches!(own.effect, Effect::Checkpoint | Effect::Teleporter(_))
            });
            sensors.extend(told.map(|(node, _)| GameNode { scene, node }));
        }
        let (mut losses, mut survey) = (Losses::default(), None);
        let result = self.plan(poll, |start, planner| {
            (losses, survey) = (Losses::default(), None);
            let mut graph = StageGraph::default();
            let mut first = graph.add(Rc::new(start.imagined()), planner)?;
            if !graph.reaches_all(first, watched, planner)? {
                (graph, planner.atlas.close_work_left) = (StageGraph::default(), WORK_ON_SENSORS);
                first = graph.add(Rc::new(start.imagined()), planner)?;
                graph.reaches_all(first, watched, planner)?;
                planner.atlas.close_work_left = 0;
            }
            let can_be_won = graph.judge(first, Aim::WayOn, planner)?;
            if !can_be_won {
                graph.vertices[first].verdict = None;
            }
            let aim = if can_be_won {
                Aim::WayOn
            } else {
                Aim::Return(first)
            };
            let bookmark = graph.bookmark(planner);
            let survey = survey.insert(graph.survey(first, &sensors, planner)?);
            let mut hunter = Hunter {
                graph: &mut graph,
                planner,
                start: (start, first),
                aim,
                losses: &mut losses,
                told: Vec::new(),
                bookmark,
            };
            (survey.lean.iter()).try_for_each(|(allowed, ground)| hunter.hunt(*allowed, ground))
        });
        (self.losses, self.survey) = (losses, survey);
        result
    }
}
