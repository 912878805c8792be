use super::*;
use crate::math::{horizontal, Affine, Quat, Vec3};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The trunk from the hips to the head; a leg from the thigh to the toes; an arm from the collarbone
/// to the hand. `#` is the side.
struct Scheme {
    trunk: [&'static str; 5],
    leg: [&'static str; 4],
    arm: [&'static str; 4],
    sides: [&'static str; 2],
}

const SCHEMES: [Scheme; 6] = [
    Scheme {
        trunk: ["Hips", "Spine", "Spine2", "Neck", "Head"],
        leg: ["#UpLeg", "#Leg", "#Foot", "#ToeBase"],
        arm: ["#Shoulder", "#Arm", "#ForeArm", "#Hand"],
        sides: ["mixamorig:Left", "mixamorig:Right"],
    },
    Scheme {
        trunk: ["spine", "spine.001", "spine.003", "spine.004", "spine.006"],
        leg: ["DEF-thigh.#", "DEF-shin.#", "DEF-foot.#", "DEF-toe.#"],
        arm: ["shoulder.#", "upper_arm.#", "forearm.#", "hand.#"],
        sides: ["L", "R"],
    },
    Scheme {
        trunk: ["J_Hips", "J_Spine", "J_Chest", "J_Neck", "J_Head"],
        leg: ["#UpperLeg", "#LowerLeg", "#Foot", "#ToeBase"],
        arm: ["#Shoulder", "#UpperArm", "#LowerArm", "#Hand"],
        sides: ["J_Bip_L_", "J_Bip_R_"],
    },
    Scheme {
        trunk: ["pelvis", "spine_01", "spine_03", "neck_01", "head"],
        leg: ["thigh_#", "calf_#", "foot_#", "ball_#"],
        arm: ["clavicle_#", "upperarm_#", "lowerarm_#", "hand_#"],
        sides: ["l", "r"],
    },
    // The names say the wrong side, as in a model that was mirrored.
    Scheme {
        trunk: ["hips", "spine", "chest", "neck", "head"],
        leg: ["upperleg.#", "lowerleg.#", "foot.#", "toes.#"],
        arm: ["collar.#", "upperarm.#", "lowerarm.#", "wrist.#"],
        sides: ["r", "l"],
    },
    Scheme {
        trunk: ["b0", "b1", "b2", "b3", "b4"],
        leg: ["b#0", "b#1", "b#2", "b#3"],
        arm: ["b#4", "b#5", "b#6", "b#7"],
        sides: ["1", "2"],
    },
];

/// The ways in which exports differ from a plain tree of bones.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Quirk {
    Plain,
    /// Each bone of a limb is cut in two.
    Segments,
    /// The feet hang from the root, and each shin ends in a bare joint.
    LooseFeet,
    /// The same, with no such joint.
    BareShins,
    /// The limbs hang from the root.
    Flat,
    /// A file of clips.
    NoMesh,
}

const QUIRKS: [Quirk; 6] = [
    Quirk::Plain,
    Quirk::Segments,
    Quirk::LooseFeet,
    Quirk::BareShins,
    Quirk::Flat,
    Quirk::NoMesh,
];

/// A rig of random proportions, arm pose and bone axes, at a random scale along a random axis.
struct Figure {
    rest: RestPose,
    truth: Mapping,
    /// From where it stands along +Y and faces +Z, with legs of length 1.
    space: Affine,
    random: ChaCha8Rng,
}

impl Figure {
    fn new(scheme: &Scheme, quirk: Quirk, seed: u64) -> Self {
        let mut figure = Self {
            rest: RestPose::default(),
            truth: Mapping::default(),
            space: Affine::IDENTITY,
            random: ChaCha8Rng::seed_from_u64(seed),
        };
        let mut pick = |from: f64, to: f64| figure.random.random_range(from..to);
        let (thigh, back, arm, width) = (
            pick(0.44, 0.58),
            pick(0.5, 1.2),
            pick(0.6, 1.0),
            pick(0.1, 0.3),
        );
        let (ankle, foot, droop) = (pick(0.06, 0.2), pick(0.14, 0.3), pick(0.0, 1.3));
        let (scale, up, quarter) = (10f64.powf(pick(-2.0, 2.0)), pick(0.0, 6.0), pick(0.0, 4.0));

        let root = figure.add("root", None, Vec3::ZERO, 0.0);
        figure.add("ik_foot_root", Some(root), Vec3::Y * ankle, 0.0);
        let heights = [0.05, 0.3 * back, 0.7 * back, 1.1 * back, 1.1 * back + 0.1];
        let mut trunk = vec![root];
        for (name, height) in scheme.trunk.into_iter().zip(heights) {
            let size = if trunk.len() == 5 { 0.14 } else { 0.08 };
            trunk.push(figure.add(
                name,
                trunk.last().copied(),
                Vec3::Y * (1.0 + ankle + height),
                size,
            ));
        }
        for (bone, joint) in [(Bone::Hips, 1), (Bone::Chest, 3), (Bone::Head, 5)] {
            figure.truth.set(bone, Some(trunk[joint]));
        }
        let carrier = |joint: usize| {
            if quirk == Quirk::Flat {
                root
            } else {
                trunk[joint]
            }
        };
        let (mut legs, mut arms) = ([[None; 3]; 2], [[None; 3]; 2]);
        for (side, x) in [1.0, -1.0].into_iter().enumerate() {
            let name = |name: &str| name.replace('#', scheme.sides[side]);
            let points = [1.0, 1.0 - thigh, 0.0].map(|y| Vec3::new(x * width, ankle + y, 0.0));
            let mut leg = figure.limb(
                [0, 1, 2].map(|at| name(scheme.leg[at])),
                carrier(1),
                points,
                quirk,
            );
            if quirk == Quirk::BareShins {
                figure.rest.joints[leg[2]].parent = Some(root);
                figure.rest.flesh.push((leg[1], points[2]));
            }
            if quirk == Quirk::LooseFeet {
                figure.rest.flesh.retain(|(joint, _)| *joint != leg[2]);
                figure.rest.joints[leg[2]].name = "tip".into();
                leg[2] = figure.add(&name(scheme.leg[2]), Some(root), points[2], 0.03);
            }
            let on_floor = |z: f64| Vec3::new(x * width, 0.0, z);
            let toes = figure.add(&name(scheme.leg[3]), Some(leg[2]), on_floor(foot), 0.0);
            let sole = [(leg[2], -0.4), (leg[2], 1.0), (toes, 1.3)];
            figure
                .rest
                .flesh
                .extend(sole.map(|(joint, z)| (joint, on_floor(z * foot))));

            let shoulder = Vec3::new(x * (width + 0.1), 1.0 + ankle + back, 0.0);
            let collar = figure.add(
                &name(scheme.arm[0]),
                Some(carrier(3)),
                shoulder.with_x(x * 0.04),
                0.03,
            );
            let way = Vec3::new(x * droop.cos(), -droop.sin(), 0.0);
            let points = [0.0, 0.52, 1.0].map(|share| shoulder + way * arm * share);
            let arm = figure.limb(
                [1, 2, 3].map(|at| name(scheme.arm[at])),
                collar,
                points,
                quirk,
            );
            for z in [-0.02, 0.02] {
                [0.1, 0.14, 0.17].into_iter().fold(arm[2], |parent, reach| {
                    figure.add(
                        "digit",
                        Some(parent),
                        points[2] + way * reach + Vec3::Z * z,
                        0.01,
                    )
                });
            }
            (legs[side], arms[side]) = (leg.map(Some), arm.map(Some));
        }
        figure.truth.set_pair(0, legs);
        figure.truth.set_pair(2, arms);
        if quirk == Quirk::NoMesh {
            figure.rest.flesh.clear();
        }
        let turn = Quat::from_rotation_arc(Vec3::Y, finding::UPS[up as usize])
            * Quat::from_rotation_y(quarter.floor() * std::f64::consts::FRAC_PI_2);
        figure.space =
            Affine::from_scale_rotation_translation(Vec3::splat(scale), turn, Vec3::ZERO);
        figure.rest = figure.rest.moved(&figure.space);
        figure
    }

    /// A joint with a cube of vertices round it, unless its `size` is 0.
    fn add(&mut self, name: &str, parent: Option<usize>, at: Vec3, size: f64) -> usize {
        let parts = std::array::from_fn(|_| self.random.random_range(-1.0..1.0));
        let joint = self.rest.joints.len();
        self.rest.joints.push(RestJoint {
            name: name.into(),
            parent,
            place: Affine::from_rotation_translation(Quat::from_array(parts).normalize(), at),
        });
        let corners = [size, -size].into_iter().filter(|_| size > 0.0);
        self.rest
            .flesh
            .extend(corners.map(|corner| (joint, at + corner)));
        joint
    }

    fn limb(
        &mut self,
        names: [String; 3],
        mut parent: usize,
        points: [Vec3; 3],
        quirk: Quirk,
    ) -> [usize; 3] {
        [0, 1, 2].map(|at| {
            let joint = self.add(&names[at], Some(parent), points[at], 0.03);
            parent = joint;
            if quirk == Quirk::Segments && at < 2 {
                let halfway = points[at].midpoint(points[at + 1]);
                parent = self.add(&format!("{}.001", names[at]), Some(joint), halfway, 0.03);
            }
            joint
        })
    }

    fn build(&self) -> Build {
        Build::of(&self.rest, Humanoid::of(&self.rest, &self.truth).unwrap()).unwrap()
    }

    /// Where every joint is in a posture.
    fn places(&self, build: &Build, posture: &Posture) -> Vec<Affine> {
        let mut places: Vec<Affine> = Vec::new();
        for (joint, own) in self.rest.joints.iter().zip(build.places(posture)) {
            let carried = |parent: usize| {
                places[parent] * self.rest.joints[parent].place.inverse() * joint.place
            };
            places.push(own.or(joint.parent.map(carried)).unwrap_or(joint.place));
        }
        places
    }

    /// A vertex of a joint, in its own upright space.
    fn point(&self, places: &[Affine], (joint, at_rest): (usize, Vec3)) -> Vec3 {
        (self.space.inverse() * places[joint] * self.rest.joints[joint].place.inverse())
            .transform_point3(at_rest)
    }

    fn bone(&self, places: &[Affine], bone: Bone) -> Vec3 {
        let joint = self.truth.get(bone).unwrap();
        self.point(places, (joint, self.rest.at(joint)))
    }
}

fn figures() -> impl Iterator<Item = (Figure, Quirk, String)> {
    let kinds = SCHEMES
        .iter()
        .flat_map(|scheme| QUIRKS.map(|quirk| (scheme, quirk)));
    kinds.cycle().zip(0..144).map(|((scheme, quirk), seed)| {
        let label = format!("{} {quirk:?} {seed}", scheme.leg[0]);
        (Figure::new(scheme, quirk, seed), quirk, label)
    })
}

fn postures(name: &str) -> Vec<Posture> {
    built_in_clip(name).unwrap().postures
}

#[test]
fn a_humanoid_is_found_whatever_its_names_pose_axes_and_size() {
    for (figure, _, label) in figures() {
        assert_eq!(Mapping::find(&figure.rest), Some(figure.truth), "{label}");
    }
}

#[test]
fn a_body_with_no_knees_or_on_all_fours_is_none() {
    for (heights, rows) in [
        (&[1.0, 0.1][..], &[0.0][..]),
        (&[1.0, 0.55, 0.1], &[0.7, -0.7]),
    ] {
        let mut figure = Figure::new(&SCHEMES[0], Quirk::Plain, 0);
        figure.rest = RestPose::default();
        let root = figure.add("root", None, Vec3::ZERO, 0.0);
        let body = figure.add("body", Some(root), Vec3::Y * 1.4, 0.5);
        for (x, z) in rows.iter().flat_map(|z| [(0.2, *z), (-0.2, *z)]) {
            let add = |parent, y: &f64| figure.add("leg", Some(parent), Vec3::new(x, *y, z), 0.1);
            heights.iter().fold(body, add);
        }
        assert_eq!(Mapping::find_upright(&figure.rest), None, "{rows:?}");
        assert_eq!(Mapping::find(&figure.rest), None, "{rows:?}");
    }
}

#[test]
fn a_beetle_is_no_humanoid_on_its_side() {
    let mut figure = Figure::new(&SCHEMES[0], Quirk::Plain, 0);
    figure.rest = RestPose::default();
    let root = figure.add("root", None, Vec3::ZERO, 0.0);
    let body = figure.add("body", Some(root), Vec3::Y * 0.3, 0.3);
    figure.add("head", Some(body), Vec3::new(0.0, 0.3, 0.2), 0.1);
    for (side, z) in [(1.0, 0.2), (-1.0, 0.2), (1.0, -0.2), (-1.0, -0.2)] {
        let add = |parent, x: f64| figure.add("b", Some(parent), Vec3::new(side * x, 0.3, z), 0.02);
        [0.2, 0.6, 1.0].into_iter().fold(body, add);
    }
    assert_eq!(Mapping::find(&figure.rest), None);
}

#[test]
fn a_mapping_that_cannot_be_says_why() {
    let figure = Figure::new(&SCHEMES[0], Quirk::Plain, 0);
    for (joint, fault) in [
        (None, "`left_shin` has no bone"),
        (
            figure.truth.get(Bone::Head),
            "`head` and `left_shin` are the same bone",
        ),
    ] {
        let mut mapping = figure.truth;
        mapping.set(Bone::LeftShin, joint);
        assert_eq!(Humanoid::of(&figure.rest, &mapping), Err(fault.into()));
    }
}

/// Each gait is passed through one figure to the next, as a file's clip is.
#[test]
fn a_planted_foot_keeps_pace_with_the_ground_on_any_legs() {
    let figures: Vec<_> = figures().step_by(7).collect();
    // The strides that the clips were made with, in legs of 0.86 m.
    for (name, stride) in [
        ("walk", 1.665),
        ("run", 3.128),
        ("sprint", 3.9),
        ("crouch_walk", 1.16),
    ] {
        let postures = postures(name);
        let step = stride / 0.86 / (postures.len() - 1) as f64;
        for pair in figures.windows(2).filter(|pair| pair[1].1 != Quirk::NoMesh) {
            let ((from, ..), (to, _, label)) = (&pair[0], &pair[1]);
            let (source, target) = (from.build(), to.build());
            let pose =
                |posture| to.places(&target, &source.posture(&from.places(&source, posture)));
            let frames: Vec<_> = postures.iter().map(pose).collect();
            let upright = to.space.inverse();
            let sole = to
                .rest
                .flesh
                .iter()
                .filter(|(_, at)| upright.transform_point3(*at).y < 1e-6);
            let mut touches = 0;
            for vertex in sole {
                let path = frames.iter().zip(0..).map(|(places, frame)| {
                    to.point(places, *vertex) + Vec3::Z * step * f64::from(frame)
                });
                let path: Vec<_> = path.collect();
                assert!(
                    path.iter().all(|at| at.y > -0.03),
                    "{name} on {label} sinks"
                );
                let stances = path.split(|at| at.y > 0.001).filter(|it| it.len() > 1);
                for stance in stances {
                    let slide = horizontal(stance[0] - stance[stance.len() - 1]).length();
                    assert!(slide < 0.015, "{name} on {label} slides {slide}");
                    touches += 1;
                }
            }
            assert!(touches >= 4, "{name} on {label} touches {touches} times");
        }
    }
}

#[test]
fn arms_go_where_the_clip_has_them_from_a_t_or_an_a_pose() {
    let [idle, hang, carrying] = ["idle", "hang", "carrying"].map(|name| postures(name).remove(0));
    for (figure, _, label) in figures() {
        let build = figure.build();
        for (posture, expected) in [(&idle, Vec3::NEG_Y), (&hang, Vec3::Y), (&carrying, Vec3::Z)] {
            let places = figure.places(&build, posture);
            for arm in [
                [Bone::LeftForearm, Bone::LeftHand],
                [Bone::RightForearm, Bone::RightHand],
            ] {
                let [elbow, wrist] = arm.map(|bone| figure.bone(&places, bone));
                let way = (wrist - elbow).normalize();
                assert!(way.dot(expected) > 0.8, "{label}: {way} for {expected}");
            }
        }
    }
}

#[test]
fn a_fist_closes_toward_the_palm() {
    let figure = Figure::new(&SCHEMES[0], Quirk::Plain, 3);
    let (build, mut posture) = (figure.build(), postures("idle").remove(0));
    posture.grips = Some([1.0; 2]);
    let places = figure.places(&build, &posture);
    for (hand, inward) in [(Bone::LeftHand, -1.0), (Bone::RightHand, 1.0)] {
        let tip = figure.truth.get(hand).unwrap() + 3;
        let curl = figure.point(&places, (tip, figure.rest.at(tip))) - figure.bone(&places, hand);
        assert!(curl.x * inward > 0.02, "{curl}");
    }
    let grips = build.posture(&places).grips.unwrap();
    assert!(
        grips.iter().all(|grip| (grip - 1.0).abs() < 1e-6),
        "{grips:?}"
    );
}

#[test]
fn ducking_lowers_the_head_and_leaves_the_feet() {
    let idle = postures("idle").remove(0);
    for (figure, _, label) in figures().take(10) {
        let build = figure.build();
        let [high, low] = [0.0, 1.0].map(|share| figure.places(&build, &idle.ducked(share)));
        let moved = |bone| figure.bone(&low, bone) - figure.bone(&high, bone);
        assert!(moved(Bone::Head).y < -1.0, "{label}");
        assert!(moved(Bone::LeftFoot).length() < 1e-6, "{label}");
    }
}

#[test]
fn long_arms_keep_their_hands_out_of_the_floor() {
    let (crouch, mut lowest) = (postures("mantle").remove(16), [f64::MAX; 2]);
    for (figure, ..) in figures().take(30).filter(|it| it.1 != Quirk::NoMesh) {
        let build = figure.build();
        for (lowest, posture) in lowest
            .iter_mut()
            .zip([crouch.clone(), crouch.clone().on_floor()])
        {
            let places = figure.places(&build, &posture);
            let tip = figure.truth.get(Bone::LeftHand).unwrap() + 3;
            *lowest = lowest.min(figure.point(&places, (tip, figure.rest.at(tip))).y);
        }
    }
    assert!(lowest[0] < -0.05 && lowest[1] > 0.0, "{lowest:?}");
}

#[test]
fn clips_that_stand_in_another_space_than_the_rest_pose_are_read_there() {
    let (figure, run) = (Figure::new(&SCHEMES[0], Quirk::Plain, 1), postures("run"));
    let mut build = figure.build();
    let places = figure.places(&build, &run[9]);
    let expected = build.posture(&places);
    let lying = Affine::from_rotation_x(std::f64::consts::FRAC_PI_2)
        * Affine::from_rotation_z(std::f64::consts::FRAC_PI_2);
    let elsewhere: Vec<_> = places.iter().map(|place| lying * *place).collect();
    build.set_stage(&elsewhere, true);
    let read = build.posture(&elsewhere);
    assert!(
        read.hips.distance(expected.hips) < 1e-6 && read.head.angle_between(expected.head) < 1e-6
    );
}
