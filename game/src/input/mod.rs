//! What a character is asked to do, and the devices that ask it.

mod bindings;
mod devices;
mod gamepad;
mod intent;

pub use bindings::{Bindings, Button, UnknownButton};
pub use devices::{Controls, Devices, InputSwitch, Signal};
pub use intent::Intent;
#[cfg(feature = "app")]
pub(crate) use {bindings::number_in, gamepad::Gamepads};
