//! Runs a pilot in the engine: fetches what it needs, and hands its input to the character.

use super::{objective::Objective, orders::Orders, NavigationStatus};
use crate::{character::Character, level::Respawner, runtime::SceneState};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::{
    plan::{Circumstances, Company, Course, Destination, Errands, Pilot, Run, Simulator},
    rules::{Intent, Motion},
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

    /// None where the character is left to others.
    pub fn intent(
        &mut self,
        orders: &Orders,
        graph: &Graph,
        handle: Handle<Node>,
        shared: &mut SceneState,
    ) -> Option<Intent> {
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

        self.pilot().inspect(|pilot| pilot.prefetch());
        let is_check_due = self.count_tick(handle);
        let (maps, fall_limit) = (&mut shared.maps, fall_limit_of(node));
        maps.begin_tick(world, clock);
        let (budget, is_exact, mut next_search) =
            (maps.budget.grant(), maps.is_exact(), maps.next_search);
        let kept = maps.get_or_make(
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
            return self.let_go(objective.is_some(), motion);
        };

        let cell = course.scale.cell;
        let destination = self.head_for(orders, toward, (kept.number, teleports), (motion, cell));
        let trip = self.trip.as_mut()?;
        let preferences = orders.preferences(graph, world, clock, rules);
        if is_check_due || !preferences.has_only_moved(trip.pilot.preferences()) {
            trip.pilot.prefer(&preferences);
        }

        let buffers = (&mut shared.work.scratch, &mut shared.work.outcome);
        let mut simulator = Simulator::new(world, rules, dt, course.floor, buffers);
        simulator.may_push = true;
        let company = orders.avoids_others.then_some(Company {
            traffic: &shared.traffic,
            id: handle.index(),
        });
        let (pilot, map) = (&mut trip.pilot, kept.shared.map());
        let mut intent = pilot.steer_among(company, &mut simulator, map, (motion, clock), budget);
        let now = Circumstances {
            level: &shared.mirror.level,
            state: &shared.level_state,
            around: shared.mirror.surroundings(dt),
            map,
            motion,
            rules,
            is_player: character.is_player,
            fetches_keys: orders.fetches_keys,
            pushes_blocks: orders.pushes_blocks,
            is_exact,
        };
        self.status = NavigationStatus::of(self.errands.attend(
            pilot,
            (destination, &mut intent),
            now,
            &mut next_search,
        ));
        kept.shared.serve(&mut trip.pilot);
        maps.budget.spend(simulator.work);
        maps.next_search = next_search;
        let may_look =
            !rules.hull.is_2d && motion.mode.is_grounded() && !trip.pilot.is_in_manoeuvre();
        may_look
            .then(|| orders.facing(intent, graph, motion))
            .flatten()
            .or(Some(intent))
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
