//! The list of what was guessed, and the user's corrections to it.

use super::error::ImportError;
use std::{collections::BTreeMap, fmt, ops::RangeInclusive};

/// The value that takes a correction back.
pub(crate) const AUTO: &str = "auto";

/// The value for no clip, and for an empty list.
pub(super) const NONE: &str = "none";

/// The value for a list of every choice.
const ALL: &str = "all";

/// One thing that an import decided.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Guess {
    /// What a correction calls it.
    pub key: &'static str,
    /// As a correction would give it.
    pub value: String,
    /// How it was found, or what stands in for it.
    pub reason: String,
    /// The values to choose from. A number has none.
    pub choices: Vec<String>,
    /// Its value is several of the choices, with commas between.
    pub is_list: bool,
}

impl fmt::Display for Guess {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "{:<15} {:<24} {}",
            self.key, self.value, self.reason
        )
    }
}

#[derive(Default)]
pub(super) struct Guesses {
    pub corrections: BTreeMap<String, String>,
    /// The keys of those that were given for this run. An older one may name what has since gone.
    pub fresh: Vec<String>,
    pub list: Vec<Guess>,
    pub notes: Vec<String>,
}

impl Guesses {
    /// With the corrections of earlier runs, and those that are `given` for this one.
    pub fn new(
        earlier: impl IntoIterator<Item = (String, String)>,
        given: &[(String, String)],
    ) -> Self {
        let mut corrections: BTreeMap<_, _> = earlier.into_iter().collect();
        corrections.extend(given.iter().cloned());
        corrections.retain(|_, value| !value.eq_ignore_ascii_case(AUTO));
        Self {
            corrections,
            fresh: given.iter().map(|(key, _)| key.clone()).collect(),
            ..Default::default()
        }
    }

    /// Whether a key has a correction, or has had one taken back in this run.
    pub fn is_mentioned(&self, key: &str) -> bool {
        self.corrections.contains_key(key) || self.fresh.iter().any(|fresh| fresh == key)
    }

    /// `parse` fails with what the key takes.
    pub fn correction<T>(
        &mut self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>, ImportError> {
        let Some(value) = self.corrections.get(key) else {
            return Ok(None);
        };
        match parse(value) {
            Ok(value) => Ok(Some(value)),
            Err(wanted) => {
                let fault = format!("`{key}` cannot be \"{value}\". Give {wanted}, or \"{AUTO}\"");
                if self.fresh.iter().any(|fresh| fresh == key) {
                    return Err(ImportError(fault));
                }
                self.notes.push(format!("{fault}. It was guessed for now"));
                Ok(None)
            }
        }
    }

    pub fn show(
        &mut self,
        key: &'static str,
        value: impl ToString,
        reason: impl ToString,
    ) -> &mut Guess {
        self.list.push(Guess {
            key,
            value: value.to_string(),
            reason: reason.to_string(),
            choices: Vec::new(),
            is_list: false,
        });
        self.list.last_mut().expect("one was just added")
    }

    /// `unit` is for the messages.
    pub fn number(
        &mut self,
        (key, unit): (&'static str, &str),
        range: RangeInclusive<f64>,
        (guess, reason): (f64, &str),
    ) -> Result<f64, ImportError> {
        let corrected = self.correction(key, |text| {
            let number = text.parse().ok().filter(|number| range.contains(number));
            number.ok_or(format!(
                "{unit} from {:.2} to {:.2}",
                range.start(),
                range.end()
            ))
        })?;
        let (value, reason) = corrected.map_or((guess, reason), |value| (value, CORRECTED));
        self.show(key, format!("{value:.2}"), format!("{unit}; {reason}"));
        Ok(value)
    }

    pub fn choice<T: Copy>(
        &mut self,
        key: &'static str,
        choices: &[(&str, T)],
        guess: (&str, &str),
    ) -> Result<T, ImportError> {
        let names: Vec<_> = choices.iter().map(|(name, _)| name.to_string()).collect();
        // An axis is as often written without its plus, and an answer as TOML has it.
        let find = |text: &str| {
            let plain = |name: &str| match &*name.trim_start_matches('+').to_lowercase() {
                "true" => "yes".into(),
                "false" => "no".into(),
                plain => String::from(plain),
            };
            let found = choices.iter().find(|(name, _)| plain(name) == plain(text));
            found.ok_or(format!("one of {}", names.join(", ")))
        };
        let ((name, value), reason) = match self.correction(key, find)? {
            Some(choice) => (choice, CORRECTED),
            None => (find(guess.0).unwrap_or(&choices[0]), guess.1),
        };
        self.show(key, name, reason).choices = names;
        Ok(*value)
    }

    pub fn several(
        &mut self,
        key: &'static str,
        choices: Vec<String>,
        guess: (Vec<String>, &str),
    ) -> Result<Vec<String>, ImportError> {
        let corrected = self.correction(key, |text| {
            let is_a_choice = choices.iter().any(|known| known.eq_ignore_ascii_case(ALL));
            if text.eq_ignore_ascii_case(ALL) && !is_a_choice {
                return Ok(choices.clone());
            }
            let names = text.split(',').map(str::trim);
            let names = names.filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case(NONE));
            let find = |name| {
                choices
                    .iter()
                    .find(|known| known.eq_ignore_ascii_case(name))
                    .cloned()
            };
            let found: Option<Vec<_>> = names.map(find).collect();
            found.ok_or(format!(
                "some of {}, with commas between",
                choices.join(", ")
            ))
        })?;
        let (names, reason) = corrected.map_or(guess, |names| (names, CORRECTED));
        let value = if names.is_empty() {
            NONE.into()
        } else {
            names.join(", ")
        };
        let shown = self.show(key, value, reason);
        (shown.choices, shown.is_list) = (choices, true);
        Ok(names)
    }

    /// Refuses a correction of something that is not in the list.
    pub fn require_known_keys(&self) -> Result<(), ImportError> {
        let keys: Vec<_> = self.list.iter().map(|guess| guess.key).collect();
        let given = self.corrections.keys().chain(&self.fresh);
        match given.into_iter().find(|key| !keys.contains(&key.as_str())) {
            Some(key) => Err(ImportError(format!(
                "`{key}` is not something to correct. Use one of {}",
                keys.join(", ")
            ))),
            None => Ok(()),
        }
    }
}

pub(super) const CORRECTED: &str = "corrected";
