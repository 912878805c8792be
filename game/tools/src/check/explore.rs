//! Maps a whole level, and holds it to what its designer means.

use super::{
    claims::Claim,
    discoveries::{Discoveries, Seen},
    explore_fields,
    picture::Backdrop,
    progress::Deadline,
    search::Snapshot,
    DiscoveryKind, Exploration, LeftOut, Limit, Patch, RouteResult,
};
use surefoot::{internal::Mark, trial::TrialError};
use surefoot_core::{
    geometry::Bounds,
    map::{PlaceId, Run, Stance, Trap},
    math::to_engine,
    navigation::{Destination, Poll, Survey},
    tilt::Tilt,
    world::NodeId,
};

pub(super) fn explore(
    mut snapshot: Snapshot,
    claims: &[Claim],
    route: &RouteResult,
) -> Result<Option<Exploration>, TrialError> {
    let path = match route {
        RouteResult::Found { path, .. } => path.clone(),
        _ => Vec::new(),
    };
    let tilt = snapshot.tilt;
    let Some(mut survey) = snapshot.survey.take() else {
        return explore_fields::explore(snapshot, claims, path);
    };
    let deadline = Deadline::for_exploring(snapshot.check);
    // The route may have been found by the search, through what the map lacks.
    let on_route = survey.bodies_along(&snapshot.route);
    let was_on_route = |claim: &&Claim| {
        on_route.iter().any(|run| {
            claim
                .colliders
                .iter()
                .any(|collider| run.entered.contains(collider))
        })
    };
    let sought: Vec<_> = claims
        .iter()
        .filter(|claim| claim.mark == Mark::KeepOut || !was_on_route(claim))
        .collect();
    let mapped = map(&mut survey, &snapshot, &on_route, &sought, &mut |mapper| {
        deadline.poll_map(mapper, 1.0)
    });
    let left_out = mapped
        .as_ref()
        .err()
        .map(|limit| left_out(&survey, tilt, *limit));
    let traps = mapped.unwrap_or_default();

    let mut finder = Finder {
        snapshot,
        survey,
        notes: Discoveries::default(),
    };
    for trap in &traps {
        finder.note_trap(trap)?;
    }
    for claim in sought {
        let entered = claim
            .colliders
            .iter()
            .copied()
            .find(|collider| finder.survey.has_entered(*collider));
        match (claim.mark, entered) {
            (Mark::KeepOut, Some(collider)) => finder.note_trespass(claim, collider)?,
            (Mark::KeepOut, None) | (_, Some(_)) => {}
            (_, None) if left_out.is_none() => finder.note_unreached(claim)?,
            (_, None) => {}
        }
    }
    let Finder { survey, notes, .. } = finder;
    let jumps = survey.map().notable_jumps().into_iter();
    let places = survey
        .map()
        .places()
        .iter()
        .map(|place| place.spot.at_start);
    Ok(Some(Exploration {
        discoveries: notes.0,
        patches: patches(&survey, tilt, &traps),
        jumps: jumps
            .map(|ends| ends.map(|end| to_engine(tilt.to_world(end))))
            .collect(),
        spacing: survey.course().scale.cell as f32,
        left_out,
        backdrop: Backdrop::of(survey.course(), tilt, survey.start().feet(), places, path),
    }))
}

fn map(
    survey: &mut Survey,
    snapshot: &Snapshot,
    on_route: &[Run],
    sought: &[&Claim],
    poll: Poll,
) -> Result<Vec<Trap>, Limit> {
    survey.map_all(poll)?;
    let groups: Vec<_> = sought.iter().map(|claim| claim.colliders.clone()).collect();
    survey.traps(&snapshot.goals, on_route, poll)?;
    // With no time left for a closer look, what the first one found still stands.
    match survey.seek_all(&groups, poll) {
        Err(Limit::Time) if survey.map().is_whole => {
            Ok(survey.traps_so_far(&snapshot.goals, on_route))
        }
        sought => sought.and_then(|()| survey.traps(&snapshot.goals, on_route, poll)),
    }
}

fn left_out(survey: &Survey, tilt: Tilt, limit: Limit) -> LeftOut {
    let waiting = || {
        survey
            .mapper()
            .waiting()
            .map(|place| survey.map().place(place).spot.at_start)
    };
    let bounds = Bounds::of(
        waiting()
            .chain(waiting().next().is_none().then(|| survey.start().feet()))
            .map(|place| tilt.to_world(place)),
    );
    LeftOut {
        limit,
        places: waiting().count(),
        corners: [bounds.min, bounds.max].map(to_engine),
    }
}

fn patches(survey: &Survey, tilt: Tilt, traps: &[Trap]) -> Vec<Patch> {
    let cell = survey.course().scale.cell;
    let mut patches: Vec<_> = survey
        .map()
        .places()
        .iter()
        .map(|place| Patch {
            at: to_engine(tilt.to_world(place.spot.at_start)),
            up: to_engine(tilt.up()),
            width: (2.0 * place.half_width + if place.is_cramped() { 0.4 * cell } else { cell })
                as f32,
            is_ground: place.stance == Stance::Standing,
            is_trap: false,
        })
        .collect();
    for place in traps.iter().flat_map(|trap| &trap.places) {
        patches[*place as usize].is_trap = true;
    }
    patches
}

struct Finder<'a> {
    snapshot: Snapshot<'a>,
    survey: Survey,
    notes: Discoveries,
}

impl Finder<'_> {
    fn note_trap(&mut self, trap: &Trap) -> Result<(), TrialError> {
        let seen = self.visit(
            DiscoveryKind::Trap,
            Destination::Place(trap.place),
            trap.place,
        )?;
        let has_goal = self
            .snapshot
            .goals
            .iter()
            .any(|goal| self.survey.has_entered(*goal));
        self.notes.trap(seen, has_goal);
        Ok(())
    }

    fn note_trespass(&mut self, claim: &Claim, collider: NodeId) -> Result<(), TrialError> {
        let (nearest, ..) = self.survey.nearest_to(&claim.colliders);
        let seen = self.visit(
            DiscoveryKind::Trespass,
            Destination::Sensor(collider),
            nearest,
        )?;
        self.notes.trespass(seen, claim);
        Ok(())
    }

    fn note_unreached(&mut self, claim: &Claim) -> Result<(), TrialError> {
        let (nearest, _, distance) = self.survey.nearest_to(&claim.colliders);
        let seen = self.visit(
            DiscoveryKind::Unreached,
            Destination::Place(nearest),
            nearest,
        )?;
        let how = match self.survey.not_looked_at {
            0 => ", and looked at closely".into(),
            count => format!(", and all but the {count} furthest were looked at closely"),
        };
        self.notes
            .unreached(seen, claim, distance, self.survey.course().scale.cell, &how);
        Ok(())
    }

    /// A trial that goes somewhere, and the feet at its end. With none, those at `place`.
    fn visit(
        &mut self,
        kind: DiscoveryKind,
        destination: Destination,
        place: PlaceId,
    ) -> Result<Seen, TrialError> {
        let untried = (
            self.snapshot
                .in_world(self.survey.map().place(place).spot.at_start),
            None,
        );
        if !self.notes.has_room_for_trial(kind) {
            return Ok(untried);
        }
        let deadline = Deadline::for_exploring(self.snapshot.check);
        let Ok(Some(trip)) = self.survey.trip(destination, &mut |_| deadline.poll()) else {
            return Ok(untried);
        };
        let trial = self.snapshot.trial_to(&trip.intents, trip.end.feet())?;
        Ok(trial.map_or(untried, |trial| {
            (self.snapshot.in_world(trip.end.feet()), Some(trial))
        }))
    }
}
