//! Reads a trace's rows off a scene, with a window or without.

use super::{build::NPC_TAG, Row, TrialError};
use crate::{
    character::Character,
    level::Goal,
    runtime::Flags,
    scripts::{feet_by_nodes, find_player, rules_at_start},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::{
    rules::Rules,
    trial::{numbers_of, row_of},
};

const NO_CHARACTER: &str =
    "the scene has no character. Add a node with PlayerMovement, Player2D or RunnerJump";

/// Reads rows off a scene that is being played, in a window or not.
#[derive(Debug, Default)]
pub struct Tracer {
    /// The player, or else the first character.
    pub(super) player: Handle<Node>,
    goals: Vec<Handle<Node>>,
    npcs: Vec<Handle<Node>>,
}

impl Tracer {
    /// Finds the player and the goals. Call it at the scene's start.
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
            npcs: all(|node| node.tag() == NPC_TAG).collect(),
            goals: all(|node| node.has_script::<Goal>()).collect(),
        }
    }

    /// The character that rows are about: the player, or else the first.
    pub fn character<'a>(&self, graph: &'a Graph) -> Option<&'a Character> {
        Character::of(graph.try_get_node(self.player).ok()?)
    }

    /// Whether the player has been at any goal.
    pub fn is_goal_reached(&self, graph: &Graph) -> bool {
        self.goals
            .iter()
            .filter_map(|goal| graph.try_get_node(*goal).ok()?.try_get_script())
            .any(Goal::is_reached)
    }

    /// The row for `time` seconds. It is an error if there is no character, or it is set up wrongly.
    pub fn row(&self, graph: &Graph, time: f64) -> Result<Row, TrialError> {
        let character = self
            .character(graph)
            .ok_or_else(|| TrialError::new(NO_CHARACTER))?;
        let (feet, _) = feet_by_nodes(graph, self.player).map_err(TrialError::new)?;
        let row = |rules: &Rules| row_of(&character.motion, rules, feet, time);
        let mut row = match character.rules() {
            Some(rules) => row(rules),
            None => row(&rules_at_start(graph, self.player)
                .map_err(TrialError::new)?
                .0),
        };
        row.animation = character.animation_state(graph).map(str::to_owned);
        row.goal = self.is_goal_reached(graph);
        row.flags = Flags::all(graph)
            .map(|(name, count)| (name.into(), count))
            .collect();
        for npc in &self.npcs {
            let (feet, _) = feet_by_nodes(graph, *npc).map_err(TrialError::new)?;
            row.npcs.push(numbers_of(feet, row.feet.len() == 2));
        }
        Ok(row)
    }
}
