//! Which joints of a model, and of its files of clips, make a humanoid: guessed, listed and corrected.

use super::{
    roles::{role_of, Role},
    transfer::ClipRig,
};
use crate::import::{
    error::ImportError,
    guesses::{Guesses, CORRECTED, NONE},
    measures::axis_named,
    source::Source,
};
use std::{collections::HashSet, sync::LazyLock};
use surefoot::internal::{Rig, SampledClip};
use surefoot_core::{
    humanoid::{Bone, Build, Humanoid, Mapping, RestPose},
    math::Affine,
};

#[derive(Default)]
pub(super) struct Bones {
    /// None unless it is a humanoid.
    pub build: Option<Build>,
    /// The mapping, if it is not the one that a game would find by itself.
    pub corrected: Option<Mapping>,
}

impl Bones {
    pub fn guess(figure: &Rig, model: &Source, guesses: &mut Guesses) -> Result<Self, ImportError> {
        let rest = figure.rest_pose(&Affine::IDENTITY);
        let measure = |mapping: &Mapping| build_of(figure, &rest, mapping, model);
        let facing = guesses
            .corrections
            .get("facing")
            .and_then(|it| axis_named(it));
        let found = Mapping::find(&rest).map(|found| match (measure(&found), facing) {
            (Ok(build), Some(facing)) if build.axes()[1].dot(facing) < -0.5 => found.reversed(),
            _ => found,
        });
        let is_named = |bone: Bone| guesses.corrections.contains_key(bone.name());
        let has_corrections = Bone::all().any(is_named);
        let guess = match (found, has_corrections) {
            (Some(_), _) => (
                "yes",
                "it has two legs with knees, and two arms with elbows",
            ),
            (None, true) => ("yes", "its bones are given"),
            (None, false) => (
                "no",
                "two legs with knees and two arms with elbows were not found",
            ),
        };
        let is_humanoid = guesses.choice("humanoid", &[("yes", true), ("no", false)], guess)?;
        if !(is_humanoid || Bone::all().any(|bone| guesses.is_mentioned(bone.name()))) {
            return Ok(Self::default());
        }
        let mut mapping = found.unwrap_or_default();
        list(&mut [(figure, &mut mapping)], Bone::name, guesses)?;
        let build = is_humanoid.then(|| measure(&mapping)).transpose();
        // Bones are corrected one at a time in the editor, so a mapping on the way is no error.
        let build = build.unwrap_or_else(|fault| {
            guesses.notes.push(format!(
                "{fault}, so it is not treated as a humanoid. Correct its bones"
            ));
            None
        });
        Ok(Self {
            corrected: Some(mapping).filter(|it| build.is_some() && Some(*it) != found),
            build,
        })
    }
}

/// Lists the bones of the files that are of another rig than the model, and corrects them. The
/// model's corrections hold for the files of its own rig.
pub(super) fn list_for_clips(
    rigs: &mut [ClipRig],
    is_humanoid: bool,
    guesses: &mut Guesses,
) -> Result<(), ImportError> {
    let are_foreign = is_humanoid && rigs.iter().any(ClipRig::is_foreign);
    if !(are_foreign || Bone::all().any(|bone| guesses.is_mentioned(clip_key(bone)))) {
        return Ok(());
    }
    let listed = rigs
        .iter_mut()
        .filter(|rig| rig.is_foreign() || !are_foreign);
    let listed = listed.map(|rig| (&rig.figure, &mut rig.mapping));
    list(&mut Vec::from_iter(listed), clip_key, guesses)
}

fn clip_key(bone: Bone) -> &'static str {
    static KEYS: LazyLock<Vec<String>> = LazyLock::new(|| {
        Bone::all()
            .map(|it| format!("clip_{}", it.name()))
            .collect()
    });
    &KEYS[bone as usize]
}

/// Shows a line for each bone, and corrects it. A correction may have a name for each rig.
fn list(
    rigs: &mut [(&Rig, &mut Mapping)],
    key_of: fn(Bone) -> &'static str,
    guesses: &mut Guesses,
) -> Result<(), ImportError> {
    let joints = rigs.iter().flat_map(|(figure, _)| &figure.joints[1..]);
    let choices = distinct([NONE].into_iter().chain(joints.map(|joint| &*joint.name)));
    for bone in Bone::all() {
        let corrected = guesses.correction(key_of(bone), |given| {
            let joints = rigs.iter().map(|(figure, _)| joint_named(figure, given));
            let joints: Vec<_> = joints.collect();
            let is_known = joints.iter().any(Option::is_some);
            match is_known || given.eq_ignore_ascii_case(NONE) {
                true => Ok((joints, is_known)),
                false => Err(format!("one of \"{}\"", choices.join("\", \""))),
            }
        })?;
        if let Some((joints, is_known)) = &corrected {
            for ((_, mapping), joint) in rigs.iter_mut().zip(joints) {
                mapping.set(bone, joint.or(mapping.get(bone).filter(|_| *is_known)));
            }
        }
        let names = rigs
            .iter()
            .filter_map(|(figure, mapping)| Some(&*figure.joints[mapping.get(bone)?].name));
        let names = Some(distinct(names).join(", ")).filter(|names| !names.is_empty());
        let reason = match (corrected, &names) {
            (Some(_), _) => CORRECTED,
            (None, None) => "no such bone was found",
            (None, Some(_)) => "by the skeleton's shape",
        };
        let shown = guesses.show(key_of(bone), names.as_deref().unwrap_or(NONE), reason);
        shown.choices.clone_from(&choices);
    }
    Ok(())
}

/// The joint of this name, or else of the first name that it has of a list.
fn joint_named(figure: &Rig, given: &str) -> Option<usize> {
    let mut names = [given].into_iter().chain(given.split(',').map(str::trim));
    names.find_map(|given| {
        let joints = || (1..figure.joints.len()).map(|joint| (joint, &figure.joints[joint].name));
        let exact = joints().find(|(_, name)| *name == given);
        Some(
            exact
                .or_else(|| joints().find(|(_, name)| name.eq_ignore_ascii_case(given)))?
                .0,
        )
    })
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut seen = HashSet::new();
    names
        .filter(|name| seen.insert(*name))
        .map(String::from)
        .collect()
}

/// Fails with what is wrong with the mapping. `figure` is that of `file`.
pub(super) fn build_of(
    figure: &Rig,
    rest: &RestPose,
    mapping: &Mapping,
    file: &Source,
) -> Result<Build, String> {
    let build = Build::of(rest, Humanoid::of(rest, mapping)?);
    let mut build = build.ok_or("it needs two arms, and a left that is apart from its right")?;
    let is_standing = |name: &str| {
        let role = role_of(name).map(|(role, _)| role);
        matches!(role, Some(Role::Idle | Role::Walk | Role::Run))
    };
    let standing = file.clips.iter().find(|clip| is_standing(clip.name()));
    if let Some(clip) = standing.or(file.clips.last()) {
        let frame = &SampledClip::of(figure, clip).frames[0];
        build.set_stage(&figure.places(frame, &Affine::IDENTITY), standing.is_some());
    }
    Ok(build)
}
