//! The adventure's guards and townsfolk. Each is a copy of the hero with a `Navigator` and a tag, and
//! is given its colour and its mind as play starts.

use crate::company::dress;
use fyrox::{
    core::{color::Color, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    rand::{rngs::StdRng, Rng, SeedableRng},
    scene::graph::Graph,
    script::{ScriptContext, ScriptTrait},
};
use surefoot::{
    find_player, Character, CharacterSounds, MovementState, NavigationMap, NavigationStatus,
    Navigator, Pace, WallClimber,
};

const GUARD_TINT: Color = Color::opaque(185, 195, 230);
const TINTS: [Color; 3] = [
    Color::opaque(255, 235, 190),
    Color::opaque(205, 235, 225),
    Color::opaque(230, 205, 240),
];
/// In metres: a guard sees this far ahead, keeps track this far, and catches this near, which is
/// a little more than a navigator keeps from whom it follows.
const SIGHT: f32 = 5.0;
const MEMORY: f32 = 8.0;
const REACH: f32 = 1.8;
/// How far over or under its own feet it notices anyone, in metres.
const EYE_LEVEL: f32 = 1.0;
/// A stroll is to a place that a run would reach in so many seconds.
const STROLL: f32 = 2.5;
/// A townsperson stands still for a player who is this near, in metres.
const EARSHOT: f32 = 3.0;

pub fn bring_to_life(graph: &mut Graph) {
    let folk = graph
        .pair_iter()
        .filter(|(_, node)| node.has_script::<Navigator>());
    for (number, body) in Vec::from_iter(folk.map(|(body, _)| body))
        .into_iter()
        .enumerate()
    {
        let node = &mut graph[body];
        let tint = match node.tag() {
            "sentry" => GUARD_TINT,
            "guard" => {
                node.add_script(Guard::default());
                GUARD_TINT
            }
            "townsfolk" => {
                node.add_script(Wanderer {
                    strolls: (number as u64) << 32,
                    rest: 0.0,
                });
                TINTS[number % TINTS.len()]
            }
            _ => continue,
        };
        if let Some(sounds) = node.try_get_script_mut::<CharacterSounds>() {
            *sounds = CharacterSounds::default();
        }
        if let Some(navigator) = node.try_get_script_mut::<Navigator>() {
            *navigator.pushes_blocks = false;
        }
        if let Some(character) = Character::of_mut(node) {
            character.set_move_forbidden(WallClimber::NAME, true);
        }
        for part in Vec::from_iter(graph.traverse_handle_iter(body)) {
            dress(graph, part, tint, false);
        }
    }
}

/// Leaves its patrol to chase a player whom it sees, and sends one that it catches back to the checkpoint.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9c1d7a40-52be-4f0b-8a6e-3d47c0b5e931")]
#[visit(optional)]
struct Guard {
    is_chasing: bool,
}

impl Guard {
    fn watch(&mut self, ctx: &mut ScriptContext) -> Option<()> {
        let graph = &mut ctx.scene.graph;
        let player = find_player(graph)?;
        let (own, hero) = (
            Character::of(&graph[ctx.handle])?,
            Character::of(&graph[player])?,
        );
        let offset = hero.feet() - own.feet();
        let (distance, is_level) = (offset.xz().norm(), offset.y.abs() < EYE_LEVEL);
        let is_seen = is_level && distance < SIGHT && offset.dot(&own.facing()) > 0.0;
        let is_chasing = hero.state() != MovementState::Dead
            && (is_seen || self.is_chasing && distance < MEMORY);
        if is_chasing && is_level && distance < REACH {
            Character::of_mut(&mut graph[player])?.kill();
        }
        if std::mem::replace(&mut self.is_chasing, is_chasing) != is_chasing {
            let navigator = graph[ctx.handle].try_get_script_mut::<Navigator>()?;
            *navigator.pace = if is_chasing { Pace::Run } else { Pace::Walk };
            match is_chasing {
                true => navigator.follow(player),
                false => navigator.stop(),
            }
        }
        Some(())
    }
}

impl ScriptTrait for Guard {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.watch(ctx);
        Ok(())
    }
}

/// Strolls to a place that the map says it can reach, rests, and strolls on.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9c1d7a40-52be-4f0b-8a6e-3d47c0b5e932")]
#[visit(optional)]
struct Wanderer {
    /// It seeds the next, so that a play is the same each time.
    strolls: u64,
    /// In seconds.
    rest: f32,
}

impl Wanderer {
    fn wander(&mut self, ctx: &mut ScriptContext) -> Option<()> {
        let graph = &mut ctx.scene.graph;
        let feet = |node| Some(Character::of(graph.try_get_node(node).ok()?)?.feet());
        let (own, hero) = (feet(ctx.handle)?, feet(find_player(graph)?)?);
        let navigator = graph[ctx.handle].try_get_script_mut::<Navigator>()?;
        if (hero - own).norm() < EARSHOT {
            navigator.stop();
            return None;
        } else if matches!(
            navigator.status(),
            NavigationStatus::Moving | NavigationStatus::Planning
        ) {
            return None;
        }
        self.rest -= ctx.dt;
        (self.rest <= 0.0).then_some(())?;
        let body = ctx.handle;
        let mut random = StdRng::seed_from_u64(self.strolls);
        let place = NavigationMap::of(ctx, body)?.random_place(STROLL, random.gen());
        (self.strolls, self.rest) = (self.strolls + 1, random.gen_range(1.0..4.0));
        let navigator = ctx.scene.graph[body].try_get_script_mut::<Navigator>()?;
        navigator.go_to(place?);
        Some(())
    }
}

impl ScriptTrait for Wanderer {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.wander(ctx);
        Ok(())
    }
}
