//! A humanoid's proportions and the axes of its bones, measured once from its rest pose.

use super::{finding::UPS, hands::Fingers, Humanoid, LimbBones, RestPose};
use crate::{
    geometry::Bounds,
    math::{horizontal, pose_of, yaw_of, Affine, Mat3, Quat, Vec3},
};

/// A limb that rests more bent than this sine shows which way it bends.
const BENT: f64 = 0.42;
/// A body within this cosine of facing along an axis is taken to face along it.
const SQUARE: f64 = 0.96;
/// The heel and the ball of a foot with no vertices, from its ankle.
const USUAL_SOLE: [Vec3; 2] = [Vec3::new(0.0, -0.09, -0.07), Vec3::new(0.0, -0.09, 0.17)];
/// Half an arm's thickness, as a share of its length.
pub(super) const ARM_RADIUS: f64 = 0.1;
/// The most that arms are spread to clear a wide trunk or head, in radians.
const WIDEST_SPREAD: f64 = 0.7;
/// Two rigs of one kind have their bones' axes within this many radians of each other.
const SAME_AXES: f64 = 0.7;
/// Two copies of one rig have their limbs within this share of each other's length.
const SAME_SIZE: f64 = 0.005;
/// A joint further than this from its twin's mirror image has been posed.
const LOPSIDED: f64 = 0.05;
/// The left side, then the right, along X.
pub(super) const SIDES: [f64; 2] = [1.0, -1.0];

/// What retargeting needs to know of one humanoid. Lengths are in the space of a
/// [`Posture`](super::Posture), with the floor at 0.
#[derive(Clone, Debug)]
pub struct Build {
    pub(super) humanoid: Humanoid,
    /// From the space of the rig's clips to this one.
    pub(super) stage: Affine,
    pub(super) rest: Vec<Affine>,
    /// Between the hip joints.
    pub(super) pelvis: Vec3,
    pub(super) ankle_height: f64,
    pub(super) legs: [Leg; 2],
    pub(super) arms: [Arm; 2],
    /// How far the arms are turned out, in radians: hanging by the trunk, and raised by the head.
    pub(super) spread: [f64; 2],
    /// Each joint that moves vertices but is under no bone of the body, and the bone that it goes with.
    pub(super) strays: Vec<(usize, usize)>,
}

#[derive(Clone, Debug)]
pub(super) struct LimbShape {
    pub bones: LimbBones,
    pub points: [Vec3; 3],
    /// Those of the upper and the lower bone, as a posture has them.
    pub frames: [Quat; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Leg {
    pub shape: LimbShape,
    /// The heel and the ball, from the ankle.
    pub sole: [Vec3; 2],
    pub toes: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Arm {
    pub shape: LimbShape,
    /// None where the fingers hang from the forearm, so that no one bone turns the hand.
    pub hand: Option<usize>,
    pub fingers: Fingers,
    /// From the wrist to the fingertips.
    pub hand_length: f64,
}

impl Build {
    /// None without arms.
    pub fn of(rest: &RestPose, humanoid: Humanoid) -> Option<Self> {
        let arms = humanoid.arms?;
        let (turn, scale) = (
            standing(rest, &humanoid, &arms)?,
            leg_length(rest, &humanoid).recip(),
        );
        let sized = Affine::from_scale_rotation_translation(Vec3::splat(scale), turn, Vec3::ZERO);
        let (floor, middle) = {
            let rest = rest.moved(&sized);
            let legs = humanoid.legs.map(|leg| Leg::of(&rest, leg));
            let soles = legs.iter().map(|leg| leg.shape.points[2].y + leg.sole[0].y);
            let [left, right] = humanoid.legs.map(|leg| rest.at(leg.upper));
            (soles.fold(f64::MAX, f64::min), left.midpoint(right))
        };
        let centred = Affine::from_translation(-middle.with_y(floor)) * sized;
        let rest = rest.moved(&centred);
        let legs = humanoid.legs.map(|leg| Leg::of(&rest, leg));
        let arms = [0, 1].map(|side| Arm::of(&rest, arms[side], SIDES[side]));
        let mut build = Self {
            stage: squared(&centred, turn),
            rest: rest.joints.iter().map(|joint| joint.place).collect(),
            pelvis: Vec3::Y * (middle.y - floor),
            ankle_height: -0.5 * (legs[0].sole[0].y + legs[1].sole[0].y),
            spread: spread(&rest, &humanoid, &arms[0].shape),
            strays: Vec::new(),
            humanoid,
            legs,
            arms,
        };
        build.strays = build.find_strays(&rest);
        Some(build).filter(|build| build.stage.is_finite())
    }

    pub fn humanoid(&self) -> &Humanoid {
        &self.humanoid
    }

    /// Up and forward, in the space of the rig's clips.
    pub fn axes(&self) -> [Vec3; 2] {
        let to_rig = self.stage.inverse();
        [Vec3::Y, Vec3::Z].map(|axis| to_rig.transform_vector3(axis).normalize())
    }

    /// Some files have their clips in another space than their rest pose: turned, or on another
    /// floor. `places` are the joints' in a clip. Unless the body `is_standing` in them, it may be
    /// swimming or asleep, and only the usual space is believed.
    pub fn set_stage(&mut self, places: &[Affine], is_standing: bool) {
        let hips = self.humanoid.hips;
        let turn = pose_of(&places[hips]).rotation * pose_of(&self.rest[hips]).rotation.inverse();
        let up = nearest_axis(turn * Vec3::Y);
        let scale = self.stage.matrix3.y_axis.length();
        if up.dot(self.axes()[0]) < SQUARE && (is_standing || up == Vec3::Y) {
            let forward = nearest_axis((turn * Vec3::Z).reject_from(up));
            let axes = Mat3::from_cols(up.cross(forward), up, forward);
            self.stage = Affine::from_mat3(axes.transpose() * scale);
        }
        let shins = self.humanoid.legs.map(|leg| leg.end.unwrap_or(leg.lower));
        let heights = shins.map(|joint| self.stage.transform_point3(places[joint].translation).y);
        let gap = heights[0].min(heights[1]) - self.ankle_height;
        if (gap - self.stage.translation.y).abs() + 0.3 < gap.abs() {
            self.stage.translation.y = 0.0;
        }
    }

    /// Whether its limbs are the `twins` of another's, with the same axes. A turn of one of its
    /// joints then means the same on the other.
    pub fn has_axes_of(&self, other: &Self, twins: &[Option<usize>]) -> bool {
        let axes = |build: &Self, shape: &LimbShape| {
            let bones = [shape.bones.upper, shape.bones.lower];
            [0, 1].map(|at| shape.frames[at].inverse() * pose_of(&build.rest[bones[at]]).rotation)
        };
        self.limbs().zip(other.limbs()).all(|(own, twin)| {
            let mut pairs = axes(self, own).into_iter().zip(axes(other, twin));
            twins[own.bones.upper] == Some(twin.bones.upper)
                && twins[own.bones.lower] == Some(twin.bones.lower)
                && pairs.all(|(own, twin)| own.angle_between(twin) < SAME_AXES)
        })
    }

    /// Whether its limbs are as long as another's, in the files' own units.
    pub fn has_size_of(&self, other: &Self) -> bool {
        let length =
            |build: &Self, shape: &LimbShape| shape.length() / build.stage.matrix3.y_axis.length();
        let mut limbs = self.limbs().zip(other.limbs());
        limbs.all(|(own, twin)| (length(self, own) / length(other, twin) - 1.0).abs() < SAME_SIZE)
    }

    /// False for a rest pose that is a frame of a clip, whose trunk and feet may not be straight.
    pub fn is_symmetric(&self) -> bool {
        let points: Vec<_> = self.limbs().map(|limb| limb.points).collect();
        points.chunks(2).all(|pair| {
            let mut joints = pair[0].iter().zip(pair[1]);
            joints.all(|(left, right)| left.distance(right.with_x(-right.x)) < LOPSIDED)
        })
    }

    fn limbs(&self) -> impl Iterator<Item = &LimbShape> {
        let legs = self.legs.iter().map(|leg| &leg.shape);
        legs.chain(self.arms.iter().map(|arm| &arm.shape))
    }

    fn find_strays(&self, rest: &RestPose) -> Vec<(usize, usize)> {
        let body = &self.humanoid;
        let limbs = body.legs.iter().chain(body.arms.iter().flatten());
        let bones: Vec<_> = limbs
            .flat_map(|limb| [Some(limb.upper), Some(limb.lower), limb.end])
            .chain([Some(body.hips), body.head])
            .flatten()
            .chain(body.spine.iter().chain(&body.neck).copied())
            .collect();
        let own_flesh = rest.own_flesh().into_iter().enumerate().skip(1);
        let stray = |(joint, flesh): (usize, Option<Bounds>)| {
            let centre = flesh?.centre();
            let distance = |bone: &&usize| rest.at(**bone).distance(centre);
            let nearest = bones
                .iter()
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
            let is_carried = rest.lineage(joint).any(|above| bones.contains(&above));
            (!is_carried).then_some((joint, *nearest))
        };
        own_flesh.filter_map(stray).collect()
    }
}

impl LimbShape {
    /// A straight limb is taken to bend toward `natural`.
    fn of(rest: &RestPose, bones: LimbBones, natural: Vec3) -> Self {
        let points = bones.points(rest);
        let ways = [0, 1].map(|bone| (points[bone + 1] - points[bone]).normalize());
        let shown = Some(ways[0].cross(ways[1])).filter(|axis| axis.length() > BENT);
        // An arm that points ahead bends upward.
        let usual = (ways[0] + ways[1]).cross(natural + 0.01 * Vec3::Y * ways[0].z.abs());
        let frame = |along: Vec3| {
            let axis = shown.unwrap_or(usual).reject_from_normalized(along);
            let axis = axis.normalize_or(along.any_orthonormal_vector());
            Quat::from_mat3(&Mat3::from_cols(axis, along, axis.cross(along))).normalize()
        };
        Self {
            bones,
            points,
            frames: ways.map(frame),
        }
    }

    pub fn length(&self) -> f64 {
        let [root, middle, end] = self.points;
        root.distance(middle) + middle.distance(end)
    }
}

impl Leg {
    fn of(rest: &RestPose, bones: LimbBones) -> Self {
        let shape = LimbShape::of(rest, bones, Vec3::NEG_Z);
        let ankle = shape.points[2];
        let toes = bones.end.and_then(|foot| rest.toes_of(foot));
        let sole = match (rest.sole_of(bones), toes) {
            (Some([heel, ball, _]), _) => [heel, ball].map(|point| (point - ankle).with_x(0.0)),
            (None, Some(toes)) => {
                let ball = (rest.at(toes) - ankle).with_x(0.0);
                [USUAL_SOLE[0].with_y(ball.y), ball]
            }
            (None, None) if rest.flesh.is_empty() => USUAL_SOLE,
            // A peg, or a foot that is part of its shin.
            (None, None) => {
                let heights = rest.flesh_under(bones.lower).map(|point| point.y - ankle.y);
                [Vec3::Y * heights.fold(0.0, f64::min); 2]
            }
        };
        // Toes bend only where the foot rolls on their joint.
        let is_at_ball = |toes: &usize| (rest.at(*toes).z - ankle.z - sole[1].z).abs() < 1e-6;
        Self {
            shape,
            sole,
            toes: toes.filter(is_at_ball),
        }
    }
}

impl Arm {
    fn of(rest: &RestPose, bones: LimbBones, side: f64) -> Self {
        let shape = LimbShape::of(rest, bones, Vec3::Z);
        let is_alone = |hand: &usize| {
            let siblings = rest.joints[*hand].parent.into_iter();
            let siblings = siblings.flat_map(|parent| rest.children(parent));
            let at_wrist = siblings.filter(|other| {
                rest.is_bone(*other)
                    && rest.children(*other).next().is_some()
                    && rest.at(*other).distance(rest.at(*hand)) < 0.05 * shape.length()
            });
            at_wrist.count() < 2 && !rest.is_digit(*hand)
        };
        let hand = bones.end.filter(is_alone);
        let (wrist, along) = (shape.points[2], shape.frames[1] * Vec3::Y);
        let beyond_wrist = rest
            .flesh_under(bones.lower)
            .map(|point| (point - wrist).dot(along));
        let fingers = hand.map(|hand| Fingers::of(rest, hand, shape.frames[1], side));
        Self {
            hand,
            fingers: fingers.unwrap_or_default(),
            hand_length: beyond_wrist.fold(0.0, f64::max),
            shape,
        }
    }
}

fn nearest_axis(way: Vec3) -> Vec3 {
    let axes = UPS.into_iter().rev();
    let nearest = axes.max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
    nearest.unwrap_or(Vec3::Y)
}

fn leg_length(rest: &RestPose, humanoid: &Humanoid) -> f64 {
    let lengths = humanoid
        .legs
        .map(|leg| LimbShape::of(rest, leg, Vec3::NEG_Z).length());
    0.5 * (lengths[0] + lengths[1])
}

/// The turn that stands a body along +Y with its left toward +X.
fn standing(rest: &RestPose, humanoid: &Humanoid, arms: &[LimbBones; 2]) -> Option<Quat> {
    let [left, right] = humanoid.legs.map(|leg| leg.points(rest));
    let shoulders = arms.map(|arm| rest.at(arm.upper));
    let up = nearest_axis(shoulders[0] + shoulders[1] - left[2] - right[2]);
    let across = left[0] - right[0] + shoulders[0] - shoulders[1];
    let across = across.reject_from(up).try_normalize()?;
    let axes = Mat3::from_cols(across, up, across.cross(up));
    Some(Quat::from_mat3(&axes.transpose()))
}

/// A body that was modelled a little askew still goes along an axis in its clips.
fn squared(centred: &Affine, turn: Quat) -> Affine {
    let forward = turn.inverse() * Vec3::Z;
    let axis = Some(nearest_axis(forward)).filter(|axis| axis.dot(forward) > SQUARE);
    let way = horizontal(turn * axis.unwrap_or(forward)).normalize();
    Affine::from_rotation_y(-yaw_of(way)) * *centred
}

fn spread(rest: &RestPose, humanoid: &Humanoid, arm: &LimbShape) -> [f64; 2] {
    let is_of_trunk = |joint: usize| joint == humanoid.hips || humanoid.spine.contains(&joint);
    let trunk = rest.flesh.iter().filter(|(joint, _)| is_of_trunk(*joint));
    let head = humanoid
        .head
        .into_iter()
        .flat_map(|head| rest.flesh_under(head));
    let widths: [Vec<f64>; 2] = [
        trunk.map(|(_, point)| point.x.abs()).collect(),
        head.map(|point| point.x.abs()).collect(),
    ];
    widths.map(|mut widths| {
        // Not the very widest, which is a buckle or an ear.
        widths.sort_by(f64::total_cmp);
        let width = widths.get(widths.len() * 9 / 10).copied().unwrap_or(0.0);
        let overlap = (width - arm.points[0].x.abs()) / arm.length() + ARM_RADIUS;
        overlap.atan().clamp(0.0, WIDEST_SPREAD)
    })
}
