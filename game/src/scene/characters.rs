//! The colliders of characters, which their own scripts move, so that each meets the others where
//! they are now and not where the engine last put them.

use super::{Footprint, Lines};
use fyrox::{
    fxhash::FxHashMap,
    scene::{collider::Collider, rigidbody::RigidBody},
};
use surefoot_core::{
    geometry::Bounds,
    math::{Pose, Vec3},
    rules::Motion,
    world::{Clock, Mobility, Neighbourhood, NodeId, Solid, World},
};

/// Two may each lean on the other, so a stack is followed only this far down.
const HIGHEST_STACK: u32 = 16;

#[derive(Debug, Default)]
pub struct CharacterColliders {
    characters: Vec<CharacterCollider>,
    number_by_collider: FxHashMap<NodeId, usize>,
    free_numbers: Vec<usize>,
    /// By number, up to the last character that has moves.
    lines_of_moves: Vec<Lines>,
    /// Every group that some character collides with. A character in none is left out of the world.
    sought_groups: u32,
    /// Some collider has been registered since [`Self::take_news`].
    has_news: bool,
}

#[derive(Debug, Default)]
#[repr(C)]
struct CharacterCollider {
    collider: NodeId,
    memberships: u32,
    is_in_world: bool,
    /// Its script has run in this tick.
    is_live: bool,
    riding: NodeId,
    feet: Vec3,
    /// How far it walked in its last tick.
    stride: Vec3,
    /// Its largest size, and the most that it moved along an axis in its last tick.
    size: f64,
    pace: f64,
    /// Its script, its body and its collider.
    footprints: [Footprint; 3],
    /// Last, as its own end is read only near a large mesh.
    neighbourhood: Neighbourhood,
}

#[derive(Clone, Copy)]
pub enum Fetch {
    /// The halves of a script of so many bytes.
    ScriptStart(usize),
    ScriptEnd(usize),
    Body,
    Collider,
    Surroundings,
    Moves,
}

fn reach(feet: Vec3, size: f64, pace: f64) -> Bounds {
    Bounds::around(feet, Vec3::splat(size + 2.0 * pace + 1.0))
}

impl CharacterColliders {
    /// Hands a collider to its character. Returns the number to place it by.
    pub fn register(
        &mut self,
        world: &mut World,
        solid: Solid,
        footprints: Option<[Footprint; 3]>,
        motion: &Motion,
    ) -> usize {
        let collider = solid.collider;
        self.sought_groups |= solid.groups.filter;
        let memberships = solid.groups.memberships;
        let is_in_world = memberships & self.sought_groups != 0;
        let known = || Some(self.characters[*self.number_by_collider.get(&collider)?].footprints);
        let footprints = footprints.or_else(known).unwrap_or_default();
        let entry = CharacterCollider {
            collider,
            memberships,
            is_in_world,
            is_live: true,
            riding: motion.mode.carrier().unwrap_or_default(),
            feet: motion.feet,
            stride: motion.stride(),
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
            .or_insert_with(|| self.free_numbers.pop().unwrap_or(self.characters.len()));
        if number == self.characters.len() {
            self.characters.push(entry);
            self.has_news = true;
        } else {
            // One that has only changed its height is no news.
            self.has_news |=
                std::mem::replace(&mut self.characters[number], entry).collider != collider;
        }
        number
    }

    pub fn set_lines_of_moves(&mut self, number: usize, lines: Lines) {
        if self.lines_of_moves.len() <= number {
            self.lines_of_moves.resize(number + 1, Lines::default());
        }
        self.lines_of_moves[number] = lines;
    }

    /// Moves a registered collider. Returns false where it must be registered again.
    #[inline]
    pub fn place(
        &mut self,
        world: &mut World,
        number: usize,
        collider: NodeId,
        motion: &Motion,
    ) -> bool {
        let (feet, riding) = (motion.feet, motion.mode.carrier().unwrap_or_default());
        let Some(entry) = self
            .characters
            .get_mut(number)
            .filter(|entry| entry.collider == collider)
        else {
            return false;
        };
        entry.pace = (feet - entry.feet).abs().max_element();
        (entry.feet, entry.riding, entry.is_live) = (feet, riding, true);
        if entry.is_in_world {
            entry.stride = motion.stride();
            world.place_character(collider, motion.pose());
        }
        entry.is_in_world || entry.memberships & self.sought_groups == 0
    }

    /// Notes that a character has been put somewhere, so that the way there is not taken for its
    /// pace. Returns all that it may touch there, if it goes `pace` metres in the tick.
    pub(super) fn put(&mut self, number: usize, feet: Vec3, size: f64, pace: f64) -> Bounds {
        if let Some(entry) = self.characters.get_mut(number) {
            entry.feet = feet;
        }
        reach(feet, size, pace)
    }

    /// The colliders that characters stand or climb on.
    pub(super) fn ridden(&self) -> impl Iterator<Item = NodeId> + '_ {
        self.characters.iter().map(|entry| entry.riding)
    }

    pub fn last_neighbourhood(&self, number: usize) -> Option<&Neighbourhood> {
        Some(&self.characters.get(number)?.neighbourhood)
    }

    #[inline]
    pub fn neighbourhood(&mut self, number: usize) -> Option<&mut Neighbourhood> {
        Some(&mut self.characters.get_mut(number)?.neighbourhood)
    }

    /// Fetches a `part` of what the character after this one will read. They are numbered as their
    /// scripts run. The processor drops prefetches that come too many at once, hence the parts.
    #[inline(always)]
    pub fn prefetch_after(&self, number: usize, part: Fetch, world: &World) {
        let Some(next) = self.characters.get(number.wrapping_add(1)) else {
            return;
        };
        let [script, body, collider] = next.footprints;
        match part {
            Fetch::ScriptStart(script_bytes) => script.prefetch_part(0..script_bytes / 2),
            Fetch::ScriptEnd(script_bytes) => script.prefetch_part(script_bytes / 2..script_bytes),
            Fetch::Body => body.prefetch_part(0..size_of::<RigidBody>()),
            Fetch::Collider => collider.prefetch_part(0..size_of::<Collider>()),
            Fetch::Moves => {
                if let Some(lines) = self.lines_of_moves.get(number.wrapping_add(1)) {
                    lines.prefetch();
                }
            }
            Fetch::Surroundings => {
                const BYTES: usize = size_of::<CharacterCollider>();
                let entry = Footprint::of(next);
                entry.prefetch_part(BYTES..BYTES + BYTES / 2);
                for record in world.records_of(&next.neighbourhood) {
                    Footprint::of(record).prefetch_part(0..size_of_val(record));
                }
                if let Some(faces) = world.mesh_records_of(&next.neighbourhood) {
                    entry.prefetch_part(BYTES + BYTES / 2..2 * BYTES);
                    faces.map(Footprint::of).for_each(Footprint::prefetch_line);
                }
            }
        }
    }

    /// All that each character may touch in its next tick, with room to speed up.
    pub(super) fn reaches(&self) -> impl Iterator<Item = Bounds> + Clone + '_ {
        let characters = self
            .characters
            .iter()
            .filter(|entry| entry.collider != NodeId::NONE);
        characters.map(|entry| reach(entry.feet, entry.size, entry.pace))
    }

    pub(super) fn has(&self, collider: NodeId) -> bool {
        self.number_by_collider.contains_key(&collider)
    }

    pub(super) fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    pub fn colliders(&self) -> impl Iterator<Item = NodeId> + '_ {
        let colliders = self.characters.iter().map(|entry| entry.collider);
        colliders.filter(|collider| *collider != NodeId::NONE)
    }

    pub(super) fn let_lapse(&mut self, collider: NodeId) {
        if let Some(&number) = self.number_by_collider.get(&collider) {
            self.characters[number].is_live = false;
        }
    }

    /// Ends the entry of each character whose script did not run: it was disabled or removed.
    pub(super) fn end_lapsed(&mut self, mut on_lapse: impl FnMut(NodeId)) {
        for (number, entry) in self.characters.iter_mut().enumerate() {
            if entry.collider != NodeId::NONE && !std::mem::take(&mut entry.is_live) {
                let collider = std::mem::take(entry).collider;
                self.number_by_collider.remove(&collider);
                self.free_numbers.push(number);
                on_lapse(collider);
            }
        }
    }

    /// Moves every rider first, so that two on one platform, or one on another, do not block each
    /// other's ride. Each goes by the last tick alone, so their order does not show.
    pub fn carry(&self, world: &mut World, clock: Clock) {
        for entry in self.characters.iter().filter(|entry| entry.is_in_world) {
            let carry = self.carry_of(entry, world, clock, HIGHEST_STACK);
            world.set_carry(entry.collider, carry + entry.stride);
            if let Some(solid) = world.get(entry.collider).filter(|_| carry != Vec3::ZERO) {
                world.place_character(
                    entry.collider,
                    Pose::from_parts(entry.feet + carry, solid.pose.rotation),
                );
            }
        }
    }

    fn carry_of(&self, entry: &CharacterCollider, world: &World, clock: Clock, depth: u32) -> Vec3 {
        match world.get(entry.riding) {
            Some(Solid {
                mobility: Mobility::Character { .. },
                collider,
                ..
            }) => {
                let under = self.number_by_collider.get(collider).filter(|_| depth > 0);
                let under = under.map(|number| &self.characters[*number]);
                under.map_or(Vec3::ZERO, |under| {
                    self.carry_of(under, world, clock, depth - 1) + under.stride
                })
            }
            ground => ground.map_or(Vec3::ZERO, |ground| ground.carry(entry.feet, clock)),
        }
    }
}
