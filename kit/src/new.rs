//! The files of a new project, before Surefoot is wired into them.

use crate::{
    assets,
    draft::{about, plain, Draft},
    manifests::{resolved, text_of, Manifest, Origin},
};
use std::{fs, io::ErrorKind, path::Path};
use toml_edit::{Item, Value};
use walkdir::WalkDir;

/// The game's name in the template.
const PLACEHOLDER: &str = "my_game";
/// Rust's keywords and crates, and the project's other crates and features.
const TAKEN_NAMES: &str = "abstract alloc as async await become box break const continue core crate default do dyn \
    dylib editor else enum executor executor_wasm export_cli extern false final fn for fyrox fyrox_build_tools \
    fyroxed_base game_dylib gen if impl in include_dir let loop macro match mod move mut override priv proc_macro \
    pub ref return self static std struct super surefoot surefoot_core surefoot_dylib surefoot_files surefoot_tools \
    surefoot_web test tools trait true try type typeof unsafe unsized use virtual where while yield";

pub fn crate_name(given: Option<String>, folder: &Path) -> Result<String, String> {
    let folder = resolved(folder)?;
    let given = given.unwrap_or_else(|| {
        folder
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into()
    });
    let name = given
        .trim()
        .to_ascii_lowercase()
        .replace(['-', ' ', '.'], "_");
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let cause = if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        "it must start with a letter from a to z"
    } else if !name.chars().all(is_plain) {
        "it may have only the letters a to z, digits and underscores"
    } else if TAKEN_NAMES.split(' ').any(|taken| taken == name) {
        "Rust or the project uses that name"
    } else {
        return Ok(name);
    };
    Err(format!(
        "the game's crate cannot be named {given:?}: {cause}. Give another with --name"
    ))
}

pub struct Plan<'a> {
    pub checkout: &'a Path,
    pub build_folder: &'a Path,
    pub origin: &'a Origin,
    pub name: String,
    pub is_2d: bool,
}

impl Plan<'_> {
    pub fn draft(&self, folder: &Path) -> Result<Draft, String> {
        let whole_path = resolved(folder)?;
        let is_free = match fs::read_dir(&whole_path) {
            Ok(mut entries) => entries.next().is_none(),
            Err(error) if error.kind() == ErrorKind::NotFound => true,
            Err(error) => return Err(about(folder)(error)),
        };
        if !is_free {
            return Err(format!(
                "{} is not empty. Give a new folder, or use ./dev add if this one is a Fyrox project",
                folder.display()
            ));
        }
        let mut draft = Draft::of(&whole_path);
        self.copy_template(&mut draft)?;
        self.copy_page(&mut draft)?;
        let scene = self.read(if self.is_2d {
            "kit/levels/2d.rgs"
        } else {
            "kit/levels/3d.rgs"
        })?;
        assets::copy_used(scene.as_bytes(), self.checkout, &mut draft)?;
        draft.create("data/scene.rgs", scene);
        for file in ["executor/ship/about.toml", "executor/ship/notices.hbs"] {
            draft.create(file, self.read(file)?.replace("Surefoot", &self.name));
        }
        Manifest::edit(&mut draft, ".", |root| {
            root.add_to_workspace(self.origin)?;
            root.add_crate("surefoot-web", "/web", self.origin)
        })?;
        self.share_engine_build(&mut draft)?;
        Ok(draft)
    }

    fn read(&self, path: impl AsRef<Path>) -> Result<String, String> {
        let path = self.checkout.join(path);
        Ok(plain(&fs::read_to_string(&path).map_err(about(&path))?))
    }

    /// Cargo and git would act on some of its files where they are, so those end in `.in`.
    fn copy_template(&self, draft: &mut Draft) -> Result<(), String> {
        let template = self.checkout.join("kit/template");
        for entry in WalkDir::new(&template) {
            let entry = entry.map_err(|error| error.to_string())?;
            if let (Ok(path), true) = (entry.path().strip_prefix(&template), entry.path().is_file())
            {
                let text = self.read(entry.path())?.replace(PLACEHOLDER, &self.name);
                draft.create(text_of(path)?.trim_end_matches(".in"), text);
            }
        }
        Ok(())
    }

    /// Our own game's page, under the new game's name.
    fn copy_page(&self, draft: &mut Draft) -> Result<(), String> {
        let page = self.checkout.join("executor/web");
        for entry in fs::read_dir(&page).map_err(about(&page))? {
            let entry = entry.map_err(about(&page))?;
            let text = match entry.path().extension().and_then(|end| end.to_str()) {
                Some("js" | "css") => self.read(entry.path())?,
                Some("html") => self.retitled(&self.read(entry.path())?),
                _ => continue,
            };
            draft.create(Path::new("executor-wasm").join(entry.file_name()), text);
        }
        Ok(())
    }

    fn retitled(&self, page: &str) -> String {
        String::from_iter(page.lines().map(|line| match line.split_once("<img ") {
            Some((indent, _)) => format!("{indent}<h1>{}</h1>\n", self.name),
            None => line.replace("Surefoot", &self.name) + "\n",
        }))
    }

    /// Cargo reuses a build only for the same versions and profiles, and in the same folder.
    fn share_engine_build(&self, draft: &mut Draft) -> Result<(), String> {
        draft.create("Cargo.lock", self.read("Cargo.lock")?);
        let mut ours = Manifest::parse(&self.read("Cargo.toml")?)?;
        Manifest::edit(draft, ".", |root| {
            for profile in ["dev", "release"] {
                let settings = ours.table(&["profile", profile])?.iter();
                for (key, value) in settings.filter(|(_, item)| item.is_value()) {
                    root.table(&["profile", profile])?
                        .insert(key, Item::clone(value));
                }
            }
            Ok(())
        })?;
        let folder = Value::from(text_of(&resolved(self.build_folder)?)?);
        draft.edit(".cargo/config.toml", |text| {
            *text = text.replace("\"BUILD_FOLDER\"", &folder.to_string());
            Ok(())
        })
    }
}
