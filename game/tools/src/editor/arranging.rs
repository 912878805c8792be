//! Copies of nodes, and dropping nodes to the floor.

use super::{
    aim::Aim,
    handles::{PieceBox, Placing},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot::internal::{id_of, mirror_at_start, parent_transform, world_transform};
use surefoot_core::{
    geometry::Bounds,
    math::{to_engine, Vec3},
    world::World,
};

/// Bodies that overlap by less than this, in metres, only touch.
const TOUCHING: f64 = 0.02;
/// The floor is sought under this many points to each side of a body's middle.
const FEELERS: i32 = 2;

/// Copies each node beside itself in the tree.
pub(super) fn copies_of(graph: &mut Graph, nodes: &[Handle<Node>]) -> Vec<Handle<Node>> {
    // The engine's copy within one graph leaves strays where a child has children.
    let copy = |from: &Graph, node, to: &mut Graph| {
        let (copy, _) = from.copy_node(
            node,
            to,
            false,
            &mut |_, _| true,
            &mut |_, _| {},
            &mut |_, _, _| {},
        );
        copy
    };
    let copies = nodes.iter().map(|&node| {
        let mut aside = Graph::new();
        let first = copy(graph, node, &mut aside);
        let second = copy(&aside, first, graph);
        graph.link_nodes(second, graph[node].parent());
        second
    });
    copies.collect()
}

/// Names new copies, and moves them together until they are beside what they were copied from.
/// `aim` is of the scene without them.
pub(super) fn set_apart(graph: &mut Graph, copies: &[Handle<Node>], aim: &Aim) {
    graph.update_hierarchical_data();
    let world = mirror_at_start(graph).world;
    let own: Vec<_> = copies
        .iter()
        .flat_map(|copy| bounds_under(graph, &world, *copy))
        .collect();
    let is_twin = |other: &Bounds| {
        own.iter().any(|own| {
            own.min.abs_diff_eq(other.min, TOUCHING) && own.max.abs_diff_eq(other.max, TOUCHING)
        })
    };
    let originals = aim
        .obstacles()
        .filter(is_twin)
        .reduce(|all, one| all.union(&one));
    let all = own.iter().fold(Bounds::EMPTY, |all, one| all.union(one));
    let aside = way_clear(&all, originals.as_slice(), aim, (aim.right(), 0.0));
    for &copy in copies {
        let name = graph[copy].name_owned();
        graph[copy].set_name("");
        let name = free_name(graph, &name);
        graph[copy].set_name(name);
        shift(graph, copy, aside);
    }
}

/// The least move along an `axis` that takes `bounds` out of a `crowd`, and into nothing else.
pub(super) fn way_clear(
    bounds: &Bounds,
    crowd: &[Bounds],
    aim: &Aim,
    (axis, gap): (Vec3, f64),
) -> Vec3 {
    let overlaps = |other: &Bounds, distance: f64| {
        let half = (bounds.half() - TOUCHING).max(Vec3::ZERO);
        Bounds::around(bounds.centre() + axis * distance, half).meets(other)
    };
    if !crowd.iter().any(|other| overlaps(other, 0.0)) {
        return Vec3::ZERO;
    }
    // What it is sunk in already, such as the floor, is no obstacle.
    let others = aim.obstacles().filter(|other| !overlaps(other, 0.0));
    let obstacles: Vec<_> = others.chain(crowd.iter().copied()).collect();
    let beside = obstacles.iter().flat_map(|other| {
        let reach = (other.half() + bounds.half()).dot(axis.abs()) + gap;
        [reach, -reach].map(|side| (other.centre() - bounds.centre()).dot(axis) + side)
    });
    let mut distances: Vec<_> = beside.collect();
    // Of two that are as near, the one that the axis points to.
    distances.sort_by(|a, b| (a - TOUCHING).abs().total_cmp(&(b - TOUCHING).abs()));
    let is_clear = |distance: &f64| !obstacles.iter().any(|other| overlaps(other, *distance));
    axis * distances.into_iter().find(is_clear).unwrap_or(0.0)
}

/// Stands each node on what is under its middle's height. Returns how those that moved were before.
pub(super) fn drop_to_floor(
    graph: &mut Graph,
    nodes: &[Handle<Node>],
    mut aim: Aim,
) -> Vec<Placing> {
    let world = mirror_at_start(graph).world;
    for (part, _) in nodes.iter().flat_map(|node| graph.traverse_iter(*node)) {
        aim.overlook(id_of(part));
    }
    let mut originals = Vec::new();
    for &node in nodes {
        let origin = Bounds::of([world_transform(graph, node).translation]);
        let bounds = bounds_under(graph, &world, node)
            .into_iter()
            .reduce(|all, one| all.union(&one));
        let (bounds, frame) = (bounds.unwrap_or(origin), PieceBox::of(graph, &world, node));
        let is_2d = frame.as_ref().is_some_and(|frame| frame.is_2d);
        let reach = (bounds.half() - TOUCHING).max(Vec3::ZERO) / f64::from(FEELERS);
        // A prefab that is dragged in has its very middle on the floor.
        let waist = bounds.centre() + Vec3::Y * TOUCHING;
        let feelers = (-FEELERS..=FEELERS)
            .flat_map(|x| (-FEELERS..=FEELERS).map(move |z| Vec3::new(x.into(), 0.0, z.into())));
        let floor = feelers
            .filter_map(|feeler| aim.ground_under(waist + reach * feeler, is_2d))
            .map(|ground| ground.y)
            .reduce(f64::max);
        let drop = floor.map(|floor| floor - frame.as_ref().map_or(bounds.min.y, sole_of));
        if let Some(drop) = drop.filter(|drop| drop.abs() > 1e-4) {
            originals.push(Placing::of(graph, node));
            shift(graph, node, Vec3::Y * drop);
        }
    }
    originals
}

/// Of each collider under a node.
fn bounds_under(graph: &Graph, world: &World, node: Handle<Node>) -> Vec<Bounds> {
    let solids = graph
        .traverse_iter(node)
        .filter_map(|(part, _)| world.get(id_of(part)));
    solids
        .map(|solid| solid.shape.bounds().placed(&solid.pose_at(0.0)))
        .collect()
}

fn shift(graph: &mut Graph, node: Handle<Node>, travel: Vec3) {
    let travel = parent_transform(graph, node)
        .inverse()
        .transform_vector3(travel);
    if travel.is_finite() && travel != Vec3::ZERO {
        graph[node].local_transform_mut().offset(to_engine(travel));
    }
}

/// The height at which a body meets the ground. A ramp's lower end is sunk, so that it has no lip.
pub(super) fn sole_of(frame: &PieceBox) -> f64 {
    let (up, size) = (frame.pose.rotation * Vec3::Y, frame.size());
    let is_ramp = (0.3..0.999).contains(&up.y) && size.y < frame.run();
    frame.in_world().min.y + if is_ramp { size.y * up.y } else { 0.0 }
}

/// `name`, with a number if a node has it already.
pub(super) fn free_name(graph: &Graph, name: &str) -> String {
    let numbered = name
        .strip_suffix(')')
        .and_then(|name| name.rsplit_once(" ("));
    let stem = numbered
        .filter(|(_, number)| number.parse::<u32>().is_ok())
        .map_or(name, |(stem, _)| stem);
    let taken: fyrox::fxhash::FxHashSet<_> = graph.linear_iter().map(|node| node.name()).collect();
    let mut names = std::iter::once(name.to_owned())
        .chain((2..).map(|number: u32| format!("{stem} ({number})")));
    names
        .find(|name| !taken.contains(name.as_str()))
        .unwrap_or_default()
}
