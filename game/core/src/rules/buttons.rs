//! The buttons that moves bring with them.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::OnceLock;

/// Ctrl with W closes a browser's tab, and a page cannot prevent it.
const SPRINT_KEY: &str = if cfg!(target_arch = "wasm32") {
    "Q"
} else {
    "LeftCtrl"
};

/// A button that a move reads. Moves that give the same name share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveButton {
    /// In code, in trials and in the settings file.
    pub name: &'static str,
    /// What a player is told that it does.
    pub label: &'static str,
    /// The keys and gamepad buttons that it has until the player chooses others.
    pub defaults: &'static [&'static str],
}

impl MoveButton {
    /// The jump button, which every character has.
    pub const JUMP: Self = Self::new("jump", "Jump", &[]);
    /// Crouches, dives and lets go of a ledge.
    pub const CROUCH: Self = Self::new("crouch", "Crouch", &["C", "PadEast"]);
    /// Sprints.
    pub const SPRINT: Self = Self::new("sprint", "Sprint", &[SPRINT_KEY, "PadRightBumper"]);
    /// Dashes.
    pub const DASH: Self = Self::new("dash", "Dash", &["E", "PadWest"]);
    /// Works a lever or a lock, and lifts what can be carried.
    pub const USE: Self = Self::new("use", "Use", &["F", "PadNorth"]);

    /// `defaults` are named as in the settings file: `"G"`, `"MouseRight"`, `"PadNorth"`.
    pub const fn new(
        name: &'static str,
        label: &'static str,
        defaults: &'static [&'static str],
    ) -> Self {
        Self {
            name,
            label,
            defaults,
        }
    }

    /// Whether it is a move's, and not jump or walk, which every character has.
    pub fn is_extra(&self) -> bool {
        !matches!(self.name, "jump" | "walk")
    }
}

const BUILT_IN: [&str; 4] = [
    MoveButton::CROUCH.name,
    MoveButton::SPRINT.name,
    MoveButton::DASH.name,
    MoveButton::USE.name,
];

/// The names of the other bits, as they are first used. That order differs between runs, so only
/// names are ever stored.
static NAMED: [OnceLock<&str>; u32::BITS as usize - BUILT_IN.len()] =
    [const { OnceLock::new() }; _];

/// The first name for which there was no bit left.
static LEFT_OUT: OnceLock<&str> = OnceLock::new();

fn known_names() -> impl Iterator<Item = &'static str> {
    BUILT_IN
        .into_iter()
        .chain(NAMED.iter().map_while(|name| name.get().copied()))
}

/// A set of moves' buttons, small enough to copy with every intent.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Buttons(u32);

impl Buttons {
    pub const NONE: Self = Self(0);

    /// The button of this name, which is new if need be. It is empty once 32 are in use.
    pub fn declare(name: &'static str) -> Self {
        let others = NAMED.iter().map(|slot| *slot.get_or_init(|| name));
        let button = Self::among(BUILT_IN.into_iter().chain(others), name);
        if button == Self::NONE {
            LEFT_OUT.get_or_init(|| name);
        }
        button
    }

    /// A name that was declared once all 32 were in use, which the game must be told of.
    pub fn left_out() -> Option<&'static str> {
        LEFT_OUT.get().copied()
    }

    /// The button of this name, if there is one.
    #[inline]
    pub fn named(name: &str) -> Self {
        Self::among(known_names(), name)
    }

    #[inline]
    fn among(mut names: impl Iterator<Item = &'static str>, name: &str) -> Self {
        Self(
            names
                .position(|known| known == name)
                .map_or(0, |bit| 1 << bit),
        )
    }

    #[inline]
    pub fn has(self, name: &str) -> bool {
        self.0 != 0 && self.0 & Self::named(name).0 != 0
    }

    #[must_use]
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[must_use]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// In alphabetical order.
    pub fn names(self) -> Vec<&'static str> {
        let mut names: Vec<_> = known_names().filter(|name| self.has(name)).collect();
        names.sort_unstable();
        names
    }
}

impl std::fmt::Debug for Buttons {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.names().fmt(formatter)
    }
}

impl Serialize for Buttons {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.names().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Buttons {
    /// A button that no move has any more is left out.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let names = Vec::<String>::deserialize(deserializer)?;
        Ok(names
            .iter()
            .map(|name| Self::named(name))
            .fold(Self::NONE, Self::with))
    }
}
