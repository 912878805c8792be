//! Imported models, in files that the tests make.

mod by_hand;
mod damage;
pub mod file;
mod gltf;
mod looks;
mod motion;
mod solid;

use crate::support::enter_project;
use fyrox::{
    asset::state::ResourceState,
    core::futures::executor::block_on,
    graph::SceneGraph,
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{mesh::Mesh, Scene},
};
use std::{fs, path::PathBuf};
use surefoot::trial::{save_scene, Simulation};
use tempfile::TempDir;

/// A folder of models, and an engine that loads from it.
struct Studio {
    folder: TempDir,
    simulation: Simulation,
}

impl Studio {
    fn new() -> Self {
        enter_project();
        // The engine loads nothing from outside the project.
        fs::create_dir_all("target").unwrap();
        let simulation = Simulation::new();
        let resources = &simulation.engine().resource_manager;
        resources.update_or_load_registry();
        let folder = tempfile::tempdir_in("target").unwrap();
        Self { folder, simulation }
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    fn export(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<ModelResource, String> {
        let resources = &self.simulation.engine().resource_manager;
        let model = resources.request::<Model>(self.write(name, bytes));
        block_on(model).map_err(|error| error.to_string())
    }

    /// Over a file that has been loaded.
    fn export_again(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let resources = &self.simulation.engine().resource_manager;
        let model = resources.request_untyped(self.write(name, bytes));
        model.lock().state = ResourceState::Unloaded;
        resources.state().reload_resource(model.clone());
        block_on(model).unwrap();
    }

    /// Saves a scene with the model in it, and plays that file.
    fn show(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> &Scene {
        let mut scene = Scene::new();
        self.export(name, bytes).unwrap().instantiate(&mut scene);
        let path = self.folder.path().join("scene.rgs");
        save_scene(&mut scene, &path).unwrap();
        self.simulation.open(path).unwrap();
        self.simulation.scene()
    }
}

fn mesh<'a>(scene: &'a Scene, name: &str) -> &'a Mesh {
    let found = scene.graph.find_by_name_from_root(name);
    found.unwrap_or_else(|| panic!("no {name}")).1.as_mesh()
}
