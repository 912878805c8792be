//! One player alone in a level, with no engine.

use super::{
    Body, Level, LevelState, Requests, Respawn, RespawnMemory, RespawnSettings, Workspace,
};
use crate::{
    rules::{Intent, Motion, Rules, Surroundings},
    world::{Clock, World},
};

/// All that a tick reads and writes, so a copy of it plays on in the same way.
#[derive(Clone, Debug)]
pub struct Solo {
    pub world: World,
    pub level: Level,
    pub state: LevelState,
    pub clock: Clock,
    pub dt: f64,
    pub rules: Rules,
    pub motion: Motion,
    pub requests: Requests,
    pub respawn: Option<(RespawnSettings, RespawnMemory)>,
    /// With what came of the last tick.
    pub work: Workspace,
}

impl Solo {
    pub fn step(&mut self, intent: &Intent) {
        self.clock = self.clock.advanced(self.dt);
        let (state, work) = (&mut self.state, &mut self.work);
        self.level
            .begin_tick(state, &mut self.world, self.clock, work);
        let around = Surroundings {
            world: &self.world,
            clock: self.clock,
            dt: self.dt,
        };
        let mut body = Body {
            rules: &self.rules,
            motion: &mut self.motion,
            requests: &mut self.requests,
            respawn: self.respawn.as_mut().map(|(settings, memory)| Respawn {
                settings: *settings,
                memory,
            }),
            is_player: true,
        };
        self.level.step(state, &mut body, intent, around, work);
    }

    /// The height below which it dies.
    pub fn fall_limit(&self) -> f64 {
        self.respawn
            .as_ref()
            .map_or(f64::MIN, |(settings, memory)| {
                settings.lowest_height(memory)
            })
    }
}
