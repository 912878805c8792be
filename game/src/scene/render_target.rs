//! Tells the render targets of a split screen from a game's own.

use fyrox::{
    core::uuid::{uuid, Uuid},
    scene::camera::Camera,
};

/// The id of each target that draws a part of the screen.
pub(crate) const OWN_TARGET: Uuid = uuid!("7d1e4b90-2a6c-4f35-b8d7-61c0e9a3f542");

/// Whether a camera draws into a texture of the game's, as for a small map.
pub(crate) fn is_off_screen(camera: &Camera) -> bool {
    let target = camera.render_target();
    target.is_some_and(|target| target.resource_uuid() != OWN_TARGET)
}
