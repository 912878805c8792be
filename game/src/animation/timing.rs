//! The clips whose time or speed follows the body.

use super::{
    clip_names::clip_called,
    playback::{phase_of, play_to},
    root_motion::read_cycle,
    strides::strides_of,
    ClipNames,
};
use crate::runtime::StrideCache;
use fyrox::{
    core::pool::Handle,
    scene::{
        animation::{Animation, AnimationContainer},
        graph::Graph,
        node::Node,
    },
};
use surefoot_core::{
    animation::{BodyState, Footwork},
    math::limited,
    rules::{ClipCycle, Mode, Motion, RootMotion, Rules},
    tilt::Tilt,
};

/// With no walk clip, a walk is half the run and half standing, and steps this share as far.
const WALK_BY_RUN: f64 = 0.5;

/// A strafe clip that would have to play more times its own rate than this is not used.
const QUICKEST_RATE: f64 = 3.0;

/// The gaits beside the walk and the run, each with the state in which its signals fire.
const OTHER_GAITS: [(&str, BodyState); 5] = [
    ("sprint", BodyState::Sprint),
    ("crouch_walk", BodyState::Crouch),
    ("strafe_left", BodyState::StrafeLeft),
    ("strafe_right", BodyState::StrafeRight),
    ("back", BodyState::Back),
];

#[derive(Debug)]
pub(super) struct TimedClips {
    /// The walk, the run, and then the other gaits.
    pub gaits: [Handle<Animation>; 7],
    /// The metres that each of those steps in a cycle.
    strides: [Option<f64>; 7],
    /// The walk cycle's, as it was last shown.
    phase: Option<f64>,
    climbing: [Handle<Animation>; 2],
    /// The jump, the landing and the mantle.
    one_offs: [Handle<Animation>; 3],
    climb_clip_speed: f64,
}

fn with_clip(
    clips: &mut AnimationContainer,
    handle: Handle<Animation>,
    change: impl FnOnce(&mut Animation),
) {
    if let Ok(clip) = clips.try_get_mut(handle) {
        change(clip);
    }
}

fn set_speed(clips: &mut AnimationContainer, handle: Handle<Animation>, speed: f64) {
    with_clip(clips, handle, |clip| _ = clip.set_speed(speed as f32));
}

impl TimedClips {
    pub fn find(clips: Option<&AnimationContainer>, names: Option<&ClipNames>) -> Self {
        let handle = |usual| {
            let found = clips.zip(names);
            let found = found.and_then(|(clips, names)| clip_called(clips, names.name_for(usual)));
            found.unwrap_or_default()
        };
        let [a, b, c, d, e] = OTHER_GAITS.map(|(name, _)| name);
        Self {
            gaits: ["walk", "run", a, b, c, d, e].map(handle),
            strides: Default::default(),
            phase: None,
            climbing: ["climb", "ladder"].map(handle),
            one_offs: ["jump", "land", "mantle"].map(handle),
            climb_clip_speed: names
                .map_or(1.0, |names| limited(names.climb_clip_speed, 0.05, 100.0)),
        }
    }

    /// The walk's and the run's. With one of the two, the other's times are its own, and the clips
    /// do not move the body.
    pub fn cycles(
        &self,
        graph: &Graph,
        tilt: Tilt,
        clips: Option<&AnimationContainer>,
    ) -> Option<(ClipCycle, ClipCycle)> {
        let cycle = |at: usize| {
            Some(read_cycle(
                graph,
                tilt,
                clips?.try_get(self.gaits[at]).ok()?,
            ))
        };
        let stand_in = |cycle: &ClipCycle, stride: f64| ClipCycle {
            covered: None,
            stride: cycle.stride.map(|own| own * stride),
            ..*cycle
        };
        match (cycle(0), cycle(1)) {
            (Some(walk), Some(run)) => Some((walk, run)),
            (Some(walk), None) => Some((walk.clone(), stand_in(&walk, 1.0))),
            (None, Some(run)) => Some((stand_in(&run, WALK_BY_RUN), run)),
            (None, None) => None,
        }
    }

    /// Finds how far the gaits step, and stops one-off clips from looping, which every imported clip does.
    pub fn prepare(
        &mut self,
        (graph, character, tilt): (&Graph, Handle<Node>, Tilt),
        clips: &mut AnimationContainer,
        cycles: Option<&mut RootMotion>,
        known: &mut StrideCache,
    ) {
        for handle in self.one_offs {
            with_clip(clips, handle, |clip| _ = clip.set_loop(false));
        }
        let gaits = self.gaits.map(|handle| clips.try_get(handle).ok());
        let travels = gaits.map(|clip| read_cycle(graph, tilt, clip?).stride);
        let in_place = std::array::from_fn(|at| gaits[at].filter(|_| travels[at].is_none()));
        let measured: [_; 7] = strides_of(graph, character, tilt, in_place, known);
        self.strides = std::array::from_fn(|at| travels[at].or(measured[at]));
        let Some(cycles) = cycles else {
            return;
        };
        let [walk, run, ..] = self.strides;
        let by_run = run.filter(|_| self.gaits[0].is_none());
        let walk = walk.or(by_run.map(|run| run * WALK_BY_RUN));
        for (cycle, stride) in [(&mut cycles.walk, walk), (&mut cycles.run, run)] {
            if cycle.covered.is_none() {
                cycle.stride = stride;
            }
        }
    }

    /// Stops the clips that keep time with the body's moves, until they are next shown.
    pub fn hold(&self, clips: &mut AnimationContainer) {
        for handle in self.climbing.into_iter().chain([self.one_offs[2]]) {
            set_speed(clips, handle, 0.0);
        }
    }

    /// Whether a state's gait is far too slow for a speed, as a walk backward is for a run.
    pub fn would_scurry(&self, state: BodyState, speed: f64, clips: &AnimationContainer) -> bool {
        let own_speed = || {
            let at = 2 + OTHER_GAITS.iter().position(|(_, own)| *own == state)?;
            Some(self.strides[at]? / f64::from(clips.try_get(self.gaits[at]).ok()?.length()))
        };
        own_speed().is_some_and(|own| own * QUICKEST_RATE < speed)
    }

    pub fn has_landing_ended(&self, clips: &AnimationContainer) -> bool {
        let landing = clips.try_get(self.one_offs[1]);
        landing.ok().is_none_or(Animation::has_ended)
    }

    pub fn show_gaits(
        &mut self,
        clips: &mut AnimationContainer,
        motion: &Motion,
        root_motion: Option<&RootMotion>,
        (state, footwork): (Option<BodyState>, Footwork),
    ) {
        let before = self.phase.replace(motion.phase).unwrap_or(motion.phase);
        let cycles = (motion.phase - before).rem_euclid(1.0);
        let (phase, cycles) = match footwork {
            Footwork::Reversed => ((1.0 - motion.phase).fract(), -cycles),
            _ => (motion.phase, cycles),
        };
        let heard = |is_heard, cycles| if is_heard { cycles } else { 0.0 };
        for handle in &self.gaits[..2] {
            let heard = heard(footwork.state().is_none(), cycles);
            with_clip(clips, *handle, |clip| play_to(clip, phase, heard));
        }
        let Some(stride) = root_motion.and_then(|it| it.stride(motion.run.value.min(1.0))) else {
            return;
        };
        let others = self.gaits.into_iter().zip(self.strides).skip(2);
        for ((handle, own), (_, own_state)) in others.zip(OTHER_GAITS) {
            let Some(cycles) = own.map(|own| cycles * stride / own) else {
                continue;
            };
            let is_heard = state == Some(own_state);
            with_clip(clips, handle, |clip| {
                let phase = (phase_of(clip) + cycles).rem_euclid(1.0);
                play_to(clip, phase, heard(is_heard, cycles));
            });
        }
    }

    pub fn show_climbing(&self, clips: &mut AnimationContainer, motion: &Motion, rules: &Rules) {
        let speeds = [
            rules.wall().map(|wall| wall.climb_speed),
            rules.ladder().map(|ladder| ladder.climb_speed),
        ];
        for (handle, speed) in self.climbing.into_iter().zip(speeds) {
            let speed = motion.climb_rate * speed.unwrap_or(0.0);
            set_speed(clips, handle, speed / self.climb_clip_speed);
        }
        let pull_up_time = match motion.mode {
            Mode::Mantle(mantle) => Some(mantle.seconds),
            _ => None,
        };
        if let Some(seconds) = pull_up_time.or(rules.wall().map(|wall| wall.mantle_time)) {
            with_clip(clips, self.one_offs[2], |clip| {
                clip.set_speed(clip.length() / seconds as f32);
            });
        }
    }
}
