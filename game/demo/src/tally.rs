//! How many of a level's collectibles the player has.

use fyrox::{
    fxhash::{hash64, FxHashMap},
    scene::{graph::Graph, node::Node},
};
use std::fmt;
use surefoot::{Collectible, Switch};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    collected: usize,
    total: usize,
}

/// A key is a collectible too.
pub fn is_coin(node: &Node) -> bool {
    node.has_script::<Collectible>() && !node.has_script::<Switch>()
}

impl Tally {
    pub fn new(collected: usize, total: usize) -> Self {
        Self { collected, total }
    }

    /// None where there is nothing to collect. One that the level has disabled does not count.
    pub fn of(graph: &Graph) -> Option<Self> {
        let mut tally = Self::default();
        for node in graph.linear_iter().filter(|node| is_coin(node)) {
            if let Some(item) = node.try_get_script::<Collectible>() {
                tally.collected += usize::from(item.is_collected());
                tally.total += usize::from(item.is_collected() || node.is_globally_enabled());
            }
        }
        (tally.total > 0).then_some(tally)
    }

    pub fn is_full(self) -> bool {
        self.collected == self.total
    }
}

/// The sum over every scene that a run has been in.
#[derive(Debug, Default)]
pub struct Tallies {
    by_scene: FxHashMap<u64, Tally>,
    scene: u64,
}

impl Tallies {
    /// Call it before each scene's first tick.
    pub fn enter(&mut self, graph: &Graph) {
        // A scene that was copied from another keeps that one's root.
        let names = Vec::from_iter(graph.linear_iter().map(|node| node.name()));
        self.scene = hash64(&(graph[graph.get_root()].instance_id().0, names));
    }

    /// Takes in a tick. `is_first` is whether that was the first since the scene was entered.
    pub fn follow(&mut self, graph: &Graph, is_first: bool) -> Option<Tally> {
        // Counting reads every node, so a scene that starts with none is spared it.
        if is_first || self.by_scene.contains_key(&self.scene) {
            match Tally::of(graph) {
                Some(tally) => self.by_scene.insert(self.scene, tally),
                None => self.by_scene.remove(&self.scene),
            };
        }
        let sum = |all: Tally, one: Tally| {
            Tally::new(all.collected + one.collected, all.total + one.total)
        };
        self.by_scene.values().copied().reduce(sum)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} / {}", self.collected, self.total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::{core::algebra::Vector3, scene::Scene};
    use surefoot::{trial::Simulation, Intent, PieceKind};

    #[test]
    fn it_counts_what_is_taken_and_what_is_left_to_take() {
        fyrox::core::log::Log::set_log_info(false);
        let mut scene = Scene::new();
        PieceKind::Player.build(&mut scene.graph);
        assert_eq!(Tally::of(&scene.graph), None);
        for (x, is_enabled) in [(0.0, true), (5.0, true), (9.0, false)] {
            let coin = PieceKind::Collectible.build(&mut scene.graph);
            let coin = &mut scene.graph[coin];
            coin.set_enabled(is_enabled);
            coin.local_transform_mut()
                .set_position(Vector3::new(x, 1.0, 0.0));
        }
        let mut simulation = Simulation::new();
        simulation.start(scene);
        (0..5).for_each(|_| simulation.step(Intent::default()));
        let tally = Tally::of(&simulation.scene().graph).unwrap();
        assert_eq!((&*tally.to_string(), tally.is_full()), ("1 / 2", false));
    }
}
