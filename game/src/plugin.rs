use crate::{
    debug_view,
    input::{Bindings, Controls, Devices, InputSwitch, Intent},
    scripts, smoothing,
    stage::Stages,
    start_place::StartOverride,
    OrbitCamera, Parallax,
};
use fyrox::{
    core::{algebra::Vector2, reflect::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    event::Event,
    graph::SceneGraph,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
};
use std::sync::Arc;

/// The most play, in seconds, that is caught up after a slow frame.
const LONGEST_BACKLOG: f32 = 0.25;

/// All that a game adds to get Surefoot's scripts, input and inspector support. Add it to both the
/// executor and the editor. It loads no scene and shows no menu.
#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct MovementPlugin {
    #[visit(skip)]
    #[reflect(hidden)]
    devices: Devices,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) controls: Controls,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) overriding_intent: Option<Intent>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) stages: Stages,
    #[visit(skip)]
    #[reflect(hidden)]
    debug_view: bool,
    /// The debug view's lines are in the scenes.
    #[visit(skip)]
    #[reflect(hidden)]
    has_drawn: bool,
    #[visit(skip)]
    #[reflect(hidden)]
    start_override: Option<StartOverride>,
}

impl MovementPlugin {
    /// Replaces the player's controls.
    pub fn set_bindings(&mut self, bindings: Bindings) {
        self.devices.set_bindings(bindings);
    }

    /// The switch with which a menu suspends the player's input.
    pub fn input_switch(&self) -> InputSwitch {
        self.devices.switch()
    }

    /// While there is one, the player's characters obey this intent and not the devices.
    pub fn override_intent(&mut self, intent: Option<Intent>) {
        self.overriding_intent = intent;
    }

    /// Whether each character's shape, rays, contacts, ground normal and state are drawn.
    pub fn debug_view(&self) -> bool {
        self.debug_view
    }

    /// Shows or hides the debug view, as its key does.
    pub fn set_debug_view(&mut self, is_shown: bool) {
        self.debug_view = is_shown;
    }
}

impl Plugin for MovementPlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        scripts::register(&context.serialization_context.script_constructors);
        crate::pieces::register(context.resource_manager);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        scripts::register_property_editors(&editors);
    }

    fn init(&mut self, _scene_path: Option<&str>, _context: PluginContext) -> GameResult {
        self.start_override = StartOverride::from_environment();
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, _context: PluginContext) -> GameResult {
        self.devices.on_os_event(event);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        *context.lag = context.lag.min(LONGEST_BACKLOG);
        self.stages
            .retain(|scene| context.scenes.is_valid_handle(scene));
        if let Some(start) = &mut self.start_override {
            start.apply(context.scenes);
        }
        self.controls = self.devices.next_tick(context.dt);
        self.debug_view ^= self.controls.toggle_debug;
        if let GraphicsContext::Initialized(graphics) = context.graphics_context {
            let has_mouse_look = self.stages.iter_mut().any(|(scene, stage)| {
                let scene = &context.scenes[scene];
                let mut cameras = stage
                    .cameras
                    .iter()
                    .filter_map(|camera| scene.graph.try_get_node(*camera).ok());
                *scene.enabled && cameras.any(|camera| camera.has_script::<OrbitCamera>())
            });
            self.devices.hold_cursor(
                &graphics.window,
                has_mouse_look && self.overriding_intent.is_none(),
            );
        }
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        let GraphicsContext::Initialized(graphics) = context.graphics_context else {
            return Ok(());
        };
        let size = graphics.window.inner_size();
        let frame_size = Vector2::new(size.width as f32, size.height as f32);
        let share = f64::from(*context.lag / context.dt).clamp(0.0, 1.0);
        for (scene, stage) in self.stages.iter_mut() {
            let Ok(scene) = context.scenes.try_get_mut(scene) else {
                continue;
            };
            // A paused scene has no next tick to move toward.
            if !*scene.enabled {
                continue;
            }
            crate::pieces::show_slope_limit(&scene.graph);
            smoothing::place_between_ticks(&mut scene.graph, stage, share, frame_size);
            Parallax::place_all(&mut scene.graph);
            if self.debug_view || self.has_drawn {
                scene.drawing_context.clear_lines();
            }
            if self.debug_view {
                debug_view::draw(scene, stage);
            }
        }
        self.has_drawn = self.debug_view;
        Ok(())
    }
}
