//! Short walks that geometry can answer for: over plain ground and steps, and up to a wall and along it.
//! It errs toward stopping. What that misses is a foothold with no way to it, and is then played for.

use super::tiles::top_of;
use crate::{
    geometry::Bounds,
    math::{horizontal, Vec3},
    motor::{Ground, Hit, Motor},
    plan::simulator::{Course, Run, Simulator, Spot, WalkEnd},
    rules::Mode,
    tolerance::{NEAR, SKIN},
    world::{Mobility, Part},
};
use smallvec::SmallVec;

/// A surface is a wall if its normal's `y` is nearer to zero than this.
const UPRIGHT: f64 = 0.5;

/// A short walk.
pub(super) struct Stroll {
    pub run: Run,
    pub end: WalkEnd,
    /// Where it met a wall that it then went along, if that is known.
    pub corner: Option<Spot>,
}

/// For each of some points within two cells, a standing body's walk toward it. None where the
/// rules must be played.
pub(super) fn strides(
    simulator: &mut Simulator,
    course: &Course,
    start: &Run,
    aims: &[Vec3],
) -> SmallVec<[Option<Stroll>; 4]> {
    let (tilt, hull) = (start.motion.tilt, simulator.rules.hull);
    let from = tilt.to_own(start.feet());
    let bodies = aims.iter().map(|aim| hull.bounds(tilt.to_own(*aim)));
    let region = bodies
        .fold(hull.bounds(from), |all, one| all.union(&one))
        .grown(0.1 * course.scale.cell);
    let region = region
        .swept(Vec3::Y * course.scale.cell)
        .swept(Vec3::NEG_Y * course.scale.cell);
    let is_still = start.motion.mode.is_grounded()
        && simulator.frame_of(start).centre.is_none()
        && simulator.rules.hull_of(&start.motion) == hull
        && course
            .platforms_in(&region.placed(&tilt.pose_to_world(Default::default())))
            .is_empty();
    let ends: SmallVec<[_; 4]> = simulator.ask(tilt, start.clock, |motor| {
        let is_plain = is_still && is_plain(motor, &region);
        let end_of = |aim: &Vec3| {
            let (feet, end, corner) = is_plain.then(|| slide(motor, from, tilt.to_own(*aim)))??;
            let ground = stand_at(motor, feet)?;
            Some((tilt.to_world(motor.feet), ground, end, corner))
        };
        aims.iter().map(end_of).collect()
    });
    simulator.work += aims.len() as u64 * (4 + simulator.scratch.nearby.work() / 2);
    let body_of = |(feet, ground, end, corner): (_, _, _, Option<Vec3>)| {
        let field = simulator.field_at(feet, tilt, start.clock.now);
        let up = field.map_or(Some(course.rules.up), |field| field.up_at(feet))?;
        let is_in_level = field.is_some() || feet.dot(up) > simulator.floor;
        let mut run = (is_in_level && up.dot(tilt.up()) > 1.0 - 1e-9).then(|| start.afresh())?;
        (run.motion.feet, run.motion.mode) = (feet, Mode::Ground(ground));
        let corner = corner.map(|corner| Spot::fixed(tilt.to_world(corner)));
        Some(Stroll { run, end, corner })
    };
    ends.into_iter().map(|end| end.and_then(body_of)).collect()
}

/// Whether nothing there does anything to a body but stop it.
fn is_plain(motor: &mut Motor, region: &Bounds) -> bool {
    let (world, mut has_sensor, mut last) = (motor.world, false, u32::MAX);
    motor.look_in(region);
    motor.sensors_in(region, |part| has_sensor |= !part.marks.gravity);
    let is_plain = |part: &Part| {
        std::mem::replace(&mut last, part.id.slot) == part.id.slot || {
            let solid = world.at(part.id.slot);
            matches!(solid.mobility, Mobility::Fixed)
                && !(solid.marks.climbable || solid.marks.one_way)
                && world.surface_of(solid.collider).is_none()
        }
    };
    !has_sensor && motor.solids_in(region).all(is_plain)
}

/// A bump that is no higher than this is walked over.
fn clearance(motor: &Motor) -> f64 {
    motor
        .footing
        .step_height
        .min(0.4 * motor.hull.radius)
        .max(2.0 * SKIN)
}

/// About where a walk ends that slides along the first wall that it meets, how, and where it met that.
fn slide(motor: &mut Motor, from: Vec3, to: Vec3) -> Option<(Vec3, WalkEnd, Option<Vec3>)> {
    let (stop, wall) = advance(motor, from, horizontal(to - from))?;
    let is_there = |feet: Vec3| horizontal(to - feet).length() < 0.2 * motor.hull.radius;
    let Some(wall) = wall.filter(|_| !is_there(stop)) else {
        return Some((stop, WalkEnd::Arrived, None));
    };
    let rest = horizontal(to - stop).reject_from(horizontal(wall));
    let further = (rest.length() > 0.3 * motor.hull.radius).then(|| advance(motor, stop, rest));
    let end = further.flatten().map(|(end, _)| end);
    Some((
        end.unwrap_or(stop),
        WalkEnd::Blocked(None),
        end.map(|_| stop),
    ))
}

/// Goes straight over unbroken ground, as far as a wall, whose normal it gives. None if it meets anything else.
fn advance(motor: &mut Motor, from: Vec3, travel: Vec3) -> Option<(Vec3, Option<Vec3>)> {
    let (hull, lift) = (motor.hull, Vec3::Y * clearance(motor));
    let Some(way) = travel.try_normalize() else {
        return Some((from, None));
    };
    let (known, rise) = follow_ground(motor, from, travel);
    let grade = if known > 0.0 { rise / known } else { 0.0 };
    let (direction, length) = (travel + Vec3::Y * (grade * travel.length())).normalize_and_length();
    let low = motor.cast(hull, from + Vec3::Y * SKIN, direction, length);
    let hit = match low {
        Some(low) if is_walked_over(motor, &low) => {
            motor.cast(hull, from + lift, direction, length)
        }
        _ => low,
    };
    let Some(hit) = hit else {
        return (known >= travel.length() - 1e-9).then_some((from + direction * length, None));
    };
    let raised = from + lift + Vec3::Y * motor.footing.step_height;
    let wall = motor.cast(hull, raised, direction, hit.distance + 1.5 * hull.radius)?;
    let stop = direction * (hit.distance - NEAR).max(0.0);
    let is_wall = hit.distance > 0.0 && wall.distance > 0.0 && wall.normal.y.abs() < UPRIGHT;
    (is_wall && stop.dot(way) <= known + 0.5 * hull.radius)
        .then_some((from + stop, Some(wall.normal)))
}

/// Whether what the foot of a body has met is ground, or the edge of some.
fn is_walked_over(motor: &mut Motor, hit: &Hit) -> bool {
    let beyond = hit.point - horizontal(hit.normal).normalize_or_zero() * (0.3 * motor.hull.radius);
    let reach = motor.footing.step_height;
    motor.footing.is_walkable(hit.normal) || ground_at(motor, beyond, reach).is_some()
}

/// The height and the normal of the highest top within `reach` over or under a point, if it can be walked on.
fn ground_at(motor: &mut Motor, point: Vec3, reach: f64) -> Option<(f64, Vec3)> {
    let (line, is_2d, footing) = (
        Bounds::around(point, Vec3::Y * reach).grown(SKIN),
        motor.hull.is_2d,
        motor.footing,
    );
    let tops = motor
        .solids_in(&line)
        .filter_map(|part| top_of(&part.shape, &part.bounds, point, is_2d));
    let top = tops
        .filter(|(top, _)| (top - point.y).abs() <= reach)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    top.filter(|(_, normal)| footing.is_walkable(*normal))
}

/// How far along a level `travel` there is ground with no more than steps in it, and how much higher
/// the feet are there.
fn follow_ground(motor: &mut Motor, from: Vec3, travel: Vec3) -> (f64, f64) {
    let (hull, footing) = (motor.hull, motor.footing);
    // No hole that a body could drop into fits between samples, and no two steps.
    let samples = (travel.length() / (0.7 * hull.radius)).ceil();
    let spacing = travel.length() / samples;
    let grade_of = |normal: Vec3| horizontal(normal).length() / normal.y;
    let lift_of = |normal: Vec3| {
        hull.radius
            * if hull.is_2d {
                grade_of(normal)
            } else {
                normal.y.recip() - 1.0
            }
    };
    // A body may stand on an edge, with nothing under its middle.
    let first = ground_at(motor, from, footing.step_height + 0.5 * hull.radius);
    let (mut last, mut known) = (first.unwrap_or((from.y, Vec3::Y)), (0.0, 0.0));
    for sample in 1..=samples as u32 {
        let point = from + travel * (f64::from(sample) / samples);
        let is_joined = |next: &(f64, Vec3)| {
            // A step at the very limit is left to the rules.
            let [before, after] =
                [last.1, next.1].map(|normal| -normal.dot(travel) / (normal.y * samples));
            let (rise, step) = (next.0 - last.0, 0.85 * footing.step_height + SKIN);
            (before.min(after).min(-step) - SKIN..=before.max(after).max(step) + SKIN)
                .contains(&rise)
        };
        let next = ground_at(
            motor,
            point.with_y(last.0),
            footing.step_height.max(footing.steepest_grade * spacing) + SKIN,
        );
        let Some(next) = next.filter(is_joined) else {
            break;
        };
        (last, known) = (
            next,
            (
                spacing * f64::from(sample),
                next.0 + lift_of(next.1) - from.y,
            ),
        );
    }
    known
}

/// Lets the body down onto ground that is just by a point.
pub(super) fn stand_at(motor: &mut Motor, feet: Vec3) -> Option<Ground> {
    let lift = clearance(motor);
    let over = feet + Vec3::Y * lift;
    let hit = motor.cast(motor.hull, over, Vec3::NEG_Y, 2.0 * lift + NEAR)?;
    (hit.distance > 0.0 && hit.normal.y > UPRIGHT).then_some(())?;
    motor.feet = over - Vec3::Y * (hit.distance - SKIN / hit.normal.y);
    motor.ground_here()
}
