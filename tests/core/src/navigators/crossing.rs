//! A crowd's trial, judged from its bodies' trails.

use super::Party;
use crate::{oracle::entries, trial_of};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use surefoot_core::{math::Vec3, plan::Status};
use toml::{Table, Value};

pub fn point(value: &Value) -> Vec3 {
    Vec3::from_array(crate::oracle::vector(value).into())
}

/// The first character's start and place, and then each other's.
pub fn trips_of(trial: &Table) -> Vec<(Vec3, Vec3)> {
    let first = (
        point(&trial["character"]["feet"]),
        point(&trial["input"][0]["go_to"]),
    );
    let others = entries(trial, "npc").map(|npc| (point(&npc["feet"]), point(&npc["go_to"])));
    std::iter::once(first).chain(others).collect()
}

/// Plays a crowd with its starts moved by up to 5 cm, to the trial's end or until all have long been at rest.
pub fn played(trial: &Table, seed: u64) -> Party {
    let mut party = Party::among(trial);
    let (mut random, hull) = (ChaCha8Rng::seed_from_u64(seed), party.rules.hull);
    for (feet, place) in trips_of(trial) {
        let mut shift =
            |is_moved: bool| random.random_range(-0.05..0.05) * f64::from(is_moved && seed > 0);
        party.add(
            feet + Vec3::new(shift(true), 0.0, shift(!hull.is_2d)),
            Some(place),
        );
    }
    let mut at_rest = 0;
    for _ in 0..trial_of(trial).seconds.ceil() as u32 {
        party.play(1.0);
        let has_arrived = |body: &super::Body| body.status() == Some(Status::Arrived);
        at_rest = (at_rest + 1) * u32::from(party.bodies.iter().all(has_arrived));
        if at_rest > 2 {
            break;
        }
    }
    party
}

/// When the last body of a party that has been [`played`] came `near` its place.
pub fn last_arrival(party: &Party, trial: &Table, near: f64) -> Result<f64, String> {
    let (trips, hull) = (trips_of(trial), party.rules.hull);
    party.first_fault().map_or(Ok(()), Err)?;
    let is_flat = !hull.is_2d
        && trips.iter().all(|(_, place)| place.y == 0.0)
        && !trial.contains_key("hazard");
    let mut last: f64 = 0.0;
    for (number, (body, (_, place))) in party.bodies.iter().zip(trips).enumerate() {
        let arrival = body
            .trail
            .iter()
            .position(|feet| feet.distance(place) <= near);
        last = last
            .max((arrival.ok_or(format!("body {number} never arrives"))? + 1) as f64 * party.dt);
        let (end, before) = (body.motion.feet, body.trail[body.trail.len() - 30]);
        if end.distance(before) > 0.02 || end.distance(place) > near + 2.0 * hull.radius {
            return Err(format!("body {number} is not at rest by its place"));
        }
        if is_flat && body.trail.iter().any(|feet| feet.y.abs() > 0.1) {
            return Err(format!("body {number} leaves the floor"));
        }
    }
    Ok(last)
}
