//! Loading and saving scene files, with a cause for every failure.

use super::{scene_limits::require_playable, scene_text, write_file, TrialError};
use crate::{
    finding::Finding,
    level::{Piece, SolidLevel},
    prefabs::inherit_fields,
    runtime::verify_save,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        algebra::Vector2,
        dyntype::DynTypeConstructorContainer,
        futures::{executor::block_on, FutureExt},
        log::Log,
        uuid::Uuid,
        visitor::{error::VisitError, Visitor},
        SafeLock,
    },
    engine::{Engine, SerializationContext},
    graph::SceneGraph,
    plugin::PluginContext,
    scene::{
        base::SceneNodeId,
        camera::Camera,
        dim2,
        graph::{Graph, GraphUpdateSwitches},
        joint::Joint,
        node::Node,
        Scene, SceneLoader,
    },
};
use std::{
    fmt::Display,
    future::Future,
    panic::{catch_unwind, AssertUnwindSafe},
    path::Path,
    sync::Arc,
};

/// Loads scene files as trials do, so that a play of one can be recorded and replayed.
pub struct Loader<'a> {
    resources: &'a ResourceManager,
    serialization: &'a Arc<SerializationContext>,
    dyn_types: &'a Arc<DynTypeConstructorContainer>,
}

impl<'a> Loader<'a> {
    /// For an engine that is not running yet, such as an executor.
    pub fn of(engine: &'a Engine) -> Self {
        Self {
            resources: &engine.resource_manager,
            serialization: &engine.serialization_context,
            dyn_types: &engine.dyn_type_constructors,
        }
    }

    /// For a plugin of a running engine.
    pub fn of_plugin(context: &'a PluginContext) -> Self {
        Self {
            resources: context.resource_manager,
            serialization: context.serialization_context,
            dyn_types: context.dyn_type_constructors,
        }
    }

    pub(crate) fn of_parts(
        resources: &'a ResourceManager,
        serialization: &'a Arc<SerializationContext>,
        dyn_types: &'a Arc<DynTypeConstructorContainer>,
    ) -> Self {
        Self {
            resources,
            serialization,
            dyn_types,
        }
    }

    /// For reading scripts that are in no scene.
    pub(crate) fn visitor_of(&self, bytes: &[u8]) -> Result<Visitor, VisitError> {
        let mut visitor = Visitor::load_from_memory(bytes)?;
        visitor.blackboard.register(self.serialization.clone());
        visitor.blackboard.register(self.dyn_types.clone());
        visitor
            .blackboard
            .register(Arc::new(self.resources.clone()));
        Ok(visitor)
    }

    /// A scene just as the `bytes` of its file have it, with nothing made ready for play.
    #[doc(hidden)]
    pub fn load_untouched(&self, bytes: &[u8], path: &Path) -> Result<Scene, TrialError> {
        guarded(path, || {
            self.parse(bytes, &scene_text::text_of(bytes), path)
        })
    }

    /// Loads a scene and all that it uses, so that its colliders exist from its first tick. Asset
    /// paths are from the working directory. The scripts that no plugin has registered are logged.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Scene, TrialError> {
        Ok(self.load_with_losses(path.as_ref())?.0)
    }

    /// The same, with a finding for each of those scripts.
    #[doc(hidden)]
    pub fn load_with_losses(&self, path: &Path) -> Result<(Scene, Vec<Finding>), TrialError> {
        guarded(path, || {
            let (mut scene, losses) = self.read(path)?;
            warm_up(&mut scene);
            Ok((scene, losses))
        })
    }

    /// The same, not made ready for play, so that it can be saved again.
    #[doc(hidden)]
    pub fn load_as_stored(&self, path: &Path) -> Result<(Scene, Vec<Finding>), TrialError> {
        guarded(path, || self.read(path))
    }

    fn read(&self, path: &Path) -> Result<(Scene, Vec<Finding>), TrialError> {
        let bytes = self.bytes_of(path)?;
        let text = scene_text::text_of(&bytes);
        let scene = self.parse(&bytes, &text, path)?;
        let losses = lost_scripts(&text, &scene.graph, self.serialization);
        losses.iter().for_each(|loss| Log::err(&loss.message));
        Ok((scene, losses))
    }

    fn bytes_of(&self, path: &Path) -> Result<Vec<u8>, TrialError> {
        let unopened =
            |cause: &dyn Display| TrialError::new(format!("the scene cannot be opened: {cause}"));
        if cfg!(target_family = "wasm") {
            return wait_for(self.resources.resource_io().load_file(path))?
                .map_err(|error| unopened(&error));
        }
        if !std::fs::metadata(path)
            .map_err(|error| unopened(&error))?
            .is_file()
        {
            return Err(TrialError::new(
                "this is not a file. Give the path of an .rgs scene",
            ));
        }
        std::fs::read(path).map_err(|error| unopened(&error))
    }

    fn parse(&self, bytes: &[u8], text: &str, path: &Path) -> Result<Scene, TrialError> {
        self.find_assets();
        scene_text::require_sound(text, self.resources)?;
        let loader = SceneLoader::load(
            "Scene",
            self.serialization.clone(),
            self.dyn_types.clone(),
            self.resources.clone(),
            &mut Visitor::load_from_memory(bytes).map_err(damaged)?,
            Some(path.to_owned()),
        );
        let mut scene = wait_for(loader.map_err(damaged)?.finish())?;
        require_playable(&scene.graph).map_err(TrialError::new)?;
        verify_save(&mut scene).map_err(TrialError::new)?;
        inherit_fields(&mut scene.graph, &self.serialization.script_constructors);
        Ok(scene)
    }

    /// Outside a project there are no assets, and the engine's search would make a `data` folder.
    fn find_assets(&self) {
        if self.resources.registry_is_loaded() {
            return;
        }
        let registry = self.resources.state().resource_registry.clone();
        if registry.safe_lock().directory().is_some_and(Path::is_dir) {
            self.resources.update_or_load_registry();
        } else {
            registry.safe_lock().status_flag().mark_as_loaded();
        }
    }
}

fn wait_for<T>(work: impl Future<Output = T>) -> Result<T, TrialError> {
    if !cfg!(target_family = "wasm") {
        return Ok(block_on(work));
    }
    work.now_or_never().ok_or_else(|| {
        TrialError::new(
            "a browser cannot wait for a file. Have the scene's file in memory and its assets \
             loaded, or use the engine's own scene loader",
        )
    })
}

/// The engine panics on some damaged files.
fn guarded<T>(path: &Path, read: impl FnOnce() -> Result<T, TrialError>) -> Result<T, TrialError> {
    catch_unwind(AssertUnwindSafe(read))
        .unwrap_or_else(|_| Err(damaged("the engine cannot make sense of it")))
        .map_err(|error| error.in_file(Some(path)))
}

fn damaged(cause: impl Display) -> TrialError {
    TrialError::new(format!(
        "this is not a whole Fyrox scene: {cause}. Save it again from the editor"
    ))
}

/// The engine drops a script that no plugin has registered, and the node's later ones, and says
/// nothing. So the file's text form is searched for them.
fn lost_scripts(text: &str, graph: &Graph, context: &SerializationContext) -> Vec<Finding> {
    let loss = |(at, _)| {
        let last_id = |field| Uuid::parse_str(text[..at].rsplit_once(field)?.1.get(..36)?).ok();
        let script = last_id("TypeUuid<uuid:")?;
        if context.script_constructors.map().contains_key(&script) {
            return None;
        }
        let id = SceneNodeId(last_id("InstanceId<uuid:")?);
        let (handle, node) = graph
            .pair_iter()
            .find(|(_, node)| node.instance_id() == id)?;
        Some(Finding {
            node: Some(id),
            handle,
            message: format!(
                "\"{}\" has a script that this program does not know ({script}), so it and the \
                 node's later scripts do not run. Add the plugin that registers it, or remove it.",
                node.name()
            ),
        })
    };
    text.match_indices("ScriptData[Initialized<")
        .filter_map(loss)
        .collect()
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
    SolidLevel::build_all(&mut scene.graph);
    // In a step of no time, a joint's least error would become a huge speed.
    let is_joint =
        |node: &Node| node.cast::<Joint>().is_some() || node.cast::<dim2::joint::Joint>().is_some();
    let joints = scene
        .graph
        .pair_iter()
        .filter(|(_, node)| is_joint(node) && node.is_enabled());
    let joints = Vec::from_iter(joints.map(|(handle, _)| handle));
    let enable_joints = |graph: &mut Graph, is_enabled| {
        for joint in &joints {
            graph[*joint].set_enabled(is_enabled);
        }
    };
    enable_joints(&mut scene.graph, false);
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
    enable_joints(&mut scene.graph, true);
    // A frame may be drawn before the first tick, which is when cameras are first aimed.
    for node in scene.graph.linear_iter_mut() {
        if let Some(camera) = node.cast_mut::<Camera>() {
            camera.calculate_matrices(Vector2::new(16.0, 9.0));
        }
    }
}
