//! Hot reloading for a game that has moves of its own.

use crate::moves::MoveScript;
use fyrox::plugin::{dylib::DyLibDynamicPlugin, DynamicPlugin, Plugin};
use std::{
    env::{self, consts},
    fs,
    mem::ManuallyDrop,
    path::{Path, PathBuf},
    time::SystemTime,
};

/// A game's plugin in a dynamic library, which is loaded again whenever it is rebuilt. Give it to
/// `add_dynamic_plugin_custom`, in place of the engine's `add_dynamic_plugin`.
///
/// The engine's own unloads the old code, into which characters and their maps still point. This
/// keeps it, and has each character take up its moves afresh.
pub struct HotPlugin {
    library: PathBuf,
    built: Option<SystemTime>,
    loaded: ManuallyDrop<DyLibDynamicPlugin>,
}

impl HotPlugin {
    /// Loads the library of a crate, such as `game_dylib`, from beside the program.
    pub fn load(name: &str) -> Result<Self, String> {
        let program = env::current_exe().map_err(|error| error.to_string())?;
        let library =
            program.with_file_name([consts::DLL_PREFIX, name, consts::DLL_SUFFIX].concat());
        Ok(Self {
            built: modified(&library),
            loaded: load_copy(&library)?,
            library,
        })
    }
}

fn modified(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).ok()?.modified().ok()
}

/// A system loads a path only once, so each load has its own copy.
fn load_copy(library: &Path) -> Result<ManuallyDrop<DyLibDynamicPlugin>, String> {
    let copy = library.with_extension(format!("{:x}.module", fyrox::rand::random::<u64>()));
    let loaded = fs::copy(library, &copy)
        .map_err(|error| error.to_string())
        .and_then(|_| DyLibDynamicPlugin::new(copy.clone(), false, false));
    // Windows refuses while it is loaded; `cargo clean` removes those.
    let _ = fs::remove_file(copy);
    loaded.map(ManuallyDrop::new).map_err(|cause| {
        format!(
            "{} cannot be loaded: {cause}. Build it with the same profile as this program",
            library.display()
        )
    })
}

impl DynamicPlugin for HotPlugin {
    fn display_name(&self) -> String {
        self.library.display().to_string()
    }

    fn is_reload_needed_now(&self) -> bool {
        modified(&self.library).is_some_and(|built| Some(built) != self.built)
    }

    fn as_loaded_ref(&self) -> &dyn Plugin {
        self.loaded.as_loaded_ref()
    }

    fn as_loaded_mut(&mut self) -> &mut dyn Plugin {
        self.loaded.as_loaded_mut()
    }

    fn is_loaded(&self) -> bool {
        true
    }

    fn reload(
        &mut self,
        fill_and_register: &mut dyn FnMut(&mut dyn Plugin) -> Result<(), String>,
    ) -> Result<(), String> {
        self.built = modified(&self.library);
        MoveScript::retire_all_of(self.as_loaded_ref().assembly_name());
        // The engine has taken the scripts out of the scenes, and puts them back only on success.
        match load_copy(&self.library) {
            Ok(fresh) => self.loaded = fresh,
            Err(cause) => fyrox::core::log::Log::err(format!("{cause}. The old code goes on.")),
        }
        fill_and_register(self.loaded.as_loaded_mut())
    }
}
