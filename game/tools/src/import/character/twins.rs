//! A clip on another rig of the same kind, whose bones are paired by their names.

use fyrox::scene::animation::Animation;
use surefoot::internal::{Rig, RigPose, SampledClip};
use surefoot_core::math::rotation_from_engine;

/// Two rigs of one kind differ by less than this in most bones' directions, in radians.
const ASKEW: f64 = 0.8;

/// Fails with how the rigs differ, unless the turns of `clip` mean the same on both.
pub(super) fn require_same_kind(from: &Rig, to: &Rig, clip: &Animation) -> Result<(), String> {
    let bound = clip.track_bindings().values();
    let mut moved: Vec<_> = bound
        .filter_map(|binding| from.by_node.get(&binding.target()))
        .collect();
    moved.sort();
    moved.dedup();
    let twins = twins(from, to);
    let strangers: Vec<_> = moved
        .iter()
        .filter(|joint| twins[***joint].is_none())
        .collect();
    // A clip may well have the fingers that a model lacks.
    let known = moved.len() - strangers.len();
    if 2 * known < moved.len().min(to.joints.len() - 1) || known == 0 {
        let example = strangers
            .first()
            .map_or("", |joint| &from.joints[***joint].name);
        return Err(format!(
            "the model has {known} of the {} bones that it moves, and no \"{example}\"",
            moved.len()
        ));
    }
    askew_bone(from, to, &twins).map_or(Ok(()), |bone| {
        Err(format!(
            "its bones have the model's names but other axes, such as \"{bone}\""
        ))
    })
}

/// Mixamo numbers its prefix from one character to the next, and converters change the colon.
fn bone_key(name: &str) -> String {
    let own = name
        .rsplit([':', '|'])
        .next()
        .unwrap_or(name)
        .to_lowercase();
    let own = own
        .strip_prefix("mixamorig")
        .map_or(&*own, |rest| rest.trim_start_matches(char::is_numeric));
    own.chars()
        .filter(|letter| letter.is_alphanumeric())
        .collect()
}

/// For each joint of one figure, that of the same name in another.
pub(super) fn twins(from: &Rig, to: &Rig) -> Vec<Option<usize>> {
    let keys: Vec<_> = to
        .joints
        .iter()
        .map(|joint| bone_key(&joint.name))
        .collect();
    let twin = |name: &str| {
        let key = bone_key(name);
        let same = to.joints.iter().position(|joint| joint.name == name);
        same.or_else(|| {
            keys.iter()
                .position(|known| *known == key && !key.is_empty())
        })
    };
    from.joints.iter().map(|joint| twin(&joint.name)).collect()
}

/// One of the bones that leave their parents another way than their twins do, if many do. The same
/// turns would then twist the model out of shape.
fn askew_bone<'a>(from: &'a Rig, to: &Rig, twins: &[Option<usize>]) -> Option<&'a str> {
    let way = |figure: &Rig, joint: usize| figure.rest.locals[joint].position.try_normalize();
    let angles = twins.iter().enumerate().filter_map(|(joint, twin)| {
        Some((joint, way(from, joint)?.angle_between(way(to, (*twin)?)?)))
    });
    let (askew, alike): (Vec<_>, Vec<_>) = angles.partition(|(_, angle)| *angle > ASKEW);
    (2 * askew.len() > alike.len()).then(|| &*from.joints[askew[0].0].name)
}

/// The same moves, made by another figure with the same bones and maybe of another size.
pub(super) fn copied(take: &SampledClip, from: &Rig, to: &Rig) -> SampledClip {
    let twins = twins(from, to);
    let pairs: Vec<_> = (1..twins.len())
        .filter_map(|joint| Some((joint, twins[joint]?)))
        .collect();
    let length = |figure: &Rig, joint: usize| figure.rest.locals[joint].position.length();
    let mut ratios: Vec<_> = pairs
        .iter()
        .map(|(own, twin)| length(to, *twin) / length(from, *own))
        .collect();
    ratios.retain(|ratio| ratio.is_normal());
    ratios.sort_by(f64::total_cmp);
    let size = ratios.get(ratios.len() / 2).copied().unwrap_or(1.0);
    let is_same_build = ratios
        .iter()
        .filter(|ratio| (**ratio - 1.0).abs() > 0.01)
        .count()
        <= ratios.len() / 4;

    let first = &take.frames[0];
    let moves: Vec<_> = (0..twins.len())
        .map(|joint| {
            let away = |frame: &RigPose| {
                frame.locals[joint]
                    .position
                    .distance(first.locals[joint].position)
            };
            take.frames
                .iter()
                .any(|frame| away(frame) > 1e-3 * length(from, joint).max(1e-3))
        })
        .collect();
    let fixed_turn = |figure: &Rig, joint: usize| {
        rotation_from_engine(figure.joints[joint].transform.pre_rotation())
    };
    let frame = |source: &RigPose| {
        let mut frame = to.rest.clone();
        for &(own, twin) in &pairs {
            let (local, target) = (source.locals[own], &mut frame.locals[twin]);
            target.rotation =
                fixed_turn(to, twin).inverse() * fixed_turn(from, own) * local.rotation;
            if is_same_build {
                (target.position, target.scale) = (local.position, local.scale);
            } else if moves[own] {
                target.position = local.position * size;
            }
        }
        for (&(joint, shape), weight) in from.shapes.iter().zip(&source.weights) {
            if let Some(index) = to
                .shapes
                .iter()
                .position(|known| (Some(known.0), known.1) == (twins[joint], shape))
            {
                frame.weights[index] = *weight;
            }
        }
        frame
    };
    SampledClip {
        seconds: take.seconds,
        frames: take.frames.iter().map(frame).collect(),
    }
}
