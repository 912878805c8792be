//! Keeps a [`World`] in step with a scene graph.

use super::{
    claims::Claims,
    parent_transform, shapes, shapes_2d,
    sighting::Sighting,
    survey::Survey,
    watched::{collider_at, keep_changed, Watched},
    world_transform, Body, Clock, ColliderNode, Mobility, NativeShape, Route, Solid, World,
};
use crate::{
    geometry::Shape,
    level::{self, MovingPlatform},
    math::{affine_of, pose_of, Affine, Pose, Quat, Vec3},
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

#[derive(Debug, Default)]
pub(crate) struct Mirror {
    pub world: World,
    pub clock: Clock,
    /// The engine's step, which a long frame makes longer than the clock's.
    step: f64,
    /// Whatever has moved was put there, however near it is.
    is_shifting: bool,
    watched: Vec<Watched>,
    survey: Survey,
    pub claims: Claims,
    routes: FxHashMap<Handle<Node>, Arc<Route>>,
    graph_events: Option<mpsc::Receiver<GraphEvent>>,
    /// Nodes whose colliders are read again at the next refresh.
    outdated: Vec<Handle<Node>>,
}

impl Mirror {
    /// A scene as it would be at the start of play.
    pub fn of(graph: &Graph) -> Self {
        let mut mirror = Self::default();
        for (handle, node) in graph.pair_iter() {
            if let Some(platform) = node.try_get_script::<MovingPlatform>() {
                mirror.set_route(handle, platform.route(graph, handle, 0.0));
            }
        }
        mirror.watch_all(graph);
        mirror.read_changes(graph);
        mirror
    }

    /// Brings the world to the end of a new tick.
    pub fn advance(&mut self, graph: &mut Graph, dt: f64, engine_step: f64) {
        self.clock = self.clock.advanced(dt);
        self.step = engine_step;
        if self.graph_events.is_none() {
            let (sender, receiver) = mpsc::channel();
            graph.event_broadcaster.subscribe(sender);
            self.graph_events = Some(receiver);
            self.watch_all(graph);
        }
        for event in self.graph_events.iter().flat_map(mpsc::Receiver::try_iter) {
            match event {
                GraphEvent::Added(handle) if collider_at(graph, handle).is_some() => {
                    self.watched.push(Watched::new(handle));
                    self.survey.forget();
                }
                GraphEvent::Added(_) => {}
                GraphEvent::Removed(handle) => {
                    self.routes.remove(&handle);
                    // At once: a new node may take its place in the pool within this tick.
                    self.world.remove(handle);
                    self.claims.let_lapse(handle);
                    self.survey.note_removal(handle);
                }
            }
        }
        if self.claims.take_news() {
            self.survey.forget();
            self.watched
                .retain(|entry| !self.claims.has(entry.collider));
        }
        self.claims.end_lapsed(|collider| {
            self.survey.forget();
            self.world.remove(collider);
            self.watched.push(Watched::new(collider));
        });
        self.read_changes(graph);
        self.claims.carry(&mut self.world, self.clock);
    }

    fn watch_all(&mut self, graph: &Graph) {
        let colliders = graph
            .pair_iter()
            .filter(|(_, node)| ColliderNode::of(node).is_some());
        self.watched = colliders.map(|(handle, _)| Watched::new(handle)).collect();
    }

    /// Has a collider, or each collider of a body, read afresh at the next tick.
    pub fn outdate(&mut self, node: Handle<Node>) {
        self.outdated.push(node);
        self.survey.forget();
    }

    /// Reads every pose now, for a scene that has been moved as a whole within this tick.
    pub fn reread_poses(&mut self, graph: &Graph) {
        self.watched
            .iter_mut()
            .for_each(|watched| watched.is_outdated = true);
        for (body, route) in &mut self.routes {
            Arc::make_mut(route).shift_with(parent_transform(graph, *body));
        }
        self.survey.forget();
        self.is_shifting = true;
        self.read_changes(graph);
        self.is_shifting = false;
    }

    /// Takes in changes far from every character, for one that has just been put somewhere else.
    pub fn look_everywhere(&mut self, graph: &Graph) {
        self.survey.choose_all(&self.watched);
        self.survey
            .due
            .retain(|place| self.watched[*place as usize].is_resting);
        self.read_due(graph);
    }

    pub fn route(&self, body: Handle<Node>) -> Option<&Route> {
        self.routes.get(&body).map(Arc::as_ref)
    }

    pub fn set_route(&mut self, body: Handle<Node>, route: Option<Route>) {
        match route {
            Some(route) => self.routes.insert(body, Arc::new(route)),
            None => self.routes.remove(&body),
        };
        self.outdate(body);
    }

    /// The bodies that are not fixed in place, characters included.
    pub fn moving_bodies<'a>(
        &'a self,
        graph: &'a Graph,
    ) -> impl Iterator<Item = Handle<Node>> + 'a {
        let moving = self
            .watched
            .iter()
            .filter(|watched| watched.is_moving)
            .map(|watched| watched.body);
        let characters = self
            .claims
            .colliders()
            .filter_map(|collider| Some(graph.try_get_node(collider).ok()?.parent()));
        moving.chain(self.routes.keys().copied()).chain(characters)
    }

    fn read_changes(&mut self, graph: &Graph) {
        if !self.outdated.is_empty() {
            self.outdated.sort_unstable();
            let is_outdated = |node| self.outdated.binary_search(&node).is_ok();
            for entry in self
                .watched
                .iter_mut()
                .filter(|entry| is_outdated(entry.collider) || is_outdated(entry.body))
            {
                entry.is_outdated = true;
            }
            self.outdated.clear();
        }
        self.survey
            .choose(graph, &self.world, &self.watched, self.claims.reaches());
        self.read_due(graph);
    }

    fn read_due(&mut self, graph: &Graph) {
        let mut watched = std::mem::take(&mut self.watched);
        keep_changed(graph, &watched, &mut self.survey.due);
        let mut has_dropped = false;
        for index in 0..self.survey.due.len() {
            let entry = &mut watched[self.survey.due[index] as usize];
            let was_resting = entry.is_resting;
            if !self.read(graph, entry) {
                (entry.collider, has_dropped) = (Handle::NONE, true);
            }
            if entry.collider.is_none() || entry.is_resting != was_resting {
                self.survey.forget();
            }
        }
        if has_dropped {
            watched.retain(|entry| entry.collider.is_some());
        }
        self.world.tidy();
        self.survey.index(graph, &watched);
        self.watched = watched;
    }

    /// Returns false where the collider is no longer this list's to watch.
    fn read(&mut self, graph: &Graph, entry: &mut Watched) -> bool {
        if self.claims.has(entry.collider) {
            return false;
        }
        let Some(node) = collider_at(graph, entry.collider) else {
            self.world.remove(entry.collider);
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
            None => self.world.remove(entry.collider),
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
        let resized = level::resized_collider(graph, body_handle, node);
        let offset = flatten(
            resized
                .as_ref()
                .map_or_else(|| node.offset(), |(offset, _)| *offset),
        );
        let pose = body_pose * offset;

        let known = self.world.get(collider);
        let shape = match known.filter(|_| is_same_shape) {
            Some(known) => known.shape.clone(),
            None => {
                let native = resized.map_or_else(|| node.shape(), |(_, shape)| shape);
                read_shape(graph, &native, &affine_of(&pose.inverse()))?
            }
        };
        let (pose, mobility) = match self.routes.get(&body_handle) {
            Some(route) if !route.is_carried => (offset, Mobility::Routed(route.clone())),
            _ => {
                let sighting = Sighting {
                    body,
                    body_pose,
                    offset,
                    step: self.step,
                    clock: self.clock,
                };
                sighting.movement(known.filter(|_| !self.is_shifting), || {
                    mass_of(&shape, node.density(), &body)
                })
            }
        };
        Some(Solid {
            collider,
            body: body_handle,
            shape,
            pose,
            mobility,
            groups: node.groups(),
            marks: level::marks_of(node, body_node),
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

/// The part of a pose that 2D physics keeps.
pub(crate) fn flattened(pose: &Pose) -> Pose {
    let up = pose.rotation * Vec3::Y;
    Pose::from_parts(
        pose.translation.with_z(0.0),
        Quat::from_rotation_z((-up.x).atan2(up.y)),
    )
}
