//! Maps a whole level, and holds it to what its designer means.

use super::{
    exploration::written, picture::Backdrop, progress::Deadline, search::Snapshot, Discovery,
    DiscoveryKind, Exploration, LeftOut, Limit, Patch, RouteResult,
};
use crate::{
    scene::{handle_of, Mark},
    trial::{Trial, TrialError},
};
use fyrox::{core::algebra::Vector3, graph::SceneGraph, scene::base::SceneNodeId};
use surefoot_core::{
    geometry::Bounds,
    map::{PlaceId, Run, Stance, Trap},
    math::to_engine,
    navigation::{Destination, Poll, Survey},
    world::NodeId,
};

/// Each trial loads the level again, so only this many discoveries of a kind get one.
const MOST_TRIALS: usize = 20;

/// A node that must, or must not, be entered.
pub(super) struct Claim {
    mark: Mark,
    node: SceneNodeId,
    name: String,
    colliders: Vec<NodeId>,
}

/// Call it before anything is replayed, which may collect a prize.
pub(super) fn claims(snapshot: &Snapshot) -> Vec<Claim> {
    let (graph, world) = (&snapshot.simulation.scene().graph, &snapshot.level.world);
    let sensors = world
        .solids()
        .filter(|solid| solid.marks.sensor && solid.is_2d == snapshot.level.rules.hull.is_2d);
    let mut claims = Vec::<(NodeId, Claim)>::new();
    for (solid, owner) in sensors.flat_map(|solid| [(solid, solid.collider), (solid, solid.body)]) {
        let Ok(node) = graph.try_get_node(handle_of(owner)) else {
            continue;
        };
        let marks = node
            .scripts()
            .filter_map(|script| script.query_component_ref::<Mark>().copied());
        for mark in marks.filter(|mark| noun_of(*mark).is_some()) {
            match claims
                .iter_mut()
                .rev()
                .take(8)
                .find(|(known, claim)| *known == owner && claim.mark == mark)
            {
                Some((_, claim)) => claim.colliders.push(solid.collider),
                None => claims.push((
                    owner,
                    Claim {
                        mark,
                        node: node.instance_id(),
                        name: node.name().into(),
                        colliders: vec![solid.collider],
                    },
                )),
            }
        }
    }
    claims.into_iter().map(|(_, claim)| claim).collect()
}

fn noun_of(mark: Mark) -> Option<&'static str> {
    Some(match mark {
        Mark::Goal => "goal",
        Mark::Checkpoint => "checkpoint",
        Mark::Collectible => "collectible",
        Mark::MustReach | Mark::KeepOut => "box",
        _ => return None,
    })
}

pub(super) fn explore(
    mut snapshot: Snapshot,
    claims: &[Claim],
    route: &RouteResult,
) -> Result<Option<Exploration>, TrialError> {
    let Some(mut survey) = snapshot.survey.take() else {
        return Ok(None);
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
    let left_out = mapped.as_ref().err().map(|limit| left_out(&survey, *limit));
    let traps = mapped.unwrap_or_default();

    let mut finder = Finder {
        snapshot,
        survey,
        discoveries: Vec::new(),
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
    let Finder {
        survey,
        discoveries,
        ..
    } = finder;
    let path = match route {
        RouteResult::Found { path, .. } => path.clone(),
        _ => Vec::new(),
    };
    Ok(Some(Exploration {
        discoveries,
        patches: patches(&survey, &traps),
        jumps: survey
            .map()
            .notable_jumps()
            .into_iter()
            .map(|ends| ends.map(to_engine))
            .collect(),
        spacing: survey.course().scale.cell as f32,
        left_out,
        backdrop: Backdrop::of(&survey, path),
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

fn left_out(survey: &Survey, limit: Limit) -> LeftOut {
    let waiting = || {
        survey
            .mapper()
            .waiting()
            .map(|place| survey.map().place(place).spot.at_start)
    };
    let bounds =
        Bounds::of(waiting().chain(waiting().next().is_none().then(|| survey.start().feet())));
    LeftOut {
        limit,
        places: waiting().count(),
        corners: [bounds.min, bounds.max].map(to_engine),
    }
}

fn patches(survey: &Survey, traps: &[Trap]) -> Vec<Patch> {
    let cell = survey.course().scale.cell;
    let mut patches: Vec<_> = survey
        .map()
        .places()
        .iter()
        .map(|place| Patch {
            at: to_engine(place.spot.at_start),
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
    discoveries: Vec<Discovery>,
}

impl Finder<'_> {
    fn note_trap(&mut self, trap: &Trap) -> Result<(), TrialError> {
        let (at, trial) = self.visit(
            DiscoveryKind::Trap,
            Destination::Place(trap.place),
            trap.place,
        )?;
        let way_out = if self
            .snapshot
            .goals
            .iter()
            .any(|goal| self.survey.has_entered(*goal))
        {
            "on to the goal"
        } else {
            "back to the start"
        };
        let message = format!(
            "the player can get to {}, and no way {way_out} and no death was found from there. Add a way out or a Hazard, or close it off.",
            written(at)
        );
        self.note(DiscoveryKind::Trap, at, None, message, trial);
        Ok(())
    }

    fn note_trespass(&mut self, claim: &Claim, collider: NodeId) -> Result<(), TrialError> {
        let (nearest, ..) = self.survey.nearest_to(&claim.colliders);
        let (at, trial) = self.visit(
            DiscoveryKind::Trespass,
            Destination::Sensor(collider),
            nearest,
        )?;
        let message = format!(
            "the player can get into \"{}\", at {}. Close the way in.",
            claim.name,
            written(at)
        );
        self.note(DiscoveryKind::Trespass, at, Some(claim), message, trial);
        Ok(())
    }

    fn note_unreached(&mut self, claim: &Claim) -> Result<(), TrialError> {
        let (nearest, _, distance) = self.survey.nearest_to(&claim.colliders);
        let (at, trial) = self.visit(
            DiscoveryKind::Unreached,
            Destination::Place(nearest),
            nearest,
        )?;
        let how = match self.survey.not_looked_at {
            0 => ", and looked at closely".into(),
            count => format!(", and all but the {count} furthest were looked at closely"),
        };
        let message = format!( "nothing entered the {} \"{}\". The nearest place is {}, {distance:.2} m from it; places {:.2} m apart were tried{how}. Move it, or add a way there.",
            noun_of(claim.mark).unwrap_or_default(),
            claim.name,
            written(at),
            self.survey.course().scale.cell
        );
        self.note(DiscoveryKind::Unreached, at, Some(claim), message, trial);
        Ok(())
    }

    fn note(
        &mut self,
        kind: DiscoveryKind,
        at: Vector3<f32>,
        claim: Option<&Claim>,
        mut message: String,
        trial: Option<Trial>,
    ) {
        if trial.is_none() && kind != DiscoveryKind::Unreached {
            message += " This was seen in the map, and not replayed.";
        }
        self.discoveries.push(Discovery {
            kind,
            at,
            node: claim.map(|claim| claim.node),
            message,
            trial,
        });
    }

    /// A trial that goes somewhere, and the feet at its end. With none, those at `place`.
    fn visit(
        &mut self,
        kind: DiscoveryKind,
        destination: Destination,
        place: PlaceId,
    ) -> Result<(Vector3<f32>, Option<Trial>), TrialError> {
        let untried = (
            to_engine(self.survey.map().place(place).spot.at_start),
            None,
        );
        let deadline = Deadline::for_exploring(self.snapshot.check);
        if self
            .discoveries
            .iter()
            .filter(|known| known.kind == kind)
            .count()
            >= MOST_TRIALS
        {
            return Ok(untried);
        }
        let Ok(Some(trip)) = self.survey.trip(destination, &mut |_| deadline.poll()) else {
            return Ok(untried);
        };
        let (feet, is_2d) = (trip.end.feet(), self.snapshot.level.rules.hull.is_2d);
        let (trial, report) = self.snapshot.replay(&trip.intents, |recorder| {
            Ok(recorder.to_trial(false)?.expecting_end_at(feet, is_2d))
        })?;
        Ok(if report.failures.is_empty() {
            (to_engine(feet), Some(trial))
        } else {
            untried
        })
    }
}
