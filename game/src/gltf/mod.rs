//! Loads glTF files as they were made. The engine's importer gets several common things wrong, so
//! it is handed a copy of each file that has none of them.

mod document;
mod geometry;
mod one_file;
pub mod outside;
mod repairs;

use document::Document;
use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{
            BoxedImportOptionsLoaderFuture, BoxedLoaderFuture, LoaderPayload, ResourceLoader,
        },
        manager::ResourceManager,
        options::{try_get_import_settings, BaseImportOptions},
        state::LoadError,
    },
    core::{futures::FutureExt, uuid::Uuid, SafeLock},
    resource::{
        gltf::GltfLoader,
        model::{MaterialSearchOptions, ModelImportOptions},
    },
};
use one_file::OneFile;
use std::{panic::AssertUnwindSafe, path::PathBuf, sync::Arc};

/// Takes the place of the engine's glTF loader.
pub(crate) fn register(resources: &ResourceManager) {
    let loader = RepairingLoader(Arc::new(GltfLoader {
        resource_manager: resources.clone(),
        default_import_options: ModelImportOptions::default(),
    }));
    let loaders = resources.state().loaders.clone();
    loaders.safe_lock().try_replace::<GltfLoader, _>(loader);
}

struct RepairingLoader(Arc<GltfLoader>);

impl ResourceLoader for RepairingLoader {
    fn extensions(&self) -> &[&str] {
        self.0.extensions()
    }

    fn data_type_uuid(&self) -> Uuid {
        self.0.data_type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        // A loader that panics leaves its resource pending, and the scene waiting, for ever.
        let loading = AssertUnwindSafe(load(self.0.clone(), path, io)).catch_unwind();
        Box::pin(loading.map(|loaded| {
            loaded.unwrap_or_else(|_| Err(LoadError::new(document::damaged("its numbers"))))
        }))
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

async fn load(
    engines: Arc<GltfLoader>,
    path: PathBuf,
    io: Arc<dyn ResourceIo>,
) -> Result<LoaderPayload, LoadError> {
    let options: Option<ModelImportOptions> = try_get_import_settings(&path, &*io).await;
    let texture_folder = match options.map(|options| options.material_search_options) {
        Some(MaterialSearchOptions::MaterialsDirectory(folder)) => Some(folder),
        _ => None,
    };
    let read = Document::read(&path, texture_folder, &*io).await;
    let mut document = read.map_err(LoadError::new)?;
    repairs::apply(&mut document).map_err(LoadError::new)?;
    let file = OneFile {
        path: path.clone(),
        bytes: document.into_glb(),
    };
    engines.load(path, Arc::new(file)).await
}
