//! Jumps from a group of neighbouring places. Geometry says what there is to land on, the map says
//! which of that needs no jump, and only what is left within the arc is played for.

use super::{
    climb::Summit,
    coverage::is_held,
    findings::Look,
    graph::PlaceId,
    outlook::{Group, Outlook},
    place::Place,
    scout::Scout,
    targets::{Target, TargetKind},
    tries::Aim,
    walks::BESIDE,
};
use crate::{
    geometry::Bounds,
    math::{horizontal, Vec3},
    plan::simulator::{Run, Spot, Stance, Steer, Walk, WalkEnd},
    rules::Intent,
    world::NodeId,
};
use std::cmp::Reverse;

/// A feat is not tried where the map has a way that keeps within this many cells of its targets.
const LONGEST_DETOUR: [f64; 2] = [20.0, 200.0];
/// A wall is climbed once for each stretch of this many cells.
const STRETCH: i32 = 3;
/// Ground is given up after this many misses on it.
const MOST_MISSES: usize = 2;
/// What is held against a jump that only just gets into another gravity, in seconds.
const COST_OF_A_WEAK_PULL: f64 = 10.0;

impl Scout<'_, '_> {
    pub(super) fn leap_from(&mut self, group: Group) {
        let (course, first) = (&group.terrain.course, group.map.place(group.places[0]));
        if self.look == Look::Leap {
            self.fall_off_edges(group);
            self.jump_into_other_gravity(group);
        }
        let ridden = course.platform(first.spot.platform);
        for &time in ridden.map_or(&[course.clock.now][..], |platform| &platform.moments) {
            self.aim_from(group, time);
        }
        let has_edge = group.stops.iter().any(|stops| stops.brinks != 0);
        let repertoire = self.repertoire;
        let has_more = repertoire.higher > 0.0 || repertoire.may_kick;
        self.found.wants_feats |=
            self.look == Look::Leap && (has_edge || has_more || first.stance != Stance::Standing);
        // Geometry says nothing of a platform's own decks.
        if self.look == Look::Feat && ridden.is_some() {
            self.fan_out_at_walls(group, course.clock.now);
        }
    }

    /// One fall over each side that has an edge, to wherever that ends.
    fn fall_off_edges(&mut self, group: Group) {
        let mut done = 0u8;
        // A corner's fall is like those of its two sides.
        for (heading, alike) in [0; 4].into_iter().chain(BESIDE).enumerate() {
            let places = group.places.iter().zip(group.stops);
            let at_edge: Vec<_> = places
                .filter(|(_, stops)| stops.brinks >> heading & 1 == 1)
                .collect();
            let Some((&id, _)) = at_edge.get(at_edge.len() / 2).filter(|_| done & alike == 0)
            else {
                continue;
            };
            done |= 1 << heading;
            let mut run = self.start_at((id, group.map.place(id)), group.terrain.course.clock.now);
            let walk = Walk::to(self.neighbour(&run, heading));
            if let WalkEnd::Brink(stick) = self.simulator.walk(&mut run, walk) {
                self.simulator.mark_take_off(&mut run);
                self.fly_once(run, Steer::Hold(stick));
            }
        }
    }

    /// Each way, from the place where another gravity is nearest.
    fn jump_into_other_gravity(&mut self, group: Group) {
        if !self.simulator.world.has_fields() {
            return;
        }
        let now = group.terrain.course.clock.now;
        let bodies: Vec<_> = group
            .places
            .iter()
            .map(|id| group.map.place(*id).run_at(self.simulator, now))
            .collect();
        for way in self.simulator.headings(8).chain([Vec3::ZERO]) {
            // The bodies round a planet are turned every way about their ups.
            let way = bodies[0].motion.tilt.to_world(way);
            let own_way = |body: &Run| horizontal(body.motion.tilt.to_own(way)).normalize_or_zero();
            let pulls = bodies
                .iter()
                .zip(group.places)
                .filter_map(|(body, id)| Some((self.pull_along(body, own_way(body))?, *id)));
            if let Some((pull, id)) = pulls.max_by(|a, b| a.0.total_cmp(&b.0)) {
                let mut run = self.start_at((id, group.map.place(id)), now);
                let stick =
                    self.simulator
                        .toward(own_way(&run), way.length() as f32, Intent::default());
                run.penalty = COST_OF_A_WEAK_PULL * (1.0 - pull);
                self.simulator.mark_take_off(&mut run);
                self.fly_once(run, Steer::Hold(stick).pressing("jump"));
            }
        }
    }

    fn aim_from(&mut self, group: Group, time: f64) {
        let (mut outlook, known) = (self.outlook(group, time), self.found.arrivals.len());
        let (cell, is_feat) = (self.simulator.scale.cell, self.look == Look::Feat);
        let detour = LONGEST_DETOUR[usize::from(self.simulator.is_2d())] * cell;
        self.simulator.work += outlook.cover(2.0 * cell);
        let (mut misses, mut unseen, mut summits) = (Vec::new(), Vec::new(), Vec::new());
        let mut far_cover = is_feat.then_some(detour);
        for index in outlook.ranked() {
            let Target {
                feet,
                is_wanted,
                kind,
            } = outlook.targets.all[index];
            if !is_wanted || self.is_spent() {
                continue;
            }
            let start = self.best_start(&outlook, index);
            let is_overhead = outlook.may_climb
                && feet.y - outlook.starts[0].y > self.simulator.scale.jump_height;
            if start.is_some() || is_overhead {
                self.simulator.work += far_cover.take().map_or(0, |margin| outlook.cover(margin));
            }
            let summit = Summit {
                feet: outlook.targets.lattice.unflatten(feet),
                is_in_air: matches!(kind, TargetKind::Sensor(_)),
            };
            match start {
                _ if !outlook.targets.all[index].is_wanted => {}
                Some(start) if self.is_left_to_others(&outlook, [outlook.starts[start], feet]) => {
                    outlook.targets.give_up_near(feet, 2.0)
                }
                Some(start) => {
                    let has_hit = self.go_for(&mut outlook, (index, start), &mut misses);
                    summits.extend((!has_hit).then_some(summit));
                }
                None => {
                    summits.extend(is_overhead.then_some(summit));
                    unseen.push(feet);
                    outlook.targets.give_up_near(feet, 1.45);
                }
            }
            outlook.targets.give_up(index);
        }
        if outlook.may_climb && !summits.is_empty() {
            self.kick_about(&outlook, time, summits);
        }
        for platform in outlook.platforms.clone() {
            let is_new = |outlook: &Outlook| !outlook.coverage.platforms.contains(&platform.body);
            if is_new(&outlook) {
                self.simulator.work += far_cover.take().map_or(0, |margin| outlook.cover(margin));
            }
            if is_new(&outlook) && self.board(group.map, group.places, platform, time) {
                outlook.coverage.platforms.push(platform.body);
            }
        }
        // A try that has only come back is no link worth having.
        let mut tried = self.found.arrivals.split_off(known);
        tried.retain(|arrival| {
            group
                .map
                .find(arrival.key)
                .is_none_or(|place| !outlook.coverage.has_met(place))
        });
        self.found.wants_feats |= !tried.is_empty()
            || !is_feat && (self.found.stops.has_aimed || !outlook.platforms.is_empty());
        self.found.wants_close_look |= !misses.is_empty();
        self.found.arrivals.append(&mut tried);
        unseen.append(&mut misses);
        self.note_extent(&outlook, &unseen);
    }

    /// Notes where a change to the level could alter what has come of an outlook.
    fn note_extent(&mut self, outlook: &Outlook, missed: &[Vec3]) {
        let (group, scale) = (outlook.group, self.simulator.scale);
        let ends = missed.iter().chain(&outlook.starts);
        let ways = Bounds::of(ends.map(|feet| outlook.targets.lattice.unflatten(*feet)))
            .union(&self.simulator.played)
            .swept(outlook.body.motion.tilt.up() * (scale.reach + self.repertoire.higher))
            .grown(2.0 * scale.cell);
        let height = outlook.body.motion.tilt.up()
            * (2.0 * group.terrain.course.bounds.half().max_element());
        let region = outlook
            .region
            .swept(-height)
            .swept(height * f64::from(outlook.may_climb));
        let missed = match (self.is_spent(), missed.is_empty()) {
            (true, _) => region,
            (false, true) => Bounds::EMPTY,
            (false, false) => ways,
        };
        let found = &mut self.found;
        for (known, more) in [
            (&mut found.consulted, region),
            (&mut found.followed, outlook.coverage.bounds),
            (&mut found.missed, missed),
        ] {
            *known = Some(known.map_or(more, |known| known.union(&more)));
        }
    }

    /// Tries for a target from a start, and gives up what that settles. Returns whether it got there.
    fn go_for(
        &mut self,
        outlook: &mut Outlook,
        (index, start): (usize, usize),
        misses: &mut Vec<Vec3>,
    ) -> bool {
        let (targets, id) = (&mut outlook.targets, outlook.group.places[start]);
        let (Target { feet, kind, .. }, lattice, from) =
            (targets.all[index], targets.lattice, outlook.starts[start]);
        let run = self.start_at((id, outlook.group.map.place(id)), outlook.body.clock.now);
        let (near, step) = (
            self.simulator.rules.hull.height + 2.0 * lattice.cell,
            self.least_rise(),
        );
        let is_landing_good = |(spot, stance): &(Spot, Stance)| {
            let (at, mut is_on_target) = (lattice.flatten(spot.at_start), false);
            if is_held(*stance) {
                is_on_target = at.distance(feet) < near && at.distance(from) > lattice.cell;
            } else if kind != TargetKind::Hold {
                targets.each_near(at, 0.8, |_| is_on_target = true);
            }
            is_on_target && spot.platform == NodeId::NONE
        };
        let is_reached = &|scout: &Scout| match kind {
            TargetKind::Sensor(sensor) => scout
                .found
                .entries
                .iter()
                .any(|entry| entry.sensor == sensor && !entry.is_fatal),
            _ => scout.landings.iter().any(is_landing_good),
        };
        let aim = Aim {
            spot: targets.aim_for(index, from),
            is_low: matches!(kind, TargetKind::Foothold { is_low: true, .. }),
            is_in_air: matches!(kind, TargetKind::Sensor(_)),
            is_reached,
        };
        let has_hit = self.try_for(&run, aim);
        self.found.stops.has_aimed = true;
        for (spot, stance) in std::mem::take(&mut self.landings)
            .into_iter()
            .filter(|_| has_hit)
        {
            targets.give_up_patch(if is_held(stance) {
                feet
            } else {
                lattice.flatten(spot.at_start)
            });
        }
        if !has_hit {
            misses.push(feet);
            if misses
                .iter()
                .filter(|miss| (miss.y - feet.y).abs() < step)
                .count()
                >= MOST_MISSES
            {
                targets.give_up_patch(feet);
            }
            targets.give_up_near(feet, 2.0);
        }
        has_hit
    }

    /// Tries for some summits from each wall, by kicks.
    fn kick_about(&mut self, outlook: &Outlook, time: f64, mut summits: Vec<Summit>) {
        let group = outlook.group;
        if self.simulator.is_2d() {
            return self.fan_out_at_walls(group, time);
        }
        if outlook.is_beside_roomier_place() {
            return;
        }
        self.leave_summits_to_others(outlook, &mut summits);
        let places = || group.places.iter().zip(group.stops);
        let at_wall =
            |heading: usize| places().filter(move |(_, stops)| stops.walls >> heading & 1 == 1);
        let at_gaps = (0..4).filter_map(|heading| {
            Some((
                at_wall(heading).find(|(_, stops)| stops.brinks != 0)?,
                heading,
            ))
        });
        for ((&id, _), heading) in at_gaps {
            let (run, way) = self.facing_wall((id, group.map.place(id)), heading, time);
            self.cross_from(&run, way, &mut summits);
        }
        if places().all(|(_, stops)| stops.walls == 0 || stops.climbed.is_some()) {
            return;
        }
        let before = std::mem::replace(&mut self.simulator.played, Bounds::EMPTY);
        for heading in 0..4 {
            // One place for each stretch of each wall: the most hemmed in.
            let mut starts = Vec::from_iter(at_wall(heading));
            starts.sort_by_key(|(_, stops)| Reverse(stops.walls.count_ones()));
            let mut stretches = Vec::new();
            for (&id, _) in starts {
                let (place, mut sizes) = (group.map.place(id), [STRETCH; 3]);
                // Across the wall, only a cramped place and the one beside it count as one.
                sizes[heading / 2 * 2] = 2;
                let stretch = [0, 2].map(|axis| place.key.cell[axis].div_euclid(sizes[axis]));
                if !summits.is_empty() && !stretches.contains(&stretch) {
                    stretches.push(stretch);
                    let (run, way) = self.facing_wall((id, place), heading, time);
                    self.climb_from(&run, way, &mut summits);
                }
            }
        }
        let played = self.simulator.played;
        self.simulator.played = played.union(&before);
        self.found.stops.climbed =
            (!summits.is_empty() && !self.is_spent()).then(|| played.grown(self.kick_reach()));
    }

    /// Where the map has a way up, the places up there try for what is round them.
    fn leave_summits_to_others(&mut self, outlook: &Outlook, summits: &mut Vec<Summit>) {
        let (coverage, scale) = (&outlook.coverage, self.simulator.scale);
        let all = coverage.starts.iter().chain(&coverage.nooks);
        let perches =
            Vec::from_iter(all.filter(|feet| feet.y > outlook.starts[0].y + scale.jump_height));
        self.simulator.work += (perches.len() * summits.len()) as u64 / 256;
        summits.retain(|summit| {
            let feet = outlook.targets.lattice.flatten(summit.feet);
            let is_near = |offset: Vec3| {
                offset.y.abs() < scale.jump_height && horizontal(offset).length() < scale.range
            };
            !perches.iter().any(|perch| is_near(feet - **perch))
        });
    }

    /// The body at a place, and the way along a heading from there.
    fn facing_wall(&mut self, place: (PlaceId, &Place), heading: usize, time: f64) -> (Run, Vec3) {
        let run = self.start_at(place, time);
        let way = self.simulator.way_to(&run, self.neighbour(&run, heading));
        (run, way.normalize_or_zero())
    }

    /// From one place at each wall.
    fn fan_out_at_walls(&mut self, group: Group, time: f64) {
        let mut done = 0;
        for (&id, stops) in group.places.iter().zip(group.stops) {
            if stops.walls & 0b1111 & !done != 0 {
                done |= stops.walls;
                let run = self.start_at((id, group.map.place(id)), time);
                self.fan_out(&run, Stance::Standing);
            }
        }
    }
}
