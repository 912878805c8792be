//! The triangles and vertices of one primitive, with the normals and tangents that it lacks.

use super::{
    accessor::Accessor,
    document::{damaged, Document},
    extensions::Omissions,
    limits,
};
use fyrox::fxhash::FxHashMap;
use gltf::{
    json::{mesh::Primitive, validation::Checked::Valid},
    mesh::{Mode, Semantic},
};
use smallvec::SmallVec;
use surefoot_core::math::Vec3;

/// The engine moves a vertex by four joints. To lose less than this share of its weight is not seen.
const UNSEEN_WEIGHT: f64 = 0.05;
/// How many sets of four joints are looked at for the heaviest.
const JOINT_SETS: u32 = 8;

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    /// Its index in the file.
    pub source: u32,
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub tangent: [f32; 4],
    pub uvs: [[f32; 2]; 2],
    pub color: [u16; 4],
    pub joints: [u32; 4],
    pub weights: [f32; 4],
}

pub(super) struct Geometry {
    /// Only those that a triangle has: primitives often share one long list.
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
    /// How many vertices the file has for it.
    pub source_count: usize,
    pub has_second_uvs: bool,
    pub is_skinned: bool,
}

/// What a primitive's material and node ask of it.
#[derive(Clone, Copy)]
pub(super) struct Needs {
    /// The file's sets that become the first and the second.
    pub uv_sets: [u32; 2],
    /// Which of those two the normal map uses.
    pub normal_uvs: usize,
    /// How many the skin has, or 0.
    pub joints: usize,
}

struct Attributes<'a> {
    positions: Accessor<'a>,
    normals: Option<Accessor<'a>>,
    tangents: Option<Accessor<'a>>,
    uvs: [Option<Accessor<'a>>; 2],
    colors: Option<Accessor<'a>>,
    /// Joints and their weights.
    influences: Vec<(Accessor<'a>, Accessor<'a>)>,
}

impl<'a> Attributes<'a> {
    fn of(
        document: &'a Document,
        primitive: &Primitive,
        needs: Needs,
    ) -> Result<Option<Self>, String> {
        let find = |semantic, least| {
            let number = primitive.attributes.get(&Valid(semantic));
            (number.map(|it| Accessor::new(document, it.value(), least))).transpose()
        };
        let Some(positions) = find(Semantic::Positions, 0)? else {
            return Ok(None);
        };
        let find = |semantic| find(semantic, positions.count);
        let mut influences = Vec::new();
        for set in (0..JOINT_SETS).filter(|_| needs.joints > 0) {
            let weights = find(Semantic::Weights(set))?.map(Accessor::normalized);
            influences.extend(find(Semantic::Joints(set))?.zip(weights));
        }
        let [first, second] = needs.uv_sets.map(|set| find(Semantic::TexCoords(set)));
        Ok(Some(Self {
            normals: find(Semantic::Normals)?,
            tangents: find(Semantic::Tangents)?,
            uvs: [first?, second?],
            colors: find(Semantic::Colors(0))?.map(Accessor::normalized),
            influences,
            positions,
        }))
    }

    /// With the share of its weight that it loses.
    fn vertex(&self, source: u32, joint_count: usize) -> (Vertex, f64) {
        fn read<const N: usize>(list: Option<&Accessor>, at: usize) -> [f32; N] {
            list.map_or([0.0; N], |list| list.get(at).map(|number| number as f32))
        }
        let at = source as usize;
        let color = self.colors.as_ref().map_or([1.0; 4], |colors| {
            let [red, green, blue, alpha] = colors.get(at);
            [red, green, blue, if colors.width < 4 { 1.0 } else { alpha }]
        });
        let mut vertex = Vertex {
            source,
            position: read(Some(&self.positions), at),
            normal: read(self.normals.as_ref(), at),
            tangent: read(self.tangents.as_ref(), at),
            uvs: [0, 1].map(|set| read(self.uvs[set].as_ref(), at)),
            // The shader takes pure black for a mesh with no colours.
            color: color.map(|share| (share * f64::from(u16::MAX)).round().max(1.0) as u16),
            joints: [0; 4],
            weights: [1.0, 0.0, 0.0, 0.0],
        };
        let mut pulls = SmallVec::<[(f64, f64); 8]>::new();
        for (joints, weights) in &self.influences {
            let all = joints.get::<4>(at).into_iter().zip(weights.get::<4>(at));
            pulls.extend(all.filter(|(joint, weight)| {
                *weight > 0.0 && weight.is_finite() && (0.0..joint_count as f64).contains(joint)
            }));
        }
        if pulls.len() > 4 {
            pulls.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
        let kept: f64 = pulls.iter().take(4).map(|pull| pull.1).sum();
        let lost: f64 = pulls.iter().skip(4).map(|pull| pull.1).sum();
        for (slot, (joint, weight)) in pulls.into_iter().take(4).enumerate() {
            (vertex.joints[slot], vertex.weights[slot]) = (joint as u32, (weight / kept) as f32);
        }
        (vertex, lost / (kept + lost))
    }
}

impl Geometry {
    /// None for a primitive that has no triangles.
    pub fn of(
        document: &Document,
        primitive: &Primitive,
        needs: Needs,
        omissions: &mut Omissions,
    ) -> Result<Option<Self>, String> {
        let Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) =
            primitive.mode
        else {
            omissions.add("points and lines");
            return Ok(None);
        };
        let Some(attributes) = Attributes::of(document, primitive, needs)? else {
            return Ok(None);
        };
        let source_count = attributes.positions.count;
        let mut triangles = triangles_of(document, primitive, mode, source_count)?;
        let (mut vertices, mut places) = (Vec::new(), FxHashMap::default());
        for corner in triangles.as_flattened_mut() {
            let source = *corner;
            *corner = *places.entry(source).or_insert_with(|| {
                let (vertex, lost) = attributes.vertex(source, needs.joints);
                if lost > UNSEEN_WEIGHT {
                    omissions.add("joints past the four heaviest of a vertex");
                }
                vertices.push(vertex);
                vertices.len() as u32 - 1
            });
        }
        let mut geometry = Self {
            vertices,
            triangles,
            source_count,
            has_second_uvs: attributes.uvs[1].is_some(),
            is_skinned: !attributes.influences.is_empty(),
        };
        if attributes.normals.is_none() {
            geometry.unshare();
        }
        geometry.supply_normals();
        if attributes.normals.is_none() || attributes.tangents.is_none() {
            geometry.work_out_tangents(needs.normal_uvs);
        }
        geometry
            .vertices
            .iter_mut()
            .for_each(Vertex::square_tangent);
        Ok(Some(geometry).filter(|it| !it.triangles.is_empty()))
    }

    /// Gives each corner a vertex of its own, for flat shading.
    fn unshare(&mut self) {
        let corners = self.triangles.as_flattened_mut().iter_mut().zip(0..);
        let own =
            corners.map(|(corner, place)| self.vertices[std::mem::replace(corner, place) as usize]);
        self.vertices = own.collect();
    }

    /// A vertex whose normal is missing or has no length takes that of a face.
    fn supply_normals(&mut self) {
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|corner| wide(self.vertices[corner as usize].position));
            for corner in triangle {
                let normal = &mut self.vertices[*corner as usize].normal;
                let of_face = || (b - a).cross(c - a).normalize_or(Vec3::Y);
                *normal = narrow(wide(*normal).try_normalize().unwrap_or_else(of_face));
            }
        }
    }

    /// Where a texture is mirrored, a vertex on the seam becomes two.
    fn work_out_tangents(&mut self, set: usize) {
        self.vertices
            .iter_mut()
            .for_each(|it| it.tangent = [0.0; 4]);
        let mut twins = FxHashMap::default();
        for triangle in &mut self.triangles {
            let [a, b, c] = triangle.map(|corner| self.vertices[corner as usize]);
            let edge = |to: Vertex| {
                let [u, v] = [0, 1].map(|axis| f64::from(to.uvs[set][axis] - a.uvs[set][axis]));
                (wide(to.position) - wide(a.position), u, v)
            };
            let ((ab, u1, v1), (ac, u2, v2)) = (edge(b), edge(c));
            let area = u1 * v2 - u2 * v1;
            let Some(along_u) = ((ab * v2 - ac * v1) / area).try_normalize() else {
                continue;
            };
            // V runs down a picture, and a normal map's green points up it.
            let side = -area.signum() as f32;
            for corner in triangle {
                let vertex = self.vertices[*corner as usize];
                if vertex.tangent[3] == -side {
                    *corner = *twins.entry(*corner).or_insert_with(|| {
                        let tangent = [0.0; 4];
                        self.vertices.push(Vertex { tangent, ..vertex });
                        self.vertices.len() as u32 - 1
                    });
                }
                let tangent = &mut self.vertices[*corner as usize].tangent;
                let [x, y, z] = narrow(along_u);
                *tangent = [tangent[0] + x, tangent[1] + y, tangent[2] + z, side];
            }
        }
    }
}

impl Vertex {
    /// A shader makes NaN of a tangent that has no length, even with no normal map.
    fn square_tangent(&mut self) {
        let (normal, [x, y, z, side]) = (wide(self.normal), self.tangent);
        let across = wide([x, y, z]).reject_from_normalized(normal);
        let is_usable = across.length() > 1e-4 && across.is_finite();
        let [x, y, z] = narrow(match is_usable {
            true => across.normalize(),
            false => normal.any_orthonormal_vector(),
        });
        self.tangent = [x, y, z, if side < 0.0 { -1.0 } else { 1.0 }];
    }
}

fn wide([x, y, z]: [f32; 3]) -> Vec3 {
    Vec3::new(x.into(), y.into(), z.into())
}

fn narrow(vector: Vec3) -> [f32; 3] {
    [vector.x as f32, vector.y as f32, vector.z as f32]
}

fn triangles_of(
    document: &Document,
    primitive: &Primitive,
    mode: Mode,
    vertex_count: usize,
) -> Result<Vec<[u32; 3]>, String> {
    let mut corners = Vec::new();
    let allow = |count: usize| limits::TRIANGLES.check(count as u64 / 3).map(|()| count);
    match primitive.indices.map(|number| number.value()) {
        None => corners.extend(0..allow(vertex_count)? as u32),
        Some(number) => {
            let indices = Accessor::new(document, number, 0)?;
            corners.extend((0..allow(indices.count)?).map(|at| indices.get::<1>(at)[0] as u32));
            if corners
                .iter()
                .any(|corner| *corner as usize >= vertex_count)
            {
                let part = format!("accessor {number}, which names a vertex that is not there");
                return Err(damaged(part));
            }
        }
    }
    if mode == Mode::Triangles {
        return Ok(corners.as_chunks().0.to_vec());
    }
    let triangles = corners
        .windows(3)
        .enumerate()
        .map(|(at, three)| match mode {
            Mode::TriangleFan => [three[1], three[2], corners[0]],
            _ => [three[0], three[1 + at % 2], three[2 - at % 2]],
        });
    // Strips are joined by triangles that repeat a corner.
    Ok((triangles.filter(|[a, b, c]| a != b && b != c && c != a)).collect())
}
