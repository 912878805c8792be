//! Where a moving platform is at any time.

use crate::{
    geometry::Bounds,
    math::{flattened, from_engine, limited, pose_of, stored, Affine, Pose, Vec3},
    portable::turn_by,
    tilt::Tilt,
};
use nalgebra::Vector3;
use serde::{Deserialize, Serialize};

/// The longest tick that the rules take, in seconds. The rest of a longer one is dropped, so that
/// a stall skips no part of a jump.
pub const LONGEST_TICK: f64 = 0.1;

/// A platform that never comes back is waited for this long, in seconds.
const PATIENCE: f64 = 60.0;
/// Of a longer round, only this many seconds are told apart.
pub const LONGEST_ROUND: f64 = 240.0;

/// The start and end of one tick, in seconds of play.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clock {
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
pub struct PlatformPath {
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
    /// A moving parent takes the whole path along, so the body is watched as any other is.
    pub is_carried: bool,
    /// For a platform that is started and stopped, in place of `start_time`.
    pub timing: Option<Timing>,
}

/// How far along its path a platform is at any time, until it is next started or stopped.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// At this time of play it was `seconds` along.
    pub since: f64,
    pub seconds: f64,
    /// 1 onward, 0 at rest and -1 back.
    pub rate: f64,
    /// For one that stays at either end.
    pub limits: Option<[f64; 2]>,
}

impl Timing {
    pub fn seconds_at(&self, time: f64) -> f64 {
        let seconds = self.seconds + self.rate * (time - self.since);
        self.limits
            .map_or(seconds, |[first, last]| seconds.min(last).max(first))
    }
}

/// The fields of a `MovingPlatform`.
#[derive(Clone, Copy, Debug)]
pub struct PlatformSettings<'a> {
    pub waypoints: &'a [Vector3<f32>],
    pub speed: f32,
    pub wait: f32,
    pub easing: f32,
    pub looped: bool,
    pub spin: f32,
    pub spin_axis: Vector3<f32>,
    pub drift: Vector3<f32>,
}

impl PlatformSettings<'_> {
    pub const USUAL: Self = Self {
        waypoints: &[],
        speed: 2.0,
        wait: 0.5,
        easing: 1.0,
        looped: false,
        spin: 0.0,
        spin_axis: Vector3::new(0.0, 1.0, 0.0),
        drift: Vector3::new(0.0, 0.0, 0.0),
    };

    /// The path of a body that sets out from `start`, under `parent`.
    pub fn path(
        &self,
        start: &Affine,
        parent: &Affine,
        is_2d: bool,
        start_time: f64,
    ) -> PlatformPath {
        let in_plane = |vector: Vec3| if is_2d { vector.with_z(0.0) } else { vector };
        let offsets = self
            .waypoints
            .iter()
            .map(|offset| in_plane(parent.transform_vector3(from_engine(*offset))));
        let mut stops: Vec<Vec3> = std::iter::once(Vec3::ZERO)
            .chain(offsets.filter(|offset| offset.length() < 1e7))
            .collect();
        stops.dedup();
        if !self.looped && stops.len() > 2 {
            let outward = stops.len();
            stops.extend_from_within(1..outward - 1);
            stops[outward..].reverse();
        }
        let or_still = |value: f32, limit: f64| {
            if value.is_nan() {
                0.0
            } else {
                limited(value, -limit, limit)
            }
        };
        let mut start = pose_of(&(*parent * *start));
        if is_2d {
            start = flattened(&start);
        }
        PlatformPath {
            start,
            start_time,
            head_start: Default::default(),
            stops,
            speed: limited(self.speed, 0.0, 200.0),
            wait: limited(self.wait, 0.0, 3600.0),
            easing: limited(self.easing, 0.0, 1.0),
            spin: or_still(self.spin, 3600.0).to_radians()
                * if is_2d {
                    Vec3::Z
                } else {
                    from_engine(self.spin_axis).normalize_or(Vec3::Y)
                },
            drift: in_plane(Vec3::from_array(
                self.drift.data.0[0].map(|part| or_still(part, 200.0)),
            )),
            parent: *parent,
            is_carried: false,
            timing: None,
        }
    }
}

/// How far along a path is at its start time, having taken over from another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HeadStart {
    /// Into the round of its stops.
    seconds: f64,
    drifted: Vec3,
    turned: Vec3,
}

/// How far a platform has got, whatever its speed and its waits.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PathProgress {
    leg: u32,
    /// Seconds at the leg's start.
    waited: f64,
    /// Of the leg's travelling time.
    share: f64,
    #[serde(with = "stored")]
    drifted: Vec3,
    #[serde(with = "stored")]
    turned: Vec3,
}

impl PlatformPath {
    fn legs(&self) -> impl Iterator<Item = (Vec3, Vec3, f64)> + '_ {
        let ends = self.stops.iter().cycle().skip(1);
        // A stopped platform's round is timed at any speed, since no time passes in it.
        let speed = if self.speed > 0.0 { self.speed } else { 1.0 };
        self.stops
            .iter()
            .zip(ends)
            .map(move |(from, to)| (*from, *to, from.distance(*to) / speed))
    }

    /// For one that stays at either end: the same once it has got there.
    pub fn at_its_end(&self) -> Option<Self> {
        let timing = self.timing?;
        let seconds = timing.limits?[usize::from(timing.rate > 0.0)];
        Some(Self {
            timing: Some(Timing {
                since: 0.0,
                seconds,
                ..timing
            }),
            ..self.clone()
        })
    }

    fn has_no_round(&self) -> bool {
        self.timing
            .is_some_and(|timing| timing.rate == 0.0 || timing.limits.is_some())
    }

    /// The seconds along a path that is not looped at which it sets out, and reaches its last stop.
    pub fn outward_times(&self) -> [f64; 2] {
        let outward = self.legs().take(self.stops.len() / 2);
        let end: f64 = outward.map(|(_, _, duration)| self.wait + duration).sum();
        [self.wait.min(end), end]
    }

    /// Seconds for one round of the stops; zero where there is none to make.
    pub fn period(&self) -> f64 {
        if self.stops.len() < 2 || self.speed <= 0.0 || self.has_no_round() {
            return 0.0;
        }
        self.legs()
            .map(|(_, _, duration)| duration + self.wait)
            .sum()
    }

    /// The seconds in which it takes every pose that is worth waiting for.
    pub fn repeat_time(&self) -> f64 {
        if self.has_no_round() {
            return 0.0;
        }
        let period = if self.drift != Vec3::ZERO {
            PATIENCE
        } else if self.spin != Vec3::ZERO {
            self.period()
                .max(std::f64::consts::TAU / self.spin.length())
        } else {
            self.period()
        };
        period.min(LONGEST_ROUND)
    }

    pub(super) fn see_with(&mut self, tilt: Tilt) {
        self.start = tilt.pose_to_own(self.start);
        let HeadStart {
            drifted, turned, ..
        } = &mut self.head_start;
        for vector in
            self.stops
                .iter_mut()
                .chain([&mut self.spin, &mut self.drift, drifted, turned])
        {
            *vector = tilt.to_own(*vector);
        }
    }

    #[inline]
    fn seconds_at(&self, time: f64) -> f64 {
        self.timing
            .map_or(time - self.start_time, |timing| timing.seconds_at(time))
    }

    pub fn pose_at(&self, time: f64) -> Pose {
        // A path that took over in this tick is asked for the tick's start too.
        let time = self.seconds_at(time);
        let drifted = self.head_start.drifted + self.drift * time;
        let translation = self.start.translation + self.offset_at(time) + drifted;
        let turned = self.head_start.turned + self.spin * time;
        if turned == Vec3::ZERO {
            return Pose::from_parts(translation, self.start.rotation);
        }
        Pose::from_parts(translation, turn_by(turned) * self.start.rotation)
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

    /// How far it has got, `elapsed` seconds after its start time.
    pub fn progress(&self, elapsed: f64) -> PathProgress {
        let elapsed = elapsed.max(0.0);
        let (leg, waited, share) = self.progress_at(elapsed);
        PathProgress {
            leg: leg as u32,
            waited,
            share,
            drifted: self.head_start.drifted + self.drift * elapsed,
            turned: self.head_start.turned + self.spin * elapsed,
        }
    }

    /// The same path, taking over at `time` from as far as `earlier` has got.
    pub fn after(self, earlier: &Self, time: f64) -> Self {
        self.resumed(earlier.progress(earlier.seconds_at(time)), time)
    }

    /// The same path, having made `progress` by `time`.
    pub fn resumed(self, progress: PathProgress, time: f64) -> Self {
        let (leg, waited, share) = (progress.leg as usize, progress.waited, progress.share);
        let waited = if share > 0.0 {
            self.wait
        } else {
            waited.min(self.wait)
        };
        let legs = self.legs().take(leg.saturating_add(1)).enumerate();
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
                drifted: progress.drifted,
                turned: progress.turned,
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
