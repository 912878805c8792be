//! Shows a 2D level in the 2D view.

use super::open_scene::game_scene;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{
        camera::{OrthographicProjection, Projection},
        graph::Graph,
        Scene,
    },
};
use fyroxed_base::{scene::GameScene, Editor};
use surefoot::{
    find_player,
    internal::{world_transform, Body},
};
use surefoot_core::math::to_engine;

/// Half the height of the view, in metres.
const HALF_HEIGHT: f32 = 9.0;
/// The editor's list of views answers a change by resetting the camera, within this many frames.
const SETTLING: u8 = 4;

#[derive(Default)]
pub(super) struct SideView {
    seen: Vec<Handle<Scene>>,
    wanted: Option<Wanted>,
}

struct Wanted {
    scene: Handle<Scene>,
    middle: Vector3<f32>,
    projection: Projection,
    frames_left: u8,
}

/// Where a level's player is, if that is a 2D one.
pub(super) fn flat_player(graph: &Graph) -> Option<Vector3<f32>> {
    let player = find_player(graph)?;
    Body::of(&graph[player]).filter(|body| body.is_2d)?;
    Some(to_engine(world_transform(graph, player).translation))
}

impl SideView {
    /// A scene that was left in the 2D view opens as it was left.
    pub fn on_scene_changed(&mut self, editor: &Editor) {
        let Some(edited) = game_scene(editor).filter(|edited| !self.seen.contains(&edited.scene))
        else {
            return;
        };
        self.seen.push(edited.scene);
        if let Some(player) = flat_player(&editor.engine.scenes[edited.scene].graph) {
            self.show(editor, player + Vector3::y() * HALF_HEIGHT / 4.0);
        }
    }

    /// Turns to the 2D view, unless that is on.
    pub fn show(&mut self, editor: &Editor, middle: Vector3<f32>) {
        let Some(edited) = game_scene(editor) else {
            return;
        };
        let graph = &editor.engine.scenes[edited.scene].graph;
        let controller = &edited.camera_controller;
        let (middle, projection) = match graph[controller.camera].projection() {
            Projection::Perspective(_) => {
                let flat = OrthographicProjection {
                    vertical_size: HALF_HEIGHT,
                    ..Default::default()
                };
                (middle, Projection::Orthographic(flat))
            }
            flat => (
                **graph[controller.pivot].local_transform().position(),
                flat.clone(),
            ),
        };
        self.wanted = Some(Wanted {
            scene: edited.scene,
            middle,
            projection,
            frames_left: SETTLING,
        });
    }

    pub fn is_changing(&self) -> bool {
        self.wanted.is_some()
    }

    pub fn update(&mut self, editor: &mut Editor) {
        let entry = editor.scenes.current_scene_entry_mut();
        let edited = entry.controller.downcast_mut::<GameScene>();
        let both = self.wanted.take().zip(edited);
        let Some((mut wanted, edited)) =
            both.filter(|(wanted, edited)| wanted.scene == edited.scene)
        else {
            return;
        };
        let (graph, controller) = (
            &mut editor.engine.scenes[wanted.scene].graph,
            &edited.camera_controller,
        );
        controller.set_projection(graph, wanted.projection.clone());
        graph[controller.pivot]
            .local_transform_mut()
            .set_position(wanted.middle);
        if wanted.frames_left == SETTLING {
            editor
                .scene_viewer
                .on_current_scene_changed(entry, &mut editor.engine);
        }
        wanted.frames_left -= 1;
        self.wanted = Some(wanted).filter(|wanted| wanted.frames_left > 0);
    }
}
