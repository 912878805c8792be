use crate::{
    fields::warn_of_values_out_of_range,
    runtime::{LastTick, SceneState},
    scene::{move_kinematic, parent_transform, Body, Mirror, TELEPORT_SPEED},
};
use fyrox::{
    core::{
        algebra::Vector3, log::Log, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};
use surefoot_core::{
    math::{affine_from_engine, Affine},
    world::{PlatformPath, PlatformSettings},
};

/// Moves a kinematic body, 2D or 3D, through waypoints. Its pose is a function of the time played,
/// so characters ride it without lag and the level check can plan for it.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f010")]
#[visit(optional)]
#[non_exhaustive]
pub struct MovingPlatform {
    /// The places that it visits after its start, as offsets from the start in metres, along its
    /// parent's axes.
    pub waypoints: InheritableVariable<Vec<Vector3<f32>>>,
    /// Its mean speed between two stops, in metres a second. Zero holds it where it is.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.1)]
    pub speed: InheritableVariable<f32>,
    /// How long it rests at each stop, in seconds.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub wait: InheritableVariable<f32>,
    /// From 0, a steady speed, to 1, a gentle start and stop.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.1)]
    pub easing: InheritableVariable<f32>,
    /// From the last waypoint it goes straight to the start, instead of back through the others.
    pub looped: InheritableVariable<bool>,
    /// Degrees a second about the upright, or in 2D about Z.
    #[reflect(min_value = -3600.0, max_value = 3600.0, step = 5.0)]
    pub spin: InheritableVariable<f32>,
    /// A velocity that it keeps for ever, in metres a second, beside its other moves.
    #[reflect(min_value = -200.0, max_value = 200.0, step = 0.1)]
    pub drift: InheritableVariable<Vector3<f32>>,
    #[visit(skip)]
    #[reflect(hidden)]
    running: Option<Running>,
}

impl Default for MovingPlatform {
    fn default() -> Self {
        Self::with(&PlatformSettings::USUAL)
    }
}

/// Where a platform set out from, and what its path was last worked out from.
#[derive(Clone, Debug)]
struct Running {
    start: Affine,
    start_time: f64,
    settings: Box<MovingPlatform>,
    last_tick: LastTick,
}

impl MovingPlatform {
    pub(crate) fn with(settings: &PlatformSettings) -> Self {
        Self {
            waypoints: settings.waypoints.to_vec().into(),
            speed: settings.speed.into(),
            wait: settings.wait.into(),
            easing: settings.easing.into(),
            looped: settings.looped.into(),
            spin: settings.spin.into(),
            drift: settings.drift.into(),
            running: None,
        }
    }

    /// Why a node cannot be a moving platform, if it cannot.
    pub(crate) fn fault(node: &Node) -> Option<String> {
        let is_kinematic = Body::of(node).is_some_and(|body| body.is_kinematic());
        (!is_kinematic).then(|| {
            format!(
                "MovingPlatform on \"{}\" needs a kinematic rigid body. Put it on one, and \
                 set Body Type to KinematicPositionBased.",
                node.name()
            )
        })
    }

    fn path_from(
        &self,
        node: &Node,
        start: &Affine,
        parent: &Affine,
        start_time: f64,
    ) -> Option<PlatformPath> {
        let is_2d = Body::of(node).filter(Body::is_kinematic)?.is_2d;
        let settings = PlatformSettings {
            waypoints: &self.waypoints,
            speed: *self.speed,
            wait: *self.wait,
            easing: *self.easing,
            looped: *self.looped,
            spin: *self.spin,
            drift: *self.drift,
        };
        Some(settings.path(start, parent, is_2d, start_time))
    }

    fn has_settings_of(&self, other: &Self) -> bool {
        let numbers = |platform: &Self| {
            [
                *platform.speed,
                *platform.wait,
                *platform.easing,
                *platform.spin,
            ]
            .map(f32::to_bits)
        };
        numbers(self) == numbers(other)
            && self.waypoints == other.waypoints
            && self.looped == other.looped
            && self.drift == other.drift
    }

    fn publish_path(
        &mut self,
        shared: &mut SceneState,
        node: &Node,
        parent: &Affine,
        running: Running,
    ) {
        let mut path = self.path_from(node, &running.start, parent, running.start_time);
        // Its riders have been carried to the end of this tick, so that is where a change begins.
        if let Some(earlier) = shared.mirror.path(node.handle()) {
            let parent_travel = parent.translation.distance(earlier.parent.translation);
            let is_carried =
                *parent != earlier.parent && parent_travel <= TELEPORT_SPEED * shared.dt;
            path = path.map(|path| PlatformPath {
                is_carried,
                ..path.after(earlier, shared.mirror.clock.now)
            });
        }
        shared.mirror.set_path(node.handle(), path);
        self.running = Some(Running {
            settings: Box::new(self.clone()),
            ..running
        });
    }
}

fn local_transform(node: &Node) -> Affine {
    affine_from_engine(&node.local_transform().matrix())
}

impl ScriptTrait for MovingPlatform {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        self.running = None;
        let node = ctx.scene.graph.try_get_node(ctx.handle)?;
        if let Some(fault) = Self::fault(node) {
            Log::err(fault);
        } else if let Some(shared) = SceneState::of(&mut ctx.plugins, ctx.scene_handle) {
            let running = Running {
                start: local_transform(node),
                start_time: shared.start_of_tick(ctx.elapsed_time),
                settings: Box::default(),
                last_tick: LastTick::default(),
            };
            shared.mirror.set_path(ctx.handle, None);
            let parent = parent_transform(&ctx.scene.graph, ctx.handle);
            self.publish_path(shared, node, &parent, running);
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (Some(shared), Some(mut running)) = (
            SceneState::of(&mut ctx.plugins, ctx.scene_handle),
            self.running.take(),
        ) else {
            return Ok(());
        };
        let graph = &mut ctx.scene.graph;
        let parent = parent_transform(graph, ctx.handle);
        shared.begin_tick(graph, ctx.dt, ctx.elapsed_time, &mut running.last_tick);
        let is_current = |path: &PlatformPath| path.parent == parent && !path.is_carried;
        if shared.mirror.path(ctx.handle).is_none_or(is_current)
            && self.has_settings_of(&running.settings)
        {
            self.running = Some(running);
        } else {
            self.publish_path(shared, graph.try_get_node(ctx.handle)?, &parent, running);
        }
        if let Some(path) = shared.mirror.path(ctx.handle) {
            move_kinematic(
                graph.try_get_node_mut(ctx.handle)?,
                &path.pose_at(shared.mirror.clock.now),
            );
        }
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        if let Some(shared) = SceneState::existing(&mut ctx.plugins, ctx.scene_handle) {
            shared.mirror.set_path(ctx.node_handle, None);
        }
        Ok(())
    }
}

/// A scene as it would be at the start of play.
pub(crate) fn mirror_at_start(graph: &Graph) -> Mirror {
    let paths = graph.pair_iter().filter_map(|(handle, node)| {
        let platform = node.try_get_script::<MovingPlatform>()?;
        let parent = parent_transform(graph, handle);
        Some((
            handle,
            platform.path_from(node, &local_transform(node), &parent, 0.0)?,
        ))
    });
    Mirror::of(graph, paths)
}
