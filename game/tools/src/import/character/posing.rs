//! A humanoid's postures as poses of its rig, and back.

use surefoot::internal::{Rig, RigPose, SampledClip};
use surefoot_core::{
    humanoid::{built_in_clip, Build, Posture},
    math::{pose_of, rotation_from_engine, Affine},
};

pub(super) fn posture_of(figure: &Rig, build: &Build, frame: &RigPose) -> Posture {
    build.posture(&figure.places(frame, &Affine::IDENTITY))
}

/// `frame`, with the bones of the body in a posture. A tail or a cape keeps its own turns.
pub(super) fn posed(figure: &Rig, build: &Build, posture: &Posture, frame: &RigPose) -> RigPose {
    let before = figure.places(frame, &Affine::IDENTITY);
    let (mut frame, mut places) = (frame.clone(), Vec::<Affine>::new());
    for (index, wanted) in build.places(posture).into_iter().enumerate() {
        let joint = &figure.joints[index];
        let parent = |places: &[Affine]| joint.parent.map_or(Affine::IDENTITY, |at| places[at]);
        let old = parent(&before).inverse() * before[index];
        let new = wanted.map(|wanted| parent(&places).inverse() * wanted);
        let new = new.filter(|new| new.is_finite() && old.is_finite());
        if let Some(new) = new {
            let fixed = rotation_from_engine(joint.transform.pre_rotation());
            let turn = pose_of(&new).rotation * pose_of(&old).rotation.inverse();
            let local = &mut frame.locals[index];
            local.rotation = (fixed.inverse() * turn * fixed * local.rotation).normalize();
            local.position += new.translation - old.translation;
        }
        places.push(parent(&places) * new.unwrap_or(old));
    }
    frame
}

/// The library's own clip of this name.
pub(super) fn built_in(name: &str, figure: &Rig, build: &Build) -> Option<SampledClip> {
    let clip = built_in_clip(name)?;
    let frame = |posture| posed(figure, build, posture, &figure.rest);
    Some(SampledClip {
        seconds: clip.seconds,
        frames: clip.postures.iter().map(frame).collect(),
    })
}

/// The joints of both arms, from the shoulders to the fingers.
pub(super) fn arm_joints(figure: &Rig, build: &Build) -> Vec<usize> {
    let arms = || build.humanoid().arms.iter().flatten();
    let is_shoulder = |joint| arms().any(|arm| arm.upper == joint);
    let joints = 0..figure.joints.len();
    joints
        .filter(|joint| figure.lineage(*joint).any(is_shoulder))
        .collect()
}
