//! What a move may do while it holds on to a surface.

use super::{Hit, Tick};
use crate::{
    math::Vec3,
    rules::{
        state::{Mantle, RegrabBlock, TouchedSurface},
        Mode, MovementState,
    },
    tolerance::FASTEST_MOVE,
};

/// A pull up goes at this mean speed, in metres a second, and takes at least this many seconds.
const PULL_UP_SPEED: f64 = 3.0;
const SHORTEST_PULL_UP: f64 = 0.4;

impl Tick<'_> {
    /// False for a while after the body has jumped or climbed off a hold, and while it is crushed.
    pub fn may_grab(&self) -> bool {
        self.raw.may_grab()
    }

    /// Whether the body holds on to a surface or a ladder.
    #[inline]
    pub fn is_holding(&self) -> bool {
        self.raw.motion.mode.is_holding()
    }

    /// Whether the body climbs, hangs, swims or pulls up. Those restore air jumps and air dashes,
    /// as landing does.
    pub fn has_a_hold(&self) -> bool {
        use MovementState::{Climbing, Custom, Hanging, Ladder, Mantling, Swimming};
        match self.state() {
            Custom => self.is_holding(),
            state => matches!(state, Climbing | Hanging | Ladder | Mantling | Swimming),
        }
    }

    pub(super) fn grab(&mut self, hold: Mode) {
        self.has_grabbed = true;
        self.raw.grab(hold);
    }

    /// The normal of the surface that the body holds.
    pub fn held_normal(&self) -> Option<Vec3> {
        match self.raw.motion.mode {
            Mode::Hold(surface) => Some(surface.normal),
            _ => None,
        }
    }

    /// Holds on to a surface, which carries the body from now on, and goes along it at `velocity`
    /// for this tick. When the move ends, the body keeps that surface's speed.
    pub fn hold(&mut self, surface: &Hit, velocity: Vec3) {
        let Some(velocity) = self.speed(velocity) else {
            return;
        };
        let surface = TouchedSurface {
            collider: surface.node,
            normal: surface.normal,
        };
        self.grab(Mode::Hold(surface));
        if velocity != Vec3::ZERO {
            self.raw.motor.move_and_slide(velocity * self.raw.dt);
        }
    }

    fn travel(&mut self, travel: Vec3) -> Option<Vec3> {
        self.checked_move(travel, FASTEST_MOVE * self.raw.dt)
    }

    /// Moves the body by `travel`, sliding along what it meets. It keeps its hold and its momentum.
    pub fn slide(&mut self, travel: Vec3) {
        if let Some(travel) = self.travel(travel) {
            self.raw.motor.move_and_slide(travel);
        }
    }

    /// Like [`Self::slide`], but what the body meets deflects it neither up nor down.
    pub fn slide_level(&mut self, travel: Vec3) {
        if let Some(travel) = self.travel(travel) {
            self.raw.motor.move_level(travel);
        }
    }

    /// Like [`Self::slide`], but ground stops the body. Returns whether it has come down on ground.
    pub fn slide_to_ground(&mut self, travel: Vec3) -> bool {
        self.travel(travel)
            .is_some_and(|travel| self.raw.motor.fly(travel).ground.is_some())
    }

    /// Runs `slides`, and puts the body back where it was if that returns `None`.
    pub fn attempt<T>(&mut self, slides: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.feet();
        let answer = slides(self);
        if answer.is_none() {
            self.raw.motor.feet = start;
        }
        answer
    }

    /// Whether there is firm ground under the feet, though the body may be holding on to something.
    pub fn touches_ground(&mut self) -> bool {
        let ground = self.raw.motor.ground_here();
        ground.is_some_and(|ground| !ground.is_wedged)
    }

    /// Leaves a hold at its end: onto the ground, if that is under the feet, or else into the air.
    /// Until the stick changes, it may not grab.
    pub fn climb_off(&mut self) {
        // In 2D, down grabs again only where a ladder goes on below.
        let may_grab_again = self.is_2d() && matches!(self.raw.motion.mode, Mode::Ladder(_));
        match self.raw.motor.ground_here() {
            Some(ground) => self.raw.motion.mode = Mode::Ground(ground),
            None => self.raw.let_go(),
        }
        self.raw.motion.regrab_block = if may_grab_again {
            RegrabBlock::None
        } else {
            RegrabBlock::SameStick {
                stick: self.stick().to_array(),
                place: self.feet(),
            }
        };
    }

    /// Jumps off a hold at `velocity`, and may not grab for `seconds`. The move then returns
    /// [`Flow::HandBack`](super::Flow::HandBack).
    pub fn jump_off(&mut self, velocity: Vec3, seconds: f64) {
        let (Some(velocity), Some(seconds)) = (self.speed(velocity), self.seconds(seconds)) else {
            return;
        };
        self.leave_floors();
        self.raw.motion.momentum = velocity;
        self.raw.jump(velocity.y);
        self.raw.motion.regrab_block = RegrabBlock::Delay(seconds);
    }

    /// Starts pulling up onto the first surface within `depth` under the point `above`, if the body
    /// can get there and stand. It follows a slope, and backs out from under a lip. That ends the
    /// move, and the state is `Mantling` until it is up.
    pub fn pull_up(&mut self, above: Vec3, depth: f64) -> bool {
        self.start_pull_up(above, depth, |travel| {
            (travel.length() / PULL_UP_SPEED).max(SHORTEST_PULL_UP)
        })
    }

    /// Like [`Self::pull_up`], but it takes this many `seconds`.
    pub fn pull_up_in(&mut self, above: Vec3, depth: f64, seconds: f64) -> bool {
        self.seconds(seconds)
            .is_some_and(|seconds| self.start_pull_up(above, depth, |_| seconds))
    }

    fn start_pull_up(&mut self, above: Vec3, depth: f64, seconds: impl Fn(Vec3) -> f64) -> bool {
        let (Some(above), Some((down, depth))) = (self.place(above), self.way(-self.up(), depth))
        else {
            return false;
        };
        let (feet, motor) = (self.feet(), &mut self.raw.motor);
        let found = motor
            .ledge(feet, above, depth)
            .filter(|ledge| ledge.y > feet.y);
        let Some((ledge, lean, top)) = found.and_then(|ledge| {
            Some((
                ledge,
                Mantle::lean_to(motor, ledge)?,
                motor.ray(above, down, depth)?,
            ))
        }) else {
            return false;
        };
        let (collider, travel) = (motor.collider_of(top.part), ledge - feet);
        self.grab(Mode::Mantle(Mantle {
            collider,
            travel,
            lean,
            progress: 0.0,
            seconds: seconds(travel),
        }));
        true
    }

    fn seconds(&mut self, seconds: f64) -> Option<f64> {
        let checked = self.checked(
            Vec3::X * seconds,
            3600.0,
            "gave a time over an hour, or not a number",
        );
        checked.map(|seconds| seconds.x.max(0.0))
    }
}
