//! A pose that belongs to no rig.

use crate::math::{Quat, Vec3};

/// The hips of the lowest crouch: their height, and how far they are drawn back.
const LOWEST_HIPS: Vec3 = Vec3::new(0.0, 0.36, -0.2);
/// In that crouch, how far each part leans forward, in degrees: the trunk from the hips up, the neck
/// and the head.
const LOWEST_TRUNK: [f64; 4] = [55.0, 72.0, 86.0, 96.0];
const LOWEST_NECK: f64 = 80.0;
const LOWEST_HEAD: f64 = 20.0;
/// The same for the upper arms and the forearms, which are kept off the floor.
const LOWEST_ARM: [f64; 2] = [195.0, 95.0];

/// A humanoid's pose. It stands along +Y on the origin, faces +Z and has its left toward +X, and the
/// unit of length is its leg. A turn is from standing straight, and includes those of the parts that
/// carry it.
#[derive(Clone, Debug, Default)]
pub struct Posture {
    /// The point between the hip joints, over the height of a standing ankle.
    pub(super) hips: Vec3,
    /// At even steps from the hips to the chest.
    pub(super) trunk: [Quat; 4],
    pub(super) neck: Quat,
    pub(super) head: Quat,
    pub(super) legs: [LimbPosture; 2],
    pub(super) arms: [LimbPosture; 2],
    /// Where each foot would stand if it were laid flat, on hips of no width.
    pub(super) footprints: [Vec3; 2],
    /// How far each joint of each hand's fingers is bent, in radians.
    pub(super) grips: Option<[f64; 2]>,
    /// An arm that would reach into the floor is bent to clear it.
    pub(super) has_floor: bool,
}

/// Each bone's turn takes +Y along it, and +X to the axis that the limb bends about. A hand is turned
/// as its forearm is while the wrist is straight, and a foot's turn is from standing flat.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LimbPosture {
    pub girdle: Quat,
    pub upper: Quat,
    pub lower: Quat,
    pub end: Quat,
}

impl Posture {
    /// A `share` of the way to the lowest crouch, with the feet where they are.
    #[must_use]
    pub fn ducked(&self, share: f64) -> Self {
        let lean = |turn: Quat, degrees: f64| {
            turn.slerp(Quat::from_rotation_x(degrees.to_radians()), share)
        };
        let mut ducked = self.clone().on_floor();
        let lowest = LOWEST_HIPS.with_x(self.hips.x).min(self.hips);
        ducked.hips = self.hips.lerp(lowest, share);
        ducked.trunk = std::array::from_fn(|at| lean(self.trunk[at], LOWEST_TRUNK[at]));
        ducked.neck = lean(self.neck, LOWEST_NECK);
        ducked.head = lean(self.head, LOWEST_HEAD);
        for arm in &mut ducked.arms {
            // An arm that hangs has its elbow's axis toward -X, so it is turned over first.
            let hanging = |degrees: f64| {
                Quat::from_rotation_x(degrees.to_radians())
                    * Quat::from_rotation_y(std::f64::consts::PI)
            };
            let lower = arm.lower.slerp(hanging(LOWEST_ARM[1]), share);
            *arm = LimbPosture {
                girdle: lean(arm.girdle, LOWEST_TRUNK[3]),
                upper: arm.upper.slerp(hanging(LOWEST_ARM[0]), share),
                end: lower * arm.lower.inverse() * arm.end,
                lower,
            };
        }
        ducked
    }

    /// The same, but long arms keep their hands out of the floor.
    #[must_use]
    pub fn on_floor(mut self) -> Self {
        self.has_floor = true;
        self
    }

    /// The same, but it leaves a rig's fingers as they are.
    #[must_use]
    pub fn without_fingers(mut self) -> Self {
        self.grips = None;
        self
    }
}

/// The turn at a `share` of the way along a row of them.
pub(super) fn turn_along(turns: &[Quat], share: f64) -> Quat {
    let place = share * (turns.len() - 1) as f64;
    let index = place as usize;
    turns[index].slerp(turns[(index + 1).min(turns.len() - 1)], place.fract())
}
