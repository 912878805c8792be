//! From a level's model to a scene that can be played, as `executor import level` does it.

mod fbx_header;
mod model_files;

pub use model_files::ModelFiles;

use crate::{
    level::{
        mirror_at_start,
        solid::{has_shape, objects, Role},
        Respawner, SolidLevel,
    },
    pieces::PieceKind,
    scripts::{feet_by_nodes, Swimmer},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        base::BaseBuilder,
        graph::Graph,
        light::{directional::DirectionalLightBuilder, BaseLightBuilder},
        node::Node,
        Scene,
    },
};
use std::collections::BTreeMap;
use surefoot_core::math::{rotation_to_engine, Quat};

/// How far under a level's lowest point a falling player dies, in metres.
const FALL: f64 = 20.0;

/// A solid level, a light, and a player who stands in it.
#[non_exhaustive]
pub struct ImportedLevel {
    /// Ready to save.
    pub scene: Scene,
    /// What was found, in a line or two for the user.
    pub summary: String,
}

impl ImportedLevel {
    /// `model` is what the engine has loaded from `files`. The error has the cause and the remedy.
    pub fn of(model: &ModelResource, files: &ModelFiles) -> Result<Self, String> {
        let mut scene = Scene::new();
        let root = model.instantiate(&mut scene);
        let graph = &mut scene.graph;
        if let Some((metres, turn)) = fbx_header::unit_and_turn(files.model()) {
            graph[root]
                .local_transform_mut()
                .set_scale(Vector3::repeat(metres as f32))
                .set_rotation(rotation_to_engine(turn));
        }
        graph[root].add_script(SolidLevel::default());
        add_sun(graph);
        graph.update_hierarchical_data();
        let contents = contents_of(graph, root).ok_or(NO_MESH)?;

        let lowest = lowest_height(graph);
        let player = PieceKind::Player.build(graph);
        // A later export may add water.
        graph[player].add_script(Swimmer::default());
        if let Some(respawner) = graph[player].try_get_script_mut::<Respawner>() {
            *respawner.fall_limit = (lowest - FALL) as f32;
        }
        if !SolidLevel::stand(graph, root, player) {
            return Err(NO_ROOM.into());
        }
        let [x, y, z] = feet_by_nodes(graph, player)?.0.to_array();
        let summary = format!("{contents}\nThe player starts at ({x:.2}, {y:.2}, {z:.2}).");
        Ok(Self { scene, summary })
    }
}

const NO_MESH: &str =
    "it has no mesh to make solid. Export the level's objects with it; a mesh with \
                       a skin, or whose name ends in -nocol, does not count";
const NO_ROOM: &str =
    "it has no floor with room for a player 1.8 m tall. Export it in metres with \
                       Y up, or add an object whose name ends in -start";

/// How many objects of each role a level has, unless it has nothing to stand on.
pub(crate) fn contents_of(graph: &Graph, root: Handle<Node>) -> Option<String> {
    let mut counts = BTreeMap::<Role, usize>::new();
    let mut has_ground = false;
    for object in objects(graph, root) {
        let role = object.suffixes.role;
        let counts_as_one = match role {
            Role::Solid | Role::Climbable | Role::OneWay => {
                let has_shape = has_shape(graph, object.node);
                has_ground |= has_shape;
                has_shape
            }
            _ => object.named_by == object.node.handle(),
        };
        if counts_as_one {
            *counts.entry(role).or_default() += 1;
        }
    }
    let each = counts
        .iter()
        .map(|(role, count)| format!("{count} {}", role.name()));
    has_ground.then(|| format!("Objects: {}.", each.collect::<Vec<_>>().join(", ")))
}

fn lowest_height(graph: &Graph) -> f64 {
    let world = mirror_at_start(graph).world;
    let heights = world.solids().map(|solid| solid.envelope().min.y);
    heights.fold(f64::INFINITY, f64::min)
}

fn add_sun(graph: &mut Graph) {
    let light = BaseLightBuilder::new(BaseBuilder::new().with_name("Sun"));
    let sun = DirectionalLightBuilder::new(light).build(graph);
    let slant = Quat::from_rotation_y(0.5) * Quat::from_rotation_x(-0.7);
    graph[sun]
        .local_transform_mut()
        .set_rotation(rotation_to_engine(slant));
}
