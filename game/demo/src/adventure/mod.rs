//! The adventure. Its scenes hold all of its rules; this follows the player through them, to say what
//! comes next and to save.

mod folk;
mod progress;
pub(crate) mod story;

pub(crate) use progress::{Progress, SaveSlot};

use crate::tally::{is_coin, Tally};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use progress::SceneName;
use std::collections::BTreeSet;
use story::{Reward, Task, COINS, TASKS};
use surefoot::{find_player, Collectible, Flags, Respawner, Switch, SwitchAction};

/// For how many ticks a reward is announced.
const ANNOUNCEMENT: u32 = 6 * 60;
/// The tag of a node at which a scene is entered.
const ENTRANCE: &str = "entrance";

#[derive(Debug)]
pub(crate) struct Adventure {
    pub progress: Progress,
    pub task: &'static Task,
    /// With the tick at which it was gained.
    reward: Option<(&'static Reward, u32)>,
    coins: Vec<Handle<Node>>,
    /// The flags that plates hold. A saved game has its blocks back where they began, so it leaves these out.
    fleeting: BTreeSet<String>,
}

/// Puts a scene that has not been played as the player left it.
pub(crate) fn resume(progress: &Progress, graph: &mut Graph) -> Option<()> {
    for (flag, count) in &progress.flags {
        Flags::set(graph, flag, *count);
    }
    let is_it = |node: &&Node| node.tag() == ENTRANCE && node.name() == progress.entrance;
    let entrance = graph.linear_iter().find(is_it)?;
    let (place, player) = (entrance.local_transform().clone(), find_player(graph)?);
    graph[player].set_local_transform(place);
    graph.update_hierarchical_data();
    Some(())
}

impl Adventure {
    pub fn new(progress: Progress) -> Self {
        Self {
            progress,
            task: &TASKS[0],
            reward: None,
            coins: Vec::new(),
            fleeting: BTreeSet::new(),
        }
    }

    /// Call it before each scene's first tick.
    pub fn enter(&mut self, graph: &mut Graph) {
        let progress = &mut self.progress;
        progress.scene = SceneName(story::scene_of(graph).into());
        progress.entrance = entrance_used(graph).unwrap_or_default();
        self.task = Task::next(graph);
        self.coins.clear();
        for (handle, node) in graph.pair_iter_mut() {
            let switch = node.try_get_script::<Switch>();
            let plate = switch.filter(|own| *own.action == SwitchAction::Hold);
            self.fleeting
                .extend(plate.map(|plate| plate.flag.to_string()));
            let is_taken = match switch {
                Some(switch) => progress.flags.contains_key(&*switch.flag),
                None => progress.coins.contains(node.name()),
            };
            if is_taken && node.has_script::<Collectible>() {
                node.set_enabled(false);
            } else if is_coin(node) {
                self.coins.push(handle);
            }
        }
        folk::bring_to_life(graph);
    }

    /// Takes in a tick. Returns whether there is more to save than the time.
    pub fn follow(&mut self, graph: &Graph, ticks: u32) -> bool {
        let progress = &mut self.progress;
        progress.ticks = ticks;
        let mut has_changed = false;
        for coin in self
            .coins
            .iter()
            .filter_map(|coin| graph.try_get_node(*coin).ok())
        {
            if coin.try_get_script().is_some_and(Collectible::is_collected) {
                has_changed |= progress.coins.insert(coin.name_owned());
            }
        }
        for (flag, count) in Flags::all(graph) {
            if progress.flags.get(flag) != Some(&count) && !self.fleeting.contains(flag) {
                progress.flags.insert(flag.into(), count);
                has_changed = true;
            }
        }
        let done = std::mem::replace(&mut self.task, Task::next(graph));
        if let Some(reward) = done.reward.as_ref().filter(|_| done != self.task) {
            self.reward = Some((reward, ticks));
        }
        has_changed
    }

    /// What has just been gained.
    pub fn reward(&self) -> Option<&'static Reward> {
        let (reward, since) = self.reward?;
        (self.progress.ticks - since < ANNOUNCEMENT).then_some(reward)
    }

    pub fn tally(&self) -> Tally {
        Tally::new(self.progress.coins.len().min(COINS), COINS)
    }
}

/// The one nearest to where the player starts. An exit has made that its place to respawn.
fn entrance_used(graph: &Graph) -> Option<String> {
    let player = &graph[find_player(graph)?];
    let start = player.try_get_script().and_then(Respawner::place);
    let start = start.unwrap_or(player.global_position());
    let away = |node: &&Node| (node.global_position() - start).norm();
    let entrances = graph.linear_iter().filter(|node| node.tag() == ENTRANCE);
    Some(
        entrances
            .min_by(|a, b| away(a).total_cmp(&away(b)))?
            .name_owned(),
    )
}
