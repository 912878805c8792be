//! Prefab instances whose scripts are not their prefab's, one for one.
//!
//! The engine pairs an instance's scripts with its prefab's by their place in the list. With one more
//! or fewer it passes on no script's fields; in another order it mixes them up, and skips the rest of
//! the node. This pairs them by type, after each time that the engine has had its turn.

mod inheritance;
mod loader;
mod original;
mod script_keys;

pub use inheritance::inherit_fields;
pub use inheritance::is_displaced;
pub use inheritance::keep_values_of_twins;
pub(crate) use loader::register;
pub(crate) use script_keys::{scripts_of, slot_of, ScriptKey};
