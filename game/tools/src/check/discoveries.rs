//! Words for what exploring finds.

use super::{
    exploration::{written, Discovery, DiscoveryKind},
    requirements::{noun_of, Requirement},
};
use fyrox::{core::algebra::Vector3, scene::base::SceneNodeId};
use surefoot::trial::Trial;

/// Each trial loads the level again, so only this many discoveries of a kind get one.
const MOST_TRIALS: usize = 20;

/// The feet at a place, and input that has gone there in the engine.
pub(super) type Seen = (Vector3<f32>, Option<Trial>);

#[derive(Default)]
pub(super) struct Discoveries(pub Vec<Discovery>);

impl Discoveries {
    pub fn has_room_for_trial(&self, kind: DiscoveryKind) -> bool {
        self.0.iter().filter(|known| known.kind == kind).count() < MOST_TRIALS
    }

    /// The player comes back in it by `checkpoint`, if it has one.
    pub fn trap(&mut self, seen: Seen, has_goal: bool, checkpoint: Option<&Requirement>) {
        let (at, way_out) = (
            written(seen.0),
            if has_goal {
                "on to the goal"
            } else {
                "back to the start"
            },
        );
        let message = match checkpoint {
            Some(Requirement { name, .. }) => format!(
                "the player can get to {at}, and no way {way_out} was found from where the checkpoint \
                 \"{name}\" brings it back after a death. Move the checkpoint, or add a way on from it."
            ),
            None => format!(
                "the player can get to {at}, and no way {way_out} and no death was found from there. \
                 Add a way out or a Hazard, or close it off."
            ),
        };
        self.note(DiscoveryKind::Trap, seen, checkpoint, message);
    }

    pub fn trespass(&mut self, seen: Seen, required: &Requirement) {
        let (name, at) = (&required.name, written(seen.0));
        let message = format!("the player can get into \"{name}\", at {at}. Close the way in.");
        self.note(DiscoveryKind::Trespass, seen, Some(required), message);
    }

    /// `how` says what more was tried than places `spacing` apart.
    pub fn unreached(
        &mut self,
        seen: Seen,
        required: &Requirement,
        distance: f64,
        spacing: f64,
        how: &str,
    ) {
        let (noun, name, at) = (
            noun_of(required.mark).unwrap_or_default(),
            &required.name,
            written(seen.0),
        );
        let message = format!(
            "nothing entered the {noun} \"{name}\". The nearest place is {at}, {distance:.2} m from it; \
             places {spacing:.2} m apart were tried{how}. Move it, or add a way there."
        );
        self.note(DiscoveryKind::Unreached, seen, Some(required), message);
    }

    /// `step` says what lost the game.
    pub fn soft_lock(&mut self, seen: Seen, step: &str, flags: &str) {
        let message = format!(
            "the game is lost once the player {step}, at {}, with {flags}. No way on to the goal was found \
             from there, by a death or otherwise. Add a way back, or keep the player from doing that too early.",
            written(seen.0)
        );
        self.note(DiscoveryKind::Trap, seen, None, message);
    }

    pub fn skip(&mut self, seen: Seen, (name, node): &(String, SceneNodeId)) {
        self.0.push(Discovery {
            kind: DiscoveryKind::Skip,
            at: seen.0,
            node: Some(*node),
            message: format!("the goal can be reached without the required switch \"{name}\". Close that way, or untick Required."),
            trial: seen.1,
        });
    }

    fn note(
        &mut self,
        kind: DiscoveryKind,
        (at, trial): Seen,
        required: Option<&Requirement>,
        mut message: String,
    ) {
        if trial.is_none() && kind != DiscoveryKind::Unreached {
            message += " This was seen in the map, and not replayed.";
        }
        self.0.push(Discovery {
            kind,
            at,
            node: required.map(|required| required.node),
            message,
            trial,
        });
    }
}
