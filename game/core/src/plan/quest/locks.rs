//! Looks for ways to lose a game, as a player would who has as few flags as gets them somewhere.

use super::{
    atlas::Voxel,
    gains::NeedSet,
    game::GameNode,
    graph::{Bookmark, Proof, StageGraph, StageId, Stop},
    playing::Planner,
    replay::Manner,
    search::{Aim, Attempt, Frontier},
    stage::{GameStage, Step},
    steps::Promise,
};
use crate::{level::Effect, math::Vec3, plan::map::Place};
use std::rc::Rc;

/// The work on close looks before a stage is called lost: about two seconds.
const WORK_ON_A_LOCK: u64 = 12_000_000;

/// A stage from which the game cannot be won, one step after one from which it could.
pub struct SoftLock {
    pub stage: Rc<GameStage>,
    pub step: Step,
    /// The scene that the step was made in.
    pub scene: usize,
    /// All that can be reached from there at once.
    pub places: Vec<Place>,
}

/// What keeps a game from being called free of soft locks.
#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    /// This node goes by a flag that no switch sets.
    ForeignFlag(GameNode, String),
    /// This block has more others in its room than are planned with.
    Blocks(GameNode),
    /// The game has more flags and counts than are told apart.
    Flags,
    /// There are more smallest sets of flags that reach this point of a scene than are explored.
    Ways(usize, Vec3),
    /// The game is lost if this platform is stopped at some point, for which no input is known.
    Halt(GameNode),
    /// The game is lost at this point of a scene, to which the map has a way that could not be played.
    Unplayed(usize, Vec3),
}

#[derive(Default)]
pub(super) struct Losses {
    pub locks: Vec<SoftLock>,
    pub doubts: Vec<Doubt>,
}

pub(super) struct Hunter<'a, 'p> {
    pub graph: &'a mut StageGraph,
    pub planner: &'a mut Planner<'p>,
    /// The start as it is played, and as it is imagined.
    pub start: (&'a GameStage, StageId),
    pub aim: Aim,
    pub losses: &'a mut Losses,
    /// The stages that have been told of, each with its last step and that step's scene.
    pub told: Vec<(StageId, Step, usize)>,
    /// What has come since may be forgotten between hunts. None of `told` has.
    pub bookmark: Bookmark,
}

impl Hunter<'_, '_> {
    /// `ground` is that for which no fewer flags will do.
    pub fn hunt(&mut self, allowed: NeedSet, ground: &[(usize, Voxel)]) -> Result<(), Stop> {
        self.graph.make_room(self.bookmark, self.planner);
        let mut frontier = Frontier::wayward();
        frontier.arrive(self.start.1, None);
        frontier.should_expand(self.start.1, allowed, self.graph, self.planner);
        self.expand(self.start.1, (allowed, None), ground, &mut frontier)?;
        while let Some(attempt) = frontier.next() {
            if self.has_told_of(&attempt) {
                continue;
            }
            let end = if self.spoils_the_plan(&attempt) {
                self.graph
                    .follow(attempt.from, &attempt.step, self.planner)?
            } else {
                frontier.follow(&attempt, self.graph, self.planner)?
            };
            let Some(mut id) = end.filter(|id| frontier.arrive(*id, Some(&attempt))) else {
                continue;
            };
            if self.is_in_known_trap(id) {
                continue;
            } else if !self.graph.judge(id, self.aim, self.planner)? {
                match self.confirm(id, &frontier)? {
                    Some(real) if real == id || frontier.arrive(real, Some(&attempt)) => id = real,
                    _ => continue,
                }
            }
            if !self.graph.oversteps(id, attempt.allowed, self.planner)
                && frontier.should_expand(id, attempt.allowed, self.graph, self.planner)
            {
                self.expand(id, (attempt.allowed, Some(&attempt)), ground, &mut frontier)?;
            }
        }
        Ok(())
    }

    fn expand(
        &mut self,
        id: StageId,
        (allowed, by): (NeedSet, Option<&Attempt>),
        ground: &[(usize, Voxel)],
        frontier: &mut Frontier,
    ) -> Result<(), Stop> {
        let mut steps = self.graph.steps(id, allowed, self.planner)?;
        let mut risks = Vec::new();
        if let Some(by) = by {
            risks.extend(
                self.graph
                    .situation(id, self.planner)
                    .halts(&self.graph[by.from].stage),
            );
        }
        if !self.graph[id].is_at_rest {
            let finishes = self.graph.finishes(id, self.planner)?;
            risks.extend(
                finishes
                    .iter()
                    .filter(|own| own.is_plausible)
                    .map(|own| Step::Go(own.at)),
            );
        } else if !matches!(steps[..], [(_, Step::Gather(_))]) {
            let situation = self.graph.situation(id, self.planner);
            risks.extend(situation.dead_ends().into_iter().chain(situation.treads()));
            // The others were tried from the stage before.
            let has_just_saved = by.is_some_and(|by| {
                let before = &self.graph[by.from].at;
                matches!(by.step, Step::Enter { .. })
                    && Rc::ptr_eq(&before.region, &situation.at.region)
                    && self.graph[by.from].deeds.commitments == self.graph[id].deeds.commitments
            });
            let checkpoints = situation
                .triggers()
                .into_iter()
                .filter(|(_, trigger)| trigger.effect == Effect::Checkpoint && !has_just_saved);
            risks.extend(checkpoints.map(|(sensor, own)| Step::Enter {
                sensor,
                owner: own.owner,
            }));
            self.give_back(id, allowed, ground, frontier)?;
        }
        steps.extend(risks.into_iter().map(|step| (Promise::Plain, step)));
        frontier.offer(id, steps, allowed, self.graph);
        Ok(())
    }

    /// Offers to turn off each lever that is a gain, but goes on from only the first without which
    /// `ground` is still reached. So it comes to a smallest set that can be held there.
    fn give_back(
        &mut self,
        id: StageId,
        allowed: NeedSet,
        ground: &[(usize, Voxel)],
        frontier: &mut Frontier,
    ) -> Result<(), Stop> {
        let (situation, gains) = (self.graph.situation(id, self.planner), &*self.planner.gains);
        let levers =
            situation
                .triggers()
                .into_iter()
                .filter_map(|(sensor, trigger)| match &trigger.effect {
                    Effect::Switch(own)
                        if gains.is_gain(&own.flag) && situation.gives_back(own) =>
                    {
                        Some((
                            Step::Enter {
                                sensor,
                                owner: trigger.owner,
                            },
                            gains.set_of(&own.flag),
                        ))
                    }
                    _ => None,
                });
        for (step, flag) in Vec::from_iter(levers) {
            let Some(end) = self.graph.follow(id, &step, self.planner)? else {
                continue;
            };
            let (scene, reached) = (
                self.graph[end].stage.scene,
                &self.graph[end].at.region.ground,
            );
            let is_spare = ground
                .iter()
                .any(|(own, voxel)| *own != scene || reached.binary_search(voxel).is_ok());
            if is_spare {
                frontier.offer(
                    id,
                    vec![(Promise::Plain, step)],
                    allowed & !flag,
                    self.graph,
                );
                break;
            }
        }
        Ok(())
    }

    /// Every push is tried of a block that the way to win from there has a use for.
    fn spoils_the_plan(&self, attempt: &Attempt) -> bool {
        let vertex = &self.graph[attempt.from];
        let (Step::Push { block, .. }, Some(Some(proof))) = (&attempt.step, &vertex.verdict) else {
            return false;
        };
        proof.pushed.contains(&vertex.stage.node(*block))
    }

    /// One finding is enough for a switch, and for all of a scene's blocks or crumbling floors.
    fn has_told_of(&self, attempt: &Attempt) -> bool {
        let scene = self.graph[attempt.from].stage.scene;
        let mut told = self.told.iter().filter(|(.., own)| *own == scene);
        told.any(|(lost, step, _)| match (step, &attempt.step) {
            (Step::Push { .. }, Step::Push { .. }) | (Step::Tread { .. }, Step::Tread { .. }) => {
                true
            }
            (
                Step::Halt { platform, .. },
                Step::Halt {
                    platform: other, ..
                },
            ) => platform == other,
            _ => {
                *step == attempt.step
                    && self.graph[*lost]
                        .deeds
                        .has_gains_of(&self.graph[attempt.from].deeds)
            }
        })
    }

    /// Whether a stage is where one that is lost can walk to, and is no better off.
    fn is_in_known_trap(&self, id: StageId) -> bool {
        let own = &self.graph[id].deeds;
        self.told.iter().any(|(lost, ..)| {
            let theirs = &self.graph[*lost].deeds;
            (own.scene, &own.commitments, &own.blocks, own.respawn)
                == (
                    theirs.scene,
                    &theirs.commitments,
                    &theirs.blocks,
                    theirs.respawn,
                )
                && theirs.has_gains_of(own)
                && self.graph.leads_to(*lost, id, self.planner)
        })
    }

    fn is_repeat(&self, id: StageId, step: &Step, scene: usize) -> bool {
        let mut told = self.told.iter().filter(|(.., own)| *own == scene);
        told.any(|(lost, own, _)| match (own, step) {
            (Step::Go(_) | Step::Race(_), Step::Go(_) | Step::Race(_)) => {
                self.graph[*lost].stage.scene == self.graph[id].stage.scene
                    && self.graph.leads_to(*lost, id, self.planner)
            }
            _ => own == step,
        })
    }

    /// Plays the way to a stage that seems lost, and tells of it if it is. Returns the stage to go on
    /// from where it is not: a player may be unable to get there without some gain.
    fn confirm(&mut self, id: StageId, frontier: &Frontier) -> Result<Option<StageId>, Stop> {
        let trail = frontier.trail(id);
        let Some(Attempt { from, step, .. }) = trail.last() else {
            return Ok(None);
        };
        let scene = self.graph[*from].stage.scene;
        if self.is_repeat(id, step, scene) {
            return Ok(None);
        }
        let manner = Manner {
            banned: None,
            is_shy: true,
        };
        let steps = trail.iter().map(|attempt| &attempt.step);
        let real = self.planner.replay(self.start.0, steps, manner)?;
        // The only way there leads through the goal.
        if real.as_ref().is_some_and(GameStage::is_over) {
            return Ok(None);
        }
        let played = match &real {
            Some(real) => Some(self.graph.add(Rc::new(real.imagined()), self.planner)?),
            None => None,
        };
        if let Some(played) = played {
            if self.is_lost(played)? {
                let situation = self.graph.situation(played, self.planner);
                let places = (situation
                    .at
                    .reached()
                    .map(|id| situation.map().place(id).clone()))
                .collect();
                let lock = real.map(|own| SoftLock {
                    stage: Rc::new(own),
                    step: step.clone(),
                    scene,
                    places,
                });
                self.losses.locks.extend(lock);
                self.tell_of(played, step, scene);
                return Ok(None);
            }
            let (meant, got) = (&self.graph[id].deeds, &self.graph[played].deeds);
            if !meant.has_gains_of(got) || meant.respawn != got.respawn {
                return Ok(Some(played));
            }
        }
        if !self.is_lost(id)? {
            return Ok(Some(id));
        }
        let stage = &self.graph[id].stage;
        let halted = trail.iter().find_map(|attempt| match attempt.step {
            Step::Halt { platform, .. } => Some(self.graph[attempt.from].stage.node(platform)),
            _ => None,
        });
        self.losses
            .doubts
            .push(halted.map_or(Doubt::Unplayed(stage.scene, stage.feet()), Doubt::Halt));
        self.tell_of(id, step, scene);
        Ok(None)
    }

    fn tell_of(&mut self, id: StageId, step: &Step, scene: usize) {
        self.told.push((id, step.clone(), scene));
        self.bookmark = self.graph.bookmark(self.planner);
    }

    /// Before it says so, it looks closely at every place.
    fn is_lost(&mut self, id: StageId) -> Result<bool, Stop> {
        if self.graph.judge(id, self.aim, self.planner)? {
            return Ok(false);
        }
        let mut closer = StageGraph::default();
        closer.is_second_opinion = true;
        self.planner.atlas.close_work_left = WORK_ON_A_LOCK;
        let aim = match self.aim {
            Aim::Return(home) => {
                Aim::Return(closer.add(self.graph[home].stage.clone(), self.planner)?)
            }
            aim => aim,
        };
        let from = closer.add(self.graph[id].stage.clone(), self.planner)?;
        let is_won = closer.win(from, aim, self.planner)?.is_some();
        self.planner.atlas.close_work_left = 0;
        if is_won {
            self.graph.note_winner(
                id,
                &Proof {
                    has_death: true,
                    ..Proof::default()
                },
            );
        }
        Ok(!is_won)
    }
}
