//! Runs a character in the engine: fetches what a tick needs, and writes its result back.

use super::{
    view::{find_camera, screen_right},
    Character, CharacterEvent, ControlledBy, EventKind, Gait, Setup, Surroundings,
};
use crate::{
    input::{Controls, Intent},
    math::{pose_of, rotation_to_engine, turn_between, yaw_of, Pose, Quat},
    physics::{move_kinematic, parent_transform, push_dynamic, world_transform, Mirror, Share},
    prefetch::Footprint,
    stage::Stage,
    MovementPlugin, OrbitCamera,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptContext,
};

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
        if self.live.is_none() {
            // The engine warns of every message that has no subscriber.
            ctx.message_dispatcher
                .subscribe_to::<CharacterEvent>(Handle::NONE);
        }
        stage.begin_tick(graph, ctx.dt, ctx.elapsed_time, &mut self.turn);
        if let Some(live) = &self.live {
            stage
                .mirror
                .claims
                .prefetch_after(live.claim, Share::Body, &stage.mirror.world);
        }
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
        stage
            .mirror
            .claims
            .prefetch_after(live.claim, Share::Script, around.world);
        if let Some(known) = stage.mirror.claims.neighbourhood(live.claim) {
            stage.scratch.nearby.neighbourhood = *known;
        }
        live.rules.tick(
            motion,
            &self.intent,
            around,
            &mut stage.scratch,
            &mut stage.outcome,
        );
        if let Some(known) = stage.mirror.claims.neighbourhood(live.claim) {
            *known = stage.scratch.nearby.neighbourhood;
        }
        stage
            .mirror
            .claims
            .prefetch_after(live.claim, Share::Collider, around.world);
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
        // A parent that moves takes the node along, even while the character stands still.
        let must_place = motion.feet != feet_before || live.has_parent(graph);
        if let (true, Ok(node)) = (must_place, graph.try_get_node_mut(handle)) {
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
            let yaw = yaw_of(motion.facing);
            self.model_yaw = yaw - live.turn.to_scaled_axis().y;
            turn_model(graph, model, Quat::from_rotation_y(yaw) * rest);
        }
        if let Some(animator) = &mut live.animator {
            animator.show(graph, motion, &live.rules);
            if (motion.phase * 2.0).floor() != (phase_before * 2.0).floor() {
                send(EventKind::Footstep);
            }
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
            live.camera = Some(find_camera(graph, handle, setup.camera));
        }
        let camera = live.camera.unwrap_or_default();
        if setup.is_2d {
            intent.stick.x *= screen_right(graph, camera) as f32;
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
