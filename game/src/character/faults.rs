//! Scripts that do not go together on one node.

use super::{Gait, Setup};
use fyrox::{
    core::log::Log,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptContext,
};

pub(super) fn two_movers_fault(node: &Node) -> String {
    format!(
        "\"{}\" has two scripts that each move a body. Keep one of PlayerMovement, Player2D, \
         RunnerJump and Controller2D.",
        node.name()
    )
}

/// A script that adds to a mover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum AddOn {
    WallClimber,
    LadderClimber,
}

impl AddOn {
    #[inline]
    pub fn suits(self, gait: &Gait) -> bool {
        match gait {
            Gait::ThirdPerson(_) => true,
            Gait::Platformer(_) => self == Self::LadderClimber,
            Gait::Runner(_) | Gait::Direct(_) => false,
        }
    }

    /// Why it has nothing to add to on a node, if it has not.
    pub fn fault(self, graph: &Graph, node: &Node) -> Option<String> {
        let needed = match self {
            Self::WallClimber => "PlayerMovement",
            Self::LadderClimber => "PlayerMovement or Player2D",
        };
        let has_mover = Setup::all_on(graph, node).any(|setup| self.suits(&setup.gait));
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
