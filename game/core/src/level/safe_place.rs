//! Where in a checkpoint a character can come back without dying again.

use crate::{
    geometry::Bounds,
    math::Vec3,
    motor::{Motor, Scratch},
    rules::Rules,
    tolerance::{LONGEST_CAST, SKIN},
    world::{Clock, Mobility, Solid, World},
};

/// How many places are tried to each side of the middle, along each axis.
const SPREAD: i32 = 4;

/// The middle of the sensor's floor or, where that is deadly, the nearest floor in it that is not.
/// The error is the middle, where all of it is deadly.
pub fn safe_place(
    rules: &Rules,
    (world, clock): (&World, Clock),
    scratch: &mut Scratch,
    sensor: &Solid,
    fall_limit: f64,
) -> Result<Vec3, Vec3> {
    let middle = sensor
        .pose_at(clock.now)
        .transform_point(sensor.shape.bounds().centre());
    let mut motor = rules.motor_at(world, clock, scratch, middle);
    let is_in_field = world
        .field_at(middle, &rules.filter, |solid| solid.pose_at(clock.now))
        .is_some();
    let (tilt, fall_limit) = (motor.tilt, if is_in_field { f64::MIN } else { fall_limit });
    let to_world = |feet| tilt.to_world(feet);
    in_own_frame(&mut motor, sensor, fall_limit)
        .map(to_world)
        .map_err(to_world)
}

fn in_own_frame(motor: &mut Motor, sensor: &Solid, fall_limit: f64) -> Result<Vec3, Vec3> {
    motor.ignore_loose_bodies();
    let (pose, local) = (motor.pose_of(sensor), sensor.shape.bounds());
    let bounds = local.placed(&pose);
    // A sensor placed by eye is often sunk into the ground, so the floor is looked for.
    let foot_of = |motor: &mut Motor, column: Vec3| {
        let column = column.with_y(bounds.centre().y);
        let floor = motor.ledge(column, column, bounds.half().y);
        floor.unwrap_or(column.with_y(bounds.min.y))
    };
    let middle = foot_of(motor, bounds.centre());
    let rides = matches!(sensor.mobility, Mobility::OnPath(_));
    if is_safe(motor, middle, fall_limit, rides) {
        return Ok(middle);
    }
    let depth = if sensor.is_2d { 0 } else { SPREAD };
    let mut columns: Vec<_> = (-SPREAD..=SPREAD)
        .flat_map(|x| (-depth..=depth).map(move |z| Vec3::new(x.into(), 0.0, z.into())))
        .map(|step| pose.transform_point(local.centre() + local.half() * step / f64::from(SPREAD)))
        .collect();
    columns.sort_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
    let safe = columns.into_iter().find_map(|column| {
        let feet = foot_of(motor, column);
        (motor.fits(feet + Vec3::Y * SKIN) && is_safe(motor, feet, fall_limit, rides))
            .then_some(feet)
    });
    safe.ok_or(middle)
}

/// Whether a body that is let go here meets water, or ground that stays, and no hazard on the way.
fn is_safe(motor: &mut Motor, feet: Vec3, fall_limit: f64, rides: bool) -> bool {
    let hull = motor.hull;
    // From its middle, and with a ray: a body that only grazes an edge slips off it.
    let ground = motor.ray(hull.centre(feet), Vec3::NEG_Y, LONGEST_CAST);
    let rest = ground.map_or(feet.y - LONGEST_CAST, |hit| hit.point.y.min(feet.y));
    let fall = hull
        .bounds(feet)
        .union(&hull.bounds(feet.with_y(rest + SKIN)));
    let (mut water, mut hazard) = (f64::MIN, f64::MIN);
    motor.sensors_in(&fall, |part| {
        let Bounds { min, max } = part.bounds;
        let nearest = feet.with_y(min.y.max(rest + SKIN).min(feet.y));
        let heights = [nearest, nearest.with_y(max.y.min(feet.y) - SKIN)];
        if heights
            .iter()
            .any(|at| hull.separation(*at, &part.shape).distance < 0.0)
        {
            water = water.max(if part.marks.water { max.y } else { water });
            hazard = hazard.max(if part.marks.hazard { max.y } else { hazard });
        }
    });
    let stays = ground.is_some_and(|hit| {
        let moves = |solid: &Solid| matches!(&solid.mobility, Mobility::OnPath(path) if path.period() > 0.0);
        rides || !moves(motor.world.at(hit.part.slot))
    });
    water > hazard.max(fall_limit) || stays && rest >= fall_limit && hazard == f64::MIN
}
