//! Noticing that a collider node has changed. The engine tells nobody, so each is looked at every tick.

use super::{ColliderNode, Groups, NativeShape};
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

    pub fn note(&mut self, node: ColliderNode, is_moving: bool) {
        if !self.has_same_make(node) {
            self.shape = Some(node.shape());
        }
        (self.is_moving, self.is_outdated) = (is_moving, false);
        self.body = node.base().parent();
        self.is_enabled = node.base().is_globally_enabled();
        self.is_sensor = node.is_sensor();
        self.groups = node.groups();
        self.transform = transform_bits(node.base());
    }
}

/// Marks the entries that must be read again, and tells whether there are any. Each field has a
/// short loop of its own, so that the processor waits for many nodes at once.
pub(super) fn mark_changes(graph: &Graph, watched: &mut [Watched]) -> bool {
    let mut has_changes = false;
    for batch in watched.chunks_mut(BATCH) {
        let mut nodes = [None; BATCH];
        for (entry, node) in batch.iter_mut().zip(&mut nodes) {
            *node = collider_at(graph, entry.collider);
            entry.is_outdated |= entry.is_moving | node.is_none();
        }
        let mut compare = |has_changed: &dyn Fn(&Watched, ColliderNode) -> bool| {
            for (entry, node) in batch.iter_mut().zip(nodes) {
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
        has_changes |= batch.iter().any(|entry| entry.is_outdated);
    }
    has_changes
}

#[inline]
pub(super) fn collider_at(graph: &Graph, handle: Handle<Node>) -> Option<ColliderNode<'_>> {
    ColliderNode::of(graph.try_get_node(handle).ok()?)
}
