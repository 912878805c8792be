//! Climbing and hanging on marked surfaces, and pulling up onto ledges.

use super::push_off::PushOff;
use crate::{
    math::{horizontal, limited, Vec2, Vec3},
    motor::{Contact, Motor},
    rules::{
        state::{Mantle, Surface},
        tick::RawTick,
        Flow, Mode, Move, MoveKind, Tick,
    },
    tolerance::{BEARING, HANDHOLD_BIAS, OVERHANG_LIMIT_DEGREES},
};
use serde::Deserialize;

/// A climber is drawn back to a surface that has curved away by this much, in metres.
const REACH: f64 = 0.06;
/// A surface this near is held.
const GRIP: f64 = 0.01;

/// The fields of a `WallClimber`, which describes each.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default)]
pub struct WallSettings {
    pub climb_speed: f32,
    pub overhang_limit: f32,
    pub mantle_time: f32,
    pub push_off_speed: f32,
    pub push_off_lift: f32,
    pub regrab_delay: f32,
}

impl Default for WallSettings {
    fn default() -> Self {
        Self {
            climb_speed: 2.0,
            overhang_limit: 30.0,
            mantle_time: 0.6,
            push_off_speed: 3.0,
            push_off_lift: 5.0,
            regrab_delay: 0.25,
        }
    }
}

impl WallSettings {
    #[inline]
    pub fn rules(&self) -> WallRules {
        WallRules {
            climb_speed: limited(self.climb_speed, 0.0, 100.0),

            least_normal_y: -(limited(self.overhang_limit, 0.0, 80.0) + OVERHANG_LIMIT_DEGREES)
                .to_radians()
                .sin(),
            mantle_time: limited(self.mantle_time, 0.05, 10.0),
            push_off: PushOff::new(self.push_off_speed, self.push_off_lift, self.regrab_delay),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct WallRules {
    pub climb_speed: f64,
    pub least_normal_y: f64,
    pub mantle_time: f64,
    push_off: PushOff,
}

/// The climber's right and up on a surface.
fn axes_on(normal: Vec3) -> (Vec3, Vec3) {
    let right = Vec3::Y.cross(normal).normalize_or(Vec3::X);
    (right, normal.cross(right))
}

/// A move to the climber's right and up on a handhold, in the world.
fn along(handhold: &Contact, travel: Vec2) -> Vec3 {
    let (right, up) = axes_on(handhold.normal);
    right * travel.x + up * travel.y
}

impl Move for WallRules {
    const NAME: &'static str = "climbing";
    const KIND: MoveKind = MoveKind::Holds;
    const PRIORITY: i32 = 300;
    const WORKS_IN_2D: bool = false;
    /// Taking hold has made this tick's move.
    type State = bool;

    fn wants_to_start(&self, has_moved: &mut bool, tick: &mut Tick) -> bool {
        *has_moved = self.try_grab(&mut tick.raw);
        *has_moved
    }

    fn update(&self, has_moved: &mut bool, tick: &mut Tick) -> Flow {
        if std::mem::take(has_moved) || self.tick(&mut tick.raw) {
            Flow::Continue
        } else {
            Flow::HandBack
        }
    }
}

impl WallRules {
    /// Returns whether it has made this tick's move.
    fn tick(&self, tick: &mut RawTick) -> bool {
        match tick.motion.mode {
            Mode::Mantle(mantle) => tick.go_on_mantling(mantle, self.mantle_time),
            Mode::Climb(surface) if tick.wants_jump() => {
                self.push_off.jump(tick, surface.normal);
                return false;
            }
            Mode::Climb(surface) => {
                match self.nearest_handhold(&mut tick.motor, REACH, surface.normal) {
                    Some(handhold) => self.climb(tick, handhold),
                    None => {
                        tick.take_off();
                        return false;
                    }
                }
            }
            _ => return false,
        }
        true
    }

    fn try_grab(&self, tick: &mut RawTick) -> bool {
        // A jump that is just starting is not cut short by the wall beside it.
        if !tick.may_grab() || tick.wish.strength == 0.0 || tick.wants_jump() && tick.has_footing()
        {
            return false;
        }
        let Some(handhold) = self.nearest_handhold(&mut tick.motor, GRIP, -tick.wish.direction)
        else {
            return false;
        };
        let is_step = handhold.point.y - tick.motor.feet.y < tick.motor.footing.step_height
            && !handhold.on_face;
        if is_step
            || !tick
                .wish
                .pushes(-horizontal(handhold.normal).normalize_or_zero())
        {
            return false;
        }
        if self.hands_reach_wall(&mut tick.motor) {
            tick.grab(Mode::Climb(Surface {
                collider: tick.motor.collider_of(handhold.part),
                normal: handhold.normal,
            }));
            self.climb(tick, handhold);
            return true;
        }
        self.start_mantle(tick, &handhold)
    }

    /// The nearest surface within `reach` that can be climbed; of several, the one most like `normal`.
    fn nearest_handhold(&self, motor: &mut Motor, reach: f64, normal: Vec3) -> Option<Contact> {
        let rank = |contact: &Contact| {
            contact.clearance.max(0.0) - HANDHOLD_BIAS * contact.normal.dot(normal)
        };
        self.handholds(motor, reach)
            .min_by(|a, b| rank(a).total_cmp(&rank(b)))
    }

    fn handholds<'a>(
        &self,
        motor: &'a mut Motor,
        reach: f64,
    ) -> impl Iterator<Item = Contact> + 'a {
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

    fn hands_reach_wall(&self, motor: &mut Motor) -> bool {
        Self::by_hands(motor).is_some_and(|(_, is_over_top)| !is_over_top)
    }

    fn climb(&self, tick: &mut RawTick, mut handhold: Contact) {
        let (stick, start) = (tick.wish.stick, tick.motor.feet);
        let distance = self.climb_speed * tick.dt;
        let substeps = (distance * tick.wish.strength / tick.motor.hull.max_substep())
            .ceil()
            .clamp(1.0, 256.0);
        for _ in 0..substeps as u32 {
            let travel = stick * (distance / substeps);

            handhold = self.handhold_in_the_way(&mut tick.motor, handhold, stick);
            let mut next = self.climb_by(&mut tick.motor, &handhold, travel);
            if next.is_none() && travel.y != 0.0 {
                next = (travel.x != 0.0)
                    .then(|| self.climb_by(&mut tick.motor, &handhold, travel.with_x(0.0)))
                    .flatten();
                if next.is_none() && travel.y < 0.0 {
                    let ground = tick.motor.ground_here();
                    return tick.climb_off(ground);
                }
                if next.is_none() && self.start_mantle(tick, &handhold) {
                    return;
                }
                next =
                    next.or_else(|| self.climb_by(&mut tick.motor, &handhold, travel.with_y(0.0)));
            }
            handhold = next.unwrap_or(handhold);
        }
        tick.motion.mode = Mode::Climb(Surface {
            collider: tick.motor.collider_of(handhold.part),
            normal: handhold.normal,
        });
        tick.face_wall(handhold.normal);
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
    fn handhold_in_the_way(&self, motor: &mut Motor, handhold: Contact, stick: Vec2) -> Contact {
        let way = along(&handhold, stick);
        let opposition = |other: &Contact| other.normal.dot(way);
        let in_the_way = self
            .handholds(motor, 0.0)
            .filter(|other| opposition(other) < -BEARING);
        in_the_way
            .min_by(|a, b| opposition(a).total_cmp(&opposition(b)))
            .unwrap_or(handhold)
    }

    /// Moves along the surface and back against it. Where that leaves no handhold, it stays put.
    fn climb_by(&self, motor: &mut Motor, handhold: &Contact, travel: Vec2) -> Option<Contact> {
        let start = motor.feet;
        let (right, up) = axes_on(handhold.normal);
        if travel.x != 0.0 {
            motor.move_level(right * travel.x);
        }
        if travel.y > 0.0 {
            motor.move_and_slide(up * travel.y);
        } else if travel.y < 0.0 {
            motor.fly(up * travel.y);
        }
        let next = self
            .nearest_handhold(motor, REACH, handhold.normal)
            .and_then(|near| {
                // Hanging, it is not drawn in the last of the way: another surface may turn that into a creep.
                if near.is_touching() || travel == Vec2::ZERO && near.clearance < GRIP {
                    return Some(near);
                }
                let outward = horizontal(near.normal);
                motor.move_level(outward * (-near.clearance / outward.length_squared()));
                self.nearest_handhold(motor, GRIP, near.normal)
            });
        let next =
            next.filter(|_| travel.y < 0.0 || travel == Vec2::ZERO || self.hands_reach_wall(motor));
        if next.is_none() {
            motor.feet = start;
        }
        next
    }

    /// Returns false where there is no ledge, or no room on it.
    fn start_mantle(&self, tick: &mut RawTick, handhold: &Contact) -> bool {
        let motor = &mut tick.motor;
        let (feet, radius) = (motor.feet, motor.hull.radius);
        let inward = -horizontal(handhold.normal).normalize_or_zero();
        let edges = Self::by_hands(motor)
            .map(|(point, _)| point)
            .into_iter()
            .chain([handhold.point]);
        let mut places = edges
            .flat_map(|edge| [1.0, 0.5, 0.1, 2.0].map(|inset| edge + inward * (inset * radius)));
        let ledge = places.find_map(|place| {
            let ledge = motor.ledge(feet, place + Vec3::Y * (2.0 * radius), 3.0 * radius)?;
            (ledge.y > feet.y && motor.is_path_clear(feet, feet.with_y(ledge.y))).then_some(ledge)
        });
        let Some(ledge) = ledge else { return false };
        let collider = motor.collider_of(handhold.part);
        tick.grab(Mode::Mantle(Mantle {
            collider,
            travel: ledge - feet,
            progress: 0.0,
            seconds: None,
        }));
        true
    }
}
