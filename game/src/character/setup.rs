//! What a movement script hands to its [`Character`](super::Character) each tick.

use crate::{animation::ClipNames, scene::Footprint};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    scene::{graph::Graph, node::Node},
};
use strum_macros::{AsRefStr, EnumString, VariantNames};
use surefoot_core::{
    math::Vec3,
    rules::{up_against, MoverFields},
};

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
pub struct Setup<'a> {
    pub script_name: &'static str,
    pub script: Footprint,
    pub is_2d: bool,
    pub fields: MoverFields,
    pub controlled_by: ControlledBy,
    pub seat: u32,
    pub follows_gravity: bool,
    pub camera: Handle<Node>,
    pub model: Handle<Node>,
    pub animator: Handle<Node>,
    pub clips: Option<&'a ClipNames>,
    pub collision_mask: u32,
    pub push_force: f32,
}

impl Setup<'_> {
    /// The unit vector that is up where no gravity field holds the character.
    #[inline]
    pub fn up_in(&self, graph: &Graph) -> Vec3 {
        match (self.follows_gravity, self.is_2d) {
            (false, _) => Vec3::Y,
            (true, false) => up_against(*graph.physics.gravity),
            (true, true) => up_against(graph.physics2d.gravity.push(0.0)),
        }
    }
}
