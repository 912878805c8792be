//! What every camera does.

use super::{
    look::{angles_along, rotation_of},
    shake::Shake,
    split_screen::{is_placed_by_game, part_for},
    zone::Zone,
};
use crate::{
    character::Character,
    runtime::SceneState,
    scene::{parent_transform, set_world_pose, world_transform},
    scripts::{find_player, seat_of},
};
use fyrox::{
    core::{algebra::Vector2, math::Rect, pool::Handle},
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
    script::ScriptContext,
};
use surefoot_core::{
    math::{pose_of, yaw_of, Pose, Quat, Vec3},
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
    /// The player cannot turn it, so it has no need of the mouse.
    pub is_fixed: bool,
    zone: Zone,
    /// Its last pose in its own frame, with no shake.
    steady: Option<Pose>,
    blend: Option<Blend>,
    pub(super) shake: Shake,
}

/// The way from the view of one zone to that of the next.
#[derive(Clone, Copy, Debug)]
struct Blend {
    from: Pose,
    /// Where the feet last were, if that view went along with them.
    feet: Option<Vec3>,
    elapsed: f64,
    seconds: f64,
}

/// How a camera's frame is turned.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turning {
    WithUp,
    /// It faces the plane that a 3D character is locked to, and rolls with its up or not.
    SideOn {
        rolls: bool,
    },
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
    pub stick: Vector2<f32>,
    pub zone: Zone,
    /// It has just come into another zone, or out of one.
    pub is_in_new_zone: bool,
    /// Of the last change of zone, in seconds.
    pub blend_time: f64,
}

impl Turning {
    fn frame_of(self, tilt: Tilt, rules: &Rules) -> Tilt {
        let Self::SideOn { rolls } = self else {
            return tilt;
        };
        let tilt = if rolls { tilt } else { Tilt::NONE };
        match rules.mover.plane_normal().filter(|normal| normal.x != 0.0) {
            Some(normal) => Tilt::of(tilt.rotation() * Quat::from_rotation_y(yaw_of(normal))),
            None => tilt,
        }
    }
}

impl Follower {
    pub(super) fn start(&mut self, ctx: &mut ScriptContext, has_view: bool) {
        // A copy of a camera has a view too, but has seen a character.
        *self = Self {
            is_resuming: has_view && self.seen.is_none(),
            shake: self.shake,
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

    fn character_to_follow(
        &mut self,
        ctx: &ScriptContext,
        target: Handle<Node>,
    ) -> Option<Handle<Node>> {
        let graph = &ctx.scene.graph;
        let is_in_play = |node: &Node| node.is_globally_enabled();
        if target.is_none() && !graph.try_get_node(self.player).is_ok_and(is_in_play) {
            let own = graph.find_up(ctx.handle, &mut |node| seat_of(graph, node).is_some());
            self.player = own.map(|(own, _)| own).or_else(|| find_player(graph))?;
        }
        Some(if target.is_some() {
            target
        } else {
            self.player
        })
    }

    pub(super) fn subject(
        &mut self,
        ctx: &ScriptContext,
        target: Handle<Node>,
        turning: Turning,
    ) -> Option<Subject> {
        let graph = &ctx.scene.graph;
        self.poses = self.poses.map(|[_, last]| [last; 2]);
        let handle = self.character_to_follow(ctx, target)?;
        let character = Character::of(graph.try_get_node(handle).ok()?)?;
        let standing = character.rules().filter(|_| !character.is_paused)?;
        let rules = standing.for_body_of(&character.motion);
        let stature = rules.hull.height / standing.hull.height;
        if std::mem::take(&mut self.is_resuming) {
            self.seen = Some((handle, 0, character.shifted));
        }
        let seen = self
            .seen
            .replace((handle, character.teleports, character.shifted));
        let seen = seen
            .filter(|(known, teleports, _)| *known == handle && *teleports == character.teleports);
        let shift = seen.map_or(Vec3::ZERO, |(_, _, shifted)| character.shifted - shifted);
        self.poses = self
            .poses
            .map(|poses| poses.map(|pose| pose.append_translation(shift)));
        let motion = &character.motion;
        let (before, wanted) = (self.tilt, turning.frame_of(motion.tilt, &rules));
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
        let zone = Zone::among(graph, &motion.triggers, self.zone.sensor);
        let mut subject = Subject {
            stick: character.intent().stick,
            zone,
            is_in_new_zone: zone.sensor != self.zone.sensor,
            blend_time: 0.0,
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
        };
        self.enter_zone(&mut subject);
        Some(subject)
    }

    fn enter_zone(&mut self, subject: &mut Subject) {
        let (left, zone) = (self.zone, subject.zone);
        // On the way out, the zone that is left says how long it takes.
        let blend_time = if zone.sensor == Default::default() {
            left.blend_time
        } else {
            zone.blend_time
        };
        self.zone = Zone { blend_time, ..zone };
        subject.blend_time = if subject.is_cut { 0.0 } else { blend_time };
        let places_view = |zone: Zone| zone.view.is_some() || zone.confines;
        if subject.is_cut {
            self.blend = None;
        } else if subject.is_in_new_zone && (places_view(left) || places_view(zone)) {
            self.blend = self.steady.map(|from| Blend {
                from,
                feet: (!places_view(left)).then_some(subject.feet),
                elapsed: 0.0,
                seconds: blend_time,
            });
        } else if let Some(blend) = self.blend.as_mut().filter(|blend| blend.feet.is_none()) {
            blend.from.translation += subject.shift;
        }
    }

    /// What the zones make of the camera's `own` pose, and whether the view has jumped to that.
    pub(super) fn in_zone(
        &mut self,
        ctx: &ScriptContext,
        subject: &Subject,
        own: Pose,
    ) -> (Pose, bool) {
        let (graph, zone) = (&ctx.scene.graph, subject.zone);
        let mut pose = own;
        if graph.is_valid_handle(zone.view) {
            pose = self
                .tilt
                .pose_to_own(pose_of(&world_transform(graph, zone.view)));
            if zone.tracks {
                let [yaw, pitch] =
                    angles_along(subject.rules.hull.centre(subject.feet) - pose.translation);
                pose.rotation = rotation_of(yaw, pitch);
            }
        }
        let is_cut = subject.is_cut || subject.is_in_new_zone && subject.blend_time == 0.0;
        if let Some(blend) = &mut self.blend {
            if let Some(feet) = &mut blend.feet {
                blend.from.translation += subject.feet - std::mem::replace(feet, subject.feet);
            }
            blend.elapsed += f64::from(ctx.dt);
            let done = blend.elapsed / blend.seconds;
            if done < 1.0 {
                pose = blend.from.lerp(&pose, done * done * (3.0 - 2.0 * done));
            } else {
                self.blend = None;
            }
        }
        self.steady = Some(pose);
        (pose, is_cut)
    }

    /// A pose with its shake, whose strength is in degrees. It only turns, so it goes through no wall.
    pub(super) fn shaken(&mut self, mut pose: Pose, dt: f32) -> Pose {
        if let Some(offset) = self.shake.advance(dt.into()) {
            pose.rotation *= Quat::from_scaled_axis(offset.map(f64::to_radians));
        }
        pose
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
