//! The clips and the states that moves have named.

use super::{
    clip_names::clip_called,
    playback::{phase_of, play_to},
    root_motion::read_move,
    states::{has_rule_for, layer_of, moves_with_clips},
};
use fyrox::{
    core::pool::Handle,
    scene::{
        animation::{
            absm::{Machine, State},
            Animation, AnimationContainer,
        },
        graph::Graph,
    },
};
use surefoot_core::{
    rules::{BodyPart, Motion, MoveClip, MoveId, MoveKind},
    tilt::Tilt,
};

#[derive(Debug)]
struct Entry {
    id: MoveId,
    name: &'static str,
    part: BodyPart,
    /// The move's own, and then those whose name ends in `_left`, for a negative `Pace`.
    clips: [Option<Handle<Animation>>; 2],
    states: [Option<Handle<State>>; 2],
    has_rule: bool,
}

impl Entry {
    fn is_on(&self, motion: &Motion) -> bool {
        motion.taken_by().is_none_or(|id| id == self.id) && motion.moves.is_on(self.id)
    }
}

#[derive(Debug)]
pub(super) struct MoveClips {
    /// The moves that have a clip or a state, or lack a rule. Those that take the body over come first.
    entries: Vec<Entry>,
}

impl MoveClips {
    pub fn find(machine: &Machine, clips: Option<&AnimationContainer>) -> Self {
        let mut scripts: Vec<_> = moves_with_clips().collect();
        scripts.sort_by_key(|script| script.info.kind == MoveKind::Modifies);
        let entries = scripts.into_iter().map(|script| {
            let (name, part) = (script.info.clip, script.info.clip_part);
            let names = [name, &format!("{name}_left")];
            let layer = layer_of(machine, part).map(|index| &machine.layers()[index]);
            Entry {
                id: MoveId::of(script.info.name),
                name,
                part,
                clips: names.map(|name| clip_called(clips?, name)),
                states: names.map(|name| Some(layer?.find_state_by_name_ref(name)?.0)),
                has_rule: has_rule_for(machine, script),
            }
        });
        let matters = |it: &Entry| it.clips[0].is_some() || it.states[0].is_some() || !it.has_rule;
        Self {
            entries: entries.filter(matters).collect(),
        }
    }

    pub fn handles(&self) -> impl Iterator<Item = Handle<Animation>> + '_ {
        self.entries.iter().flat_map(|entry| entry.clips).flatten()
    }

    pub fn root_motion(
        &self,
        graph: &Graph,
        tilt: Tilt,
        clips: Option<&AnimationContainer>,
    ) -> Vec<(MoveId, MoveClip)> {
        let read = |entry: &Entry| {
            let clip = clips?.try_get(entry.clips[0]?).ok()?;
            Some((entry.id, read_move(graph, tilt, clip)))
        };
        self.entries.iter().filter_map(read).collect()
    }

    /// Whether the machine has no rule for the move that has the body.
    pub fn has_no_rule(&self, motion: &Motion) -> bool {
        let is_it = |id| {
            self.entries
                .iter()
                .any(|entry| entry.id == id && !entry.has_rule)
        };
        motion.taken_by().is_some_and(is_it)
    }

    /// The clips' names of the moves that are on, and that the machine has no rule for.
    pub fn without_rules<'a>(
        &'a self,
        motion: &'a Motion,
    ) -> impl Iterator<Item = &'static str> + 'a {
        let entries = self.entries.iter();
        entries
            .filter(|entry| !entry.has_rule && entry.is_on(motion))
            .map(|entry| entry.name)
    }

    /// The state that a part of the body has for the first move that is on and has one.
    pub fn state_of(&self, part: BodyPart, motion: &Motion) -> Option<Handle<State>> {
        if motion.moves.is_blank() {
            return None;
        }
        let own = self.entries.iter().filter(|entry| entry.part == part);
        own.filter(|entry| entry.states[0].is_some() && entry.is_on(motion))
            .find_map(|entry| by_side(entry.states, motion))
    }

    /// Sets the time of the clip whose move says how far through it is.
    pub fn seek(&self, clips: &mut AnimationContainer, motion: &Motion) -> Option<()> {
        let (id, share) = motion.moves.progress?;
        let entry = self.entries.iter().find(|entry| entry.id == id)?;
        let clip = by_side(entry.clips, motion).filter(|_| entry.is_on(motion))?;
        let clip = clips.try_get_mut(clip).ok()?;
        let cycles = (share - phase_of(clip)).max(0.0);
        play_to(clip.set_loop(false), share, cycles);
        Some(())
    }
}

fn by_side<T: Copy>([own, left]: [Option<T>; 2], motion: &Motion) -> Option<T> {
    left.filter(|_| motion.climb_rate < 0.0).or(own)
}
