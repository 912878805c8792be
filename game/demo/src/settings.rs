//! The player's settings file.

use super::{
    host::IN_BROWSER,
    second_player::SecondPlayer,
    user_file::{self, FileError, Version},
};
use directories::ProjectDirs;
use fyrox::{
    core::log::Log,
    renderer::{QualitySettings, ShadowMapPrecision},
};
use serde::{Deserialize, Deserializer, Serialize};
use std::path::{Path, PathBuf};
use surefoot::{Bindings, Button};
use surefoot_files::carry_over;
use surefoot_files::number_in;
use toml::Table;
use toml_edit::DocumentMut;

/// The defaults, with comments, for a player who has no file yet.
const FIRST_FILE: &str = include_str!("settings.toml");

/// All that a player can set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: Version,
    /// From 0, silent, to 1.
    #[serde(deserialize_with = "volume")]
    pub(super) volume: f32,
    /// How much work goes into each frame.
    pub(super) graphics: Graphics,
    /// Whether the window fills the screen.
    pub(super) fullscreen: bool,
    /// Whether a round shadow lies straight under the player, in 3D.
    pub(super) drop_shadow: bool,
    /// The controls of the character and its camera.
    pub(super) controls: Bindings,
    /// The controls of the game around them.
    pub(super) shortcuts: Shortcuts,
    /// The controls of the other player in a race.
    pub(super) second_player: SecondPlayer,
    /// What is to be said of a key in the file that the game does not know.
    #[serde(skip)]
    pub(super) passed_over: Option<String>,
}

/// One of the engine's quality presets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", rename_all = "lowercase")]
pub(crate) enum Graphics {
    /// Coarse shadows, and no effects.
    Low,
    /// Coarse shadows, with ambient occlusion and anti-aliasing.
    Medium,
    /// Fine, soft shadows.
    High,
    /// The finest shadows from lamps too.
    Ultra,
}

/// The buttons that act on the game and not on the character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Shortcuts {
    /// Pauses and resumes.
    pub pause: Vec<Button>,
    /// Starts the level again.
    pub restart: Vec<Button>,
    /// Opens and closes the tuning panel. A button that does anything else is left to that.
    pub tuning: Vec<Button>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Version::default(),
            volume: 0.8,
            // A browser may well be a phone.
            graphics: if IN_BROWSER {
                Graphics::Low
            } else {
                Graphics::High
            },
            fullscreen: false,
            drop_shadow: true,
            controls: Bindings::default(),
            shortcuts: Shortcuts::default(),
            second_player: SecondPlayer::default(),
            passed_over: None,
        }
    }
}

impl Default for Shortcuts {
    fn default() -> Self {
        Self {
            pause: buttons(&["Escape", "P", "PadStart"]),
            restart: buttons(&["R", "PadNorth"]),
            tuning: buttons(&["Tab"]),
        }
    }
}

pub(super) fn buttons(names: &[&str]) -> Vec<Button> {
    let button = |name: &&str| {
        name.parse()
            .expect("the game's own buttons have known names")
    };
    names.iter().map(button).collect()
}

impl Settings {
    /// Where this user's settings are kept.
    pub fn user_path() -> Option<PathBuf> {
        user_file::path_of("settings.toml", ProjectDirs::config_dir)
    }

    /// Reads a settings file.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        user_file::read(path)
    }

    /// Reads a settings file or, where there is none, writes the defaults there to be edited.
    pub fn read_or_create(path: &Path) -> Result<Self, FileError> {
        if user_file::exists(path) {
            return Self::read(path);
        }
        if IN_BROWSER {
            return Ok(Self::default());
        }
        if let Err(error) = user_file::write(path, FIRST_FILE) {
            Log::warn(format!(
                "The default settings are used, but not saved. {error}"
            ));
        }
        Ok(Self::default())
    }

    /// As [`Self::read_or_create`], but keys that this game does not know are passed over, and the
    /// title menu names the first.
    pub fn read_for_play(path: &Path) -> Result<Self, FileError> {
        let fault = match Self::read_or_create(path) {
            Ok(settings) => return Ok(settings),
            Err(fault) => fault,
        };
        let known = || {
            let mut table: Table = user_file::read(path).ok()?;
            keep_known(&mut table, &Table::try_from(Self::default()).ok()?);
            table.try_into().ok()
        };
        let notice = format!("A setting is ignored. {fault}");
        let settings: Self = known().ok_or(fault)?;
        Log::warn(&notice);
        Ok(Self {
            passed_over: Some(notice),
            ..settings
        })
    }

    /// Writes into the file, as it is now, only the values that differ from `before`. Its comments,
    /// its order and its other keys stay.
    pub(super) fn save_changes(&self, before: &Self, path: &Path) -> Result<(), FileError> {
        let [old, new] = [before, self].map(|settings| {
            settings
                .to_toml()
                .parse::<DocumentMut>()
                .expect("the library reads what it writes")
        });
        user_file::edit(path, if IN_BROWSER { "" } else { FIRST_FILE }, |file| {
            carry_over(&old, &new, file)
        })
    }

    /// For each seat. A key that both have is the second's.
    pub(super) fn seats(&self) -> [Bindings; 2] {
        [
            self.controls.clone(),
            self.second_player.bindings(&self.controls),
        ]
    }

    /// Every value, as the text of a settings file.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("settings hold only what TOML can")
    }
}

fn keep_known(table: &mut Table, known: &Table) {
    table.retain(|key, _| known.contains_key(key));
    // Any move may be named among the moves.
    for (key, value) in table.iter_mut().filter(|(key, _)| *key != "moves") {
        if let Some((inner, known)) = value.as_table_mut().zip(known[key].as_table()) {
            keep_known(inner, known);
        }
    }
}

impl Graphics {
    pub(super) const ALL: [Self; 4] = [Self::Low, Self::Medium, Self::High, Self::Ultra];

    pub(super) fn quality(self) -> QualitySettings {
        match self {
            Self::Low => with_clean_shadows(QualitySettings::low()),
            Self::Medium => with_clean_shadows(QualitySettings::medium()),
            Self::High => QualitySettings::high(),
            Self::Ultra => QualitySettings::ultra(),
        }
    }
}

/// The sun's shadow map of the lower presets is so coarse that surfaces shadow themselves in specks.
fn with_clean_shadows(mut quality: QualitySettings) -> QualitySettings {
    quality.csm_settings.size = 1024;
    quality.csm_settings.precision = ShadowMapPrecision::Full;
    quality.csm_settings.pcf = true;
    quality
}

impl TryFrom<String> for Graphics {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match name.trim().to_lowercase().as_str() {
            "low" => Ok(Self::Low),
            "medium" => Ok(Self::Medium),
            "high" => Ok(Self::High),
            "ultra" => Ok(Self::Ultra),
            _ => Err(format!(
                r#"{name:?} is not "low", "medium", "high" or "ultra""#
            )),
        }
    }
}

fn volume<'de, D: Deserializer<'de>>(reader: D) -> Result<f32, D::Error> {
    number_in(reader, 0.0..=1.0)
}
