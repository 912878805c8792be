//! Bearing right of those who come the other way. It forms lanes in a corridor, and a roundabout
//! where many ways cross.

use super::{
    signal::Activity,
    traffic::Traffic,
    walker::{Terrain, Walker},
};
use crate::math::{Vec2, Vec3, GOLDEN};

/// The seconds between looks.
pub(super) const LOOKOUT: f64 = 0.2;
/// It looks for those whom it would meet within this many seconds, but no further than so many radii.
const FORESIGHT: f64 = 1.8;
const FURTHEST: f64 = 60.0;
/// Another comes at it while the cosine between that one's course and the reverse of its wish is over this.
const ONCOMING: f64 = 0.85;
/// For one who is in its own lane, it bears right by this tangent.
const FOR_ONE: f64 = 0.25;
/// For each of a crowd after the first few, it does so by up to this one more, within a limit.
const FEW: f64 = 2.0;
const FOR_EACH: f64 = 0.25;
const MOST: f64 = 0.9;
/// The ground to its right must be open for this many seconds of its way.
const OPEN_FOR: f64 = 0.6;

/// The tangent by which a walker should bear right of its wish.
pub(super) fn bearing(walker: &Walker, traffic: &Traffic, terrain: &mut impl Terrain) -> f64 {
    let (way, speed) = walker.wish.normalize_and_length();
    if speed == 0.0 || walker.hull.is_2d || walker.time_left < OPEN_FOR + LOOKOUT {
        return 0.0;
    }
    let wanted = wanted_bearing(walker, traffic, way, speed);
    let ahead = way * (speed * OPEN_FOR).min(walker.straight);
    let mut tries = [1.0, 0.4, 0.15].into_iter().map(|share| share * wanted);
    let has_room = |tangent: &f64| {
        *tangent > 0.0 && terrain.is_open(&[way.perp() * (tangent * speed * LOOKOUT), ahead])
    };
    tries.find(has_room).unwrap_or_default()
}

fn wanted_bearing(walker: &Walker, traffic: &Traffic, way: Vec2, speed: f64) -> f64 {
    let range = (2.0 * speed * FORESIGHT.min(walker.time_left)).min(FURTHEST * walker.hull.radius);
    let forward = walker.tilt.to_world(Vec3::new(way.x, 0.0, way.y));
    let (mut count, mut has_one) = (0.0, false);
    traffic.each_within(
        walker.feet + forward * (0.5 * range),
        0.5 * range,
        |other| {
            let course = other.signal.course;
            if course.dot(forward) >= -ONCOMING || other.signal.activity != Activity::Walking {
                return;
            }
            let offset = other.feet - walker.feet;
            let (along, right) = (offset.dot(forward), way.perp_dot(walker.level(offset)));
            let reach = walker.hull.radius + other.hull.radius;
            let is_on_its_floor =
                offset.dot(walker.tilt.up()).abs() < walker.hull.height + 0.3 * along;
            if is_on_its_floor && walker.level(course).dot(walker.course) < 0.0 {
                count += f64::from(right.abs() < 3.0 * reach + 0.5 * along);
                has_one |= along < 0.5 * range && (-1.5 * reach..0.6 * reach).contains(&right);
            }
        },
    );
    // Each takes a line of its own, or a crowd would go round in one ring, too short to hold it.
    let own = (f64::from(walker.id) * GOLDEN).fract();
    let more = ((count - FEW) * FOR_EACH).clamp(0.0, MOST);
    FOR_ONE * f64::from(has_one || count > FEW) + own * more
}
