//! Runs a character in the engine: fetches what a tick needs, and writes its result back.

use super::{
    binding::{worn_on, Binding},
    drawn_turn::DrawnTurn,
    events::Herald,
    view::{find_camera, intent_through},
    Character, CharacterEvent, Contact, ControlledBy, EventKind, LevelEvent, OwnEvent,
    OwnLevelEvent, Setup,
};
use crate::{
    input::Controls,
    runtime::{MovementPlugin, SceneState},
    scene::{handle_of, move_kinematic, parent_transform, push_dynamic, Fetch, Footprint, Mirror},
};
use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptContext,
};
use surefoot_core::{
    math::{pose_of, rotation_to_engine, turn_between, yaw_of, Pose, Quat},
    rules::{Intent, Mover},
};

impl Character {
    #[inline]
    pub(crate) fn update(&mut self, setup: &Setup, ctx: &mut ScriptContext) {
        let (handle, graph) = (ctx.handle, &mut ctx.scene.graph);
        let Some(plugin) = ctx.plugins.of_type_mut::<MovementPlugin>() else {
            let name = graph.try_get_node(handle).map_or("", |node| node.name());
            return self.complain(format!(
                "{} on \"{name}\" needs MovementPlugin. Add it to the executor.",
                setup.script_name
            ));
        };
        let (seats, overriding_intent) = (&mut plugin.seats, &plugin.overriding_intent);
        let shared = plugin
            .scenes
            .get_or_add(ctx.scene_handle, graph, ctx.elapsed_time);
        if self.binding.is_none() {
            // The engine warns of every message that has no subscriber.
            ctx.message_dispatcher
                .subscribe_to::<CharacterEvent>(Handle::NONE);
            ctx.message_dispatcher
                .subscribe_to::<OwnEvent>(Handle::NONE);
            ctx.message_dispatcher
                .subscribe_to::<LevelEvent>(Handle::NONE);
            ctx.message_dispatcher
                .subscribe_to::<OwnLevelEvent>(Handle::NONE);
        }
        self.is_paused = !shared.begin_tick(
            graph,
            ctx.dt,
            ctx.elapsed_time,
            setup.is_2d,
            &mut self.last_tick,
        );
        if self.is_paused {
            return self.wait(graph);
        }
        let number = self.binding.as_ref().map_or(0, |binding| binding.number);
        prefetch(&shared.mirror, number, Fetch::Body);
        if self.requests.size.is_some() {
            self.unfit_collider(graph, handle);
            self.grant_size(graph);
        }
        if !shared.mirror.unclaimed_ragdolls.is_empty() {
            self.claim_ragdoll(graph, handle, shared);
        }
        if shared.dt <= 0.0 || !self.keep_up_with_nodes(graph, handle, setup, shared) {
            return;
        }
        prefetch(&shared.mirror, number, Fetch::ScriptEnd);
        let herald = Herald {
            character: handle,
            sender: ctx.message_sender,
        };
        if self.requests.are_pending() || self.ragdoll.is_some() {
            self.grant_all(graph, handle, shared, herald);
        }
        self.intent = match setup.controlled_by {
            ControlledBy::Player if !self.requests.is_input_locked => overriding_intent
                .filter(|_| setup.seat == 0)
                .unwrap_or_else(|| {
                    self.player_intent(graph, handle, setup, &seats.controls_of(setup.seat), shared)
                }),
            _ => self.requests.intent,
        };
        if let Some(intent) = self.steered.take() {
            self.intent = intent;
        }
        self.requests.intent = self.requests.intent.without_presses();
        self.is_player = setup.controlled_by == ControlledBy::Player;
        prefetch(&shared.mirror, number, Fetch::ScriptStart);
        self.tick(graph, handle, shared, setup.script, herald);
        if self.limp_model.is_some() {
            self.drag_node_along(graph, handle);
        }
        let is_unfitted = |binding: &Binding| binding.fitted != Some(binding.met);
        if self.binding.as_ref().is_some_and(is_unfitted) {
            self.fit_collider(graph, handle);
        }
    }

    #[cold]
    fn grant_all(
        &mut self,
        graph: &mut Graph,
        handle: Handle<Node>,
        shared: &mut SceneState,
        herald: Herald,
    ) {
        self.add_ragdoll_requests(graph);
        let (push, cuts) = ((self.requests.velocity, self.requests.impulse), self.cuts);
        if self.requests.are_pending() {
            self.grant_requests(graph, handle, shared, herald);
        }
        self.follow_ragdoll(graph, handle, shared, push);
        if self.cuts != cuts {
            self.getting_up = None;
        }
    }

    #[cold]
    fn wait(&mut self, graph: &mut Graph) {
        (self.last_turn, self.drawn_turn) = (0.0, None);
        if let Some(animator) = self
            .binding
            .as_ref()
            .and_then(|binding| binding.animator.as_ref())
        {
            animator.hold(graph);
        }
    }

    #[inline]
    fn tick(
        &mut self,
        graph: &mut Graph,
        handle: Handle<Node>,
        shared: &mut SceneState,
        script: Footprint,
        herald: Herald,
    ) {
        let motion = &self.motion;
        let (feet_before, facing_before, phase_before) = (motion.feet, motion.facing, motion.phase);
        let was_tilted = !motion.tilt.is_none() || self.drawn_turn.is_some();
        let tilt_before = motion.tilt;
        self.step(graph, handle, shared);
        let Self {
            binding: Some(binding),
            motion,
            ..
        } = self
        else {
            return;
        };
        let around = shared.mirror.surroundings(shared.dt);

        if let Some((name, fault)) = shared
            .work
            .outcome
            .fault
            .filter(|(name, _)| !self.faulty_moves.contains(name))
        {
            self.faulty_moves.push(name);
            Log::err(format!(
                "The move \"{name}\" on \"{}\" {fault}, so it was ended. Check its fields and its arithmetic.",
                graph[handle].name()
            ));
        }
        prefetch(&shared.mirror, binding.number, Fetch::Collider);
        self.collisions = shared.work.outcome.collisions;
        self.contacts.clear();
        for touch in &shared.work.outcome.touches {
            self.contacts.push(Contact::of(touch));
        }

        if let (Mover::Direct(_), Some(layout)) = (&binding.rules.mover, binding.rules.mover.rays())
        {
            layout.cast_all(
                &mut binding.rules.motor_of(
                    around.world,
                    around.clock,
                    &mut shared.work.scratch,
                    motion,
                ),
                &mut self.rays,
            );
        }

        binding.meet_others(handle, motion, &mut shared.mirror, |collider| {
            let [body, collider] = [handle, collider].map(|node| Footprint::of(&*graph[node]));
            Some([script, body, collider])
        });
        if let Some(lines) = binding.move_scripts.new_lines.take() {
            shared
                .mirror
                .characters
                .set_lines_of_moves(binding.number, *lines);
        }
        // A parent that moves takes the node along, even while the character stands still.
        let mut must_place = motion.feet != feet_before || binding.has_parent(graph);
        if was_tilted || !motion.tilt.is_none() || !binding.body.tilt.is_none() {
            let to_centre = binding.rules.hull_of(motion).centre(binding.body.to_feet);
            self.drawn_turn = DrawnTurn::after(
                self.drawn_turn,
                [tilt_before, motion.tilt],
                to_centre,
                shared.dt,
            );
            if binding.body.tilt != motion.tilt {
                binding
                    .body
                    .turn_to(graph, handle, binding.turn, motion.tilt);
                if self.collider_fit.is_some() {
                    binding.fitted = None;
                }
                (self.worn, must_place) = (worn_on(binding.turn, motion.tilt), true);
            }
        }
        must_place &= self.limp_model.is_none();
        if let (true, Ok(node)) = (must_place, graph.try_get_node_mut(handle)) {
            move_kinematic(
                node,
                &Pose::from_parts(binding.body.origin(motion), binding.turn),
            );
        }
        prefetch(&shared.mirror, binding.number, Fetch::Surroundings);
        for &(body, impulse) in &shared.work.outcome.pushes {
            if let Ok(node) = graph.try_get_node_mut(handle_of(body)) {
                push_dynamic(node, impulse);
            }
        }
        for event in &shared.work.outcome.events {
            herald.send(graph, EventKind::of(event));
        }
        for event in &shared.work.events {
            LevelEvent::send(event, handle, herald.sender);
        }

        prefetch(&shared.mirror, binding.number, Fetch::Moves);
        if let Some((model, rest)) = binding.model {
            self.last_turn = turn_between(facing_before, motion.facing);
            let yaw = yaw_of(motion.facing);
            let turned = Quat::from_rotation_y(yaw) * rest;
            if motion.tilt.is_none() {
                self.model_yaw = yaw - binding.turn.to_scaled_axis().y;
                turn_model(graph, model, turned);
            } else {
                self.model_yaw = yaw;
                turn_model(graph, model, motion.tilt.rotation() * turned);
            }
        }
        if let Some(animator) = &mut binding.animator {
            animator.show(graph, motion, &binding.rules, binding.move_scripts.kinds());
            if (motion.phase * 2.0).floor() != (phase_before * 2.0).floor() {
                herald.send(graph, EventKind::Footstep);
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
        shared: &mut SceneState,
    ) -> Intent {
        let Some(binding) = &mut self.binding else {
            return Intent::default();
        };
        // A search reads the whole scene, so a missing camera is sought only now and then.
        if binding.camera.is_none_or(|camera| {
            !graph.is_valid_handle(camera) && (camera.is_some() || shared.is_time_to_search())
        }) {
            binding.camera = Some(find_camera(
                graph,
                handle,
                setup.camera,
                &mut shared.first_camera,
            ));
        }
        intent_through(
            graph,
            binding.camera.unwrap_or_default(),
            controls,
            setup.is_2d,
            self.motion.tilt,
        )
    }
}

#[inline(always)]
fn prefetch(mirror: &Mirror, number: usize, part: Fetch) {
    mirror
        .characters
        .prefetch_after(number, part, &mirror.world);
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
