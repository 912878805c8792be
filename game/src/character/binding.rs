//! Keeps a character in step with its nodes and its inspector.

use super::{move_scripts::MoveScripts, two_movers_fault, Character, CharacterBody, Setup};
use crate::{
    animation::Animator,
    runtime::SceneState,
    scene::{id_of, parent_transform, world_transform, Body, Footprint, Mirror},
};
use fyrox::{
    core::{algebra::Vector3, log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, mesh::Mesh, node::Node},
};
use surefoot_core::{
    math::{
        affine_from_engine, from_engine, pose_of, rotation_from_engine, rotation_to_engine,
        to_engine, yaw_of, Quat, Vec3,
    },
    portable::turn_about,
    rules::{FootingFields, Motion, Mover, Rules},
    tilt::Tilt,
};

/// What a character has found of its nodes.
#[derive(Debug)]
pub(super) struct Binding {
    pub rules: Rules,
    pub body: CharacterBody,
    pub move_scripts: MoveScripts,
    /// As other characters meet it, and as its collider node has been made.
    pub met: Presence,
    pub fitted: Option<Presence>,
    /// What `rules.footing` was made from.
    footing: FootingFields,
    links: Links,
    pub camera: Option<Handle<Node>>,
    /// With its rotation when the character faces +Z.
    pub model: Option<(Handle<Node>, Quat)>,
    pub animator: Option<Animator>,
    pub number: usize,
    /// The rotation in the world that its body is kept at.
    pub turn: Quat,
    /// The node's own position at the last update, to notice when other code moves it.
    pub seen_at: Vector3<f32>,
}

/// What a body's state changes of its collider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Presence {
    pub height: f64,
    pub is_inert: bool,
}

/// What changes when a node is chosen in the inspector, or a parent, child or script comes or goes.
#[derive(Debug, PartialEq)]
struct Links {
    chosen: [Handle<Node>; 3],
    parent: Handle<Node>,
    children: usize,
    scripts: usize,
}

impl Binding {
    /// Puts its collider where other characters meet it.
    #[inline]
    pub fn meet_others(
        &mut self,
        handle: Handle<Node>,
        motion: &Motion,
        mirror: &mut Mirror,
        footprints: impl FnOnce(Handle<Node>) -> Option<[Footprint; 3]>,
    ) {
        let (
            Mirror {
                characters, world, ..
            },
            collider,
        ) = (mirror, self.body.collider);
        let hull = self.rules.hull_of(motion);
        let presence = Presence {
            height: hull.height,
            is_inert: motion.is_inert(),
        };
        if presence != self.met || !characters.place(world, self.number, id_of(collider), motion) {
            let mut solid = self.body.solid(handle, hull, motion);
            if presence.is_inert {
                solid.groups.memberships = 0;
            }
            self.number = characters.register(world, solid, footprints(collider), motion);
            self.met = presence;
        }
    }

    /// One other than the scene's root.
    #[inline]
    pub fn has_parent(&self, graph: &Graph) -> bool {
        self.links.parent != graph.get_root()
    }

    /// Whether a model or a state machine has come or gone further down than [`Links`] sees. That
    /// takes a search, so it is asked only now and then.
    fn has_other_looks(&self, graph: &Graph, node: &Node, setup: &Setup) -> bool {
        let machine = Animator::machine_of(graph, node.handle(), setup.animator);
        self.model.map(|(model, _)| model) != find_model(graph, node, setup.model)
            || self.animator.as_ref().map(Animator::nodes)
                != machine.map(|(handle, machine)| (handle, machine.animation_player()))
    }
}

impl Links {
    #[inline]
    fn of(node: &Node, setup: &Setup) -> Self {
        Self {
            chosen: [setup.camera, setup.model, setup.animator],
            parent: node.parent(),
            children: node.children().len(),
            scripts: node.script_count(),
        }
    }
}

impl Character {
    pub(super) fn complain(&mut self, fault: String) {
        if self.last_fault.as_ref() != Some(&fault) {
            Log::err(&fault);
            self.last_fault = Some(fault);
        }
    }

    /// Takes in changes to the node, its collider and the inspector. False where it cannot move.
    #[inline]
    pub(super) fn keep_up_with_nodes(
        &mut self,
        graph: &mut Graph,
        handle: Handle<Node>,
        setup: &Setup,
        shared: &mut SceneState,
    ) -> bool {
        let Ok(node) = graph.try_get_node(handle) else {
            return false;
        };
        let Some(binding) = &mut self.binding else {
            return self.read_nodes(graph, handle, setup, shared);
        };
        let position = **node.local_transform().position();
        let was_moved = position.data.0 != binding.seen_at.data.0
            && !self.requests.is_restored
            && is_elsewhere(
                graph,
                node,
                binding.body.origin(&self.motion),
                setup.is_2d,
            )
            // The engine's first step for a new body only rounds its position.
            && !is_near(from_engine(position), from_engine(binding.seen_at), 1e-4, setup.is_2d);
        binding.seen_at = position;
        let is_kinematic = Body::of(node).is_some_and(|body| body.is_kinematic());
        if was_moved
            || !is_kinematic
            || binding.links != Links::of(node, setup)
            || !binding.body.is_current(graph, handle)
            || shared.is_time_to_glance() && binding.has_other_looks(graph, node, setup)
        {
            if was_moved {
                let feet = CharacterBody::read(graph, handle, setup, self.worn)
                    .ok()
                    .map(|body| body.feet());
                self.requests.teleport = self
                    .requests
                    .teleport
                    .or(feet.filter(|_| self.requests.shift == Vec3::ZERO));
            }
            return self.read_nodes(graph, handle, setup, shared);
        }
        binding.body.retune(graph, &mut binding.rules, setup);
        binding.move_scripts.retune(&mut binding.rules, node);
        if binding.footing != setup.footing {
            (binding.footing, binding.rules.footing) = (setup.footing, setup.footing.footing());
        }
        true
    }

    #[cold]
    fn read_nodes(
        &mut self,
        graph: &mut Graph,
        handle: Handle<Node>,
        setup: &Setup,
        shared: &mut SceneState,
    ) -> bool {
        self.unfit_collider(graph, handle);
        let before = self.binding.take();
        let Ok(node) = graph.try_get_node(handle) else {
            return false;
        };
        // A running script is lifted out of its node, so a character found there is a second one.
        if let Some(other) = Character::of(node) {
            let fault = two_movers_fault(node);
            if other.last_fault.as_ref() != Some(&fault) {
                self.complain(fault);
            }
            return false;
        }
        let body = match CharacterBody::read(graph, handle, setup, self.worn) {
            Ok(body) => body,
            Err(fault) => {
                self.complain(fault);
                return false;
            }
        };
        let model = find_model(graph, node, setup.model).map(|model| {
            (
                model,
                body.tilt
                    .pose_to_own(pose_of(&world_transform(graph, model)))
                    .rotation,
            )
        });
        // What has been worn holds the body's own turn too.
        let body_yaw = if self.worn.is_none() {
            yaw_of(body.tilt.to_own(body.body_pose.rotation * Vec3::Z))
        } else {
            0.0
        };
        if !self.has_started {
            let yaw = model.and_then(|(model, rotation)| shared.rest_poses.yaw_of(model, rotation));
            self.model_yaw = yaw.map_or(self.model_yaw, |yaw| yaw - body_yaw);
        }
        let loaded = self.loaded.value.take();
        // The game, or the editor, may have moved the node since it was saved.
        if loaded.as_ref().is_some_and(|loaded| {
            let position = from_engine(**node.local_transform().position());
            let is_as_seen = |seen| is_near(position, from_engine(seen), 1e-4, setup.is_2d);
            !loaded.seen_at.is_some_and(is_as_seen)
                && self.requests.shift == Vec3::ZERO
                && is_elsewhere(graph, node, body.origin(loaded.motion()), setup.is_2d)
        }) {
            self.requests.teleport.get_or_insert(body.feet());
        }
        let mut is_new = false;
        match &before {
            // A new shape moves the feet, not the node.
            Some(before) => {
                if body.hull != before.body.hull || body.to_feet != before.body.to_feet {
                    self.motion
                        .resize(body.tilt.to_world(body.to_feet - before.body.to_feet));
                }
                self.motion.clear_at = None;
            }
            None if self.requests.is_restored => {}
            // A fault has been put right. It may have been moved meanwhile, but is no less dead.
            None if self.has_started => {
                self.requests.teleport.get_or_insert(body.feet());
            }
            None => {
                // A move may have been forbidden already.
                let moves = self.motion.moves.afresh();
                self.motion = body.motion(graph, handle, setup, &mut shared.first_camera);
                self.motion.moves = moves;
                if !self.worn.is_none() && !setup.is_2d {
                    self.motion.facing = Vec3::Z;
                }
                self.face_as_model(setup);
                is_new = true;
            }
        }
        let is_same_model = |model| {
            before
                .as_ref()
                .is_none_or(|before| before.model.is_some_and(|(known, _)| known == model))
        };
        let model = model.map(|(model, rotation)| {
            let own_turn = if is_same_model(model) {
                self.model_yaw
            } else {
                0.0
            };
            let rest = Quat::from_rotation_y(-(body_yaw + own_turn)) * rotation;
            shared.rest_poses.note(graph, model, rest);
            (model, rest)
        });
        let known_animator = before.and_then(|before| before.animator);
        let turn = straighten(graph, handle, &body);

        self.worn = worn_on(turn, body.tilt);

        let Ok(body) = CharacterBody::read(graph, handle, setup, self.worn) else {
            return false;
        };
        let mut animator = Animator::find(graph, handle, setup.animator, setup.clips, body.tilt)
            .map(|animator| animator.or_known(known_animator))
            .map(|animator| animator.resumed(loaded.and_then(|loaded| loaded.animator)));
        if let Some(animator) = &mut animator {
            animator.prepare_clips(graph, handle, body.tilt, &mut shared.strides);
        }
        shared.mirror.note_character_body(graph, handle);
        let node = &graph[handle];
        let mut move_scripts = MoveScripts::default();
        let rules = Rules {
            root_motion: animator.as_ref().and_then(Animator::root_motion),
            ..body.rules(graph, node, setup, &mut move_scripts)
        };
        if is_new {
            rules.stand_up(&mut self.motion, &shared.mirror.world, shared.mirror.clock);
        }
        self.binding = Some(Binding {
            rules,
            move_scripts,
            met: Presence {
                height: body.hull.height,
                is_inert: false,
            },
            fitted: None,
            body,
            footing: setup.footing,
            links: Links::of(node, setup),
            camera: None,
            model,
            animator,
            number: usize::MAX,
            turn,
            seen_at: **node.local_transform().position(),
        });
        (self.has_started, self.last_fault) = (true, None);
        true
    }

    /// A new character takes over the turn that an earlier one gave its model.
    fn face_as_model(&mut self, setup: &Setup) {
        let turn = turn_about(Vec3::Y, self.model_yaw);
        let across = (turn * Vec3::Z).x;
        if !setup.is_2d {
            self.motion.face(turn * self.motion.facing);
        } else if across.abs() > 1e-3 {
            self.motion.face(Vec3::X * across);
        }
        if !matches!(setup.mover, Mover::Runner(_)) {
            self.motion.heading = self.motion.facing;
        }
    }
}

#[inline]
fn is_near(position: Vec3, expected: Vec3, margin: f64, is_2d: bool) -> bool {
    let error = (position - expected).abs();
    let error = error.x.max(error.y).max(if is_2d { 0.0 } else { error.z });
    error.is_nan() || error <= margin + 2e-6 * expected.abs().max_element()
}

/// Whether a body's node is away from `expected`, by more than the engine's rounding explains.
#[inline]
fn is_elsewhere(graph: &Graph, node: &Node, expected: Vec3, is_2d: bool) -> bool {
    let is_far = |position| !is_near(position, expected, 2e-3, is_2d);
    let local = from_engine(**node.local_transform().position());
    // The engine placed the node under its parent's global transform, which may be a tick old.
    let under_parent = || {
        graph.try_get_node(node.parent()).map_or(local, |parent| {
            affine_from_engine(&parent.global_transform()).transform_point3(local)
        })
    };
    is_far(local) && is_far(under_parent())
}

/// A tilt in the world, as the children of a body with this rotation have it.
pub(super) fn worn_on(body: Quat, tilt: Tilt) -> Tilt {
    if tilt.is_none() {
        tilt
    } else {
        Tilt::of(body.inverse() * tilt.rotation())
    }
}

/// Hands a body's turn to its children. The engine re-derives a moving body's rotation every tick,
/// and near half a turn it gets it wrong; an unturned body it leaves alone. Returns the body's new
/// rotation in the world: none or, under a parent that is turned about, half of the parent's.
fn straighten(graph: &mut Graph, handle: Handle<Node>, body: &CharacterBody) -> Quat {
    let parent_turn = pose_of(&parent_transform(graph, handle)).rotation;
    let parent_yaw = yaw_of(parent_turn * Vec3::Z);
    let is_turned_about = !body.hull.is_2d && parent_yaw.abs() > 2.0;
    let kept = if is_turned_about {
        Quat::from_rotation_y(0.5 * parent_yaw)
    } else {
        Quat::IDENTITY
    };
    let turn = kept.inverse() * body.body_pose.rotation;
    if turn.w.abs() > 1.0 - 1e-9 {
        return kept;
    }
    for child in graph[handle].children().to_vec() {
        let transform = graph[child].local_transform_mut();
        let position = to_engine(turn * from_engine(**transform.position()));
        let rotation = rotation_to_engine(turn * rotation_from_engine(transform.rotation()));
        transform.set_position(position).set_rotation(rotation);
    }
    let transform = graph[handle].local_transform_mut();
    let rotation = rotation_from_engine(transform.rotation()) * turn.inverse();
    transform.set_rotation(rotation_to_engine(rotation));
    kept
}

/// The node that is drawn for a character.
pub fn find_model(graph: &Graph, node: &Node, chosen: Handle<Node>) -> Option<Handle<Node>> {
    if graph.is_valid_handle(chosen) {
        // Turning the body itself would tilt its collider in the engine's eyes.
        return (chosen != node.handle()).then_some(chosen);
    }
    let has_mesh = |child: &Handle<Node>| {
        graph
            .find(*child, &mut |node| node.cast::<Mesh>().is_some())
            .is_some()
    };
    node.children().iter().copied().find(has_mesh)
}
