//! The rays with which a 2D character feels its surroundings.

use crate::{
    math::{to_engine, Vec3},
    motor::{Hit, Motor},
    tolerance::{SKIN, WALL},
};
use nalgebra::Vector2;

/// A wall that leans a little may be this far, in metres, from a side that touches it elsewhere.
const WALL_REACH: f64 = 0.1;

/// One of the rays with which a 2D character feels its surroundings.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray2D {
    /// Its start, inside the box.
    pub origin: Vector2<f32>,
    /// Its direction, of length 1.
    pub direction: Vector2<f32>,
    /// The distance in metres from the box's side to what it hits, if that is within
    /// [`Ray2D::REACH`].
    pub gap: Option<f32>,
}

impl Ray2D {
    /// How far past the box a ray goes, in metres.
    pub const REACH: f32 = 0.25;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayLayout {
    skin_width: f64,
    horizontal_count: u32,
    vertical_count: u32,
}

impl Default for RayLayout {
    fn default() -> Self {
        Self::new(0.015_f32.into(), 4, 4)
    }
}

impl RayLayout {
    #[inline]
    pub fn new(skin_width: f64, horizontal_count: u32, vertical_count: u32) -> Self {
        Self {
            skin_width,
            horizontal_count,
            vertical_count,
        }
    }

    /// Casts the rays of one side, and visits each one's origin and hit, measured from that side.
    fn cast_side(
        &self,
        motor: &mut Motor,
        direction: Vec3,
        reach: f64,
        mut visit: impl FnMut(Vec3, Option<Hit>),
    ) {
        let hull = motor.hull;
        let skin = self.skin_width.min(hull.max_substep());
        let half = Vec3::new(hull.radius - skin, hull.height * 0.5 - skin, 0.0);
        let (across, count) = if direction.y == 0.0 {
            (Vec3::Y, self.horizontal_count)
        } else {
            (Vec3::X, self.vertical_count)
        };
        for index in 0..count {
            let share = 2.0 * f64::from(index) / f64::from(count - 1) - 1.0;
            let origin = hull.centre(motor.feet) + (direction + across * share) * half;
            let hit = motor.ray(origin, direction, skin + reach);
            visit(
                origin,
                hit.map(|hit| Hit {
                    distance: (hit.distance - skin).max(0.0),
                    ..hit
                }),
            );
        }
    }

    pub fn cast_all(&self, motor: &mut Motor, rays: &mut Vec<Ray2D>) {
        rays.clear();
        let tilt = motor.tilt;
        for direction in [Vec3::NEG_Y, Vec3::Y, Vec3::NEG_X, Vec3::X] {
            self.cast_side(motor, direction, Ray2D::REACH.into(), |origin, hit| {
                rays.push(Ray2D {
                    origin: to_engine(tilt.to_world(origin)).xy(),
                    direction: to_engine(tilt.to_world(direction)).xy(),
                    gap: hit.map(|hit| hit.distance as f32),
                });
            });
        }
    }

    /// The upright wall that at least half of a side's rays touch. `side` is 1 or -1 along X.
    pub fn wall(&self, motor: &mut Motor, side: f64) -> Option<Hit> {
        let (mut count, mut wall) = (0, None);
        self.cast_side(motor, Vec3::X * side, SKIN + WALL_REACH, |_, hit| {
            if let Some(hit) = hit.filter(|hit| hit.normal.y.abs() <= WALL) {
                (count, wall) = (count + 1, Some(hit));
            }
        });
        wall.filter(|_| 2 * count >= self.horizontal_count)
    }
}
