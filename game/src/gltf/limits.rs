//! How large a model may be. All of it is counted before anything is unpacked or built, so that a
//! small file which claims a great deal is refused at once.

use super::{
    document::{index, items, Document},
    extensions::INSTANCING,
};
use serde_json::Value;

/// The most that a model may have of something.
pub struct Limit {
    /// The count that is still allowed.
    pub most: u64,
    /// The same in words.
    words: &'static str,
}

const fn limit(most: u64, words: &'static str) -> Limit {
    Limit { most, words }
}

/// Of a file with its parts, and again once it is unpacked.
pub const BYTES: Limit = limit(512 << 20, "512 MB");
/// With each instance as one.
pub const NODES: Limit = limit(200_000, "200,000 objects");
/// With each mesh counted once.
pub const TRIANGLES: Limit = limit(5_000_000, "5 million triangles");
/// Each is one number at one time.
pub const KEYS: Limit = limit(20_000_000, "20 million numbers in its clips");
/// Each is one vertex of one blend shape.
pub const SHAPE_VERTICES: Limit = limit(50_000_000, "50 million vertices in its blend shapes");
/// Of all textures together.
pub const PIXELS: Limit = limit(400_000_000, "400 million pixels in its textures");
/// Of one texture.
pub const TEXTURE_SIDE: Limit = limit(16_384, "16,384 pixels along a texture's side");
/// Of the memory that reading an FBX or OBJ file takes.
pub const UNPACKED: Limit = limit(1 << 30, "1 GB of unpacked data");
const SURFACES: Limit = limit(200_000, "200,000 surfaces");
const PLACED_TRIANGLES: Limit = limit(20_000_000, "20 million triangles with all copies");
const PARSED_JSON: Limit = limit(1 << 30, "1 GB of parsed JSON");

impl Limit {
    /// Fails with the message for a model that has too much.
    pub fn check(&self, count: u64) -> Result<(), String> {
        if count > self.most {
            return Err(self.refusal());
        }
        Ok(())
    }

    /// The message for a model that has too much.
    pub fn refusal(&self) -> String {
        format!("a model may have {} at most. Export less of it", self.words)
    }
}

/// An object that takes a few bytes of text takes hundreds in memory.
pub(super) fn check_json(text: &[u8]) -> Result<(), String> {
    let memory = |byte: &u8| match byte {
        b'{' => 640,
        b'[' => 128,
        b',' => 64,
        _ => 0,
    };
    PARSED_JSON.check(text.iter().map(memory).sum())
}

/// Checks all but the textures, by the counts that the JSON states.
pub fn check(document: &Document) -> Result<(), String> {
    let count = |accessor: &Value| document.at("accessors", accessor)["count"].as_u64();
    let count = |accessor: &Value| count(accessor).map(|count| count.min(u32::MAX.into()));
    // For each mesh: its surfaces, its triangles and its blend shapes.
    let mut meshes = Vec::new();
    let (mut all_triangles, mut shape_vertices) = (0, 0);
    for mesh in document.list("meshes") {
        let (primitives, mut triangles, mut shapes) = (items(&mesh["primitives"]), 0, 0);
        for primitive in primitives {
            let vertices = count(&primitive["attributes"]["POSITION"]).unwrap_or(0);
            let corners = count(&primitive["indices"]).unwrap_or(vertices);
            let is_strip = index(&primitive["mode"]).is_some_and(|mode| mode > 4);
            let own = if is_strip { corners } else { corners / 3 };
            let is_flat = primitive["attributes"]["NORMAL"].is_null();
            let targets = items(&primitive["targets"]).len() as u64;
            shape_vertices += targets
                * if is_flat {
                    3 * own
                } else {
                    vertices.min(3 * own)
                };
            SHAPE_VERTICES.check(shape_vertices)?;
            triangles += own;
            shapes = targets.max(shapes);
        }
        all_triangles += triangles;
        TRIANGLES.check(all_triangles)?;
        meshes.push((primitives.len() as u64, triangles, shapes));
    }
    let (mut nodes, mut surfaces, mut placed, mut weights) = (0, 0, 0, 0);
    for node in document.list("nodes") {
        let lists = node["extensions"][INSTANCING]["attributes"].as_object();
        let copies = lists.and_then(|lists| lists.values().flat_map(count).max());
        let copies = copies.unwrap_or(1).max(1);
        let mesh = index(&node["mesh"]).and_then(|mesh| meshes.get(mesh));
        let (own_surfaces, triangles, shapes) = mesh.copied().unwrap_or_default();
        nodes += copies;
        NODES.check(nodes)?;
        surfaces += copies * own_surfaces;
        SURFACES.check(surfaces)?;
        placed += copies * triangles;
        PLACED_TRIANGLES.check(placed)?;
        weights += copies * shapes;
        KEYS.check(weights)?;
    }
    let mut keys = 0;
    for clip in document.list("animations") {
        for channel in items(&clip["channels"]) {
            let sampler = index(&channel["sampler"]).map(|number| &clip["samplers"][number]);
            let width = match channel["target"]["path"].as_str() {
                Some("weights") => 1,
                Some("rotation") => 4,
                _ => 3,
            };
            keys += width * sampler.and_then(|it| count(&it["output"])).unwrap_or(0);
            KEYS.check(keys)?;
        }
    }
    Ok(())
}
