//! Feet and hands on the world, as they are drawn.

mod climbing;
mod ground;
mod shadow;
mod skeletons;

use crate::playground::Playground;
use fyrox::{
    core::{
        algebra::{Point3, UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        graph::physics::RayCastOptions,
        mesh::buffer::{VertexAttributeUsage, VertexReadTrait},
        node::Node,
    },
};
pub use ground::stairs;
use surefoot::{
    internal::draw_between_ticks, trial::Simulation, Intent, PieceKind, PlayerMovement,
};

/// The vertices of the hero's mesh that go wholly with one bone, in the bone's space.
struct Part {
    bone: Handle<Node>,
    points: Vec<Point3<f32>>,
}

impl Part {
    fn of(simulation: &Simulation, name: &str, is_meant: fn(Vector3<f32>) -> bool) -> Self {
        let graph = &simulation.scene().graph;
        let (bone, node) = graph.find_by_name_from_root(name).unwrap();
        let surface = &graph
            .find_by_name_from_root("HeroMesh")
            .unwrap()
            .1
            .as_mesh()
            .surfaces()[0];
        let data = surface.data_ref().data_ref();
        let own = data.vertex_buffer.iter().filter_map(|vertex| {
            let place = vertex.read_3_f32(VertexAttributeUsage::Position).ok()?;
            let weights = vertex.read_4_f32(VertexAttributeUsage::BoneWeight).ok()?;
            let index = vertex.read_4_u8(VertexAttributeUsage::BoneIndices).ok()?[weights.imax()];
            (surface.bones()[usize::from(index)] == bone && weights.max() > 0.99 && is_meant(place))
                .then(|| {
                    node.inv_bind_pose_transform()
                        .transform_point(&place.into())
                })
        });
        let points: Vec<_> = own.collect();
        assert!(!points.is_empty(), "{name}");
        Self { bone, points }
    }

    /// With points from heel to toe too, where a stair's edge may touch between vertices.
    fn soles(simulation: &Simulation) -> [Self; 2] {
        ["FootL", "FootR"].map(|name| {
            let mut sole = Self::of(simulation, name, |place| place.y < 0.005);
            sole.points
                .sort_by(|a, b| a.z.total_cmp(&b.z).then(a.x.total_cmp(&b.x)));
            sole.points.dedup();
            let (heel, toe) = (sole.points[0], sole.points[sole.points.len() - 1]);
            sole.points
                .extend((1..20).map(|step| heel.lerp(&toe, step as f32 / 20.0)));
            sole
        })
    }

    fn drawn(&self, simulation: &Simulation) -> Vec<Vector3<f32>> {
        let transform = simulation.scene().graph[self.bone].global_transform();
        self.points
            .iter()
            .map(|point| transform.transform_point(point).coords)
            .collect()
    }
}

pub fn least(numbers: impl IntoIterator<Item = f32>) -> f32 {
    numbers.into_iter().fold(f32::MAX, f32::min)
}

/// How far a point is over the ground, by the engine's own ray.
pub fn height_over_ground(simulation: &Simulation, point: Vector3<f32>) -> f32 {
    let graph = &simulation.scene().graph;
    let ray = RayCastOptions {
        ray_origin: (point + Vector3::y()).into(),
        ray_direction: -Vector3::y(),
        max_len: 50.0,
        groups: Default::default(),
        sort_results: true,
    };
    let mut hits = Vec::new();
    graph.physics.cast_ray(ray, &mut hits);
    let ground = hits
        .iter()
        .find(|hit| graph[hit.collider].parent() != simulation.player());
    ground.map_or(f32::MAX, |hit| point.y - hit.position.y)
}

pub fn movement(simulation: &mut Simulation) -> &mut PlayerMovement {
    let player = simulation.player();
    simulation.scene_mut().graph[player]
        .try_get_script_mut()
        .unwrap()
}

/// Plays, and draws a frame after each tick.
pub fn show(simulation: &mut Simulation, intent: Intent, seconds: f32) {
    for _ in 0..(seconds * 60.0).round() as u32 {
        simulation.step(intent);
        draw_between_ticks(simulation, 1.0);
    }
}

pub fn drawn_at(simulation: &Simulation, name: &str) -> Vector3<f32> {
    let graph = &simulation.scene().graph;
    graph
        .find_by_name_from_root(name)
        .unwrap()
        .1
        .global_position()
}

impl Playground {
    fn turn(&mut self, piece: Handle<Node>, degrees: Vector3<f32>) {
        let turn = UnitQuaternion::from_scaled_axis(degrees.map(f32::to_radians));
        self.scene.graph[piece]
            .local_transform_mut()
            .set_rotation(turn);
    }

    /// Ground through the origin, turned by so many degrees about each axis.
    fn slope(degrees: [f32; 3]) -> Self {
        let mut playground = Self::empty();
        let turn = UnitQuaternion::from_scaled_axis(Vector3::from(degrees).map(f32::to_radians));
        let centre = turn * Vector3::new(0.0, -0.5, 0.0) - Vector3::y() * 0.15;
        let ground = playground.add(PieceKind::Block, centre.into(), [60.0, 1.0, 60.0]);
        playground.turn(ground, degrees.into());
        playground
    }
}
