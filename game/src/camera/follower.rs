//! What every camera does.

use super::split_screen::{is_placed_by_game, part_for};
use crate::{
    character::Character,
    runtime::SceneState,
    scene::{parent_transform, set_world_pose},
    scripts::{find_player, seat_of},
};
use fyrox::{
    core::{math::Rect, pool::Handle},
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
    script::ScriptContext,
};
use surefoot_core::{
    math::{Pose, Vec3},
    rules::{Home, Rules},
    tilt::Tilt,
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
    /// The frame that it looks in, which follows its character's.
    tilt: Tilt,
    /// That character's, if a player moves it.
    seat: Option<u32>,
    /// Its camera's share of a split screen.
    pub part: Option<Rect<f32>>,
}

/// The time constant, in seconds, with which a view turns to a new up.
const ROLL_TIME: f64 = 0.12;

/// The followed character in this tick, in the camera's frame.
pub(super) struct Subject {
    pub tilt: Tilt,
    pub seat: Option<u32>,
    pub feet: Vec3,
    pub facing: Vec3,
    pub home: Home,
    pub rules: Rules,
    /// Its height now, as a share of its standing height.
    pub stature: f64,
    pub model: Option<Handle<Node>>,
    pub is_on_ground: bool,
    /// It is new or has teleported, so the view jumps to it.
    pub is_cut: bool,
    /// How far the whole level, or a turn of the frame, has just moved it.
    pub shift: Vec3,
}

impl Follower {
    pub(super) fn start(&mut self, ctx: &mut ScriptContext, has_view: bool) {
        // A copy of a camera has a view too, but has seen a character.
        *self = Self {
            is_resuming: has_view && self.seen.is_none(),
            ..Self::default()
        };
        if let Some(shared) = SceneState::of(
            &mut ctx.plugins,
            ctx.scene_handle,
            &mut ctx.scene.graph,
            ctx.elapsed_time,
        ) {
            shared
                .cameras
                .retain(|camera| *camera != ctx.handle && ctx.scene.graph.is_valid_handle(*camera));
            shared.cameras.push(ctx.handle);
        }
    }

    /// A camera that `rolls` turns with its character's up.
    pub(super) fn subject(
        &mut self,
        ctx: &ScriptContext,
        target: Handle<Node>,
        rolls: bool,
    ) -> Option<Subject> {
        let graph = &ctx.scene.graph;
        self.poses = self.poses.map(|[_, last]| [last; 2]);
        let is_in_play = |node: &Node| node.is_globally_enabled();
        if target.is_none() && !graph.try_get_node(self.player).is_ok_and(is_in_play) {
            let own = graph.find_up(ctx.handle, &mut |node| seat_of(graph, node).is_some());
            self.player = own.map(|(own, _)| own).or_else(|| find_player(graph))?;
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
        let (before, wanted) = (self.tilt, if rolls { motion.tilt } else { Tilt::NONE });
        let is_near = before.rotation().abs_diff_eq(wanted.rotation(), 1e-6);
        let share = 1.0 - (-f64::from(ctx.dt) / ROLL_TIME).exp();
        self.tilt = if seen.is_none() || is_near {
            wanted
        } else {
            Tilt::of(before.rotation().slerp(wanted.rotation(), share))
        };
        self.seat = seat_of(graph, &graph[handle]);
        let is_upright = self.tilt.is_none() && motion.tilt.is_none();
        let centre = character.centre();
        Some(Subject {
            stature,
            tilt: self.tilt,
            seat: self.seat,
            feet: if is_upright {
                motion.feet
            } else {
                self.tilt.to_own(centre) - rules.hull.centre(Vec3::ZERO)
            },
            facing: motion.facing,
            home: motion.home,
            rules,
            model: character.model(),
            is_on_ground: character.ground_normal().is_some(),
            is_cut: seen.is_none(),
            shift: self.tilt.to_own(shift) + (self.tilt.to_own(centre) - before.to_own(centre)),
        })
    }

    /// `pose` is in the camera's frame.
    pub(super) fn show(&mut self, ctx: &mut ScriptContext, pose: Pose, is_cut: bool) {
        let (graph, camera, pose) = (
            &mut ctx.scene.graph,
            ctx.handle,
            self.tilt.pose_to_world(pose),
        );
        if let Some(shared) = SceneState::existing(&mut ctx.plugins, ctx.scene_handle) {
            self.share_screen(graph, camera, &shared.cameras);
        }
        self.poses = Some([
            self.poses
                .filter(|_| !is_cut)
                .map_or(pose, |[_, last]| last),
            pose,
        ]);
        let parent = parent_transform(graph, camera);
        set_world_pose(&mut graph[camera], &parent, &pose);
    }

    /// A camera with a viewport or a render target of the game's is left alone.
    fn share_screen(&mut self, graph: &Graph, own: Handle<Node>, cameras: &[Handle<Node>]) {
        self.part = None;
        if cameras.len() < 2 {
            return;
        }
        let seat_of = |camera: &Handle<Node>| {
            let node = graph.try_get_node(*camera).ok()?;
            let is_looking = node.is_globally_enabled()
                && node.cast().is_some_and(|camera: &Camera| {
                    camera.is_enabled() && !is_placed_by_game(camera)
                });
            node.try_get_script_component::<Self>()?
                .seat
                .filter(|_| is_looking)
        };
        let seats = cameras.iter().filter_map(seat_of).collect();
        let own = graph[own].cast().zip(self.seat);
        self.part = own.and_then(|(camera, seat)| part_for(camera, seat, seats));
    }

    pub fn pose_between(&self, share: f64) -> Option<Pose> {
        self.poses.map(|[from, to]| from.lerp(&to, share))
    }
}
