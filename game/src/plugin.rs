//! What [`MovementPlugin`] does as the engine calls it.

use crate::{
    animation::clips_file::ClipsLoader,
    camera::{Follower, Views},
    character::ViewYaw,
    debug_view::draw_debug_view,
    input::Signal,
    live::GameSide,
    parallax::Parallax,
    registry::{register_property_editors, register_scripts},
    runtime::{is_editor_play, MovementPlugin, SceneState, StartOverride},
    smoothing::place_between_ticks,
    trial::{take_exit, Loader},
};
use fyrox::{
    core::{algebra::Vector2, log::Log},
    engine::GraphicsContext,
    event::Event,
    graph::SceneGraph,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{
        error::{GameError, GameResult},
        Plugin, PluginContext, PluginRegistrationContext,
    },
    scene::Scene,
};
use std::sync::Arc;

impl Plugin for MovementPlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        register_scripts(&context.serialization_context.script_constructors);
        crate::pieces::register(context.resource_manager);
        crate::prefabs::register(&context);
        crate::gltf::register(context.resource_manager);
        context.resource_manager.add_loader(ClipsLoader);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        register_property_editors(&editors);
    }

    fn init(&mut self, _scene_path: Option<&str>, _context: PluginContext) -> GameResult {
        let is_editor_play = is_editor_play();
        self.has_debug_key.get_or_insert(is_editor_play);
        if *self.reads_environment.get_or_insert(is_editor_play) {
            self.start_override = StartOverride::from_environment();
            self.editor_link = GameSide::from_environment().map(|link| Box::new(link) as _);
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, context: PluginContext) -> GameResult {
        if matches!(event, Event::AboutToWait) {
            self.whole_ticks.begin_frame(context.lag, context.dt);
        } else if let Some(signal) = Signal::from_os_event(event) {
            self.seats.on_signal(signal);
        }
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let is_tick = self.whole_ticks.begin_update(context);
        let loader = Loader::of_parts(
            context.resource_manager,
            context.serialization_context,
            context.dyn_type_constructors,
        );
        for (scene, shared) in self.scenes.iter_mut() {
            if let Err(error) = take_exit(context.scenes, scene, shared, &loader) {
                Log::err(format!("{error}."));
            }
        }
        let loading = self
            .loaded_scenes
            .before_tick(
                context.scenes,
                context.resource_manager,
                context.serialization_context,
            )
            .map_err(GameError::user);
        if !is_tick {
            return loading;
        }
        self.scenes.keep_up_with(context.scenes);
        for (_, shared) in self.scenes.iter_mut() {
            shared.is_mirror_fresh = false;
            shared.maps.may_lag = !self.is_recording && self.overriding_intent.is_none();
        }
        if let Some(start) = &mut self.start_override {
            start.apply(context.scenes);
        }
        self.editor_link.take_if(|link| !link.update(context));
        self.debug_view ^= self.seats.next_tick(context.dt) && self.has_debug_key == Some(true);
        if let GraphicsContext::Initialized(graphics) = context.graphics_context {
            let mut scenes = self.scenes.iter_mut();
            let has_mouse_look =
                scenes.any(|(scene, shared)| has_mouse_look(&context.scenes[scene], shared));
            self.seats.first().hold_cursor(
                &graphics.window,
                has_mouse_look && self.overriding_intent.is_none(),
            );
        }
        loading
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        let GraphicsContext::Initialized(graphics) = context.graphics_context else {
            return Ok(());
        };
        let size = graphics.window.inner_size();
        let frame_size = Vector2::new(size.width as f32, size.height as f32);
        let share = f64::from(*context.lag / context.dt).clamp(0.0, 1.0);
        let mut views = Views::default();
        self.scenes.keep_up_with(context.scenes);
        for (handle, shared) in self.scenes.iter_mut() {
            let Ok(scene) = context.scenes.try_get_mut(handle) else {
                continue;
            };
            views.add_scene(
                &graphics.renderer,
                handle,
                &mut scene.graph,
                &shared.cameras,
            );
            // A disabled scene is placed once, at its last tick, for a game that shows it frozen.
            let now = shared.mirror.clock.now;
            let has_ticked = std::mem::replace(&mut shared.placed_at, now) != now;
            if !*scene.enabled && !has_ticked {
                continue;
            }
            let share = if *scene.enabled { share } else { 1.0 };
            crate::pieces::show_slope_limit(&scene.graph);
            crate::pieces::show_time(shared.mirror.clock.now);
            crate::pieces::show_belts(&mut scene.graph, shared);
            place_between_ticks(&mut scene.graph, shared, share, frame_size);
            Parallax::place_all(&mut scene.graph);
            if self.debug_view || self.has_drawn {
                scene.drawing_context.clear_lines();
            }
            if self.debug_view {
                draw_debug_view(scene, shared);
            }
        }
        views.hand_to(&mut graphics.renderer);
        self.has_drawn = self.debug_view;
        Ok(())
    }
}

/// Whether the mouse turns a view of the scene, so that the cursor is to be captured.
pub(crate) fn has_mouse_look(scene: &Scene, shared: &SceneState) -> bool {
    let cameras = shared.cameras.iter();
    let mut cameras = cameras.filter_map(|camera| scene.graph.try_get_node(*camera).ok());
    *scene.enabled
        && (*scene.graph.physics.enabled || shared.is_waiting)
        && cameras.any(|camera| {
            camera.try_get_script_component::<ViewYaw>().is_some()
                && camera
                    .try_get_script_component()
                    .is_some_and(|follower: &Follower| !follower.is_fixed)
        })
}
