//! Gives a clip keys of its own, which are saved with its scene, in place of those of a file.

use fyrox::{
    generic_animation::{AnimationTracksData, AnimationTracksDataResource},
    scene::animation::Animation,
};
use std::ops::Range;

pub fn has_own_keys(clip: &Animation) -> bool {
    clip.tracks_data().kind().is_embedded()
}

/// It takes the keys of its own stretch of time. Returns false if the file is missing.
pub fn give_own_keys(clip: &mut Animation) -> bool {
    let Some(data) = tracks_of(clip.tracks_data()) else {
        return false;
    };
    let own = within(data, clip.time_slice());
    clip.set_tracks_data(AnimationTracksDataResource::new_embedded(own));
    true
}

fn within(mut data: AnimationTracksData, slice: Range<f32>) -> AnimationTracksData {
    let tracks = data.tracks.iter_mut();
    for curve in tracks.flat_map(|track| track.data_container_mut().curves_mut()) {
        let keys = &mut curve.keys;
        // The last key before it and the first after it shape its ends.
        keys.truncate(keys.partition_point(|key| key.location < slice.end) + 1);
        let before = keys.partition_point(|key| key.location <= slice.start);
        keys.drain(..before.saturating_sub(1));
    }
    data
}

fn tracks_of(resource: &AnimationTracksDataResource) -> Option<AnimationTracksData> {
    resource.state().data_ref().cloned()
}

/// A file's keys as they were at one time.
pub struct SharedKeys(AnimationTracksDataResource, AnimationTracksData);

impl SharedKeys {
    /// There are none for a clip that has its own.
    pub fn of(clip: &Animation) -> Option<Self> {
        let file = Some(clip.tracks_data()).filter(|_| !has_own_keys(clip))?;
        Some(Self(file.clone(), tracks_of(file)?))
    }

    pub fn have_changed(&self) -> bool {
        let state = self.0.state();
        state.data_ref().is_some_and(|now| *now != self.1)
    }

    /// The clip takes the keys as they are now, and the file's other clips get them back as they
    /// were. An edit that is all outside the clip's stretch of time is undone, and refused.
    pub fn move_edit_to(self, clip: &mut Animation) -> Result<(), String> {
        let (Self(file, before), slice) = (self, clip.time_slice());
        let own = |data| within(data, slice.clone());
        let is_its_own = tracks_of(&file).map(own) != Some(own(before.clone()));
        let is_kept = is_its_own && give_own_keys(clip);
        *file.data_ref() = before;
        is_kept.then_some(()).ok_or(format!(
            "That edit was undone: \"{}\" has only the keys from {:.2} to {:.2} s. \
             To edit others, select their own clip.",
            clip.name(),
            slice.start,
            slice.end
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::{
        asset::untyped::ResourceKind,
        core::{
            math::curve::{CurveKey, CurveKeyKind},
            uuid::Uuid,
        },
        generic_animation::track::Track,
    };

    fn values(clip: &Animation) -> Vec<f32> {
        let data = clip.tracks_data().data_ref();
        let keys = data.tracks[0].data_container().curves_ref()[0]
            .keys()
            .iter();
        keys.map(|key| key.value).collect()
    }

    #[test]
    fn an_edit_goes_to_its_own_clip_and_leaves_the_file_as_it_was() {
        let mut track = Track::new_position();
        let key = |time| CurveKey::new(time, time, CurveKeyKind::Linear);
        track.data_container_mut().curves_mut()[0].keys = [0.0, 1.0, 2.0, 3.0, 4.0].map(key).into();
        let data = AnimationTracksData {
            tracks: vec![track],
        };
        let file =
            AnimationTracksDataResource::new_ok(Uuid::new_v4(), ResourceKind::External, data);
        let mut other = Animation::default();
        other.set_tracks_data(file.clone());
        let mut clip = other.clone();
        clip.set_time_slice(1.5..3.0);

        let edit = |clip: &mut Animation, key: usize| {
            let before = SharedKeys::of(clip).unwrap();
            assert!(!before.have_changed());
            file.data_ref().tracks[0].data_container_mut().curves_mut()[0].keys[key].value = 9.0;
            assert!(before.have_changed());
            before.move_edit_to(clip)
        };
        assert!(edit(&mut clip, 4).unwrap_err().contains("1.50 to 3.00 s"));
        edit(&mut clip, 2).unwrap();
        assert!(has_own_keys(&clip) && SharedKeys::of(&clip).is_none());
        assert_eq!(values(&clip), [1.0, 9.0, 3.0]);
        assert_eq!(values(&other), [0.0, 1.0, 2.0, 3.0, 4.0]);
    }
}
