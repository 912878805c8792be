use super::{idle, Build, Site, Space};
use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use surefoot::{
    trial::Simulation, Character, CharacterEvent, EventKind, FlagChanged, Intent, LevelEvent,
    MovementState,
};

/// Keeps the messages that a game's own script would get.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b0c7a9e2-61f4-4d38-9a55-0e8d2c47f1a3")]
struct Listener {
    #[visit(skip)]
    #[reflect(hidden)]
    events: Vec<CharacterEvent>,
    #[visit(skip)]
    #[reflect(hidden)]
    level_events: Vec<LevelEvent>,
    #[visit(skip)]
    #[reflect(hidden)]
    flags: Vec<(String, u32)>,
}

impl ScriptTrait for Listener {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let dispatcher = &mut ctx.message_dispatcher;
        dispatcher.subscribe_to::<CharacterEvent>(ctx.handle);
        dispatcher.subscribe_to::<LevelEvent>(ctx.handle);
        dispatcher.subscribe_to::<FlagChanged>(ctx.handle);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        self.events.extend(message.downcast_ref::<CharacterEvent>());
        self.level_events
            .extend(message.downcast_ref::<LevelEvent>());
        let changed = message.downcast_ref::<FlagChanged>();
        self.flags
            .extend(changed.map(|changed| (changed.flag.clone(), changed.count)));
        Ok(())
    }
}

/// A scene in the real engine, at 60 ticks a second.
pub struct Play {
    pub simulation: Simulation,
    pub player: Handle<Node>,
    space: Space,
    listener: Handle<Node>,
}

impl Play {
    pub(super) fn of(mut site: Site) -> Self {
        let listener = site.pivot("Listener");
        site.attach(listener, Listener::default());
        let mut simulation = Simulation::new();
        simulation.start(site.scene);
        Self {
            player: simulation.player(),
            simulation,
            space: site.space,
            listener,
        }
    }

    /// The same game in another engine, saved and loaded the engine's own way.
    pub fn reloaded(&mut self) -> Self {
        let simulation = Simulation::new();
        let scripts = &simulation
            .engine()
            .serialization_context
            .script_constructors;
        scripts.add::<Listener>("Listener");
        Self {
            simulation: super::reloaded(&mut self.simulation, simulation),
            ..*self
        }
    }

    pub fn step(&mut self, intent: Intent) {
        self.simulation.step(intent);
    }

    pub fn run(&mut self, intent: Intent, seconds: f32) {
        self.watch(intent, seconds, |_| ());
    }

    /// Runs, and calls `look` after each tick.
    pub fn watch<T>(
        &mut self,
        intent: Intent,
        seconds: f32,
        mut look: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let ticks = (f64::from(seconds) * self.simulation.tick_rate()).round() as usize;
        let tick = |_| {
            self.step(intent);
            look(self)
        };
        (0..ticks).map(tick).collect()
    }

    /// After half a second with no input.
    pub fn settled(mut self) -> Self {
        self.run(idle(), 0.5);
        self.events();
        self
    }

    /// Where the scene graph has the player's feet.
    #[track_caller]
    pub fn feet(&self) -> Vector3<f32> {
        let feet = self.simulation.row().unwrap().feet;
        Vector3::from_fn(|axis, _| feet.get(axis).map_or(0.0, |part| *part as f32))
    }

    pub fn state(&self) -> MovementState {
        self.simulation.character().unwrap().state()
    }

    pub fn character(&mut self) -> &mut Character {
        self.character_on(self.player)
    }

    pub fn character_on(&mut self, node: Handle<Node>) -> &mut Character {
        Character::of_mut(self.node(node)).unwrap()
    }

    /// A node's place under its parent. The engine's global one lags a tick behind a body's move.
    pub fn position(&mut self, node: Handle<Node>) -> Vector3<f32> {
        **self.node(node).local_transform().position()
    }

    /// The player's events since the last call.
    pub fn events(&mut self) -> Vec<EventKind> {
        let events = std::mem::take(&mut self.script::<Listener>(self.listener).events);
        let own = events.iter().filter(|event| event.character == self.player);
        own.map(|event| event.kind).collect()
    }

    pub fn count(&mut self, kind: EventKind) -> usize {
        self.events().iter().filter(|seen| **seen == kind).count()
    }

    pub fn flag_changes(&mut self) -> Vec<(String, u32)> {
        std::mem::take(&mut self.script::<Listener>(self.listener).flags)
    }

    pub fn level_events(&mut self) -> Vec<LevelEvent> {
        std::mem::take(&mut self.script::<Listener>(self.listener).level_events)
    }

    /// The player stands still on something at this height.
    #[track_caller]
    pub fn assert_stands_at(&self, height: f32) {
        let feet = self.feet();
        assert_eq!(self.state(), MovementState::Grounded, "at {feet:?}");
        super::assert_rests_at(feet.y, height);
    }

    /// The player rests against a face at this X, having come from -X.
    #[track_caller]
    pub fn assert_stopped_by(&self, face: f32) {
        super::assert_rests_at(-self.feet().x, self.space.half_width() - face);
    }
}

impl Build for Play {
    fn graph(&mut self) -> &mut Graph {
        &mut self.simulation.scene_mut().graph
    }

    fn space(&self) -> Space {
        self.space
    }
}
