//! The game's window, and what is said where there can be none.

use super::Settings;
use fyrox::{
    core::log::Log,
    dpi::LogicalSize,
    engine::{GraphicsContextParams, InitializedGraphicsContext},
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
    GraphicsContextParams {
        window_attributes: WindowAttributes::default()
            .with_title("Surefoot")
            .with_inner_size(LogicalSize::new(1280, 720))
            .with_min_inner_size(LogicalSize::new(320, 180))
            .with_fullscreen(settings.fullscreen.then_some(Fullscreen::Borderless(None))),
        ..Default::default()
    }
}

/// The engine and its window library panic where a system library or OpenGL is missing. Until
/// [`on_opened`], that ends the program with a message and no backtrace.
pub(super) fn explain_failure_to_open() {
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
    drop(panic::take_hook());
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
    if screen.is_some_and(|screen| screen.width <= size.width || screen.height <= size.height) {
        window.set_maximized(true);
    }
}
