//! The sensors that the body is in, or has passed through.

use super::Motor;
use crate::{geometry::Bounds, math::Vec3, world::Part};

/// The most places along one tick's way at which sensors are looked for.
const MAX_SAMPLES: f64 = 256.0;

impl Motor<'_> {
    /// True if the last query covered the body's way here from `start`, and found no sensor.
    #[inline]
    pub fn is_far_from_sensors(&self, start: Vec3) -> bool {
        let nearby = &self.scratch.nearby;
        nearby.sensors.is_empty()
            && nearby.filled.is_empty()
            && nearby.moving_sensors.is_empty()
            && self.covered.contains(&self.way_from(start))
    }

    fn way_from(&self, start: Vec3) -> Bounds {
        self.hull.bounds(start).swept(self.feet - start)
    }

    /// Visits, perhaps more than once, each sensor part that the body has been in since `start`.
    /// Neither a fast body nor a fast sensor skips the other.
    pub fn sensors_since(&mut self, start: Vec3, mut visit: impl FnMut(&Part)) {
        self.cover(&self.way_from(start));
        let mut moving = std::mem::take(&mut self.scratch.movers);
        moving.clone_from(&self.scratch.nearby.moving_sensors);
        self.sensors_along(start, |part| {
            if !moving.contains(&part.id.slot) {
                visit(part);
            }
        });
        for &slot in &moving {
            // A sensor is where it ends the tick, so the body's start is taken along with it.
            let start = start + self.carry_of(self.world.at(slot), start);
            self.sensors_along(start, |part| {
                if part.id.slot == slot {
                    visit(part);
                }
            });
        }
        self.scratch.movers = moving;
    }

    fn sensors_along(&mut self, start: Vec3, mut visit: impl FnMut(&Part)) {
        let travel = self.feet - start;
        let samples = (travel.length() / (2.0 * self.hull.radius))
            .ceil()
            .clamp(1.0, MAX_SAMPLES);
        for sample in 0..samples as u32 {
            self.sensors_at(
                self.feet - travel * (f64::from(sample) / samples),
                &mut visit,
            );
        }
    }

    fn sensors_at(&mut self, at: Vec3, mut visit: impl FnMut(&Part)) {
        let hull = self.hull;
        self.sensors_in(&hull.bounds(at), |part| {
            if hull.separation(at, &part.shape).distance < 0.0 {
                visit(part);
            }
        });
        self.fillings_at(at)
            .filter(|part| part.marks.sensor)
            .for_each(|part| visit(&part));
    }

    /// The solid parts whose bounds meet `region`.
    pub fn solids_in<'a>(&'a mut self, region: &'a Bounds) -> impl Iterator<Item = &'a Part> {
        self.cover(region);
        self.list_faces_in(region);
        let parts = self.scratch.nearby.solid.iter();
        parts.filter(|part| part.bounds.meets(region))
    }

    /// Visits each sensor part whose bounds meet `region`.
    pub fn sensors_in(&mut self, region: &Bounds, visit: impl FnMut(&Part)) {
        self.cover(region);
        let sensors = self.scratch.nearby.sensors.iter();
        sensors
            .filter(|part| part.bounds.meets(region))
            .for_each(visit);
    }
}
