//! How a model is turned, sized and moved to stand in its capsule.

use crate::import::error::ImportError;
use crate::import::guesses::Guesses;
use crate::import::measures::{standing_on, units_with, AS_STATED, AXES};
use std::ops::RangeInclusive;
use surefoot::internal::{has_word, Gait, Rig, RigPose, SampledClip};
use surefoot_core::{
    geometry::Bounds,
    humanoid::Build,
    math::{horizontal, yaw_of, Affine, Quat, Vec3},
};

/// The heights, in metres, that a character is believed to have.
const LIKELY_HEIGHTS: RangeInclusive<f64> = 0.3..=3.0;

/// A file that states a unit is believed, unless that gives a height outside these.
const POSSIBLE_HEIGHTS: RangeInclusive<f64> = 0.05..=30.0;

/// That of the plain player, in metres.
pub(super) const USUAL_HEIGHT: f64 = 1.8;

/// A capsule's radius, as a share of its height.
const RADII: RangeInclusive<f64> = 0.18..=0.45;

pub(super) struct Stance {
    pub offset: Vec3,
    pub turn: Quat,
    pub scale: f64,
    pub height: f64,
    pub radius: f64,
}

impl Stance {
    /// From the model's space to that of a character which faces +Z.
    pub fn base(&self) -> Affine {
        Affine::from_scale_rotation_translation(Vec3::splat(self.scale), self.turn, self.offset)
    }

    /// `upright` is what [`upright`] gave, and `gait` is a walk or a run.
    pub fn guess(
        figure: &Rig,
        standing: &RigPose,
        upright: Quat,
        (gait, build): (Option<&SampledClip>, Option<&Build>),
        stated_unit: Option<f64>,
        guesses: &mut Guesses,
    ) -> Result<Self, ImportError> {
        let level: Vec<_> = AXES
            .into_iter()
            .filter(|(_, axis)| (upright * *axis).y.abs() < 0.5)
            .collect();
        let (forward, reason) = forward(figure, standing, &Affine::from_quat(upright), gait, build);
        let facing = best(&level, |axis| (upright * axis).dot(forward));
        let facing = guesses.choice("facing", &level, (facing, reason))?;
        let turn = Quat::from_rotation_y(-yaw_of(upright * facing)) * upright;

        let points = figure.body_at(standing, &Affine::from_quat(turn));
        let bounds = Bounds::of(points.iter().copied());
        let size = bounds.max.y - bounds.min.y;
        let unit = unit_of(size, stated_unit, guesses)?;
        let guess = unit.map_or((USUAL_HEIGHT, "as a person"), |unit| {
            (size * unit, "as it stands")
        });
        let heights = 0.05..=100.0;
        let guess = (guess.0.clamp(*heights.start(), *heights.end()), guess.1);
        let height = guesses.number(("height", "metres"), heights, guess)?;
        let scale = height / size;

        // The artist's origin is kept if it is under the body: clips are made about it.
        let is_under = |axis: usize| bounds.centre()[axis].abs() <= bounds.half()[axis];
        let middle = if is_under(0) && is_under(2) {
            Vec3::ZERO
        } else {
            horizontal(bounds.centre())
        };
        let mut reaches: Vec<_> = points
            .iter()
            .map(|point| horizontal(*point - middle).length())
            .collect();
        reaches.sort_by(f64::total_cmp);
        let girth = (reaches[reaches.len() / 2] / size).clamp(*RADII.start(), *RADII.end());
        let guess = (girth * height, "round the trunk");
        Ok(Self {
            offset: -(middle + Vec3::Y * bounds.min.y) * scale,
            turn,
            scale,
            height,
            radius: guesses.number(("radius", "metres"), 0.01..=0.5 * height, guess)?,
        })
    }
}

fn best<'a>(axes: &[(&'a str, Vec3)], score: impl Fn(Vec3) -> f64) -> &'a str {
    // Of equals, the first.
    let scored = axes.iter().rev().map(|(name, axis)| (*name, score(*axis)));
    scored
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map_or("", |(name, _)| name)
}

/// The mean place of the joints that have one of some words in their names.
fn mean_of(figure: &Rig, places: &[Affine], words: &str) -> Option<Vec3> {
    let joints = figure.joints.iter().zip(places).skip(1);
    let named = joints.filter(|(joint, _)| has_word(&joint.name, words));
    let named: Vec<_> = named.map(|(_, place)| place.translation).collect();
    (!named.is_empty()).then(|| named.iter().sum::<Vec3>() / named.len() as f64)
}

/// The turn that stands a model up.
pub(super) fn upright(
    figure: &Rig,
    standing: &RigPose,
    build: Option<&Build>,
    stated: Option<&str>,
    guesses: &mut Guesses,
) -> Result<Quat, ImportError> {
    let places = figure.places(standing, &Affine::IDENTITY);
    let mean = |words| mean_of(figure, &places, words);
    let head = mean("head neck").or_else(|| mean("chest spine"));
    let feet = mean("foot feet toe toes paw ankle hoof").or_else(|| mean("leg shin calf"));
    let spine = head
        .zip(feet)
        .and_then(|(head, feet)| (head - feet).try_normalize());
    let spine = build.map(|build| build.axes()[0]).or(spine);
    let bounds = Bounds::of(figure.body_at(standing, &Affine::IDENTITY));
    let usual = AXES.iter().find(|(name, _)| Some(*name) == stated);
    let usual = usual.map_or(Vec3::Y, |(_, axis)| *axis);
    // Most models have Y up unless they say otherwise, most stand on their origin, and all carry their heads high.
    let score = |axis: Vec3| {
        let [low, high] = [bounds.min, bounds.max].map(|corner| corner.dot(axis));
        let is_on_origin = low.min(high).abs() < 0.04 * (high - low).abs();
        let prior = if axis == usual {
            0.5
        } else if axis == Vec3::Y || axis == Vec3::Z {
            0.0
        } else {
            -0.6
        };
        prior + f64::from(u8::from(is_on_origin)) + 2.0 * spine.map_or(0.0, |spine| spine.dot(axis))
    };
    let reason = if spine.is_some() {
        "from its feet to its head"
    } else {
        "as it stands on its origin"
    };
    let up = guesses.choice("up", &AXES, (best(&AXES, score), reason))?;
    Ok(standing_on(up))
}

/// How far a whole take moves the body.
pub(super) fn travel(figure: &Rig, take: &SampledClip, base: &Affine) -> Vec3 {
    let [start, end] = [0, take.steps()].map(|frame| figure.body_at(&take.frames[frame], base));
    let moves = end.iter().zip(&start).map(|(end, start)| *end - *start);
    moves.sum::<Vec3>() / start.len().max(1) as f64
}

fn forward(
    figure: &Rig,
    standing: &RigPose,
    base: &Affine,
    gait: Option<&SampledClip>,
    build: Option<&Build>,
) -> (Vec3, &'static str) {
    let height = 2.0 * Bounds::of(figure.body_at(standing, base)).half().y;
    let is_clear = |share: f64| move |way: &Vec3| horizontal(*way).length() > share * height;
    let places = figure.places(standing, base);
    let between = |from, to| Some(mean_of(figure, &places, to)? - mean_of(figure, &places, from)?);
    let by_travel = || Some(travel(figure, gait?, base)).filter(is_clear(0.15));
    let by_steps = || Gait::of(figure, gait?, base)?.forward;
    let by_sides = || {
        Some(
            between("right r", "left l")
                .filter(is_clear(0.02))?
                .cross(Vec3::Y),
        )
    };
    let by_ends = || {
        between("tail", "head")
            .or_else(|| between("foot ankle", "toe toes"))
            .filter(is_clear(0.02))
    };
    None.or_else(|| Some((by_travel()?, "the way that its clips travel")))
        .or_else(|| Some((by_steps()?, "the way that its feet step")))
        .or_else(|| {
            Some((
                base.transform_vector3(build?.axes()[1]),
                "from its left and right legs",
            ))
        })
        .or_else(|| Some((by_sides()?, "from its left and right bones")))
        .or_else(|| Some((by_ends()?, "the way that its toes or its head point")))
        .unwrap_or((Vec3::Z, "nothing tells; it is the usual way"))
}

/// Metres in each of the model's units. With none, it is made as high as a person.
fn unit_of(
    size: f64,
    stated: Option<f64>,
    guesses: &mut Guesses,
) -> Result<Option<f64>, ImportError> {
    let (units, name) = units_with(stated);
    let is_believed = stated.is_some_and(|unit| POSSIBLE_HEIGHTS.contains(&(size * unit)));
    let likely = units[..3]
        .iter()
        .find(|(_, unit)| LIKELY_HEIGHTS.contains(&(size * unit)));
    let (guess, reason) = match (name.filter(|_| is_believed), likely) {
        (Some(name), _) => (name, AS_STATED),
        (None, Some((name, _))) => (*name, "that gives a likely height"),
        (None, None) => ("unknown", "no usual unit gives a likely height"),
    };
    let reason = match stated.filter(|_| !is_believed) {
        Some(unit) => format!(
            "{reason}; the file's own unit makes it {:.3} m",
            size * unit
        ),
        None => reason.into(),
    };
    let choices = units.iter().map(|(name, unit)| (*name, Some(*unit)));
    let choices: Vec<_> = choices.chain([("unknown", None)]).collect();
    guesses.choice("units", &choices, (guess, &reason))
}
