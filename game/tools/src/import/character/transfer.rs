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
    humanoid::{Build, Mapping},
    math::Affine,
};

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
        file: &Source,
        to: &'a Rig,
        build: Option<&'a Build>,
    ) -> Result<Self, ImportError> {
        let refuse = |cause: &str| Err(ImportError::about(&file.path, cause));
        let Some(clip) = file.clips.first() else {
            return refuse("it has no clips. Export it with its animation, or leave it out");
        };
        let from = figure_of(&file.model);
        let rest = from.rest_pose(&Affine::IDENTITY);
        let kind = require_same_kind(&from, to, clip);
        let own = build.and_then(|build| {
            // So the model's corrections hold for the files of its own rig.
            let same = build.humanoid().mapping_in(&twins(to, &from));
            let mapping = same
                .filter(|_| kind.is_ok())
                .or_else(|| Mapping::find(&rest))?;
            build_of(&from, &rest, &mapping, file).ok()
        });
        let (is_by_name, builds) = match (kind, own.zip(build)) {
            // With no skin, nothing tells how a rig that was left in a pose stands.
            (Ok(()), Some((own, _))) if rest.flesh.is_empty() && !own.is_symmetric() => {
                (true, None)
            }
            (Ok(()), None) => (true, None),
            (Err(_), Some(builds)) => (false, Some(builds)),
            (Ok(()), Some((own, build))) => {
                let is_by_name = own.has_axes_of(build, &twins(&from, to));
                let is_same = is_by_name && own.has_size_of(build);
                (is_by_name, (!is_same).then_some((own, build)))
            }
            (Err(difference), None) => {
                let other = build.map_or("the model is", |_| "its own is");
                return refuse(&format!(
                    "it is for another skeleton: {difference}. Only humanoids share clips, and \
                     {other} none. Export it from the model's own rig"
                ));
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
