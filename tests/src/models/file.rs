//! Makes glTF files of boxes.

use serde_json::{json, Value};

/// Tests change its parts to give it a quirk.
pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Default for Gltf {
    fn default() -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "materials": [{}],
            "nodes": [], "meshes": [], "accessors": [], "bufferViews": [],
        });
        let buffer = Vec::new();
        Self { json, buffer }
    }
}

impl Gltf {
    /// Adds to a top-level list, and returns the entry's index.
    pub fn push(&mut self, list: &str, entry: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    fn accessor(&mut self, mut accessor: Value, bytes: Vec<u8>) -> usize {
        accessor["bufferView"] = self.view(&bytes).into();
        self.push("accessors", accessor)
    }

    /// Adds an accessor of a type such as "VEC3".
    pub fn floats<const N: usize>(&mut self, shape: &str, elements: &[[f32; N]]) -> usize {
        let bytes = elements
            .as_flattened()
            .iter()
            .flat_map(|it| it.to_le_bytes());
        self.accessor(
            json!({"componentType": 5126, "type": shape, "count": elements.len()}),
            bytes.collect(),
        )
    }

    pub fn shorts<const N: usize>(&mut self, shape: &str, elements: &[[u16; N]]) -> usize {
        let bytes = elements
            .as_flattened()
            .iter()
            .flat_map(|it| it.to_le_bytes());
        self.accessor(
            json!({"componentType": 5123, "type": shape, "count": elements.len()}),
            bytes.collect(),
        )
    }

    pub fn clip(&mut self, name: &str) -> usize {
        if self.json["animations"].is_null() {
            self.json["animations"] = json!([]);
        }
        self.push(
            "animations",
            json!({"name": name, "channels": [], "samplers": []}),
        )
    }

    pub fn channel<const N: usize>(
        &mut self,
        clip: usize,
        (node, path, interpolation): (usize, &str, &str),
        times: &[f32],
        values: &[[f32; N]],
    ) {
        let input = self.floats("SCALAR", times.as_chunks::<1>().0);
        let output = self.floats(["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1], values);
        let clip = &mut self.json["animations"][clip];
        let samplers = clip["samplers"].as_array_mut().unwrap();
        samplers.push(json!({"input": input, "output": output, "interpolation": interpolation}));
        let channel =
            json!({"sampler": samplers.len() - 1, "target": {"node": node, "path": path}});
        clip["channels"].as_array_mut().unwrap().push(channel);
    }

    /// Adds the mesh of a box between two corners.
    pub fn mesh(&mut self, min: [f32; 3], max: [f32; 3]) -> usize {
        let corners = |low: [f32; 3], high: [f32; 3]| {
            let corner = |bits: usize| [0, 1, 2].map(|axis| [low, high][bits >> axis & 1][axis]);
            (0..8).flat_map(corner).flat_map(f32::to_le_bytes).collect()
        };
        let mut vectors = json!({"componentType": 5126, "type": "VEC3", "count": 8});
        let normals = self.accessor(vectors.clone(), corners([-0.577; 3], [0.577; 3]));
        (vectors["min"], vectors["max"]) = (json!(min), json!(max));
        let positions = self.accessor(vectors, corners(min, max));
        let sides: [[u16; 4]; 6] = [
            [0, 4, 6, 2],
            [1, 3, 7, 5],
            [0, 1, 5, 4],
            [2, 6, 7, 3],
            [0, 2, 3, 1],
            [4, 5, 7, 6],
        ];
        let faces = sides
            .into_iter()
            .flat_map(|[a, b, c, d]| [a, b, c, a, c, d]);
        let indices = self.shorts("SCALAR", &faces.map(|corner| [corner]).collect::<Vec<_>>());
        let attributes = json!({"POSITION": positions, "NORMAL": normals});
        let primitive = json!({"attributes": attributes, "indices": indices, "material": 0});
        self.push("meshes", json!({"primitives": [primitive]}))
    }

    /// Adds an object that is a box between two corners, and returns its node.
    pub fn block(&mut self, name: &str, min: [f32; 3], max: [f32; 3]) -> usize {
        let mesh = self.mesh(min, max);
        self.push("nodes", json!({"name": name, "mesh": mesh}))
    }

    /// A .gltf file whose buffer is at `uri`.
    pub fn text(&self, uri: &str) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"uri": uri, "byteLength": self.buffer.len()}]);
        json.to_string().into_bytes()
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.buffer.len()}]);
        let mut text = json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let length = 28 + text.len() + self.buffer.len();
        let head = [*b"glTF", word(2), word(length), word(text.len()), *b"JSON"].concat();
        let middle = [word(self.buffer.len()), *b"BIN\0"].concat();
        [head, text, middle, self.buffer.clone()].concat()
    }
}
