//! What a character's model shows.

use super::{api::finite, Character};
use crate::{
    animation::{Animator, Detail, Gesture, Showing},
    limbs::lower_body,
};
use fyrox::{core::algebra::Vector3, scene::graph::Graph};
use surefoot_core::{animation::Footwork, rules::BodyPart};

impl Character {
    /// Plays a clip of its animation player once, over whatever its state machine shows, as for a
    /// wave or a blow. It replaces the last such clip, moves nothing, and ends at a death. A name
    /// that no clip has is an error in the log.
    pub fn play_clip(&mut self, name: &str, part: BodyPart) {
        self.gesture = Some(Gesture::new(name, part));
    }

    /// Ends the clip of [`Self::play_clip`] early.
    pub fn stop_clip(&mut self) {
        self.gesture = None;
    }

    /// The name that was given to [`Self::play_clip`], until that clip is over.
    pub fn playing_clip(&self) -> Option<&str> {
        Some(&self.gesture.as_ref()?.name)
    }

    /// Has its head and chest drawn turned toward a place in the world, as far as a neck allows,
    /// until the next call. With `None` it looks as its clips do.
    pub fn look_at(&mut self, target: Option<Vector3<f32>>) {
        self.look_target = target
            .and_then(finite)
            .map(|target| target - self.shifts_so_far());
    }

    /// Plays a tick of its state machine, in which the body has moved unless it is paused.
    #[inline]
    pub(super) fn animate(&mut self, graph: &mut Graph, dt: f64) {
        let Some(binding) = &mut self.binding else {
            return;
        };
        let Some(animator) = &mut binding.animator else {
            self.gesture = None;
            return;
        };
        if self.motion.is_inert() {
            self.gesture = None;
        }
        let (model, motion) = (binding.model, &self.motion);
        let showing = Showing {
            gesture: &mut self.gesture,
            detail: match self.limp_model {
                Some(_) => Detail::Unseen,
                None => self.detail,
            },
            lower_body: &|graph| {
                model.map_or_else(Vec::new, |(model, _)| {
                    lower_body(graph, model, motion.facing, motion.tilt)
                })
            },
            dt,
        };
        if self.is_paused {
            animator.show_pause(graph, showing);
        } else {
            let moves = binding.move_scripts.kinds();
            animator.show(graph, (motion, &binding.rules), moves, showing);
        }
    }

    fn animator(&self) -> Option<&Animator> {
        self.binding.as_ref()?.animator.as_deref()
    }

    pub(crate) fn is_animated(&self) -> bool {
        self.animator().is_some()
    }

    pub(crate) fn footwork(&self) -> Footwork {
        self.animator().map(Animator::footwork).unwrap_or_default()
    }

    /// The name of its state machine's active state.
    pub(crate) fn animation_state<'a>(&self, graph: &'a Graph) -> Option<&'a str> {
        self.animator()?.state_name(graph)
    }

    /// The clips' names of the moves that are on, and that its state machine has no rule for.
    pub(crate) fn moves_without_rules(&self) -> impl Iterator<Item = &'static str> + '_ {
        let animators = self.animator().into_iter();
        animators.flat_map(|animator| animator.moves_without_rules(&self.motion))
    }

    /// Hands its state machine back to the engine, when its script is removed.
    pub(crate) fn release_machine(&self, graph: &mut Graph) {
        if let Some(animator) = self.animator() {
            animator.release(graph);
        }
    }
}
