//! Which targets the map already has a way to, so that no jump to them is needed.

use super::{
    graph::{Map, PlaceId, COST_OF_A_BAD_END},
    place::Place,
    targets::{TargetKind, Targets},
};
use crate::{
    geometry::Bounds,
    math::Vec3,
    plan::simulator::{Course, Stance},
    world::NodeId,
};
use std::collections::VecDeque;

/// A search of a map from some places, which can be taken further.
pub(super) struct Coverage<'a> {
    map: &'a Map,
    course: &'a Course,
    /// A bit for each place.
    met: Vec<u64>,
    open: VecDeque<PlaceId>,
    /// Where all the targets are about, if they are close together. It goes that way first.
    toward: Option<Vec3>,
    /// Met, and too far off to go on from as yet.
    outside: Vec<PlaceId>,
    /// The bodies of the platforms that it has come to.
    pub platforms: Vec<NodeId>,
    /// The flattened feet at the places on fixed ground that it has come to, which make jumps of their own.
    pub starts: Vec<Vec3>,
    /// The same at the cramped ones.
    pub nooks: Vec<Vec3>,
    /// Round the places that it has gone on from.
    pub bounds: Bounds,
}

impl<'a> Coverage<'a> {
    pub fn from(
        map: &'a Map,
        course: &'a Course,
        places: &[PlaceId],
        toward: Option<Vec3>,
    ) -> Self {
        let mut met = vec![0; map.size()[0].div_ceil(64)];
        for place in places {
            met[*place as usize / 64] |= 1 << (place % 64);
        }
        Self {
            map,
            course,
            met,
            toward,
            open: VecDeque::new(),
            outside: places.to_vec(),
            platforms: Vec::new(),
            starts: Vec::new(),
            nooks: Vec::new(),
            bounds: Bounds::EMPTY,
        }
    }

    pub fn has_met(&self, place: PlaceId) -> bool {
        self.met[place as usize / 64] >> (place % 64) & 1 == 1
    }

    /// Follows links within `margin` of the targets' square, and gives up each target that it comes
    /// to, until `is_enough`. Returns its work.
    pub fn spread(
        &mut self,
        targets: &mut Targets,
        margin: f64,
        is_enough: impl Fn(&Self, &Targets) -> bool,
    ) -> u64 {
        let (square, mut work) = (targets.square.grown(margin), 0);
        let middle = targets.lattice.unflatten(square.centre().with_y(0.0));
        self.open.extend(self.outside.drain(..));
        while !is_enough(self, targets) {
            let Some(id) = self.open.pop_front() else {
                break;
            };
            let place = self.map.place(id);
            let nearest = place.nearest_to(middle);
            let is_inside = match self.course.platform(place.spot.platform) {
                // A chain of platforms could lead anywhere.
                Some(platform) => {
                    self.platforms.contains(&platform.body) || self.platforms.len() < 8
                }
                None => square.is_near(targets.lattice.flatten(nearest), 0.0),
            };
            if !is_inside {
                self.outside.push(id);
                continue;
            }
            self.bounds = self.bounds.union(&Bounds::of([nearest]));
            self.cover(id, place, targets);
            for (_, link) in self.map.links_from(id) {
                if !self.has_met(link.to) && f64::from(link.cost) < COST_OF_A_BAD_END {
                    self.met[link.to as usize / 64] |= 1 << (link.to % 64);
                    let distance =
                        |to: Vec3, place: &Place| place.spot.at_start.distance_squared(to);
                    match self.toward {
                        Some(to) if distance(to, self.map.place(link.to)) < distance(to, place) => {
                            self.open.push_front(link.to)
                        }
                        _ => self.open.push_back(link.to),
                    }
                }
            }
            work += 2;
        }
        work
    }

    fn cover(&mut self, id: PlaceId, place: &Place, targets: &mut Targets) {
        let (feet, hull) = (
            targets.lattice.flatten(place.spot.at_start),
            self.course.rules.hull,
        );
        if place.key.platform != NodeId::NONE {
            if !self.platforms.contains(&place.key.platform) {
                self.platforms.push(place.key.platform);
            }
        } else if let Some(tile) = place
            .tile
            .as_ref()
            .filter(|_| place.key.lattice == targets.lattice.id)
        {
            let (cell, first) = (
                targets.lattice.cell,
                [0, 2].map(|axis| place.key.cell[axis] * tile.side),
            );
            for [x, z] in (0..tile.side * tile.side)
                .map(|index| [first[0] + index % tile.side, first[1] + index / tile.side])
            {
                let feet = Vec3::new(
                    f64::from(x) * cell,
                    tile.height_at([x, z]).unwrap_or_default(),
                    f64::from(z) * cell,
                );
                targets.give_up_near(feet, 0.74);
            }
        } else if matches!(place.stance, Stance::Standing | Stance::Bouncing) {
            // Round a planet, places and footholds are on lattices of their own.
            let cells = if targets.lattice.shell.is_some() {
                1.45
            } else {
                0.95
            };
            targets.give_up_near(feet, cells * place.stance.coarseness());
            match (place.stance, place.is_cramped()) {
                (Stance::Standing, false) => self.starts.push(feet),
                (Stance::Standing, true) => self.nooks.push(feet),
                _ => {}
            }
        }
        for index in targets.others() {
            let target = &targets.all[index];
            let is_covered = match target.kind {
                _ if !target.is_wanted => false,
                TargetKind::Sensor(sensor) => self
                    .map
                    .entry(id, sensor)
                    .is_some_and(|entry| !entry.is_fatal),
                _ => {
                    is_held(place.stance)
                        && feet.distance(target.feet) < hull.height + targets.lattice.cell
                }
            };
            if is_covered {
                targets.give_up(index);
            }
        }
    }
}

pub(super) fn is_held(stance: Stance) -> bool {
    matches!(
        stance,
        Stance::OnWall | Stance::OnLadder | Stance::InMove(_)
    )
}
