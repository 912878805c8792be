//! The window of the level check: its progress, its findings, and its route in the scene.

use super::{
    check_job::{AddPlugin, CheckJob, Outcome},
    drawing::Drawing,
    open_scene::game_scene,
    toolbar::button,
};
use crate::check::{Finding, RouteResult, Verdict};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{
        border::BorderBuilder,
        button::{Button, ButtonMessage},
        decorator::DecoratorBuilder,
        formatted_text::WrapMode,
        grid::{Column, Grid, GridBuilder, Row},
        list_view::{ListView, ListViewBuilder, ListViewMessage},
        message::UiMessage,
        progress_bar::{ProgressBar, ProgressBarBuilder, ProgressBarMessage},
        text::{Text, TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
        window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
        BuildContext, HorizontalAlignment, Thickness, UserInterface, VerticalAlignment,
    },
    scene::{Scene, SceneContainer},
};
use fyroxed_base::{scene::GameScene, Editor, Message};

#[derive(Default)]
pub(super) struct CheckPanel {
    window: Handle<Window>,
    status: Handle<Text>,
    running_row: Handle<Grid>,
    bar: Handle<ProgressBar>,
    cancel: Handle<Button>,
    list: Handle<ListView>,
    job: Option<CheckJob>,
    /// The scene that the job, the findings and the route are about.
    scene: Handle<Scene>,
    findings: Vec<Finding>,
    route: Drawing,
}

impl CheckPanel {
    pub fn add_to(ui: &mut UserInterface) -> Self {
        let ctx = &mut ui.build_ctx();
        let status = paragraph("", ctx);
        let bar = WidgetBuilder::new().with_margin(Thickness::uniform(4.0));
        let bar = ProgressBarBuilder::new(bar).build(ctx);
        let cancel = button("Cancel", "Stop the search for a route.", ctx);
        ctx[cancel].set_column(1);
        let running_row = WidgetBuilder::new().on_row(1);
        let running_row = GridBuilder::new(running_row.with_child(bar).with_child(cancel))
            .add_row(Row::auto())
            .add_columns(vec![Column::stretch(), Column::auto()])
            .build(ctx);
        let list = ListViewBuilder::new(WidgetBuilder::new().on_row(2)).build(ctx);
        let rows = WidgetBuilder::new()
            .with_child(status)
            .with_child(running_row)
            .with_child(list);
        let content = GridBuilder::new(rows)
            .add_rows(vec![Row::auto(), Row::auto(), Row::stretch()])
            .add_column(Column::stretch())
            .build(ctx);
        let window = WidgetBuilder::new()
            .with_name("SurefootCheck")
            .with_width(420.0)
            .with_height(190.0);
        let window = WindowBuilder::new(window)
            .with_title(WindowTitle::text("Level Check"))
            .with_content(content)
            .open(false)
            .build(ctx);
        Self {
            window,
            status,
            running_row,
            bar,
            cancel,
            list,
            ..Self::default()
        }
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// Checks the present scene as it is now, in place of any earlier check.
    pub fn start(&mut self, editor: &mut Editor, plugins: &[AddPlugin]) {
        let controller = editor.scenes.current_scene_controller_ref();
        let Some(edited) = controller.downcast_ref::<GameScene>() else {
            return;
        };
        self.clear();
        self.scene = edited.scene;
        self.route = Drawing::over(&editor.engine.scenes[self.scene].graph);
        let copy = edited.make_purified_scene(&mut editor.engine);
        self.job = Some(CheckJob::start(copy, plugins.to_vec()));

        let ui = editor.engine.user_interfaces.first();
        let name = editor.scenes.current_scene_entry_ref().name();
        let title = WindowTitle::text(format!("Level Check: {name}"));
        ui.send(self.window, WindowMessage::Title(title));
        self.show(ui, "Looking for mistakes and for a route...".into());
        ui.send(self.list, ListViewMessage::Items(Vec::new()));
        let alignment = if ui[self.window].visibility() {
            WindowAlignment::None
        } else {
            WindowAlignment::Relative {
                relative_to: editor.scene_viewer.frame().to_base(),
                horizontal_alignment: HorizontalAlignment::Left,
                vertical_alignment: VerticalAlignment::Bottom,
                margin: Thickness::uniform(4.0),
            }
        };
        let (modal, focus_content) = (false, false);
        ui.send(
            self.window,
            WindowMessage::Open {
                alignment,
                modal,
                focus_content,
            },
        );
    }

    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &Editor) {
        if let Some(ButtonMessage::Click) = message.data_from(self.cancel) {
            self.job.iter().for_each(|job| job.progress().cancel());
        } else if let Some(WindowMessage::Close) = message.data_for(self.window) {
            self.clear();
        } else if let Some(ListViewMessage::Selection(rows)) = message.data_from(self.list) {
            if let Some(finding) = rows.first().and_then(|row| self.findings.get(*row)) {
                self.select(finding, editor);
                // Left selected, the row would not answer a second click.
                let ui = editor.engine.user_interfaces.first();
                ui.send(self.list, ListViewMessage::Selection(Vec::new()));
            }
        }
    }

    pub fn update(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        self.close_with_scene(&editor.engine.scenes, ui);
        if let Some(job) = self.job.take_if(|job| job.is_finished()) {
            self.report(job.finish(), ui);
        } else if let Some(job) = &self.job {
            ui.send(
                self.bar,
                ProgressBarMessage::Progress(job.progress().share()),
            );
        }
        if game_scene(editor).is_some_and(|edited| edited.scene == self.scene) {
            let lines = &mut editor.engine.scenes[self.scene].drawing_context.lines;
            lines.extend_from_slice(&self.route.lines);
        }
    }

    fn close_with_scene(&mut self, scenes: &SceneContainer, ui: &UserInterface) {
        if self.scene.is_some() && !scenes.is_valid_handle(self.scene) {
            self.scene = Handle::NONE;
            self.clear();
            ui.send(self.window, WindowMessage::Close);
        }
    }

    fn clear(&mut self) {
        if let Some(job) = self.job.take() {
            job.progress().cancel();
        }
        self.findings.clear();
        self.route.lines.clear();
    }

    fn report(&mut self, outcome: Outcome, ui: &mut UserInterface) {
        let Verdict {
            findings, route, ..
        } = match outcome {
            Ok(verdict) => verdict,
            Err(error) => return self.show(ui, format!("The check could not run: {error}")),
        };
        match &route {
            RouteResult::Found { path, .. } => self.route.route(path),
            RouteResult::NotFound { closest, .. } => self.route.closest_point(*closest),
            RouteResult::NoGoal | RouteResult::NoPlayer => {}
        }
        let count = match findings.len() {
            0 => "No findings".to_owned(),
            1 => "1 finding".to_owned(),
            count => format!("{count} findings"),
        };
        self.show(ui, format!("{count}; {route}."));
        let ctx = &mut ui.build_ctx();
        let rows = findings.iter().map(|finding| {
            let row = WidgetBuilder::new().with_child(paragraph(&finding.to_string(), ctx));
            DecoratorBuilder::new(BorderBuilder::new(row))
                .build(ctx)
                .to_base()
        });
        let rows = rows.collect();
        ui.send(self.list, ListViewMessage::Items(rows));
        self.findings = findings;
    }

    fn show(&self, ui: &UserInterface, status: String) {
        ui.send(self.status, TextMessage::Text(status));
        ui.send(
            self.running_row,
            WidgetMessage::Visibility(self.is_running()),
        );
    }

    fn select(&self, finding: &Finding, editor: &Editor) {
        if game_scene(editor).is_none_or(|edited| edited.scene != self.scene) {
            return;
        }
        // The checked copy has the scene's own handles, but the node may have been deleted since.
        let node = editor.engine.scenes[self.scene]
            .graph
            .try_get_node(finding.handle);
        if node.is_ok_and(|node| Some(node.instance_id()) == finding.node) {
            let handle = finding.handle.into();
            editor.message_sender.send(Message::SelectObject { handle });
        }
    }
}

fn paragraph(text: &str, ctx: &mut BuildContext) -> Handle<Text> {
    TextBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(4.0)))
        .with_wrap(WrapMode::Word)
        .with_text(text)
        .build(ctx)
}

#[cfg(test)]
mod tests {
    use super::*;
    use surefoot::trial::Simulation;

    #[test]
    fn the_window_closes_with_its_scene() {
        let (mut simulation, mut ui) = (Simulation::new(), UserInterface::new(Default::default()));
        let mut panel = CheckPanel::add_to(&mut ui);
        panel.scene = simulation.engine().scenes.pair_iter().next().unwrap().0;
        ui.send(panel.window, WidgetMessage::Visibility(true));
        for is_open in [true, false] {
            while ui.poll_message().is_some() {}
            panel.close_with_scene(&simulation.engine().scenes, &ui);
            while ui.poll_message().is_some() {}
            assert_eq!(ui[panel.window].visibility(), is_open);
            simulation.start(Scene::new());
        }
    }
}
