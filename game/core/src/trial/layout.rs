//! Where a trial's entries put things, in a scene and in a bare world alike.

use super::{format::RouteEntry, SolidEntry, TrialFile, Whole};
use crate::{
    math::{to_engine, Quat, Vec3},
    tolerance::ROUNDING,
    world::{PlatformSettings, Surface},
};
use nalgebra::Vector3;

/// The engine's trees panic on shapes whose centres differ by next to nothing.
fn or_zero(number: f64) -> f64 {
    if number.abs() < ROUNDING {
        0.0
    } else {
        number
    }
}

pub fn point(numbers: &[f64]) -> Vec3 {
    Vec3::from_array(std::array::from_fn(|axis| {
        numbers.get(axis).copied().map_or(0.0, or_zero)
    }))
}

impl TrialFile {
    /// The width and height of its character, in metres.
    pub fn character_size(&self) -> [f64; 2] {
        match self
            .character
            .as_ref()
            .and_then(|entry| entry.size.as_deref())
        {
            Some(size) => [size[0], size[1]],
            None if self.is_2d() => [0.8, 1.6],
            None => [0.7, 1.8],
        }
    }

    /// The turn of its character's body, which starts with its back to the camera.
    pub fn character_rotation(&self) -> Quat {
        let yaw = if self.is_2d() {
            0.0
        } else {
            self.camera_yaw + 180.0
        };
        Quat::from_rotation_y(yaw.to_radians())
    }
}

impl SolidEntry {
    pub fn rotation(&self) -> Quat {
        Quat::from_rotation_y(or_zero(self.yaw).to_radians())
            * Quat::from_rotation_x(or_zero(self.pitch).to_radians())
            * Quat::from_rotation_z(or_zero(self.tilt).to_radians())
    }

    pub fn surface(&self) -> Surface {
        let number = |value: Option<f64>| value.unwrap_or(0.0) as f32;
        let conveyor = to_engine(point(self.conveyor.as_deref().unwrap_or_default()));
        Surface::new(number(self.slip_time), conveyor, number(self.bounce))
    }

    pub fn half_size(&self) -> Option<Vector3<f32>> {
        self.size
            .as_deref()
            .map(|size| to_engine(point(size) * 0.5))
    }

    /// A mesh's triangles, each as its three corners.
    pub fn corners(&self) -> Option<Vec<[Vector3<f32>; 3]>> {
        let points = self.points.as_ref()?;
        let corner = |Whole(index)| to_engine(point(&points[index as usize]));
        let corners = |indices: &Vec<Whole>| [indices[0], indices[1], indices[2]].map(corner);
        Some(self.triangles.as_ref()?.iter().map(corners).collect())
    }

    pub fn waypoints(&self) -> Vec<Vector3<f32>> {
        let offsets = self.route.iter().flat_map(|route| &route.waypoints);
        offsets.map(|offset| to_engine(point(offset))).collect()
    }

    /// How it moves, given its [`Self::waypoints`].
    pub fn platform<'a>(&self, waypoints: &'a [Vector3<f32>]) -> PlatformSettings<'a> {
        let usual = PlatformSettings::USUAL;
        let given = |field: fn(&RouteEntry) -> Option<f64>, usual: f32| {
            self.route
                .as_ref()
                .and_then(field)
                .map_or(usual, |value| value as f32)
        };
        PlatformSettings {
            waypoints,
            speed: given(|route| route.speed, usual.speed),
            wait: given(|route| route.wait, usual.wait),
            easing: given(|route| route.easing, usual.easing),
            looped: usual.looped,
            spin: self.spin.map_or(0.0, or_zero) as f32,
            drift: to_engine(point(self.velocity.as_deref().unwrap_or_default())),
        }
    }
}
