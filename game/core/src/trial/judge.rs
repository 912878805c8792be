//! Whether a trace meets a trial's expectations.

use super::{format::Measure, ExpectEntry, Row, TrialFile};
use crate::level::Condition;

/// For each expectation that does not hold: which it is, the time and the value.
pub fn failures(file: &TrialFile, rows: &[Row]) -> Vec<String> {
    let fault_of = |(index, expect): (usize, &ExpectEntry)| {
        let fault = first_fault(expect, rows.get(file.rows_of(expect)).unwrap_or_default())?;
        Some(format!("[[expect]] number {}: {fault}", index + 1))
    };
    file.expect
        .iter()
        .enumerate()
        .filter_map(fault_of)
        .collect()
}

fn first_fault(expect: &ExpectEntry, rows: &[Row]) -> Option<String> {
    let Some(last) = rows.last() else {
        return Some("the trace ends before it".into());
    };
    if let Some(allowed) = &expect.state {
        if let Some(row) = rows
            .iter()
            .find(|row| !allowed.iter().any(|name| name == row.state_name))
        {
            return Some(format!(
                "state is {} at {:.3} s, expected {}",
                row.state_name,
                row.time,
                allowed.join(" or ")
            ));
        }
    }
    if expect.goal.is_some_and(|wanted| wanted != last.goal) {
        return Some(format!(
            "goal is {} at {:.3} s, expected {}",
            last.goal, last.time, !last.goal
        ));
    }
    for clause in Condition::of(expect.flags.as_deref().unwrap_or_default()).0 {
        let count = last.flags.get(&clause.flag).copied().unwrap_or(0);
        if !clause.holds_at(count) {
            return Some(format!(
                "the flag {} is {count} at {:.3} s, expected {clause}",
                clause.flag, last.time
            ));
        }
    }
    expect.ranges().find_map(|(key, measure, range)| {
        let (value, time) = values(measure, rows)
            .into_iter()
            .find(|(value, _)| !(range[0]..=range[1]).contains(value))?;
        Some(format!(
            "{key} is {value:.4} at {time:.3} s, expected {} to {}",
            range[0], range[1]
        ))
    })
}

/// Each value that a measure takes, with its time. `rows` is not empty.
fn values(measure: Measure, rows: &[Row]) -> Vec<(f64, f64)> {
    let (first, last) = (&rows[0], &rows[rows.len() - 1]);
    let along = |row: &Row, axis: usize| row.feet.get(axis).copied().unwrap_or(0.0);
    let distance = |pair: &[Row]| {
        pair[0]
            .feet
            .iter()
            .zip(&pair[1].feet)
            .map(|(a, b)| (a - b).powi(2))
            .sum::<f64>()
            .sqrt()
    };
    match measure {
        Measure::Position(axis) => rows
            .iter()
            .map(|row| (along(row, axis), row.time))
            .collect(),
        Measure::Change(axis) => vec![(along(last, axis) - along(first, axis), last.time)],
        Measure::Peak => rows
            .iter()
            .map(|row| (along(row, 1), row.time))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .into_iter()
            .collect(),
        Measure::Height => rows.iter().map(|row| (row.height, row.time)).collect(),
        Measure::Travel => vec![(rows.windows(2).map(distance).sum(), last.time)],
        Measure::Speed => rows
            .windows(2)
            .map(|pair| (distance(pair) / (pair[1].time - pair[0].time), pair[1].time))
            .collect(),
    }
}
