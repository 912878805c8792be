//! A path, as the list of things to do.

use super::path::{Destination, Suspect, Target};
use crate::{
    plan::{
        map::{LinkId, Manoeuvre, Map, Place, PlaceId, Traversal},
        simulator::{Run, Spot, Stance},
    },
    world::NodeId,
};
use std::{collections::VecDeque, sync::Arc};

#[derive(Clone, Debug)]
pub(super) enum Task {
    /// A later one may be walked to in its place.
    Pass(Spot),
    /// Ends the trip within a distance of a spot.
    Stop(Spot, f64),
    Play(Box<Play>),
}

#[derive(Clone, Debug)]
pub(super) struct Play {
    pub from: Place,
    pub manoeuvre: Arc<Manoeuvre>,
    pub purpose: Purpose,
}

#[derive(Clone, Debug)]
pub(super) enum Purpose {
    Reach(Place),
    Enter(NodeId),
}

#[derive(Clone, Debug)]
pub(super) struct Item {
    pub task: Task,
    pub suspect: Suspect,
    /// The round of the platforms that it may have to wait for, in seconds.
    pub period: f64,
}

impl Item {
    /// Where it walks to.
    pub fn spot(&self) -> Option<Spot> {
        match self.task {
            Task::Pass(spot) | Task::Stop(spot, _) => Some(spot),
            Task::Play(_) => None,
        }
    }
}

/// What has come of planning the next leg.
pub(super) enum Leg {
    /// Its input, and how many items it does.
    Go(Run, usize),
    /// It goes toward an item and may not get there, so the path must be found again from there.
    Wander(Run),
    /// Over a loose body or a step, past so many items.
    Vault(usize, Run),
    /// Under something low, with a button held all the way, past so many items.
    Stoop(usize, Run),
    /// Against a loose body, after which the path must be found again.
    Push(Run),
    /// A platform may yet come.
    Wait,
    /// A loose body is in the way.
    Obstructed,
    Failed,
}

pub(super) type Itinerary = VecDeque<Item>;

/// Unless it `has_way` to the target, it stops at the last place.
pub(super) fn itinerary(
    map: &Map,
    start: PlaceId,
    links: &[LinkId],
    target: &Target,
    has_way: bool,
) -> Itinerary {
    let mut items = Itinerary::new();
    let mut add = |task, suspect, period: f32| {
        items.push_back(Item {
            task,
            suspect,
            period: period.into(),
        })
    };
    let pass = |place: &Place| {
        (place.stance == Stance::Standing && place.half_width() == 0.0)
            .then_some(Task::Pass(place.spot))
    };
    let play = |from, manoeuvre: &Arc<Manoeuvre>, purpose| {
        Task::Play(Box::new(Play {
            from: map.place(from).clone(),
            manoeuvre: manoeuvre.clone(),
            purpose,
        }))
    };
    if let Some(task) = pass(map.place(start)) {
        add(task, Suspect::Start(start), 0.0);
    }
    for &id in links {
        let (link, to) = (map.link(id), map.place(map.link(id).to));
        let first = match &link.way {
            Traversal::Walk => None,
            Traversal::WalkBy(corner) => Some(Task::Pass(**corner)),
            Traversal::Play(manoeuvre) => {
                Some(play(link.from, manoeuvre, Purpose::Reach(to.clone())))
            }
        };
        for task in first.into_iter().chain(pass(to)) {
            add(task, Suspect::Link(id), link.period);
        }
    }
    let end = links.last().map_or(start, |link| map.link(*link).to);
    let (last, suspect) = (map.place(end), Suspect::End(end));
    match (target.destination, target.ground) {
        (Destination::Sensor(sensor), _) if has_way => {
            if let Some(entry) = map.entry(end, sensor) {
                add(
                    play(end, &entry.manoeuvre, Purpose::Enter(sensor)),
                    suspect,
                    entry.period,
                );
            }
        }
        _ if last.stance != Stance::Standing => {}
        (_, Some(ground)) if has_way => add(Task::Stop(ground, target.within), suspect, 0.0),
        _ => add(
            Task::Stop(
                last.spot.moved_to(last.nearest_to(target.bounds.centre())),
                0.1,
            ),
            suspect,
            0.0,
        ),
    }
    items
}
