//! The keyboard, the mouse and gamepads.

mod bindings;
mod button;
mod devices;
mod gamepad;
mod move_buttons;

mod signal;
#[cfg(test)]
mod tests;

pub use bindings::Bindings;
pub use button::{Button, UnknownButton};
pub use devices::InputSwitch;
pub(crate) use devices::{Controls, Devices};
pub use gamepad::Gamepads;
pub use signal::Signal;
