//! Not API: what `surefoot-tools` and this repository's tests need from the crate.
//! Any of it may change or go in any version.

pub use crate::{
    animation::{
        clip_names::is_called,
        clips_file::{clips_from_bytes, clips_to_bytes, StoredKeys, StoredTrack, CLIPS_EXTENSION},
        gait::{corners, Gait},
        names::{has_word, is_prop, words, BONE_TAG},
        own_keys::{give_own_keys, has_own_keys, SharedKeys},
        rig::{Joint, Point, Rig, RigPose},
        sampled_clip::SampledClip,
        Animator,
    },
    character::find_model,
    fields::{short_name, values_out_of_range},
    gltf::{
        build, damaged, image_of, index, is_overlay, items, limits, outside, pixels_in, read,
        shape_property, used_images, used_views, Document, Omissions, DRACO, MESHOPT,
        TEXTURE_TRANSFORM, VISIBILITY, WEBP,
    },
    level::{
        logic::link::{can_link_from, links_in, parts_of, unlink},
        mirror_at_start, prism,
        solid::{
            bounds_of_level, contents_of, has_shape, line, objects, starts, suffixes_of, Role,
        },
    },
    live::{GameSide, Trail, Tuner, VARIABLE},
    moves::MoveScript,
    pieces::{add_sun, show_slope_limit},
    prefabs::{inherit_fields, is_displaced, keep_values_of_twins},
    runtime::LoadedScenes,
    scene::{
        handle_of, id_of, mesh_triangles, parent_transform, prepared, scale_of, set_world_pose,
        world_transform, Body, ColliderNode, HasLogic, Mark, Mirror,
    },
    scripts::{
        built_in_moves, complete_machine, feet_by_nodes, move_fault, rules_at_start, setups_on,
    },
    trial::{arrival, makes_own_ground, Stamp},
};

use crate::{
    camera::Follower, character::Character, level::Respawner, parallax::Parallax,
    smoothing::place_between_ticks, trial::Simulation,
};
use fyrox::{
    core::{algebra::Vector2, math::Rect, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::level::Solo;

/// A character alone in a copy of its level, after the last tick.
pub fn solo_of(simulation: &Simulation, character: Handle<Node>) -> Option<Solo> {
    let node = simulation.scene().graph.try_get_node(character).ok()?;
    let (character, shared) = (Character::of(node)?, simulation.scene_state()?);
    let respawner = node.try_get_script::<Respawner>();
    Some(Solo {
        world: shared.mirror.world.clone(),
        level: shared.mirror.level.clone(),
        state: shared.level_state.clone(),
        clock: shared.mirror.clock,
        dt: shared.dt,
        rules: character.rules()?.clone(),
        motion: character.motion.clone(),
        requests: character.requests,
        respawn: respawner.map(|own| (own.settings(), own.memory.value.unwrap_or_default())),
        work: Default::default(),
    })
}

/// Does what a game that the editor has started does before a tick.
pub fn follow_editor(link: &mut GameSide, simulation: &mut Simulation) {
    let (scene, graph, loader) = simulation.parts();
    link.follow(scene, graph, &loader);
}

/// Places each [`Parallax`] layer, as drawing a frame does.
pub fn place_backdrop(graph: &mut Graph) {
    Parallax::place_all(graph);
}

/// Places what moves as drawing a frame does, `share` of the way through the last tick.
pub fn draw_between_ticks(simulation: &mut Simulation, share: f64) {
    let mut graph = std::mem::take(&mut simulation.scene_mut().graph);
    if let Some(shared) = simulation.scene_state() {
        crate::pieces::show_belts(&mut graph, shared);
        place_between_ticks(&mut graph, shared, share, Vector2::new(16.0, 9.0));
    }
    simulation.scene_mut().graph = graph;
}

/// How many times a collider has been looked at for changes.
pub fn looks_at_colliders(simulation: &Simulation) -> u64 {
    simulation
        .scene_state()
        .map_or(0, |shared| shared.mirror.looks)
}

/// How many times the whole scene has been searched for a camera.
pub fn searches_for_camera(simulation: &Simulation) -> u64 {
    simulation
        .scene_state()
        .map_or(0, |shared| shared.first_camera.searches)
}

/// Whether a window would capture the cursor.
pub fn has_mouse_look(simulation: &Simulation) -> bool {
    let shared = simulation.scene_state();
    shared.is_some_and(|shared| crate::plugin::has_mouse_look(simulation.scene(), shared))
}

/// A camera's share of a split screen, from the bottom left.
pub fn part_of_screen(camera: &Node) -> Option<Rect<f32>> {
    camera.try_get_script_component::<Follower>()?.part
}
