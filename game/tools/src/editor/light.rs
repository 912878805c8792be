//! A sun for a scene that has no light.

use super::{changes, open_scene::game_scene};
use fyrox::{
    graph::{SceneGraph, SceneGraphNode},
    scene::{graph::Graph, light::BaseLight},
};
use fyroxed_base::Editor;
use surefoot::{
    internal::{add_sun, Body},
    Piece,
};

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
