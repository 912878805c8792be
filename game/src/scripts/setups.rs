//! The movement scripts on a node.

use super::{Controller2D, Player2D, PlayerMovement, RunnerJump};
use crate::character::Setup;
use fyrox::scene::{graph::Graph, node::Node};

/// The setup of each movement script on a node, for code that runs no scripts.
pub fn setups_on<'a>(graph: &Graph, node: &'a Node) -> impl Iterator<Item = Setup<'a>> {
    let gravity = *graph.physics.gravity;
    node.scripts().filter_map(move |script| {
        let third_person = script.cast::<PlayerMovement>().map(|script| Setup {
            clips: Some(&script.clips),
            ..script.setup(&gravity)
        });
        third_person
            .or_else(|| script.cast::<Player2D>().map(Player2D::setup))
            .or_else(|| script.cast::<RunnerJump>().map(RunnerJump::setup))
            .or_else(|| script.cast::<Controller2D>().map(Controller2D::setup))
    })
}
