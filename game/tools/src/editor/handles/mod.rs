//! Handles on the selected piece. They share the scene view with the engine's move gizmo.

mod dots;
mod drag;
mod frame;
mod grips;
mod linking;
#[cfg(test)]
mod tests;

pub(super) use drag::{rounded, Snap};
pub(super) use frame::{PieceBox, Placing};

use super::{
    changes::{self, Swap},
    drawing::Drawing,
    open_scene::game_scene,
    picking::owner_of,
    view::Viewport,
};
use dots::{DotWidgets, Label};
use drag::{size_text, Drag};
use frame::Form;
use fyrox::{
    core::{algebra::Vector2, pool::Handle, TypeUuidProvider},
    graph::SceneGraph,
    gui::{
        message::{KeyCode, MouseButton, UiMessage},
        widget::WidgetMessage,
    },
    scene::{node::Node, Scene},
};
use fyroxed_base::{
    camera::{PickMethod, PickingOptions},
    interaction::move_mode::MoveInteractionMode,
    scene::GameScene,
    Editor,
};
use grips::{dot_at, dots, Dot, Grip};
use linking::Linking;
use surefoot::internal::{id_of, mirror_at_start, scale_of, world_transform};
use surefoot_core::{
    geometry::{Bounds, Shape},
    math::{from_engine, pose_of, to_engine, Vec2, Vec3},
};

/// From a wedge's angle dot to where its label clears the other dots, in pixels.
const ANGLE_LABEL: Vec2 = Vec2::new(-62.0, -44.0);
/// A press that moves fewer pixels than this is a click.
const CLICK: f64 = 4.0;

#[derive(Default)]
pub(super) struct Handles {
    is_hidden: bool,
    selected: Option<Selected>,
    held: Option<Held>,
    linking: Option<Linking>,
    /// Why the last link was not made, until it has been shown.
    pub refusal: Option<String>,
    /// The button is still down after Escape, and its release is no click.
    is_cancelled: bool,
    widgets: DotWidgets,
}

struct Selected {
    scene: Handle<Scene>,
    node: Handle<Node>,
    /// What `frame` was measured at.
    scale: Vec3,
    frame: Option<PieceBox>,
    neighbours: Vec<Bounds>,
}

struct Held {
    drag: Drag,
    original: Placing,
    pressed_at: Vec2,
    /// The body and its numbers, once the press has become a drag.
    now: Option<(PieceBox, String)>,
}

impl Handles {
    pub fn add_to(editor: &mut Editor) -> Self {
        Self {
            widgets: DotWidgets::add_to(editor),
            ..Self::default()
        }
    }

    pub fn show(&mut self, is_shown: bool) {
        self.is_hidden = !is_shown;
    }

    /// Call after any command.
    pub fn outdate(&mut self) {
        self.selected.take_if(|_| self.held.is_none());
    }

    fn is_dragging(&self) -> bool {
        self.held.is_some() || self.linking.is_some()
    }

    pub fn is_changing(&self) -> bool {
        self.widgets.has_just_changed
    }

    pub fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let Some(event) = message.data::<WidgetMessage>() else {
            return;
        };
        let is_in_view = message.destination() == editor.scene_viewer.frame();
        let is_taken = match *event {
            WidgetMessage::MouseDown { button, pos, .. } if is_in_view && !self.is_dragging() => {
                self.press(button, pixel(editor, pos), editor).is_some()
            }
            WidgetMessage::MouseMove { pos, .. } if is_in_view => {
                self.follow(pixel(editor, pos), editor);
                false
            }
            WidgetMessage::MouseUp {
                button: MouseButton::Left,
                ..
            } => std::mem::take(&mut self.is_cancelled) || self.release(editor, true),
            WidgetMessage::KeyDown(KeyCode::Escape) if self.is_dragging() => {
                self.release(editor, false);
                self.is_cancelled = true;
                true
            }
            // An undo or a delete would pull the node from under the drag.
            WidgetMessage::KeyDown(_) => self.is_dragging(),
            _ => false,
        };
        if is_taken {
            changes::take(message);
        }
    }

    pub fn update(&mut self, editor: &mut Editor) {
        if self.held.is_none() {
            self.read_selection(editor);
        }
        let picture = self.draw_link(editor).or_else(|| self.picture(editor));
        let (dots, label) = picture.unwrap_or_default();
        self.widgets
            .show(editor.engine.user_interfaces.first_mut(), dots, label);
    }

    /// Draws the link that is being dragged, and says what a release would do.
    fn draw_link(&self, editor: &mut Editor) -> Option<(Vec<Dot>, Option<Label>)> {
        let (linking, pointer) = (self.linking.as_ref()?, Viewport::pointer(editor));
        let (ray, scene) = (
            Viewport::of(editor)?.ray(pointer),
            game_scene(editor)?.scene,
        );
        let scene = &mut editor.engine.scenes[scene];
        let from = world_transform(&scene.graph, linking.from).translation;
        let (to, text) = match linking.target(ray) {
            Some((node, place)) => {
                let name = scene.graph.try_get_node(node).ok()?.name();
                (place, format!("{}: {name}", linking.verb(node)))
            }
            None => (ray.on_plane(from, ray.direction)?, Grip::Link.help().into()),
        };
        let mut drawing = Drawing::over(&scene.graph);
        drawing.link(to_engine(from), to_engine(to));
        scene.drawing_context.lines.append(&mut drawing.lines);
        Some((Vec::new(), Some((text, pointer))))
    }

    fn finish_link(&mut self, linking: &Linking, editor: &mut Editor) -> Option<()> {
        let (view, pointer) = (Viewport::of(editor)?, Viewport::pointer(editor));
        let (to, _) = linking
            .target(view.ray(pointer))
            .filter(|_| view.shows(pointer))?;
        let scene = game_scene(editor)?.scene;
        match linking.finish(&mut editor.engine.scenes[scene].graph, to) {
            Ok(originals) => changes::place(editor, linking.verb(to), originals),
            Err(refusal) => self.refusal = Some(refusal.to_string()),
        }
        Some(())
    }

    fn read_selection(&mut self, editor: &Editor) {
        let entry = editor.scenes.current_scene_entry_ref();
        let is_moving = entry.current_interaction_mode == Some(MoveInteractionMode::type_uuid());
        let nodes = entry
            .selection
            .as_graph()
            .map(|selection| selection.nodes());
        let (Some(edited), Some(&[node]), true) = (
            game_scene(editor),
            nodes,
            is_moving
                && !matches!(editor.mode, fyroxed_base::Mode::Build { .. })
                && !self.is_hidden,
        ) else {
            return self.selected = None;
        };
        let (scene, graph) = (edited.scene, &editor.engine.scenes[edited.scene].graph);
        if !graph.try_get_node(node).is_ok_and(PieceBox::suits) {
            return self.selected = None;
        }
        let transform = world_transform(graph, node);
        let scale = scale_of(&transform);
        self.selected.take_if(|old| {
            (old.scene, old.node) != (scene, node) || !old.scale.abs_diff_eq(scale, 1e-4)
        });
        let selected = self.selected.get_or_insert_with(|| {
            let world = mirror_at_start(graph).world;
            let others = world.solids().filter(|solid| {
                let is_piece = matches!(solid.shape, Shape::Convex(_)) || solid.shape.is_filled();
                is_piece && !solid.marks.sensor && solid.body != id_of(node)
            });
            Selected {
                scene,
                node,
                scale,
                frame: PieceBox::of(graph, &world, node),
                neighbours: others
                    .map(|solid| solid.shape.bounds().placed(&solid.pose_at(0.0)))
                    .collect(),
            }
        });
        // The engine's gizmo moves it with no command.
        if let Some(frame) = &mut selected.frame {
            frame.pose = pose_of(&transform);
        }
    }

    fn picture(&self, editor: &Editor) -> Option<(Vec<Dot>, Option<Label>)> {
        let (view, pointer) = (Viewport::of(editor)?, Viewport::pointer(editor));
        if let Some((frame, text)) = self.held.as_ref().and_then(|held| held.now.as_ref()) {
            return Some((dots(frame, &view), Some((text.clone(), pointer))));
        }
        let frame = self.selected.as_ref()?.frame.as_ref()?;
        let dots = dots(frame, &view);
        let help = dot_at(&dots, pointer).map(|dot| match dot.grip {
            Grip::Face { .. } => (
                format!("{}: {}", dot.grip.help(), size_text(frame)),
                dot.pixel,
            ),
            grip => (grip.help().to_owned(), dot.pixel),
        });
        let angle = dots
            .iter()
            .find(|dot| frame.form == Form::Wedge && dot.grip == Grip::Angle);
        let label =
            help.or(angle.map(|dot| (format!("{:.1}°", frame.degrees()), dot.pixel + ANGLE_LABEL)));
        Some((dots, label))
    }

    /// There is nothing where the press is the engine's.
    fn press(&mut self, button: MouseButton, pointer: Vec2, editor: &mut Editor) -> Option<()> {
        let (selected, view) = (self.selected.as_ref()?, Viewport::of(editor)?);
        let (frame, node) = (selected.frame.clone()?, selected.node);
        let dot = dot_at(&dots(&frame, &view), pointer);
        let graph = &mut editor.engine.scenes[selected.scene].graph;
        graph.try_get_node(node).ok()?;
        let original = Placing::of(graph, node);
        if let (MouseButton::Right, Some(Grip::Waypoint(index))) = (button, dot.map(|dot| dot.grip))
        {
            let mut without = frame.clone();
            without.waypoints.as_mut()?.remove(index);
            without.write(&frame, graph, node);
            changes::place(editor, "Remove the waypoint", vec![original]);
            return Some(());
        }
        (button == MouseButton::Left).then_some(())?;
        let dot = dot.or_else(|| body_at(pointer, node, editor))?;
        let ui = editor.engine.user_interfaces.first_mut();
        ui.capture_mouse(editor.scene_viewer.frame());
        if dot.grip == Grip::Link {
            self.linking = Some(Linking::new(
                &editor.engine.scenes[selected.scene].graph,
                node,
            ));
            return Some(());
        }
        self.held = Some(Held {
            drag: Drag::new(frame, dot, &view, pointer, selected.neighbours.clone()),
            original,
            pressed_at: pointer,
            now: None,
        });
        if matches!(dot.grip, Grip::NewWaypoint(_)) {
            self.drag_to(pointer, editor);
        }
        Some(())
    }

    fn follow(&mut self, pointer: Vec2, editor: &mut Editor) {
        let is_drag = |held: &Held| held.now.is_some() || held.pressed_at.distance(pointer) > CLICK;
        if self.held.as_ref().is_some_and(is_drag) {
            self.drag_to(pointer, editor);
        }
    }

    fn drag_to(&mut self, pointer: Vec2, editor: &mut Editor) -> Option<()> {
        let (held, selected) = (self.held.as_mut()?, self.selected.as_ref()?);
        let keys = editor.engine.user_interfaces.first().keyboard_modifiers();
        let snap = if keys.control {
            Snap::NONE
        } else {
            snap_of(editor)
        };
        let (frame, text) = held
            .drag
            .to(&Viewport::of(editor)?, pointer, snap, keys.shift)?;
        let graph = &mut editor.engine.scenes.try_get_mut(selected.scene).ok()?.graph;
        graph.try_get_node(selected.node).ok()?;
        held.original.clone().swap(graph);
        frame.write(&held.drag.before, graph, selected.node);
        held.now = Some((frame, text));
        Some(())
    }

    /// Returns whether the engine should hear nothing of it. A click on the body still selects.
    fn release(&mut self, editor: &mut Editor, is_kept: bool) -> bool {
        if self.is_dragging() {
            editor
                .engine
                .user_interfaces
                .first_mut()
                .release_mouse_capture();
        }
        if let Some(linking) = self.linking.take() {
            if is_kept {
                self.finish_link(&linking, editor);
            }
            return true;
        }
        let Some((mut held, selected)) = self.held.take().zip(self.selected.as_ref()) else {
            return false;
        };
        if held.now.is_none() {
            return held.drag.grip != Grip::Body;
        }
        let is_changed = held
            .now
            .as_ref()
            .is_some_and(|(frame, _)| *frame != held.drag.before);
        if is_kept && is_changed {
            let name = match held.drag.grip {
                Grip::Waypoint(_) => "Move the waypoint",
                grip => grip.help(),
            };
            changes::place(editor, name, vec![held.original]);
        } else if let Ok(scene) = editor.engine.scenes.try_get_mut(selected.scene) {
            held.original.swap(&mut scene.graph);
        }
        true
    }
}

fn pixel(editor: &Editor, on_screen: Vector2<f32>) -> Vec2 {
    let ui = editor.engine.user_interfaces.first();
    let at = on_screen - editor.scene_viewer.frame_bounds(ui).position;
    Vec2::new(at.x.into(), at.y.into())
}

/// The engine's own steps count, where its snapping is on.
pub(super) fn snap_of(editor: &Editor) -> Snap {
    let (moves, turns) = (
        &editor.settings.move_mode_settings,
        &editor.settings.rotate_mode_settings,
    );
    let mut snap = Snap::USUAL;
    if moves.grid_snapping {
        snap.metres = moves.x_snap_step.into();
    }
    if turns.angle_snapping {
        (snap.turn_degrees, snap.slope_degrees) =
            (turns.y_snap_step.into(), turns.x_snap_step.into());
    }
    snap
}

/// The point of `body` that is under the pointer, unless a gizmo or something else is.
fn body_at(pixel: Vec2, body: Handle<Node>, editor: &mut Editor) -> Option<Dot> {
    let edited: &mut GameScene = editor
        .scenes
        .current_scene_controller_mut()
        .downcast_mut()?;
    let graph = &editor.engine.scenes[edited.scene].graph;
    let mut pick = |editor_only| {
        let options = PickingOptions {
            cursor_pos: pixel.as_vec2().to_array().into(),
            editor_only,
            filter: None,
            ignore_back_faces: false,
            use_picking_loop: false,
            method: PickMethod::PRECISE_HULL_RAY_TEST,
            settings: &editor.settings.selection,
        };
        edited.camera_controller.pick(graph, options)
    };
    let is_on_gizmo = pick(true).is_some();
    let hit = pick(false).filter(|hit| !is_on_gizmo && owner_of(graph, hit.node) == body)?;
    Some(Dot {
        grip: Grip::Body,
        anchor: from_engine(hit.position),
        pixel,
    })
}
