//! The script that takes a character somewhere by making its input.

mod all;
mod map;
mod objective;
mod orders;
mod status;
mod steering;

use crate::{
    character::Character,
    fields::warn_of_values_out_of_range,
    runtime::{SavedValue, SceneState},
};
pub(crate) use all::agents_of;
use all::Navigators;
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
pub use map::NavigationMap;
use objective::Objective;
use orders::Orders;
pub use orders::Pace;
pub use status::{NavigationEvent, NavigationStatus};
use steering::Steering;
use surefoot_core::{level::ShiftsSeen, math::limited, plan::Pilot};

pub(crate) use objective::Schedule;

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
    /// It has arrived within this distance, in metres. If the target is a character, the widths of
    /// both bodies are added. The default is 0.25.
    #[reflect(min_value = 0.05, max_value = 100.0, step = 0.05)]
    pub stop_distance: InheritableVariable<f32>,
    /// It backs away from its target to this distance, in metres. Zero lets it come as near as it likes.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub keep_distance: InheritableVariable<f32>,
    /// It never goes toward its target, and only keeps `keep_distance` from it.
    pub flees: InheritableVariable<bool>,
    /// With no target and no place to go to, it goes to each of these nodes in turn, and round again.
    pub waypoints: InheritableVariable<Vec<Handle<Node>>>,
    /// How long it stands at each waypoint, in seconds.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub waypoint_pause: InheritableVariable<f32>,
    /// How fast it goes over the ground. At any pace, it runs up to a jump.
    pub pace: InheritableVariable<Pace>,
    /// The node that it keeps its face to on the ground. It needs a `PlayerMovement` with `strafe` on.
    pub faces: InheritableVariable<Handle<Node>>,
    /// Off, it takes only ways that need no jump. It is on by default.
    pub may_jump: InheritableVariable<bool>,
    /// Sensors that it never enters. Each counts as the box round its collider.
    pub closed_boxes: InheritableVariable<Vec<Handle<Node>>>,
    /// Sensors that it goes round, unless that is much further.
    pub costly_boxes: InheritableVariable<Vec<Handle<Node>>>,
    /// How many metres each metre in a costly box counts for. The default is 5.
    #[reflect(min_value = 1.0, max_value = 1000.0, step = 0.5)]
    pub box_cost: InheritableVariable<f32>,
    /// It steers round other characters, makes way for them and waits its turn. It is on by
    /// default.
    pub avoids_others: InheritableVariable<bool>,
    /// With no other way, it pushes blocks: onto plates, out of its path, or to climb on.
    pub pushes_blocks: InheritableVariable<bool>,
    /// With no other way, it also works the switches that are for the player, such as a key. It leaves
    /// alone those that it only passes through or is sent to. A player's own navigator needs no such leave.
    pub fetches_keys: InheritableVariable<bool>,
    /// It maps the whole level in its first tick with somewhere to go. That holds the game up, as
    /// loading does, and it then never waits for a way.
    pub maps_at_start: InheritableVariable<bool>,
    #[reflect(hidden)]
    place: SavedValue<Vector3<f32>>,
    #[reflect(hidden)]
    shifts: SavedValue<ShiftsSeen>,
    /// The waypoint that it goes to, and the seconds for which it has stood there.
    #[reflect(hidden)]
    patrol: SavedValue<(usize, f64)>,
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
            keep_distance: 0.0.into(),
            flees: false.into(),
            waypoints: Default::default(),
            waypoint_pause: 0.0.into(),
            pace: Default::default(),
            faces: Default::default(),
            may_jump: true.into(),
            closed_boxes: Default::default(),
            costly_boxes: Default::default(),
            box_cost: 5.0.into(),
            avoids_others: true.into(),
            pushes_blocks: true.into(),
            fetches_keys: false.into(),
            maps_at_start: false.into(),
            patrol: SavedValue::default(),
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
        self.set_objective(place, Handle::NONE);
    }

    /// Sends it to a node, and after it from then on.
    pub fn follow(&mut self, node: Handle<Node>) {
        self.set_objective(None, node);
    }

    /// Sends it away from a node, until it is `distance` metres off, and again whenever that comes nearer.
    /// It sets `flees` and `keep_distance`, which the next [`Self::go_to`], [`Self::follow`] or [`Self::stop`] clears.
    pub fn flee(&mut self, node: Handle<Node>, distance: f32) {
        self.aim_at(None, node);
        self.flees.set_value_and_mark_modified(true);
        self.keep_distance.set_value_and_mark_modified(distance);
    }

    /// Lets go of the character, once any jump that it has begun is over. With waypoints, it goes back to its patrol.
    pub fn stop(&mut self) {
        self.set_objective(None, Handle::NONE);
    }

    fn set_objective(&mut self, place: Option<Vector3<f32>>, node: Handle<Node>) {
        if *self.flees {
            self.flees.set_value_and_mark_modified(false);
            self.keep_distance.set_value_and_mark_modified(0.0);
        }
        self.aim_at(place, node);
    }

    fn aim_at(&mut self, place: Option<Vector3<f32>>, node: Handle<Node>) {
        self.shifts.value = None;
        if (self.place.value, *self.target) != (place, node) {
            self.place.value = place;
            self.target.set_value_and_mark_modified(node);
            self.steering.0.status = match self.objective() {
                Some(_) => NavigationStatus::Planning,
                None => NavigationStatus::Idle,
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

    /// Has those on some nodes do what they do in a tick, while none is running. They send nothing.
    pub(crate) fn replay_tick(graph: &mut Graph, nodes: &[Handle<Node>], shared: &mut SceneState) {
        let mut all = Navigators {
            graph,
            running: None,
        };
        let is_busy = |handle: &Handle<Node>| all.get_mut(*handle).is_some_and(Self::begin_tick);
        let busy = Vec::from_iter(nodes.iter().copied().filter(is_busy));
        all.steer(&busy, shared);
    }

    /// Returns whether it has any steering to do.
    fn begin_tick(&mut self) -> bool {
        match self.schedule.advance() {
            Some(Some(place)) => self.go_to(place),
            Some(None) => self.stop(),
            None => {}
        }
        self.objective().is_some() || self.pilot().is_some()
    }

    pub(crate) fn pilot(&self) -> Option<&Pilot> {
        self.steering.0.pilot()
    }

    fn is_on_patrol(&self) -> bool {
        self.target.is_none() && self.place.value.is_none() && !self.waypoints.is_empty()
    }

    /// A waypoint with no way to it is passed over.
    fn go_on_with_patrol(&mut self, dt: f64) {
        if self.is_on_patrol()
            && matches!(
                self.status(),
                NavigationStatus::Arrived | NavigationStatus::NoWay
            )
        {
            let (next, waited) = self.patrol.value.get_or_insert_default();
            *waited += dt;
            if *waited > limited(*self.waypoint_pause, 0.0, 1000.0) {
                (*next, *waited) = (next.wrapping_add(1) % self.waypoints.len(), 0.0);
            }
        }
    }

    fn objective(&self) -> Option<Objective> {
        if self.is_on_patrol() {
            let (next, _) = self.patrol.value.unwrap_or_default();
            return Some(Objective::Node(self.waypoints[next % self.waypoints.len()]));
        }
        match self.place.value {
            _ if self.target.is_some() => Some(Objective::Node(*self.target)),
            place => place.map(Objective::Place),
        }
    }

    fn orders(&self) -> Orders<'_> {
        let has_target = self.target.is_some();
        Orders {
            objective: self.objective(),
            within: limited(*self.stop_distance, 0.05, 100.0),
            keep_distance: limited(*self.keep_distance, 0.0, 1000.0) * f64::from(has_target),
            flees: *self.flees && has_target,
            faces: *self.faces,
            pace: *self.pace,
            may_jump: *self.may_jump,
            avoids_others: *self.avoids_others,
            pushes_blocks: *self.pushes_blocks,
            fetches_keys: *self.fetches_keys,
            maps_at_start: *self.maps_at_start,
            boxes: [
                (&self.closed_boxes, f64::INFINITY),
                (&self.costly_boxes, limited(*self.box_cost, 1.0, 1000.0)),
            ],
        }
    }
}

impl ScriptTrait for Navigator {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        if let Some(fault) = Self::fault(ctx.scene.graph.try_get_node(ctx.handle)?) {
            Log::err(fault);
        }
        let node = ctx.scene.graph.try_get_node(ctx.handle)?;
        let strafes = node
            .try_get_script::<crate::scripts::PlayerMovement>()
            .is_some_and(|mover| *mover.strafe);
        if self.faces.is_some() && !strafes {
            Log::warn(format!(
                "Navigator on \"{}\" cannot face a node. Turn on `strafe` in its PlayerMovement, or clear `faces`.",
                node.name()
            ));
        }
        // The engine warns of every message that has no subscriber.
        ctx.message_dispatcher
            .subscribe_to::<NavigationEvent>(Handle::NONE);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.begin_tick() && Character::of(ctx.scene.graph.try_get_node(ctx.handle)?).is_some() {
            let (graph, time) = (&mut ctx.scene.graph, ctx.elapsed_time);
            let Some(shared) = SceneState::of(&mut ctx.plugins, ctx.scene_handle, graph, time)
            else {
                return Ok(());
            };
            shared.unsteered.push(ctx.handle);
            // One steers them all. A few ask to, in case a script removes the first.
            if shared.unsteered.len().is_power_of_two() {
                // The engine ends all of a node's subscriptions when any of its scripts is removed.
                ctx.message_dispatcher.subscribe_to::<Steer>(ctx.handle);
                ctx.message_sender.send_to_target(ctx.handle, Steer);
            }
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let shared = SceneState::existing(&mut ctx.plugins, ctx.scene_handle);
        if let Some((Steer, shared)) = message.downcast_ref().zip(shared) {
            let mut all = Navigators {
                graph: &mut ctx.scene.graph,
                running: Some((ctx.handle, self)),
            };
            let mut busy = std::mem::take(&mut shared.unsteered);
            busy.sort_by_key(|handle| handle.index());
            busy.dedup();
            for event in all.steer(&busy, shared) {
                ctx.message_sender.send_global(event);
            }
        }
        Ok(())
    }
}

/// Sent to itself. It arrives after every character has moved, so the order of scripts does not matter.
#[derive(Debug)]
struct Steer;

impl ScriptMessagePayload for Steer {}
