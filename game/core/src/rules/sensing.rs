//! What a character has touched and entered by the end of its tick.

use super::{tick::Tick, Collisions, Event, Outcome};
use crate::{
    math::Vec3,
    tolerance::{CEILING, FACES_ALONG_X},
};

impl Collisions {
    #[inline]
    pub(super) fn of(tick: &Tick) -> Self {
        let mut sides = Self {
            below: tick.motion.mode.is_grounded(),
            ..Self::default()
        };
        let touched = tick.motor.touching().chain(tick.motor.blockers());
        for normal in touched
            .map(|contact| contact.normal)
            .filter(|normal| !tick.motor.footing.is_walkable(*normal))
        {
            sides.above |= normal.y < CEILING;
            sides.left |= normal.x > FACES_ALONG_X;
            sides.right |= normal.x < -FACES_ALONG_X;
        }
        sides
    }
}

/// Sends the trigger events.
#[inline]
pub(super) fn note_triggers(tick: &mut Tick, start: Vec3) {
    if tick.motion.triggers.is_empty() && tick.motor.is_far_from_sensors(start) {
        return;
    }
    let Outcome {
        events, sensors, ..
    } = &mut *tick.outcome;
    let world = tick.motor.world;
    sensors.clear();
    tick.motor.sensors_since(start, |part| {
        let collider = world.collider_at(part.id.slot);
        if !sensors.contains(&collider) {
            sensors.push(collider);
        }
    });
    let before = &mut tick.motion.triggers;

    let left = before.iter().filter(|collider| !sensors.contains(collider));
    events.extend(left.map(|&collider| Event::TriggerLeft { collider }));
    events.extend(sensors.iter().map(|&collider| {
        if before.contains(&collider) {
            Event::TriggerStayed { collider }
        } else {
            Event::TriggerEntered { collider }
        }
    }));
    before.clone_from(sensors);
}
