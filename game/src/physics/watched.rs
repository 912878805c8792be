//! Noticing that a collider node has changed. The engine tells nobody, so it has to be looked at.

use super::{ColliderNode, Groups, Mobility, NativeShape};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{base::Base, graph::Graph, node::Node},
};

/// Colliders are looked at this many at a time.
const BATCH: usize = 32;

/// A collider node, and what it was when last read.
#[derive(Debug)]
pub(super) struct Watched {
    pub collider: Handle<Node>,
    pub body: Handle<Node>,
    /// It is read every tick.
    pub is_moving: bool,
    /// It is fixed and in the engine's 3D tree, so it can be left alone while no character is near.
    pub is_resting: bool,
    /// It must be read again.
    pub is_outdated: bool,
    is_enabled: bool,
    is_sensor: bool,
    groups: Groups,
    transform: [u32; 16],
    shape: Option<NativeShape>,
}

fn transform_bits(node: &Base) -> [u32; 16] {
    let matrix = node.global_transform();
    std::array::from_fn(|index| matrix.data.0[index / 4][index % 4].to_bits())
}

impl Watched {
    pub fn new(collider: Handle<Node>) -> Self {
        Self {
            collider,
            body: Handle::NONE,
            is_moving: false,
            is_resting: false,
            is_outdated: true,
            is_enabled: false,
            is_sensor: false,
            groups: Groups::default(),
            transform: [0; 16],
            shape: None,
        }
    }

    #[inline]
    pub fn has_same_make(&self, node: ColliderNode) -> bool {
        self.body == node.base().parent()
            && self
                .shape
                .as_ref()
                .is_some_and(|shape| node.has_shape(shape))
    }

    pub fn note(&mut self, node: ColliderNode, mobility: Option<&Mobility>) {
        if !self.has_same_make(node) {
            self.shape = Some(node.shape());
        }
        self.is_moving = matches!(
            mobility,
            Some(Mobility::Driven { .. } | Mobility::Dynamic { .. })
        );
        self.is_resting = matches!(mobility, Some(Mobility::Fixed)) && !node.is_2d();
        self.is_outdated = false;
        self.body = node.base().parent();
        self.is_enabled = node.base().is_globally_enabled();
        self.is_sensor = node.is_sensor();
        self.groups = node.groups();
        self.transform = transform_bits(node.base());
    }
}

/// Marks those of the `due` entries that must be read again. Each field has a short loop of its
/// own, so that the processor waits for many nodes at once.
pub(super) fn mark_changes(graph: &Graph, watched: &mut [Watched], due: &[u32]) {
    for batch in due.chunks(BATCH) {
        let mut nodes = [None; BATCH];
        for (place, node) in batch.iter().zip(&mut nodes) {
            let entry = &mut watched[*place as usize];
            *node = collider_at(graph, entry.collider);
            entry.is_outdated |= entry.is_moving | node.is_none();
        }
        let mut compare = |has_changed: &dyn Fn(&Watched, ColliderNode) -> bool| {
            for (place, node) in batch.iter().zip(nodes) {
                let entry = &mut watched[*place as usize];
                entry.is_outdated |= node.is_some_and(|node| has_changed(entry, node));
            }
        };
        compare(&|entry, node| {
            (entry.is_enabled != node.base().is_globally_enabled())
                | (entry.groups != node.groups())
                | (entry.is_sensor != node.is_sensor())
        });
        compare(&|entry, node| entry.transform != transform_bits(node.base()));
        compare(&|entry, node| !entry.has_same_make(node));
    }
}

#[inline]
pub(super) fn collider_at(graph: &Graph, handle: Handle<Node>) -> Option<ColliderNode<'_>> {
    ColliderNode::of(graph.try_get_node(handle).ok()?)
}
