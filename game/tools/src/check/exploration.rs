//! What exploring a level finds.

use super::backdrop::Backdrop;
use fyrox::{core::algebra::Vector3, scene::base::SceneNodeId};
use std::fmt;
use surefoot::trial::Trial;
use surefoot_core::plan::Limit;

/// A level's map, and what is wrong with where the player can and cannot go.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exploration {
    /// What a playtester would report.
    pub discoveries: Vec<Discovery>,
    /// Every place that the player was found to reach.
    pub patches: Vec<Patch>,
    /// The take-off and landing of the easiest jumps between parts that no walk joins.
    pub jumps: Vec<[Vector3<f32>; 2]>,
    /// The spacing of the places that were told apart, in metres.
    pub spacing: f32,
    /// What a limit kept it from. Then nothing is said to be unreached, or a trap.
    pub left_out: Option<LeftOut>,
    pub(super) backdrop: Backdrop,
}

/// One place of a map. On a moving platform, it is where that starts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Patch {
    /// The feet at its middle.
    pub at: Vector3<f32>,
    /// The unit vector that is up there.
    pub up: Vector3<f32>,
    /// The side of the square that it stands for, in metres.
    pub width: f32,
    /// It is stood on, and not climbed, hung from or swum in.
    pub is_ground: bool,
    /// It is part of a trap.
    pub is_trap: bool,
}

/// The part of a level that was not explored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LeftOut {
    /// What stopped the exploring.
    pub limit: Limit,
    /// How many places were found and not tried in full.
    pub places: usize,
    /// Two opposite corners of a box round them.
    pub corners: [Vector3<f32>; 2],
}

/// Something wrong with where the player can go.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Discovery {
    /// What is wrong.
    pub kind: DiscoveryKind,
    /// The feet in a trap or a closed place, or nearest to what was not reached.
    pub at: Vector3<f32>,
    /// The node that it is about. A trap has none.
    pub node: Option<SceneNodeId>,
    /// It names the node or the place, and the remedy.
    pub message: String,
    /// Input that goes to `at`. It has been replayed in the real engine.
    pub trial: Option<Trial>,
}

/// The kinds of [`Discovery`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum_macros::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum DiscoveryKind {
    /// A place that can be reached, from which no way to the goal was found: not by a death either.
    Trap,
    /// A goal, a checkpoint, a collectible or a [`MustReach`](surefoot::MustReach) that nothing entered.
    Unreached,
    /// A [`KeepOut`](surefoot::KeepOut) that was entered.
    Trespass,
    /// A way to the goal without a [`Switch`](surefoot::Switch) that is `required`.
    Skip,
}

impl Exploration {
    /// It explored all, and found nothing wrong.
    pub fn is_clean(&self) -> bool {
        self.discoveries.is_empty() && self.left_out.is_none()
    }

    /// The ground that can be reached, in square metres or, in 2D, in metres.
    pub fn extent(&self) -> f32 {
        let ground = self.patches.iter().filter(|patch| patch.is_ground);
        ground
            .map(|patch| patch.width.powi(if self.backdrop.is_2d() { 1 } else { 2 }))
            .sum()
    }
}

pub(super) fn written(place: Vector3<f32>) -> String {
    format!("({:.2}, {:.2}, {:.2})", place.x, place.y, place.z)
}

impl fmt::Display for Exploration {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for Discovery { kind, message, .. } in &self.discoveries {
            writeln!(formatter, "{kind}: {message}")?;
        }
        if let Some(LeftOut {
            limit,
            places,
            corners,
        }) = self.left_out
        {
            let [low, high] = corners.map(written);
            writeln!(
                formatter,
                "not all was explored, because {limit}: {places} places between {low} and {high} were left out, \
                 so traps and what cannot be reached are not told. Raise the limit, or check a part of the level."
            )?;
        }
        let unit = if self.backdrop.is_2d() { "m" } else { "m²" };
        write!(
            formatter,
            "explored about {:.0} {unit} of ground, in places {:.2} m apart",
            self.extent(),
            self.spacing
        )
    }
}
