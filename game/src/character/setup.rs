//! What a movement script hands to its [`Character`](super::Character) each tick.

use super::{Controller2D, Gait, Player2D, PlayerMovement, RunnerJump};
use crate::{animation::ClipNames, prefetch::Footprint};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    scene::{graph::Graph, node::Node},
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// Where a character's intent comes from.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "7c1f0d4e-52b7-4a55-9a0e-3d1b6f8e2a01")]
#[non_exhaustive]
pub enum ControlledBy {
    /// The keyboard, the mouse and gamepads.
    #[default]
    Player,
    /// Other code, through [`Character::set_intent`](super::Character::set_intent).
    Code,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Setup<'a> {
    pub script_name: &'static str,
    pub script: Footprint,
    pub is_2d: bool,
    pub gait: Gait,
    pub controlled_by: ControlledBy,
    pub camera: Handle<Node>,
    pub model: Handle<Node>,
    pub animator: Handle<Node>,
    pub clips: Option<&'a ClipNames>,
    /// The slope limit in degrees, the step height and the corner nudge.
    pub footing: [f64; 3],
    pub collision_mask: u32,
    pub push_force: f64,
}

impl<'a> Setup<'a> {
    /// The setup of each movement script on a node, for code that runs no scripts.
    pub fn all_on(graph: &Graph, node: &'a Node) -> impl Iterator<Item = Setup<'a>> {
        let gravity = graph.physics.gravity.y;
        node.scripts().filter_map(move |script| {
            let third_person = script.cast::<PlayerMovement>().map(|script| Setup {
                clips: Some(&script.clips),
                ..script.setup(gravity)
            });
            third_person
                .or_else(|| script.cast::<Player2D>().map(Player2D::setup))
                .or_else(|| script.cast::<RunnerJump>().map(RunnerJump::setup))
                .or_else(|| script.cast::<Controller2D>().map(Controller2D::setup))
        })
    }
}
