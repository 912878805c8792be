//! Lays a character's clips end to end on one set of tracks. So every clip sets every bone that any
//! does, which the engine's blending needs.

use super::plan::PlannedClip;
use fyrox::{
    core::uuid::Uuid,
    generic_animation::{
        container::{TrackDataContainer, TrackValueKind},
        track::Track,
        value::{ValueBinding, ValueType},
    },
};
use std::ops::Range;
use surefoot::internal::{shape_property, Rig, RigPose, StoredKeys, StoredTrack};
use surefoot_core::math::Quat;

/// Seconds between two clips.
const GAP: f64 = 0.25;

/// A key is left out if the line past it is this near, as a share of the track's largest value.
const TOLERANCE: f64 = 2e-4;

pub(super) struct Timeline {
    pub tracks: Vec<StoredTrack>,
    /// Each track's id, and the joint that it moves.
    pub targets: Vec<(Uuid, usize)>,
    /// Each clip's times.
    pub slices: Vec<Range<f32>>,
}

impl Timeline {
    pub fn of(figure: &Rig, clips: &[PlannedClip]) -> Self {
        let (mut frames, mut slices, mut start) = (Vec::new(), Vec::new(), 0.0);
        for PlannedClip { take, .. } in clips {
            let time = |step| start + take.seconds * step as f64 / take.steps() as f64;
            frames.extend(
                take.frames
                    .iter()
                    .enumerate()
                    .map(|(step, frame)| (time(step), frame)),
            );
            slices.push(start as f32..time(take.steps()) as f32);
            start += take.seconds + GAP;
        }
        let mut timeline = Self {
            tracks: Vec::new(),
            targets: Vec::new(),
            slices,
        };
        let mut add = |joint, binding, kind, read: &mut dyn FnMut(&RigPose) -> Vec<f64>| {
            let rest = read(&figure.rest);
            let values: Vec<_> = frames
                .iter()
                .map(|(time, frame)| (*time, read(frame)))
                .collect();
            timeline.add(
                joint,
                Track::new(TrackDataContainer::new(kind), binding),
                &rest,
                &values,
            );
        };
        for joint in 0..figure.joints.len() {
            add(
                joint,
                ValueBinding::Position,
                TrackValueKind::Vector3,
                &mut |frame| frame.locals[joint].position.to_array().into(),
            );
            add(
                joint,
                ValueBinding::Scale,
                TrackValueKind::Vector3,
                &mut |frame| frame.locals[joint].scale.to_array().into(),
            );
            // A quaternion and its negative are one turn, but the line between them is none.
            let mut last = Quat::IDENTITY;
            add(
                joint,
                ValueBinding::Rotation,
                TrackValueKind::UnitQuaternion,
                &mut |frame| {
                    let turn = frame.locals[joint].rotation.normalize();
                    last = if turn.dot(last) < 0.0 { -turn } else { turn };
                    last.to_array().into()
                },
            );
        }
        for (index, (joint, shape)) in figure.shapes.iter().enumerate() {
            let (name, value_type) = (shape_property(*shape).into(), ValueType::F32);
            add(
                *joint,
                ValueBinding::Property { name, value_type },
                TrackValueKind::Real,
                &mut |frame| vec![frame.weights[index]],
            );
        }
        timeline
    }

    /// Unless it never leaves its `rest`.
    fn add(&mut self, joint: usize, mut track: Track, rest: &[f64], values: &[(f64, Vec<f64>)]) {
        let all = || {
            values
                .iter()
                .flat_map(|(_, numbers)| numbers.iter().zip(rest))
        };
        let tolerance = TOLERANCE * all().map(|(number, _)| number.abs()).fold(1e-2, f64::max);
        if all().all(|(number, rest)| (number - rest).abs() <= tolerance) {
            return;
        }
        track.set_id(Uuid::from_u128(self.tracks.len() as u128 + 1));
        self.targets.push((track.id(), joint));
        let curve = |axis| {
            simplified(
                values.iter().map(|(time, numbers)| (*time, numbers[axis])),
                tolerance,
            )
        };
        let keys = (0..rest.len()).map(curve).collect();
        self.tracks.push(StoredTrack { track, keys });
    }
}

/// Keeps a key only where no line from the last one that was kept passes all those between.
fn simplified(mut keys: impl Iterator<Item = (f64, f64)>, tolerance: f64) -> StoredKeys {
    let mut kept: Vec<_> = keys.next().into_iter().collect();
    let (mut slopes, mut last) = (f64::MIN..=f64::MAX, None);
    for key in keys {
        let slope = |from: (f64, f64), offset: f64| (key.1 + offset - from.1) / (key.0 - from.0);
        if !slopes.contains(&slope(kept[kept.len() - 1], 0.0)) {
            kept.extend(last);
            slopes = f64::MIN..=f64::MAX;
        }
        let from = kept[kept.len() - 1];
        slopes =
            slopes.start().max(slope(from, -tolerance))..=slopes.end().min(slope(from, tolerance));
        last = Some(key);
    }
    kept.extend(last);
    StoredKeys(
        kept.into_iter()
            .flat_map(|(time, value)| [time as f32, value as f32])
            .collect(),
    )
}
