//! The scripts that add to a mover, and which movers they suit.

use super::{setups_on, LadderClimber, WallClimber};
use crate::character::AddOns;
use fyrox::{
    core::log::Log,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptContext,
};
use surefoot_core::rules::Mover;

/// A script that adds to a mover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum AddOn {
    WallClimber,
    LadderClimber,
}

impl AddOn {
    #[inline]
    pub fn suits(self, mover: &Mover) -> bool {
        match mover {
            Mover::ThirdPerson(_) => true,
            Mover::Platformer(_) => self == Self::LadderClimber,
            Mover::Runner(_) | Mover::Direct(_) => false,
        }
    }

    /// Why it has nothing to add to on a node, if it has not.
    pub fn fault(self, graph: &Graph, node: &Node) -> Option<String> {
        let needed = match self {
            Self::WallClimber => "PlayerMovement",
            Self::LadderClimber => "PlayerMovement or Player2D",
        };
        let has_mover = setups_on(graph, node).any(|setup| self.suits(&setup.mover));
        let name = node.name();
        (!has_mover).then(|| {
            format!(
                "{self:?} on \"{name}\" moves nothing by itself. Add {needed} to the same node."
            )
        })
    }

    pub(super) fn report_fault(self, ctx: &ScriptContext) {
        let graph = &ctx.scene.graph;
        let node = graph.try_get_node(ctx.handle).ok();
        if let Some(fault) = node.and_then(|node| self.fault(graph, node)) {
            Log::err(fault);
        }
    }
}

pub(super) fn add_ons(node: &Node, mover: &Mover) -> AddOns {
    let wall = node
        .try_get_script::<WallClimber>()
        .filter(|_| AddOn::WallClimber.suits(mover));
    let ladder = node
        .try_get_script::<LadderClimber>()
        .filter(|_| AddOn::LadderClimber.suits(mover));
    (
        wall.map(|wall| wall.settings().rules()),
        ladder.map(|ladder| ladder.settings().rules()),
    )
}
