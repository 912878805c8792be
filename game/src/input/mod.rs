//! What a character is asked to do, and the devices that ask it.

mod bindings;
mod button;
mod devices;
mod gamepad;
mod intent;
mod signal;
#[cfg(test)]
pub(crate) mod tests;

pub use bindings::Bindings;
pub use button::{Button, UnknownButton};
pub use devices::InputSwitch;
pub(crate) use devices::{Controls, Devices};
pub use intent::Intent;
#[cfg(feature = "app")]
pub(crate) use {bindings::number_in, gamepad::Gamepads, signal::Signal};
