//! Surefoot's tools in the Fyrox editor.

mod aim;
mod arranging;
mod background;
mod changes;
mod check_job;
mod check_panel;
mod clip_keys;
mod create_menu;
mod drawing;
mod export_folder;
mod export_guard;
mod folding;
mod guess_list;
mod handles;
mod import_command;
mod instances;
mod light;
mod live;
mod make_character;
mod make_level;
mod make_solid;
mod map_overlay;
mod move_states;
mod open_scene;
mod outlines;
mod overlays;
mod picking;
mod placing;
mod play;
mod reach;
#[cfg(test)]
mod safety_tests;
mod script_picker;
mod shortcuts;
mod side_view;
#[cfg(test)]
mod tests;
mod toolbar;
mod view;

use check_job::{lend_scripts, AddPlugin};
use check_panel::CheckPanel;
use clip_keys::ClipKeys;
use create_menu::{CreateMenu, DraggedPiece};
use export_guard::ExportGuard;
use folding::Folding;
use fyrox::{
    engine::ApplicationLoopController,
    gui::message::UiMessage,
    plugin::{Plugin, PluginContainer},
};
use fyroxed_base::Editor;
use handles::Handles;
use instances::Instances;
use live::Live;
use make_character::MakeCharacter;
use make_level::MakeLevel;
use make_solid::MakeSolid;
use map_overlay::MapOverlay;
use move_states::MoveStates;
use open_scene::game_scene;
use overlays::{Layer, Overlays};
use picking::Picking;
use play::PlayFromHere;
use script_picker::ScriptPicker;
use side_view::SideView;
use std::sync::Arc;
use surefoot::trial::Simulation;
use toolbar::{Action, Toolbar};

/// Adds the pieces, their handles, the overlays, "Play from here" and the level check to a Fyrox editor.
///
/// ```no_run
/// let mut editor = fyroxed_base::Editor::new(None);
/// editor.add_game_plugin(surefoot::MovementPlugin::default());
/// editor.add_editor_plugin(surefoot_tools::EditorPlugin::default());
/// ```
#[derive(Default)]
pub struct EditorPlugin {
    game_plugins: Vec<AddPlugin>,
    create_menu: CreateMenu,
    dragged_piece: DraggedPiece,
    make_solid: MakeSolid,
    toolbar: Toolbar,
    overlays: Overlays,
    map: MapOverlay,
    handles: Handles,
    folding: Folding,
    side_view: SideView,
    picking: Picking,
    play: PlayFromHere,
    live: Live,
    check: CheckPanel,
    make_character: MakeCharacter,
    make_level: MakeLevel,
    instances: Instances,
    script_picker: ScriptPicker,
    export_guard: ExportGuard,
    clip_keys: ClipKeys,
    move_states: MoveStates,
}

impl EditorPlugin {
    /// Has the level check run with a game's own plugin, so that the game's scripts load and take
    /// part. Each check makes a new one: pass, say, `Game::default`.
    #[must_use]
    pub fn with_game_plugin<P: Plugin + 'static>(
        mut self,
        make: impl Fn() -> P + Send + Sync + 'static,
    ) -> Self {
        let add = move |simulation: &mut Simulation| simulation.add_plugin(make());
        self.game_plugins.push(Arc::new(add));
        self
    }

    /// Has the level check and the map play at a game's own ticks a second, if those are not 60.
    #[must_use]
    pub fn with_tick_rate(mut self, tick_rate: f64) -> Self {
        let set = move |simulation: &mut Simulation| simulation.set_tick_rate(tick_rate);
        self.game_plugins.push(Arc::new(set));
        self
    }
}

impl fyroxed_base::plugin::EditorPlugin for EditorPlugin {
    fn on_start(&mut self, editor: &mut Editor) {
        let mut plugins = editor.engine.plugins().iter();
        if plugins.any(|plugin| matches!(plugin, PluginContainer::Dynamic(_))) {
            let scripts = editor.engine.serialization_context.clone();
            self.game_plugins.push(lend_scripts(scripts));
        }
        self.create_menu = CreateMenu::add_to(editor);
        self.make_solid = MakeSolid::add_to(editor);
        self.handles = Handles::add_to(editor);
        self.toolbar = Toolbar::add_to(editor);
        self.check = CheckPanel::add_to(editor.engine.user_interfaces.first_mut());
        self.make_character = MakeCharacter::add_to(editor);
        self.make_level = MakeLevel::add_to(editor);
        self.script_picker = ScriptPicker::add_to(editor);
        self.export_guard = ExportGuard::add_to(editor);
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        Instances::keep_values_of_selection(editor);
        self.overlays.outdate();
        self.map.outdate();
        self.handles.outdate();
        self.folding.outdate();
        self.live.outdate();
    }

    fn on_message(&mut self, message: &fyroxed_base::Message, editor: &mut Editor) {
        self.clip_keys.on_message(message, editor);
        self.move_states.on_message(message);
    }

    fn on_scene_changed(&mut self, editor: &mut Editor) {
        self.side_view.on_scene_changed(editor);
    }

    fn on_mode_changed(&mut self, editor: &mut Editor) {
        self.play.on_mode_changed(editor);
        let news = self.live.on_mode_changed(editor);
        self.toolbar.complain(news);
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        self.export_guard.on_ui_message(message, editor);
        self.script_picker.on_ui_message(message, editor);
        Instances::on_ui_message(message, editor);
        self.handles.on_ui_message(message, editor);
        if let Some(refusal) = self.handles.refusal.take() {
            self.toolbar.complain(Some(refusal));
        }
        if let Err(complaint) = shortcuts::on_ui_message(message, editor) {
            self.toolbar.complain(Some(complaint));
        }
        if let Some(flat_piece) = self.create_menu.on_ui_message(message, editor) {
            self.side_view.show(editor, flat_piece);
        }
        if let Some(news) = self.make_solid.on_ui_message(message, editor) {
            self.toolbar.complain(Some(news));
        }
        self.picking.on_ui_message(message, editor);
        self.check.on_ui_message(message, editor);
        self.make_character.on_ui_message(message, editor);
        self.make_level.on_ui_message(message, editor);
        match self.toolbar.action_of(message) {
            Some(Action::Show(Layer::Handles, is_shown)) => self.handles.show(is_shown),
            Some(Action::Show(Layer::Map, is_shown)) => self.map.show(is_shown),
            Some(Action::AddLight) => light::add_sun_to(editor),
            Some(Action::Show(layer, is_shown)) => {
                if layer == Layer::Paths {
                    self.live.is_trail_hidden = !is_shown;
                }
                self.overlays.show(layer, is_shown);
            }
            Some(Action::PlayFromHere) => {
                let outcome = self.play.start(editor);
                self.toolbar.complain(outcome.err());
            }
            Some(Action::Check) => self.check.start(editor, &self.game_plugins),
            None => {}
        }
    }

    /// An idle editor sleeps, and would leave old text and progress on the screen.
    fn is_in_preview_mode(&self, _editor: &Editor) -> bool {
        self.check.is_running()
            || self.toolbar.is_changing()
            || self.picking.is_changing()
            || self.overlays.is_changing()
            || self.map.is_changing()
            || self.handles.is_changing()
            || self.make_character.is_changing()
            || self.side_view.is_changing()
            || self.folding.is_changing()
    }

    /// The editor clears the scene's lines after `on_update`, so they are drawn here.
    fn on_post_update(&mut self, editor: &mut Editor, _controller: ApplicationLoopController) {
        self.instances.update(editor);
        self.script_picker.update(editor);
        self.play.end_frame();
        self.picking.update(editor);
        self.check.update(editor);
        self.live.update(editor);
        self.make_character.update(editor);
        self.dragged_piece.update(editor);
        if let Some(refusal) = self.clip_keys.update(editor) {
            self.toolbar.complain(Some(refusal));
        }
        self.move_states.update(editor);
        self.side_view.update(editor);
        self.folding.update(editor);
        self.handles.update(editor);
        self.overlays.update(editor);
        self.map.update(editor, &self.game_plugins);
        self.toolbar.offer_light(editor, self.overlays.is_dark);
        if let Some(open) = game_scene(editor) {
            surefoot::internal::show_slope_limit(&editor.engine.scenes[open.scene].graph);
        }
        let readout = [self.overlays.readout(), self.map.readout()].join("\n");
        self.toolbar.update(editor, readout.trim());
    }
}
