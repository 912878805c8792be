//! Hands a character to the engine's `Ragdoll`, and takes it back.
//!
//! The ragdoll's node is under the character's body. It must not know that body, which it would make
//! dynamic. While it is active its limbs lead, and the character's feet follow its hips.

use super::{
    bones::{BonePose, GettingUp, LimpModel},
    Character,
};
use crate::{
    runtime::SceneState,
    scene::{handle_of, id_of, parent_transform, set_world_pose, world_transform},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        animation::{absm::AnimationBlendingStateMachine, AnimationPlayer},
        graph::Graph,
        node::Node,
        ragdoll::{Limb, Ragdoll},
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use surefoot_core::{
    level::Fate,
    math::{pose_of, to_engine, Pose, Vec3},
};

/// The body's node is moved once it is this far behind, in metres. The engine loses a small move,
/// which would jog the limbs.
const SLACK: f64 = 0.05;

/// Each limb's bone and body, the hips first.
fn limbs_of(ragdoll: &Ragdoll) -> Vec<(Handle<Node>, Handle<RigidBody>)> {
    let (mut limbs, mut left): (_, Vec<&Limb>) = (Vec::new(), vec![&ragdoll.root_limb]);
    while let Some(limb) = left.pop() {
        limbs.push((limb.bone, limb.physical_bone));
        left.extend(&limb.children);
    }
    limbs
}

impl Character {
    /// Hands it to the engine's `Ragdoll` that moves its model's bones, with its speed. It
    /// takes no input until it gets up. Without a ragdoll, this does nothing.
    pub fn go_limp(&mut self) {
        self.requests.limp = Some(true);
    }

    /// Stands a limp character up where it lies, unless it is dead.
    pub fn get_up(&mut self) {
        self.requests.limp = Some(false);
    }

    /// Whether its ragdoll has it, alive or dead.
    pub fn is_limp(&self) -> bool {
        self.motion.is_limp()
    }

    #[cold]
    pub(super) fn claim_ragdoll(
        &mut self,
        graph: &mut Graph,
        body: Handle<Node>,
        shared: &mut SceneState,
    ) -> Option<()> {
        let handle = shared.mirror.unclaimed_ragdolls.remove(&body)?;
        let ragdoll = graph.try_get_mut_of_type::<Ragdoll>(handle).ok()?;
        let named = std::mem::take(&mut *ragdoll.character_rigid_body);
        // The editor makes one active.
        *ragdoll.is_active = self.limp_model.is_some();
        self.ragdoll = handle;
        if named.is_some() {
            let body = graph[body].cast_mut::<RigidBody>()?;
            body.set_body_type(RigidBodyType::KinematicPositionBased);
        }
        if graph
            .find_up(handle, &mut |node| node.handle() == body)
            .is_none()
        {
            let pose = pose_of(&world_transform(graph, handle));
            graph.link_nodes(handle, body);
            let parent = world_transform(graph, body);
            set_world_pose(&mut graph[handle], &parent, &pose);
        }
        Some(())
    }

    /// Adds what follows for a ragdoll to the requests, before they are granted.
    #[cold]
    pub(super) fn add_ragdoll_requests(&mut self, graph: &mut Graph) {
        let Ok(ragdoll) = graph.try_get_of_type::<Ragdoll>(self.ragdoll) else {
            self.ragdoll = Handle::NONE;
            self.requests.limp = self.is_limp().then_some(false);
            return;
        };
        let requests = &mut self.requests;
        // A game may use the ragdoll's own switch.
        if *ragdoll.is_active != self.limp_model.is_some() {
            requests.limp.get_or_insert(*ragdoll.is_active);
        }
        if requests.fate == Some(Fate::Killed) {
            requests.limp = Some(true);
        }
    }

    /// Makes the ragdoll active or not, as the requests have left the character, and leads a limp
    /// one after its hips. `push` is what was asked of its velocity: a new one, and an impulse.
    #[cold]
    pub(super) fn follow_ragdoll(
        &mut self,
        graph: &mut Graph,
        body: Handle<Node>,
        shared: &mut SceneState,
        (mut velocity, impulse): (Option<Vec3>, Vec3),
    ) -> Option<()> {
        if !self.is_limp() {
            self.stiffen(graph, shared.mirror.clock.before);
        }
        let is_limp = self.is_limp();
        let ragdoll = graph.try_get_mut_of_type::<Ragdoll>(self.ragdoll).ok()?;
        if *ragdoll.is_active != is_limp {
            *ragdoll.is_active = is_limp;
        }
        let limbs = is_limp.then(|| limbs_of(ragdoll))?;
        if self.limp_model.is_none() {
            self.limp_model = Some(Box::new(loosen(graph, body, &limbs)));
            velocity.get_or_insert(self.motion.tilt.to_world(self.motion.velocity));
        }
        for (_, limb) in limbs
            .iter()
            .filter(|_| velocity.is_some() || impulse != Vec3::ZERO)
        {
            if let Ok(limb) = graph.try_get_mut(*limb) {
                limb.set_body_type(RigidBodyType::Dynamic);
                limb.set_lin_vel(velocity.map_or(limb.lin_vel(), to_engine) + to_engine(impulse));
                limb.wake_up();
            }
        }
        let hips = Some(limbs[0].1.to_base()).filter(|hips| graph.is_valid_handle(*hips));
        let hips = hips.map(|hips| world_transform(graph, hips).translation);
        let (motion, rules) = (&mut self.motion, &self.binding.as_ref()?.rules);
        let world = (&shared.mirror.world, shared.mirror.clock);
        let feet = hips
            .filter(|hips| hips.is_finite())
            .map_or(motion.feet, |hips| {
                rules.feet_under(hips, motion, world, &mut shared.work.scratch)
            });
        motion.momentum = motion.tilt.to_own(feet - motion.feet) / shared.dt;
        Some(())
    }

    fn stiffen(&mut self, graph: &mut Graph, now: f64) -> Option<()> {
        let model = self.limp_model.take()?;
        let lying = model.bones.iter();
        let lying = lying.filter_map(|pose| BonePose::of(graph, handle_of(pose.bone)));
        self.getting_up = Some(Box::new(GettingUp {
            bones: lying.collect(),
            since: now,
        }));
        model.bones.iter().for_each(|pose| pose.write(graph));
        for node in model.stopped {
            if let Ok(node) = graph.try_get_node_mut(handle_of(node)) {
                node.set_enabled(true);
            }
        }
        Some(())
    }

    /// Takes a limp character's node after its feet, and leaves its limbs where they are.
    #[cold]
    pub(super) fn drag_node_along(&mut self, graph: &mut Graph, body: Handle<Node>) -> Option<()> {
        let binding = self.binding.as_mut()?;
        let origin = binding.body.origin(&self.motion);
        let lag = origin.distance(world_transform(graph, body).translation);
        if lag < SLACK || !graph.is_valid_handle(self.ragdoll) {
            return None;
        }
        let limbs = pose_of(&world_transform(graph, self.ragdoll));
        for (node, pose) in [
            (body, Pose::from_parts(origin, binding.turn)),
            (self.ragdoll, limbs),
        ] {
            let parent = parent_transform(graph, node);
            set_world_pose(&mut graph[node], &parent, &pose);
        }
        binding.seen_at = **graph[body].local_transform().position();
        Some(())
    }
}

fn loosen(
    graph: &mut Graph,
    body: Handle<Node>,
    limbs: &[(Handle<Node>, Handle<RigidBody>)],
) -> LimpModel {
    let animates = |node: &Node| {
        node.cast::<AnimationPlayer>().is_some()
            || node.cast::<AnimationBlendingStateMachine>().is_some()
    };
    let playing = graph.traverse_iter(body);
    let playing = playing.filter(|(_, node)| node.is_enabled() && animates(node));
    let stopped = Vec::from_iter(playing.map(|(node, _)| id_of(node)));
    for node in &stopped {
        graph[handle_of(*node)].set_enabled(false);
    }
    let bones = limbs
        .iter()
        .filter_map(|(bone, _)| BonePose::of(graph, *bone));
    LimpModel {
        stopped,
        bones: bones.collect(),
    }
}
