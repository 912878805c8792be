//! Whether a character gets onto one body from each of its neighbours, and with how much to spare.

mod attempt;
mod lines;

pub use attempt::Technique;
pub use lines::APPROACH_RANGE;

use crate::{
    geometry::Bounds,
    math::Vec3,
    rules::{Mover, Rules},
    tolerance::PLACED_BY_EYE,
    world::{Mobility, NodeId, Solid, World},
};
use attempt::{Athlete, Attempt};
use lines::Line;

const MOST_NEIGHBOURS: usize = 4;
const MOST_STOPS: usize = 8;
/// Each halves the doubt about a margin, which ends at under 2 cm.
const HALVINGS: u32 = 9;

/// The best try at getting from one body onto another.
#[derive(Clone, Debug)]
pub struct Approach {
    pub from: NodeId,
    /// The level way in which it sets out.
    pub direction: Vec3,
    /// Of the feet. Where none arrives, the one that came nearest, up to there.
    pub path: Vec<Vec3>,
    /// How it gets there, if it does.
    pub way: Option<Technique>,
    /// How much further off the body could be, in metres. Under zero, it must come that much nearer.
    pub spare_gap: Option<f64>,
    /// How much higher it could be. Under zero, it must come down that much.
    pub spare_height: Option<f64>,
}

/// Tries `body` from its nearest neighbours. A moving platform is held still at its best stop, and a
/// runner only goes the way that it is `facing`.
pub fn approaches(world: &World, rules: &Rules, facing: Vec3, body: NodeId) -> Vec<Approach> {
    let blocks = |solid: &&Solid| {
        !solid.marks.sensor
            && solid.is_2d == rules.hull.is_2d
            && solid.groups.meets(rules.filter.groups)
            && solid.body != rules.filter.own_body
    };
    let solids: Vec<_> = world.solids().filter(blocks).collect();
    let envelopes = solids.iter().filter(|solid| solid.body == body);
    let envelope = envelopes
        .map(|solid| solid.envelope())
        .reduce(|all, one| all.union(&one));
    let Some(envelope) = envelope.filter(|_| !matches!(rules.mover, Mover::Direct(_))) else {
        return Vec::new();
    };
    let mut neighbours: Vec<_> = solids
        .iter()
        .filter(|solid| solid.body != body)
        .map(|solid| (gap_between(&solid.envelope(), &envelope), solid.body))
        .filter(|(gap, _)| *gap < APPROACH_RANGE)
        .collect();
    neighbours.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut still = held_still(world);
    let (mut tried, mut found) = (Vec::new(), Vec::new());
    for (_, from) in neighbours {
        if found.len() >= MOST_NEIGHBOURS || tried.len() >= 3 * MOST_NEIGHBOURS {
            break;
        }
        if tried.contains(&from) {
            continue;
        }
        tried.push(from);
        for run in easiest_runs(&mut still, world, rules, [from, body]) {
            if !matches!(rules.mover, Mover::Runner(_)) || run.line.way.dot(facing) > 0.0 {
                let judged = |still: &mut World| judge(still, rules, &run.line, &run.climbs);
                found.push(at_stops(&mut still, [from, body], run.stops, judged));
            }
        }
    }
    // A miss that no move of the body would mend says little: something else lies between the two.
    let says_more = |approach: &Approach| {
        approach.way.is_some() || approach.spare_gap.or(approach.spare_height).is_some()
    };
    if found.iter().any(says_more) {
        found.retain(says_more);
    }
    found
}

fn gap_between(a: &Bounds, b: &Bounds) -> f64 {
    (a.min - b.max).max(b.min - a.max).max(Vec3::ZERO).length()
}

/// Stops everything that moves, where it starts.
fn held_still(world: &World) -> World {
    let mut still = world.clone();
    for solid in world.solids() {
        if !matches!(solid.mobility, Mobility::Fixed) {
            still.put(Solid {
                pose: solid.pose_at(0.0),
                mobility: Mobility::Fixed,
                ..solid.clone()
            });
        }
    }
    still.tidy();
    still
}

/// As offsets from its start. A long path gives only its first.
fn stops_of(world: &World, body: NodeId) -> Vec<Vec3> {
    let mut stops = vec![Vec3::ZERO];
    let solid = world.solids().find(|solid| solid.body == body);
    if let Some(Mobility::OnPath(path)) = solid.map(|solid| &solid.mobility) {
        for stop in path.stops.iter().filter(|_| path.period() > 0.0) {
            if stops.len() < MOST_STOPS && !stops.contains(stop) {
                stops.push(*stop);
            }
        }
    }
    stops
}

struct Crossing {
    line: Line,
    climbs: Vec<Line>,
    /// Of the two bodies, as offsets from their starts.
    stops: [Vec3; 2],
}

/// The easiest line between any stops of two bodies; in 2D, one from each side.
fn easiest_runs(
    still: &mut World,
    world: &World,
    rules: &Rules,
    bodies: [NodeId; 2],
) -> Vec<Crossing> {
    let [departures, arrivals] = bodies.map(|body| stops_of(world, body));
    let mut runs = Vec::new();
    for &departure in &departures {
        for stops in arrivals.iter().map(|arrival| [departure, *arrival]) {
            let (lines, climbs) = at_stops(still, bodies, stops, |still| {
                lines::between(still, rules, bodies[0], bodies[1])
            });
            runs.extend(lines.into_iter().map(|line| Crossing {
                line,
                climbs: climbs.clone(),
                stops,
            }));
        }
    }
    let side = |run: &Crossing| rules.hull.is_2d && run.line.way.x < 0.0;
    let effort = |run: &Crossing| lines::effort(run.line.aim - run.line.start);
    runs.sort_by(|a, b| side(a).cmp(&side(b)).then(effort(a).total_cmp(&effort(b))));
    runs.dedup_by_key(|run| side(run));
    runs
}

fn at_stops<T>(
    still: &mut World,
    bodies: [NodeId; 2],
    stops: [Vec3; 2],
    act: impl FnOnce(&mut World) -> T,
) -> T {
    let shift = |still: &mut World, way: f64| {
        for (body, stop) in bodies.into_iter().zip(stops) {
            move_body(still, body, stop * way);
        }
    };
    shift(still, 1.0);
    let outcome = act(still);
    shift(still, -1.0);
    outcome
}

fn move_body(world: &mut World, body: NodeId, offset: Vec3) {
    let solids = world.solids().filter(|solid| solid.body == body);
    for mut solid in solids.cloned().collect::<Vec<_>>() {
        solid.pose.translation += offset;
        world.put(solid);
    }
    world.tidy();
}

fn judge(world: &mut World, rules: &Rules, line: &Line, climbs: &[Line]) -> Approach {
    let mut athlete = Athlete::new(rules);
    let mut best = athlete.best(world, line);
    if best.way.is_none() {
        let mut climbed = climbs.iter().map(|climb| athlete.best(world, climb));
        if let Some(Attempt { path, way }) = climbed.find(|climb| climb.way.is_some()) {
            return Approach {
                from: line.from,
                direction: line.way,
                path,
                way,
                spare_gap: None,
                spare_height: None,
            };
        }
    }
    let arrives = best.way.is_some();
    let is_easy = best.way.as_ref().is_some_and(|way| !way.leaps);
    let mut margin = |direction: Vec3| {
        let mut arrives_at = |distance: f64| {
            let offset = direction * distance;
            move_body(world, line.to, offset);
            let aim = line.aim + offset;
            let arrives = athlete.arrives(world, &Line { aim, ..*line });
            move_body(world, line.to, -offset);
            arrives
        };
        // It is brought no nearer than to meet the neighbour, and no lower than level with it.
        let nearest = -((line.aim - line.start).dot(direction) - PLACED_BY_EYE).max(0.0);
        let (mut good, mut bad) = if arrives {
            (0.0, APPROACH_RANGE)
        } else {
            (nearest.max(-APPROACH_RANGE), 0.0)
        };
        if arrives && arrives_at(bad) || !arrives && !arrives_at(good) {
            return None;
        }
        for _ in 0..HALVINGS {
            let middle = 0.5 * (good + bad);
            *if arrives_at(middle) {
                &mut good
            } else {
                &mut bad
            } = middle;
        }
        Some(good)
    };
    Approach {
        from: line.from,
        direction: line.way,
        spare_gap: (line.has_gap && !is_easy)
            .then(|| margin(line.way))
            .flatten(),
        spare_height: (!is_easy).then(|| margin(Vec3::Y)).flatten(),
        way: best.way.take(),
        path: best.path,
    }
}
