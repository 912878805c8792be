//! Catching a ledge, hanging from it, and going along it or up.

use crate::{
    math::{horizontal, Vec2, Vec3},
    rules::{move_state, Flow, Hit, Move, MoveButton, MoveKind, MovementState, Tick},
    tolerance::{FIRM_PUSH, NEAR, POINTING, SEAM, SKIN, TOUCH},
};
use smallvec::SmallVec;

/// The hands reach this far over the head, and this far behind the lip, as shares of the body's
/// height and radius.
const REACH_UP: f64 = 0.12;
const REACH_IN: [f64; 2] = [0.1, 0.45];
/// Where the middle of the body is at a crack or a corner, a hand holds on this share of its radius to one side.
const HAND_SPREAD: f64 = 0.1;
/// The leading hand needs a hold this share of the radius ahead.
const LEAD: f64 = 0.5;
/// A ledge's face is sought this far under its top, in metres: under a rounded or sloping lip too.
const UNDER_LIP: [f64; 3] = [0.02, 0.08, 0.2];
/// A face whose normal's upward part is more than this, either way, is no ledge's.
const MOST_LEAN: f64 = 0.5;
/// A face is one where it turns by less than this cosine over two seams' width: else it is a corner.
const FLAT_FACE: f64 = 0.999;
/// A body that has caught a ledge is brought into place at this many of its heights a second.
const SETTLING_RATE: f64 = 2.0;
/// An outer corner whose next face has less than this of its normal along the shimmy is too sharp.
const SHARPEST_CORNER: f64 = 0.3;
/// A stick is held as it was while it is within this cosine of that: 45 degrees.
const SAME_STICK: f64 = 0.7;
/// After letting go, nothing is caught for this long, in seconds.
const REGRAB_DELAY: f64 = 0.3;

settings! {
    /// The fields of a `LedgeGrabber`.
    pub struct LedgeGrab, listed by ledge_fields {
        /// Speed along the ledge at full stick, in metres a second.
        shimmy_speed: f32 = 1.5, from 0.0 to 20.0 by 0.1;
        /// A shimmy goes round inner and outer corners, and a stick that is held keeps its meaning.
        turns_corners: bool = false;
    }
}

move_state! {
    pub struct LedgeState {
        /// Toward the ledge's face.
        inward: Vec3,
        /// What is left of the way to where the body hangs.
        to_settle: Vec3,
        delay_left: f64,
        /// Round an outer corner: the way to it, which is gone before `to_settle`.
        to_corner: Vec3,
        /// The stick as it was at the last corner, while it is held so, and the way along that it meant.
        held_stick: [f64; 2],
        side: f64,
    }
}

/// A place to hang.
struct Grip {
    feet: Vec3,
    inward: Vec3,
    face: Hit,
}

impl Grip {
    /// On a ledge in front of a body at `feet`, from the hands' reach down to `below` its head. One who
    /// stands there is no ledge, and hides none.
    fn find(tick: &mut Tick, feet: Vec3, inward: Vec3, below: f64) -> Option<Self> {
        let (up, radius, height) = (tick.up(), tick.radius(), tick.height());
        let hands = feet + up * (height * (1.0 + REACH_UP));
        REACH_IN.into_iter().find_map(|share| {
            let across = radius * (1.0 + share) + SKIN;
            let top =
                tick.ray_past_characters(hands + inward * across, -up, height * REACH_UP + below)?;
            // Where the wall goes on up, this is only the join of two blocks.
            if top.distance <= 0.0
                || !top.is_walkable
                || tick.ray_past_characters(hands, inward, across).is_some()
            {
                return None;
            }
            let level = hands - up * (hands - top.point).dot(up);
            let face = UNDER_LIP.into_iter().find_map(|drop| {
                let face = tick.ray_past_characters(level - up * drop, inward, across + NEAR)?;
                (face.distance > 0.0 && face.normal.dot(up).abs() < MOST_LEAN).then_some(face)
            })?;
            let aside = inward.cross(up) * (2.0 * SEAM);
            let beside = tick.ray_past_characters(
                face.point + aside - inward * radius,
                inward,
                radius + NEAR,
            )?;
            if beside.normal.dot(face.normal) < FLAT_FACE {
                return None;
            }
            let inward = -horizontal(face.normal).normalize_or_zero();
            let gap = (face.point - level).dot(inward) - radius - SKIN;
            Some(Self {
                feet: level + inward * gap - up * height,
                inward,
                face,
            })
        })
    }

    /// The same, by whichever hand has a hold.
    fn find_by_hand(tick: &mut Tick, feet: Vec3, inward: Vec3, below: f64) -> Option<Self> {
        let right = inward.cross(tick.up()) * (HAND_SPREAD * tick.radius());
        [Vec3::ZERO, right, -right].into_iter().find_map(|aside| {
            let grip = Self::find(tick, feet + aside, inward, below)?;
            let feet = grip.feet - aside.reject_from_normalized(grip.inward);
            Some(Self { feet, ..grip })
        })
    }

    /// The same grip, with the body held off by whatever stands proud of the face, if it can get
    /// there and be found there again.
    fn with_room(self, tick: &mut Tick) -> Option<Self> {
        let feet = tick.room_along(self.feet, -self.inward, REACH_IN[1] * tick.radius())?;
        let way = feet - tick.feet();
        let is_open = tick.sweep(way, way.length()).is_none()
            && Self::held_at(tick, feet, self.inward).is_some();
        is_open.then_some(Self { feet, ..self })
    }

    fn held_at(tick: &mut Tick, feet: Vec3, inward: Vec3) -> Option<Self> {
        Self::find_by_hand(tick, feet, inward, REACH_UP * tick.height())
    }

    /// On a ledge that the stick points to, down to `below` the head.
    fn catch(tick: &mut Tick, below: f64) -> Option<Self> {
        let (stick, feet, up) = (tick.stick_direction(), tick.feet(), tick.up());
        let mut walls: SmallVec<[Vec3; 8]> = tick
            .contacts()
            .filter(|contact| contact.normal.dot(up).abs() < MOST_LEAN)
            .map(|wall| -horizontal(wall.normal).normalize_or_zero())
            .collect();
        let take = |tick: &mut Tick, grip: Option<Self>| {
            grip.filter(|grip| tick.is_pushing(grip.inward))?
                .with_room(tick)
        };
        walls.sort_by(|a, b| b.dot(stick).total_cmp(&a.dot(stick)));
        for inward in &walls {
            let grip = Self::find_by_hand(tick, feet, *inward, below);
            if let Some(grip) = take(tick, grip) {
                return Some(grip);
            }
        }
        // A ledge may be in reach and not touched, ahead or along the wall that the body leans on.
        let leaning = walls
            .first()
            .map_or(Vec3::ZERO, |wall| *wall * wall.dot(stick).max(0.0));
        let grip = Self::find(tick, feet, (stick - leaning).try_normalize()?, below);
        take(tick, grip)
    }
}

impl Grip {
    /// On the wall that is in the way toward `side`, within `reach`.
    fn round_inner_corner(tick: &mut Tick, side: Vec3, reach: f64) -> Option<Self> {
        let (feet, up) = (tick.feet(), tick.up());
        let is_in_way =
            |wall: &Hit| wall.normal.dot(up).abs() < MOST_LEAN && wall.normal.dot(side) < -POINTING;
        let wall = tick.contacts_within(reach + NEAR).find(is_in_way)?;
        Self::held_at(tick, feet, -horizontal(wall.normal).normalize_or_zero())?.with_room(tick)
    }

    /// On the face beyond the ledge's end toward `side`, with the way to the corner.
    fn round_outer_corner(
        tick: &mut Tick,
        inward: Vec3,
        side: Vec3,
        reach: f64,
    ) -> Option<(Vec3, Self)> {
        let (feet, up, radius) = (tick.feet(), tick.up(), tick.radius());
        let under_lip = feet + up * (tick.height() - UNDER_LIP[1]);
        let beyond = reach + 2.0 * radius;
        let past_end = under_lip + inward * (1.15 * radius + SKIN) + side * beyond;
        let face = tick.ray(past_end, -side, beyond + radius)?;
        let outward = horizontal(face.normal).try_normalize()?;
        if face.distance <= 0.0 || outward.dot(side) < SHARPEST_CORNER {
            return None;
        }
        let onward = outward.cross(up) * outward.cross(up).dot(inward).signum();
        let guess = face.point + (outward + onward * LEAD) * radius - (under_lip - feet);
        let grip = Self::held_at(tick, guess, -outward)?;
        let to_corner = side * ((grip.feet - feet).dot(outward) / side.dot(outward));
        let rest = grip.feet - feet - to_corner;
        let is_open = tick.fits(grip.feet)
            && tick.sweep(to_corner, to_corner.length()).is_none()
            && tick
                .sweep_from(feet + to_corner, rest, rest.length())
                .is_none()
            && Self::held_at(tick, grip.feet, grip.inward).is_some();
        is_open.then_some((to_corner, grip))
    }
}

fn lets_go(tick: &Tick) -> bool {
    tick.is_held(MoveButton::CROUCH.name) || tick.is_2d() && tick.stick().y < -POINTING
}

impl LedgeState {
    /// The share of its speed at which the stick asks to go to the right.
    fn pace(&mut self, tick: &Tick) -> Option<f64> {
        let (stick, held) = (tick.stick(), Vec2::from(self.held_stick));
        if stick.length() > FIRM_PUSH && stick.dot(held) > SAME_STICK * stick.length() {
            return Some(self.side * stick.length());
        }
        (self.held_stick, self.side) = Default::default();
        let share = tick.stick_direction().dot(self.inward.cross(tick.up()));
        (share.abs() >= FIRM_PUSH.max(POINTING * stick.length())).then_some(share)
    }
}

impl LedgeGrab {
    /// The next place along the ledge, if the leading hand has a hold.
    fn shimmy(&self, state: &mut LedgeState, tick: &mut Tick, inward: Vec3) -> Option<Grip> {
        state.inward = inward;
        let (share, feet) = (state.pace(tick)?, tick.feet());
        let right = inward.cross(tick.up());
        let step = right * (share * self.shimmy_speed() * tick.dt());
        let lead = right * (share.signum() * (LEAD + HAND_SPREAD) * tick.radius());
        let mut next = Grip::held_at(tick, feet + step + lead, inward)
            .and_then(|_| Grip::held_at(tick, feet + step, inward)?.with_room(tick));
        if self.turns_corners && next.is_none() && step != Vec3::ZERO {
            let (side, reach) = step.normalize_and_length();
            next = Grip::round_inner_corner(tick, side, reach).or_else(|| {
                let (to_corner, grip) = Grip::round_outer_corner(tick, inward, side, reach)?;
                state.to_corner = to_corner;
                Some(grip)
            });
        }
        let next = next?;
        if self.turns_corners && state.side == 0.0 && next.inward.dot(inward) < FLAT_FACE {
            (state.held_stick, state.side) = (tick.stick().normalize().into(), share.signum());
        }
        tick.show_pace(share);
        Some(next)
    }

    /// This tick's part of the way to where the body hangs.
    fn step(&self, state: &mut LedgeState, tick: &mut Tick) -> Vec3 {
        let settling = SETTLING_RATE * tick.height() + self.shimmy_speed();
        let is_turning = state.side != 0.0 && (state.to_corner + state.to_settle).length() > TOUCH;
        if is_turning {
            tick.show_pace(state.side);
        }
        // With the stick let go, it ends the turn at once.
        let speed = if is_turning && tick.stick().length() > FIRM_PUSH {
            self.shimmy_speed().max(0.1 * settling)
        } else {
            settling
        };
        let leg = if state.to_corner == Vec3::ZERO {
            &mut state.to_settle
        } else {
            &mut state.to_corner
        };
        let step = leg.clamp_length_max(speed * tick.dt());
        *leg -= step;
        step
    }
}

impl Move for LedgeGrab {
    const NAME: &'static str = "hanging";
    const KIND: MoveKind = MoveKind::Holds;
    const PRIORITY: i32 = 200;
    const BUTTONS: &'static [MoveButton] = &[MoveButton::JUMP, MoveButton::CROUCH];
    const MOVEMENT_STATE: MovementState = MovementState::Hanging;
    type State = LedgeState;

    fn every_tick(&self, state: &mut LedgeState, tick: &mut Tick) {
        if !tick.is_on(Self::NAME) {
            let delay_left = (state.delay_left - tick.dt()).max(0.0);
            *state = LedgeState {
                delay_left,
                ..LedgeState::default()
            };
        }
    }

    fn wants_to_start(&self, state: &mut LedgeState, tick: &mut Tick) -> bool {
        let stick = tick.stick_direction();
        if !(tick.is_falling() || tick.state() == MovementState::WallSliding)
            || stick.length() <= FIRM_PUSH
            || state.delay_left > 0.0
            || lets_go(tick)
            || tick.height() < tick.standing_height()
            || tick.state() == MovementState::Swimming
        {
            return false;
        }
        // A ledge that the head is about to pass in this tick is caught now.
        let fall = (tick.gravity() * tick.dt() - tick.momentum().dot(tick.up())) * tick.dt();
        let Some(grip) = Grip::catch(tick, fall.min(tick.height())) else {
            return false;
        };
        (state.inward, state.to_settle) = (grip.inward, grip.feet - tick.feet());
        true
    }

    fn update(&self, state: &mut LedgeState, tick: &mut Tick) -> Flow {
        state.delay_left = REGRAB_DELAY;
        let (feet, up, dt) = (tick.feet(), tick.up(), tick.dt());
        let grip = Grip::held_at(tick, feet + state.to_corner + state.to_settle, state.inward);
        let Some(mut grip) = grip.filter(|_| !lets_go(tick)) else {
            return Flow::HandBack;
        };
        if tick.is_pressed(MoveButton::JUMP.name) && state.to_corner == Vec3::ZERO {
            let (radius, reach) = (tick.radius(), REACH_UP * tick.height());
            let over_lip = grip.feet + up * (tick.height() + reach + radius);
            let mut places = [2.0, 1.5, 1.15, 3.0]
                .into_iter()
                .map(|radii| over_lip + grip.inward * (radii * radius));
            if places.any(|above| tick.pull_up(above, 2.0 * (reach + radius))) {
                return Flow::Done;
            }
        }
        if state.to_corner == Vec3::ZERO && state.to_settle.length() < TOUCH {
            state.to_settle = Vec3::ZERO;
            if let Some(next) = self.shimmy(state, tick, grip.inward) {
                (state.to_settle, grip) = (next.feet - feet - state.to_corner, next);
            }
        }
        let step = self.step(state, tick);
        state.inward = grip.inward;
        tick.hold(&grip.face, step / dt);
        tick.turn_toward(grip.inward);
        Flow::Continue
    }
}
