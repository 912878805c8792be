//! A game in progress, with the input that has led to it.

use crate::{
    level::{Effect, Flags, LevelEvent, Mechanism, Solo, Trigger},
    math::Vec3,
    plan::{map::PlaceId, simulator::Run},
    rules::Intent,
    world::NodeId,
};

/// Something that a player can set out to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// Go into the sensor of a trigger, and press its button if it has one.
    Enter {
        sensor: NodeId,
        owner: NodeId,
    },
    /// Stand at a place on a solid until that has crumbled for good.
    Tread {
        place: PlaceId,
        owner: NodeId,
    },
    Push {
        block: NodeId,
        way: Vec3,
    },
    /// Go to a place from which there is no way back.
    Go(PlaceId),
    /// Let every timer run out.
    Wait,
    /// The map has seen a death, but keeps no input for it.
    Die,
}

#[derive(Clone, Debug)]
pub struct Stage {
    pub solo: Solo,
    pub intents: Vec<Intent>,
    /// No input gives a [`Step::Die`].
    pub is_replayable: bool,
    pub(super) has_reached_goal: bool,
    pub(super) has_left: bool,
    /// The owners of the switches that it has worked, in order.
    pub switched: Vec<NodeId>,
    /// How often it has been sent elsewhere, by a teleporter or a death.
    pub(super) jumps: u32,
}

/// What a stage has done that may matter later.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Deeds {
    flags: Flags,
    /// Switches that are used up, switches whose time is running, and what crumbles for good.
    nodes: [Vec<NodeId>; 3],
    /// In decimetres.
    blocks: Vec<[i64; 3]>,
}

impl Stage {
    pub(super) fn new(solo: Solo) -> Self {
        Self {
            solo,
            intents: Vec::new(),
            is_replayable: true,
            has_reached_goal: false,
            has_left: false,
            switched: Vec::new(),
            jumps: 0,
        }
    }

    pub(super) fn tick(&mut self, intent: Intent) {
        self.jumps += u32::from(self.solo.requests.teleport.is_some());
        self.solo.step(&intent);
        self.intents.push(intent);
        for event in &self.solo.work.events {
            match event {
                LevelEvent::GoalReached(_) => self.has_reached_goal = true,
                LevelEvent::ExitReached(_) => self.has_left = true,
                LevelEvent::Switched(owner) => self.switched.push(*owner),
                _ => {}
            }
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.has_reached_goal || self.has_left
    }

    pub fn run(&self) -> Run {
        Run::new(self.solo.motion.clone(), self.solo.clock)
    }

    pub(super) fn idle_intent(&self) -> Intent {
        Intent::default().with_camera_yaw(self.intents.last().map_or(0.0, |last| last.camera_yaw))
    }

    pub(super) fn crumbles_for_good(&self, owner: NodeId) -> bool {
        let mut own = self.solo.level.mechanisms.on(owner).iter();
        own.any(|one| matches!(one, Mechanism::Crumbling { returns, .. } if *returns == 0.0))
    }

    pub(super) fn deeds(&self) -> Deeds {
        let state = &self.solo.state;
        let trodden = state.crumbling.iter().map(|(owner, _)| *owner);
        let mut nodes = [
            Vec::from_iter(state.used.iter().copied()),
            state.timers.iter().map(|timer| timer.switch).collect(),
            trodden
                .filter(|owner| self.crumbles_for_good(*owner))
                .collect(),
        ];
        nodes.iter_mut().for_each(|list| list.sort_unstable());
        let blocks = state
            .blocks
            .iter()
            .map(|(_, block)| rounded(block.centre, 0.1));
        Deeds {
            flags: state.flags.clone(),
            nodes,
            blocks: blocks.collect(),
        }
    }

    /// Each trigger that is there and would do something, with its sensor, in one order.
    pub(super) fn live_triggers(&self) -> Vec<(NodeId, &Trigger)> {
        let Solo {
            level,
            state,
            world,
            respawn,
            ..
        } = &self.solo;
        let is_live = |(sensor, trigger): &(NodeId, &Trigger)| {
            world.get(*sensor).is_some()
                && match &trigger.effect {
                    Effect::Switch(switch) => switch.work(trigger.owner, &mut state.clone()),
                    Effect::Checkpoint => {
                        respawn.is_some_and(|(_, memory)| memory.checkpoint != trigger.owner)
                    }
                    Effect::Collectible => false,
                    Effect::Goal | Effect::Teleporter(_) | Effect::Exit => true,
                }
        };
        let mut live: Vec<_> = level.triggers.iter().filter(is_live).collect();
        live.sort_by_key(|(sensor, _)| *sensor);
        live
    }
}

pub(super) fn rounded(point: Vec3, unit: f64) -> [i64; 3] {
    (point / unit).round().as_i64vec3().to_array()
}
