//! What a character has touched and entered by the end of its tick.

use super::{tick::RawTick, Collisions, Event, Mode, Outcome, Touch};
use crate::{
    math::Vec3,
    motor::Contact,
    tolerance::{BEARING, CEILING, SAME_NORMAL, TOUCH, WALL},
};

/// Lists what the body touches or was turned by, and the sides that those are on.
#[inline]
pub(super) fn note_contacts(tick: &mut RawTick) {
    let RawTick {
        motor,
        motion,
        outcome,
        ..
    } = tick;
    let mut sides = Collisions {
        below: motion.mode.is_grounded(),
        ..Collisions::default()
    };
    for contact in motor.touching().chain(motor.blockers()) {
        let (collider, Contact { point, normal, .. }) = (motor.collider_of(contact.part), *contact);
        let is_listed =
            |known: &Touch| known.collider == collider && known.normal.dot(normal) > SAME_NORMAL;
        if !outcome.touches.iter().any(is_listed) {
            outcome.touches.push(Touch {
                collider,
                point,
                normal,
            });
        }
        let is_stair_underfoot = || matches!(motion.mode, Mode::Ground(ground) if ground.collider == collider && !contact.on_face && normal.y > BEARING && (motor.feet.y + ground.contact_height - point.y).abs() < TOUCH);
        if normal.y < CEILING {
            sides.above = true;
        } else if !motor.footing.is_walkable(normal) && !is_stair_underfoot() {
            sides.left |= normal.x > WALL;
            sides.right |= normal.x < -WALL;
            sides.front |= normal.z > WALL;
            sides.back |= normal.z < -WALL;
        }
    }
    outcome.collisions = sides;
}

/// Sends the trigger events.
#[inline(always)]
pub(super) fn note_triggers(tick: &mut RawTick, start: Vec3) {
    if !tick.motion.triggers.is_empty() || !tick.motor.is_far_from_sensors(start) {
        compare_sensors(tick, start);
    }
}

#[inline(never)]
fn compare_sensors(tick: &mut RawTick, start: Vec3) {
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
