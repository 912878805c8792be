//! What the ground allows a body that leaves its rehearsed walk to get past someone.

use super::Preferences;
use crate::{
    avoidance::{HalfPlane, HalfPlanes, Terrain},
    math::{Vec2, Vec3},
    plan::simulator::{Run, Simulator},
    rules::{Intent, Motion},
    tolerance::CEILING,
    world::Mobility,
};

/// A body closes the gap to a wall in no less than this many seconds.
const TO_WALL: f64 = 0.12;
/// On ground that is not plain, a swerve is rehearsed for this many seconds.
const SWERVE: f64 = 0.15;

pub(super) struct Footing<'a, 'b> {
    pub simulator: &'a mut Simulator<'b>,
    pub run: &'a Run,
    pub preferences: &'a Preferences,
    /// The ground is fixed and grips, and nothing on a path is being waited for.
    pub is_plain: bool,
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

    fn is_safe(&mut self, velocity: Vec2) -> bool {
        let Self { simulator, run, .. } = self;
        let (tilt, rules) = (run.motion.tilt, simulator.rules);
        let speed = velocity.length().max(flat(run.motion.velocity).length());
        let stride = speed * (rules.mover.coasting_time(true) + 2.0 * simulator.dt)
            + 0.3 * rules.hull.radius;
        let ahead = tilt.to_own(run.feet()) + raised(velocity.normalize()) * stride;
        let crossed = self
            .preferences
            .zone_across([run.feet(), tilt.to_world(ahead)]);
        if crossed.is_some_and(|zone| zone.is_closed()) {
            return false;
        }
        if !self.is_plain {
            let (mut swerve, ticks) = (run.afresh(), simulator.ticks_in(SWERVE));
            let intent = simulator.stick_for(run, raised(velocity), Intent::default());
            return simulator.hold(&mut swerve, intent, ticks) && simulator.can_stop(&swerve);
        }
        let rise = rules.footing.step_height + stride * rules.footing.steepest_grade.min(1.0);
        simulator.ask(tilt, run.clock, |motor| {
            let (mut region, mut is_deadly) = (motor.hull.bounds(ahead), false);
            let mut around = region;
            (around.min.y, around.max.y) = (ahead.y - rise, region.max.y.max(ahead.y + rise));
            motor.look_in(&around);
            let Some(hit) = motor.ray(ahead + Vec3::Y * rise, Vec3::NEG_Y, 2.0 * rise) else {
                return false;
            };
            region.min.y = region.min.y.min(hit.point.y);
            motor.sensors_in(&region, |part| is_deadly |= part.marks.hazard);
            let surface = motor.world.surface_of(motor.collider_of(hit.part));
            let is_wall = hit.point.y > ahead.y;
            !is_deadly
                && (is_wall || motor.footing.is_walkable(hit.normal))
                && surface.is_none_or(|(surface, _)| surface.bounce == 0.0)
        })
    }
}
