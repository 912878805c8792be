//! Climbing ladders, in 2D and 3D, through the floors that they cross.

use super::push_off::PushOff;
use crate::{
    math::Vec3,
    rules::{Flow, LadderView, Move, MoveKind, MovementState, Tick},
    tolerance::{
        FASTEST_MOVE, FIRM_PUSH, HIGHEST_LIFT, LONGEST_CAST, NO_DISTANCE, POINTING, ROUNDING,
    },
};

/// A ladder this near, in metres, is in reach in 3D; in 2D, one this far under the feet.
const REACH: f64 = 0.12;
/// A ladder with less than this left to climb, in metres, is not worth grabbing.
const LEAST_CLIMB: f64 = 0.05;
/// The hands' height, as a share of the body's. A climber falls once they pass the ladder's foot.
const HANDS: f64 = 0.75;
/// Round sizes and speeds put the feet exactly on a limit. This much to one side, in metres, keeps
/// rounding from deciding the tick.
const TIE: f64 = 2.5e-4;

settings! {
    /// The fields of a `LadderClimber`.
    pub struct LadderSettings, listed by ladder_fields {
        /// Speed along the ladder at full stick, in metres a second.
        climb_speed: f32 = 3.0, from 0.0 to 100.0 by 0.1;
        /// How fast a jump leaves a 3D ladder, in metres a second.
        push_off_speed: f32 = 3.0, from 0.0 to 1000.0 by 0.1;
        /// The upward speed of that jump, in metres a second.
        push_off_lift: f32 = 5.0, from 0.0 to 1000.0 by 0.1;
        /// How long after a jump off nothing is grabbed, in seconds.
        regrab_delay: f32 = 0.25, from 0.0 to 10.0 by 0.01;
    }
}

impl LadderSettings {
    #[inline]
    pub fn rules(&self) -> LadderRules {
        LadderRules {
            climb_speed: self.climb_speed(),
            push_off: PushOff::new(
                self.push_off_speed(),
                self.push_off_lift(),
                self.regrab_delay(),
            ),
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
    const MOVEMENT_STATE: MovementState = MovementState::Ladder;
    type State = ();

    fn wants_to_start(&self, _: &mut (), tick: &mut Tick) -> bool {
        // A crouched body stands up to climb, which moves a ladder's exit.
        is_asked(tick) && tick.as_if_standing(try_grab)
    }

    fn update(&self, _: &mut (), tick: &mut Tick) -> Flow {
        let Some(ladder) = tick.held_ladder() else {
            return Flow::HandBack;
        };
        if tick.wants_jump() && !tick.is_inside_floor() {
            self.jump_off(tick, &ladder);
            return Flow::HandBack;
        }
        self.climb(tick, &ladder);
        tick.turn_toward(-ladder.front());
        Flow::until(!tick.is_holding())
    }

    fn catches(&self, _: &mut (), tick: &mut Tick, from: Vec3) -> bool {
        let reach = from.distance(tick.feet()).min(LONGEST_CAST - 1.0) + REACH;
        is_asked(tick)
            && tick.ladders_near(reach).next().is_some()
            && tick.as_if_standing(|tick| tick.retrace(try_grab))
    }
}

#[inline]
fn is_asked(tick: &Tick) -> bool {
    let is_pushed = if tick.is_2d() {
        tick.stick().y.abs() > POINTING
    } else {
        tick.stick().length_squared() > FIRM_PUSH * FIRM_PUSH
    };
    is_pushed && tick.may_grab() && !(tick.wants_jump() && tick.has_footing())
}

fn try_grab(tick: &mut Tick) -> bool {
    for ladder in tick.ladders_near(REACH + tick.radius()) {
        // A swimmer who wants to go down dives.
        let way = way_on(tick, &ladder).filter(|way| match way {
            Direction::Up => can_go_up(tick, &ladder),
            Direction::Down => {
                tick.state() != MovementState::Swimming && can_go_down(tick, &ladder)
            }
        });
        if let Some(way) = way {
            tick.grab_ladder(&ladder, way == Direction::Up);
            return true;
        }
    }
    false
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Up,
    Down,
}

/// The way that the stick asks to take this ladder from here.
fn way_on(tick: &Tick, ladder: &LadderView) -> Option<Direction> {
    let (feet, radius, height) = (tick.feet(), tick.radius(), tick.height());
    if feet.y + height < ladder.bottom() || feet.y > ladder.top() + REACH + tick.step_height() {
        return None;
    }
    let (offset, front) = (feet - ladder.feet_at(feet.y), ladder.front());
    if tick.is_2d() {
        let way = if tick.stick().y > 0.0 {
            Direction::Up
        } else {
            Direction::Down
        };
        return (offset.x.abs() < ladder.half_width() + radius).then_some(way);
    }
    if offset.reject_from_normalized(front).length() > ladder.half_width() + 0.5 * radius {
        return None;
    }
    // Zero where a climber is; the ladder itself is behind that.
    let depth = -offset.dot(front);
    // On a climbable wall the ladder must be reached before the wall is.
    if (-REACH..=ladder.depth()).contains(&depth) && tick.is_pushing(-front) {
        return Some(Direction::Up);
    }
    let is_at_top = tick.is_grounded()
        && feet.y > ladder.top() - height
        && feet.y > ladder.bottom() + 0.5 * height;
    (is_at_top && (0.0..=ladder.depth() + REACH).contains(&depth) && tick.is_pushing(front))
        .then_some(Direction::Down)
}

/// On uneven ground, either end of a climb is this far off from where the body then stands.
fn slack(tick: &Tick) -> f64 {
    if tick.has_footing() {
        HIGHEST_LIFT * tick.radius()
    } else {
        0.0
    }
}

/// The height at which the feet stop where there is nothing to step onto.
fn free_top(tick: &Tick, ladder: &LadderView) -> f64 {
    ladder.top() - 0.5 * tick.height()
}

fn can_go_up(tick: &mut Tick, ladder: &LadderView) -> bool {
    let limit = match tick.ladder_exit(ladder) {
        Some(exit) => exit.y - slack(tick),
        None if tick.is_grounded() => free_top(tick, ladder),
        None => ladder.top(),
    };
    tick.feet().y < limit - LEAST_CLIMB
}

fn can_go_down(tick: &mut Tick, ladder: &LadderView) -> bool {
    tick.feet().y + HANDS * tick.height() > ladder.bottom() + LEAST_CLIMB
        && tick.can_descend(ladder, LEAST_CLIMB + slack(tick))
}

impl LadderRules {
    fn jump_off(&self, tick: &mut Tick, ladder: &LadderView) {
        if !tick.is_2d() {
            return self.push_off.jump(tick, ladder.front());
        }
        let is_drop = tick.stick().y < -POINTING;
        let speed = if is_drop { 0.0 } else { tick.jump_speed() };
        self.push_off.leave(tick, tick.up() * speed);
    }

    fn climb(&self, tick: &mut Tick, ladder: &LadderView) {
        let (amount, start) = (tick.ladder_stick(), tick.feet());
        let crossing = tick
            .settling_speed()
            .clamp(self.climb_speed, FASTEST_MOVE - 1.0)
            * tick.dt();
        let off_centre = ladder.feet_at(start.y) - start;
        if off_centre.length_squared() > NO_DISTANCE * NO_DISTANCE {
            tick.slide_level(off_centre.clamp_length_max(crossing));
        }
        let (centred, reach) = (tick.feet(), self.climb_speed * tick.dt());
        if amount > 0.0 {
            self.go_up(tick, ladder, amount * reach);
        } else if amount < 0.0 && centred.distance(start) < 0.5 * crossing + TIE {
            // From the top, the ledge is in the way until the body is over the ladder.
            go_down(tick, ladder, -amount * reach);
        }
        tick.show_pace((tick.feet() - centred).dot(ladder.up()) / reach);
    }

    fn go_up(&self, tick: &mut Tick, ladder: &LadderView, distance: f64) {
        let is_near_top = tick.feet().y + distance > ladder.top() - tick.height() - LEAST_CLIMB;
        let exit = is_near_top.then(|| tick.ladder_exit(ladder)).flatten();
        let limit = exit.map_or(free_top(tick, ladder), |exit| exit.y);
        let distance = distance.min((limit - tick.feet().y) / ladder.up().y);
        if distance > ROUNDING {
            tick.slide_to_ground(ladder.up() * distance);
        }
        if let Some(exit) = exit.filter(|exit| tick.feet().y > exit.y - TIE) {
            tick.step_off_ladder(exit, self.climb_speed);
        }
    }
}

fn go_down(tick: &mut Tick, ladder: &LadderView, distance: f64) {
    let has_landed = tick.slide_to_ground(ladder.up() * -distance);
    let is_past_foot = tick.feet().y + HANDS * tick.height() < ladder.bottom() - TIE;
    if (has_landed || is_past_foot) && !tick.is_inside_floor() {
        tick.climb_off();
    }
}
