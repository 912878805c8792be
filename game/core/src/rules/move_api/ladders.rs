//! What a move may ask of ladders, and do on them.

use super::Tick;
use crate::{
    math::{horizontal, Vec3},
    motor::Motor,
    rules::{
        state::{LadderPhase, OnLadder},
        tick::RawTick,
        LadderLine, Mode,
    },
    world::NodeId,
};

/// The most places along one tick's way that are retraced.
const MOST_PLACES: f64 = 1024.0;

/// A ladder, as this body climbs it. Pieces that are stacked are one ladder.
#[derive(Clone, Copy, Debug)]
pub struct LadderView(LadderLine);

impl LadderView {
    /// The unit vector up its rails.
    pub fn up(&self) -> Vec3 {
        self.0.up
    }

    /// The horizontal unit vector out of the side that is climbed. It is zero in 2D.
    pub fn front(&self) -> Vec3 {
        self.0.front
    }

    /// The height of its foot.
    pub fn bottom(&self) -> f64 {
        self.0.bottom
    }

    /// The height of its top.
    pub fn top(&self) -> f64 {
        self.0.top
    }

    /// Half its width.
    pub fn half_width(&self) -> f64 {
        self.0.half_width
    }

    /// From a climber's middle to the ladder's back.
    pub fn depth(&self) -> f64 {
        self.0.stand_off + self.0.half_depth
    }

    /// Where a climber's feet are at a height.
    pub fn feet_at(&self, height: f64) -> Vec3 {
        self.0.column_at(height)
    }
}

impl Tick<'_> {
    /// Up to four ladders whose bounds are within `reach` of the body's.
    #[inline]
    pub fn ladders_near(&mut self, reach: f64) -> impl Iterator<Item = LadderView> {
        let (mut near, mut count) = ([NodeId::NONE; 4], 0);
        let reach = self.reach(reach).unwrap_or_default();
        let motor = &mut self.raw.motor;
        let (world, region) = (motor.world, motor.hull.bounds(motor.feet).grown(reach));
        motor.sensors_in(&region, |part| {
            if part.marks.ladder && count < near.len() {
                near[count] = world.collider_at(part.id.slot);
                count += 1;
            }
        });
        let lines = (count > 0).then(|| near.map(|collider| LadderLine::of(motor, collider)));
        lines.into_iter().flatten().flatten().map(LadderView)
    }

    /// The ladder that the body is on.
    pub fn held_ladder(&mut self) -> Option<LadderView> {
        let Mode::Ladder(on_ladder) = &mut self.raw.motion.mode else {
            return None;
        };
        let line = LadderLine::of(&mut self.raw.motor, on_ladder.collider)?;
        on_ladder.collider = line.collider;
        Some(LadderView(line))
    }

    /// Takes hold of a ladder, which carries the body and lets it through the floors that it crosses.
    /// In 3D, the stick as it is now goes on meaning up, or down, until it changes.
    pub fn grab_ladder(&mut self, ladder: &LadderView, is_going_up: bool) {
        let phase = if self.is_2d() {
            LadderPhase::Climbing
        } else {
            LadderPhase::Latched {
                stick: self.stick().to_array(),
                way: if is_going_up { 1.0 } else { -1.0 },
            }
        };
        let collider = ladder.0.collider;
        self.grab(Mode::Ladder(OnLadder { collider, phase }));
        ladder.0.open_floors(&mut self.raw.motor);
    }

    /// How fast the stick asks to go up the ladder that the body is on, from -1 to 1.
    pub fn ladder_stick(&mut self) -> f64 {
        let wish = self.raw.wish;
        if let Mode::Ladder(OnLadder { phase, .. }) = &mut self.raw.motion.mode {
            match *phase {
                LadderPhase::Latched { stick, way } if wish.is_held_toward(stick) => {
                    return way * wish.strength
                }
                _ => *phase = LadderPhase::Climbing,
            }
        }
        wish.stick.y
    }

    /// Where the body would stand on leaving a ladder's top.
    pub fn ladder_exit(&mut self, ladder: &LadderView) -> Option<Vec3> {
        ladder.0.exit(&mut self.raw.motor, self.raw.motion.facing)
    }

    /// Whether the body could get onto a ladder from here, and go `distance` down it without landing.
    pub fn can_descend(&mut self, ladder: &LadderView, distance: f64) -> bool {
        let (LadderView(line), feet) = (ladder, self.feet());
        self.reach(distance).is_some_and(|distance| {
            self.raw.motor.what_if(feet, |motor| {
                line.open_floors(motor);
                motor.can_descend(line.column_at(feet.y), -line.up * distance)
            })
        })
    }

    /// Whether the body is in a floor that its ladder leads through. It should not let go there.
    pub fn is_inside_floor(&mut self) -> bool {
        self.raw.motor.is_inside_floor()
    }

    /// Starts crossing from the ladder to its exit, at `speed` or [`Self::settling_speed`] if that
    /// is more. The move is not updated until the body stands there.
    pub fn step_off_ladder(&mut self, exit: Vec3, speed: f64) {
        let left = self.speed(exit - self.feet()).map(horizontal);
        let both = left.zip(self.speed(Vec3::X * speed));
        if let (Some((left, speed)), Mode::Ladder(on_ladder)) = (both, &mut self.raw.motion.mode) {
            on_ladder.phase = LadderPhase::SteppingOff {
                left,
                speed: speed.x,
            };
        }
    }

    /// How fast a body of this size is brought into place on a hold.
    pub fn settling_speed(&self) -> f64 {
        self.raw.settling_speed()
    }

    /// Asks or does something as if the body stood at its full height, where it has room to.
    #[inline]
    pub fn as_if_standing<T>(&mut self, act: impl FnOnce(&mut Self) -> T) -> T {
        let now = self.raw.motor.hull;
        let has_stood = now != self.standing && self.raw.motor.try_hull(self.standing);
        let answer = act(self);
        if has_stood {
            self.raw.motor.try_hull(now);
        }
        answer
    }

    /// For [`Move::catches`](super::Move::catches): puts the body at each place along its way in
    /// this tick, and leaves it at the first where `grabs` is true.
    pub fn retrace(&mut self, mut grabs: impl FnMut(&mut Self) -> bool) -> bool {
        let (start, end) = (self.came_from, self.feet());
        let places = (start.distance(end) / (0.5 * self.radius()))
            .ceil()
            .min(MOST_PLACES);
        for place in 1..places as u32 {
            self.raw.motor.feet = start.lerp(end, f64::from(place) / places);
            if self.raw.motor.fits(self.feet()) && grabs(self) {
                return true;
            }
        }
        self.raw.motor.feet = end;
        false
    }

    /// For a body that leaves its ladder. One that is in a floor is got out of it in the next tick.
    pub(super) fn leave_floors(&mut self) {
        self.raw.motion.was_placed |= self.raw.motor.is_inside_floor();
        self.raw.motor.close_floors();
    }
}

impl RawTick<'_> {
    pub(super) fn go_on_stepping_off(&mut self, collider: NodeId, left: Vec3, speed: f64) {
        let on_ladder = |phase| Mode::Ladder(OnLadder { collider, phase });
        let travel = left.clamp_length_max(self.settling_speed().max(speed) * self.dt);
        if self.motor.is_inside_floor() {
            // A moving floor has come over the exit.
            self.motion.mode = on_ladder(LadderPhase::Climbing);
            return;
        }
        self.motor.close_floors();
        self.motor.move_and_slide(travel);
        self.motion.climb_rate = 1.0;
        self.motion.mode = on_ladder(LadderPhase::SteppingOff {
            left: left - travel,
            speed,
        });
        if travel == left {
            self.step_onto_ledge();
        }
    }
}

impl OnLadder {
    /// False where the ladder has gone, or is one no more.
    pub(in crate::rules) fn open_floors(&self, motor: &mut Motor) -> bool {
        let Some(ladder) = LadderLine::of(motor, self.collider) else {
            return false;
        };
        ladder.open_floors(motor);
        motor.keep_entered_floors_open();
        true
    }
}
