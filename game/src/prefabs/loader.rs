//! Loads a prefab so that the instances inside it have their fields, to pass on in turn.

use super::inheritance::inherit_fields;
use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{
            BoxedImportOptionsLoaderFuture, BoxedLoaderFuture, LoaderPayload, ResourceLoader,
        },
        options::BaseImportOptions,
        state::LoadError,
    },
    core::{uuid::Uuid, SafeLock},
    graph::NodeMapping,
    plugin::PluginRegistrationContext,
    resource::model::{loader::ModelLoader, Model},
    scene::SceneLoader,
};
use std::{path::PathBuf, sync::Arc};

/// Takes the place of the engine's loader of prefabs and FBX files.
pub(crate) fn register(context: &PluginRegistrationContext) {
    let loader = PrefabLoader(Arc::new(ModelLoader {
        resource_manager: context.resource_manager.clone(),
        serialization_context: context.serialization_context.clone(),
        dyn_type_constructors: context.dyn_type_constructors.clone(),
        default_import_options: Default::default(),
    }));
    let loaders = context.resource_manager.state().loaders.clone();
    loaders.safe_lock().try_replace::<ModelLoader, _>(loader);
}

struct PrefabLoader(Arc<ModelLoader>);

impl ResourceLoader for PrefabLoader {
    fn extensions(&self) -> &[&str] {
        self.0.extensions()
    }

    fn is_native_extension(&self, extension: &str) -> bool {
        self.0.is_native_extension(extension)
    }

    fn data_type_uuid(&self) -> Uuid {
        self.0.data_type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        if !self.is_native_extension(&extension) {
            return self.0.load(path, io);
        }
        let engines = self.0.clone();
        Box::pin(async move {
            let loading = SceneLoader::from_file(
                path,
                &*io,
                engines.serialization_context.clone(),
                engines.dyn_type_constructors.clone(),
                engines.resource_manager.clone(),
            );
            let (loader, _) = loading.await.map_err(LoadError::new)?;
            let mut scene = loader.finish().await;
            let scripts = &engines.serialization_context.script_constructors;
            inherit_fields(&mut scene.graph, scripts);
            Ok(LoaderPayload::new(Model::new(
                NodeMapping::UseHandles,
                scene,
            )))
        })
    }

    fn try_load_import_settings(
        &self,
        path: PathBuf,
        io: Arc<dyn ResourceIo>,
    ) -> BoxedImportOptionsLoaderFuture {
        self.0.try_load_import_settings(path, io)
    }

    fn default_import_options(&self) -> Option<Box<dyn BaseImportOptions>> {
        self.0.default_import_options()
    }
}
