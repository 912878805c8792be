//! A body takes a new up at once, and is drawn coming round to it.

use surefoot_core::{
    math::{Pose, Quat, Vec3},
    tilt::Tilt,
};

/// In radians a second.
const TURN_RATE: f64 = 3.0 * std::f64::consts::PI;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DrawnTurn {
    /// What takes the body from how it is to how it is drawn, at the two ends of the last tick.
    lags: [Quat; 2],
    /// How far its turn in that tick moved its middle on its node.
    offset: Vec3,
}

impl DrawnTurn {
    /// Takes in a tick. `to_centre` is from the body's origin to its middle, in its own frame.
    pub fn after(
        earlier: Option<Self>,
        [before, now]: [Tilt; 2],
        to_centre: Vec3,
        dt: f64,
    ) -> Option<Self> {
        let lag = earlier.map_or(Quat::IDENTITY, |earlier| earlier.lags[1])
            * before.rotation()
            * now.rotation().inverse();
        (before != now || !lag.is_near_identity()).then(|| Self {
            lags: [
                lag,
                lag.normalize()
                    .rotate_towards(Quat::IDENTITY, TURN_RATE * dt),
            ],
            offset: now.to_world(to_centre) - before.to_world(to_centre),
        })
    }

    /// For a frame that is `share` of the way through the tick, and a body whose middle is at `centre`.
    pub fn rewind(&self, centre: Vec3, share: f64) -> Pose {
        let turn = self.lags[0].slerp(self.lags[1], share);
        Pose::from_parts(centre - turn * centre - self.offset * (1.0 - share), turn)
    }
}
