//! What a group of places has within its arc and in sight, and no way to as yet.

use super::{
    coverage::Coverage,
    findings::{Look, Stops},
    graph::{Map, PlaceId},
    lattice::Lattice,
    scout::Scout,
    targets::Targets,
    terrain::Terrain,
};
use crate::{
    geometry::Bounds,
    math::{horizontal, Vec3},
    plan::simulator::{Platform, Run},
    world::NodeId,
};
use smallvec::SmallVec;

/// No target is sought further off than this many cells.
const FURTHEST: f64 = 40.0;

/// Places with one stance that lead to each other, and are close together.
#[derive(Clone, Copy)]
pub(super) struct Group<'a> {
    pub map: &'a Map,
    pub terrain: &'a Terrain,
    pub places: &'a [PlaceId],
    /// For each of them.
    pub stops: &'a [Stops],
    /// Only targets in here count.
    pub sought: Option<Bounds>,
}

/// How far a body gets through the air, at the most.
#[derive(Clone, Copy)]
struct Envelope {
    rise_speed: f64,
    gravity: f64,
    fall_speed: f64,
    speed: f64,
    /// What moves, the run-up and the body's width add, in metres.
    higher: f64,
    further: f64,
}

impl Envelope {
    fn apex(&self) -> f64 {
        self.rise_speed.powi(2) / (2.0 * self.gravity) + self.higher
    }

    /// How far off it can come down at a height over its start.
    fn range_at(&self, rise: f64) -> Option<f64> {
        let drop = Some(self.apex() - rise).filter(|drop| *drop >= 0.0)?;
        let fall = (2.0 * drop / self.gravity)
            .sqrt()
            .max(drop / self.fall_speed);
        Some(self.speed * (self.rise_speed / self.gravity + fall) + self.further)
    }

    fn holds(&self, offset: Vec3) -> bool {
        self.range_at(offset.y)
            .is_some_and(|range| horizontal(offset).length_squared() <= range * range)
    }
}

/// A group at one moment, and what it has yet to find a way to.
pub(super) struct Outlook<'a> {
    pub group: Group<'a>,
    pub body: Run,
    /// The flattened feet at each place.
    pub starts: Vec<Vec3>,
    envelope: Envelope,
    pub targets: Targets,
    pub platforms: SmallVec<[&'a Platform; 4]>,
    pub coverage: Coverage<'a>,
    /// A wall may be kicked up, to any height.
    pub may_climb: bool,
    pub region: Bounds,
}

impl Outlook<'_> {
    /// Gives up what the map has a way to that keeps within `margin` of the targets. Returns its work.
    pub fn cover(&mut self, margin: f64) -> u64 {
        self.coverage
            .spread(&mut self.targets, margin, |coverage, targets| {
                targets.wanted == 0
                    && self
                        .platforms
                        .iter()
                        .all(|platform| coverage.platforms.contains(&platform.body))
            })
    }

    /// Whether its places are all cramped, and lead to one just beside them that is not.
    pub fn is_beside_roomier_place(&self) -> bool {
        let (Group { map, places, .. }, near) = (self.group, 1.5 * self.targets.lattice.cell);
        places.iter().all(|id| map.place(*id).is_cramped())
            && (self.coverage.starts.iter()).any(|other| other.distance(self.starts[0]) < near)
    }

    /// The targets that are wanted, from the easiest.
    pub fn ranked(&self) -> Vec<usize> {
        let (starts, all) = (Bounds::of(self.starts.iter().copied()), &self.targets.all);
        let mut wanted: Vec<_> = (0..all.len())
            .filter(|index| all[*index].is_wanted)
            .collect();
        wanted.sort_by_cached_key(|index| {
            let feet = all[*index].feet;
            (effort(feet - feet.clamp(starts.min, starts.max))
                + 0.1 * feet.distance(starts.centre()))
            .to_bits()
        });
        wanted
    }
}

/// Ranks jumps, from the easiest.
fn effort(offset: Vec3) -> f64 {
    horizontal(offset).length() + (1.5 * offset.y).max(-0.1 * offset.y)
}

impl Scout<'_, '_> {
    fn envelope(&self, run: &Run, look: Look) -> Envelope {
        let (rules, scale, repertoire) =
            (self.simulator.rules, self.simulator.scale, self.repertoire);
        let arc = rules.mover.arc();
        let mut envelope = Envelope {
            rise_speed: self.rise_speed(run),
            gravity: arc.gravity.max(0.1),
            fall_speed: arc.max_fall_speed.max(0.1),
            speed: repertoire.air_speed,
            higher: 0.4 * rules.hull.radius,
            further: 1.5 * scale.cell,
        };
        if look == Look::Feat {
            let ground = run
                .motion
                .mode
                .carrier()
                .and_then(|ground| self.simulator.world.get(ground));
            let is_helped = ground.is_some_and(|ground| {
                ground.is_driven() || self.simulator.world.surface_of(ground.collider).is_some()
            });
            envelope.speed =
                repertoire.best_air_speed + f64::from(is_helped) * rules.mover.top_speed();
            envelope.further += envelope.speed * rules.mover.grace().coyote + scale.cell;
            envelope.further += repertoire.further;
            envelope.higher += repertoire.higher;
        }
        envelope
    }

    pub(super) fn outlook<'g>(&mut self, group: Group<'g>, time: f64) -> Outlook<'g> {
        let Group {
            map,
            terrain,
            places,
            stops,
            sought,
        } = group;
        let (course, own, is_feat) = (
            &*terrain.course,
            map.place(places[0]),
            self.look == Look::Feat,
        );
        let body = own.run_at(self.simulator, time);
        let lattice =
            Lattice::of(self.simulator, body.feet(), body.motion.tilt).centred_near(body.feet());
        let furthest = lattice
            .shell
            .map_or(f64::MAX, |shell| 0.5 * shell.radius)
            .min(FURTHEST * lattice.cell);
        let starts: Vec<_> = places
            .iter()
            .map(|id| lattice.flatten(map.place(*id).spot.at(&course.world, time)))
            .collect();
        let [plain, envelope] = [Look::Leap, self.look].map(|look| self.envelope(&body, look));
        let range_of = |envelope: Envelope, depth: f64| {
            envelope.range_at(-depth).unwrap_or_default().min(furthest)
        };
        let plain_range = range_of(plain, course.scale.jump_height);
        let range = if is_feat {
            range_of(envelope, 4.0 * course.scale.reach)
        } else {
            plain_range
        };
        let may_climb = is_feat
            && self.repertoire.climbs_by_kicks
            && stops.iter().any(|stops| stops.walls != 0);
        // What a plain jump had no need of, or no sight of, is no different now.
        let is_plain_done = is_feat
            && envelope.higher == plain.higher
            && !may_climb
            && stops.iter().all(|stops| !stops.has_aimed);
        let feet = Bounds::of(starts.iter().copied());
        let targets = Targets::round(
            self.simulator,
            (terrain, lattice),
            (feet, range, time),
            |target| {
                if sought.is_some_and(|sought| !sought.is_near(lattice.unflatten(target), 0.0)) {
                    return false;
                }
                let offset = target - target.clamp(feet.min, feet.max).with_y(feet.max.y);
                let is_done = is_plain_done
                    && horizontal(offset).length() < plain_range - 2.0 * lattice.cell
                    && starts.iter().any(|start| plain.holds(target - *start));
                (envelope.holds(offset) || may_climb && offset.y > 0.0) && !is_done
            },
        );
        let ridden = course.platform(own.spot.platform);
        let bodies = Bounds::of(starts.iter().map(|start| lattice.unflatten(*start)));
        let region = ridden
            .map_or(bodies, |ridden| ridden.envelope)
            .grown(range.max(course.scale.range) + lattice.cell);
        let mut platforms = course.platforms_in(&region);
        platforms.retain(|platform| {
            ridden.is_none_or(|ridden| ridden.moments[0] == time && ridden.body != platform.body)
        });
        let coverage = Coverage::from(map, course, places, sought.map(|sought| sought.centre()));
        Outlook {
            group,
            body,
            starts,
            envelope,
            targets,
            platforms,
            coverage,
            may_climb,
            region,
        }
    }

    /// The easiest of a group's places that has a target within its arc, and in sight.
    pub(super) fn best_start(&mut self, outlook: &Outlook, target: usize) -> Option<usize> {
        let (
            Outlook {
                starts, envelope, ..
            },
            lattice,
        ) = (outlook, &outlook.targets.lattice);
        let feet = outlook.targets.all[target].feet;
        let mut near: SmallVec<[_; 16]> = (0..starts.len())
            .filter(|start| envelope.holds(feet - starts[*start]))
            .collect();
        near.sort_by_cached_key(|start| effort(feet - starts[*start]).to_bits());
        // What is close overhead is best seen from a little way back.
        let is_close = horizontal(feet - starts[*near.first()?]).length() < 2.0 * lattice.cell;
        near.truncate(if is_close { 6 } else { 1 });
        self.simulator.work += starts.len() as u64 / 4;
        near.into_iter()
            .find(|start| self.has_sight(outlook, [starts[*start], feet]))
    }

    /// Whether a place that a start leads to is much better placed for a target, and so tries for it itself.
    pub(super) fn is_left_to_others(
        &mut self,
        outlook: &Outlook,
        [start, target]: [Vec3; 2],
    ) -> bool {
        let (others, cell) = (&outlook.coverage.starts, outlook.targets.lattice.cell);
        self.simulator.work += others.len() as u64 / 32;
        let high_enough = others
            .iter()
            .filter(|other| other.y > start.y - self.least_rise());
        let best = high_enough.min_by_key(|other| effort(target - **other).to_bits());
        let is_better =
            |best: &&Vec3| effort(target - **best) < effort(target - start) - 2.0 * cell;
        self.simulator.is_standing(&outlook.body)
            && outlook
                .group
                .map
                .place(outlook.group.places[0])
                .spot
                .platform
                == NodeId::NONE
            && best
                .filter(is_better)
                .is_some_and(|best| self.has_sight(outlook, [*best, target]))
    }

    /// Whether a line joins two flattened points: straight, or up, across and down.
    fn has_sight(&mut self, outlook: &Outlook, [from, to]: [Vec3; 2]) -> bool {
        let (lattice, middle) = (
            &outlook.targets.lattice,
            Vec3::Y * (0.5 * self.repertoire.low_hull.height),
        );
        let (from, to) = (from + middle, to + middle);
        // Short pieces list fewer faces, and most lines end in their first.
        let mut is_clear = |from: Vec3, to: Vec3| {
            let (way, length) = (to - from).normalize_and_length();
            let pieces = (horizontal(to - from).length() / (2.0 * lattice.cell))
                .ceil()
                .max(1.0);
            length < 1e-3
                || (0..pieces as u32).all(|piece| {
                    self.simulator
                        .ask(lattice.tilt, outlook.body.clock, |motor| {
                            let hit = motor.ray(
                                from.lerp(to, f64::from(piece) / pieces),
                                way,
                                length / pieces,
                            );
                            // A platform moves on.
                            hit.is_none_or(|hit| motor.world.at(hit.part.slot).is_driven())
                        })
                })
        };
        let (low, high) = (from.y.max(to.y), from.y + outlook.envelope.apex());
        let mut is_clear_at = |height: f64| {
            let [over_start, over_end] = [from, to].map(|point| point.with_y(height));
            is_clear(over_end, to) && is_clear(over_start, over_end) && is_clear(from, over_start)
        };
        lattice.shell.is_some()
            || is_clear_at(low)
            || high > low && is_clear_at(high)
            || is_clear(from, to)
    }
}
