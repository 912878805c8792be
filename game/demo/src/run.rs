//! One attempt at a level: its scene, its clock, its end and its recording.

use super::{
    adventure::Adventure,
    company::{Company, Mate},
    dust::Dust,
    framing::Framing,
    levels::Level,
    menu_input::{click_button, panel_buttons},
    sound::{set_volume, volume_of},
    source::{Loaded, Source},
    style::{can_look, Style},
    tally::{Tallies, Tally},
    tick_hook::TickHook,
    tips::Tip,
    tuning::Tuning,
    ui::Readings,
    Score, Settings,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    plugin::PluginContext,
    scene::{base::BaseBuilder, node::Node, pivot::PivotBuilder, Scene, SceneContainer},
};
use surefoot::{
    find_player,
    moves::MoveButton,
    trial::{Outputs, Recording, Row, Tracer, TrialError},
    Bindings, Character, DropShadow, MovementState, Switch,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum End {
    Goal,
    RunnerDied,
    ReplayOver,
}

/// What the screen tells one player.
#[derive(Debug, Default)]
pub(super) struct Seat {
    /// Of the moves that the player has now, and of the scene's levers.
    pub move_buttons: Vec<MoveButton>,
    /// In a race, whether a gamepad has joined here.
    pub has_pad: bool,
    /// The one that the player is at.
    pub tip: Option<Tip>,
}

#[derive(Debug)]
pub(super) struct Run {
    pub source: Source,
    pub scene: Handle<Scene>,
    pub style: Option<Style>,
    pub can_look: bool,
    pub seats: [Seat; 2],
    pub framing: Framing,
    pub debug_view: bool,
    pub tally: Option<Tally>,
    tallies: Tallies,
    company: Company,
    pub mate: Option<Mate>,
    pub adventure: Option<Adventure>,
    /// The adventure has something new to save.
    pub has_news: bool,
    has_lever: bool,
    pub tuning: Option<Tuning>,
    /// It was alone and untuned, so its time counts and its input replays.
    pub is_plain: bool,
    player: Option<Handle<Node>>,
    /// The scene's own, before the player's setting.
    volume: f32,
    /// Our shadow under each player, where the level has none of its own.
    shadows: Vec<Handle<Node>>,
    tips: Vec<Tip>,
    tracer: Tracer,
    /// An adventure that is continued counts on from where it was.
    ticks: usize,
    first_tick: usize,
    /// The count when this scene was entered.
    entered_at: usize,
    /// Where along X the player was after its first tick, and how far from there it has come.
    start: Option<f64>,
    distance: f64,
    end: Option<End>,
    recording: Recording,
}

impl Run {
    pub fn new(
        loaded: Loaded,
        scenes: &mut SceneContainer,
        settings: &Settings,
        company: Company,
        outputs: Outputs,
    ) -> Self {
        let Loaded {
            source,
            mut scene,
            recorder,
        } = loaded;
        *scene.enabled = false;
        let progress = match &source {
            Source::Adventure(progress) => Some(progress.clone()),
            _ => None,
        };
        let ticks = progress
            .as_ref()
            .map_or(0, |progress| progress.ticks as usize);
        let mut run = Self {
            tuning: None,
            is_plain: true,
            tracer: Tracer::default(),
            style: None,
            can_look: false,
            company,
            mate: None,
            adventure: progress.map(Adventure::new),
            has_news: false,
            player: None,
            volume: 1.0,
            shadows: Vec::new(),
            scene: scenes.add(scene),
            source,
            seats: Default::default(),
            framing: Framing::default(),
            has_lever: false,
            debug_view: false,
            tally: None,
            tallies: Tallies::default(),
            tips: Vec::new(),
            ticks,
            first_tick: ticks,
            entered_at: ticks,
            start: None,
            distance: 0.0,
            end: None,
            recording: Recording::new(outputs, recorder),
        };
        run.enter(scenes);
        run.take_in(settings, false, scenes);
        run
    }

    /// Whether an exit has put another scene in the place of ours, which is then to be entered.
    pub fn has_left_its_scene(&self, scenes: &SceneContainer) -> bool {
        let graph = &scenes[self.scene].graph;
        !graph[graph.get_root()].has_script::<TickHook>()
    }

    /// Adds the game's own things to a scene, before its first tick.
    pub fn enter(&mut self, scenes: &mut SceneContainer) {
        self.volume = volume_of(&scenes[self.scene]);
        let graph = &mut scenes[self.scene].graph;
        let root = graph.get_root();
        graph[root].add_script(TickHook {
            replay: self.source.replay().cloned(),
            ticks: self.ticks,
            is_recording: self.recording.is_written(),
            ..TickHook::default()
        });
        (self.player, self.tracer) = (find_player(graph), Tracer::of(graph));
        (self.entered_at, self.has_news) = (self.ticks, true);
        self.style = self.player.map(|player| Style::of(&graph[player]));
        self.can_look = can_look(graph);
        self.tallies.enter(graph);
        self.has_lever = Switch::has_lever(graph);
        let aim = self.adventure.as_mut().and_then(|adventure| {
            adventure.enter(graph);
            adventure.task.target(graph)
        });
        self.mate = (self.source.level()).and_then(|_| Mate::join(self.company, graph, aim));
        self.is_plain &= self.friend().is_none();
        self.framing = Framing::of(graph);
        let has_shadow = graph
            .linear_iter()
            .any(|node| node.has_script::<DropShadow>());
        self.shadows.clear();
        for player in self.player.into_iter().chain(self.friend()) {
            Dust::add_to(graph, player);
            if !has_shadow {
                let mut shadow = DropShadow::default();
                *shadow.target = player;
                self.shadows.push(graph.add_node(
                    PivotBuilder::new(BaseBuilder::new().with_script(shadow)).build_node(),
                ));
            }
        }
        if self.tuning.as_ref().is_some_and(Tuning::is_changed) {
            self.retune(scenes);
        } else {
            let tuned = self
                .player
                .zip(self.style)
                .filter(|_| self.source.replay().is_none());
            self.tuning = tuned.and_then(|(player, style)| Tuning::of(&mut graph[player], style));
        }
    }

    /// While `has_panel`, the buttons that work the panel are taken from the players.
    pub fn take_in(&self, settings: &Settings, has_panel: bool, scenes: &mut SceneContainer) {
        let scene = &mut scenes[self.scene];
        set_volume(scene, self.volume * settings.volume);
        for shadow in &self.shadows {
            if let Some(shadow) = scene.graph[*shadow].try_get_script_mut::<DropShadow>() {
                *shadow.darkness = if settings.drop_shadow {
                    *DropShadow::default().darkness
                } else {
                    0.0
                };
            }
        }
        let in_panel = panel_buttons(settings, self.friend().is_some());
        let mut taken = Vec::from_iter(in_panel.into_iter().map(|(button, _)| button));
        taken.push(click_button());
        let mut seats = settings.seats();
        for buttons in seats.iter_mut().flat_map(Bindings::lists_mut) {
            buttons.retain(|button| !(has_panel && taken.contains(button)));
        }
        let root = scene.graph.get_root();
        if let Some(hook) = scene.graph[root].try_get_script_mut::<TickHook>() {
            hook.bindings = Some(seats);
        }
    }

    /// Gives the players what the tuning panel has.
    pub fn retune(&mut self, scenes: &mut SceneContainer) {
        let Some(tuning) = &self.tuning else {
            return;
        };
        self.is_plain &= !tuning.is_changed();
        for player in self.player.into_iter().chain(self.friend()) {
            if let Ok(player) = scenes[self.scene].graph.try_get_node_mut(player) {
                tuning.apply(player);
            }
        }
    }

    /// What Restart plays. An adventure goes back only to its scene's entrance, until it is over.
    pub fn into_source(self) -> Source {
        match self.adventure {
            Some(_) if self.end.is_some() => Source::Adventure(Default::default()),
            Some(adventure) => Source::Adventure(adventure.progress),
            None => self.source,
        }
    }

    pub fn friend(&self) -> Option<Handle<Node>> {
        self.mate.as_ref()?.friend()
    }

    /// The level whose best this run may set.
    pub fn counted_level(&self) -> Option<&'static Level> {
        self.source.level().filter(|_| self.is_plain)
    }

    pub fn has_started(&self) -> bool {
        self.ticks > self.first_tick
    }

    /// Until this holds the engine would run physics without the scripts, and no replay would match.
    pub fn is_ready(&self, context: &PluginContext) -> bool {
        self.has_started()
            || context
                .script_processor
                .scripted_scenes
                .iter()
                .any(|scripted| scripted.handle == self.scene)
                && context.resource_manager.state().count_pending_resources() == 0
    }

    /// Takes in the last tick, if there has been one. Returns the run's end, once.
    pub fn follow(&mut self, scenes: &mut SceneContainer) -> Option<End> {
        if let Some(mate) = &mut self.mate {
            mate.update(
                &mut scenes[self.scene].graph,
                self.ticks as f64 / self.source.tick_rate(),
            );
        }
        let graph = &scenes[self.scene].graph;
        let tick_hook = graph[graph.get_root()].try_get_script::<TickHook>()?;
        if self.end.is_some() || tick_hook.ticks == self.ticks {
            return None;
        }
        let is_first = self.ticks == self.entered_at;
        (self.ticks, self.debug_view) = (tick_hook.ticks, tick_hook.debug_view);
        if let Some(adventure) = &mut self.adventure {
            let task = adventure.task;
            self.has_news |= adventure.follow(graph, self.ticks as u32);
            self.tally = Some(adventure.tally());
            if let Some(mate) = self.mate.as_mut().filter(|_| task != adventure.task) {
                mate.make_for(adventure.task.target(graph));
            }
        } else {
            self.tally = self.tallies.follow(graph, is_first);
        }
        if is_first {
            self.tips = Tip::all_in(graph);
        }
        let player = self.tracer.character(graph);
        let time = self.ticks as f64 / self.source.tick_rate();
        let row = || self.tracer.row(graph, time).ok();
        self.recording
            .add_tick(player.map(Character::intent).unwrap_or_default(), row);
        let friend = self
            .friend()
            .and_then(|friend| Character::of(graph.try_get_node(friend).ok()?));
        for (index, player) in player.into_iter().chain(friend).enumerate() {
            let tip = self.tips.iter().find(|tip| tip.holds(graph, player.feet()));
            self.seats[index] = Seat {
                move_buttons: player.extra_buttons(self.has_lever),
                has_pad: tick_hook.has_pad[index],
                tip: tip.cloned(),
            };
        }
        if let Some(player) = player {
            // An endless track moves the whole level back now and then.
            let along = f64::from(player.feet().x) - player.total_shift().x;
            self.distance = self
                .distance
                .max((along - *self.start.get_or_insert(along)).abs());
        }

        let is_dead = player.is_some_and(|player| player.state() == MovementState::Dead);
        self.end = match self.source.replay() {
            Some(trial) => (self.ticks >= trial.ticks()).then_some(End::ReplayOver),
            None if self.tracer.is_goal_reached(graph) => Some(End::Goal),
            None => (is_dead && self.style == Some(Style::Runner)).then_some(End::RunnerDied),
        };
        self.end
    }

    /// Counted in ticks, so that a slow machine or a pause costs nothing.
    pub fn time(&self) -> Score {
        Score::Seconds((self.ticks as f64 / self.source.tick_rate() * 1e3).round() / 1e3)
    }

    pub fn score(&self) -> Score {
        match self.end {
            Some(End::RunnerDied) => Score::Metres(self.distance.floor()),
            _ => self.time(),
        }
    }

    pub fn readings(&self, scenes: &SceneContainer) -> Readings {
        let graph = &scenes[self.scene].graph;
        let player = self.tracer.character(graph).filter(|_| self.debug_view);
        Readings {
            time: self.time().to_string(),
            distance: Score::Metres(self.distance).to_string(),
            state: player
                .map(|player| describe(player, self.tracer.row(graph, 0.0).ok()))
                .unwrap_or_default(),
        }
    }

    pub fn save_recording(&self) -> Result<(), TrialError> {
        self.recording.save(self.end == Some(End::Goal))
    }
}

fn describe(player: &Character, row: Option<Row>) -> String {
    let state = row
        .as_ref()
        .map_or(player.state().into(), |row| row.state_name);
    let animation = row
        .and_then(|row| row.animation)
        .map_or(String::new(), |name| format!(" (plays {name})"));
    let (feet, velocity) = (player.feet(), player.velocity());
    let ground = player.ground_normal().map_or("none".into(), |normal| {
        format!("{:.0} degrees", normal.y.min(1.0).acos().to_degrees())
    });
    format!(
        "{state}{animation}\nfeet {:.2}, {:.2}, {:.2}\nspeed {:.1} across, {:.1} up\nground {ground}",
        feet.x,
        feet.y,
        feet.z,
        velocity.xz().norm(),
        velocity.y,
    )
}
