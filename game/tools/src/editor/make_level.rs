//! The Make level command: writes a scene of the selected model, and opens it.

use super::import_command::{
    is_in_asset_browser, reload, reopen, require_saved, selected_instances, ImportCommand,
};
use crate::import::LevelImport;
use fyrox::gui::message::UiMessage;
use fyroxed_base::{Editor, Message};

#[derive(Default)]
pub(super) struct MakeLevel {
    command: ImportCommand,
    /// The one whose guesses are listed.
    import: Option<LevelImport>,
}

impl MakeLevel {
    pub fn add_to(editor: &mut Editor) -> Self {
        Self {
            command: ImportCommand::add_to(editor, "SurefootLevel", "Make level"),
            import: None,
        }
    }

    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &mut Editor) {
        if self.command.is_chosen(message, editor) {
            self.import = None;
            match self.selected(editor) {
                Some(import) => self.run(import, editor),
                None => self.command.list.say(
                    editor.engine.user_interfaces.first(),
                    "Select a level's model first, in the asset browser or in the scene.".into(),
                ),
            }
        }
        let ui = editor.engine.user_interfaces.first_mut();
        let choice = self.command.list.on_ui_message(message, ui);
        if let (Some((line, choice)), Some(import)) = (choice, &self.import) {
            self.run(import.with_choice(&line, &choice), editor);
        }
    }

    fn selected(&self, editor: &Editor) -> Option<LevelImport> {
        if is_in_asset_browser(editor) {
            return LevelImport::of_asset(&self.command.asset, None);
        }
        let open = editor.scenes.current_scene_entry_ref().path.as_deref();
        let mut instances = selected_instances(editor).into_iter();
        instances.find_map(|(_, asset)| LevelImport::of_asset(&asset, open))
    }

    fn run(&mut self, import: LevelImport, editor: &mut Editor) {
        let (made, guesses) = match require_saved(import.scene(), editor) {
            Ok(()) => {
                let (made, guesses) = import.run_listed(&editor.engine);
                (made.map_err(|error| error.to_string()), guesses)
            }
            Err(cause) => (Err(cause), Vec::new()),
        };
        let is_written = made.is_ok();
        if let Ok(made) = &made {
            reload(&[&made.model_file], editor);
            if !reopen(import.scene(), editor) {
                editor
                    .message_sender
                    .send(Message::LoadScene(import.scene().to_owned()));
            }
        }
        let ui = editor.engine.user_interfaces.first_mut();
        self.command.list.say(
            ui,
            match made {
                Ok(made) => format!("{} Click a line to correct it.", made.lines.join(" ")),
                Err(cause) => format!("Nothing was written. {cause}."),
            },
        );
        // After a value that was refused, the list stays as it was, and so do the corrections.
        let is_listed = guesses.iter().any(|line| line.key == "start");
        if is_written || is_listed || self.import.is_none() {
            self.command.list.show(ui, guesses);
            self.import = Some(import);
        }
    }
}
