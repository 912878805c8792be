//! Where a trial's entries put things, in a scene and in a bare world alike.

use super::{entries::RouteEntry, SolidEntry, TrialFile, Whole};
use crate::{
    math::{to_engine, Quat, Vec3},
    portable::turn_about,
    rules::up_against,
    tilt::Tilt,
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

/// A new scene's, in metres a second squared.
const GRAVITY: f64 = 9.81;

impl TrialFile {
    /// The scene's, in metres a second squared.
    pub fn scene_gravity(&self) -> Vector3<f32> {
        let up = self
            .up
            .as_deref()
            .map_or(Vec3::Y, |up| point(up).normalize_or(Vec3::Y));
        to_engine(up * -GRAVITY + 0.0)
    }

    /// That of its character, by the field that it starts deepest in, or else by `up`.
    pub fn tilt_at_start(&self) -> Tilt {
        let feet = self
            .character
            .as_ref()
            .map_or(Vec3::ZERO, |entry| point(&entry.feet));
        self.tilt_at(feet)
    }

    /// The same for any character that starts at `feet`.
    pub fn tilt_at(&self, feet: Vec3) -> Tilt {
        let offsets = self
            .gravity
            .iter()
            .map(|field| (feet - point(&field.at)) / field.radius);
        let deepest = offsets
            .filter(|offset| offset.length() <= 1.0)
            .min_by(|a, b| a.length().total_cmp(&b.length()));
        Tilt::toward(
            deepest
                .and_then(Vec3::try_normalize)
                .unwrap_or(up_against(self.scene_gravity())),
        )
    }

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
        self.tilt_at_start().rotation() * turn_about(Vec3::Y, yaw.to_radians())
    }
}

impl SolidEntry {
    pub fn rotation(&self) -> Quat {
        turn_about(Vec3::Y, or_zero(self.yaw).to_radians())
            * turn_about(Vec3::X, or_zero(self.pitch).to_radians())
            * turn_about(Vec3::Z, or_zero(self.tilt).to_radians())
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

    /// How it moves, given its [`Self::waypoints`]. It spins about the up of its `file`.
    pub fn platform<'a>(
        &self,
        waypoints: &'a [Vector3<f32>],
        file: &TrialFile,
    ) -> PlatformSettings<'a> {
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
            spin_axis: to_engine(up_against(file.scene_gravity())),
            drift: to_engine(point(self.velocity.as_deref().unwrap_or_default())),
        }
    }
}
