//! Finds a model's legs, arms and trunk, if it has them.

use crate::{
    animation::{
        names::BONE_TAG,
        rig::{Joint, Local, Rig},
    },
    runtime::{LimbJoints, Skeleton, SkeletonJoint, TrunkJoints},
    scene::world_transform,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::{
    geometry::Bounds,
    humanoid::{Bone, Humanoid, LimbBones, Mapping, RestPose},
    limbs::RIM,
    math::{from_engine, rotation_from_engine, yaw_of, Affine, Vec3},
    tilt::Tilt,
};

/// A model at rest, and the humanoid in it.
struct Figure {
    rig: Rig,
    rest: RestPose,
    humanoid: Humanoid,
}

impl Figure {
    /// `upright` takes the model's space to one where it stands along +Y and faces +Z.
    fn of(graph: &Graph, model: Handle<Node>, upright: &Affine) -> Option<Self> {
        let mut rig = Rig::of(graph, model);
        for (joint, local) in rig.joints.iter().zip(&mut rig.rest.locals).skip(1) {
            *local = as_modelled(&graph[joint.node]).unwrap_or(*local);
        }
        let rest = rig.rest_pose(upright);
        let humanoid = match stated_bones(graph, &rig) {
            Some(stated) => Humanoid::of(&rest, &stated).ok()?,
            None => Humanoid::find_upright(&rest)?,
        };
        Some(Self {
            rig,
            rest,
            humanoid,
        })
    }
}

/// The nodes of a humanoid model that an upper body's clip leaves alone. The body's frame is `tilt`.
pub fn lower_body(
    graph: &Graph,
    model: Handle<Node>,
    facing: Vec3,
    tilt: Tilt,
) -> Vec<Handle<Node>> {
    let Some(figure) = Figure::of(graph, model, &upright(graph, model, facing, tilt)) else {
        return Vec::new();
    };
    let (humanoid, joints) = (&figure.humanoid, figure.rig.joints.iter().enumerate());
    let arms = humanoid.arms.iter().flatten();
    let tops = arms
        .flat_map(|arm| [arm.girdle, Some(arm.upper), arm.end])
        .flatten();
    let trunk = humanoid
        .spine
        .iter()
        .chain(&humanoid.neck)
        .chain(&humanoid.head);
    let tops: Vec<_> = tops.chain(trunk.copied()).collect();
    let is_lower = |joint| !tops.iter().any(|top| figure.rest.is_under(joint, *top));
    let lower = joints.filter(|(index, _)| is_lower(*index));
    lower.map(|(_, joint)| joint.node).collect()
}

/// From the model's space to one where it stands along +Y and faces +Z.
pub(super) fn upright(graph: &Graph, model: Handle<Node>, facing: Vec3, tilt: Tilt) -> Affine {
    let unturned =
        Affine::from_rotation_y(-yaw_of(facing)) * Affine::from_quat(tilt.rotation().inverse());
    Affine {
        translation: Vec3::ZERO,
        ..unturned * world_transform(graph, model)
    }
}

pub(super) fn skeleton_of(
    graph: &Graph,
    model: Handle<Node>,
    upright: &Affine,
) -> Option<Skeleton> {
    let figure = Figure::of(graph, model, upright)?;
    let (rest, humanoid) = (&figure.rest, &figure.humanoid);
    let mut list = JointList {
        graph,
        figure: &figure,
        listed: vec![0],
        joints: vec![SkeletonJoint {
            parent: 0,
            child: 0,
        }],
    };
    let [left, right] = humanoid.legs.map(|leg| list.limb(leg, rest.sole_of(leg)?));
    let (legs, joints_of_legs) = ([left?, right?], list.joints.len());
    let arms = humanoid.arms.and_then(|arms| {
        let [left, right] = arms.map(|arm| list.limb(arm, palm_of(rest, arm.chain(rest)?[2])?));
        Some([left?, right?])
    });
    let trunk = list.trunk();
    Some(Skeleton {
        joints: list.joints,
        joints_of_legs,
        legs,
        arms,
        trunk,
    })
}

/// A skeleton's joints so far, and the index of each in the rig.
struct JointList<'a> {
    graph: &'a Graph,
    figure: &'a Figure,
    joints: Vec<SkeletonJoint>,
    listed: Vec<usize>,
}

impl JointList<'_> {
    /// Lists a joint of the rig and those above it, and returns its place.
    fn add(&mut self, joint: usize) -> Option<usize> {
        let rig = &self.figure.rig;
        let line: Vec<_> = rig.lineage(joint).collect();
        let mut parent = 0;
        for pair in line.windows(2).rev() {
            let known = self.listed.iter().position(|known| *known == pair[0]);
            if known.is_none() {
                let [own, above] = [pair[0], pair[1]].map(|joint| rig.joints[joint].node);
                let child = self.graph[above]
                    .children()
                    .iter()
                    .position(|it| *it == own)?;
                self.joints.push(SkeletonJoint { parent, child });
                self.listed.push(pair[0]);
            }
            parent = known.unwrap_or(self.joints.len() - 1);
        }
        Some(parent)
    }

    fn limb(&mut self, limb: LimbBones, touches: [Vec3; 3]) -> Option<LimbJoints> {
        let rest = &self.figure.rest;
        let is_leg = self.figure.humanoid.legs.contains(&limb);
        let end = limb.end.filter(|_| rest.is_under(limb.lower, limb.upper))?;
        let to_end = rest.joints[end].place.inverse();
        let toes = rest.toes_of(end).filter(|_| is_leg).unwrap_or(end);
        let rim = rest.rim_of(limb).filter(|_| is_leg);
        let rim = rim.unwrap_or([(end, touches[0]); RIM]);
        let [own, of_toes] = [self.add(end)?, self.add(toes)?];
        let to_toes = rest.joints[toes].place.inverse();
        Some(LimbJoints {
            rim: rim.map(|(joint, point)| match rest.is_under(joint, toes) {
                true => (of_toes, to_toes.transform_point3(point)),
                false => (own, to_end.transform_point3(point)),
            }),
            has_soft_heel: rim.iter().any(|(joint, _)| !rest.is_under(*joint, end)),
            bones: [self.add(limb.upper)?, self.add(limb.lower)?, self.add(end)?],
            touches: touches.map(|touch| to_end.transform_point3(touch)),
            is_joined: rest.is_under(end, limb.lower),
        })
    }

    fn trunk(&mut self) -> Option<TrunkJoints> {
        let Figure { rest, humanoid, .. } = self.figure;
        let head = humanoid.head?;
        let bones = (head..rest.joints.len()).filter(|joint| rest.is_under(*joint, head));
        let bounds = Bounds::of(
            rest.flesh_under(head)
                .chain(bones.map(|joint| rest.at(joint))),
        );
        let skull = [bounds.centre(), bounds.centre().with_y(bounds.max.y)];
        // Only those that carry the head and the arms, and not the legs.
        let arms = humanoid.arms.iter().flatten().map(|arm| arm.upper);
        let bends = |joint: &&usize| {
            let carries = |other| rest.is_under(other, **joint);
            arms.clone().chain([head]).all(carries)
                && !humanoid.legs.iter().any(|leg| carries(leg.upper))
        };
        let spine = humanoid.spine.iter().filter(bends);
        Some(TrunkJoints {
            spine: spine.map(|joint| self.add(*joint)).collect::<Option<_>>()?,
            head: self.add(head)?,
            skull: skull.map(|point| rest.joints[head].place.inverse().transform_point3(point)),
        })
    }
}

/// A node's pose in its model's file: it has been animated by the time that it is first drawn. A
/// model's root is where the user has put it.
fn as_modelled(node: &Node) -> Option<Local> {
    let model = node
        .resource()
        .filter(|_| !node.is_resource_instance_root())?;
    let model = model.data_ref();
    let graph = &model.as_loaded_ref()?.get_scene().graph;
    let original = graph
        .try_get_node(node.original_handle_in_resource())
        .ok()?;
    let transform = original.local_transform();
    (!original.is_resource_instance_root()).then(|| Local {
        position: from_engine(**transform.position()),
        rotation: rotation_from_engine(transform.rotation()),
        scale: from_engine(**transform.scale()),
    })
}

/// The mapping that the bones' tags give, if any has one.
fn stated_bones(graph: &Graph, figure: &Rig) -> Option<Mapping> {
    let mut stated = Mapping::default();
    for bone in Bone::all() {
        let is_it =
            |joint: &Joint| graph[joint.node].tag().strip_prefix(BONE_TAG) == Some(bone.name());
        stated.set(bone, figure.joints.iter().position(is_it));
    }
    Some(stated).filter(|stated| *stated != Mapping::default())
}

/// None for a hand with no vertices.
fn palm_of(rest: &RestPose, hand: usize) -> Option<[Vec3; 3]> {
    let bounds = Some(Bounds::of(rest.flesh_under(hand))).filter(Bounds::is_usable)?;
    Some([0.0, bounds.half().min_element(), 0.0].map(|out| bounds.centre() + Vec3::Z * out))
}
