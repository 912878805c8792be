//! Which of a model's joints make a humanoid: guessed, listed and corrected.

use super::roles::{role_of, Role};
use crate::import::{
    error::ImportError,
    guesses::{Guesses, CORRECTED, NONE},
    measures::axis_named,
    source::Source,
};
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
        let is_taken_back =
            Bone::all().any(|bone| guesses.fresh.iter().any(|key| key == bone.name()));
        if !(is_humanoid || has_corrections || is_taken_back) {
            return Ok(Self::default());
        }
        let mapping = listed(figure, found.unwrap_or_default(), guesses)?;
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

/// Shows each bone, and returns them as they are corrected.
fn listed(
    figure: &Rig,
    mut mapping: Mapping,
    guesses: &mut Guesses,
) -> Result<Mapping, ImportError> {
    let names = || figure.joints.iter().map(|joint| &*joint.name).skip(1);
    for bone in Bone::all() {
        let corrected = guesses.correction(bone.name(), |given| {
            let exact = names().position(|name| name == given);
            match exact.or_else(|| names().position(|name| name.eq_ignore_ascii_case(given))) {
                None if !given.eq_ignore_ascii_case(NONE) => {
                    let names: Vec<_> = [NONE].into_iter().chain(names()).collect();
                    Err(format!("one of \"{}\"", names.join("\", \"")))
                }
                found => Ok(found.map(|index| index + 1)),
            }
        })?;
        let (joint, reason) = match (corrected, mapping.get(bone)) {
            (Some(joint), _) => (joint, CORRECTED),
            (None, None) => (None, "no such bone was found"),
            (None, found) => (found, "by the skeleton's shape"),
        };
        mapping.set(bone, joint);
        let name = joint.map_or(NONE, |joint| &figure.joints[joint].name);
        let shown = guesses.show(bone.name(), name, reason);
        shown.choices = [NONE]
            .into_iter()
            .chain(names())
            .map(String::from)
            .collect();
    }
    Ok(mapping)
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
