//! Loads glTF files as they were made, in place of the engine's importer.

mod accessor;
mod clips;
mod curves;
mod document;
mod extensions;
mod files;
mod geometry;
pub mod limits;
mod loader;
mod material;
mod meshes;
mod model;
mod names;
pub mod outside;
mod shader;
mod skins;
mod surfaces;
mod textures;
mod tree;

pub use clips::shape_property;
pub use document::{damaged, index, items, Document};
pub use extensions::{image_of, Omissions, DRACO, MESHOPT, TEXTURE_TRANSFORM, VISIBILITY, WEBP};
pub use files::{read, used_images, used_views};
pub(crate) use loader::register;
pub use model::{build, is_hidden_by_file, is_overlay};
pub use textures::pixels_in;
