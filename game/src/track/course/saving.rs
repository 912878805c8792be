//! A track in a scene that is saved in play. Its nodes are in the scene, and this is their plan.

use super::{Course, Placement, Runner};
use crate::{
    runtime::Recorded,
    scene::{handle_of, id_of},
    track::runner::as_run_speed,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use serde::{Deserialize, Serialize};
use surefoot_core::{
    math::{stored, Vec3},
    world::NodeId,
};

#[derive(Debug, Serialize, Deserialize)]
pub(in crate::track) struct SavedTrack {
    draws: u64,
    root: NodeId,
    laid: Vec<Laid>,
    #[serde(with = "stored")]
    start: Vec3,
    pub distance: f64,
    pub time: f64,
    base_speed: f64,
    pub given_speed: f32,
}

#[derive(Debug, Serialize, Deserialize)]
struct Laid {
    node: NodeId,
    piece: Option<usize>,
    offset: [f64; 2],
    rest: [f64; 2],
    speed: f64,
}

impl Recorded for Course {
    type Record = SavedTrack;

    fn record(&self) -> SavedTrack {
        let laid = self.laid.iter().map(|(placement, node)| Laid {
            node: id_of(*node),
            piece: placement.piece,
            offset: placement.offset.into(),
            rest: placement.rest.into(),
            speed: placement.speed,
        });
        SavedTrack {
            draws: self.planner.draws(),
            root: id_of(self.root),
            laid: laid.collect(),
            start: self.start,
            distance: self.distance,
            time: self.time,
            base_speed: self.base_speed,
            given_speed: self.given_speed,
        }
    }
}

impl Course {
    pub(super) fn resume(
        &mut self,
        record: SavedTrack,
        opening: Handle<Node>,
        runner: &Runner,
        graph: &mut Graph,
    ) {
        self.planner.skip_to(record.draws);
        (self.root, self.start) = (handle_of(record.root), record.start);
        (self.distance, self.time) = (record.distance, record.time);
        (self.base_speed, self.given_speed) = (record.base_speed, record.given_speed);
        let mut is_whole = true;
        for laid in record.laid {
            let node = handle_of(laid.node);
            let is_laid = graph
                .try_get_node(node)
                .is_ok_and(|node| node.parent() == self.root);
            let (outline, offset) = if is_laid && node == opening {
                let outline = runner.measure(graph, node).ok().map(Into::into);
                (outline, self.on_track(Vec3::ZERO, runner.shifted))
            } else {
                (self.planner.outline(laid.piece), laid.offset.into())
            };
            // The list of pieces may be shorter than it was. From there on the track is laid anew.
            is_whole &= outline.is_some();
            match outline.filter(|_| is_whole) {
                Some(outline) => {
                    let speed = as_run_speed(laid.speed);
                    let placement =
                        Placement::saved(laid.piece, outline, offset, laid.rest.into(), speed);
                    self.laid
                        .push_back((placement, if is_laid { node } else { Handle::NONE }));
                }
                None if is_laid => graph.remove_node(node),
                None => {}
            }
        }
    }
}
