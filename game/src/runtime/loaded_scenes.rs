//! Finishes the loading of scenes that the engine's own loader has loaded, whoever called it.

use super::saved_game::{verify_save, UnreadableSave};
use crate::{prefabs::inherit_fields, scene::GraphId};
use fyrox::{
    asset::{event::ResourceEvent, manager::ResourceManager},
    engine::SerializationContext,
    resource::model::Model,
    scene::{Scene, SceneContainer},
};
use std::sync::mpsc::{channel, Receiver};

#[derive(Debug, Default)]
pub struct LoadedScenes {
    known: Vec<GraphId>,
    resource_events: Option<Receiver<ResourceEvent>>,
    /// A prefab was reloaded at the last look. The engine may have passed that on only since.
    was_reloaded: bool,
}

impl LoadedScenes {
    /// Gives instances their fields in each scene that is new, and in all after a prefab has been
    /// reloaded. Calls `on_new` for the new ones. Returns whether any instance needed that.
    pub fn update(
        &mut self,
        scenes: &mut SceneContainer,
        resources: &ResourceManager,
        serialization: &SerializationContext,
        mut on_new: impl FnMut(&mut Scene),
    ) -> bool {
        let is_reloaded = self.is_prefab_reloaded(resources);
        let is_due = std::mem::replace(&mut self.was_reloaded, is_reloaded) || is_reloaded;
        self.known.retain(GraphId::is_alive);
        let mut has_changed = false;
        for scene in scenes.iter_mut() {
            let is_new = !self.known.iter().any(|known| known.is(&scene.graph));
            if is_new || is_due {
                let nodes = inherit_fields(&mut scene.graph, &serialization.script_constructors);
                has_changed |= !nodes.is_empty();
            }
            if is_new {
                self.known.push(GraphId::of(&mut scene.graph));
                on_new(scene);
            }
        }
        has_changed
    }

    /// The same, before a tick. A saved game that cannot be read is disabled, and is the error.
    pub fn before_tick(
        &mut self,
        scenes: &mut SceneContainer,
        resources: &ResourceManager,
        serialization: &SerializationContext,
    ) -> Result<(), UnreadableSave> {
        let mut verdict = Ok(());
        self.update(scenes, resources, serialization, |scene| {
            if let Err(error) = verify_save(scene) {
                *scene.enabled = false;
                verdict = Err(error);
            }
        });
        verdict
    }

    fn is_prefab_reloaded(&mut self, resources: &ResourceManager) -> bool {
        let events = self.resource_events.get_or_insert_with(|| {
            let (sender, events) = channel();
            resources.state().event_broadcaster.add(sender);
            events
        });
        let reloaded = events.try_iter().filter(|event| {
            matches!(event, ResourceEvent::Reloaded(one) if one.try_cast::<Model>().is_some())
        });
        reloaded.count() > 0
    }
}
