//! Refuses a trial's character, and the parts of its level.

use super::checks::{condition, each, number, require, vector, Checked, ANGLES, PLACES, SIZES};
use crate::{
    level::checked_flag_name,
    trial::{entries::RouteEntry, CharacterEntry, SolidEntry, TrialFile, Whole},
};

const MAX_SOLIDS: usize = 20_000;
const MAX_TRIANGLES: usize = 500_000;
const MAX_NPCS: usize = 2000;
/// The sum of the ticks that those play, each of which is in the trace.
const MAX_NPC_TICKS: usize = 20_000_000;
const MAX_WAYPOINTS: usize = 100;

pub(super) fn place(file: &TrialFile, scripts: impl Fn(&CharacterEntry) -> Checked) -> Checked {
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

pub(super) fn npcs(file: &TrialFile) -> Checked {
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
