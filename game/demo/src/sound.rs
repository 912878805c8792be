//! The menus' click, and the volume.

use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Vector2, pool::Handle},
    scene::{
        base::BaseBuilder,
        sound::{SoundBuffer, SoundBufferResource, SoundBuilder, Status},
        Scene, SceneContainer,
    },
};

/// Only a scene can make a sound, so this keeps one. It is disabled, so as not to be drawn over the
/// level, and is updated by hand.
#[derive(Debug)]
pub(super) struct Clicker {
    scene: Handle<Scene>,
    sound: SoundBufferResource,
}

impl Clicker {
    pub fn new(scenes: &mut SceneContainer, resources: &ResourceManager, volume: f32) -> Self {
        let mut scene = Scene::new();
        *scene.enabled = false;
        set_volume(&mut scene, volume);
        Self {
            scene: scenes.add(scene),
            sound: resources.request::<SoundBuffer>("data/sounds/click.wav"),
        }
    }

    pub fn set_volume(&self, scenes: &mut SceneContainer, volume: f32) {
        set_volume(&mut scenes[self.scene], volume);
    }

    pub fn click(&self, scenes: &mut SceneContainer) {
        if self.sound.is_ok() {
            SoundBuilder::new(BaseBuilder::new().with_lifetime(1.0))
                .with_buffer(Some(self.sound.clone()))
                .with_spatial_blend_factor(0.0)
                .with_status(Status::Playing)
                .build(&mut scenes[self.scene].graph);
        }
    }

    pub fn update(&self, scenes: &mut SceneContainer, dt: f32) {
        scenes[self.scene]
            .graph
            .update(Vector2::repeat(1.0), dt, Default::default());
    }
}

/// The gain of all of a scene's sounds.
pub(super) fn volume_of(scene: &Scene) -> f32 {
    scene
        .graph
        .sound_context
        .state()
        .bus_graph_ref()
        .primary_bus_ref()
        .gain()
}

pub(super) fn set_volume(scene: &mut Scene, volume: f32) {
    scene
        .graph
        .sound_context
        .state()
        .bus_graph_mut()
        .primary_bus_mut()
        .set_gain(volume);
}
