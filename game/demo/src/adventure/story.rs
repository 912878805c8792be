//! The adventure's scenes, what is to be done in them and what the hero gains.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::path::PathBuf;
use surefoot::Flags;

/// By the names of their roots. The first is the start, and the others lead only to it.
pub const SCENES: [&str; 3] = ["Village", "Mine", "Keep"];
/// In all of them together.
pub const COINS: usize = 20;

pub fn path_of(scene: &str) -> PathBuf {
    format!("data/scenes/adventure/{}.rgs", scene.to_lowercase()).into()
}

pub fn scene_of(graph: &Graph) -> &str {
    graph[graph.get_root()].name()
}

#[derive(Debug, PartialEq)]
pub struct Task {
    pub text: &'static str,
    /// It is done once this is on.
    flag: &'static str,
    /// Where a navigator is sent for it. One works the switches on its way by itself.
    scene: &'static str,
    node: &'static str,
    pub reward: Option<Reward>,
}

#[derive(Debug, PartialEq)]
pub struct Reward {
    pub name: &'static str,
    /// It may be empty.
    pub button: &'static str,
    pub advice: &'static str,
}

const fn task(
    text: &'static str,
    [flag, scene, node]: [&'static str; 3],
    [name, button, advice]: [&'static str; 3],
) -> Task {
    let reward = Reward {
        name,
        button,
        advice,
    };
    Task {
        text,
        flag,
        scene,
        node,
        reward: if name.is_empty() { None } else { Some(reward) },
    }
}

#[rustfmt::skip]
pub static TASKS: [Task; 7] = [
    task("Find the key to the mine.", ["mine key", "Village", "Mine Key"],
        ["The mine key", "", "It opens the door in the hill."]),
    task("Go into the mine and open the sluice.", ["sluice", "Mine", "Boots"], [""; 3]),
    task("Find what the miners left behind.", ["dashing", "Mine", "Boots"],
        ["Swift boots", "dash", "Dash. In a jump, it clears a wide gap."]),
    task("Cross the broken bridge and rob the keep.", ["keep key", "Keep", "Keep Key"],
        ["The keep key", "", "It opens the door across the yard."]),
    task("Get into the keep's great tower.", ["air_jumping", "Keep", "Feather"],
        ["An eagle's feather", "jump", "Jump again in the air."]),
    task("Go back to the mine's high gallery.", ["climbing", "Mine", "Claws"],
        ["Climbing claws", "", "Run at teal rock to climb it."]),
    task("Climb up and ring the village bell.", ["", "Village", "Bell"], [""; 3]),
];

impl Task {
    /// The first that is not done. The last ends the game, and has no flag.
    pub fn next(graph: &Graph) -> &'static Self {
        let last = &TASKS[TASKS.len() - 1];
        let mut tasks = TASKS.iter();
        tasks
            .find(|task| !Flags::is_on(graph, task.flag))
            .unwrap_or(last)
    }

    /// Where to go for it in this scene: its own node, or the exit toward that.
    pub fn target(&self, graph: &Graph) -> Option<Handle<Node>> {
        let name = match scene_of(graph) {
            here if here == self.scene => self.node.into(),
            here if here == SCENES[0] => format!("To the {}", self.scene),
            _ => format!("To the {}", SCENES[0]),
        };
        let (logic, _) = graph.find_by_name_from_root("Logic")?;
        Some(graph.find_by_name(logic, &name)?.0)
    }
}
