//! What a level's picture shows beside its map: the solids, the start and the route.

use fyrox::core::algebra::Vector3;
use surefoot_core::{
    geometry::{Bounds, Hull},
    math::{Vec2, Vec3},
    motor::Motor,
    plan::{Course, Place},
    tilt::Tilt,
    tolerance::RAY_RADIUS,
};

/// The picture's longer side, in pixels, and the side of the squares in which solids are sampled.
const SIZE: f64 = 1200.0;
pub(super) const GRAIN: u32 = 3;

#[derive(Clone, Debug)]
pub(super) struct Backdrop {
    course: Course,
    /// It is seen from above this frame, which `bounds` are in.
    pub tilt: Tilt,
    bounds: Bounds,
    pub start: Vec3,
    pub route: Vec<Vector3<f32>>,
}

impl Backdrop {
    pub fn of<'a>(
        course: &Course,
        start: Vec3,
        places: impl Iterator<Item = &'a Place>,
        route: Vec<Vector3<f32>>,
    ) -> Self {
        let (course, tilt) = (course.clone(), Tilt::toward(course.rules.up));
        let places = places.map(|place| place.spot.at_start);
        let reached = Bounds::of(places.chain([start]).map(|place| tilt.to_own(place)));
        // What was not reached is shown too, unless it would make the rest tiny.
        let near = reached.grown(2.0 * reached.half().max_element() + 20.0);
        let sensors = course
            .world
            .solids()
            .filter(|solid| solid.marks.sensor && !solid.marks.hazard);
        let bounds = sensors
            .map(|solid| {
                solid
                    .envelope()
                    .placed(&tilt.pose_to_own(Default::default()))
            })
            .filter(|bounds| near.contains(bounds))
            .fold(reached, |all, one| all.union(&one));
        let bounds =
            bounds.grown(course.scale.reach.min(10.0) + 0.02 * bounds.half().max_element());
        Self {
            course,
            tilt,
            bounds,
            start,
            route,
        }
    }

    pub fn is_2d(&self) -> bool {
        self.course.rules.hull.is_2d
    }

    /// In metres from the top left. +X is to the right. From above, -Z is up.
    fn on_page(&self, own: Vec3) -> Vec2 {
        let Bounds { min, max } = self.bounds;
        Vec2::new(
            own.x - min.x,
            if self.is_2d() {
                max.y - own.y
            } else {
                own.z - min.z
            },
        )
    }

    fn extent(&self) -> Vec2 {
        (self.on_page(self.bounds.max) - self.on_page(self.bounds.min)).abs()
    }

    /// Pixels for each metre.
    pub fn scale(&self) -> f64 {
        SIZE / self.extent().max_element()
    }

    pub fn pixel(&self, point: Vec3) -> Vec2 {
        self.on_page(self.tilt.to_own(point)) * self.scale()
    }

    /// How many squares of solids it has across and down.
    pub fn squares(&self) -> [u32; 2] {
        (self.extent() * self.scale())
            .to_array()
            .map(|side| (side as u32).max(1).div_ceil(GRAIN))
    }

    /// For each square, row by row: how high the solid there is, from 0 to 1.
    pub fn solids(&self) -> Vec<Option<f32>> {
        let ([columns, rows], scale) = (self.squares(), self.scale());
        self.course.simulate(|simulator| {
            let heights = (0..columns * rows).map(|square| {
                let on_page = [square % columns, square / columns]
                    .map(|index| (f64::from(index) + 0.5) * f64::from(GRAIN) / scale);
                simulator.ask(self.tilt, self.course.clock, |motor| {
                    self.solid_at(motor, on_page)
                })
            });
            heights.collect()
        })
    }

    fn solid_at(&self, motor: &mut Motor, [across, down]: [f64; 2]) -> Option<f32> {
        let Bounds { min, max } = self.bounds;
        if self.is_2d() {
            let (tip, point) = (
                Hull::round(RAY_RADIUS, true),
                Vec3::new(min.x + across, max.y - down, 0.0),
            );
            let region = tip.bounds(point);
            let is_inside = motor
                .solids_in(&region)
                .any(|part| tip.separation(point, &part.shape).distance < 0.0);
            return is_inside.then_some(0.5);
        }
        let hit = motor.ray(
            Vec3::new(min.x + across, max.y, min.z + down),
            Vec3::NEG_Y,
            max.y - min.y,
        )?;
        Some((1.0 - hit.distance / (max.y - min.y)) as f32)
    }
}
