//! A sun for a scene that has no light.

use super::{changes, game_scene};
use crate::{level::Piece, scene::Body};
use fyrox::{
    core::pool::Handle,
    graph::{SceneGraph, SceneGraphNode},
    scene::{
        base::BaseBuilder,
        graph::Graph,
        light::{directional::DirectionalLightBuilder, BaseLight, BaseLightBuilder},
        node::Node,
    },
};
use fyroxed_base::Editor;
use surefoot_core::math::{rotation_to_engine, Quat};

/// Whether there are 3D pieces, which need a light, and no light.
pub(super) fn is_dark(graph: &Graph) -> bool {
    let nodes = || {
        graph
            .linear_iter()
            .filter(|node| node.is_globally_enabled())
    };
    nodes().any(|node| node.has_script::<Piece>() && Body::of(node).is_some_and(|body| !body.is_2d))
        && !nodes().any(|node| node.component_ref::<BaseLight>().is_some())
}

/// It shines from behind the editor's first view, and to one side.
pub(super) fn add_sun(graph: &mut Graph) -> Handle<Node> {
    let base =
        BaseLightBuilder::new(BaseBuilder::new().with_name("Sun")).with_scatter_enabled(false);
    let sun = graph.add_node(DirectionalLightBuilder::new(base).build_node());
    let turn = Quat::from_rotation_y(0.5) * Quat::from_rotation_x(-0.7);
    graph[sun]
        .local_transform_mut()
        .set_position([0.0, 20.0, 0.0].into())
        .set_rotation(rotation_to_engine(turn));
    sun
}

pub(super) fn add_sun_to(editor: &mut Editor) {
    if let Some((scene, root)) =
        game_scene(editor).map(|edited| (edited.scene, edited.scene_content_root))
    {
        let graph = &mut editor.engine.scenes[scene].graph;
        let sun = add_sun(graph);
        graph.link_nodes(sun, root);
        changes::add(editor, "Add a Light", vec![sun]);
    }
}
