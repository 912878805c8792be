//! Runs a pilot in the engine: fetches what it needs, and hands its input to the character.

use super::{objective::Objective, orders::Orders, NavigationStatus};
use crate::{character::Character, level::Respawner, runtime::SceneState, scene::Mirror};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::{
    level::LevelState,
    plan::{Circumstances, Course, Destination, Errands, Pilot, Run, SharedMap},
    rules::{Intent, Motion, Rules},
    world::NodeId,
};

/// A change of the character's settings, or a box that has moved, is noticed within this many ticks.
const TICKS_BETWEEN_CHECKS: u32 = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct Steering {
    pub status: NavigationStatus,
    trip: Option<Box<Trip>>,
    errands: Errands,
    /// The number of its map.
    map: Option<u64>,
    ticks: u32,
}

#[derive(Clone, Debug)]
struct Trip {
    objective: Option<Objective>,
    /// That was another in the tick before.
    has_just_changed: bool,
    is_retreating: bool,
    pilot: Pilot,
    map_number: u64,
    /// The character's count of teleports.
    teleports: u32,
}

/// What a navigator steers by in one tick.
pub(super) struct Heading<'a> {
    pub orders: Orders<'a>,
    pub character: &'a Character,
    pub rules: &'a Rules,
    /// The index of its map among the scene's.
    pub map: usize,
    /// Where its orders take it, errands aside.
    destination: Destination,
}

/// What its errands need to know of the scene.
#[derive(Clone, Copy)]
pub(super) struct Level<'a> {
    pub mirror: &'a Mirror,
    pub state: &'a LevelState,
    pub dt: f64,
    pub is_exact: bool,
}

pub(super) fn fall_limit_of(node: &Node) -> f64 {
    node.try_get_script::<Respawner>()
        .map_or(f64::MIN, Respawner::lowest_height)
}

impl Trip {
    fn new(
        objective: Option<Objective>,
        toward: Destination,
        map_number: u64,
        teleports: u32,
    ) -> Self {
        Self {
            objective,
            has_just_changed: false,
            is_retreating: false,
            pilot: Pilot::new(toward),
            map_number,
            teleports,
        }
    }

    /// Tells the pilot whether this is a new trip, or the same one to a place that has moved.
    fn head_for(&mut self, objective: Option<Objective>, destination: Destination, cell: f64) {
        let before = std::mem::replace(&mut self.objective, objective);
        let is_retreating = matches!(destination, Destination::Away { .. });
        let is_new_place = matches!(
            (before, objective),
            (Some(Objective::Place(_)), Some(Objective::Place(_)))
        ) && before != objective;
        // A game may send it to a moving place on every tick.
        let is_same = before == objective || is_new_place && self.has_just_changed;
        self.has_just_changed = before != objective;
        if std::mem::replace(&mut self.is_retreating, is_retreating) == is_retreating && is_same {
            self.pilot.follow(destination);
        } else if is_new_place {
            self.pilot.send_to(destination, cell);
        } else {
            self.pilot.set_out_for(destination);
        }
    }
}

impl Steering {
    pub fn pilot(&self) -> Option<&Pilot> {
        Some(&self.trip.as_ref()?.pilot)
    }

    pub fn switch_in_hand(&self) -> Option<NodeId> {
        self.errands.switch_in_hand()
    }

    /// For one that has been given a [`Heading`] in this tick.
    pub fn pilot_mut(&mut self) -> &mut Pilot {
        &mut self
            .trip
            .as_mut()
            .expect("a heading comes with a trip")
            .pilot
    }

    /// Tells its pilot where to go. With nowhere, it may still have the `rest_of_jump` to give.
    pub fn prepare<'a>(
        &mut self,
        orders: Orders<'a>,
        (graph, handle): (&'a Graph, Handle<Node>),
        shared: &mut SceneState,
        rest_of_jump: &mut Option<Intent>,
    ) -> Option<Heading<'a>> {
        let node = graph.try_get_node(handle).ok()?;
        let character = Character::of(node).filter(|character| !character.is_paused)?;
        let rules = character.rules().filter(|rules| rules.mover.is_steered())?;
        let (motion, teleports) = (&character.motion, character.teleports);
        let (world, clock, dt) = (&shared.mirror.world, shared.mirror.clock, shared.dt);
        self.trip
            .take_if(|trip| motion.is_inert() || trip.teleports != teleports);
        if motion.is_inert() || dt <= 0.0 {
            return None;
        }

        let is_check_due = self.count_tick(handle);
        let (maps, fall_limit) = (&mut shared.maps, fall_limit_of(node));
        maps.begin_tick(world, clock);
        let (map, kept) = maps.get_or_make(
            self.map.filter(|_| !is_check_due),
            (rules, motion, fall_limit),
            || Course::in_play(world, rules, dt, clock, fall_limit),
        );
        if self.map.replace(kept.number).is_none() && orders.maps_at_start {
            kept.shared.map_all_from(Run::new(motion.clone(), clock));
        }
        let (course, objective) = (kept.shared.course(), orders.objective);
        let toward = objective.and_then(|objective| {
            objective.destination(graph, [world, &course.world], clock, rules, orders.within)
        });
        let Some(toward) = toward else {
            *rest_of_jump = self.let_go(objective.is_some(), motion);
            return None;
        };

        let cell = course.scale.cell;
        let destination = self.head_for(&orders, toward, (kept.number, teleports), (motion, cell));
        let (pilot, preferences) = (
            self.pilot_mut(),
            orders.preferences(graph, world, clock, rules),
        );
        if is_check_due || !preferences.has_only_moved(pilot.preferences()) {
            pilot.prefer(&preferences);
        }
        Some(Heading {
            orders,
            character,
            rules,
            map,
            destination,
        })
    }

    /// Sees to its errands and its map, once its pilot has given an `intent`.
    pub fn finish(
        &mut self,
        heading: &Heading,
        mut intent: Intent,
        level: Level,
        map: &mut SharedMap,
        next_search: &mut f64,
    ) -> Intent {
        let Some(Trip { pilot, .. }) = self.trip.as_deref_mut() else {
            return intent;
        };
        let now = Circumstances {
            level: &level.mirror.level,
            state: level.state,
            around: level.mirror.surroundings(level.dt),
            map: map.map(),
            motion: &heading.character.motion,
            rules: heading.rules,
            is_player: heading.character.is_player,
            fetches_keys: heading.orders.fetches_keys,
            pushes_blocks: heading.orders.pushes_blocks,
            is_exact: level.is_exact,
        };
        let errand = (heading.destination, &mut intent);
        self.status = NavigationStatus::of(self.errands.attend(pilot, errand, now, next_search));
        map.serve(pilot);
        intent
    }

    /// The same input, turned to the node that it faces if it is free to.
    pub fn facing(&self, heading: &Heading, intent: Intent, graph: &Graph) -> Intent {
        let motion = &heading.character.motion;
        let may_look = heading.orders.faces.is_some()
            && !heading.rules.hull.is_2d
            && motion.mode.is_grounded()
            && !self.pilot().is_some_and(Pilot::is_in_manoeuvre);
        let turned = may_look.then(|| heading.orders.facing(intent, graph, motion));
        turned.flatten().unwrap_or(intent)
    }

    /// Returns whether it is this navigator's turn to look for changes.
    fn count_tick(&mut self, handle: Handle<Node>) -> bool {
        self.ticks = self.ticks.wrapping_add(1);
        let ticks = self.ticks.wrapping_add(handle.index());
        ticks.is_multiple_of(TICKS_BETWEEN_CHECKS)
    }

    /// Begins a trip, or turns the one that it is on. Returns where its orders take it, errands aside.
    fn head_for(
        &mut self,
        orders: &Orders,
        toward: Destination,
        (map_number, teleports): (u64, u32),
        (motion, cell): (&Motion, f64),
    ) -> Destination {
        let objective = orders.objective;
        let new_trip = || Box::new(Trip::new(objective, toward, map_number, teleports));
        let trip = self.trip.get_or_insert_with(new_trip);
        if std::mem::replace(&mut trip.map_number, map_number) != map_number {
            trip.pilot.forget_map();
        }
        let destination = orders.at_a_distance(toward, motion.feet, trip.is_retreating, cell);
        if trip.objective != objective && !trip.has_just_changed {
            self.errands = Errands::default();
        }
        let next = self.errands.detour().unwrap_or(destination);
        trip.head_for(objective, next, cell);
        destination
    }

    /// The rest of a jump that has begun, if there is one.
    fn let_go(&mut self, has_lost_target: bool, motion: &Motion) -> Option<Intent> {
        self.status = if has_lost_target {
            NavigationStatus::NoWay
        } else {
            NavigationStatus::Idle
        };
        self.errands = Errands::default();
        let mut trip = self.trip.take()?;
        let intent = trip.pilot.finish_jump(motion)?;
        trip.objective = None;
        self.trip = Some(trip);
        Some(intent)
    }
}
