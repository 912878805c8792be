//! A backdrop layer that never ends.

use crate::{
    fields::warn_of_values_out_of_range,
    runtime::SavedValue,
    scene::{is_off_screen, parent_transform},
};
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
    material::MaterialResourceExtension,
    plugin::error::GameResult,
    scene::{
        camera::Camera, collider::BitMask, dim2::rectangle::Rectangle, graph::Graph, node::Node,
    },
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
    /// 1 stays with the camera and seems infinitely far. The default is 0.5.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub horizontal_factor: InheritableVariable<f32>,
    /// The share of the camera's movement up and down that the layer follows. The default is 0.5.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub vertical_factor: InheritableVariable<f32>,
    /// The camera that it follows. Empty takes the first that draws it on the screen. A split screen
    /// needs a layer for each camera, with render masks that hide it from the others.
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
        // The engine keeps its batches of rectangles from one camera to the next, by their material.
        // With a shared one, the later camera would draw the earlier one's layer too.
        let layer = ctx.scene.graph[ctx.handle].cast_mut::<Rectangle>();
        if let Some(layer) = layer.filter(|layer| *layer.render_mask != BitMask::all()) {
            let own = layer.material().deep_copy_as_embedded();
            layer.material_mut().set_value_silent(own);
        }
        Ok(())
    }
}

impl Parallax {
    /// Places every layer of a scene for its camera. It is called for each drawn frame: a layer
    /// placed once a tick would judder.
    pub(crate) fn place_all(graph: &mut Graph) {
        let layers = graph
            .pair_iter()
            .filter(|(_, node)| node.has_script::<Self>());
        for layer in Vec::from_iter(layers.map(|(layer, _)| layer)) {
            Self::place(graph, layer);
        }
    }

    fn camera_of<'a>(graph: &'a Graph, layer: &Node) -> Option<&'a Node> {
        let drawing = graph.linear_iter().filter(|node| {
            node.cast().is_some_and(Camera::is_enabled)
                && node.is_globally_enabled()
                && *node.render_mask & *layer.render_mask != BitMask::none()
        });
        let own = graph.try_get_node(*layer.try_get_script::<Self>()?.camera);
        own.ok()
            .or_else(|| drawing.min_by_key(|node| node.cast().is_some_and(is_off_screen)))
    }

    /// Keeps every layer where it is on the screen when the level and camera move by `offset` on X.
    pub(crate) fn shift_all(graph: &mut Graph, offset: f64) {
        for node in graph.linear_iter_mut() {
            if let Some(layer) = node.try_get_script_mut::<Self>() {
                *layer.shifted.value.get_or_insert_default() += offset;
            }
        }
    }

    fn place(graph: &mut Graph, handle: Handle<Node>) -> Option<()> {
        let camera = Self::camera_of(graph, &graph[handle])?;
        let camera: Vector2<f64> = camera.global_position().xy().cast();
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
