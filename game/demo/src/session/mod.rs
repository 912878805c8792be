//! Leads the player from the title menu through a level to its result.

mod page;
mod panels;
mod saving;

use super::{
    adventure::SaveSlot,
    company::Company,
    double_click::DoubleClick,
    hints,
    host::{self, FromPage, IN_BROWSER},
    levels::{Level, LEVELS},
    menu_input::{Command, MenuInput, Mode},
    phase::{Action, Outcome, Phase},
    run::{End, Run},
    scoreboard::Scoreboard,
    settings_menu::SettingsMenu,
    sound::Clicker,
    source::{Loaded, Source},
    tuning::Tuning,
    ui::Screen,
    window, Settings,
};
use fyrox::{
    core::{algebra::Vector2, log::Log},
    event::Event,
    plugin::PluginContext,
    scene::SceneContainer,
};
use std::{cell::RefCell, mem, rc::Rc};
use surefoot::{
    trial::{Loader, Outputs, TrialError},
    InputSwitch, Signal,
};

#[derive(Debug)]
pub(super) struct Launch {
    pub settings: Settings,
    /// Played at once, in place of the title menu.
    pub first: Option<Loaded>,
    /// The same, once its assets are there.
    pub first_level: Option<&'static Level>,
    /// Shown on the first menu.
    pub notice: Option<String>,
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
    double_click: DoubleClick,
    screen: Screen,
    clicker: Clicker,
    scores: Scoreboard,
    slot: SaveSlot,
    phase: Phase,
    /// The index of the highlighted choice.
    chosen: usize,
    company: Company,
    /// In front of the phase's own screen.
    panel: Option<Panel>,
    /// The settings as they were when last saved.
    saved: Settings,
    /// For a level that is being restarted.
    kept_tuning: Option<Tuning>,
    /// Shown on the menus until the next level starts.
    notice: Option<String>,
}

impl Session {
    pub fn new(launch: Launch, context: &mut PluginContext) -> Self {
        let Launch {
            settings,
            first,
            first_level,
            notice,
            input,
            outputs,
            save_failure,
        } = launch;
        let (scores, fault) = Scoreboard::open();
        let mut session = Self {
            menu_input: MenuInput::new(&settings),
            double_click: DoubleClick::default(),
            screen: Screen::new(context.user_interfaces, context.resource_manager),
            clicker: Clicker::new(context.scenes, context.resource_manager, settings.volume),
            saved: settings.clone(),
            settings,
            input,
            outputs,
            save_failure,
            scores,
            slot: SaveSlot::default(),
            panel: None,
            kept_tuning: None,
            phase: Phase::default(),
            chosen: 0,
            company: Company::default(),
            notice,
        };
        if let Some(fault) = fault {
            session.report_scores(&fault);
        }
        match SaveSlot::of_user() {
            Ok(slot) => session.slot = slot,
            Err(fault) => session.report_slot(&fault),
        }
        session.phase = first_level.map_or(session.title(), |level| Phase::Loading {
            source: Source::of_level(level),
            is_announced: false,
        });
        // Continue comes after the levels.
        session.chosen = session.slot.saved().map_or(0, |_| LEVELS.len());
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
            self.save_progress();
            self.save_settings();
        }
    }

    /// `frame` is the size of the picture, in pixels.
    pub fn before_rendering(&mut self, scenes: &mut SceneContainer, frame: Vector2<f32>) {
        if let Some(run) = self.phase.run_mut() {
            run.framing.fit(&mut scenes[run.scene].graph, frame);
        }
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
        self.take_input(context);
        if !self.menu_input.is_dragging() {
            self.save_settings();
        }
        self.run_or_freeze_level(context);
        self.input
            .set_suspended(!matches!(self.phase, Phase::Playing(_)));
        self.input.set_cursor_free(self.panel.is_some());
        self.menu_input.set_mode(match &self.panel {
            Some(Panel::Settings { menu, .. }) if menu.is_waiting() => Mode::Catching,
            Some(Panel::Tuning) => Mode::Panel {
                is_race: self.phase.run().is_some_and(|run| run.friend().is_some()),
            },
            _ if self.phase.choices().is_empty() => Mode::Play,
            _ => Mode::Menu,
        });
        self.tell_page();
        self.clicker.update(context.scenes, context.dt);

        let readings = self
            .phase
            .run()
            .map(|run| run.readings(context.scenes))
            .unwrap_or_default();
        let page = self.page(window::density(context.graphics_context));
        self.screen
            .show(context.user_interfaces, page, readings, context.dt);
    }

    fn take_input(&mut self, context: &mut PluginContext) {
        for news in host::take_from_page() {
            self.take_from_page(news, context);
        }
        self.menu_input.pass(context.dt);
        self.double_click.pass(context.dt);
        for command in self.menu_input.take_commands() {
            // A touch screen has controls for one player.
            let can_race = !host::is_touched() || self.menu_input.is_on_gamepad();
            let before = self.screen_name();
            if !self.double_click.takes(command) {
                self.obey(command, context);
            }
            if self.screen_name() != before {
                self.double_click.begin(command);
            }
            if before == "title" && self.company == Company::Friend && !can_race {
                self.company = self.company.next();
            }
        }
        // A browser leaves full screen by itself, and never starts in it.
        self.settings.fullscreen = host::is_fullscreen().unwrap_or(self.settings.fullscreen);
    }

    /// A button on the screen stands for the first that is bound to its action.
    fn take_from_page(&mut self, news: FromPage, context: &mut PluginContext) {
        match news {
            FromPage::Interrupt => self.obey(Command::Interrupt, context),
            FromPage::Sticks(signal) => self.input.send(signal),
            FromPage::Button(name, true) if name == "pause" => self.obey(Command::Pause, context),
            FromPage::Button(name, is_down) => {
                let controls = &self.settings.controls;
                let bound = if name == "jump" {
                    Some(&controls.jump)
                } else {
                    controls.moves.get(&name)
                };
                if let Some(button) = bound.and_then(|bound| bound.first()) {
                    self.input.send(if is_down {
                        Signal::Pressed(*button)
                    } else {
                        Signal::Released(*button)
                    });
                }
            }
        }
    }

    fn run_or_freeze_level(&self, context: &mut PluginContext) {
        if let Some(run) = self.phase.run() {
            *context.scenes[run.scene].enabled = self.phase.is_running() && run.is_ready(context);
        }
    }

    fn title(&self) -> Phase {
        Phase::Title {
            has_saved_game: self.slot.saved().is_some(),
        }
    }

    fn follow_run(&mut self, scenes: &mut SceneContainer) {
        if let Some(run) = self
            .phase
            .run_mut()
            .filter(|run| run.has_left_its_scene(scenes))
        {
            run.enter(scenes);
            self.hand_over_settings(scenes);
        }
        if self
            .phase
            .run_mut()
            .is_some_and(|run| mem::take(&mut run.has_news))
        {
            self.save_progress();
        }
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
        self.panel = None;
        let level = run.counted_level();
        let outcome = Outcome {
            end,
            best_before: level.and_then(|level| self.scores.best(level)),
            age: 0.0,
        };
        if let Some(Err(fault)) = level.map(|level| self.scores.submit(level, run.score())) {
            self.report_scores(&fault);
        }
        if let Some(Err(fault)) = run.adventure.is_some().then(|| self.slot.clear()) {
            self.report_slot(&fault);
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
        // A browser cannot wait for them inside the loader.
        if IN_BROWSER && context.resource_manager.state().count_pending_resources() > 0 {
            return;
        }
        match source.clone().load(&Loader::of_plugin(context)) {
            Ok(loaded) => {
                self.notice = None;
                self.start(loaded, context.scenes);
            }
            Err(error) => {
                (self.chosen, self.phase) = (source.level_index().unwrap_or(0), self.title());
                (self.panel, self.kept_tuning) = (None, None);
                self.report(error.to_string());
            }
        }
    }

    fn start(&mut self, loaded: Loaded, scenes: &mut SceneContainer) {
        let mut run = Run::new(
            loaded,
            scenes,
            &self.settings,
            self.company,
            self.outputs.clone(),
        );
        if let Some(tuning) = self.kept_tuning.take() {
            run.tuning = Some(tuning);
            run.retune(scenes);
        }
        self.phase = Phase::Playing(run);
        self.hand_over_settings(scenes);
    }

    fn obey(&mut self, command: Command, context: &mut PluginContext) {
        if self.obey_in_panel(command, context) {
            return;
        }
        if let (Command::Restart, Phase::Playing(run)) = (command, &self.phase) {
            let on_gamepad = self.menu_input.is_on_gamepad();
            if !hints::can_restart(&self.settings, &run.seats[0].move_buttons, on_gamepad) {
                return;
            }
        }
        if let Some(action) = self.phase.shortcut(command) {
            return self.act(action, context);
        }
        let choices = self.phase.choices();
        let (target, is_confirmed) = match command {
            Command::Up | Command::Down | Command::Left | Command::Right => {
                let in_row = self.screen.cards_in_row();
                (Some(self.phase.step(self.chosen, command, in_row)), false)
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
        match action {
            Action::ChangeCompany => return self.company = self.company.next(),
            Action::OpenSettings => {
                self.panel = Some(Panel::Settings {
                    menu: Default::default(),
                    chosen_behind: mem::take(&mut self.chosen),
                });
                return;
            }
            Action::Tune => self.panel = Some(Panel::Tuning),
            Action::Restart => {
                self.kept_tuning = self
                    .phase
                    .run()
                    .and_then(|run| run.tuning.clone())
                    .filter(Tuning::is_changed)
            }
            _ => {}
        }
        self.hand_over_settings(context.scenes);
        if !matches!(action, Action::Resume | Action::Tune) {
            self.save_recording();
            self.save_progress();
        }
        self.chosen = 0;
        let load = |source| Phase::Loading {
            source,
            is_announced: false,
        };
        let scene_before = self.phase.run().map(|run| run.scene);
        self.phase = match (action, mem::take(&mut self.phase)) {
            (Action::Pause, Phase::Playing(run)) => Phase::Paused(run),
            (Action::Resume | Action::Tune, Phase::Paused(run)) => Phase::Playing(run),
            (
                Action::Restart,
                Phase::Playing(run)
                | Phase::Paused(run)
                | Phase::Finished(run, _)
                | Phase::Replayed(run),
            ) => load(run.into_source()),
            (Action::Play(index), _) => load(Source::of_level(&LEVELS[index])),
            (Action::Continue, _) => load(Source::Adventure(
                self.slot.saved().cloned().unwrap_or_default(),
            )),
            (Action::ToTitle, phase) => {
                self.chosen = match phase.run() {
                    Some(run) if run.adventure.is_some() && self.slot.saved().is_some() => {
                        LEVELS.len()
                    }
                    run => run.and_then(|run| run.source.level_index()).unwrap_or(0),
                };
                self.title()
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

    fn report(&mut self, notice: String) {
        Log::err(&notice);
        self.notice = Some(notice);
    }
}

#[derive(Debug)]
enum Panel {
    Settings {
        menu: SettingsMenu,
        chosen_behind: usize,
    },
    /// Its values are the run's.
    Tuning,
}
