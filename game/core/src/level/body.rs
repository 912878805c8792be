//! A body in a level, and the room that its step works in.

use super::{LevelEvent, Requests, Respawn};
use crate::{
    motor::Scratch,
    rules::{Motion, Outcome, Rules},
};

/// A character, as a level has it.
pub struct Body<'a> {
    pub rules: &'a Rules,
    pub motion: &'a mut Motion,
    pub requests: &'a mut Requests,
    /// Without one it stays dead, and neither a fall nor a crush kills it.
    pub respawn: Option<Respawn<'a>>,
    /// Only a player reaches goals and collects.
    pub is_player: bool,
}

/// Room to work in, and what came of the last step.
#[derive(Clone, Debug, Default)]
pub struct Workspace {
    pub scratch: Scratch,
    pub outcome: Outcome,
    pub events: Vec<LevelEvent>,
    /// If this is false and there are no events, the level's state is as it was.
    pub has_changed_state: bool,
}
