//! Takes the place of the engine's glTF loader.

use super::{document::damaged, extensions::Omissions, files::read, model::build, shader};
use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{
            BoxedImportOptionsLoaderFuture, BoxedLoaderFuture, LoaderPayload, ResourceLoader,
        },
        manager::ResourceManager,
        options::{try_get_import_settings, try_get_import_settings_opaque, BaseImportOptions},
        state::LoadError,
    },
    core::{futures::FutureExt, log::Log, uuid::Uuid, SafeLock, TypeUuidProvider},
    resource::{
        gltf::GltfLoader,
        model::{MaterialSearchOptions, Model, ModelImportOptions},
    },
};
use std::{panic::AssertUnwindSafe, path::PathBuf, sync::Arc};

pub(crate) fn register(resources: &ResourceManager) {
    shader::register(resources);
    let loaders = resources.state().loaders.clone();
    loaders.safe_lock().try_replace::<GltfLoader, _>(Loader);
}

struct Loader;

impl ResourceLoader for Loader {
    fn extensions(&self) -> &[&str] {
        &["gltf", "glb"]
    }

    fn data_type_uuid(&self) -> Uuid {
        <Model as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(async move {
            // A picture's decoder that panics would leave the scene waiting for ever.
            let loaded = AssertUnwindSafe(load(path, &*io)).catch_unwind().await;
            let model = loaded
                .unwrap_or_else(|_| Err(damaged("its data")))
                .map_err(LoadError::new)?;
            Ok(LoaderPayload::new(model))
        })
    }

    fn try_load_import_settings(
        &self,
        path: PathBuf,
        io: Arc<dyn ResourceIo>,
    ) -> BoxedImportOptionsLoaderFuture {
        Box::pin(
            async move { try_get_import_settings_opaque::<ModelImportOptions>(&path, &*io).await },
        )
    }

    fn default_import_options(&self) -> Option<Box<dyn BaseImportOptions>> {
        Some(Box::<ModelImportOptions>::default())
    }
}

async fn load(path: PathBuf, io: &dyn ResourceIo) -> Result<Model, String> {
    let options: Option<ModelImportOptions> = try_get_import_settings(&path, io).await;
    let texture_folder = match options.map(|options| options.material_search_options) {
        Some(MaterialSearchOptions::MaterialsDirectory(folder)) => Some(folder),
        _ => None,
    };
    let file = io.load_file(&path).await;
    let file = file.map_err(|error| format!("it cannot be opened: {error}"))?;
    let part = |part: PathBuf| async move { io.load_file(&part).await.ok() };
    let document = read(&file, &path, texture_folder, part).await?;
    drop(file);
    let mut omissions = Omissions::default();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let model = build(&document, &name, &mut omissions)?;
    if let Some(warning) = omissions.warning() {
        Log::warn(format!("{}: {warning}.", path.display()));
    }
    Ok(model)
}
