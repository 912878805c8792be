use crate::{
    fields::warn_of_values_out_of_range,
    scene::{handle_of, ColliderNode},
};
use fyrox::{
    core::{
        log::Log, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use surefoot_core::{math::limited, world::NodeId};

/// Changes or fixes the view of a character who is in it. Put it on a sensor, or on that one's body.
///
/// It serves [`OrbitCamera`](super::OrbitCamera) and [`FollowCamera`](super::FollowCamera).
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "8c2e5b17-4f90-4d6a-a3b8-0e71c9d4f610")]
#[visit(optional)]
#[non_exhaustive]
pub struct CameraZone {
    /// The view is fixed at this node, and looks along its +Z as a camera does. Empty follows the character.
    pub view: InheritableVariable<Handle<Node>>,
    /// A fixed view turns to look at the character.
    pub tracks: InheritableVariable<bool>,
    /// An `OrbitCamera` keeps this distance, in metres. Zero leaves it its own.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub distance: InheritableVariable<f32>,
    /// An `OrbitCamera` is held at `yaw` and `pitch`, and the player does not turn it.
    pub holds_angles: InheritableVariable<bool>,
    /// In degrees. At 0 the view is along -Z, and at 90 along -X.
    #[reflect(min_value = -360.0, max_value = 360.0, step = 5.0)]
    pub yaw: InheritableVariable<f32>,
    /// How far the view looks down, in degrees. The default is 16.
    #[reflect(min_value = -89.0, max_value = 89.0, step = 1.0)]
    pub pitch: InheritableVariable<f32>,
    /// A `FollowCamera` shows nothing outside this sensor, as in a game of rooms.
    pub confines: InheritableVariable<bool>,
    /// How long the view takes to change on the way in and out, in seconds. Zero cuts. The default
    /// is 0.6.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.1)]
    pub blend_time: InheritableVariable<f32>,
    /// Where zones overlap, the one with the highest priority counts.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub priority: InheritableVariable<u32>,
}

impl Default for CameraZone {
    fn default() -> Self {
        Self {
            view: Default::default(),
            tracks: false.into(),
            distance: 0.0.into(),
            holds_angles: false.into(),
            yaw: 0.0.into(),
            pitch: 16.0.into(),
            confines: false.into(),
            blend_time: 0.6.into(),
            priority: 0.into(),
        }
    }
}

impl ScriptTrait for CameraZone {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        let (graph, node) = (&ctx.scene.graph, ctx.scene.graph.try_get_node(ctx.handle)?);
        let own = node
            .children()
            .iter()
            .map(|child| &graph[*child])
            .chain([node]);
        if !own
            .filter_map(ColliderNode::of)
            .any(|collider| collider.is_sensor())
        {
            Log::err(format!(
                "CameraZone on \"{}\" cannot be entered. Put it on a collider with Is Sensor ticked, or on that one's body.",
                node.name()
            ));
        }
        Ok(())
    }
}

/// The fields of the zone that a character is in, made safe.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Zone {
    pub sensor: NodeId,
    pub view: Handle<Node>,
    pub tracks: bool,
    pub distance: Option<f64>,
    /// Yaw and pitch.
    pub angles: Option<[f32; 2]>,
    pub confines: bool,
    pub blend_time: f64,
}

impl Zone {
    /// Of equal ones, the `last` is kept, so that the view does not flicker where two meet.
    pub fn among(graph: &Graph, sensors: &[NodeId], last: NodeId) -> Self {
        let zones = sensors.iter().filter_map(|sensor| {
            let collider = graph.try_get_node(handle_of(*sensor)).ok()?;
            let on_body = || graph.try_get_node(collider.parent()).ok()?.try_get_script();
            Some((
                *sensor,
                collider.try_get_script::<CameraZone>().or_else(on_body)?,
            ))
        });
        let first = zones.max_by_key(|(sensor, zone)| (*zone.priority, *sensor == last));
        first.map_or_else(Self::default, |(sensor, zone)| Self {
            sensor,
            view: *zone.view,
            tracks: *zone.tracks,
            distance: (*zone.distance > 0.0).then(|| limited(*zone.distance, 0.0, 1e3)),
            angles: zone.holds_angles.then(|| {
                [
                    limited(*zone.yaw, -360.0, 360.0) as f32,
                    limited(*zone.pitch, -89.0, 89.0) as f32,
                ]
            }),
            confines: *zone.confines,
            blend_time: limited(*zone.blend_time, 0.0, 30.0),
        })
    }
}
