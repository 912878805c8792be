//! What a game asks a character to show, beside what its body does.

use super::{clip_names::clip_called, playback::fire_signals};
use crate::fields::report_once;
use fyrox::{
    core::pool::Handle,
    scene::animation::{Animation, AnimationContainer},
};
use surefoot_core::rules::BodyPart;

/// A clip that is played once over the machine's pose. It keeps its own time, so a state may play
/// the same clip meanwhile.
#[derive(Debug)]
pub(crate) struct Gesture {
    pub name: String,
    pub part: BodyPart,
    /// The clip and the time in it, once it has begun.
    pub(super) playing: Option<(Handle<Animation>, f32)>,
}

impl Gesture {
    pub fn new(name: &str, part: BodyPart) -> Self {
        Self {
            name: name.into(),
            part,
            playing: None,
        }
    }

    /// False once it is over.
    pub(super) fn advance(&mut self, clips: &mut AnimationContainer, dt: f32) -> bool {
        let start = |clip| (clip, clips.get(clip).time_slice().start);
        let playing = self.playing;
        let Some((handle, from)) = playing.or_else(|| clip_called(clips, &self.name).map(start))
        else {
            let names: Vec<_> = clips.iter().map(Animation::name).collect();
            report_once(format!(
                "play_clip found no clip named \"{}\". The character has: {}.",
                self.name,
                names.join(", ")
            ));
            return false;
        };
        let Ok(clip) = clips.try_get_mut(handle) else {
            return false;
        };
        // A clip whose time a character sets has no speed.
        let speed = Some(clip.speed()).filter(|speed| *speed > 0.0);
        let end = clip.time_slice().end;
        let to = (from + dt * speed.unwrap_or(1.0)).min(end);
        fire_signals(clip, [from, to], true);
        self.playing = Some((handle, to));
        from < end
    }
}
