//! What a device just did, in one form for keyboard, mouse and gamepad.

use super::button::{Button, Source};
use fyrox::{
    core::algebra::Vector2,
    event::{DeviceEvent, Event, WindowEvent},
    keyboard::PhysicalKey,
    utils::translate_key_to_ui,
};

/// One change on a device. Unlike a window's key event, a test can make one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Signal {
    /// It has just gone down.
    Pressed(Button),
    /// It was down already: auto-repeat, or a key held while the window gained focus.
    Held(Button),
    /// It has come up.
    Released(Button),
    /// Counts to the right and toward the player.
    MouseMoved(Vector2<f32>),
    /// Where the gamepad's sticks are now, before any dead zone: right and forward.
    Sticks {
        /// The one that moves.
        left: Vector2<f32>,
        /// The one that looks.
        right: Vector2<f32>,
    },
    /// A gamepad has gone.
    PadUnplugged,
    /// The window has gained the keyboard, or lost it.
    Focused(bool),
}

impl Signal {
    /// What a plugin's `on_os_event` says of the keyboard, the mouse or the focus.
    pub fn from_os_event(event: &Event<()>) -> Option<Self> {
        match event {
            Event::WindowEvent { event, .. } => Self::from_window_event(event),
            Event::DeviceEvent {
                event: DeviceEvent::MouseMotion { delta: (x, y) },
                ..
            } => Some(Self::MouseMoved(Vector2::new(*x as f32, *y as f32))),
            _ => None,
        }
    }

    fn from_window_event(event: &WindowEvent) -> Option<Self> {
        let (button, state, is_new) = match event {
            WindowEvent::Focused(focused) => return Some(Self::Focused(*focused)),
            WindowEvent::MouseInput { button, state, .. } => {
                (Button(Source::Mouse(*button)), *state, true)
            }
            WindowEvent::KeyboardInput {
                event,
                is_synthetic,
                ..
            } => {
                let PhysicalKey::Code(code) = event.physical_key else {
                    return None;
                };
                let key = Button::key(translate_key_to_ui(code));
                (key, event.state, !event.repeat && !is_synthetic)
            }
            _ => return None,
        };
        Some(match (state.is_pressed(), is_new) {
            (true, true) => Self::Pressed(button),
            (true, false) => Self::Held(button),
            (false, _) => Self::Released(button),
        })
    }
}
