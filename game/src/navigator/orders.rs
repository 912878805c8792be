//! What a navigator's fields ask of its pilot.

use super::objective::{solid_of, Objective};
use crate::{character::Character, scene::world_transform};
use fyrox::{
    core::{
        algebra::Vector2, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use strum_macros::{AsRefStr, EnumString, VariantNames};
use surefoot_core::{
    math::{horizontal, yaw_of, Vec3},
    plan::{self, Destination, Preferences, Zone},
    portable::sin_cos,
    rules::{Intent, Motion, Rules},
    world::{Clock, World},
};

/// How fast a [`Navigator`](crate::Navigator) goes over the ground. It runs up to a jump at any pace.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f171")]
#[non_exhaustive]
pub enum Pace {
    /// At the `walk_factor` of a `PlayerMovement`, or at half speed in 2D.
    Walk,
    /// At full stick.
    #[default]
    Run,
    /// With the sprint button held, which needs a [`Sprinter`](crate::Sprinter).
    Sprint,
}

/// The fields, made safe.
#[derive(Clone, Copy, Debug)]
pub(super) struct Orders<'a> {
    pub objective: Option<Objective>,
    pub within: f64,
    /// Zero where it may come as near as it likes.
    pub keep_distance: f64,
    pub flees: bool,
    pub faces: Handle<Node>,
    pub pace: Pace,
    pub may_jump: bool,
    pub avoids_others: bool,
    pub pushes_blocks: bool,
    pub fetches_keys: bool,
    pub maps_at_start: bool,
    /// Lists of boxes, each with its cost.
    pub boxes: [(&'a [Handle<Node>], f64); 2],
}

impl Orders<'_> {
    pub fn preferences(
        &self,
        graph: &Graph,
        world: &World,
        clock: Clock,
        rules: &Rules,
    ) -> Preferences {
        let mut zones = Vec::new();
        for (boxes, cost) in self.boxes {
            let solids = boxes
                .iter()
                .filter_map(|node| solid_of(graph, world, *node));
            zones.extend(solids.map(|solid| Zone {
                pose: solid.pose_at(clock.now),
                bounds: solid.shape.bounds().grown(rules.hull.radius),
                cost,
            }));
        }
        let pace = match self.pace {
            Pace::Walk => plan::Pace::Walk,
            Pace::Run => plan::Pace::Run,
            Pace::Sprint => plan::Pace::Sprint,
        };
        Preferences {
            pace,
            never_jumps: !self.may_jump,
            zones,
        }
    }

    /// Where a body at `feet` goes to keep its distance from `toward`. One that `was_retreating`
    /// comes back only once it has been left behind.
    pub fn at_a_distance(
        &self,
        toward: Destination,
        feet: Vec3,
        was_retreating: bool,
        cell: f64,
    ) -> Destination {
        let (Destination::Point { at, within }, true) =
            (toward, self.keep_distance > 0.0 || self.flees)
        else {
            return toward;
        };
        let (within, distance) = (
            within.max(self.keep_distance + 2.0 * cell),
            at.distance(feet),
        );
        if self.flees || distance < self.keep_distance || was_retreating && distance < within + cell
        {
            return Destination::Away {
                from: at,
                distance: self.keep_distance,
            };
        }
        Destination::Point { at, within }
    }

    /// The same move, with the view turned to the node that it faces.
    pub fn facing(&self, intent: Intent, graph: &Graph, motion: &Motion) -> Option<Intent> {
        let at = match Character::of(graph.try_get_node(self.faces).ok()?) {
            Some(character) => character.motion.feet,
            None => world_transform(graph, self.faces).translation,
        };
        let yaw = yaw_of(-horizontal(motion.tilt.to_own(at - motion.feet)).try_normalize()?);
        let (sin, cos) = sin_cos(f64::from(intent.camera_yaw).to_radians() - yaw);
        let [right, forward] = [intent.stick.x, intent.stick.y].map(f64::from);
        let mut turned = intent.with_camera_yaw(yaw.to_degrees() as f32);
        turned.stick =
            Vector2::new(right * cos - forward * sin, right * sin + forward * cos).cast();
        Some(turned)
    }
}
