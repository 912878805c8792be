//! Where a body can be when the timers have run out, the platforms have come to rest, and it has left
//! the switch that it stands in.

use super::{
    atlas::Position,
    game::GameNode,
    playing::Planner,
    stage::GameStage,
    waiting::{settle, wait_out},
};
use crate::{
    geometry::Bounds,
    math::Vec3,
    plan::{limit::Limit, simulator::Stance},
};
use rustc_hash::FxHashMap;

/// A way is tried if the map's cost of it is within this many times the time left, and the seconds below.
const LEEWAY: f64 = 1.5;
const SPARE_TIME: f64 = 2.0;
/// A player may be this many times as fast as the map's cost.
const HASTE: f64 = 1.25;

/// The nearest point of a part of the level that will be cut off from the others.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    pub at: Vec3,
    /// A player may get there in time, even if the pilot does not.
    pub is_plausible: bool,
}

impl Planner<'_> {
    pub fn finishes(
        &mut self,
        stage: &GameStage,
        at: &Position,
        banned: Option<GameNode>,
    ) -> Result<Vec<Finish>, Limit> {
        let sliding = stage.sliding().map(|(_, seconds)| seconds);
        let time = stage.time_left().unwrap_or(0.0) + sliding.fold(0.0, f64::max);
        let longest = LEEWAY * (time + longest_slide(stage)) + SPARE_TIME;
        let (course, map) = (
            self.atlas.course(at.chart).clone(),
            self.atlas.map(at.chart),
        );
        let (hull, mut in_the_way) = (course.rules.hull, stage.changeable_bounds());
        let sensors = stage.solo.motion.triggers.iter();
        let sensors = sensors.filter(|own| !stage.solo.level.triggers.of(**own).is_empty());
        in_the_way.extend(
            sensors
                .filter_map(|own| stage.solo.world.get(*own))
                .map(|own| own.envelope().grown(hull.radius)),
        );
        let near = map
            .costs_from(at.place)
            .take_while(|(_, cost)| f64::from(*cost) < longest);
        let mut near = Vec::from_iter(near);
        near.retain(|(id, _)| {
            let (place, up) = (map.place(*id), map.place(*id).up());
            let middle = place.spot.at_start + up * (0.5 * hull.height);
            let half = (up.abs() * (0.5 * hull.height - 0.1)).max(Vec3::splat(hull.radius + 0.1));
            let body = Bounds::around(middle, half);
            place.stance == Stance::Standing
                && !place.is_cramped()
                && !in_the_way.iter().any(|bounds| bounds.meets(&body))
        });
        let (mut finishes, mut ends) = (Vec::new(), Vec::<Position>::new());
        for (id, cost) in near {
            let place = self.atlas.map(at.chart).place(id);
            let run = course.simulate(|simulator| place.run_at(simulator, 0.0));
            let is_beside = |own: &Finish| own.at.distance(run.feet()) < 1.5 * course.scale.cell;
            // Most ends share a map, and finding the place on one is slow.
            let mut places = FxHashMap::default();
            let is_known = |end: &Position| {
                let there = places.entry(end.chart);
                let there = there.or_insert_with(|| self.atlas.place_of(end.chart, &run));
                there.is_some_and(|there| end.can_return_from(there))
            };
            if finishes.iter().any(is_beside) || ends.iter().any(is_known) {
                self.spend(20 * ends.len() as u64)?;
                continue;
            }
            let mut after = stage.imagined();
            self.put_at(&mut after, at.chart, id);
            wait_out(&mut after);
            // Ground that goes with the time is no place to end at.
            if settle(&mut after)
                && after.feet().distance(run.feet()) < course.scale.cell
                && after.scene == stage.scene
            {
                let (end, is_in_barrier) = self.locate(&after, banned, &[])?;
                if is_in_barrier || !after.is_calm() {
                    continue;
                }
                ends.push(end);
                finishes.push(Finish {
                    at: run.feet(),
                    is_plausible: f64::from(cost) < HASTE * time,
                });
            }
            self.spend(10 * after.intents.len() as u64)?;
        }
        Ok(finishes)
    }
}

/// The most seconds that a platform takes to slide back.
fn longest_slide(stage: &GameStage) -> f64 {
    let limits = stage
        .solo
        .state
        .timings
        .iter()
        .filter_map(|(_, timing)| timing.limits);
    let slides = limits.map(|[first, last]| last - first);
    slides
        .filter(|_| stage.time_left().is_some())
        .fold(0.0, f64::max)
}
