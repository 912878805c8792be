//! Plays a step of a search, and counts what that costs.

use super::{
    atlas::{Atlas, PollWork, Position},
    gains::Gains,
    pushing::Push,
    stage::{phase_of, round_of, GameStage, Step, PHASES},
    steps::Situation,
    waiting::{settle, wait_out, wait_until},
};
use crate::{level::Effect, plan::limit::Limit, world::NodeId};

/// What a tick of the whole level costs, and a copy of a stage for each of its solids, in units of work.
pub(super) const WORK_OF_A_TICK: u64 = 10;
const WORK_OF_A_COPY: u64 = 2;

/// All that a search works with.
pub(super) struct Planner<'a> {
    pub atlas: &'a mut Atlas,
    pub gains: &'a mut Gains,
    pub poll: PollWork<'a>,
}

/// A stage after a step, or after whatever has changed the level on the way.
pub(super) struct Played {
    pub stage: GameStage,
    pub is_done: bool,
}

impl Planner<'_> {
    pub fn situation<'a>(&'a self, stage: &'a GameStage, at: &'a Position) -> Situation<'a> {
        Situation {
            stage,
            at,
            atlas: self.atlas,
        }
    }

    pub fn spend(&mut self, work: u64) -> Result<(), Limit> {
        self.atlas.work += work;
        (self.poll)(self.atlas.work)
    }

    /// None where it ends in a death for good.
    pub fn play(
        &mut self,
        from: &GameStage,
        at: &Position,
        step: &Step,
    ) -> Result<Option<Played>, Limit> {
        let mut stage = from.clone();
        let passed = self.gains_to_pass_through(from, step);
        stage.solo.state.used.extend(&passed);
        let is_done = self.carry_out(&mut stage, at, step)?;
        let is_alive = settle(&mut stage);
        let used = &mut stage.state_of(from.scene).used;
        used.retain(|owner| !passed.contains(owner));
        let ticks = (stage.intents.len() - from.intents.len()) as u64;
        self.spend(
            WORK_OF_A_TICK * ticks + WORK_OF_A_COPY * from.solo.world.solids().count() as u64,
        )?;
        if stage.is_imagined {
            forget_details(&mut stage);
        }
        Ok(is_alive.then_some(Played { stage, is_done }))
    }

    /// An imagined body takes no gain by chance, so what comes of a step does not depend on the search.
    fn gains_to_pass_through(&self, stage: &GameStage, step: &Step) -> Vec<NodeId> {
        let is_sought = |own: NodeId| match step {
            Step::Enter { owner, .. } => *owner == own,
            Step::Gather(all) => all.iter().any(|[_, owner]| *owner == own),
            _ => false,
        };
        let gains = stage
            .solo
            .level
            .switches()
            .filter(|(_, switch)| self.gains.is_gain(&switch.flag));
        let owners = gains.map(|(owner, _)| owner).filter(|_| stage.is_imagined);
        (owners.filter(|own| !is_sought(*own) && !stage.solo.state.used.contains(own))).collect()
    }

    fn carry_out(
        &mut self,
        stage: &mut GameStage,
        at: &Position,
        step: &Step,
    ) -> Result<bool, Limit> {
        match *step {
            Step::Enter { sensor, owner } => return self.enter(stage, at, [sensor, owner]),
            Step::Gather(ref all) => gather(stage, all),
            Step::Tread { at: point, .. } => {
                return self.go(stage, at, point, stage.may_skip_trips())
            }
            Step::Go(point) | Step::Race(point) => {
                let is_race = matches!(step, Step::Race(_));
                let is_done = self.go(stage, at, point, stage.may_skip_trips() && !is_race)?;
                wait_out(stage);
                return Ok(is_done);
            }
            Step::Push {
                block,
                way,
                distance,
            } => {
                let push = Push::in_stage(stage, block, way).map(|push| push.by(distance));
                return self.push(stage, at, push);
            }
            Step::Board(platform) => return self.board(stage, at, platform),
            Step::Wait if stage.sliding().next().is_some() => {
                wait_until(stage, |stage| stage.sliding().next().is_none())
            }
            Step::Wait => wait_out(stage),
            Step::Die => return self.die(stage, at),
            Step::Halt { platform, phase } => {
                return Ok(stage.is_imagined && halt(stage, platform, phase).is_some())
            }
        }
        Ok(true)
    }
}

/// For an imagined stage, whose body can come back from each of them.
fn gather(stage: &mut GameStage, all: &[[NodeId; 2]]) {
    for &[sensor, owner] in all {
        for trigger in stage.solo.level.triggers.of(sensor).to_vec() {
            if matches!(&trigger.effect, Effect::Switch(switch) if trigger.owner == owner && switch.work(owner, &mut stage.solo.state))
            {
                stage.note_switched(owner);
            }
        }
    }
    stage.tick(stage.idle_intent());
    wait_out(stage);
}

fn halt(stage: &mut GameStage, platform: NodeId, phase: u8) -> Option<()> {
    let round = round_of(&stage.solo, platform).filter(|_| !stage.stands_on(platform))?;
    let solo = &mut stage.solo;
    let (_, timing) = solo
        .state
        .timings
        .iter_mut()
        .find(|(own, _)| *own == platform)?;
    timing.seconds = round * f64::from(phase) / f64::from(PHASES);
    solo.level.show(&solo.state, &mut solo.world);
    Some(())
}

/// Makes imagined stages alike that differ only in when a platform was started or stopped.
fn forget_details(stage: &mut GameStage) {
    stage.intents.clear();
    for index in 0..stage.solo.state.timings.len() {
        let (platform, timing) = stage.solo.state.timings[index];
        if let Some(phase) = phase_of(&stage.solo, platform, &timing) {
            halt(stage, platform, phase);
        } else if timing.limits.is_none() && !stage.stands_on(platform) {
            let (solo, timing) = (&mut stage.solo, &mut timing.clone());
            (timing.since, timing.seconds) = (0.0, 0.0);
            solo.state.timings[index].1 = *timing;
            solo.level.show(&solo.state, &mut solo.world);
        }
    }
}
