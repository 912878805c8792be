//! Draws each camera of a split screen on its part.
//!
//! Fyrox 1.0.1 garbles a camera whose viewport is not the whole frame. So each draws a whole picture of
//! its own, and that is copied into the scene's.

use super::{split_screen::is_placed_by_game, Follower};
use crate::scene::OWN_TARGET;
use fyrox::{
    asset::untyped::ResourceKind,
    core::{algebra::Vector2, color::Color, math::Rect, pool::Handle},
    graph::SceneGraph,
    graphics::{error::FrameworkError, framebuffer::GpuFrameBuffer},
    renderer::{RenderPassStatistics, Renderer, SceneRenderPass, SceneRenderPassContext},
    resource::texture::{Texture, TextureResource, TextureResourceExtension},
    scene::{camera::Camera, graph::Graph, node::Node, Scene},
};
use std::{any::TypeId, cell::RefCell, rc::Rc};

/// One frame's copies.
#[derive(Default)]
pub(crate) struct Views(Vec<ScreenPart>);

struct ScreenPart {
    scene: Handle<Scene>,
    camera: Handle<Node>,
    frame: GpuFrameBuffer,
    part: Rect<i32>,
}

impl Views {
    pub fn add_scene(
        &mut self,
        renderer: &Renderer,
        scene: Handle<Scene>,
        graph: &mut Graph,
        cameras: &[Handle<Node>],
    ) {
        let Some(data) = renderer
            .scene_data_map
            .get(&scene)
            .map(|data| &data.scene_data)
        else {
            return;
        };
        let whole = Rect::new(0, 0, data.gbuffer.width, data.gbuffer.height);
        for &camera in cameras {
            let Ok(node) = graph.try_get_node_mut(camera) else {
                continue;
            };
            let part = node
                .try_get_script_component::<Follower>()
                .and_then(|follower| follower.part);
            let part = part.map(|part| in_pixels(part, whole.size));
            if let Some(camera) = node.cast_mut().filter(|camera| !is_placed_by_game(camera)) {
                fit_target(camera, part.map(|part| part.size), whole.size);
            }
            if let Some(part) = part {
                let frame = data.ldr_scene_framebuffer.clone();
                // Three players leave a quarter empty.
                frame.clear(whole, Some(Color::BLACK), None, None);
                self.0.push(ScreenPart {
                    scene,
                    camera,
                    frame,
                    part,
                });
            }
        }
    }

    /// Takes the place of the last frame's.
    pub fn hand_to(self, renderer: &mut Renderer) {
        let mut passes = renderer.render_passes().iter();
        let last = passes.find(|pass| pass.borrow().source_type_id() == self.source_type_id());
        if let Some(last) = last.cloned() {
            renderer.remove_render_pass(last);
        }
        if !self.0.is_empty() {
            renderer.add_render_pass(Rc::new(RefCell::new(self)));
        }
    }
}

/// By its edges, so that neighbours leave no gap.
fn in_pixels(part: Rect<f32>, frame: Vector2<i32>) -> Rect<i32> {
    let [low, high] = [part.position, part.position + part.size]
        .map(|corner| corner.component_mul(&frame.cast()).map(|edge| edge as i32));
    Rect {
        position: low,
        size: (high - low).map(|side| side.max(1)),
    }
}

/// In pixels. None for a camera that draws on the scene's frame.
pub(crate) fn target_size(camera: &Camera) -> Option<Vector2<i32>> {
    let target = camera.render_target()?.data_ref();
    Some(target.as_loaded_ref()?.kind().rectangle_size()?.cast())
}

fn fit_target(camera: &mut Camera, size: Option<Vector2<i32>>, frame: Vector2<i32>) {
    if target_size(camera) != size {
        camera.set_render_target(size.map(|size| {
            let target = TextureResource::new_render_target(size.x as u32, size.y as u32);
            let texture = Texture::clone(&target.data_ref());
            TextureResource::new_ok(OWN_TARGET, ResourceKind::Embedded, texture)
        }));
        camera.calculate_matrices(size.unwrap_or(frame).cast());
    }
}

impl SceneRenderPass for Views {
    fn on_ldr_render(
        &mut self,
        ctx: SceneRenderPassContext,
    ) -> Result<RenderPassStatistics, FrameworkError> {
        let is_drawn = |view: &&ScreenPart| {
            (view.scene, view.camera) == (ctx.scene_handle, ctx.observer.handle)
        };
        if let Some(ScreenPart { frame, part, .. }) = self.0.iter().find(is_drawn) {
            let (low, size) = (part.position, part.size);
            let high = low + size;
            ctx.framebuffer.blit_to(
                frame, 0, 0, size.x, size.y, low.x, low.y, high.x, high.y, true, false, false,
            );
        }
        Ok(RenderPassStatistics::default())
    }

    fn source_type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::scene::{base::BaseBuilder, camera::CameraBuilder};

    #[test]
    fn a_part_has_a_target_of_its_shape_until_the_screen_is_whole_again() {
        let frame = Vector2::new(1281, 720);
        let [left, right] = [0.0, 0.5].map(|x| in_pixels(Rect::new(x, 0.0, 0.5, 1.0), frame));
        assert_eq!(
            [left, right],
            [Rect::new(0, 0, 640, 720), Rect::new(640, 0, 641, 720)]
        );

        let mut camera = CameraBuilder::new(BaseBuilder::new()).build_camera();
        fit_target(&mut camera, Some(left.size), frame);
        let projection = camera.projection_matrix();
        assert!((projection.m22 / projection.m11 - 640.0 / 720.0).abs() < 1e-4);
        assert!(camera.render_target().is_some() && !is_placed_by_game(&camera));
        fit_target(&mut camera, None, frame);
        assert!(camera.render_target().is_none());

        camera.set_render_target(Some(TextureResource::new_render_target(64, 64)));
        assert!(is_placed_by_game(&camera));
    }
}
