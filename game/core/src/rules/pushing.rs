//! What the world's moves do to a character before its own, and what it does to loose bodies after.

use super::{tick::RawTick, Event, Mode, Rules};
use crate::{
    math::{horizontal, limited, Vec3},
    motor::Squeeze,
    tolerance::PLACED_BY_EYE,
    world::Mobility,
};

/// How fast a body steps back out of a loose one that it is pushing, in metres a second.
const GIVING_WAY_SPEED: f64 = 2.0;

impl Rules {
    /// The world moves first. Returns where the tick's travel is measured from.
    #[inline(always)]
    pub(super) fn yield_to_world(&self, tick: &mut RawTick) -> Vec3 {
        let world = tick.motor.world;
        match tick.motion.mode {
            // The ladder, or the script, may have gone, and left the body inside a floor.
            Mode::Ladder(on_ladder)
                if self.moves.active(tick.motion).is_none()
                    || !on_ladder.open_floors(&mut tick.motor) =>
            {
                (tick.motion.mode, tick.motion.was_placed) = (Mode::Fall, true);
            }
            Mode::Mantle(_) if self.moves.is_empty() => tick.motion.mode = Mode::Fall,
            _ => {}
        }
        if let Some(known) = tick.motion.resized_at {
            make_room(tick, known);
        }
        if std::mem::take(&mut tick.motion.was_placed) && !settle_in(tick) {
            return tick.motor.feet;
        }
        let (start, carrier) = (tick.motor.feet, tick.motion.mode.carrier());
        let movement = carrier
            .and_then(|collider| world.get(collider))
            .filter(|_| !tick.motion.is_crushed)
            .and_then(|solid| Some((solid, tick.motor.movement_of(solid)?)));
        if let Some((solid, (before, now))) = movement {
            tick.carry = now.transform_point(before.inverse_transform_point(start)) - start;
            tick.motor.ride(solid, tick.carry);
            if !self.hull.is_2d && now.rotation != before.rotation {
                let turned = now.rotation * before.rotation.inverse() * tick.motion.facing;
                tick.motion.face(turned);
            }
        }

        let speed = self.mover.top_speed() + tick.motion.momentum.abs().max_element();
        tick.motor.prepare((speed * tick.dt).min(self.hull.height));
        let has_movers = tick.motor.has_movers_near();

        if !has_movers && movement.is_none() && tick.motion.clear_at == Some(world.revision()) {
            return start;
        }
        if has_movers && !tick.motion.is_crushed {
            tick.motor.meet_movers(tick.motor.feet - start);
        }
        if tick.motion.resized_at.is_some() {
            return start;
        }
        let squeeze = tick.motor.depenetrate(false);
        if squeeze == Squeeze::Crushed && !tick.motion.is_crushed {
            tick.outcome.events.push(Event::Crushed);
        }
        tick.motion.is_crushed = squeeze == Squeeze::Crushed;
        tick.motion.clear_at = (squeeze == Squeeze::Free).then(|| world.revision());
        start
    }

    /// Brings each dynamic body in the way toward the character's speed, with at most `push_force`.
    pub(super) fn push_loose_bodies(&self, tick: &mut RawTick) {
        let mut impulse_left = limited(self.push_force, 0.0, 1e6) * tick.dt;
        for index in 0..tick.motor.blockers().len() {
            let blocker = tick.motor.blockers()[index];
            if self.footing.is_walkable(blocker.normal.abs()) {
                continue;
            }
            let solid = tick.motor.world.at(blocker.part.slot);
            let Mobility::Dynamic { mass, velocity, .. } = solid.mobility else {
                continue;
            };
            let direction = -horizontal(blocker.normal).normalize_or_zero();
            if tick.effort.dot(direction) > 0.0 {
                tick.motor.back_out_of(&blocker, GIVING_WAY_SPEED * tick.dt);
            }
            let velocity = tick.motor.tilt.to_own(velocity);
            let shortfall = (tick.effort + tick.carry / tick.dt - velocity).dot(direction);
            let push = (shortfall * mass).min(impulse_left);
            let mut pushes = tick.outcome.pushes.iter();
            if push <= 0.0 || pushes.any(|(body, _)| *body == solid.body) {
                continue;
            }
            impulse_left -= push;
            tick.outcome.pushes.push((solid.body, direction * push));
        }
        if tick.motor.has_movers_near() && tick.effort != Vec3::ZERO {
            stop_loose_bodies_at_walls(tick);
        }
    }
}

/// The engine finds a wall only once a body is in it, and the character would then keep it there.
/// So a body that is being pushed is given the wall's push a tick early.
fn stop_loose_bodies_at_walls(tick: &mut RawTick) {
    let (world, pushes) = (tick.motor.world, &mut tick.outcome.pushes);
    for part in tick.motor.loose_parts_ahead(tick.effort) {
        let solid = world.at(part.id.slot);
        let Mobility::Dynamic { mass, velocity, .. } = solid.mobility else {
            continue;
        };
        let known = pushes.iter().position(|(body, _)| *body == solid.body);
        let push = known.map_or(Vec3::ZERO, |index| pushes[index].1);
        let velocity = tick.motor.tilt.to_own(velocity) + push / mass - tick.carry / tick.dt;
        let travel = horizontal(velocity) * tick.dt;
        let Some((normal, room)) = tick.motor.wall_ahead_of(&part, travel) else {
            continue;
        };
        let braking = normal * (-travel.dot(normal) - room) * (mass / tick.dt);
        match known {
            _ if braking.dot(normal) <= 0.0 => {}
            Some(index) => pushes[index].1 += braking,
            None => pushes.push((solid.body, braking)),
        }
    }
}

/// Gets a body that was put somewhere clear of the world as it was before this tick, so that a
/// platform under it carries it from the first. False where there is no room for it.
#[cold]
fn settle_in(tick: &mut RawTick) -> bool {
    let RawTick { motor, motion, .. } = tick;
    motion.clear_at = None;
    motor.before_the_tick(|motor| {
        if motor.depenetrate(true) != Squeeze::Free {
            return false;
        }

        let aloft = motor.feet;
        if motion.mode == Mode::Fall && motion.momentum.y <= 0.0 {
            match motor.fly(Vec3::NEG_Y * PLACED_BY_EYE).ground {
                Some(ground) => motion.mode = Mode::Ground(ground),
                None => motor.feet = aloft,
            }
        }
        true
    })
}

/// A body that has changed shape since it was at `known` stays as it is until there is room.
#[cold]
fn make_room(tick: &mut RawTick, known: Vec3) {
    let has_room = tick.motor.before_the_tick(|motor| motor.make_room(known));
    tick.motion.resized_at = (!has_room).then_some(known);
    tick.motion.clear_at = None;
}
