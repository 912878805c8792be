//! What other code has asked of a character, and granting it at the character's next update.

use super::{events::Herald, Character, EventKind};
use crate::{
    parallax::Parallax,
    runtime::SceneState,
    scene::{move_kinematic, parent_transform, set_world_pose, shift_children, world_transform},
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    scene::{graph::Graph, node::Node},
};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use surefoot_core::{
    math::{stored, stored_if_any, Pose, Vec3},
    rules::{Intent, Mode, Motion, MoveId, Rules},
    world::{Clock, World},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Requests {
    pub intent: Intent,
    #[serde(with = "stored_if_any")]
    pub teleport: Option<Vec3>,
    #[serde(skip)]
    pub shift: Vec3,
    /// The node whose children are shifted with the character.
    #[serde(skip)]
    pub level: Handle<Node>,
    #[serde(with = "stored_if_any")]
    pub facing: Option<Vec3>,
    #[serde(with = "stored")]
    pub impulse: Vec3,
    #[serde(with = "stored_if_any")]
    pub velocity: Option<Vec3>,
    pub size: Option<Vector2<f32>>,
    pub is_input_locked: bool,
    pub fate: Option<Fate>,
    /// To go limp, or to get up.
    pub limp: Option<bool>,
    /// The motion was replaced, so the node must be moved to it.
    #[serde(skip)]
    pub is_restored: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Fate {
    Killed,
    Revived,
}

impl Requests {
    #[inline]
    pub fn are_pending(&self) -> bool {
        self.teleport.is_some()
            || self.facing.is_some()
            || self.velocity.is_some()
            || self.fate.is_some()
            || self.limp.is_some()
            || self.is_restored
            || self.shift != Vec3::ZERO
            || self.impulse != Vec3::ZERO
    }
}

impl Requests {
    /// Those that last, such as a lock, stay.
    pub(super) fn take(&mut self) -> Self {
        let Self {
            intent,
            size,
            is_input_locked,
            ..
        } = *self;
        std::mem::replace(
            self,
            Self {
                intent,
                size,
                is_input_locked,
                ..Self::default()
            },
        )
    }

    /// Does to a body what they ask, but for a shift.
    pub(super) fn apply(&self, motion: &mut Motion, rules: &Rules, world: &World, clock: Clock) {
        let in_plane = |vector: Vec3| {
            // A zero keeps its sign, so that a restored state has the same bits.
            if rules.hull.is_2d && vector.z != 0.0 {
                vector.with_z(0.0)
            } else {
                vector
            }
        };
        // A restored state may be a 3D character's.
        (motion.feet, motion.momentum) = (in_plane(motion.feet), in_plane(motion.momentum));
        let is_dead = self
            .fate
            .map_or(motion.mode == Mode::Dead, |fate| fate == Fate::Killed);
        let gets_up = motion.mode == Mode::Dead || motion.is_limp() && self.limp == Some(false);
        if let Some(feet) = self
            .teleport
            .or((gets_up && !is_dead).then_some(motion.feet))
        {
            *motion = Motion {
                triggers: std::mem::take(&mut motion.triggers),
                jump: motion.jump.with_button_only(),
                moves: motion.moves.afresh(),
                ..Motion::at(in_plane(feet), motion.facing)
            };
            rules.stand_up(motion, world, clock);
        }
        let tilt = motion.tilt;
        let own = |vector: Vec3| tilt.to_own(in_plane(vector));
        if let Some(direction) = self.facing {
            motion.face(own(direction));
            motion.heading = motion.facing;
        }
        if is_dead {
            motion.die();
        }
        if self.limp == Some(true) {
            motion.go_limp();
        }
        if let Some(velocity) = self.velocity {
            motion.set_velocity(own(velocity + self.impulse));
        } else if self.impulse != Vec3::ZERO {
            motion.add_impulse(own(self.impulse));
        }
    }
}

impl Character {
    #[cold]
    pub(super) fn grant_requests(
        &mut self,
        graph: &mut Graph,
        handle: Handle<Node>,
        shared: &mut SceneState,
        herald: Herald,
    ) {
        let Self {
            binding: Some(binding),
            motion,
            ..
        } = self
        else {
            return;
        };
        let requests = self.requests.take();
        let state_before = motion.state();
        let names = binding.rules.moves.infos().map(|info| info.name);
        let is_on = |motion: &Motion, name| motion.moves.is_on(MoveId::of(name));
        let were_on: SmallVec<[_; 4]> = names.filter(|name| is_on(motion, name)).collect();

        if requests.shift != Vec3::ZERO {
            motion.shift_origin(requests.shift);
            shared.maps.forget();
            self.shifted += requests.shift;
            shift_children(graph, requests.level, requests.shift);
            Parallax::shift_all(graph, requests.shift.x);
            shared.mirror.reread_poses(graph);
        }
        requests.apply(
            motion,
            &binding.rules,
            &shared.mirror.world,
            shared.mirror.clock,
        );
        for name in were_on.into_iter().filter(|name| !is_on(motion, name)) {
            herald.send(graph, EventKind::MoveEnded { name });
        }
        if motion.mode == Mode::Dead && state_before != motion.state() {
            herald.send(graph, EventKind::Died);
        }
        if state_before != motion.state() {
            herald.send(
                graph,
                EventKind::StateChanged {
                    from: state_before,
                    to: motion.state(),
                },
            );
        }

        if requests.teleport.is_some() {
            self.cuts = self.cuts.wrapping_add(1);
        }
        let is_placed = requests.teleport.is_some() || requests.is_restored;
        if is_placed {
            let pace = motion
                .velocity
                .abs()
                .max(motion.momentum.abs())
                .max_element()
                * shared.dt;
            shared
                .mirror
                .arrive(graph, binding.number, binding.body.hull, motion.feet, pace);
        }
        if is_placed || requests.shift != Vec3::ZERO {
            // By its transform, so that the engine gives it no speed and nothing is drawn in between.
            let depth = world_transform(graph, handle).translation.z;
            let position = binding.body.origin(motion);
            let position = if binding.body.hull.is_2d {
                position.with_z(depth)
            } else {
                position
            };
            let parent = parent_transform(graph, handle);
            set_world_pose(
                &mut graph[handle],
                &parent,
                &Pose::from_parts(position, binding.turn),
            );
            move_kinematic(
                &mut graph[handle],
                &Pose::from_parts(position, binding.turn),
            );
            binding.seen_at = **graph[handle].local_transform().position();
        }
    }
}
