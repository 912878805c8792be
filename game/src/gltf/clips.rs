//! A file's animations as the engine's clips.

use super::{
    accessor::Accessor,
    curves::{is_near, Key, Motion, Numbers},
    document::{damaged, index, items, Document},
    extensions::Omissions,
    limits,
    meshes::{shape_count, shapes_of, FULL_WEIGHT},
    tree::Tree,
};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashSet,
    generic_animation::{
        container::{TrackDataContainer, TrackValueKind},
        track::{Track, TrackBinding},
        value::{ValueBinding, ValueType},
    },
    scene::{animation::Animation, node::Node},
};
use gltf::{
    animation::Interpolation,
    json::{animation::Sampler, validation::Checked::Valid},
};
use serde::Deserialize;
use serde_json::Value;

/// The rounding that an export leaves in a track that holds a node at rest.
const AT_REST: f64 = 1e-6;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Property {
    Position,
    Rotation,
    Scale,
    Weight(usize),
}

/// The binding of a mesh's blend shape.
pub fn shape_property(index: usize) -> String {
    format!("blend_shapes[{index}].weight")
}

impl Property {
    fn track(self) -> Track {
        let (kind, binding) = match self {
            Self::Position => (TrackValueKind::Vector3, ValueBinding::Position),
            Self::Rotation => (TrackValueKind::UnitQuaternion, ValueBinding::Rotation),
            Self::Scale => (TrackValueKind::Vector3, ValueBinding::Scale),
            Self::Weight(shape) => {
                let (name, value_type) = (shape_property(shape).into(), ValueType::F32);
                (
                    TrackValueKind::Real,
                    ValueBinding::Property { name, value_type },
                )
            }
        };
        Track::new(TrackDataContainer::new(kind), binding)
    }
}

/// The engine's nodes for the file's.
pub(super) struct Targets {
    pub nodes: Vec<Handle<Node>>,
    /// For each node, those that draw its mesh.
    pub meshes: Vec<Vec<Handle<Node>>>,
}

struct Reader<'a> {
    document: &'a Document,
    tree: &'a Tree,
    targets: &'a Targets,
    /// What some clip takes from its rest.
    moved: FxHashSet<(usize, Property)>,
    key_count: u128,
}

struct Clip {
    seconds: f64,
    tracks: Vec<((usize, Property), Handle<Node>, Track)>,
}

/// A track that every clip leaves at rest is left out, so that a game can set that property itself.
pub(super) fn clips_of(
    document: &Document,
    tree: &Tree,
    targets: &Targets,
    omissions: &mut Omissions,
) -> Result<Vec<Animation>, String> {
    let mut reader = Reader {
        document,
        tree,
        targets,
        moved: FxHashSet::default(),
        key_count: 0,
    };
    let mut clips = Vec::new();
    for (number, json) in document.list("animations").iter().enumerate() {
        let name = json["name"]
            .as_str()
            .map_or(format!("Animation {number}"), String::from);
        let mut clip = Clip {
            seconds: 0.0,
            tracks: Vec::new(),
        };
        for channel in items(&json["channels"]) {
            let sampler = index(&channel["sampler"]).map(|number| &json["samplers"][number]);
            let sampler = sampler.and_then(|sampler| Sampler::deserialize(sampler).ok());
            let sampler = sampler.ok_or_else(|| damaged(format!("the clip \"{name}\"")))?;
            if !reader.add(&mut clip, &channel["target"], &sampler)? {
                omissions.add("animation of anything but nodes and blend shapes");
            }
        }
        clips.push((name, clip));
    }
    let animation = |(name, clip): (String, Clip)| {
        let mut animation = Animation::default();
        animation.set_name(name);
        animation.set_time_slice(0.0..clip.seconds as f32);
        for (property, node, track) in clip.tracks {
            if reader.moved.contains(&property) {
                animation.add_track_with_binding(TrackBinding::new(node), track);
            }
        }
        animation
    };
    Ok(clips.into_iter().map(animation).collect())
}

impl Reader<'_> {
    /// Returns false for a kind of target that the engine cannot move.
    fn add(&mut self, clip: &mut Clip, target: &Value, sampler: &Sampler) -> Result<bool, String> {
        let Some(node) = index(&target["node"]) else {
            return Ok(false);
        };
        let rest = self.tree.placements.get(node);
        let rest = rest.ok_or_else(|| damaged(format!("a clip's node {node}")))?;
        let properties = match target["path"].as_str() {
            Some("translation") => vec![(Property::Position, rest.position.extend(0.0).to_array())],
            Some("rotation") => vec![(Property::Rotation, rest.rotation.to_array())],
            Some("scale") => vec![(Property::Scale, rest.scale.extend(0.0).to_array())],
            Some("weights") => (shapes_of(self.document, node).into_iter().enumerate())
                .map(|(at, shape)| (Property::Weight(at), [shape.weight.into(), 0.0, 0.0, 0.0]))
                .collect(),
            _ => return Ok(false),
        };
        for (property, rest) in properties.into_iter().filter(|_| self.tree.is_kept[node]) {
            let (motion, keys) = self.keys(sampler, node, property)?;
            let left = u128::from(limits::KEYS.most).saturating_sub(self.key_count);
            let points = motion.points(keys, left as usize);
            let points = points.ok_or_else(|| limits::KEYS.refusal())?;
            let is_at_rest = |value: Numbers| {
                is_near(value, rest, AT_REST)
                    || motion.is_turn && is_near(value.map(|it| -it), rest, AT_REST)
            };
            if !points.iter().all(|(_, value)| is_at_rest(*value)) {
                self.moved.insert((node, property));
            }
            let handles = match property {
                _ if points.is_empty() => &[],
                Property::Weight(_) => &self.targets.meshes[node][..],
                _ => std::slice::from_ref(&self.targets.nodes[node]),
            };
            for handle in handles {
                let mut track = property.track();
                for (part, curve) in track
                    .data_container_mut()
                    .curves_mut()
                    .iter_mut()
                    .enumerate()
                {
                    *curve = motion.curve(&points, part, &mut self.key_count);
                }
                limits::KEYS.check(self.key_count as u64)?;
                clip.tracks.push(((node, property), *handle, track));
            }
            clip.seconds = points.iter().map(|it| it.0).fold(clip.seconds, f64::max);
        }
        Ok(true)
    }

    fn keys(
        &self,
        sampler: &Sampler,
        node: usize,
        property: Property,
    ) -> Result<(Motion, Vec<Key>), String> {
        let interpolation = match sampler.interpolation {
            Valid(known) => known,
            _ => Interpolation::Linear,
        };
        let (is_turn, is_spline) = (
            property == Property::Rotation,
            interpolation == Interpolation::CubicSpline,
        );
        let (shape, shapes) = match property {
            Property::Weight(shape) => (Some(shape), shape_count(self.document, node)),
            _ => (None, 1),
        };
        let times = Accessor::new(self.document, sampler.input.value(), 0)?;
        limits::KEYS.check(times.count as u64)?;
        // A spline has a slope before and after each value.
        let rows = if is_spline { 3 } else { 1 };
        let least = times.count.saturating_mul(rows * shapes);
        let mut values = Accessor::new(self.document, sampler.output.value(), least)?;
        if is_turn || shape.is_some() {
            values = values.normalized();
        }
        let row = |row: usize| match shape {
            Some(shape) => [
                FULL_WEIGHT * values.get::<1>(row * shapes + shape)[0],
                0.0,
                0.0,
                0.0,
            ],
            None => values.get(row),
        };
        let keys: Vec<_> = (0..times.count)
            .map(|at| Key {
                time: times.get::<1>(at)[0],
                value: row(at * rows + rows / 2),
                slopes: [0, 2].map(|side| {
                    if is_spline {
                        row(at * rows + side)
                    } else {
                        [0.0; 4]
                    }
                }),
            })
            .collect();
        let is_finite = |key: &Key| {
            let mut numbers = key.value.iter().chain(key.slopes.as_flattened());
            key.time.is_finite() && numbers.all(|number| number.is_finite())
        };
        if !keys.iter().all(is_finite) {
            return Err(damaged(format!(
                "a clip, which has NaN or infinity for node {node}"
            )));
        }
        Ok((
            Motion {
                interpolation,
                is_turn,
            },
            keys,
        ))
    }
}
