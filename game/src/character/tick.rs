//! What every rule has to hand during one tick, and the changes of mode that they share.

use super::{jump::Grace, EventKind, Mode, Motion, Outcome};
use crate::{
    input::Intent,
    math::{stored, turn_between, Quat, Vec2, Vec3},
    motor::{Ground, Motor},
};
use serde::{Deserialize, Serialize};

/// A stick shorter than this grabs nothing.
pub(super) const FIRM_PUSH: f64 = 0.2;
/// How fast a climber comes down onto a rough ledge, in metres a second.
const SETTLING_SPEED: f64 = 4.0;

pub(super) struct Tick<'a> {
    pub motor: Motor<'a>,
    pub motion: &'a mut Motion,
    pub outcome: &'a mut Outcome,
    pub wish: Wish,
    pub grace: Grace,
    pub dt: f64,
    /// How far its platform has already carried the body in this tick.
    pub carry: Vec3,
    /// The part of that to take back, as a take-off has put the platform's speed in the momentum.
    pub double_counted: Vec3,
    /// The horizontal velocity that it tried for, which is what it pushes loose bodies up to.
    pub effort: Vec3,
}

/// An intent, made safe and turned into the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wish {
    pub stick: Vec2,
    /// The stick's length.
    pub strength: f64,
    /// Horizontal, and as long as the stick.
    pub direction: Vec3,
    pub walk: bool,
}

impl Wish {
    pub fn new(intent: &Intent, is_2d: bool) -> Self {
        // Adding zero turns -0 into 0, as a recording does.
        let finite = |value: f32| {
            if value.is_finite() {
                f64::from(value) + 0.0
            } else {
                0.0
            }
        };
        let mut stick = Vec2::new(finite(intent.stick.x), finite(intent.stick.y));
        let mut strength = stick.length();
        if strength > 1.0 {
            (stick, strength) = (stick * strength.recip(), 1.0);
        }
        let yaw = finite(intent.camera_yaw);
        let (sin, cos) = if yaw == 0.0 {
            (0.0, 1.0)
        } else {
            yaw.to_radians().sin_cos()
        };
        let direction = if is_2d {
            Vec3::X * stick.x
        } else {
            Vec3::new(
                stick.x * cos - stick.y * sin,
                0.0,
                -stick.x * sin - stick.y * cos,
            )
        };
        Self {
            stick,
            strength,
            direction,
            walk: intent.walk,
        }
    }

    /// Whether the stick is held within 60 degrees of `earlier`.
    pub fn is_held_toward(&self, earlier: [f64; 2]) -> bool {
        let earlier = Vec2::from_array(earlier);
        self.strength > FIRM_PUSH
            && self.stick.dot(earlier) > 0.5 * self.strength * earlier.length()
    }

    /// Whether the stick points within 60 degrees of the horizontal unit vector `way`.
    pub fn pushes(&self, way: Vec3) -> bool {
        self.strength > FIRM_PUSH && self.direction.dot(way) > 0.5 * self.strength
    }
}

/// Keeps a body that has just let go from grabbing again at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum HoldOff {
    #[default]
    None,
    /// After a jump off, for this many more seconds.
    Delay(f64),
    /// After climbing off an end, until the stick changes or the body has moved away.
    SameStick {
        stick: [f64; 2],
        #[serde(with = "stored")]
        place: Vec3,
    },
}

impl Tick<'_> {
    pub fn update_hold_off(&mut self) {
        self.motion.hold_off = match self.motion.hold_off {
            HoldOff::Delay(left) if left > self.dt + 1e-5 => HoldOff::Delay(left - self.dt),
            same @ HoldOff::SameStick { stick, place }
                if self.wish.is_held_toward(stick)
                    && place.distance(self.motor.feet) < self.motor.hull.height =>
            {
                same
            }
            _ => HoldOff::None,
        };
    }

    pub fn may_grab(&self) -> bool {
        self.motion.hold_off == HoldOff::None && !self.motion.is_crushed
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
        self.outcome.events.push(EventKind::Jumped);
    }

    /// Takes hold of a wall or a ladder.
    pub fn grab(&mut self, mode: Mode) {
        self.motion.mode = mode;
        self.motion.momentum = Vec3::ZERO;
        self.motion.has_slid = false;
        self.motion.run = Default::default();
        self.motion.jump.forget_footing();
        self.motion.jump.count = 0;
    }

    /// Climbs off the end of a wall or a ladder: onto `ground`, or into the air.
    pub fn climb_off(&mut self, ground: Option<Ground>) {
        match ground {
            Some(ground) => self.motion.mode = Mode::Ground(ground),
            None => self.let_go(),
        }
        self.motion.hold_off = HoldOff::SameStick {
            stick: self.wish.stick.to_array(),
            place: self.motor.feet,
        };
    }

    /// Ends a climb onto a ledge. One that has left the body above it goes on until it is down.
    pub fn step_onto_ledge(&mut self) {
        let aloft = self.motor.feet;
        if !self.motor.would_stand_under(aloft) {
            return self.let_go();
        }
        match self
            .motor
            .fly(Vec3::NEG_Y * SETTLING_SPEED * self.dt)
            .ground
        {
            Some(ground) => self.motion.mode = Mode::Ground(ground),
            None if self.motor.feet == aloft => self.let_go(),
            None => {}
        }
    }

    pub fn die(&mut self) {
        self.motion.mode = Mode::Dead;
        self.motion.momentum = Vec3::ZERO;
        self.outcome.events.push(EventKind::Died);
    }

    /// Turns toward a horizontal unit vector by at most `rate` radians a second.
    #[inline]
    pub fn turn_toward(&mut self, direction: Vec3, rate: f64) {
        let (facing, most) = (self.motion.facing, rate * self.dt);
        // Most turns are small, and a chord is nearly its arc.
        if facing.distance_squared(direction) <= (0.5 * most * most).min(1.0) {
            self.motion.facing = direction;
        } else if direction != Vec3::ZERO {
            let turn = turn_between(facing, direction).clamp(-most, most);
            self.motion.face(Quat::from_rotation_y(turn) * facing);
        }
    }
}
