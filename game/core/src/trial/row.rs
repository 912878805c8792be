use crate::{
    geometry::Hull,
    math::Vec3,
    rules::{Motion, MovementState, Rules},
};
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

/// The character after one tick: one line of a trace.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// In seconds.
    pub time: f64,
    /// Where the scene graph has its lowest point: two numbers in 2D, three in 3D.
    pub feet: Vec<f64>,
    /// In metres a second.
    pub velocity: Vec<f64>,
    /// What the body is doing.
    #[serde(skip)]
    pub state: MovementState,
    /// The name of that state or, while a game's own move has the body, of the move.
    #[serde(rename = "state")]
    pub state_name: &'static str,
    /// The body's, in metres.
    pub height: f64,
    /// Its state machine's active state, or the one that it is blending into.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub animation: Option<String>,
    /// The goal has been reached.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub goal: bool,
    /// Each flag that is on, with its count. A trace lists their names.
    #[serde(skip_serializing_if = "BTreeMap::is_empty", serialize_with = "names")]
    pub flags: BTreeMap<String, u32>,
    /// The feet of each of a trial's other characters.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub npcs: Vec<Vec<f64>>,
}

fn names<S: Serializer>(flags: &BTreeMap<String, u32>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(flags.keys())
}

/// A vector, as a trace has it.
pub fn numbers_of(vector: Vec3, is_2d: bool) -> Vec<f64> {
    let parts = vector
        .to_array()
        .into_iter()
        .take(if is_2d { 2 } else { 3 });
    // Adding zero turns -0 into 0.
    parts.map(|part| (part * 1e7).round() / 1e7 + 0.0).collect()
}

/// The row of a character whose feet the scene has at `feet`, with no animation and no goal.
pub fn row_of(motion: &Motion, rules: &Rules, feet: Vec3, time: f64) -> Row {
    let Hull { is_2d, height, .. } = rules.hull_of(motion);
    let active = motion
        .moves
        .active
        .and_then(|active| rules.moves.info(active.id));
    Row {
        time: (time * 1e9).round() / 1e9,
        feet: numbers_of(feet, is_2d),
        velocity: numbers_of(motion.tilt.to_world(motion.velocity), is_2d),
        state: motion.state(),
        state_name: active.map_or(motion.state().into(), |active| active.name),
        height: (height * 1e6).round() / 1e6,
        animation: None,
        goal: false,
        flags: BTreeMap::new(),
        npcs: Vec::new(),
    }
}
