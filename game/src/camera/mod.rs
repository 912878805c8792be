//! Cameras that follow a character.

mod clearance;
mod fading;
mod first_person;
mod follow;
mod follower;
mod look;
mod orbit;
mod shake;
mod split_screen;
mod views;
mod zone;

pub use first_person::FirstPersonCamera;
pub use follow::FollowCamera;
pub(crate) use follower::Follower;
pub use orbit::OrbitCamera;
pub(crate) use views::{target_size, Views};
pub use zone::CameraZone;
