//! Characters by the thousand, with no nodes.

use crate::{character::Character, runtime::MovementPlugin};
use fyrox::{core::algebra::Vector3, script::ScriptContext};
use std::num::NonZero;
use surefoot_core::{
    crowd::{step, Member},
    math::{from_engine, to_engine, Vec3},
    rules::{Intent, Motion, MovementState, Rules, Surroundings},
    world::NodeId,
};

/// Bodies that move as one character does, and are stepped on every core, with the same result on
/// any number of them. They meet the level and its characters. Nothing meets them, not even each
/// other, and they send no events. Drawing them is the game's.
#[derive(Clone, Debug)]
pub struct Crowd {
    rules: Rules,
    members: Vec<Member>,
    /// How many of those have been stood up.
    started: usize,
    threads: usize,
}

/// One body of a [`Crowd`], after its last tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CrowdMember {
    /// Its lowest point.
    pub feet: Vector3<f32>,
    /// The unit vector that it faces along.
    pub facing: Vector3<f32>,
    /// The unit vector from its feet to its head.
    pub up: Vector3<f32>,
    /// What it is doing.
    pub state: MovementState,
}

impl Crowd {
    /// An empty crowd with a character's shape, settings and moves. There is none before that
    /// character's first update.
    pub fn like(character: &Character) -> Option<Self> {
        let mut rules = character.rules()?.clone();
        rules.filter.own_body = NodeId::NONE;
        Some(Self {
            rules,
            members: Vec::new(),
            started: 0,
            threads: std::thread::available_parallelism().map_or(1, NonZero::get),
        })
    }

    /// Adds a body, and returns its index. A place that is not finite is the origin.
    pub fn add(&mut self, feet: Vector3<f32>) -> usize {
        let is_2d = self.rules.hull.is_2d;
        let feet = Some(from_engine(feet))
            .filter(|feet| feet.is_finite())
            .unwrap_or_default();
        let motion = if is_2d {
            Motion::at(feet.with_z(0.0), Vec3::X)
        } else {
            Motion::at(feet, Vec3::Z)
        };
        self.members.push(Member::new(motion));
        self.members.len() - 1
    }

    /// Keeps the bodies that `is_kept` is true of, in their order.
    pub fn retain(&mut self, mut is_kept: impl FnMut(usize) -> bool) {
        let (mut indices, started) = (0.., self.started);
        self.members.retain(|_| {
            let index = indices.next().unwrap_or_default();
            let stays = is_kept(index);
            self.started -= usize::from(!stays && index < started);
            stays
        });
    }

    /// As [`Character::set_intent`]. An index that it does not have is ignored.
    pub fn set_intent(&mut self, index: usize, intent: Intent) {
        if let Some(member) = self.members.get_mut(index) {
            member.intent = intent.following(member.intent);
        }
    }

    /// Each body, by its index.
    pub fn members(&self) -> impl ExactSizeIterator<Item = CrowdMember> + '_ {
        self.members
            .iter()
            .map(|Member { motion, .. }| CrowdMember {
                feet: to_engine(motion.feet),
                facing: to_engine(motion.tilt.to_world(motion.facing)),
                up: to_engine(motion.tilt.up()),
                state: motion.state(),
            })
    }

    /// Uses at most this many threads, in place of one for each core.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.clamp(1, 256);
    }

    /// Plays one tick, from the `on_update` of a script that comes after some character's.
    pub fn step(&mut self, ctx: &ScriptContext) {
        let plugin = ctx.plugins.of_type_ref::<MovementPlugin>();
        let shared = plugin.and_then(|plugin| plugin.scenes.get(ctx.scene_handle));
        let Some(shared) =
            shared.filter(|shared| shared.is_within_tick(ctx.elapsed_time) && shared.dt > 0.0)
        else {
            return;
        };
        let (world, clock) = (&shared.mirror.world, shared.mirror.clock);
        for member in &mut self.members[self.started..] {
            self.rules.stand_up(&mut member.motion, world, clock);
        }
        self.started = self.members.len();
        step(
            &mut self.members,
            &self.rules,
            Surroundings {
                world,
                clock,
                dt: shared.dt,
            },
            self.threads,
        );
    }
}
