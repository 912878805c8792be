//! The game's window, and what is said where there can be none.

use super::{
    host::{self, IN_BROWSER},
    Settings,
};
use fyrox::{
    core::log::Log,
    dpi::LogicalSize,
    engine::{GraphicsContext, GraphicsContextParams, InitializedGraphicsContext},
    event_loop::EventLoop,
    window::{Fullscreen, WindowAttributes},
};
use std::{panic, process};

/// The error says why there is no display.
pub(super) fn event_loop() -> Result<EventLoop<()>, String> {
    explain_failure_to_open();
    let event_loop = EventLoop::new();
    stop_explaining();
    // The library's message starts with a place in its own source.
    event_loop.map_err(|error| error.to_string().rsplit(": ").take(1).collect())
}

pub(super) fn parameters(settings: &Settings) -> GraphicsContextParams {
    let window = WindowAttributes::default().with_title("Surefoot");
    GraphicsContextParams {
        // A page gives the canvas its size.
        window_attributes: if IN_BROWSER {
            window
        } else {
            window
                .with_inner_size(LogicalSize::new(1280, 720))
                .with_min_inner_size(LogicalSize::new(320, 180))
                .with_fullscreen(fullscreen(settings))
        },
        ..Default::default()
    }
}

/// The engine and its window library panic where a system library or OpenGL is missing. Until
/// [`on_opened`], that ends the program with a message and no backtrace.
pub(super) fn explain_failure_to_open() {
    if IN_BROWSER {
        return;
    }
    panic::set_hook(Box::new(|panic| {
        let cause = panic.payload().downcast_ref::<String>().map(String::as_str);
        let cause = cause
            .or(panic.payload().downcast_ref::<&str>().copied())
            .unwrap_or_default();
        eprintln!("error: no window could be opened. The game needs a graphics driver with OpenGL 3.3.\n{cause}");
        process::exit(1);
    }));
}

/// Hands panics back to Rust's own report.
fn stop_explaining() {
    if !IN_BROWSER {
        drop(panic::take_hook());
    }
}

pub(super) fn on_opened(graphics: &mut InitializedGraphicsContext, settings: &Settings) {
    stop_explaining();
    Log::verify(
        graphics
            .renderer
            .set_quality_settings(&settings.graphics.quality()),
    );
    let (window, size) = (&graphics.window, graphics.window.outer_size());
    let screen = window.current_monitor().map(|monitor| monitor.size());
    if !IN_BROWSER
        && screen.is_some_and(|screen| screen.width <= size.width || screen.height <= size.height)
    {
        window.set_maximized(true);
    }
}

/// Pixels to a point.
pub(super) fn density(graphics: &GraphicsContext) -> f32 {
    match graphics {
        GraphicsContext::Initialized(graphics) => graphics.window.scale_factor() as f32,
        GraphicsContext::Uninitialized(_) => 1.0,
    }
}

fn fullscreen(settings: &Settings) -> Option<Fullscreen> {
    settings.fullscreen.then_some(Fullscreen::Borderless(None))
}

pub(super) fn follow_settings(
    graphics: &mut InitializedGraphicsContext,
    before: &Settings,
    now: &Settings,
) {
    if now.graphics != before.graphics {
        Log::verify(
            graphics
                .renderer
                .set_quality_settings(&now.graphics.quality()),
        );
    }
    if now.fullscreen != before.fullscreen && !host::set_fullscreen(now.fullscreen) {
        graphics.window.set_fullscreen(fullscreen(now));
    }
}
