//! Packs a primitive's geometry and blend shapes as the engine draws them.

use super::{
    accessor::Accessor,
    document::Document,
    geometry::{Geometry, Vertex},
};
use bytemuck::{bytes_of, cast_slice};
use fyrox::{
    asset::untyped::ResourceKind,
    core::{math::TriangleDefinition, uuid::Uuid},
    fxhash::FxHashMap,
    material::shader::ShaderDefinition,
    resource::texture::{TextureKind, TexturePixelKind, TextureResource, TextureResourceExtension},
    scene::mesh::{
        buffer::{
            BytesStorage, TriangleBuffer, VertexAttributeDataType as Kind,
            VertexAttributeDescriptor, VertexAttributeUsage as Usage, VertexBuffer,
        },
        surface::{BlendShape, BlendShapesContainer, SurfaceData, SurfaceResource},
    },
};
use gltf::json::mesh::MorphTarget;
use half::f16;

const MOST_JOINTS: usize = ShaderDefinition::MAX_BONE_MATRICES;
pub(super) const MOST_SHAPES: usize = 4 * ShaderDefinition::MAX_BLEND_SHAPE_WEIGHT_GROUPS;
/// How many vertices a row of the blend shapes' texture has.
const ROW: usize = 512;

/// As much of a primitive as can be drawn at once.
pub(super) struct Batch {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
    /// The skin's joints that its vertices count among.
    pub joints: Vec<u32>,
    has_second_uvs: bool,
}

/// One, unless the skin has more joints than the engine draws with.
pub(super) fn batches(geometry: Geometry, joint_count: usize) -> Vec<Batch> {
    let empty = || Batch {
        vertices: Vec::new(),
        triangles: Vec::new(),
        joints: Vec::new(),
        has_second_uvs: geometry.has_second_uvs,
    };
    let joint_count = if geometry.is_skinned { joint_count } else { 0 };
    let mut batch = empty();
    if joint_count <= MOST_JOINTS {
        (batch.vertices, batch.triangles) = (geometry.vertices, geometry.triangles);
        batch.joints.extend(0..joint_count as u32);
        return vec![batch];
    }
    let mut batches = Vec::new();
    let (mut places, mut slots) = (FxHashMap::default(), FxHashMap::default());
    for triangle in &geometry.triangles {
        // A triangle brings twelve joints at most.
        if batch.joints.len() + 12 > MOST_JOINTS {
            batches.push(std::mem::replace(&mut batch, empty()));
            places.clear();
            slots.clear();
        }
        let corners = triangle.map(|corner| {
            *places.entry(corner).or_insert_with(|| {
                let mut vertex = geometry.vertices[corner as usize];
                vertex.joints = vertex.joints.map(|joint| {
                    *slots.entry(joint).or_insert_with(|| {
                        batch.joints.push(joint);
                        batch.joints.len() as u32 - 1
                    })
                });
                batch.vertices.push(vertex);
                batch.vertices.len() as u32 - 1
            })
        });
        batch.triangles.push(corners);
    }
    batches.push(batch);
    batches
}

impl Batch {
    /// The engine draws a mirrored mesh inside out, unless its triangles are wound the other way.
    pub fn data(&self, is_mirrored: bool, shapes: Option<BlendShapesContainer>) -> SurfaceResource {
        let wound = |[a, b, c]: [u32; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] };
        let triangles = self
            .triangles
            .iter()
            .map(|it| TriangleDefinition(wound(*it)));
        let mut data = SurfaceData::new(
            self.vertex_buffer(),
            TriangleBuffer::new(triangles.collect()),
        );
        data.blend_shapes_container = shapes;
        // An external one is not saved with the scenes that show it.
        SurfaceResource::new_ok(Uuid::new_v4(), ResourceKind::External, data)
    }

    /// All but the colour are where the engine's own shaders look for them.
    fn vertex_buffer(&self) -> VertexBuffer {
        let is_skinned = !self.joints.is_empty();
        let layout = [
            (true, Usage::Position, Kind::F32, 3, 0),
            (true, Usage::TexCoord0, Kind::F32, 2, 1),
            (true, Usage::Normal, Kind::F32, 3, 2),
            (true, Usage::Tangent, Kind::F32, 4, 3),
            (true, Usage::Color, Kind::U16, 4, 7),
            (is_skinned, Usage::BoneWeight, Kind::F32, 4, 4),
            (is_skinned, Usage::BoneIndices, Kind::U8, 4, 5),
            (self.has_second_uvs, Usage::TexCoord1, Kind::F32, 2, 6),
        ];
        let layout = layout.into_iter().filter(|attribute| attribute.0);
        let layout =
            layout.map(
                |(_, usage, data_type, size, shader_location)| VertexAttributeDescriptor {
                    usage,
                    data_type,
                    size,
                    divisor: 0,
                    shader_location,
                    normalized: usage == Usage::Color,
                },
            );
        // Words, since the engine reads floats from these bytes in place.
        let mut words: Vec<u32> = Vec::new();
        for vertex in &self.vertices {
            for floats in [
                &vertex.position[..],
                &vertex.uvs[0],
                &vertex.normal,
                &vertex.tangent,
            ] {
                words.extend_from_slice(cast_slice(floats));
            }
            words.extend(bytemuck::cast::<_, [u32; 2]>(vertex.color));
            if is_skinned {
                words.extend_from_slice(cast_slice(&vertex.weights));
                words.push(u32::from_ne_bytes(vertex.joints.map(|joint| joint as u8)));
            }
            if self.has_second_uvs {
                words.extend_from_slice(cast_slice(&vertex.uvs[1]));
            }
        }
        words.shrink_to_fit();
        let (layout, bytes): (Vec<_>, _) = (layout.collect(), BytesStorage::new(words));
        VertexBuffer::new_with_layout(&layout, self.vertices.len(), bytes)
            .expect("each vertex was written as the layout has it")
    }

    /// A layer for each shape, with three texels for each vertex. `source_count` is the geometry's.
    pub fn blend_shapes(
        &self,
        document: &Document,
        (targets, source_count): (&[MorphTarget], usize),
        shapes: &[BlendShape],
    ) -> Result<Option<BlendShapesContainer>, String> {
        if shapes.is_empty() {
            return Ok(None);
        }
        let width = self.vertices.len().min(ROW);
        let height = self.vertices.len().div_ceil(width);
        let texel = size_of::<[f16; 3]>();
        let layer = width * height * 3 * texel;
        let mut bytes = vec![0; layer * shapes.len()];
        for (target, layer) in targets.iter().zip(bytes.chunks_mut(layer)) {
            let lists = [target.positions, target.normals, target.tangents];
            for (column, list) in lists.into_iter().enumerate() {
                let Some(list) = list else { continue };
                let offsets = Accessor::new(document, list.value(), source_count)?;
                let texels = layer.chunks_mut(texel).skip(column).step_by(3);
                for (vertex, texel) in self.vertices.iter().zip(texels) {
                    let offset = offsets.get::<3>(vertex.source as usize);
                    texel.copy_from_slice(bytes_of(&offset.map(|it| f16::from_f64(it).to_bits())));
                }
            }
        }
        let kind = TextureKind::Volume {
            width: 3 * width as u32,
            height: height as u32,
            depth: shapes.len() as u32,
        };
        let (id, pixels) = (Uuid::new_v4(), TexturePixelKind::RGB16F);
        Ok(Some(BlendShapesContainer {
            blend_shapes: shapes.to_vec(),
            blend_shape_storage: TextureResource::from_bytes(
                id,
                kind,
                pixels,
                bytes,
                ResourceKind::Embedded,
            ),
        }))
    }
}
