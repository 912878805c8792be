//! Keeps a [`World`] in engine_dt with a scene graph.

use super::{
    characters::CharacterColliders,
    handle_of, id_of,
    marks::marks_of,
    observed_body::ObservedBody,
    parent_transform,
    polling::Poller,
    scale::resized_collider,
    shapes, shapes_2d,
    snapshot::{collider_at, keep_changed, Snapshot},
    world_transform, Body, ColliderNode, NativeShape,
};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{
        graph::{event::GraphEvent, Graph},
        node::Node,
    },
};
use std::sync::{mpsc, Arc};
use surefoot_core::{
    geometry::Shape,
    math::{affine_of, flattened, pose_of, Affine, Pose},
    world::{Clock, Mobility, PlatformPath, Solid, World},
};

#[derive(Debug, Default)]
pub(crate) struct Mirror {
    pub world: World,
    pub clock: Clock,
    /// The engine's step, which a long frame makes longer than the clock's.
    engine_dt: f64,
    /// Whatever has moved was put there, however near it is.
    is_shifting: bool,
    snapshots: Vec<Snapshot>,
    poller: Poller,
    pub characters: CharacterColliders,
    paths: FxHashMap<Handle<Node>, Arc<PlatformPath>>,
    graph_events: Option<mpsc::Receiver<GraphEvent>>,
    /// Nodes whose colliders are read again at the next refresh.
    outdated: Vec<Handle<Node>>,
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

    /// Brings the world to the end of a new tick.
    pub fn advance(&mut self, graph: &mut Graph, dt: f64, engine_dt: f64) {
        self.clock = self.clock.advanced(dt);
        self.engine_dt = engine_dt;
        if self.graph_events.is_none() {
            let (sender, receiver) = mpsc::channel();
            graph.event_broadcaster.subscribe(sender);
            self.graph_events = Some(receiver);
            self.watch_all(graph);
        }
        for event in self.graph_events.iter().flat_map(mpsc::Receiver::try_iter) {
            match event {
                GraphEvent::Added(handle) if collider_at(graph, handle).is_some() => {
                    self.snapshots.push(Snapshot::new(handle));
                    self.poller.forget();
                }
                GraphEvent::Added(_) => {}
                GraphEvent::Removed(handle) => {
                    self.paths.remove(&handle);
                    // At once: a new node may take its place in the pool within this tick.
                    self.world.remove(id_of(handle));
                    self.characters.let_lapse(id_of(handle));
                    self.poller.note_removal(handle);
                }
            }
        }
        if self.characters.take_news() {
            self.poller.forget();
            self.snapshots
                .retain(|entry| !self.characters.has(id_of(entry.collider)));
        }
        self.characters.end_lapsed(|collider| {
            self.poller.forget();
            self.world.remove(collider);
            self.snapshots.push(Snapshot::new(handle_of(collider)));
        });
        self.read_changes(graph);
        self.characters.carry(&mut self.world, self.clock);
    }

    fn watch_all(&mut self, graph: &Graph) {
        let colliders = graph
            .pair_iter()
            .filter(|(_, node)| ColliderNode::of(node).is_some());
        self.snapshots = colliders.map(|(handle, _)| Snapshot::new(handle)).collect();
    }

    /// Has a collider, or each collider of a body, read afresh at the next tick.
    pub fn outdate(&mut self, node: Handle<Node>) {
        self.outdated.push(node);
        self.poller.forget();
    }

    /// Reads every pose now, for a scene that has been moved as a whole within this tick.
    pub fn reread_poses(&mut self, graph: &Graph) {
        self.snapshots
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

    /// Takes in changes far from every character, for one that has just been put somewhere else.
    pub fn look_everywhere(&mut self, graph: &Graph) {
        self.poller.choose_all(&self.snapshots);
        self.poller
            .due
            .retain(|place| self.snapshots[*place as usize].is_resting);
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

    /// The bodies that are not fixed in place, characters included.
    pub fn moving_bodies<'a>(
        &'a self,
        graph: &'a Graph,
    ) -> impl Iterator<Item = Handle<Node>> + 'a {
        let moving = self
            .snapshots
            .iter()
            .filter(|entry| entry.is_moving)
            .map(|entry| entry.body);
        let characters = self
            .characters
            .colliders()
            .filter_map(|collider| Some(graph.try_get_node(handle_of(collider)).ok()?.parent()));
        moving.chain(self.paths.keys().copied()).chain(characters)
    }

    fn read_changes(&mut self, graph: &Graph) {
        if !self.outdated.is_empty() {
            self.outdated.sort_unstable();
            let is_outdated = |node| self.outdated.binary_search(&node).is_ok();
            for entry in self
                .snapshots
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
            &self.snapshots,
            self.characters.reaches(),
        );
        self.read_due(graph);
    }

    fn read_due(&mut self, graph: &Graph) {
        let mut snapshots = std::mem::take(&mut self.snapshots);
        keep_changed(graph, &snapshots, &mut self.poller.due);
        let mut has_dropped = false;
        for index in 0..self.poller.due.len() {
            let entry = &mut snapshots[self.poller.due[index] as usize];
            let was_resting = entry.is_resting;
            if !self.read(graph, entry) {
                (entry.collider, has_dropped) = (Handle::NONE, true);
            }
            if entry.collider.is_none() || entry.is_resting != was_resting {
                self.poller.forget();
            }
        }
        if has_dropped {
            snapshots.retain(|entry| entry.collider.is_some());
        }
        self.world.tidy();
        self.poller.index(graph, &snapshots);
        self.snapshots = snapshots;
    }

    /// Returns false where the collider is no longer this list's to watch.
    fn read(&mut self, graph: &Graph, entry: &mut Snapshot) -> bool {
        if self.characters.has(id_of(entry.collider)) {
            return false;
        }
        let Some(node) = collider_at(graph, entry.collider) else {
            self.world.remove(id_of(entry.collider));
            return false;
        };
        let solid = self.read_solid(
            graph,
            entry.collider,
            node,
            entry.has_same_body_and_shape(node),
        );
        entry.note(node, solid.as_ref().map(|solid| &solid.mobility));
        match solid {
            Some(solid) => self.world.put(solid),
            None => self.world.remove(id_of(entry.collider)),
        }
        true
    }

    fn read_solid(
        &self,
        graph: &Graph,
        collider: Handle<Node>,
        node: ColliderNode,
        is_same_shape: bool,
    ) -> Option<Solid> {
        let body_handle = node.base().parent();
        let body_node = graph.try_get_node(body_handle).ok()?;
        let body = Body::of(body_node).filter(|body| body.is_2d == node.is_2d())?;
        if !node.base().is_globally_enabled()
            || !node.base().is_enabled()
            || !body_node.is_enabled()
        {
            return None;
        }
        let flatten = |pose: Pose| if body.is_2d { flattened(&pose) } else { pose };
        let body_pose = flatten(pose_of(&world_transform(graph, body_handle)));
        let resized = resized_collider(graph, body_handle, node);
        let offset = flatten(
            resized
                .as_ref()
                .map_or_else(|| node.offset(), |(offset, _)| *offset),
        );
        let pose = body_pose * offset;

        let known = self.world.get(id_of(collider));
        let shape = match known.filter(|_| is_same_shape) {
            Some(known) => known.shape.clone(),
            None => {
                let native = resized.map_or_else(|| node.shape(), |(_, shape)| shape);
                read_shape(graph, &native, &affine_of(&pose.inverse()))?
            }
        };
        let (pose, mobility) = match self.paths.get(&body_handle) {
            Some(path) if !path.is_carried => (offset, Mobility::OnPath(path.clone())),
            _ => {
                let observed = ObservedBody {
                    body,
                    body_pose,
                    offset,
                    engine_dt: self.engine_dt,
                    clock: self.clock,
                };
                observed.movement(known.filter(|_| !self.is_shifting), || {
                    mass_of(&shape, node.density(), &body)
                })
            }
        };
        Some(Solid {
            collider: id_of(collider),
            body: id_of(body_handle),
            shape,
            pose,
            mobility,
            groups: node.groups(),
            marks: marks_of(node, body_node),
            is_2d: body.is_2d,
        })
    }
}

/// By the shape's bounds: it only has to tell a crate from a boulder.
fn mass_of(shape: &Shape, density: f64, body: &Body) -> f64 {
    let size = shape.bounds().half() * 2.0;
    body.mass + density * size.x * size.y * if body.is_2d { 1.0 } else { size.z }
}

fn read_shape(graph: &Graph, shape: &NativeShape, to_collider: &Affine) -> Option<Shape> {
    match shape {
        NativeShape::ThreeD(shape) => shapes::read(graph, shape, to_collider),
        NativeShape::TwoD(shape) => shapes_2d::read(graph, shape, to_collider),
    }
}
