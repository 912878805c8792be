//! Climbing ladders, in 2D and 3D, through the floors that they cross.

use super::{push_off::PushOff, LadderLine};
use crate::{
    math::{horizontal, limited, Vec3},
    motor::{Motor, HIGHEST_LIFT},
    rules::{
        state::{LadderPhase, OnLadder},
        tick::RawTick,
        Flow, Mode, Move, MoveKind, MovementState, Tick,
    },
    tolerance::{FIRM_PUSH, NO_DISTANCE, POINTING, ROUNDING, ROUNDING_32},
    world::NodeId,
};
use serde::Deserialize;

/// A ladder this near, in metres, is in reach in 3D; in 2D, one this far under the feet.
const REACH: f64 = 0.12;
/// A ladder with less than this left to climb, in metres, is not worth grabbing.
const LEAST_CLIMB: f64 = 0.05;
/// The most places along one tick's way at which a ladder is reached for.
const MOST_PLACES: f64 = 1024.0;
/// The hands' height, as a share of the body's. A climber falls once they pass the ladder's foot.
const HANDS: f64 = 0.75;

/// The fields of a `LadderClimber`, which describes each.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default)]
pub struct LadderSettings {
    pub climb_speed: f32,
    pub push_off_speed: f32,
    pub push_off_lift: f32,
    pub regrab_delay: f32,
}

impl Default for LadderSettings {
    fn default() -> Self {
        Self {
            climb_speed: 3.0,
            push_off_speed: 3.0,
            push_off_lift: 5.0,
            regrab_delay: 0.25,
        }
    }
}

impl LadderSettings {
    #[inline]
    pub fn rules(&self) -> LadderRules {
        LadderRules {
            climb_speed: limited(self.climb_speed, 0.0, 100.0),
            push_off: PushOff::new(self.push_off_speed, self.push_off_lift, self.regrab_delay),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct LadderRules {
    pub climb_speed: f64,
    push_off: PushOff,
}

impl Move for LadderRules {
    const NAME: &'static str = "ladder";
    const KIND: MoveKind = MoveKind::Holds;
    const PRIORITY: i32 = 400;
    type State = ();

    fn wants_to_start(&self, _: &mut (), tick: &mut Tick) -> bool {
        as_climber(tick, |tick| self.try_grab(tick))
    }

    fn update(&self, _: &mut (), tick: &mut Tick) -> Flow {
        if self.tick(&mut tick.raw) {
            Flow::Continue
        } else {
            Flow::HandBack
        }
    }

    fn catches(&self, _: &mut (), tick: &mut Tick, from: Vec3) -> bool {
        as_climber(tick, |tick| self.grab_on_the_way(tick, from))
    }
}

/// Returns whether `reach` has grabbed a ladder. A crouched body stands up to climb, which moves a
/// ladder's exit, so it reaches with the height that it will have.
#[inline]
fn as_climber(tick: &mut Tick, reach: impl FnOnce(&mut RawTick)) -> bool {
    let (standing, raw) = (tick.standing, &mut tick.raw);
    let now = raw.motor.hull;
    let has_stood = now != standing && raw.motor.try_hull(standing);
    reach(raw);
    if has_stood {
        raw.motor.try_hull(now);
    }
    matches!(raw.motion.mode, Mode::Ladder(_))
}

impl LadderRules {
    /// Returns whether it has made this tick's move.
    fn tick(&self, tick: &mut RawTick) -> bool {
        let Mode::Ladder(on_ladder) = tick.motion.mode else {
            return false;
        };
        let ladder = LadderLine::of(&mut tick.motor, on_ladder.collider);
        match (ladder, on_ladder.phase) {
            (None, _) => {
                tick.take_off();
                tick.motion.was_placed = true;
            }
            (_, LadderPhase::SteppingOff { left }) => self.step_off(tick, on_ladder.collider, left),
            (Some(ladder), _) if tick.wants_jump() && !tick.motor.is_inside_floor() => {
                tick.motor.close_floors();
                self.jump_off(tick, &ladder);
                return false;
            }
            (Some(ladder), phase) => {
                self.climb(tick, &ladder, phase);
                if !tick.motor.hull.is_2d {
                    tick.face_wall(ladder.front);
                }
            }
        }
        true
    }

    /// How fast the body is brought to a ladder's middle, and off its top, in metres a second.
    fn crossing_speed(&self, tick: &RawTick) -> f64 {
        tick.settling_speed().max(self.climb_speed)
    }

    /// A body that has come from `start` in this tick may have crossed all the places from which a
    /// ladder is grabbed. It is taken back to the first.
    #[inline]
    fn grab_on_the_way(&self, tick: &mut RawTick, start: Vec3) {
        let (end, hull) = (tick.motor.feet, tick.motor.hull);
        if start.distance_squared(end) <= hull.radius * hull.radius {
            return;
        }
        let mut is_ladder_near = false;
        let way = hull.bounds(start).swept(end - start).grown(REACH);
        tick.motor
            .sensors_in(&way, |part| is_ladder_near |= part.marks.ladder);
        let places = (start.distance(end) / (0.5 * hull.radius))
            .ceil()
            .min(MOST_PLACES);
        for place in (1..places as u32).filter(|_| is_ladder_near) {
            tick.motor.feet = start.lerp(end, f64::from(place) / places);
            if tick.motor.fits(tick.motor.feet) {
                self.try_grab(tick);
            }
            if matches!(tick.motion.mode, Mode::Ladder(_)) {
                return;
            }
        }
        tick.motor.feet = end;
    }

    fn try_grab(&self, tick: &mut RawTick) {
        let (hull, feet, wish) = (tick.motor.hull, tick.motor.feet, tick.wish);
        let is_asked = if hull.is_2d {
            wish.stick.y.abs() > POINTING
        } else {
            wish.strength > FIRM_PUSH
        };
        if !is_asked
            || !tick.may_grab()
            || matches!(tick.motion.mode, Mode::Mantle(_))
            || tick.wants_jump() && tick.has_footing()
        {
            return;
        }
        let world = tick.motor.world;
        let mut near = [NodeId::NONE; 4];
        let mut count = 0;
        tick.motor
            .sensors_in(&hull.bounds(feet).grown(REACH + hull.radius), |part| {
                if part.marks.ladder && count < near.len() {
                    near[count] = world.collider_at(part.id.slot);
                    count += 1;
                }
            });
        for &collider in &near[..count] {
            let Some(ladder) = LadderLine::of(&mut tick.motor, collider) else {
                continue;
            };
            if let Some(way) = self
                .way_on(tick, &ladder)
                // A swimmer who wants to go down dives.
                .filter(|way| *way > 0.0 || tick.motion.state() != MovementState::Swimming)
                .filter(|way| self.can_go(tick, &ladder, *way))
            {
                let phase = if hull.is_2d {
                    LadderPhase::Climbing
                } else {
                    LadderPhase::Latched {
                        stick: wish.stick.to_array(),
                        way,
                    }
                };
                tick.grab(Mode::Ladder(OnLadder {
                    collider: ladder.collider,
                    phase,
                }));
                return ladder.open_floors(&mut tick.motor);
            }
        }
    }

    /// The way, up (1) or down (-1), that the stick asks to take this ladder from here.
    fn way_on(&self, tick: &RawTick, ladder: &LadderLine) -> Option<f64> {
        let (hull, feet) = (tick.motor.hull, tick.motor.feet);
        if feet.y + hull.height < ladder.bottom
            || feet.y > ladder.top + REACH + tick.motor.footing.step_height
        {
            return None;
        }
        let offset = feet - ladder.column_at(feet.y);
        if hull.is_2d {
            return (offset.x.abs() < ladder.half_width + hull.radius)
                .then(|| tick.wish.stick.y.signum());
        }
        if offset.reject_from_normalized(ladder.front).length()
            > ladder.half_width + 0.5 * hull.radius
        {
            return None;
        }
        // Zero where a climber is; the ladder itself is behind that.
        let depth = -offset.dot(ladder.front);
        let through = ladder.stand_off + ladder.half_depth;
        // On a climbable wall the ladder must be reached before the wall is.
        if (-REACH..=through).contains(&depth) && tick.wish.pushes(-ladder.front) {
            return Some(1.0);
        }
        let is_at_top = tick.motion.mode.is_grounded()
            && feet.y > ladder.top - hull.height
            && feet.y > ladder.bottom + 0.5 * hull.height;
        (is_at_top && (0.0..=through + REACH).contains(&depth) && tick.wish.pushes(ladder.front))
            .then_some(-1.0)
    }

    fn can_go(&self, tick: &mut RawTick, ladder: &LadderLine, way: f64) -> bool {
        let (feet, is_grounded) = (tick.motor.feet, tick.motion.mode.is_grounded());
        // On uneven ground, either end of a climb is a little off from where the body then stands.
        let slack = if tick.has_footing() {
            HIGHEST_LIFT * tick.motor.hull.radius
        } else {
            0.0
        };
        if way > 0.0 {
            let exit = ladder.exit(&mut tick.motor, tick.motion.facing);
            let limit = exit.map_or(
                if is_grounded {
                    ladder.free_top(&tick.motor)
                } else {
                    ladder.top
                },
                |exit| exit.y,
            );
            return feet.y < limit - LEAST_CLIMB - exit.map_or(0.0, |_| slack);
        }
        ladder.open_floors(&mut tick.motor);
        let column = ladder.column_at(feet.y);
        let is_open = tick
            .motor
            .can_descend(column, -ladder.up * (LEAST_CLIMB + slack));
        tick.motor.close_floors();
        is_open && feet.y + HANDS * tick.motor.hull.height > ladder.bottom + LEAST_CLIMB
    }

    fn jump_off(&self, tick: &mut RawTick, ladder: &LadderLine) {
        if !tick.motor.hull.is_2d {
            return self.push_off.jump(tick, ladder.front);
        }
        let is_drop = tick.wish.stick.y < -POINTING;
        self.push_off
            .leave(tick, Vec3::Y * if is_drop { 0.0 } else { tick.arc.speed });
    }

    fn climb(&self, tick: &mut RawTick, ladder: &LadderLine, mut phase: LadderPhase) {
        let amount = match phase {
            LadderPhase::Latched { stick, way } if tick.wish.is_held_toward(stick) => {
                way * tick.wish.strength
            }
            _ => {
                phase = LadderPhase::Climbing;
                tick.wish.stick.y
            }
        };
        tick.motion.mode = Mode::Ladder(OnLadder {
            collider: ladder.collider,
            phase,
        });
        let start = tick.motor.feet;
        let off_centre = ladder.column_at(start.y) - start;
        if off_centre.length_squared() > NO_DISTANCE * NO_DISTANCE {
            let travel = off_centre.clamp_length_max(self.crossing_speed(tick) * tick.dt);
            tick.motor.move_level(travel);
        }
        let centred = tick.motor.feet;
        let reach = self.climb_speed * tick.dt;
        if amount > 0.0 {
            self.go_up(tick, ladder, amount * reach);
        } else if amount < 0.0
            && centred.distance(start) < 0.5 * self.crossing_speed(tick) * tick.dt
        {
            // From the top, the ledge is in the way until the body is over the ladder.
            self.go_down(tick, ladder, -amount * reach);
        }
        if reach > 0.0 {
            tick.motion.climb_rate = (tick.motor.feet - centred).dot(ladder.up) / reach;
        }
    }

    fn go_up(&self, tick: &mut RawTick, ladder: &LadderLine, distance: f64) {
        let is_near_top =
            tick.motor.feet.y + distance > ladder.top - tick.motor.hull.height - LEAST_CLIMB;
        let exit = is_near_top
            .then(|| ladder.exit(&mut tick.motor, tick.motion.facing))
            .flatten();
        let limit = exit.map_or(ladder.free_top(&tick.motor), |exit| exit.y);
        let distance = distance.min((limit - tick.motor.feet.y) / ladder.up.y);
        if distance > ROUNDING {
            tick.motor.fly(ladder.up * distance);
        }
        if let Some(exit) = exit.filter(|exit| tick.motor.feet.y > exit.y - ROUNDING_32) {
            let phase = LadderPhase::SteppingOff {
                left: horizontal(exit - tick.motor.feet),
            };
            tick.motion.mode = Mode::Ladder(OnLadder {
                collider: ladder.collider,
                phase,
            });
        }
    }

    fn go_down(&self, tick: &mut RawTick, ladder: &LadderLine, distance: f64) {
        let ground = tick.motor.fly(ladder.up * -distance).ground;
        let is_past_foot = tick.motor.feet.y + HANDS * tick.motor.hull.height < ladder.bottom;
        if (ground.is_some() || is_past_foot) && !tick.motor.is_inside_floor() {
            tick.climb_off(ground);
            if tick.motor.hull.is_2d {
                // Nothing blocks a regrab: down grabs again only where a ladder goes on below.
                tick.motion.regrab_block = Default::default();
            }
        }
    }

    fn step_off(&self, tick: &mut RawTick, collider: NodeId, left: Vec3) {
        let travel = left.clamp_length_max(self.crossing_speed(tick) * tick.dt);
        if tick.motor.is_inside_floor() {
            // A moving floor has come over the exit.
            tick.motion.mode = Mode::Ladder(OnLadder {
                collider,
                phase: LadderPhase::Climbing,
            });
            return;
        }
        tick.motor.close_floors();
        tick.motor.move_and_slide(travel);
        tick.motion.climb_rate = 1.0;
        tick.motion.mode = Mode::Ladder(OnLadder {
            collider,
            phase: LadderPhase::SteppingOff {
                left: left - travel,
            },
        });
        if travel == left {
            tick.step_onto_ledge();
        }
    }
}

impl OnLadder {
    pub(crate) fn open_floors(&self, motor: &mut Motor) {
        if let Some(ladder) = LadderLine::of(motor, self.collider) {
            ladder.open_floors(motor);
            motor.keep_entered_floors_open();
        }
    }
}
