//! Keeps a [`World`] in step with a scene graph.

use super::{
    shapes, shapes_2d, world_transform, Body, Clock, ColliderNode, Groups, Mobility, NativeShape,
    Route, Solid, World,
};
use crate::{
    geometry::Shape,
    level::{self, MovingPlatform},
    math::{affine_of, pose_of, Affine, Pose, Quat, Vec3},
};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{
        graph::{event::GraphEvent, Graph},
        node::Node,
        rigidbody::RigidBodyType,
    },
};
use std::sync::{mpsc, Arc};

/// A collider that outruns this, in metres a second, was put there: it carries and sweeps nothing.
const TELEPORT_SPEED: f64 = 300.0;

#[derive(Debug, Default)]
pub(crate) struct Mirror {
    pub world: World,
    pub clock: Clock,
    /// The engine's step, which a long frame makes longer than the clock's.
    step: f64,
    watched: Vec<Watched>,
    /// Colliders that their character's script moves.
    claims: Vec<Claim>,
    routes: FxHashMap<Handle<Node>, Arc<Route>>,
    graph_events: Option<mpsc::Receiver<GraphEvent>>,
    /// Nodes whose colliders are read again at the next refresh.
    outdated: Vec<Handle<Node>>,
}

/// A collider node, and what it was when last read.
#[derive(Debug)]
struct Watched {
    collider: Handle<Node>,
    /// It is read every tick.
    is_moving: bool,
    is_enabled: bool,
    is_sensor: bool,
    body: Handle<Node>,
    groups: Groups,
    transform: Matrix4<f32>,
    shape: Option<NativeShape>,
}

#[derive(Debug)]
struct Claim {
    collider: Handle<Node>,
    position: Vec3,
    riding: Handle<Node>,
    /// Its script has run since the last refresh.
    is_live: bool,
}

impl Watched {
    fn new(collider: Handle<Node>) -> Self {
        Self {
            collider,
            is_moving: false,
            is_enabled: false,
            is_sensor: false,
            body: Handle::NONE,
            groups: Groups::default(),
            transform: Matrix4::zeros(),
            shape: None,
        }
    }

    #[inline]
    fn has_same_make(&self, node: ColliderNode) -> bool {
        self.body == node.base().parent()
            && self
                .shape
                .as_ref()
                .is_some_and(|shape| node.has_shape(shape))
    }

    #[inline]
    fn is_current(&self, node: ColliderNode) -> bool {
        !self.is_moving
            && self.transform.data.0 == node.base().global_transform().data.0
            && self.is_enabled == node.base().is_globally_enabled()
            && self.groups == node.groups()
            && self.is_sensor == node.is_sensor()
            && self.has_same_make(node)
    }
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
                }
                GraphEvent::Added(_) => {}
                GraphEvent::Removed(handle) => drop(self.routes.remove(&handle)),
            }
        }
        self.renew_claims();
        self.read_changes(graph);
        self.carry_characters();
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
    }

    /// Reads every pose now, for a scene that has been moved as a whole within this tick.
    pub fn reread_poses(&mut self, graph: &Graph) {
        self.watched
            .iter_mut()
            .for_each(|watched| watched.transform = Matrix4::zeros());
        self.read_changes(graph);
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
            .iter()
            .filter_map(|claim| Some(graph.try_get_node(claim.collider).ok()?.parent()));
        moving.chain(self.routes.keys().copied()).chain(characters)
    }

    fn read_changes(&mut self, graph: &Graph) {
        let mut watched = std::mem::take(&mut self.watched);
        if !self.outdated.is_empty() {
            self.outdated.sort_unstable();
            let is_outdated = |node| self.outdated.binary_search(&node).is_ok();
            for entry in watched
                .iter_mut()
                .filter(|entry| is_outdated(entry.collider) || is_outdated(entry.body))
            {
                entry.transform = Matrix4::zeros();
            }
            self.outdated.clear();
        }
        watched.retain_mut(|entry| {
            let Some(node) = collider_at(graph, entry.collider) else {
                self.world.remove(entry.collider);
                return false;
            };
            if !entry.is_current(node) {
                self.read(graph, entry, node);
            }
            true
        });
        self.watched = watched;
        self.world.tidy();
    }

    fn read(&mut self, graph: &Graph, entry: &mut Watched, node: ColliderNode) {
        let is_same_make = entry.has_same_make(node);
        let solid = self.read_solid(graph, entry.collider, node, is_same_make);
        entry.is_moving = solid.as_ref().is_some_and(|solid| {
            matches!(
                solid.mobility,
                Mobility::Driven { .. } | Mobility::Dynamic { .. }
            )
        });
        entry.is_enabled = node.base().is_globally_enabled();
        entry.is_sensor = node.is_sensor();
        entry.body = node.base().parent();
        entry.groups = node.groups();
        entry.transform = node.base().global_transform();
        if !is_same_make {
            entry.shape = Some(node.shape());
        }
        match solid {
            Some(solid) => self.world.put(solid),
            None => self.world.remove(entry.collider),
        }
    }

    fn read_solid(
        &self,
        graph: &Graph,
        collider: Handle<Node>,
        node: ColliderNode,
        is_same_make: bool,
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
        let shape = match known.filter(|_| is_same_make) {
            Some(known) => known.shape.clone(),
            None => {
                let native = resized.map_or_else(|| node.shape(), |(_, shape)| shape);
                read_shape(graph, &native, &affine_of(&pose.inverse()))?
            }
        };
        let known = known.filter(|known| !matches!(known.mobility, Mobility::Routed(_)));
        let reach = TELEPORT_SPEED * self.step;
        let last_pose = known
            .map(|known| known.pose)
            .filter(|last| last.translation.distance(pose.translation) <= reach);
        let before = last_pose.unwrap_or(pose);
        let (pose, mobility) = if let Some(route) = self.routes.get(&body_handle) {
            (offset, Mobility::Routed(route.clone()))
        } else if body.kind == RigidBodyType::Dynamic {
            let half = shape.bounds().half();
            let volume = 4.0 * half.x * half.y * if body.is_2d { 1.0 } else { 2.0 * half.z };
            (
                pose,
                Mobility::Dynamic {
                    before,
                    mass: body.mass + volume * node.density(),
                    velocity: body.velocity,
                },
            )
        } else if body.is_kinematic() {
            // Scripts run before the engine's step, so a kinematic body is met where it is going.
            let turn = Quat::from_scaled_axis(body.spin * self.step);
            let next = Pose::from_parts(
                body_pose.translation + body.velocity * self.step,
                turn * body_pose.rotation,
            );
            let is_steady = last_pose.is_some() || known.is_none();
            (
                if is_steady { next * offset } else { pose },
                Mobility::Driven { before },
            )
        } else if before != pose || known.is_some_and(Solid::is_driven) {
            (pose, Mobility::Driven { before })
        } else {
            (pose, Mobility::Fixed)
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

/// Characters.
impl Mirror {
    /// Hands a collider to its character, which places it from now on. Returns the claim's number.
    pub fn claim(&mut self, solid: Solid) -> usize {
        let (collider, position) = (solid.collider, solid.pose.translation);
        self.watched.retain(|watched| watched.collider != collider);
        if self.world.seek(solid.groups) {
            // Characters that nobody collided with were left out of the world: all claim again.
            self.claims
                .iter_mut()
                .for_each(|claim| claim.position = Vec3::NAN);
        }
        if self.world.is_sought(solid.groups) {
            self.world.put(solid);
        } else {
            self.world.remove(collider);
        }
        let claim = Claim {
            collider,
            position,
            riding: Handle::NONE,
            is_live: true,
        };
        let free = |collider| {
            self.claims
                .iter()
                .position(|claim| claim.collider == collider)
        };
        match free(collider).or_else(|| free(Handle::NONE)) {
            Some(number) => {
                self.claims[number] = claim;
                number
            }
            None => {
                self.claims.push(claim);
                self.claims.len() - 1
            }
        }
    }

    /// Moves a claimed collider. Returns false where the claim has lapsed and must be made again.
    #[inline]
    pub fn place(
        &mut self,
        number: usize,
        collider: Handle<Node>,
        position: Vec3,
        riding: Handle<Node>,
    ) -> bool {
        let claim = self.claims.get_mut(number);
        let Some(claim) =
            claim.filter(|claim| claim.collider == collider && !claim.position.is_nan())
        else {
            return false;
        };
        *claim = Claim {
            collider,
            position,
            riding,
            is_live: true,
        };
        self.world.place_character(collider, position);
        true
    }

    /// A character that was disabled or removed is an ordinary collider again.
    fn renew_claims(&mut self) {
        for claim in self
            .claims
            .iter_mut()
            .filter(|claim| claim.collider.is_some())
        {
            if !std::mem::take(&mut claim.is_live) {
                self.world.remove(claim.collider);
                self.watched
                    .push(Watched::new(std::mem::take(&mut claim.collider)));
            }
        }
    }

    /// Moves every rider first, so that two on one platform do not block each other's ride.
    fn carry_characters(&mut self) {
        for claim in self
            .claims
            .iter()
            .filter(|claim| claim.collider.is_some() && !claim.position.is_nan())
        {
            let carry = self.world.get(claim.riding).map_or(Vec3::ZERO, |ground| {
                ground.carry(claim.position, self.clock)
            });
            if carry != Vec3::ZERO {
                self.world
                    .place_character(claim.collider, claim.position + carry);
            }
        }
    }
}

#[inline]
fn collider_at(graph: &Graph, handle: Handle<Node>) -> Option<ColliderNode<'_>> {
    ColliderNode::of(graph.try_get_node(handle).ok()?)
}

fn read_shape(graph: &Graph, shape: &NativeShape, to_collider: &Affine) -> Option<Shape> {
    match shape {
        NativeShape::Solid(shape) => shapes::read(graph, shape, to_collider),
        NativeShape::Flat(shape) => shapes_2d::read(graph, shape, to_collider),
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
