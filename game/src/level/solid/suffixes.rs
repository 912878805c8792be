//! What the ending of an object's name says that it is.

use crate::level::logic::device::Device;

/// What an object is to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Solid,
    Climbable,
    OneWay,
    Ladder,
    Water,
    Hazard,
    Checkpoint,
    Goal,
    Start,
    Device(Device),
    /// It has no collision.
    Decoration,
}

impl Role {
    /// As it follows a count.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solid => "solid",
            Self::Climbable => "climbable",
            Self::OneWay => "one-way",
            Self::Ladder => "ladder",
            Self::Water => "water",
            Self::Hazard => "hazard",
            Self::Checkpoint => "checkpoint",
            Self::Goal => "goal",
            Self::Start => "start",
            Self::Device(device) => DEVICES[device as usize].0,
            Self::Decoration => "with no collision",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Suffixes {
    pub role: Role,
    pub is_drawn: bool,
    /// Its collider is the convex hull of its mesh.
    pub is_convex: bool,
}

impl Suffixes {
    /// Those of an object that has none.
    pub const NONE: Self = Self::drawn(Role::Solid);

    const fn drawn(role: Role) -> Self {
        Self {
            role,
            is_drawn: true,
            is_convex: false,
        }
    }

    pub(super) const fn hidden(role: Role) -> Self {
        Self {
            is_drawn: false,
            ..Self::drawn(role)
        }
    }

    const fn convex(self) -> Self {
        Self {
            is_convex: true,
            ..self
        }
    }

    /// Those that end `name`, if any do. `ancestors` has the names of the nodes above.
    pub fn of<'a>(name: &str, ancestors: impl Iterator<Item = &'a str> + Clone) -> Option<Self> {
        let name = as_exported(name, ancestors).to_lowercase();
        let (mut rest, mut all) = match device_in(&name) {
            Some((before, device, _)) => (before, Some(Self::drawn(Role::Device(device)))),
            None => (name.as_str(), None),
        };
        while let Some((before, one)) = last_suffix(rest) {
            let known = all.unwrap_or(one);
            all = Some(Self {
                role: if known.role == Role::Solid {
                    one.role
                } else {
                    known.role
                },
                is_drawn: known.is_drawn && one.is_drawn,
                is_convex: known.is_convex || one.is_convex,
            });
            rest = before;
        }
        all
    }
}

/// Everyday words count only after a hyphen: "Bridge_start" is a part of a bridge.
const WORDS: [(&str, Suffixes); 12] = [
    ("climb", Suffixes::drawn(Role::Climbable)),
    ("climbable", Suffixes::drawn(Role::Climbable)),
    ("oneway", Suffixes::drawn(Role::OneWay)),
    ("one-way", Suffixes::drawn(Role::OneWay)),
    ("ladder", Suffixes::drawn(Role::Ladder)),
    ("water", Suffixes::drawn(Role::Water)),
    ("hazard", Suffixes::drawn(Role::Hazard)),
    ("checkpoint", Suffixes::drawn(Role::Checkpoint)),
    ("goal", Suffixes::drawn(Role::Goal)),
    ("start", Suffixes::hidden(Role::Start)),
    ("pushable", Suffixes::drawn(Role::Device(Device::Block))),
    (
        "crumbling",
        Suffixes::drawn(Role::Device(Device::CrumblingFloor)),
    ),
];

/// In the order of [`Device`]. They count only before `=`, since "Dinner-plate" is no switch.
const DEVICES: [(&str, Device); 11] = [
    ("key", Device::Key),
    ("locked", Device::LockedDoor),
    ("sliding", Device::SlidingDoor),
    ("lever", Device::Lever),
    ("plate", Device::Plate),
    ("timed", Device::TimedGate),
    ("pushable", Device::Block),
    ("teleporter", Device::Teleporter),
    ("crumbling", Device::CrumblingFloor),
    ("pickup", Device::MovePickup),
    ("exit", Device::Exit),
];

/// Of a name such as "Chest-key=red.001": "Chest", the key and "red".
fn device_in(name: &str) -> Option<(&str, Device, &str)> {
    let (before, value) = name.split_once('=')?;
    let (before, word) = before.trim_end().rsplit_once('-')?;
    let (_, device) = DEVICES
        .iter()
        .find(|(own, _)| own.eq_ignore_ascii_case(word))?;
    let is_number = |end: &str| end.len() == 3 && end.bytes().all(|it| it.is_ascii_digit());
    let copy = value.rsplit_once('.').filter(|(_, end)| is_number(end));
    Some((
        before,
        *device,
        copy.map_or(value, |(value, _)| value).trim(),
    ))
}

/// What comes before a device's suffix, and what after its `=`. Any other name is whole, with no value.
pub(super) fn stem_and_value<'a, 'b>(
    name: &'a str,
    ancestors: impl Iterator<Item = &'b str> + Clone,
) -> (&'a str, &'a str) {
    let name = as_exported(name, ancestors);
    device_in(name).map_or((name, ""), |(stem, _, value)| (stem, value))
}

/// These also count after `_` and `$`, as in Godot.
const CODES: [(&str, Suffixes); 6] = [
    ("col", Suffixes::NONE),
    ("convcol", Suffixes::NONE.convex()),
    ("colonly", Suffixes::hidden(Role::Solid)),
    ("convcolonly", Suffixes::hidden(Role::Solid).convex()),
    ("nocol", Suffixes::drawn(Role::Decoration)),
    ("noimp", Suffixes::hidden(Role::Decoration)),
];

/// What comes before a name's last suffix, and its meaning. A copy's number is passed over.
fn last_suffix(name: &str) -> Option<(&str, Suffixes)> {
    let name = name.trim_end_matches(|end: char| end.is_ascii_digit() || " ._()-".contains(end));
    let after = |separators: &[char], known: &[(&str, Suffixes)]| {
        known.iter().find_map(|(word, meaning)| {
            Some((name.strip_suffix(word)?.strip_suffix(separators)?, *meaning))
        })
    };
    after(&['-'], &WORDS).or_else(|| after(&['-', '_', '$'], &CODES))
}

/// The engine tells namesakes apart by adding `+` and a number, or an ancestor's name.
fn as_exported<'a, 'b>(name: &'a str, ancestors: impl Iterator<Item = &'b str> + Clone) -> &'a str {
    let is_added = |at: &usize| {
        let added = name[at + 1..].split('+').next();
        added.is_some_and(|added| added.parse::<u32>().is_ok())
            || ancestors
                .clone()
                .any(|above| above.split('+').next() == added)
    };
    let mut pluses = name.match_indices('+').map(|(at, _)| at);
    &name[..pluses.find(is_added).unwrap_or(name.len())]
}

#[cfg(test)]
mod tests {
    use super::{Role::*, *};

    #[test]
    fn a_suffix_is_read_as_people_and_tools_write_it() {
        for (name, expected) in [
            ("Rock-climb", Some(Suffixes::drawn(Climbable))),
            ("Rungs-LADDER.012", Some(Suffixes::drawn(Ladder))),
            ("Shelf.001-One-Way (2)", Some(Suffixes::drawn(OneWay))),
            ("Fern_nocol_3", Some(Suffixes::drawn(Decoration))),
            ("Zone-goal.001-colonly", Some(Suffixes::hidden(Goal))),
            ("Zone$colonly-hazard", Some(Suffixes::hidden(Hazard))),
            ("Pool-water+Yard-climb", Some(Suffixes::drawn(Water))),
            ("Pool-water+1", Some(Suffixes::drawn(Water))),
            ("Salt+Pepper-start", Some(Suffixes::hidden(Start))),
            (
                "Rock-climb-convcol",
                Some(Suffixes::drawn(Climbable).convex()),
            ),
            (
                "Chest-KEY = Red.002",
                Some(Suffixes::drawn(Role::Device(super::Device::Key))),
            ),
            (
                "Way-colonly-exit=sea-cave@Well",
                Some(Suffixes::hidden(Role::Device(super::Device::Exit))),
            ),
            ("Dinner-plate", None),
            ("x=3", None),
            ("Post+Yard-climb", None),
            ("Bridge_start", None),
            ("Ladder", None),
            ("Old-ladder-store", None),
            ("Protocol", None),
            ("İ+", None),
            ("", None),
        ] {
            assert_eq!(
                Suffixes::of(name, ["Yard-climb"].into_iter()),
                expected,
                "{name}"
            );
        }
    }
}
