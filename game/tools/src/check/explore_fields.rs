//! Explores a level with gravity fields, which has no one up for a map, by the route search.

use super::{
    claims::Claim,
    discoveries::{Discoveries, Seen},
    picture::Backdrop,
    progress::Deadline,
    search::Snapshot,
    DiscoveryKind, Exploration, LeftOut, Patch,
};
use fyrox::core::algebra::Vector3;
use surefoot::{internal::Mark, trial::TrialError};
use surefoot_core::{
    geometry::Bounds,
    math::to_engine,
    search::{roam, Visit},
    tilt::Tilt,
};

/// None for a level with no fields, or a body that the stick does not steer.
pub(super) fn explore(
    mut snapshot: Snapshot,
    claims: &[Claim],
    route: Vec<Vector3<f32>>,
) -> Result<Option<Exploration>, TrialError> {
    let Some(course) = snapshot
        .course
        .take()
        .filter(|course| course.rules.mover.is_steered())
    else {
        return Ok(None);
    };
    let (deadline, mut level, start) = (
        Deadline::for_exploring(snapshot.check),
        snapshot.level.clone(),
        snapshot.start.clone(),
    );
    let poll = || deadline.poll();
    let (roaming, limit) = roam(
        &level,
        start.motion.clone(),
        start.clock,
        poll,
        snapshot.check.memory_limit,
    );
    let mut traps = if limit.is_none() {
        roaming.traps()
    } else {
        Vec::new()
    };
    traps.retain(|places| {
        !roaming.has_reached_goal() || !roaming.gets_there(&level, places[0], poll)
    });

    let mut notes = Discoveries::default();
    let mut see =
        |notes: &Discoveries, kind, Visit { intents, feet }| -> Result<Seen, TrialError> {
            let trial = notes
                .has_room_for_trial(kind)
                .then(|| snapshot.trial_to(&intents, feet));
            Ok((to_engine(feet), trial.transpose()?.flatten()))
        };
    for places in &traps {
        notes.trap(
            see(&notes, DiscoveryKind::Trap, roaming.visit(places[0]))?,
            roaming.has_reached_goal(),
        );
    }
    for claim in claims {
        let entered = claim
            .colliders
            .iter()
            .find_map(|collider| roaming.visit_to(*collider));
        match (claim.mark, entered) {
            (Mark::KeepOut, Some(visit)) => {
                notes.trespass(see(&notes, DiscoveryKind::Trespass, visit)?, claim)
            }
            (Mark::KeepOut, None) | (_, Some(_)) => {}
            (_, None) => {
                let nearest = roaming
                    .nearest_to(&mut level, claim.colliders[0])
                    .filter(|_| limit.is_none());
                if let Some((place, distance)) =
                    nearest.filter(|(place, _)| !roaming.gets_there(&level, *place, poll))
                {
                    let seen = see(&notes, DiscoveryKind::Unreached, roaming.visit(place))?;
                    notes.unreached(
                        seen,
                        claim,
                        distance,
                        roaming.spacing,
                        ", and looked at closely from there",
                    );
                }
            }
        }
    }

    let patches = roaming.bodies().map(|body| Patch {
        at: to_engine(body.feet),
        up: to_engine(body.tilt.up()),
        // A curved surface crosses more cells than a level one.
        width: 0.75 * roaming.spacing as f32,
        is_ground: body.mode.is_grounded(),
        is_trap: false,
    });
    let mut patches: Vec<_> = patches.collect();
    traps
        .iter()
        .flatten()
        .for_each(|place| patches[*place].is_trap = true);
    let places = || roaming.bodies().map(|body| body.feet);
    let bounds = Bounds::of(places().chain([start.feet()]));
    Ok(Some(Exploration {
        discoveries: notes.0,
        left_out: limit.map(|limit| LeftOut {
            limit,
            places: patches.len(),
            corners: [bounds.min, bounds.max].map(to_engine),
        }),
        patches,
        jumps: Vec::new(),
        spacing: roaming.spacing as f32,
        backdrop: Backdrop::of(&course, Tilt::NONE, start.feet(), places(), route),
    }))
}
