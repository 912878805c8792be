//! Refuses a trial that cannot be used, before any work is spent on it.

use super::{
    entries::RouteEntry, format::Measure, CharacterEntry, ExpectEntry, SolidEntry, TrialFile, Whole,
};
use crate::{
    level::{checked_flag_name, flag_name, Condition},
    rules::{MoveButton, MoveInfo, MoveKind, MovementState},
};
use std::ops::RangeInclusive;

pub const TICK_RATES: RangeInclusive<f64> = 10.0..=10_000.0;

/// Over nine hours at 60 ticks a second.
const MAX_TICKS: f64 = 2e6;
/// The sum of the ticks that the inputs and expectations cover.
const MAX_COVERED_TICKS: usize = 100_000_000;
const MAX_SOLIDS: usize = 20_000;
const MAX_TRIANGLES: usize = 500_000;
const MAX_NPCS: usize = 2000;
/// The sum of the ticks that those play, each of which is in the trace.
const MAX_NPC_TICKS: usize = 20_000_000;
const MAX_WAYPOINTS: usize = 100;

const PLACES: RangeInclusive<f64> = -1e5..=1e5;
const SIZES: RangeInclusive<f64> = 1e-3..=1e5;
const ANGLES: RangeInclusive<f64> = -1e6..=1e6;
const TIMES: RangeInclusive<f64> = 0.0..=1e7;

type Checked = Result<(), String>;

fn require(holds: bool, key: &str, problem: &str) -> Checked {
    if holds {
        Ok(())
    } else {
        Err(format!("`{key}` {problem}"))
    }
}

fn number(key: &str, value: impl Into<Option<f64>>, range: RangeInclusive<f64>) -> Checked {
    match value.into().filter(|value| !range.contains(value)) {
        Some(value) => Err(format!(
            "`{key}` has {value}, but must be from {} to {}",
            range.start(),
            range.end()
        )),
        None => Ok(()),
    }
}

fn vector<'a>(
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
fn each<T>(list: &str, entries: &[T], check: impl Fn(&T) -> Checked) -> Checked {
    let in_entry =
        |index: usize, fault: String| format!("[[{list}]] number {}: {fault}", index + 1);
    entries
        .iter()
        .enumerate()
        .try_for_each(|(index, entry)| check(entry).map_err(|fault| in_entry(index, fault)))
}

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

fn npcs(file: &TrialFile) -> Checked {
    let most = MAX_NPCS.min(MAX_NPC_TICKS / file.ticks().max(1));
    require(
        file.npc.len() <= most,
        "npc",
        &format!("may number {most} at most in a trial of this length"),
    )?;
    let is_steered = file.character.as_ref().is_some_and(|character| {
        ["PlayerMovement", "Player2D"]
            .iter()
            .any(|script| character.scripts.contains_key(*script))
    });
    require(
        file.npc.is_empty() || is_steered,
        "npc",
        "copies the scripts of [character], which needs PlayerMovement or Player2D",
    )?;
    let axes = 3 - usize::from(file.is_2d());
    each("npc", &file.npc, |npc| {
        vector("feet", &npc.feet[..], axes, PLACES)?;
        vector("go_to", npc.go_to.as_deref(), axes, PLACES)
    })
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

fn place(file: &TrialFile, scripts: impl Fn(&CharacterEntry) -> Checked) -> Checked {
    require(
        file.world.is_some(),
        "world",
        "is missing. Give \"2d\" or \"3d\", or a `scene`",
    )?;
    let axes = if file.is_2d() { 2 } else { 3 };
    let character = file
        .character
        .as_ref()
        .ok_or("`character` is missing. Add a [character] with `feet`")?;
    vector("character.feet", &character.feet[..], axes, PLACES)?;
    vector("character.size", character.size.as_deref(), 2, 0.02..=200.0)?;
    let is_capsule = character
        .size
        .as_ref()
        .is_none_or(|size| file.is_2d() || size[1] >= size[0]);
    require(
        is_capsule,
        "character.size",
        "must be at least as high as it is wide",
    )?;
    if character.prefab.is_some() {
        require(
            character.size.is_none() && character.scripts.is_empty(),
            "character.prefab",
            "has its own size and scripts. Leave only `feet` beside it",
        )?;
    } else {
        scripts(character)?;
    }

    vector("up", file.up.as_deref(), axes, -1e6..=1e6)?;
    let length = file
        .up
        .as_ref()
        .map_or(1.0, |up| up.iter().map(|part| part.abs()).sum());
    require(
        length > 1e-6,
        "up",
        "has no direction. Give a unit vector, such as [0, -1, 0]",
    )?;
    each("gravity", &file.gravity, |entry| {
        vector("at", &entry.at[..], axes, PLACES)?;
        number("radius", entry.radius, SIZES)
    })?;
    let parts = file.parts();
    require(
        parts.len() <= MAX_SOLIDS,
        "solid",
        &format!("with `ladder`, `water` and the other boxes may have {MAX_SOLIDS} entries in all"),
    )?;
    let triangles: usize = file
        .solid
        .iter()
        .flat_map(|solid| &solid.triangles)
        .map(Vec::len)
        .sum();
    require(
        triangles <= MAX_TRIANGLES,
        "triangles",
        &format!("may number {MAX_TRIANGLES} in all"),
    )?;
    logic(file, character, axes)?;
    parts.iter().try_for_each(|part| {
        solid(&part.solid, axes)
            .and_then(|()| mechanisms(&part.solid))
            .map_err(|fault| format!("{}: {fault}", part.key()))
    })
}

fn solid(solid: &SolidEntry, axes: usize) -> Checked {
    let shapes = [
        solid.size.is_some(),
        solid.ball.is_some(),
        solid.cylinder.is_some(),
        solid.points.is_some(),
    ];
    require(
        shapes.iter().filter(|given| **given).count() == 1,
        "box",
        "or `ball` or `cylinder` or `points`: give exactly one",
    )?;
    require(
        solid.points.is_some() == solid.triangles.is_some(),
        "points",
        "and `triangles` go together",
    )?;
    if axes == 2 {
        let in_3d = [
            ("cylinder", solid.cylinder.is_some()),
            ("pitch", solid.pitch != 0.0),
            ("yaw", solid.yaw != 0.0),
            ("spin", solid.spin.is_some_and(|spin| spin != 0.0)),
        ];
        in_3d
            .into_iter()
            .try_for_each(|(key, is_given)| require(!is_given, key, "does not exist in 2D"))?;
    }
    vector("at", &solid.at[..], axes, PLACES)?;
    vector("box", solid.size.as_deref(), axes, SIZES)?;
    number("ball", solid.ball, SIZES)?;
    vector("cylinder", solid.cylinder.as_deref(), 2, SIZES)?;
    [
        ("tilt", solid.tilt),
        ("pitch", solid.pitch),
        ("yaw", solid.yaw),
    ]
    .into_iter()
    .try_for_each(|(key, angle)| number(key, angle, ANGLES))?;
    vector("velocity", solid.velocity.as_deref(), axes, -200.0..=200.0)?;
    number("spin", solid.spin, -3600.0..=3600.0)?;
    number("slip_time", solid.slip_time, 0.0..=60.0)?;
    vector("conveyor", solid.conveyor.as_deref(), axes, -200.0..=200.0)?;
    number("bounce", solid.bounce, 0.0..=200.0)?;
    number("mass", solid.mass, 1e-3..=1e9)?;
    require(
        solid.mass.is_none() || !solid.is_kinematic(),
        "mass",
        "makes a solid dynamic, and `velocity`, `spin` or `route` kinematic. Keep one",
    )?;
    solid
        .route
        .iter()
        .try_for_each(|entry| route(entry, axes))?;

    match (&solid.points, &solid.triangles) {
        (Some(points), Some(triangles)) => mesh(points, triangles, axes),
        _ => Ok(()),
    }
}

fn condition(key: &str, entries: &[String]) -> Checked {
    Condition::parse(entries)
        .map(drop)
        .map_err(|fault| format!("`{key}`: {fault}"))
}

fn logic(file: &TrialFile, character: &CharacterEntry, axes: usize) -> Checked {
    for (name, needs) in character.try_unlocks()? {
        condition(&format!("character.Unlocks.{name}"), &needs)?;
    }
    each("teleporter", &file.teleporter, |entry| {
        vector("to", &entry.to[..], axes, PLACES)
    })?;
    each("switch", &file.switch, |entry| {
        let name = |key, name| checked_flag_name(name).map_err(|fault| format!("`{key}`: {fault}"));
        name("flag", &entry.flag)?;
        if !entry.spends.trim().is_empty() {
            name("spends", &entry.spends)?;
        }
        number("seconds", entry.seconds, 0.0..=3600.0)?;
        condition("needs", &entry.needs)
    })
}

fn mechanisms(solid: &SolidEntry) -> Checked {
    condition("needs", &solid.needs)?;
    solid
        .route
        .iter()
        .try_for_each(|route| condition("route.needs", &route.needs))?;
    number("crumble", solid.crumble, 0.0..=3600.0)?;
    number("returns", solid.returns, 0.0..=3600.0)?;
    require(
        solid.returns.is_none() || solid.crumble.is_some(),
        "returns",
        "needs `crumble` beside it",
    )?;
    let is_plain_box =
        solid.size.is_some() && solid.mass.is_none() && !solid.is_kinematic() && !solid.sensor;
    require(
        !solid.pushable || is_plain_box,
        "pushable",
        "needs a `box` with no `mass`, `velocity`, `spin`, `route` or `sensor`",
    )
}

fn mesh(points: &[Vec<f64>], triangles: &[Vec<Whole>], axes: usize) -> Checked {
    points
        .iter()
        .try_for_each(|point| vector("points", &point[..], axes, PLACES))?;
    require(!triangles.is_empty(), "triangles", "is empty")?;
    require(
        axes == 3 || triangles.len() <= 1000,
        "triangles",
        "may number 1000 for one solid in 2D",
    )?;
    for corners in triangles {
        require(
            corners.len() == 3,
            "triangles",
            "needs 3 indices in each entry",
        )?;
        if let Some(index) = corners.iter().find(|index| index.0 >= points.len() as u64) {
            return Err(format!(
                "`triangles` has the index {}, but there are {} points, counted from 0",
                index.0,
                points.len()
            ));
        }
    }
    Ok(())
}

fn route(route: &RouteEntry, axes: usize) -> Checked {
    require(
        (1..=MAX_WAYPOINTS).contains(&route.waypoints.len()),
        "route.waypoints",
        &format!("needs from 1 to {MAX_WAYPOINTS} offsets"),
    )?;
    let mut waypoints = route.waypoints.iter();
    waypoints.try_for_each(|offset| vector("route.waypoints", &offset[..], axes, PLACES))?;
    number("route.speed", route.speed, 0.0..=200.0)?;
    number("route.wait", route.wait, 0.0..=3600.0)?;
    number("route.easing", route.easing, 0.0..=1.0)
}
