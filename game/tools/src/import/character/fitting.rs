//! Fits a clip to where its move holds the body: under a roof, at a waterline, on a ledge or a floor.

use super::{
    cutting::Cutter,
    posing::{posed, posture_of},
    roles::Role,
    stance::Stance,
};
use crate::import::{error::ImportError, guesses::Guesses};
use std::f64::consts::PI;
use surefoot::internal::{Rig, RigPose, SampledClip};
use surefoot_core::{
    geometry::Bounds,
    humanoid::Build,
    math::{Quat, Vec3},
    rules::{Crouch, Swim},
};

/// A short character crouches to this share of its height.
const SHORT_CROUCH: f64 = 0.7;
/// One that cannot bend so far crouches this share of its height over its lowest, and at most to the second.
const EASE: f64 = 0.06;
const HIGHEST_CROUCH: f64 = 0.85;
/// A body may be this share of its height into a roof or a floor.
const SLACK: f64 = 0.015;
/// In how many steps a crouch is deepened until it fits.
const DEEPENINGS: u32 = 16;
/// A bent body's middle is at most this share of its height ahead of the capsule's.
const LEANING: f64 = 0.08;
/// How many of a clip's frames are measured, at most.
const MOST_MEASURED: usize = 24;
/// How far an upright body leans forward to swim, in degrees.
const SWIMMING_LEAN: f64 = 70.0;
/// Shares of the height: how far the head's joint is over the water while it treads, and a wrist under a ledge.
const CHIN_UP: f64 = 0.02;
const WRIST_DOWN: f64 = 0.03;
/// The share of a mantle in which the body goes up.
const PULLING: f64 = 0.6;
/// As it starts, a person's shoulders are at this share of their height.
const PULLING_SHOULDERS: f64 = 0.75;

/// Whom a clip was made for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Own,
    Retargeted,
    /// It was made for another move.
    StandIn,
}

/// That of the capsule, in metres, with the reason for it.
fn usual_crouch(stance: &Stance) -> (f64, &'static str) {
    let usual = f64::from(Crouch::default().height);
    let guess = match usual <= SHORT_CROUCH * stance.height {
        true => (usual, "as usual"),
        false => (SHORT_CROUCH * stance.height, "for its height"),
    };
    if guess.0 < width_of(stance) {
        (width_of(stance), "as low as it is wide")
    } else {
        guess
    }
}

fn width_of(stance: &Stance) -> f64 {
    (2.0 * stance.radius).min(stance.height)
}

pub(super) struct Fitter<'a> {
    figure: &'a Rig,
    build: Option<&'a Build>,
    cutter: &'a Cutter<'a>,
    stance: &'a Stance,
    pub crouch_height: f64,
}

impl<'a> Fitter<'a> {
    /// Chooses the crouch's height. A humanoid gets one that its `crouches` can be bent to.
    pub fn new(
        (figure, build): (&'a Rig, Option<&'a Build>),
        (cutter, stance): (&'a Cutter<'a>, &'a Stance),
        crouches: [&SampledClip; 2],
        guesses: &mut Guesses,
    ) -> Result<Self, ImportError> {
        let mut guess = usual_crouch(stance);
        let mut fitter = Self {
            figure,
            build,
            cutter,
            stance,
            crouch_height: guess.0,
        };
        if let Some(build) = build {
            let [still, moving] = crouches.map(|take| fitter.deepening(build, take).1);
            let lowest = still.union(&moving);
            if !fitter.is_under_roof(&lowest) {
                let height = lowest.max.y + EASE * stance.height;
                guess = (
                    height.min(HIGHEST_CROUCH * stance.height).max(guess.0),
                    "as low as it can bend",
                );
            }
        }
        let heights = width_of(stance)..=stance.height;
        fitter.crouch_height = guesses.number(("crouch_height", "metres"), heights, guess)?;
        Ok(fitter)
    }

    /// Returns what was done to the take, if the user would notice.
    pub fn fit(&self, role: Role, origin: Origin, take: &mut SampledClip) -> Option<&'static str> {
        let height = self.stance.height;
        let waterline = f64::from(Swim::default().float_depth) * height;
        let body = self
            .build
            .map(Build::humanoid)
            .filter(|_| origin != Origin::StandIn);
        if let (Origin::Retargeted, Some(build)) = (origin, self.build) {
            self.fit_to_floor(role, build, take);
        }
        match (role, body) {
            (Role::Crouch | Role::CrouchWalk, _) => {
                let bent = self.build.and_then(|build| self.bend(build, take));
                if bent.is_some() {
                    self.centre(take);
                }
                self.flatten(take).or(bent)
            }
            (Role::GroundSlide, _) => self.flatten(take),
            (Role::Swim | Role::Tread, Some(body)) => {
                let level = waterline + f64::from(role == Role::Tread) * CHIN_UP * height;
                self.raise(take, &[body.head.unwrap_or(body.chest())], level);
                None
            }
            (Role::Swim, None) if origin == Origin::StandIn => self.lay(take, waterline),
            (Role::Hang | Role::Shimmy, Some(body)) => {
                let hands = body.arms?.map(|arm| arm.end.unwrap_or(arm.lower));
                self.raise(take, &hands, (1.0 - WRIST_DOWN) * height);
                None
            }
            (Role::Mantle, Some(body)) if origin == Origin::Retargeted => {
                self.start_on_ledge(take, &body.arms?.map(|arm| arm.upper));
                None
            }
            _ => None,
        }
    }

    fn bounds(&self, frame: &RigPose) -> Bounds {
        Bounds::of(self.figure.body_at(frame, &self.stance.base()))
    }

    /// Of the body in all of some frames.
    fn sweep<'b>(&self, frames: impl IntoIterator<Item = &'b RigPose>) -> Bounds {
        let all = frames.into_iter().map(|frame| self.bounds(frame));
        Bounds::of(all.flat_map(|bounds| [bounds.min, bounds.max]))
    }

    fn is_under_roof(&self, bounds: &Bounds) -> bool {
        bounds.max.y <= self.crouch_height + SLACK * self.stance.height
    }

    /// A body that is thicker or longer in the arm than the clip's own would be in the floor.
    fn fit_to_floor(&self, role: Role, build: &Build, take: &mut SampledClip) {
        use Role::*;
        if matches!(
            role,
            Crouch | CrouchWalk | Land | Mantle | Vault | Slide | GroundSlide
        ) {
            for frame in &mut take.frames {
                let posture = posture_of(self.figure, build, frame).without_fingers();
                *frame = posed(self.figure, build, &posture.on_floor(), frame);
            }
        }
        if matches!(role, Dead | Dash | GroundSlide) {
            for frame in &mut take.frames {
                let depth = -self.bounds(frame).min.y - SLACK * self.stance.height;
                self.cutter.shift(frame, Vec3::Y * depth.max(0.0));
            }
        }
        if role == Vault {
            // Halfway over, it touches the top.
            let (gap, steps) = (self.bounds(&take.at(0.5)).min.y, take.steps() as f64);
            for (frame, step) in take.frames.iter_mut().zip(0..) {
                let share = (PI * f64::from(step) / steps).sin().powi(2);
                self.cutter.shift(frame, Vec3::NEG_Y * gap * share);
            }
        }
    }

    /// A long back that leans far would have its head through a wall.
    fn centre(&self, take: &mut SampledClip) {
        let ahead = self.sweep(measured(take)).centre().z - LEANING * self.stance.height;
        for frame in &mut take.frames {
            self.cutter.shift(frame, Vec3::NEG_Z * ahead.max(0.0));
        }
    }

    fn mean_height(&self, frames: &[RigPose], joints: &[usize]) -> f64 {
        let heights = frames.iter().flat_map(|frame| {
            let places = self.figure.places(frame, &self.stance.base());
            joints.iter().map(move |joint| places[*joint].translation.y)
        });
        heights.sum::<f64>() / (frames.len() * joints.len()) as f64
    }

    /// Moves the body up or down until some joints are at `level`, on average.
    fn raise(&self, take: &mut SampledClip, joints: &[usize], level: f64) {
        let rise = level - self.mean_height(&take.frames, joints);
        for frame in &mut take.frames {
            self.cutter.shift(frame, Vec3::Y * rise);
        }
    }

    /// A body with low shoulders hangs high, and would drop as it starts to pull up.
    fn start_on_ledge(&self, take: &mut SampledClip, shoulders: &[usize]) {
        let usual = PULLING_SHOULDERS * self.stance.height;
        let gap = (usual - self.mean_height(&take.frames[..1], shoulders)).max(0.0);
        let steps = take.steps() as f64;
        for (frame, step) in take.frames.iter_mut().zip(0..) {
            let left = (1.0 - f64::from(step) / (PULLING * steps)).max(0.0);
            self.cutter.shift(frame, Vec3::Y * gap * left);
        }
    }

    fn ducked(&self, build: &Build, frame: &RigPose, step: u32) -> RigPose {
        let posture = posture_of(self.figure, build, frame).without_fingers();
        let share = f64::from(step) / f64::from(DEEPENINGS);
        posed(self.figure, build, &posture.ducked(share), frame)
    }

    /// The step at which a crouch is under the roof, or else lowest without going into the floor.
    fn deepening(&self, build: &Build, take: &SampledClip) -> (u32, Bounds) {
        let first = self.sweep(measured(take));
        let floor = first.min.y.min(0.0) - 2.0 * SLACK * self.stance.height;
        let (mut chosen, mut lowest) = (0, first);
        for step in 1..=DEEPENINGS {
            if self.is_under_roof(&lowest) {
                break;
            }
            let frames: Vec<_> = measured(take)
                .map(|frame| self.ducked(build, frame, step))
                .collect();
            let bounds = self.sweep(&frames);
            if bounds.min.y >= floor && bounds.max.y < lowest.max.y {
                (chosen, lowest) = (step, bounds);
            }
        }
        (chosen, lowest)
    }

    fn bend(&self, build: &Build, take: &mut SampledClip) -> Option<&'static str> {
        let (step, _) = self.deepening(build, take);
        (step > 0).then(|| {
            for frame in &mut take.frames {
                *frame = self.ducked(build, frame, step);
            }
            "bent lower"
        })
    }

    /// The joint that moves the whole model: the topmost that keeps one of its own axes along `axis`.
    /// The root is the last resort, since the user may have placed that.
    fn holder(&self, take: &SampledClip, axis: Vec3) -> usize {
        let is_square = |joint: &usize| {
            let mut turns = take
                .frames
                .iter()
                .map(|frame| frame.locals[*joint].rotation);
            turns.all(|turn| (turn.inverse() * axis).abs().max_element() > 1.0 - 1e-6)
        };
        let above = self.figure.lineage(self.cutter.carrier);
        above
            .filter(|joint| *joint > 0)
            .last()
            .filter(is_square)
            .unwrap_or(0)
    }

    /// Squashes the whole model toward the floor, for a body that cannot bend far enough.
    fn flatten(&self, take: &mut SampledClip) -> Option<&'static str> {
        let bounds = Some(self.sweep(measured(take))).filter(|it| !self.is_under_roof(it))?;
        let to_model = self.stance.base().inverse();
        let up = to_model.transform_vector3(Vec3::Y).normalize();
        let (holder, loss) = (
            self.holder(take, up),
            1.0 - self.crouch_height / bounds.max.y,
        );
        for frame in &mut take.frames {
            let local = &mut frame.locals[holder];
            local.position -= (local.position - to_model.translation).project_onto(up) * loss;
            local.scale *= Vec3::ONE - (local.rotation.inverse() * up).abs() * loss;
        }
        Some("squashed to its crouch")
    }

    /// Lays a body that stands upright along the surface. One on all fours lies so already.
    fn lay(&self, take: &mut SampledClip, waterline: f64) -> Option<&'static str> {
        let bounds = Some(self.bounds(&take.frames[0])).filter(|it| it.half().y > it.half().z)?;
        let to_model = self.stance.base().inverse();
        let across = to_model.transform_vector3(Vec3::X).normalize();
        let lean = Quat::from_axis_angle(across, SWIMMING_LEAN.to_radians());
        let afloat = bounds.centre().with_y(waterline - 0.3 * bounds.half().z);
        let [from, to] = [bounds.centre(), afloat].map(|point| to_model.transform_point3(point));
        let holder = self.holder(take, across);
        for frame in &mut take.frames {
            let local = &mut frame.locals[holder];
            local.position = to + lean * (local.position - from);
            local.rotation = lean * local.rotation;
        }
        Some("laid along the water")
    }
}

fn measured(take: &SampledClip) -> impl Iterator<Item = &RigPose> {
    take.frames
        .iter()
        .step_by(take.frames.len().div_ceil(MOST_MEASURED))
}
