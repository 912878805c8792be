//! Where a body could stand, by geometry alone. Jumps are tried only toward these.

use super::{lattice::Lattice, tiles::top_of};
use crate::{
    geometry::{Bounds, Convex, Hull},
    math::{horizontal, Vec3},
    motor::Motor,
    plan::simulator::{Course, Simulator},
    rules::Swim,
    tolerance::{NEAR, SKIN, WALL},
    world::Part,
};

/// Footholds are worked out for a square of this many cells each way at once.
pub(super) const CHUNK: i32 = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Foothold {
    /// The cell of the lattice that it is in, along X and Z.
    pub column: [i32; 2],
    /// In the lattice's flattened coordinates.
    pub feet: Vec3,
    /// The ground's rise over run.
    pub grade: f64,
    /// Only a lowered body fits.
    pub is_low: bool,
}

impl Foothold {
    /// Those on fixed ground at any height in a chunk, for a body that can be as low as `low_hull`.
    pub fn all_in(
        simulator: &mut Simulator,
        course: &Course,
        lattice: &Lattice,
        low_hull: Hull,
        [x, z]: [i32; 2],
    ) -> Vec<Self> {
        let depths = if low_hull.is_2d { 1 } else { CHUNK };
        let level = course
            .bounds
            .placed(&lattice.tilt.pose_to_own(Default::default()));
        let [low, high] = lattice.shell.map_or([level.min.y, level.max.y], |shell| {
            let range = 0.25 * shell.radius + course.scale.reach;
            [
                (shell.radius - range).max(0.3 * shell.radius),
                shell.radius + range,
            ]
        });
        let mut found = Vec::new();
        for index in 0..CHUNK * depths {
            let column = [x * CHUNK + index % CHUNK, z * CHUNK + index / CHUNK];
            let [across, along] = column.map(|cell| f64::from(cell) * lattice.cell);
            let ends =
                [low, high].map(|height| lattice.unflatten(Vec3::new(across, height, along)));
            let (tilt, half) = (
                lattice.tilt_at(ends[0]),
                Vec3::new(0.5, 0.0, 0.5) * lattice.cell,
            );
            let [bottom, top] = ends.map(|end| tilt.to_own(end));
            let shaft = Bounds::of([bottom - half, top + half]);
            let stands = simulator.ask(tilt, course.clock, |motor| {
                stands_in(motor, course, &shaft, low_hull)
            });
            found.extend(stands.into_iter().filter_map(|stand| {
                let feet = tilt.to_world(stand.feet);
                let field = simulator.field_at(feet, tilt, course.clock.now);
                let up = field.map_or(Some(course.rules.up), |field| field.up_at(feet))?;
                let is_in_level = field.is_some() || feet.dot(up) > course.floor;
                (is_in_level && up.dot(tilt.up()) > 0.9).then(|| Self {
                    column,
                    feet: lattice.flatten(feet),
                    ..stand
                })
            }));
        }
        found
    }
}

/// From the highest, in the motor's frame.
fn stands_in(motor: &mut Motor, course: &Course, shaft: &Bounds, low_hull: Hull) -> Vec<Foothold> {
    let (world, hull, footing) = (motor.world, motor.hull, motor.footing);
    let is_fixed = |part: &&Part| course.platform(world.collider_at(part.id.slot)).is_none();
    let tops = motor.solids_in(shaft).filter(is_fixed);
    let mut tops: Vec<_> = tops
        .filter_map(|part| contact_with(part, shaft, hull))
        .collect();
    tops.retain(|(_, normal)| normal.is_none_or(|normal| footing.is_walkable(normal)));
    // Of tops that are about as high, the one under the lattice's own point is best.
    let rank = |point: Vec3| {
        point.y
            + f64::from(horizontal(point - shaft.centre()).length() < NEAR) * footing.step_height
    };
    tops.sort_by(|a, b| rank(b.0).total_cmp(&rank(a.0)));
    let mut stands = Vec::<Foothold>::new();
    for (point, normal) in tops {
        let is_known = |last: &Foothold| last.feet.y - point.y < footing.step_height + NEAR;
        if stands.last().is_some_and(is_known) {
            continue;
        }
        // Most tops are seams in a wall, or are inside something.
        let probe = Hull::round(0.2 * hull.radius, hull.is_2d);
        let over = point + Vec3::Y * (0.3 * hull.radius);
        if motor
            .cast(probe, over, Vec3::Y, low_hull.height - hull.radius)
            .is_some()
        {
            continue;
        }
        let flatness = normal.map_or(1.0, |normal| normal.y);
        let grade = (flatness.powi(-2) - 1.0).max(0.0).sqrt();
        let lift = hull.radius
            * if hull.is_2d {
                grade
            } else {
                flatness.recip() - 1.0
            };
        let wanted = point + Vec3::Y * (lift + 2.0 * SKIN);
        let shapes = [Some(hull), Some(low_hull).filter(|low| *low != hull)];
        let stand = shapes.into_iter().flatten().find_map(|shape| {
            let feet = motor.what_if(wanted, |motor| {
                motor.hull = shape;
                let feet = motor.room_within(1.2 * hull.radius)?;
                let is_held = feet == wanted && normal.is_some() || motor.would_stand_under(feet);
                (is_held && is_dry_and_safe(motor, course, feet)).then_some(feet)
            })?;
            Some(Foothold {
                column: [0; 2],
                feet,
                grade,
                is_low: shape != hull,
            })
        });
        stands.extend(stand);
    }
    stands
}

/// A point on top of a part within a shaft, and the normal there unless it is on an edge.
fn contact_with(part: &Part, shaft: &Bounds, hull: Hull) -> Option<(Vec3, Option<Vec3>)> {
    let bounds = part.bounds;
    let inner = (bounds.half() - 0.5 * hull.radius).max(Vec3::ZERO);
    let line = shaft
        .centre()
        .clamp(bounds.centre() - inner, bounds.centre() + inner);
    let is_in_shaft = |point: Vec3| {
        shaft.is_near(point, 0.0) || hull.is_2d && shaft.is_near(point.with_z(shaft.min.z), 0.0)
    };
    if !is_in_shaft(line.with_y(shaft.min.y)) {
        return None;
    }
    if let Some((height, normal)) = top_of(&part.shape, &bounds, line, hull.is_2d) {
        // The upper edge of a wall with no thickness can be stood on.
        let normal = Some(normal).filter(|normal| normal.y > WALL);
        return Some((line.with_y(height), normal)).filter(|(point, _)| is_in_shaft(*point));
    }
    let ball = Hull::round(horizontal(shaft.half()).length(), hull.is_2d);
    let from = shaft.centre().with_y(bounds.max.y + NEAR);
    let depth = 2.0 * bounds.half().y + ball.height;
    let (_, met) = ball.cast(from, Vec3::NEG_Y, depth, &part.shape)?;
    let normal = match part.shape {
        Convex::Face(face) if face.normal.y.abs() > WALL => {
            Some(face.normal * face.normal.y.signum())
        }
        _ => None,
    };
    is_in_shaft(met.point).then_some((met.point, normal))
}

/// Whether a body there is clear of hazards, and of water in which it would swim.
fn is_dry_and_safe(motor: &mut Motor, course: &Course, feet: Vec3) -> bool {
    let (hull, swims) = (motor.hull, course.rules.moves.get::<Swim>().is_some());
    let mut is_clear = true;
    motor.sensors_in(&hull.bounds(feet), |part| {
        let is_deep = swims && part.marks.water && part.bounds.max.y > hull.centre(feet).y;
        if part.marks.hazard || is_deep {
            is_clear &= hull.separation(feet, &part.shape).distance > 0.0;
        }
    });
    is_clear
}
