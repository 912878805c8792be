//! Changes to a project's `Cargo.toml` files, which keep their comments and their order.

use crate::draft::{about, Draft};
use std::path::{self, Component, Path, PathBuf};
use toml_edit::{Array, DocumentMut, InlineTable, Item, TableLike, Value};

const ENGINE_VERSION: &str = "1.0.1";
/// Each crate that a project may use, and its folder from that of `surefoot`.
const CRATES: [(&str, &str); 3] = [
    ("surefoot", ""),
    ("surefoot-tools", "/tools"),
    ("surefoot-dylib", "/dylib"),
];

/// Where a project takes Surefoot from.
pub enum Origin {
    Git(String),
    /// The folder of the crate `surefoot`, from the project's.
    Path(String),
}

impl Origin {
    /// By a relative path where the two are in one folder, so that they can be moved together.
    pub fn checkout(checkout: &Path, project: &Path) -> Result<Self, String> {
        let (to, from) = (resolved(&checkout.join("game"))?, resolved(project)?);
        let pairs = to.components().zip(from.components());
        let shared = pairs.take_while(|(one, other)| one == other).count();
        let mut path = PathBuf::from_iter(from.components().skip(shared).map(|_| ".."));
        path.extend(to.components().skip(shared));
        let shares_folder = shared > 1;
        text_of(if shares_folder { &path } else { &to }).map(Self::Path)
    }

    fn dependency(&self) -> InlineTable {
        InlineTable::from_iter([match self {
            Self::Git(url) => ("git", url),
            Self::Path(path) => ("path", path),
        }])
    }
}

/// An absolute path with no link in it, whether or not the folder is there yet.
pub fn resolved(path: &Path) -> Result<PathBuf, String> {
    let mut whole = PathBuf::new();
    for part in path::absolute(path).map_err(about(path))?.components() {
        match part {
            Component::ParentDir => drop(whole.pop()),
            _ => whole.push(part),
        }
        whole = whole.canonicalize().unwrap_or(whole);
    }
    Ok(whole)
}

pub fn text_of(path: &Path) -> Result<String, String> {
    let text = path.to_str().map(str::to_owned);
    text.ok_or_else(|| {
        format!(
            "{}: Cargo needs a path in UTF-8. Rename the folder",
            path.display()
        )
    })
}

pub struct Manifest(pub DocumentMut);

impl Manifest {
    pub fn edit<T>(
        draft: &mut Draft,
        folder: &str,
        change: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Result<T, String> {
        draft.edit(
            format!("{folder}/Cargo.toml").trim_start_matches("./"),
            |text| {
                let mut manifest = Self::parse(text)?;
                let answer = change(&mut manifest)?;
                *text = manifest.0.to_string();
                Ok(answer)
            },
        )
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let document = text.parse::<DocumentMut>();
        document
            .map(Self)
            .map_err(|error| error.to_string().trim_end().into())
    }

    /// It is made if it is missing.
    pub fn table(&mut self, keys: &[&str]) -> Result<&mut dyn TableLike, String> {
        keys.iter().try_fold(
            self.0.as_table_mut() as _,
            |table: &mut dyn TableLike, key| {
                let inner = table.entry(key).or_insert_with(toml_edit::table);
                (inner.as_table_like_mut()).ok_or_else(|| format!("`{key}` must be a table"))
            },
        )
    }

    pub fn package_name(&mut self) -> Result<String, String> {
        let name = self.table(&["package"])?.get("name").and_then(Item::as_str);
        Ok(name.ok_or("`package.name` is missing")?.into())
    }

    /// A project that has `surefoot` already takes the other crates from the same place.
    pub fn add_to_workspace(&mut self, origin: &Origin) -> Result<(), String> {
        let dependencies = self.table(&["workspace", "dependencies"])?;
        require_engine(dependencies.get("fyrox"))?;
        let known = dependencies.get("surefoot").cloned();
        let first = match known.and_then(|item| item.into_value().ok()) {
            Some(Value::InlineTable(table)) => table,
            _ => origin.dependency(),
        };
        for (name, folder) in CRATES {
            let dependency = beside(&first, folder);
            dependencies.entry(name).or_insert(dependency.into());
        }
        // So that `cargo run` knows which program is meant.
        let members = Array::from_iter(["executor", "game"]);
        let workspace = self.table(&["workspace"])?;
        workspace
            .entry("default-members")
            .or_insert(toml_edit::value(members));
        Ok(())
    }

    /// `more` goes on from `workspace = true`.
    pub fn depend_on(&mut self, name: &str, more: &str) -> Result<(), String> {
        let dependency = format!("{{ workspace = true{more} }}").parse::<Value>();
        let dependency = Item::Value(dependency.expect("our own TOML"));
        self.table(&["dependencies"])?
            .entry(name)
            .or_insert(dependency);
        Ok(())
    }

    /// Puts the command line behind a feature that is on by default.
    pub fn offer_tools(&mut self) -> Result<(), String> {
        if self
            .table(&["dependencies"])?
            .contains_key("surefoot-tools")
        {
            return Ok(());
        }
        self.depend_on("surefoot-tools", ", optional = true")?;
        self.add_to_feature("tools", "dep:surefoot-tools")?;
        self.add_to_feature("default", "tools")
    }

    /// Returns whether the crate has that feature for hot reloading.
    pub fn share_library_under(&mut self, feature: &str) -> Result<bool, String> {
        let features = self.0.get("features");
        if features.and_then(|table| table.get(feature)).is_none() {
            return Ok(false);
        }
        self.depend_on(
            "surefoot-dylib",
            r#", features = ["link"], optional = true"#,
        )?;
        self.add_to_feature(feature, "dep:surefoot-dylib")?;
        Ok(true)
    }

    fn add_to_feature(&mut self, feature: &str, part: &str) -> Result<(), String> {
        let list = self.table(&["features"])?.entry(feature);
        let list = list
            .or_insert(toml_edit::value(Array::new()))
            .as_array_mut();
        let list = list.ok_or_else(|| format!("the feature `{feature}` must be a list"))?;
        if list.iter().all(|known| known.as_str() != Some(part)) {
            list.push(part);
        }
        Ok(())
    }

    /// Adds a crate of Surefoot's that only a new project uses.
    pub fn add_crate(&mut self, name: &str, folder: &str, origin: &Origin) -> Result<(), String> {
        let dependency = beside(&origin.dependency(), folder);
        self.table(&["workspace", "dependencies"])?
            .insert(name, dependency.into());
        Ok(())
    }
}

/// The dependency on the crate in a `folder` of the `first`'s.
fn beside(first: &InlineTable, folder: &str) -> InlineTable {
    let mut dependency = first.clone();
    if let Some(path) = first.get("path").and_then(Value::as_str) {
        let path = format!("{}{folder}", path.trim_end_matches('/'));
        dependency.insert("path", path.into());
    }
    dependency.decor_mut().clear();
    dependency.fmt();
    dependency
}

fn require_engine(engine: Option<&Item>) -> Result<(), String> {
    let engine = engine.ok_or(
        "`workspace.dependencies.fyrox` is missing. Give the top folder of a project that fyrox-template made",
    )?;
    let version = engine.get("version").unwrap_or(engine).as_str();
    let version = version.map(|text| text.trim_start_matches(['=', '^', '~', ' ']).trim_end());
    let is_published = ["git", "path"].iter().all(|key| engine.get(key).is_none());
    let allows_ours = |version| ["1", "1.0", "1.0.0", ENGINE_VERSION].contains(&version);
    if is_published && version.is_some_and(allows_ours) {
        return Ok(());
    }
    Err(format!(
        "Surefoot needs Fyrox {ENGINE_VERSION}. Set `workspace.dependencies.fyrox` to that version"
    ))
}
