//! Climbing and hanging on marked surfaces, and pulling up onto ledges.

use super::push_off::PushOff;
use crate::{
    math::{horizontal, Vec2, Vec3},
    portable::sin,
    rules::{Flow, Hit, Move, MoveKind, MovementState, Tick},
    tolerance::{BEARING, HANDHOLD_BIAS, OVERHANG_LIMIT_DEGREES, TOUCH},
};

/// A climber is drawn back to a surface that has curved away by this much, in metres.
const REACH: f64 = 0.06;
/// A surface this near is held.
const GRIP: f64 = 0.01;
/// It looks for a new handhold after this share of its radius.
const LONGEST_SUBSTEP: f64 = 0.25;

settings! {
    /// The fields of a `WallClimber`.
    pub struct WallSettings, listed by wall_fields {
        /// Speed along the surface at full stick, in metres a second.
        climb_speed: f32 = 2.0, from 0.0 to 100.0 by 0.1;
        /// The furthest that a surface may lean out and be climbed, in degrees.
        overhang_limit: f32 = 30.0, from 0.0 to 80.0 by 1.0;
        /// How long pulling up onto a ledge takes, in seconds.
        mantle_time: f32 = 0.6, from 0.05 to 10.0 by 0.05;
        /// How fast a jump leaves the wall, in metres a second.
        push_off_speed: f32 = 3.0, from 0.0 to 1000.0 by 0.1;
        /// The upward speed of that jump, in metres a second.
        push_off_lift: f32 = 5.0, from 0.0 to 1000.0 by 0.1;
        /// How long after a jump off nothing is grabbed, in seconds.
        regrab_delay: f32 = 0.25, from 0.0 to 10.0 by 0.01;
    }
}

impl WallSettings {
    #[inline]
    pub fn rules(&self) -> WallRules {
        WallRules {
            climb_speed: self.climb_speed(),

            least_normal_y: -sin((self.overhang_limit() + OVERHANG_LIMIT_DEGREES).to_radians()),
            mantle_time: self.mantle_time(),
            push_off: PushOff::new(
                self.push_off_speed(),
                self.push_off_lift(),
                self.regrab_delay(),
            ),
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
fn along(handhold: &Hit, travel: Vec2) -> Vec3 {
    let (right, up) = axes_on(handhold.normal);
    right * travel.x + up * travel.y
}

impl Move for WallRules {
    const NAME: &'static str = "climbing";
    const KIND: MoveKind = MoveKind::Holds;
    const PRIORITY: i32 = 300;
    const MOVEMENT_STATE: MovementState = MovementState::Climbing;
    const WORKS_IN_2D: bool = false;
    /// Taking hold has made this tick's move.
    type State = bool;

    fn wants_to_start(&self, has_moved: &mut bool, tick: &mut Tick) -> bool {
        *has_moved = self.try_grab(tick);
        *has_moved
    }

    fn update(&self, has_moved: &mut bool, tick: &mut Tick) -> Flow {
        if std::mem::take(has_moved) {
            return Flow::Continue;
        }
        let Some(normal) = tick.held_normal() else {
            return Flow::HandBack;
        };
        if tick.wants_jump() {
            self.push_off.jump(tick, normal);
            return Flow::HandBack;
        }
        let Some(handhold) = self.nearest_handhold(tick, REACH, normal) else {
            return Flow::HandBack;
        };
        self.climb(tick, handhold);
        Flow::until(!tick.is_holding())
    }
}

/// The climbable point nearest to the hands.
fn by_hands(tick: &mut Tick) -> Option<Hit> {
    let (radius, height) = (tick.radius(), tick.height());
    let hands = tick.feet() + tick.up() * (height - 1.3 * radius);
    tick.nearest_climbable(hands, radius + 0.6 * height)
}

fn hands_reach_wall(tick: &mut Tick) -> bool {
    by_hands(tick).is_some_and(|nearest| !nearest.is_walkable)
}

impl WallRules {
    fn try_grab(&self, tick: &mut Tick) -> bool {
        // A jump that is just starting is not cut short by the wall beside it.
        if !tick.may_grab() || tick.stick() == Vec2::ZERO || tick.wants_jump() && tick.has_footing()
        {
            return false;
        }
        let Some(handhold) = self.nearest_handhold(tick, GRIP, -tick.stick_direction()) else {
            return false;
        };
        let is_step = handhold.point.y - tick.feet().y < tick.step_height() && handhold.is_edge;
        if is_step || !tick.is_pushing(-horizontal(handhold.normal).normalize_or_zero()) {
            return false;
        }
        if hands_reach_wall(tick) {
            tick.hold(&handhold, Vec3::ZERO);
            self.climb(tick, handhold);
            return true;
        }
        self.start_mantle(tick, &handhold)
    }

    /// The nearest surface within `reach` that can be climbed; of several, the one most like `normal`.
    fn nearest_handhold(&self, tick: &mut Tick, reach: f64, normal: Vec3) -> Option<Hit> {
        let rank = |contact: &Hit| contact.distance - HANDHOLD_BIAS * contact.normal.dot(normal);
        tick.contacts_within(reach)
            .filter(|contact| self.is_handhold(contact))
            .min_by(|a, b| rank(a).total_cmp(&rank(b)))
    }

    fn is_handhold(&self, contact: &Hit) -> bool {
        contact.is_climbable && !contact.is_walkable && contact.normal.y >= self.least_normal_y
    }

    fn climb(&self, tick: &mut Tick, mut handhold: Hit) {
        let (stick, start) = (tick.stick(), tick.feet());
        let distance = self.climb_speed * tick.dt();
        let substeps = (distance * stick.length() / (LONGEST_SUBSTEP * tick.radius()))
            .ceil()
            .clamp(1.0, 256.0);
        let travel = stick * (distance / substeps);
        for _ in 0..substeps as u32 {
            handhold = self.handhold_in_the_way(tick, handhold, stick);
            let mut next = self.climb_by(tick, &handhold, travel);
            if next.is_none() && travel.y != 0.0 {
                next = (travel.x != 0.0)
                    .then(|| self.climb_by(tick, &handhold, travel.with_x(0.0)))
                    .flatten();
                if next.is_none() && travel.y < 0.0 {
                    return tick.climb_off();
                }
                if next.is_none() && self.start_mantle(tick, &handhold) {
                    return;
                }
                next = next.or_else(|| self.climb_by(tick, &handhold, travel.with_y(0.0)));
            }
            handhold = next.unwrap_or(handhold);
        }
        tick.hold(&handhold, Vec3::ZERO);
        tick.turn_toward(-handhold.normal);
        if stick != Vec2::ZERO {
            let share = tick.feet().distance(start) / distance;
            tick.show_pace(if stick.y < 0.0 { -share } else { share });
        }
        if (stick.y < 0.0 || stick == Vec2::ZERO) && tick.touches_ground() {
            tick.climb_off();
        }
    }

    /// In an inside corner the climber changes to the wall that is in its way.
    fn handhold_in_the_way(&self, tick: &mut Tick, handhold: Hit, stick: Vec2) -> Hit {
        let way = along(&handhold, stick);
        let opposition = |other: &Hit| other.normal.dot(way);
        tick.contacts_within(0.0)
            .filter(|other| self.is_handhold(other) && opposition(other) < -BEARING)
            .min_by(|a, b| opposition(a).total_cmp(&opposition(b)))
            .unwrap_or(handhold)
    }

    /// Moves along the surface and back against it. Where that leaves no handhold, it stays put.
    fn climb_by(&self, tick: &mut Tick, handhold: &Hit, travel: Vec2) -> Option<Hit> {
        let (right, up) = axes_on(handhold.normal);
        tick.attempt(|tick| {
            if travel.x != 0.0 {
                tick.slide_level(right * travel.x);
            }
            if travel.y > 0.0 {
                tick.slide(up * travel.y);
            } else if travel.y < 0.0 {
                tick.slide_to_ground(up * travel.y);
            }
            let mut next = self.nearest_handhold(tick, REACH, handhold.normal)?;
            // Hanging, it is not drawn in the last of the way: another surface may turn that into a creep.
            if next.distance >= if travel == Vec2::ZERO { GRIP } else { TOUCH } {
                let outward = horizontal(next.normal);
                tick.slide_level(outward * (-next.distance / outward.length_squared()));
                next = self.nearest_handhold(tick, GRIP, next.normal)?;
            }
            (travel.y < 0.0 || travel == Vec2::ZERO || hands_reach_wall(tick)).then_some(next)
        })
    }

    /// Returns false where there is no ledge, or no room on it.
    fn start_mantle(&self, tick: &mut Tick, handhold: &Hit) -> bool {
        let (radius, up) = (tick.radius(), tick.up());
        let inward = -horizontal(handhold.normal).normalize_or_zero();
        let edges = by_hands(tick).into_iter().chain([*handhold]);
        let mut places = edges.flat_map(|edge| {
            [1.0, 0.5, 0.1, 2.0].map(|inset| edge.point + inward * (inset * radius))
        });
        places.any(|place| {
            tick.pull_up_in(place + up * (2.0 * radius), 3.0 * radius, self.mantle_time)
        })
    }
}
