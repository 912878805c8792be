//! A rig as its skin was modelled. A file's nodes are often left in a frame of some clip.

use super::rig::{Joint, Rig};
use surefoot_core::{
    geometry::Bounds,
    humanoid::{RestJoint, RestPose},
    math::Affine,
};

/// Bones that are on average this far from their nodes, as a share of the skeleton's size, are
/// where they were bound; and over the second share, the skin is in another space.
const UNPOSED: f64 = 1e-4;
const ELSEWHERE: f64 = 0.2;

impl Rig {
    /// What a humanoid is found in, with the root's space at `base`.
    pub fn rest_pose(&self, base: &Affine) -> RestPose {
        let posed = self.places(&self.rest, base);
        let mut places = posed.clone();
        if let Some(space) = self.space_of_skin(&posed) {
            for (index, joint) in self.joints.iter().enumerate() {
                let carried =
                    |parent: usize| places[parent] * posed[parent].inverse() * posed[index];
                let bound = joint.unbind.map(|unbind| space * unbind.inverse());
                let place = bound
                    .or(joint.parent.map(carried))
                    .filter(Affine::is_finite);
                places[index] = place.unwrap_or(posed[index]);
            }
        }
        let joint = |(joint, place): (&Joint, &Affine)| RestJoint {
            name: joint.name.clone(),
            parent: joint.parent,
            place: *place,
        };
        let flesh = self
            .body
            .iter()
            .map(|point| (point.joint, point.at(&places)));
        RestPose {
            joints: self.joints.iter().zip(&places).map(joint).collect(),
            flesh: flesh.collect(),
        }
    }

    /// None with no skin, or where the nodes are in its pose already.
    fn space_of_skin(&self, posed: &[Affine]) -> Option<Affine> {
        let bones = self.joints.iter().enumerate();
        let bones: Vec<_> = bones
            .filter_map(|(index, it)| Some((index, it.unbind?)))
            .collect();
        let &(top, unbind) = bones.first()?;
        let size = 2.0
            * Bounds::of(bones.iter().map(|(bone, _)| posed[*bone].translation))
                .half()
                .length();
        let error = |space: &Affine| {
            let gaps = bones.iter().map(|(bone, unbind)| {
                (*space * unbind.inverse())
                    .translation
                    .distance(posed[*bone].translation)
            });
            gaps.sum::<f64>() / bones.len() as f64 / size
        };
        // Exporters bind a skin in the space of the file or of the armature.
        let above = self.lineage(top).skip(1).map(|joint| posed[joint]);
        let usual = above.min_by(|a, b| error(a).total_cmp(&error(b)));
        let by_top = posed[top] * unbind;
        // The first bone may be a foot's control, which is turned far from the body.
        let usual = usual.filter(|it| error(it) < ELSEWHERE.max(error(&by_top)));
        (error(&by_top) > UNPOSED).then(|| usual.unwrap_or(by_top))
    }
}
