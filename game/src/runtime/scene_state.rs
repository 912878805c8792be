//! What the scripts of one scene share: its colliders, its clock and their working lists.

use super::{
    all_cameras::AllCameras, rest_poses::RestPoses, skeletons::Skeletons, FirstCamera, Flags, Maps,
};
use crate::scene::{GraphId, Mirror, Pause};
use fyrox::{
    core::pool::Handle,
    fxhash::{FxHashMap, FxHashSet},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, Scene, SceneContainer},
};
use std::cell::RefCell;
use surefoot_core::{
    avoidance::Traffic,
    level::{LevelState, Workspace},
    math::from_engine,
    rules::Surroundings,
    world::LONGEST_TICK,
};

/// The metres that clips step, by their tracks, their times in those and their model's size.
pub(crate) type StrideCache = FxHashMap<(u64, [u32; 3]), Option<f64>>;

#[derive(Debug, Default)]
pub struct SceneState {
    pub mirror: Mirror,
    pub level_state: LevelState,
    pub work: Workspace,
    /// An exit that a player has entered in the engine's last tick, and that player.
    pub exit: Option<[Handle<Node>; 2]>,
    /// The length of this tick, in seconds.
    pub dt: f64,
    /// The time of the last tick that a frame has been placed for.
    pub placed_at: f64,
    /// The nodes with a camera script.
    pub cameras: Vec<Handle<Node>>,
    /// The nodes with a `DropShadow`, each with its decal.
    pub shadows: Vec<(Handle<Node>, Handle<Node>)>,
    /// The nodes whose `Surface` has been a conveyor.
    pub conveyors: FxHashSet<Handle<Node>>,
    /// Each camera that hides a model, with that model.
    pub hidden_models: Vec<[Handle<Node>; 2]>,
    pub skeletons: Skeletons,
    pub first_camera: FirstCamera,
    /// They are found while drawing, which only borrows this.
    pub all_cameras: RefCell<AllCameras>,
    pub rest_poses: RestPoses,
    pub strides: StrideCache,
    pub maps: Maps,
    /// The characters as navigators see them.
    pub traffic: Traffic,
    /// The navigators that have yet to steer in this tick.
    pub unsteered: Vec<Handle<Node>>,
    /// The mirror was moved on in the engine's latest tick. It is not in a pause, or once every
    /// character and platform is disabled.
    pub is_mirror_fresh: bool,
    /// It is paused only until other machines catch up, so the player is still at the controls.
    pub is_waiting: bool,
    /// As the tick began, so that all scripts play it or none.
    pause: Pause,
    has_advanced: bool,
    tick: u64,
    engine_time: Option<f32>,
}

/// The last tick in which one script took part.
#[derive(Clone, Copy, Debug, Default)]
pub struct LastTick(u64);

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
            self.show_models_of_disabled_cameras(graph);
        }
        last.0 = self.tick;
        if self.pause.holds(is_2d) {
            return false;
        }
        if !self.has_advanced {
            (self.has_advanced, self.is_mirror_fresh) = (true, true);
            let engine_dt = f64::from(dt).max(0.0);
            self.dt = engine_dt.min(LONGEST_TICK);
            self.take_in_flags(graph);
            self.mirror.advance(graph, self.dt, engine_dt, self.pause);
            self.mirror
                .notice_moved_blocks(graph, &mut self.level_state);
            self.advance_level(graph);
            self.mirror.place_blocks(graph);
        }
        true
    }

    pub fn take_in_flags(&mut self, graph: &mut Graph) {
        if Flags::hand_over(graph, &mut self.level_state) {
            self.mirror.resume(graph, &self.level_state);
        }
    }

    /// Brings the level to the mirror's clock, and its riders with it.
    pub fn advance_level(&mut self, graph: &mut Graph) {
        let (mirror, state) = (&mut self.mirror, &mut self.level_state);
        let gravity = [*graph.physics.gravity, graph.physics2d.gravity.push(0.0)];
        mirror.level.gravity = gravity.map(from_engine);
        if mirror
            .level
            .begin_tick(state, &mut mirror.world, mirror.clock, &mut self.work)
        {
            mirror.show_level(graph, state);
        }
        mirror.characters.carry(&mut mirror.world, mirror.clock);
        Flags::publish(graph, state);
    }

    /// The engine does not tell a script that its node has been disabled.
    fn show_models_of_disabled_cameras(&mut self, graph: &mut Graph) {
        self.hidden_models.retain(|&[camera, model]| {
            let is_enabled = |node: &Node| node.is_enabled() && node.is_globally_enabled();
            let is_hidden = graph.try_get_node(camera).is_ok_and(is_enabled);
            if let (false, Ok(model)) = (is_hidden, graph.try_get_node_mut(model)) {
                model.set_visibility(true);
            }
            is_hidden
        });
    }

    #[inline]
    pub fn surroundings(&self) -> Surroundings<'_> {
        self.mirror.surroundings(self.dt)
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

/// The state of each scene's graph, for as long as that graph lives.
#[derive(Debug, Default)]
pub(crate) struct SceneStates(Vec<Entry>);

#[derive(Debug)]
struct Entry {
    /// None once another graph has taken its place.
    scene: Handle<Scene>,
    /// The engine's time when the graph was last seen to be the scene's.
    seen_at: f32,
    graph: GraphId,
    state: SceneState,
}

impl SceneStates {
    #[inline]
    pub fn get_or_add(
        &mut self,
        scene: Handle<Scene>,
        graph: &mut Graph,
        engine_time: f32,
    ) -> &mut SceneState {
        let is_seen = |entry: &Entry| entry.scene == scene && entry.seen_at == engine_time;
        let index = self.0.iter().position(is_seen);
        let index = index.unwrap_or_else(|| self.find_or_add(scene, graph, engine_time));
        &mut self.0[index].state
    }

    #[cold]
    fn find_or_add(&mut self, scene: Handle<Scene>, graph: &mut Graph, engine_time: f32) -> usize {
        self.0.retain_mut(|entry| {
            if entry.scene == scene {
                entry.scene = Handle::NONE;
            }
            entry.graph.is_alive()
        });
        let known = self.0.iter().position(|entry| entry.graph.is(graph));
        let index = known.unwrap_or_else(|| {
            self.0.push(Entry {
                scene,
                seen_at: engine_time,
                graph: GraphId::of(graph),
                state: SceneState::default(),
            });
            self.0.len() - 1
        });
        (self.0[index].scene, self.0[index].seen_at) = (scene, engine_time);
        index
    }

    pub fn get(&self, scene: Handle<Scene>) -> Option<&SceneState> {
        let entry = self.0.iter().find(|entry| entry.scene == scene)?;
        Some(&entry.state)
    }

    pub fn get_mut(&mut self, scene: Handle<Scene>) -> Option<&mut SceneState> {
        let entry = self.0.iter_mut().find(|entry| entry.scene == scene)?;
        Some(&mut entry.state)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Handle<Scene>, &mut SceneState)> {
        let placed = self.0.iter_mut().filter(|entry| entry.scene.is_some());
        placed.map(|entry| (entry.scene, &mut entry.state))
    }

    /// Takes in the scenes that have been removed, taken out or replaced.
    pub fn keep_up_with(&mut self, scenes: &SceneContainer) {
        self.0.retain_mut(|entry| {
            let scene = scenes.try_get(entry.scene);
            if !scene.is_ok_and(|scene| entry.graph.is(&scene.graph)) {
                entry.scene = Handle::NONE;
            }
            entry.graph.is_alive()
        });
    }
}
