//! The meshes of pieces that are no box. Each fills the unit box, and rises along +Z.

use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        math::TriangleDefinition,
    },
    scene::mesh::{
        buffer::{TriangleBuffer, VertexBuffer},
        surface::SurfaceData,
        vertex::StaticVertex,
    },
};

/// A convex face, anticlockwise from outside.
pub(crate) type Face = Vec<Vector3<f32>>;
/// A corner of the side view: along Z, and up.
type Corner = [f32; 2];

const BACK_AND_BOTTOM: [Corner; 3] = [[0.5, 0.5], [0.5, -0.5], [-0.5, -0.5]];

pub(crate) fn wedge() -> Vec<Face> {
    let [top, back, front] = BACK_AND_BOTTOM;
    let outline = [front, top, back, front];
    across(&outline).chain(sides(&BACK_AND_BOTTOM)).collect()
}

pub fn stairs(steps: u16) -> Vec<Face> {
    let at = |step: u16| f32::from(step) / f32::from(steps) - 0.5;
    let mut faces: Vec<_> = across(&BACK_AND_BOTTOM).collect();
    for (low, high) in (0..steps).map(|step| (at(step), at(step + 1))) {
        faces.extend(across(&[[low, low], [low, high], [high, high]]));
        faces.extend(sides(&[
            [low, -0.5],
            [low, high],
            [high, high],
            [high, -0.5],
        ]));
    }
    faces
}

/// A face from side to side for each edge of a line.
fn across(line: &[Corner]) -> impl Iterator<Item = Face> + '_ {
    line.windows(2).map(|edge| {
        let corners = [(-0.5, 0), (-0.5, 1), (0.5, 1), (0.5, 0)];
        corners.map(|(x, end)| place(x, edge[end])).into()
    })
}

fn sides(outline: &[Corner]) -> [Face; 2] {
    let corners = || outline.iter().copied();
    [
        corners().map(|corner| place(0.5, corner)).collect(),
        corners().rev().map(|corner| place(-0.5, corner)).collect(),
    ]
}

fn place(x: f32, [z, y]: Corner) -> Vector3<f32> {
    Vector3::new(x, y, z)
}

pub fn triangles(faces: &[Face]) -> impl Iterator<Item = [Vector3<f32>; 3]> + '_ {
    faces
        .iter()
        .flat_map(|face| face[1..].windows(2).map(|far| [face[0], far[0], far[1]]))
}

pub(crate) fn surface(faces: &[Face]) -> SurfaceData {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for face in faces {
        let first = vertices.len() as u32;
        let normal = (face[1] - face[0]).cross(&(face[2] - face[0])).normalize();
        let axes = [[2, 1], [0, 2], [0, 1]][normal.iamax()];
        vertices.extend(face.iter().map(|corner| {
            let on_texture = Vector2::from(axes.map(|axis| corner[axis] + 0.5));
            StaticVertex::from_pos_uv_normal(*corner, on_texture, normal)
        }));
        let fan = first + 1..vertices.len() as u32 - 1;
        triangles.extend(fan.map(|next| TriangleDefinition([first, next, next + 1])));
    }
    let vertices = VertexBuffer::new(vertices.len(), vertices);
    let mut data = SurfaceData::new(
        vertices.expect("the engine's own vertex has a valid layout"),
        TriangleBuffer::new(triangles),
    );
    data.calculate_tangents()
        .expect("the engine's own vertex has a tangent");
    data
}
