//! Keeps a 3D camera out of the scenery.

use super::follower::Subject;
use crate::runtime::SceneState;
use surefoot_core::{geometry::Hull, math::Vec3};

/// The point to look at, as near to `height` and then as far `aside` as `ball` can get from inside
/// the character, and how far it can go `back` from there.
pub(super) fn clear_view(
    subject: &Subject,
    shared: &mut SceneState,
    ball: Hull,
    height: f64,
    [aside, back]: [Vec3; 2],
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
    let mut go = |from: Vec3, way: Vec3| {
        let (direction, length) = way.normalize_and_length();
        let cast = || motor.cast(ball, from - Vec3::Y * ball.radius, direction, length);
        let hit = (length > 0.0).then(cast).flatten();
        direction * hit.map_or(length, |hit| (hit.distance - 0.01).max(0.0))
    };
    let mut focus = subject.rules.hull.centre(subject.feet);
    focus += go(focus, Vec3::Y * (height - focus.y));
    focus += go(focus, aside);
    (focus, go(focus, back).length())
}
