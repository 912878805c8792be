//! Asking what is in a direction, without moving.

use super::Motor;
use crate::{
    geometry::{Bounds, Hull, Separation},
    math::Vec3,
    tolerance::{CAST_MARGIN, HIGHEST_LIFT, NO_DISTANCE, ONE_WAY_TOP, RAY_RADIUS, SKIN},
    world::PartId,
};

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub part: PartId,
    /// Zero where the cast starts inside.
    pub distance: f64,
    pub point: Vec3,
    pub normal: Vec3,
}

impl Motor<'_> {
    /// The first thing that `hull`, with its feet at `from`, touches within `reach`.
    pub fn cast(&mut self, hull: Hull, from: Vec3, direction: Vec3, reach: f64) -> Option<Hit> {
        let region = hull
            .bounds(from)
            .swept(direction * reach)
            .grown(CAST_MARGIN);
        self.cover(&region);
        let (mut first, mut is_on_face): (Option<Hit>, _) = (None, false);
        for part in self
            .scratch
            .nearby
            .solid
            .iter()
            .filter(|part| part.bounds.meets(&region))
        {
            let reach = first.map_or(reach, |hit| reach.min(hit.distance + 2.0 * NO_DISTANCE));
            let Some((
                distance,
                Separation {
                    point,
                    normal,
                    on_face,
                    ..
                },
            )) = hull.cast(from, direction, reach, &part.shape)
            else {
                continue;
            };
            // A face wins a tie with the edge of its neighbour.
            let is_first = first.is_none_or(|hit| {
                distance
                    <= hit.distance
                        + match (on_face, is_on_face) {
                            (true, false) => 2.0 * NO_DISTANCE,
                            (false, true) => -2.0 * NO_DISTANCE,
                            _ => 0.0,
                        }
            });
            if is_first && (!part.marks.one_way || normal.y >= ONE_WAY_TOP && distance > 0.0) {
                is_on_face = on_face;
                first = Some(Hit {
                    part: part.id,
                    distance,
                    point,
                    normal,
                });
            }
        }
        first
    }

    /// Lists, in one query, all that rays within `region` will need.
    pub fn look_in(&mut self, region: &Bounds) {
        self.covered = region.grown(2.0 * (RAY_RADIUS + CAST_MARGIN));
        self.fill();
    }

    pub fn ray(&mut self, origin: Vec3, direction: Vec3, reach: f64) -> Option<Hit> {
        let tip = Hull::round(RAY_RADIUS, self.hull.is_2d);
        self.cast(tip, origin - Vec3::Y * RAY_RADIUS, direction, reach)
    }

    /// Whether the body could go straight from one place to another.
    pub fn is_path_clear(&mut self, from: Vec3, to: Vec3) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        length == 0.0 || self.cast(self.hull, from, direction, length).is_none()
    }

    /// The nearest climbable surface within `reach` of a point.
    pub fn nearest_climbable(&mut self, point: Vec3, reach: f64) -> Option<Hit> {
        let tip = Hull::round(RAY_RADIUS, self.hull.is_2d);
        let region = tip.bounds(point).grown(reach);
        self.cover(&region);
        let parts = self
            .scratch
            .nearby
            .solid
            .iter()
            .filter(|part| part.marks.climbable && part.bounds.meets(&region));
        let hits = parts.map(|part| {
            let near = tip.separation(point, &part.shape);
            Hit {
                part: part.id,
                distance: near.distance,
                point: near.point,
                normal: near.normal,
            }
        });
        hits.filter(|near| near.distance < reach)
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Whether the body, once it has gone level toward `column`, could go down by `travel` and not land.
    pub fn can_descend(&mut self, column: Vec3, travel: Vec3) -> bool {
        self.what_if(self.feet, |motor| {
            motor.move_level(column - motor.feet);
            motor.is_path_clear(motor.feet, motor.feet + travel)
                && motor.ground_here().is_none()
                && motor.fly(travel).ground.is_none()
        })
    }

    /// A walkable point is not enough: the body may come to rest on something steep beside it.
    pub fn would_stand_under(&mut self, feet: Vec3) -> bool {
        let drop = HIGHEST_LIFT * self.hull.radius + SKIN;
        self.what_if(feet, |motor| motor.fly(Vec3::NEG_Y * drop).ground.is_some())
    }

    /// Where the body could stand, on the first surface under `above` and within `depth` of it,
    /// having come across from `column` at that height.
    pub fn ledge(&mut self, column: Vec3, above: Vec3, depth: f64) -> Option<Vec3> {
        let hit = self.ray(above, Vec3::NEG_Y, depth)?;
        if hit.distance <= 0.0 || !self.footing.is_walkable(hit.normal) {
            return None;
        }
        // A sloping or rough top needs the body a little higher than the point under it.
        [0.0, 0.15, 0.4, 0.8, HIGHEST_LIFT]
            .into_iter()
            .find_map(|lift| {
                let feet = above.with_y(hit.point.y + SKIN + lift * self.hull.radius);
                (self.fits(feet)
                    && self.is_path_clear(column.with_y(feet.y), feet)
                    && self.would_stand_under(feet))
                .then_some(feet)
            })
    }
}
