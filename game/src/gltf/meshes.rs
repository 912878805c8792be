//! A file's meshes as the engine's surfaces. Nodes that have one mesh share its data.

use super::{
    document::{damaged, items, Document},
    extensions::Omissions,
    geometry::{Geometry, Needs},
    limits,
    material::Look,
    surfaces::{batches, MOST_SHAPES},
    textures::Textures,
};
use fyrox::{
    fxhash::FxHashMap,
    scene::mesh::surface::{BlendShape, SurfaceResource},
};
use gltf::{
    json::{self, validation::Checked::Valid},
    mesh::Semantic,
};
use serde_json::{json, Value};

/// What the engine has for a blend shape that is fully on.
pub(super) const FULL_WEIGHT: f64 = 100.0;
/// The linear colour of a surface that has no material, as a new object in Blender has none.
const GREY: f64 = 0.32;

/// One surface, but for its bones.
pub(super) struct Submesh {
    pub data: SurfaceResource,
    pub look: Look,
    /// Which of the skin's joints are its bones.
    pub joints: Vec<u32>,
}

/// All that makes a difference to a mesh's data.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Use {
    pub mesh: usize,
    pub is_mirrored: bool,
    /// How many its skin has, or 0.
    pub joints: usize,
}

pub(super) struct Meshes<'a> {
    document: &'a Document,
    textures: Textures<'a>,
    /// By material. Those with none are told apart by whether their vertices have colours.
    looks: FxHashMap<Result<usize, bool>, Look>,
    parts: FxHashMap<Use, Vec<Submesh>>,
    triangle_count: u64,
    shape_vertex_count: u64,
}

impl<'a> Meshes<'a> {
    pub fn of(document: &'a Document) -> Result<Self, String> {
        Ok(Self {
            document,
            textures: Textures::of(document)?,
            looks: FxHashMap::default(),
            parts: FxHashMap::default(),
            triangle_count: 0,
            shape_vertex_count: 0,
        })
    }

    pub fn parts(
        &mut self,
        how: Use,
        shapes: &[BlendShape],
        omissions: &mut Omissions,
    ) -> Result<&[Submesh], String> {
        if !self.parts.contains_key(&how) {
            let parts = self.build(how, shapes, omissions)?;
            self.parts.insert(how, parts);
        }
        Ok(&self.parts[&how])
    }

    fn build(
        &mut self,
        how: Use,
        shapes: &[BlendShape],
        omissions: &mut Omissions,
    ) -> Result<Vec<Submesh>, String> {
        let mesh: json::Mesh = self.document.get("meshes", how.mesh)?;
        let (mut parts, mut later) = (Vec::new(), Vec::new());
        for primitive in &mesh.primitives {
            let look = self.look(primitive, omissions)?;
            let needs = Needs {
                uv_sets: look.uv_sets,
                normal_uvs: look.normal_uvs,
                joints: how.joints,
            };
            let Some(geometry) = Geometry::of(self.document, primitive, needs, omissions)? else {
                continue;
            };
            // A mesh is built again for each way that it is used.
            self.triangle_count += geometry.triangles.len() as u64;
            self.shape_vertex_count += geometry.vertices.len() as u64 * shapes.len() as u64;
            limits::TRIANGLES.check(self.triangle_count)?;
            limits::SHAPE_VERTICES.check(self.shape_vertex_count)?;
            let targets = (
                primitive.targets.as_deref().unwrap_or_default(),
                geometry.source_count,
            );
            if targets.0.len() > MOST_SHAPES {
                omissions.add(format!("blend shapes past a mesh's first {MOST_SHAPES}"));
            }
            for (at, batch) in batches(geometry, how.joints).into_iter().enumerate() {
                let shapes = batch.blend_shapes(self.document, targets, shapes)?;
                // A scene that changes a surface knows it by its primitive's place.
                let list = if at == 0 { &mut parts } else { &mut later };
                list.push(Submesh {
                    data: batch.data(how.is_mirrored, shapes),
                    look: look.clone(),
                    joints: batch.joints,
                });
            }
        }
        parts.append(&mut later);
        Ok(parts)
    }

    fn look(
        &mut self,
        primitive: &json::mesh::Primitive,
        omissions: &mut Omissions,
    ) -> Result<Look, String> {
        let has_colors = primitive
            .attributes
            .contains_key(&Valid(Semantic::Colors(0)));
        let key = primitive.material.map(|it| it.value()).ok_or(has_colors);
        if !self.looks.contains_key(&key) {
            let shade = if has_colors { 1.0 } else { GREY };
            let factors = json!({"baseColorFactor": [shade, shade, shade, 1], "metallicFactor": 0});
            let plain = json!({"pbrMetallicRoughness": factors});
            let json = match key {
                Ok(number) => (self.document.list("materials").get(number))
                    .ok_or_else(|| damaged(format!("material {number}")))?,
                Err(_) => &plain,
            };
            let look = Look::of(self.document, json, &mut self.textures, omissions)?;
            self.looks.insert(key, look);
        }
        Ok(self.looks[&key].clone())
    }
}

fn mesh_of(document: &Document, node: usize) -> &Value {
    document.at("meshes", &document.json["nodes"][node]["mesh"])
}

/// How many blend shapes the file has for a node's mesh.
pub(super) fn shape_count(document: &Document, node: usize) -> usize {
    let primitives = items(&mesh_of(document, node)["primitives"]).iter();
    (primitives.map(|it| items(&it["targets"]).len()).max()).unwrap_or(0)
}

/// Those of them that the engine can draw, with the weights that they start at.
pub(super) fn shapes_of(document: &Document, node: usize) -> Vec<BlendShape> {
    let mesh = mesh_of(document, node);
    let weights = document.json["nodes"][node]
        .get("weights")
        .unwrap_or(&mesh["weights"]);
    let shape = |at: usize| BlendShape {
        name: (mesh["extras"]["targetNames"][at].as_str()).map_or(at.to_string(), String::from),
        weight: (FULL_WEIGHT * weights[at].as_f64().unwrap_or(0.0)) as f32,
    };
    (0..shape_count(document, node).min(MOST_SHAPES))
        .map(shape)
        .collect()
}
