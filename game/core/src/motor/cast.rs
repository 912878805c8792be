//! Asking what is in a direction, without moving.

use super::Motor;
use crate::{
    geometry::{Bounds, Hull},
    math::Vec3,
    tolerance::{CAST_MARGIN, HIGHEST_LIFT, NO_DISTANCE, ONE_WAY_TOP, RAY_RADIUS, SKIN},
    world::{Part, PartId},
};

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub part: PartId,
    /// Zero where the cast starts inside.
    pub distance: f64,
    pub point: Vec3,
    pub normal: Vec3,
}

struct Cast {
    hull: Hull,
    from: Vec3,
    direction: Vec3,
    /// Round the hull at `from`, and the way that it goes for each metre along each axis.
    start: Bounds,
    rates: Vec3,
    /// It shortens with each hit.
    reach: f64,
    first: Option<Hit>,
    is_on_face: bool,
}

impl Cast {
    /// Whether the box round the hull meets another box on its way.
    #[inline(always)]
    fn may_meet(&self, bounds: &Bounds) -> bool {
        let [one, other] =
            [bounds.min - self.start.max, bounds.max - self.start.min].map(|gap| gap * self.rates);
        one.min(other).max_element().max(0.0) <= one.max(other).min_element().min(self.reach)
    }

    fn try_part(&mut self, part: &Part) {
        let Some((distance, met)) =
            self.hull
                .cast(self.from, self.direction, self.reach, &part.shape)
        else {
            return;
        };
        // A face wins a tie with the edge of its neighbour.
        let bias = match (met.on_face, self.is_on_face) {
            (true, false) => 2.0 * NO_DISTANCE,
            (false, true) => -2.0 * NO_DISTANCE,
            _ => 0.0,
        };
        let is_first = self.first.is_none_or(|hit| distance <= hit.distance + bias);
        if is_first && (!part.marks.one_way || met.normal.y >= ONE_WAY_TOP && distance > 0.0) {
            self.reach = self.reach.min(distance + 2.0 * NO_DISTANCE);
            self.is_on_face = met.on_face;
            self.first = Some(Hit {
                part: part.id,
                distance,
                point: met.point,
                normal: met.normal,
            });
        }
    }
}

impl Motor<'_> {
    /// The first thing that `hull`, with its feet at `from`, touches within `reach`.
    pub fn cast(&mut self, hull: Hull, from: Vec3, direction: Vec3, reach: f64) -> Option<Hit> {
        let start = hull.bounds(from).grown(CAST_MARGIN);
        let region = start.swept(direction * reach);
        self.cover(&region);
        let mut cast = Cast {
            hull,
            from,
            direction,
            start,
            rates: direction
                .recip()
                .clamp(Vec3::splat(-1e30), Vec3::splat(1e30)),
            reach,
            first: None,
            is_on_face: false,
        };
        let nearby = &self.scratch.nearby;
        for part in &nearby.solid {
            if cast.may_meet(&part.bounds) {
                cast.try_part(part);
            }
        }
        for near in nearby
            .clumps
            .iter()
            .filter(|near| near.bounds.meets(&region))
        {
            let clump = self.world.clump(near);
            clump.each_along(
                &near.pose,
                (hull, from),
                direction,
                cast.reach,
                |index, shape| {
                    cast.try_part(&near.part(index, shape));
                    // Where it starts inside, it may be in thousands.
                    let is_inside = cast.first.is_some_and(|hit| hit.distance == 0.0);
                    if is_inside {
                        -1.0
                    } else {
                        cast.reach
                    }
                },
            );
        }
        cast.first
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
        let nearby = &self.scratch.nearby;
        let parts = nearby.solid.iter();
        let parts = parts.filter(|part| part.marks.climbable && part.bounds.meets(&region));
        let clumps = nearby.clumps.iter().filter(|near| near.marks.climbable);
        let faces = clumps.filter_map(|near| self.world.nearest_face(near, tip, point, reach));
        let hits = parts.copied().chain(faces).map(|part| {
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
