//! What exploring a level finds.

use super::{
    backdrop::Backdrop,
    milestones::{Milestone, Prerequisites},
};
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
    /// What a limit kept it from. Then there may be more discoveries.
    pub left_out: Option<LeftOut>,
    /// In a level with flags, what it takes to get to each part of it, from the least. A [`Patch`] has its index.
    pub zones: Vec<Prerequisites>,
    /// In a level with flags, each switch, prize, exit and goal.
    pub milestones: Vec<Milestone>,
    /// The file of its scene, where a whole game is checked.
    pub scene: Option<String>,
    /// The maps of that game's other scenes. Their discoveries and milestones are among this one's.
    pub other_scenes: Vec<Exploration>,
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
    /// Which of [`Exploration::zones`] it is in. It is zero in a level with no flags.
    pub zone: usize,
}

impl Patch {
    /// The red, green and blue of its zone. None for ground that takes nothing to get to.
    pub fn tint(&self) -> Option<[u8; 3]> {
        Some(TINTS[self.zone.checked_sub(1)? % TINTS.len()].1)
    }
}

/// None of them is a trap's red, or the green of ground that takes nothing.
const TINTS: [(&str, [u8; 3]); 8] = [
    ("gold", [240, 195, 40]),
    ("violet", [165, 105, 245]),
    ("cyan", [50, 215, 225]),
    ("orange", [250, 130, 40]),
    ("pink", [250, 140, 200]),
    ("blue", [70, 105, 245]),
    ("brown", [165, 115, 70]),
    ("cream", [240, 235, 200]),
];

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
    /// The file of the scene that `at` is in, where a whole game is checked.
    pub scene: Option<String>,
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
    /// Of a map with no places, whose `spacing` is in metres.
    pub(super) fn blank(backdrop: Backdrop, spacing: f64) -> Self {
        Self {
            discoveries: Vec::new(),
            patches: Vec::new(),
            jumps: Vec::new(),
            spacing: spacing as f32,
            left_out: None,
            zones: Vec::new(),
            milestones: Vec::new(),
            scene: None,
            other_scenes: Vec::new(),
            backdrop,
        }
    }

    /// The name of the colour that each zone is painted in, with what it takes to get there.
    pub fn legend(&self) -> impl Iterator<Item = (&'static str, &Prerequisites)> {
        let tints = TINTS.iter().map(|(name, _)| *name).cycle();
        ["green"].into_iter().chain(tints).zip(&self.zones)
    }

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
                 so traps and what cannot be reached are left undecided. Raise the limit, or check a part of the level."
            )?;
        }
        let unit = if self.backdrop.is_2d() { "m" } else { "m²" };
        let scenes = match self.other_scenes.len() {
            0 => String::new(),
            count => format!(" in {} scenes", count + 1),
        };
        write!(
            formatter,
            "explored about {:.0} {unit} of ground{scenes}, in places {:.2} m apart",
            self.other_scenes
                .iter()
                .chain([self])
                .map(Self::extent)
                .sum::<f32>(),
            self.spacing
        )
    }
}
