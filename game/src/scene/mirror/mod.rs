//! Keeps a [`World`] in step with a scene graph.

mod mechanisms;
mod moving_bodies;
mod reading;
mod roster;

pub use moving_bodies::MovingBody;

use super::{
    characters::CharacterColliders,
    handle_of, id_of, parent_transform,
    polling::Poller,
    watched::{collider_at, keep_changed, WatchedCollider},
    Body, Fetch, Pause,
};
use fyrox::{
    core::pool::Handle,
    fxhash::{FxHashMap, FxHashSet},
    graph::SceneGraph,
    scene::{
        graph::{event::GraphEvent, Graph},
        node::Node,
    },
};
use std::sync::{mpsc, Arc};
use surefoot_core::{
    geometry::Hull,
    level::{Level, Mechanism},
    math::Vec3,
    rules::Surroundings,
    world::{Clock, PlatformPath, World},
};

#[derive(Debug, Default)]
pub struct Mirror {
    pub world: World,
    pub level: Level,
    pub clock: Clock,
    /// The engine's step, which a long frame makes longer than the clock's.
    engine_dt: f64,
    /// Whatever has moved was put there, however near it is.
    is_shifting: bool,
    /// The colliders that are watched, and those that a designer has said need not be.
    watch_list: Vec<WatchedCollider>,
    fixed: FxHashMap<Handle<Node>, WatchedCollider>,
    poller: Poller,
    pub characters: CharacterColliders,
    paths: FxHashMap<Handle<Node>, Arc<PlatformPath>>,
    drives: FxHashMap<Handle<Node>, Mechanism>,
    /// The nodes that are disabled because the level has them away.
    disabled: FxHashSet<Handle<Node>>,
    /// Where each block's body was, and where it was sent. The engine does not move one that it has just made.
    placed_blocks: FxHashMap<Handle<Node>, [Vec3; 2]>,
    graph_events: Option<mpsc::Receiver<GraphEvent>>,
    /// Nodes that may have been taken out of the graph for a while. It tells nobody of their return.
    absent: Vec<Handle<Node>>,
    /// The bodies of characters. Every body under one is part of it.
    character_bodies: FxHashSet<Handle<Node>>,
    /// The ragdolls that no character has claimed yet, by the body that each belongs to.
    pub unclaimed_ragdolls: FxHashMap<Handle<Node>, Handle<Node>>,
    /// Nodes whose colliders are read again at the next refresh.
    outdated: Vec<Handle<Node>>,
    /// How many times a collider has been looked at for changes.
    pub looks: u64,
}

impl Mirror {
    /// A scene that has not been played, with the path of each body that has one.
    pub fn of(graph: &Graph, paths: impl Iterator<Item = (Handle<Node>, PlatformPath)>) -> Self {
        let mut mirror = Self::default();
        paths.for_each(|(body, path)| mirror.set_path(body, Some(path)));
        mirror.watch_all(graph);
        mirror.read_changes(graph);
        mirror
    }

    #[inline]
    pub fn surroundings(&self, dt: f64) -> Surroundings<'_> {
        let (world, clock) = (&self.world, self.clock);
        Surroundings { world, clock, dt }
    }

    /// Fetches a `part` of what the character after the one of this number will read.
    #[inline(always)]
    pub fn prefetch_after(&self, number: usize, part: Fetch) {
        self.characters.prefetch_after(number, part, &self.world);
    }

    /// Brings the world to the end of a new tick.
    pub fn advance(&mut self, graph: &mut Graph, dt: f64, engine_dt: f64, pause: Pause) {
        self.clock = self.clock.advanced(dt);
        self.engine_dt = engine_dt;
        self.take_in_nodes(graph);
        if self.characters.take_news() {
            self.poller.forget();
            self.watch_list
                .retain(|entry| !self.characters.has(id_of(entry.collider)));
        }
        self.characters.end_lapsed(|collider| {
            self.poller.forget();
            self.world.remove(collider);
            self.watch_list
                .push(WatchedCollider::new(handle_of(collider)));
        });
        if pause.holds_any() {
            self.delay_paths(graph, pause, dt);
        }
        self.read_changes(graph);
    }

    /// The clock runs for as long as either kind of physics is in play.
    fn delay_paths(&mut self, graph: &Graph, pause: Pause, dt: f64) {
        for (handle, path) in &mut self.paths {
            let body = graph.try_get_node(*handle).ok().and_then(Body::of);
            if body.is_some_and(|body| pause.holds(body.is_2d)) {
                Arc::make_mut(path).start_time += dt;
                self.outdated.push(*handle);
                self.poller.forget();
            }
        }
    }

    /// Has a collider, or each collider of a body, read afresh at the next tick.
    pub fn outdate(&mut self, node: Handle<Node>) {
        self.outdated.push(node);
        self.poller.forget();
    }

    fn watch_again(&mut self, collider: Handle<Node>) {
        self.watch_list.extend(self.fixed.remove(&collider));
    }

    /// Has each collider under a node read afresh at the next tick.
    pub fn outdate_all(&mut self, graph: &Graph, root: Handle<Node>) {
        self.outdated.extend(graph.traverse_handle_iter(root));
        self.poller.forget();
    }

    /// Reads the colliders on or just under a node now, out of turn.
    pub fn reread(&mut self, graph: &Graph, node: Handle<Node>) {
        for collider in graph[node].children().iter().chain([&node]) {
            if collider_at(graph, *collider).is_some() {
                self.read(graph, &mut WatchedCollider::new(*collider));
            }
        }
        self.outdate(node);
    }

    /// Reads every pose now, for a scene that has been moved as a whole within this tick.
    pub fn reread_poses(&mut self, graph: &Graph) {
        let mut fixed: Vec<_> = self.fixed.drain().map(|(_, entry)| entry).collect();
        fixed.sort_unstable_by_key(|entry| entry.collider);
        self.watch_list.extend(fixed);
        self.watch_list
            .iter_mut()
            .for_each(|entry| entry.is_outdated = true);
        for (body, path) in &mut self.paths {
            Arc::make_mut(path).shift_with(parent_transform(graph, *body));
        }
        self.poller.forget();
        self.is_shifting = true;
        self.read_changes(graph);
        self.is_shifting = false;
    }

    /// Takes in changes round the place where a character has just been put, which may be far from
    /// every other. It is about to go `pace` metres.
    pub fn arrive(&mut self, graph: &Graph, number: usize, hull: Hull, feet: Vec3, pace: f64) {
        let size = hull.height.max(2.0 * hull.radius);
        let region = self.characters.put(number, feet, size, pace);
        self.poller
            .choose_more(graph, &self.world, &self.watch_list, region);
        self.read_due(graph);
    }

    pub fn path(&self, body: Handle<Node>) -> Option<&PlatformPath> {
        self.paths.get(&body).map(Arc::as_ref)
    }

    pub fn set_path(&mut self, body: Handle<Node>, path: Option<PlatformPath>) {
        match path {
            Some(path) => self.paths.insert(body, Arc::new(path)),
            None => self.paths.remove(&body),
        };
        self.outdate(body);
    }

    fn read_changes(&mut self, graph: &Graph) {
        if !self.outdated.is_empty() {
            for node in self.outdated.clone() {
                self.read_mechanisms(graph, node);
            }
            self.outdated.sort_unstable();
            for node in self.outdated.clone() {
                let children = graph
                    .try_get_node(node)
                    .map_or(&[][..], |node| node.children());
                children
                    .iter()
                    .chain([&node])
                    .for_each(|collider| self.watch_again(*collider));
            }
            let is_outdated = |node| self.outdated.binary_search(&node).is_ok();
            for entry in self
                .watch_list
                .iter_mut()
                .filter(|entry| is_outdated(entry.collider) || is_outdated(entry.body))
            {
                entry.is_outdated = true;
            }
            self.outdated.clear();
        }
        self.poller.choose(
            graph,
            &self.world,
            &self.watch_list,
            self.characters.reaches(),
        );
        self.read_due(graph);
    }

    fn read_due(&mut self, graph: &Graph) {
        let mut watch_list = std::mem::take(&mut self.watch_list);
        self.looks += self.poller.due.len() as u64;
        keep_changed(graph, &watch_list, &mut self.poller.due);
        let mut has_dropped = false;
        for index in 0..self.poller.due.len() {
            let entry = &mut watch_list[self.poller.due[index] as usize];
            let was_resting = entry.is_resting;
            if !self.read(graph, entry) {
                if !graph.is_valid_handle(entry.collider) {
                    self.absent.push(entry.collider);
                }
                (entry.collider, has_dropped) = (Handle::NONE, true);
            } else if entry.is_resting && is_marked_fixed(graph, entry.collider) {
                let entry = std::mem::replace(entry, WatchedCollider::new(Handle::NONE));
                self.fixed.insert(entry.collider, entry);
                has_dropped = true;
            }
            if entry.collider.is_none() || entry.is_resting != was_resting {
                self.poller.forget();
            }
        }
        if has_dropped {
            watch_list.retain(|entry| entry.collider.is_some());
        }
        self.world.tidy();
        self.poller.index(graph, &watch_list);
        self.watch_list = watch_list;
    }
}

/// The component of a script that says that no static collider under its node changes unannounced.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NeverChanges;

fn is_marked_fixed(graph: &Graph, collider: Handle<Node>) -> bool {
    let mut is_marked = |node: &Node| node.try_get_script_component::<NeverChanges>().is_some();
    graph.find_up(collider, &mut is_marked).is_some()
}
