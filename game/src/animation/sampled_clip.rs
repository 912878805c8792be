//! A clip as evenly spaced poses of a whole rig.

use super::rig::{Rig, RigPose};
use crate::gltf::shape_property;
use fyrox::{
    generic_animation::{
        track::Track,
        value::{TrackValue, ValueBinding},
    },
    scene::animation::Animation,
};
use surefoot_core::math::{from_engine, limited, rotation_from_engine};

/// A clip's seconds times its rig's joints, at which its poses take some 300 MB.
const MOST_JOINT_SECONDS: f64 = 60_000.0;

/// Frames a second for a clip whose keys are few, or closer than this.
const FINEST_RATE: f64 = 60.0;

/// Keys at least this frequent are taken to be the frames that the clip was made in.
const LEAST_BAKED_RATE: f64 = 20.0;

/// At least two frames, the first at the start and the last at the end.
#[derive(Clone, Debug)]
pub struct SampledClip {
    pub seconds: f64,
    pub frames: Vec<RigPose>,
}

impl SampledClip {
    /// How much of a clip can be taken, in seconds.
    pub fn longest(rig: &Rig) -> f64 {
        (MOST_JOINT_SECONDS / rig.joints.len() as f64).clamp(30.0, 600.0)
    }

    /// What the clip does not set stays at rest.
    pub fn of(rig: &Rig, clip: &Animation) -> Self {
        let data = clip.tracks_data().data_ref();
        let tracks = data.as_loaded_ref().map_or(&[][..], |data| data.tracks());
        let bound = |track: &Track| {
            let binding = clip.track_bindings().get(&track.id())?;
            let joint = rig.by_node.get(&binding.target())?;
            binding.is_enabled().then_some(*joint)
        };
        let tracks: Vec<_> = tracks
            .iter()
            .filter_map(|track| Some((bound(track)?, track)))
            .collect();
        let seconds = limited(clip.length(), 0.01, Self::longest(rig));
        let steps = (seconds * frame_rate(&tracks)).round().max(1.0);
        let frame = |index: usize| {
            let time = clip.time_slice().start + (seconds * index as f64 / steps) as f32;
            let mut frame = rig.rest.clone();
            for (joint, track) in &tracks {
                set(rig, &mut frame, *joint, track, time);
            }
            frame
        };
        Self {
            seconds,
            frames: (0..=steps as usize).map(frame).collect(),
        }
    }

    pub fn still(frame: RigPose, seconds: f64) -> Self {
        Self {
            seconds,
            frames: vec![frame.clone(), frame],
        }
    }

    /// False for one pose that is held, as the T-pose in a Mixamo model is.
    pub fn moves(&self) -> bool {
        let first = &self.frames[0];
        self.frames.iter().any(|frame| {
            let mut pairs = frame.locals.iter().zip(&first.locals);
            frame.weights != first.weights
                || pairs.any(|(a, b)| {
                    !(a.position.abs_diff_eq(b.position, 1e-4)
                        && a.scale.abs_diff_eq(b.scale, 1e-4)
                        && a.rotation.abs_diff_eq(b.rotation, 1e-4))
                })
        })
    }

    pub fn steps(&self) -> usize {
        self.frames.len() - 1
    }

    /// The pose at a share of the way through.
    pub fn at(&self, share: f64) -> RigPose {
        let place = share.clamp(0.0, 1.0) * self.steps() as f64;
        let index = (place as usize).min(self.steps() - 1);
        self.frames[index].blend(&self.frames[index + 1], place - index as f64)
    }
}

/// Sampling between a clip's own frames would blunt its poses, and catch Euler angles as they wrap.
fn frame_rate(tracks: &[(usize, &Track)]) -> f64 {
    let gaps = tracks
        .iter()
        .flat_map(|(_, track)| track.data_container().curves_ref())
        .flat_map(|curve| curve.keys().windows(2))
        .map(|keys| f64::from(keys[1].location - keys[0].location));
    let least = gaps.filter(|gap| *gap > 1e-3).fold(f64::MAX, f64::min);
    let rate = least.recip().round();
    if (LEAST_BAKED_RATE..FINEST_RATE).contains(&rate) {
        rate
    } else {
        FINEST_RATE
    }
}

fn set(rig: &Rig, frame: &mut RigPose, joint: usize, track: &Track, time: f32) {
    let Some(bound) = track.fetch(time) else {
        return;
    };
    let local = &mut frame.locals[joint];
    match (track.value_binding(), bound.value) {
        (ValueBinding::Position, TrackValue::Vector3(value)) => local.position = from_engine(value),
        (ValueBinding::Scale, TrackValue::Vector3(value)) => local.scale = from_engine(value),
        (ValueBinding::Rotation, TrackValue::UnitQuaternion(value)) => {
            local.rotation = rotation_from_engine(&value);
        }
        (ValueBinding::Property { name, .. }, TrackValue::Real(value)) => {
            let is_it =
                |shape: &(usize, usize)| shape.0 == joint && shape_property(shape.1) == **name;
            if let Some(index) = rig.shapes.iter().position(is_it) {
                frame.weights[index] = value.into();
            }
        }
        _ => {}
    }
}
