//! Makes a clip fit its state: in place, one cycle long, and without the rise that the body makes.

use super::{roles::Role, stance::Stance};
use surefoot::internal::{corners, Gait, Point, Rig, RigPose, SampledClip};
use surefoot_core::math::{horizontal, Affine, Quat, Vec3};

/// Feet higher than this share of the height are off the ground.
const AIRBORNE: f64 = 0.04;

/// A clip whose body is further than this share of the height from where it stands is moved back.
const OFF_CENTRE: f64 = 0.25;

pub(super) struct Cutter<'a> {
    figure: &'a Rig,
    base: Affine,
    height: f64,
    corners: Vec<Point>,
    /// The lowest joint that carries the whole body.
    pub carrier: usize,
    standing_centre: Vec3,
    /// The one that is furthest forward as each gait starts.
    foot: Option<Point>,
}

impl<'a> Cutter<'a> {
    pub fn new(figure: &'a Rig, stance: &Stance, standing: &RigPose) -> Self {
        let corners = corners(figure);
        let carries = |joint: &usize| {
            corners
                .iter()
                .all(|point| figure.lineage(point.joint).any(|above| above == *joint))
        };
        let mut cutter = Self {
            figure,
            base: stance.base(),
            height: stance.height,
            carrier: figure.lineage(corners[0].joint).find(carries).unwrap_or(0),
            corners,
            standing_centre: Vec3::ZERO,
            foot: None,
        };
        cutter.standing_centre = cutter.centre(standing);
        cutter
    }

    fn points(&self, frame: &RigPose) -> impl Iterator<Item = Vec3> + '_ {
        let places = self.figure.places(frame, &self.base);
        self.corners.iter().map(move |point| point.at(&places))
    }

    fn centre(&self, frame: &RigPose) -> Vec3 {
        self.points(frame).sum::<Vec3>() / self.corners.len() as f64
    }

    fn clearance(&self, frame: &RigPose) -> f64 {
        self.points(frame)
            .map(|point| point.y)
            .fold(f64::MAX, f64::min)
    }

    pub fn shift(&self, frame: &mut RigPose, offset: Vec3) {
        let parent = self.figure.joints[self.carrier].parent;
        let parent = parent.map_or(self.base, |parent| {
            self.figure.places(frame, &self.base)[parent]
        });
        let offset = parent.inverse().transform_vector3(offset);
        if offset.is_finite() {
            frame.locals[self.carrier].position += offset;
        }
    }

    /// The ground speed that a gait has at its own rate, in metres a second.
    pub fn speed(&self, gait: &SampledClip) -> Option<f64> {
        Some(Gait::of(self.figure, gait, &self.base)?.stride / gait.seconds)
    }

    pub fn fit(&mut self, role: Role, take: SampledClip) -> SampledClip {
        let mut take = match role {
            Role::Dead => return take,
            Role::Jump => self.rise_of(&take),
            Role::Land => self.landing_of(&take).unwrap_or(take),
            _ if role.is_gait() => self.one_cycle(closed(take)),
            _ if role.loops() => closed(take),
            _ => take,
        };
        let centres: Vec<_> = take
            .frames
            .iter()
            .map(|frame| self.centre(frame) - self.standing_centre)
            .collect();
        let mean = horizontal(centres.iter().sum::<Vec3>() / centres.len() as f64);
        let astray = if mean.length() > OFF_CENTRE * self.height {
            mean
        } else {
            Vec3::ZERO
        };
        let stays_low = !role.loops() || role == Role::Fall;
        for (frame, centre) in take.frames.iter_mut().zip(centres) {
            let aside = if role.loops() {
                astray
            } else {
                horizontal(centre)
            };
            let above = if stays_low {
                centre.y.min(self.clearance(frame)).max(0.0)
            } else {
                0.0
            };
            self.shift(frame, -aside - Vec3::Y * above);
        }
        // A game would take any difference between the ends of a move's clip for root motion.
        if matches!(role, Role::Vault | Role::AirJump) {
            let steps = take.steps();
            let [first, last] = [0, steps].map(|at| take.frames[at].locals[self.carrier].position);
            for (step, frame) in take.frames.iter_mut().enumerate() {
                frame.locals[self.carrier].position += (first - last) * step as f64 / steps as f64;
            }
        }
        take
    }

    fn clearances(&self, take: &SampledClip) -> Vec<f64> {
        take.frames
            .iter()
            .map(|frame| self.clearance(frame) / self.height)
            .collect()
    }

    /// From the take-off to the top: the body leaves at once, and falls in another state.
    fn rise_of(&self, jump: &SampledClip) -> SampledClip {
        let clearances = self.clearances(jump);
        let top = highest(clearances.iter().copied());
        if clearances[top] < AIRBORNE || top == 0 {
            let lows: Vec<_> = jump
                .frames
                .iter()
                .map(|frame| -self.centre(frame).y)
                .collect();
            let crouch = highest(lows.iter().copied());
            let is_wind_up =
                lows[crouch] - lows[0].max(lows[jump.steps()]) > AIRBORNE * self.height;
            return part(jump, if is_wind_up { crouch } else { 0 }, jump.steps());
        }
        let take_off = clearances[..top]
            .iter()
            .rposition(|clearance| *clearance < AIRBORNE);
        part(jump, take_off.unwrap_or(0), top)
    }

    /// What follows the touch-down, in a clip that has one.
    pub fn landing_of(&self, take: &SampledClip) -> Option<SampledClip> {
        let clearances = self.clearances(take);
        let top =
            Some(highest(clearances.iter().copied())).filter(|top| clearances[*top] >= AIRBORNE)?;
        let down = top
            + clearances[top..]
                .iter()
                .position(|clearance| *clearance < AIRBORNE)?;
        (down + 2 < take.steps()).then(|| part(take, down, take.steps()))
    }

    /// Walk and run are blended, so each must be one cycle that starts on the same foot.
    fn one_cycle(&mut self, take: SampledClip) -> SampledClip {
        let own_foot = || Some(Gait::of(self.figure, &take, &self.base)?.foot);
        let Some(foot) = self.foot.or_else(own_foot) else {
            return take;
        };
        self.foot = Some(foot);
        let frames = &take.frames[..take.steps()];
        let reaches: Vec<_> = frames
            .iter()
            .map(|frame| foot.at(&self.figure.places(frame, &self.base)).z)
            .collect();
        let start = highest(reaches.iter().copied());
        let (front, back) = (
            reaches[start],
            reaches.iter().copied().fold(f64::MAX, f64::min),
        );
        // The cycle ends where the foot, having been behind, is next at its furthest forward.
        let share = |step: usize| (reaches[(start + step) % reaches.len()] - back) / (front - back);
        let steps = 0..=reaches.len();
        let forward_again = steps
            .skip_while(|step| share(*step) > 0.3)
            .skip_while(|step| share(*step) < 0.7);
        let forward_again = forward_again.take_while(|step| share(*step) >= 0.7);
        let length = forward_again
            .max_by(|a, b| share(*a).total_cmp(&share(*b)))
            .unwrap_or(reaches.len());
        closed(SampledClip {
            seconds: take.seconds * length as f64 / reaches.len() as f64,
            frames: frames
                .iter()
                .cycle()
                .skip(start)
                .take(length + 1)
                .cloned()
                .collect(),
        })
    }
}

fn highest(values: impl Iterator<Item = f64>) -> usize {
    let best = values
        .enumerate()
        .max_by(|a, b| a.1.total_cmp(&b.1).then(b.0.cmp(&a.0)));
    best.map_or(0, |(index, _)| index)
}

fn part(take: &SampledClip, first: usize, last: usize) -> SampledClip {
    let first = first.min(last - 1);
    SampledClip {
        seconds: take.seconds * (last - first) as f64 / take.steps() as f64,
        frames: take.frames[first..=last].to_vec(),
    }
}

/// Spreads the difference between its ends over a loop. That takes out a root's travel too.
fn closed(mut take: SampledClip) -> SampledClip {
    let steps = take.steps();
    let (first, last) = (take.frames[0].clone(), take.frames[steps].clone());
    for (step, frame) in take.frames.iter_mut().enumerate() {
        let share = step as f64 / steps as f64;
        for (local, (first, last)) in frame
            .locals
            .iter_mut()
            .zip(first.locals.iter().zip(&last.locals))
        {
            local.position += (first.position - last.position) * share;
            local.rotation *= Quat::IDENTITY.slerp(last.rotation.inverse() * first.rotation, share);
        }
    }
    take
}

/// The pose that a loop swings about.
pub(super) fn mean_pose(take: &SampledClip) -> RigPose {
    let others = take.frames[1..].iter().zip(2..);
    others.fold(take.frames[0].clone(), |mean, (frame, count)| {
        mean.blend(frame, 1.0 / f64::from(count))
    })
}

/// A take with each frame a `share` of the way to one pose.
pub(super) fn toward(take: &SampledClip, pose: &RigPose, share: f64) -> SampledClip {
    SampledClip {
        seconds: take.seconds,
        frames: take
            .frames
            .iter()
            .map(|frame| frame.blend(pose, share))
            .collect(),
    }
}
