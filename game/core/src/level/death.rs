//! What kills a body.

use crate::{
    rules::{Motion, Rules},
    world::World,
};

/// Whether a body has ended its tick in a hazard, or below `fall_limit`.
#[inline]
pub fn is_deadly(rules: &Rules, motion: &Motion, world: &World, fall_limit: f64) -> bool {
    let mut sensors = motion.triggers.iter().filter_map(|id| world.get(*id));
    sensors.any(|sensor| sensor.marks.hazard) || rules.height_of(motion) < fall_limit
}
