//! Saving a scene's movement, going back to it, and playing ticks again: what rollback netcode asks for.

use crate::{
    character::{
        find_camera, intent_through, Character, CharacterEvent, EventKind, Moment, ShowsProgress,
    },
    input::Controls,
    level::Respawner,
    navigator::Navigator,
    runtime::{Flags, Maps, MovementPlugin, SceneState},
    scene::{handle_of, id_of},
    scripts::setups_on,
};
use fyrox::{
    core::{parking_lot::Mutex, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptContext,
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use surefoot_core::{
    level::{LevelState, RespawnMemory},
    portable::Digest,
    rules::Intent,
    world::{Clock, NodeId},
};

/// All that movement owns in a scene, between two ticks: each character with its moves and its
/// checkpoint, the platforms' time, and what has been reached and collected.
///
/// It is plain `serde` data, good for the scene and the version of Surefoot that it came from. The
/// plans of navigators are not written out with it: after one that was read back, they plan again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    time: [f64; 2],
    characters: Vec<(NodeId, Moment, Option<RespawnMemory>)>,
    level: LevelState,
    #[serde(skip)]
    plans: Option<Plans>,
}

/// The navigators and their maps. A copy shares what is large.
#[derive(Clone, Debug)]
struct Plans {
    /// A script cannot be shared between threads without a lock.
    navigators: Arc<Mutex<Vec<(NodeId, Navigator)>>>,
    maps: Maps,
}

/// A plan shows in what its character does next, and that is compared.
impl PartialEq for Plans {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Snapshot {
    /// A hash that is the same on every machine that has played the same ticks.
    pub fn checksum(&self) -> u64 {
        let characters = self.characters.iter();
        let characters: Vec<_> = characters
            .map(|(node, moment, memory)| (node, moment.comparable(), memory))
            .collect();
        let bytes = serde_json::to_vec(&(self.time, characters, &self.level));
        Digest::default().with(&bytes.unwrap_or_default()).value()
    }
}

/// A scene's movement, between two ticks. See `docs/rollback.md`.
#[derive(Debug)]
pub struct Timeline<'a> {
    graph: &'a mut Graph,
    shared: &'a mut SceneState,
    /// In the order in which the engine runs their scripts.
    characters: Vec<Handle<Node>>,
    events: Vec<CharacterEvent>,
    /// The first seat's, and what stands in for them.
    devices: (Controls, Option<Intent>),
}

impl<'a> Timeline<'a> {
    /// For the `on_update` of a script on the scene's root, which runs before any character's.
    /// There is none before the characters' first tick, or once one of them has played this one.
    pub fn of(ctx: &'a mut ScriptContext) -> Option<Self> {
        let plugin = ctx.plugins.of_type_mut::<MovementPlugin>()?;
        let devices = (plugin.seats.controls_of(0), plugin.overriding_intent);
        let shared = plugin
            .scenes
            .get_mut(ctx.scene_handle)
            .filter(|shared| !shared.is_within_tick(ctx.elapsed_time))?;
        Some(Self {
            devices,
            ..Self::new(&mut ctx.scene.graph, shared)?
        })
    }

    pub(crate) fn new(graph: &'a mut Graph, shared: &'a mut SceneState) -> Option<Self> {
        shared.take_in_flags(graph);
        shared.maps.is_in_lockstep = true;
        let colliders = shared.mirror.characters.colliders();
        let bodies = colliders
            .filter_map(|collider| Some(graph.try_get_node(handle_of(collider)).ok()?.parent()));
        let mut characters: Vec<_> = bodies
            .filter(|body| {
                graph
                    .try_get_node(*body)
                    .ok()
                    .and_then(Character::of)
                    .is_some()
            })
            .collect();
        characters.sort_unstable_by_key(|body| body.index());
        (!characters.is_empty()).then_some(Self {
            graph,
            shared,
            characters,
            events: Vec::new(),
            devices: Default::default(),
        })
    }

    /// What the player at this machine asks of a character in this tick, through that character's camera.
    pub fn local_intent(&mut self, character: Handle<Node>) -> Intent {
        let (graph, (controls, overriding)) = (&*self.graph, &self.devices);
        let mut by_devices = || {
            let node = graph.try_get_node(character).ok()?;
            let (setup, tilt) = (
                setups_on(graph, node).next()?,
                Character::of(node)?.motion.tilt,
            );
            let camera = find_camera(
                graph,
                character,
                setup.camera,
                &mut self.shared.first_camera,
            );
            Some(intent_through(graph, camera, controls, setup.is_2d, tilt))
        };
        overriding.or_else(&mut by_devices).unwrap_or_default()
    }

    /// Gives a character its input for the next tick, whether that is replayed or is the engine's.
    /// It locks the character's input, so that the devices no longer move it.
    pub fn set_intent(&mut self, character: Handle<Node>, intent: Intent) {
        if let Some(character) = self
            .graph
            .try_get_node_mut(character)
            .ok()
            .and_then(Character::of_mut)
        {
            character.set_input_locked(true);
            character.set_intent(intent);
        }
    }

    /// Holds the scene still from this tick on, or lets it go on, as netcode does while it waits
    /// for another machine. It is a pause in which the cursor stays captured.
    pub fn set_waiting(&mut self, is_waiting: bool) {
        self.shared.is_waiting = is_waiting;
        *self.graph.physics.enabled = !is_waiting;
        *self.graph.physics2d.enabled = !is_waiting;
    }

    /// Sets a [flag](Flags), for a rule of the game's own that is played again with the ticks.
    pub fn set_flag(&mut self, flag: &str, count: u32) {
        Flags::set(self.graph, flag, count);
        self.shared.take_in_flags(self.graph);
    }

    /// The state after the last tick.
    pub fn save(&self) -> Snapshot {
        let of_node = |handle: &Handle<Node>| {
            let node = &self.graph[*handle];
            let memory = node
                .try_get_script()
                .and_then(|own: &Respawner| own.memory.value);
            Some((id_of(*handle), Character::of(node)?.moment(), memory))
        };
        let Clock { before, now } = self.shared.mirror.clock;
        Snapshot {
            time: [before, now],
            characters: self.characters.iter().filter_map(of_node).collect(),
            level: self.shared.level_state.clone(),
            plans: self.plans(),
        }
    }

    fn plans(&self) -> Option<Plans> {
        let of_node = |node: &Handle<Node>| {
            Some((
                id_of(*node),
                self.graph[*node]
                    .try_get_script::<Navigator>()?
                    .in_mid_trip(),
            ))
        };
        let navigators = Vec::from_iter(self.characters.iter().filter_map(of_node));
        (!navigators.is_empty()).then(|| Plans {
            navigators: Arc::new(Mutex::new(navigators)),
            maps: self.shared.maps.clone(),
        })
    }

    fn restore_plans(&mut self, plans: &Plans) {
        self.shared.maps.clone_from(&plans.maps);
        for (node, saved) in plans.navigators.lock().iter() {
            let node = self.graph.try_get_node_mut(handle_of(*node)).ok();
            if let Some(own) = node.and_then(|node| node.try_get_script_mut()) {
                *own = saved.in_mid_trip();
            }
        }
    }

    /// Goes back to a saved state. No event is sent and no camera cuts. A character that has been
    /// added or removed since stays so.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        let [before, now] = snapshot.time;
        self.shared.mirror.clock = Clock { before, now };
        for (node, moment, memory) in &snapshot.characters {
            let handle = handle_of(*node);
            let Ok(node) = self.graph.try_get_node_mut(handle) else {
                continue;
            };
            if let Some(character) = Character::of_mut(node) {
                character.go_back_to(moment, handle, &mut self.shared.mirror);
            }
            if let Some(own) = node
                .try_get_script_mut::<Respawner>()
                .filter(|_| memory.is_some())
            {
                own.memory.value = *memory;
            }
        }
        snapshot
            .plans
            .iter()
            .for_each(|plans| self.restore_plans(plans));
        let undone = std::mem::replace(&mut self.shared.level_state, snapshot.level.clone());
        let mirror = &mut self.shared.mirror;
        mirror.level.show(&snapshot.level, &mut mirror.world);
        mirror.show_level(self.graph, &snapshot.level);
        Flags::publish(self.graph, &snapshot.level);
        let (before, now) = (&undone.progress, &snapshot.level.progress);
        let lost = before.iter().filter(|done| !now.contains(done));
        let gained = now.iter().filter(|done| !before.contains(done));
        let lost = lost.map(|[owner, _]| (*owner, None));
        for (owner, by) in lost.chain(gained.map(|[owner, by]| (*owner, Some(handle_of(*by))))) {
            ShowsProgress::in_play(self.graph, &mut self.shared.mirror, handle_of(owner), by);
        }
    }

    /// Plays one tick of every character, navigator, platform, hazard, checkpoint, collectible and goal, with no
    /// step of the engine. No message is sent, so nothing is heard twice; the characters' events
    /// are returned, for rules of the game's own. Nodes catch up in the engine's next tick.
    pub fn replay_tick(&mut self) -> &[CharacterEvent] {
        self.shared.mirror.clock = self.shared.mirror.clock.advanced(self.shared.dt);
        self.shared.advance_level(self.graph);
        self.events.clear();
        for &character in &self.characters {
            if Character::replay_tick(self.graph, character, self.shared).is_some() {
                let kinds = self.shared.work.outcome.events.iter().map(EventKind::of);
                self.events
                    .extend(kinds.map(|kind| CharacterEvent { character, kind }));
            }
        }
        Navigator::replay_tick(self.graph, &self.characters, self.shared);
        &self.events
    }
}
