//! Tests of one value, whose errors name its key.

use crate::level::Condition;
use std::ops::RangeInclusive;

pub(super) const PLACES: RangeInclusive<f64> = -1e5..=1e5;
pub(super) const SIZES: RangeInclusive<f64> = 1e-3..=1e5;
pub(super) const ANGLES: RangeInclusive<f64> = -1e6..=1e6;
pub(super) const TIMES: RangeInclusive<f64> = 0.0..=1e7;

pub(super) type Checked = Result<(), String>;

pub(super) fn require(holds: bool, key: &str, problem: &str) -> Checked {
    if holds {
        Ok(())
    } else {
        Err(format!("`{key}` {problem}"))
    }
}

pub(super) fn number(
    key: &str,
    value: impl Into<Option<f64>>,
    range: RangeInclusive<f64>,
) -> Checked {
    match value.into().filter(|value| !range.contains(value)) {
        Some(value) => Err(format!(
            "`{key}` has {value}, but must be from {} to {}",
            range.start(),
            range.end()
        )),
        None => Ok(()),
    }
}

pub(super) fn vector<'a>(
    key: &str,
    values: impl Into<Option<&'a [f64]>>,
    length: usize,
    range: RangeInclusive<f64>,
) -> Checked {
    let Some(values) = values.into() else {
        return Ok(());
    };
    if values.len() != length {
        return Err(format!(
            "`{key}` needs {length} numbers, but has {}",
            values.len()
        ));
    }
    values
        .iter()
        .try_for_each(|value| number(key, *value, range.clone()))
}

/// Runs `check` on each entry of a list, and puts the entry's key in front of what it finds.
pub(super) fn each<T>(list: &str, entries: &[T], check: impl Fn(&T) -> Checked) -> Checked {
    let in_entry =
        |index: usize, fault: String| format!("[[{list}]] number {}: {fault}", index + 1);
    entries
        .iter()
        .enumerate()
        .try_for_each(|(index, entry)| check(entry).map_err(|fault| in_entry(index, fault)))
}

pub(super) fn condition(key: &str, entries: &[String]) -> Checked {
    Condition::parse(entries)
        .map(drop)
        .map_err(|fault| format!("`{key}`: {fault}"))
}
