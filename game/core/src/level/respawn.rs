//! Where a body comes back after a death, and when.

use crate::{
    math::{from_engine, limited, stored_if_any, to_engine, Vec3},
    world::NodeId,
};
use nalgebra::Vector3;
use serde::{Deserialize, Serialize};

pub struct Respawn<'a> {
    pub settings: RespawnSettings,
    pub memory: &'a mut RespawnMemory,
}

/// The fields of a `Respawner`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default)]
pub struct RespawnSettings {
    pub fall_limit: f32,
    pub delay: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RespawnMemory {
    pub place: Option<Vector3<f32>>,
    pub(super) time_dead: f32,
    pub checkpoint: NodeId,
    pub shifts: ShiftsSeen,
    /// How far origin shifts have raised the level, in metres.
    pub rise: f64,
}

impl Default for RespawnSettings {
    fn default() -> Self {
        Self {
            fall_limit: -30.0,
            delay: 0.6,
        }
    }
}

impl RespawnSettings {
    pub fn lowest_height(self, memory: &RespawnMemory) -> f64 {
        limited(self.fall_limit, -1e5, 1e5) + memory.rise
    }
}

impl Respawn<'_> {
    pub(super) fn lowest_height(&self) -> f64 {
        self.settings.lowest_height(self.memory)
    }

    /// Counts a tick of death. Returns the place to come back to, once it is time.
    pub(super) fn lie(&mut self, dt: f64) -> Option<Vec3> {
        self.memory.time_dead += dt as f32;
        let is_time = f64::from(self.memory.time_dead) >= limited(self.settings.delay, 0.0, 60.0);
        self.memory.place.filter(|_| is_time).map(from_engine)
    }
}

/// The sum of the origin shifts that a remembered place has had. A new one is for a place that has
/// just been given, in the level as it is now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ShiftsSeen(#[serde(with = "stored_if_any")] Option<Vec3>);

impl ShiftsSeen {
    /// Moves `place` by what the `total` of the shifts has gained since the last call.
    pub fn move_along(&mut self, place: &mut Option<Vector3<f32>>, total: Vec3) {
        let before = self.0.replace(total).filter(|before| *before != total);
        if let Some((place, before)) = place.as_mut().zip(before) {
            *place += to_engine(total - before);
        }
    }
}
