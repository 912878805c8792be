//! Maps a whole level, and holds it to what its designer means.

use super::{
    backdrop::Backdrop,
    discoveries::{Discoveries, Seen},
    exploration::{written, DiscoveryKind, Exploration, LeftOut, Patch},
    progress::Stage,
    requirements::Requirement,
    subject::Subject,
    unplanned::{descriptions, doubted_trap, near},
};
use fyrox::core::algebra::Vector3;
use surefoot::{internal::Mark, trial::TrialError, Finding};
use surefoot_core::{
    geometry::Bounds,
    math::to_engine,
    plan::{Checkpoint, Destination, Explorer, Limit, Place, PlaceId, Stance, Trap},
};

/// `route` is the feet along the route, if one was found. A trap that is not claimed goes in `doubted`.
pub(super) fn explore(
    subject: Subject,
    explorer: &mut Explorer,
    requirements: &[Requirement],
    route: Vec<Vector3<f32>>,
    doubted: &mut Vec<Finding>,
) -> Result<Exploration, TrialError> {
    let respawns = requirements.iter().flat_map(|required| {
        required
            .respawns
            .iter()
            .map(move |at| (at.clone(), required))
    });
    let (checkpoints, owners): (Vec<_>, Vec<_>) = respawns.unzip();
    let mapped = map(&subject, explorer, requirements, &checkpoints);
    let mut finder = Finder {
        subject,
        explorer,
        notes: Discoveries::default(),
    };
    for trap in mapped.iter().flatten() {
        let map = finder.explorer.map();
        let in_the_way = near(
            &finder.subject.unplanned,
            trap.places.iter().map(|id| map.place(*id)),
        );
        if in_the_way.is_empty() {
            finder.note_trap(trap, trap.respawn.map(|index| owners[index]))?;
        } else {
            let place = written(to_engine(map.place(trap.place).spot.at_start));
            doubted.push(doubted_trap(
                &place,
                &descriptions(&in_the_way),
                &in_the_way,
            ));
        }
    }
    for required in requirements {
        match (
            required.mark,
            finder.explorer.has_entered(&required.colliders),
        ) {
            (Mark::KeepOut, true) => finder.note_trespass(required)?,
            (Mark::KeepOut, false) => {}
            (_, false) if mapped.is_ok() => finder.note_unreached(required)?,
            _ => {}
        }
    }
    let Finder {
        explorer, notes, ..
    } = finder;
    Ok(Exploration {
        discoveries: notes.found,
        ..exploration_of(explorer, &mapped, route)
    })
}

/// With no discoveries. `mapped` is the traps, or what stopped the exploring.
pub(super) fn exploration_of(
    explorer: &Explorer,
    mapped: &Result<Vec<Trap>, Limit>,
    route: Vec<Vector3<f32>>,
) -> Exploration {
    let jumps = explorer.map().notable_jumps().into_iter();
    let places = explorer.map().places().map(|(_, place)| place);
    let backdrop = Backdrop::of(explorer.course(), explorer.start().feet(), places, route);
    Exploration {
        patches: patches(explorer, mapped.as_deref().unwrap_or_default()),
        jumps: jumps.map(|ends| ends.map(to_engine)).collect(),
        left_out: mapped
            .as_ref()
            .err()
            .map(|limit| left_out(explorer, *limit)),
        ..Exploration::blank(backdrop, explorer.course().scale.cell)
    }
}

fn map(
    subject: &Subject,
    explorer: &mut Explorer,
    requirements: &[Requirement],
    checkpoints: &[Checkpoint],
) -> Result<Vec<Trap>, Limit> {
    let mut budget = subject
        .limits
        .budget(Stage::Exploring, explorer.mapper().work());
    let poll = &mut |mapper: &_| budget.poll_map(mapper);
    explorer.map_all(poll)?;
    let groups: Vec<_> = requirements
        .iter()
        .map(|required| &required.colliders[..])
        .collect();
    explorer.seek_all(&groups, poll)?;
    explorer.traps(&subject.goals, checkpoints, poll)
}

fn left_out(explorer: &Explorer, limit: Limit) -> LeftOut {
    let waiting = explorer.mapper().waiting();
    let places: Vec<_> = waiting
        .map(|place| explorer.map().place(place).spot.at_start)
        .collect();
    let start = places.is_empty().then(|| explorer.start().feet());
    let bounds = Bounds::of(places.iter().copied().chain(start));
    LeftOut {
        limit,
        places: places.len(),
        corners: [bounds.min, bounds.max].map(to_engine),
    }
}

fn patches(explorer: &Explorer, traps: &[Trap]) -> Vec<Patch> {
    let (cell, reached) = (explorer.course().scale.cell, explorer.reached());
    let mut is_trap = vec![false; reached.len()];
    for place in traps.iter().flat_map(|trap| &trap.places) {
        is_trap[*place as usize] = true;
    }
    let places = explorer
        .map()
        .places()
        .map(|(id, place)| (id as usize, place));
    let shown =
        places.filter(|(id, place)| is_trap[*id] || reached[*id] && place.stance != Stance::Adrift);
    shown
        .map(|(id, place)| patch_of(place, cell, is_trap[id]))
        .collect()
}

pub(super) fn patch_of(place: &Place, cell: f64, is_trap: bool) -> Patch {
    Patch {
        at: to_engine(place.spot.at_start),
        up: to_engine(place.up()),
        width: (2.0 * place.half_width() + if place.is_cramped() { 0.4 * cell } else { cell })
            as f32,
        is_ground: matches!(place.stance, Stance::Standing | Stance::Bouncing),
        is_trap,
        zone: 0,
    }
}

struct Finder<'a, 'e> {
    subject: Subject<'a>,
    explorer: &'e mut Explorer,
    notes: Discoveries,
}

impl Finder<'_, '_> {
    /// The player comes back in it by `checkpoint`, if it has one.
    fn note_trap(
        &mut self,
        trap: &Trap,
        checkpoint: Option<&Requirement>,
    ) -> Result<(), TrialError> {
        let is_walked_into = self.explorer.reached()[trap.place as usize];
        let sensor = checkpoint
            .filter(|_| !is_walked_into)
            .and_then(|checkpoint| self.entrance_of(checkpoint));
        let seen = self.visit(
            DiscoveryKind::Trap,
            sensor.unwrap_or(Destination::Place(trap.place)),
            trap.place,
        )?;
        self.notes.trap(
            seen,
            self.explorer.has_entered(&self.subject.goals),
            checkpoint,
        );
        Ok(())
    }

    fn entrance_of(&self, required: &Requirement) -> Option<Destination> {
        let entered = required
            .colliders
            .iter()
            .find(|collider| self.explorer.has_entered(&[**collider]));
        entered.copied().map(Destination::Sensor)
    }

    fn note_trespass(&mut self, required: &Requirement) -> Result<(), TrialError> {
        let (nearest, ..) = self.explorer.nearest_to(&required.colliders);
        let destination = self
            .entrance_of(required)
            .unwrap_or(Destination::Place(nearest));
        let seen = self.visit(DiscoveryKind::Trespass, destination, nearest)?;
        self.notes.trespass(seen, required);
        Ok(())
    }

    fn note_unreached(&mut self, required: &Requirement) -> Result<(), TrialError> {
        let (nearest, _, distance) = self.explorer.nearest_to(&required.colliders);
        let seen = self.visit(
            DiscoveryKind::Unreached,
            Destination::Place(nearest),
            nearest,
        )?;
        let how = match self.explorer.not_looked_at {
            0 => ", and looked at closely".into(),
            count => format!(", and all but the {count} furthest were looked at closely"),
        };
        self.notes.unreached(
            seen,
            required,
            distance,
            self.explorer.course().scale.cell,
            &how,
        );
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
            to_engine(self.explorer.map().place(place).spot.at_start),
            None,
        );
        if !self.notes.has_room_for_trial(kind) {
            return Ok(untried);
        }
        let mut budget = self
            .subject
            .limits
            .budget(Stage::Exploring, self.explorer.mapper().work());
        let Ok(Some(trip)) = self
            .explorer
            .trip(destination, &mut |mapper| budget.poll_map(mapper))
        else {
            return Ok(untried);
        };
        let trial = self.subject.trial_of(&trip)?;
        Ok(trial.map_or(untried, |trial| (to_engine(trip.feet()), Some(trial))))
    }
}
