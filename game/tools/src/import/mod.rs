//! Turns a glTF, VRM, FBX or OBJ model into something that can be played.

mod character;
mod convert;
mod error;
mod guesses;
mod home;
mod ids;
mod kinds;
mod level;
mod measures;
mod new_files;
mod parts;
mod project;
mod recipe;
mod record;
mod source;
mod toml_file;

pub use character::{CharacterImport, ImportedCharacter};
pub use error::ImportError;
pub use guesses::Guess;
pub use level::{import_level, ImportedLevel, LevelImport};
pub(crate) use recipe::is_imported_character;
