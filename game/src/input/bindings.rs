//! Which button does what, and how fast the view turns.

use super::Button;
use fyrox::gui::message::KeyCode;
use serde::{Deserialize, Deserializer, Serialize};
use std::{collections::BTreeMap, ops::RangeInclusive};
use surefoot_core::rules::MoveButton;
use surefoot_files::number_in;

/// The player's controls. Change the defaults, or read them with `serde`, and hand them to
/// [`MovementPlugin::set_bindings`](crate::MovementPlugin::set_bindings).
///
/// A gamepad's left stick always moves, and its right stick always looks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Bindings {
    /// Away from the camera; up on a wall or ladder.
    pub forward: Vec<Button>,
    /// Toward the camera; down on a wall or ladder.
    pub back: Vec<Button>,
    /// To the screen's left.
    pub left: Vec<Button>,
    /// To the screen's right.
    pub right: Vec<Button>,
    /// Jumps; higher when held.
    pub jump: Vec<Button>,
    /// Walks while held.
    pub walk: Vec<Button>,
    /// Turns the view to the left, for a player with no mouse.
    pub look_left: Vec<Button>,
    /// Turns the view to the right.
    pub look_right: Vec<Button>,
    /// Turns the debug view on and off.
    pub debug_view: Vec<Button>,
    /// Degrees that the view turns for each count of mouse motion, 0 to 10.
    #[serde(deserialize_with = "mouse_sensitivity")]
    pub mouse_sensitivity: f32,
    /// Degrees a second that the view turns with the right stick pushed fully, or a key, 0 to 1440.
    #[serde(deserialize_with = "stick_sensitivity")]
    pub stick_sensitivity: f32,
    /// Whether pushing the mouse or the right stick forward looks down.
    pub invert_look: bool,
    /// The share of a stick's travel that is ignored, 0 to 0.9.
    #[serde(deserialize_with = "dead_zone")]
    pub dead_zone: f32,
    /// The buttons of moves by name, such as `crouch`. One that is not here has its move's defaults.
    pub moves: BTreeMap<String, Vec<Button>>,
}

const MOUSE_SENSITIVITY: RangeInclusive<f32> = 0.0..=10.0;
const STICK_SENSITIVITY: RangeInclusive<f32> = 0.0..=1440.0;
const DEAD_ZONE: RangeInclusive<f32> = 0.0..=0.9;

impl Default for Bindings {
    fn default() -> Self {
        use {gilrs::Button::*, KeyCode::*};
        let (key, pad) = (Button::key, Button::pad);
        Self {
            forward: vec![key(KeyW), key(ArrowUp), pad(DPadUp)],
            back: vec![key(KeyS), key(ArrowDown), pad(DPadDown)],
            left: vec![key(KeyA), key(ArrowLeft), pad(DPadLeft)],
            right: vec![key(KeyD), key(ArrowRight), pad(DPadRight)],
            jump: vec![key(Space), pad(South)],
            walk: vec![key(ShiftLeft), key(ShiftRight), pad(LeftTrigger)],
            look_left: Vec::new(),
            look_right: Vec::new(),
            debug_view: vec![key(F3), pad(gilrs::Button::Select)],
            mouse_sensitivity: 0.15,
            stick_sensitivity: 180.0,
            invert_look: false,
            dead_zone: 0.2,
            moves: [
                MoveButton::CROUCH,
                MoveButton::SPRINT,
                MoveButton::DASH,
                MoveButton::USE,
            ]
            .map(|button| (button.name.into(), defaults_of(&button)))
            .into(),
        }
    }
}

fn defaults_of(button: &MoveButton) -> Vec<Button> {
    button
        .defaults
        .iter()
        .filter_map(|name| name.parse().ok())
        .collect()
}

impl Bindings {
    /// What a seat has until it is given others. The first has the defaults, the second has the
    /// arrows and the keys beside them, and the rest have only a gamepad.
    pub fn for_seat(seat: u32) -> Self {
        let mut bindings = Self::default();
        if seat == 0 {
            return bindings;
        }
        bindings
            .lists_mut()
            .for_each(|buttons| buttons.retain(|button| button.is_on_gamepad()));
        bindings.mouse_sensitivity = 0.0;
        if seat == 1 {
            use KeyCode::*;
            let Self {
                forward,
                back,
                left,
                right,
                jump,
                look_left,
                look_right,
                moves,
                ..
            } = &mut bindings;
            let keys = [
                ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Enter, Comma, Period,
            ];
            let usual = [forward, back, left, right, jump, look_left, look_right]
                .into_iter()
                .zip(keys);
            // Ctrl with the first player's W would close a browser's tab.
            let dash = if cfg!(target_arch = "wasm32") {
                Quote
            } else {
                ControlRight
            };
            // Crouch, dash, sprint and use.
            let for_moves = moves.values_mut().zip([Slash, dash, ShiftRight, Semicolon]);
            for (buttons, key) in usual.chain(for_moves) {
                buttons.insert(0, Button::key(key));
            }
        }
        bindings
    }

    /// Every list of buttons, such as to take one button out of all.
    pub fn lists_mut(&mut self) -> impl Iterator<Item = &mut Vec<Button>> {
        let Self {
            forward,
            back,
            left,
            right,
            jump,
            walk,
            look_left,
            look_right,
            debug_view,
            moves,
            ..
        } = self;
        [
            forward, back, left, right, jump, walk, look_left, look_right, debug_view,
        ]
        .into_iter()
        .chain(moves.values_mut())
    }

    /// What a move's button is bound to.
    pub fn buttons_for(&self, button: &MoveButton) -> Vec<Button> {
        match (button.name, self.moves.get(button.name)) {
            ("jump", _) => self.jump.clone(),
            ("walk", _) => self.walk.clone(),
            (_, chosen) => chosen.cloned().unwrap_or_else(|| defaults_of(button)),
        }
    }

    /// Numbers set from code get the same limits as those read from a file.
    pub(super) fn limited(mut self) -> Self {
        for (value, range) in [
            (&mut self.mouse_sensitivity, MOUSE_SENSITIVITY),
            (&mut self.stick_sensitivity, STICK_SENSITIVITY),
            (&mut self.dead_zone, DEAD_ZONE),
        ] {
            // Unlike `clamp`, this also gets rid of a NaN.
            *value = value.max(*range.start()).min(*range.end());
        }
        self
    }
}

fn mouse_sensitivity<'de, D: Deserializer<'de>>(reader: D) -> Result<f32, D::Error> {
    number_in(reader, MOUSE_SENSITIVITY)
}

fn stick_sensitivity<'de, D: Deserializer<'de>>(reader: D) -> Result<f32, D::Error> {
    number_in(reader, STICK_SENSITIVITY)
}

fn dead_zone<'de, D: Deserializer<'de>>(reader: D) -> Result<f32, D::Error> {
    number_in(reader, DEAD_ZONE)
}
