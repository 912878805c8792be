//! Everything that a trial puts in its level, as one list.

use super::{entries::BoxEntry, SolidEntry, TrialFile};
use std::borrow::Cow;

/// What a part of a trial's level is for.
#[derive(Clone, Copy, Debug, PartialEq, strum_macros::IntoStaticStr)]
pub enum Role {
    Solid,
    Ladder,
    Water,
    Goal,
    MustReach,
    KeepOut,
    Gravity,
    Hazard,
    Checkpoint,
    Switch,
    Teleporter,
}

#[derive(Clone, Debug)]
pub struct LevelPart<'a> {
    pub role: Role,
    /// Among those of its role, from 1.
    pub number: usize,
    pub solid: Cow<'a, SolidEntry>,
}

impl LevelPart<'_> {
    /// Its node's.
    pub fn name(&self) -> String {
        match self.role {
            Role::Goal => "Goal".into(),
            role => format!("{} {}", <&str>::from(role), self.number),
        }
    }

    /// Its entry in the file, for a message.
    pub fn key(&self) -> String {
        let list = match self.role {
            Role::Goal => return "[goal]".into(),
            Role::MustReach => "must_reach".into(),
            Role::KeepOut => "keep_out".into(),
            role => <&str>::from(role).to_lowercase(),
        };
        format!("[[{list}]] number {}", self.number)
    }
}

impl TrialFile {
    /// In the order in which they are built.
    pub fn parts(&self) -> Vec<LevelPart<'_>> {
        let boxes = |list: &[BoxEntry]| Vec::from_iter(list.iter().map(BoxEntry::as_solid));
        let fields = self.gravity.iter().map(|field| field.as_solid());
        // A switch's `needs` is its own field, and no gate.
        let switches = self.switch.iter().map(|switch| SolidEntry {
            needs: Vec::new(),
            ..switch.as_solid()
        });
        let teleporters = self.teleporter.iter().map(|entry| entry.as_solid());
        let lists = [
            (Role::Ladder, boxes(&self.ladder)),
            (Role::Water, boxes(&self.water)),
            (Role::Goal, boxes(self.goal.as_slice())),
            (Role::MustReach, boxes(&self.must_reach)),
            (Role::KeepOut, boxes(&self.keep_out)),
            (Role::Gravity, fields.collect()),
            (Role::Hazard, boxes(&self.hazard)),
            (Role::Checkpoint, boxes(&self.checkpoint)),
            (Role::Switch, switches.collect()),
            (Role::Teleporter, teleporters.collect()),
        ];
        let sensors =
            lists.map(|(role, list)| (role, Vec::from_iter(list.into_iter().map(Cow::Owned))));
        let solids = (
            Role::Solid,
            Vec::from_iter(self.solid.iter().map(Cow::Borrowed)),
        );
        let numbered = [solids]
            .into_iter()
            .chain(sensors)
            .flat_map(|(role, list)| {
                (1..).zip(list).map(move |(number, solid)| LevelPart {
                    role,
                    number,
                    solid,
                })
            });
        numbered.collect()
    }
}
