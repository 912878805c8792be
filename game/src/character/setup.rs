//! What a movement script hands to its [`Character`](super::Character) each tick.

use super::{Controller2D, Gait, Player2D, PlayerMovement, RunnerJump};
use crate::{animation::ClipNames, math::limited, motor::Footing, prefetch::Footprint};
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

/// The fields that a [`Footing`] is worked out from, which is too slow for every tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FootingFields {
    /// In degrees.
    pub slope_limit: f64,
    step_height: f64,
    corner_nudge: f64,
}

impl FootingFields {
    #[inline]
    pub fn new(slope_limit: f32, step_height: f32, corner_nudge: f32) -> Self {
        Self {
            slope_limit: limited(slope_limit, 0.0, 89.0),
            step_height: limited(step_height, 0.0, 10.0),
            corner_nudge: limited(corner_nudge, 0.0, 2.0),
        }
    }

    pub fn footing(&self) -> Footing {
        Footing::new(self.slope_limit, self.step_height, self.corner_nudge)
    }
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
    pub footing: FootingFields,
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
