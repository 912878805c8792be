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
pub(super) struct Discoveries {
    pub found: Vec<Discovery>,
    /// The file of the scene that the next one is in, where a whole game is checked.
    pub scene: Option<String>,
}

impl Discoveries {
    pub fn has_room_for_trial(&self, kind: DiscoveryKind) -> bool {
        self.found.iter().filter(|known| known.kind == kind).count() < MOST_TRIALS
    }

    fn place(&self, (at, _): &Seen) -> String {
        (self.scene.iter()).fold(written(*at), |place, scene| format!("{place} in {scene}"))
    }

    /// The player comes back in it by `checkpoint`, if it has one.
    pub fn trap(&mut self, seen: Seen, has_goal: bool, checkpoint: Option<&Requirement>) {
        let (at, way_out) = (
            self.place(&seen),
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
        self.note(
            DiscoveryKind::Trap,
            seen,
            checkpoint.map(|own| own.node),
            message,
        );
    }

    pub fn trespass(&mut self, seen: Seen, required: &Requirement) {
        let (name, at) = (&required.name, self.place(&seen));
        let message = format!("the player can get into \"{name}\", at {at}. Close the way in.");
        self.note(DiscoveryKind::Trespass, seen, Some(required.node), message);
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
            self.place(&seen),
        );
        let message = format!(
            "nothing entered the {noun} \"{name}\". The nearest place is {at}, {distance:.2} m from it; \
             places {spacing:.2} m apart were tried{how}. Move it, or add a way there."
        );
        self.note(DiscoveryKind::Unreached, seen, Some(required.node), message);
    }

    /// `step` says what lost the game.
    pub fn soft_lock(&mut self, seen: Seen, step: &str, flags: &str, has_route: bool) {
        let way_out = if has_route {
            "on to the goal"
        } else {
            "on, or back to the start,"
        };
        let message = format!(
            "the game is lost once the player {step}, at {}, with {flags}. No way {way_out} was found \
             from there, by a death or otherwise. Add a way back, or keep the player from doing that too early.",
            self.place(&seen)
        );
        self.note(DiscoveryKind::Trap, seen, None, message);
    }

    /// `name` is the switch's, in quotes.
    pub fn skip(&mut self, seen: Seen, name: &str, node: Option<SceneNodeId>) {
        let message = format!("the goal can be reached without the required switch {name}. Close that way, or untick Required.");
        self.note(DiscoveryKind::Skip, seen, node, message);
    }

    fn note(
        &mut self,
        kind: DiscoveryKind,
        (at, trial): Seen,
        node: Option<SceneNodeId>,
        mut message: String,
    ) {
        if trial.is_none() && kind != DiscoveryKind::Unreached {
            message += " This was seen in the map, and not replayed.";
        }
        self.found.push(Discovery {
            kind,
            at,
            scene: self.scene.clone(),
            node,
            message,
            trial,
        });
    }
}
