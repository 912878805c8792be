//! Characters by the thousand, with no nodes.

use crate::{
    character::Character,
    navigator::{agents_of, NavigationStatus},
    runtime::MovementPlugin,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    script::ScriptContext,
};
use std::num::NonZero;
use surefoot_core::{
    avoidance::Agent,
    crowd::{step, Guide, Member},
    math::{from_engine, to_engine, Vec3},
    plan::{Destination, Pilot},
    rules::{Intent, Motion, MovementState, Rules, Surroundings},
    world::NodeId,
};

/// A member has arrived within this many metres.
const STOP_DISTANCE: f64 = 0.25;

/// Bodies that move as one character does, and are stepped on every core, with the same result on
/// any number of them. They meet the level and its characters. Nothing meets them, but those that are
/// sent somewhere steer round each other. They send no events. Drawing them is the game's.
#[derive(Clone, Debug)]
pub struct Crowd {
    rules: Rules,
    members: Vec<Member>,
    /// How many of those have been stood up.
    started: usize,
    threads: usize,
    /// From the first step in which one is sent somewhere.
    guide: Option<Guide>,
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
    /// How it is getting on, if it has been sent somewhere.
    pub status: NavigationStatus,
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
            guide: None,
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

    /// As [`Character::set_intent`]. It ends any trip. An index that it does not have is ignored.
    pub fn set_intent(&mut self, index: usize, intent: Intent) {
        if let Some(member) = self.members.get_mut(index) {
            member.intent = intent.following(member.intent);
            member.pilot = None;
        }
    }

    /// Sends a body to a place, as [`Navigator::go_to`](crate::Navigator::go_to) does. An index that it
    /// does not have is ignored, and a place that is not finite stops the body.
    pub fn go_to(&mut self, index: usize, place: Vector3<f32>) {
        if !place.iter().all(|part| part.abs() < 1e7) {
            return self.set_intent(index, Intent::default());
        }
        let at = from_engine(place);
        let at = if self.rules.hull.is_2d {
            at.with_z(0.0)
        } else {
            at
        };
        let destination = Destination::Point {
            at,
            within: STOP_DISTANCE,
        };
        if let Some(member) = self.members.get_mut(index) {
            member
                .pilot
                .get_or_insert_with(|| Box::new(Pilot::new(destination)))
                .send_to(destination, self.rules.hull.height);
        }
    }

    /// Each body, by its index.
    pub fn members(&self) -> impl ExactSizeIterator<Item = CrowdMember> + '_ {
        self.members
            .iter()
            .map(|Member { motion, pilot, .. }| CrowdMember {
                status: pilot.as_ref().map_or(NavigationStatus::Idle, |pilot| {
                    NavigationStatus::of(pilot.status())
                }),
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
        let around = Surroundings {
            world,
            clock,
            dt: shared.dt,
        };
        if self.members.iter().any(|member| member.pilot.is_some()) {
            let characters = agents_of(&ctx.scene.graph, shared, (Handle::NONE, None));
            // No character sees a member, so none would make way for one.
            let others = characters.map(|agent| Agent {
                signal: Default::default(),
                ..agent
            });
            let guide = self
                .guide
                .get_or_insert_with(|| Guide::new(&self.rules, around));
            guide.is_exact = shared.maps.is_exact();
            guide.prepare(&mut self.members, &self.rules, around, others, self.threads);
        }
        step(
            &mut self.members,
            &self.rules,
            around,
            self.guide.as_mut(),
            self.threads,
        );
    }
}
