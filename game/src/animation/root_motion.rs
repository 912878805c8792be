//! Reads root motion once from the walk and run clips, so the engine's spikes at a start, a loop or
//! a blend never arise.

use crate::scene::parent_transform;
use fyrox::{
    asset::untyped::ResourceKind,
    core::uuid::Uuid,
    generic_animation::{
        track::Track,
        value::{TrackValue, ValueBinding},
        AnimationTracksDataResource,
    },
    scene::{animation::Animation, graph::Graph},
};
use surefoot_core::{
    math::{from_engine, horizontal, Vec3},
    rules::{ClipCycle, SAMPLES},
    tilt::Tilt,
};

/// A clip that goes less far than this in a cycle, in metres, is in place.
const LEAST_TRAVEL: f64 = 0.05;

pub(super) fn read_cycle(graph: &Graph, tilt: Tilt, clip: &Animation) -> ClipCycle {
    let seconds = f64::from(clip.length()).max(0.05);
    let covered = find_root(graph, tilt, clip).and_then(|root| {
        let data = clip.tracks_data().data_ref();
        let track = data.as_loaded_ref()?.tracks().get(root.track)?;
        let start = position_at(track, clip, 0.0);
        Some(std::array::from_fn(|index| {
            (position_at(track, clip, index as f32 / SAMPLES as f32) - start).dot(root.metres)
        }))
    });
    let stride = covered.map(|covered: [f64; SAMPLES + 1]| covered[SAMPLES]);
    ClipCycle {
        seconds,
        covered,
        stride,
    }
}

/// The track that carries a clip along.
pub(super) struct Root {
    track: usize,
    /// Its whole travel, in the track's own units.
    travel: Vec3,
    /// Turns an offset in those units into metres along the travel.
    metres: Vec3,
}

fn position_at(track: &Track, clip: &Animation, share: f32) -> Vec3 {
    match track
        .fetch(clip.time_slice().start + clip.length() * share)
        .map(|bound| bound.value)
    {
        Some(TrackValue::Vector3(position)) => from_engine(position),
        _ => Vec3::ZERO,
    }
}

/// The position track that ends furthest from where it began, whichever bone that is. The model
/// stands upright in the frame of `tilt`.
pub(super) fn find_root(graph: &Graph, tilt: Tilt, clip: &Animation) -> Option<Root> {
    let data = clip.tracks_data().data_ref();
    let tracks = data.as_loaded_ref()?.tracks().iter().enumerate();
    let roots = tracks
        .filter(|(_, track)| *track.value_binding() == ValueBinding::Position)
        .filter_map(|(index, track)| {
            let bone = clip.track_bindings().get(&track.id())?.target();
            let travel = position_at(track, clip, 1.0) - position_at(track, clip, 0.0);
            let distance =
                horizontal(tilt.to_own(parent_transform(graph, bone).transform_vector3(travel)))
                    .length();
            (distance > LEAST_TRAVEL).then(|| {
                (
                    distance,
                    Root {
                        track: index,
                        travel,
                        metres: travel * (distance / travel.length_squared()),
                    },
                )
            })
        });
    roots
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, root)| root)
}

/// Takes the travel out of this character's copy of a clip, and leaves its bob and sway. The track
/// that travels stays in the clip, switched off, so that a copy or a saved game can read it again.
pub(super) fn pin_in_place(clip: &mut Animation, root: &Root) {
    let Some(mut data) = clip.tracks_data().data_ref().as_loaded_ref().cloned() else {
        return;
    };
    let Some(mut track) = data.tracks().get(root.track).cloned() else {
        return;
    };
    let bindings = clip.track_bindings_mut();
    let Some(binding) = bindings
        .get_mut(&track.id())
        .filter(|binding| binding.enabled)
    else {
        return;
    };
    let pinned = binding.clone();
    binding.set_enabled(false);
    track.set_id(Uuid::new_v4());
    bindings.insert(track.id(), pinned);
    let start = position_at(&track, clip, 0.0);
    let axis = root.travel.abs().max_position();
    if let Some(curve) = track.data_container_mut().curve_mut(axis) {
        curve
            .keys_values()
            .for_each(|value| *value = start[axis] as f32);
    }
    data.add_track(track);
    clip.set_tracks_data(AnimationTracksDataResource::new_ok(
        Uuid::new_v4(),
        ResourceKind::Embedded,
        data,
    ));
    clip.set_root_motion_settings(None);
}
