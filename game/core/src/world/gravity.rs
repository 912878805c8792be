//! Colliders that say which way is up inside them.

use super::{query::FilterKey, Filter, Solid, World};
use crate::{
    geometry::{Convex, Shape},
    math::{Pose, Vec3},
    tilt::Tilt,
};

/// A gravity field, at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    /// It pulls to its centre.
    Ball { centre: Vec3, radius: f64 },
    /// It pulls along its own -Y.
    Box { pose: Pose, half: Vec3 },
}

impl Field {
    /// Any shape but a ball counts as the box round it.
    pub fn of(solid: &Solid, pose: Pose) -> Self {
        let bounds = solid.shape.bounds();
        let radius = match &solid.shape {
            Shape::Convex(Convex::Rod {
                ends: [from, to],
                radius,
            }) if from == to => *radius,
            Shape::Convex(Convex::Polygon(rod))
                if rod.corners().windows(2).all(|pair| pair[0] == pair[1]) =>
            {
                rod.radius()
            }
            _ => 0.0,
        };
        let centre = pose.transform_point(bounds.centre());
        if radius > 0.0 {
            return Self::Ball { centre, radius };
        }
        let half = bounds.half();
        Self::Box {
            pose: Pose::from_parts(centre, pose.rotation),
            half: if solid.is_2d { half.with_z(1.0) } else { half },
        }
    }

    /// None at a ball's very centre.
    pub fn up_at(&self, point: Vec3) -> Option<Vec3> {
        match self {
            Self::Ball { centre, .. } => (point - *centre).try_normalize(),
            Self::Box { pose, .. } => Some(pose.rotation * Vec3::Y),
        }
    }

    /// None outside it. The lowest wins: the smallest box, and else the ball that the point is deepest in.
    fn rank_at(&self, point: Vec3) -> Option<f64> {
        match self {
            Self::Ball { centre, radius } => {
                Some(point.distance(*centre) / radius).filter(|share| *share <= 1.0)
            }
            Self::Box { pose, half } => {
                let is_inside = pose.inverse_transform_point(point).abs().cmple(*half).all();
                is_inside.then(|| -half.element_product().recip())
            }
        }
    }
}

impl World {
    #[inline]
    pub fn has_fields(&self) -> bool {
        !self.fields.is_empty()
    }

    pub(super) fn note_field(&mut self, slot: u32, is_field: bool) {
        match (self.fields.binary_search(&slot), is_field) {
            (Err(place), true) => self.fields.insert(place, slot),
            (Ok(place), false) => drop(self.fields.remove(place)),
            _ => {}
        }
    }

    /// Those that pull a body, each where `pose_of` has it.
    pub fn fields<'a>(
        &'a self,
        filter: &'a Filter,
        pose_of: impl Fn(&Solid) -> Pose + 'a,
    ) -> impl Iterator<Item = Field> + 'a {
        let solids = self.fields.iter().map(|slot| self.at(*slot));
        solids
            .filter(|solid| filter.meets(&FilterKey::of(solid)))
            .map(move |solid| Field::of(solid, pose_of(solid)))
    }

    /// The one of those that holds a point.
    pub fn field_at(
        &self,
        point: Vec3,
        filter: &Filter,
        pose_of: impl Fn(&Solid) -> Pose,
    ) -> Option<Field> {
        let ranked = self
            .fields(filter, pose_of)
            .filter_map(|field| Some((field.rank_at(point)?, field)));
        Some(ranked.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    /// That of a body which is put at a point, where `up` is the scene's.
    pub fn tilt_at(&self, point: Vec3, up: Vec3, filter: &Filter, time: f64) -> Tilt {
        let field = self.field_at(point, filter, |solid| solid.pose_at(time));
        Tilt::toward(field.and_then(|field| field.up_at(point)).unwrap_or(up))
    }
}
