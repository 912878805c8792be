//! Refuses a trial that cannot be used, before any work is spent on it.

mod checks;
mod place;

use super::{format::Measure, CharacterEntry, ExpectEntry, TrialFile};
use crate::{
    level::flag_name,
    rules::{MoveButton, MoveInfo, MoveKind, MovementState},
};
use checks::{condition, each, number, require, vector, Checked, ANGLES, PLACES, TIMES};
use place::{npcs, place};
use std::ops::RangeInclusive;

pub const TICK_RATES: RangeInclusive<f64> = 10.0..=10_000.0;

/// Over nine hours at 60 ticks a second.
const MAX_TICKS: f64 = 2e6;
/// The sum of the ticks that the inputs and expectations cover.
const MAX_COVERED_TICKS: usize = 100_000_000;

/// `scripts` judges the character's scripts and their fields.
pub fn validate(file: &TrialFile, scripts: impl Fn(&CharacterEntry) -> Checked) -> Checked {
    number("tick_rate", file.tick_rate, TICK_RATES)?;
    number(
        "seconds",
        file.seconds,
        0.5 / file.tick_rate..=(MAX_TICKS / file.tick_rate).floor(),
    )?;
    number("camera_yaw", file.camera_yaw, ANGLES)?;
    if file.scene.is_some() {
        let has_own_place = file.world.is_some()
            || file.character.is_some()
            || file.up.is_some()
            || !file.npc.is_empty()
            || !file.parts().is_empty();
        require(
            !has_own_place,
            "scene",
            "is played as it is. Remove `world`, `up`, [character], [goal], [[solid]] and every other part of a level",
        )?;
    } else {
        place(file, scripts)?;
        npcs(file)?;
    }

    each("input", &file.input, |input| {
        times(input.from, input.to)?;
        number("camera_yaw", input.camera_yaw, ANGLES)?;
        // A scene's place may have two numbers or three.
        let axes = match (&input.go_to, file.world) {
            (Some(place), None) => place.len().clamp(2, 3),
            _ => 3 - usize::from(file.is_2d()),
        };
        vector("go_to", input.go_to.as_deref(), axes, PLACES)?;
        let is_steered = input.stick.is_some() || !input.hold.is_empty() || !input.press.is_empty();
        require(
            input.go_to.is_none() || !is_steered,
            "go_to",
            "makes all of the input. Remove `move`, `hold` and `press`",
        )?;
        vector("move", input.stick.as_deref(), 2, -1e6..=1e6)
    })?;
    each("expect", &file.expect, |expect| expectation(file, expect))?;
    let covered = file
        .input
        .iter()
        .map(|input| file.ticks_of(input))
        .chain(file.expect.iter().map(|expect| file.rows_of(expect)));
    let problem = format!("and `expect` entries may cover {MAX_COVERED_TICKS} ticks in all. Give them `from` and `to`");
    require(
        covered.map(|ticks| ticks.len()).sum::<usize>() <= MAX_COVERED_TICKS,
        "input",
        &problem,
    )
}

/// Refuses a button or a state that none of `moves` has.
pub fn validate_names(file: &TrialFile, moves: &[MoveInfo]) -> Checked {
    let refuse = |key: &str, name: Option<&String>, known: &[&str]| {
        name.map_or(Ok(()), |name| {
            Err(format!(
                "`{key}` has \"{name}\", but must be one of {}. A game's own move must be registered first",
                known.join(", ")
            ))
        })
    };
    let mut buttons = vec!["jump", "walk", MoveButton::USE.name];
    let mut states = Vec::from(MovementState::PLAIN.map(<&str>::from));
    for info in moves {
        buttons.extend(info.buttons.iter().map(|button| button.name));
        states.extend((info.kind != MoveKind::Modifies).then_some(info.name));
    }
    for names in [&mut buttons, &mut states] {
        names.sort_unstable();
        names.dedup();
    }
    let is_button =
        |name: &str| buttons.contains(&name) || matches!(name, "Jump" | "JUMP" | "Walk" | "WALK");
    each("switch", &file.switch, |switch| {
        let button = flag_name(&switch.button);
        refuse(
            "button",
            (!button.is_empty() && !is_button(&button)).then_some(&switch.button),
            &buttons,
        )
    })?;
    let names = Vec::from_iter(moves.iter().map(|info| info.name));
    let unlocks = file
        .character
        .as_ref()
        .map(CharacterEntry::unlocks)
        .unwrap_or_default();
    let unknown = unlocks
        .keys()
        .find(|name| !names.contains(&flag_name(name).as_str()));
    refuse("character.Unlocks", unknown, &names)?;
    each("input", &file.input, |input| {
        refuse(
            "hold",
            input.hold.iter().find(|name| !is_button(name)),
            &buttons,
        )?;
        refuse(
            "press",
            input.press.iter().find(|name| !is_button(name)),
            &buttons,
        )
    })?;
    each("expect", &file.expect, |expect| {
        let mut names = expect.state.iter().flatten();
        refuse(
            "state",
            names.find(|name| !states.contains(&name.as_str())),
            &states,
        )
    })
}

fn expectation(file: &TrialFile, expect: &ExpectEntry) -> Checked {
    times(expect.from, expect.to)?;
    require(
        !file.rows_of(expect).is_empty(),
        "from",
        "and `to` cover no tick of the trial",
    )?;
    require(
        expect.goal != Some(true) || file.goal.is_some() || file.scene.is_some(),
        "goal",
        "is expected, but the trial has no [goal]",
    )?;
    require(
        expect
            .state
            .as_ref()
            .is_none_or(|states| !states.is_empty()),
        "state",
        "needs at least one state",
    )?;
    if expect.ranges().count() == 0
        && expect.state.is_none()
        && expect.goal.is_none()
        && expect.flags.as_ref().is_none_or(Vec::is_empty)
    {
        return Err(
            "it expects nothing. Give it a range such as `x`, a `state`, `flags` or `goal`".into(),
        );
    }
    condition("flags", expect.flags.as_deref().unwrap_or_default())?;
    expect.ranges().try_for_each(|(key, measure, range)| {
        require(
            !file.is_2d() || !matches!(measure, Measure::Position(2) | Measure::Change(2)),
            key,
            "does not exist in 2D",
        )?;
        let is_of_a_pair = matches!(
            measure,
            Measure::Change(_) | Measure::Travel | Measure::Speed
        );
        require(
            !is_of_a_pair || file.rows_of(expect).len() > 1,
            key,
            "needs two rows. Put `from` and `to` further apart",
        )?;
        vector(key, range, 2, -1e15..=1e15)?;
        require(range[0] <= range[1], key, "must be [low, high]")
    })
}

fn times(from: Option<f64>, to: Option<f64>) -> Checked {
    number("from", from, TIMES)?;
    number("to", to, TIMES)?;
    require(
        to.is_none_or(|to| from.unwrap_or(0.0) <= to),
        "to",
        "is before `from`",
    )
}
