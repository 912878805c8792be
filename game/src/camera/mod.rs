//! Cameras that follow a character.

mod clearance;
mod first_person;
mod follow;
mod look;
mod orbit;

pub use first_person::FirstPersonCamera;
pub use follow::FollowCamera;
pub use orbit::OrbitCamera;

use crate::{
    character::Character,
    runtime::SceneState,
    scene::{parent_transform, set_world_pose},
    scripts::find_player,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptContext,
};
use surefoot_core::{
    math::{Pose, Vec3},
    rules::{Home, Rules},
};

/// What every camera does: find its character, and keep two poses to be drawn between.
#[derive(Clone, Debug, Default)]
pub(crate) struct Follower {
    player: Handle<Node>,
    /// The character last followed, and its counts of cuts and origin shifts then.
    seen: Option<(Handle<Node>, u32, Vec3)>,
    poses: Option<[Pose; 2]>,
    /// Its camera has a view from a scene that was saved in play, which is no cause for a cut.
    is_resuming: bool,
}

/// The followed character, in this tick.
struct Subject {
    feet: Vec3,
    facing: Vec3,
    home: Home,
    rules: Rules,
    /// Its height now, as a share of its standing height.
    stature: f64,
    model: Option<Handle<Node>>,
    is_on_ground: bool,
    /// It is new or has teleported, so the view jumps to it.
    is_cut: bool,
    /// How far the whole level has just been moved.
    shift: Vec3,
}

impl Follower {
    fn start(&mut self, ctx: &mut ScriptContext, has_view: bool) {
        // A copy of a camera has a view too, but has seen a character.
        *self = Self {
            is_resuming: has_view && self.seen.is_none(),
            ..Self::default()
        };
        if let Some(shared) = SceneState::of(&mut ctx.plugins, ctx.scene_handle) {
            shared
                .cameras
                .retain(|camera| *camera != ctx.handle && ctx.scene.graph.is_valid_handle(*camera));
            shared.cameras.push(ctx.handle);
        }
    }

    fn subject(&mut self, graph: &Graph, target: Handle<Node>) -> Option<Subject> {
        self.poses = self.poses.map(|[_, last]| [last; 2]);
        let is_in_play = |node: &Node| node.is_globally_enabled();
        if target.is_none() && !graph.try_get_node(self.player).is_ok_and(is_in_play) {
            self.player = find_player(graph)?;
        }
        let handle = if target.is_some() {
            target
        } else {
            self.player
        };
        let character = Character::of(graph.try_get_node(handle).ok()?)?;
        let standing = character.rules().filter(|_| !character.is_paused)?;
        let rules = standing.for_body_of(&character.motion);
        let stature = rules.hull.height / standing.hull.height;
        if std::mem::take(&mut self.is_resuming) {
            self.seen = Some((handle, 0, character.shifted));
        }
        let seen = self
            .seen
            .replace((handle, character.cuts, character.shifted));
        let seen = seen.filter(|(known, cuts, _)| *known == handle && *cuts == character.cuts);
        let shift = seen.map_or(Vec3::ZERO, |(_, _, shifted)| character.shifted - shifted);
        self.poses = self
            .poses
            .map(|poses| poses.map(|pose| pose.append_translation(shift)));
        let motion = &character.motion;
        Some(Subject {
            stature,
            feet: motion.feet,
            facing: motion.facing,
            home: motion.home,
            rules,
            model: character.model(),
            is_on_ground: character.ground_normal().is_some(),
            is_cut: seen.is_none(),
            shift,
        })
    }

    fn show(&mut self, graph: &mut Graph, camera: Handle<Node>, pose: Pose, is_cut: bool) {
        self.poses = Some([
            self.poses
                .filter(|_| !is_cut)
                .map_or(pose, |[_, last]| last),
            pose,
        ]);
        let parent = parent_transform(graph, camera);
        set_world_pose(&mut graph[camera], &parent, &pose);
    }

    pub fn pose_between(&self, share: f64) -> Option<Pose> {
        self.poses.map(|[from, to]| from.lerp(&to, share))
    }
}
