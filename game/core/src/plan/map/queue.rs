//! The looks that wait, and the order in which they are made.

use super::{
    findings::Look,
    graph::{Map, PlaceId},
};
use crate::math::Vec3;
use std::{cmp::Reverse, collections::BinaryHeap};

const LOOKS: [Look; 4] = [Look::Walk, Look::Leap, Look::Feat, Look::Close];
/// On the way to a focus, each kind of look waits until the kinds before it are this many metres
/// of detour ahead. That lets it know of their links.
const LAG: [f64; 4] = [0.0, 25.0, 80.0, 1e8];
/// A batch holds looks whose detours are within this many metres of the least.
const SPREAD: f64 = 10.0;

/// A trip that is wanted. The places along it are scouted first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Focus {
    pub from: Vec3,
    pub to: Vec3,
}

#[derive(Clone, Default)]
pub(super) struct Queue {
    /// For each kind of look, by detour in metres. One that no longer waits is skipped.
    heaps: [BinaryHeap<Reverse<(u32, PlaceId)>>; 4],
    counts: [usize; 4],
    /// For each place, a bit for each look that waits.
    waiting: Vec<u8>,
    foci: Vec<Focus>,
}

impl Queue {
    pub fn has(&self, place: PlaceId, look: Look) -> bool {
        self.waiting
            .get(place as usize)
            .is_some_and(|bits| bits >> look as u8 & 1 == 1)
    }

    /// How many wait of each kind.
    pub fn counts(&self) -> [usize; 4] {
        self.counts
    }

    pub fn places(&self) -> impl Iterator<Item = PlaceId> + '_ {
        (0..)
            .zip(&self.waiting)
            .filter(|(_, bits)| **bits != 0)
            .map(|(place, _)| place)
    }

    pub fn add(&mut self, map: &Map, place: PlaceId, look: Look) {
        if !self.has(place, look) {
            self.waiting
                .resize(self.waiting.len().max(place as usize + 1), 0);
            self.waiting[place as usize] |= 1 << look as u8;
            self.counts[look as usize] += 1;
            let rank = self.rank(map, place, look);
            self.heaps[look as usize].push(Reverse((rank, place)));
        }
    }

    /// Returns whether it was waiting.
    pub fn remove(&mut self, place: PlaceId, look: Look) -> bool {
        let had = self.has(place, look);
        if had {
            self.waiting[place as usize] &= !(1 << look as u8);
            self.counts[look as usize] -= 1;
        }
        had
    }

    pub fn remove_all(&mut self, place: PlaceId) {
        LOOKS
            .into_iter()
            .for_each(|look| _ = self.remove(place, look));
    }

    pub fn focus_on(&mut self, map: &Map, foci: Vec<Focus>) {
        if foci != self.foci {
            self.foci = foci;
            for look in LOOKS {
                let places = std::mem::take(&mut self.heaps[look as usize]).into_iter();
                let places = places
                    .map(|Reverse((_, place))| place)
                    .filter(|place| self.has(*place, look));
                self.heaps[look as usize] = places
                    .map(|place| Reverse((self.rank(map, place, look), place)))
                    .collect();
            }
        }
    }

    fn rank(&self, map: &Map, place: PlaceId, look: Look) -> u32 {
        let at = map.place(place).spot.at_start;
        let detours = self.foci.iter().map(|focus| {
            // What is missing is most often next to what it would lead to.
            let way_there = focus.from.distance(at) - focus.from.distance(focus.to);
            1.3 * at.distance(focus.to) + if look == Look::Close { 0.0 } else { way_there }
        });
        (detours.reduce(f64::min).unwrap_or_default() + LAG[look as usize]) as u32
    }

    fn first(&mut self, look: Look) -> Option<(u32, PlaceId)> {
        loop {
            let Reverse(first) = *self.heaps[look as usize].peek()?;
            if self.has(first.1, look) {
                return Some(first);
            }
            self.heaps[look as usize].pop();
        }
    }

    /// The kind of look that is due, and the highest rank that belongs in its batch.
    pub fn due(&mut self) -> Option<(Look, u32)> {
        let firsts = LOOKS
            .into_iter()
            .filter_map(|look| Some((self.first(look)?.0, look)));
        firsts
            .min()
            .map(|(rank, look)| (look, rank.saturating_add(SPREAD as u32)))
    }

    pub fn take(&mut self, look: Look, highest_rank: u32) -> Option<PlaceId> {
        let (_, place) = self.first(look).filter(|(rank, _)| *rank <= highest_rank)?;
        self.remove(place, look);
        Some(place)
    }
}
