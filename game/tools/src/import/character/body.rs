//! Which of a model's meshes are shown, and which are its body.

use crate::import::guesses::Guesses;
use crate::import::{error::ImportError, source::Source};
use fyrox::{
    resource::model::ModelResource,
    scene::{graph::Graph, mesh::Mesh, node::Node},
};
use surefoot::internal::{is_overlay, is_prop, Joint, Rig};

/// A model with more nodes than this is no character.
const MOST_NODES: usize = 2000;

pub(super) fn figure_of(model: &ModelResource) -> Rig {
    let data = model.data_ref();
    let graph = &data.get_scene().graph;
    Rig::of(graph, graph.get_root())
}

/// The model's figure, and the names of the meshes that are not shown.
pub(super) fn body_of(
    source: &Source,
    guesses: &mut Guesses,
) -> Result<(Rig, Vec<String>), ImportError> {
    let refuse = |cause: &str| Err(ImportError::about(&source.path, cause));
    let mut figure = figure_of(&source.model);
    let data = source.model.data_ref();
    let graph = &data.get_scene().graph;
    if figure.joints.len() > MOST_NODES {
        return refuse(&format!(
            "a character may have {MOST_NODES} nodes at most. Export it by itself"
        ));
    }
    if figure.body.is_empty() {
        return refuse("it has no mesh. If it is a file of clips, give the model before it");
    }
    let meshes = figure
        .joints
        .iter()
        .filter(|joint| is_object(&graph[joint.node]));
    let meshes = meshes.map(|joint| joint.name.clone()).collect();
    let hidden = guesses.several(
        "hidden",
        meshes,
        (
            spare_props(&figure, graph),
            "a hand shows only the first thing in it",
        ),
    )?;
    figure.body = figure.find_body(graph, |name| hidden.iter().any(|hidden| hidden == name));
    if figure.body.is_empty() {
        return refuse("`hidden` leaves nothing of its body. Hide fewer meshes");
    }
    Ok((figure, hidden))
}

fn is_object(node: &Node) -> bool {
    node.cast::<Mesh>().is_some() && !is_overlay(node)
}

/// Asset packs put every weapon that a character may have into its hand at once.
fn spare_props(figure: &Rig, graph: &Graph) -> Vec<String> {
    let is_held = |joint: &&Joint| {
        let holder = joint
            .parent
            .map_or("", |parent| &figure.joints[parent].name);
        is_object(&graph[joint.node])
            && is_prop(&joint.name)
            && holder.to_lowercase().contains("hand")
    };
    let held: Vec<_> = figure.joints.iter().filter(is_held).collect();
    let spare = held.iter().enumerate().filter(|(index, joint)| {
        held[..*index]
            .iter()
            .any(|other| other.parent == joint.parent)
    });
    spare.map(|(_, joint)| joint.name.clone()).collect()
}
