//! Reads a trace's rows off a scene, with a window or without.

use super::TrialError;
use crate::{character::feet_by_nodes, find_player, math::Vec3, Character, Goal, MovementState};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use serde::Serialize;

const NO_CHARACTER: &str =
    "the scene has no character. Add a node with PlayerMovement, Player2D or RunnerJump";

/// The character after one tick: one line of a trace.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// In seconds.
    pub time: f64,
    /// Where the scene graph has its lowest point: two numbers in 2D, three in 3D.
    pub feet: Vec<f64>,
    /// In metres a second.
    pub velocity: Vec<f64>,
    /// What the body is doing.
    pub state: MovementState,
    /// Its state machine's active state, or the one that it is blending into.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub animation: Option<String>,
    /// The goal has been reached.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub goal: bool,
}

/// The nodes that rows are about, as found at a scene's start.
#[derive(Debug, Default)]
pub(crate) struct Tracer {
    /// The player, or else the first character.
    pub player: Handle<Node>,
    goals: Vec<Handle<Node>>,
}

impl Tracer {
    pub fn of(graph: &Graph) -> Self {
        let all = |is_wanted: fn(&Node) -> bool| {
            let nodes = graph.pair_iter();
            nodes.filter_map(move |(handle, node)| is_wanted(node).then_some(handle))
        };
        let first_character = || all(|node| Character::of(node).is_some()).next();
        Self {
            player: find_player(graph)
                .or_else(first_character)
                .unwrap_or_default(),
            goals: all(|node| node.has_script::<Goal>()).collect(),
        }
    }

    pub fn character<'a>(&self, graph: &'a Graph) -> Option<&'a Character> {
        Character::of(graph.try_get_node(self.player).ok()?)
    }

    pub fn is_goal_reached(&self, graph: &Graph) -> bool {
        self.goals
            .iter()
            .filter_map(|goal| graph.try_get_node(*goal).ok()?.try_get_script())
            .any(Goal::is_reached)
    }

    pub fn row(&self, graph: &Graph, time: f64) -> Result<Row, TrialError> {
        let character = self
            .character(graph)
            .ok_or_else(|| TrialError::new(NO_CHARACTER))?;
        let (feet, is_2d) = feet_by_nodes(graph, self.player).map_err(TrialError::new)?;
        // Adding zero turns -0 into 0.
        let numbers = |vector: Vec3| {
            vector.to_array()[..if is_2d { 2 } else { 3 }]
                .iter()
                .map(|part| (part * 1e7).round() / 1e7 + 0.0)
                .collect()
        };
        Ok(Row {
            time: (time * 1e9).round() / 1e9,
            feet: numbers(feet),
            velocity: numbers(character.motion.velocity),
            state: character.state(),
            animation: character.animation_state(graph).map(str::to_owned),
            goal: self.is_goal_reached(graph),
        })
    }
}
