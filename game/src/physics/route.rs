//! Where a moving platform is at any time.

use crate::{
    geometry::Bounds,
    math::{Pose, Quat, Vec3},
};

/// The start and end of one tick, in seconds of play.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Clock {
    pub before: f64,
    pub now: f64,
}

impl Clock {
    pub fn advanced(self, dt: f64) -> Self {
        Self {
            before: self.now,
            now: self.now + dt,
        }
    }
}

/// A body's pose as a function of time.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Route {
    pub start: Pose,
    pub start_time: f64,
    /// Offsets from the start, in the order visited; the last leads back to the first.
    pub stops: Vec<Vec3>,
    pub speed: f64,
    pub wait: f64,
    pub easing: f64,
    /// Radians a second about each axis.
    pub spin: Vec3,
    pub drift: Vec3,
}

impl Route {
    fn legs(&self) -> impl Iterator<Item = (Vec3, Vec3, f64)> + '_ {
        let ends = self.stops.iter().cycle().skip(1);
        self.stops
            .iter()
            .zip(ends)
            .map(|(from, to)| (*from, *to, from.distance(*to) / self.speed))
    }

    /// Seconds for one round of the stops; zero where there is none to make.
    pub fn period(&self) -> f64 {
        if self.stops.len() < 2 || self.speed <= 0.0 {
            return 0.0;
        }
        self.legs()
            .map(|(_, _, duration)| duration + self.wait)
            .sum()
    }

    pub fn pose_at(&self, time: f64) -> Pose {
        let time = (time - self.start_time).max(0.0);
        let translation = self.start.translation + self.offset_at(time) + self.drift * time;
        if self.spin == Vec3::ZERO {
            return Pose::from_parts(translation, self.start.rotation);
        }
        Pose::from_parts(
            translation,
            Quat::from_scaled_axis(self.spin * time) * self.start.rotation,
        )
    }

    fn offset_at(&self, time: f64) -> Vec3 {
        let period = self.period();
        if period <= 0.0 {
            return Vec3::ZERO;
        }
        let mut left = time % period;
        for (from, to, duration) in self.legs() {
            left -= self.wait;
            if left <= 0.0 {
                return from;
            }
            if left < duration {
                let share = left / duration;
                let eased = share * share * (3.0 - 2.0 * share);
                return from.lerp(to, share + (eased - share) * self.easing);
            }
            left -= duration;
        }
        Vec3::ZERO
    }

    /// All that a shape, with these bounds in the body's space, ever passes through.
    pub fn envelope(&self, on_body: &Bounds) -> Bounds {
        let at_start = if self.spin == Vec3::ZERO {
            on_body.placed(&self.start)
        } else {
            let reach = on_body.min.abs().max(on_body.max.abs()).length();
            Bounds::around(self.start.translation, Vec3::splat(reach))
        };
        let visited = self
            .stops
            .iter()
            .fold(at_start, |all, stop| all.union(&at_start.swept(*stop)));
        visited.swept(self.drift.normalize_or_zero() * 1e7)
    }
}
