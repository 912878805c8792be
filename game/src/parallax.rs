//! A backdrop layer that never ends.

use crate::{fields::warn_of_values_out_of_range, runtime::SavedValue, scene::parent_transform};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{camera::Camera, dim2::rectangle::Rectangle, graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use surefoot_core::math::{from_engine, limited, to_engine};

/// Makes a node follow the camera part of the way, so that it seems far off.
///
/// On a `Rectangle`, the layer is endless: it jumps by whole copies of its picture to stay in view.
/// Its place in the editor is its place while the camera is at the origin.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b0f6a4d2-6c1e-4b57-9a83-2f7d5e91c340")]
#[visit(optional)]
#[non_exhaustive]
pub struct Parallax {
    /// The share of the camera's sideways movement that the layer follows: 0 stays with the level,
    /// 1 stays with the camera and seems infinitely far.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub horizontal_factor: InheritableVariable<f32>,
    /// The same share, for the camera's movement up and down.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub vertical_factor: InheritableVariable<f32>,
    /// The camera that it follows. Empty takes the first. A split screen needs a layer for each.
    pub camera: InheritableVariable<Handle<Node>>,

    /// Where the designer put it.
    #[reflect(hidden)]
    home: SavedValue<Vector2<f64>>,
    /// How far along X the level has been shifted under it.
    #[reflect(hidden)]
    shifted: SavedValue<f64>,
}

impl Default for Parallax {
    fn default() -> Self {
        Self {
            horizontal_factor: 0.5.into(),
            vertical_factor: 0.5.into(),
            camera: Default::default(),
            home: SavedValue::default(),
            shifted: SavedValue::default(),
        }
    }
}

impl ScriptTrait for Parallax {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        Ok(())
    }
}

impl Parallax {
    /// Places every layer of a scene for its camera. It is called for each drawn frame: a layer
    /// placed once a tick would judder.
    pub(crate) fn place_all(graph: &mut Graph) {
        let is_viewing = |node: &&Node| {
            node.is_globally_enabled() && node.cast().is_some_and(Camera::is_enabled)
        };
        let Some(camera) = graph.linear_iter().find(is_viewing) else {
            return;
        };
        let camera = camera.global_position().xy().cast();
        for index in 0..graph.capacity() {
            Self::place(graph, graph.handle_from_index(index), camera);
        }
    }

    /// Keeps every layer where it is on the screen when the level and camera move by `offset` on X.
    pub(crate) fn shift_all(graph: &mut Graph, offset: f64) {
        for node in graph.linear_iter_mut() {
            if let Some(layer) = node.try_get_script_mut::<Self>() {
                *layer.shifted.value.get_or_insert_default() += offset;
            }
        }
    }

    fn place(graph: &mut Graph, handle: Handle<Node>, camera: Vector2<f64>) -> Option<()> {
        let own = *graph
            .try_get_node(handle)
            .ok()?
            .try_get_script::<Self>()?
            .camera;
        let camera = graph
            .try_get_node(own)
            .map_or(camera, |own| own.global_position().xy().cast());
        let parent = parent_transform(graph, handle);
        let node = &mut graph[handle];
        let mut position =
            parent.transform_point3(from_engine(**node.local_transform().position()));
        let picture_width = node.cast::<Rectangle>().map(|rectangle| {
            let width = f64::from(rectangle.local_transform().scale().x) * parent.x_axis.length();
            (width / f64::from(rectangle.uv_rect().w())).abs()
        });
        let layer = node.try_get_script_mut::<Self>()?;
        let home = *layer
            .home
            .value
            .get_or_insert(Vector2::new(position.x, position.y));

        let slip = 1.0 - limited(*layer.horizontal_factor, 0.0, 1.0);
        let mut from_camera = home.x - slip * (camera.x - layer.shifted.value.unwrap_or_default());
        if let Some(width) = picture_width.filter(|width| width.is_normal()) {
            from_camera -= (from_camera / width).round() * width;
        }
        position.x = camera.x + from_camera;
        position.y = home.y + limited(*layer.vertical_factor, 0.0, 1.0) * camera.y;
        let local: Vector3<f32> = to_engine(parent.inverse().transform_point3(position));
        if local.iter().all(|part| part.is_finite()) {
            node.local_transform_mut().set_position(local);
            graph.update_hierarchical_data_for_descendants(handle);
        }
        Some(())
    }
}
