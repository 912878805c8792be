//! The handles as widgets over the scene view, so that nothing in the scene hides them.

use super::grips::{Dot, Grip};
use crate::editor::drawing::LINK;
use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    gui::{
        border::BorderBuilder,
        brush::Brush,
        canvas::{Canvas, CanvasBuilder},
        text::TextBuilder,
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext, HorizontalAlignment, Thickness, UiNode, UserInterface, VerticalAlignment,
    },
};
use fyroxed_base::Editor;
use surefoot_core::math::Vec2;

const SIZE: f32 = 14.0;
const INK: Color = Color::opaque(25, 28, 40);
const AXES: [Color; 3] = [
    Color::opaque(255, 95, 85),
    Color::opaque(110, 235, 110),
    Color::opaque(95, 160, 255),
];

/// Some words, and the pixel that they are beside.
pub(super) type Label = (String, Vec2);

#[derive(Default)]
pub(super) struct DotWidgets {
    canvas: Handle<Canvas>,
    widgets: Vec<Handle<UiNode>>,
    shown: (Vec<Dot>, Option<Label>),
    pub has_just_changed: bool,
}

impl DotWidgets {
    pub fn add_to(editor: &mut Editor) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let canvas = CanvasBuilder::new(unclickable()).build(&mut ui.build_ctx());
        ui.send(
            canvas,
            WidgetMessage::link_with(editor.scene_viewer.frame()),
        );
        Self {
            canvas,
            ..Self::default()
        }
    }

    pub fn show(&mut self, ui: &mut UserInterface, mut dots: Vec<Dot>, label: Option<Label>) {
        // Or the camera's rounding would keep the editor awake.
        dots.iter_mut()
            .for_each(|dot| dot.pixel = dot.pixel.round());
        let wanted = (dots, label.map(|(text, pixel)| (text, pixel.round())));
        self.has_just_changed = wanted != self.shown;
        if !self.has_just_changed {
            return;
        }
        for widget in self.widgets.drain(..) {
            ui.send(widget, WidgetMessage::Remove);
        }
        let ctx = &mut ui.build_ctx();
        self.widgets
            .extend(wanted.0.iter().map(|dot| dot_widget(dot, ctx)));
        self.widgets
            .extend(wanted.1.iter().map(|label| label_widget(label, ctx)));
        for widget in &self.widgets {
            ui.send(*widget, WidgetMessage::link_with(self.canvas));
        }
        self.shown = wanted;
    }
}

/// The scene view gets every click, and the handles take theirs from it.
fn unclickable() -> WidgetBuilder {
    WidgetBuilder::new().with_hit_test_visibility(false)
}

fn at(pixel: Vec2, offset: f32) -> WidgetBuilder {
    unclickable()
        .with_desired_position(Vector2::from(pixel.as_vec2().to_array()).add_scalar(offset))
}

fn dot_widget(dot: &Dot, ctx: &mut BuildContext) -> Handle<UiNode> {
    let (color, sign) = match dot.grip {
        Grip::Face { axis, .. } => (AXES[axis], ""),
        Grip::Body | Grip::Turn => (Color::opaque(255, 215, 70), ""),
        Grip::Tilt | Grip::Angle => (Color::opaque(255, 140, 255), ""),
        Grip::Waypoint(_) => (Color::opaque(120, 225, 255), ""),
        Grip::WaypointHeight(_) => (Color::opaque(120, 225, 255), "^"),
        Grip::NewWaypoint(_) => (Color::WHITE, "+"),
        Grip::Link => (LINK, ">"),
    };
    let sign = TextBuilder::new(unclickable().with_foreground(Brush::Solid(INK).into()))
        .with_horizontal_text_alignment(HorizontalAlignment::Center)
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .with_text(sign)
        .build(ctx);
    let widget = at(dot.pixel, -SIZE / 2.0)
        .with_width(SIZE)
        .with_height(SIZE)
        .with_background(Brush::Solid(color).into())
        .with_foreground(Brush::Solid(INK).into())
        .with_child(sign);
    let is_square = matches!(dot.grip, Grip::Face { .. });
    BorderBuilder::new(widget)
        .with_corner_radius(if is_square { 0.0 } else { SIZE / 2.0 }.into())
        .with_pad_by_corner_radius(false)
        .build(ctx)
        .to_base()
}

fn label_widget((text, pixel): &Label, ctx: &mut BuildContext) -> Handle<UiNode> {
    let text = TextBuilder::new(unclickable().with_margin(Thickness::uniform(3.0)))
        .with_text(text)
        .build(ctx);
    let widget = at(*pixel, SIZE)
        .with_background(Brush::Solid(INK).into())
        .with_child(text);
    BorderBuilder::new(widget).build(ctx).to_base()
}
