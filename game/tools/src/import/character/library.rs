//! All the clips of a model and of its clip files, as poses of the model.

use super::{
    roles::{is_unnamed, role_of},
    transfer::{ClipRig, Transfer},
};
use crate::import::{error::ImportError, source::Source};
use fyrox::scene::animation::Animation;
use std::{path::Path, rc::Rc};
use surefoot::internal::{Rig, SampledClip};
use surefoot_core::humanoid::Build;

/// A clip shorter than this, in seconds, is a pose, such as the T-pose in a Mixamo model.
const SHORTEST: f32 = 0.1;

pub(super) struct Library<'a> {
    figure: &'a Rig,
    /// None unless the model is a humanoid.
    pub build: Option<&'a Build>,
    pub clips: Vec<Clip<'a>>,
}

pub(super) struct Clip<'a> {
    /// No other has it.
    pub name: String,
    pub file: &'a Path,
    /// It is the only one in a file of clips, so it was asked for.
    pub is_given_alone: bool,
    /// Its name tells nothing, so it is known only by how it moves.
    pub is_unnamed: bool,
    animation: &'a Animation,
    /// From the rig whose nodes it is bound to.
    pub transfer: Rc<Transfer<'a>>,
}

impl<'a> Library<'a> {
    pub fn of(figure: &'a Rig, build: Option<&'a Build>, model: &'a Source) -> Self {
        let mut library = Self {
            figure,
            build,
            clips: Vec::new(),
        };
        library.add_clips(model, Transfer::within(model, figure), false);
        library
    }

    pub fn add_file(&mut self, rig: ClipRig<'a>) -> Result<(), ImportError> {
        let file = rig.file;
        let transfer = Transfer::between(rig, self.figure, self.build)?;
        self.add_clips(file, transfer, true);
        Ok(())
    }

    fn add_clips(&mut self, file: &'a Source, transfer: Transfer<'a>, is_clip_file: bool) {
        let transfer = Rc::new(transfer);
        let stem = file.path.file_stem().unwrap_or_default().to_string_lossy();
        let is_alone = file.clips.len() == 1;
        for animation in &file.clips {
            let own = animation.name();
            if !is_clip_file && is_unnamed(own) && animation.length() < SHORTEST {
                continue;
            }
            let is_by_file = is_unnamed(own)
                || is_clip_file && (role_of(&stem).is_some() || role_of(own).is_none());
            let plain = if is_alone && is_by_file { &stem } else { own };
            // A comma parts the names in a list.
            let plain = plain.replace(',', " ").trim().to_owned();
            let names =
                std::iter::once(plain.clone()).chain((2..).map(|count| format!("{plain} {count}")));
            let name = names
                .into_iter()
                .find(|name| self.find(name).is_none())
                .unwrap_or_default();
            self.clips.push(Clip {
                is_unnamed: is_unnamed(&name)
                    || !is_clip_file && is_unnamed(own) && role_of(&name).is_none(),
                name,
                file: &file.path,
                is_given_alone: is_clip_file && is_alone,
                animation,
                transfer: transfer.clone(),
            });
        }
    }

    pub fn find(&self, name: &str) -> Option<&Clip<'a>> {
        self.clips
            .iter()
            .find(|clip| clip.name.eq_ignore_ascii_case(name))
    }

    pub fn take(&self, clip: &Clip) -> Result<SampledClip, ImportError> {
        let own = &clip.transfer.from;
        let longest = SampledClip::longest(own).min(SampledClip::longest(self.figure));
        if f64::from(clip.animation.length()) > longest {
            let cause = format!(
                "the clip \"{}\" is longer than the {longest:.0} s that this skeleton may have. \
                 Export it shorter, or leave it out",
                clip.name
            );
            return Err(ImportError::about(clip.file, cause));
        }
        let take = SampledClip::of(own, clip.animation);
        let mut locals = take.frames.iter().flat_map(|frame| &frame.locals);
        if !locals
            .all(|it| it.position.is_finite() && it.rotation.is_finite() && it.scale.is_finite())
        {
            let cause = format!(
                "the clip \"{}\" has NaN or infinity in it. Export it again",
                clip.name
            );
            return Err(ImportError::about(clip.file, cause));
        }
        Ok(clip.transfer.apply(&take))
    }
}
