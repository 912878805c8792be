//! A level's flags, where any script can reach them and a saved scene keeps them.

use super::SavedValue;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::graph::Graph,
    script::{ScriptContext, ScriptMessagePayload, ScriptTrait},
};
use std::collections::BTreeMap;
use surefoot_core::{
    level::{self, flag_name, LevelState},
    world::NodeId,
};

/// A level's flags: named counts that start at 0, and are on while they are above it. A
/// [`Switch`](crate::Switch) changes them, and a [`Gate`](crate::Gate) goes by them. Letter case does not matter.
///
/// ```
/// # use fyrox::scene::graph::Graph;
/// # use surefoot::Flags;
/// fn on_boss_killed(graph: &mut Graph) {
///     Flags::set(graph, "boss_dead", 1);
///     Flags::set(graph, "gems", Flags::count(graph, "gems") + 5);
/// }
/// ```
///
/// Surefoot puts this script on the scene's root once there is something to remember, so that a saved
/// game has it. You need not add it.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f250")]
#[visit(optional)]
#[non_exhaustive]
pub struct Flags {
    /// A copy of the level's, with the edits in it.
    #[reflect(hidden)]
    state: SavedValue<LevelState>,
    /// The other scenes that the player has been in, each by the id that it was left under.
    #[reflect(hidden)]
    visited: SavedValue<BTreeMap<Uuid, LevelState>>,
    #[visit(skip)]
    #[reflect(hidden)]
    edits: Vec<(String, u32)>,
    #[visit(skip)]
    #[reflect(hidden)]
    announced: level::Flags,
    /// The level goes on from `state`, as it does from the first tick after a load.
    #[visit(skip)]
    #[reflect(hidden)]
    is_in_play: bool,
}

/// A script message that tells of a flag's new count, at the start of the tick after it changed. When a
/// scene starts, it tells of each flag that is on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FlagChanged {
    /// In lower case.
    pub flag: String,
    /// It is off at 0.
    pub count: u32,
}

impl ScriptMessagePayload for FlagChanged {}

impl Flags {
    /// A flag's count.
    pub fn count(graph: &Graph, flag: &str) -> u32 {
        Self::state(graph).map_or(0, |state| state.flags.count(&flag_name(flag)))
    }

    /// Whether a flag's count is above 0.
    pub fn is_on(graph: &Graph, flag: &str) -> bool {
        Self::count(graph, flag) > 0
    }

    /// Each flag that is on, with its count, in alphabetical order.
    pub fn all(graph: &Graph) -> impl Iterator<Item = (&str, u32)> {
        Self::state(graph)
            .into_iter()
            .flat_map(|state| state.flags.iter())
    }

    /// Sets a flag's count. Gates and platforms follow in the next tick.
    pub fn set(graph: &mut Graph, flag: &str, count: u32) {
        if let Some(own) = Self::on_root(graph, true) {
            let flag = flag_name(flag);
            own.state
                .value
                .get_or_insert_default()
                .flags
                .set(&flag, count);
            own.edits.push((flag, count));
        }
    }

    fn state(graph: &Graph) -> Option<&LevelState> {
        let root = graph.try_get_node(graph.get_root()).ok()?;
        root.try_get_script::<Self>()?.state.value.as_ref()
    }

    /// Gives a scene that has not been played the flags of the one that is left, in the state `level`,
    /// and what it remembers of an earlier visit. Returns the progress of that visit.
    pub(crate) fn carry(
        [from_id, to_id]: [Uuid; 2],
        from: &Graph,
        level: &LevelState,
        to: &mut Graph,
    ) -> Vec<[NodeId; 2]> {
        let own = from[from.get_root()].try_get_script::<Self>();
        let mut visited = own
            .and_then(|own| own.visited.value.clone())
            .unwrap_or_default();
        visited.insert(from_id, level.left_behind());
        let mut state = visited.remove(&to_id).unwrap_or_default();
        state.flags = Self::state(from).unwrap_or(level).flags.clone();
        let progress = state.progress.clone();
        if let Some(next) = Self::on_root(to, true) {
            (next.state.value, next.visited.value) = (Some(state), Some(visited));
        }
        progress
    }

    fn on_root(graph: &mut Graph, is_needed: bool) -> Option<&mut Self> {
        let root = graph.try_get_node_mut(graph.get_root()).ok()?;
        if is_needed && !root.has_script::<Self>() {
            root.add_script(Self::default());
        }
        root.try_get_script_mut()
    }

    /// Gives the level what has been set, and what was loaded. Returns whether anything was loaded.
    pub(super) fn hand_over(graph: &mut Graph, level: &mut LevelState) -> bool {
        let Some(own) = Self::on_root(graph, false) else {
            return false;
        };
        let is_new = !std::mem::replace(&mut own.is_in_play, true);
        let loaded = own
            .state
            .value
            .as_ref()
            .filter(|_| is_new && level.is_blank());
        if let Some(loaded) = loaded {
            let progress = std::mem::take(&mut level.progress);
            level.clone_from(loaded);
            level.progress = progress;
        }
        for (flag, count) in own.edits.drain(..) {
            level.flags.set(&flag, count);
        }
        loaded.is_some()
    }

    /// Brings the copy up to date.
    pub(crate) fn publish(graph: &mut Graph, level: &LevelState) {
        let Some(own) = Self::on_root(graph, !level.is_blank()) else {
            return;
        };
        let copy = own.state.value.get_or_insert_default();
        if copy != level {
            copy.clone_from(level);
            own.edits
                .iter()
                .for_each(|(flag, count)| copy.flags.set(flag, *count));
        }
    }
}

impl ScriptTrait for Flags {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        // The engine warns of every message that has no subscriber.
        ctx.message_dispatcher
            .subscribe_to::<FlagChanged>(Handle::NONE);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let flags = self.state.value.as_ref().map(|state| &state.flags);
        if let Some(flags) = flags.filter(|flags| **flags != self.announced) {
            for (flag, count) in flags.changes_since(&self.announced) {
                let flag = flag.into();
                ctx.message_sender.send_global(FlagChanged { flag, count });
            }
            self.announced.clone_from(flags);
        }
        Ok(())
    }
}
