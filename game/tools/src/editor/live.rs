//! Keeps the editor usable while its game runs, sends the changes, and shows what was played.

use super::{drawing::Drawing, open_scene::game_scene, play::set_variable};
use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    gui::{widget::WidgetMessage, window::Window, UiNode},
    scene::Scene,
};
use fyroxed_base::{plugins::inspector::InspectorPlugin, Editor, Mode};
use std::{
    io,
    time::{Duration, Instant},
};
use surefoot::internal::{Trail, Tuner, VARIABLE};
use tempfile::TempDir;

/// A prefab that is saved changes its instances with no command, so they are looked at this often.
const LOOK_EVERY: Duration = Duration::from_millis(300);

#[derive(Default)]
pub(super) struct Live {
    link: Option<LiveLink>,
    /// The one that is being played, or was last.
    scene: Handle<Scene>,
    trail: Drawing,
    pub is_trail_hidden: bool,
    /// The editor locks its panels after it has told its plugins of a play.
    must_unlock: bool,
}

struct LiveLink {
    folder: TempDir,
    tuner: Tuner,
    looked: Option<Instant>,
    has_run: bool,
}

impl Live {
    /// Returns what to tell the designer of a play that has ended.
    pub fn on_mode_changed(&mut self, editor: &mut Editor) -> Option<String> {
        let mut news = None;
        match editor.mode {
            Mode::Build {
                play_after_build: true,
                ..
            } => {
                self.link = self.start(editor).and_then(|link| {
                    link.inspect_err(|error| {
                        Log::err(format!("Changes will not reach the game: {error}"))
                    })
                    .ok()
                });
            }
            Mode::Build { .. } => {}
            Mode::Play { .. } => {
                self.must_unlock = true;
                self.link.iter_mut().for_each(|link| link.has_run = true);
            }
            Mode::Edit => news = self.finish(editor),
        }
        let waiting = self.link.as_ref().filter(|link| !link.has_run);
        set_variable(
            editor,
            VARIABLE,
            waiting.map(|link| link.folder.path().display().to_string()),
        );
        news
    }

    fn start(&mut self, editor: &Editor) -> Option<io::Result<LiveLink>> {
        let edited = game_scene(editor)?;
        let path = editor.scenes.current_scene_entry_ref().path.as_ref()?;
        self.scene = edited.scene;
        self.trail.lines.clear();
        let graph = &editor.engine.scenes[edited.scene].graph;
        Some(private_folder().and_then(|folder| {
            Ok(LiveLink {
                tuner: Tuner::start(folder.path(), path, graph, edited.scene_content_root)?,
                folder,
                looked: None,
                has_run: false,
            })
        }))
    }

    fn finish(&mut self, editor: &Editor) -> Option<String> {
        let trail = Trail::read(self.link.take()?.folder.path());
        self.trail = Drawing::over(&editor.engine.scenes.try_get(self.scene).ok()?.graph);
        self.trail.played(&trail);
        let deaths = match trail.deaths.len() {
            0 => "no deaths".into(),
            1 => "a red cross at the one death".into(),
            count => format!("a red cross at each of {count} deaths"),
        };
        (!self.trail.lines.is_empty())
            .then(|| format!("The path that was played is yellow, with {deaths}."))
    }

    /// A command has changed the scene or the selection.
    pub fn outdate(&mut self) {
        self.link.iter_mut().for_each(|link| link.looked = None);
    }

    pub fn update(&mut self, editor: &mut Editor) {
        if std::mem::take(&mut self.must_unlock) {
            unlock(editor);
        }
        let is_open = game_scene(editor).is_some_and(|edited| edited.scene == self.scene);
        let Ok(scene) = editor.engine.scenes.try_get_mut(self.scene) else {
            return;
        };
        if is_open && !self.is_trail_hidden {
            scene
                .drawing_context
                .lines
                .extend_from_slice(&self.trail.lines);
        }
        let is_due =
            |link: &&mut LiveLink| link.looked.is_none_or(|time| time.elapsed() > LOOK_EVERY);
        if let Some(link) = self.link.as_mut().filter(is_due) {
            // The editor itself would wait until it next gains the focus.
            editor
                .engine
                .resource_manager
                .state()
                .process_filesystem_events();
            let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
            let selected = selection
                .filter(|_| is_open)
                .map_or(&[][..], |selection| selection.nodes());
            Log::verify(link.tuner.look(&scene.graph, selected));
            link.looked = Some(Instant::now());
        }
    }
}

/// Whoever can write in it can change the running game, so it is its owner's alone.
pub(super) fn private_folder() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("surefoot-live-").tempdir()
}

/// Enables again what is needed to select, change and save.
fn unlock(editor: &Editor) {
    let ui = editor.engine.user_interfaces.first();
    let inspector = editor
        .plugins
        .try_get::<InspectorPlugin>()
        .map(|plugin| plugin.inspector);
    let inspector = inspector.and_then(|inspector| {
        ui.find_up(inspector, &mut |widget| widget.cast::<Window>().is_some())
    });
    let windows = [editor.world_viewer.window, editor.asset_browser.window].map(Handle::to_base);
    let windows = windows
        .into_iter()
        .chain(inspector.map(|(window, _)| window));
    let contents =
        windows.filter_map(|window| Some(ui.try_get_of_type::<Window>(window).ok()?.content));
    let menu = &editor.menu;
    let menus: [Handle<UiNode>; 3] = [
        menu.file_menu.menu,
        menu.edit_menu.menu,
        menu.create_entity_menu.menu,
    ]
    .map(Handle::to_base);
    for widget in contents.chain(menus) {
        ui.send(widget, WidgetMessage::Enabled(true));
    }
}
