//! What makes a trial of solids something to look at.

use crate::camera::{FollowCamera, OrbitCamera};
use fyrox::{
    asset::untyped::ResourceKind,
    core::{
        algebra::{Matrix4, Vector2, Vector3},
        color::Color,
        math::TriangleDefinition,
        pool::Handle,
        uuid::Uuid,
    },
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        base::BaseBuilder,
        camera::{CameraBuilder, OrthographicProjection, Projection},
        graph::Graph,
        light::{directional::DirectionalLightBuilder, BaseLightBuilder},
        mesh::{
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource, CUBE},
            vertex::StaticVertex,
            MeshBuilder, RenderPath,
        },
        node::Node,
        transform::TransformBuilder,
        Scene,
    },
};
use surefoot_core::{
    math::{rotation_to_engine, to_engine, Quat, Vec3},
    trial::{point, SolidEntry},
};

/// One material for each colour, since the engine's time to load a scene grows with the square of
/// the number of assets in it.
#[derive(Default)]
pub(super) struct Paints(Vec<(Color, MaterialResource)>);

impl Paints {
    fn of(&mut self, color: Color) -> MaterialResource {
        if let Some((_, material)) = self.0.iter().find(|(known, _)| *known == color) {
            return material.clone();
        }
        let mut material = Material::standard_two_sides();
        material.set_property("diffuseColor", color);
        let material = MaterialResource::new_ok(Uuid::new_v4(), ResourceKind::Embedded, material);
        self.0.push((color, material.clone()));
        material
    }
}

enum Geometry {
    /// The engine's own cube, at this size.
    Cuboid(Vec3),
    Own(SurfaceResource),
}

impl Geometry {
    fn own(data: SurfaceData) -> Self {
        Self::Own(SurfaceResource::new_ok(
            Uuid::new_v4(),
            ResourceKind::Embedded,
            data,
        ))
    }
}

fn add_mesh(
    graph: &mut Graph,
    body: Handle<Node>,
    geometry: Geometry,
    (color, paints): (Color, &mut Paints),
) -> Handle<Node> {
    // Only the forward path blends.
    let is_clear = color.a < u8::MAX;
    let (data, scale) = match geometry {
        Geometry::Cuboid(size) => (CUBE.resource(), size),
        Geometry::Own(data) => (data, Vec3::ONE),
    };
    let surface = SurfaceBuilder::new(data).with_material(paints.of(color));
    let mesh = MeshBuilder::new(
        BaseBuilder::new()
            .with_name("Mesh")
            .with_cast_shadows(!is_clear),
    )
    .with_surfaces(vec![surface.build()])
    .with_render_path(if is_clear {
        RenderPath::Forward
    } else {
        RenderPath::Deferred
    })
    .build(graph);
    graph[mesh]
        .local_transform_mut()
        .set_scale(to_engine(scale));
    graph.link_nodes(mesh, body);
    mesh.transmute()
}

fn cylinder(radius: f32, height: f32) -> Geometry {
    Geometry::own(SurfaceData::make_cylinder(
        32,
        radius,
        height,
        true,
        &Matrix4::new_translation(&(Vector3::y() * -0.5 * height)),
    ))
}

pub(super) fn mesh_of(
    graph: &mut Graph,
    body: Handle<Node>,
    solid: &SolidEntry,
    paint: (Color, &mut Paints),
    triangles: Option<&[[Vector3<f32>; 3]]>,
) -> Handle<Node> {
    // In 2D, what can be passed is thinner than the character, so that it stays in view.
    let depth = if solid.sensor { 0.2 } else { 1.0 };
    let geometry = match (&solid.size, solid.ball, &solid.cylinder) {
        (Some(size), ..) => {
            Geometry::Cuboid(point(size).with_z(size.get(2).copied().unwrap_or(depth)))
        }
        (_, Some(radius), _) => Geometry::own(SurfaceData::make_sphere(
            24,
            24,
            radius as f32,
            &Matrix4::identity(),
        )),
        (.., Some(size)) => cylinder(size[0] as f32, size[1] as f32),
        _ => Geometry::own(flat_shaded(triangles.unwrap_or_default())),
    };
    add_mesh(graph, body, geometry, paint)
}

/// What the character can be inside is clear, so that it stays in view.
pub(super) const WATER: Color = Color::from_rgba(60, 140, 220, 90);
pub(super) const KEEP_OUT: Color = Color::from_rgba(226, 82, 63, 70);
const SENSOR: Color = Color::from_rgba(255, 213, 90, 90);
pub(super) const LADDER: Color = Color::opaque(255, 213, 90);

pub(super) fn color_of(solid: &SolidEntry) -> Color {
    match solid {
        SolidEntry {
            climbable: true, ..
        } => Color::opaque(47, 166, 160),
        SolidEntry { sensor: true, .. } => SENSOR,
        SolidEntry { one_way: true, .. }
        | SolidEntry { mass: Some(_), .. }
        | SolidEntry {
            velocity: Some(_), ..
        } => Color::opaque(240, 161, 60),
        _ => Color::opaque(159, 178, 200),
    }
}

fn flat_shaded(triangles: &[[Vector3<f32>; 3]]) -> SurfaceData {
    let vertices = triangles.iter().flat_map(|[a, b, c]| {
        let normal = (b - a)
            .cross(&(c - a))
            .try_normalize(1e-12)
            .unwrap_or(Vector3::y());
        [a, b, c].map(|corner| StaticVertex::from_pos_uv_normal(*corner, Vector2::zeros(), normal))
    });
    let faces = (0..triangles.len() as u32)
        .map(|index| TriangleDefinition([0, 1, 2].map(|corner| 3 * index + corner)));
    let vertices = VertexBuffer::new(3 * triangles.len(), vertices.collect())
        .expect("three vertices for each triangle");
    SurfaceData::new(vertices, TriangleBuffer::new(faces.collect()))
}

/// Adds the character's mesh, a light and a camera.
pub(super) fn dress(
    scene: &mut Scene,
    characters: &[Handle<Node>],
    [width, height]: [f64; 2],
    is_2d: bool,
) {
    let graph = &mut scene.graph;
    let mut paints = Paints::default();
    for (index, character) in characters.iter().enumerate() {
        let geometry = if is_2d {
            Geometry::Cuboid(Vec3::new(width, height, 1.2))
        } else {
            cylinder(0.5 * width as f32, height as f32)
        };
        let color = if index == 0 {
            Color::opaque(226, 82, 63)
        } else {
            Color::opaque(63, 130, 226)
        };
        add_mesh(graph, *character, geometry, (color, &mut paints));
    }

    let sun = placed(
        "Sun",
        Vec3::Y * 10.0,
        Quat::from_rotation_y(0.5) * Quat::from_rotation_x(0.7),
    );
    DirectionalLightBuilder::new(BaseLightBuilder::new(sun)).build(graph);
    // A prefab may bring its own.
    if graph.linear_iter().any(|node| node.is_camera()) {
        return;
    }
    if is_2d {
        // From +Z, so that a trial's right, +X, is the screen's.
        let base = placed(
            "Camera",
            Vec3::Z * 20.0,
            Quat::from_rotation_y(std::f64::consts::PI),
        )
        .with_script(FollowCamera::default());
        let projection = OrthographicProjection {
            vertical_size: 8.0,
            ..Default::default()
        };
        CameraBuilder::new(base)
            .with_projection(Projection::Orthographic(projection))
            .build(graph);
    } else {
        CameraBuilder::new(
            placed("Camera", Vec3::ZERO, Quat::IDENTITY).with_script(OrbitCamera::default()),
        )
        .build(graph);
    }
}

pub(super) fn placed(name: &str, position: Vec3, rotation: Quat) -> BaseBuilder {
    let transform = TransformBuilder::new()
        .with_local_position(to_engine(position))
        .with_local_rotation(rotation_to_engine(rotation));
    BaseBuilder::new()
        .with_name(name)
        .with_local_transform(transform.build())
}
