//! The player's best result on each level.

use super::user_file::{self, FileError, Version};
use directories::ProjectDirs;
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
};

/// How well a level was played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    /// The time to the goal. Less is better.
    Seconds(f64),
    /// The length of an endless run. More is better.
    Metres(f64),
}

impl Score {
    /// Whether it is strictly better. A score beats one of another kind, which is out of date.
    pub fn beats(self, other: Self) -> bool {
        match (self, other) {
            (Self::Seconds(new), Self::Seconds(old)) => new < old,
            (Self::Metres(new), Self::Metres(old)) => new > old,
            _ => true,
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Seconds(seconds) => {
                let hundredths = (seconds * 100.0).round() as u64;
                let (minutes, rest) = (hundredths / 6000, hundredths % 6000);
                write!(f, "{minutes}:{:02}.{:02}", rest / 100, rest % 100)
            }
            Self::Metres(metres) => write!(f, "{} m", metres as u64),
        }
    }
}

/// The best score on each level, by the name of its scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct BestTimes {
    version: Version,
    seconds: BTreeMap<String, Amount>,
    metres: BTreeMap<String, Amount>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
struct Amount(f64);

impl TryFrom<f64> for Amount {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        if (0.0..=1e9).contains(&value) {
            Ok(Self(value))
        } else {
            Err(format!(
                "{value} is out of range; use a number from 0 to 1000000000"
            ))
        }
    }
}

impl BestTimes {
    /// Where this user's best times are kept.
    pub fn user_path() -> Option<PathBuf> {
        user_file::path_of("best-times.toml", ProjectDirs::data_dir)
    }

    /// Reads a best-times file. A missing one holds no scores.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        if user_file::exists(path) {
            user_file::read(path)
        } else {
            Ok(Self::default())
        }
    }

    /// The best score on a level.
    pub fn get(&self, level: &str) -> Option<Score> {
        let seconds = self
            .seconds
            .get(level)
            .map(|amount| Score::Seconds(amount.0));
        seconds.or_else(|| self.metres.get(level).map(|amount| Score::Metres(amount.0)))
    }

    /// Keeps a score if it is the level's best, and says whether it is.
    pub fn submit(&mut self, level: &str, score: Score) -> bool {
        let (Score::Seconds(value) | Score::Metres(value)) = score;
        let is_best = self.get(level).is_none_or(|best| score.beats(best));
        let (true, Ok(amount)) = (is_best, Amount::try_from(value)) else {
            return false;
        };
        let (kept, other) = match score {
            Score::Seconds(_) => (&mut self.seconds, &mut self.metres),
            Score::Metres(_) => (&mut self.metres, &mut self.seconds),
        };
        other.remove(level);
        kept.insert(level.to_owned(), amount);
        true
    }

    /// Submits a score to a file. The file is read afresh, so another running game's scores are
    /// kept, and a broken file is left as it is.
    pub fn submit_to_file(path: &Path, level: &str, score: Score) -> Result<(), FileError> {
        let mut best = Self::read(path)?;
        if best.submit(level, score) {
            let text = toml::to_string(&best).expect("best times hold only what TOML can");
            user_file::write(path, &text)?;
        }
        Ok(())
    }
}
