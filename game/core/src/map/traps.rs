//! The parts of a map that have no way out.

use super::{Map, PlaceId};
use crate::math::Vec3;

/// Places that lead only to each other.
#[derive(Clone, Debug)]
pub struct Trap {
    /// The one to show: well inside, and low.
    pub place: PlaceId,
    pub places: Vec<PlaceId>,
}

impl Map {
    /// Where neither a death nor any of `exits` can be reached from.
    pub fn traps(&self, exits: impl IntoIterator<Item = PlaceId>) -> Vec<Trap> {
        let mut is_done = self.leading_to(exits.into_iter().chain(self.deadly().iter().copied()));
        let mut traps = Vec::new();
        for first in 0..self.places().len() as PlaceId {
            let (mut places, mut open) = (Vec::new(), vec![first]);
            while let Some(place) = open.pop() {
                if !std::mem::replace(&mut is_done[place as usize], true) {
                    places.push(place);
                    open.extend(self.links_from(place).map(|(_, link)| link.to));
                    open.extend(self.links_to(place).map(|(_, link)| link.from));
                }
            }
            let at = |place: &PlaceId| self.place(*place).spot.at_start;
            let middle = places.iter().map(at).sum::<Vec3>() / places.len() as f64;
            let rank = |place: &PlaceId| 4.0 * at(place).y + at(place).distance(middle);
            if let Some(&place) = places.iter().min_by(|a, b| rank(a).total_cmp(&rank(b))) {
                traps.push(Trap { place, places });
            }
        }
        traps
    }
}
