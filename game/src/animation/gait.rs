//! How much ground a clip that plays in place would cover: the speed of whatever is planted on it.

use super::{
    rig::{Point, Rig},
    sampled_clip::SampledClip,
};
use surefoot_core::{
    geometry::Bounds,
    math::{horizontal, Affine, Vec3},
};

/// How many stretches a clip is measured in, for each second of it and at least.
const STEPS: f64 = 60.0;

/// A point that comes this near the ground, as a share of the rig's height, may be of a foot.
const LOW: f64 = 0.12;

/// A foot that goes to and fro by less than this share of the height takes no steps.
const LEAST_SWING: f64 = 0.06;

/// A low point that swings less than this share of the widest swing is a hem or a tail.
const FOOT_SWING: f64 = 0.5;

/// A foot this near its lowest, as a share of the height, is on the ground.
const PLANTED: f64 = 0.02;

/// How well the planted feet must agree on a direction to tell it, from 0 to 1.
const AGREEMENT: f64 = 0.6;

#[derive(Clone, Copy, Debug)]
pub struct Gait {
    /// The ground covered in the whole clip.
    pub stride: f64,
    /// The way that it goes. Stiff legs swing alike both ways, and do not tell.
    pub forward: Option<Vec3>,
    /// A point of one sole.
    pub foot: Point,
}

impl Gait {
    /// None where no foot steps. `base` stands the rig upright, and gives the stride its unit.
    pub fn of(rig: &Rig, clip: &SampledClip, base: &Affine) -> Option<Self> {
        let steps = (clip.seconds * STEPS).max(STEPS) as usize;
        let places: Vec<_> = (0..=steps)
            .map(|step| rig.places(&clip.at(step as f64 / steps as f64), base))
            .collect();
        let path_of = |point: Point| {
            let path: Vec<_> = places.iter().map(|places| point.at(places)).collect();
            (point, Bounds::of(path.iter().copied()), path)
        };
        let mut feet: Vec<_> = corners(rig).into_iter().map(path_of).collect();
        let all = feet.iter().map(|foot| foot.1).reduce(|a, b| a.union(&b))?;
        let height = all.max.y - all.min.y;
        let swing = |bounds: &Bounds| horizontal(bounds.max - bounds.min).length();
        let floor = |feet: &[(Point, Bounds, _)]| {
            let lows = feet.iter().map(|foot| foot.1.min.y);
            lows.fold(f64::MAX, f64::min)
        };
        feet.retain(|foot| swing(&foot.1) > LEAST_SWING * height);
        let lowest = floor(&feet);
        feet.retain(|foot| foot.1.min.y <= lowest + LOW * height);
        let widest = feet.iter().map(|foot| swing(&foot.1)).fold(0.0, f64::max);
        feet.retain(|foot| swing(&foot.1) >= FOOT_SWING * widest);
        // Arms may swing above legs that stand still.
        if floor(&feet) > all.min.y + 0.3 * height {
            return None;
        }

        // In each stretch, the lowest point's height and its move.
        let mut moves = Vec::new();
        for step in 0..steps {
            let level = |path: &[Vec3]| 0.5 * (path[step].y + path[step + 1].y);
            let lowest = feet
                .iter()
                .min_by(|a, b| level(&a.2).total_cmp(&level(&b.2)));
            let (point, _, path) = lowest?;
            moves.push((level(path), horizontal(path[step + 1] - path[step]), *point));
        }
        // Not the very lowest: a toe may dig in for a moment.
        moves.sort_by(|a, b| a.0.total_cmp(&b.0));
        let ground = moves[steps / 5].0 + PLANTED * height;
        moves.retain(|(level, ..)| *level <= ground);

        let ways = moves.iter().map(|(_, moved, _)| moved.normalize_or_zero());
        let back = ways.sum::<Vec3>() / moves.len() as f64;
        let back = (back.length() > AGREEMENT).then(|| back.normalize());
        let speed = |moved: Vec3| back.map_or(moved.length(), |back| moved.dot(back));
        moves.retain(|(_, moved, _)| speed(*moved) > 0.0);
        moves.sort_by(|a, b| speed(a.1).total_cmp(&speed(b.1)));
        let (_, moved, foot) = *moves.get(moves.len() / 2)?;
        let stride = speed(moved) * steps as f64;
        (stride.is_finite() && stride > 0.5 * widest).then_some(Self {
            stride,
            forward: back.map(|back| -back),
            foot,
        })
    }
}

/// The outermost points of each joint's part of the body or, with no mesh, the joints.
pub fn corners(rig: &Rig) -> Vec<Point> {
    let at_joint = |joint| Point {
        joint,
        offset: Vec3::ZERO,
    };
    if rig.body.is_empty() {
        return (0..rig.joints.len()).map(at_joint).collect();
    }
    let sign = |corner: usize, axis: usize| if corner >> axis & 1 == 0 { -1.0 } else { 1.0 };
    let ways: [Vec3; 8] =
        std::array::from_fn(|at| Vec3::new(sign(at, 0), sign(at, 1), sign(at, 2)));
    let mut outermost: Vec<Option<[Point; 8]>> = vec![None; rig.joints.len()];
    for point in &rig.body {
        let known = outermost[point.joint].get_or_insert([*point; 8]);
        for (known, way) in known.iter_mut().zip(ways) {
            if point.offset.dot(way) > known.offset.dot(way) {
                *known = *point;
            }
        }
    }
    outermost.into_iter().flatten().flatten().collect()
}
