//! A `.clips` file: the tracks of an imported character. In a prefab's own text, each key would take
//! twenty times the room.

use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        state::LoadError,
    },
    core::{
        math::curve::{Curve, CurveKey, CurveKeyKind},
        uuid::Uuid,
        visitor::prelude::*,
        TypeUuidProvider,
    },
    generic_animation::{track::Track, AnimationTracksData},
};
use std::{path::PathBuf, sync::Arc};

pub const CLIPS_EXTENSION: &str = "clips";

/// A track whose curves are empty, and their keys.
#[derive(Default, Visit)]
pub struct StoredTrack {
    pub track: Track,
    /// For each curve, the time and the value of each of its straight keys, as 32-bit numbers.
    pub keys: Vec<StoredKeys>,
}

#[derive(Default)]
pub struct StoredKeys(pub Vec<f32>);

impl Visit for StoredKeys {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        fyrox::core::visitor::pod::PodVecView::from_pod_vec(&mut self.0).visit(name, visitor)
    }
}

pub fn clips_to_bytes(mut tracks: Vec<StoredTrack>) -> Result<Vec<u8>, VisitError> {
    // The engine's ids are random, and an import is to give the same bytes each time.
    let containers = tracks.iter_mut().map(|it| it.track.data_container_mut());
    for (curve, id) in containers.flat_map(|it| it.curves_mut()).zip(1..) {
        curve.set_id(Uuid::from_u128(id));
    }
    let mut visitor = Visitor::new();
    tracks.visit("Clips", &mut visitor)?;
    visitor.save_binary_to_vec()
}

pub fn clips_from_bytes(bytes: &[u8]) -> Result<AnimationTracksData, VisitError> {
    let mut stored: Vec<StoredTrack> = Vec::new();
    stored.visit("Clips", &mut Visitor::load_binary_from_memory(bytes)?)?;
    // The editor tells keys apart by their ids, and random ones are slow to make.
    let mut count = 0;
    let mut key = |pair: &[f32]| {
        count += 1;
        CurveKey {
            id: Uuid::from_u128(count),
            location: pair[0],
            value: pair[1],
            kind: CurveKeyKind::Linear,
        }
    };
    let tracks = stored.into_iter().map(|StoredTrack { mut track, keys }| {
        for (curve, keys) in track.data_container_mut().curves_mut().iter_mut().zip(keys) {
            curve.keys = Curve::from(keys.0.chunks_exact(2).map(&mut key).collect::<Vec<_>>()).keys;
        }
        track
    });
    Ok(AnimationTracksData {
        tracks: tracks.collect(),
    })
}

pub(crate) struct ClipsLoader;

impl ResourceLoader for ClipsLoader {
    fn extensions(&self) -> &[&str] {
        &[CLIPS_EXTENSION]
    }

    fn data_type_uuid(&self) -> Uuid {
        <AnimationTracksData as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(async move {
            let bytes = io.load_file(&path).await.map_err(LoadError::new)?;
            let tracks = clips_from_bytes(&bytes).map_err(LoadError::new)?;
            Ok(LoaderPayload::new(tracks))
        })
    }
}
