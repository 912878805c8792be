//! The world as it is drawn. The motor has it at the end of the tick, so what carries the body is
//! asked about a little further on.

use super::AnimatedPose;
use crate::{
    geometry::Bounds,
    math::{horizontal, Quat, Vec3},
    motor::{Hit, Motor, Scratch},
    world::Solid,
};

pub(super) struct Surroundings<'a> {
    pub motor: Motor<'a>,
    /// How much further the carrier has gone at the end of the tick.
    pub lag: Vec3,
    /// Since the last frame, in seconds.
    pub dt: f64,
    /// The body's, over what carries it.
    pub velocity: Vec3,
    carrier: Option<&'a Solid>,
    belt: Vec3,
    /// From the body's frame as it was last drawn to its frame now.
    pub reframe: Quat,
}

impl<'a> Surroundings<'a> {
    pub fn new(frame: &AnimatedPose<'a>, scratch: &'a mut Scratch, dt: f64, reframe: Quat) -> Self {
        let (world, mode) = (frame.world, frame.motion.mode);
        let motor = frame
            .rules
            .motor_of(world, frame.clock, scratch, frame.motion);
        let surface = mode
            .carrier()
            .and_then(|collider| world.surface_of(collider));
        let belt = surface
            .filter(|_| mode.is_grounded())
            .map(|(surface, solid)| horizontal(motor.pose_of(solid).rotation * surface.conveyor));
        let carrier = mode.carrier().and_then(|collider| world.get(collider));
        let carried = carrier.map_or(Vec3::ZERO, |solid| motor.carry_of(solid, frame.feet));
        let mut around = Self {
            motor,
            reframe,
            lag: carried * (1.0 - frame.share),
            dt,
            velocity: frame.motion.velocity,
            carrier: carrier.filter(|solid| solid.movement(frame.clock).is_some()),
            belt: belt.unwrap_or_default(),
        };
        around.velocity -= around.drift_at(frame.feet);
        around
    }

    /// The share of a gap that closes in this frame, with a time constant.
    pub fn share_of(&self, seconds: f64) -> f64 {
        1.0 - (-self.dt / seconds).exp()
    }

    /// Where a point that lay on the carrier in the last frame is now.
    pub fn carried(&self, point: Vec3) -> Vec3 {
        let point = self.reframe * point;
        point + self.drift_at(point) * self.dt
    }

    /// The same for a level direction at a place.
    pub fn carried_way(&self, way: Vec3, place: Vec3) -> Vec3 {
        horizontal(
            self.reframe * way + (self.drift_at(place + way) - self.drift_at(place)) * self.dt,
        )
    }

    fn drift_at(&self, point: Vec3) -> Vec3 {
        let clock = self.motor.clock;
        let tick = clock.now - clock.before;
        let carrier = self.carrier.filter(|_| tick > 0.0);
        self.belt + carrier.map_or(Vec3::ZERO, |solid| self.motor.carry_of(solid, point) / tick)
    }

    /// Makes one query for all the rays within `region`.
    pub fn look_in(&mut self, region: &Bounds) {
        self.motor.look_in(&region.swept(self.lag));
    }

    /// One that starts inside something finds nothing.
    pub fn ray(&mut self, origin: Vec3, direction: Vec3, reach: f64) -> Option<Hit> {
        let hit = self.motor.ray(origin + self.lag, direction, reach)?;
        let point = hit.point - self.lag;
        (hit.distance > 0.0).then_some(Hit { point, ..hit })
    }
}
