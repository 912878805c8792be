//! A ladder as its climber sees it: a line to follow, with two ends.

use crate::{
    geometry::{Bounds, Hull},
    math::{horizontal, Vec3},
    motor::Motor,
    tilt::Tilt,
    tolerance::{LADDER_JOINT, LADDER_SHORTFALL, SKIN, STEP_ALLOWANCE, TOUCH},
    world::{NodeId, Solid},
};

/// A box that leans further from the upright than this cosine is no ladder.
const LEAST_UPRIGHT: f64 = 0.3;
const MAX_PIECES: usize = 256;

#[derive(Clone, Copy, Debug)]
pub struct LadderLine {
    /// The piece beside the climber.
    pub collider: NodeId,
    pub centre: Vec3,
    pub up: Vec3,
    /// Horizontal, toward the side that is climbed. Zero in 2D.
    pub front: Vec3,
    pub half_width: f64,
    pub half_depth: f64,
    /// From the ladder's middle to the climber's.
    pub stand_off: f64,
    /// The heights of the ends of all its pieces together.
    pub bottom: f64,
    pub top: f64,
    /// The climber's feet at the height of the top, on the topmost piece.
    pub top_column: Vec3,
}

impl LadderLine {
    /// The ladder that `collider` is a piece of.
    pub fn of(motor: &mut Motor, collider: NodeId) -> Option<Self> {
        let first = Self::piece(
            motor.world.get(collider)?,
            motor.clock.now,
            motor.tilt,
            motor.hull,
        )?;
        let middle = motor.hull.centre(motor.feet).y;
        let distance = |piece: &Self| (piece.bottom - middle).max(middle - piece.top);
        let (mut nearest, mut ends) = (first, [first; 2]);
        for (end, way) in ends.iter_mut().zip([-1.0, 1.0]) {
            for _ in 0..MAX_PIECES {
                let Some(next) = end.neighbour(motor, way) else {
                    break;
                };
                *end = next;
                if distance(&next) < distance(&nearest) {
                    nearest = next;
                }
            }
        }
        // Pieces that overlap may join in one direction only. The climber goes by the one that it holds.
        if nearest.collider != first.collider {
            return Self::of(motor, nearest.collider);
        }
        Some(Self {
            bottom: ends[0].bottom,
            top: ends[1].top,
            top_column: ends[1].top_column,
            ..first
        })
    }

    fn piece(solid: &Solid, time: f64, tilt: Tilt, hull: Hull) -> Option<Self> {
        let (pose, local) = (tilt.pose_to_own(solid.pose_at(time)), solid.shape.bounds());
        let axis = pose.rotation * Vec3::Y;
        let up = axis * axis.y.signum();
        if !solid.marks.ladder || solid.is_2d != hull.is_2d || up.y < LEAST_UPRIGHT {
            return None;
        }
        let (centre, half) = (pose.transform_point(local.centre()), local.half());
        let face = pose.rotation * Vec3::Z;
        let (front, stand_off) = if hull.is_2d {
            (Vec3::ZERO, 0.0)
        } else {
            // A leaning ladder is touched by the body's lower cap, an overhanging one by its upper.
            let cap_height = if face.y >= 0.0 {
                hull.radius
            } else {
                hull.height - hull.radius
            };
            let (front, level) = horizontal(face).normalize_and_length();
            (
                front,
                (half.z + hull.radius + SKIN - face.y * cap_height) / level.max(LEAST_UPRIGHT),
            )
        };
        let mut piece = Self {
            collider: solid.collider,
            centre,
            up,
            front,
            half_width: half.x,
            half_depth: half.z,
            stand_off,
            bottom: centre.y - half.y * up.y,
            top: centre.y + half.y * up.y,
            top_column: Vec3::ZERO,
        };
        piece.top_column = piece.column_at(piece.top);
        Some(piece)
    }

    /// The piece that carries on from this one's top (1) or foot (-1).
    fn neighbour(&self, motor: &mut Motor, way: f64) -> Option<Self> {
        let end_of = |piece: &Self| if way > 0.0 { piece.top } else { piece.bottom };
        let (world, time, tilt, hull) = (motor.world, motor.clock.now, motor.tilt, motor.hull);
        let end = end_of(self);
        let mut found = None;
        motor.sensors_in(
            &Bounds::around(self.middle_at(end), Vec3::splat(LADDER_JOINT)),
            |part| {
                let piece = Self::piece(world.at(part.id.slot), time, tilt, hull);
                let carries_on = |piece: &Self| {
                    (end_of(piece) - end) * way > TOUCH
                        && piece.front.dot(self.front) >= 0.0
                        && piece.column_at(end).distance(self.column_at(end))
                            <= self.half_width.max(piece.half_width)
                };
                found = found.or(piece.filter(carries_on));
            },
        );
        found
    }

    pub fn middle_at(&self, height: f64) -> Vec3 {
        (self.centre + self.up * ((height - self.centre.y) / self.up.y)).with_y(height)
    }

    /// Where a climber's feet are at a height.
    pub fn column_at(&self, height: f64) -> Vec3 {
        self.middle_at(height) + self.front * self.stand_off
    }

    pub fn open_floors(&self, motor: &mut Motor) {
        motor.open_floors(self.bottom, self.top, |height| self.column_at(height));
    }

    /// Where a climber stands on leaving the top: on the floor that it came through, or on a ledge
    /// behind the ladder or, in 2D, beside it. The highest wins; of two sides, the one it is `facing`.
    pub fn exit(&self, motor: &mut Motor, facing: Vec3) -> Option<Vec3> {
        let (hull, step_height) = (motor.hull, motor.footing.step_height);
        let (ways, across) = if hull.is_2d {
            let side = Vec3::X * facing.x.signum();
            ([Some(side), Some(-side)], self.half_width)
        } else {
            ([Some(-self.front), None], self.stand_off + self.half_depth)
        };
        motor.with_floors_closed(|motor| {
            let mut ledge_at = |offset: Vec3, headroom: f64| {
                let above = self.top_column + offset + Vec3::Y * headroom;
                let ledge = motor.ledge(self.top_column, above, hull.height + headroom)?;
                // The ground that a short ladder stands on is no exit.
                (ledge.y > self.bottom + 0.5 * (self.top - self.bottom).min(hull.height))
                    .then_some(ledge)
            };
            let mut best = ledge_at(Vec3::ZERO, LADDER_SHORTFALL + STEP_ALLOWANCE);
            for way in ways.into_iter().flatten() {
                let mut insets = [1.0, 0.3, 2.0].into_iter();
                let ledge = insets.find_map(|inset| {
                    ledge_at(
                        way * (across + inset * hull.radius),
                        LADDER_SHORTFALL + step_height,
                    )
                });
                if let Some(ledge) = ledge.filter(|ledge| {
                    best.is_none_or(|best| ledge.y > best.y + 0.5 * hull.radius + step_height)
                }) {
                    best = Some(ledge);
                }
            }
            best
        })
    }
}
