//! The game as a plugin: it hands the engine's calls to a [`Session`].

use super::{
    host,
    session::{Launch, Session},
    window,
};
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    event::Event,
    plugin::{error::GameResult, Plugin, PluginContext},
};

/// Add it after [`MovementPlugin`](surefoot::MovementPlugin).
#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
pub(super) struct Game {
    #[visit(skip)]
    #[reflect(hidden)]
    launch: Option<Launch>,
    #[visit(skip)]
    #[reflect(hidden)]
    session: Option<Session>,
}

impl Game {
    pub fn new(launch: Launch) -> Self {
        Self {
            launch: Some(launch),
            session: None,
        }
    }
}

impl Plugin for Game {
    fn init(&mut self, _scene_path: Option<&str>, mut context: PluginContext) -> GameResult {
        host::request_assets(context.resource_manager);
        self.session = self
            .launch
            .take()
            .map(|launch| Session::new(launch, &mut context));
        Ok(())
    }

    fn on_graphics_context_initialized(&mut self, context: PluginContext) -> GameResult {
        if let (Some(session), GraphicsContext::Initialized(graphics)) =
            (&self.session, context.graphics_context)
        {
            window::on_opened(graphics, session.settings());
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, mut context: PluginContext) -> GameResult {
        if let Some(session) = &mut self.session {
            session.on_os_event(event, &mut context);
        }
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        if let Some(session) = &mut self.session {
            session.update(context);
        }
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        if let (Some(session), GraphicsContext::Initialized(graphics)) =
            (&mut self.session, context.graphics_context)
        {
            session.before_rendering(context.scenes, graphics.renderer.get_frame_bounds());
        }
        Ok(())
    }
}
