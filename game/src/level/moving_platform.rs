use super::logic::condition_fault;
use crate::{
    fields::warn_of_values_out_of_range,
    runtime::{LastTick, Recorded, Resumable, SceneState},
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
use serde::{Deserialize, Serialize};
use surefoot_core::{
    level::Mechanism,
    math::{affine_from_engine, Affine},
    world::{PathProgress, PlatformPath, PlatformSettings},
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
    /// Its mean speed between two stops, in metres a second. Zero holds it where it is. The default
    /// is 2.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.1)]
    pub speed: InheritableVariable<f32>,
    /// How long it rests at each stop, in seconds. The default is 0.5.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub wait: InheritableVariable<f32>,
    /// From 0, a steady speed, to 1, a gentle start and stop. The default is 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.1)]
    pub easing: InheritableVariable<f32>,
    /// From the last waypoint it goes straight to the start, instead of back through the others.
    pub looped: InheritableVariable<bool>,
    /// Degrees a second about `spin_axis`, or in 2D about Z.
    #[reflect(min_value = -3600.0, max_value = 3600.0, step = 5.0)]
    pub spin: InheritableVariable<f32>,
    /// The direction in the world that it spins about, in 3D. Zero is +Y.
    #[reflect(min_value = -1.0, max_value = 1.0, step = 0.1)]
    pub spin_axis: InheritableVariable<Vector3<f32>>,
    /// A velocity that it keeps for ever, in metres a second, beside its other moves.
    #[reflect(min_value = -200.0, max_value = 200.0, step = 0.1)]
    pub drift: InheritableVariable<Vector3<f32>>,
    /// A condition, with entries like `power` or `!alarm`. It runs only while that holds, and waits where it is.
    pub needs: InheritableVariable<Vec<String>>,
    /// It goes to its last waypoint and stays there while `needs` holds, and goes back when that does not:
    /// a sliding door, or a lift that is called.
    pub stays: InheritableVariable<bool>,
    #[reflect(hidden)]
    running: Resumable<Running>,
}

impl Default for MovingPlatform {
    fn default() -> Self {
        Self::with(&PlatformSettings::USUAL)
    }
}

/// Where a platform set out from, and what its path was last worked out from.
#[derive(Debug)]
struct Running {
    start: Affine,
    path: PlatformPath,
    is_2d: bool,
    /// Seconds along that path.
    elapsed: f64,
    settings: Box<MovingPlatform>,
    last_tick: LastTick,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct SavedPlatform {
    start: [f64; 12],
    progress: PathProgress,
}

impl Recorded for Running {
    type Record = SavedPlatform;

    fn record(&self) -> SavedPlatform {
        SavedPlatform {
            start: self.start.to_cols_array(),
            progress: self.path.progress(self.elapsed),
        }
    }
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
            spin_axis: settings.spin_axis.into(),
            drift: settings.drift.into(),
            needs: Default::default(),
            stays: Default::default(),
            running: Resumable::default(),
        }
    }

    /// Why a node cannot be a moving platform, if it cannot.
    #[doc(hidden)]
    pub fn fault(node: &Node) -> Option<String> {
        let is_kinematic = Body::of(node).is_some_and(|body| body.is_kinematic());
        let needs = node
            .try_get_script::<Self>()
            .and_then(|own| own.needs_fault(node));
        let body = (!is_kinematic).then(|| {
            format!(
                "MovingPlatform on \"{}\" needs a kinematic rigid body. Put it on one, and \
                 set Body Type to KinematicPositionBased.",
                node.name()
            )
        });
        body.or(needs)
    }

    fn needs_fault(&self, node: &Node) -> Option<String> {
        let fault = condition_fault(&self.needs)?;
        Some(format!("MovingPlatform on \"{}\": {fault}.", node.name()))
    }

    fn drive(&self) -> Option<Mechanism> {
        Mechanism::drive(&self.needs, *self.stays)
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
            looped: *self.looped && !*self.stays,
            spin: *self.spin,
            spin_axis: *self.spin_axis,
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
                platform.spin_axis.x,
                platform.spin_axis.y,
                platform.spin_axis.z,
            ]
            .map(f32::to_bits)
        };
        numbers(self) == numbers(other)
            && self.waypoints == other.waypoints
            && self.looped == other.looped
            && self.drift == other.drift
            && self.needs == other.needs
            && self.stays == other.stays
    }

    /// Where it sets out from, and its path from `time` on: as saved in play, or else from its node.
    fn first_path(&self, graph: &Graph, node: &Node, time: f64) -> Option<(Affine, PlatformPath)> {
        let record = self.running.loaded.value;
        let start = record.map_or_else(
            || affine_from_engine(&node.local_transform().matrix()),
            |record| Affine::from_cols_array(&record.start),
        );
        let parent = parent_transform(graph, node.handle());
        let path = self.path_from(node, &start, &parent, time)?;
        // The level keeps how far one that it drives has got.
        Some(match record.filter(|_| self.drive().is_none()) {
            Some(record) => (start, path.resumed(record.progress, time)),
            None => (start, path),
        })
    }

    /// For new settings, or a parent that has moved.
    fn renew_path(
        &self,
        shared: &mut SceneState,
        node: &Node,
        parent: &Affine,
        running: &mut Running,
    ) {
        let now = shared.mirror.clock.now;
        let path = self.path_from(node, &running.start, parent, now);
        // Its riders have been carried to the end of this tick, so that is where a change begins.
        let path = path.map(|path| match shared.mirror.path(node.handle()) {
            Some(earlier) => {
                let parent_travel = parent.translation.distance(earlier.parent.translation);
                let is_driven = self.drive().is_some();
                PlatformPath {
                    is_carried: *parent != earlier.parent
                        && parent_travel <= TELEPORT_SPEED * shared.dt,
                    timing: earlier.timing.filter(|_| is_driven),
                    ..if is_driven {
                        path
                    } else {
                        path.after(earlier, now)
                    }
                }
            }
            None => path.resumed(running.record().progress, now),
        });
        if let Some(path) = &path {
            running.path.clone_from(path);
        }
        *running.settings = self.clone();
        shared.mirror.set_path(node.handle(), path);
        shared.mirror.set_drive(node.handle(), self.drive());
    }
}

impl ScriptTrait for MovingPlatform {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        let shared = SceneState::of(
            &mut ctx.plugins,
            ctx.scene_handle,
            &mut ctx.scene.graph,
            ctx.elapsed_time,
        );
        let graph = &ctx.scene.graph;
        let node = graph.try_get_node(ctx.handle)?;
        if let Some(fault) = Self::fault(node) {
            Log::err(fault);
        } else if let Some(shared) = shared {
            let first = self.first_path(graph, node, shared.start_of_tick(ctx.elapsed_time));
            shared
                .mirror
                .set_path(ctx.handle, first.as_ref().map(|(_, path)| path.clone()));
            shared.mirror.set_drive(ctx.handle, self.drive());
            self.needs_fault(node).into_iter().for_each(Log::err);
            self.running.loaded.value = None;
            self.running.live = first.map(|(start, path)| Running {
                start,
                path,
                is_2d: Body::of(node).is_some_and(|body| body.is_2d),
                elapsed: 0.0,
                settings: Box::new(self.clone()),
                last_tick: LastTick::default(),
            });
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (Some(shared), Some(running)) = (
            SceneState::of(
                &mut ctx.plugins,
                ctx.scene_handle,
                &mut ctx.scene.graph,
                ctx.elapsed_time,
            ),
            &mut self.running.live,
        ) else {
            return Ok(());
        };
        let graph = &mut ctx.scene.graph;
        if !shared.begin_tick(
            graph,
            ctx.dt,
            ctx.elapsed_time,
            running.is_2d,
            &mut running.last_tick,
        ) {
            return Ok(());
        }
        let parent = parent_transform(graph, ctx.handle);
        let is_current = |path: &PlatformPath| path.parent == parent && !path.is_carried;
        let is_tuned = self
            .running
            .live
            .as_ref()
            .is_some_and(|running| self.has_settings_of(&running.settings));
        if !is_tuned || !shared.mirror.path(ctx.handle).is_none_or(is_current) {
            let node = graph.try_get_node(ctx.handle)?;
            if let Some(mut running) = self.running.live.take() {
                self.renew_path(shared, node, &parent, &mut running);
                self.running.live = Some(running);
            }
        }
        if let (Some(path), Some(running)) =
            (shared.mirror.path(ctx.handle), &mut self.running.live)
        {
            let now = shared.mirror.clock.now;
            running.elapsed = now - path.start_time;
            move_kinematic(graph.try_get_node_mut(ctx.handle)?, &path.pose_at(now));
        }
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        if let Some(shared) = SceneState::existing(&mut ctx.plugins, ctx.scene_handle) {
            shared.mirror.set_path(ctx.node_handle, None);
            shared.mirror.set_drive(ctx.node_handle, None);
        }
        Ok(())
    }
}

/// A scene as it would be at the start of play.
pub fn mirror_at_start(graph: &Graph) -> Mirror {
    let paths = graph.pair_iter().filter_map(|(handle, node)| {
        let platform = node.try_get_script::<MovingPlatform>()?;
        Some((handle, platform.first_path(graph, node, 0.0)?.1))
    });
    let mut mirror = Mirror::of(graph, paths);
    super::SolidLevel::foresee(graph, &mut mirror.world);
    super::Stairs::foresee(graph, &mut mirror.world);
    super::Surface::foresee(graph, &mut mirror.world);
    mirror
}
