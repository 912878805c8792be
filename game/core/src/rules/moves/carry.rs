//! Lifting a light body, and putting it down or throwing it.

use crate::{
    math::{horizontal, Vec3},
    rules::{move_state, BodyPart, Flow, Load, Move, MoveButton, MoveKind, NodeId, Tick},
    tolerance::{FIRM_PUSH, POINTING},
};
use smallvec::SmallVec;

/// The gap between the body and its load, in metres.
const GAP: f64 = 0.08;
/// How fast a load is brought into place, in the body's heights a second.
const HANDLING_RATE: f64 = 6.0;
/// A load that has been held back by this share of the body's height is dropped.
const LONGEST_LAG: f64 = 0.8;
/// A throw's upward speed, as a share of its speed ahead.
const LOFT: f64 = 0.4;

settings! {
    /// The fields of a `Carrier`.
    pub struct Carry, listed by carry_fields {
        /// The heaviest dynamic body that it lifts, in kilograms.
        max_mass: f32 = 25.0, from 0.0 to 100000.0 by 1.0;
        /// How far from the body a load may be, in metres.
        reach: f32 = 0.5, from 0.0 to 10.0 by 0.05;
        /// How fast it throws, in metres a second, beside its own speed.
        throw_speed: f32 = 6.0, from 0.0 to 100.0 by 0.5;
    }
}

move_state! {
    pub struct CarryState {
        load: NodeId,
        /// The press that has lifted it does not put it down.
        is_new: bool,
    }
}

/// Where a load's middle is held, from the feet: ahead or, where that has no room, overhead or behind.
fn places(load: &Load, tick: &Tick) -> [Vec3; 3] {
    let (up, half) = (tick.up(), load.half_size);
    let ahead = tick.facing() * (tick.radius() + horizontal(half).length() + GAP);
    let level = up * (0.5 * tick.height()).max(half.y + tick.step_height());
    [
        level + ahead,
        up * (tick.height() + half.y + GAP),
        level - ahead,
    ]
}

fn has_room(place: Vec3, load: &Load, tick: &mut Tick) -> bool {
    let middle = tick.up() * (0.5 * tick.height());
    let (way, distance) = (place - middle).normalize_and_length();
    let half = load.half_size;
    let extent = way.y.abs() * half.y + horizontal(way).length() * half.x.max(half.z);
    tick.ray(tick.feet() + middle, way, distance + extent)
        .is_none()
}

impl Move for Carry {
    const NAME: &'static str = "carrying";
    const KIND: MoveKind = MoveKind::Modifies;
    const BUTTONS: &'static [MoveButton] = &[MoveButton::USE];
    const CLIP_PART: BodyPart = BodyPart::UpperBody;
    type State = CarryState;

    fn every_tick(&self, state: &mut CarryState, tick: &mut Tick) {
        if !tick.is_on(Self::NAME) {
            *state = CarryState::default();
        }
    }

    fn wants_to_start(&self, state: &mut CarryState, tick: &mut Tick) -> bool {
        if !tick.is_pressed(MoveButton::USE.name) || tick.is_taken_over() {
            return false;
        }
        let (facing, middle) = (
            tick.facing(),
            tick.feet() + tick.up() * (0.5 * tick.height()),
        );
        // What it stands on is not ahead of it.
        let mut near: SmallVec<[_; 4]> = tick
            .contacts_within(self.reach())
            .filter(|hit| {
                horizontal(hit.point - middle).dot(facing)
                    > POINTING * horizontal(hit.point - middle).length()
                    && hit.normal.y < 0.9
            })
            .collect();
        near.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        let load = near.into_iter().find_map(|hit| {
            let load = tick.load(hit.node)?;
            let is_light = load.mass <= self.max_mass()
                && load.half_size.max_element() <= 0.5 * tick.standing_height();
            let way = load.centre - middle;
            let is_seen = tick
                .ray(middle, way, way.length())
                .is_none_or(|first| first.node == load.node);
            (is_light && is_seen).then_some(load.node)
        });
        (state.load, state.is_new) = (load.unwrap_or_default(), load.is_some());
        state.is_new
    }

    fn update(&self, state: &mut CarryState, tick: &mut Tick) -> Flow {
        let Some(load) = tick.load(state.load) else {
            return Flow::Done;
        };
        let (places, offset) = (places(&load, tick), load.centre - tick.feet());
        if std::mem::take(&mut state.is_new) {
            tick.carry(&load, tick.velocity());
            return Flow::Continue;
        }
        let lag = places
            .map(|place| place.distance(offset))
            .into_iter()
            .fold(f64::MAX, f64::min);
        if tick.has_a_hold() || lag > LONGEST_LAG * tick.standing_height() + self.reach() {
            tick.throw(&load, Vec3::ZERO);
            return Flow::Done;
        }
        let place = places
            .into_iter()
            .find(|place| has_room(*place, &load, tick));
        if tick.is_pressed(MoveButton::USE.name) && place == Some(places[0]) {
            let is_thrown = tick.stick_direction().length() > FIRM_PUSH;
            let throw =
                (tick.facing() + tick.up() * LOFT) * self.throw_speed() * f64::from(is_thrown);
            tick.throw(&load, tick.velocity().clamp_length_max(500.0) + throw);
            tick.cue(if is_thrown { "throw" } else { "put_down" });
            return Flow::Done;
        }
        let way = place.unwrap_or(places[0]) - offset;
        let handling = (way / tick.dt()).clamp_length_max(HANDLING_RATE * tick.standing_height());
        tick.carry(&load, tick.velocity().clamp_length_max(500.0) + handling);
        Flow::Continue
    }
}
