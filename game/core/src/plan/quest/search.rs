//! The order in which a search tries steps, what it leaves out, and the search for a way to win.

use super::{
    gains::{NeedSet, EVERYTHING},
    graph::{Proof, StageGraph, StageId, Stop},
    playing::Planner,
    pushing::blocks_in_lane,
    stage::{rounded, GameStage, Step, BLOCK_GRID},
    steps::Promise,
};
use crate::level::Effect;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::{cmp::Reverse, collections::BinaryHeap, hash::BuildHasher};

/// A search tries every push until it has seen this many arrangements of blocks. From then on a push
/// must bring its block where that has not been.
const ALL_ARRANGEMENTS: usize = 32;

/// The side of a square that counts as one place for that, in steps of the blocks' grid.
const SQUARE: i64 = 4;

/// How far a block may need to go to be out of a doorway, in metres.
const SHORT_PUSHES: [f64; 2] = [2.5, 5.0];

/// A step from a stage, with the flags that may be raised.
#[derive(Clone)]
pub(super) struct Attempt {
    pub from: StageId,
    pub step: Step,
    pub allowed: NeedSet,
    promise: Promise,
}

/// The steps that wait, and the stages that have been seen. The stage that is furthest on goes first.
#[derive(Default)]
pub(super) struct Frontier {
    order: BinaryHeap<(bool, u64, Promise, Reverse<usize>)>,
    attempts: Vec<Attempt>,
    /// The step by which each stage was first reached.
    arrivals: FxHashMap<StageId, Option<Attempt>>,
    /// The stages that have been gone on from, by all of their deeds but their gains.
    peers: FxHashMap<u64, Vec<StageId>>,
    arrangements: FxHashSet<u64>,
    placings: FxHashSet<u64>,
    /// It looks for ways to lose, so a plate that is held does not put a stage first.
    is_wayward: bool,
    /// It has found all that it sought, so it tries only the first few pushes.
    pub is_content: bool,
}

fn hash(value: impl std::hash::Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

impl Frontier {
    pub fn wayward() -> Self {
        Self {
            is_wayward: true,
            ..Self::default()
        }
    }

    pub fn offer(
        &mut self,
        from: StageId,
        steps: Vec<(Promise, Step)>,
        allowed: NeedSet,
        graph: &StageGraph,
    ) {
        for (promise, step) in steps {
            let deeds = &graph[from].deeds;
            let (progress, order) = match (self.is_wayward, promise) {
                (true, Promise::TowardPlate | Promise::OntoPlate) => {
                    (deeds.count_of_gains(), Promise::Idle)
                }
                (true, _) => (deeds.count_of_gains(), promise.max(Promise::Plain)),
                (false, _) => (deeds.progress(), promise),
            };
            let rank = (
                order != Promise::Idle,
                progress,
                order,
                Reverse(self.attempts.len()),
            );
            self.order.push(rank);
            self.attempts.push(Attempt {
                from,
                step,
                allowed,
                promise,
            });
        }
    }

    pub fn next(&mut self) -> Option<Attempt> {
        let (.., Reverse(index)) = self.order.pop()?;
        Some(self.attempts[index].clone())
    }

    /// Returns whether the stage is new to it.
    pub fn arrive(&mut self, id: StageId, by: Option<&Attempt>) -> bool {
        let is_new = !self.arrivals.contains_key(&id);
        self.arrivals.entry(id).or_insert_with(|| by.cloned());
        is_new
    }

    /// The steps from the first stage to this one.
    pub fn trail(&self, id: StageId) -> Vec<&Attempt> {
        let by = |id: StageId| self.arrivals.get(&id)?.as_ref();
        let mut trail = Vec::from_iter(std::iter::successors(by(id), |last| by(last.from)));
        trail.reverse();
        trail
    }

    /// False where a stage that it has gone on from has all of this one's gains, and can walk to it.
    pub fn should_expand(
        &mut self,
        id: StageId,
        allowed: NeedSet,
        graph: &StageGraph,
        planner: &Planner,
    ) -> bool {
        let deeds = &graph[id].deeds;
        let key = hash((
            allowed,
            deeds.scene,
            &deeds.commitments,
            &deeds.blocks,
            deeds.respawn,
        ));
        let peers = self.peers.entry(key).or_default();
        let outdoes = |peer: &StageId| {
            graph[*peer].deeds.has_gains_of(deeds) && graph.leads_to(*peer, id, planner)
        };
        let is_outdone = peers.iter().rev().any(outdoes);
        peers.extend((!is_outdone).then_some(id));
        !is_outdone
    }

    /// The stage after a step, unless that is a push which shows nothing new.
    pub fn follow(
        &mut self,
        attempt: &Attempt,
        graph: &mut StageGraph,
        planner: &mut Planner,
    ) -> Result<Option<StageId>, Stop> {
        if let Step::Push {
            block,
            way,
            distance,
        } = attempt.step
        {
            let before = &graph[attempt.from];
            let (block, is_free) = (
                before.stage.node(block),
                self.arrangements.len() < ALL_ARRANGEMENTS,
            );
            if (graph.is_second_opinion || self.is_content) && !is_free {
                return Ok(None);
            }
            // The ways that are open may change where a block can go. Plates that are held seldom do.
            let ways = hash((&before.deeds.gains, &before.stage.solo.state.absent));
            let plates =
                (attempt.promise > Promise::Plain).then(|| hash(&before.deeds.commitments.flags));
            // Blocks that stop at each other do so at ever new places, of which only those in line with a plate matter.
            let side = plates.map_or(SQUARE, |_| 1);
            let square = |at: Option<&[i64; 3]>| at.map(|at| at.map(|own| own.div_euclid(side)));
            let in_lane = blocks_in_lane(&before.stage, block.node, way);
            let start = (
                block,
                square(before.deeds.blocks.get(&block)),
                rounded(way * distance.min(1e3), BLOCK_GRID),
            );
            if !self.placings.insert(hash((ways, plates, start, in_lane))) && !is_free {
                return Ok(None);
            }
            let Some(edge) = graph.edge(attempt.from, &attempt.step, planner)? else {
                return Ok(None);
            };
            self.arrangements.insert(hash(&edge.deeds.blocks));
            let end = (block, square(edge.deeds.blocks.get(&block)));
            if !self.placings.insert(hash((ways, plates, end))) && !is_free {
                return Ok(None);
            }
        }
        graph.follow(attempt.from, &attempt.step, planner)
    }
}

/// What counts as winning.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    /// A goal, with no death on the way.
    Route,
    /// A goal, or an exit to a scene that is not known.
    WayOn,
    /// The place of this stage, for a level that cannot be won.
    Return(StageId),
}

/// Steps from one stage to the end of the game.
pub(super) struct Win {
    pub trail: Vec<Attempt>,
    /// The stage that they end at, and the step into the goal if that is still to be made.
    pub last: (StageId, Option<Step>),
    proof: Proof,
}

impl StageGraph {
    pub fn win(
        &mut self,
        from: StageId,
        aim: Aim,
        planner: &mut Planner,
    ) -> Result<Option<Win>, Stop> {
        let (mut frontier, mut next) = (Frontier::default(), Some((from, None::<Attempt>)));
        loop {
            if let Some((id, _)) = next.filter(|(id, by)| frontier.arrive(*id, by.as_ref())) {
                if let Some((step, proof)) = self.ending(id, aim, planner)? {
                    let trail = frontier.trail(id).into_iter().cloned().collect();
                    return Ok(Some(Win {
                        trail,
                        last: (id, step),
                        proof,
                    }));
                } else if self[id].verdict.is_none()
                    && frontier.should_expand(id, EVERYTHING, self, planner)
                {
                    let mut steps = self.steps(id, EVERYTHING, planner)?;
                    steps.retain(|(_, step)| aim != Aim::Route || *step != Step::Die);
                    frontier.offer(id, steps, EVERYTHING, self);
                }
            }
            let Some(attempt) = frontier.next() else {
                return Ok(None);
            };
            let end = frontier.follow(&attempt, self, planner)?;
            // A teleporter, an exit or a race may end in a goal.
            let is_won =
                |stage: &GameStage| stage.has_reached_goal || stage.has_left && aim == Aim::WayOn;
            if end.is_none()
                && self
                    .outcome(attempt.from, &attempt.step)
                    .is_some_and(is_won)
            {
                return Ok(Some(Win {
                    trail: frontier.trail(attempt.from).into_iter().cloned().collect(),
                    last: (attempt.from, Some(attempt.step)),
                    proof: Proof {
                        has_death: true,
                        ..Proof::default()
                    },
                }));
            }
            next = end.map(|id| (id, Some(attempt)));
        }
    }

    /// Has a last push that goes as far as it can let go sooner, if the way to a goal is open by then.
    pub fn shorten_push(
        &mut self,
        from: StageId,
        step: &mut Step,
        planner: &mut Planner,
    ) -> Result<(), Stop> {
        let Step::Push {
            block,
            way,
            distance: f64::MAX,
        } = *step
        else {
            return Ok(());
        };
        for distance in SHORT_PUSHES {
            let shorter = Step::Push {
                block,
                way,
                distance,
            };
            if let Some(end) = self.follow(from, &shorter, planner)? {
                if self.ending(end, Aim::Route, planner)?.is_some() {
                    *step = shorter;
                    break;
                }
            }
        }
        Ok(())
    }

    /// Whether a stage has as good as won, and by which step.
    fn ending(
        &mut self,
        id: StageId,
        aim: Aim,
        planner: &mut Planner,
    ) -> Result<Option<(Option<Step>, Proof)>, Stop> {
        let known = self[id]
            .verdict
            .clone()
            .flatten()
            .or_else(|| self.borrowed_proof(id, planner));
        if let Some(proof) = known {
            return Ok(Some((None, proof)));
        } else if let Aim::Return(home) = aim {
            let is_back =
                self[home].stage.scene == self[id].stage.scene && self.leads_to(id, home, planner);
            return Ok(is_back.then(Default::default));
        }
        let stage = self[id].stage.clone();
        let exits = &stage.game[stage.scene].exits;
        let triggers = self.situation(id, planner).triggers().into_iter();
        let ends = triggers.filter(|(_, trigger)| match trigger.effect {
            Effect::Exit => aim == Aim::WayOn && !exits.contains_key(&trigger.owner),
            _ => trigger.effect == Effect::Goal,
        });
        let steps = ends.map(|(sensor, trigger)| Step::Enter {
            sensor,
            owner: trigger.owner,
        });
        for step in Vec::from_iter(steps) {
            let is_sure = self[id].is_at_rest && stage.may_skip_trips();
            if is_sure
                || self
                    .edge(id, &step, planner)?
                    .is_some_and(|edge| edge.stage.is_over())
            {
                return Ok(Some((Some(step), Proof::default())));
            }
        }
        Ok(None)
    }

    /// That of a stage with no more gains, to which this one can walk.
    fn borrowed_proof(&self, id: StageId, planner: &Planner) -> Option<Proof> {
        let deeds = &self[id].deeds;
        self.winners.iter().find_map(|winner| {
            let (theirs, proof) = (
                &self[*winner].deeds,
                self[*winner].verdict.as_ref()?.as_ref()?,
            );
            let is_alike = (theirs.scene, &theirs.commitments) == (deeds.scene, &deeds.commitments)
                && theirs.blocks == deeds.blocks
                && (!proof.has_death || theirs.respawn == deeds.respawn)
                && deeds.has_gains_of(theirs)
                && self[id].stage.may_skip_trips();
            (is_alike && self.leads_to(id, *winner, planner)).then(|| proof.clone())
        })
    }

    /// Notes of each stage on a way to win that it can be won. Returns whether there is such a way.
    pub fn judge(&mut self, id: StageId, aim: Aim, planner: &mut Planner) -> Result<bool, Stop> {
        if self[id].verdict.is_none() {
            match self.win(id, aim, planner)? {
                Some(win) => self.note_win(win),
                None => self.vertices[id].verdict = Some(None),
            }
        }
        Ok(matches!(self[id].verdict, Some(Some(_))))
    }

    fn note_win(
        &mut self,
        Win {
            trail,
            last,
            mut proof,
        }: Win,
    ) {
        self.note_winner(last.0, &proof);
        for Attempt { from, step, .. } in trail.into_iter().rev() {
            proof.has_death |= step == Step::Die;
            if let Step::Push { block, .. } = step {
                proof.pushed.push(self[from].stage.node(block));
            }
            self.note_winner(from, &proof);
        }
    }

    pub fn note_winner(&mut self, id: StageId, proof: &Proof) {
        if !matches!(self[id].verdict, Some(Some(_))) {
            self.vertices[id].verdict = Some(Some(proof.clone()));
            self.winners.push(id);
        }
    }
}
