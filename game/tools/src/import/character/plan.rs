//! Decides all that a character is made of.

use super::{
    cutting::{mean_pose, Cutter},
    library::{Clip, Library},
    roles::{role_of, Role},
    stance::{travel, upright, Stance, USUAL_HEIGHT},
    stand_ins::complete,
};
use crate::import::guesses::{Guesses, CORRECTED, NONE};
use crate::import::{error::ImportError, source::Source};
use std::collections::BTreeMap;
use surefoot::{
    internal::{Gait, Rig, RigPose, SampledClip},
    ClipNames,
};
use surefoot_core::{
    geometry::Bounds,
    math::{horizontal, Affine, Quat},
    rules::ThirdPersonSettings,
};

/// A slower run than this, in metres a second, is no fun to play.
const SLOWEST_RUN: f64 = 3.0;

/// A run that plays in place is sped up by this much at most, unless that is slower still.
const QUICKEST_RATE: f64 = 2.0;

/// How many clips with no names are looked at.
const MOST_UNNAMED: usize = 16;

pub(super) struct Plan {
    pub stance: Stance,
    pub run_speed: f64,
    pub climb_clip_speed: f64,
    /// Those of the roles in their order, and then any others.
    pub clips: Vec<PlannedClip>,
}

pub(super) struct PlannedClip {
    pub name: String,
    pub take: SampledClip,
    pub loops: bool,
}

/// Each role's clip, or the choice of none, with how it was found.
type Casting<'a> = BTreeMap<Role, (Option<&'a Clip<'a>>, &'static str)>;

impl Plan {
    pub fn make(
        figure: &Rig,
        model: &Source,
        library: &Library,
        guesses: &mut Guesses,
    ) -> Result<Self, ImportError> {
        let mut casting = cast_by_name(library, guesses)?;
        let unnamed = moving_unnamed(library)?;
        let named_pose = standing(figure, &takes_of(&casting, library)?);
        let upright = upright(figure, &named_pose, model.stated.up.as_deref(), guesses)?;
        cast_by_motion(&mut casting, &unnamed, figure, &Affine::from_quat(upright));
        let whole = takes_of(&casting, library)?;
        if first_gait(&whole).is_none() {
            guesses.notes.push("no clip was found for `walk` or `run`, so it glides. Choose one, or add a file of clips".into());
        }
        let standing = standing(figure, &whole);
        require_volume(figure, &standing, upright)
            .map_err(|cause| ImportError::about(&model.path, cause))?;
        let (gait, unit) = (first_gait(&whole), model.stated.metres_per_unit);
        let stance = Stance::guess(figure, &standing, upright, gait, unit, guesses)?;

        let mut cutter = Cutter::new(figure, &stance, &standing);
        let mut takes: BTreeMap<_, _> = whole
            .iter()
            .map(|(role, take)| (*role, cutter.fit(*role, take.clone())))
            .collect();
        let landing = whole
            .get(&Role::Jump)
            .and_then(|jump| cutter.landing_of(jump));
        let landing = landing.map(|landing| cutter.fit(Role::Land, landing));
        let stand_ins = complete(&mut takes, &standing, landing);

        let speed_of =
            |role| Some(travel(figure, whole.get(&role)?, &stance.base()) / whole[&role].seconds);
        let is_real = |speed: &f64| *speed > 0.1 * stance.height;
        let own_speed = speed_of(Role::Run)
            .map(|speed| horizontal(speed).length())
            .filter(is_real);
        let run_speed = run_speed(own_speed, cutter.speed(&takes[&Role::Run]), guesses)?;
        let climb = speed_of(Role::Climb)
            .or(speed_of(Role::Ladder))
            .map(|speed| speed.y)
            .filter(is_real);
        let usual_climb = f64::from(ClipNames::default().climb_clip_speed);

        for role in Role::ALL {
            show_role(
                *role,
                &casting,
                stand_ins.get(role).copied(),
                library,
                guesses,
            );
        }
        let mut clips: Vec<_> = takes
            .into_iter()
            .map(|(role, take)| PlannedClip {
                name: role.name().into(),
                take,
                loops: role.loops(),
            })
            .collect();
        clips.append(&mut more_clips(&casting, library, guesses)?);
        Ok(Self {
            run_speed,
            climb_clip_speed: climb.unwrap_or(usual_climb * (stance.height / USUAL_HEIGHT).sqrt()),
            stance,
            clips,
        })
    }
}

/// The first few clips whose names tell nothing, unless they only hold a pose.
fn moving_unnamed<'a>(
    library: &'a Library,
) -> Result<Vec<(&'a Clip<'a>, SampledClip)>, ImportError> {
    let unnamed = library
        .clips
        .iter()
        .filter(|clip| clip.is_unnamed)
        .take(MOST_UNNAMED);
    let mut unnamed: Vec<_> = unnamed
        .map(|clip| Ok((clip, library.take(clip)?)))
        .collect::<Result<_, ImportError>>()?;
    unnamed.retain(|(_, take)| take.moves());
    Ok(unnamed)
}

fn show_role(
    role: Role,
    casting: &Casting,
    stand_in: Option<&str>,
    library: &Library,
    guesses: &mut Guesses,
) {
    let (clip, reason) = casting.get(&role).copied().unwrap_or((None, "no clip"));
    let reason = stand_in.map_or(reason.into(), |what| format!("{reason}: {what}"));
    let shown = guesses.show(role.name(), clip.map_or(NONE, |clip| &clip.name), reason);
    let names = library.clips.iter().map(|clip| clip.name.clone());
    shown.choices = [NONE.into()].into_iter().chain(names).collect();
}

/// Those that are kept for states of the user's own.
fn more_clips(
    casting: &Casting,
    library: &Library,
    guesses: &mut Guesses,
) -> Result<Vec<PlannedClip>, ImportError> {
    let mut names: Vec<_> = library.clips.iter().map(|clip| clip.name.clone()).collect();
    let mut clips = Vec::new();
    // In the prefab, the roles have these names.
    names.retain(|name| Role::ALL.iter().all(|role| role.name() != name));
    let is_cast = |clip: &Clip| {
        casting
            .values()
            .any(|(cast, _)| cast.is_some_and(|cast| cast.name == clip.name))
    };
    let spare = library
        .clips
        .iter()
        .filter(|clip| clip.is_given_alone && !is_cast(clip) && names.contains(&clip.name));
    let spare = (
        spare.map(|clip| clip.name.clone()).collect(),
        "kept for states of your own",
    );
    for name in guesses.several("more_clips", names, spare)? {
        if let Some(clip) = library.find(&name) {
            let take = library.take(clip)?;
            clips.push(PlannedClip {
                name,
                take,
                loops: true,
            });
        }
    }
    Ok(clips)
}

fn takes_of(
    casting: &Casting,
    library: &Library,
) -> Result<BTreeMap<Role, SampledClip>, ImportError> {
    let cast = casting
        .iter()
        .filter_map(|(role, (clip, _))| Some((*role, (*clip)?)));
    cast.map(|(role, clip)| Ok((role, library.take(clip)?)))
        .collect()
}

fn require_volume(figure: &Rig, standing: &RigPose, upright: Quat) -> Result<(), &'static str> {
    let size = Bounds::of(figure.body_at(standing, &Affine::from_quat(upright))).half();
    if !(size.is_finite() && size.y > 1e-3 * size.max_element()) {
        return Err("it is flat, or has no size. Export the character with its volume, standing");
    }
    Ok(())
}

fn first_gait(takes: &BTreeMap<Role, SampledClip>) -> Option<&SampledClip> {
    [Role::Walk, Role::Run, Role::Sprint]
        .iter()
        .find_map(|role| takes.get(role))
}

/// The pose that it is measured in. Its own may be a T, or lie in another space than its clips.
fn standing(figure: &Rig, takes: &BTreeMap<Role, SampledClip>) -> RigPose {
    match (takes.get(&Role::Idle), first_gait(takes)) {
        (Some(idle), _) => idle.frames[0].clone(),
        (None, Some(gait)) => {
            let mut pose = mean_pose(gait);
            // The mean of a clip that travels is far ahead.
            for (mean, first) in pose.locals.iter_mut().zip(&gait.frames[0].locals) {
                mean.position = first.position;
            }
            pose
        }
        (None, None) => figure.rest.clone(),
    }
}

fn cast_by_name<'a>(
    library: &'a Library,
    guesses: &mut Guesses,
) -> Result<Casting<'a>, ImportError> {
    let matches: Vec<_> = library
        .clips
        .iter()
        .filter_map(|clip| Some((role_of(&clip.name)?, clip)))
        .collect();
    let mut casting = Casting::new();
    for &role in Role::ALL {
        let corrected = guesses.correction(role.name(), |name| {
            let names = library
                .clips
                .iter()
                .map(|clip| format!("\"{}\", ", clip.name));
            match library.find(name) {
                None if !name.eq_ignore_ascii_case(NONE) => {
                    Err(format!("one of {}\"{NONE}\"", names.collect::<String>()))
                }
                clip => Ok(clip),
            }
        })?;
        let fitting = matches.iter().filter(|((own, _), _)| *own == role);
        let best = fitting.min_by_key(|((_, flaws), clip)| (!clip.is_given_alone, *flaws));
        let guess = best.map(|(_, clip)| (Some(*clip), "by its name"));
        casting.extend(
            corrected
                .map(|clip| (clip, CORRECTED))
                .or(guess)
                .map(|cast| (role, cast)),
        );
    }
    Ok(casting)
}

/// Of clips with no names, the quickest to step is the run, the slowest the walk, and the first that
/// does not step the idle.
fn cast_by_motion<'a>(
    casting: &mut Casting<'a>,
    unnamed: &[(&'a Clip<'a>, SampledClip)],
    figure: &Rig,
    upright: &Affine,
) {
    let (mut gaits, mut others) = (Vec::new(), Vec::new());
    for (clip, take) in unnamed {
        if casting
            .values()
            .any(|(cast, _)| cast.is_some_and(|cast| cast.name == clip.name))
        {
            continue;
        }
        let height = 2.0
            * Bounds::of(figure.body_at(&take.frames[0], upright))
                .half()
                .y;
        let travel = Some(horizontal(travel(figure, take, upright)).length())
            .filter(|way| *way > 0.3 * height);
        match travel.or_else(|| Some(Gait::of(figure, take, upright)?.stride)) {
            Some(stride) => gaits.push((stride / take.seconds, *clip)),
            None => others.push(*clip),
        }
    }
    gaits.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut gaits = gaits.into_iter().map(|(_, clip)| clip);
    for role in [Role::Run, Role::Walk, Role::Idle] {
        if casting.contains_key(&role) {
            continue;
        }
        let clip = match role {
            Role::Run => gaits.next(),
            Role::Walk => gaits.next_back(),
            _ => others.first().copied(),
        };
        casting.extend(clip.map(|clip| (role, (Some(clip), "by how it moves"))));
    }
}

/// Each speed is in metres a second: that at which the run travels, and that at which it steps.
fn run_speed(
    travels: Option<f64>,
    steps: Option<f64>,
    guesses: &mut Guesses,
) -> Result<f64, ImportError> {
    let usual = f64::from(ThirdPersonSettings::default().run_speed);
    let (speed, reason) = match (travels, steps) {
        (Some(own), _) => (
            own.clamp(SLOWEST_RUN, 4.0 * usual),
            format!("the run travels at {own:.2}"),
        ),
        (None, Some(own)) => (
            (QUICKEST_RATE * own).clamp(SLOWEST_RUN, usual),
            format!("the run steps at {own:.2}"),
        ),
        (None, None) => (usual, "no steps were found".into()),
    };
    guesses.number(("speed", "metres a second"), 0.1..=100.0, (speed, &reason))
}
