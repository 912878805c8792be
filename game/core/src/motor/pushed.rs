//! What the world does to the body before it moves itself: carries it, pushes it, or traps it.

use super::{Contact, Hit, Motor, Scratch, Visible};
use crate::{
    geometry::Hull,
    math::{horizontal, Vec3},
    portable::turn_about,
    tolerance::{NEAR, SKIN, SLOP, TOUCH},
    world::{Mobility, Part, Solid},
};
use smallvec::SmallVec;

/// The furthest, in metres, that a body placed inside solids is moved to get it out.
const ESCAPE_RANGE: f64 = 200.0;
/// A closing wedge ejects the body up to this many times faster than it closes; a thinner one crushes.
const EJECTION_RATIO: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Squeeze {
    Free,
    /// It overlaps something that is not closing on it.
    Stuck,
    Crushed,
}

impl Motor<'_> {
    /// Moves with `carrier` for this tick, as far as everything else allows.
    pub fn ride(&mut self, carrier: &Solid, carry: Vec3) {
        self.seeing(Visible::AllBut(carrier.body), |motor| {
            motor.move_and_slide(carry)
        });
    }

    /// The same as [`Self::ray`], but for characters.
    pub fn ray_past_characters(
        &mut self,
        origin: Vec3,
        direction: Vec3,
        reach: f64,
    ) -> Option<Hit> {
        let mut hit = self.ray(origin, direction, reach);
        if hit.is_some_and(|hit| self.world.at(hit.part.slot).is_character()) {
            self.seeing(Visible::AllButCharacters, |motor| {
                hit = motor.ray(origin, direction, reach)
            });
        }
        hit
    }

    fn seeing(&mut self, visible: Visible, act: impl FnOnce(&mut Self)) {
        self.visible = visible;
        self.forget();
        act(self);
        self.visible = Visible::All;
        self.forget();
    }

    /// Runs `act` with the platforms on a path where they were when the tick began.
    pub fn before_the_tick<T>(&mut self, act: impl FnOnce(&mut Self) -> T) -> T {
        let clock = self.clock;
        self.clock.now = clock.before;
        self.forget();
        let result = act(self);
        self.clock = clock;
        self.forget();
        result
    }

    /// Whether the last query found anything that is not fixed.
    pub fn has_movers_near(&self) -> bool {
        !self.scratch.nearby.movers.is_empty()
    }

    /// Lets each fast solid sweep the body along. It has already moved, so the body makes the
    /// opposite move against it; a thin wall then cannot jump over the body.
    pub fn meet_movers(&mut self, carried: Vec3) {
        let mut movers = std::mem::take(&mut self.scratch.movers);
        movers.clone_from(&self.scratch.nearby.movers);
        for &slot in &movers {
            let solid = self.world.at(slot);
            let relative = self.carry_of(solid, self.feet - carried) - carried;
            // A one-way platform only holds what was above it before it moved.
            let least = if solid.marks.one_way {
                SLOP
            } else {
                self.hull.max_substep()
            };
            if !solid.is_driven() || relative.length_squared() <= least * least {
                continue;
            }
            let swept = self.what_if(self.feet + relative, |motor| {
                motor.visible = Visible::Only(slot);
                motor.move_and_slide(-relative);
                motor.feet
            });
            let push = swept - self.feet;
            if push.length_squared() > SLOP * SLOP {
                self.ride(solid, push);
            }
        }
        self.scratch.movers = movers;
    }

    /// Gets the body out of whatever it overlaps. One that `was_placed` there is never crushed.
    pub fn depenetrate(&mut self, was_placed: bool) -> Squeeze {
        self.probe(self.feet, self.feet, NEAR, 0.0);
        if self.is_in_filling(self.feet) {
            if let Some(feet) = self.search_way_out() {
                self.feet = feet;
                return Squeeze::Free;
            }
        }
        let Some(deepest) = self.deepest() else {
            return Squeeze::Free;
        };
        let presses = |contact: &&Contact| {
            contact.clearance < -SLOP && self.world.at(contact.part.slot).is_driven()
        };
        let press = self
            .scratch
            .contacts
            .iter()
            .find(presses)
            .copied()
            .filter(|_| !was_placed);
        let way_out = match press {
            Some(press) => self
                .nearest_way_out(-deepest.clearance * EJECTION_RATIO + TOUCH)
                .or_else(|| self.way_ahead_of(&press)),
            None if deepest.clearance > -2.0 * SKIN => self.nearest_way_out(ESCAPE_RANGE),
            None => self
                .nearest_way_out(ESCAPE_RANGE)
                .or_else(|| self.search_way_out()),
        };
        self.feet = way_out.unwrap_or(self.feet);
        self.scratch.blockers.clear();
        if way_out.is_some() {
            return Squeeze::Free;
        }
        // Another character gives way in its own tick, as when it lands on one whom a lift raises.
        if press.is_some() && self.visible == Visible::All {
            let mut squeeze = Squeeze::Crushed;
            self.seeing(Visible::AllButCharacters, |motor| {
                squeeze = motor.depenetrate(false)
            });
            self.is_squeezed = true;
            return if squeeze == Squeeze::Crushed {
                squeeze
            } else {
                Squeeze::Stuck
            };
        }
        self.is_squeezed = true;
        self.forget();
        if press.is_some() {
            Squeeze::Crushed
        } else {
            Squeeze::Stuck
        }
    }

    /// Whether a body that was squeezed is in nothing any more.
    #[cold]
    pub fn has_got_clear(&mut self) -> bool {
        self.what_if(self.feet, |motor| {
            motor.is_squeezed = false;
            motor.fits(motor.feet)
        })
    }

    /// Steps back, level, out of a loose body that it is pushing. The engine lets that sink into a
    /// wall for a tick, and cannot get it out again while the body stands in its place.
    pub fn back_out_of(&mut self, pushed: &Contact, furthest: f64) {
        let mut parts = self.scratch.nearby.solid.iter();
        let Some(part) = parts.find(|part| part.id == pushed.part) else {
            return;
        };
        let overlap = self.hull.separation(self.feet, &part.shape);
        if overlap.distance < -TOUCH {
            let back = horizontal(overlap.normal) * furthest.min(-overlap.distance);
            self.feet = self.what_if(self.feet, |motor| {
                motor.move_level(back);
                motor.feet
            });
        }
    }

    /// A part of each loose body that this one is right behind, as it goes along `way`.
    pub fn loose_parts_ahead(&self, way: Vec3) -> SmallVec<[Part; 2]> {
        let mut parts = SmallVec::<[Part; 2]>::new();
        for part in &self.scratch.nearby.solid {
            let solid = self.world.at(part.id.slot);
            let is_known = |known: &Part| self.world.at(known.id.slot).body == solid.body;
            if matches!(solid.mobility, Mobility::Dynamic { .. }) && !parts.iter().any(is_known) {
                let apart = self.hull.separation(self.feet, &part.shape);
                let is_ahead =
                    apart.normal.dot(way) < 0.0 && !self.footing.is_walkable(apart.normal);
                parts.extend(
                    (is_ahead && apart.distance < self.hull.max_substep()).then_some(*part),
                );
            }
        }
        parts
    }

    /// The normal of the wall that a loose part would meet on its `travel`, and the room between the two.
    pub fn wall_ahead_of(&mut self, part: &Part, travel: Vec3) -> Option<(Vec3, f64)> {
        let (way, reach) = (travel.try_normalize()?, travel.length());
        let Part { shape, bounds, .. } = part;
        let (centre, half) = (bounds.centre(), bounds.half());
        let depth = shape.reach(way) - centre.dot(way);
        let feeler = Hull::round(0.8 * depth.min(half.y), self.hull.is_2d);
        let hit = self.what_if(self.feet, |motor| {
            motor.visible = Visible::Scenery;
            motor.cast(
                feeler,
                centre - feeler.centre(Vec3::ZERO),
                way,
                depth + reach,
            )
        })?;
        let room = hit.point.dot(-hit.normal) - shape.reach(-hit.normal);
        (hit.distance > 0.0 && !self.footing.is_walkable(hit.normal.abs()))
            .then_some((hit.normal, room.max(0.0)))
    }

    /// Gets a body that has changed shape out of what it now overlaps, by a way that is open from
    /// where its feet were `known` to be. With none it goes back there, squeezed, and returns false.
    pub fn make_room(&mut self, known: Vec3) -> bool {
        let knee = Vec3::Y * self.hull.max_substep();
        for goal in [self.feet, known] {
            let end = self.resolve(goal, self.hull.height + self.hull.radius, |contact| {
                contact.normal
            });
            let (direction, length) = (end.unwrap_or(known) - known).normalize_and_length();
            if let Some(end) =
                end.filter(|_| length == 0.0 || self.ray(known + knee, direction, length).is_none())
            {
                self.feet = end;
                return true;
            }
        }
        (self.feet, self.is_squeezed) = (known, true);
        self.forget();
        false
    }

    fn nearest_way_out(&mut self, reach: f64) -> Option<Vec3> {
        let end = self.resolve(self.feet, reach, |contact| contact.normal)?;
        (!self.is_in_filling(end) && self.can_leave_for(end)).then_some(end)
    }

    /// A solid that only clips the head is nearest to leave downward, yet it can push the body along.
    fn way_ahead_of(&mut self, press: &Contact) -> Option<Vec3> {
        let solid = self.world.at(press.part.slot);
        let carry = self.carry_of(solid, press.point);
        self.what_if(self.feet, |motor| {
            motor.ride(solid, carry);
            motor.fits(motor.feet).then(|| {
                motor.move_and_slide(-carry);
                motor.feet
            })
        })
    }

    /// Whether the way to `end` leads through nothing but what the body is already in.
    fn can_leave_for(&mut self, end: Vec3) -> bool {
        let start = self.feet;
        if end.distance(start) <= self.hull.max_substep() {
            return true;
        }
        self.what_if(start, |motor| {
            motor.probe_parts(0.0);
            let Scratch {
                contacts, passable, ..
            } = &mut *motor.scratch;
            let inside = contacts.iter().filter(|contact| contact.clearance < -SKIN);
            passable.extend(inside.map(|contact| contact.part));
            motor.forget();
            motor.move_and_slide(end - start);
            motor.feet.distance(end) <= motor.hull.max_substep()
        })
    }

    /// Tries ever further, upward and all round, but never down: that would be through the floor.
    fn search_way_out(&mut self) -> Option<Vec3> {
        let turns = if self.hull.is_2d { 2 } else { 8 };
        let around = (0..turns).map(|turn| {
            let direction = turn_about(
                Vec3::Y,
                std::f64::consts::TAU * f64::from(turn) / f64::from(turns),
            ) * Vec3::X;
            if turns == 2 {
                direction.with_z(0.0)
            } else {
                direction
            }
        });
        let directions = std::iter::once(Vec3::Y).chain(around);
        let start = self.feet;
        let (mut near, mut far) = (0.0, 0.05);
        while far < ESCAPE_RANGE {
            if let Some(direction) = directions
                .clone()
                .find(|direction| self.fits(start + *direction * far))
            {
                for _ in 0..12 {
                    let middle = (near + far) * 0.5;
                    *(if self.fits(start + direction * middle) {
                        &mut far
                    } else {
                        &mut near
                    }) = middle;
                }
                return Some(start + direction * (far + TOUCH));
            }
            (near, far) = (far, far * 1.2 + NEAR);
        }
        None
    }
}
