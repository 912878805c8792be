//! The few links of a map that are worth showing.

use super::graph::{Map, PlaceId, Traversal};
use crate::{math::Vec3, plan::simulator::Stance};
use rustc_hash::FxHashMap;

/// One jump is shown for each stretch of an edge that is this many metres long.
const STRETCH: f64 = 4.0;

impl Map {
    /// The take-off and landing of the easiest moves between parts that no walk or climb joins.
    pub fn notable_jumps(&self) -> Vec<[Vec3; 2]> {
        let regions = self.regions();
        let mut easiest = FxHashMap::<_, usize>::default();
        let mut jumps: Vec<(f32, [Vec3; 2])> = Vec::new();
        for (_, link) in self.places().flat_map(|(id, _)| self.links_from(id)) {
            let (Traversal::Play(manoeuvre), [from, to]) = (
                &link.way,
                [link.from, link.to].map(|place| regions[place as usize]),
            ) else {
                continue;
            };
            let Some((take_off, _)) = manoeuvre.take_off.filter(|_| from != to) else {
                continue;
            };
            let jump = (link.cost, [take_off.at_start, manoeuvre.landing.at_start]);
            let index = *easiest
                .entry((from, to, (take_off.at_start / STRETCH).floor().as_ivec3()))
                .or_insert(jumps.len());
            match jumps.get_mut(index) {
                Some(known) if jump.0 < known.0 => *known = jump,
                Some(_) => {}
                None => jumps.push(jump),
            }
        }
        jumps.into_iter().map(|(_, ends)| ends).collect()
    }

    /// For each place, the first of those that it is joined to with no change of stance.
    fn regions(&self) -> Vec<PlaceId> {
        let mut regions = vec![PlaceId::MAX; self.size()[0]];
        for first in 0..regions.len() as PlaceId {
            let (mut open, stance) = (vec![first], self.place(first).stance);
            while let Some(place) = open.pop() {
                if regions[place as usize] == PlaceId::MAX && self.place(place).stance == stance {
                    regions[place as usize] = first;
                    let links = self
                        .links_from(place)
                        .chain(self.links_to(place))
                        .map(|(_, link)| link);
                    let joins = links.filter(|link| {
                        stance != Stance::Standing || !matches!(link.way, Traversal::Play(_))
                    });
                    open.extend(joins.flat_map(|link| [link.from, link.to]));
                }
            }
        }
        regions
    }
}
