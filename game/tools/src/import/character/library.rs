//! All the clips of a model and of its clip files, as poses of the model.

use super::roles::{is_unnamed, role_of};
use crate::import::{error::ImportError, source::Source};
use fyrox::{resource::model::ModelResource, scene::animation::Animation};
use std::path::Path;
use surefoot::internal::{Rig, RigPose, SampledClip};
use surefoot_core::math::rotation_from_engine;

/// A clip shorter than this, in seconds, is a pose, such as the T-pose in a Mixamo model.
const SHORTEST: f32 = 0.1;

/// Two rigs of one kind differ by less than this in most bones' directions, in radians.
const ASKEW: f64 = 0.8;

pub(super) struct Library<'a> {
    figure: &'a Rig,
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
    /// The one whose nodes it is bound to.
    model: &'a ModelResource,
}

pub(super) fn figure_of(model: &ModelResource) -> Rig {
    let data = model.data_ref();
    let graph = &data.get_scene().graph;
    Rig::of(graph, graph.get_root())
}

impl<'a> Library<'a> {
    pub fn of(figure: &'a Rig, model: &'a Source) -> Self {
        let mut library = Self {
            figure,
            clips: Vec::new(),
        };
        library.add_clips(model, false);
        library
    }

    pub fn add_file(&mut self, file: &'a Source) -> Result<(), ImportError> {
        let refuse = |cause: String| Err(ImportError::about(&file.path, cause));
        let Some(clip) = file.clips.first() else {
            return refuse("it has no clips. Export it with its animation, or leave it out".into());
        };
        let own = figure_of(&file.model);
        let bound = clip.track_bindings().values();
        let mut moved: Vec<_> = bound
            .filter_map(|binding| own.by_node.get(&binding.target()))
            .collect();
        moved.sort();
        moved.dedup();
        let twins = twins(&own, self.figure);
        let strangers: Vec<_> = moved
            .iter()
            .filter(|joint| twins[***joint].is_none())
            .collect();
        // A clip may well have the fingers that a model lacks.
        let known = moved.len() - strangers.len();
        if 2 * known < moved.len().min(self.figure.joints.len() - 1) || known == 0 {
            let example = strangers
                .first()
                .map_or("", |joint| &own.joints[***joint].name);
            return refuse(format!(
                "it is for another skeleton: the model has {known} of the {} bones that it moves, \
                 and no \"{example}\". Export it from the model's own rig",
                moved.len()
            ));
        }
        if let Some(bone) = askew_bone(&own, self.figure, &twins) {
            return refuse(format!(
                "it is for another skeleton, whose bones have the model's names but other axes, \
                 such as \"{bone}\". Export it from the model's own rig"
            ));
        }
        self.add_clips(file, true);
        Ok(())
    }

    fn add_clips(&mut self, file: &'a Source, is_clip_file: bool) {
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
                model: &file.model,
            });
        }
    }

    pub fn find(&self, name: &str) -> Option<&Clip<'a>> {
        self.clips
            .iter()
            .find(|clip| clip.name.eq_ignore_ascii_case(name))
    }

    pub fn take(&self, clip: &Clip) -> Result<SampledClip, ImportError> {
        let own = figure_of(clip.model);
        let longest = SampledClip::longest(&own).min(SampledClip::longest(self.figure));
        if f64::from(clip.animation.length()) > longest {
            let cause = format!(
                "the clip \"{}\" is longer than the {longest:.0} s that this skeleton may have. \
                 Export it shorter, or leave it out",
                clip.name
            );
            return Err(ImportError::about(clip.file, cause));
        }
        let take = SampledClip::of(&own, clip.animation);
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
        Ok(retargeted(&take, &own, self.figure))
    }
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
fn twins(from: &Rig, to: &Rig) -> Vec<Option<usize>> {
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
fn retargeted(take: &SampledClip, from: &Rig, to: &Rig) -> SampledClip {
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
