//! Noticing that a collider node has changed. The engine tells nobody, so it has to be looked at.

use super::{is_same, ColliderNode, NativeShape};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{base::Base, graph::Graph, node::Node},
};
use surefoot_core::world::{Groups, Mobility};

/// Colliders are looked at this many at a time.
const BATCH: usize = 16;

/// A collider node, and what it was when last read.
#[derive(Debug)]
pub(super) struct WatchedCollider {
    pub collider: Handle<Node>,
    pub body: Handle<Node>,
    /// It is read every tick.
    pub is_moving: bool,
    /// It is fixed and in the engine's tree, so it can be left alone while no character is near.
    pub is_resting: bool,
    pub is_2d: bool,
    /// It must be read again.
    pub is_outdated: bool,
    /// For how many readings in a row it has been where its body's transform alone put it.
    placed_readings: u8,
    offset: Option<u32>,
    is_enabled: bool,
    is_sensor: bool,
    groups: Groups,
    transform: Matrix4<f32>,
    shape: Option<NativeShape>,
}

/// Changes when a collider is moved on its body.
fn offset_digest(node: &Base) -> u32 {
    let transform = node.local_transform();
    let parts = transform
        .position()
        .iter()
        .chain(&transform.rotation().coords);
    parts.fold(0, |digest, part| {
        (digest.rotate_left(5) ^ part.to_bits()).wrapping_mul(0x9e37_79b9)
    })
}

impl WatchedCollider {
    pub fn new(collider: Handle<Node>) -> Self {
        Self {
            collider,
            body: Handle::NONE,
            is_moving: false,
            is_resting: false,
            is_2d: false,
            is_outdated: true,
            placed_readings: u8::MAX,
            offset: None,
            is_enabled: false,
            is_sensor: false,
            groups: Groups::default(),
            transform: Matrix4::zeros(),
            shape: None,
        }
    }

    #[inline(always)]
    fn is_current(&self, node: ColliderNode) -> bool {
        let transform = node.base().global_transform();
        let is_same_column = |index: usize| {
            is_same::<4, 1>(
                &self.transform.data.0[index].into(),
                &transform.data.0[index].into(),
            )
        };
        (0..4).all(is_same_column)
            & (self.is_enabled == node.base().is_globally_enabled())
            & (self.groups == node.groups())
            & (self.is_sensor == node.is_sensor())
            & self.has_same_body_and_shape(node)
    }

    #[inline(always)]
    pub fn has_same_body_and_shape(&self, node: ColliderNode) -> bool {
        self.body == node.base().parent()
            && matches!(&self.shape, Some(shape) if node.has_shape(shape))
    }

    pub fn forget_shape(&mut self) {
        self.shape = None;
    }

    /// Whether the poses of its solid at both ends of the tick were seen, and not foreseen from a
    /// speed, and tell where its body was.
    pub fn follows_transform(&self, node: ColliderNode) -> bool {
        self.placed_readings >= 2 && self.offset == Some(offset_digest(node.base()))
    }

    pub fn note(&mut self, node: ColliderNode, mobility: Option<&Mobility>, has_speed: bool) {
        let offset = offset_digest(node.base());
        let has_slid = self.offset.replace(offset).is_some_and(|old| old != offset);
        self.placed_readings = if has_speed || has_slid {
            0
        } else {
            self.placed_readings.saturating_add(1)
        };
        if !self.has_same_body_and_shape(node) {
            self.shape = Some(node.shape());
        }
        self.is_moving = matches!(
            mobility,
            Some(Mobility::Driven { .. } | Mobility::Dynamic { .. })
        );
        self.is_resting = matches!(mobility, Some(Mobility::Fixed));
        self.is_2d = node.is_2d();
        self.is_outdated = false;
        self.body = node.base().parent();
        self.is_enabled = node.base().is_globally_enabled();
        self.is_sensor = node.is_sensor();
        self.groups = node.groups();
        self.transform = node.base().global_transform();
    }
}

/// Keeps those of the `due` places whose entries must be read again.
pub(super) fn keep_changed(graph: &Graph, watch_list: &[WatchedCollider], due: &mut Vec<u32>) {
    let mut kept = 0;
    for start in (0..due.len()).step_by(BATCH) {
        let batch = start..due.len().min(start + BATCH);
        let mut nodes = [None; BATCH];
        for (place, node) in due[batch.clone()].iter().zip(&mut nodes) {
            *node = collider_at(graph, watch_list[*place as usize].collider);
        }
        nodes.iter().flatten().copied().for_each(fetch);
        for (index, node) in batch.zip(nodes) {
            let entry = &watch_list[due[index] as usize];
            // An arm for each kind has its comparisons compiled for that kind alone.
            let is_current = match node {
                Some(node @ ColliderNode::ThreeD(_)) => entry.is_current(node),
                Some(node @ ColliderNode::TwoD(_)) => entry.is_current(node),
                None => false,
            };
            if entry.is_outdated || entry.is_moving || !is_current {
                due[kept] = due[index];
                kept += 1;
            }
        }
    }
    due.truncate(kept);
}

/// Reads a little of each part of a node, so that the processor waits for a whole batch at once.
#[inline]
fn fetch(node: ColliderNode) {
    let (base, matrix) = (node.base(), node.base().global_transform());
    std::hint::black_box((
        matrix[0],
        matrix[15],
        base.parent(),
        base.is_globally_enabled(),
        node.groups(),
    ));
}

#[inline]
pub(super) fn collider_at(graph: &Graph, handle: Handle<Node>) -> Option<ColliderNode<'_>> {
    ColliderNode::of(graph.try_get_node(handle).ok()?)
}
