//! A 3D collider node's shape. The engine keeps its own private, so it is built again here.

use super::{prepared, world_transform};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{
        collider::ColliderShape,
        graph::Graph,
        mesh::{
            buffer::{VertexAttributeUsage, VertexReadTrait},
            Mesh,
        },
        node::Node,
        terrain::{Chunk, Terrain},
    },
};
use parry3d::glamx;
use surefoot_core::{
    geometry::{Convex, Shape},
    math::{from_engine, Affine, Vec3},
};

type Triangle = [glamx::Vec3; 3];

/// `to_collider` takes world space to the collider's. There is no shape where its source is missing.
pub(super) fn read(graph: &Graph, shape: &ColliderShape, to_collider: &Affine) -> Option<Shape> {
    let rod = |begin, end, radius: f32| Convex::Rod {
        ends: [begin, end].map(from_engine),
        radius: radius.abs().into(),
    };
    let meshes = |sources: &mut dyn Iterator<Item = Handle<Node>>| {
        let mut triangles = Vec::new();
        sources.for_each(|source| add_mesh(graph, source, to_collider, &mut triangles));
        prepared(triangles)
    };
    Some(Shape::Convex(match shape {
        ColliderShape::Ball(ball) => rod(Default::default(), Default::default(), ball.radius),
        ColliderShape::Capsule(capsule) => rod(capsule.begin, capsule.end, capsule.radius),
        ColliderShape::Segment(segment) => rod(segment.begin, segment.end, 0.0),
        ColliderShape::Cuboid(cuboid) => Convex::cuboid(from_engine(cuboid.half_extents)),
        ColliderShape::Cylinder(shape) => {
            Convex::cylinder(shape.half_height.into(), shape.radius.into())
        }
        ColliderShape::Cone(cone) => Convex::cone(cone.half_height.into(), cone.radius.into()),
        ColliderShape::Triangle(shape) => {
            Convex::triangle([shape.a, shape.b, shape.c].map(from_engine))
        }
        ColliderShape::Trimesh(trimesh) => {
            return meshes(&mut trimesh.sources.iter().map(|source| source.0))
        }
        // The engine approximates the mesh with convex pieces; its own triangles are exact.
        ColliderShape::Polyhedron(shape) => {
            return meshes(&mut std::iter::once(shape.geometry_source.0)).map(Shape::filled)
        }
        ColliderShape::Heightfield(field) => {
            let terrain = graph
                .try_get_of_type::<Terrain>(field.geometry_source.0)
                .ok()?;
            return prepared(terrain_triangles(terrain)?);
        }
    }))
}

/// A mesh node's triangles. `from_world` takes them to the space that they are wanted in.
pub fn mesh_triangles(graph: &Graph, mesh: Handle<Node>, from_world: &Affine) -> Vec<Triangle> {
    let mut triangles = Vec::new();
    add_mesh(graph, mesh, from_world, &mut triangles);
    triangles
}

fn add_mesh(
    graph: &Graph,
    source: Handle<Node>,
    to_collider: &Affine,
    triangles: &mut Vec<Triangle>,
) {
    let Ok(mesh) = graph.try_get_of_type::<Mesh>(source) else {
        return;
    };
    let transform = *to_collider * world_transform(graph, source);
    for surface in mesh.surfaces() {
        let resource = surface.data();
        let guard = resource.data_ref();
        let Some(data) = guard.as_loaded_ref() else {
            continue;
        };
        let corner = |index: u32| {
            let vertex = data.vertex_buffer.get(index as usize)?;
            let position = vertex.read_3_f32(VertexAttributeUsage::Position).ok()?;
            Some(transform.transform_point3(from_engine(position)).as_vec3())
        };
        let faces = data.geometry_buffer.iter();
        triangles.extend(
            faces.filter_map(|face| Some([corner(face[0])?, corner(face[1])?, corner(face[2])?])),
        );
    }
}

/// As in the engine, the field is centred on its collider, wherever the terrain is drawn.
fn terrain_triangles(terrain: &Terrain) -> Option<Vec<Triangle>> {
    let positions = terrain.chunks_ref().iter().map(Chunk::grid_position);
    let first = positions.clone().reduce(|a, b| a.inf(&b))?;
    let last = positions.reduce(|a, b| a.sup(&b))?;
    let scale = from_engine(**terrain.local_transform().scale());
    // A chunk's height map has a margin of one sample all round.
    let samples = terrain.height_map_size();
    let cells = Vector2::new(samples.x.checked_sub(3)?, samples.y.checked_sub(3)?);
    let chunk_size = terrain.chunk_size().cast::<f64>();
    let middle = (first + last).cast::<f64>().add_scalar(1.0) * 0.5;

    let mut triangles = Vec::new();
    for chunk in terrain.chunks_ref() {
        let height_map = chunk.heightmap().data_ref();
        let heights = height_map.as_loaded_ref()?.data_of_type::<f32>()?;
        let hole_mask = chunk
            .hole_mask()
            .filter(|_| terrain.holes_enabled())
            .map(|mask| mask.data_ref());
        let holes = hole_mask
            .as_ref()
            .and_then(|mask| mask.as_loaded_ref()?.data_of_type::<u8>());
        let origin = chunk.grid_position().cast::<f64>() - middle;
        let corner = |x: u32, z: u32| {
            let height = *heights.get(((z + 1) * samples.x + x + 1) as usize)?;
            let along_x = (origin.x + f64::from(x) / f64::from(cells.x)) * chunk_size.x;
            let along_z = (origin.y + f64::from(z) / f64::from(cells.y)) * chunk_size.y;
            Some((Vec3::new(along_x, height.into(), along_z) * scale).as_vec3())
        };
        for (x, z) in (0..cells.y).flat_map(|z| (0..cells.x).map(move |x| (x, z))) {
            let mask =
                holes.and_then(|holes| holes.get((z * terrain.hole_mask_size().x + x) as usize));
            if mask.is_none_or(|solidity| *solidity >= 128) {
                let [near, right, far] = [corner(x, z)?, corner(x + 1, z)?, corner(x, z + 1)?];
                triangles.extend([[near, far, right], [far, corner(x + 1, z + 1)?, right]]);
            }
        }
    }
    Some(triangles)
}
