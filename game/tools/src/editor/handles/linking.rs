//! Links a switch to a door by a drag from one to the other.

use crate::editor::{changes::Swap, view::Ray};
use fyrox::{
    core::{pool::Handle, reflect::Reflect},
    graph::SceneGraph,
    scene::{
        base::{Base, ScriptRecord},
        graph::Graph,
        node::Node,
    },
};
use surefoot::{
    internal::{links_in, mirror_at_start, parts_of, unlink},
    link, LinkError,
};
use surefoot_core::{geometry::Bounds, math::Vec3};

use super::frame::PieceBox;

/// A link that is being dragged.
pub(super) struct Linking {
    pub from: Handle<Node>,
    /// Each piece that it can end at. A gate has holes and a lever is thin, so their boxes count.
    boxes: Vec<(Handle<Node>, PieceBox)>,
    links: Vec<[Handle<Node>; 2]>,
}

impl Linking {
    pub fn new(graph: &Graph, from: Handle<Node>) -> Self {
        let world = mirror_at_start(graph).world;
        let nodes = graph.pair_iter().map(|(node, _)| node);
        let boxes = nodes.filter_map(|node| Some((node, PieceBox::of(graph, &world, node)?)));
        Self {
            from,
            boxes: boxes.collect(),
            links: links_in(graph),
        }
    }

    /// The nearest piece along the pointer's ray, and the place on it. In 2D, where all are equally
    /// near, it is the smallest.
    pub fn target(&self, ray: Ray) -> Option<(Handle<Node>, Vec3)> {
        let hits = self.boxes.iter().filter_map(|(node, frame)| {
            let own = frame.pose.inverse();
            let (origin, way) = (
                own.transform_point(ray.origin),
                own.rotation * ray.direction,
            );
            let distance = entry(&frame.bounds.grown(0.01), origin, way)?;
            let rank = if frame.is_2d {
                frame.size().length()
            } else {
                distance
            };
            Some((rank, *node, ray.origin + ray.direction * distance))
        });
        let (_, node, place) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (node != self.from).then_some((node, place))
    }

    /// What a release would do.
    pub fn verb(&self, to: Handle<Node>) -> &'static str {
        match self.links.contains(&[self.from, to]) {
            true => "Unlink",
            false => "Link",
        }
    }

    /// Makes the link, or takes it away if it is there. Returns the scripts as they were.
    pub fn finish(&self, graph: &mut Graph, to: Handle<Node>) -> Result<Vec<Scripts>, LinkError> {
        let mut nodes = [parts_of(graph, self.from), parts_of(graph, to)].concat();
        nodes.sort_unstable();
        nodes.dedup();
        let originals = nodes.iter().map(|node| Scripts::of(graph, *node)).collect();
        if self.links.contains(&[self.from, to]) {
            unlink(graph, self.from, to);
        } else {
            link(graph, self.from, to)?;
        }
        Ok(originals)
    }
}

/// How far along a ray it enters a box. None from inside, as the view is in a gravity field.
fn entry(bounds: &Bounds, origin: Vec3, way: Vec3) -> Option<f64> {
    let [a, b] = [bounds.min, bounds.max].map(|corner| (corner - origin) / way);
    let (near, far) = (a.min(b).max_element(), a.max(b).min_element());
    (0.0 < near && near <= far).then_some(near)
}

/// All of a node that a link changes.
#[derive(Debug)]
pub(in crate::editor) struct Scripts {
    node: Handle<Node>,
    records: Vec<ScriptRecord>,
}

/// The engine lends the list itself only by reflection, as its own inspector has it.
fn with_records(
    graph: &mut Graph,
    node: Handle<Node>,
    mut act: impl FnMut(&mut Vec<ScriptRecord>),
) {
    if let Ok(node) = graph.try_get_node_mut(node) {
        let base: &mut Base = node;
        base.field_mut("scripts", &mut |field| {
            if let Some(field) = field {
                field.downcast_mut(&mut |records| records.into_iter().for_each(&mut act));
            }
        });
    }
}

impl Scripts {
    fn of(graph: &mut Graph, node: Handle<Node>) -> Self {
        let mut records = Vec::new();
        with_records(graph, node, |own| records.clone_from(own));
        Self { node, records }
    }
}

impl Swap for Scripts {
    fn swap(&mut self, graph: &mut Graph) {
        with_records(graph, self.node, |own| {
            std::mem::swap(own, &mut self.records)
        });
    }
}
