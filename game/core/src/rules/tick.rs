//! What every rule has to hand during one tick, and the changes of mode that they share.

use super::{
    intent::Wish,
    jump::{Grace, JumpArc},
    state::RegrabBlock,
    Event, Mode, Motion, Outcome,
};
use crate::{
    math::{horizontal, turn_between, Vec3},
    motor::{LastMove, Motor},
    portable::turn_about,
    tolerance::{FIRM_PUSH, TIME_ROUNDING},
};

/// How fast a climber is brought into place, in metres a second, up to a body this wide, in metres.
const SETTLING_SPEED: f64 = 4.0;
const USUAL_WIDTH: f64 = 0.8;

pub(super) struct RawTick<'a> {
    pub motor: Motor<'a>,
    pub motion: &'a mut Motion,
    pub outcome: &'a mut Outcome,
    pub wish: Wish,
    pub arc: JumpArc,
    pub grace: Grace,
    /// How fast the body turns to what it climbs, in radians a second.
    pub turn_rate: f64,
    pub dt: f64,
    /// How far its platform has already carried the body in this tick.
    pub carry: Vec3,
    /// The part of that to take back, as a take-off has put the platform's speed in the momentum.
    pub double_counted: Vec3,
    /// The horizontal velocity that it tried for, which is what it pushes loose bodies up to.
    pub effort: Vec3,
    /// What moves have multiplied the stick's speed by.
    pub speed_factor: f64,
    /// The mover's speed at full stick, in metres a second.
    pub top_speed: f64,
    /// Of the ground that the body began the tick on: a conveyor's velocity, and ice's time constant.
    pub belt: Vec3,
    pub slip_time: f64,
    /// A move has turned the body, so running does not.
    pub is_turned_by_move: bool,
}

impl RawTick<'_> {
    pub fn update_regrab_block(&mut self) {
        self.motion.regrab_block = match self.motion.regrab_block {
            RegrabBlock::Delay(left) if left > self.dt + TIME_ROUNDING => {
                RegrabBlock::Delay(left - self.dt)
            }
            same @ RegrabBlock::SameStick { stick, place }
                if self.wish.is_held_toward(stick)
                    && place.distance(self.motor.feet) < self.motor.hull.height =>
            {
                same
            }
            _ => RegrabBlock::None,
        };
    }

    pub fn may_grab(&self) -> bool {
        self.motion.regrab_block == RegrabBlock::None && !self.motion.is_crushed
    }

    pub fn wants_jump(&self) -> bool {
        self.motion.jump.is_wanted(self.grace)
    }

    /// Standing, or only just off the ground.
    pub fn has_footing(&self) -> bool {
        self.motion.mode.is_grounded()
            || self.motion.mode == Mode::Fall && self.motion.jump.has_ground(self.grace)
    }

    /// Leaves whatever carried the body, and keeps that thing's speed.
    pub fn let_go(&mut self) {
        if self.motion.mode.carrier().is_some() {
            self.motion.momentum += self.carry / self.dt;
        }
        if self.motion.mode.is_grounded() {
            self.keep_speed_of_surface();
        }
        self.motion.mode = Mode::Fall;
    }

    /// The same, before the body has made this tick's move.
    pub fn take_off(&mut self) {
        if self.motion.mode.carrier().is_some() {
            self.double_counted = self.carry;
        }
        self.let_go();
    }

    /// Jumps: `speed` replaces the body's own vertical speed.
    pub fn jump(&mut self, speed: f64) {
        self.motion.momentum.y = speed;
        self.take_off();
        self.motion.mode = Mode::Jump {
            base_speed: self.motion.momentum.y - speed,
        };
        self.motion.has_slid = false;
        self.motion.jump.spend();
        self.outcome.events.push(Event::Jumped);
    }

    /// Takes hold of a wall or a ladder.
    pub fn grab(&mut self, mode: Mode) {
        self.motion.mode = mode;
        self.motion.momentum = Vec3::ZERO;
        self.motion.has_slid = false;
        (self.motion.run, self.motion.run_velocity) = Default::default();
        self.motion.jump.forget_footing();
        self.motion.jump.count = 0;
    }

    /// A larger body has further to go, and takes no longer over it.
    pub fn settling_speed(&self) -> f64 {
        SETTLING_SPEED * (2.0 * self.motor.hull.radius / USUAL_WIDTH).max(1.0)
    }

    /// Ends a climb onto a ledge. One that has left the body above it goes on until it is down.
    pub fn step_onto_ledge(&mut self) {
        let aloft = self.motor.feet;
        if !self.motor.would_stand_under(aloft) {
            return self.let_go();
        }
        match self
            .motor
            .fly(Vec3::NEG_Y * self.settling_speed() * self.dt)
            .ground
        {
            Some(ground) => self.motion.mode = Mode::Ground(ground),
            None if self.motor.feet == aloft => self.let_go(),
            None => {}
        }
    }

    /// Applies the motor's rule against shaking to the move from `start`, in the mode `before`.
    #[inline(always)]
    pub fn keep_still(&mut self, start: Vec3, before: Mode) {
        let now = &self.motion.mode;
        let has_only_moved = std::mem::discriminant(&before) == std::mem::discriminant(now)
            || before.is_grounded() && matches!(now, Mode::Fall);
        let Wish {
            stick, direction, ..
        } = self.wish;
        let stick = [stick.x, stick.y, direction.x, direction.z].map(|part| part as f32);
        // A hand is never quite steady, so only a firm change is new input.
        let mut changes = stick.iter().zip(self.motion.steady_stick);
        if self.outcome.events.contains(&Event::Jumped)
            || changes.any(|(now, then)| f64::from(now - then).abs() > FIRM_PUSH)
        {
            (self.motion.last_move, self.motion.steady_stick) = (LastMove::default(), stick);
        }
        if has_only_moved && self.motor.keep_still(start, &mut self.motion.last_move) {
            self.motion.climb_rate = 0.0;
            if matches!(before, Mode::Ground(_) | Mode::Hold(_)) {
                self.motion.slip = self.motion.slip.and(Some(-self.belt));
                (self.motion.mode, self.motion.momentum, self.motion.has_slid) =
                    (before, Vec3::ZERO, false);
            }
        }
        self.motion.last_move.note(self.motor.feet - start);
    }

    pub fn die(&mut self) {
        // What has killed it has stopped it too.
        self.motion.velocity = Vec3::ZERO;
        self.motion.die();
        self.outcome.events.push(Event::Died);
    }

    /// Turns toward a horizontal unit vector by at most `rate` radians a second.
    #[inline(always)]
    pub fn turn_toward(&mut self, direction: Vec3, rate: f64) {
        let (facing, most) = (horizontal(self.motion.facing), rate * self.dt);
        // Most turns are small, and a chord is nearly its arc.
        if facing.distance_squared(direction) <= (0.5 * most * most).min(1.0) {
            self.motion.facing = direction;
        } else if direction != Vec3::ZERO {
            let turn = turn_between(facing, direction).clamp(-most, most);
            self.motion.face(turn_about(Vec3::Y, turn) * facing);
        }
    }
}
