//! Samples clips, blends them, and poses the bones.

use fyrox::{
    core::{
        math::curve::{CurveKey, CurveKeyKind},
        pool::Handle,
    },
    fxhash::FxHashMap,
    generic_animation::{
        track::Track,
        value::{BoundValue, TrackValue, ValueBinding},
    },
    graph::SceneGraph,
    scene::{
        animation::{absm::LayerMask, Animation},
        graph::Graph,
        node::Node,
    },
};
use surefoot_core::{
    animation::{Inertializer, JointPose},
    math::{from_engine, rotation_from_engine, rotation_to_engine, to_engine, Vec3},
};

/// A clip's acceleration is measured in steps of so many seconds, and in at most so many.
const MEASURING_STEP: f32 = 1.0 / 60.0;
const MOST_MEASURING_STEPS: usize = 150;

/// Keys that differ by less than this differ only by an exporter's rounding.
const STEADY: f32 = 1e-6;

/// How a clip is laid over those before it.
pub(super) struct Blend<'a> {
    /// The clips of one layer are averaged. It is from 1 up.
    pub layer: usize,
    pub layer_weight: f32,
    pub weight: f32,
    pub mask: Option<&'a LayerMask>,
}

/// The weight that has gone into one value in this pose.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    total: f32,
    /// The last layer that has set it, or 0.
    layer: u32,
}

impl Tally {
    /// The share of the way to go to a clip's value.
    fn add(&mut self, blend: &Blend) -> f32 {
        let layer = blend.layer as u32;
        if self.layer != layer && self.layer != 0 {
            self.total = 1.0 - blend.layer_weight;
        }
        let weight = blend.weight * blend.layer_weight;
        (self.total, self.layer) = (self.total + weight, layer);
        weight / self.total
    }
}

#[derive(Debug)]
struct Bone {
    node: Handle<Node>,
    /// As the clips have it.
    pose: JointPose,
    scale: Vec3,
    /// Of its position, rotation and scale.
    tallies: [Tally; 3],
    /// A layer over the first has set it in the last pose.
    was_overlaid: bool,
}

impl Bone {
    fn is_overlaid(&self) -> bool {
        self.tallies.iter().any(|tally| tally.layer > 1)
    }
}

/// What has been read of a clip.
#[derive(Debug, Default)]
struct Reading {
    /// Each track that is on, by its index, and its bone's.
    tracks: Vec<(u32, u32)>,
    /// What that was read from: the tracks' resource, and the number of bindings.
    source: Option<(u64, usize)>,
    /// Whether each of the resource's tracks has one value throughout, as most bones' positions do.
    steady: (u64, Vec<bool>),
    acceleration: Option<f64>,
}

/// The bones that a character's clips have moved so far.
#[derive(Debug, Default)]
pub(super) struct Mixer {
    bones: Vec<Bone>,
    by_node: FxHashMap<Handle<Node>, u32>,
    readings: FxHashMap<Handle<Animation>, Reading>,
    /// Blend shapes and whatever else is no part of a transform.
    properties: Vec<(Handle<Node>, BoundValue, Tally)>,
    pub inertializer: Inertializer,
}

impl Mixer {
    /// Has a clip's tracks read again, since a game may have switched some off.
    pub fn forget(&mut self, clip: Handle<Animation>) {
        if let Some(reading) = self.readings.get_mut(&clip) {
            reading.source = None;
        }
    }

    /// Blends a clip, as it is at a time, into the next pose.
    pub fn add(
        &mut self,
        graph: &Graph,
        (handle, clip): (Handle<Animation>, &Animation),
        time: f32,
        blend: &Blend,
    ) {
        let data = clip.tracks_data().data_ref();
        let Some(tracks) = data.as_loaded_ref().map(|data| data.tracks()) else {
            return;
        };
        let source = Some((clip.tracks_data().key(), clip.track_bindings().len()));
        if self.readings.entry(handle).or_default().source != source {
            self.read(graph, (handle, clip), tracks, source);
        }
        let reading = &self.readings[&handle];
        for &(track, bone) in &reading.tracks {
            let bone = &mut self.bones[bone as usize];
            // The engine finds a time before the first key with no search.
            let is_steady = reading.steady.1.get(track as usize) == Some(&true);
            let time = if is_steady { f32::MIN } else { time };
            let track = tracks.get(track as usize);
            let track = track.filter(|_| blend.mask.is_none_or(|it| it.should_animate(bone.node)));
            let Some((track, value)) =
                track.and_then(|track| Some((track, track.data_container().fetch(time)?)))
            else {
                continue;
            };
            let mut share = |part: usize| f64::from(bone.tallies[part].add(blend));
            match (track.value_binding(), value) {
                (ValueBinding::Position, TrackValue::Vector3(value)) => {
                    bone.pose.position = bone.pose.position.lerp(from_engine(value), share(0));
                }
                (ValueBinding::Rotation, TrackValue::UnitQuaternion(value)) => {
                    let value = rotation_from_engine(&value);
                    let blended = match share(1) {
                        1.0.. => value,
                        share => bone.pose.rotation.lerp(value, share),
                    };
                    if blended.is_finite() {
                        bone.pose.rotation = blended;
                    }
                }
                (ValueBinding::Scale, TrackValue::Vector3(value)) => {
                    bone.scale = bone.scale.lerp(from_engine(value), share(2));
                }
                (binding @ ValueBinding::Property { .. }, value) => {
                    add_property(&mut self.properties, (bone.node, binding), value, blend);
                }
                _ => {}
            }
        }
    }

    #[cold]
    fn read(
        &mut self,
        graph: &Graph,
        (handle, clip): (Handle<Animation>, &Animation),
        tracks: &[Track],
        source: Option<(u64, usize)>,
    ) {
        let reading = self.readings.entry(handle).or_default();
        reading.source = source;
        reading.tracks.clear();
        let key = clip.tracks_data().key();
        if reading.steady.0 != key {
            reading.steady = (key, tracks.iter().map(is_steady).collect());
        }
        for (index, track) in (0..).zip(tracks) {
            let binding = clip.track_bindings().get(&track.id());
            let target = binding.filter(|it| it.is_enabled()).map(|it| it.target());
            let Some((node, own)) = target.and_then(|it| Some((it, graph.try_get_node(it).ok()?)))
            else {
                continue;
            };
            let bone = self.by_node.entry(node).or_insert_with(|| {
                let transform = own.local_transform();
                let pose = JointPose {
                    position: from_engine(**transform.position()),
                    rotation: rotation_from_engine(transform.rotation()),
                };
                self.inertializer.add(pose);
                self.bones.push(Bone {
                    node,
                    pose,
                    scale: from_engine(**transform.scale()),
                    tallies: Default::default(),
                    was_overlaid: false,
                });
                self.bones.len() as u32 - 1
            });
            reading.tracks.push((index, *bone));
        }
    }

    /// The hardest that a clip which has been added turns any bone, in radians a second squared.
    pub fn acceleration_of(&mut self, (handle, clip): (Handle<Animation>, &Animation)) -> f64 {
        let Some(reading) = self.readings.get_mut(&handle) else {
            return 0.0;
        };
        *reading.acceleration.get_or_insert_with(|| {
            let data = clip.tracks_data().data_ref();
            let tracks = data.as_loaded_ref().map_or(&[][..], |data| data.tracks());
            let own = reading.tracks.iter();
            own.filter_map(|(track, _)| tracks.get(*track as usize))
                .map(|track| peak_acceleration(track, clip))
                .fold(0.0, f64::max)
        })
    }

    /// The clips that were added do not follow from the last ones: those of any layer, or only of
    /// the layers over the first.
    pub fn switch(&mut self, is_whole: bool, acceleration: f64, least_seconds: f64) {
        let bones = self.bones.iter();
        let switched = bones.map(|bone| is_whole || bone.was_overlaid || bone.is_overlaid());
        self.inertializer
            .switch(switched, acceleration, least_seconds);
    }

    /// Poses the nodes by the clips that were added. What no clip has set is left alone.
    pub fn finish(&mut self, graph: &mut Graph, dt: f64) {
        let poses = self.bones.iter().map(|bone| bone.pose);
        self.inertializer.step(poses, dt);
        for (bone, shown) in self.bones.iter_mut().zip(self.inertializer.shown()) {
            bone.was_overlaid = bone.is_overlaid();
            let is_set = std::mem::take(&mut bone.tallies).map(|tally| tally.layer != 0);
            let node = graph.try_get_node_mut(bone.node).ok();
            let Some(node) = node.filter(|_| is_set.contains(&true)) else {
                continue;
            };
            let transform = node.local_transform_mut();
            if is_set[0] {
                transform.set_position(to_engine(shown.position));
            }
            if is_set[1] {
                transform.set_rotation(rotation_to_engine(shown.rotation));
            }
            if is_set[2] {
                transform.set_scale(to_engine(bone.scale));
            }
        }
        for (node, value, _) in self.properties.drain(..) {
            if let (Ok(node), ValueBinding::Property { name, value_type }) =
                (graph.try_get_node_mut(node), &value.binding)
            {
                value.apply_to_object(node, name, *value_type);
            }
        }
    }
}

fn add_property(
    properties: &mut Vec<(Handle<Node>, BoundValue, Tally)>,
    (node, binding): (Handle<Node>, &ValueBinding),
    value: TrackValue,
    blend: &Blend,
) {
    let mut known = properties.iter();
    let place = known.position(|(own, known, _)| *own == node && known.binding == *binding);
    let place = place.unwrap_or_else(|| {
        let (binding, value) = (binding.clone(), value.clone());
        properties.push((node, BoundValue { binding, value }, Tally::default()));
        properties.len() - 1
    });
    let (_, known, tally) = &mut properties[place];
    known.value.blend_with(&value, tally.add(blend));
}

fn is_steady(track: &Track) -> bool {
    track.data_container().curves_ref().iter().all(|curve| {
        let keys = curve.keys();
        let is_straight = |key: &CurveKey| !matches!(key.kind, CurveKeyKind::Cubic { .. });
        keys.iter()
            .all(|key| is_straight(key) && (key.value - keys[0].value).abs() < STEADY)
    })
}

fn peak_acceleration(track: &Track, clip: &Animation) -> f64 {
    let steps = ((clip.length() / MEASURING_STEP) as usize).min(MOST_MEASURING_STEPS);
    let rotations = (0..=steps).map_while(|step| {
        let time = clip.time_slice().start + step as f32 * MEASURING_STEP;
        match track.data_container().fetch(time)? {
            TrackValue::UnitQuaternion(rotation) => Some(rotation),
            _ => None,
        }
    });
    let (mut last, mut spin, mut peak) = (None, None, 0.0_f32);
    for rotation in rotations {
        let Some(before) = last.replace(rotation) else {
            continue;
        };
        let now = (rotation / before).scaled_axis();
        let change = spin.replace(now).map_or(0.0, |spin| (now - spin).norm());
        peak = peak.max(change);
    }
    f64::from(peak / MEASURING_STEP.powi(2))
}
