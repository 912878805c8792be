//! A light for a new scene.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        light::{directional::DirectionalLightBuilder, BaseLightBuilder},
        node::Node,
    },
};
use surefoot_core::math::{rotation_to_engine, Quat};

/// It shines from behind the editor's first view, and to one side.
pub fn add_sun(graph: &mut Graph) -> Handle<Node> {
    let base = BaseLightBuilder::new(BaseBuilder::new().with_name("Sun"))
        .with_intensity(2.3)
        .with_scatter_enabled(false);
    let sun = graph.add_node(DirectionalLightBuilder::new(base).build_node());
    let turn = Quat::from_rotation_y(0.5) * Quat::from_rotation_x(-0.7);
    graph[sun]
        .local_transform_mut()
        .set_position([0.0, 20.0, 0.0].into())
        .set_rotation(rotation_to_engine(turn));
    sun
}
