//! Words for what exploring finds.

use super::{
    claims::{noun_of, Claim},
    exploration::written,
    Discovery, DiscoveryKind,
};
use fyrox::core::algebra::Vector3;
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

    pub fn trap(&mut self, seen: Seen, has_goal: bool) {
        let (at, way_out) = (
            written(seen.0),
            if has_goal {
                "on to the goal"
            } else {
                "back to the start"
            },
        );
        let message = format!(
            "the player can get to {at}, and no way {way_out} and no death was found from there. \
             Add a way out or a Hazard, or close it off."
        );
        self.note(DiscoveryKind::Trap, seen, None, message);
    }

    pub fn trespass(&mut self, seen: Seen, claim: &Claim) {
        let (name, at) = (&claim.name, written(seen.0));
        let message = format!("the player can get into \"{name}\", at {at}. Close the way in.");
        self.note(DiscoveryKind::Trespass, seen, Some(claim), message);
    }

    /// `how` says what more was tried than places `spacing` apart.
    pub fn unreached(&mut self, seen: Seen, claim: &Claim, distance: f64, spacing: f64, how: &str) {
        let (noun, name, at) = (
            noun_of(claim.mark).unwrap_or_default(),
            &claim.name,
            written(seen.0),
        );
        let message = format!(
            "nothing entered the {noun} \"{name}\". The nearest place is {at}, {distance:.2} m from it; \
             places {spacing:.2} m apart were tried{how}. Move it, or add a way there."
        );
        self.note(DiscoveryKind::Unreached, seen, Some(claim), message);
    }

    fn note(
        &mut self,
        kind: DiscoveryKind,
        (at, trial): Seen,
        claim: Option<&Claim>,
        mut message: String,
    ) {
        if trial.is_none() && kind != DiscoveryKind::Unreached {
            message += " This was seen in the map, and not replayed.";
        }
        self.0.push(Discovery {
            kind,
            at,
            node: claim.map(|claim| claim.node),
            message,
            trial,
        });
    }
}
