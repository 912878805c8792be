//! The types of script with which a game marks colliders for its own moves.

use super::ColliderNode;
use fyrox::{
    core::{parking_lot::RwLock, uuid::Uuid, TypeUuidProvider},
    plugin::PluginRegistrationContext,
    scene::node::Node,
    script::{Script, ScriptTrait},
};
use std::sync::Arc;
use surefoot_core::world::OwnMark;

type Reader = fn(&Script) -> Option<OwnMark>;

static READERS: RwLock<Vec<(Uuid, Reader)>> = RwLock::new(Vec::new());

/// Makes a script a mark that a move can find with [`Tick::marks_near`](crate::moves::Tick::marks_near).
/// Call it in a plugin's `register`, in place of adding the script there.
///
/// The script goes on a collider, or on a body for all of its. Moves see a copy of its fields, so
/// call [`refresh_colliders`](crate::refresh_colliders) after adding it or changing those in play.
pub fn register_mark<M>(context: &PluginRegistrationContext)
where
    M: ScriptTrait + TypeUuidProvider + Default + Clone + Sync,
{
    let mut readers = READERS.write();
    // A plugin that has been loaded again has new code for it.
    readers.retain(|(id, _)| *id != M::type_uuid());
    readers.push((M::type_uuid(), |script| {
        Some(Arc::new(script.cast::<M>()?.clone()))
    }));
    let scripts = &context.serialization_context.script_constructors;
    if !scripts.map().contains_key(&M::type_uuid()) {
        scripts.add::<M>(
            std::any::type_name::<M>()
                .rsplit("::")
                .next()
                .unwrap_or_default(),
        );
    }
}

/// A collider's own come before its body's.
pub(super) fn own_marks_of(collider: ColliderNode, body: &Node) -> Vec<OwnMark> {
    let read = |script: &Script| {
        let readers = READERS.read();
        let (_, reader) = readers.iter().find(|(id, _)| *id == script.id())?;
        reader(script)
    };
    collider
        .base()
        .scripts()
        .chain(body.scripts())
        .filter_map(read)
        .collect()
}
