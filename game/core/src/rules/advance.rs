//! One tick of a character, top to bottom.

use super::{
    intent::Wish,
    sensing::{note_contacts, note_triggers},
    tick::RawTick,
    Event, Intent, Mode, Motion, MovementState, Mover, Outcome, Rules, Tick,
};
use crate::{
    math::Vec3,
    motor::Scratch,
    world::{Clock, World},
};

/// A world, at one tick.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub world: &'a World,
    pub clock: Clock,
    pub dt: f64,
}

impl Rules {
    /// Moves `motion` on by one tick, and replaces `outcome` with what came of it.
    #[inline(always)]
    pub fn tick(
        &self,
        motion: &mut Motion,
        intent: &Intent,
        around: Surroundings,
        scratch: &mut Scratch,
        outcome: &mut Outcome,
    ) {
        // Taken apart, they are passed in registers.
        let Surroundings { world, clock, dt } = around;
        if motion.tilt.is_none() && self.up.y == 1.0 && !world.has_fields() {
            motion.is_in_field = false;
            self.tick_in_own_frame((motion, intent), world, clock, dt, scratch, outcome);
        } else {
            self.tick_tilted((motion, intent), world, clock, dt, scratch, outcome);
        }
    }

    #[cold]
    fn tick_tilted(
        &self,
        (motion, intent): (&mut Motion, &Intent),
        world: &World,
        clock: Clock,
        dt: f64,
        scratch: &mut Scratch,
        outcome: &mut Outcome,
    ) {
        self.follow_up(motion, world, clock, scratch);
        let (tilt, feet) = (motion.tilt, motion.feet);
        let own_feet = tilt.to_own(feet);
        (motion.feet, motion.resized_at) =
            (own_feet, motion.resized_at.map(|feet| tilt.to_own(feet)));
        self.tick_in_own_frame((motion, intent), world, clock, dt, scratch, outcome);
        // Turning there and back would move a body at rest by its last bits.
        let to_world = |own: Vec3| {
            if own == own_feet {
                feet
            } else {
                tilt.to_world(own)
            }
        };
        (motion.feet, motion.resized_at) = (to_world(motion.feet), motion.resized_at.map(to_world));
        for touch in &mut outcome.touches {
            (touch.point, touch.normal) = (tilt.to_world(touch.point), tilt.to_world(touch.normal));
        }
        for (_, impulse) in &mut outcome.pushes {
            *impulse = tilt.to_world(*impulse);
        }
        if let Some(load) = &mut outcome.load {
            load.velocity = tilt.to_world(load.velocity);
        }
    }

    fn tick_in_own_frame(
        &self,
        (motion, intent): (&mut Motion, &Intent),
        world: &World,
        clock: Clock,
        dt: f64,
        scratch: &mut Scratch,
        outcome: &mut Outcome,
    ) {
        outcome.events.clear();
        outcome.pushes.clear();
        outcome.touches.clear();
        (outcome.fault, outcome.load) = (None, None);
        motion
            .jump
            .note_button(intent.jump_held, intent.jump_pressed);
        let (state_before, was_grounded) = (motion.state(), motion.mode.is_grounded());
        motion.climb_rate = 0.0;
        let hull = self.hull_of(motion);
        let raw = RawTick {
            motor: self.motor(world, clock, scratch, motion.feet),
            motion,
            outcome,
            wish: Wish::new(intent, self.hull.is_2d),
            arc: self.mover.arc(),
            grace: self.mover.grace(),
            turn_rate: self.mover.turn_rate(),
            dt,
            carry: Vec3::ZERO,
            double_counted: Vec3::ZERO,
            effort: Vec3::ZERO,
            speed_factor: 1.0,
            top_speed: self.mover.top_speed(),
            belt: Vec3::ZERO,
            slip_time: 0.0,
            is_turned_by_move: false,
        };
        let mut for_moves = Tick::new(
            raw,
            intent,
            self.hull,
            &self.mover,
            self.root_motion.as_deref(),
        );
        let tick = &mut for_moves.raw;
        (tick.motor.hull, tick.motor.tilt) = (hull, tick.motion.tilt);
        tick.motor.load = tick.motion.moves.load;
        if tick.motion.is_inert() {
            return self.tick_inert(tick);
        }

        let start = self.yield_to_world(tick);
        tick.update_regrab_block();
        tick.read_surface();
        match self.mover.plane_normal() {
            Some(normal) => tick.lock_to_plane(normal, start),
            None => tick.motion.plane_origin = None,
        }
        let (own_start, mode_before) = (tick.motor.feet, tick.motion.mode);
        tick.motor
            .begin_own_move(&mut tick.motion.last_move, tick.dt);
        if self.moves.is_empty() && tick.motion.moves.is_blank() {
            self.run_and_jump(tick);
        } else {
            self.play_moves(&mut for_moves);
        }
        let tick = &mut for_moves.raw;
        tick.keep_still(own_start, mode_before);
        if tick.motor.has_movers_near() {
            self.push_loose_bodies(tick);
        }
        tick.motion.is_crushed = tick.motion.is_crushed && !tick.motor.has_got_clear();
        note_contacts(tick);
        note_triggers(tick, start);

        if !self.moves.is_empty() {
            tick.note_relative_velocity(start, own_start, mode_before);
        }
        tick.finish(start, state_before, was_grounded);
    }

    #[inline(never)]
    fn play_moves(&self, tick: &mut Tick) {
        tick.begin_moves();
        self.moves.modify(tick);
        if !self.moves.take_over(tick) {
            self.run_and_jump(&mut tick.raw);
            self.moves.catch(tick);
        }
        self.moves.end_tick(tick);
    }

    #[inline(always)]
    fn run_and_jump(&self, tick: &mut RawTick) {
        if !matches!(self.mover, Mover::Direct(_)) {
            tick.bounce();
        }
        match &self.mover {
            Mover::ThirdPerson(rules) => rules.tick(tick, self.root_motion.as_deref()),
            Mover::Platformer(rules) => rules.tick(tick),
            Mover::Runner(rules) => rules.tick(tick),
            Mover::Direct(rules) => rules.tick(tick),
        }
    }
}

impl RawTick<'_> {
    /// The body has come from `start`, and by its own move from `own_start` in the mode `before`.
    #[inline]
    fn note_relative_velocity(&mut self, start: Vec3, own_start: Vec3, before: Mode) {
        let carrier = self.motion.mode.carrier();
        self.motion.relative_velocity = if carrier.is_some() && carrier == before.carrier() {
            (self.motor.feet - own_start) / self.dt - self.belt
        } else {
            (self.motor.feet - start) / self.dt - self.velocity_of_carrier()
        };
    }

    /// Writes down where the body has come from `start`, and how fast.
    #[inline]
    fn finish(&mut self, start: Vec3, state_before: MovementState, was_grounded: bool) {
        let (motor, motion, dt) = (&self.motor, &mut *self.motion, self.dt);
        motion.feet = motor.feet;
        motion.resized_at = motion.resized_at.map(|_| motor.feet);
        motion.velocity = (motor.feet - start) * dt.recip();
        let is_ballistic = motion.mode.is_airborne() || motion.mode.is_grounded() && !was_grounded;
        if is_ballistic && motion.moves.active.is_none() {
            motion.velocity.y = motion.momentum.y;
        }
        motion.jump.end_tick(dt, motion.mode.is_grounded());
        if motion.state() != state_before {
            self.outcome.events.push(Event::StateChanged {
                from: state_before,
                to: motion.state(),
            });
        }
    }
}
