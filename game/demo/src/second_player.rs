//! The `[second_player]` table of the settings.

use serde::{Deserialize, Serialize};
use surefoot::{moves::MoveButton, Bindings, Button};

/// Not a [`Bindings`], since a key that is left out must keep the second seat's default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SecondPlayer {
    pub forward: Vec<Button>,
    pub back: Vec<Button>,
    pub left: Vec<Button>,
    pub right: Vec<Button>,
    pub jump: Vec<Button>,
    pub look_left: Vec<Button>,
    pub look_right: Vec<Button>,
    pub crouch: Vec<Button>,
    pub sprint: Vec<Button>,
    pub dash: Vec<Button>,
    pub r#use: Vec<Button>,
}

impl Default for SecondPlayer {
    fn default() -> Self {
        let seat = Bindings::for_seat(1);
        Self {
            crouch: seat.buttons_for(&MoveButton::CROUCH),
            sprint: seat.buttons_for(&MoveButton::SPRINT),
            dash: seat.buttons_for(&MoveButton::DASH),
            r#use: seat.buttons_for(&MoveButton::USE),
            forward: seat.forward,
            back: seat.back,
            left: seat.left,
            right: seat.right,
            jump: seat.jump,
            look_left: seat.look_left,
            look_right: seat.look_right,
        }
    }
}

impl SecondPlayer {
    /// Its sticks feel as the first player's do.
    pub fn bindings(&self, first: &Bindings) -> Bindings {
        let (mut seat, own) = (Bindings::for_seat(1), self.clone());
        (seat.forward, seat.back, seat.left, seat.right) =
            (own.forward, own.back, own.left, own.right);
        (seat.jump, seat.look_left, seat.look_right) = (own.jump, own.look_left, own.look_right);
        let moves = [
            ("crouch", own.crouch),
            ("sprint", own.sprint),
            ("dash", own.dash),
            ("use", own.r#use),
        ];
        seat.moves = moves.map(|(name, buttons)| (name.into(), buttons)).into();
        (seat.stick_sensitivity, seat.dead_zone) = (first.stick_sensitivity, first.dead_zone);
        seat
    }
}
