//! Keeps a 3D camera out of the scenery.

use super::follower::Subject;
use crate::runtime::SceneState;
use surefoot_core::{geometry::Hull, math::Vec3};

/// The point to look at, as near to `height` as `ball` can get from inside the character, and how
/// much of `distance` it can go `back` from there.
pub(super) fn clear_view(
    subject: &Subject,
    shared: &mut SceneState,
    ball: Hull,
    height: f64,
    back: Vec3,
    distance: f64,
) -> (Vec3, f64) {
    let mut motor = subject.rules.motor(
        &shared.mirror.world,
        shared.mirror.clock,
        &mut shared.work.scratch,
        subject.feet,
    );
    motor.tilt = subject.tilt;
    motor.ignore_loose_bodies();
    // Each leg starts from a point known to be clear, the first inside the character.
    let mut reach = |from: Vec3, direction: Vec3, length: f64| {
        let hit = motor.cast(ball, from - Vec3::Y * ball.radius, direction, length);
        hit.map_or(length, |hit| (hit.distance - 0.01).max(0.0))
    };
    let centre = subject.rules.hull.centre(subject.feet);
    let rise = height - centre.y;
    let focus =
        centre + Vec3::Y * rise.signum() * reach(centre, Vec3::Y * rise.signum(), rise.abs());
    let clear = (distance > 0.0).then(|| reach(focus, back, distance));
    (focus, clear.unwrap_or(0.0))
}
