//! A trial file, as it is written. `docs/trials.md` describes each key.

use super::entries::{
    is_default, BoxEntry, GravityEntry, SolidEntry, SwitchEntry, TeleporterEntry, Whole,
};
use crate::rules::{Buttons, Intent};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, ops::Range, path::PathBuf};

pub const USUAL_TICK_RATE: f64 = 60.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrialFile {
    pub world: Option<WorldKind>,
    pub scene: Option<PathBuf>,
    pub seed: Option<Whole>,
    pub seconds: f64,
    #[serde(default = "usual_tick_rate")]
    pub tick_rate: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub camera_yaw: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub as_declared: bool,
    pub up: Option<Vec<f64>>,
    pub character: Option<CharacterEntry>,
    pub goal: Option<BoxEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub npc: Vec<NpcEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub solid: Vec<SolidEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ladder: Vec<BoxEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub water: Vec<BoxEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub must_reach: Vec<BoxEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keep_out: Vec<BoxEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gravity: Vec<GravityEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hazard: Vec<BoxEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checkpoint: Vec<BoxEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub switch: Vec<SwitchEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teleporter: Vec<TeleporterEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub expect: Vec<ExpectEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub input: Vec<InputEntry>,
}

fn usual_tick_rate() -> f64 {
    USUAL_TICK_RATE
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum WorldKind {
    #[serde(rename = "2d", alias = "2D")]
    TwoD,
    #[serde(rename = "3d", alias = "3D")]
    ThreeD,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CharacterEntry {
    pub feet: Vec<f64>,
    pub size: Option<Vec<f64>>,
    /// An `.rgs` file, in place of `size` and the scripts.
    pub prefab: Option<PathBuf>,
    /// Each script's name, with a table of its fields.
    #[serde(flatten)]
    pub scripts: BTreeMap<String, toml::Value>,
}

/// One more character, with the first one's size and scripts, and a navigator.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NpcEntry {
    pub feet: Vec<f64>,
    pub go_to: Option<Vec<f64>>,
}

impl CharacterEntry {
    /// Each move's name in its `Unlocks`, with its condition.
    pub fn try_unlocks(&self) -> Result<BTreeMap<String, Vec<String>>, String> {
        let table = self
            .scripts
            .get("Unlocks")
            .cloned()
            .map(toml::Value::try_into);
        table.unwrap_or(Ok(BTreeMap::new())).map_err(|_| {
            "`character.Unlocks` must give a list for each move, such as dashing = [\"boots\"]"
                .into()
        })
    }

    /// The same, once the trial has been validated.
    pub fn unlocks(&self) -> BTreeMap<String, Vec<String>> {
        self.try_unlocks().unwrap_or_default()
    }
}

/// The buttons that a `hold` or a `press` names.
struct Named {
    jump: bool,
    walk: bool,
    others: Buttons,
}

impl Named {
    fn of(names: &[String]) -> Self {
        let has = |button| names.iter().any(|name| name.eq_ignore_ascii_case(button));
        let others = names.iter().map(|name| Buttons::named(name));
        Self {
            jump: has("jump"),
            walk: has("walk"),
            others: others.fold(Buttons::NONE, Buttons::with),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct InputEntry {
    pub from: Option<f64>,
    pub to: Option<f64>,
    #[serde(rename = "move")]
    pub stick: Option<Vec<f64>>,
    pub go_to: Option<Vec<f64>>,
    pub camera_yaw: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hold: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub press: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct ExpectEntry {
    pub from: Option<f64>,
    pub to: Option<f64>,
    pub x: Option<Vec<f64>>,
    pub y: Option<Vec<f64>>,
    pub z: Option<Vec<f64>>,
    pub change_x: Option<Vec<f64>>,
    pub change_y: Option<Vec<f64>>,
    pub change_z: Option<Vec<f64>>,
    pub peak: Option<Vec<f64>>,
    pub travel: Option<Vec<f64>>,
    pub speed: Option<Vec<f64>>,
    pub height: Option<Vec<f64>>,
    pub state: Option<Vec<String>>,
    pub goal: Option<bool>,
    pub flags: Option<Vec<String>>,
}

/// What an expectation's range is of.
#[derive(Clone, Copy, Debug)]
pub enum Measure {
    Position(usize),
    Change(usize),
    Peak,
    Travel,
    Speed,
    Height,
}

impl ExpectEntry {
    /// Each range that it gives, with its key.
    pub fn ranges(&self) -> impl Iterator<Item = (&'static str, Measure, &[f64])> {
        let all = [
            ("x", Measure::Position(0), &self.x),
            ("y", Measure::Position(1), &self.y),
            ("z", Measure::Position(2), &self.z),
            ("change_x", Measure::Change(0), &self.change_x),
            ("change_y", Measure::Change(1), &self.change_y),
            ("change_z", Measure::Change(2), &self.change_z),
            ("peak", Measure::Peak, &self.peak),
            ("travel", Measure::Travel, &self.travel),
            ("speed", Measure::Speed, &self.speed),
            ("height", Measure::Height, &self.height),
        ];
        all.into_iter()
            .filter_map(|(key, measure, range)| Some((key, measure, range.as_deref()?)))
    }
}

impl TrialFile {
    pub fn is_2d(&self) -> bool {
        self.world == Some(WorldKind::TwoD)
    }

    pub fn tick_of(&self, time: f64) -> usize {
        (time * self.tick_rate + 0.5).floor() as usize
    }

    pub fn ticks(&self) -> usize {
        self.tick_of(self.seconds)
    }

    fn end_of(&self, to: Option<f64>) -> usize {
        self.tick_of(to.unwrap_or(self.seconds)).min(self.ticks())
    }

    /// The ticks on which an input holds.
    pub fn ticks_of(&self, input: &InputEntry) -> Range<usize> {
        self.tick_of(input.from.unwrap_or(0.0))..self.end_of(input.to)
    }

    /// The rows that an expectation judges. A row is written after its tick.
    pub fn rows_of(&self, expect: &ExpectEntry) -> Range<usize> {
        self.tick_of(expect.from.unwrap_or(0.0)).max(1) - 1..self.end_of(expect.to)
    }

    pub fn intents(&self) -> Vec<Intent> {
        let mut intents =
            vec![Intent::default().with_camera_yaw(self.camera_yaw as f32); self.ticks()];
        for input in &self.input {
            let ticks = self.ticks_of(input);
            let (held, pressed) = (Named::of(&input.hold), Named::of(&input.press));
            if let Some(first) = intents.get_mut(ticks.start) {
                first.jump_pressed |= pressed.jump;
                first.walk |= pressed.walk;
                first.pressed = first.pressed.with(pressed.others);
            }
            for intent in intents.get_mut(ticks).unwrap_or_default() {
                if let Some([right, forward]) = input.stick.as_deref() {
                    intent.stick.x += *right as f32;
                    intent.stick.y += *forward as f32;
                }
                intent.camera_yaw = input.camera_yaw.map_or(intent.camera_yaw, |yaw| yaw as f32);
                intent.jump_held |= held.jump;
                intent.walk |= held.walk;
                intent.held = intent.held.with(held.others);
            }
        }
        intents
    }
}
