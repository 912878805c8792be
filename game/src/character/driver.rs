//! Runs a character in the engine: fetches what a tick needs, and writes its result back.

use super::{
    binding::Binding,
    events::EventSender,
    view::{find_camera, intent_through},
    write_back::Before,
    Character, CharacterEvent, ControlledBy, LevelEvent, OwnEvent, OwnLevelEvent, Setup,
};
use crate::{
    input::Controls,
    runtime::{FirstCamera, MovementPlugin, SceneState},
    scene::Fetch,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptContext,
};
use surefoot_core::rules::Intent;

impl Character {
    #[inline(always)]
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
            return self.wait(graph, f64::from(ctx.dt));
        }
        let number = self.binding.as_ref().map_or(0, |binding| binding.number);
        // The next script is most likely of this kind.
        let script_bytes = setup.script.bytes();
        shared.mirror.prefetch_after(number, Fetch::Body);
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
        shared
            .mirror
            .prefetch_after(number, Fetch::ScriptEnd(script_bytes));
        let sender = EventSender {
            character: handle,
            messages: ctx.message_sender,
        };
        if self.requests.are_pending() || self.ragdoll.is_some() {
            self.grant_all(graph, handle, shared, sender);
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
        shared
            .mirror
            .prefetch_after(number, Fetch::ScriptStart(script_bytes));
        let before = Before::of(&self.motion);
        self.step(graph, handle, shared);
        self.show_step(graph, shared, (&before, setup.script), sender);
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
        sender: EventSender,
    ) {
        self.add_ragdoll_requests(graph);
        let (push, teleports) = (
            (self.requests.velocity, self.requests.impulse),
            self.teleports,
        );
        if self.requests.are_pending() {
            self.grant_requests(graph, handle, shared, sender);
        }
        self.follow_ragdoll(graph, handle, shared, push);
        if self.teleports != teleports {
            self.getting_up = None;
            let animators = self.binding.iter_mut().flat_map(|it| &mut it.animator);
            animators.for_each(|animator| animator.cut());
        }
    }

    #[cold]
    fn wait(&mut self, graph: &mut Graph, dt: f64) {
        (self.last_turn, self.drawn_turn) = (0.0, None);
        if dt > 0.0 {
            self.animate(graph, dt);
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
            !FirstCamera::is_on(graph, camera) && (camera.is_some() || shared.is_time_to_search())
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
