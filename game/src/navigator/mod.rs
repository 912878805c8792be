//! The script that takes a character somewhere by making its input.

mod errand;
mod status;
mod steering;

use crate::{
    character::Character,
    fields::warn_of_values_out_of_range,
    runtime::{SavedValue, SceneState},
};
use errand::Errand;
use fyrox::{
    core::{
        algebra::Vector3, log::Log, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
pub use status::{NavigationEvent, NavigationStatus};
use steering::Steering;
use surefoot_core::level::ShiftsSeen;

pub(crate) use errand::Schedule;

/// Takes its character to a place, or after a node, by the character's own moves. It only makes the
/// [`Intent`](crate::Intent). Put it beside [`PlayerMovement`](crate::PlayerMovement) or
/// [`Player2D`](crate::Player2D).
///
/// ```
/// # use fyrox::{core::algebra::Vector3, scene::node::Node};
/// fn send_home(guard: &mut Node) {
///     if let Some(navigator) = guard.try_get_script_mut::<surefoot::Navigator>() {
///         navigator.go_to(Vector3::new(12.0, 4.0, -3.0));
///     }
/// }
/// ```
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f170")]
#[visit(optional)]
#[non_exhaustive]
pub struct Navigator {
    /// The node that it goes to, and follows. It goes into a sensor, such as a goal, and onto a solid.
    pub target: InheritableVariable<Handle<Node>>,
    /// It has arrived within this distance, in metres. It keeps a body's width more from a character.
    #[reflect(min_value = 0.05, max_value = 100.0, step = 0.05)]
    pub stop_distance: InheritableVariable<f32>,
    /// It maps the whole level in its first tick with somewhere to go. That holds the game up, as
    /// loading does, and it then never waits for a way.
    pub maps_at_start: InheritableVariable<bool>,
    #[reflect(hidden)]
    place: SavedValue<Vector3<f32>>,
    #[reflect(hidden)]
    shifts: SavedValue<ShiftsSeen>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) schedule: Schedule,
    #[visit(skip)]
    #[reflect(hidden)]
    steering: Unshared,
}

/// A copy of a node sets out afresh.
#[derive(Debug, Default)]
struct Unshared(Steering);

impl Clone for Unshared {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Default for Navigator {
    fn default() -> Self {
        Self {
            target: Default::default(),
            stop_distance: 0.25.into(),
            maps_at_start: false.into(),
            place: SavedValue::default(),
            shifts: SavedValue::default(),
            schedule: Schedule::default(),
            steering: Unshared::default(),
        }
    }
}

impl Navigator {
    /// Sends it to a place, or to the ground just under that. A place that is not finite stops it.
    pub fn go_to(&mut self, place: Vector3<f32>) {
        let place = Some(place).filter(|place| place.iter().all(|part| part.abs() < 1e7));
        self.set_errand(place, Handle::NONE);
    }

    /// Sends it to a node, and after it from then on.
    pub fn follow(&mut self, node: Handle<Node>) {
        self.set_errand(None, node);
    }

    /// Lets go of the character, once any jump that it has begun is over.
    pub fn stop(&mut self) {
        self.set_errand(None, Handle::NONE);
    }

    fn set_errand(&mut self, place: Option<Vector3<f32>>, node: Handle<Node>) {
        self.shifts.value = None;
        if (self.place.value, *self.target) != (place, node) {
            self.place.value = place;
            self.target.set_value_and_mark_modified(node);
            let has_errand = place.is_some() || node.is_some();
            self.steering.0.status = if has_errand {
                NavigationStatus::Planning
            } else {
                NavigationStatus::Idle
            };
        }
    }

    /// How it is getting on, after the last tick.
    pub fn status(&self) -> NavigationStatus {
        self.steering.0.status
    }

    /// Why it has nothing to steer on a node, if it has not.
    #[doc(hidden)]
    pub fn fault(node: &Node) -> Option<String> {
        use crate::scripts::{Player2D, PlayerMovement};
        (!node.has_script::<PlayerMovement>() && !node.has_script::<Player2D>()).then(|| {
            format!("Navigator on \"{}\" has nothing to steer. Add PlayerMovement or Player2D to the same node.", node.name())
        })
    }

    /// A copy with its plan, for a rollback.
    pub(crate) fn in_mid_trip(&self) -> Self {
        Self {
            steering: Unshared(self.steering.0.clone()),
            ..self.clone()
        }
    }

    /// Has the one on a node do what it does in a tick, while it is not running. It sends nothing.
    pub(crate) fn replay_tick(
        graph: &mut Graph,
        handle: Handle<Node>,
        shared: &mut SceneState,
    ) -> Option<()> {
        let mut own = std::mem::take(graph[handle].try_get_script_mut::<Self>()?);
        if own.begin_tick() {
            own.steer(graph, handle, shared);
        }
        *graph[handle].try_get_script_mut()? = own;
        Some(())
    }

    /// Returns whether it has any steering to do.
    fn begin_tick(&mut self) -> bool {
        match self.schedule.advance() {
            Some(Some(place)) => self.go_to(place),
            Some(None) => self.stop(),
            None => {}
        }
        self.errand().is_some() || self.steering.0.is_busy()
    }

    /// Makes the character's input for the next tick, once all have moved in this one.
    fn steer(&mut self, graph: &mut Graph, handle: Handle<Node>, shared: &mut SceneState) {
        if let Some(character) = graph.try_get_node(handle).ok().and_then(Character::of) {
            let shifts = self.shifts.value.get_or_insert_default();
            shifts.move_along(&mut self.place.value, character.shifts_so_far());
        }
        let (errand, scene) = (self.errand(), (graph, handle, shared));
        self.steering
            .0
            .tick(errand, *self.stop_distance, *self.maps_at_start, scene);
    }

    fn errand(&self) -> Option<Errand> {
        match self.place.value {
            _ if self.target.is_some() => Some(Errand::Node(*self.target)),
            place => place.map(Errand::Place),
        }
    }
}

impl ScriptTrait for Navigator {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        if let Some(fault) = Self::fault(ctx.scene.graph.try_get_node(ctx.handle)?) {
            Log::err(fault);
        }
        // The engine warns of every message that has no subscriber.
        ctx.message_dispatcher
            .subscribe_to::<NavigationEvent>(Handle::NONE);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.begin_tick() && Character::of(ctx.scene.graph.try_get_node(ctx.handle)?).is_some() {
            // The engine ends all of a node's subscriptions when any of its scripts is removed.
            ctx.message_dispatcher.subscribe_to::<Steer>(ctx.handle);
            ctx.message_sender.send_to_target(ctx.handle, Steer);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if message.downcast_ref::<Steer>().is_some() {
            let before = self.status();
            if let Some(shared) = SceneState::existing(&mut ctx.plugins, ctx.scene_handle) {
                self.steer(&mut ctx.scene.graph, ctx.handle, shared);
            }
            let status = self.status();
            if status != before
                && matches!(status, NavigationStatus::Arrived | NavigationStatus::NoWay)
            {
                ctx.message_sender.send_global(NavigationEvent {
                    character: ctx.handle,
                    status,
                });
            }
        }
        Ok(())
    }
}

/// Sent to itself. It arrives after every character has moved, so the order of scripts does not matter.
#[derive(Debug)]
struct Steer;

impl ScriptMessagePayload for Steer {}
