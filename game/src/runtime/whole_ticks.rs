//! Keeps every tick the same length, whatever the executor's throttle is set to.
//!
//! Once the backlog reaches two ticks, the engine plays all of it as one long step. So the backlog is
//! kept here, and the engine is shown a tick of it at a time. An executor with no window gives no
//! warning of a slow frame; there the scenes sit the long step out, and its time is played again.

use fyrox::{
    core::{
        instant::Instant, pool::Handle, reflect::ReflectInheritableVariable,
        variable::VariableFlags,
    },
    plugin::PluginContext,
    scene::{Scene, SceneContainer},
};

/// The most play, in seconds, that is caught up after a slow frame.
const LONGEST_BACKLOG: f32 = 0.25;
/// The most ticks that the engine is shown at once.
const MOST_SHOWN: f32 = 1.5;

#[derive(Debug, Default)]
pub(crate) struct WholeTicks {
    /// The length of a tick, once that is known.
    step: Option<f32>,
    /// Seconds of backlog that the engine has not been shown.
    owed: f32,
    last_frame: Option<Instant>,
    /// While a long step is sat out: the scenes that wait, each with the flags of its switch.
    waiting: Option<Vec<(Handle<Scene>, VariableFlags)>>,
}

impl WholeTicks {
    /// Call just before the engine adds a frame's time to `lag`.
    pub fn begin_frame(&mut self, lag: &mut f32, step: f32) {
        let now = Instant::now();
        let last = self.last_frame.replace(now);
        let elapsed = last.map_or(0.0, |last| (now - last).as_secs_f32());
        self.step = Some(step);
        *lag = self.share_to_show(*lag + elapsed, step) - elapsed;
    }

    /// Call first in each of the engine's updates. Returns whether it is a tick.
    pub fn begin_update(&mut self, context: &mut PluginContext) -> bool {
        // Twice in a row would be for ever, with an executor that is set to throttle every frame.
        let has_waited = self.resume(context.scenes);
        // The engine empties the backlog for a long step alone.
        let is_long = *context.lag == 0.0;
        if !is_long {
            self.step = Some(context.dt);
        }
        let Some(step) = self.step.filter(|_| !(is_long && has_waited)) else {
            return true;
        };
        let mut backlog = *context.lag - step;
        if is_long {
            backlog = std::mem::replace(&mut context.dt, step);
            self.suspend(context.scenes);
        }
        // The engine takes a step off after this update.
        *context.lag = step + self.share_to_show(backlog, step);
        !is_long
    }

    fn share_to_show(&mut self, backlog: f32, step: f32) -> f32 {
        let backlog = (backlog + self.owed).min(LONGEST_BACKLOG.max(step));
        let shown = backlog.min(MOST_SHOWN * step);
        self.owed = backlog - shown;
        shown
    }

    fn suspend(&mut self, scenes: &mut SceneContainer) {
        let enabled = scenes.pair_iter_mut().filter(|(_, scene)| *scene.enabled);
        let waiting = enabled.map(|(handle, scene)| {
            let flags = scene.enabled.flags();
            // An unmarked value is not saved, and is marked again if the game sets it meanwhile.
            scene
                .enabled
                .set_value_with_flags(false, VariableFlags::NONE);
            (handle, flags)
        });
        self.waiting = Some(waiting.collect());
    }

    /// Returns whether the last update was sat out.
    fn resume(&mut self, scenes: &mut SceneContainer) -> bool {
        let waiting = self.waiting.take();
        for &(handle, flags) in waiting.iter().flatten() {
            let scene = scenes.try_get_mut(handle).ok();
            if let Some(scene) = scene.filter(|scene| !scene.enabled.is_modified()) {
                scene.enabled.set_value_with_flags(true, flags);
            }
        }
        waiting.is_some()
    }
}
