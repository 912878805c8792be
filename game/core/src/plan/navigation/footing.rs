//! What the ground allows a body that leaves its rehearsed walk to get past someone.

use super::Preferences;
use crate::{
    avoidance::{HalfPlane, HalfPlanes, Terrain},
    math::{Vec2, Vec3},
    plan::simulator::{Run, Simulator},
    rules::{Intent, Mode, Motion},
    tolerance::{CEILING, SKIN},
    world::Mobility,
};
use smallvec::SmallVec;

/// A body closes the gap to a wall in no less than this many seconds.
const TO_WALL: f64 = 0.12;
/// It keeps its middle so many radii from a ledge.
const EDGE_MARGIN: f64 = 0.5;
/// The share of a full stick that turns a body and gives it no speed to speak of.
const NUDGE: f64 = 0.01;
/// On ground that is not plain, a swerve is rehearsed for this many seconds.
const SWERVE: f64 = 0.15;

pub(super) struct Footing<'a, 'b> {
    pub simulator: &'a mut Simulator<'b>,
    pub run: &'a Run,
    pub preferences: &'a Preferences,
    /// The ground is fixed, the body turns at once, and nothing on a path is being waited for.
    pub is_plain: bool,
    /// Another body is near enough to turn it aside.
    pub is_jostled: bool,
    /// The seconds for which it keeps to a velocity, if they are more than a tick's.
    pub reaction: f64,
    /// The last velocity that was found clear.
    pub last_clear: Option<Vec2>,
    pub clearing: Clearing,
}

/// Whether there was ground all round a place, two strides off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clearing {
    centre: Vec3,
    is_clear: bool,
}

impl Clearing {
    pub const UNKNOWN: Self = Self {
        centre: Vec3::MAX,
        is_clear: false,
    };
}

pub(super) fn flat(vector: Vec3) -> Vec2 {
    Vec2::new(vector.x, vector.z)
}

pub(super) fn raised(vector: Vec2) -> Vec3 {
    Vec3::new(vector.x, 0.0, vector.y)
}

impl Simulator<'_> {
    pub(super) fn is_on_plain_ground(&self, motion: &Motion) -> bool {
        let ground = motion
            .mode
            .carrier()
            .and_then(|ground| self.world.get(ground));
        ground.is_some_and(|solid| {
            matches!(solid.mobility, Mobility::Fixed)
                && self.world.surface_of(solid.collider).is_none()
        })
    }

    /// Whether a body stands, and goes where its stick points.
    pub(super) fn is_on_gripping_ground(&self, motion: &Motion) -> bool {
        matches!(motion.mode, Mode::Ground(ground) if self.world.surface_of(ground.collider).is_none())
    }

    /// Whether a wall is within a few strides along the offset `way`.
    pub(super) fn is_wall_toward(&mut self, run: &Run, way: Vec3) -> bool {
        let (tilt, (way, length)) = (run.motion.tilt, way.normalize_and_length());
        let (feet, reach) = (tilt.to_own(run.feet()), length.min(3.0 * self.scale.cell));
        self.ask(tilt, run.clock, |motor| {
            let hit = motor.ray(motor.hull.centre(feet), way, reach);
            hit.is_some_and(|hit| !motor.footing.is_walkable(hit.normal))
        })
    }
}

impl Terrain for Footing<'_, '_> {
    fn walls(&mut self, planes: &mut HalfPlanes) {
        let Run { motion, clock, .. } = self.run;
        let hull = self.simulator.rules.hull_of(motion);
        self.simulator.ask(motion.tilt, *clock, |motor| {
            (motor.feet, motor.hull) = (motion.tilt.to_own(motion.feet), hull);
            let (footing, feet) = (motor.footing, motor.feet);
            for contact in motor.contacts(hull.radius) {
                let is_step = contact.point.y - feet.y < footing.step_height.min(0.9 * hull.radius);
                if !is_step && contact.normal.y > CEILING && !footing.is_walkable(contact.normal) {
                    planes.push(HalfPlane {
                        normal: flat(contact.normal).normalize(),
                        least: -contact.clearance.max(0.0) / TO_WALL,
                    });
                }
            }
        });
    }

    /// It feels for ground all round. The ends of an arc with none give the line of an edge.
    fn edges(&mut self, planes: &mut HalfPlanes) {
        let margin = EDGE_MARGIN * self.simulator.rules.hull.radius;
        let radius = self.stride(self.simulator.rules.mover.top_speed()) + margin;
        let ways = SmallVec::<[Vec2; 8]>::from_iter(self.simulator.headings(8).map(flat));
        let is_firm =
            SmallVec::<[bool; 8]>::from_iter(ways.iter().map(|way| self.has_ground(*way * radius)));
        let count = ways.len();
        for first in (0..count).filter(|at| !is_firm[*at] && is_firm[(at + count - 1) % count]) {
            if self.simulator.is_2d() {
                let normal = -ways[first];
                planes.push(HalfPlane { normal, least: 0.0 });
                continue;
            }
            let length = (0..count)
                .take_while(|on| !is_firm[(first + on) % count])
                .count();
            let [before, last, after] =
                [count - 1, length - 1, length].map(|on| (first + on) % count);
            let [from, to] = [[before, first], [after, last]]
                .map(|[firm, void]| self.brink_between(ways[firm], ways[void], radius));
            let Some(normal) = (to - from).perp().try_normalize() else {
                continue;
            };
            let room = (-normal.dot(from) * radius - margin).max(0.0);
            planes.push(HalfPlane {
                normal,
                least: -room / (TO_WALL + self.coasting()),
            });
        }
    }

    fn is_clear(&mut self, velocity: Vec2) -> bool {
        if self.last_clear != Some(velocity) {
            let ahead = velocity.normalize() * self.stride(velocity.length());
            self.last_clear = self.has_ground(ahead).then_some(velocity);
        }
        self.last_clear.is_some()
    }

    fn is_safe(&mut self, velocity: Vec2) -> bool {
        if self.is_plain
            && (velocity == Vec2::ZERO || self.is_clear(velocity))
            && !self.may_be_turned_off()
        {
            return true;
        }
        if self.is_closed([
            Vec2::ZERO,
            velocity.normalize_or_zero() * self.stride(velocity.length()),
        ]) {
            return false;
        }
        // A body or a slope may turn it aside, so the stop is played.
        let (run, simulator) = (self.run, &mut *self.simulator);
        let intent = simulator.stick_for(run, raised(velocity), Intent::default());
        let ticks = simulator.ticks_in(if self.is_plain { self.reaction } else { SWERVE });
        // Swerve after swerve may end at the very brink, so the last of the coast counts too.
        let coast = simulator.ticks_in(3.0 * simulator.rules.mover.coasting_time(true));
        simulator.among_characters(|simulator| {
            let mut swerve = run.afresh();
            simulator.hold(&mut swerve, intent, ticks)
                && simulator.hold(&mut swerve, Intent::default(), coast)
                && simulator.can_stop(&swerve)
        })
    }

    fn is_open(&mut self, strides: &[Vec2]) -> bool {
        let Run { motion, clock, .. } = self.run;
        let (Mode::Ground(mut ground), hull) = (motion.mode, self.simulator.rules.hull_of(motion))
        else {
            return false;
        };
        let (start, mut at) = (motion.tilt.to_own(motion.feet), Vec2::ZERO);
        let mut feet = start;
        for stride in strides {
            let count = (stride.length() / (2.0 * hull.radius)).ceil().max(1.0);
            let step = *stride / count;
            for _ in 0..count as u32 {
                let walked = self.simulator.ask(motion.tilt, *clock, |motor| {
                    (motor.feet, motor.hull) = (feet, hull);
                    motor.prepare(step.length());
                    Some((motor.walk(raised(step), ground)?, motor.feet))
                });
                let before = at;
                at += step;
                match walked {
                    Some(next) if !self.is_closed([before, at]) => (ground, feet) = next,
                    _ => return false,
                }
                let rim = feet + raised(step.normalize_or_zero()) * (EDGE_MARGIN * hull.radius);
                if flat(feet - start).distance(at) > 0.15 * hull.radius
                    || !self.has_ground_at(rim - raised(step), rim)
                {
                    return false;
                }
            }
        }
        true
    }
}

impl Footing<'_, '_> {
    /// The velocity to ask for so as to stop. It is none, unless the body would then coast off its ground.
    pub fn stopping(&mut self) -> Vec2 {
        let velocity = flat(self.run.motion.velocity);
        let rests = velocity == Vec2::ZERO && self.run.motion.run.value.abs() < NUDGE;
        if rests || !self.simulator.turns_at_once() || self.is_safe(Vec2::ZERO) {
            return Vec2::ZERO;
        }
        let speed = NUDGE * self.simulator.rules.mover.top_speed();
        let mut ways = SmallVec::<[Vec2; 8]>::from_iter(self.simulator.headings(8).map(flat));
        ways.sort_by(|a, b| b.dot(velocity).total_cmp(&a.dot(velocity)));
        let mut nudges = ways.into_iter().map(|way| way * speed);
        nudges
            .find(|nudge| self.is_safe(*nudge))
            .unwrap_or_default()
    }

    /// Whether another body may turn it aside, with a ledge or a hazard near.
    fn may_be_turned_off(&mut self) -> bool {
        let (feet, stride) = (
            self.run.feet(),
            self.stride(self.simulator.rules.mover.top_speed()),
        );
        if self.is_jostled && self.clearing.centre.distance(feet) > stride {
            let mut ways = self.simulator.headings(8).map(flat);
            let is_clear = ways.all(|way| self.has_ground(way * (2.0 * stride)));
            self.clearing = Clearing {
                centre: feet,
                is_clear,
            };
        }
        self.is_jostled && !self.clearing.is_clear
    }

    fn coasting(&self) -> f64 {
        self.simulator.rules.mover.coasting_time(true)
    }

    /// How far a body goes before it can stop, with a margin. It turns before it slows down.
    fn stride(&self, speed: f64) -> f64 {
        let (motion, rules) = (&self.run.motion, self.simulator.rules);
        let effort = motion.run.value * rules.mover.top_speed() * f64::from(!rules.hull.is_2d);
        let speed = speed.max(flat(motion.velocity).length()).max(effort);
        let dt = self.simulator.dt;
        speed * (self.coasting() + dt + dt.max(self.reaction)) + 0.3 * rules.hull.radius
    }

    /// Whether a line between two offsets enters a closed box.
    fn is_closed(&self, line: [Vec2; 2]) -> bool {
        let Motion { feet, tilt, .. } = self.run.motion;
        let line = line.map(|end| feet + tilt.to_world(raised(end)));
        let crossed = self.preferences.zone_across(line);
        crossed.is_some_and(|zone| zone.is_closed())
    }

    /// The last way with ground at `radius`, on a turn from one with to one without.
    fn brink_between(&mut self, mut firm: Vec2, mut void: Vec2, radius: f64) -> Vec2 {
        for _ in 0..4 {
            let middle = (firm + void).normalize();
            *if self.has_ground(middle * radius) {
                &mut firm
            } else {
                &mut void
            } = middle;
        }
        firm
    }

    fn has_ground(&mut self, offset: Vec2) -> bool {
        let Motion { feet, tilt, .. } = self.run.motion;
        let feet = tilt.to_own(feet);
        !self.is_closed([Vec2::ZERO, offset]) && self.has_ground_at(feet, feet + raised(offset))
    }

    /// Whether a body that walked `from` one point to another would stand there unharmed, or meet a wall.
    fn has_ground_at(&mut self, from: Vec3, at: Vec3) -> bool {
        let footing = self.simulator.rules.footing;
        let rise = footing.step_height + from.distance(at) * footing.steepest_grade.min(1.0);
        self.simulator
            .ask(self.run.motion.tilt, self.run.clock, |motor| {
                let (mut region, mut is_deadly) =
                    (motor.hull.bounds(at).union(&motor.hull.bounds(from)), false);
                let mut around = region;
                (around.min.y, around.max.y) = (at.y - rise, region.max.y.max(at.y + rise));
                motor.look_in(&around);
                let Some(hit) = motor.ray(at + Vec3::Y * rise, Vec3::NEG_Y, 2.0 * rise) else {
                    return false;
                };
                region.min.y = region.min.y.min(hit.point.y);
                let hull = motor.hull;
                motor.sensors_in(&region, |part| {
                    let feet = |share| from.lerp(at.with_y(at.y.min(hit.point.y)), share);
                    let touches = |share| hull.separation(feet(share), &part.shape).distance < SKIN;
                    is_deadly |=
                        part.marks.hazard && [1.0, 0.67, 0.33, 0.1].into_iter().any(touches);
                });
                let surface = motor.world.surface_of(motor.collider_of(hit.part));
                let is_wall = hit.point.y > at.y;
                !is_deadly
                    && (is_wall || footing.is_walkable(hit.normal))
                    && surface.is_none_or(|(surface, _)| surface.bounce == 0.0)
            })
    }
}
