//! A prefab as a trial's character.

use super::Loader;
use crate::{
    character::Character,
    scene::{parent_transform, set_world_pose, world_transform},
    scripts::feet_by_nodes,
};
use fyrox::{graph::SceneGraph, scene::graph::Graph};
use std::path::Path;
use surefoot_core::{
    math::{pose_of, Pose, Quat, Vec3},
    trial::{point, TrialFile},
};

/// Adds a copy of the prefab, with its character's feet and facing as the trial has them.
pub(super) fn add(
    graph: &mut Graph,
    path: &Path,
    file: &TrialFile,
    loader: &Loader,
) -> Result<(), String> {
    let prefab = loader.load(path).map_err(|error| error.to_string())?.graph;
    let (root, _) = prefab.copy_node(
        prefab.get_root(),
        graph,
        false,
        &mut |_, _| true,
        &mut |_, _| {},
        &mut |_, _, _| {},
    );
    let name = path.display();
    let (character, _) = graph
        .find(root, &mut |node| Character::of(node).is_some())
        .ok_or_else(|| format!("{name} has no movement script. Give a player's prefab"))?;

    let place = |graph: &mut Graph, turn: Quat, shift: Vec3| {
        let (own, parent) = (
            pose_of(&world_transform(graph, root)),
            parent_transform(graph, root),
        );
        let pose = Pose::from_parts(own.translation + shift, turn * own.rotation);
        set_world_pose(&mut graph[root], &parent, &pose);
    };
    if file.up.is_some() {
        super::fields::follow_gravity(&mut graph[character]);
    }
    let (feet, is_2d) = feet_by_nodes(graph, character)?;
    if is_2d != file.is_2d() {
        let world = if is_2d { "2d" } else { "3d" };
        return Err(format!("{name} needs world = \"{world}\""));
    }
    let wanted = file
        .character
        .as_ref()
        .map_or(feet, |entry| point(&entry.feet));
    let origin = world_transform(graph, root).translation;
    let turn = file.character_rotation();
    place(graph, turn, wanted - origin - turn * (feet - origin));
    Ok(())
}
