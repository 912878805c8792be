//! A rig as it was modelled, with no engine in it.

use super::names::has_word;
use crate::{
    geometry::Bounds,
    math::{Affine, Vec3},
};

/// Bones that an animator pulls, or that spread a twist, and that are no joint of a body.
const HELPERS: &str = "ik ctrl control target pole roll twist mch org assimp";

const DIGITS: &str = "finger thumb index ring pinky";

/// A rig's joints, and the vertices that they move.
#[derive(Clone, Debug, Default)]
pub struct RestPose {
    /// The root is first, and each joint comes after its parent.
    pub joints: Vec<RestJoint>,
    /// Each vertex of the body, after the joint that pulls it most. A file of clips may have none.
    pub flesh: Vec<(usize, Vec3)>,
}

#[derive(Clone, Debug)]
pub struct RestJoint {
    pub name: String,
    pub parent: Option<usize>,
    pub place: Affine,
}

impl RestPose {
    pub fn at(&self, joint: usize) -> Vec3 {
        self.joints[joint].place.translation
    }

    /// A joint, then its parent, and so on.
    pub fn lineage(&self, joint: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(joint), |joint| self.joints[*joint].parent)
    }

    /// A joint counts as under itself.
    pub fn is_under(&self, joint: usize, above: usize) -> bool {
        self.lineage(joint).any(|own| own == above)
    }

    /// The lowest joint that has both under it.
    pub(super) fn fork(&self, one: usize, other: usize) -> usize {
        let mut shared = self.lineage(one);
        let fork = shared.find(|above| self.is_under(other, *above));
        fork.unwrap_or(0)
    }

    pub(super) fn children(&self, joint: usize) -> impl Iterator<Item = usize> + '_ {
        let later = joint + 1..self.joints.len();
        later.filter(move |child| self.joints[*child].parent == Some(joint))
    }

    pub(super) fn is_named(&self, joint: usize, words: &str) -> bool {
        joint > 0 && has_word(&self.joints[joint].name, words)
    }

    /// Neither the root nor a helper.
    pub(super) fn is_bone(&self, joint: usize) -> bool {
        joint > 0 && !self.is_named(joint, HELPERS)
    }

    /// Whether its name is that of a finger, and no whole hand's.
    pub(super) fn is_digit(&self, joint: usize) -> bool {
        self.is_named(joint, DIGITS)
    }

    /// The vertices that go with a joint and those under it.
    pub fn flesh_under(&self, joint: usize) -> impl Iterator<Item = Vec3> + Clone + '_ {
        let joints = 0..self.joints.len();
        let is_under: Vec<_> = joints.map(|other| self.is_under(other, joint)).collect();
        let own = self.flesh.iter().filter(move |(own, _)| is_under[*own]);
        own.map(|(_, point)| *point)
    }

    /// For each joint, the bounds of the vertices that it pulls itself.
    pub(super) fn own_flesh(&self) -> Vec<Option<Bounds>> {
        let mut all = vec![None::<Bounds>; self.joints.len()];
        for &(joint, point) in &self.flesh {
            let point = Bounds::of([point]);
            all[joint] = Some(all[joint].map_or(point, |known| known.union(&point)));
        }
        all
    }

    /// Where a bone ends that has no joint at its end: at the far side of its vertices.
    pub(super) fn far_end(&self, joint: usize) -> Vec3 {
        let (start, flesh) = (self.at(joint), self.flesh_under(joint));
        let offsets = flesh.map(|point| point - start);
        let way = offsets.clone().sum::<Vec3>().normalize_or_zero();
        start + way * offsets.map(|offset| offset.dot(way)).fold(0.0, f64::max)
    }

    /// The same rig in another space.
    pub(super) fn moved(&self, by: &Affine) -> Self {
        let mut moved = self.clone();
        for joint in &mut moved.joints {
            joint.place = *by * joint.place;
        }
        for (_, point) in &mut moved.flesh {
            *point = by.transform_point3(*point);
        }
        moved
    }
}
