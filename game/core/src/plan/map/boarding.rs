//! Jumps onto moving platforms, at the moments when that is easiest.

use super::{
    graph::{Map, PlaceId},
    scout::Scout,
    tiles::top_of,
    tries::Aim,
};
use crate::{
    geometry::Bounds,
    math::{horizontal, Vec3},
    plan::simulator::{Platform, Run, Spot, MOMENT},
    world::{NodeId, World, LONGEST_ROUND},
};
use smallvec::SmallVec;

/// A platform is jumped for at this many moments, at least half a second apart.
const BOARDINGS: usize = 5;

impl Scout<'_, '_> {
    /// Tries from whichever of some places, which are close together, is nearest. True if it gets on.
    pub(super) fn board(
        &mut self,
        map: &Map,
        group: &[PlaceId],
        platform: &Platform,
        now: f64,
    ) -> bool {
        let (world, first) = (self.simulator.world, map.place(group[0]));
        let is_riding = first.spot.platform != NodeId::NONE;
        let window = if is_riding {
            LONGEST_ROUND
        } else {
            platform.period
        };
        let middle = group
            .iter()
            .map(|id| map.place(*id).spot.at_start)
            .sum::<Vec3>()
            / group.len() as f64;
        let mut body = first.run_at(self.simulator, now);
        let mut chances = Vec::new();
        for time in (0..=(window / MOMENT) as u32).map(|index| now + MOMENT * f64::from(index)) {
            // A jump keeps the speed of the platform that it is from.
            let [early, late] =
                [0.1, 0.2].map(|run_up| first.spot.moved_to(middle).at(world, time + run_up));
            body.motion.feet = early
                + (late - early).reject_from(first.up()) * (8.0 * self.simulator.scale.jump_time);
            chances.extend(self.chance(&body, platform, time));
        }
        chances.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut tried = SmallVec::<[f64; BOARDINGS]>::new();
        for (_, time, spot) in chances {
            if tried.len() < BOARDINGS
                && !self.is_spent()
                && tried.iter().all(|other| (other - time).abs() > 0.5)
            {
                tried.push(time);
                let distance = |id: &&PlaceId| {
                    map.place(**id)
                        .spot
                        .at(world, time)
                        .distance(spot.at(world, time))
                        .to_bits()
                };
                let nearest = *group.iter().min_by_key(distance).unwrap_or(&group[0]);
                let start = self.start_at((nearest, map.place(nearest)), time);
                let spot = on_deck(&start, world, spot, self.simulator.scale.cell);
                let is_reached = &|scout: &Scout| {
                    scout
                        .landings
                        .iter()
                        .any(|(spot, _)| spot.body(world) == platform.body)
                };
                if self.try_for(
                    &start,
                    Aim {
                        spot,
                        is_low: false,
                        is_in_air: false,
                        is_reached,
                    },
                ) {
                    return true;
                }
            }
        }
        false
    }

    /// How hard a jump to a platform that starts at `time` looks, and where to aim it.
    fn chance(&mut self, body: &Run, platform: &Platform, time: f64) -> Option<(f64, f64, Spot)> {
        let (world, scale, tilt) = (self.simulator.world, self.simulator.scale, body.motion.tilt);
        let solid = world
            .get(platform.collider)
            .filter(|solid| !solid.marks.sensor || solid.marks.ladder)?;
        let (feet, landing_time) = (tilt.to_own(body.feet()), time + 0.8 * scale.jump_time);
        let bounds = solid
            .shape
            .bounds()
            .placed(&tilt.pose_to_own(solid.pose_at(landing_time)));
        let inner = (bounds.half() - Vec3::splat(scale.cell)).max(Vec3::ZERO);
        let mut aim = feet.clamp(bounds.centre() - inner, bounds.centre() + inner);
        if !solid.marks.ladder && !solid.marks.climbable {
            aim.y = bounds.max.y;
        }
        self.simulator.work += 1;
        let (across, rise) = (horizontal(aim - feet).length(), aim.y - feet.y);
        let difficulty = across + 2.0 * rise.max(0.0) + 0.5 * (-rise).max(0.0);
        let throw = self.rise_speed(body).powi(2)
            / (2.0 * self.simulator.rules.mover.arc().gravity.max(0.1));
        let spot = Spot::on(
            world,
            Some(platform.collider),
            tilt.to_world(aim),
            landing_time,
        );
        (across < scale.range + 2.0 * scale.cell && rise < scale.reach.max(throw))
            .then_some((difficulty, time, spot))
    }

    /// The speed at which a body leaves its place: by a jump, or thrown by its spring.
    pub(super) fn rise_speed(&self, run: &Run) -> f64 {
        let ground = run
            .motion
            .mode
            .carrier()
            .filter(|_| run.motion.mode.is_grounded());
        let surface = ground.and_then(|ground| self.simulator.world.surface_of(ground));
        let bounce = surface
            .map(|(surface, _)| surface.bounce)
            .filter(|bounce| *bounce > 0.0);
        bounce.unwrap_or(self.simulator.rules.mover.arc().speed)
    }
}

/// A spot in a platform's bounds, moved toward its middle until it is `depth` in on its top.
fn on_deck(body: &Run, world: &World, spot: Spot, depth: f64) -> Spot {
    let Some(solid) = world
        .get(spot.platform)
        .filter(|solid| !solid.marks.ladder && !solid.marks.climbable)
    else {
        return spot;
    };
    let (tilt, now) = (body.motion.tilt, body.clock.now);
    let (pose, from) = (
        tilt.pose_to_own(solid.pose_at(now)),
        tilt.to_own(spot.at(world, now)),
    );
    let bounds = solid.shape.bounds().placed(&pose);
    let top_at = |point: Vec3| {
        let (line, mut top) = (
            Bounds::of([point.with_y(bounds.min.y), point.with_y(bounds.max.y)]),
            None::<f64>,
        );
        solid.shape.parts_in(&pose, &line.grown(depth), |_, shape| {
            let height =
                top_of(&shape, &shape.bounds(), point, solid.is_2d).map(|(height, _)| height);
            top = top.into_iter().chain(height).reduce(f64::max);
        });
        top.map(|height| point.with_y(height))
    };
    let outward = horizontal(from - bounds.centre()).normalize_or_zero() * (0.9 * depth);
    let points = (0..=8).map(|eighth| from.lerp(bounds.centre(), f64::from(eighth) / 8.0));
    let deck = points
        .filter(|point| top_at(*point + outward).is_some())
        .find_map(top_at)
        .or_else(|| top_at(bounds.centre()));
    deck.map_or(spot, |point| {
        Spot::on(world, Some(spot.platform), tilt.to_world(point), now)
    })
}
