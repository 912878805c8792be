//! Writes a puppet as glTF.

use super::puppet::{corners, Puppet, Vec3, SIDES};
use fyrox::core::algebra::Matrix4;
use serde_json::{json, Value};

pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    /// With a skin its boxes are skinned to its bones, but for those of swords and shields.
    pub fn of(puppet: &Puppet, has_skin: bool) -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "materials": [{}], "animations": [],
            "nodes": [], "meshes": [], "accessors": [], "bufferViews": [],
        });
        let mut file = Self {
            json,
            buffer: Vec::new(),
        };
        let (mut places, mut skinned) = (Vec::<Vec3>::new(), Vec::new());
        for (index, bone) in puppet.bones.iter().enumerate() {
            let position = bone.position * puppet.unit;
            places.push(
                bone.parent
                    .map_or(position, |parent| places[parent] + position),
            );
            let children =
                (0..puppet.bones.len()).filter(|child| puppet.bones[*child].parent == Some(index));
            let above = bone
                .parent
                .map(|parent| puppet.bones[parent].axes.inverse());
            let above = above.unwrap_or_default();
            let (position, turn) = (above * position, above * bone.axes);
            let mut node = json!({"name": bone.name, "translation": position.as_slice(), "rotation": turn.coords.as_slice(), "children": children.collect::<Vec<_>>()});
            if let Some(corners) = bone.half.map(|half| corners(half * puppet.unit)) {
                if has_skin && !bone.name.contains("Sword") && !bone.name.contains("Shield") {
                    skinned.push(
                        file.primitive(corners.map(|corner| corner + places[index]), Some(index)),
                    );
                } else {
                    let primitive = file.primitive(corners, None);
                    node["mesh"] = file
                        .push("meshes", json!({"primitives": [primitive]}))
                        .into();
                }
            }
            file.push("nodes", node);
        }
        file.push(
            "nodes",
            json!({"name": "Armature", "rotation": puppet.turn.coords.as_slice(), "children": [0]}),
        );
        if has_skin {
            let inverses = places
                .iter()
                .zip(&puppet.bones)
                .map(|(place, bone)| {
                    bone.axes.inverse().to_homogeneous() * Matrix4::new_translation(&-place)
                })
                .flat_map(|inverse| inverse.data.0.concat());
            let inverses = file.floats("MAT4", 16, inverses.collect());
            file.json["skins"] = json!([{"joints": (0..places.len()).collect::<Vec<_>>(), "inverseBindMatrices": inverses}]);
            let mesh = file.push("meshes", json!({"primitives": skinned}));
            file.push("nodes", json!({"name": "Body", "mesh": mesh, "skin": 0}));
        }
        for clip in &puppet.clips {
            let (mut samplers, mut channels) = (Vec::new(), Vec::new());
            for node in 0..puppet.bones.len() {
                let keys = puppet.keys(clip, node);
                let input = file.floats("SCALAR", 1, keys.iter().map(|key| key.0).collect());
                let output = file.floats(
                    "VEC3",
                    3,
                    keys.iter().flat_map(|key| key.1.data.0[0]).collect(),
                );
                samplers.push(json!({"input": input, "output": output}));
                channels.push(
                    json!({"sampler": node, "target": {"node": node, "path": "translation"}}),
                );
            }
            file.push(
                "animations",
                json!({"name": clip.name, "samplers": samplers, "channels": channels}),
            );
        }
        file
    }

    fn push(&mut self, list: &str, entry: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    fn add(&mut self, mut accessor: Value, bytes: Vec<u8>) -> usize {
        accessor["bufferView"] = self
            .push(
                "bufferViews",
                json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()}),
            )
            .into();
        self.buffer.extend(bytes);
        self.push("accessors", accessor)
    }

    fn floats(&mut self, kind: &str, width: usize, numbers: Vec<f32>) -> usize {
        let ends = |pick: fn(f32, f32) -> f32| -> Vec<_> {
            (0..width)
                .map(|axis| {
                    numbers
                        .iter()
                        .copied()
                        .skip(axis)
                        .step_by(width)
                        .reduce(pick)
                })
                .collect()
        };
        let accessor = json!({"componentType": 5126, "type": kind, "count": numbers.len() / width, "min": ends(f32::min), "max": ends(f32::max)});
        self.add(
            accessor,
            numbers
                .iter()
                .flat_map(|number| number.to_le_bytes())
                .collect(),
        )
    }

    fn primitive(&mut self, corners: [Vec3; 8], joint: Option<usize>) -> Value {
        let order = SIDES
            .into_iter()
            .flat_map(|[a, b, c, d]| [a, b, c, a, c, d]);
        let positions = self.floats(
            "VEC3",
            3,
            order.flat_map(|corner| corners[corner].data.0[0]).collect(),
        );
        let mut attributes = json!({"POSITION": positions, "NORMAL": self.floats("VEC3", 3, [0.0, 1.0, 0.0].repeat(36))});
        if let Some(joint) = joint {
            attributes["WEIGHTS_0"] = self
                .floats("VEC4", 4, [1.0, 0.0, 0.0, 0.0].repeat(36))
                .into();
            let joints = json!({"componentType": 5121, "type": "VEC4", "count": 36});
            attributes["JOINTS_0"] = self.add(joints, [joint as u8, 0, 0, 0].repeat(36)).into();
        }
        json!({"attributes": attributes, "material": 0})
    }

    /// A .gltf file whose buffer is at `uri`.
    pub fn text(&self, uri: Option<&str>) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.buffer.len()}]);
        uri.inspect(|uri| json["buffers"][0]["uri"] = json!(uri));
        json.to_string().into_bytes()
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut text = self.text(None);
        text.resize(text.len().next_multiple_of(4), b' ');
        let chunk =
            |kind: &[u8], bytes: &[u8]| [&(bytes.len() as u32).to_le_bytes(), kind, bytes].concat();
        let chunks = [chunk(b"JSON", &text), chunk(b"BIN\0", &self.buffer)].concat();
        [
            &b"glTF\x02\0\0\0"[..],
            &(12 + chunks.len() as u32).to_le_bytes(),
            &chunks,
        ]
        .concat()
    }
}
