//! Where each ladder takes the player.

use fyrox::core::algebra::Vector3;
use surefoot_core::{
    math::{to_engine, Vec3},
    motor::Scratch,
    rules::{LadderLine, Rules},
    world::{Clock, World},
};

/// The way up one ladder, by the places of the climber's feet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LadderGuide {
    /// Level with the ladder's foot.
    pub bottom: Vector3<f32>,
    /// Where the climb ends: level with the exit or, with none, where the climber stops.
    pub top: Vector3<f32>,
    /// The horizontal unit vector from the ladder to its climber. It is zero in 2D.
    pub side: Vector3<f32>,
    /// Where the climber stands after stepping off the top, if there is anything to step onto.
    pub exit: Option<Vector3<f32>>,
}

pub(super) fn all(world: &World, rules: &Rules) -> Vec<LadderGuide> {
    let mut scratch = Scratch::default();
    let ladders = world
        .solids()
        .filter(|solid| solid.marks.ladder && solid.groups.meets(rules.filter.sensor_groups));
    let guides = ladders.filter_map(|solid| {
        let mut motor = rules.motor(world, Clock::default(), &mut scratch, Vec3::ZERO);
        motor.feet = LadderLine::of(&mut motor, solid.collider)?.top_column;
        // From up there, every piece of a ladder gives the topmost, which stands for them all.
        let ladder = LadderLine::of(&mut motor, solid.collider)?;
        if ladder.collider != solid.collider {
            return None;
        }
        let exit = ladder.exit(&mut motor, Vec3::X);
        let top = exit.map_or(
            (ladder.top - 0.5 * motor.hull.height).max(ladder.bottom),
            |exit| exit.y,
        );
        Some(LadderGuide {
            bottom: to_engine(ladder.column_at(ladder.bottom)),
            top: to_engine(ladder.column_at(top)),
            side: to_engine(ladder.front),
            exit: exit.map(to_engine),
        })
    });
    guides.collect()
}
