//! Finds a model's two legs and two arms, if it has them.

use crate::{
    animation::{
        names::BONE_TAG,
        rig::{Joint, Local, Rig},
    },
    runtime::{LimbJoints, Skeleton, SkeletonJoint},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::{
    geometry::Bounds,
    humanoid::{Bone, Humanoid, LimbBones, Mapping, RestPose},
    math::{from_engine, rotation_from_engine, Affine, Vec3},
};

/// `upright` takes the model's space to one where it stands along +Y and faces +Z.
pub(super) fn skeleton_of(
    graph: &Graph,
    model: Handle<Node>,
    upright: &Affine,
) -> Option<Skeleton> {
    let mut figure = Rig::of(graph, model);
    for (joint, local) in figure.joints.iter().zip(&mut figure.rest.locals).skip(1) {
        *local = as_modelled(&graph[joint.node]).unwrap_or(*local);
    }
    let rest = figure.rest_pose(upright);
    let humanoid = match stated_bones(graph, &figure) {
        Some(stated) => Humanoid::of(&rest, &stated).ok()?,
        None => Humanoid::find_upright(&rest)?,
    };
    let chains = |[left, right]: [LimbBones; 2]| Some([left.chain(&rest)?, right.chain(&rest)?]);
    let (legs, arms) = (chains(humanoid.legs)?, humanoid.arms.and_then(chains));

    let (mut listed, mut joints) = (
        vec![0],
        vec![SkeletonJoint {
            parent: 0,
            child: 0,
        }],
    );
    let mut list = |bones: [usize; 3], touches: [Vec3; 3]| {
        let line: Vec<_> = figure.lineage(bones[2]).collect();
        for pair in line.windows(2).rev() {
            if !listed.contains(&pair[0]) {
                let [own, parent] = [pair[0], pair[1]].map(|joint| figure.joints[joint].node);
                joints.push(SkeletonJoint {
                    parent: listed.iter().position(|known| *known == pair[1])?,
                    child: graph[parent]
                        .children()
                        .iter()
                        .position(|child| *child == own)?,
                });
                listed.push(pair[0]);
            }
        }
        let to_end = rest.joints[bones[2]].place.inverse();
        let [upper, lower, end] = bones.map(|bone| listed.iter().position(|known| *known == bone));
        let limb = LimbJoints {
            bones: [upper?, lower?, end?],
            touches: touches.map(|touch| to_end.transform_point3(touch)),
        };
        Some((limb, listed.len()))
    };
    let [one, other] = legs.map(|leg| list(leg, rest.sole_of(leg[2])?));
    let ((one, _), (other, joints_of_legs)) = (one?, other?);
    let arms = arms.and_then(|arms| {
        let [one, other] = arms.map(|arm| list(arm, palm_of(&rest, arm[2])?));
        Some([one?.0, other?.0])
    });
    Some(Skeleton {
        joints,
        joints_of_legs,
        legs: [one, other],
        arms,
    })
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
