//! When a foot is down. It stays where it landed, and moves only once it is clear of the ground, so
//! a foot that the clips would drag takes a step. Lengths are shares of the leg's.

use super::{AnimatedPose, Limb};
use crate::math::{horizontal, Vec3};
use std::f64::consts::PI;

/// A foot that a clip has lower than this is put down.
pub(super) const PLANTED: f64 = 0.04;
/// How far a foot that moves is from the ground, at least: of the leg, and of the body's height.
const CLEARANCE: [f64; 2] = [0.06, 0.026];
/// A heel that swings with the shin hangs under its sole, and needs so many times that.
const SOFT_HEEL: f64 = 1.5;
/// How fast it gets there and back under a body that stands, in those clearances a second.
const LIFTING_RATE: f64 = 25.0;
/// How far, and by how many radians, a foot is held from its animated place before it steps: under a
/// body that stands, and at most.
const STRAIN_AT_REST: [f64; 2] = [0.08, 0.3];
const MOST_STRAIN: [f64; 2] = [0.45, 1.1];
/// How long such a step takes, in seconds: at rest, and on the move.
const STEP_TIME: [f64; 2] = [0.16, 0.09];
/// For so many seconds after a landing, the clips still have some of their pose in the air.
const LANDING_TIME: f64 = 0.12;

/// What one frame knows of a foot.
pub(super) struct Stride {
    /// Over the clip's floor, in metres.
    pub height: f64,
    /// The leg's, and the least that a moving foot is from the ground, in metres.
    pub length: f64,
    pub clearance: f64,
    /// The body's, in metres a second, or 0 if it stands.
    pub speed: f64,
    /// The clips take it forward under the body, or upward.
    pub is_swinging: bool,
    pub is_rising: bool,
    pub is_other_down: bool,
    pub dt: f64,
}

pub(super) fn clearance_of(leg: &Limb, frame: &AnimatedPose) -> f64 {
    let usual = (CLEARANCE[0] * leg.length()).max(CLEARANCE[1] * frame.rules.hull.height);
    usual * if leg.has_soft_heel { SOFT_HEEL } else { 1.0 }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Footfall {
    /// How far it is held from the clip's place, and turned about the upright.
    pub held: Vec3,
    pub twist: f64,
    /// The part of that which has put it on one tread.
    pub to_tread: Vec3,
    /// From 0 on the ground to 1 when it is clear of it.
    pub lift: f64,
    /// It is on the ground, or on its way straight up or down.
    pub is_fixed: bool,
    /// Of a step that the clips do not make: the seconds that are left, and all of them.
    step: Option<[f64; 2]>,
    /// Seconds since the body has landed on it, until the clips have it down too.
    landed: Option<f64>,
}

impl Footfall {
    /// A foot that comes from the air, where it was drawn at an offset from the clip's place.
    pub fn arriving(offset: Vec3, height: f64, clearance: f64) -> Self {
        let is_down = height + offset.y < 2.0 * clearance;
        Self {
            held: horizontal(offset),
            lift: if is_down { 0.0 } else { 1.0 },
            landed: is_down.then_some(0.0),
            ..Self::default()
        }
    }

    pub fn is_down(&self) -> bool {
        self.is_fixed && self.step.is_none() && self.lift == 0.0
    }

    /// As a share of what a body that stands puts up with.
    pub fn strain(&self, length: f64) -> f64 {
        let distance = (self.held - self.to_tread).length() / length;
        (distance / STRAIN_AT_REST[0]).max(self.twist.abs() / STRAIN_AT_REST[1])
    }

    /// Decides whether it stays fixed. `held` and `twist` are what that would take, and the clips have
    /// `pulled` at it by so many metres in this frame.
    pub fn advance(&mut self, stride: &Stride, pulled: f64, settling: f64) {
        let is_moving = stride.speed > 0.0;
        // In a quick turn on the spot one foot waits for the other, or the body would hop.
        let [furthest, most_twist] =
            MOST_STRAIN.map(|most| most * if is_moving { 1.0 } else { 2.0 });
        let is_overstrained = self.held.distance(self.to_tread) > furthest * stride.length
            || self.twist.abs() > most_twist;
        let is_uneasy = !is_moving && stride.is_other_down && self.strain(stride.length) > 1.0;
        if self.is_down() && (is_overstrained || is_uneasy) {
            self.step = Some([STEP_TIME[usize::from(is_moving)]; 2]);
        }
        let is_low = stride.height < PLANTED * stride.length;
        self.landed = (self.landed.map(|seconds| seconds + stride.dt))
            .filter(|seconds| !is_low && (*seconds < LANDING_TIME || !stride.is_rising));
        let is_wanted_down =
            (is_low || self.landed.is_some()) && !stride.is_swinging && self.step.is_none();
        let change =
            LIFTING_RATE * stride.dt + pulled.max(stride.speed * stride.dt) / stride.clearance;
        self.lift = (self.lift + if is_wanted_down { -change } else { change }).clamp(0.0, 1.0);
        self.is_fixed = is_wanted_down || self.is_fixed && self.lift < 1.0;
        if self.is_fixed {
            return;
        }
        let mut share = settling;
        if let Some([left, _]) = &mut self.step {
            share = (2.0 * stride.dt / *left).min(1.0);
            *left -= stride.dt;
        }
        self.step.take_if(|[left, _]| *left <= 0.0);
        self.let_go(share);
    }

    /// Goes a share of the way back to the clip's place.
    pub fn let_go(&mut self, share: f64) {
        (self.held, self.twist) = (self.held * (1.0 - share), self.twist * (1.0 - share));
        (self.is_fixed, self.landed) = (false, None);
        self.to_tread = Vec3::ZERO;
    }

    /// How far it is drawn over the ground, in metres.
    pub fn height(&self, stride: &Stride) -> f64 {
        let arc = self.step.map_or(0.0, |[left, all]| (PI * left / all).sin());
        self.lift * stride.height.max(stride.clearance * (1.0 + 0.7 * arc))
    }

    /// Its leg pulls it along, so one that was down takes a step.
    pub fn pull(&mut self, way: Vec3) {
        if self.is_fixed {
            self.step = Some([STEP_TIME[1]; 2]);
            self.lift = 1.0;
            self.let_go(0.0);
        }
        self.held += way;
    }
}
