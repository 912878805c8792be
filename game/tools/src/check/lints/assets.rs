//! Assets that could not be loaded, however deep in prefabs, materials and tile sets.

use fyrox::{
    asset::{
        collect_used_resources, io::FsResourceIo, metadata::ResourceMetadata,
        registry::ResourceRegistry, state::ResourceState, untyped::UntypedResource,
    },
    core::{futures::executor::block_on, reflect::Reflect, uuid::Uuid},
    fxhash::{FxHashMap, FxHashSet},
    material::Material,
    resource::model::Model,
    scene::{
        node::Node,
        tilemap::{tileset::TileSet, TileMap},
        Scene,
    },
    walkdir::WalkDir,
};
use std::{
    cell::LazyCell,
    path::{Path, PathBuf},
};
use surefoot::Finding;

/// One finding for each such asset, about the first node that needs it.
pub(super) fn findings(scene: &Scene) -> Vec<Finding> {
    let mut walk = Walk {
        seen: FxHashSet::default(),
        paths: LazyCell::new(paths_by_id),
    };
    let mut findings = Vec::new();
    for node in scene.graph.linear_iter() {
        let faults = walk.faults(used_by_node(node)).into_iter();
        let name = node.name();
        findings.extend(faults.map(|fault| Finding::about(node, format!("\"{name}\" {fault}"))));
    }
    let sky = scene.skybox_ref().map(|sky| used_by(sky));
    let faults = walk.faults(sky.unwrap_or_default()).into_iter();
    findings.extend(faults.map(|fault| Finding::of_level(format!("The sky box {fault}"))));
    findings
}

struct Walk {
    seen: FxHashSet<Uuid>,
    paths: LazyCell<FxHashMap<Uuid, PathBuf>>,
}

impl Walk {
    /// What is wrong with those of `assets`, and of all that they use, that have not been seen.
    fn faults(&mut self, assets: Vec<UntypedResource>) -> Vec<String> {
        let mut faults = Vec::new();
        // Each with the file that names it.
        let mut open: Vec<_> = assets.into_iter().map(|asset| (asset, None)).collect();
        while let Some((asset, user)) = open.pop() {
            let header = asset.lock();
            if !self.seen.insert(header.uuid) {
                continue;
            }
            match &header.state {
                ResourceState::Ok { data } => {
                    let user = header.kind.is_external().then_some(header.uuid).or(user);
                    open.extend(used_by_asset(data).into_iter().map(|used| (used, user)));
                }
                ResourceState::LoadError { path, error } => {
                    let user = user.and_then(|user| self.paths.get(&user));
                    let way = user.map_or(String::new(), |user| format!(", in {}", user.display()));
                    faults.push(if path.is_file() {
                        format!(
                            "uses a damaged asset{way}: {} cannot be loaded. Put a whole copy of \
                             the file back, or choose another. The engine says: {error}",
                            path.display()
                        )
                    } else {
                        format!(
                            "uses a missing asset{way}: {}. \
                             Put the file and its .meta file back, or choose another.",
                            self.name_of_missing(header.uuid, path)
                        )
                    });
                }
                _ => {}
            }
        }
        faults.sort();
        faults
    }

    fn name_of_missing(&self, id: Uuid, path: &Path) -> String {
        let asked_for = Some(path).filter(|path| !path.as_os_str().is_empty());
        match asked_for.or_else(|| self.paths.get(&id).map(PathBuf::as_path)) {
            Some(path) => path.display().to_string(),
            None => format!("the one whose .meta file had the id {id}"),
        }
    }
}

/// A scene holds only ids, and the engine forgets a file that has gone; its .meta file may remain.
fn paths_by_id() -> FxHashMap<Uuid, PathBuf> {
    let data = Path::new(ResourceRegistry::DEFAULT_PATH).parent();
    let files = data.into_iter().flat_map(WalkDir::new).flatten();
    files
        .map(|file| file.into_path())
        .filter(|path| path.extension() == Some(ResourceMetadata::EXTENSION.as_ref()))
        .filter_map(|path| {
            let meta = block_on(ResourceMetadata::load_from_file_async(&path, &FsResourceIo));
            Some((meta.ok()?.resource_id, path.with_extension("")))
        })
        .collect()
}

#[allow(clippy::mutable_key_type, reason = "the engine chooses the set's type")]
fn used_by(value: &dyn Reflect) -> Vec<UntypedResource> {
    let mut used = FxHashSet::default();
    collect_used_resources(value, &mut used);
    used.into_iter().collect()
}

fn used_by_node(node: &Node) -> Vec<UntypedResource> {
    let mut used = used_by(node);
    // These two are hidden from reflection.
    used.extend(node.resource().map(|prefab| prefab.into_untyped()));
    let tiles = node.cast::<TileMap>().and_then(TileMap::tiles);
    used.extend(tiles.map(|tiles| tiles.clone().into_untyped()));
    used
}

/// Other kinds use nothing, and reflection would visit each of their vertices or cells.
fn used_by_asset(data: &dyn Reflect) -> Vec<UntypedResource> {
    let mut used = Vec::new();
    data.as_any(&mut |asset| {
        if let Some(model) = asset.downcast_ref::<Model>() {
            used.extend(model.get_scene().graph.linear_iter().flat_map(used_by_node));
        } else if asset.is::<Material>() || asset.is::<TileSet>() {
            used = used_by(data);
        }
    });
    used
}
