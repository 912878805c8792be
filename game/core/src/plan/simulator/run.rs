//! A body that is played ahead of time, and its input.

use super::Spot;
use crate::{
    math::Vec3,
    rules::{Intent, Motion},
    world::{Clock, NodeId},
};
use smallvec::SmallVec;

/// One intent, held for some ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InputSpan {
    pub intent: Intent,
    pub ticks: u32,
}

/// A body, and the input that has brought it here.
#[derive(Clone, Debug)]
pub struct Run {
    pub motion: Motion,
    /// Of its last tick.
    pub clock: Clock,
    pub steps: SmallVec<[InputSpan; 4]>,
    /// The feet after each tick, if they are kept.
    pub trail: Option<Vec<Vec3>>,
    /// The sensors that it has been in, but for hazards, ladders, water and gravity fields.
    pub entered: SmallVec<[NodeId; 2]>,
    /// Where its run-up ended, and after how many ticks.
    pub take_off: Option<(Spot, u32)>,
    /// What is held against it for being hard to play, in seconds.
    pub penalty: f64,
}

/// A run as it was a tick ago.
pub(crate) struct Earlier(Motion, Clock, usize);

impl Run {
    pub fn new(motion: Motion, clock: Clock) -> Self {
        Self {
            motion,
            clock,
            steps: SmallVec::new(),
            trail: None,
            entered: SmallVec::new(),
            take_off: None,
            penalty: 0.0,
        }
    }

    /// The same body, with no input so far.
    pub fn afresh(&self) -> Self {
        Self::new(self.motion.clone(), self.clock)
    }

    #[inline]
    pub fn feet(&self) -> Vec3 {
        self.motion.feet
    }

    pub fn ticks(&self) -> u32 {
        self.steps.iter().map(|step| step.ticks).sum()
    }

    /// The intent of each of its ticks.
    pub fn intents(&self) -> Vec<Intent> {
        intents_of(&self.steps).collect()
    }

    /// No input, with the camera left where it is.
    pub fn idle_intent(&self) -> Intent {
        Intent::default().with_camera_yaw(self.last_intent().camera_yaw)
    }

    pub fn last_intent(&self) -> Intent {
        self.steps
            .last()
            .map(|step| step.intent)
            .unwrap_or_default()
    }

    #[inline]
    pub(crate) fn save(&self) -> Earlier {
        Earlier(self.motion.clone(), self.clock, self.entered.len())
    }

    /// Takes back the one tick that it has played since it was saved.
    pub(crate) fn undo(&mut self, Earlier(motion, clock, entered): Earlier) {
        (self.motion, self.clock) = (motion, clock);
        self.entered.truncate(entered);
        self.trail.as_mut().map(Vec::pop);
        if let Some(last) = self.steps.pop().filter(|step| step.ticks > 1) {
            self.steps.push(InputSpan {
                ticks: last.ticks - 1,
                ..last
            });
        }
    }
}

/// The intent of each tick.
pub(crate) fn intents_of(steps: &[InputSpan]) -> impl Iterator<Item = Intent> + '_ {
    steps
        .iter()
        .flat_map(|step| std::iter::repeat_n(step.intent, step.ticks as usize))
}
