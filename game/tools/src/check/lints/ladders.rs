//! Ladders that cannot be climbed, or left at the top.

use crate::overlay::{obstacle, Obstacle};
use fyrox::scene::graph::Graph;
use surefoot::internal::{handle_of, Mirror};
use surefoot_core::{
    math::Vec3,
    motor::Scratch,
    rules::{LadderLine, Rules},
    world::Solid,
};

pub(super) struct Ladders {
    rules: Rules,
    scratch: Scratch,
    /// Of those that were judged already, so that a ladder of several pieces is judged once.
    tops: Vec<Vec3>,
}

impl Ladders {
    pub fn for_climber(rules: Rules) -> Self {
        Self {
            rules,
            scratch: Scratch::default(),
            tops: Vec::new(),
        }
    }

    pub fn fault(&mut self, graph: &Graph, mirror: &Mirror, solid: &Solid) -> Option<String> {
        if !solid.marks.ladder || solid.is_2d != self.rules.hull.is_2d {
            return None;
        }
        let (name, place) = (
            graph[handle_of(solid.body)].name(),
            solid.pose_at(0.0).translation,
        );
        let (rules, scratch) = (&self.rules, &mut self.scratch);
        let mut motor = rules.motor_at(&mirror.world, mirror.clock, scratch, place);
        motor.ignore_loose_bodies();
        let Some(ladder) = LadderLine::of(&mut motor, solid.collider) else {
            return Some(format!(
                "The ladder \"{name}\" lies too flat to climb. Turn it so that its own Y points up."
            ));
        };
        if self.tops.contains(&motor.tilt.to_world(ladder.top_column)) {
            return None;
        }
        self.tops.push(motor.tilt.to_world(ladder.top_column));
        let blocked = format!("The exit of the ladder \"{name}\" is blocked");
        Some(match obstacle(&mut motor, &ladder)? {
            Obstacle::NoRoom => format!(
                "{blocked}. There is no room to climb it. \
                 Move it clear of the wall and, in 3D, turn its +Z side outward."
            ),
            Obstacle::Ceiling(body) => format!(
                "{blocked} by \"{}\". \
                 To lead through a floor, it must reach that floor's top: make it longer.",
                graph[handle_of(body)].name()
            ),
            Obstacle::TooShort(shortfall) => format!(
                "The ladder \"{name}\" ends {shortfall:.2} m short of the floor above it, so its \
                 climber cannot step off. Make it that much longer."
            ),
            Obstacle::NoRoomAtTop => format!(
                "{blocked}. There is no room to stand at its top. Clear the space above the ledge."
            ),
        })
    }
}
