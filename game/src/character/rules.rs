//! One tick of a character, top to bottom.

use super::{
    ladder_climber::LadderRules,
    tick::{Tick, Wish},
    wall_climber::WallRules,
    Collisions, EventKind, Gait, Mode, Motion,
};
use crate::{
    animation::Strides,
    geometry::Hull,
    input::Intent,
    math::Vec3,
    motor::{Footing, Motor, Scratch},
    physics::{Clock, Filter, World},
};
use fyrox::{core::pool::Handle, scene::node::Node};
use std::sync::Arc;

/// A character's settings, made safe.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub hull: Hull,
    pub filter: Filter,
    pub footing: Footing,
    pub gait: Gait,
    pub wall: Option<WallRules>,
    pub ladder: Option<LadderRules>,
    pub strides: Option<Arc<Strides>>,
    pub push_force: f64,
}

/// A world, at one tick.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub world: &'a World,
    pub clock: Clock,
    pub dt: f64,
}

/// What a tick leaves for others to act on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    pub events: Vec<EventKind>,
    /// Impulses for dynamic bodies.
    pub pushes: Vec<(Handle<Node>, Vec3)>,
    pub collisions: Collisions,
    sensors: Vec<Handle<Node>>,
}

impl Rules {
    pub fn motor<'a>(
        &self,
        world: &'a World,
        clock: Clock,
        scratch: &'a mut Scratch,
        feet: Vec3,
    ) -> Motor<'a> {
        Motor::new(
            world,
            clock,
            scratch,
            self.filter,
            self.hull,
            self.footing,
            feet,
        )
    }

    /// Moves `motion` on by one tick, and replaces `outcome` with what came of it.
    pub fn tick(
        &self,
        motion: &mut Motion,
        intent: &Intent,
        around: Surroundings,
        scratch: &mut Scratch,
        outcome: &mut Outcome,
    ) {
        outcome.events.clear();
        outcome.pushes.clear();
        motion
            .jump
            .note_button(intent.jump_held, intent.jump_pressed);
        if matches!(motion.mode, Mode::Dead) {
            (motion.velocity, outcome.collisions) = (Vec3::ZERO, Collisions::default());
            return;
        }
        let (state_before, was_grounded) = (motion.state(), motion.mode.is_grounded());
        motion.climb_rate = 0.0;
        let mut tick = Tick {
            motor: self.motor(around.world, around.clock, scratch, motion.feet),
            motion,
            outcome,
            wish: Wish::new(intent, self.hull.is_2d),
            grace: self.gait.grace(),
            dt: around.dt,
            carry: Vec3::ZERO,
            double_counted: Vec3::ZERO,
            effort: Vec3::ZERO,
        };

        let start = self.yield_to_world(&mut tick);
        tick.update_hold_off();
        let is_climbing = self
            .ladder
            .is_some_and(|ladder| ladder.tick(&mut tick, self))
            || self.wall.is_some_and(|wall| wall.tick(&mut tick, self));
        if !is_climbing {
            match &self.gait {
                Gait::ThirdPerson(rules) => rules.tick(&mut tick, self.strides.as_deref()),
                Gait::Platformer(rules) => rules.tick(&mut tick),
                Gait::Runner(rules) => rules.tick(&mut tick),
                Gait::Direct(rules) => rules.tick(&mut tick),
            }
        }
        self.push_loose_bodies(&mut tick);
        tick.outcome.collisions = Collisions::of(&tick);
        note_triggers(&mut tick, start);

        let Tick {
            motor,
            motion,
            outcome,
            dt,
            ..
        } = tick;
        motion.feet = motor.feet;
        motion.velocity = (motor.feet - start) * dt.recip();
        if motion.mode.is_airborne() || motion.mode.is_grounded() && !was_grounded {
            motion.velocity.y = motion.momentum.y;
        }
        motion.jump.end_tick(dt, motion.mode.is_grounded());
        if motion.state() != state_before {
            outcome.events.push(EventKind::StateChanged {
                from: state_before,
                to: motion.state(),
            });
        }
    }
}

/// Sends the trigger events.
#[inline]
fn note_triggers(tick: &mut Tick, start: Vec3) {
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
    events.extend(left.map(|&collider| EventKind::TriggerLeft { collider }));
    events.extend(sensors.iter().map(|&collider| {
        if before.contains(&collider) {
            EventKind::TriggerStayed { collider }
        } else {
            EventKind::TriggerEntered { collider }
        }
    }));
    before.clone_from(sensors);
}
