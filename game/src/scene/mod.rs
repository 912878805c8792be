//! The only code that reads or writes the engine's physics, and knows its traps.
//!
//! The engine's own queries miss large floors, lag a tick and hide a mesh's triangles. So a
//! [`Mirror`] keeps the core's world in step with the scene's collider nodes, and the motor asks that.

mod body;
mod characters;
mod graph_id;
mod ids;
mod logic;
mod marks;
mod mirror;
mod nodes;
mod observed_body;
mod own_marks;
mod pause;
mod plane;
mod polling;
mod prepared;
mod ragdolls;
mod refresh;
mod render_target;
mod scale;
mod shapes;
mod shapes_2d;
mod shift;
mod watched;

pub use body::Body;
pub(crate) use body::{is_physical, move_kinematic, push_dynamic, send_dynamic};
pub use characters::Fetch;
pub(crate) use graph_id::GraphId;
pub use ids::handle_of;
pub use ids::id_of;
pub use logic::{DeclaredEffect, HasLogic, Logic};
pub(crate) use marks::marks_from;
pub use marks::Mark;
pub use mirror::Mirror;
pub use mirror::MovingBody;
pub(crate) use mirror::NeverChanges;
pub use nodes::is_same;
pub use nodes::parent_transform;
pub use nodes::set_world_pose;
pub use nodes::world_transform;
pub use nodes::ColliderNode;
pub use nodes::NativeShape;
pub(crate) use observed_body::TELEPORT_SPEED;
pub use own_marks::register_mark;
pub use pause::Pause;
pub use prepared::prepared;
pub use refresh::refresh_colliders;
pub(crate) use render_target::{is_off_screen, OWN_TARGET};
pub use scale::scale_of;
pub(crate) use scale::{resized, usable_scale, world_scale, ClosedMeshes, ScalesColliders};
pub use shapes::mesh_triangles;
pub(crate) use shift::shift_children;
pub use surefoot_core::prefetch::{Footprint, Lines};
