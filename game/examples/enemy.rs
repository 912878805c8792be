//! An enemy that patrols, gives chase and runs off when it is hurt. Put it beside a `Navigator` that
//! has waypoints, on a character whose `controlled_by` is `Code`.

use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptTrait},
};
use surefoot::{find_player, Character, Navigator, Pace};

/// Decides what its navigator does.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c3-52e8-4b06-8f1d-7c30b6e5a903")]
#[visit(optional)]
pub struct Enemy {
    /// It notices the player within this distance, in metres.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub sight: f32,
    /// It flees from the player instead of giving chase.
    pub is_hurt: bool,
}

impl Default for Enemy {
    fn default() -> Self {
        Self {
            sight: 6.0,
            is_hurt: false,
        }
    }
}

impl ScriptTrait for Enemy {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let feet = |node: Handle<Node>| Some(Character::of(&graph[node])?.feet());
        let player = find_player(graph);
        let distance = player.and_then(|player| Some((feet(player)? - feet(ctx.handle)?).norm()));
        let Some(navigator) = graph[ctx.handle].try_get_script_mut::<Navigator>() else {
            return Ok(());
        };
        // Once it has noticed the player, it keeps track for twice as far.
        let sight = self.sight * if navigator.target.is_some() { 2.0 } else { 1.0 };
        let seen = player.filter(|_| distance.is_some_and(|distance| distance < sight));
        match seen {
            Some(player) if self.is_hurt => navigator.flee(player, 1.5 * self.sight),
            Some(player) => navigator.follow(player),
            None => navigator.stop(),
        }
        *navigator.pace = if seen.is_some() {
            Pace::Run
        } else {
            Pace::Walk
        };
        Ok(())
    }
}
