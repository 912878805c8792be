//! Runs a pilot in the engine: fetches what it needs, and hands its input to the character.

use super::{errand::Errand, NavigationStatus};
use crate::{character::Character, level::Respawner, runtime::SceneState};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::{
    level::Workspace,
    math::limited,
    plan::{Course, Pilot, Run, Simulator, Status},
    rules::Intent,
};

/// A change of the character's settings is noticed within this many ticks.
const TICKS_BETWEEN_KEYS: u32 = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct Steering {
    pub status: NavigationStatus,
    trip: Option<Box<Trip>>,
    /// The number of its map.
    map: Option<u64>,
    ticks: u32,
}

#[derive(Clone, Debug)]
struct Trip {
    errand: Option<Errand>,
    pilot: Pilot,
    map_number: u64,
    /// The character's count of teleports.
    teleports: u32,
}

impl Steering {
    pub fn is_busy(&self) -> bool {
        self.trip.is_some()
    }

    pub fn tick(
        &mut self,
        errand: Option<Errand>,
        stop_distance: f32,
        maps_at_start: bool,
        (graph, handle, shared): (&mut Graph, Handle<Node>, &mut SceneState),
    ) {
        let intent = self.intent(
            errand,
            limited(stop_distance, 0.05, 100.0),
            maps_at_start,
            (graph, handle, shared),
        );
        let node = graph.try_get_node_mut(handle).ok();
        if let Some((intent, character)) = intent.zip(node.and_then(Character::of_mut)) {
            character.steered = Some(intent);
        }
    }

    /// None where the character is left to others.
    fn intent(
        &mut self,
        errand: Option<Errand>,
        within: f64,
        maps_at_start: bool,
        (graph, handle, shared): (&Graph, Handle<Node>, &mut SceneState),
    ) -> Option<Intent> {
        let node = graph.try_get_node(handle).ok()?;
        let character = Character::of(node).filter(|character| !character.is_paused)?;
        let (rules, motion) = (
            character.rules().filter(|rules| rules.mover.is_steered())?,
            &character.motion,
        );
        let SceneState {
            mirror,
            maps,
            work: Workspace {
                scratch, outcome, ..
            },
            dt,
            ..
        } = shared;
        let (world, clock, dt) = (&mirror.world, mirror.clock, *dt);
        if motion.is_inert()
            || self
                .trip
                .as_ref()
                .is_some_and(|trip| trip.teleports != character.teleports)
        {
            self.trip = None;
        }
        if motion.is_inert() || dt <= 0.0 {
            return None;
        }

        let fall_limit = node
            .try_get_script::<Respawner>()
            .map_or(f64::MIN, Respawner::lowest_height);
        self.ticks = self.ticks.wrapping_add(1);
        let is_key_due = self
            .ticks
            .wrapping_add(handle.index())
            .is_multiple_of(TICKS_BETWEEN_KEYS);
        let is_first_tick = self.map.is_none();
        maps.begin_tick(world, clock);
        let budget = maps.work_left();
        let kept = maps.get_or_make(
            self.map.filter(|_| !is_key_due),
            (rules, motion, fall_limit),
            || Course::in_play(world, rules, dt, clock, fall_limit),
        );
        self.map = Some(kept.number);
        if maps_at_start && is_first_tick {
            kept.shared.map_all_from(Run::new(motion.clone(), clock));
        }
        let course = kept.shared.course();

        let destination = errand.and_then(|errand| {
            errand.destination(graph, [world, &course.world], clock, rules, within)
        });
        let Some(destination) = destination else {
            self.status = if errand.is_some() {
                NavigationStatus::NoWay
            } else {
                NavigationStatus::Idle
            };
            let rest_of_jump = self.trip.as_mut().and_then(|trip| {
                trip.errand = None;
                trip.pilot.finish_jump(motion)
            });
            self.trip = self.trip.take().filter(|_| rest_of_jump.is_some());
            return rest_of_jump;
        };
        let trip = self.trip.get_or_insert_with(|| {
            Box::new(Trip {
                errand,
                pilot: Pilot::new(destination),
                map_number: kept.number,
                teleports: character.teleports,
            })
        });
        if std::mem::replace(&mut trip.map_number, kept.number) != kept.number {
            trip.pilot.forget_map();
        }
        match (std::mem::replace(&mut trip.errand, errand), errand) {
            // A game may send it to a moving place on every tick.
            (Some(Errand::Place(before)), Some(Errand::Place(now)))
                if before != now
                    && f64::from((before - now).norm()) < course.scale.cell
                    && trip.pilot.status() == Status::Moving =>
            {
                trip.pilot.follow(destination)
            }
            (before, now) if before != now => trip.pilot.set_out_for(destination),
            _ => trip.pilot.follow(destination),
        }

        let mut simulator = Simulator::new(world, rules, dt, course.floor, (scratch, outcome));
        simulator.may_push = true;
        let intent = trip
            .pilot
            .steer(&mut simulator, kept.shared.map(), motion, clock, budget);
        if let Some(request) = trip.pilot.take_request() {
            kept.shared.ask(request);
        }
        maps.spend(simulator.work);
        self.status = status_of(trip.pilot.status());
        Some(intent)
    }
}

fn status_of(status: Status) -> NavigationStatus {
    match status {
        Status::Planning => NavigationStatus::Planning,
        Status::Moving => NavigationStatus::Moving,
        Status::Arrived => NavigationStatus::Arrived,
        Status::NoWay => NavigationStatus::NoWay,
    }
}
