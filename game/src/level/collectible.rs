//! Something for the player to pick up.

use super::marks::have_reread;
use crate::{
    character::ShowsProgress,
    fields::warn_of_values_out_of_range,
    runtime::{SavedValue, SceneState},
    scene::{id_of, parent_transform, Mark, Pause},
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;
use surefoot_core::math::limited;

/// The time of one bob up and down, in seconds.
const BOB_PERIOD: f64 = 2.0;

/// A sensor that vanishes when the player enters it, and sends [`LevelEvent::Collected`](crate::LevelEvent::Collected).
///
/// It vanishes by disabling its node. Enable the node to put it back.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5f0c7a52-93be-4d1a-8a67-2c41e0b7d203")]
#[visit(optional)]
#[non_exhaustive]
pub struct Collectible {
    /// What is drawn of it, which spins and bobs. Empty moves nothing.
    pub model: InheritableVariable<Handle<Node>>,
    /// How fast the model turns about its parent's upright, in degrees a second. The default is
    /// 150.
    #[reflect(min_value = -3600.0, max_value = 3600.0, step = 10.0)]
    pub spin: InheritableVariable<f32>,
    /// How far the model rises and sinks from its place, in metres. The sensor stays still. The
    /// default is 0.08.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub bob: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    mark: Mark,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    shows: ShowsProgress,
    #[reflect(hidden)]
    memory: SavedValue<Memory>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Memory {
    is_collected: bool,
    /// How far through a bob it is, from 0 to 1.
    phase: f64,
    /// How far the model has been raised, in its parent's units.
    lift: f32,
}

impl Default for Collectible {
    fn default() -> Self {
        Self {
            model: Default::default(),
            spin: 150.0.into(),
            bob: 0.08.into(),
            mark: Mark::Collectible,
            shows: ShowsProgress(Self::show),
            memory: SavedValue::default(),
        }
    }
}

impl Collectible {
    /// Whether the player has taken it.
    pub fn is_collected(&self) -> bool {
        self.memory.value.is_some_and(|memory| memory.is_collected)
    }

    fn show(graph: &mut Graph, node: Handle<Node>, by: Option<Handle<Node>>) {
        graph[node].set_enabled(by.is_none());
        let Some(mut own) = graph[node].try_get_script_mut().map(std::mem::take::<Self>) else {
            return;
        };
        own.set_collected(graph, by.is_some());
        if let Some(script) = graph[node].try_get_script_mut() {
            *script = own;
        }
    }

    fn set_collected(&mut self, graph: &mut Graph, is_collected: bool) {
        self.memory.value.get_or_insert_default().is_collected = is_collected;
        // The model need not be under the script's node.
        if let Ok(model) = graph.try_get_node_mut(*self.model) {
            model.set_visibility(!is_collected);
        }
    }

    fn move_model(&mut self, graph: &mut Graph, dt: f64) {
        if !graph.is_valid_handle(*self.model) {
            return;
        }
        let memory = self.memory.value.get_or_insert_default();
        memory.phase = (memory.phase + dt / BOB_PERIOD).fract();
        let unit = parent_transform(graph, *self.model).matrix3.y_axis.length();
        let lift = limited(*self.bob, 0.0, 10.0) * (TAU * memory.phase).sin() / unit.max(1e-3);
        let rise = lift as f32 - std::mem::replace(&mut memory.lift, lift as f32);
        let angle = (limited(*self.spin, -3600.0, 3600.0) * dt).to_radians();
        let turn = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), angle as f32);

        let transform = graph[*self.model].local_transform_mut();
        let mut rotation = turn * **transform.rotation();
        rotation.renormalize_fast();
        transform.set_rotation(rotation).offset(Vector3::y() * rise);
    }
}

impl ScriptTrait for Collectible {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.handle)
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        if self.is_collected() && graph.try_get_node(ctx.handle)?.is_enabled() {
            self.set_collected(graph, false);
            if let Some(shared) = SceneState::existing(&mut ctx.plugins, ctx.scene_handle) {
                shared.level_state.undo_progress(id_of(ctx.handle));
            }
        }
        if !Pause::of(graph).holds_any() {
            self.move_model(graph, ctx.dt.into());
        }
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.node_handle)
    }
}
