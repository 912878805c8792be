//! A prefab's clips: made new, or brought up to date with the user's edits left in them.

use super::{
    plan::Plan,
    prefab::{clip_named, Prefab},
    roles::Role,
    timeline::Timeline,
};
use fyrox::{
    core::pool::Handle,
    generic_animation::{track::TrackBinding, AnimationTracksDataResource},
    scene::node::Node,
};
use surefoot::internal::{give_own_keys, has_own_keys};

impl Prefab {
    /// A clip keeps its handle, its speed and its signals. One whose keys have been edited keeps
    /// those too, unless it is `recast`; a note on each of those is returned.
    pub fn set_clips(
        &mut self,
        plan: &Plan,
        timeline: &Timeline,
        tracks: &AnimationTracksDataResource,
        joints: &[Handle<Node>],
        recast: &[&str],
    ) -> Vec<String> {
        self.part_with_others(plan);
        let player = &mut self.scene.graph[self.clips];
        let mut kept = Vec::new();
        for (planned, slice) in plan.clips.iter().zip(&timeline.slices) {
            let handle = clip_named(player, &planned.name);
            let clip = &mut player.animations_mut()[handle];
            if clip.length() == 0.0 {
                clip.set_loop(planned.loops);
            } else if has_own_keys(clip) && !recast.contains(&clip.name()) {
                let remedy = match Role::ALL.iter().any(|role| role.name() == clip.name()) {
                    true => "Set it to auto",
                    false => "Delete it from the prefab",
                };
                kept.push(format!(
                    "`{}` keeps its edited keys. {remedy} for the model's",
                    planned.name
                ));
                continue;
            }
            let later = slice.start - clip.time_slice().start;
            for signal in clip.signals_mut() {
                signal.time = (signal.time + later).min(slice.end);
            }
            clip.set_tracks_data(tracks.clone());
            clip.set_time_slice(slice.clone());
            clip.rewind();
            let is_keyed = |joint| {
                planned
                    .only
                    .as_ref()
                    .is_none_or(|only| only.contains(joint))
            };
            let targets = timeline.targets.iter().filter(|(_, joint)| is_keyed(joint));
            let bindings = targets.map(|(id, joint)| {
                let mut binding = TrackBinding::new(joints[*joint]);
                let old = clip.track_bindings().get(id);
                let old = old.filter(|old| old.target() == binding.target());
                binding.set_enabled(old.is_none_or(TrackBinding::is_enabled));
                (*id, binding)
            });
            *clip.track_bindings_mut() = bindings.collect();
        }
        kept
    }

    /// Removes the clips that the last import made and this one does not. One that the user has
    /// copied or renamed takes its keys out of the file, in which they are about to move.
    fn part_with_others(&mut self, plan: &Plan) {
        let names = plan.clips.iter().map(|clip| clip.name.as_str());
        let more: Vec<_> = names.filter(|name| !is_required(name)).collect();
        let made = self.written.insert("more_clips".into(), more.join(", "));
        let made = made.unwrap_or_default();
        let clips = self.scene.graph[self.clips].animations_mut();
        let mut dropped = Vec::new();
        for (handle, clip) in clips.pair_iter_mut() {
            if has_own_keys(clip) || is_required(clip.name()) || more.contains(&clip.name()) {
                continue;
            }
            if made.split(", ").any(|name| name == clip.name()) || !give_own_keys(clip) {
                dropped.push(handle);
            }
        }
        for handle in dropped {
            drop(clips.remove(handle));
        }
    }
}

/// Whether every character has a clip of this name.
fn is_required(name: &str) -> bool {
    Role::required().any(|role| role.name() == name)
}
