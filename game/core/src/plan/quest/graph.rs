//! The stages that searches have come to, and the steps between them. No step is played twice.

use super::{
    atlas::Position,
    gains::NeedSet,
    game::GameNode,
    playing::Planner,
    races::Finish,
    stage::{rounded, Deeds, GameStage, Step},
    steps::{barriers, Promise, Situation},
};
use crate::{
    level::{Effect, Trigger},
    plan::limit::Limit,
    world::NodeId,
};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// What ends a search early.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stop {
    Limit(Limit),
    /// A flag has turned out to be no gain, so the search must begin again.
    Misjudged,
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

pub(super) type StageId = usize;

/// How many stages and maps there were at some time. Nothing from before it depends on what came after.
#[derive(Clone, Copy)]
pub(super) struct Bookmark {
    stages: usize,
    charts: usize,
}

/// What a way to win from a stage takes.
#[derive(Clone, Debug, Default)]
pub(super) struct Proof {
    pub pushed: Vec<GameNode>,
    pub has_death: bool,
}

pub(super) struct Vertex {
    pub stage: Rc<GameStage>,
    pub deeds: Rc<Deeds>,
    pub at: Position,
    /// Nothing is running, and the body is in no barrier.
    pub is_at_rest: bool,
    /// Once it has been searched: a proof, or none where the game is lost.
    pub verdict: Option<Option<Proof>>,
    edges: Vec<(Step, Option<Edge>)>,
    finishes: Option<Rc<[Finish]>>,
    pushes: Option<Vec<(Promise, Step)>>,
}

/// What has come of a step. Its stage is mapped only if a search goes on from it.
#[derive(Clone)]
pub(super) struct Edge {
    pub stage: Rc<GameStage>,
    pub deeds: Rc<Deeds>,
    end: Option<StageId>,
}

/// Stages with the same key can become each other. One that is not at rest has its feet in it, and
/// whether a platform slides.
type Key = (Rc<Deeds>, Option<[i64; 3]>, Option<([i64; 3], bool)>);

#[derive(Default)]
pub(super) struct StageGraph {
    pub vertices: Vec<Vertex>,
    by_key: FxHashMap<Key, StageId>,
    /// A switch that is never worked.
    pub banned: Option<GameNode>,
    /// Its searches have been made before on rougher maps, so they try only the first few pushes again.
    pub is_second_opinion: bool,
    /// Those from which the game can be won.
    pub winners: Vec<StageId>,
}

impl std::ops::Index<StageId> for StageGraph {
    type Output = Vertex;

    fn index(&self, id: StageId) -> &Vertex {
        &self.vertices[id]
    }
}

impl StageGraph {
    pub fn without(banned: Option<GameNode>) -> Self {
        Self {
            banned,
            ..Self::default()
        }
    }

    pub fn bookmark(&self, planner: &Planner) -> Bookmark {
        Bookmark {
            stages: self.vertices.len(),
            charts: planner.atlas.count(),
        }
    }

    /// Forgets the stages and the maps since a bookmark, if they take much room. Returns whether it did.
    pub fn make_room(&mut self, since: Bookmark, planner: &mut Planner) -> bool {
        let has_forgotten = planner.atlas.make_room(since.charts);
        if has_forgotten {
            let is_kept = |id: &StageId| *id < since.stages;
            self.vertices.truncate(since.stages);
            self.by_key.retain(|_, id| is_kept(id));
            self.winners.retain(is_kept);
            for vertex in &mut self.vertices {
                vertex
                    .edges
                    .retain(|(_, edge)| edge.iter().flat_map(|edge| &edge.end).all(is_kept));
            }
        }
        has_forgotten
    }

    pub fn situation<'a>(&'a self, id: StageId, planner: &'a Planner) -> Situation<'a> {
        planner.situation(&self[id].stage, &self[id].at)
    }

    pub fn add(&mut self, stage: Rc<GameStage>, planner: &mut Planner) -> Result<StageId, Stop> {
        let (at, is_in_barrier) = planner.locate(&stage, self.banned, &[])?;
        let (deeds, is_at_rest) = (
            Rc::new(stage.deeds(planner.gains)),
            stage.is_calm() && !is_in_barrier,
        );
        let moment = (rounded(stage.feet(), 1.0), stage.sliding().next().is_some());
        let key = (
            deeds.clone(),
            at.region.lowest,
            (!is_at_rest).then_some(moment),
        );
        if let Some(known) = self.by_key.get(&key) {
            return Ok(*known);
        }
        if is_at_rest {
            planner.atlas.note_visit(&at);
            planner.doubt_supports(&stage, &at)?;
        }
        self.by_key.insert(key, self.vertices.len());
        self.vertices.push(Vertex {
            stage,
            deeds,
            at,
            is_at_rest,
            verdict: None,
            edges: Vec::new(),
            finishes: None,
            pushes: None,
        });
        Ok(self.vertices.len() - 1)
    }

    /// None where the step ends in a death for good, or works the switch that is banned.
    pub fn edge(
        &mut self,
        from: StageId,
        step: &Step,
        planner: &mut Planner,
    ) -> Result<Option<Edge>, Stop> {
        let vertex = &mut self.vertices[from];
        if let Some((_, known)) = vertex.edges.iter().find(|(own, _)| own == step) {
            planner.spend(10)?;
            return Ok(known.clone());
        }
        let stage = planner
            .play(&vertex.stage, &vertex.at, step)?
            .map(|played| played.stage);
        let is_fair =
            |stage: &GameStage| self.banned.is_none_or(|own| !stage.switched.contains(&own));
        let edge = stage.filter(is_fair).map(|stage| Edge {
            deeds: Rc::new(stage.deeds(planner.gains)),
            stage: Rc::new(stage),
            end: None,
        });
        vertex.edges.push((step.clone(), edge.clone()));
        Ok(edge)
    }

    /// What has come of a step, if it has been played.
    pub fn outcome(&self, from: StageId, step: &Step) -> Option<&GameStage> {
        let (_, edge) = self[from].edges.iter().find(|(own, _)| own == step)?;
        Some(&edge.as_ref()?.stage)
    }

    /// The stage after a step. None where there is no [`Self::edge`], or the game is over.
    pub fn follow(
        &mut self,
        from: StageId,
        step: &Step,
        planner: &mut Planner,
    ) -> Result<Option<StageId>, Stop> {
        let Some(edge) = self
            .edge(from, step, planner)?
            .filter(|edge| !edge.stage.is_over())
        else {
            return Ok(None);
        };
        if edge.end.is_some() {
            return Ok(edge.end);
        }
        let end = self.add(edge.stage, planner)?;
        planner.doubt_gains(&self[from], &self[end])?;
        planner.doubt_earlier_gains(&self[end], self.banned)?;
        let (stage, deeds) = (self[end].stage.clone(), self[end].deeds.clone());
        for (_, edge) in self.vertices[from]
            .edges
            .iter_mut()
            .filter(|(own, _)| own == step)
        {
            *edge = Some(Edge {
                stage: stage.clone(),
                deeds: deeds.clone(),
                end: Some(end),
            });
        }
        Ok(Some(end))
    }

    /// Whether the first can walk to where the second is. Their flags may differ.
    pub fn leads_to(&self, one: StageId, other: StageId, planner: &Planner) -> bool {
        let (one, other) = (&self[one], &self[other]);
        let place = if one.at.chart == other.at.chart {
            Some(other.at.place)
        } else {
            planner.atlas.place_of(one.at.chart, &other.stage.run())
        };
        one.is_at_rest && other.is_at_rest && place.is_some_and(|place| one.at.reaches(place))
    }

    pub fn finishes(&mut self, id: StageId, planner: &mut Planner) -> Result<Rc<[Finish]>, Stop> {
        let vertex = &mut self.vertices[id];
        if vertex.finishes.is_none() {
            vertex.finishes = Some(
                planner
                    .finishes(&vertex.stage, &vertex.at, self.banned)?
                    .into(),
            );
        }
        Ok(vertex.finishes.clone().unwrap_or_default())
    }

    /// The steps that may bring a stage on with the flags that are `allowed`, but for those that end the game.
    pub fn steps(
        &mut self,
        id: StageId,
        allowed: NeedSet,
        planner: &mut Planner,
    ) -> Result<Vec<(Promise, Step)>, Stop> {
        planner.spend(self[id].stage.solo.level.triggers.iter().count() as u64 * 10)?;
        let (stage, is_at_rest) = (self[id].stage.clone(), self[id].is_at_rest);
        let (situation, gains) = (self.situation(id, planner), &*planner.gains);
        let mut triggers = situation.triggers();
        triggers
            .retain(|(_, trigger)| self.is_worth_entering(situation, trigger, allowed, planner));
        let gathering = (is_at_rest && stage.may_skip_trips())
            .then(|| situation.gathering(&triggers, gains, allowed));
        if let Some(step) = gathering.flatten() {
            return Ok(vec![(Promise::Gain, step)]);
        }
        let mut steps = Vec::<(Promise, Step)>::new();
        for (sensor, Trigger { owner, effect }) in triggers {
            let is_gain = matches!(effect, Effect::Switch(switch) if gains.is_gain(&switch.flag));
            // Against the clock gains are fetched in one order, and from a barrier it only steps out.
            let is_tried = is_at_rest
                || stage.time_left().is_some()
                    && !(is_gain && steps.iter().any(|(own, _)| *own == Promise::Gain));
            let (promise, owner) = (
                if is_gain {
                    Promise::Gain
                } else {
                    Promise::Plain
                },
                *owner,
            );
            steps.extend(is_tried.then_some((promise, Step::Enter { sensor, owner })));
        }
        if is_at_rest {
            let pushes = self[id]
                .pushes
                .clone()
                .unwrap_or_else(|| situation.pushes());
            steps.extend(situation.death().map(|step| (Promise::Idle, step)));
            steps.extend(pushes.iter().cloned());
            self.vertices[id].pushes = Some(pushes);
        } else {
            let races = Vec::from_iter(
                self.finishes(id, planner)?
                    .iter()
                    .map(|own| Step::Race(own.at)),
            );
            let rides = stage.sliding().map(|(platform, _)| Step::Board(platform));
            let waits = (!stage.is_calm()).then_some(Step::Wait);
            let all = races.into_iter().rev().chain(rides).chain(waits);
            steps.extend(all.map(|step| (Promise::Plain, step)));
        }
        Ok(steps)
    }

    fn is_worth_entering(
        &self,
        situation: Situation,
        trigger: &Trigger,
        allowed: NeedSet,
        planner: &Planner,
    ) -> bool {
        let (stage, gains) = (situation.stage, &*planner.gains);
        match &trigger.effect {
            Effect::Switch(_) if self.banned == Some(stage.node(trigger.owner)) => false,
            Effect::Switch(switch) if situation.gives_back(switch) => !gains.is_gain(&switch.flag),
            Effect::Switch(switch) => stage.raised(&switch.flag) < gains.cap(allowed, &switch.flag),
            Effect::Exit => stage.game[stage.scene].exits.contains_key(&trigger.owner),
            Effect::Teleporter(_) => true,
            Effect::Goal | Effect::Checkpoint | Effect::Collectible => false,
        }
    }
}

impl Planner<'_> {
    /// With whether the body is in a barrier, which its map then lacks. `avoided` are more of them.
    pub fn locate(
        &mut self,
        stage: &GameStage,
        banned: Option<GameNode>,
        avoided: &[NodeId],
    ) -> Result<(Position, bool), Limit> {
        let (mut barriers, inside) = (
            barriers(stage, self.gains, banned),
            &stage.solo.motion.triggers,
        );
        let is_in_barrier = barriers.iter().any(|sensor| inside.contains(sensor));
        barriers.extend(avoided);
        barriers.retain(|sensor| !inside.contains(sensor));
        Ok((
            self.atlas.locate(stage, &barriers, self.poll)?,
            is_in_barrier,
        ))
    }
}
