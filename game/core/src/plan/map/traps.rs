//! The parts of a map that have no way out.

use super::graph::{Map, PlaceId};
use crate::{math::Vec3, plan::simulator::Stance};

/// Places that lead only to each other, or to a death after which the player is no better off.
#[derive(Clone, Debug)]
pub struct Trap {
    /// The one to show: well inside, and low.
    pub place: PlaceId,
    pub places: Vec<PlaceId>,
    /// The player comes back in it after a death, by this one of the respawns.
    pub respawn: Option<usize>,
}

/// Where a player comes back after a death, once it has been at any of `entrances`.
#[derive(Clone, Debug)]
pub struct Respawn {
    pub entrances: Vec<PlaceId>,
    pub place: PlaceId,
}

impl Map {
    /// Where a player who sets out from `start` can get to and not reach any of `exits` from. A death
    /// is a way out only if one can be reached from where the player comes back.
    pub fn traps(&self, start: PlaceId, exits: &[PlaceId], respawns: &[Respawn]) -> Vec<Trap> {
        let deadly = || {
            self.places()
                .map(|(id, _)| id)
                .filter(|id| self.is_deadly(*id))
        };
        let may_die = self.leading_to(deadly());
        let (mut is_reached, mut ways_out) = (self.reached_from([start]), exits.to_vec());
        // Coming back at one may lead to another.
        let mut is_used = vec![false; respawns.len()];
        let is_entered = |respawn: &Respawn, is_reached: &[bool]| {
            respawn
                .entrances
                .iter()
                .any(|id| is_reached[*id as usize] && may_die[*id as usize])
        };
        while let Some(index) = (0..respawns.len())
            .find(|index| !is_used[*index] && is_entered(&respawns[*index], &is_reached))
        {
            is_used[index] = true;
            if !is_reached[respawns[index].place as usize] {
                let used = respawns
                    .iter()
                    .zip(&is_used)
                    .filter(|(_, is_used)| **is_used);
                is_reached =
                    self.reached_from(used.map(|(respawn, _)| respawn.place).chain([start]));
            }
        }
        // So may a death take the player on, from a bad one to a good one.
        let mut is_good = self.leading_to(ways_out.iter().copied());
        loop {
            let good = respawns
                .iter()
                .filter(|respawn| is_good[respawn.place as usize]);
            let entrances = good.flat_map(|respawn| &respawn.entrances);
            let more: Vec<_> = entrances
                .filter(|id| may_die[**id as usize] && !is_good[**id as usize])
                .collect();
            if more.is_empty() {
                break;
            }
            ways_out.extend(more);
            is_good = self.leading_to(ways_out.iter().copied());
        }
        let used = (0..respawns.len()).filter(|index| is_used[*index]);
        let bad: Vec<_> = used
            .filter(|index| !is_good[respawns[*index].place as usize])
            .collect();
        let is_doomed = self.reached_from(bad.iter().map(|index| respawns[*index].place));
        ways_out.extend(deadly().filter(|id| !is_doomed[*id as usize]));
        let is_safe = self.leading_to(ways_out);
        let is_trapped = is_safe
            .iter()
            .zip(is_reached)
            .map(|(is_safe, is_reached)| is_reached && !is_safe);
        let mut traps = self.groups_of(is_trapped.collect());
        for trap in &mut traps {
            trap.respawn = bad
                .iter()
                .copied()
                .find(|index| trap.places.contains(&respawns[*index].place));
        }
        traps
    }

    /// Those of the places that links join, in any direction.
    fn groups_of(&self, mut is_left: Vec<bool>) -> Vec<Trap> {
        let mut traps = Vec::new();
        for first in 0..is_left.len() as PlaceId {
            let (mut places, mut open) = (Vec::new(), vec![first]);
            while let Some(place) = open.pop() {
                if std::mem::take(&mut is_left[place as usize]) {
                    places.push(place);
                    open.extend(self.links_from(place).map(|(_, link)| link.to));
                    open.extend(self.links_to(place).map(|(_, link)| link.from));
                }
            }
            let at = |place: &PlaceId| self.place(*place).spot.at_start;
            let middle = places.iter().map(at).sum::<Vec3>() / places.len() as f64;
            let rank = |id: &PlaceId| {
                let place = self.place(*id);
                let is_restless = matches!(place.stance, Stance::Adrift | Stance::Bouncing);
                4.0 * (at(id) - middle).dot(place.up())
                    + at(id).distance(middle)
                    + 1e3 * f64::from(is_restless)
            };
            if let Some(&place) = places.iter().min_by(|a, b| rank(a).total_cmp(&rank(b))) {
                traps.push(Trap {
                    place,
                    places,
                    respawn: None,
                });
            }
        }
        traps
    }
}
