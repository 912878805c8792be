//! Where a moving platform is at any time.

use crate::{
    geometry::Bounds,
    math::{Affine, Pose, Quat, Vec3},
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
    pub head_start: HeadStart,
    /// Offsets from the start, in the order visited; the last leads back to the first.
    pub stops: Vec<Vec3>,
    pub speed: f64,
    pub wait: f64,
    pub easing: f64,
    /// Radians a second about each axis.
    pub spin: Vec3,
    pub drift: Vec3,
    /// The transform of the body's parent when this was worked out.
    pub parent: Affine,
    /// A moving parent takes the whole route along, so the body is watched as any other is.
    pub is_carried: bool,
}

/// How far along a route is at its start time, having taken over from another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct HeadStart {
    /// Into the round of its stops.
    seconds: f64,
    drifted: Vec3,
    turned: Vec3,
}

impl Route {
    fn legs(&self) -> impl Iterator<Item = (Vec3, Vec3, f64)> + '_ {
        let ends = self.stops.iter().cycle().skip(1);
        // A stopped platform's round is timed at any speed, since no time passes in it.
        let speed = if self.speed > 0.0 { self.speed } else { 1.0 };
        self.stops
            .iter()
            .zip(ends)
            .map(move |(from, to)| (*from, *to, from.distance(*to) / speed))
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
        // A route that took over in this tick is asked for the tick's start too.
        let time = time - self.start_time;
        let drifted = self.head_start.drifted + self.drift * time;
        let translation = self.start.translation + self.offset_at(time) + drifted;
        let turned = self.head_start.turned + self.spin * time;
        if turned == Vec3::ZERO {
            return Pose::from_parts(translation, self.start.rotation);
        }
        Pose::from_parts(
            translation,
            Quat::from_scaled_axis(turned) * self.start.rotation,
        )
    }

    /// The leg that it is on after `time`, the seconds that it has waited there, and the share of
    /// the leg's travelling time that has passed.
    fn progress_at(&self, time: f64) -> (usize, f64, f64) {
        let round: f64 = self
            .legs()
            .map(|(_, _, duration)| duration + self.wait)
            .sum();
        if self.stops.len() < 2 || round <= 0.0 {
            return (0, 0.0, 0.0);
        }
        let mut left =
            (self.head_start.seconds + if self.speed > 0.0 { time } else { 0.0 }) % round;
        for (leg, (_, _, duration)) in self.legs().enumerate() {
            if left <= self.wait {
                return (leg, left, 0.0);
            }
            left -= self.wait;
            if left < duration {
                return (leg, self.wait, left / duration);
            }
            left -= duration;
        }
        (0, 0.0, 0.0)
    }

    fn offset_at(&self, time: f64) -> Vec3 {
        let (leg, _, share) = self.progress_at(time);
        let eased = share * share * (3.0 - 2.0 * share);
        let (from, to) = (self.stops[leg], self.stops[(leg + 1) % self.stops.len()]);
        from.lerp(to, share + (eased - share) * self.easing)
    }

    /// The same route, taking over at `time` from as far as `earlier` has got.
    pub fn after(self, earlier: &Self, time: f64) -> Self {
        let elapsed = (time - earlier.start_time).max(0.0);
        let (leg, waited, share) = earlier.progress_at(elapsed);
        let waited = if share > 0.0 {
            self.wait
        } else {
            waited.min(self.wait)
        };
        let legs = self.legs().take(leg + 1).enumerate();
        let seconds = legs.map(|(index, (_, _, duration))| {
            if index < leg {
                self.wait + duration
            } else {
                waited + share * duration
            }
        });
        Self {
            start_time: time,
            head_start: HeadStart {
                seconds: seconds.sum(),
                drifted: earlier.head_start.drifted + earlier.drift * elapsed,
                turned: earlier.head_start.turned + earlier.spin * elapsed,
            },
            ..self
        }
    }

    /// Goes with a parent that has been put somewhere else, and not turned.
    pub fn shift_with(&mut self, parent: Affine) {
        self.start.translation += parent.translation - self.parent.translation;
        (self.parent, self.is_carried) = (parent, false);
    }

    /// All that a shape, with these bounds in the body's space, ever passes through.
    pub fn envelope(&self, on_body: &Bounds) -> Bounds {
        let start = self.start.append_translation(self.head_start.drifted);
        let at_start = if self.spin == Vec3::ZERO && self.head_start.turned == Vec3::ZERO {
            on_body.placed(&start)
        } else {
            let reach = on_body.min.abs().max(on_body.max.abs()).length();
            Bounds::around(start.translation, Vec3::splat(reach))
        };
        let visited = self
            .stops
            .iter()
            .fold(at_start, |all, stop| all.union(&at_start.swept(*stop)));
        visited.swept(self.drift.normalize_or_zero() * 1e7)
    }
}
