//! Finds pairs of limbs by their shape: two long bones, and two like them. Names only tip the balance.

use super::RestPose;
use crate::{geometry::Bounds, math::Vec3};

/// A limb shorter than this share of the body's height is a finger, an ear or the like.
const SHORTEST_LIMB: f64 = 0.1;
/// The shorter of a limb's bones is at least this share of the longer.
const LEAST_BALANCE: f64 = 0.3;
/// The same, where the end is only a vertex. So a stiff arm and its hand have no elbow.
const LEAST_BALANCE_WITH_NO_END: f64 = 0.45;
/// A limb with no joint at its end counts for this much, beside one that has.
const WITH_NO_END: f64 = 0.5;
/// The bones of a pair are within this share of each other's length.
const MISMATCH: f64 = 0.25;
/// A joint this near to a bone's middle, as a share of its length, only cuts it in two.
const HALFWAY: f64 = 0.03;
/// How much more a limb counts for each joint that has the usual name.
const NAMED: f64 = 1.3;
/// How many of the longest limbs are tried in pairs.
const MOST_TRIED: usize = 256;

/// These come in pairs too.
const APPENDAGES: &str = "hair ear antenna tail skirt";

/// The usual words for the upper bone, the lower one and the end.
pub(super) type Names = [&'static str; 3];

/// What may be a limb.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub upper: usize,
    pub lower: usize,
    pub end: Option<usize>,
    /// Where those three are.
    pub points: [Vec3; 3],
}

impl Candidate {
    fn lengths(&self) -> [f64; 2] {
        [0, 2].map(|end| self.points[end].distance(self.points[1]))
    }

    pub fn length(&self) -> f64 {
        self.lengths().iter().sum()
    }

    pub fn joints(&self) -> [Option<usize>; 3] {
        [Some(self.upper), Some(self.lower), self.end]
    }
}

/// A rig that stands along +Y.
pub(super) struct LimbSearch<'a> {
    pub rest: &'a RestPose,
    pub bounds: Bounds,
    /// For each joint, the bounds of all that it moves. With no vertices, that is the bones.
    pub moved: Vec<Option<Bounds>>,
    candidates: Vec<Candidate>,
}

impl<'a> LimbSearch<'a> {
    /// None for a rig that moves nothing.
    pub fn of(rest: &'a RestPose) -> Option<Self> {
        let joints = 0..rest.joints.len();
        let is_bone: Vec<_> = joints.clone().map(|joint| rest.is_bone(joint)).collect();
        let mut moved = rest.own_flesh();
        for joint in joints.clone().rev() {
            let parent = rest.joints[joint].parent;
            // What hangs from the root by itself is a camera or a light.
            if rest.flesh.is_empty() && is_bone[joint] && parent != Some(0) {
                moved[joint] = union(moved[joint], Some(Bounds::of([rest.at(joint)])));
            }
            if let Some(parent) = parent {
                moved[parent] = union(moved[parent], moved[joint]);
            }
        }
        let mut search = Self {
            rest,
            bounds: (*moved.first()?)?,
            moved,
            candidates: Vec::new(),
        };
        for end in joints.filter(|joint| is_bone[*joint]) {
            let line = rest.lineage(end).filter(|joint| is_bone[*joint]);
            search.consider(&line.take(5).collect::<Vec<_>>());
        }
        let longest_first = |a: &Candidate, b: &Candidate| b.length().total_cmp(&a.length());
        search.candidates.sort_by(longest_first);
        Some(search)
    }

    pub fn height(&self) -> f64 {
        self.bounds.max.y - self.bounds.min.y
    }

    /// The limbs that end in the first of a line of joints, or beyond it.
    fn consider(&mut self, line: &[usize]) {
        let rest = self.rest;
        let is_halfway = |at: usize| {
            let [from, middle, to] = [at - 1, at, at + 1].map(|at| rest.at(line[at]));
            middle.distance(from.midpoint(to)) < HALFWAY * from.distance(to)
        };
        if let [end, lower, upper, ..] = *line {
            self.add(upper, lower, Some(end));
        }
        if line.len() == 5 && is_halfway(1) && is_halfway(3) {
            self.add(line[4], line[2], Some(line[0]));
        }
        if let [lower, upper, ..] = *line {
            // The bounds rule out most bones before their vertices are looked at.
            let least = LEAST_BALANCE_WITH_NO_END * rest.at(lower).distance(rest.at(upper));
            let is_long = self.moved[lower].is_some_and(|all| {
                2.0 * all.half().length() > least.max(0.5 * SHORTEST_LIMB * self.height())
            });
            if is_long && rest.children(lower).next().is_none() {
                self.add(upper, lower, None);
            }
        }
    }

    fn add(&mut self, upper: usize, lower: usize, end: Option<usize>) {
        let rest = self.rest;
        let tip = end.map_or_else(|| rest.far_end(lower), |end| rest.at(end));
        let limb = Candidate {
            upper,
            lower,
            end,
            points: [rest.at(upper), rest.at(lower), tip],
        };
        let [one, other] = limb.lengths();
        let least = end.map_or(LEAST_BALANCE_WITH_NO_END, |_| LEAST_BALANCE);
        if self.moved[lower].is_some()
            && !rest.is_digit(upper)
            && !rest.is_named(upper, APPENDAGES)
            && limb.length() > SHORTEST_LIMB * self.height()
            && one.min(other) > least * one.max(other)
        {
            self.candidates.push(limb);
        }
    }

    /// Whether neither joint is under the other.
    pub fn are_apart(&self, one: usize, other: usize) -> bool {
        !self.rest.is_under(one, other) && !self.rest.is_under(other, one)
    }

    /// The best two that are alike and that `fit`. `weight` is 0 for one that will not do.
    pub fn pair(
        &self,
        names: Names,
        weight: impl Fn(&Candidate) -> f64,
        fit: impl Fn(&Candidate, &Candidate) -> bool,
    ) -> Option<[Candidate; 2]> {
        let score = |limb: &Candidate, weight: f64| {
            let joints = limb.joints().into_iter().zip(names);
            let named = joints.map(|(joint, words)| match joint {
                Some(joint) if self.rest.is_named(joint, words) => NAMED,
                Some(_) => 1.0,
                None => WITH_NO_END,
            });
            let [one, other] = limb.lengths();
            weight * (one * other).sqrt() * named.product::<f64>()
        };
        let weighed = self.candidates.iter().map(|limb| (limb, weight(limb)));
        let scored: Vec<_> = weighed
            .filter(|(_, weight)| *weight > 0.0)
            .take(MOST_TRIED)
            .map(|(limb, weight)| (limb, score(limb, weight)))
            .collect();
        let mut best = (0.0, None);
        for (index, (one, own)) in scored.iter().enumerate() {
            for (other, others) in &scored[..index] {
                if own + others > best.0 && self.are_alike(one, other) && fit(one, other) {
                    best = (own + others, Some([**other, **one]));
                }
            }
        }
        best.1
    }

    fn are_alike(&self, one: &Candidate, other: &Candidate) -> bool {
        let mut lengths = one.lengths().into_iter().zip(other.lengths());
        lengths.all(|(a, b)| (a - b).abs() < MISMATCH * a.max(b))
            && (one.points[0].y - other.points[0].y).abs() < MISMATCH * one.length()
            && self.are_apart(one.upper, other.upper)
    }
}

fn union(one: Option<Bounds>, other: Option<Bounds>) -> Option<Bounds> {
    one.into_iter().chain(other).reduce(|a, b| a.union(&b))
}
