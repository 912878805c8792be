//! Jumps that are aimed: at what is too small for a fixed heading to hit, and at moving platforms.

use super::{
    course::{Platform, MOMENT},
    ground::COST_OF_A_LATE_JUMP,
    Place, Run, Scout, Spot, Stance, Steer, WalkEnd, Way,
};
use crate::{
    geometry::Bounds,
    math::{horizontal, Vec3},
    rules::Intent,
    world::{NodeId, LONGEST_ROUND},
};
use smallvec::SmallVec;

/// The most perches that are aimed at from one place, at a first look and at a closer one.
const MOST_PERCHES: [usize; 2] = [4, 12];
/// A part is a perch if it is at most this many cells across.
const WIDEST_PERCH: f64 = 4.0;
/// A platform is jumped for at this many moments, at least a second apart.
const BOARDINGS: usize = 3;

impl Scout<'_, '_> {
    /// The times at which a place is scouted: more than one where a platform carries it or comes by.
    pub(super) fn moments(&self, place: &Place, time: f64) -> SmallVec<[f64; 4]> {
        let body = self.player.rules.hull.bounds(place.spot.at_start);
        let reach = if self.is_thorough {
            0.5 * self.player.scale.range
        } else {
            1.5 * self.player.scale.cell
        };
        let near = self
            .platforms
            .iter()
            .filter(|platform| match place.spot.platform {
                NodeId::NONE => platform.envelope.meets(&body.grown(reach)),
                ridden => platform.collider == ridden,
            });
        let longest = near.max_by_key(|platform| platform.moments.len());
        longest.map_or(SmallVec::from_elem(time, 1), |platform| {
            platform.moments.as_slice().into()
        })
    }

    pub(super) fn aim_at_perches(&mut self, run: &Run) {
        let (scale, feet, step) = (
            self.player.scale,
            run.feet(),
            self.player.rules.footing.step_height,
        );
        let half = Vec3::new(scale.range, 0.0, scale.range);
        let region = Bounds::of([
            feet - half - Vec3::Y * scale.reach,
            feet + half + Vec3::Y * scale.reach,
        ]);
        let is_in_range = |top: &Vec3| {
            (1.5 * scale.cell..scale.range).contains(&horizontal(*top - feet).length())
                && region.is_near(*top, 0.0)
        };
        let mut tops: Vec<Vec3> = self.player.ask(run.clock, |motor| {
            let parts = motor.solids_in(&region).map(|part| part.bounds);
            let small = parts.filter(|bounds| {
                bounds.half().x.max(bounds.half().z) < 0.5 * WIDEST_PERCH * scale.cell
            });
            small
                .map(|bounds| bounds.centre().with_y(bounds.max.y))
                .filter(is_in_range)
                .collect()
        });
        // What is higher leads further.
        let rank = |top: &Vec3| horizontal(*top - feet).length() + 2.0 * (feet.y - top.y).max(0.0);
        tops.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        let (mut looked_at, mut left) = (
            Vec::<Vec3>::new(),
            MOST_PERCHES[usize::from(self.is_thorough)],
        );
        for top in tops {
            if left == 0 || looked_at.len() > 16 * left || self.is_spent() {
                break;
            }
            if looked_at
                .iter()
                .any(|other| other.distance(top) < scale.cell)
                || self.has_come_near(top)
            {
                continue;
            }
            looked_at.push(top);
            let hit = self.player.surface_under(
                top + Vec3::Y * step.max(0.1),
                scale.cell + step,
                run.clock,
            );
            let Some(hit) = hit.filter(|hit| self.player.rules.footing.is_walkable(hit.normal))
            else {
                continue;
            };
            // Ground that is half way there too is most likely walked over, and a fixed heading hits what is wide.
            let aside = horizontal(hit.point - feet)
                .normalize_or_zero()
                .cross(Vec3::Y)
                * scale.cell;
            let has_ground = |scout: &mut Self, at: Vec3| {
                scout
                    .player
                    .surface_under(at + Vec3::Y * scale.cell, 2.0 * scale.cell, run.clock)
                    .is_some()
            };
            if has_ground(self, feet.lerp(hit.point, 0.5))
                || !self.is_thorough
                    && [aside, -aside]
                        .into_iter()
                        .any(|aside| has_ground(self, hit.point + aside))
            {
                continue;
            }
            left -= 1;
            self.hopeless_under = hit.point.y.min(feet.y) - 2.0 * self.player.rules.hull.height;
            self.jump_for(run, Spot::fixed(hit.point));
            self.hopeless_under = f64::MIN;
        }
    }

    fn has_come_near(&self, point: Vec3) -> bool {
        let is_near = |at: Vec3| {
            ((at - point) * Vec3::new(1.0, 3.0, 1.0)).length() < 1.2 * self.player.scale.cell
        };
        self.found
            .arrivals
            .iter()
            .any(|arrival| match &arrival.way {
                Way::Play(manoeuvre) => {
                    is_near(manoeuvre.landing.at_start)
                        && f64::from(arrival.cost) < COST_OF_A_LATE_JUMP
                }
                _ => is_near(arrival.spot.at_start),
            })
    }

    /// Tries ever harder to land on a spot.
    fn jump_for(&mut self, start: &Run, aim: Spot) {
        let modifiers = self
            .modifiers
            .clone()
            .into_iter()
            .map(|button| Intent::default().with_button(button, true));
        let mut speed = 0.0;
        for buttons in std::iter::once(Intent::default()).chain(modifiers) {
            let mut run = start.clone();
            let end = match self.player.stance_of(&run.motion) {
                Some(Stance::Standing) => self.player.run_up(&mut run, aim, buttons),
                _ => WalkEnd::Arrived,
            };
            if !self.is_thorough && run.motion.velocity.length() < 0.9 * speed {
                continue;
            }
            speed = run.motion.velocity.length();
            let late = match end {
                WalkEnd::Brink(stick) => self.player.run_past_edge(&run, stick),
                _ => None,
            };
            let late = late.map(|late| {
                (
                    Run {
                        penalty: COST_OF_A_LATE_JUMP,
                        ..late
                    },
                    self.is_thorough,
                )
            });
            let with_moves =
                (self.has_air_moves() || self.is_thorough).then(|| (run.clone(), true));
            for (run, has_changes) in [Some((run, false)), with_moves, late].into_iter().flatten() {
                self.fly_once(
                    run,
                    Steer::Home(aim, buttons).pressing("jump"),
                    has_changes.into(),
                );
                if self.has_come_near(aim.at_start) {
                    return;
                }
            }
        }
    }

    /// Jumps for each platform that comes within range, at the moments when that is easiest.
    pub(super) fn board_platforms(&mut self, place: &Place, run: Run) {
        let (world, scale, own) = (
            self.player.world,
            self.player.scale,
            place.spot.body(self.player.world),
        );
        let ridden = self
            .platforms
            .iter()
            .find(|platform| platform.collider == place.spot.platform);
        let reach = ridden
            .map_or(Bounds::of([run.feet()]), |platform| platform.envelope)
            .grown(scale.range.max(scale.reach));
        for platform in self
            .platforms
            .iter()
            .filter(|platform| platform.body != own && platform.envelope.meets(&reach))
        {
            let window = if ridden.is_some() {
                LONGEST_ROUND
            } else {
                platform.period
            };
            let times = (0..(window / MOMENT) as u32 + 1)
                .map(|index| run.clock.now + MOMENT * f64::from(index));
            let mut chances: Vec<_> = times
                .filter_map(|time| self.chance(place, platform, time))
                .collect();
            chances.sort_by(|a, b| a.0.total_cmp(&b.0));
            let mut tried = SmallVec::<[f64; BOARDINGS]>::new();
            for (_, time, aim) in chances {
                if tried.len() < BOARDINGS && tried.iter().all(|other| (other - time).abs() > 1.0) {
                    tried.push(time);
                    let run = place.run_at(self.player, time);
                    self.start_from(&run);
                    self.jump_for(&run, aim);
                    if self
                        .found
                        .arrivals
                        .iter()
                        .any(|arrival| arrival.spot.body(world) == platform.body)
                    {
                        break;
                    }
                }
            }
        }
    }

    /// How hard a jump to a platform that starts at `time` looks, and where to aim it.
    fn chance(
        &mut self,
        place: &Place,
        platform: &Platform,
        time: f64,
    ) -> Option<(f64, f64, Spot)> {
        let (world, scale) = (self.player.world, self.player.scale);
        let solid = world
            .get(platform.collider)
            .filter(|solid| !solid.marks.sensor || solid.marks.ladder)?;
        let (feet, landing_time) = (
            place.spot.at(world, time + 0.1),
            time + 0.8 * scale.jump_time,
        );
        let bounds = solid.shape.bounds().placed(&solid.pose_at(landing_time));
        let inner = (bounds.half() - Vec3::splat(scale.cell)).max(Vec3::ZERO);
        let mut aim = feet.clamp(bounds.centre() - inner, bounds.centre() + inner);
        if !solid.marks.ladder && !solid.marks.climbable {
            aim.y = bounds.max.y;
        }
        self.player.work += 1;
        let (across, rise) = (horizontal(aim - feet).length(), aim.y - feet.y);
        let difficulty = across + 2.0 * rise.max(0.0) + 0.5 * (-rise).max(0.0);
        (across < scale.range && rise < scale.reach).then(|| {
            (
                difficulty,
                time,
                Spot::on(world, Some(platform.collider), aim, landing_time),
            )
        })
    }
}
