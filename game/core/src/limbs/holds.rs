//! A climber's hands and feet. Each stays on its foothold until the body has gone past, and then
//! swings to the next, so any clip will do, or none. Lengths are shares of the limb's.

use super::{
    footholds::{Foothold, Kind, Support},
    limb::{limb_of, moved, outward, Reach, SETTLING_TIME},
    surroundings::Surroundings,
    two_bone::bend_of,
    AnimatedPose, Limb,
};
use crate::math::{Mat3, Pose, Quat, Vec3};
use std::f64::consts::PI;

/// Where a hand is at ease, from its shoulder: up and outward. The same for an ankle, from its hip.
const HAND_AT_EASE: [f64; 2] = [0.35, 0.2];
const FOOT_AT_EASE: [f64; 2] = [-0.58, 0.12];
/// A hanging body's legs are straighter.
const FOOT_UNDER_LEDGE: f64 = -0.76;
/// Half a knee's thickness, and the most of its bend that goes toward the surface, as a cosine.
const KNEE_RADIUS: f64 = 0.08;
const KNEE_INWARD: f64 = 0.8;
/// How far either way from there a limb holds on: on a wall or a ladder, and along a ledge.
const RANGE: f64 = 0.36;
const RANGE_ON_LEDGE: f64 = 0.25;
/// How much further it waits for the other of its pair to land.
const PATIENCE: f64 = 1.35;
/// The least and the most that a swing takes, in seconds.
const SWING_TIME: [f64; 2] = [0.05, 0.22];
/// How far a swing goes out from the surface.
const SWING_OUT: f64 = 0.15;
/// How long a limb takes to get from the clip's pose to its first foothold, in seconds.
const GRIPPING_TIME: f64 = 0.12;

#[derive(Clone, Copy, Debug)]
pub(super) struct Hold {
    at: Foothold,
    swing: Option<Swing>,
}

#[derive(Clone, Copy, Debug)]
struct Swing {
    from: Vec3,
    seconds: f64,
    /// From 0 to 1.
    progress: f64,
}

/// `bases` are how the hips and the chest have been moved.
pub(super) fn take(
    holds: &mut [Option<Hold>; 4],
    reaches: &mut [Reach; 4],
    support: &Support,
    bases: &[Pose; 2],
    frame: &AnimatedPose,
    around: &mut Surroundings,
) {
    let up = bases[0].rotation * Vec3::Y;
    for index in 0..4 {
        let limb = limb_of(frame, index).map(|limb| moved(limb, &bases[index / 2]));
        let is_pair_busy = holds[index ^ 1].is_some_and(|hold| hold.swing.is_some());
        holds[index] = limb.as_ref().and_then(|limb| {
            let climber = Climber::new(index, limb, up, support, frame);
            climber.next(holds[index], is_pair_busy, around)
        });
        let reach = &mut reaches[index];
        let Some((hold, limb)) = holds[index].zip(limb) else {
            reach.let_go(around.share_of(SETTLING_TIME));
            continue;
        };
        let point = hold.point(limb.length());
        let (end, turn, aim) = match index < 2 {
            true => {
                let (ankle, turn) = foot_on(&hold.at, point, &limb, up);
                let side = knee_side(&limb, ankle, &hold.at, outward(frame, index));
                (ankle, turn, side)
            }
            false => hand_on(&hold.at, point, &limb, up),
        };
        // This share of what is left of the way ends it in just the time.
        let step = around.dt / GRIPPING_TIME;
        let share = if step < 1.0 - reach.grip {
            step / (1.0 - reach.grip)
        } else {
            1.0
        };
        *reach = Reach {
            offset: reach.offset.lerp(end - limb.end, share),
            turn: reach.turn.lerp(turn, share),
            aim,
            grip: (reach.grip + step).min(1.0),
        };
    }
}

/// One limb in this frame.
struct Climber<'a> {
    limb: &'a Limb,
    support: &'a Support,
    frame: &'a AnimatedPose<'a>,
    is_hand: bool,
    at_ease: Vec3,
    /// In metres.
    range: f64,
    /// From there to its first foothold, so that opposite limbs move together.
    stagger: Vec3,
}

impl<'a> Climber<'a> {
    fn new(
        index: usize,
        limb: &'a Limb,
        up: Vec3,
        support: &'a Support,
        frame: &'a AnimatedPose,
    ) -> Self {
        let (is_hand, length, out) = (index >= 2, limb.length(), outward(frame, index));
        let [rise, spread] = if is_hand { HAND_AT_EASE } else { FOOT_AT_EASE };
        let is_dangling = !is_hand && support.lip.is_some();
        let rise = if is_dangling { FOOT_UNDER_LEDGE } else { rise };
        let mut at_ease = limb.root + (up * rise + out * spread) * length;
        if !is_hand {
            at_ease -= up * sole_frame(limb).y_axis.dot(limb.end - limb.touches[0]);
        }
        let range = length
            * if support.lip.is_some() {
                RANGE_ON_LEDGE
            } else {
                RANGE
            };
        let leads = is_hand == (out.dot(frame.facing.cross(Vec3::Y)) > 0.0);
        let mut stagger = up * range * if leads { 0.5 } else { -0.5 };
        if is_dangling {
            stagger *= 0.5;
        } else if let Some(lip) = support.lip {
            (at_ease.y, stagger) = (lip, Vec3::ZERO);
        }
        Self {
            limb,
            support,
            frame,
            is_hand,
            at_ease,
            range,
            stagger,
        }
    }

    fn find(&self, place: Vec3, around: &mut Surroundings) -> Option<Foothold> {
        self.support
            .find(place, self.limb, self.is_hand, self.frame, around)
    }

    /// Along the surface, from where the limb is at ease.
    fn strain(&self, point: Vec3) -> Vec3 {
        (point - self.at_ease).reject_from_normalized(self.support.normal)
    }

    fn next(
        &self,
        hold: Option<Hold>,
        is_pair_busy: bool,
        around: &mut Surroundings,
    ) -> Option<Hold> {
        let Some(mut hold) = hold else {
            let at = self.find(self.at_ease + self.stagger, around)?;
            return self
                .is_within_reach(&at)
                .then_some(Hold { at, swing: None });
        };
        hold.at.point = around.carried(hold.at.point);
        if let Some(swing) = &mut hold.swing {
            swing.from = around.carried(swing.from);
            swing.progress += around.dt / swing.seconds;
            hold.swing.take_if(|swing| swing.progress >= 1.0);
            return Some(hold);
        }
        let (strain, velocity) = (self.strain(hold.at.point), around.velocity);
        let (way, speed) = (velocity.normalize_or_zero(), velocity.length());
        // The body is on its way to one that is ahead.
        let behind = strain - way * strain.dot(way).max(0.0).min(self.range);
        if behind.length() < self.range * if is_pair_busy { PATIENCE } else { 1.0 } {
            return Some(hold);
        }
        let seconds = (1.4 * self.range / speed).clamp(SWING_TIME[0], SWING_TIME[1]);
        let wanted = self.at_ease + velocity * seconds + way * (0.6 * self.range);
        let from_wanted = |at: &Foothold| (self.strain(at.point) - self.strain(wanted)).length();
        let is_better = |at: &Foothold| from_wanted(at) < from_wanted(&hold.at) - 0.3 * self.range;
        match self.find(wanted, around).filter(is_better) {
            Some(at) => {
                let swing = Swing {
                    from: hold.at.point,
                    seconds,
                    progress: around.dt / seconds,
                };
                Some(Hold {
                    at,
                    swing: Some(swing).filter(|swing| swing.progress < 1.0),
                })
            }
            None => Some(hold).filter(|hold| self.is_within_reach(&hold.at)),
        }
    }

    fn is_within_reach(&self, at: &Foothold) -> bool {
        let limb = self.limb;
        at.point.distance(limb.root) < 1.1 * limb.length() + limb.end.distance(limb.touches[2])
    }
}

impl Hold {
    fn point(&self, length: f64) -> Vec3 {
        self.swing
            .map_or(self.at.point, |Swing { from, progress, .. }| {
                let out = SWING_OUT * length * (PI * progress).sin();
                from.lerp(self.at.point, progress) + self.at.normal * out
            })
    }
}

/// Z goes from the heel to the ball, and Y up from the sole.
pub(super) fn sole_frame(leg: &Limb) -> Mat3 {
    frame_of(leg.touches[1] - leg.touches[0], leg.end - leg.touches[0])
}

fn frame_of(ahead: Vec3, up: Vec3) -> Mat3 {
    let z = ahead.normalize_or(Vec3::Z);
    let y = up
        .reject_from_normalized(z)
        .try_normalize()
        .unwrap_or_else(|| z.any_orthonormal_vector());
    Mat3::from_cols(y.cross(z), y, z)
}

/// The ankle's place and the foot's turn, with its ball on a rung or its tip against a wall.
fn foot_on(at: &Foothold, point: Vec3, leg: &Limb, up: Vec3) -> (Vec3, Quat) {
    let [heel, ball, tip] = leg.touches;
    let (touch, up) = match at.kind {
        Kind::Rung => (ball.lerp(heel, 0.25), Vec3::Y),
        Kind::Wall | Kind::Ledge => (tip, up),
    };
    let wanted = frame_of(-at.normal.reject_from_normalized(up), up);
    let turn = Quat::from_mat3(&(wanted * sole_frame(leg).transpose())).normalize();
    (point + turn * (leg.end - touch), turn)
}

/// A knee bends toward the surface and `out`, and as much further round as keeps it clear.
fn knee_side(leg: &Limb, ankle: Vec3, at: &Foothold, out: Vec3) -> Vec3 {
    let (way, span) = (ankle - leg.root).normalize_and_length();
    let (along, aside) = bend_of(leg, span.min(leg.length()));
    let (inward, slant) = (-at.normal.reject_from_normalized(way)).normalize_and_length();
    let room = (leg.root + way * along - at.point).dot(at.normal) - KNEE_RADIUS * leg.length();
    let share = (room / (aside * slant)).clamp(-KNEE_INWARD, KNEE_INWARD);
    let round = way.cross(inward);
    let side = inward * share + round * round.dot(out).signum() * (1.0 - share * share).sqrt();
    side.normalize_or(out)
}

/// The wrist's place and the fingers' direction, with the palm on the surface.
fn hand_on(at: &Foothold, point: Vec3, arm: &Limb, up: Vec3) -> (Vec3, Quat, Vec3) {
    let [palm, skin, _] = arm.touches;
    let (length, thickness) = (arm.end.distance(palm), palm.distance(skin));
    let (clear, aim) = match at.kind {
        Kind::Wall => (at.normal, up - at.normal * 0.15),
        Kind::Rung => (Vec3::ZERO, up * 0.6 - at.normal),
        Kind::Ledge => (up * 0.5, up * 0.6 - at.normal),
    };
    let aim = aim.normalize_or(up);
    (
        point + clear * thickness - aim * length,
        Quat::IDENTITY,
        aim,
    )
}
