//! Refuses a scene that the engine's physics would panic on, or never finish starting.

use crate::{
    fields::numbers_in,
    level::mirror_at_start,
    scene::{handle_of, world_transform, ColliderNode},
};
use fyrox::{
    core::reflect::Reflect,
    graph::SceneGraph,
    scene::{dim2, graph::Graph, node::Node, rigidbody::RigidBody, tilemap::TileMap},
};
use surefoot_core::world::Solid;

/// The physics keeps every pair of colliders whose bounds meet, even fixed ones, and a heap costs
/// it the cube of its size. This many, a heap of 2,000, take it about 20 s.
const MAX_PAIRS: usize = 2_000_000;

/// The physics squares places and speeds in 32 bits, and panics on what overflows.
const MAX_NUMBER: f64 = 1e15;

pub(super) fn require_playable(graph: &Graph) -> Result<(), String> {
    let refusal = |subject: &str, part: &str| {
        format!("{subject} has NaN or infinity, or a number far too large, in its {part}. Type a usual number there")
    };
    if !are_usable(
        graph
            .physics
            .gravity
            .iter()
            .chain(graph.physics2d.gravity.iter()),
    ) {
        return Err(refusal("the scene", "gravity"));
    }
    // From the top down, so that a node is named before the children that it spoils.
    for (_, node) in graph.traverse_iter(graph.get_root()) {
        if let Some(part) = unusable_part(graph, node) {
            let parent = graph.try_get_node(node.parent()).ok();
            let parent = parent.filter(|parent| parent.handle() != graph.get_root());
            let owner = parent.map_or(String::new(), |parent| format!(" of \"{}\"", parent.name()));
            return Err(refusal(
                &format!("the node \"{}\"{owner}", node.name()),
                part,
            ));
        }
    }
    require_few_overlaps(graph)
}

fn are_usable<'a, T: Copy + Into<f64> + 'a>(numbers: impl IntoIterator<Item = &'a T>) -> bool {
    numbers
        .into_iter()
        .all(|number| (*number).into().abs() <= MAX_NUMBER)
}

fn unusable_part(graph: &Graph, node: &Node) -> Option<&'static str> {
    if !are_usable(&world_transform(graph, node.handle()).to_cols_array()) {
        return Some("position, rotation or scale");
    }
    if let Some(map) = node.cast::<TileMap>() {
        return (!are_usable(&map.tile_scale())).then_some("tile scale");
    }
    if let Some(body) = node.cast::<RigidBody>() {
        let (linear, angular) = (body.lin_vel(), body.ang_vel());
        let motion = [linear.norm(), angular.norm(), body.gravity_scale()];
        return unusable_in_body(
            motion,
            [body.mass(), body.lin_damping(), body.ang_damping()],
        );
    }
    if let Some(body) = node.cast::<dim2::rigidbody::RigidBody>() {
        let motion = [body.lin_vel().norm(), body.ang_vel(), body.gravity_scale()];
        return unusable_in_body(
            motion,
            [body.mass(), body.lin_damping(), body.ang_damping()],
        );
    }
    let shape: &dyn Reflect = match ColliderNode::of(node)? {
        ColliderNode::ThreeD(collider) => collider.shape(),
        ColliderNode::TwoD(collider) => collider.shape(),
    };
    let mut is_finite = true;
    let mut look = |part: &dyn Reflect| {
        part.as_any(&mut |part| is_finite &= numbers_in(part).iter().all(|x| x.is_finite()));
    };
    shape.apply_recursively(&mut look, &[]);
    (!is_finite).then_some("shape")
}

/// Any mass or damping will do that is a number: a huge one holds a body still.
fn unusable_in_body(motion: [f32; 3], inertia: [f32; 3]) -> Option<&'static str> {
    if !are_usable(&motion) {
        return Some("velocity or gravity scale");
    }
    (!inertia.iter().all(|x| x.is_finite())).then_some("mass or damping")
}

fn require_few_overlaps(graph: &Graph) -> Result<(), String> {
    let count = graph.linear_iter().filter_map(ColliderNode::of).count();
    if count.saturating_mul(count) / 2 <= MAX_PAIRS {
        return Ok(());
    }
    let mirror = mirror_at_start(graph);
    let placed = |solid: &Solid| solid.shape.bounds().placed(&solid.pose_at(0.0));
    let solids = mirror.world.solids();
    let mut solids: Vec<_> = solids.map(|solid| (placed(solid), solid)).collect();
    // Sweeping along the level's longest side meets the fewest solids that are far apart.
    let spread = |axis: usize| {
        let starts = || solids.iter().map(|(bounds, _)| bounds.min[axis]);
        starts().fold(f64::MIN, f64::max) - starts().fold(f64::MAX, f64::min)
    };
    let axis = (0..3).max_by(|a, b| spread(*a).total_cmp(&spread(*b)));
    let axis = axis.unwrap_or_default();
    solids.sort_by(|a, b| a.0.min[axis].total_cmp(&b.0.min[axis]));

    let mut pairs = 0;
    for (index, (bounds, solid)) in solids.iter().enumerate() {
        pairs += solids[index + 1..]
            .iter()
            .take_while(|(other, _)| other.min[axis] <= bounds.max[axis])
            .filter(|(theirs, other)| other.is_2d == solid.is_2d && theirs.meets(bounds))
            .count();
        if pairs > MAX_PAIRS {
            return Err(format!(
                "over {} million pairs of colliders overlap, such as those at \"{}\", and the \
                 engine's physics would take minutes to start. Spread them out, delete copies, \
                 or make them one mesh",
                MAX_PAIRS / 1_000_000,
                graph[handle_of(solid.body)].name()
            ));
        }
    }
    Ok(())
}
