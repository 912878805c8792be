//! The script that moves what is drawn of a door, a lever, a plate or a floor that crumbles.

use super::{Crumbling, Gate, Switch, SwitchAction};
use crate::{
    fields::warn_of_values_out_of_range,
    runtime::{SavedValue, SceneState},
    scene::{id_of, parent_transform, scale_of, usable_scale, Pause},
};
use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use serde::{Deserialize, Serialize};
use surefoot_core::{
    level::{flag_name, Condition, LevelState},
    math::{from_engine, limited, rotation_to_engine, to_engine, Quat, Vec3},
};

/// For so many ticks after a start or a load, the level may not yet show its flags.
const SETTLING_TICKS: u8 = 2;
/// In metres.
const TREMBLE: f64 = 0.03;

/// Moves its node while a [`Switch`] is on, or while a [`Gate`] or a [`Crumbling`] solid is away.
///
/// It is only for show, so put it on a node that has meshes under it and no collider. Keep that node
/// beside the gate and not under it, or it would vanish before it could move.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f2a1")]
#[visit(optional)]
#[non_exhaustive]
pub struct MovingPart {
    /// The node with the `Switch`, the `Gate` or the `Crumbling` script.
    pub follows: InheritableVariable<Handle<Node>>,
    /// How far it moves, in its parent's units. Under a piece, 1 is the piece's size.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 0.1)]
    pub offset: InheritableVariable<Vector3<f32>>,
    /// How far it turns about each of its own axes, in degrees.
    #[reflect(min_value = -3600.0, max_value = 3600.0, step = 5.0)]
    pub turn: InheritableVariable<Vector3<f32>>,
    /// What its scale is multiplied by. With a zero in it, it is hidden once it has moved.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub stretch: InheritableVariable<Vector3<f32>>,
    /// How long the move takes each way, in seconds. The default is 0.3.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
    pub seconds: InheritableVariable<f32>,
    /// For how many seconds it trembles before a floor crumbles, or before a gate's time is up.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub warning: InheritableVariable<f32>,
    #[reflect(hidden)]
    rest: SavedValue<Rest>,
    /// How far it has moved, from 0 to 1.
    #[visit(skip)]
    #[reflect(hidden)]
    share: f64,
    /// Whether its node is anywhere but where `share` has it.
    #[visit(skip)]
    #[reflect(hidden)]
    is_shaken: bool,
    #[visit(skip)]
    #[reflect(hidden)]
    ticks: u8,
}

/// Its node's transform before it first moved.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Rest {
    position: [f32; 3],
    rotation: [f32; 4],
    scale: [f32; 3],
}

impl Default for MovingPart {
    fn default() -> Self {
        Self {
            follows: Default::default(),
            offset: Default::default(),
            turn: Default::default(),
            stretch: Vector3::repeat(1.0).into(),
            seconds: 0.3.into(),
            warning: Default::default(),
            rest: SavedValue::default(),
            share: 0.0,
            is_shaken: false,
            ticks: 0,
        }
    }
}

fn is_on(node: &Node, state: &LevelState) -> bool {
    let Some(switch) = node.try_get_script::<Switch>() else {
        return !node.is_enabled();
    };
    let is_flag_on = || state.flags.count(&flag_name(&switch.flag)) > 0;
    let id = id_of(node.handle());
    match *switch.action {
        SwitchAction::Hold => state.timers.iter().any(|timer| timer.switch == id),
        SwitchAction::Add => state.used.contains(&id),
        SwitchAction::Clear => !is_flag_on(),
        SwitchAction::Set | SwitchAction::Toggle => is_flag_on(),
    }
}

/// Until it crumbles, or until the last timer of its gate's flags runs out.
fn seconds_left(node: &Node, state: &LevelState) -> Option<f64> {
    if let Some(floor) = node.try_get_script::<Crumbling>() {
        let mut trodden = state.crumbling.iter();
        let (_, seconds) = trodden.find(|(own, _)| *own == id_of(node.handle()))?;
        return Some(f64::from(*floor.delay) - seconds);
    }
    let gate = node.try_get_script::<Gate>();
    let needs = Condition::of(&gate.filter(|_| !state.timers.is_empty())?.needs);
    let timers = state.timers.iter();
    let timers = timers.filter(|timer| needs.0.iter().any(|clause| clause.flag == timer.flag));
    timers.map(|timer| timer.seconds_left).reduce(f64::max)
}

impl MovingPart {
    fn pose(&mut self, graph: &mut Graph, handle: Handle<Node>, tremble: Vec3) {
        let unit = usable_scale(scale_of(&parent_transform(graph, handle)));
        let transform = graph[handle].local_transform();
        let rest = *self.rest.value.get_or_insert(Rest {
            position: (**transform.position()).into(),
            rotation: transform.rotation().coords.into(),
            scale: (**transform.scale()).into(),
        });
        let within = |field: Vector3<f32>, low, high| {
            Vec3::from_array([field.x, field.y, field.z].map(|part| limited(part, low, high)))
        };
        let eased = self.share * self.share * (3.0 - 2.0 * self.share);
        let offset = within(*self.offset, -1000.0, 1000.0) * eased + tremble / unit;
        let turn = within(*self.turn, -3600.0, 3600.0).map(f64::to_radians) * eased;
        let stretch = Vec3::ONE.lerp(within(*self.stretch, 0.0, 100.0), eased);
        let rotation = Quat::from_array(rest.rotation.map(f64::from)).normalize();
        let scale = from_engine(rest.scale.into()) * stretch.max(Vec3::splat(1e-3));
        graph[handle].set_visibility(stretch.min_element() > 0.0);
        graph[handle]
            .local_transform_mut()
            .set_position(Vector3::from(rest.position) + to_engine(offset))
            .set_rotation(rotation_to_engine(rotation * Quat::from_scaled_axis(turn)))
            .set_scale(to_engine(scale));
    }
}

impl ScriptTrait for MovingPart {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let shared = SceneState::existing(&mut ctx.plugins, ctx.scene_handle);
        let (Some(shared), Ok(node)) = (shared, graph.try_get_node(*self.follows)) else {
            return Ok(());
        };
        if Pause::of(graph).holds_any() {
            return Ok(());
        }
        let is_settling = self.ticks < SETTLING_TICKS;
        self.ticks += u8::from(is_settling);
        let seconds = limited(*self.seconds, 0.0, 60.0);
        let step = match is_settling || seconds == 0.0 {
            true => 1.0,
            false => f64::from(ctx.dt) / seconds,
        };
        let wanted = f64::from(u8::from(is_on(node, &shared.level_state)));
        let share = self.share + (wanted - self.share).max(-step).min(step);
        let left = seconds_left(node, &shared.level_state)
            .filter(|left| *left > 0.0 && *left < f64::from(*self.warning));
        let has_changed = std::mem::replace(&mut self.share, share) != share;
        let was_shaken = std::mem::replace(&mut self.is_shaken, left.is_some());
        // A saved game has the node where it had got to.
        let is_stale = is_settling && self.rest.value.is_some();
        if has_changed || was_shaken || left.is_some() || is_stale {
            let phases = left.map_or(Vec3::ZERO, |left| Vec3::new(61.0, 47.0, 53.0) * left);
            self.pose(graph, ctx.handle, phases.map(f64::sin) * TREMBLE);
        }
        Ok(())
    }
}
