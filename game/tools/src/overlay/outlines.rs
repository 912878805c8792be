//! The edges of colliders, as characters meet them.

use super::faces;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    fxhash::FxHashMap,
    scene::node::Node,
};
use surefoot::internal::handle_of;
use surefoot_core::{
    geometry::{Convex, Shape},
    math::{to_engine, Vec3},
    tolerance::{SAME_NORMAL, SEAM},
    world::{Mobility, Solid, World},
};

/// One collider's edges.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    /// The collider, and its body.
    pub nodes: [Handle<Node>; 2],
    /// In the world, at the start of play.
    pub edges: Vec<[Vector3<f32>; 2]>,
    /// For a moving platform, the way from there to each of its other stops.
    pub stops: Vec<Vector3<f32>>,
}

/// Small shapes come first, so that a large mesh does not crowd them out.
pub(super) fn all(world: &World, mut budget: usize) -> Vec<Outline> {
    let mut solids: Vec<_> = world.solids().collect();
    solids.sort_by_key(|solid| solid.shape.is_large());
    let outlines = solids.into_iter().map(|solid| {
        let edges = match solid.shape {
            Shape::Convex(Convex::Rod { .. } | Convex::Cylinder(_) | Convex::Cone(_)) => {
                ribs_of(solid)
            }
            _ => edges_of(solid, budget),
        };
        budget = budget.saturating_sub(edges.len());
        let mut stops = Vec::new();
        if let Mobility::OnPath(path) = &solid.mobility {
            for stop in path.stops.iter().skip(1).map(|stop| to_engine(*stop)) {
                stops.extend((!stops.contains(&stop)).then_some(stop));
            }
        }
        Outline {
            nodes: [solid.collider, solid.body].map(handle_of),
            edges,
            stops,
        }
    });
    outlines.collect()
}

/// Four lines from end to end of a round shape, and a ring at each end of its longest stretch.
fn ribs_of(solid: &Solid) -> Vec<[Vector3<f32>; 2]> {
    let mut quads = Vec::new();
    faces::of(solid, |face| {
        quads.push(
            face.corners
                .iter()
                .map(|corner| to_engine(*corner))
                .collect::<Vec<_>>(),
        )
    });
    let bands = quads.chunks(faces::SEGMENTS as usize);
    let length = |band: &&[Vec<Vector3<f32>>]| (band[0][3] - band[0][0]).norm();
    let longest = bands.max_by(|a, b| length(a).total_cmp(&length(b)));
    let rings = longest
        .into_iter()
        .flatten()
        .flat_map(|quad| [[quad[0], quad[1]], [quad[2], quad[3]]]);
    let ribs = quads.iter().step_by(faces::SEGMENTS as usize / 4);
    ribs.map(|quad| [quad[0], quad[3]]).chain(rings).collect()
}

/// An edge between two faces in one plane is left out.
fn edges_of(solid: &Solid, budget: usize) -> Vec<[Vector3<f32>; 2]> {
    struct Edge {
        ends: [Vec3; 2],
        normal: Vec3,
        faces: u32,
        is_crease: bool,
    }
    let cell = |point: Vec3| (point / SEAM).round().as_i64vec3().to_array();
    let mut edges = FxHashMap::<_, Edge>::default();
    faces::of(solid, |face| {
        let is_wanted = edges.len() < budget;
        for (from, to) in face.edges().filter(|_| is_wanted) {
            let key = [cell(from).min(cell(to)), cell(from).max(cell(to))];
            let edge = edges.entry(key).or_insert(Edge {
                ends: [from, to],
                normal: face.normal,
                faces: 0,
                is_crease: false,
            });
            edge.faces += 1;
            edge.is_crease |= edge.normal.dot(face.normal).abs() < SAME_NORMAL;
        }
    });
    // A triangle is given twice, and so is the one edge of a 2D side.
    let outer = edges
        .values()
        .filter(|edge| edge.is_crease || edge.faces <= 2);
    outer.map(|edge| edge.ends.map(to_engine)).collect()
}
