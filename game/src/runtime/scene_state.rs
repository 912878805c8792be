//! What the scripts of one scene share: its colliders, its clock and their working lists.

use super::{rest_poses::RestPoses, skeletons::Skeletons, FirstCamera, Maps};
use crate::scene::{Mirror, Pause};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    scene::{graph::Graph, node::Node, Scene},
};
use surefoot_core::{
    motor::Scratch,
    rules::Outcome,
    world::{NodeId, LONGEST_TICK},
};

/// The metres that clips step, by their tracks, their times in those and their model's size.
pub(crate) type StrideCache = FxHashMap<(u64, [u32; 3]), Option<f64>>;

#[derive(Debug, Default)]
pub(crate) struct SceneState {
    pub mirror: Mirror,
    pub scratch: Scratch,
    pub outcome: Outcome,
    /// The length of this tick, in seconds.
    pub dt: f64,
    /// The time of the last tick that a frame has been placed for.
    pub placed_at: f64,
    /// The nodes with a camera script.
    pub cameras: Vec<Handle<Node>>,
    /// The nodes with a `DropShadow`, each with its decal.
    pub shadows: Vec<(Handle<Node>, Handle<Node>)>,
    pub skeletons: Skeletons,
    pub first_camera: FirstCamera,
    pub rest_poses: RestPoses,
    pub strides: StrideCache,
    pub maps: Maps,
    /// Each goal that has been reached and collectible that is taken, with the character that did it.
    pub progress: Vec<[NodeId; 2]>,
    /// The mirror was moved on in the engine's latest tick. It is not in a pause, or once every
    /// character and platform is disabled.
    pub is_mirror_fresh: bool,
    /// As the tick began, so that all scripts play it or none.
    pause: Pause,
    has_advanced: bool,
    tick: u64,
    engine_time: Option<f32>,
}

/// The last tick in which one script took part.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LastTick(u64);

impl SceneState {
    /// The first script to call this in a tick moves the world on, so their order does not matter.
    /// A script that comes round again also marks a new tick: the engine's 32-bit time stops
    /// changing after some days. Returns false where the script's kind of physics is paused.
    #[inline]
    pub fn begin_tick(
        &mut self,
        graph: &mut Graph,
        dt: f32,
        engine_time: f32,
        is_2d: bool,
        last: &mut LastTick,
    ) -> bool {
        if self.engine_time != Some(engine_time) || last.0 == self.tick {
            self.engine_time = Some(engine_time);
            self.tick += 1;
            self.pause = Pause::of(graph);
            (self.has_advanced, self.is_mirror_fresh) = (false, false);
            self.first_camera.forget();
        }
        last.0 = self.tick;
        if self.pause.holds(is_2d) {
            return false;
        }
        if !self.has_advanced {
            (self.has_advanced, self.is_mirror_fresh) = (true, true);
            let engine_dt = f64::from(dt).max(0.0);
            self.dt = engine_dt.min(LONGEST_TICK);
            self.mirror.advance(graph, self.dt, engine_dt, self.pause);
        }
        true
    }

    /// Whether some of this engine tick has been played.
    pub fn is_within_tick(&self, engine_time: f32) -> bool {
        self.engine_time == Some(engine_time) && self.has_advanced
    }

    /// The time played when the current engine tick began.
    pub fn start_of_tick(&self, engine_time: f32) -> f64 {
        if self.is_within_tick(engine_time) {
            self.mirror.clock.before
        } else {
            self.mirror.clock.now
        }
    }

    /// True several times a second.
    pub fn is_time_to_glance(&self) -> bool {
        self.tick.is_multiple_of(8)
    }

    /// True about once a second.
    pub fn is_time_to_search(&self) -> bool {
        self.tick.is_multiple_of(64)
    }
}

/// The state of each scene.
#[derive(Debug, Default)]
pub(crate) struct SceneStates(Vec<(Handle<Scene>, SceneState)>);

impl SceneStates {
    #[inline]
    pub fn get_or_add(&mut self, scene: Handle<Scene>) -> &mut SceneState {
        let index = self
            .0
            .iter()
            .position(|(known, _)| *known == scene)
            .unwrap_or_else(|| {
                self.0.retain(|(known, _)| known.index() != scene.index());
                self.0.push((scene, SceneState::default()));
                self.0.len() - 1
            });
        &mut self.0[index].1
    }

    pub fn get(&self, scene: Handle<Scene>) -> Option<&SceneState> {
        self.0
            .iter()
            .find(|(known, _)| *known == scene)
            .map(|(_, shared)| shared)
    }

    pub fn get_mut(&mut self, scene: Handle<Scene>) -> Option<&mut SceneState> {
        self.0
            .iter_mut()
            .find(|(known, _)| *known == scene)
            .map(|(_, shared)| shared)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Handle<Scene>, &mut SceneState)> {
        self.0.iter_mut().map(|(scene, shared)| (*scene, shared))
    }

    pub fn retain(&mut self, mut keep: impl FnMut(Handle<Scene>) -> bool) {
        self.0.retain(|(scene, _)| keep(*scene));
    }
}
