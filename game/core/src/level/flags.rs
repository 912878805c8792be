//! A level's named counts, and conditions on them.

use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt, ops::RangeInclusive};

/// Each flag that is on, with its count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Flags(BTreeMap<String, u32>);

/// A flag's name as it is stored, however it was typed.
pub fn flag_name(typed: &str) -> String {
    typed.trim().to_lowercase()
}

/// The same, if a condition could name it. The error gives the remedy.
pub fn checked_flag_name(typed: &str) -> Result<String, String> {
    let name = flag_name(typed);
    let is_plain = |letter: char| letter.is_alphanumeric() || "_-. ".contains(letter);
    if name.is_empty() || !name.chars().all(is_plain) {
        return Err(format!(
            "{typed:?} is not a flag's name. Use letters, digits, spaces, dots, hyphens and underscores"
        ));
    }
    Ok(name)
}

impl Flags {
    pub fn count(&self, name: &str) -> u32 {
        self.0.get(name).copied().unwrap_or(0)
    }

    pub fn set(&mut self, name: &str, count: u32) {
        if count == 0 {
            self.0.remove(name);
        } else {
            self.0.insert(name.into(), count);
        }
    }

    /// Those that are on, in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, u32)> {
        self.0.iter().map(|(name, count)| (name.as_str(), *count))
    }

    /// Each whose count is not as in `earlier`, with its count now.
    pub fn changes_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = (&'a str, u32)> {
        let changed = self
            .iter()
            .filter(|(name, count)| earlier.count(name) != *count);
        let cleared = earlier.iter().filter(|(name, _)| self.count(name) == 0);
        changed.chain(cleared.map(|(name, _)| (name, 0)))
    }
}

/// That one flag's count is in a range, or is outside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clause {
    pub flag: String,
    counts: RangeInclusive<u32>,
    is_inside: bool,
    /// As it was typed.
    text: String,
}

impl Clause {
    fn parse(typed: &str) -> Result<Self, String> {
        let refusal = |_| {
            format!(
                "{typed:?} is not a condition. Write it as \"key\", \"!alarm\" or \"gems >= 3\""
            )
        };
        let text = typed.trim();
        let comparison = [">=", "<=", "==", "!=", ">", "<", "="]
            .into_iter()
            .find_map(|sign| Some((sign, text.split_once(sign)?)));
        let (name, counts, is_inside) = match comparison {
            Some((sign, (name, number))) => {
                let number = number.trim().parse::<f64>().ok();
                let number = number.filter(|number| *number == f64::from(*number as u32));
                let number = number.ok_or(String::new()).map_err(refusal)? as u32;
                match sign {
                    ">=" | "<" => (name, number..=u32::MAX, sign == ">="),
                    "<=" | ">" => (name, 0..=number, sign == "<="),
                    _ => (name, number..=number, sign != "!="),
                }
            }
            None => match text.strip_prefix('!') {
                Some(name) => (name, 0..=0, true),
                None => (text, 0..=0, false),
            },
        };
        Ok(Self {
            flag: checked_flag_name(name).map_err(refusal)?,
            counts,
            is_inside,
            text: text.into(),
        })
    }

    pub fn holds_at(&self, count: u32) -> bool {
        self.counts.contains(&count) == self.is_inside
    }

    /// Whether a higher count can never make it fail.
    pub fn asks_for_more(&self) -> bool {
        if self.is_inside {
            *self.counts.end() == u32::MAX
        } else {
            *self.counts.start() == 0
        }
    }

    /// Whether a lower count can never make it fail.
    pub fn asks_for_less(&self) -> bool {
        if self.is_inside {
            *self.counts.start() == 0
        } else {
            *self.counts.end() == u32::MAX
        }
    }

    /// Each count at which it holds and at the one below does not, or the reverse.
    pub fn thresholds(&self) -> impl Iterator<Item = u32> {
        let ends = [Some(*self.counts.start()), self.counts.end().checked_add(1)];
        ends.into_iter().flatten().filter(|count| *count > 0)
    }
}

impl fmt::Display for Clause {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

/// Clauses, of which all must hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Condition(pub Vec<Clause>);

impl Condition {
    /// A blank entry, as the inspector adds, says nothing. The error quotes the entry, and gives the remedy.
    pub fn parse(entries: &[String]) -> Result<Self, String> {
        let entries = entries.iter().filter(|entry| !entry.trim().is_empty());
        entries
            .map(|entry| Clause::parse(entry))
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// One that cannot be read never holds.
    pub fn of(entries: &[String]) -> Self {
        Self::parse(entries).unwrap_or_else(|_| {
            Self(vec![Clause {
                flag: String::new(),
                counts: 0..=u32::MAX,
                is_inside: false,
                text: entries.join(", "),
            }])
        })
    }

    pub fn holds(&self, flags: &Flags) -> bool {
        self.0
            .iter()
            .all(|clause| clause.holds_at(flags.count(&clause.flag)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts_that_meet(text: &str) -> Result<Vec<u32>, String> {
        let condition = Condition::parse(&[text.into(), " ".into()])?;
        let holds = |count: &u32| {
            let mut flags = Flags::default();
            flags.set("gems", *count);
            condition.holds(&flags)
        };
        Ok((0..5).filter(holds).collect())
    }

    #[test]
    fn a_condition_is_read_however_it_is_typed() {
        let cases: [(&str, &[u32]); 10] = [
            ("gems", &[1, 2, 3, 4]),
            (" ! Gems ", &[0]),
            ("gems >= 3", &[3, 4]),
            ("GEMS>=3.0", &[3, 4]),
            ("gems > 3", &[4]),
            ("gems < 2", &[0, 1]),
            ("gems <= 2", &[0, 1, 2]),
            ("gems = 2", &[2]),
            ("gems == 2", &[2]),
            ("gems != 2", &[0, 1, 3, 4]),
        ];
        for (text, counts) in cases {
            assert_eq!(counts_that_meet(text).unwrap(), counts, "{text}");
        }
    }

    #[test]
    fn what_is_no_condition_is_quoted_and_never_holds() {
        for text in [
            "!",
            "gems >=",
            "gems >= -1",
            "gems > 1.5",
            "a && b",
            "a, b",
            "!gems > 1",
            ">= 3",
            "gems => 3",
        ] {
            assert!(counts_that_meet(text).unwrap_err().contains(text), "{text}");
            assert!(!Condition::of(&[text.into()]).holds(&Flags::default()));
        }
    }
}
