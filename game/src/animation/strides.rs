//! The strides of a character's clips, measured once for all characters of a model and a size.

use super::{gait::Gait, rig::Rig, sampled_clip::SampledClip};
use crate::{runtime::StrideCache, scene::world_transform};
use fyrox::{
    core::pool::Handle,
    scene::{animation::Animation, graph::Graph, node::Node},
};
use std::cell::LazyCell;
use surefoot_core::{
    math::{pose_of, Affine, Vec3},
    tilt::Tilt,
};

/// The metres that each of `clips`, which play in place, would take the character.
pub(super) fn strides_of<const N: usize>(
    graph: &Graph,
    character: Handle<Node>,
    tilt: Tilt,
    clips: [Option<&Animation>; N],
    known: &mut StrideCache,
) -> [Option<f64>; N] {
    let size = |node| {
        world_transform(graph, node)
            .matrix3
            .determinant()
            .abs()
            .cbrt()
    };
    let rig = LazyCell::new(|| Rig::of(graph, character));
    let upright = tilt.pose_to_own(pose_of(&world_transform(graph, character)));
    let base =
        Affine::from_quat(upright.rotation) * Affine::from_scale(Vec3::splat(size(character)));
    clips.map(|clip| {
        let clip = clip?;
        let bindings = clip.track_bindings().iter();
        let unit = size(bindings.min_by_key(|(id, _)| **id)?.1.target()) as f32;
        let slice = clip.time_slice();
        // The low bits differ with the way that the character faces.
        let numbers = [slice.start, slice.end, unit].map(|number| number.to_bits() >> 8);
        *known
            .entry((clip.tracks_data().key(), numbers))
            .or_insert_with(|| Some(Gait::of(&rig, &SampledClip::of(&rig, clip), &base)?.stride))
    })
}
