use crate::{
    math::{Mat3, Pose, Vec3},
    tolerance::{FURTHEST_PLACE, ROUNDING},
};
use parry3d::bounding_volume::Aabb;

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub const EMPTY: Self = Self {
        min: Vec3::MAX,
        max: Vec3::MIN,
    };

    pub fn around(centre: Vec3, half: Vec3) -> Self {
        Self {
            min: centre - half,
            max: centre + half,
        }
    }

    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        let join = |bounds: Self, point| {
            bounds.union(&Self {
                min: point,
                max: point,
            })
        };
        points.into_iter().fold(Self::EMPTY, join)
    }

    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    pub fn half(&self) -> Vec3 {
        (self.max - self.min) * 0.5
    }

    pub fn union(&self, other: &Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    pub fn grown(&self, margin: f64) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    /// All that this box passes through as it moves by `travel`.
    pub fn swept(&self, travel: Vec3) -> Self {
        Self {
            min: self.min + travel.min(Vec3::ZERO),
            max: self.max + travel.max(Vec3::ZERO),
        }
    }

    #[inline]
    pub fn placed(&self, pose: &Pose) -> Self {
        let axes = Mat3::from_quat(pose.rotation);
        Self::around(
            axes * self.centre() + pose.translation,
            axes.abs() * self.half(),
        )
    }

    /// A box that holds this one, in the space of what is at `pose`.
    #[inline]
    pub fn seen_from(&self, pose: &Pose) -> Self {
        if pose.rotation.w == 1.0 {
            Self {
                min: self.min - pose.translation,
                max: self.max - pose.translation,
            }
        } else {
            self.placed(&pose.inverse())
        }
    }

    /// How far along a unit vector its lowest point is.
    pub fn lowest_along(&self, up: Vec3) -> f64 {
        Vec3::select(up.cmplt(Vec3::ZERO), self.max, self.min).dot(up)
    }

    /// It has no branch, as which side fails cannot be predicted.
    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        let apart = (self.min - other.max).max(other.min - self.max);
        apart.max(Vec3::splat(apart.z)).truncate().max_element() <= 0.0
    }

    #[inline]
    pub fn is_near(&self, point: Vec3, margin: f64) -> bool {
        self.meets(&Self::around(point, Vec3::splat(margin)))
    }

    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        self.min.cmple(other.min).all() && self.max.cmpge(other.max).all()
    }

    /// False for a box that is empty, not a number, or too far out for the engine's 32 bits.
    pub fn is_usable(&self) -> bool {
        Self::around(Vec3::ZERO, Vec3::splat(FURTHEST_PLACE)).contains(self)
            && self.min.cmple(self.max).all()
    }

    /// Rounding keeps order, so boxes that meet still meet as `Aabb`s.
    pub fn to_aabb(self) -> Aabb {
        Aabb::new(self.min.as_vec3(), self.max.as_vec3())
    }

    /// For a tree, whose build panics on centres that differ by next to nothing, but not by nothing.
    pub fn to_leaf(self) -> Aabb {
        self.grown(ROUNDING).to_aabb()
    }
}
