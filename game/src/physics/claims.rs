//! The colliders of characters, which their own scripts move, so that each meets the others where
//! they are now and not where the engine last put them.

use super::{Clock, Neighbourhood, Solid, World};
use crate::{geometry::Bounds, math::Vec3, prefetch::Footprint};
use fyrox::{core::pool::Handle, fxhash::FxHashMap, scene::node::Node};

#[derive(Debug, Default)]
pub(crate) struct Claims {
    claims: Vec<Claim>,
    number_by_collider: FxHashMap<Handle<Node>, usize>,
    free_numbers: Vec<usize>,
    /// Every group that some character collides with. A character in none is left out of the world.
    sought_groups: u32,
    /// Some collider has been claimed since [`Self::take_news`].
    has_news: bool,
}

#[derive(Debug, Default)]
struct Claim {
    collider: Handle<Node>,
    memberships: u32,
    is_in_world: bool,
    /// Its script has run in this tick.
    is_live: bool,
    riding: Handle<Node>,
    feet: Vec3,
    /// Its largest size, and the most that it moved along an axis in its last tick.
    size: f64,
    pace: f64,
    /// Its script, its body and its collider.
    footprints: [Footprint; 3],
    neighbourhood: Neighbourhood,
}

/// One of a character's three places in memory.
#[derive(Clone, Copy)]
pub(crate) enum Share {
    Script,
    Body,
    /// With the colliders around it.
    Collider,
}

impl Claims {
    /// Hands a collider to its character. Returns the number to place it by.
    pub fn claim(&mut self, world: &mut World, solid: Solid, footprints: [Footprint; 3]) -> usize {
        let collider = solid.collider;
        self.sought_groups |= solid.groups.filter;
        let memberships = solid.groups.memberships;
        let is_in_world = memberships & self.sought_groups != 0;
        let claim = Claim {
            collider,
            memberships,
            is_in_world,
            is_live: true,
            riding: Handle::NONE,
            feet: solid.pose.translation,
            size: solid.shape.bounds().half().max_element() * 2.0,
            pace: 0.0,
            footprints,
            neighbourhood: Neighbourhood::default(),
        };
        if is_in_world {
            world.put(solid);
        } else {
            world.remove(collider);
        }
        let number = *self
            .number_by_collider
            .entry(collider)
            .or_insert_with(|| self.free_numbers.pop().unwrap_or(self.claims.len()));
        if number == self.claims.len() {
            self.claims.push(claim);
        } else {
            self.claims[number] = claim;
        }
        self.has_news = true;
        number
    }

    /// Moves a claimed collider. Returns false where the claim must be made again.
    #[inline]
    pub fn place(
        &mut self,
        world: &mut World,
        number: usize,
        collider: Handle<Node>,
        feet: Vec3,
        riding: Handle<Node>,
    ) -> bool {
        let Some(claim) = self
            .claims
            .get_mut(number)
            .filter(|claim| claim.collider == collider)
        else {
            return false;
        };
        claim.pace = (feet - claim.feet).abs().max_element();
        (claim.feet, claim.riding, claim.is_live) = (feet, riding, true);
        if claim.is_in_world {
            world.place_character(collider, feet);
        }
        claim.is_in_world || claim.memberships & self.sought_groups == 0
    }

    #[inline]
    pub fn neighbourhood(&mut self, number: usize) -> Option<&mut Neighbourhood> {
        Some(&mut self.claims.get_mut(number)?.neighbourhood)
    }

    /// Fetches a share of what the next character will read. Claims are made in the order in which
    /// scripts run. Fetching all at once would stall, so each share has its moment in a tick.
    #[inline]
    pub fn prefetch_after(&self, number: usize, share: Share, world: &World) {
        let Some(next) = self.claims.get(number.wrapping_add(1)) else {
            return;
        };
        next.footprints[share as usize].prefetch();
        if matches!(share, Share::Collider) {
            world.prefetch(&next.neighbourhood);
        }
    }

    /// All that each character may touch in its next tick, with room to speed up.
    pub(super) fn reaches(&self) -> impl Iterator<Item = Bounds> + '_ {
        let claims = self.claims.iter().filter(|claim| claim.collider.is_some());
        claims.map(|claim| {
            Bounds::around(claim.feet, Vec3::splat(claim.size + 2.0 * claim.pace + 1.0))
        })
    }

    pub(super) fn has(&self, collider: Handle<Node>) -> bool {
        self.number_by_collider.contains_key(&collider)
    }

    pub(super) fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    pub(super) fn colliders(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.number_by_collider.keys().copied()
    }

    pub(super) fn let_lapse(&mut self, collider: Handle<Node>) {
        if let Some(&number) = self.number_by_collider.get(&collider) {
            self.claims[number].is_live = false;
        }
    }

    /// Ends the claim of each character whose script did not run: it was disabled or removed.
    pub(super) fn end_lapsed(&mut self, mut on_lapse: impl FnMut(Handle<Node>)) {
        for (number, claim) in self.claims.iter_mut().enumerate() {
            if claim.collider.is_some() && !std::mem::take(&mut claim.is_live) {
                let collider = std::mem::take(claim).collider;
                self.number_by_collider.remove(&collider);
                self.free_numbers.push(number);
                on_lapse(collider);
            }
        }
    }

    /// Moves every rider first, so that two on one platform do not block each other's ride.
    pub(super) fn carry(&self, world: &mut World, clock: Clock) {
        for claim in self.claims.iter().filter(|claim| claim.is_in_world) {
            let carry = world
                .get(claim.riding)
                .map_or(Vec3::ZERO, |ground| ground.carry(claim.feet, clock));
            if carry != Vec3::ZERO {
                world.place_character(claim.collider, claim.feet + carry);
            }
        }
    }
}
