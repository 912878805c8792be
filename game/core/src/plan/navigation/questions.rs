//! What a game may ask of a map, as far as that has grown.

use crate::{
    math::Vec3,
    plan::{
        map::{Map, PlaceId},
        simulator::Stance,
    },
    world::NodeId,
};
use rustc_hash::FxHashSet;
use std::{cmp::Reverse, collections::BinaryHeap};

impl Map {
    pub(super) fn is_fixed_ground(&self, id: PlaceId) -> bool {
        self.has(id)
            && self.place(id).stance == Stance::Standing
            && self.place(id).spot.platform == NodeId::NONE
    }

    /// The place on fixed ground that is nearest to a point, and its own nearest point.
    pub fn ground_nearest_to(&self, point: Vec3) -> Option<(PlaceId, Vec3)> {
        let grounds = (0..self.size()[0] as PlaceId).filter(|id| self.is_fixed_ground(*id));
        let rank = |(id, at): &(PlaceId, Vec3)| {
            // Of the tiles that have a point, the smallest says most about it.
            (at.distance_squared(point), self.place(*id).half_width())
        };
        grounds
            .map(|id| (id, self.place(id).nearest_to(point)))
            .reduce(|best, other| {
                if rank(&other) < rank(&best) {
                    other
                } else {
                    best
                }
            })
    }

    /// Each place that there is a way to, with that way's cost in seconds, from the cheapest.
    pub fn costs_from(&self, start: PlaceId) -> impl Iterator<Item = (PlaceId, f32)> + '_ {
        let (mut open, mut closed) = (
            BinaryHeap::from([Reverse((0, start))]),
            FxHashSet::default(),
        );
        std::iter::from_fn(move || loop {
            let Reverse((bits, place)) = open.pop()?;
            if closed.insert(place) {
                let cost = f32::from_bits(bits);
                let links = self.links_from(place);
                open.extend(
                    links.map(|(_, link)| Reverse(((cost + link.cost).to_bits(), link.to))),
                );
                return Some((place, cost));
            }
        })
    }

    /// A point on fixed ground within so many seconds of `start`. `share`, from 0 to 1, chooses it,
    /// and each square metre is as likely as any other. Places are `cell` metres apart.
    pub fn ground_within(
        &self,
        start: PlaceId,
        seconds: f32,
        cell: f64,
        share: f64,
    ) -> Option<Vec3> {
        let near = self
            .costs_from(start)
            .take_while(|(_, cost)| *cost <= seconds);
        let near = near.filter(|(id, _)| self.is_fixed_ground(*id));
        let area = |id| (2.0 * self.place(id).half_width()).max(cell).powi(2);
        let areas = Vec::from_iter(near.map(|(id, _)| (id, area(id))));
        let mut left = share * areas.iter().map(|(_, area)| area).sum::<f64>();
        let is_chosen = |(_, area): &&(PlaceId, f64)| {
            left -= area;
            left <= 0.0
        };
        let (id, area) = *areas.iter().find(is_chosen).or(areas.last())?;
        let (place, within) = (self.place(id), -left / area);
        let offset = Vec3::new(within, 0.5, (within * 64.0).fract()) - 0.5;
        Some(place.nearest_to(place.spot.at_start + offset * 2.0 * place.half_width()))
    }
}
