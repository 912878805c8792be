//! Loading and saving scene files, with a cause for every failure.

use super::{write_file, TrialError};
use crate::{check::Finding, Piece};
use fyrox::{
    asset::{io::FsResourceIo, manager::ResourceManager},
    core::{
        algebra::Vector2, dyntype::DynTypeConstructorContainer, futures::executor::block_on,
        log::Log, uuid::Uuid, visitor::Visitor,
    },
    engine::SerializationContext,
    graph::SceneGraph,
    scene::{
        base::SceneNodeId,
        camera::Camera,
        graph::{Graph, GraphUpdateSwitches},
        Scene, SceneLoader,
    },
};
use std::{
    panic::{catch_unwind, AssertUnwindSafe},
    path::Path,
    sync::Arc,
};

/// Loads a scene and all that it uses, and readies it so that its colliders exist from its first
/// tick. The three contexts are an engine's; asset paths are from the working directory. Each
/// script that no plugin has registered is logged.
pub fn load_scene(
    path: impl AsRef<Path>,
    resource_manager: &ResourceManager,
    serialization_context: &Arc<SerializationContext>,
    dyn_type_constructors: &Arc<DynTypeConstructorContainer>,
) -> Result<Scene, TrialError> {
    let path = path.as_ref();
    let (scene, _) = load_noting_losses(
        path,
        resource_manager,
        serialization_context,
        dyn_type_constructors,
    )?;
    Ok(scene)
}

/// The same, with the scripts that the scene has lost.
pub(super) fn load_noting_losses(
    path: &Path,
    resource_manager: &ResourceManager,
    serialization_context: &Arc<SerializationContext>,
    dyn_type_constructors: &Arc<DynTypeConstructorContainer>,
) -> Result<(Scene, Vec<Finding>), TrialError> {
    let fault = |message: String| TrialError::new(message).in_file(Some(path));
    let metadata = std::fs::metadata(path)
        .map_err(|error| fault(format!("the scene cannot be opened: {error}")))?;
    if !metadata.is_file() {
        return Err(fault(
            "this is not a file. Give the path of an .rgs scene".into(),
        ));
    }
    if !resource_manager.registry_is_loaded() {
        resource_manager.update_or_load_registry();
    }
    let load = async {
        let loading = SceneLoader::from_file(
            path,
            &FsResourceIo,
            serialization_context.clone(),
            dyn_type_constructors.clone(),
            resource_manager.clone(),
        );
        let (loader, bytes) = loading.await.map_err(|error| error.to_string())?;
        let mut scene = loader.finish().await;
        warm_up(&mut scene);
        let losses = lost_scripts(&bytes, &scene.graph, serialization_context);
        losses.iter().for_each(|loss| Log::err(&loss.message));
        Ok((scene, losses))
    };
    // The engine panics on some damaged files.
    let loaded = catch_unwind(AssertUnwindSafe(|| block_on(load)))
        .unwrap_or_else(|_| Err("the engine cannot make sense of it".to_owned()));
    loaded.map_err(|cause| {
        fault(format!(
            "this is not a whole Fyrox scene: {cause}. Save it again from the editor"
        ))
    })
}

/// The engine drops a script that no plugin has registered, and the node's later ones, and says
/// nothing. So the file's text form is searched for them.
fn lost_scripts(bytes: &[u8], graph: &Graph, context: &SerializationContext) -> Vec<Finding> {
    let text = Visitor::load_from_memory(bytes)
        .map(|visitor| visitor.save_ascii_to_string())
        .unwrap_or_default();
    let last_id_in =
        |text: &str, field: &str| Uuid::parse_str(text.rsplit_once(field)?.1.get(..36)?).ok();
    let lost = text.match_indices("ScriptData[Initialized<").filter_map(|(at, _)| {
        let script = last_id_in(&text[..at], "TypeUuid<uuid:").filter(|script| !context.script_constructors.map().contains_key(script))?;
        let id = SceneNodeId(last_id_in(&text[..at], "InstanceId<uuid:")?);
        let (handle, node) = graph.pair_iter().find(|(_, node)| node.instance_id() == id)?;
        Some(Finding {
            node: Some(id),
            handle,
            message: format!("\"{}\" has a script that this program does not know ({script}), so it and the node's later scripts do not run. Add the plugin that registers it, or remove it.", node.name()),
        })
    });
    lost.collect()
}

/// Writes a scene in the editor's text format, whole or not at all.
pub fn save_scene(scene: &mut Scene, path: impl AsRef<Path>) -> Result<(), TrialError> {
    let mut visitor = Visitor::new();
    scene
        .save("Scene", &mut visitor)
        .map_err(|error| TrialError::new(error).in_file(Some(path.as_ref())))?;
    write_file(path.as_ref(), visitor.save_ascii_to_string())
}

/// Has the engine make its bodies and colliders, which takes it two updates, with no time passing.
pub(super) fn warm_up(scene: &mut Scene) {
    let pieces: Vec<_> = scene
        .graph
        .pair_iter()
        .filter(|(_, node)| node.has_script::<Piece>())
        .map(|(handle, _)| handle)
        .collect();
    for piece in pieces {
        Piece::apply_scale(&mut scene.graph, piece);
    }
    scene.graph.update_hierarchical_data();
    // No node is updated, so the engine writes nothing back.
    let switches = GraphUpdateSwitches {
        physics_dt: false,
        node_overrides: Some(Default::default()),
        ..Default::default()
    };
    for _ in 0..2 {
        scene
            .graph
            .update(Vector2::new(1.0, 1.0), 0.0, switches.clone());
    }
    // A frame may be drawn before the first tick, which is when cameras are first aimed.
    for node in scene.graph.linear_iter_mut() {
        if let Some(camera) = node.cast_mut::<Camera>() {
            camera.calculate_matrices(Vector2::new(16.0, 9.0));
        }
    }
}
