//! The switches, buttons and readout in the corner of the scene view.

use super::{open_scene::game_scene, overlays::Layer};
use fyrox::{
    core::pool::Handle,
    gui::{
        border::{Border, BorderBuilder},
        button::{Button, ButtonBuilder, ButtonMessage},
        check_box::{CheckBox, CheckBoxBuilder, CheckBoxMessage},
        formatted_text::WrapMode,
        message::UiMessage,
        stack_panel::StackPanelBuilder,
        style::{resource::StyleResourceExt, Style},
        text::{Text, TextBuilder, TextMessage},
        utils::make_simple_tooltip,
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext, HorizontalAlignment, Orientation, Thickness, VerticalAlignment,
    },
};
use fyroxed_base::Editor;
use std::time::{Duration, Instant};

const WIDTH: f32 = 610.0;
const COMPLAINT_TIME: Duration = Duration::from_secs(6);

pub(super) enum Action {
    Show(Layer, bool),
    PlayFromHere,
    Check,
    AddLight,
}

#[derive(Default)]
pub(super) struct Toolbar {
    root: Handle<Border>,
    switches: Vec<(Handle<CheckBox>, Layer)>,
    play: Handle<Button>,
    check: Handle<Button>,
    light: Handle<Button>,
    offers_light: bool,
    readout: Handle<Text>,
    complaint: Option<(String, Instant)>,
    /// The readout's text while the toolbar is visible. Sending it again would keep the editor awake.
    shown: Option<String>,
    has_just_changed: bool,
}

impl Toolbar {
    pub fn add_to(editor: &mut Editor) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let switches = Layer::ALL.map(|layer| (switch(layer, ctx), layer));
        let play = button(
            "Play from here",
            "Play with the player on the ground in the middle of the view.",
            ctx,
        );
        let check = button(
            "Check",
            "Look for mistakes, and for a route from the start to the goal.",
            ctx,
        );
        let row = WidgetBuilder::new()
            .with_children(switches.map(|(switch, _)| switch.to_base()))
            .with_child(play)
            .with_child(check);
        let row = StackPanelBuilder::new(row)
            .with_orientation(Orientation::Horizontal)
            .build(ctx);
        let readout = TextBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(4.0)))
            .with_wrap(WrapMode::Word)
            .build(ctx);
        let light = button(
            "This scene has no light, so its pieces are dark. Add a sun",
            "Adds a directional light.",
            ctx,
        );
        ctx[light].set_visibility(false);
        let rows = WidgetBuilder::new()
            .with_child(row)
            .with_child(light)
            .with_child(readout);
        let root = WidgetBuilder::new()
            .with_visibility(false)
            .with_width(WIDTH)
            .with_margin(Thickness::uniform(4.0))
            .with_horizontal_alignment(HorizontalAlignment::Left)
            .with_vertical_alignment(VerticalAlignment::Top)
            .with_background(ctx.style.property(Style::BRUSH_DARK))
            .with_child(StackPanelBuilder::new(rows).build(ctx));
        let root = BorderBuilder::new(root).build(ctx);
        ui.send(root, WidgetMessage::link_with(editor.scene_viewer.frame()));
        Self {
            root,
            switches: switches.into(),
            play,
            check,
            light,
            readout,
            ..Self::default()
        }
    }

    pub fn action_of(&self, message: &UiMessage) -> Option<Action> {
        let is_click = |button| matches!(message.data_from(button), Some(ButtonMessage::Click));
        if is_click(self.play) {
            return Some(Action::PlayFromHere);
        }
        if is_click(self.check) {
            return Some(Action::Check);
        }
        if is_click(self.light) {
            return Some(Action::AddLight);
        }
        self.switches.iter().find_map(|&(switch, layer)| {
            let CheckBoxMessage::Check(is_checked) = message.data_from(switch)?;
            Some(Action::Show(layer, (*is_checked)?))
        })
    }

    /// Says for a while why a button did nothing.
    pub fn complain(&mut self, complaint: Option<String>) {
        self.complaint = complaint.map(|text| (text, Instant::now()));
    }

    pub fn offer_light(&mut self, editor: &Editor, is_offered: bool) {
        if std::mem::replace(&mut self.offers_light, is_offered) != is_offered {
            let ui = editor.engine.user_interfaces.first();
            ui.send(self.light, WidgetMessage::Visibility(is_offered));
        }
    }

    /// Whether it needs another frame to show its text.
    pub fn is_changing(&self) -> bool {
        self.has_just_changed
    }

    pub fn update(&mut self, editor: &Editor, readout: &str) {
        self.complaint
            .take_if(|(_, since)| since.elapsed() > COMPLAINT_TIME);
        let text = self.complaint.as_ref().map_or(readout, |(text, _)| text);
        let wanted = game_scene(editor).map(|_| text);
        self.has_just_changed = self.shown.as_deref() != wanted;
        if self.has_just_changed {
            let ui = editor.engine.user_interfaces.first();
            ui.send(self.root, WidgetMessage::Visibility(wanted.is_some()));
            ui.send(self.readout, WidgetMessage::Visibility(!text.is_empty()));
            ui.send(self.readout, TextMessage::Text(text.to_owned()));
            self.shown = wanted.map(str::to_owned);
        }
    }
}

fn switch(layer: Layer, ctx: &mut BuildContext) -> Handle<CheckBox> {
    let (name, help) = layer.name_and_help();
    let label = TextBuilder::new(WidgetBuilder::new().with_margin(Thickness::left(3.0)))
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .with_text(name)
        .build(ctx);
    let widget = WidgetBuilder::new()
        .with_margin(Thickness::uniform(4.0))
        .with_vertical_alignment(VerticalAlignment::Center)
        .with_tooltip(make_simple_tooltip(ctx, help));
    CheckBoxBuilder::new(widget)
        .checked(Some(layer != Layer::Map))
        .with_content(label)
        .build(ctx)
}

pub(super) fn button(text: &str, help: &str, ctx: &mut BuildContext) -> Handle<Button> {
    let label = TextBuilder::new(WidgetBuilder::new().with_margin(Thickness::left_right(8.0)))
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .with_text(text)
        .build(ctx);
    let widget = WidgetBuilder::new()
        .with_height(24.0)
        .with_margin(Thickness::uniform(2.0))
        .with_tooltip(make_simple_tooltip(ctx, help));
    ButtonBuilder::new(widget).with_content(label).build(ctx)
}
