//! A game in progress, with the input that has led to it.

use super::{
    gains::Gains,
    game::{GameNode, Passage, QuestScene},
};
use crate::{
    geometry::Bounds,
    level::{Action, Effect, Flags, LevelEvent, LevelState, Mechanism, Solo, Trigger},
    math::{from_engine, Vec3},
    plan::simulator::Run,
    rules::{Intent, Motion, Rules},
    world::{Mobility, NodeId, Solid, Timing},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

/// A platform that has been stopped is told apart at this many points of its round.
pub(super) const PHASES: u8 = 4;
/// Blocks that are within this of each other, in metres, are at one place.
pub(super) const BLOCK_GRID: f64 = 0.25;

/// Something that a player can set out to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Go into the sensor of a trigger, and press its button if it has one.
    Enter {
        sensor: NodeId,
        owner: NodeId,
    },
    /// Fetch gains that cost nothing, each as its sensor and its owner.
    Gather(Vec<[NodeId; 2]>),
    /// Stand at a point of a solid that then crumbles for good.
    Tread {
        at: Vec3,
        owner: NodeId,
    },
    /// Push a block some metres, or until it falls or goes no further.
    Push {
        block: NodeId,
        way: Vec3,
        distance: f64,
    },
    /// Go to a point, and be there when all that is running has run out.
    Go(Vec3),
    /// The same, but it is always played, as the time may not do.
    Race(Vec3),
    /// Get onto a platform that is on its way to stay somewhere, and ride it there.
    Board(NodeId),
    /// Let what slides come to rest, or else let every timer run out.
    Wait,
    Die,
    /// Have stopped a platform at another point of its round. It cannot be played.
    Halt {
        platform: NodeId,
        phase: u8,
    },
}

#[derive(Clone, Debug)]
pub struct GameStage {
    pub(super) game: Rc<[QuestScene]>,
    pub scene: usize,
    pub solo: Solo,
    /// The other scenes that it has been in, as it left them.
    left: BTreeMap<usize, LevelState>,
    /// The exit that it takes before its next tick.
    pub(super) passage: Option<Passage>,
    pub intents: Vec<Intent>,
    /// Its body is put where the map has a way to, so no input leads to it.
    pub(super) is_imagined: bool,
    pub(super) has_reached_goal: bool,
    /// By an exit that leads to none of the game's scenes.
    pub(super) has_left: bool,
    /// The switches that it has worked.
    pub switched: BTreeSet<GameNode>,
    /// What locks have taken of each flag.
    spent: Flags,
    /// How often it has been sent elsewhere, by a teleporter, an exit or a death.
    pub(super) jumps: u32,
}

/// What a stage has done that may have lost it something.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Commitments {
    pub flags: Flags,
    spent: Flags,
    /// Switches that are used up, switches whose time is running, and what crumbles for good.
    nodes: [BTreeSet<GameNode>; 3],
    /// Each platform that has been stopped away from its start, with its phase.
    halted: BTreeMap<GameNode, u8>,
}

/// All that a stage has done that may matter later.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Deeds {
    pub scene: usize,
    pub commitments: Commitments,
    /// How far each gain has been raised, and the pickups that this has used up.
    pub gains: Flags,
    pickups: BTreeSet<GameNode>,
    /// Those that have been moved.
    pub blocks: BTreeMap<GameNode, [i64; 3]>,
    pub respawn: Option<[i64; 3]>,
}

impl Deeds {
    pub fn has_gains_of(&self, other: &Self) -> bool {
        let mut theirs = other.gains.iter();
        theirs.all(|(flag, count)| self.gains.count(flag) >= count)
            && self.pickups.is_superset(&other.pickups)
    }

    pub fn count_of_gains(&self) -> u64 {
        self.gains.iter().map(|(_, count)| u64::from(count)).sum()
    }

    /// Higher for a stage that is likely to be further on.
    pub fn progress(&self) -> u64 {
        let others = self
            .commitments
            .flags
            .iter()
            .map(|(_, count)| u64::from(count));
        self.count_of_gains() + others.sum::<u64>()
    }
}

impl GameStage {
    /// At the start of the first scene.
    pub(super) fn new(game: Rc<[QuestScene]>) -> Self {
        Self {
            solo: game[0].solo.clone(),
            game,
            scene: 0,
            left: BTreeMap::new(),
            passage: None,
            intents: Vec::new(),
            is_imagined: false,
            has_reached_goal: false,
            has_left: false,
            switched: BTreeSet::new(),
            spent: Flags::default(),
            jumps: 0,
        }
    }

    pub(super) fn imagined(&self) -> Self {
        Self {
            is_imagined: true,
            intents: Vec::new(),
            ..self.clone()
        }
    }

    /// Plays the input of another stage of the same game, up to the first tick that `is_last`.
    pub fn retraced(&self, mut is_last: impl FnMut(&Self) -> bool) -> Self {
        let mut stage = Self::new(self.game.clone());
        self.intents.iter().find(|intent| {
            stage.tick(**intent);
            is_last(&stage)
        });
        stage
    }

    pub(super) fn tick(&mut self, intent: Intent) {
        if let Some(passage) = self.passage.take() {
            self.cross(passage);
        }
        self.jumps += u32::from(self.solo.requests.teleport.is_some());
        self.solo.step(&intent);
        self.intents.push(intent);
        for index in 0..self.solo.work.events.len() {
            match self.solo.work.events[index] {
                LevelEvent::GoalReached(_) => self.has_reached_goal = true,
                LevelEvent::ExitReached(owner) => {
                    self.passage = self.game[self.scene].exits.get(&owner).copied();
                    self.has_left = self.passage.is_none();
                    self.jumps += 1;
                }
                LevelEvent::Switched(owner) => self.note_switched(owner),
                _ => {}
            }
        }
        // A block that holds a plate down sends no event.
        let (scene, timers) = (self.scene, self.solo.state.timers.iter());
        self.switched.extend(timers.map(|timer| GameNode {
            scene,
            node: timer.switch,
        }));
    }

    pub(super) fn note_switched(&mut self, owner: NodeId) {
        self.switched.insert(self.node(owner));
        let switch = self.solo.level.switches().find(|(own, _)| *own == owner);
        if let Some(price) = switch.and_then(|(_, switch)| switch.spends.as_ref()) {
            self.spent.set(price, self.spent.count(price) + 1);
        }
    }

    fn cross(&mut self, Passage { scene, entrance }: Passage) {
        self.left.insert(self.scene, self.solo.state.left_behind());
        let mut state = self.left.remove(&scene).unwrap_or_default();
        state.flags = std::mem::take(&mut self.solo.state.flags);
        (self.scene, self.solo) = (scene, self.game[scene].entered(entrance, state));
    }

    /// Of the scene that it is in, or of one that it has left.
    pub(super) fn state_of(&mut self, scene: usize) -> &mut LevelState {
        self.left.get_mut(&scene).unwrap_or(&mut self.solo.state)
    }

    pub fn node(&self, node: NodeId) -> GameNode {
        GameNode {
            scene: self.scene,
            node,
        }
    }

    pub fn feet(&self) -> Vec3 {
        self.solo.motion.feet
    }

    /// How far a flag has been raised, whatever has been spent of it.
    pub(super) fn raised(&self, flag: &str) -> u32 {
        let count = self.solo.state.flags.count(flag);
        count.saturating_add(self.spent.count(flag))
    }

    pub(super) fn is_over(&self) -> bool {
        self.has_reached_goal || self.has_left
    }

    pub(super) fn run(&self) -> Run {
        Run::new(self.solo.motion.clone(), self.solo.clock)
    }

    pub(super) fn idle_intent(&self) -> Intent {
        Intent::default().with_camera_yaw(self.intents.last().map_or(0.0, |last| last.camera_yaw))
    }

    /// An owner's colliders, whether they are there or not.
    pub(super) fn solids_of(&self, owner: NodeId) -> impl Iterator<Item = &Solid> {
        let (world, colliders) = (
            &self.solo.world,
            self.solo.level.mechanisms.colliders_of(owner),
        );
        colliders.filter_map(|id| world.get(id).or(world.absent(id)))
    }

    /// Round all that flags, time or a push can change.
    pub(super) fn changeable_bounds(&self) -> Vec<Bounds> {
        let owners = self.solo.level.mechanisms.owners();
        let solids = owners.flat_map(|owner| self.solids_of(owner));
        solids.map(Solid::envelope).collect()
    }

    pub(super) fn stands_on(&self, owner: NodeId) -> bool {
        let (ground, mechanisms) = (self.solo.motion.mode.carrier(), &self.solo.level.mechanisms);
        ground.is_some_and(|ground| mechanisms.owners_of(ground).contains(&owner))
    }

    /// Whether the body may be put at the end of a trip, as nothing on the way could come of playing it.
    pub(super) fn may_skip_trips(&self) -> bool {
        let mut owners = self.solo.level.mechanisms.owners();
        self.is_imagined && !owners.any(|owner| lasting_delay(&self.solo, owner).is_some())
    }

    /// The seconds until the last timer runs out or the last floor is gone for good, if any is under way.
    pub(super) fn time_left(&self) -> Option<f64> {
        let Solo { level, state, .. } = &self.solo;
        let is_held_by_block = |owner: NodeId, seconds_left: f64| {
            let mut sensors = self.solo.motion.triggers.iter();
            let is_own = |trigger: &Trigger| trigger.owner == owner;
            !sensors.any(|sensor| level.triggers.of(*sensor).iter().any(is_own))
                && self.solo.level.switches().any(|(own, plate)| {
                    own == owner && plate.action == Action::Hold && plate.seconds == seconds_left
                })
        };
        let timers = state.timers.iter();
        let timers = timers.filter(|timer| !is_held_by_block(timer.switch, timer.seconds_left));
        let floors = state.crumbling.iter().filter_map(|(owner, seconds)| {
            Some(lasting_delay(&self.solo, *owner)? - seconds).filter(|left| *left > 0.0)
        });
        let timers = timers.map(|timer| timer.seconds_left.max(0.0));
        timers.chain(floors).reduce(f64::max)
    }

    pub(super) fn sliding(&self) -> impl Iterator<Item = (NodeId, f64)> + '_ {
        self.solo.state.sliding(self.solo.clock.now)
    }

    /// Whether the level stays as it is if the player does nothing.
    pub(super) fn is_calm(&self) -> bool {
        self.time_left().is_none() && self.sliding().next().is_none()
    }

    pub(super) fn deeds(&self, gains: &Gains) -> Deeds {
        let mut deeds = Deeds {
            scene: self.scene,
            ..Deeds::default()
        };
        for (flag, _) in self.solo.state.flags.iter().chain(self.spent.iter()) {
            if gains.is_gain(flag) {
                deeds.gains.set(flag, self.raised(flag));
            } else {
                let count = self.solo.state.flags.count(flag);
                deeds.commitments.flags.set(flag, count);
            }
        }
        deeds.commitments.spent.clone_from(&self.spent);
        let place = self.solo.respawn.and_then(|(_, memory)| memory.place);
        deeds.respawn = place.map(|place| rounded(from_engine(place), 0.5));
        let others = self.left.iter().map(|(scene, state)| (*scene, state));
        for (scene, state) in others.chain([(self.scene, &self.solo.state)]) {
            deeds.note_scene(scene, &self.game[scene].solo, state, gains);
        }
        deeds
    }

    /// Each trigger that is there and would do something, with its sensor, in one order.
    pub(super) fn live_triggers(&self) -> Vec<(NodeId, &Trigger)> {
        let solo = &self.solo;
        let is_live = |(sensor, trigger): &(NodeId, &Trigger)| {
            solo.world.get(*sensor).is_some()
                && match &trigger.effect {
                    Effect::Switch(switch) => switch.would_work(trigger.owner, &solo.state),
                    Effect::Checkpoint => {
                        (solo.respawn).is_some_and(|(_, memory)| memory.checkpoint != trigger.owner)
                    }
                    Effect::Collectible => false,
                    Effect::Goal | Effect::Teleporter(_) | Effect::Exit => true,
                }
        };
        let mut live: Vec<_> = solo.level.triggers.iter().filter(is_live).collect();
        live.sort_by_key(|(sensor, _)| *sensor);
        live
    }
}

impl Deeds {
    /// `first` is the scene as it starts.
    fn note_scene(&mut self, scene: usize, first: &Solo, state: &LevelState, gains: &Gains) {
        let named = |node: NodeId| GameNode { scene, node };
        let [used, timed, crumbled] = &mut self.commitments.nodes;
        for (owner, switch) in first
            .level
            .switches()
            .filter(|(owner, _)| state.used.contains(owner))
        {
            if gains.is_gain(&switch.flag) {
                self.pickups.insert(named(owner));
            } else {
                used.insert(named(owner));
            }
        }
        timed.extend(state.timers.iter().map(|timer| named(timer.switch)));
        let trodden = state.crumbling.iter().map(|(owner, _)| *owner);
        crumbled
            .extend((trodden.filter(|owner| lasting_delay(first, *owner).is_some())).map(named));
        let moved = moved_blocks(first, state);
        self.blocks
            .extend(moved.map(|(owner, centre)| (named(owner), rounded(centre, BLOCK_GRID))));
        for (owner, timing) in &state.timings {
            let phase = phase_of(first, *owner, timing).filter(|phase| *phase != 0);
            let halted = phase.map(|phase| (named(*owner), phase));
            self.commitments.halted.extend(halted);
        }
    }
}

/// Each block that is not where it is in `first`, with its centre. All that have left the level are at one place.
pub(super) fn moved_blocks<'a>(
    first: &'a Solo,
    state: &'a LevelState,
) -> impl Iterator<Item = (NodeId, Vec3)> + 'a {
    state.blocks.iter().filter_map(|(owner, block)| {
        let start = first
            .state
            .block(*owner)
            .map_or(Vec3::ZERO, |own| own.centre);
        let centre = if block.is_lost() {
            Vec3::splat(1e5)
        } else {
            block.centre
        };
        (centre.distance(start) > 0.02).then_some((*owner, centre))
    })
}

/// The seconds for which an owner bears a body, if it then crumbles for good.
pub(super) fn lasting_delay(solo: &Solo, owner: NodeId) -> Option<f64> {
    (solo.level.mechanisms.on(owner).iter()).find_map(|mechanism| match *mechanism {
        Mechanism::Crumbling { delay, returns } => (returns == 0.0).then_some(delay),
        _ => None,
    })
}

/// The seconds of a platform's round while it runs.
pub(super) fn round_of(solo: &Solo, owner: NodeId) -> Option<f64> {
    let mut colliders = solo.level.mechanisms.colliders_of(owner);
    colliders.find_map(|id| match &solo.world.get(id)?.mobility {
        Mobility::OnPath(path) => {
            let mut running = (**path).clone();
            running.timing = None;
            Some(running.repeat_time()).filter(|round| *round > 0.0)
        }
        _ => None,
    })
}

/// None for a platform that has not been stopped.
pub(super) fn phase_of(solo: &Solo, owner: NodeId, timing: &Timing) -> Option<u8> {
    let round = round_of(solo, owner).filter(|_| timing.rate == 0.0)?;
    Some(((timing.seconds / round).fract() * f64::from(PHASES)).round() as u8 % PHASES)
}

pub(super) fn rounded(point: Vec3, unit: f64) -> [i64; 3] {
    (point / unit).round().as_i64vec3().to_array()
}

pub(super) fn stick_toward(rules: &Rules, motion: &Motion, way: Vec3) -> Intent {
    let own = motion.tilt.to_own(way);
    let forward = if rules.hull.is_2d { 0.0 } else { -own.z };
    Intent::moving(own.x as f32, forward as f32)
}
