//! Decides all that a character is made of.

use super::{
    cutting::{mean_pose, Cutter},
    fitting::{Fitter, Origin},
    library::{Clip, Library},
    posing::{arm_joints, built_in},
    roles::{role_of, Role},
    stance::{travel, upright, Stance, USUAL_HEIGHT},
    stand_ins::complete,
};
use crate::import::guesses::{Guesses, CORRECTED, NONE};
use crate::import::{error::ImportError, source::Source};
use std::collections::BTreeMap;
use surefoot::{
    internal::{built_in_moves, is_called, Gait, MoveScript, Rig, RigPose, SampledClip},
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

/// What stands for the library's own clip, in the list and in a correction.
const BUILT_IN: &str = "built-in";

const NO_CLIP: &str = "no clip";

/// How many clips with no names are looked at.
const MOST_UNNAMED: usize = 16;

pub(super) struct Plan {
    pub stance: Stance,
    pub run_speed: f64,
    pub climb_clip_speed: f64,
    pub crouch_height: f64,
    /// Those of the roles in their order, and then any others.
    pub clips: Vec<PlannedClip>,
}

pub(super) struct PlannedClip {
    pub name: String,
    pub take: SampledClip,
    pub loops: bool,
    /// The joints that it sets, if it is played over another clip.
    pub only: Option<Vec<usize>>,
}

/// What is played for a role.
#[derive(Clone, Copy)]
enum Cast<'a> {
    Clip(&'a Clip<'a>),
    BuiltIn,
    /// Another role's clip.
    StandIn,
}

/// Each role's, with how it was found.
type Casting<'a> = BTreeMap<Role, (Cast<'a>, &'static str)>;

fn is_cast(casting: &Casting, clip: &Clip) -> bool {
    let mut all = casting.values();
    all.any(|(cast, _)| matches!(cast, Cast::Clip(cast) if cast.name == clip.name))
}

impl Plan {
    pub fn make(
        figure: &Rig,
        model: &Source,
        library: &Library,
        guesses: &mut Guesses,
    ) -> Result<Self, ImportError> {
        let mut casting = cast_by_name(library, guesses)?;
        let unnamed = moving_unnamed(library)?;
        let named_pose = standing(figure, &takes_of(&casting, figure, library)?);
        let upright = upright(
            figure,
            &named_pose,
            library.build,
            model.stated.up.as_deref(),
            guesses,
        )?;
        cast_by_motion(&mut casting, &unnamed, figure, &Affine::from_quat(upright));
        for &role in Role::ALL
            .iter()
            .filter(|role| has_built_in(**role, library))
        {
            casting.entry(role).or_insert((Cast::BuiltIn, NO_CLIP));
        }
        let whole = takes_of(&casting, figure, library)?;
        if first_gait(&whole).is_none() {
            guesses.notes.push("no clip was found for `walk` or `run`, so it glides. Choose one, or add a file of clips".into());
        }
        let standing = standing(figure, &whole);
        require_volume(figure, &standing, upright)
            .map_err(|cause| ImportError::about(&model.path, cause))?;
        let (gait, unit) = (first_gait(&whole), model.stated.metres_per_unit);
        let stance = Stance::guess(
            figure,
            &standing,
            upright,
            (gait, library.build),
            unit,
            guesses,
        )?;

        let mut cutter = Cutter::new(figure, &stance, &standing);
        let is_built_in = |role: &Role| matches!(casting.get(role), Some((Cast::BuiltIn, _)));
        // The library's own clips are cut already, but a gait must start on the same foot as the model's.
        let mut cut = |role: &Role, take: &SampledClip| match is_built_in(role) && !role.is_gait() {
            true => take.clone(),
            false => cutter.fit(*role, take.clone()),
        };
        let mut takes: BTreeMap<_, _> = whole
            .iter()
            .map(|(role, take)| (*role, cut(role, take)))
            .collect();
        let jump = whole.get(&Role::Jump).filter(|_| !is_built_in(&Role::Jump));
        let landing = jump.and_then(|jump| cutter.landing_of(jump));
        let landing = landing.map(|landing| cutter.fit(Role::Land, landing));
        if landing.is_some()
            && casting
                .get(&Role::Land)
                .is_some_and(|(_, why)| *why == NO_CLIP)
        {
            casting.remove(&Role::Land);
            takes.remove(&Role::Land);
        }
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

        let crouches = [Role::Crouch, Role::CrouchWalk].map(|role| &takes[&role]);
        let body = (figure, library.build);
        let fitter = Fitter::new(body, (&cutter, &stance), crouches, guesses)?;
        let crouch_height = fitter.crouch_height;
        let mut clips = Vec::new();
        for &role in Role::ALL {
            let (cast, reason) = casting
                .get(&role)
                .copied()
                .unwrap_or((Cast::StandIn, NO_CLIP));
            let origin = match cast {
                Cast::Clip(clip) if !clip.transfer.retargets() => Origin::Own,
                Cast::Clip(_) | Cast::BuiltIn => Origin::Retargeted,
                Cast::StandIn => Origin::StandIn,
            };
            let mut take = takes.remove(&role);
            let fitted = take
                .as_mut()
                .and_then(|take| fitter.fit(role, origin, take));
            let changes = [stand_ins.get(&role).copied(), fitted];
            show_role(role, (cast, reason), changes, library, guesses);
            let only = match (role, origin) {
                (Role::Carrying, Origin::StandIn) => Some(Vec::new()),
                (Role::Carrying, _) => library.build.map(|build| arm_joints(figure, build)),
                _ => None,
            };
            clips.extend(take.map(|take| PlannedClip {
                name: role.name().into(),
                take,
                loops: role.loops(),
                only,
            }));
        }
        clips.append(&mut more_clips(&casting, library, guesses)?);
        Ok(Self {
            run_speed,
            crouch_height,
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

/// `changes` are what stands in for its clip, and how that was fitted.
fn show_role(
    role: Role,
    (cast, reason): (Cast, &str),
    changes: [Option<&str>; 2],
    library: &Library,
    guesses: &mut Guesses,
) {
    let (name, retargeted) = match cast {
        Cast::Clip(clip) => (
            &*clip.name,
            clip.transfer.retargets().then_some("retargeted"),
        ),
        Cast::BuiltIn => (BUILT_IN, None),
        Cast::StandIn => (NONE, None),
    };
    let changes: Vec<_> = retargeted
        .into_iter()
        .chain(changes.into_iter().flatten())
        .collect();
    let reason = match changes.is_empty() {
        true => reason.into(),
        false => format!("{reason}: {}", changes.join(", ")),
    };
    guesses.show(role.name(), name, reason).choices = choices(role, library);
}

fn has_built_in(role: Role, library: &Library) -> bool {
    library.build.is_some() && !role.is_optional()
}

/// What a role may be given.
fn choices(role: Role, library: &Library) -> Vec<String> {
    let names = library.clips.iter().map(|clip| &*clip.name);
    let others = [NONE]
        .into_iter()
        .chain(has_built_in(role, library).then_some(BUILT_IN));
    others.chain(names).map(String::from).collect()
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
    let mut moves = MoveScript::all();
    moves.retain(|script| built_in_moves().iter().all(|it| it.name != script.name));
    let is_of_move = |name: &str| {
        let mut own = moves.iter().map(|script| script.info.clip);
        own.any(|own| is_called(name, own) || is_called(name, &format!("{own}_left")))
    };
    let spare = library.clips.iter().filter(|clip| {
        let is_spare = clip.is_given_alone && !is_cast(casting, clip);
        (is_spare || is_of_move(&clip.name)) && names.contains(&clip.name)
    });
    let spare = (
        spare.map(|clip| clip.name.clone()).collect(),
        "kept for moves and states of your own",
    );
    for name in guesses.several("more_clips", names, spare)? {
        if let Some(clip) = library.find(&name) {
            let take = library.take(clip)?;
            clips.push(PlannedClip {
                name,
                take,
                loops: true,
                only: None,
            });
        }
    }
    Ok(clips)
}

fn takes_of(
    casting: &Casting,
    figure: &Rig,
    library: &Library,
) -> Result<BTreeMap<Role, SampledClip>, ImportError> {
    let takes = casting.iter().filter_map(|(role, (cast, _))| {
        let take = match cast {
            Cast::Clip(clip) => library.take(clip),
            Cast::BuiltIn => Ok(built_in(role.name(), figure, library.build?)?),
            Cast::StandIn => return None,
        };
        Some(take.map(|take| (*role, take)))
    });
    takes.collect()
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
            let is = |word: &str| name.eq_ignore_ascii_case(word);
            match library.find(name) {
                Some(clip) => Ok(Cast::Clip(clip)),
                None if is(NONE) => Ok(Cast::StandIn),
                None if is(BUILT_IN) && has_built_in(role, library) => Ok(Cast::BuiltIn),
                None => Err(format!(
                    "one of \"{}\"",
                    choices(role, library).join("\", \"")
                )),
            }
        })?;
        let fitting = matches.iter().filter(|((own, _), _)| *own == role);
        let best = fitting.min_by_key(|((_, flaws), clip)| (!clip.is_given_alone, *flaws));
        let guess = best.map(|(_, clip)| (Cast::Clip(clip), "by its name"));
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
        if is_cast(casting, clip) {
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
        casting.extend(clip.map(|clip| (role, (Cast::Clip(clip), "by how it moves"))));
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
