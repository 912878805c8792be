//! How a file's clips get onto the model: bone for bone, or as a humanoid's postures.

use super::{
    body::figure_of,
    bones::build_of,
    posing::{posed, posture_of},
    twins::{copied, require_same_kind, twins},
};
use crate::import::{error::ImportError, source::Source};
use surefoot::internal::{Rig, SampledClip};
use surefoot_core::{
    humanoid::{Build, Mapping, RestPose},
    math::Affine,
};

/// The skeleton of a file of clips.
pub(super) struct ClipRig<'a> {
    pub file: &'a Source,
    pub figure: Rig,
    rest: RestPose,
    /// How it differs from the model's, if it does.
    kind: Result<(), String>,
    /// It is empty where no humanoid was found.
    pub mapping: Mapping,
}

impl<'a> ClipRig<'a> {
    /// `build` is the model's, if that is a humanoid.
    pub fn of(file: &'a Source, model: &Rig, build: Option<&Build>) -> Result<Self, ImportError> {
        let cause = "it has no clips. Export it with its animation, or leave it out";
        let clip = file.clips.first();
        let clip = clip.ok_or_else(|| ImportError::about(&file.path, cause))?;
        let figure = figure_of(&file.model);
        let rest = figure.rest_pose(&Affine::IDENTITY);
        let kind = require_same_kind(&figure, model, clip);
        let mapping = build.and_then(|build| {
            let same = build.humanoid().mapping_in(&twins(model, &figure));
            same.filter(|_| kind.is_ok())
                .or_else(|| Mapping::find(&rest))
        });
        Ok(Self {
            file,
            figure,
            rest,
            kind,
            mapping: mapping.unwrap_or_default(),
        })
    }

    pub fn is_foreign(&self) -> bool {
        self.kind.is_err()
    }
}

pub(super) struct Transfer<'a> {
    pub from: Rig,
    to: &'a Rig,
    /// Each bone takes the turns of the one that has its name.
    is_by_name: bool,
    /// The file's and the model's. The body then takes the clip's postures.
    builds: Option<(Build, &'a Build)>,
}

impl<'a> Transfer<'a> {
    /// For the model's own clips.
    pub fn within(model: &Source, figure: &'a Rig) -> Self {
        Self {
            from: figure_of(&model.model),
            to: figure,
            is_by_name: true,
            builds: None,
        }
    }

    /// `build` is the model's, if that is a humanoid.
    pub fn between(
        rig: ClipRig,
        to: &'a Rig,
        build: Option<&'a Build>,
    ) -> Result<Self, ImportError> {
        let (file, from, rest) = (rig.file, rig.figure, rig.rest);
        let own = build
            .ok_or_else(|| String::from("the model is none. Export it from the model's own rig"));
        let builds = own.and_then(|build| {
            let own = build_of(&from, &rest, &rig.mapping, file).map_err(|fault| {
                format!(
                    "its own is none, as {fault}. Name its bones with `clip_hips` and the like, \
                     or export it from the model's own rig"
                )
            })?;
            Ok((own, build))
        });
        let (is_by_name, builds) = match (rig.kind, builds) {
            // With no skin, nothing tells how a rig that was left in a pose stands.
            (Ok(()), Ok((own, _))) if rest.flesh.is_empty() && !own.is_symmetric() => (true, None),
            (Ok(()), Err(_)) => (true, None),
            (Err(_), Ok(builds)) => (false, Some(builds)),
            (Ok(()), Ok((own, build))) => {
                let is_by_name = own.has_axes_of(build, &twins(&from, to));
                let is_same = is_by_name && own.has_size_of(build);
                (is_by_name, (!is_same).then_some((own, build)))
            }
            (Err(difference), Err(other)) => {
                let cause = format!(
                    "it is for another skeleton: {difference}. Only humanoids share clips, and {other}"
                );
                return Err(ImportError::about(&file.path, cause));
            }
        };
        Ok(Self {
            from,
            to,
            is_by_name,
            builds,
        })
    }

    pub fn retargets(&self) -> bool {
        self.builds.is_some()
    }

    /// A take of the file's rig, as one of the model.
    pub fn apply(&self, take: &SampledClip) -> SampledClip {
        let mut result = match self.is_by_name {
            true => copied(take, &self.from, self.to),
            false => SampledClip {
                seconds: take.seconds,
                frames: vec![self.to.rest.clone(); take.frames.len()],
            },
        };
        if let Some((own, build)) = &self.builds {
            for (frame, source) in result.frames.iter_mut().zip(&take.frames) {
                let mut posture = posture_of(&self.from, own, source);
                if self.is_by_name {
                    posture = posture.without_fingers();
                }
                *frame = posed(self.to, build, &posture, frame);
            }
        }
        result
    }
}
