use super::marks::have_reread;
use crate::{
    fields::warn_of_values_out_of_range,
    runtime::SceneState,
    scene::{handle_of, Mark},
};
use fyrox::{
    core::{
        algebra::Vector3, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::graph::Graph,
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};
use surefoot_core::world;

/// Makes a collider, or all of a body's, ice, a conveyor or a spring to the characters that stand
/// on it. Its fields may be changed in play.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f047")]
#[visit(optional)]
#[non_exhaustive]
pub struct Surface {
    /// Ice: the time constant, in seconds, with which a body's speed closes on the stick's. Zero grips.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub slip_time: InheritableVariable<f32>,
    /// A belt's velocity along the collider's own axes, in metres a second. A jump keeps it.
    #[reflect(min_value = -200.0, max_value = 200.0, step = 0.1)]
    pub conveyor: InheritableVariable<Vector3<f32>>,
    /// A spring: the speed at which it throws a body up, in metres a second. Zero throws nothing.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.5)]
    pub bounce: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    mark: Mark,
    /// The fields, as characters last learnt of them.
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    in_effect: world::Surface,
}

impl Default for Surface {
    fn default() -> Self {
        Self {
            slip_time: Default::default(),
            conveyor: Default::default(),
            bounce: Default::default(),
            mark: Mark::Surface,
            in_effect: Default::default(),
        }
    }
}

impl Surface {
    fn settings(&self) -> world::Surface {
        world::Surface::new(*self.slip_time, *self.conveyor, *self.bounce)
    }

    /// Gives the world of an unplayed scene the surfaces that it will start with.
    pub(super) fn foresee(graph: &Graph, world: &mut world::World) {
        let surface_on = |node| {
            graph
                .try_get_node(handle_of(node))
                .ok()?
                .try_get_script::<Self>()
        };
        let surfaces = world.solids().filter_map(|solid| {
            let surface = surface_on(solid.collider).or_else(|| surface_on(solid.body))?;
            Some((solid.collider, surface.settings()))
        });
        for (collider, surface) in surfaces.collect::<Vec<_>>() {
            world.set_surface(collider, surface);
        }
    }

    fn take_effect(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.in_effect = self.settings();
        let graph = &mut ctx.scene.graph;
        let shared = SceneState::of(&mut ctx.plugins, ctx.scene_handle, graph, ctx.elapsed_time);
        if let Some(shared) = shared.filter(|_| *self.conveyor != Vector3::zeros()) {
            shared.conveyors.insert(ctx.handle);
        }
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.handle)
    }
}

impl ScriptTrait for Surface {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        self.take_effect(ctx)
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.in_effect != self.settings() {
            self.take_effect(ctx)?;
        }
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.node_handle)
    }
}
