//! Keeps a character in step with its nodes and its inspector.

use super::{
    binding::{child_tilt_on, find_model, Binding, Links, Presence},
    move_scripts::MoveScripts,
    saved::SavedCharacter,
    two_movers_fault, Character, CharacterBody, Setup,
};
use crate::{
    animation::Animator,
    runtime::SceneState,
    scene::{is_same, parent_transform, world_transform, Body},
};
use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::{
    math::{
        affine_from_engine, from_engine, pose_of, rotation_from_engine, rotation_to_engine,
        to_engine, yaw_of, Quat, Vec3,
    },
    portable::turn_about,
    rules::{MoverFields, Rules},
};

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
        let kinematic = Body::if_kinematic(node);
        let base = kinematic.unwrap_or_else(|| node);
        let (position, origin) = (
            **base.local_transform().position(),
            binding.body.origin(&self.motion),
        );
        let was_moved = position != to_engine(origin)
            && !is_same(&position, &binding.seen_at)
            && !self.requests.is_restored
            && is_elsewhere(graph, node, origin, setup.is_2d)
            // The engine's first step for a new body only rounds its position.
            && !is_near(from_engine(position), from_engine(binding.seen_at), 1e-4, setup.is_2d);
        binding.seen_at = position;
        if was_moved
            || kinematic.is_none()
            || binding.links != Links::of(base, setup)
            || !binding.body.is_current(graph, handle)
            || shared.is_time_to_glance() && binding.has_other_looks(graph, node, setup)
        {
            if was_moved {
                let feet = CharacterBody::read(graph, handle, setup, self.child_tilt)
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
        binding.move_scripts.retune(&mut binding.rules, base);
        if binding.fields != setup.fields {
            binding.retune_mover(setup.fields);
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
        let Some(body) = self.read_body(graph, node, setup) else {
            return false;
        };
        let model = self.read_model(graph, (node, setup), &body, before.as_ref(), shared);
        let loaded = self.loaded.value.take();
        if loaded
            .as_ref()
            .is_some_and(|loaded| self.was_moved_since(loaded, graph, node, &body))
        {
            self.requests.teleport.get_or_insert(body.feet());
        }
        let is_new = before.is_none() && !self.requests.is_restored && !self.has_started;
        if is_new {
            self.begin_motion(graph, (handle, setup), &body, shared);
        } else {
            self.carry_motion_over(&body, before.as_ref());
        }
        let known_animator = before.and_then(|before| Some(*before.animator?));
        // It is taken over again below, unless another has been chosen.
        known_animator.iter().for_each(|known| known.release(graph));
        let turn = straighten(graph, handle, &body);

        self.child_tilt = child_tilt_on(turn, body.tilt);

        let Ok(body) = CharacterBody::read(graph, handle, setup, self.child_tilt) else {
            return false;
        };
        let mut animator = Animator::find(graph, handle, setup.animator, setup.clips, body.tilt)
            .map(|animator| animator.or_known(known_animator))
            .map(|animator| animator.resumed(loaded.and_then(|loaded| loaded.animator)));
        if let Some(animator) = &mut animator {
            animator.prepare(graph, (handle, body.tilt), setup.clips, &mut shared.strides);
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
                has_load: false,
            },
            fitted: None,
            body,
            fields: setup.fields,
            links: Links::of(node, setup),
            camera: None,
            model,
            animator: animator.map(Box::new),
            number: usize::MAX,
            turn,
            seen_at: **node.local_transform().position(),
        });
        (self.has_started, self.last_fault) = (true, None);
        true
    }

    /// None where it is set up wrongly, which is logged.
    fn read_body(&mut self, graph: &Graph, node: &Node, setup: &Setup) -> Option<CharacterBody> {
        // A running script is lifted out of its node, so a character found there is a second one.
        if let Some(other) = Character::of(node) {
            let fault = two_movers_fault(node);
            if other.last_fault.as_ref() != Some(&fault) {
                self.complain(fault);
            }
            return None;
        }
        let body = CharacterBody::read(graph, node.handle(), setup, self.child_tilt);
        body.map_err(|fault| self.complain(fault)).ok()
    }

    /// The model's node, with its rotation when the character faces +Z.
    fn read_model(
        &mut self,
        graph: &Graph,
        (node, setup): (&Node, &Setup),
        body: &CharacterBody,
        before: Option<&Binding>,
        shared: &mut SceneState,
    ) -> Option<(Handle<Node>, Quat)> {
        let model = find_model(graph, node, setup.model).map(|model| {
            (
                model,
                body.tilt
                    .pose_to_own(pose_of(&world_transform(graph, model)))
                    .rotation,
            )
        });
        // The children's tilt holds the body's own turn too.
        let body_yaw = if self.child_tilt.is_none() {
            yaw_of(body.tilt.to_own(body.body_pose.rotation * Vec3::Z))
        } else {
            0.0
        };
        if !self.has_started {
            let yaw = model.and_then(|(model, rotation)| shared.rest_poses.yaw_of(model, rotation));
            self.model_yaw = yaw.map_or(self.model_yaw, |yaw| yaw - body_yaw);
        }
        let is_same_model = |model| {
            before.is_none_or(|before| before.model.is_some_and(|(known, _)| known == model))
        };
        model.map(|(model, rotation)| {
            let own_turn = if is_same_model(model) {
                self.model_yaw
            } else {
                0.0
            };
            let rest = Quat::from_rotation_y(-(body_yaw + own_turn)) * rotation;
            shared.rest_poses.note(graph, model, rest);
            (model, rest)
        })
    }

    /// The game, or the editor, may have moved the node since it was saved.
    fn was_moved_since(
        &self,
        saved: &SavedCharacter,
        graph: &Graph,
        node: &Node,
        body: &CharacterBody,
    ) -> bool {
        let (position, is_2d) = (
            from_engine(**node.local_transform().position()),
            body.hull.is_2d,
        );
        let is_as_seen = |seen| is_near(position, from_engine(seen), 1e-4, is_2d);
        !saved.seen_at.is_some_and(is_as_seen)
            && self.requests.shift == Vec3::ZERO
            && is_elsewhere(graph, node, body.origin(saved.motion()), is_2d)
    }

    fn begin_motion(
        &mut self,
        graph: &Graph,
        (handle, setup): (Handle<Node>, &Setup),
        body: &CharacterBody,
        shared: &mut SceneState,
    ) {
        // A move may have been forbidden already.
        let moves = self.motion.moves.afresh();
        self.motion = body.motion(graph, handle, setup, &mut shared.first_camera);
        self.motion.moves = moves;
        if !self.child_tilt.is_none() && !setup.is_2d {
            self.motion.facing = Vec3::Z;
        }
        self.face_as_model(setup);
    }

    fn carry_motion_over(&mut self, body: &CharacterBody, before: Option<&Binding>) {
        if let Some(Binding { body: before, .. }) = before {
            // A new shape moves the feet, not the node.
            if body.hull != before.hull || body.to_feet != before.to_feet {
                self.motion
                    .resize(body.tilt.to_world(body.to_feet - before.to_feet));
            }
            self.motion.clear_at = None;
        } else if !self.requests.is_restored {
            // A fault has been put right. It may have been moved meanwhile, but is no less dead.
            self.requests.teleport.get_or_insert(body.feet());
        }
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
        if !matches!(setup.fields, MoverFields::Runner(_)) {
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
