//! The distance from an upright capsule to a convex shape.

use super::{nearest::Nearest, Convex, Separation};
use crate::{
    math::Vec3,
    tolerance::{NO_DISTANCE, ROUNDING, ROUNDING_32, UPWARD_BIAS},
};

/// `low` is the centre of the lower cap, and `span` the distance to the upper one.
#[inline(always)]
pub(super) fn separation(shape: &Convex, low: Vec3, span: f64, radius: f64) -> Separation {
    // Most of the time a body is over level ground, where no search and no root is needed.
    if let Some(height) = shape.height_over_top(low) {
        return Separation {
            distance: height - radius,
            normal: Vec3::Y,
            point: low.with_y(low.y - height),
            crossed_at: 0.0,
            on_face: true,
        };
    }
    let (on_axis, nearest) = nearest_on_axis(shape, low, span);
    let offset = on_axis - nearest.point;
    let (length, normal) = if offset.x == 0.0 && offset.z == 0.0 && offset.y > 0.0 {
        (offset.y, Vec3::Y)
    } else {
        let length = offset.length();
        (length, offset * length.recip())
    };
    if length < NO_DISTANCE {
        return way_out(shape, low, span, radius);
    }
    Separation {
        distance: length - radius - shape.rounding(),
        normal,
        point: nearest.point + normal * shape.rounding(),
        crossed_at: 0.0,
        // Beside a wall, any height of the axis may be the nearest, an edge's included.
        on_face: nearest.on_face || shape.has_face_toward(normal),
    }
}

/// The distance is convex along the axis, so it is least where the nearest point is level with
/// the axis point, or at an end.
#[inline(always)]
fn nearest_on_axis(shape: &Convex, low: Vec3, span: f64) -> (Vec3, Nearest) {
    if let Convex::Face(face) = shape {
        return face.nearest_to_axis(low, span);
    }
    let nearest = shape.nearest(low);
    let lean = low.y - nearest.point.y;
    if lean >= -ROUNDING_32 || span == 0.0 {
        return (low, nearest);
    }
    search_axis(shape, low, span, lean)
}

fn search_axis(shape: &Convex, low: Vec3, span: f64, low_lean: f64) -> (Vec3, Nearest) {
    let sample = |height: f64| {
        let on_axis = low + Vec3::Y * height;
        let nearest = shape.nearest(on_axis);
        (on_axis.y - nearest.point.y, (on_axis, nearest))
    };
    // Level with the nearest point is exact for upright shapes, and never past the answer.
    let level = (-low_lean).min(span);
    let (level_lean, found) = sample(level);
    if level_lean >= -ROUNDING_32 || level == span {
        return found;
    }
    let (high_lean, mut found) = sample(span);
    if high_lean <= ROUNDING_32 {
        return found;
    }
    // False position, with the stale end halved. On a straight edge, the first guess is exact.
    let (mut below, mut above) = ((level, level_lean), (span, high_lean));
    let mut height = (level * low_lean / (low_lean - level_lean).min(-ROUNDING)).clamp(level, span);
    let mut was_above = None;
    for _ in 0..48 {
        let lean;
        (lean, found) = sample(height);
        if (-ROUNDING_32..=ROUNDING).contains(&lean) {
            break;
        }
        let is_above = lean > 0.0;
        let (moved, stale) = if is_above {
            (&mut above, &mut below)
        } else {
            (&mut below, &mut above)
        };
        *moved = (height, lean);
        if was_above == Some(is_above) {
            stale.1 *= 0.5;
        }
        was_above = Some(is_above);
        height = below.0 + (above.0 - below.0) * below.1 / (below.1 - above.1);
    }
    found
}

/// The axis itself is in the shape: finds the face that is quickest to leave by.
#[cold]
fn way_out(shape: &Convex, low: Vec3, span: f64, radius: f64) -> Separation {
    let centre = low + Vec3::Y * (span * 0.5);
    let mut best = Separation {
        distance: f64::MIN,
        normal: Vec3::Y,
        point: centre,
        on_face: true,
        crossed_at: 0.0,
    };
    shape.exits(centre, |normal, reach| {
        let nearest_end = normal.dot(low) + (normal.y * span).min(0.0);
        let distance = nearest_end - reach - radius - shape.rounding();
        // Upward wins a tie.
        if distance + normal.y * UPWARD_BIAS > best.distance + best.normal.y * UPWARD_BIAS {
            best = Separation {
                distance,
                normal,
                ..best
            };
        }
    });
    best
}
