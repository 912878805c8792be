//! Searches the stages of a game for a way to win it, and for ways to lose it.

use super::{
    atlas::{Atlas, PollWork, Position},
    playing::{settle, StepPlayer},
    stage::{rounded, Deeds, Stage, Step},
    steps::{switches, Relevance, Situation},
};
use crate::{
    level::{Action, Clause, Condition, Effect, Mechanism, Solo, Switch, Trigger},
    plan::{limit::Limit, map::Place, navigation::Destination},
    world::NodeId,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::{
    collections::{BTreeSet, VecDeque},
    rc::Rc,
};

/// Stages with the same key can become each other: their deeds, their checkpoint, and the lowest
/// place, in half metres, that they can go to and come back from.
type Key = (Deeds, NodeId, Option<[i64; 3]>);

/// A stage from which the game cannot be won, one step after one from which it could.
pub struct SoftLock {
    pub stage: Rc<Stage>,
    pub step: Step,
}

/// What counts as winning, and what may be done for it.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    /// Input that reaches a goal, without the switch of this owner.
    Route { banned: NodeId },
    /// Any way on: by a death or an exit too.
    WayOn,
}

pub struct Quest {
    start: Option<Rc<Stage>>,
    relevance: Relevance,
    atlas: Atlas,
    can_be_won: FxHashMap<Key, bool>,
    /// For each watched sensor that exploring has got to, a stage from which it can be entered.
    pub entered: FxHashMap<NodeId, Rc<Stage>>,
    /// The owners of what it plans with too roughly to rule a soft lock in or out.
    pub undecided: BTreeSet<NodeId>,
    /// A way that the map has could not be played, so a soft lock may lie there.
    pub has_missed_some: bool,
}

impl Quest {
    pub fn new(solo: Solo, most_bytes: usize) -> Self {
        let undecided = undecided(&solo);
        let (relevance, mut start) = (Relevance::of(&solo), Stage::new(solo));
        Self {
            start: settle(&mut start).then(|| Rc::new(start)),
            relevance,
            atlas: Atlas::new(most_bytes),
            can_be_won: FxHashMap::default(),
            entered: FxHashMap::default(),
            undecided,
            has_missed_some: false,
        }
    }

    pub fn work(&self) -> u64 {
        self.atlas.work
    }

    /// Each place that some stage so far could get to.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.atlas.places()
    }

    /// The owners of the switches that the goal is not meant to be reached without.
    pub fn required(&self) -> BTreeSet<NodeId> {
        let all = self.start.iter().flat_map(|start| switches(&start.solo));
        all.filter(|(_, switch)| switch.is_required)
            .map(|(owner, _)| owner)
            .collect()
    }

    /// A stage that has reached a goal, and has not worked the switch of `banned`.
    pub fn route(&mut self, banned: NodeId, poll: PollWork) -> Result<Option<Rc<Stage>>, Limit> {
        match self.start.clone() {
            Some(start) => Ok(self.search_closely(start, Aim::Route { banned }, poll)?),
            None => Ok(None),
        }
    }

    /// A stage that has gone on from this one into a sensor.
    pub fn enter(
        &mut self,
        from: &Stage,
        sensor: NodeId,
        poll: PollWork,
    ) -> Result<Option<Stage>, Limit> {
        let (chart, mut stage) = (self.locate(from, NodeId::NONE, poll)?.0.chart, from.clone());
        let mut player = StepPlayer {
            atlas: &mut self.atlas,
            chart,
            poll,
        };
        Ok(player
            .travel(&mut stage, Destination::Sensor(sensor))?
            .then_some(stage))
    }

    fn locate(
        &mut self,
        stage: &Stage,
        banned: NodeId,
        poll: PollWork,
    ) -> Result<(Position, Key), Limit> {
        let at = self
            .atlas
            .locate(stage, self.relevance.barriers(stage, banned), poll)?;
        let places = self.atlas.map(at.chart).places();
        let own =
            places.filter(|(id, _)| at.is_reached[*id as usize] && at.leads_back[*id as usize]);
        let lowest = own
            .map(|(_, place)| rounded(place.spot.at_start, 0.5))
            .min();
        let checkpoint = stage.solo.respawn.map(|(_, memory)| memory.checkpoint);
        Ok((at, (stage.deeds(), checkpoint.unwrap_or_default(), lowest)))
    }

    fn play(
        &mut self,
        (from, chart, step): (&Stage, usize, Step),
        poll: PollWork,
    ) -> Result<Option<Rc<Stage>>, Limit> {
        let mut player = StepPlayer {
            atlas: &mut self.atlas,
            chart,
            poll,
        };
        Ok(player.play(from, step)?.map(Rc::new))
    }

    /// Before it gives up, it looks closely at every place.
    fn search_closely(
        &mut self,
        from: Rc<Stage>,
        aim: Aim,
        poll: PollWork,
    ) -> Result<Option<Rc<Stage>>, Limit> {
        let found = self.search(from.clone(), aim, poll)?;
        if found.is_some() || self.atlas.is_thorough {
            return Ok(found);
        }
        self.atlas.is_thorough = true;
        let found = self.search(from, aim, poll);
        self.atlas.is_thorough = false;
        found
    }

    /// Depth first. For a way on, the answer may be a stage that is known to have one.
    fn search(
        &mut self,
        from: Rc<Stage>,
        aim: Aim,
        poll: PollWork,
    ) -> Result<Option<Rc<Stage>>, Limit> {
        let banned = if let Aim::Route { banned } = aim {
            banned
        } else {
            NodeId::NONE
        };
        let (mut seen, mut open, mut next) = (FxHashSet::default(), Vec::new(), Some(from));
        loop {
            if let Some(stage) = next.filter(|stage| !stage.switched.contains(&banned)) {
                if stage.has_reached_goal || stage.has_left && aim == Aim::WayOn {
                    return Ok(Some(stage));
                }
                let (at, key) = self.locate(&stage, banned, poll)?;
                let known = self.can_be_won.get(&key).filter(|_| aim == Aim::WayOn);
                if known == Some(&true) {
                    return Ok(Some(stage));
                } else if known.is_none() && !stage.has_left && seen.insert(key) {
                    let steps = self.steps_to_win(
                        Situation {
                            stage: &stage,
                            at: &at,
                            atlas: &self.atlas,
                        },
                        aim,
                    );
                    open.extend(
                        steps
                            .into_iter()
                            .rev()
                            .map(|step| (stage.clone(), at.chart, step)),
                    );
                }
            }
            let Some((stage, chart, step)) = open.pop() else {
                if aim == Aim::WayOn && self.atlas.is_thorough {
                    self.can_be_won
                        .extend(seen.into_iter().map(|key| (key, false)));
                }
                return Ok(None);
            };
            next = self.play((&stage, chart, step), poll)?;
        }
    }

    /// The likeliest first.
    fn steps_to_win(&self, situation: Situation, aim: Aim) -> Vec<Step> {
        let mut triggers = situation.triggers();
        triggers.retain(|(.., trigger)| match trigger.effect {
            Effect::Checkpoint => false,
            Effect::Exit => aim == Aim::WayOn,
            _ => {
                aim != Aim::Route {
                    banned: trigger.owner,
                }
            }
        });
        let is_end = |effect: &Effect| matches!(effect, Effect::Goal | Effect::Exit);
        let ends = triggers
            .iter()
            .filter(|(.., trigger)| is_end(&trigger.effect));
        let mut steps: Vec<_> = ends.map(|(step, ..)| *step).collect();
        // A prize that can be fetched costs nothing, so no other order is tried.
        let is_free = |(_, sensor, trigger): &&(Step, NodeId, &Trigger)| {
            self.relevance.is_prize(trigger) && situation.can_visit(*sensor)
        };
        if let Some((step, ..)) = triggers.iter().find(is_free) {
            steps.push(*step);
            return steps;
        }
        let others = triggers
            .iter()
            .filter(|(.., trigger)| !is_end(&trigger.effect));
        steps.extend(
            others
                .map(|(step, ..)| *step)
                .chain(situation.other_steps()),
        );
        steps.extend(situation.death().filter(|_| aim == Aim::WayOn));
        steps
    }

    /// Tries every order of the steps that matter, as a player would who takes no prize. It notes
    /// which of the `watched` sensors can be entered.
    pub fn explore(&mut self, watched: &[NodeId], poll: PollWork) -> Result<Vec<SoftLock>, Limit> {
        let locks = self.explore_once(watched, poll)?;
        if watched
            .iter()
            .all(|sensor| self.entered.contains_key(sensor))
        {
            return Ok(locks);
        }
        self.atlas.is_thorough = true;
        let locks = self.explore_once(watched, poll);
        self.atlas.is_thorough = false;
        locks
    }

    fn explore_once(&mut self, watched: &[NodeId], poll: PollWork) -> Result<Vec<SoftLock>, Limit> {
        let (mut seen, mut locks) = (FxHashSet::default(), Vec::new());
        // Each with the step to it, where the game could be won before that.
        let mut open = VecDeque::from_iter(self.start.clone().map(|start| (start, None::<Step>)));
        let mut is_first = true;
        while let Some((stage, step)) = open.pop_front() {
            let (_, key) = self.locate(&stage, NodeId::NONE, poll)?;
            if !seen.insert(key.clone()) {
                continue;
            }
            let is_judged =
                self.undecided.is_empty() && (std::mem::take(&mut is_first) || step.is_some());
            let can_be_won = is_judged
                && self
                    .search_closely(stage.clone(), Aim::WayOn, poll)?
                    .is_some();
            if is_judged {
                self.can_be_won.insert(key, can_be_won);
            }
            locks.extend(step.filter(|_| !can_be_won).map(|step| SoftLock {
                stage: stage.clone(),
                step,
            }));
            let (at, _) = self.locate(&stage, NodeId::NONE, poll)?;
            let situation = Situation {
                stage: &stage,
                at: &at,
                atlas: &self.atlas,
            };
            for sensor in watched
                .iter()
                .filter(|sensor| situation.can_enter(**sensor))
            {
                self.entered.entry(*sensor).or_insert(stage.clone());
            }
            for step in self.steps_to_explore(situation) {
                let next = self.play((&stage, at.chart, step), poll)?;
                if let Step::Go(place) = step {
                    let target = self.atlas.map(at.chart).place(place);
                    let is_there = |next: &Rc<Stage>| {
                        target
                            .nearest_to(next.solo.motion.feet)
                            .distance(next.solo.motion.feet)
                            < 2.0
                            || next.jumps != stage.jumps
                    };
                    self.has_missed_some |= !next.as_ref().is_some_and(is_there);
                }
                open.extend(
                    next.filter(|next| !next.is_over())
                        .map(|next| (next, can_be_won.then_some(step))),
                );
            }
        }
        Ok(locks)
    }

    fn steps_to_explore(&self, situation: Situation) -> Vec<Step> {
        let mut triggers = situation.triggers();
        triggers.retain(|(.., trigger)| {
            !matches!(trigger.effect, Effect::Goal | Effect::Exit)
                && !self.relevance.is_prize(trigger)
        });
        let mut steps = situation.dead_ends();
        steps.extend(triggers.iter().map(|(step, ..)| *step));
        steps.extend(
            situation
                .treads()
                .into_iter()
                .chain(situation.other_steps())
                .chain(situation.death()),
        );
        steps
    }
}

/// The owners of what depends on timing, on where a thing is left, or on a flag from elsewhere.
fn undecided(solo: &Solo) -> BTreeSet<NodeId> {
    let has_switch =
        |is_it: &dyn Fn(&Switch) -> bool| switches(solo).any(|(_, switch)| is_it(switch));
    let is_foreign = |needs: &Condition| {
        needs
            .0
            .iter()
            .any(|clause| !has_switch(&|switch| switch.flag == clause.flag))
    };
    let can_fail_again = |clause: &Clause| {
        !clause.asks_for_more()
            || has_switch(&|switch| {
                switch.spends.as_ref() == Some(&clause.flag)
                    || switch.flag == clause.flag
                        && matches!(switch.action, Action::Clear | Action::Toggle)
            })
    };
    let timed = switches(solo).filter(|(_, switch)| {
        switch.seconds > 0.0 || switch.action == Action::Hold || is_foreign(&switch.needs)
    });
    let rough = solo
        .level
        .mechanisms
        .iter()
        .filter(|(_, mechanism)| match mechanism {
            Mechanism::Gate(needs) | Mechanism::Lock(_, needs) => is_foreign(needs),
            Mechanism::Drive { needs, stays } => {
                is_foreign(needs) || !stays && needs.0.iter().any(can_fail_again)
            }
            Mechanism::Block { .. } => true,
            Mechanism::Crumbling { .. } => false,
        });
    timed
        .map(|(owner, _)| owner)
        .chain(rough.map(|(owner, _)| owner))
        .collect()
}
