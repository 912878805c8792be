//! Questions to a character's map.

use super::steering::fall_limit_of;
use crate::{character::Character, runtime::SceneState};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
    script::ScriptContext,
};
use surefoot_core::{
    math::{from_engine, limited, to_engine, Vec3},
    plan::{Course, PlaceId, Run, SharedMap},
};

/// The map of all that one character can reach, which its [`Navigator`](crate::Navigator) uses too.
/// It knows nothing of a navigator's `may_jump` or its boxes.
#[derive(Debug)]
pub struct NavigationMap<'a> {
    shared: &'a SharedMap,
    feet: Vec3,
}

impl<'a> NavigationMap<'a> {
    /// The first call maps the whole level, and holds the game up as loading does. There is no map
    /// before the character's first update, or for one that the stick does not steer.
    pub fn of(ctx: &'a mut ScriptContext, character: Handle<Node>) -> Option<Self> {
        let node = ctx.scene.graph.try_get_node(character).ok()?;
        let (character, fall_limit) = (Character::of(node)?, fall_limit_of(node));
        let rules = character.rules().filter(|rules| rules.mover.is_steered())?;
        let scene = SceneState::existing(&mut ctx.plugins, ctx.scene_handle)
            .filter(|scene| scene.dt > 0.0)?;
        let (world, clock, dt, motion) = (
            &scene.mirror.world,
            scene.mirror.clock,
            scene.dt,
            &character.motion,
        );
        scene.maps.begin_tick(world, clock);
        let (_, kept) = scene
            .maps
            .get_or_make(None, (rules, motion, fall_limit), || {
                Course::in_play(world, rules, dt, clock, fall_limit)
            });
        if !kept.shared.map().is_whole || kept.shared.map().size()[0] == 0 {
            kept.shared.map_all_from(Run::new(motion.clone(), clock));
        }
        Some(Self {
            shared: &kept.shared,
            feet: motion.feet,
        })
    }

    /// The point of mapped, fixed ground that is nearest to `point`.
    pub fn nearest_place(&self, point: Vector3<f32>) -> Option<Vector3<f32>> {
        let point = Some(from_engine(point)).filter(|point| point.is_finite())?;
        Some(to_engine(self.shared.map().ground_nearest_to(point)?.1))
    }

    /// Whether the character can get from where it is to the ground at `point`.
    pub fn has_way_to(&self, point: Vector3<f32>) -> bool {
        self.seconds_to(point).is_some()
    }

    /// About how long that takes at a run, with more for hard jumps and waits. None where there is no way.
    pub fn seconds_to(&self, point: Vector3<f32>) -> Option<f32> {
        let (map, course, point) = (self.shared.map(), self.shared.course(), from_engine(point));
        let (end, ground) = map.ground_nearest_to(point)?;
        let offset = point - ground;
        let rise = offset.dot(map.place(end).up());
        let is_there = (offset - map.place(end).up() * rise).length() < 1.5 * course.scale.cell
            && (-course.scale.cell..2.0 * course.rules.hull.height).contains(&rise);
        let mut reached = map.costs_from(self.start().filter(|_| is_there)?);
        let (_, seconds) = reached.find(|(place, _)| *place == end)?;
        let straight = self.feet.distance(point) / course.rules.mover.top_speed().max(0.01);
        Some(seconds.max(straight as f32))
    }

    /// A place that the character can reach in about `seconds` or less. `random` is any number from 0
    /// to 1, which the game draws, so that a replay gets the same place.
    pub fn random_place(&self, seconds: f32, random: f32) -> Option<Vector3<f32>> {
        let (map, cell) = (self.shared.map(), self.shared.course().scale.cell);
        map.ground_within(self.start()?, seconds, cell, limited(random, 0.0, 1.0))
            .map(to_engine)
    }

    fn start(&self) -> Option<PlaceId> {
        Some(self.shared.map().ground_nearest_to(self.feet)?.0)
    }
}
