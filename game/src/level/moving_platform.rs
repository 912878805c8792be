use crate::{
    math::{from_engine, limited, pose_of, Affine, Vec3},
    physics::{move_kinematic, parent_transform, Body, Route, TELEPORT_SPEED},
    scripts::warn_of_values_out_of_range,
    stage::{Stage, Turn},
};
use fyrox::{
    core::{
        algebra::Vector3, log::Log, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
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
        Self {
            waypoints: Default::default(),
            speed: 2.0.into(),
            wait: 0.5.into(),
            easing: 1.0.into(),
            looped: Default::default(),
            spin: 0.0.into(),
            drift: Default::default(),
            running: None,
        }
    }
}

/// Where a platform set out from, and what its route was last worked out from.
#[derive(Clone, Debug)]
struct Running {
    start: Affine,
    start_time: f64,
    settings: Box<MovingPlatform>,
    turn: Turn,
}

impl MovingPlatform {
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

    /// Its route if it set out now, from where its node is.
    pub(crate) fn route(
        &self,
        graph: &Graph,
        handle: Handle<Node>,
        start_time: f64,
    ) -> Option<Route> {
        let node = graph.try_get_node(handle).ok()?;
        self.route_from(
            node,
            &local_transform(node),
            &parent_transform(graph, handle),
            start_time,
        )
    }

    fn route_from(
        &self,
        node: &Node,
        start: &Affine,
        parent: &Affine,
        start_time: f64,
    ) -> Option<Route> {
        let is_2d = Body::of(node).filter(Body::is_kinematic)?.is_2d;
        let in_plane = |vector: Vec3| if is_2d { vector.with_z(0.0) } else { vector };
        let offsets = self
            .waypoints
            .iter()
            .map(|offset| in_plane(parent.transform_vector3(from_engine(*offset))));
        let mut stops: Vec<Vec3> = std::iter::once(Vec3::ZERO)
            .chain(offsets.filter(|offset| offset.length() < 1e7))
            .collect();
        stops.dedup();
        if !*self.looped && stops.len() > 2 {
            let outward = stops.len();
            stops.extend_from_within(1..outward - 1);
            stops[outward..].reverse();
        }
        let or_still = |value: f32, limit: f64| {
            if value.is_nan() {
                0.0
            } else {
                limited(value, -limit, limit)
            }
        };
        let mut start = pose_of(&(*parent * *start));
        if is_2d {
            start = crate::physics::flattened(&start);
        }
        Some(Route {
            start,
            start_time,
            head_start: Default::default(),
            stops,
            speed: limited(*self.speed, 0.0, 200.0),
            wait: limited(*self.wait, 0.0, 3600.0),
            easing: limited(*self.easing, 0.0, 1.0),
            spin: or_still(*self.spin, 3600.0).to_radians() * if is_2d { Vec3::Z } else { Vec3::Y },
            drift: in_plane(Vec3::from_array(
                self.drift.data.0[0].map(|part| or_still(part, 200.0)),
            )),
            parent: *parent,
            is_carried: false,
        })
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

    fn publish_route(&mut self, stage: &mut Stage, node: &Node, parent: &Affine, running: Running) {
        let mut route = self.route_from(node, &running.start, parent, running.start_time);
        // Its riders have been carried to the end of this tick, so that is where a change begins.
        if let Some(earlier) = stage.mirror.route(node.handle()) {
            let parent_travel = parent.translation.distance(earlier.parent.translation);
            let is_carried =
                *parent != earlier.parent && parent_travel <= TELEPORT_SPEED * stage.dt;
            route = route.map(|route| Route {
                is_carried,
                ..route.after(earlier, stage.mirror.clock.now)
            });
        }
        stage.mirror.set_route(node.handle(), route);
        self.running = Some(Running {
            settings: Box::new(self.clone()),
            ..running
        });
    }
}

fn local_transform(node: &Node) -> Affine {
    crate::math::affine_from_engine(&node.local_transform().matrix())
}

impl ScriptTrait for MovingPlatform {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        self.running = None;
        let node = ctx.scene.graph.try_get_node(ctx.handle)?;
        if let Some(fault) = Self::fault(node) {
            Log::err(fault);
        } else if let Some(stage) = Stage::of(&mut ctx.plugins, ctx.scene_handle) {
            let running = Running {
                start: local_transform(node),
                start_time: stage.start_of_tick(ctx.elapsed_time),
                settings: Box::default(),
                turn: Turn::default(),
            };
            stage.mirror.set_route(ctx.handle, None);
            let parent = parent_transform(&ctx.scene.graph, ctx.handle);
            self.publish_route(stage, node, &parent, running);
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (Some(stage), Some(mut running)) = (
            Stage::of(&mut ctx.plugins, ctx.scene_handle),
            self.running.take(),
        ) else {
            return Ok(());
        };
        let graph = &mut ctx.scene.graph;
        let parent = parent_transform(graph, ctx.handle);
        stage.begin_tick(graph, ctx.dt, ctx.elapsed_time, &mut running.turn);
        let is_current = |route: &Route| route.parent == parent && !route.is_carried;
        if stage.mirror.route(ctx.handle).is_none_or(is_current)
            && self.has_settings_of(&running.settings)
        {
            self.running = Some(running);
        } else {
            self.publish_route(stage, graph.try_get_node(ctx.handle)?, &parent, running);
        }
        if let Some(route) = stage.mirror.route(ctx.handle) {
            move_kinematic(
                graph.try_get_node_mut(ctx.handle)?,
                &route.pose_at(stage.mirror.clock.now),
            );
        }
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        if let Some(stage) = Stage::existing(&mut ctx.plugins, ctx.scene_handle) {
            stage.mirror.set_route(ctx.node_handle, None);
        }
        Ok(())
    }
}
