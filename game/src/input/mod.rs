//! What a character is asked to do, and the devices that ask it.

mod bindings;
mod devices;
mod gamepad;
mod intent;

pub use bindings::{Bindings, Button, UnknownButton};
pub use devices::InputSwitch;
pub(crate) use devices::{Controls, Devices};
pub use intent::Intent;
