//! Leads the player from the title menu through a level to its result.

use super::{
    company::Company,
    hints,
    levels::LEVELS,
    menu_input::{Command, MenuInput},
    phase::{Action, Outcome, Phase},
    recording::Outputs,
    run::{End, Run, Style},
    scoreboard::Scoreboard,
    sound::Clicker,
    source::{Loaded, Source},
    ui::{Body, Hud, Page, Screen},
    FileError, Settings,
};
use fyrox::{core::log::Log, event::Event, plugin::PluginContext, scene::SceneContainer};
use std::{cell::RefCell, mem, rc::Rc};
use surefoot::{
    trial::{Loader, TrialError},
    InputSwitch,
};

#[derive(Debug)]
pub(super) struct Launch {
    pub settings: Settings,
    /// Played at once, in place of the title menu.
    pub first: Option<Loaded>,
    pub input: InputSwitch,
    pub outputs: Outputs,
    pub save_failure: SaveFailure,
}

/// Why the outputs were not written the last time, for the program's exit status.
pub(super) type SaveFailure = Rc<RefCell<Option<TrialError>>>;

#[derive(Debug)]
pub(super) struct Session {
    settings: Settings,
    input: InputSwitch,
    outputs: Outputs,
    save_failure: SaveFailure,
    menu_input: MenuInput,
    screen: Screen,
    clicker: Clicker,
    scores: Scoreboard,
    phase: Phase,
    /// The index of the highlighted choice.
    chosen: usize,
    company: Company,
    /// Shown on the menus until the next level starts.
    notice: Option<String>,
}

impl Session {
    pub fn new(launch: Launch, context: &mut PluginContext) -> Self {
        let Launch {
            settings,
            first,
            input,
            outputs,
            save_failure,
        } = launch;
        let (scores, fault) = Scoreboard::open();
        let mut session = Self {
            menu_input: MenuInput::new(&settings),
            screen: Screen::new(context.user_interfaces, context.resource_manager),
            clicker: Clicker::new(context.scenes, context.resource_manager, settings.volume),
            settings,
            input,
            outputs,
            save_failure,
            scores,
            phase: Phase::Title,
            chosen: 0,
            company: Company::default(),
            notice: None,
        };
        if let Some(fault) = fault {
            session.report_scores(&fault);
        }
        if let Some(loaded) = first {
            session.start(loaded, context.scenes);
        }
        session
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn on_os_event(&mut self, event: &Event<()>, context: &mut PluginContext) {
        self.menu_input.on_os_event(event);
        self.run_or_freeze_level(context);
        if matches!(event, Event::LoopExiting) {
            self.follow_run(context.scenes);
            self.save_recording();
        }
    }

    pub fn before_rendering(&mut self, scenes: &mut SceneContainer) {
        match &mut self.phase {
            Phase::Loading { is_announced, .. } => *is_announced = true,
            // The engine's one switch stops a scene and hides it, so a frozen level is switched on
            // for each frame and off again at the next event.
            Phase::Paused(run) | Phase::Replayed(run) => {
                *scenes[run.scene].enabled = run.has_started();
            }
            _ => {}
        }
    }

    pub fn update(&mut self, context: &mut PluginContext) {
        self.follow_run(context.scenes);
        if let Phase::Finished(_, outcome) = &mut self.phase {
            outcome.age += context.dt;
        }
        self.load_if_announced(context);
        for command in self.menu_input.take_commands() {
            self.obey(command, context);
        }
        self.run_or_freeze_level(context);
        self.input
            .set_suspended(!matches!(self.phase, Phase::Playing(_)));
        self.menu_input
            .set_menu_open(!self.phase.choices().is_empty());
        self.clicker.update(context.scenes, context.dt);

        let readings = self
            .phase
            .run()
            .map(|run| run.readings(context.scenes))
            .unwrap_or_default();
        self.screen
            .show(context.user_interfaces, self.page(), readings, context.dt);
    }

    fn run_or_freeze_level(&self, context: &mut PluginContext) {
        if let Some(run) = self.phase.run() {
            *context.scenes[run.scene].enabled = self.phase.is_running() && run.is_ready(context);
        }
    }

    fn follow_run(&mut self, scenes: &mut SceneContainer) {
        self.phase = match mem::take(&mut self.phase) {
            Phase::Playing(mut run) => match run.follow(scenes) {
                None => Phase::Playing(run),
                Some(End::ReplayOver) => Phase::Replayed(run),
                Some(end) => return self.finish(run, end),
            },
            other => other,
        };
    }

    fn finish(&mut self, run: Run, end: End) {
        let level = run.source.level();
        let outcome = Outcome {
            end,
            best_before: level.and_then(|level| self.scores.best(level)),
            age: 0.0,
        };
        if let Some(Err(fault)) = level.map(|level| self.scores.submit(level, run.score())) {
            self.report_scores(&fault);
        }
        self.phase = Phase::Finished(run, outcome);
        self.chosen = 0;
        self.save_recording();
    }

    fn load_if_announced(&mut self, context: &mut PluginContext) {
        let Phase::Loading {
            source,
            is_announced: true,
        } = &self.phase
        else {
            return;
        };
        match source.clone().load(&Loader::of_plugin(context)) {
            Ok(loaded) => {
                self.notice = None;
                self.start(loaded, context.scenes);
            }
            Err(error) => {
                (self.chosen, self.phase) = (source.level_index().unwrap_or(0), Phase::Title);
                self.report(error.to_string());
            }
        }
    }

    fn start(&mut self, loaded: Loaded, scenes: &mut SceneContainer) {
        self.phase = Phase::Playing(Run::new(
            loaded,
            scenes,
            &self.settings,
            self.company,
            self.outputs.clone(),
        ));
    }

    fn obey(&mut self, command: Command, context: &mut PluginContext) {
        if let Some(action) = self.phase.shortcut(command) {
            return self.act(action, context);
        }
        let choices = self.phase.choices();
        let (target, is_confirmed) = match command {
            Command::Up | Command::Down | Command::Left | Command::Right => {
                (Some(self.phase.step(self.chosen, command)), false)
            }
            Command::Point(cursor) => (self.screen.choice_at(cursor), false),
            Command::Click(cursor) => (self.screen.choice_at(cursor), true),
            Command::Confirm => (Some(self.chosen), true),
            _ => return,
        };
        let Some(target) =
            target.filter(|target| *target < choices.len() && self.phase.takes_choices())
        else {
            return;
        };
        if is_confirmed {
            self.act(choices[target].1, context);
        } else if mem::replace(&mut self.chosen, target) != target {
            self.clicker.click(context.scenes);
        }
    }

    fn act(&mut self, action: Action, context: &mut PluginContext) {
        self.clicker.click(context.scenes);
        if action == Action::ChangeCompany {
            self.company = self.company.next();
            return;
        }
        if action != Action::Resume {
            self.save_recording();
        }
        self.chosen = 0;
        let load = |source| Phase::Loading {
            source,
            is_announced: false,
        };
        let scene_before = self.phase.run().map(|run| run.scene);
        self.phase = match (action, mem::take(&mut self.phase)) {
            (Action::Pause, Phase::Playing(run)) => Phase::Paused(run),
            (Action::Resume, Phase::Paused(run)) => Phase::Playing(run),
            (
                Action::Restart,
                Phase::Playing(run)
                | Phase::Paused(run)
                | Phase::Finished(run, _)
                | Phase::Replayed(run),
            ) => load(run.source),
            (Action::Play(index), _) => load(Source::Level(&LEVELS[index])),
            (Action::ToTitle, phase) => {
                self.chosen = phase
                    .run()
                    .and_then(|run| run.source.level_index())
                    .unwrap_or(0);
                Phase::Title
            }
            (_, phase) => phase,
        };
        if let (Some(scene), None) = (scene_before, self.phase.run()) {
            context.scenes.remove(scene);
        }
        if action == Action::Quit {
            context.loop_controller.exit();
        }
    }

    fn save_recording(&mut self) {
        let Some(run) = self.phase.run().filter(|run| run.has_started()) else {
            return;
        };
        let failure = run.save_recording().err();
        self.save_failure.replace(failure.clone());
        if let Some(error) = failure {
            self.report(format!("The recording was not saved. {error}"));
        }
    }

    fn report_scores(&mut self, fault: &FileError) {
        self.report(format!(
            "Best times are not saved until this file is mended or moved away. {fault}"
        ));
    }

    fn report(&mut self, notice: String) {
        Log::err(&notice);
        self.notice = Some(notice);
    }

    fn page(&self) -> Page {
        let on_gamepad = self.menu_input.is_on_gamepad();
        let menu = |body| Page {
            body,
            chosen: self.chosen,
            hints: hints::for_menu(on_gamepad),
            notice: self.notice.clone(),
        };
        let bare = |body, hints| Page {
            body,
            chosen: 0,
            hints,
            notice: None,
        };
        match (&self.phase, self.phase.dialog()) {
            (_, Some(dialog)) => menu(Body::Dialog(dialog)),
            (Phase::Title, _) => menu(Body::Title(
                LEVELS.iter().map(|level| self.scores.best(level)).collect(),
                self.company.label_and_blurb(),
            )),
            (Phase::Playing(run) | Phase::Replayed(run), _) if run.has_started() => {
                let hud = Hud {
                    title: run.source.title(),
                    best: run.source.level().and_then(|level| self.scores.best(level)),
                    has_distance: run.style == Some(Style::Runner),
                    tally: run.tally,
                    advice: run.tip().map(|tip| {
                        hints::for_tip(&self.settings, tip, &run.move_buttons, on_gamepad)
                    }),
                    has_state: run.debug_view,
                    news: run.mate.as_ref().and_then(|mate| mate.news(false)),
                };
                let steered = run.style.filter(|_| run.source.replay().is_none());
                let hints = match self.phase {
                    Phase::Replayed(_) => hints::for_end_of_replay(&self.settings, on_gamepad),
                    _ => hints::for_level(&self.settings, steered, &run.move_buttons, on_gamepad),
                };
                bare(Body::Hud(hud), hints)
            }
            _ => bare(Body::Loading, Vec::new()),
        }
    }
}
