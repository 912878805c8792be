//! The only code that reads or writes the engine's physics, and knows its traps.
//!
//! The engine's own queries miss large floors, lag a tick and hide a mesh's triangles. So a
//! [`Mirror`] keeps a [`World`] in step with the scene's collider nodes, and the motor asks that.
//! A `World` is plain data: threads can share one, and it answers for any moment on a route.

mod body;
mod claims;
mod mirror;
mod nodes;
mod route;
mod shapes;
mod shapes_2d;
mod sighting;
mod solid;
mod survey;
mod tree;
mod watched;
mod world;

pub(crate) use body::{move_kinematic, push_dynamic, Body};
pub(crate) use claims::Share;
pub(crate) use mirror::{flattened, Mirror};
pub(crate) use nodes::{
    parent_transform, set_world_pose, world_transform, ColliderNode, NativeShape,
};
pub(crate) use route::{Clock, Route};
pub(crate) use sighting::TELEPORT_SPEED;
pub(crate) use solid::{Groups, Marks, Mobility, Solid};
pub(crate) use world::{Filter, Nearby, Neighbourhood, Part, PartId, World};
