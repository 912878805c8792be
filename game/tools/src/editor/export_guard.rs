//! Stops the editor's Export where it would delete the user's files, or ship an old program.

use super::{changes, export_folder::Export};
use fyrox::{
    core::{log::Log, pool::Handle, reflect::prelude::*},
    graph::SceneGraph,
    gui::{
        button::{Button, ButtonMessage},
        inspector::{InspectorMessage, PropertyAction},
        message::UiMessage,
        messagebox::{MessageBox, MessageBoxBuilder, MessageBoxButtons, MessageBoxMessage},
        text::Text,
        widget::WidgetBuilder,
        window::{Window, WindowBuilder, WindowTitle},
        UiNode, UserInterface,
    },
};
use fyroxed_base::Editor;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub(super) struct ExportGuard {
    refusal: Handle<MessageBox>,
    window: Handle<Window>,
    /// The window keeps its options to itself, so their changes are followed here.
    options: Options,
    /// An export that has failed leaves assets and no program. These folders may be so.
    allowed: Vec<PathBuf>,
}

/// Those of the engine's export options that matter here, under their names and with their defaults.
#[derive(Clone, Debug, Reflect)]
struct Options {
    destination_folder: PathBuf,
    assets_folders: Vec<PathBuf>,
    enable_optimization: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            destination_folder: "./build/".into(),
            assets_folders: vec!["./data/".into()],
            enable_optimization: true,
        }
    }
}

impl ExportGuard {
    pub fn add_to(editor: &mut Editor) -> Self {
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let window = WindowBuilder::new(WidgetBuilder::new().with_width(460.0).with_height(170.0))
            .with_title(WindowTitle::text("Nothing Was Exported"))
            .open(false);
        let refusal = MessageBoxBuilder::new(window).with_buttons(MessageBoxButtons::Ok);
        Self {
            refusal: refusal.build(ctx),
            ..Self::default()
        }
    }

    pub fn on_ui_message(&mut self, message: &mut UiMessage, editor: &Editor) {
        let Some(window) = editor.export_window.as_ref().map(|export| export.window) else {
            return;
        };
        if std::mem::replace(&mut self.window, window) != window {
            self.options = Options::default();
        }
        let (ui, widget) = (editor.engine.user_interfaces.first(), message.destination());
        let is_in_window = || {
            ui.find_up(widget, &mut |up| up.handle() == window)
                .is_some()
        };
        if let Some(InspectorMessage::PropertyChanged(change)) = message.data_from(widget) {
            if is_in_window() {
                // The other options have no field here.
                let action = PropertyAction::from_field_action(&change.action);
                action.apply(&change.path(), &mut self.options, &mut |_| {});
            }
        } else if let Some(ButtonMessage::Click) = message.data() {
            if is_export_button(ui, widget) && is_in_window() {
                if let Err(refusal) = self.allow() {
                    changes::take(message);
                    Log::err(&refusal);
                    let (title, text) = (None, Some(refusal));
                    ui.send(self.refusal, MessageBoxMessage::Open { title, text });
                }
            }
        }
    }

    fn allow(&mut self) -> Result<(), String> {
        let Options {
            destination_folder: folder,
            assets_folders,
            enable_optimization,
        } = &self.options;
        if !enable_optimization {
            return Err(
                "Without optimisation, Fyrox builds one program and exports another, \
                        which may be old. Turn Enable Optimization on."
                    .into(),
            );
        }
        let may_lack_program = self.allowed.contains(folder);
        let export = Export {
            project: Path::new("."),
            assets: assets_folders,
            folder,
        };
        if let Some(file) = export.foreign_file(may_lack_program) {
            return Err(format!(
                "Export deletes all that is in {}, and {} is not from an earlier export. \
                 Choose an empty folder, or move your files out of that one.",
                folder.display(),
                file.display()
            ));
        }
        self.allowed.push(folder.clone());
        Ok(())
    }
}

fn is_export_button(ui: &UserInterface, widget: Handle<UiNode>) -> bool {
    let mut is_label = |node: &UiNode| node.cast::<Text>().is_some_and(|it| it.text() == "Export");
    ui.try_get_of_type::<Button>(widget).is_ok() && ui.find(widget, &mut is_label).is_some()
}
