use super::{motion::Surface, push_off::PushOff, tick::Tick, AddOn, Mode, Rules};
use crate::{
    math::{horizontal, limited, stored, Vec2, Vec3},
    motor::{Contact, Motor},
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

/// A climber is drawn back to a surface that has curved away by this much, in metres.
const REACH: f64 = 0.06;
/// A surface this near is held.
const GRIP: f64 = 0.01;
/// The share of a mantle's time spent rising; the rest goes forward.
const RISING_SHARE: f64 = 0.65;

/// Climbs and hangs on surfaces marked [`Climbable`](crate::Climbable), and pulls up onto ledges.
///
/// Put it beside [`PlayerMovement`](super::PlayerMovement).
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f005")]
#[visit(optional)]
#[non_exhaustive]
pub struct WallClimber {
    /// Speed along the surface at full stick, in metres a second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub climb_speed: InheritableVariable<f32>,
    /// The furthest that a surface may lean out and be climbed, in degrees.
    #[reflect(min_value = 0.0, max_value = 80.0, step = 1.0)]
    pub overhang_limit: InheritableVariable<f32>,
    /// How long pulling up onto a ledge takes, in seconds.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub mantle_time: InheritableVariable<f32>,
    /// How fast a jump leaves the wall, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub push_off_speed: InheritableVariable<f32>,
    /// The upward speed of that jump, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub push_off_lift: InheritableVariable<f32>,
    /// How long after a jump off nothing is grabbed, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub regrab_delay: InheritableVariable<f32>,
}

impl Default for WallClimber {
    fn default() -> Self {
        Self {
            climb_speed: 2.0.into(),
            overhang_limit: 30.0.into(),
            mantle_time: 0.6.into(),
            push_off_speed: 3.0.into(),
            push_off_lift: 5.0.into(),
            regrab_delay: 0.25.into(),
        }
    }
}

impl WallClimber {
    pub(super) fn rules(&self) -> WallRules {
        WallRules {
            climb_speed: limited(*self.climb_speed, 0.0, 100.0),
            // A wall built at exactly the limit is within it, however its rotation was rounded.
            least_normal_y: -(limited(*self.overhang_limit, 0.0, 80.0) + 0.05)
                .to_radians()
                .sin(),
            mantle_time: limited(*self.mantle_time, 0.05, 10.0),
            push_off: PushOff::new(
                *self.push_off_speed,
                *self.push_off_lift,
                *self.regrab_delay,
            ),
        }
    }
}

impl ScriptTrait for WallClimber {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        AddOn::WallClimber.report_fault(ctx);
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct WallRules {
    pub climb_speed: f64,
    pub least_normal_y: f64,
    pub mantle_time: f64,
    push_off: PushOff,
}

/// A pull up onto a ledge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mantle {
    pub collider: Handle<Node>,
    #[serde(with = "stored")]
    travel: Vec3,
    /// From 0 to 1.
    progress: f64,
}

impl Mantle {
    fn offset_at(&self, progress: f64) -> Vec3 {
        let risen = (progress / RISING_SHARE).min(1.0);
        let forward = ((progress - RISING_SHARE) / (1.0 - RISING_SHARE)).max(0.0);
        (self.travel * forward).with_y(self.travel.y * risen * risen * (3.0 - 2.0 * risen))
    }
}

/// The climber's right and up on a surface.
fn axes_on(normal: Vec3) -> (Vec3, Vec3) {
    let right = Vec3::Y.cross(normal).normalize_or(Vec3::X);
    (right, normal.cross(right))
}

/// A move to the climber's right and up on a hold, in the world.
fn along(hold: &Contact, step: Vec2) -> Vec3 {
    let (right, up) = axes_on(hold.normal);
    right * step.x + up * step.y
}

impl WallRules {
    /// Returns whether it has made this tick's move.
    pub(super) fn tick(&self, tick: &mut Tick, rules: &Rules) -> bool {
        match tick.motion.mode {
            Mode::Mantle(mantle) => self.pull_up(tick, mantle),
            Mode::Climb(surface) if tick.wants_jump() => {
                self.push_off.jump(tick, surface.normal);
                return false;
            }
            Mode::Climb(surface) => match self.hold(&mut tick.motor, REACH, surface.normal) {
                Some(hold) => self.climb(tick, hold, rules),
                None => {
                    tick.take_off();
                    return false;
                }
            },
            _ => return self.try_grab(tick, rules),
        }
        true
    }

    fn try_grab(&self, tick: &mut Tick, rules: &Rules) -> bool {
        // A jump that is just starting is not cut short by the wall beside it.
        if !tick.may_grab() || tick.wish.strength == 0.0 || tick.wants_jump() && tick.has_footing()
        {
            return false;
        }
        let Some(hold) = self.hold(&mut tick.motor, GRIP, -tick.wish.direction) else {
            return false;
        };
        let is_step =
            hold.point.y - tick.motor.feet.y < tick.motor.footing.step_height && !hold.on_face;
        if is_step
            || !tick
                .wish
                .pushes(-horizontal(hold.normal).normalize_or_zero())
        {
            return false;
        }
        if self.has_handhold(&mut tick.motor) {
            tick.grab(Mode::Climb(Surface {
                collider: tick.motor.collider_of(hold.part),
                normal: hold.normal,
            }));
            self.climb(tick, hold, rules);
            return true;
        }
        self.start_mantle(tick, &hold)
    }

    /// The nearest surface within `reach` that can be climbed; of several, the one most like `normal`.
    fn hold(&self, motor: &mut Motor, reach: f64, normal: Vec3) -> Option<Contact> {
        let rank =
            |contact: &Contact| contact.clearance.max(0.0) - 1e-3 * contact.normal.dot(normal);
        self.holds(motor, reach)
            .min_by(|a, b| rank(a).total_cmp(&rank(b)))
    }

    fn holds<'a>(&self, motor: &'a mut Motor, reach: f64) -> impl Iterator<Item = Contact> + 'a {
        let leans = self.least_normal_y..=motor.footing.least_normal_y;
        motor
            .contacts(reach)
            .iter()
            .copied()
            .filter(move |contact| contact.is_climbable && leans.contains(&contact.normal.y))
    }

    /// The climbable point nearest to the hands, and whether it is on top of the wall.
    fn by_hands(motor: &mut Motor) -> Option<(Vec3, bool)> {
        let hull = motor.hull;
        let hands = motor.feet + Vec3::Y * (hull.height - 1.3 * hull.radius);
        let nearest = motor.nearest_climbable(hands, hull.radius + 0.6 * hull.height)?;
        Some((nearest.point, motor.footing.is_walkable(nearest.normal)))
    }

    fn has_handhold(&self, motor: &mut Motor) -> bool {
        Self::by_hands(motor).is_some_and(|(_, is_over_top)| !is_over_top)
    }

    fn climb(&self, tick: &mut Tick, mut hold: Contact, rules: &Rules) {
        let (stick, start) = (tick.wish.stick, tick.motor.feet);
        let distance = self.climb_speed * tick.dt;
        let strides = (distance * tick.wish.strength / tick.motor.hull.stride())
            .ceil()
            .clamp(1.0, 256.0);
        for _ in 0..strides as u32 {
            let step = stick * (distance / strides);
            let (from, first_hold) = (tick.motor.feet, hold);
            hold = self.hold_in_the_way(&mut tick.motor, hold, stick);
            let mut next = self.step(&mut tick.motor, &hold, step);
            if next.is_none() && step.y != 0.0 {
                next = (step.x != 0.0)
                    .then(|| self.step(&mut tick.motor, &hold, step.with_x(0.0)))
                    .flatten();
                if next.is_none() && step.y < 0.0 {
                    let ground = tick.motor.ground_here();
                    return tick.climb_off(ground);
                }
                if next.is_none() && self.start_mantle(tick, &hold) {
                    return;
                }
                next = next.or_else(|| self.step(&mut tick.motor, &hold, step.with_y(0.0)));
            }
            let is_backward = (tick.motor.feet - from).dot(along(&hold, step)) < 0.0;
            hold = next.unwrap_or(hold);
            let is_new_hold = hold.normal.dot(first_hold.normal) < 0.999;
            if is_backward || is_new_hold && self.leads_back(&mut tick.motor, hold, step, from) {
                (tick.motor.feet, hold) = (from, first_hold);
            }
        }
        tick.motion.mode = Mode::Climb(Surface {
            collider: tick.motor.collider_of(hold.part),
            normal: hold.normal,
        });
        tick.face_hold(hold.normal, rules);
        if tick.wish.strength > 0.0 && distance > 0.0 {
            let share = (tick.motor.feet.distance(start) / distance).min(1.0);
            tick.motion.climb_rate = if stick.y < 0.0 { -share } else { share };
        }
        if stick.y < 0.0 || tick.wish.strength == 0.0 {
            if let Some(ground) = tick.motor.ground_here().filter(|ground| !ground.is_wedged) {
                tick.climb_off(Some(ground));
            }
        }
    }

    /// In an inside corner the climber changes to the wall that is in its way.
    fn hold_in_the_way(&self, motor: &mut Motor, hold: Contact, stick: Vec2) -> Contact {
        let way = along(&hold, stick);
        let opposition = |other: &Contact| other.normal.dot(way);
        let in_the_way = self
            .holds(motor, 0.0)
            .filter(|other| opposition(other) < -0.01);
        in_the_way
            .min_by(|a, b| opposition(a).total_cmp(&opposition(b)))
            .unwrap_or(hold)
    }

    /// Whether the same step, taken a few times from a new hold, would only undo the one that came
    /// `from` the last.
    fn leads_back(&self, motor: &mut Motor, mut hold: Contact, step: Vec2, from: Vec3) -> bool {
        let near = 0.3 * motor.feet.distance(from);
        motor.imagine(motor.feet, |motor| {
            (0..3).any(|_| {
                hold = self.hold_in_the_way(motor, hold, step.normalize_or_zero());
                hold = self.step(motor, &hold, step).unwrap_or(hold);
                motor.feet.distance(from) < near
            })
        })
    }

    /// Moves along the surface and back against it. Where that leaves no hold, it stays put.
    fn step(&self, motor: &mut Motor, hold: &Contact, step: Vec2) -> Option<Contact> {
        let start = motor.feet;
        let (right, up) = axes_on(hold.normal);
        if step.x != 0.0 {
            motor.shift_level(right * step.x);
        }
        if step.y > 0.0 {
            motor.shift(up * step.y);
        } else if step.y < 0.0 {
            motor.fly(up * step.y);
        }
        let next = self.hold(motor, REACH, hold.normal).and_then(|near| {
            // Hanging, it is not drawn in the last of the way: another surface may turn that into a creep.
            if near.is_touching() || step == Vec2::ZERO && near.clearance < GRIP {
                return Some(near);
            }
            let outward = horizontal(near.normal);
            motor.shift_level(outward * (-near.clearance / outward.length_squared()));
            self.hold(motor, GRIP, near.normal)
        });
        let next = next.filter(|_| step.y < 0.0 || step == Vec2::ZERO || self.has_handhold(motor));
        // Being drawn back further than it went would shake the body.
        let is_backward = (motor.feet - start).dot(along(hold, step)) < 0.0;
        if next.is_none() || is_backward {
            motor.feet = start;
        }
        if is_backward {
            next.and(Some(*hold))
        } else {
            next
        }
    }

    /// Returns false where there is no ledge, or no room on it.
    fn start_mantle(&self, tick: &mut Tick, hold: &Contact) -> bool {
        let motor = &mut tick.motor;
        let (feet, radius) = (motor.feet, motor.hull.radius);
        let inward = -horizontal(hold.normal).normalize_or_zero();
        let edges = Self::by_hands(motor)
            .map(|(point, _)| point)
            .into_iter()
            .chain([hold.point]);
        let mut places = edges
            .flat_map(|edge| [1.0, 0.5, 0.1, 2.0].map(|inset| edge + inward * (inset * radius)));
        let ledge = places.find_map(|place| {
            let ledge = motor.ledge(feet, place + Vec3::Y * (2.0 * radius), 3.0 * radius)?;
            (ledge.y > feet.y && motor.is_path_clear(feet, feet.with_y(ledge.y))).then_some(ledge)
        });
        let Some(ledge) = ledge else { return false };
        let collider = motor.collider_of(hold.part);
        tick.grab(Mode::Mantle(Mantle {
            collider,
            travel: ledge - feet,
            progress: 0.0,
        }));
        true
    }

    fn pull_up(&self, tick: &mut Tick, mantle: Mantle) {
        let progress = (mantle.progress + tick.dt / self.mantle_time).min(1.0);
        let travel = mantle.offset_at(progress) - mantle.offset_at(mantle.progress);
        tick.motor.shift(Vec3::Y * travel.y);
        tick.motor.shift(horizontal(travel));
        tick.motion.mode = Mode::Mantle(Mantle { progress, ..mantle });
        tick.turn_toward(
            horizontal(mantle.travel).normalize_or_zero(),
            std::f64::consts::TAU,
        );
        if progress > 1.0 - 1e-6 {
            tick.step_onto_ledge();
        }
    }
}
