//! What the scripts reach through their plugin: the devices, and the state of each scene.

mod all_cameras;
mod first_camera;
mod flags;
mod launch;
#[allow(missing_docs)]
mod loaded_scenes;
mod maps;
mod rest_poses;
mod saved_game;
mod saved_value;
mod scene_state;
mod skeletons;
mod whole_ticks;

use crate::input::{Bindings, InputSwitch, Seats};
pub use first_camera::FirstCamera;
pub use flags::{FlagChanged, Flags};
pub(crate) use launch::is_editor_play;
pub use loaded_scenes::LoadedScenes;
pub use maps::Maps;
pub use saved_game::{verify_save, UnreadableSave};
pub(crate) use saved_value::{Recorded, Resumable, SavedValue};
pub use scene_state::LastTick;
pub use scene_state::SceneState;
use scene_state::SceneStates;
pub(crate) use scene_state::StrideCache;
pub use skeletons::LimbJoints;
pub use skeletons::Skeleton;
pub use skeletons::SkeletonJoint;
pub use skeletons::TrunkJoints;
use surefoot_core::rules::Intent;
use whole_ticks::WholeTicks;

use fyrox::{
    core::{algebra::Vector3, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    plugin::PluginContext,
    scene::{base::SceneNodeId, graph::Graph, Scene},
    script::PluginsRefMut,
};

/// All that a game adds to get Surefoot's scripts, input and inspector support. Add it to both the
/// executor and the editor. It loads no scene and shows no menu.
#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct MovementPlugin {
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) seats: Seats,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) overriding_intent: Option<Intent>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) scenes: SceneStates,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) debug_view: bool,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) is_recording: bool,
    /// The debug view's lines are in the scenes.
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) has_drawn: bool,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) start_override: Option<StartOverride>,
    /// This and the next are none until the game or `init` has chosen.
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) has_debug_key: Option<bool>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) reads_environment: Option<bool>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) loaded_scenes: LoadedScenes,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) whole_ticks: WholeTicks,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) editor_link: Option<Box<dyn EditorLink>>,
}

/// What a game that the editor has started does before each tick.
pub(crate) trait EditorLink: std::fmt::Debug {
    /// Returns false once the editor has gone.
    fn update(&mut self, context: &mut PluginContext) -> bool;
}

impl MovementPlugin {
    /// The player's controls.
    pub fn bindings(&self) -> &Bindings {
        self.seats.bindings()
    }

    /// Replaces the player's controls.
    pub fn set_bindings(&mut self, bindings: Bindings) {
        self.set_bindings_of(0, bindings);
    }

    /// Sets the buttons of one of up to four players, counted from 0. If two seats have the same
    /// key, the higher seat gets it.
    pub fn set_bindings_of(&mut self, seat: u32, bindings: Bindings) {
        self.seats.set_bindings(seat, bindings);
    }

    /// Whether a gamepad has joined a seat. That is asked for only while there are several players.
    pub fn has_gamepad(&self, seat: u32) -> bool {
        self.seats.has_pad(seat)
    }

    /// The switch with which a menu suspends the player's input.
    pub fn input_switch(&self) -> InputSwitch {
        self.seats.switch()
    }

    /// While there is one, the first player's characters obey this intent and not the devices.
    pub fn override_intent(&mut self, intent: Option<Intent>) {
        self.overriding_intent = intent;
    }

    /// Turn it on while the game is recorded. The game then waits for the navigators' maps where a
    /// machine is too slow for them, so that a replay is exact.
    pub fn set_recording(&mut self, is_recording: bool) {
        self.is_recording = is_recording;
    }

    /// Whether each character's shape, rays, contacts, ground normal and state are drawn.
    pub fn debug_view(&self) -> bool {
        self.debug_view
    }

    /// Shows or hides the debug view, as its key does.
    pub fn set_debug_view(&mut self, is_shown: bool) {
        self.debug_view = is_shown;
    }

    /// Whether F3, or whatever else is bound to the debug view, shows it. Unless this says
    /// otherwise, it does so only under the editor's Play. [`Self::set_debug_view`] works either way.
    pub fn set_debug_key_enabled(&mut self, is_enabled: bool) {
        self.has_debug_key = Some(is_enabled);
    }

    /// Whether the environment variable [`StartPlace::VARIABLE`](crate::StartPlace::VARIABLE) moves
    /// the player, as the editor's Play from here needs, and whether an editor that starts the game
    /// can tune it. Both are so only under the editor's Play, unless this says otherwise before
    /// the executor runs.
    pub fn set_start_variable_enabled(&mut self, is_enabled: bool) {
        self.reads_environment = Some(is_enabled);
    }
}

/// Where the environment says that the player starts, and the scenes that have been seen to.
#[derive(Debug)]
pub(crate) struct StartOverride {
    pub place: Vector3<f32>,
    /// The first player met. It is moved again when its level restarts; other levels' are not.
    pub player: Option<SceneNodeId>,
    pub seen: Vec<Handle<Scene>>,
}

impl SceneState {
    #[inline]
    pub fn of<'a>(
        plugins: &'a mut PluginsRefMut,
        scene: Handle<Scene>,
        graph: &mut Graph,
        engine_time: f32,
    ) -> Option<&'a mut Self> {
        let states = &mut plugins.of_type_mut::<MovementPlugin>()?.scenes;
        Some(states.get_or_add(scene, graph, engine_time))
    }

    pub fn existing<'a>(
        plugins: &'a mut PluginsRefMut,
        scene: Handle<Scene>,
    ) -> Option<&'a mut Self> {
        plugins
            .of_type_mut::<MovementPlugin>()?
            .scenes
            .get_mut(scene)
    }
}
