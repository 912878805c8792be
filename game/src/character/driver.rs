//! Runs a character in the engine: fetches what a tick needs, and writes its result back.

use super::{
    rig::{self, Rig},
    Character, CharacterEvent, ControlledBy, EventKind, Gait, Mode, Motion, Rules, Setup,
    Surroundings,
};
use crate::{
    animation::Animator,
    input::{Controls, Intent},
    math::{
        affine_from_engine, from_engine, pose_of, rotation_from_engine, rotation_to_engine,
        to_engine, turn_between, yaw_of, Pose, Quat, Vec3,
    },
    motor::Footing,
    physics::{
        move_kinematic, parent_transform, push_dynamic, set_world_pose, world_transform, Body,
        Mirror, Neighbourhood,
    },
    prefetch::Footprint,
    stage::Stage,
    MovementPlugin, OrbitCamera,
};
use fyrox::{
    core::{algebra::Vector3, log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, mesh::Mesh, node::Node},
    script::ScriptContext,
};

/// What a character has found of its nodes.
#[derive(Debug)]
pub(super) struct Live {
    pub rules: Rules,
    rig: Rig,
    /// What `rules.footing` was made from.
    footing: [f64; 3],
    /// The handles in the inspector, and the node's counts of children and scripts, when read.
    links: ([Handle<Node>; 3], usize, usize),
    camera: Option<Handle<Node>>,
    /// With its rotation when the character faces +Z.
    pub model: Option<(Handle<Node>, Quat)>,
    pub animator: Option<Animator>,
    claim: usize,
    neighbourhood: Neighbourhood,
    /// The rotation in the world that its body is kept at.
    turn: Quat,
    /// The node's own position at the last update, to notice when other code moves it.
    seen_at: Vector3<f32>,
}

fn links_of(node: &Node, setup: &Setup) -> ([Handle<Node>; 3], usize, usize) {
    (
        [setup.camera, setup.model, setup.animator],
        node.children().len(),
        node.script_count(),
    )
}

impl Character {
    #[inline]
    pub(super) fn update(&mut self, setup: &Setup, ctx: &mut ScriptContext) {
        let (handle, graph) = (ctx.handle, &mut ctx.scene.graph);
        let Some(plugin) = ctx.plugins.of_type_mut::<MovementPlugin>() else {
            let name = graph.try_get_node(handle).map_or("", |node| node.name());
            return self.complain(format!(
                "{} on \"{name}\" needs MovementPlugin. Add it to the executor.",
                setup.script_name
            ));
        };
        let (controls, overriding_intent) = (plugin.controls, plugin.overriding_intent);
        let stage = plugin.stages.get_or_add(ctx.scene_handle);
        if !self.has_started {
            // The engine warns of every message that has no subscriber.
            ctx.message_dispatcher
                .subscribe_to::<CharacterEvent>(Handle::NONE);
        }
        stage.begin_tick(graph, ctx.dt, ctx.elapsed_time, &mut self.turn);
        if stage.dt <= 0.0 || !self.keep_up_with_nodes(graph, handle, setup) {
            return;
        }
        let mut send = |kind| {
            ctx.message_sender.send_global(CharacterEvent {
                character: handle,
                kind,
            })
        };
        if self.requests.are_pending() {
            self.grant_requests(graph, handle, stage, &mut send);
        }
        self.intent = match setup.controlled_by {
            ControlledBy::Player => overriding_intent
                .unwrap_or_else(|| self.player_intent(graph, handle, setup, &controls, stage)),
            ControlledBy::Code => self.requests.intent,
        };
        self.requests.intent.jump_pressed = false;
        self.tick(graph, handle, stage, setup.script, &mut send);
    }

    #[inline]
    fn tick(
        &mut self,
        graph: &mut Graph,
        handle: Handle<Node>,
        stage: &mut Stage,
        script: Footprint,
        send: &mut impl FnMut(EventKind),
    ) {
        let Self {
            live: Some(live),
            motion,
            ..
        } = self
        else {
            return;
        };
        let (feet_before, facing_before, phase_before) = (motion.feet, motion.facing, motion.phase);
        let around = Surroundings {
            world: &stage.mirror.world,
            clock: stage.mirror.clock,
            dt: stage.dt,
        };
        stage.mirror.claims.prefetch_after(live.claim);
        stage.scratch.nearby.neighbourhood = live.neighbourhood;
        live.rules.tick(
            motion,
            &self.intent,
            around,
            &mut stage.scratch,
            &mut stage.outcome,
        );
        live.neighbourhood = stage.scratch.nearby.neighbourhood;
        self.collisions = stage.outcome.collisions;

        if let (Gait::Direct(_), Some(layout)) = (&live.rules.gait, live.rules.gait.rays()) {
            layout.cast_all(
                &mut live
                    .rules
                    .motor(around.world, around.clock, &mut stage.scratch, motion.feet),
                &mut self.rays,
            );
        }

        let collider = live.rig.collider;
        let Mirror { claims, world, .. } = &mut stage.mirror;
        if !claims.place(
            world,
            live.claim,
            collider,
            motion.feet,
            motion.mode.carrier().unwrap_or_default(),
        ) {
            let [body, collider] = [handle, collider].map(|node| Footprint::of(&*graph[node]));
            live.claim = claims.claim(
                world,
                live.rig.solid(handle, motion.feet),
                [script, body, collider],
            );
        }
        if let (true, Ok(node)) = (motion.feet != feet_before, graph.try_get_node_mut(handle)) {
            move_kinematic(
                node,
                &Pose::from_parts(motion.feet - live.rig.to_feet, live.turn),
            );
        }
        for &(body, impulse) in &stage.outcome.pushes {
            if let Ok(node) = graph.try_get_node_mut(body) {
                push_dynamic(node, impulse);
            }
        }
        stage.outcome.events.iter().copied().for_each(&mut *send);

        if let Some((model, rest)) = live.model {
            self.last_turn = turn_between(facing_before, motion.facing);
            turn_model(
                graph,
                model,
                Quat::from_rotation_y(yaw_of(motion.facing)) * rest,
            );
        }
        if let Some(animator) = &mut live.animator {
            animator.show(graph, motion, &live.rules);
            if (motion.phase * 2.0).floor() != (phase_before * 2.0).floor() {
                send(EventKind::Footstep);
            }
        }
    }

    fn complain(&mut self, fault: String) {
        if self.last_fault.as_ref() != Some(&fault) {
            Log::err(&fault);
            self.last_fault = Some(fault);
        }
    }

    /// Takes in changes to the node, its collider and the inspector. False where it cannot move.
    #[inline]
    fn keep_up_with_nodes(
        &mut self,
        graph: &mut Graph,
        handle: Handle<Node>,
        setup: &Setup,
    ) -> bool {
        let Ok(node) = graph.try_get_node(handle) else {
            return false;
        };
        let Some(live) = &mut self.live else {
            return self.read_nodes(graph, handle, setup);
        };
        let position = **node.local_transform().position();
        let was_moved = position.data.0 != live.seen_at.data.0
            && !self.requests.is_restored
            && is_elsewhere(
                graph,
                node,
                self.motion.feet - live.rig.to_feet,
                setup.is_2d,
            );
        live.seen_at = position;
        let is_kinematic = Body::of(node).is_some_and(|body| body.is_kinematic());
        if was_moved
            || !is_kinematic
            || live.links != links_of(node, setup)
            || !live.rig.is_current(graph, handle)
        {
            if was_moved {
                let feet = Rig::read(graph, handle, setup).ok().map(|rig| rig.feet());
                self.requests.teleport = self
                    .requests
                    .teleport
                    .or(feet.filter(|_| self.requests.shift == Vec3::ZERO));
            }
            return self.read_nodes(graph, handle, setup);
        }
        live.rig.retune(&mut live.rules, node, setup);
        if live.footing != setup.footing {
            let [slope_limit, step_height, corner_nudge] = setup.footing;
            (live.footing, live.rules.footing) = (
                setup.footing,
                Footing::new(slope_limit, step_height, corner_nudge),
            );
        }
        true
    }

    #[cold]
    fn read_nodes(&mut self, graph: &mut Graph, handle: Handle<Node>, setup: &Setup) -> bool {
        let before = self.live.take();
        let Ok(node) = graph.try_get_node(handle) else {
            return false;
        };
        // A running script is lifted out of its node, so a character found there is a second one.
        if let Some(other) = Character::of(node) {
            let fault = rig::two_movers_fault(node);
            if other.last_fault.as_ref() != Some(&fault) {
                self.complain(fault);
            }
            return false;
        }
        let rig = match Rig::read(graph, handle, setup) {
            Ok(rig) => rig,
            Err(fault) => {
                self.complain(fault);
                return false;
            }
        };
        match &before {
            // A new shape moves the feet, not the node.
            Some(before) => {
                self.motion.feet += rig.to_feet - before.rig.to_feet;
                self.motion.was_placed |=
                    rig.hull != before.rig.hull || rig.to_feet != before.rig.to_feet;
                self.motion.clear_at = None;
            }
            None if self.requests.is_restored => {}
            None => self.motion = rig.motion(graph, handle, setup),
        }
        let model = find_model(graph, node, setup.model);
        let (known_model, known_animator) = before
            .map(|before| (before.model, before.animator))
            .unwrap_or_default();
        let known_model = known_model.filter(|(known, _)| Some(*known) == model);
        let model = known_model.or_else(|| {
            let rest = pose_of(&world_transform(graph, model?)).rotation;
            Some((
                model?,
                Quat::from_rotation_y(-yaw_of(rig.body_pose.rotation * Vec3::Z)) * rest,
            ))
        });
        let turn = straighten(graph, handle, &rig);

        let Ok(rig) = Rig::read(graph, handle, setup) else {
            return false;
        };
        let animator =
            Animator::find(graph, handle, setup).map(|animator| animator.or_known(known_animator));
        animator
            .iter()
            .for_each(|animator| animator.prepare_clips(graph));
        let node = &graph[handle];
        self.live = Some(Live {
            rules: Rules {
                strides: animator.as_ref().and_then(Animator::strides),
                ..rig.rules(node, setup)
            },
            rig,
            footing: setup.footing,
            links: links_of(node, setup),
            camera: None,
            model,
            animator,
            claim: usize::MAX,
            neighbourhood: Neighbourhood::default(),
            turn,
            seen_at: **node.local_transform().position(),
        });
        (self.has_started, self.last_fault) = (true, None);
        true
    }

    #[cold]
    fn grant_requests(
        &mut self,
        graph: &mut Graph,
        handle: Handle<Node>,
        stage: &mut Stage,
        send: &mut impl FnMut(EventKind),
    ) {
        let Self {
            live: Some(live),
            motion,
            ..
        } = self
        else {
            return;
        };
        let requests = std::mem::take(&mut self.requests);
        self.requests.intent = requests.intent;
        let in_plane = |vector: Vec3| {
            if live.rig.hull.is_2d {
                vector.with_z(0.0)
            } else {
                vector
            }
        };
        let state_before = motion.state();

        let is_dead = requests
            .life
            .map_or(motion.mode == Mode::Dead, |lives| !lives);
        let is_revived = motion.mode == Mode::Dead && !is_dead;
        if requests.shift != Vec3::ZERO {
            motion.feet += in_plane(requests.shift);
            motion.home = [
                motion.home[0] + requests.shift.x,
                motion.home[1] + requests.shift.y,
            ];
            self.shifted += requests.shift;
            crate::level::shift(graph, requests.level, requests.shift);
            stage.mirror.reread_poses(graph);
        }
        if let Some(feet) = requests.teleport.or(is_revived.then_some(motion.feet)) {
            *motion = Motion {
                triggers: std::mem::take(&mut motion.triggers),
                ..Motion::at(in_plane(feet), motion.facing)
            };
        }
        if let Some(direction) = requests.facing {
            motion.face(in_plane(direction));
            motion.heading = motion.facing;
        }
        if is_dead {
            (motion.mode, motion.momentum) = (Mode::Dead, Vec3::ZERO);
        } else if requests.impulse != Vec3::ZERO {
            motion.add_impulse(in_plane(requests.impulse));
        }
        if is_dead && state_before != motion.state() {
            send(EventKind::Died);
        }
        if state_before != motion.state() {
            send(EventKind::StateChanged {
                from: state_before,
                to: motion.state(),
            });
        }

        let is_cut = requests.teleport.is_some() || requests.is_restored;
        self.cuts = self.cuts.wrapping_add(is_cut.into());
        if is_cut || requests.shift != Vec3::ZERO {
            // By its transform, so that the engine gives it no speed and nothing is drawn in between.
            let depth = world_transform(graph, handle).translation.z;
            let position = motion.feet - live.rig.to_feet;
            let position = if live.rig.hull.is_2d {
                position.with_z(depth)
            } else {
                position
            };
            let parent = parent_transform(graph, handle);
            set_world_pose(
                &mut graph[handle],
                &parent,
                &Pose::from_parts(position, live.turn),
            );
            move_kinematic(&mut graph[handle], &Pose::from_parts(position, live.turn));
            live.seen_at = **graph[handle].local_transform().position();
        }
    }

    /// The devices' input, turned by the camera.
    fn player_intent(
        &mut self,
        graph: &Graph,
        handle: Handle<Node>,
        setup: &Setup,
        controls: &Controls,
        stage: &Stage,
    ) -> Intent {
        let mut intent = Intent::moving(controls.stick.x, controls.stick.y)
            .with_jump(controls.jump_held)
            .with_walk(controls.walk);
        intent.jump_pressed = controls.jump_pressed;
        let Some(live) = &mut self.live else {
            return intent;
        };
        // A search reads the whole scene, so a missing camera is sought only now and then.
        if live.camera.is_none_or(|camera| {
            !graph.is_valid_handle(camera) && (camera.is_some() || stage.is_time_to_search())
        }) {
            live.camera = Some(rig::find_camera(graph, handle, setup.camera));
        }
        let camera = live.camera.unwrap_or_default();
        if setup.is_2d {
            intent.stick.x *= rig::screen_right(graph, camera) as f32;
        } else if let Ok(node) = graph.try_get_node(camera) {
            let by_node =
                || yaw_of(-world_transform(graph, camera).matrix3.z_axis).to_degrees() as f32;
            intent.camera_yaw = node
                .try_get_script()
                .and_then(OrbitCamera::yaw)
                .unwrap_or_else(by_node);
        }
        intent
    }
}

/// Whether a body's node is away from `expected`, by more than the engine's rounding explains.
#[inline]
fn is_elsewhere(graph: &Graph, node: &Node, expected: Vec3, is_2d: bool) -> bool {
    let is_far = |position: Vec3| {
        let error = (position - expected).abs();
        error.x.max(error.y).max(if is_2d { 0.0 } else { error.z })
            > 2e-3 + 2e-6 * expected.abs().max_element()
    };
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
fn straighten(graph: &mut Graph, handle: Handle<Node>, rig: &Rig) -> Quat {
    let parent_turn = pose_of(&parent_transform(graph, handle)).rotation;
    let parent_yaw = yaw_of(parent_turn * Vec3::Z);
    let is_turned_about = !rig.hull.is_2d && parent_yaw.abs() > 2.0;
    let kept = if is_turned_about {
        Quat::from_rotation_y(0.5 * parent_yaw)
    } else {
        Quat::IDENTITY
    };
    let turn = kept.inverse() * rig.body_pose.rotation;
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

fn find_model(graph: &Graph, node: &Node, chosen: Handle<Node>) -> Option<Handle<Node>> {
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

fn turn_model(graph: &mut Graph, model: Handle<Node>, world_rotation: Quat) {
    let parent = pose_of(&parent_transform(graph, model)).rotation;
    let rotation = rotation_to_engine(parent.inverse() * world_rotation);
    if let Some(node) = graph
        .try_get_node_mut(model)
        .ok()
        .filter(|node| **node.local_transform().rotation() != rotation)
    {
        node.local_transform_mut().set_rotation(rotation);
    }
}
