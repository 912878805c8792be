//! One tick of a character, top to bottom.

use super::{
    controller_2d::{Collisions, DirectRules, RayLayout},
    jump::{Grace, JumpArc},
    ladder_climber::LadderRules,
    player_2d::PlatformerRules,
    player_movement::ThirdPersonRules,
    runner_jump::RunnerRules,
    tick::{Tick, Wish},
    wall_climber::WallRules,
    EventKind, Mode, Motion,
};
use crate::{
    animation::Strides,
    geometry::Hull,
    input::Intent,
    math::{horizontal, Vec3},
    motor::{Footing, Motor, Scratch, Squeeze},
    physics::{Clock, Filter, Mobility, World},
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

/// Which script moves the body.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Gait {
    ThirdPerson(ThirdPersonRules),
    Platformer(PlatformerRules),
    Runner(RunnerRules),
    Direct(DirectRules),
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

impl Gait {
    pub fn arc(&self) -> JumpArc {
        match self {
            Self::ThirdPerson(rules) => rules.arc,
            Self::Platformer(rules) => rules.arc,
            Self::Runner(rules) => rules.arc,
            Self::Direct(_) => JumpArc::falling(0.0, 0.0),
        }
    }

    pub fn grace(&self) -> Grace {
        match self {
            Self::ThirdPerson(rules) => rules.grace,
            Self::Platformer(rules) => rules.grace,
            Self::Runner(rules) => rules.grace,
            Self::Direct(_) => Grace::default(),
        }
    }

    /// Its speed on level ground at full stick, in metres a second.
    pub fn top_speed(&self) -> f64 {
        match self {
            Self::ThirdPerson(rules) => rules.run_speed,
            Self::Platformer(rules) => rules.move_speed,
            Self::Runner(rules) => rules.run_speed,
            Self::Direct(_) => 0.0,
        }
    }

    pub fn rays(&self) -> Option<RayLayout> {
        match self {
            Self::Platformer(rules) => Some(rules.rays),
            Self::Runner(_) => Some(RayLayout::default()),
            Self::Direct(rules) => Some(rules.rays),
            Self::ThirdPerson(_) => None,
        }
    }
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
        if matches!(motion.mode, Mode::Dead) {
            motion.velocity = Vec3::ZERO;
            return;
        }
        let (state_before, was_grounded) = (motion.state(), motion.mode.is_grounded());
        motion
            .jump
            .note_button(intent.jump_held, intent.jump_pressed);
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

    /// The world moves first. Returns where the tick's travel is measured from.
    #[inline]
    fn yield_to_world(&self, tick: &mut Tick) -> Vec3 {
        let (world, clock) = (tick.motor.world, tick.motor.clock);
        let carrier_of = |mode: Mode| mode.carrier().and_then(|collider| world.get(collider));
        match tick.motion.mode {
            Mode::Ladder(on_ladder)
                if self.ladder.is_some() && carrier_of(tick.motion.mode).is_some() =>
            {
                on_ladder.open_floors(&mut tick.motor)
            }
            // The ladder, or the script, has gone, and may have left the body inside a floor.
            Mode::Ladder(_) => (tick.motion.mode, tick.motion.was_placed) = (Mode::Fall, true),
            Mode::Climb(_) | Mode::Mantle(_) if self.wall.is_none() => {
                tick.motion.mode = Mode::Fall
            }
            _ => {}
        }
        if std::mem::take(&mut tick.motion.was_placed) && !settle_in(tick) {
            return tick.motor.feet;
        }
        let start = tick.motor.feet;
        let movement = carrier_of(tick.motion.mode)
            .filter(|_| !tick.motion.is_crushed)
            .and_then(|solid| Some((solid, solid.movement(clock)?)));
        if let Some((solid, (before, now))) = movement {
            tick.carry = now.transform_point(before.inverse_transform_point(start)) - start;
            tick.motor.ride(solid, tick.carry);
            if !self.hull.is_2d && now.rotation != before.rotation {
                let turned = now.rotation * before.rotation.inverse() * tick.motion.facing;
                tick.motion.face(turned);
            }
        }

        let speed = self.gait.top_speed() + tick.motion.momentum.abs().max_element();
        tick.motor.prepare((speed * tick.dt).min(self.hull.height));
        let has_movers = tick.motor.has_movers_near();

        if !has_movers && movement.is_none() && tick.motion.clear_at == Some(world.revision()) {
            return start;
        }
        if has_movers && !tick.motion.is_crushed {
            tick.motor.meet_movers(tick.motor.feet - start);
        }
        let squeeze = tick.motor.get_clear(false);
        if squeeze == Squeeze::Crushed && !tick.motion.is_crushed {
            tick.outcome.events.push(EventKind::Crushed);
        }
        tick.motion.is_crushed = squeeze == Squeeze::Crushed;
        tick.motion.clear_at = (squeeze == Squeeze::Free).then(|| world.revision());
        start
    }

    /// Brings each dynamic body in the way toward the character's speed, with at most `push_force`.
    fn push_loose_bodies(&self, tick: &mut Tick) {
        let mut impulse_left = self.push_force * tick.dt;
        for blocker in tick
            .motor
            .blockers()
            .iter()
            .filter(|blocker| !self.footing.is_walkable(blocker.normal.abs()))
        {
            let solid = tick.motor.world.at(blocker.part.slot);
            if let Mobility::Dynamic { mass, velocity, .. } = solid.mobility {
                let direction = -horizontal(blocker.normal).normalize_or_zero();
                let shortfall = (tick.effort + tick.carry / tick.dt - velocity).dot(direction);
                let impulse = (shortfall * mass).min(impulse_left);
                if impulse > 0.0
                    && tick
                        .outcome
                        .pushes
                        .iter()
                        .all(|(body, _)| *body != solid.body)
                {
                    tick.outcome.pushes.push((solid.body, direction * impulse));
                    impulse_left -= impulse;
                }
            }
        }
    }
}

/// Gets a body that was put somewhere clear of the world as it was before this tick, so that a
/// platform under it carries it from the first. False where there is no room for it.
#[cold]
fn settle_in(tick: &mut Tick) -> bool {
    let Tick { motor, motion, .. } = tick;
    motion.clear_at = None;
    motor.before_the_tick(|motor| {
        if motor.get_clear(true) != Squeeze::Free {
            return false;
        }
        // Put down by eye, a little above the floor, it stands at once.
        let aloft = motor.feet;
        if motion.mode == Mode::Fall && motion.momentum.y <= 0.0 {
            match motor.fly(Vec3::NEG_Y * 0.03).ground {
                Some(ground) => motion.mode = Mode::Ground(ground),
                None => motor.feet = aloft,
            }
        }
        true
    })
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
        let collider = world.at(part.id.slot).collider;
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
