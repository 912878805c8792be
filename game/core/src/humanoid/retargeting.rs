//! Reads a rig's pose as a posture, and poses a rig by one.
//!
//! Trunk and arms keep their directions. The legs reach for the posture's footprints, and each foot
//! rolls on its own heel and ball, so one that was planted stays planted whatever the proportions.

use super::{
    build::{Build, Leg, LimbShape, ARM_RADIUS, SIDES},
    posture::{turn_along, LimbPosture, Posture},
};
use crate::{
    limbs::{
        two_bone::{solve, Bend},
        Limb,
    },
    math::{affine_of, horizontal, pose_of, yaw_of, Affine, Pose, Quat, Vec3},
};

/// A foot under the first of these heights rolls on the floor, and one over the second hangs free.
const NEAR_FLOOR: [f64; 2] = [0.25, 0.6];
/// The most that the hips are lowered for a foot to reach the floor.
const DEEPEST_DIP: f64 = 0.15;
/// A leg is never stretched beyond this share of its length, where the knee would snap.
const LONGEST_REACH: f64 = 0.999;
/// Toes lie flat while the ball is on the floor, and are straight again at this height.
const TOES_STRAIGHT: f64 = 0.1;

/// How far a footprint counts as on the floor, from 0 to 1.
fn grounding(height: f64) -> f64 {
    ((NEAR_FLOOR[1] - height.abs()) / (NEAR_FLOOR[1] - NEAR_FLOOR[0])).clamp(0.0, 1.0)
}

/// The part of a foot's turn that leaves it flat.
fn heading(foot: Quat) -> Quat {
    Quat::from_rotation_y(yaw_of((foot * Vec3::X).cross(Vec3::Y)))
}

/// The way that the hips' width moves a foot. On the floor it does not swing with the hips.
fn sideways(hips: Quat, grounding: f64) -> Vec3 {
    let own = hips * Vec3::X;
    own.lerp(Vec3::X * (2.0 * own.x).clamp(-1.0, 1.0), grounding)
}

/// The move of a bone that has its joint `at` a point of `carrier`, and is given a `turn`.
fn jointed(carrier: &Pose, at: Vec3, turn: Quat) -> Pose {
    Pose::from_parts(carrier.transform_point(at) - turn * at, turn)
}

impl LimbShape {
    /// The turns of its two bones. `target` says where its end goes, given where the posture has it.
    fn reaching(
        &self,
        posture: &LimbPosture,
        carrier: &Pose,
        target: impl Fn(Vec3) -> Vec3,
    ) -> [Quat; 2] {
        let Self { points, frames, .. } = self;
        let turns = [
            posture.upper * frames[0].inverse(),
            posture.lower * frames[1].inverse(),
        ];
        let root = carrier.transform_point(points[0]);
        let middle = root + turns[0] * (points[1] - points[0]);
        let end = middle + turns[1] * (points[2] - points[1]);
        let target = target(end);
        if target == end {
            return turns;
        }
        let limb = Limb {
            root,
            middle,
            end,
            ..Limb::default()
        };
        let bend = Bend {
            natural: posture.upper * Vec3::NEG_Z,
            wanted: (target - root).cross(posture.upper * Vec3::X),
            share: 1.0,
        };
        let [upper, lower] = solve(&limb, target, &bend);
        [upper * turns[0], lower * turns[1]]
    }
}

impl Leg {
    /// How far the ankle is from where it would be with the foot flat.
    fn roll(&self, foot: Quat) -> Vec3 {
        let pivot = self.sole[usize::from((foot * Vec3::Z).y < 0.0)];
        heading(foot) * pivot - foot * pivot
    }
}

impl Build {
    /// `places` are the joints' in a frame of a clip.
    pub fn posture(&self, places: &[Affine]) -> Posture {
        let moved = |joint: usize| {
            let (now, rest) = (self.stage * places[joint], &self.rest[joint]);
            let turn = pose_of(&now).rotation * pose_of(rest).rotation.inverse();
            Pose::from_parts(now.translation - turn * rest.translation, turn)
        };
        let turn = |joint: usize| moved(joint).rotation;
        let body = &self.humanoid;
        let trunk = std::iter::once(&body.hips).chain(&body.spine);
        let trunk: Vec<_> = trunk.map(|joint| turn(*joint)).collect();
        let chest = turn(body.chest());
        let head = body.head.map_or(chest, turn);
        let neck = body.neck.get(body.neck.len() / 2);
        let bones = |shape: &LimbShape, end: Quat| LimbPosture {
            girdle: shape.bones.girdle.map_or(chest, turn),
            upper: turn(shape.bones.upper) * shape.frames[0],
            lower: turn(shape.bones.lower) * shape.frames[1],
            end,
        };
        let legs = self.legs.each_ref().map(|Leg { shape, .. }| {
            bones(shape, turn(shape.bones.end.unwrap_or(shape.bones.lower)))
        });
        let arms = [0, 1].map(|side| {
            let (shape, hand) = (&self.arms[side].shape, self.arms[side].hand);
            let arm = bones(
                shape,
                turn(hand.unwrap_or(shape.bones.lower)) * shape.frames[1],
            );
            self.spread_out(arm, chest, -SIDES[side])
        });
        let footprints = [0, 1].map(|side| {
            let (leg, shape) = (&self.legs[side], &self.legs[side].shape);
            let carrier = moved(shape.bones.end.unwrap_or(shape.bones.lower));
            let ankle = carrier.transform_point(shape.points[2]) - Vec3::Y * self.ankle_height;
            let roll = leg.roll(legs[side].end);
            let grounding = grounding(ankle.y - roll.y);
            ankle - roll * grounding - sideways(trunk[0], grounding) * shape.points[0].x
        });
        let hip = |leg: &Leg| moved(leg.shape.bones.upper).transform_point(leg.shape.points[0]);
        let [left, right] = self
            .arms
            .each_ref()
            .map(|arm| arm.fingers.grip(turn(arm.hand?), turn));
        Posture {
            hips: hip(&self.legs[0]).midpoint(hip(&self.legs[1])) - Vec3::Y * self.ankle_height,
            trunk: [0.0, 1.0, 2.0, 3.0].map(|step| turn_along(&trunk, step / 3.0)),
            neck: neck.map_or(chest.slerp(head, 0.5), |neck| turn(*neck)),
            head,
            legs,
            arms,
            footprints,
            grips: left.zip(right).map(Into::into),
            has_floor: false,
        }
    }

    /// Where a posture puts each joint, in the space of the rig's clips. One that it leaves to go
    /// with its parent has None.
    pub fn places(&self, posture: &Posture) -> Vec<Option<Affine>> {
        let mut moves = vec![None; self.rest.len()];
        let body = &self.humanoid;
        let ankles = [0, 1].map(|side| self.ankle(posture, side));
        let hips = self.hips(posture, &ankles);
        moves[body.hips] = Some(hips);
        let mut chest = hips;
        for (index, joint) in body.spine.iter().enumerate() {
            let turn = turn_along(&posture.trunk, (index + 1) as f64 / body.spine.len() as f64);
            chest = self.hang(&mut moves, *joint, &chest, turn);
        }
        let mut neck = chest;
        for joint in &body.neck {
            neck = self.hang(&mut moves, *joint, &neck, posture.neck);
        }
        if let Some(head) = body.head {
            self.hang(&mut moves, head, &neck, posture.head);
        }
        for (side, ankle) in ankles.into_iter().enumerate() {
            self.place_leg(
                &mut moves,
                &self.legs[side],
                &posture.legs[side],
                &hips,
                ankle,
            );
            self.place_arm(&mut moves, posture, side, &chest);
        }
        for &(stray, bone) in &self.strays {
            moves[stray] = moves[stray].or(moves[bone]);
        }
        let to_rig = self.stage.inverse();
        let place =
            |(moved, rest): (Option<Pose>, &Affine)| Some(to_rig * affine_of(&moved?) * *rest);
        moves.into_iter().zip(&self.rest).map(place).collect()
    }

    /// Notes a joint's move, and returns it.
    fn hang(&self, moves: &mut [Option<Pose>], joint: usize, carrier: &Pose, turn: Quat) -> Pose {
        *moves[joint].insert(jointed(carrier, self.rest[joint].translation, turn))
    }

    fn ankle(&self, posture: &Posture, side: usize) -> Vec3 {
        let (leg, footprint) = (&self.legs[side], posture.footprints[side]);
        let grounding = grounding(footprint.y);
        footprint
            + Vec3::Y * self.ankle_height
            + leg.roll(posture.legs[side].end) * grounding
            + sideways(posture.trunk[0], grounding) * leg.shape.points[0].x
    }

    fn hips(&self, posture: &Posture, ankles: &[Vec3; 2]) -> Pose {
        let turn = match self.humanoid.spine.is_empty() {
            true => turn_along(&posture.trunk, 0.5),
            false => posture.trunk[0],
        };
        let at = posture.hips + Vec3::Y * self.ankle_height;
        let hips = Pose::from_parts(at - turn * self.pelvis, turn);
        let dips = [0, 1].map(|side| {
            let shape = &self.legs[side].shape;
            let offset = hips.transform_point(shape.points[0]) - ankles[side];
            let room =
                (LONGEST_REACH * shape.length()).powi(2) - horizontal(offset).length_squared();
            let dip = (offset.y - room.max(0.0).sqrt()).clamp(0.0, DEEPEST_DIP);
            // Only for a foot that is right down, so that a kick does not pull the body with it.
            dip * grounding(4.0 * posture.footprints[side].y)
        });
        Pose::from_parts(hips.translation - Vec3::Y * dips[0].max(dips[1]), turn)
    }

    fn place_leg(
        &self,
        moves: &mut [Option<Pose>],
        leg: &Leg,
        posture: &LimbPosture,
        hips: &Pose,
        ankle: Vec3,
    ) {
        let LimbShape { bones, points, .. } = &leg.shape;
        let turns = leg.shape.reaching(posture, hips, |_| ankle);
        let thigh = self.hang(moves, bones.upper, hips, turns[0]);
        let shin = self.hang(moves, bones.lower, &thigh, turns[1]);
        let Some(foot) = bones
            .end
            .map(|foot| self.hang(moves, foot, &shin, posture.end))
        else {
            return;
        };
        if let Some(toes) = leg.toes {
            let ball = foot.transform_point(points[2] + leg.sole[1]);
            let is_on_toes = (posture.end * Vec3::Z).y < 0.0;
            let flat = f64::from(is_on_toes) * (1.0 - ball.y.abs() / TOES_STRAIGHT).max(0.0);
            self.hang(
                moves,
                toes,
                &foot,
                posture.end.slerp(heading(posture.end), flat),
            );
        }
    }

    fn place_arm(&self, moves: &mut [Option<Pose>], posture: &Posture, side: usize, chest: &Pose) {
        let arm = &self.arms[side];
        let bones = &arm.shape.bones;
        let turns = self.spread_out(posture.arms[side], posture.trunk[3], SIDES[side]);
        let shrug = chest.rotation * posture.trunk[3].inverse() * turns.girdle;
        let shoulder = bones
            .girdle
            .map_or(*chest, |it| self.hang(moves, it, chest, shrug));
        let over_floor = |wrist: Vec3| {
            let droop = -(turns.end * Vec3::Y).y.min(0.0) * arm.hand_length;
            let lowest = droop + ARM_RADIUS * arm.shape.length();
            wrist.with_y(if posture.has_floor {
                wrist.y.max(lowest)
            } else {
                wrist.y
            })
        };
        let bent = arm.shape.reaching(&turns, &shoulder, over_floor);
        let upper = self.hang(moves, bones.upper, &shoulder, bent[0]);
        let lower = self.hang(moves, bones.lower, &upper, bent[1]);
        let turn = turns.end * arm.shape.frames[1].inverse();
        let Some(hand) = arm.hand.map(|it| self.hang(moves, it, &lower, turn)) else {
            return;
        };
        let Some(grips) = posture.grips else {
            return;
        };
        let bend = Quat::from_axis_angle(arm.fingers.axis, grips[side]);
        for finger in &arm.fingers.joints {
            let curl = |before: Pose, joint: &usize| {
                self.hang(moves, *joint, &before, before.rotation * bend)
            };
            finger.iter().fold(hand, curl);
        }
    }

    /// Turns an arm clear of this body's trunk or head. `outward` is its side, or the other to undo it.
    fn spread_out(&self, arm: LimbPosture, chest: Quat, outward: f64) -> LimbPosture {
        let rise = (chest.inverse() * arm.upper * Vec3::Y).y;
        let angle = -rise * self.spread[usize::from(rise > 0.0)];
        let turn = Quat::from_axis_angle(chest * Vec3::Z, outward * angle);
        LimbPosture {
            girdle: arm.girdle,
            upper: turn * arm.upper,
            lower: turn * arm.lower,
            end: turn * arm.end,
        }
    }
}
