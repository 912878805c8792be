//! Where to run from one body at another.

use crate::{
    geometry::Bounds,
    math::{horizontal, Vec3},
    motor::{Motor, Scratch},
    rules::{LadderLine, Rules},
    world::{Clock, NodeId, World},
};

/// Neighbours are sought, and margins measured, this far, in metres.
pub const APPROACH_RANGE: f64 = 8.0;
/// Places to stand are sought this far inside a body's edges, in metres.
const INSET: f64 = 0.1;
/// The least height between two floors of one body that are both found, in metres.
const STOREY: f64 = 0.5;
const MOST_STOREYS: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub from: NodeId,
    pub to: NodeId,
    /// Places for the feet on the two bodies.
    pub start: Vec3,
    pub aim: Vec3,
    /// Level, and of length 1.
    pub way: Vec3,
    /// How far past the aim the feet are steered, so as to come clear of the first body.
    pub depth: f64,
    /// The first body ends before the second, and does not go on under it.
    pub has_gap: bool,
    /// It starts at the foot of a ladder.
    pub is_climb: bool,
}

fn bounds_of(world: &World, body: NodeId) -> Bounds {
    let solids = world.solids().filter(|solid| solid.body == body);
    solids
        .map(|solid| solid.shape.bounds().placed(&solid.pose_at(0.0)))
        .fold(Bounds::EMPTY, |all, one| all.union(&one))
}

/// Ranks leaps, from the easiest.
pub(super) fn effort(leap: Vec3) -> f64 {
    horizontal(leap).length() + (1.5 * leap.y).max(-0.3 * leap.y)
}

/// The easiest line between two bodies, in 2D one from each side; and those by way of a ladder.
pub(super) fn between(
    world: &World,
    rules: &Rules,
    from: NodeId,
    to: NodeId,
) -> (Vec<Line>, Vec<Line>) {
    let mut scratch = Scratch::default();
    let motor = &mut rules.motor(world, Clock::default(), &mut scratch, Vec3::ZERO);
    let (near, far) = (bounds_of(world, from), bounds_of(world, to));
    let radius = rules.hull.radius;
    let is_solid = |body| world.solids().any(|s| s.body == body && !s.marks.one_way);
    let covers =
        |bounds: &Bounds, feet: Vec3, margin| bounds.is_near(feet.with_y(bounds.min.y), margin);
    let mut starts = places_on(motor, from, &near, &far);
    if is_solid(to) {
        starts.retain(|feet| feet.y > far.min.y || !covers(&far, *feet, radius));
    }
    let mut aims = places_on(motor, to, &far, &near);
    if is_solid(from) {
        aims.retain(|feet| feet.y > near.min.y || !covers(&near, *feet, radius));
    }

    let line = |start: Vec3, aim: Vec3| Line {
        from,
        to,
        start,
        aim,
        way: horizontal(aim - start).normalize_or(Vec3::X),
        depth: horizontal(far.centre() - aim)
            .length()
            .min(2.0 * radius + INSET),
        has_gap: !covers(&near, aim, 0.0) || horizontal(aim - start).length() > 2.0 * radius + 0.5,
        is_climb: false,
    };
    // Of lines that are as easy, the one through the middle.
    let rank = |(start, aim): &(Vec3, Vec3)| {
        effort(*aim - *start) + 0.01 * horizontal(*aim - far.centre()).length()
    };
    let easiest = |starts: &mut dyn Iterator<Item = &Vec3>| {
        let pairs = starts.flat_map(|start| aims.iter().map(|aim| (*start, *aim)));
        let (start, aim) = pairs.min_by(|a, b| rank(a).total_cmp(&rank(b)))?;
        Some(line(start, aim))
    };
    let is_left = |feet: &Vec3| rules.hull.is_2d && feet.x > far.centre().x;
    let mut runs: Vec<_> = [false, true]
        .into_iter()
        .filter_map(|side| easiest(&mut starts.iter().filter(|feet| is_left(feet) == side)))
        .collect();
    // Two sides say the same of a floor that goes on underneath.
    runs.dedup_by(|a, b| !a.has_gap && !b.has_gap && (a.start.y - b.start.y).abs() < INSET);

    let ladders = world.solids().filter(|solid| {
        solid.marks.ladder && rules.ladder().is_some() && solid.envelope().meets(&far.grown(1.0))
    });
    let climbs = ladders.filter_map(|solid| {
        let ladder = LadderLine::of(motor, solid.collider)?;
        let foot = ladder.column_at(ladder.bottom + 1.0) + ladder.front * radius;
        let ground = motor.ray(foot, Vec3::NEG_Y, APPROACH_RANGE)?;
        let aim = ladder.exit(motor, far.centre() - foot)?;
        let climb = line(ground.point + Vec3::Y * INSET, aim);
        (world.at(ground.part.slot).body == from).then_some(Line {
            way: (-ladder.front).normalize_or(climb.way),
            is_climb: true,
            ..climb
        })
    });
    (runs, climbs.collect())
}

/// Where the feet can be on a body, within range of `other`.
fn places_on(motor: &mut Motor, body: NodeId, own: &Bounds, other: &Bounds) -> Vec<Vec3> {
    let range = other.grown(APPROACH_RANGE);
    let (min, max) = (own.min.max(range.min), own.max.min(range.max));
    let (is_2d, clearance) = (motor.hull.is_2d, motor.hull.radius + INSET);
    let along = |axis: usize| {
        let inset = INSET.min(0.5 * (max[axis] - min[axis]));
        let (low, high) = (min[axis] + inset, max[axis] - inset);
        let count: u8 = if is_2d { 48 } else { 8 };
        let even =
            (0..=count).map(|index| low + (high - low) * f64::from(index) / f64::from(count));
        // The first of these is the same for both bodies, so that a line between them is square.
        let shared =
            0.5 * (own.min[axis].max(other.min[axis]) + own.max[axis].min(other.max[axis]));
        let beside = [
            shared,
            other.min[axis] - clearance,
            other.max[axis] + clearance,
        ];
        let all = beside.into_iter().chain(even);
        all.filter(|at| (low - 1e-9..=high + 1e-9).contains(at))
            .collect::<Vec<_>>()
    };
    let depths = if is_2d { vec![0.0] } else { along(2) };
    let mut places = Vec::new();
    for x in along(0) {
        for &z in &depths {
            let mut above = Vec3::new(x, max.y + INSET, z);
            for _ in 0..MOST_STOREYS {
                let depth = above.y - min.y + INSET;
                let hit = (depth > 0.0).then(|| motor.ray(above, Vec3::NEG_Y, depth));
                let Some(hit) = hit.flatten() else {
                    break;
                };
                above.y -= hit.distance;
                if hit.distance > 0.0 && motor.world.at(hit.part.slot).body == body {
                    let over = above + Vec3::Y * INSET;
                    places.extend(motor.ledge(over, over, 2.0 * INSET));
                }
                above.y -= STOREY;
            }
        }
    }
    places
}
