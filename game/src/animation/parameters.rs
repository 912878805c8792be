//! Tells a state machine what its character is doing.

use super::states::MAGNITUDE;
use crate::moves::{MoveScript, STATE_RULES};
use fyrox::{
    core::algebra::Vector2,
    scene::animation::absm::prelude::{Parameter, ParameterContainer},
};
use surefoot_core::{animation::Situation, rules::MoveId};

/// Sets those that the machine declares.
pub(super) fn set_parameters(
    parameters: &mut ParameterContainer,
    situation: &Situation,
    magnitude: f32,
    moves: impl Iterator<Item = &'static MoveScript>,
) {
    let motion = situation.motion;
    match parameters.get_mut(MAGNITUDE) {
        Some(Parameter::Weight(weight)) => *weight = magnitude,
        Some(Parameter::SamplingPoint(point)) => *point = Vector2::new(magnitude, 0.0),
        _ => {}
    }
    if let Some(Parameter::Weight(pace)) = parameters.get_mut("Pace") {
        *pace = motion.climb_rate as f32;
    }
    let of_moves = moves.map(|script| {
        let is_on = motion.moves.is_on(MoveId::of(script.info.name));
        (script.parameter.as_str(), is_on)
    });
    // The states come last, so that a mantle is no longer `isClimbing`.
    let of_states = STATE_RULES.map(|(name, state)| (name, state == situation.shown));
    let is_moving = [("isMoving", situation.is_moving)];
    for (name, value) in of_moves.chain(of_states).chain(is_moving) {
        if let Some(Parameter::Rule(rule)) = parameters.get_mut(name) {
            *rule = value;
        }
    }
}
