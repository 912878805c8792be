//! The edges of colliders, as characters meet them.

use super::faces;
use fyrox::{core::algebra::Vector3, fxhash::FxHashMap};
use surefoot_core::{
    math::{to_engine, Vec3},
    tolerance::{SAME_NORMAL, SEAM},
    world::{Mobility, Solid, World},
};

/// One collider's edges.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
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
        let edges = edges_of(solid, budget);
        budget = budget.saturating_sub(edges.len());
        let mut stops = Vec::new();
        if let Mobility::OnPath(path) = &solid.mobility {
            for stop in path.stops.iter().skip(1).map(|stop| to_engine(*stop)) {
                stops.extend((!stops.contains(&stop)).then_some(stop));
            }
        }
        Outline { edges, stops }
    });
    outlines.collect()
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
