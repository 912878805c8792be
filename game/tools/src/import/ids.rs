//! The ids of assets and nodes. The engine draws them at random; an import works them out from
//! names, so that it gives the same bytes each time.

use super::project::DATA;
use fyrox::{
    asset::{io::FsResourceIo, metadata::ResourceMetadata},
    core::{
        futures::executor::block_on,
        uuid::{Builder, Uuid},
    },
    fxhash::{FxHashMap, FxHashSet},
    scene::graph::Graph,
    walkdir::WalkDir,
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::path::{Path, PathBuf};
use surefoot_core::portable::Digest;

/// What comes before an id in a scene's text.
const MARK: &str = "<uuid:";
const LENGTH: usize = 36;

pub(super) fn meta_of(asset: &Path) -> PathBuf {
    asset.with_added_extension(ResourceMetadata::EXTENSION)
}

pub(super) fn meta_text(id: Uuid) -> String {
    format!("(\n    resource_id: \"{id}\",\n)")
}

/// The id by which scenes know an asset.
pub(super) fn id_of(asset: &Path) -> Option<Uuid> {
    let meta = meta_of(asset);
    let read = ResourceMetadata::load_from_file_async(&meta, &FsResourceIo);
    Some(block_on(read).ok()?.resource_id)
}

/// Those of all the assets under a folder.
pub(super) fn ids_under(folder: &Path) -> FxHashSet<Uuid> {
    let files = WalkDir::new(folder)
        .follow_links(true)
        .into_iter()
        .flatten();
    let metas = files.map(|file| file.into_path()).filter(|file| {
        file.extension()
            .is_some_and(|kind| kind == ResourceMetadata::EXTENSION)
    });
    metas
        .filter_map(|meta| id_of(&meta.with_extension("")))
        .collect()
}

pub(super) fn ids_in_project() -> FxHashSet<Uuid> {
    ids_under(Path::new(DATA))
}

/// Those that a scene's text has.
pub(super) fn ids_in(text: &str) -> FxHashSet<Uuid> {
    text.split(MARK).skip(1).filter_map(leading_id).collect()
}

fn leading_id(text: &str) -> Option<Uuid> {
    Uuid::parse_str(text.get(..LENGTH)?).ok()
}

/// The first id for a name that is not taken, as one is by an asset that had the name before it
/// was moved.
pub(super) fn id_for(name: &str, taken: &mut FxHashSet<Uuid>) -> Uuid {
    let mut random = ChaCha8Rng::seed_from_u64(Digest::default().with(name.as_bytes()).value());
    loop {
        let id = Builder::from_random_bytes(random.random()).into_uuid();
        if taken.insert(id) {
            return id;
        }
    }
}

/// A scene's text, in which each node whose id is not among the `known` has one of its own name.
pub(super) fn with_steady_node_ids(
    text: &str,
    graph: &Graph,
    scene: &str,
    known: &FxHashSet<Uuid>,
) -> String {
    let mut taken = known.clone();
    let new_ids: FxHashMap<_, _> = graph
        .linear_iter()
        .filter(|node| !known.contains(&node.instance_id().0))
        .map(|node| {
            let id = id_for(&format!("{scene}/{}", node.name()), &mut taken);
            (node.instance_id().0, id)
        })
        .collect();
    let renamed = |part: &str| match leading_id(part).and_then(|id| new_ids.get(&id)) {
        Some(id) => format!("{id}{}", &part[LENGTH..]),
        None => part.into(),
    };
    text.split(MARK).map(renamed).collect::<Vec<_>>().join(MARK)
}
