//! "Play from here": the editor's own Play, with a place in the game's environment.

use super::{aim::Aim, open_scene::game_scene};
use fyrox::scene::graph::Graph;
use fyroxed_base::{Editor, Message, Mode};
use surefoot::{find_player, internal::rules_at_start, StartPlace};
use surefoot_core::math::Vec3;

#[derive(Default)]
pub(super) struct PlayFromHere {
    /// For the build that was asked for in this frame.
    feet: Option<Vec3>,
}

impl PlayFromHere {
    /// The error is for the designer, and has the remedy.
    pub fn start(&mut self, editor: &Editor) -> Result<(), String> {
        let Some(edited) = game_scene(editor) else {
            return Ok(());
        };
        if !editor.mode.is_edit() {
            return Err("The game is already running. Stop it first.".into());
        }
        if editor.scenes.current_scene_entry_ref().path.is_none() {
            return Err("This scene has no file yet. Save it first.".into());
        }
        let graph = &editor.engine.scenes[edited.scene].graph;
        self.feet = Some(starting_place(graph, &Aim::of(edited, graph))?);
        editor.message_sender.send(Message::SwitchToBuildMode {
            play_after_build: true,
        });
        Ok(())
    }

    /// The place is in the build profile only from the start of its build until the game starts.
    pub fn on_mode_changed(&mut self, editor: &mut Editor) {
        let feet = self
            .feet
            .filter(|_| matches!(editor.mode, Mode::Build { .. }));
        let place = feet.map(|feet| format!("{:.3},{:.3},{:.3}", feet.x, feet.y, feet.z));
        set_variable(editor, StartPlace::VARIABLE, place);
    }

    pub fn end_frame(&mut self) {
        self.feet = None;
    }
}

/// Puts a variable into the environment of the game that is started next, or takes it out.
pub(super) fn set_variable(editor: &mut Editor, name: &str, value: Option<String>) {
    let profiles = editor.settings.build.profiles.iter();
    let is_set = profiles
        .flat_map(|profile| &profile.run_command.environment_variables)
        .any(|variable| variable.name == name);
    if is_set {
        // This way has the settings saved, in case they were saved with the variable in them.
        for profile in &mut editor.settings.build.profiles {
            let variables = &mut profile.run_command.environment_variables;
            variables.retain(|variable| variable.name != name);
        }
    }
    let build = &mut editor.settings.data_mut().build;
    if let Some((value, profile)) = value.zip(build.profiles.get_mut(build.selected_profile)) {
        let variables = &mut profile.run_command.environment_variables;
        // The editor does not export the type of a variable.
        variables.insert(0, Default::default());
        (variables[0].name, variables[0].value) = (name.into(), value);
    }
}

/// Where the scene's player can stand in the middle of the view. The error has the remedy.
pub(super) fn starting_place(graph: &Graph, aim: &Aim) -> Result<Vec3, String> {
    let player =
        find_player(graph).ok_or("The scene has no player. Add one from Create > Surefoot.")?;
    let (rules, _) = rules_at_start(graph, player)?;
    let nowhere = "There is nowhere to stand in the middle of the view. Aim it at the ground.";
    Ok(aim.standing_place(&rules).ok_or(nowhere)?)
}
