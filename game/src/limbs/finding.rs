//! Finds a model's two legs and two arms, if it has them.

use crate::{
    animation::{
        names::has_word,
        rig::{Local, Rig},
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
    math::{from_engine, rotation_from_engine, Affine, Vec3},
};

const FEET: &str = "foot ankle";
const HANDS: &str = "hand wrist";
/// Bones that an animator pulls, or that spread a twist, and that are no joint of a limb.
const HELPERS: &str = "ik ctrl control target pole roll twist mch org assimp";

/// A foot's points within this share of the ankle's height from the lowest are its sole.
const SOLE: f64 = 0.3;
/// A body whose hands are lower than this share of its height goes on all fours.
const LOW_HANDS: f64 = 0.15;
/// A bone shorter than this share of the height is not half a limb.
const SHORTEST_BONE: f64 = 0.02;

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
    let places = figure.places(&figure.rest, upright);
    let bounds = Bounds::of(figure.body.iter().map(|point| point.at(&places)));
    let body = Body {
        figure: &figure,
        places: &places,
        size: bounds.max - bounds.min,
    };

    let legs = match &body.named(FEET)[..] {
        [] => body.unnamed_legs(bounds.centre().x)?,
        feet => body.pair(feet)?,
    };
    let arms = body.pair(&body.named(HANDS));
    let is_on_all_fours = match arms {
        Some([[.., hand], _]) => body.at(hand).y - bounds.min.y < LOW_HANDS * body.size.y,
        None => body.size.z > body.size.y,
    };
    if is_on_all_fours {
        return None;
    }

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
        let to_end = places[bones[2]].inverse();
        let [upper, lower, end] = bones.map(|bone| listed.iter().position(|known| *known == bone));
        let limb = LimbJoints {
            bones: [upper?, lower?, end?],
            touches: touches.map(|touch| to_end.transform_point3(touch)),
        };
        Some((limb, listed.len()))
    };
    let [one, other] = legs.map(|leg| list(leg, body.sole_of(leg[2])));
    let ((one, _), (other, joints_of_legs)) = (one?, other?);
    let arms = arms.and_then(|arms| {
        let [one, other] = arms.map(|arm| list(arm, body.palm_of(arm[2])));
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

/// A figure at rest. Limbs are its joints' indices: upper bone, lower bone and end.
struct Body<'a> {
    figure: &'a Rig,
    places: &'a [Affine],
    size: Vec3,
}

impl Body<'_> {
    fn at(&self, joint: usize) -> Vec3 {
        self.places[joint].translation
    }

    fn name(&self, joint: usize) -> &str {
        &self.figure.joints[joint].name
    }

    /// The vertices that go with a joint and those under it.
    fn points_of(&self, joint: usize) -> impl Iterator<Item = Vec3> + Clone + '_ {
        let is_under = |other| self.figure.lineage(other).any(|above| above == joint);
        let is_under: Vec<_> = (0..self.places.len()).map(is_under).collect();
        let points = self
            .figure
            .body
            .iter()
            .filter(move |point| is_under[point.joint]);
        points.map(|point| point.at(self.places))
    }

    /// The topmost joints that have one of `words` in their names, and move some of the body.
    fn named(&self, words: &str) -> Vec<usize> {
        let is_named = |joint: usize| {
            joint > 0 && has_word(self.name(joint), words) && !has_word(self.name(joint), HELPERS)
        };
        let named = (0..self.places.len()).filter(|joint| is_named(*joint));
        named
            .filter(|joint| !self.figure.lineage(*joint).skip(1).any(is_named))
            .filter(|joint| self.points_of(*joint).next().is_some())
            .collect()
    }

    /// From `end` up to where its line meets that of `other`, without helpers and the later
    /// segments of a bone, such as "shin.L.001".
    fn line_of(&self, end: usize, other: usize) -> Vec<usize> {
        let is_own = |joint: &usize| !self.figure.lineage(other).any(|above| above == *joint);
        let is_segment = |joint: usize| {
            let parent = self.figure.joints[joint]
                .parent
                .map_or("", |parent| self.name(parent));
            let ending = self
                .name(joint)
                .strip_prefix(parent)
                .and_then(|rest| rest.strip_prefix('.'));
            ending.is_some_and(|number| number.parse::<u32>().is_ok())
        };
        let line = self.figure.lineage(end).take_while(is_own);
        line.filter(|joint| !has_word(self.name(*joint), HELPERS) && !is_segment(*joint))
            .collect()
    }

    fn length_of(&self, [upper, lower, end]: [usize; 3]) -> Option<f64> {
        let lengths = [upper, end].map(|joint| self.at(joint).distance(self.at(lower)));
        let is_bone = |length: &f64| *length > SHORTEST_BONE * self.size.y;
        lengths.iter().all(is_bone).then(|| lengths.iter().sum())
    }

    /// The limbs that end in two joints, unless there are more or fewer.
    fn pair(&self, ends: &[usize]) -> Option<[[usize; 3]; 2]> {
        let limb = |end, other| {
            let [_, lower, upper] = *self.line_of(end, other).first_chunk()?;
            self.length_of([upper, lower, end])
                .map(|_| [upper, lower, end])
        };
        let [one, other] = *<&[usize; 2]>::try_from(ends).ok()?;
        Some([limb(one, other)?, limb(other, one)?])
    }

    /// On each side of `middle`, the longest two bones on the way to what stands on the ground.
    fn unnamed_legs(&self, middle: f64) -> Option<[[usize; 3]; 2]> {
        let lowest = |side: f64| {
            let points = self
                .figure
                .body
                .iter()
                .map(|point| (point.at(self.places), point.joint));
            let own = points.filter(|(place, _)| (place.x - middle) * side > 0.0);
            Some(own.min_by(|a, b| a.0.y.total_cmp(&b.0.y))?.1)
        };
        let leg = |end, other| {
            let line = self.line_of(end, other);
            let limbs = line.windows(3).map(|bones| [bones[2], bones[1], bones[0]]);
            let measured = limbs.filter_map(|limb| Some((self.length_of(limb)?, limb)));
            Some(measured.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
        };
        let (one, other) = (lowest(1.0)?, lowest(-1.0)?);
        Some([leg(one, other)?, leg(other, one)?])
    }

    /// The heel, the ball and the tip. A foot rolls on its toes' joint, if it has one.
    fn sole_of(&self, foot: usize) -> [Vec3; 3] {
        let points = self.points_of(foot);
        let all = Bounds::of(points.clone());
        let highest = all.min.y + SOLE * (self.at(foot).y - all.min.y).abs();
        let sole = Bounds::of(points.filter(|point| point.y <= highest));
        let children =
            (0..self.places.len()).filter(|joint| self.figure.joints[*joint].parent == Some(foot));
        let toes = children.filter(|joint| self.points_of(*joint).next().is_some());
        let toes = toes
            .map(|joint| self.at(joint).z)
            .find(|z| (sole.centre().z..sole.max.z).contains(z));
        [sole.min.z, toes.unwrap_or(sole.max.z), all.max.z]
            .map(|z| Vec3::new(sole.centre().x, sole.min.y, z))
    }

    fn palm_of(&self, hand: usize) -> [Vec3; 3] {
        let bounds = Bounds::of(self.points_of(hand));
        [0.0, bounds.half().min_element(), 0.0].map(|out| bounds.centre() + Vec3::Z * out)
    }
}
