//! Limbs in the air reach for what the flight will end on. Lengths are shares of the limb's.

use super::{
    forecast::{Arrival, Touchdown, HORIZON},
    holds::sole_frame,
    limb::{outward, Reach},
    treads::Tread,
    two_bone::arc,
    AnimatedPose, Limb,
};
use crate::math::{horizontal, Quat, Vec3};

/// The legs start to reach so many seconds before a landing, and are there so many before it.
const LEG_TIMES: [f64; 2] = [0.32, 0.06];
/// The same for the arms.
const ARM_TIMES: [f64; 2] = [HORIZON - 0.05, 0.15];
/// How far a foot is brought from the clip's place to under its hip, and its lead for each metre a second.
const GATHERED: f64 = 0.6;
const LEAD: f64 = 0.035;
/// A limb that reaches is this straight.
const STRAIGHT: f64 = 0.985;
/// A wall is taken hold of at this share of the body's height.
const GRIP_HEIGHT: f64 = 0.85;

/// Where a limb is to be drawn `seconds` before an arrival. The legs come first.
pub(super) fn reach_for(
    arrival: &Arrival,
    seconds: f64,
    (index, limb): (usize, &Limb),
    frame: &AnimatedPose,
) -> Option<Reach> {
    let is_leg = index < 2;
    let [start, end] = if is_leg { LEG_TIMES } else { ARM_TIMES };
    let done = ((start - seconds) / (start - end)).clamp(0.0, 1.0);
    let share = done * done * (3.0 - 2.0 * done);
    if share == 0.0 || is_leg != (arrival.on == Touchdown::Ground) {
        return None;
    }
    let (target, mut reach) = match is_leg {
        true => foot_for(arrival, limb, frame),
        false => hand_for(arrival, (index, limb), frame),
    };
    let longest = (STRAIGHT * limb.length()).max(limb.root.distance(limb.end));
    let target = limb.root + (target - limb.root).clamp_length_max(longest);
    reach.offset = (target - limb.end) * share;
    reach.turn = Quat::IDENTITY.lerp(reach.turn, share);
    reach.grip *= share;
    Some(reach)
}

/// The ankle's place with the sole on the ground, as that will lie under the body.
fn foot_for(arrival: &Arrival, leg: &Limb, frame: &AnimatedPose) -> (Vec3, Reach) {
    let normal = arrival.normal.with_y(arrival.normal.y.max(0.5)).normalize();
    let up = sole_frame(leg).y_axis;
    let lead = (horizontal(frame.motion.velocity) * LEAD).clamp_length_max(0.25) * leg.length();
    let place = leg.end.lerp(leg.root + lead, GATHERED);
    let point = frame.feet;
    let sole = place.with_y(Tread { point, normal }.height_at(place));
    let reach = Reach {
        turn: arc(up, normal),
        aim: frame.facing,
        ..Reach::default()
    };
    (sole + normal * up.dot(leg.end - leg.touches[0]), reach)
}

/// The place in the world that a hand will hold.
fn hand_for(
    arrival: &Arrival,
    (index, arm): (usize, &Limb),
    frame: &AnimatedPose,
) -> (Vec3, Reach) {
    let hull = frame.rules.hull;
    let height = match arrival.on {
        Touchdown::Ledge => hull.height,
        _ => GRIP_HEIGHT * hull.height,
    };
    let out = outward(frame, index);
    let aside = out * ((arm.root - frame.feet).dot(out) + 0.2 * arm.length());
    let toward = -horizontal(arrival.normal).normalize_or(-frame.facing);
    let feet = frame.motion.tilt.to_own(arrival.feet);
    let reach = Reach {
        aim: (Vec3::Y * 0.6 + toward).normalize(),
        // The hold that follows has the rest of the way to go.
        grip: 0.6,
        ..Reach::default()
    };
    (
        feet + Vec3::Y * height + toward * hull.radius + aside,
        reach,
    )
}
