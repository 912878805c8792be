use super::{
    push_off::PushOff,
    tick::{Tick, FIRM_PUSH},
    AddOn, Mode, Rail, Rules,
};
use crate::{
    math::{horizontal, limited, stored, Vec3},
    motor::{Motor, HIGHEST_LIFT},
    physics::World,
    scripts::warn_of_values_out_of_range,
};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptTrait},
};
use serde::{Deserialize, Serialize};

/// How fast the body is brought to a ladder's middle, and off its top, in metres a second.
const CENTRING_SPEED: f64 = 4.0;
/// A ladder this near, in metres, is in reach in 3D; in 2D, one this far under the feet.
const REACH: f64 = 0.12;
/// A ladder with less than this left to climb, in metres, is not worth grabbing.
const LEAST_CLIMB: f64 = 0.05;
/// The hands' height, as a share of the body's. A climber falls once they pass the ladder's foot.
const HANDS: f64 = 0.75;

/// Climbs whatever is marked [`Ladder`](crate::Ladder), in 2D and 3D, through the floors that it crosses.
///
/// Put it beside [`PlayerMovement`](super::PlayerMovement) or [`Player2D`](super::Player2D).
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f006")]
#[visit(optional)]
#[non_exhaustive]
pub struct LadderClimber {
    /// Speed along the ladder at full stick, in metres a second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub climb_speed: InheritableVariable<f32>,
    /// How fast a jump leaves a 3D ladder, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub push_off_speed: InheritableVariable<f32>,
    /// The upward speed of that jump, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub push_off_lift: InheritableVariable<f32>,
    /// How long after a jump off nothing is grabbed, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub regrab_delay: InheritableVariable<f32>,
}

impl Default for LadderClimber {
    fn default() -> Self {
        Self {
            climb_speed: 3.0.into(),
            push_off_speed: 3.0.into(),
            push_off_lift: 5.0.into(),
            regrab_delay: 0.25.into(),
        }
    }
}

impl LadderClimber {
    pub(super) fn rules(&self) -> LadderRules {
        LadderRules {
            climb_speed: limited(*self.climb_speed, 0.0, 100.0),
            push_off: PushOff::new(
                *self.push_off_speed,
                *self.push_off_lift,
                *self.regrab_delay,
            ),
        }
    }
}

impl ScriptTrait for LadderClimber {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        AddOn::LadderClimber.report_fault(ctx);
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LadderRules {
    pub climb_speed: f64,
    push_off: PushOff,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct OnLadder {
    pub collider: Handle<Node>,
    phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Phase {
    /// The stick that got the body on is still held, and goes on meaning up (1) or down (-1).
    Latched {
        stick: [f64; 2],
        way: f64,
    },
    Climbing,
    /// Crossing to the ledge at the top.
    SteppingOff {
        #[serde(with = "stored")]
        left: Vec3,
    },
}

impl OnLadder {
    pub fn is_stepping_off(&self) -> bool {
        matches!(self.phase, Phase::SteppingOff { .. })
    }

    pub(super) fn open_floors(&self, motor: &mut Motor) {
        if let Some(rail) = Rail::of(motor, self.collider) {
            rail.open_floors(motor);
            motor.keep_entered_floors_open();
        }
    }
}

impl LadderRules {
    /// Returns whether it has made this tick's move.
    pub(super) fn tick(&self, tick: &mut Tick, rules: &Rules) -> bool {
        if !matches!(tick.motion.mode, Mode::Ladder(_)) {
            self.try_grab(tick);
        }
        let Mode::Ladder(on_ladder) = tick.motion.mode else {
            return false;
        };
        let rail = Rail::of(&mut tick.motor, on_ladder.collider);
        match (rail, on_ladder.phase) {
            (None, _) => {
                tick.take_off();
                tick.motion.was_placed = true;
            }
            (_, Phase::SteppingOff { left }) => self.step_off(tick, on_ladder.collider, left),
            (Some(rail), _) if tick.wants_jump() && !tick.motor.is_inside_floor() => {
                tick.motor.close_floors();
                self.jump_off(tick, &rail, rules);
                return false;
            }
            (Some(rail), phase) => {
                self.climb(tick, &rail, phase);
                if !tick.motor.hull.is_2d {
                    tick.face_hold(rail.front, rules);
                }
            }
        }
        true
    }

    fn try_grab(&self, tick: &mut Tick) {
        let (hull, feet, wish) = (tick.motor.hull, tick.motor.feet, tick.wish);
        let is_asked = if hull.is_2d {
            wish.stick.y.abs() > 0.5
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
        let mut near = [Handle::NONE; 4];
        let mut count = 0;
        tick.motor
            .sensors_in(&hull.bounds(feet).grown(REACH + hull.radius), |part| {
                if part.marks.ladder && count < near.len() {
                    near[count] = world.collider_at(part.id.slot);
                    count += 1;
                }
            });
        for &collider in &near[..count] {
            let Some(rail) = Rail::of(&mut tick.motor, collider) else {
                continue;
            };
            if let Some(way) = self
                .way_on(tick, &rail)
                .filter(|way| self.can_go(tick, &rail, *way))
            {
                let phase = if hull.is_2d {
                    Phase::Climbing
                } else {
                    Phase::Latched {
                        stick: wish.stick.to_array(),
                        way,
                    }
                };
                tick.grab(Mode::Ladder(OnLadder {
                    collider: rail.collider,
                    phase,
                }));
                return rail.open_floors(&mut tick.motor);
            }
        }
    }

    /// The way, up (1) or down (-1), that the stick asks to take this ladder from here.
    fn way_on(&self, tick: &Tick, rail: &Rail) -> Option<f64> {
        let (hull, feet) = (tick.motor.hull, tick.motor.feet);
        if feet.y + hull.height < rail.bottom
            || feet.y > rail.top + REACH + tick.motor.footing.step_height
        {
            return None;
        }
        let offset = feet - rail.column_at(feet.y);
        if hull.is_2d {
            return (offset.x.abs() < rail.half_width + hull.radius)
                .then(|| tick.wish.stick.y.signum());
        }
        if offset.reject_from_normalized(rail.front).length() > rail.half_width + 0.5 * hull.radius
        {
            return None;
        }
        // Zero where a climber is; the ladder itself is behind that.
        let depth = -offset.dot(rail.front);
        let through = rail.stand_off + rail.half_depth;
        // On a climbable wall the ladder must be reached before the wall is.
        if (-REACH..=through).contains(&depth) && tick.wish.pushes(-rail.front) {
            return Some(1.0);
        }
        let is_at_top = tick.motion.mode.is_grounded()
            && feet.y > rail.top - hull.height
            && feet.y > rail.bottom + 0.5 * hull.height;
        (is_at_top && (0.0..=through + REACH).contains(&depth) && tick.wish.pushes(rail.front))
            .then_some(-1.0)
    }

    fn can_go(&self, tick: &mut Tick, rail: &Rail, way: f64) -> bool {
        let (feet, is_grounded) = (tick.motor.feet, tick.motion.mode.is_grounded());
        // On uneven ground, either end of a climb is a little off from where the body then stands.
        let slack = if is_grounded {
            HIGHEST_LIFT * tick.motor.hull.radius
        } else {
            0.0
        };
        if way > 0.0 {
            let exit = rail.exit(&mut tick.motor, tick.motion.facing);
            let limit = exit.map_or(
                if is_grounded {
                    rail.free_top(&tick.motor)
                } else {
                    rail.top
                },
                |exit| exit.y,
            );
            return feet.y < limit - LEAST_CLIMB - exit.map_or(0.0, |_| slack);
        }
        rail.open_floors(&mut tick.motor);
        let column = rail.column_at(feet.y);
        let is_open = tick
            .motor
            .can_descend(column, -rail.up * (LEAST_CLIMB + slack));
        tick.motor.close_floors();
        is_open && feet.y + HANDS * tick.motor.hull.height > rail.bottom + LEAST_CLIMB
    }

    fn jump_off(&self, tick: &mut Tick, rail: &Rail, rules: &Rules) {
        if !tick.motor.hull.is_2d {
            return self.push_off.jump(tick, rail.front);
        }
        let is_drop = tick.wish.stick.y < -0.5;
        self.push_off.leave(
            tick,
            Vec3::Y * if is_drop { 0.0 } else { rules.gait.arc().speed },
        );
    }

    fn climb(&self, tick: &mut Tick, rail: &Rail, mut phase: Phase) {
        let amount = match phase {
            Phase::Latched { stick, way } if tick.wish.is_held_toward(stick) => {
                way * tick.wish.strength
            }
            _ => {
                phase = Phase::Climbing;
                tick.wish.stick.y
            }
        };
        tick.motion.mode = Mode::Ladder(OnLadder {
            collider: rail.collider,
            phase,
        });
        let start = tick.motor.feet;
        let off_centre = rail.column_at(start.y) - start;
        if off_centre.length_squared() > 1e-10 {
            let step = off_centre.clamp_length_max(CENTRING_SPEED * tick.dt);
            tick.motor.shift_level(step);
            // Kept from the middle, it does not grind against what is in the way.
            if (tick.motor.feet - start).dot(step) < 0.02 * step.length_squared() {
                tick.motor.feet = start;
            }
        }
        let centred = tick.motor.feet;
        let reach = self.climb_speed * tick.dt;
        if amount > 0.0 {
            self.go_up(tick, rail, amount * reach);
        } else if amount < 0.0 && centred.distance(start) < 0.5 * CENTRING_SPEED * tick.dt {
            // From the top, the ledge is in the way until the body is over the ladder.
            self.go_down(tick, rail, -amount * reach);
        }
        if reach > 0.0 {
            tick.motion.climb_rate = (tick.motor.feet - centred).dot(rail.up) / reach;
        }
    }

    fn go_up(&self, tick: &mut Tick, rail: &Rail, distance: f64) {
        let is_near_top =
            tick.motor.feet.y + distance > rail.top - tick.motor.hull.height - LEAST_CLIMB;
        let exit = is_near_top
            .then(|| rail.exit(&mut tick.motor, tick.motion.facing))
            .flatten();
        let limit = exit.map_or(rail.free_top(&tick.motor), |exit| exit.y);
        let distance = distance.min((limit - tick.motor.feet.y) / rail.up.y);
        if distance > 1e-9 {
            tick.motor.fly(rail.up * distance);
        }
        if let Some(exit) = exit.filter(|exit| tick.motor.feet.y > exit.y - 1e-6) {
            let phase = Phase::SteppingOff {
                left: horizontal(exit - tick.motor.feet),
            };
            tick.motion.mode = Mode::Ladder(OnLadder {
                collider: rail.collider,
                phase,
            });
        }
    }

    fn go_down(&self, tick: &mut Tick, rail: &Rail, distance: f64) {
        let start = tick.motor.feet;
        let ground = tick.motor.fly(rail.up * -distance).ground;
        let is_past_foot = tick.motor.feet.y + HANDS * tick.motor.hull.height < rail.bottom;
        if (ground.is_some() || is_past_foot) && !tick.motor.is_inside_floor() {
            tick.climb_off(ground);
            if tick.motor.hull.is_2d {
                // No hold-off: down grabs again only where a ladder goes on below.
                tick.motion.hold_off = Default::default();
            }
        } else if ground.is_some() && start.y - tick.motor.feet.y < World::SKIN {
            // Standing with its head in a floor, it stays on the ladder, and still.
            tick.motor.feet = start;
        }
    }

    fn step_off(&self, tick: &mut Tick, collider: Handle<Node>, left: Vec3) {
        let step = left.clamp_length_max(CENTRING_SPEED * tick.dt);
        if tick.motor.is_inside_floor() {
            // A moving floor has come over the exit.
            tick.motion.mode = Mode::Ladder(OnLadder {
                collider,
                phase: Phase::Climbing,
            });
            return;
        }
        tick.motor.close_floors();
        tick.motor.shift(step);
        tick.motion.climb_rate = 1.0;
        tick.motion.mode = Mode::Ladder(OnLadder {
            collider,
            phase: Phase::SteppingOff { left: left - step },
        });
        if step == left {
            tick.step_onto_ledge();
        }
    }
}
