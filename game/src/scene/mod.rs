//! The only code that reads or writes the engine's physics, and knows its traps.
//!
//! The engine's own queries miss large floors, lag a tick and hide a mesh's triangles. So a
//! [`Mirror`] keeps the core's world in step with the scene's collider nodes, and the motor asks that.

mod body;
mod characters;
mod graph_id;
mod ids;
mod marks;
mod mirror;
mod nodes;
mod observed_body;
mod pause;
mod plane;
mod polling;
mod prefetch;
mod ragdolls;
mod refresh;
mod scale;
mod shapes;
mod shapes_2d;
mod shift;
mod snapshot;

pub(crate) use body::{move_kinematic, push_dynamic, Body};
pub(crate) use characters::Fetch;
pub(crate) use graph_id::GraphId;
pub(crate) use ids::{handle_of, id_of};
pub(crate) use marks::{marks_from, Mark};
pub(crate) use mirror::{Mirror, MovingBody, NeverChanges};
pub(crate) use nodes::{
    parent_transform, set_world_pose, world_transform, ColliderNode, NativeShape,
};
pub(crate) use observed_body::TELEPORT_SPEED;
pub(crate) use pause::Pause;
pub(crate) use prefetch::{Footprint, Lines};
pub use refresh::refresh_colliders;
pub(crate) use scale::{
    resized, scale_of, usable_scale, world_scale, ClosedMeshes, ScalesColliders,
};
pub(crate) use shapes::mesh_triangles;
pub(crate) use shift::shift_children;
