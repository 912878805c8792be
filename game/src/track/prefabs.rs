//! The prefabs that a track is laid from.

use super::{outline::Outline, plan::Planner, runner::Runner};
use crate::pieces::PieceKind;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    resource::model::ModelResource,
    resource::model::ModelResourceExtension,
    scene::{graph::Graph, node::Node, Scene},
};
use surefoot_core::world::Groups;

/// The fields of a track that are read when its run starts.
pub(super) struct TrackFields<'a> {
    pub seed: u64,
    pub ground: &'a Option<ModelResource>,
    pub pieces: &'a [Option<ModelResource>],
    pub opening: Handle<Node>,
    pub speed_gain: f64,
}

/// The width and height of the ground that is laid where no prefab is given, in metres.
const PLAIN_SIZE: f32 = 12.0;

#[derive(Clone, Debug)]
pub(super) struct Prefabs {
    pieces: Vec<ModelResource>,
    ground: Option<ModelResource>,
}

impl Prefabs {
    /// Measures a track's prefabs, and gives a planner that numbers them alike. Each that cannot be
    /// used adds to `faults`.
    pub fn measure(
        track: &TrackFields,
        runner: &Runner,
        faults: &mut Vec<String>,
    ) -> (Self, Planner) {
        let ground = track.ground.as_ref().and_then(|prefab| {
            let outline = measure_ground(prefab, runner)
                .inspect_err(|fault| faults.push(format!("ground {fault}")));
            Some((prefab.clone(), outline.ok()?))
        });
        let (ground, outline) = ground.unzip();
        let outline = outline.unwrap_or_else(|| plain_outline(runner));
        let mut planner = Planner::new(track.seed, outline);

        let speeds = [runner.speed(), runner.speed() + track.speed_gain];
        let mut pieces = Vec::new();
        for (number, prefab) in track.pieces.iter().enumerate() {
            let Some(prefab) = prefab else { continue };
            let mut report = |fault: &str| faults.push(format!("item {number} of pieces {fault}"));
            match measure(prefab, runner) {
                Ok(outline) => {
                    // One that is out of reach is kept, as the runner's settings may change.
                    let piece = planner.add(outline);
                    pieces.push(prefab.clone());
                    let is_usable = |speed| planner.can_use(piece, &runner.ability, speed);
                    if !speeds.into_iter().any(is_usable) {
                        report(
                            "is out of this runner's reach. \
                             Ease its jumps, or leave more ground at its ends",
                        );
                    }
                }
                Err(fault) => report(&fault),
            }
        }
        (Self { pieces, ground }, planner)
    }

    /// Adds a piece, or with none the ground. It cannot while the file is being loaded again.
    pub fn instantiate(&self, piece: Option<usize>, scene: &mut Scene) -> Option<Handle<Node>> {
        let prefab = piece.map(|piece| &self.pieces[piece]);
        match prefab.or(self.ground.as_ref()) {
            Some(prefab) => prefab.is_ok().then(|| prefab.instantiate(scene)),
            None => Some(plain_block(&mut scene.graph)),
        }
    }
}

fn measure(prefab: &ModelResource, runner: &Runner) -> Result<Outline, String> {
    let model = prefab.data_ref();
    let model = model
        .as_loaded_ref()
        .ok_or("could not be loaded. Choose another file")?;
    let graph = &model.get_scene().graph;
    runner.measure(graph, graph.get_root())
}

fn measure_ground(prefab: &ModelResource, runner: &Runner) -> Result<Outline, String> {
    let outline = measure(prefab, runner)?;
    if outline.is_flat() {
        Ok(outline)
    } else {
        Err("is not level from end to end. Flatten it".into())
    }
}

fn plain_block(graph: &mut Graph) -> Handle<Node> {
    let block = PieceKind::Block2D.build(graph);
    graph[block]
        .local_transform_mut()
        .set_scale(Vector3::new(PLAIN_SIZE, PLAIN_SIZE, 1.0));
    block
}

fn plain_outline(runner: &Runner) -> Outline {
    let mut graph = Graph::new();
    let block = plain_block(&mut graph);
    graph.update_hierarchical_data();
    Outline::measure(&graph, block, runner.direction, Groups::ALL).expect("a block is level ground")
}
