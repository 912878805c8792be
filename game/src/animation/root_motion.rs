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
    math::{from_engine, horizontal, Mat3, Vec3},
    rules::{ClipCycle, MoveClip, SAMPLES},
    tilt::Tilt,
};

/// A clip that goes less far than this in a cycle, in metres, is in place.
const LEAST_TRAVEL: f64 = 0.05;

pub(super) fn read_cycle(graph: &Graph, tilt: Tilt, clip: &Animation) -> ClipCycle {
    let seconds = f64::from(clip.length()).max(0.05);
    let covered = find_root(graph, tilt, clip, false).and_then(|root| {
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

/// A clip that plays in place has tables of zeros.
pub(super) fn read_move(graph: &Graph, tilt: Tilt, clip: &Animation) -> MoveClip {
    let offsets = find_root(graph, tilt, clip, true).and_then(|root| {
        let data = clip.tracks_data().data_ref();
        let track = data.as_loaded_ref()?.tracks().get(root.track)?;
        let at =
            |index: usize| root.to_own * position_at(track, clip, index as f32 / SAMPLES as f32);
        Some(std::array::from_fn(|index| at(index) - at(0)))
    });
    let offsets: [Vec3; SAMPLES + 1] = offsets.unwrap_or([Vec3::ZERO; _]);
    let [way, up] = parts_of(offsets[SAMPLES]).map(Vec3::normalize_or_zero);
    MoveClip {
        seconds: f64::from(clip.length()).max(0.05),
        covered: offsets.map(|offset| offset.dot(way)),
        risen: offsets.map(|offset| offset.y * up.y.abs()),
    }
}

/// The level and the upright part of a clip's travel, each zero where it is only a sway or a bob.
fn parts_of(travel: Vec3) -> [Vec3; 2] {
    [horizontal(travel), Vec3::Y * travel.y].map(|part| {
        if part.length() > LEAST_TRAVEL {
            part
        } else {
            Vec3::ZERO
        }
    })
}

/// The track that carries a clip along.
pub(super) struct Root {
    track: usize,
    /// Turns an offset in the track's own units into metres in the body's frame.
    to_own: Mat3,
    /// The track's axes along which it travels.
    axes: [Option<usize>; 2],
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
/// stands upright in the frame of `tilt`. A gait's rise does not count, and a move's does.
pub(super) fn find_root(
    graph: &Graph,
    tilt: Tilt,
    clip: &Animation,
    with_rise: bool,
) -> Option<Root> {
    let data = clip.tracks_data().data_ref();
    let tracks = data.as_loaded_ref()?.tracks().iter().enumerate();
    let roots = tracks
        .filter(|(_, track)| *track.value_binding() == ValueBinding::Position)
        .filter_map(|(index, track)| {
            let bone = clip.track_bindings().get(&track.id())?.target();
            let travel = position_at(track, clip, 1.0) - position_at(track, clip, 0.0);
            let to_own =
                Mat3::from_quat(tilt.rotation().inverse()) * parent_transform(graph, bone).matrix3;
            let [level, rise] = parts_of(to_own * travel);
            let parts = [level, if with_rise { rise } else { Vec3::ZERO }];
            let axis_of = |part: Vec3| {
                (part != Vec3::ZERO).then(|| (to_own.transpose() * part).abs().max_position())
            };
            let root = Root {
                track: index,
                to_own,
                axes: parts.map(axis_of),
                metres: travel * (level.length() / travel.length_squared()),
            };
            let distance = (parts[0] + parts[1]).length();
            (distance > 0.0).then_some((distance, root))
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
    for axis in root.axes.into_iter().flatten() {
        if let Some(curve) = track.data_container_mut().curve_mut(axis) {
            curve
                .keys_values()
                .for_each(|value| *value = start[axis] as f32);
        }
    }
    data.add_track(track);
    clip.set_tracks_data(AnimationTracksDataResource::new_ok(
        Uuid::new_v4(),
        ResourceKind::Embedded,
        data,
    ));
    clip.set_root_motion_settings(None);
}
