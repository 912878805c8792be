//! Plays in full the steps that a search has only imagined.

use super::{
    game::GameNode,
    playing::Planner,
    stage::{GameStage, Step},
    waiting::wait_out,
};
use crate::{level::Effect, plan::limit::Limit, world::NodeId};

/// How often a step is taken up again after something on the way has changed the level.
const MOST_RESUMPTIONS: usize = 200;

/// How a trail is played.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub banned: Option<GameNode>,
    /// It takes no gain and no checkpoint by chance, where it has a way round.
    pub is_shy: bool,
}

impl Planner<'_> {
    /// None where some step cannot be played.
    pub fn replay<'a>(
        &mut self,
        start: &GameStage,
        steps: impl IntoIterator<Item = &'a Step>,
        manner: Manner,
    ) -> Result<Option<GameStage>, Limit> {
        let mut stage = Some(start.clone());
        for step in steps {
            stage = match (stage, step) {
                (Some(stage), _) if stage.is_over() => return Ok(Some(stage)),
                (Some(stage), Step::Gather(all)) => {
                    self.replay_gathering(stage, all.clone(), manner)?
                }
                (Some(stage), _) => self.replay_step(stage, step, manner)?,
                (None, _) => return Ok(None),
            };
        }
        Ok(stage.filter(|own| {
            manner
                .banned
                .is_none_or(|banned| !own.switched.contains(&banned))
        }))
    }

    /// From the nearest.
    fn replay_gathering(
        &mut self,
        mut stage: GameStage,
        mut left: Vec<[NodeId; 2]>,
        manner: Manner,
    ) -> Result<Option<GameStage>, Limit> {
        loop {
            let live = stage.live_triggers();
            left.retain(|[sensor, owner]| {
                live.iter()
                    .any(|(own, trigger)| own == sensor && trigger.owner == *owner)
            });
            let distance = |[sensor, _]: &[NodeId; 2]| {
                let middle = stage
                    .solo
                    .world
                    .get(*sensor)
                    .map(|solid| solid.envelope().centre());
                middle.map_or(0.0, |middle| middle.distance(stage.feet()))
            };
            left.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
            let Some([sensor, owner]) = left.pop().filter(|_| !stage.is_over()) else {
                return Ok(Some(stage));
            };
            let Some(next) = self.replay_step(stage, &Step::Enter { sensor, owner }, manner)?
            else {
                return Ok(None);
            };
            stage = next;
            wait_out(&mut stage);
        }
    }

    fn replay_step(
        &mut self,
        mut stage: GameStage,
        step: &Step,
        manner: Manner,
    ) -> Result<Option<GameStage>, Limit> {
        for _ in 0..MOST_RESUMPTIONS {
            let before = stage.deeds(self.gains);
            let mut played = None;
            for avoided in [self.chance_sensors(&stage, step, manner), Vec::new()]
                .into_iter()
                .skip(usize::from(!manner.is_shy))
            {
                let (at, _) = self.locate(&stage, manner.banned, &avoided)?;
                played = self.play(&stage, &at, step)?;
                if played
                    .as_ref()
                    .is_some_and(|own| own.is_done || own.stage.deeds(self.gains) != before)
                {
                    break;
                }
            }
            let Some(played) = played else {
                return Ok(None);
            };
            // What the search has played itself ended in the same way.
            let was_skipped = stage.is_calm() && stage.imagined().may_skip_trips();
            if played.is_done || played.stage.is_over() || !was_skipped {
                return Ok(Some(played.stage));
            } else if played.stage.deeds(self.gains) == before && played.stage.jumps == stage.jumps
            {
                return Ok(None);
            }
            stage = played.stage;
            wait_out(&mut stage);
        }
        Ok(None)
    }

    /// The gains and the checkpoints that a step is not after.
    fn chance_sensors(&self, stage: &GameStage, step: &Step, manner: Manner) -> Vec<NodeId> {
        let live = stage.live_triggers().into_iter().filter(|(own, trigger)| {
            let acts_by_chance = match &trigger.effect {
                Effect::Switch(switch) => switch.button.is_none(),
                effect => matches!(effect, Effect::Checkpoint | Effect::Goal),
            };
            manner.is_shy
                && acts_by_chance
                && !matches!(step, Step::Enter { sensor, .. } if sensor == own)
        });
        live.map(|(sensor, _)| sensor).collect()
    }
}
