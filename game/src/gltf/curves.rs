//! A glTF sampler as keys that the engine plays the same way.
//!
//! The engine draws a straight line between two turns, whatever their signs, and its cubic keys
//! cannot leave a value and come back to it. So arcs and splines get as many straight keys as they
//! need.

use fyrox::core::{
    math::curve::{Curve, CurveKey, CurveKeyKind},
    uuid::Uuid,
};
use gltf::animation::Interpolation;
use surefoot_core::math::Quat;

/// A value of any track. Those with fewer numbers leave the rest zero.
pub(super) type Numbers = [f64; 4];

/// How far a straight line may stray: in metres, or as a share of a smaller track's values.
/// For a turn it is about a hundredth of a degree.
const TOLERANCE: f64 = 1e-4;
/// The time between two keys is halved this often at most.
const MOST_HALVINGS: u32 = 7;

#[derive(Clone, Copy)]
pub(super) struct Key {
    pub time: f64,
    pub value: Numbers,
    /// Of a spline, as it arrives and as it leaves, for each second.
    pub slopes: [Numbers; 2],
}

pub(super) struct Motion {
    pub interpolation: Interpolation,
    pub is_turn: bool,
}

impl Motion {
    /// Times and values to be joined by straight lines, or by steps. None if that takes more
    /// than `most`.
    pub fn points(&self, mut keys: Vec<Key>, most: usize) -> Option<Vec<(f64, Numbers)>> {
        if self.is_turn && self.interpolation != Interpolation::CubicSpline {
            let mut last: Option<Quat> = None;
            for key in &mut keys {
                let turn = Quat::from_array(self.settled(key.value));
                let is_far = last.is_some_and(|last| last.dot(turn) < 0.0);
                key.value = last.insert(if is_far { -turn } else { turn }).to_array();
            }
        }
        let is_curved = match self.interpolation {
            Interpolation::Step => false,
            Interpolation::Linear => self.is_turn,
            Interpolation::CubicSpline => true,
        };
        let size = keys
            .iter()
            .flat_map(|key| key.value)
            .map(f64::abs)
            .fold(1e-2, f64::max);
        let tolerance = TOLERANCE * size.min(1.0).max(0.01 * size);
        let mut points = Vec::new();
        for (at, key) in keys.iter().enumerate() {
            if is_curved && at > 0 && keys[at - 1].time < key.time {
                let span = [&keys[at - 1], key];
                self.fill(span, [0.0, 1.0], tolerance, MOST_HALVINGS, &mut points);
            }
            points.push((key.time, self.settled(key.value)));
            if points.len() > most {
                return None;
            }
        }
        Some(points)
    }

    /// Adds the points that are needed between two shares of the way from one key to the next.
    fn fill(
        &self,
        span: [&Key; 2],
        [start, end]: [f64; 2],
        tolerance: f64,
        halvings: u32,
        points: &mut Vec<(f64, Numbers)>,
    ) {
        let [first, last] = [start, end].map(|share| self.at(span, share));
        let strays = |share: f64| {
            let line = std::array::from_fn(|at| first[at] + (last[at] - first[at]) * share);
            let real = self.at(span, start + (end - start) * share);
            !is_near(self.settled(line), real, tolerance)
        };
        if halvings > 0 && [0.25, 0.5, 0.75].into_iter().any(strays) {
            let middle = start.midpoint(end);
            self.fill(span, [start, middle], tolerance, halvings - 1, points);
            let time = span[0].time + (span[1].time - span[0].time) * middle;
            points.push((time, self.at(span, middle)));
            self.fill(span, [middle, end], tolerance, halvings - 1, points);
        }
    }

    fn at(&self, [from, to]: [&Key; 2], share: f64) -> Numbers {
        if self.interpolation == Interpolation::Linear {
            let [from, to] = [from, to].map(|key| Quat::from_array(key.value));
            return from.slerp(to, share).to_array();
        }
        let (rest, seconds) = (1.0 - share, to.time - from.time);
        self.settled(std::array::from_fn(|at| {
            let leaving =
                from.value[at] * (1.0 + 2.0 * share) + from.slopes[1][at] * seconds * share;
            let arriving = to.value[at] * (1.0 + 2.0 * rest) - to.slopes[0][at] * seconds * rest;
            leaving * rest * rest + arriving * share * share
        }))
    }

    /// A turn has a length of one.
    fn settled(&self, value: Numbers) -> Numbers {
        let turn = Quat::from_array(value);
        match self.is_turn {
            false => value,
            true if turn.length() == 0.0 => Quat::IDENTITY.to_array(),
            true => turn.normalize().to_array(),
        }
    }

    /// One number of the points. A key goes only if its neighbours have the very same value.
    /// The editor tells keys apart by their ids, and random ones are slow to make, so they are counted.
    pub fn curve(&self, points: &[(f64, Numbers)], part: usize, last_id: &mut u128) -> Curve {
        let value = |at: usize| points[at].1[part] as f32;
        let is_constant = (1..points.len()).all(|at| value(at) == value(0));
        let is_needed = |at: &usize| match *at {
            0 => true,
            _ if is_constant => false,
            at => {
                at + 1 == points.len() || value(at - 1) != value(at) || value(at + 1) != value(at)
            }
        };
        let keys = (0..points.len()).filter(is_needed).map(|at| {
            *last_id += 1;
            CurveKey {
                id: Uuid::from_u128(*last_id),
                location: points[at].0 as f32,
                value: value(at),
                kind: match self.interpolation {
                    Interpolation::Step => CurveKeyKind::Constant,
                    _ => CurveKeyKind::Linear,
                },
            }
        });
        Curve::from(keys.collect::<Vec<_>>())
    }
}

pub(super) fn is_near(one: Numbers, other: Numbers, tolerance: f64) -> bool {
    (0..4).all(|at| (one[at] - other[at]).abs() <= tolerance)
}
