//! Works the settings and the tuning panel, and puts what they change into effect.

use super::{Panel, Session};
use crate::{
    form::{Edit, Form, Line},
    host,
    menu_input::{click_button, Command},
    settings_menu::SettingsMenu,
    tuning::Request,
    window, Settings,
};
use fyrox::{engine::GraphicsContext, plugin::PluginContext, scene::SceneContainer};
use std::mem;

impl Session {
    pub(super) fn form(&self) -> Option<Form> {
        match self.panel.as_ref()? {
            Panel::Settings { menu, .. } => Some(menu.form(&self.settings)),
            Panel::Tuning => Some(self.phase.run()?.tuning.as_ref()?.form()),
        }
    }

    /// False where the command is left to the screen behind.
    pub(super) fn obey_in_panel(&mut self, command: Command, context: &mut PluginContext) -> bool {
        let Some(form) = self.form() else {
            return false;
        };
        let command = self.while_waiting(command);
        let count = form.lines.len();
        let is_on_slider = form.lines.get(self.chosen).is_some_and(Line::is_slider);
        let slide = |line, cursor| Edit::Slide(self.screen.along_slider(line, cursor));
        let (line, edit) = match command {
            Command::Restart if form.is_aside => return false,
            Command::Interrupt if form.is_aside => {
                self.close_panel(context.scenes);
                return false;
            }
            Command::Back | Command::Pause | Command::Tune => {
                self.close_panel(context.scenes);
                return true;
            }
            Command::Caught(button) => {
                self.change_settings(context, |menu, settings| {
                    menu.bind(button, settings);
                    false
                });
                return true;
            }
            Command::Up => ((self.chosen + count - 1) % count, None),
            Command::Down => ((self.chosen + 1) % count, None),
            Command::Point(cursor) => (self.screen.choice_at(cursor).unwrap_or(self.chosen), None),
            Command::Click(cursor) => {
                let line = self.screen.choice_at(cursor);
                (
                    line.or(self.screen.page_turn_at(cursor))
                        .unwrap_or(self.chosen),
                    line.map(|line| slide(line, cursor)),
                )
            }
            Command::Drag(cursor) => (
                self.chosen,
                is_on_slider.then(|| slide(self.chosen, cursor)),
            ),
            Command::Slide(way) => (self.chosen, is_on_slider.then_some(Edit::Step(way))),
            other => (self.chosen, Edit::of(other)),
        };
        let has_moved = mem::replace(&mut self.chosen, line) != line;
        match edit {
            Some(edit) if form.is_aside => self.tune(line, edit, context),
            Some(edit) => {
                self.change_settings(context, |menu, settings| menu.edit(line, edit, settings))
            }
            None => {}
        }
        if has_moved || edit.is_some() && !matches!(command, Command::Drag(_) | Command::Slide(_)) {
            self.clicker.click(context.scenes);
        }
        true
    }

    /// While a button is awaited, a click on its line binds the mouse's. Any other choice ends the wait.
    fn while_waiting(&mut self, command: Command) -> Command {
        let Some(Panel::Settings { menu, .. }) = &mut self.panel else {
            return command;
        };
        match command {
            _ if !menu.is_waiting() => {}
            Command::Click(cursor)
                if self.screen.choice_at(cursor) == Some(self.chosen) && !host::is_touched() =>
            {
                return Command::Caught(click_button());
            }
            // The line that waits stays the chosen one.
            Command::Point(cursor) => return Command::Drag(cursor),
            Command::Caught(_) | Command::Drag(_) => {}
            _ => menu.stop_waiting(),
        }
        command
    }

    fn close_panel(&mut self, scenes: &mut SceneContainer) {
        if let Some(Panel::Settings { chosen_behind, .. }) = self.panel.take() {
            self.chosen = chosen_behind;
        }
        self.hand_over_settings(scenes);
    }

    fn tune(&mut self, line: usize, edit: Edit, context: &mut PluginContext) {
        let Some(run) = self.phase.run_mut() else {
            return;
        };
        let Some(tuning) = &mut run.tuning else {
            return;
        };
        match tuning.edit(line, edit) {
            None => run.retune(context.scenes),
            Some(Request::Close) => self.close_panel(context.scenes),
            Some(Request::Copy(text)) => {
                tuning.remark = Some(
                    if host::copy(&text) || self.screen.copy(context.user_interfaces, &text) {
                        "Copied, under the names that the inspector and trials use."
                    } else {
                        eprintln!("{text}");
                        "There is no clipboard, so they went to the terminal."
                    },
                );
            }
        }
    }

    /// `change` says whether the menu is to close.
    fn change_settings(
        &mut self,
        context: &mut PluginContext,
        change: impl FnOnce(&mut SettingsMenu, &mut Settings) -> bool,
    ) {
        let Some(Panel::Settings { menu, .. }) = &mut self.panel else {
            return;
        };
        let before = self.settings.clone();
        if change(menu, &mut self.settings) {
            self.close_panel(context.scenes);
        }
        if let GraphicsContext::Initialized(graphics) = context.graphics_context {
            window::follow_settings(graphics, &before, &self.settings);
        }
        self.hand_over_settings(context.scenes);
    }

    pub(super) fn hand_over_settings(&mut self, scenes: &mut SceneContainer) {
        self.menu_input.take_in(&self.settings);
        self.clicker.set_volume(scenes, self.settings.volume);
        if let Some(run) = self.phase.run() {
            run.take_in(
                &self.settings,
                matches!(self.panel, Some(Panel::Tuning)),
                scenes,
            );
        }
    }

    pub(super) fn save_settings(&mut self) {
        if self.saved == self.settings {
            return;
        }
        let before = mem::replace(&mut self.saved, self.settings.clone());
        let saved = Settings::user_path().map(|path| self.settings.save_changes(&before, &path));
        if let Some(Err(fault)) = saved {
            self.report_unsaved("Your settings", &fault);
        }
    }
}
