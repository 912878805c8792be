//! Running, falling and sliding, as all three movers do them.

use super::{jump::JumpArc, state::TouchedSurface, tick::RawTick, Event, Mode};
use crate::{
    math::{horizontal, Vec3},
    motor::{Contact, Ground},
    portable::exp,
    tolerance::{CEILING, NEAR, PAST_DIAGONAL, TOUCH},
};

/// A run-out slower than this, in metres a second, is over.
const RUN_OUT_END: f64 = 1.0;
/// The share of its speed that a run-out loses each second, where a script has no field for it.
pub(super) const SLIDE_DECAY: f64 = 3.0;

impl RawTick<'_> {
    /// Makes the tick's move: `own` is the horizontal part that the character asks for.
    #[inline(always)]
    pub(super) fn travel(&mut self, own: Vec3, arc: &JumpArc, slide_decay: f64) {
        match self.motion.mode {
            Mode::Ground(ground) => self.travel_on_ground(own, ground, slide_decay),
            Mode::Slide(surface) => {
                // The stick steers across the slope, never up or down it.
                let downhill = horizontal(surface.normal).normalize_or_zero();
                let across = own.reject_from_normalized(downhill);
                // Pushing mostly up the slope steers nowhere, or a body in a gully would shake.
                let is_uphill = own.dot(downhill) < -PAST_DIAGONAL * across.length();
                let lean = (-own.dot(downhill)).max(0.0);
                self.travel_in_air(if is_uphill { Vec3::ZERO } else { across }, lean, arc);
            }
            _ => self.travel_in_air(own, 0.0, arc),
        }
    }

    /// Moves the walk cycle on by a distance, for a character that has no clips to time it by.
    pub(super) fn advance_walk_cycle(&mut self, distance: f64) {
        if self.motion.mode.is_grounded() {
            let moved = distance
                .abs()
                .min((self.motor.feet.x - self.motion.feet.x - self.carry.x).abs());
            self.motion.phase =
                (self.motion.phase + moved / (2.0 * self.motor.hull.height)).fract();
        }
    }

    #[inline(always)]
    fn travel_on_ground(&mut self, mut travel: Vec3, ground: Ground, slide_decay: f64) {
        self.motor.is_idle = travel == Vec3::ZERO;
        if self.slip_time > 0.0 {
            travel = self.slip(travel);
        }
        travel += self.belt * self.dt;
        let coasting = horizontal(self.motion.momentum);
        if coasting != Vec3::ZERO {
            let kept = exp(-slide_decay * self.dt);
            travel += coasting
                * if slide_decay > 0.0 {
                    (1.0 - kept) / slide_decay
                } else {
                    self.dt
                };
            self.motion.momentum = coasting * kept;
        }
        self.effort = travel * self.dt.recip();
        let start = self.motor.feet;
        let ground = self.motor.walk(travel, ground);
        if coasting != Vec3::ZERO {
            if self.motor.feet == start {
                self.motion.momentum = Vec3::ZERO;
            }
            self.stop_against_walls();
            self.end_slow_run_out();
        }
        if self.slip_time > 0.0 {
            self.stop_slip_against_walls(start);
        }
        match ground {
            Some(ground) => self.motion.mode = Mode::Ground(ground),
            None => self.let_go(),
        }
    }

    /// `lean` is how far the stick would take a sliding body toward its slope.
    fn travel_in_air(&mut self, own: Vec3, lean: f64, arc: &JumpArc) {
        let released_base = match self.motion.mode {
            Mode::Jump { base_speed } if !self.motion.jump.is_held() => Some(base_speed),
            _ => None,
        };
        let (rise, vertical_speed) = arc.advance(self.motion.momentum.y, self.dt, released_base);
        self.motion.momentum.y = vertical_speed;
        let travel = (own + self.motion.momentum * self.dt).with_y(rise) - self.double_counted;
        self.effort = horizontal(travel) * self.dt.recip();
        let flight = self.motor.fly(travel);

        if let Some(ground) = flight.ground {
            return self.land(ground);
        }
        if flight.has_hit_ceiling && vertical_speed > 0.0 {
            self.motion.momentum.y = 0.0;
            self.outcome.events.push(Event::HeadBumped);
        }
        if lean > 0.0 {
            self.motor.lean_on_slope(lean);
        }
        let was_sliding = matches!(self.motion.mode, Mode::Slide(_));
        // Brushing past an edge starts no slide, but one goes on over the edges and curves of a slope.
        let slope = self
            .motor
            .steep_slope(if was_sliding { NEAR } else { TOUCH })
            .filter(|slope| was_sliding || slope.on_face && vertical_speed <= 0.0);
        match slope {
            Some(slope) => self.slide_on(&slope),
            None => {
                self.stop_against_walls();
                if was_sliding {
                    self.let_go();
                }
            }
        }
    }

    fn land(&mut self, ground: Ground) {
        let speed = (-self.motion.momentum.y).max(0.0) as f32;
        self.outcome.events.push(Event::Landed { speed });
        self.motion.has_slid &= !ground.is_wedged;
        self.motion.momentum = if self.motion.has_slid {
            horizontal(self.motion.momentum)
        } else {
            Vec3::ZERO
        };
        self.motion.mode = Mode::Ground(ground);
        self.end_slow_run_out();
    }

    fn end_slow_run_out(&mut self) {
        if self.motion.momentum.length_squared() <= RUN_OUT_END * RUN_OUT_END {
            (self.motion.momentum, self.motion.has_slid) = (Vec3::ZERO, false);
        }
    }

    fn slide_on(&mut self, slope: &Contact) {
        if self.motion.mode.carrier().is_none() {
            // From here the slope carries the body, so its speed is relative to the slope's.
            let solid = self.motor.world.at(slope.part.slot);
            self.motion.momentum -= self.motor.carry_of(solid, self.motor.feet) / self.dt;
        }
        let mut along = self.motor.deflected(self.motion.momentum);
        if along.y > self.motion.momentum.y.max(0.0) {
            // Speed into the slope is lost; it is not turned into height.
            self.stop_against(slope.normal);
            along = self.motor.deflected(self.motion.momentum);
        }
        self.motion.momentum = along.with_y(along.y.min(0.0));
        self.motion.has_slid = true;
        self.motion.mode = Mode::Slide(TouchedSurface {
            collider: self.motor.collider_of(slope.part),
            normal: slope.normal,
        });
    }

    fn stop_against_walls(&mut self) {
        for index in 0..self.motor.blockers().len() {
            let normal = self.motor.blockers()[index].normal;
            if normal.y >= CEILING && !self.motor.footing.is_walkable(normal) {
                self.stop_against(normal);
            }
        }
    }

    fn stop_against(&mut self, normal: Vec3) {
        let outward = horizontal(normal).normalize_or_zero();
        self.motion.momentum -= outward * outward.dot(self.motion.momentum).min(0.0);
    }
}
