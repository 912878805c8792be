//! One key, mouse button or gamepad button, and its name in a settings file.

use fyrox::{event::MouseButton, gui::message::KeyCode};
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};
use strum::VariantNames;

/// A key, a mouse button or a gamepad button. Make one from its name, in any letter case:
/// `"W".parse()`, `"left shift"`, `"MouseRight"`, `"PadSouth"`.
///
/// Keys are named by their place on a US keyboard, so WASD is the same four keys on any layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Button(pub(super) Source);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(gilrs::Button),
}

/// The error for a name that no [`Button`] has.
#[derive(Debug, thiserror::Error)]
#[error(
    "no key or button is called {0:?}; use a name such as \"W\", \"Space\", \"LeftShift\", \
     \"Up\", \"F3\", \"MouseRight\" or \"PadSouth\""
)]
pub struct UnknownButton(String);

/// Everything that does not go by the engine's name for it.
const NAMES: [(&str, Source); 29] = {
    use {gilrs::Button as B, Source::*};
    [
        ("LeftShift", Key(KeyCode::ShiftLeft)),
        ("RightShift", Key(KeyCode::ShiftRight)),
        ("LeftCtrl", Key(KeyCode::ControlLeft)),
        ("RightCtrl", Key(KeyCode::ControlRight)),
        ("LeftAlt", Key(KeyCode::AltLeft)),
        ("RightAlt", Key(KeyCode::AltRight)),
        ("MouseLeft", Mouse(MouseButton::Left)),
        ("MouseRight", Mouse(MouseButton::Right)),
        ("MouseMiddle", Mouse(MouseButton::Middle)),
        ("MouseBack", Mouse(MouseButton::Back)),
        ("MouseForward", Mouse(MouseButton::Forward)),
        ("PadSouth", Pad(B::South)),
        ("PadEast", Pad(B::East)),
        ("PadNorth", Pad(B::North)),
        ("PadWest", Pad(B::West)),
        ("PadLeftBumper", Pad(B::LeftTrigger)),
        ("PadRightBumper", Pad(B::RightTrigger)),
        ("PadLeftTrigger", Pad(B::LeftTrigger2)),
        ("PadRightTrigger", Pad(B::RightTrigger2)),
        ("PadLeftStick", Pad(B::LeftThumb)),
        ("PadRightStick", Pad(B::RightThumb)),
        ("PadSelect", Pad(B::Select)),
        ("PadStart", Pad(B::Start)),
        ("PadMode", Pad(B::Mode)),
        ("PadUp", Pad(B::DPadUp)),
        ("PadDown", Pad(B::DPadDown)),
        ("PadLeft", Pad(B::DPadLeft)),
        ("PadRight", Pad(B::DPadRight)),
        ("Esc", Key(KeyCode::Escape)),
    ]
};

/// "KeyW" is "W", "Digit1" is "1" and "ArrowUp" is "Up".
fn short_name(engine_name: &str) -> &str {
    ["Key", "Digit", "Arrow"]
        .iter()
        .find_map(|prefix| engine_name.strip_prefix(prefix))
        .unwrap_or(engine_name)
}

impl Button {
    pub(crate) const fn key(key: KeyCode) -> Self {
        Self(Source::Key(key))
    }

    pub(crate) const fn pad(button: gilrs::Button) -> Self {
        Self(Source::Pad(button))
    }

    /// Whether it is on a gamepad.
    pub fn is_on_gamepad(self) -> bool {
        matches!(self.0, Source::Pad(_))
    }
}

impl FromStr for Button {
    type Err = UnknownButton;

    fn from_str(name: &str) -> Result<Self, UnknownButton> {
        let wanted = name.replace([' ', '_', '-'], "");
        let is_wanted = |known: &str| known.eq_ignore_ascii_case(&wanted);
        if let Some((_, source)) = NAMES.iter().find(|(known, _)| is_wanted(known)) {
            return Ok(Self(*source));
        }
        KeyCode::VARIANTS
            .iter()
            .find(|known| is_wanted(known) || is_wanted(short_name(known)))
            .and_then(|known| known.parse().ok())
            .filter(|key| *key != KeyCode::Unknown)
            .map(Self::key)
            .ok_or_else(|| UnknownButton(name.to_owned()))
    }
}

impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (NAMES.iter().find(|(_, source)| *source == self.0), self.0) {
            (Some((name, _)), _) => f.write_str(name),
            (None, Source::Key(key)) => f.write_str(short_name(key.as_ref())),
            (None, nameless) => write!(f, "{nameless:?}"),
        }
    }
}

impl TryFrom<String> for Button {
    type Error = UnknownButton;

    fn try_from(name: String) -> Result<Self, UnknownButton> {
        name.parse()
    }
}

impl From<Button> for String {
    fn from(button: Button) -> Self {
        button.to_string()
    }
}
