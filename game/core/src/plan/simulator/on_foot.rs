//! Input that takes a body to a spot over the ground, and stops it there.

use super::{aiming::LONGEST_MOVE, Fate, Run, Simulator, Spot, Stance};
use crate::{
    math::{horizontal, Vec3},
    rules::{Intent, Mover},
    world::{Mobility, NodeId},
};

/// A heading is kept while the cosine of its error is over this.
const ON_COURSE: f64 = 0.9997;
/// A walk that makes less than this share of its speed against a wall is stopped by it.
const CRAWL: f64 = 0.12;
/// A walk that must be clear may brush a wall for this many seconds.
const BRUSH: f64 = 0.1;

/// On ice, it makes up an error of speed in this many seconds, and plans to brake with this share of a full stick.
const ICE_RESPONSE: f64 = 0.15;
const ICE_BRAKING: f64 = 0.8;

/// A walk to a spot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk {
    pub aim: Spot,
    /// Its buttons are held.
    pub buttons: Intent,
    /// It ends this far short, in metres.
    pub short_by: f64,
    /// It does not slide along walls.
    pub is_clear: bool,
}

impl Walk {
    pub fn to(aim: Spot) -> Self {
        Self {
            aim,
            buttons: Intent::default(),
            short_by: 0.0,
            is_clear: false,
        }
    }
}

/// How a walk ended. Its run is left standing, before any tick that took it off the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WalkEnd {
    Arrived,
    /// By a character or a loose body, if one is given.
    Blocked(Option<NodeId>),
    /// One more tick of this input ends its standing: at an edge, a hazard, a hold or a spring.
    Brink(Intent),
}

impl Simulator<'_> {
    /// The seconds for which the body coasts on the ground that it stands on, and whether that is ice.
    pub(crate) fn coasting(&self, run: &Run) -> (f64, bool) {
        let ground = run
            .motion
            .mode
            .carrier()
            .and_then(|collider| self.world.surface_of(collider));
        let slip_time = ground.map_or(0.0, |(surface, _)| surface.slip_time);
        (
            self.rules.mover.coasting_time(true) + slip_time,
            slip_time > 0.0,
        )
    }

    /// Whether a body on ground that grips goes where its stick points, and only its speed lags.
    pub(crate) fn turns_at_once(&self) -> bool {
        matches!(self.rules.mover, Mover::ThirdPerson(rules) if rules.inertia.is_none())
    }

    pub(crate) fn walk(&mut self, run: &mut Run, walk: Walk) -> WalkEnd {
        let full_step = self.rules.mover.top_speed() * self.pace * self.dt;
        let mut way = self.way_to(run, walk.aim);
        let (mut heading, mut intent, mut moved) = (Vec3::ZERO, walk.buttons, Vec3::ZERO);
        let (mut nearest, mut stalled, mut crawled, mut brushed) = (f64::MAX, 0.0, 0.0, 0.0);
        let mut has_turned_back = false;
        for _ in 0..self.ticks_in(LONGEST_MOVE) {
            let distance = way.length();
            if distance <= (walk.short_by + 0.6 * moved.length()).max(0.05 * self.scale.cell) {
                return WalkEnd::Arrived;
            }
            // Ice and belts take it sideways, which it steers against.
            let (coasting, _) = self.coasting(run);
            let drift = moved.reject_from_normalized(way / distance) * (coasting / self.dt);
            let wanted = (way - drift.clamp_length_max(distance)).normalize_or(heading);
            if wanted.dot(heading) < ON_COURSE {
                (heading, intent) = (wanted, self.toward(wanted, self.pace as f32, walk.buttons));
            }
            let earlier = run.save();
            let fate = self.tick(run, intent);
            if fate != Fate::Alive || self.stance_of(&run.motion) != Some(Stance::Standing) {
                run.undo(earlier);
                return match fate {
                    Fate::Unknown => WalkEnd::Blocked(self.loose_blocker(run)),
                    _ => WalkEnd::Brink(intent),
                };
            }
            let next = self.way_to(run, walk.aim);
            // Steering against what turns it aside has set it swinging, so it gets no further.
            let turns_back = moved.dot(way - next) < 0.0;
            if std::mem::replace(&mut has_turned_back, turns_back) && turns_back {
                run.undo(earlier);
                break;
            }
            (moved, way) = (way - next, next);
            let is_at_wall = self.is_at_wall() || self.outcome.collisions.above;
            let is_crawling = is_at_wall && distance - way.length() < CRAWL * full_step;
            crawled = if is_crawling { crawled + self.dt } else { 0.0 };
            brushed += f64::from(is_at_wall && walk.is_clear) * self.dt;
            stalled += self.dt;
            if way.length() < nearest - CRAWL * self.scale.cell {
                (nearest, stalled) = (way.length(), 0.0);
            }
            if crawled > 0.02 + coasting || brushed > BRUSH || stalled > 0.5 + 3.0 * coasting {
                break;
            }
        }
        WalkEnd::Blocked(self.loose_blocker(run))
    }

    /// A character or a loose body that was in the way in the last tick.
    fn loose_blocker(&self, run: &Run) -> Option<NodeId> {
        let walls = self.outcome.touches.iter().filter(|touch| {
            !self
                .rules
                .footing
                .is_walkable(run.motion.tilt.to_own(touch.normal))
        });
        walls.map(|touch| touch.collider).find(|collider| {
            self.world.get(*collider).is_some_and(|solid| {
                !matches!(solid.mobility, Mobility::Fixed | Mobility::OnPath(_))
            })
        })
    }

    /// The velocity of the conveyor that a body stands on, in its own frame.
    pub(crate) fn belt_under(&self, run: &Run) -> Vec3 {
        let ground = run
            .motion
            .mode
            .carrier()
            .filter(|_| run.motion.mode.is_grounded());
        ground
            .and_then(|ground| self.world.surface_of(ground))
            .map_or(Vec3::ZERO, |(surface, solid)| {
                let belt = solid.pose_at(run.clock.now).rotation * surface.conveyor;
                horizontal(run.motion.tilt.to_own(belt))
            })
    }

    /// The input that gives a standing body a level velocity, or the nearest to it.
    pub(crate) fn stick_for(&self, run: &Run, velocity: Vec3, idle: Intent) -> Intent {
        let own = velocity - self.belt_under(run);
        let strength = (own.length() / self.rules.mover.top_speed()).min(1.0);
        if own == Vec3::ZERO {
            return idle;
        }
        self.toward(own, strength as f32, Intent::default())
    }

    /// The velocity to ask for on ice, so as to stop at the end of `way`. It brakes against its slide.
    fn steered_on_ice(&self, way: Vec3, velocity: Vec3, coasting: f64) -> Vec3 {
        let response = ICE_RESPONSE.max(2.0 * self.dt);
        let (toward, distance) = (way - velocity * response).normalize_and_length();
        let braking = ICE_BRAKING * self.rules.mover.top_speed() / coasting;
        let speed = (2.0 * braking * distance)
            .sqrt()
            .min(0.5 * distance / response);
        let toward = if distance > 0.0 { toward } else { Vec3::ZERO };
        velocity + (toward * speed - velocity) * (coasting / response).max(1.0)
    }

    /// The input that stops a standing body soonest. It is none, except on ice.
    pub(crate) fn braking_intent(&self, run: &Run) -> Intent {
        let ((coasting, is_on_ice), velocity) =
            (self.coasting(run), horizontal(run.motion.velocity));
        let wanted = self.steered_on_ice(
            velocity * ICE_RESPONSE.max(2.0 * self.dt),
            velocity,
            coasting,
        );
        self.stick_for(run, wanted * f64::from(is_on_ice), Intent::default())
    }

    /// Comes to rest within `margin` of a spot, easing the stick. False if it cannot.
    pub(crate) fn stop_at(&mut self, run: &mut Run, aim: Spot, margin: f64) -> bool {
        let speed = self.rules.mover.top_speed();
        let mut way = self.way_to(run, aim);
        let carried = |time| aim.at(self.world, time);
        let carry = run
            .motion
            .tilt
            .to_own(carried(run.clock.now) - carried(run.clock.before));
        let mut velocity = horizontal(run.motion.velocity - carry / self.dt);
        let mut has_turned = false;
        let most_time = 1.0 + 8.0 * self.coasting(run).0 + 3.0 * way.length() / speed;
        for _ in 0..self.ticks_in(most_time.min(LONGEST_MOVE)) {
            let (coasting, is_on_ice) = self.coasting(run);
            if way.length() <= margin && velocity.length() * coasting.max(self.dt) <= margin {
                return true;
            }
            let left = way - velocity * coasting;
            // In 3D only the stick's length is smoothed: turning it round would turn the body round.
            let mut must_coast = !self.is_2d() && left.dot(way) <= 0.0;
            // Each such turn keeps its speed, so a second would set it swinging.
            if self.turns_at_once()
                && velocity.dot(way) < 0.0
                && velocity.length() * coasting > margin
            {
                must_coast |= std::mem::replace(&mut has_turned, true);
            }
            // A wall takes a body's speed but not its effort, with which a turn would shoot it past.
            let pent_up = (run.motion.run.value * speed - velocity.length()) * coasting;
            must_coast |= self.turns_at_once() && pent_up > way.length() + margin;
            let easing = (0.7 * coasting).clamp(2.0 * self.dt, 0.25);
            let strength = left.length() / (speed * easing);
            let intent = if is_on_ice {
                self.stick_for(
                    run,
                    self.steered_on_ice(way, velocity, coasting),
                    run.idle_intent(),
                )
            } else if self.belt_under(run) != Vec3::ZERO {
                self.stick_for(run, left / (4.0 * easing), run.idle_intent())
            } else if must_coast || strength < 1e-3 {
                run.idle_intent()
            } else {
                self.toward(
                    if self.is_2d() { left } else { way },
                    strength.min(self.pace) as f32,
                    Intent::default(),
                )
            };
            if !self.hold(run, intent, 1) || self.stance_of(&run.motion) != Some(Stance::Standing) {
                return false;
            }
            let next = self.way_to(run, aim);
            (velocity, way) = ((way - next) / self.dt, next);
        }
        // A belt lets nothing rest.
        way.length() <= margin.max(0.3 * self.scale.cell)
    }
}
