//! One attempt at a level: its scene, its clock, its end and its recording.

use super::{
    company::{Company, Mate},
    dust::Dust,
    recording::{Outputs, Recording},
    sound::set_volume,
    source::{Loaded, Source},
    tally::Tally,
    tick_hook::TickHook,
    tips::Tip,
    ui::Readings,
    Score, Settings,
};
use fyrox::{
    core::pool::Handle,
    plugin::PluginContext,
    scene::{node::Node, Scene, SceneContainer},
};
use surefoot::{
    find_player,
    moves::MoveButton,
    trial::{Row, Tracer, TrialError},
    Character, DropShadow, MovementState, PlayerMovement, RunnerJump,
};

/// How the player moves, which decides the hints and what counts as a score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Style {
    ThirdPerson,
    SideOn,
    Runner,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum End {
    Goal,
    RunnerDied,
    ReplayOver,
}

#[derive(Debug)]
pub(super) struct Run {
    pub source: Source,
    pub scene: Handle<Scene>,
    pub style: Option<Style>,
    /// Of the player's moves.
    pub move_buttons: Vec<MoveButton>,
    pub debug_view: bool,
    pub tally: Option<Tally>,
    pub mate: Option<Mate>,
    tips: Vec<Tip>,
    /// The index of the one that the player is at.
    tip: Option<usize>,
    tracer: Tracer,
    ticks: usize,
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
        set_volume(&mut scene, settings.volume);
        *scene.enabled = false;
        let graph = &mut scene.graph;
        let root = graph.get_root();
        graph[root].add_script(TickHook {
            replay: source.replay().cloned(),
            ..TickHook::default()
        });
        if let Some(player) = find_player(graph) {
            let dust = Dust::add_to(graph, player);
            let has_shadow = graph
                .linear_iter()
                .any(|node| node.has_script::<DropShadow>());
            if settings.drop_shadow && !has_shadow {
                graph[dust].add_script(DropShadow::default());
            }
        }
        Self {
            tracer: Tracer::of(graph),
            style: find_player(graph).map(|player| style_of(&graph[player])),
            mate: source.level().and_then(|_| Mate::join(company, graph)),
            scene: scenes.add(scene),
            source,
            move_buttons: Vec::new(),
            debug_view: false,
            tally: None,
            tips: Vec::new(),
            tip: None,
            ticks: 0,
            start: None,
            distance: 0.0,
            end: None,
            recording: Recording::new(outputs, recorder),
        }
    }

    pub fn has_started(&self) -> bool {
        self.ticks > 0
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
        let is_first = !self.has_started();
        (self.ticks, self.debug_view) = (tick_hook.ticks, tick_hook.debug_view);
        // Counting reads every node, so a level that starts with none is spared it.
        if is_first || self.tally.is_some() {
            self.tally = Tally::of(graph);
        }
        if is_first {
            self.tips = Tip::all_in(graph);
        }
        let player = self.tracer.character(graph);
        let time = self.ticks as f64 / self.source.tick_rate();
        let row = || self.tracer.row(graph, time).ok();
        self.recording
            .add_tick(player.map(Character::intent).unwrap_or_default(), row);
        if let Some(player) = player {
            self.tip = self.tips.iter().position(|tip| tip.holds(player.feet()));
            self.move_buttons.clear();
            for button in player.moves().flat_map(|info| info.buttons) {
                if button.is_extra()
                    && self
                        .move_buttons
                        .iter()
                        .all(|known| known.name != button.name)
                {
                    self.move_buttons.push(*button);
                }
            }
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

    pub fn tip(&self) -> Option<&Tip> {
        self.tips.get(self.tip?)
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

fn style_of(player: &Node) -> Style {
    if player.has_script::<PlayerMovement>() {
        Style::ThirdPerson
    } else if player.has_script::<RunnerJump>() {
        Style::Runner
    } else {
        Style::SideOn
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
