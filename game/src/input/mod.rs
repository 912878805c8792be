//! The keyboard, the mouse and gamepads.

mod bindings;
mod button;
mod devices;
mod gamepad;
mod move_buttons;

mod seats;
mod signal;
#[cfg(test)]
mod tests;

pub use bindings::Bindings;
pub use button::{Button, UnknownButton};
pub(crate) use devices::Controls;
pub use devices::InputSwitch;
pub use gamepad::Gamepads;
pub(crate) use seats::Seats;
pub use signal::Signal;
