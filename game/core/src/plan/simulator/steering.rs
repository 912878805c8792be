//! Input that takes a body to a spot: over the ground, and through the air.

use super::{run::intents_of, Fate, Run, Simulator, Spot, Stance};
use crate::{
    math::{horizontal, yaw_of, Vec3},
    portable::sin_cos,
    rules::{Intent, Mode, Mover, Rules},
    world::{Mobility, NodeId},
};
use std::f64::consts::TAU;

/// A flight, or a walk, that lasts longer than this many seconds is given up.
pub(crate) const LONGEST_MOVE: f64 = 20.0;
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

/// What decides the input of each tick of a flight.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Steer {
    Hold(Intent),
    /// To come down on a spot, with this intent's buttons.
    Home(Spot, Intent),
}

impl Steer {
    pub fn buttons(self) -> Intent {
        let (Self::Hold(intent) | Self::Home(_, intent)) = self;
        intent
    }

    pub fn map(self, change: impl FnOnce(Intent) -> Intent) -> Self {
        match self {
            Self::Hold(intent) => Self::Hold(change(intent)),
            Self::Home(aim, intent) => Self::Home(aim, change(intent)),
        }
    }

    /// With a press of a button, which is then held.
    pub fn pressing(self, button: &'static str) -> Self {
        self.map(|intent| intent.with_button(button, true).with_press(button))
    }
}

/// The horizontal unit vector that an intent's forward is along.
fn forward_of(intent: Intent) -> Vec3 {
    let (sin, cos) = sin_cos(f64::from(intent.camera_yaw).to_radians());
    Vec3::new(-sin, 0.0, -cos)
}

impl Simulator<'_> {
    /// `buttons`, with the stick pushed along `way`. In 3D it is forward with the camera turned, so
    /// that running into a wall also climbs it.
    pub(crate) fn toward(&self, way: Vec3, strength: f32, mut buttons: Intent) -> Intent {
        if self.is_2d() {
            buttons.stick = [strength * way.x.signum() as f32, 0.0].into();
            return buttons;
        }
        buttons.stick = [0.0, strength].into();
        buttons.with_camera_yaw((yaw_of(-way).to_degrees() * 10.0).round() as f32 / 10.0)
    }

    /// The horizontal unit vector that an intent of [`Self::toward`] goes along.
    pub(crate) fn heading_of(&self, intent: Intent) -> Vec3 {
        if self.is_2d() {
            Vec3::X * f64::from(intent.stick.x.signum())
        } else {
            forward_of(intent)
        }
    }

    /// From the feet to a spot, in the body's own frame.
    #[inline]
    pub(crate) fn offset_to(&self, run: &Run, spot: Spot) -> Vec3 {
        self.frame_of(run)
            .offset_to(spot.at(self.world, run.clock.now))
    }

    /// The part of an offset that the stick can make up.
    fn level(&self, offset: Vec3) -> Vec3 {
        Vec3::new(offset.x, 0.0, if self.is_2d() { 0.0 } else { offset.z })
    }

    #[inline]
    pub(crate) fn way_to(&self, run: &Run, aim: Spot) -> Vec3 {
        self.level(self.offset_to(run, aim))
    }

    /// At an offset from the feet, in the body's own frame, and on whatever carries it.
    pub(crate) fn spot_beside(&self, run: &Run, offset: Vec3) -> Spot {
        let point = self.frame_of(run).point_at(offset);
        Spot::on(self.world, run.motion.mode.carrier(), point, run.clock.now)
    }

    /// Level unit vectors, all round.
    pub(crate) fn headings(&self, count: u32) -> impl Iterator<Item = Vec3> + Clone + use<> {
        let count = if self.is_2d() { count.min(2) } else { count };
        (0..count).map(move |index| {
            let (sin, cos) = sin_cos(TAU * f64::from(index) / f64::from(count));
            Vec3::new(cos, 0.0, sin)
        })
    }

    /// Whether a body stands within `margin` of a spot, and not over or under it.
    pub(crate) fn is_at(&self, run: &Run, spot: Spot, margin: f64) -> bool {
        let (across, footing) = (self.way_to(run, spot).length(), self.rules.footing);
        let rise = self.offset_to(run, spot).y.abs();
        let slack = footing.step_height
            + footing.steepest_grade.min(1.2) * (across + 0.5 * self.rules.hull.radius);
        across <= margin && rise <= slack
    }

    /// Whether a body is as near to a spot as a wall or an edge by that may let it come: within its
    /// radius of `within`, and no more than a step over or under it.
    pub(crate) fn is_beside(&self, run: &Run, spot: Spot, within: f64) -> bool {
        let rise = self.offset_to(run, spot).y.abs();
        let Rules { hull, footing, .. } = self.rules;
        self.way_to(run, spot).length() <= within + hull.radius
            && rise <= footing.step_height + within.max(0.5 * hull.radius)
    }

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
            let sides = self.outcome.collisions;
            let is_at_wall = sides.left || sides.right || sides.front || sides.back || sides.above;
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

    pub(crate) fn intent_in_air(&self, run: &Run, steer: Steer) -> Intent {
        let Steer::Home(aim, mut buttons) = steer else {
            return steer.buttons();
        };
        let (motion, mover) = (&run.motion, &self.rules.mover);
        let arc = mover.arc();
        // A platform, and the speed that the body has from another, are allowed for until it lands.
        let frame = self.frame_of(run);
        let aim_in = |seconds| frame.offset_to(aim.at(self.world, run.clock.now + seconds));
        let (rise, drop) = (motion.momentum.y, -aim_in(0.0).y);
        let time_left = ((rise + (rise * rise + 2.0 * arc.gravity * drop).max(0.0).sqrt())
            / arc.gravity.max(0.1))
        .clamp(0.0, 2.0);
        let coasted = motion.momentum * time_left + motion.velocity * mover.coasting_time(false);
        let (way, last) = (self.level(aim_in(time_left) - coasted), run.last_intent());
        buttons.camera_yaw = last.camera_yaw;
        if way.length() < (1.5 * mover.top_speed() * self.dt).max(0.1 * self.scale.cell) {
            buttons.stick = Default::default();
        } else if !self.is_2d() && forward_of(last).dot(way) > 0.999 * way.length() {
            buttons.stick = [0.0, 1.0].into();
        } else {
            buttons = self.toward(way, 1.0, buttons);
        }
        buttons
    }

    /// Steers until the body is at a place. None if it dies first.
    pub(crate) fn fly(&mut self, run: &mut Run, mut steer: Steer) -> Option<Stance> {
        for _ in 0..self.ticks_in(LONGEST_MOVE) {
            if !self.hold(run, self.intent_in_air(run, steer), 1) {
                return None;
            }
            steer = steer.map(Intent::without_presses);
            if let stance @ Some(_) = self.stance_of(&run.motion) {
                return stance;
            }
        }
        None
    }

    /// The ways to be past an edge while a jump still counts, for a `run` from `start` to that edge.
    pub(crate) fn late_take_offs(&mut self, start: &Run, run: &Run, stick: Intent) -> Vec<Run> {
        let late = [
            self.run_past_edge(run, stick),
            self.shed_belt(start, run, stick),
        ];
        late.into_iter().flatten().collect()
    }

    /// Runs on from an edge to the last tick at which a jump still counts.
    pub(crate) fn run_past_edge(&mut self, run: &Run, stick: Intent) -> Option<Run> {
        let (mut run, grace, ticks) = (run.clone(), self.rules.mover.grace(), run.ticks());
        loop {
            let earlier = run.save();
            if !(self.hold(&mut run, stick, 1)
                && run.motion.mode == Mode::Fall
                && run.motion.jump.has_ground(grace))
            {
                run.undo(earlier);
                return (run.ticks() > ticks).then_some(run);
            }
        }
    }

    /// For a `run` from `start` that has come to the end of a belt that runs against it. It steps off and
    /// turns back, so that the belt's own end stops the belt's speed while a jump still counts.
    fn shed_belt(&mut self, start: &Run, run: &Run, stick: Intent) -> Option<Run> {
        let (ahead, grace) = (self.heading_of(stick), self.rules.mover.grace());
        if self.belt_under(run).dot(ahead) >= 0.0 {
            return None;
        }
        let (back, mut early) = (self.toward(-ahead, 1.0, stick), start.clone());
        let coyote = self.ticks_in(grace.coyote);
        let done = intents_of(&run.steps).skip(start.ticks() as usize);
        // The sooner it turns, the sooner it is back. One tick of a weaker stick moves the turn by less.
        for intent in done.chain([stick]) {
            self.hold(&mut early, intent, 1).then_some(())?;
            let is_near = early.ticks() + coyote > run.ticks();
            for strength in [-1.0, -0.5, 0.0, 0.5].into_iter().filter(|_| is_near) {
                let (mut turned, mut next) = (early.clone(), stick);
                next.stick *= strength;
                while turned.ticks() < early.ticks() + 2 * coyote
                    && self.hold(&mut turned, std::mem::replace(&mut next, back), 1)
                    && turned.motion.jump.has_ground(grace)
                {
                    if turned.motion.mode == Mode::Fall && turned.motion.momentum.dot(ahead) >= 0.0
                    {
                        turned.take_off = run.take_off;
                        return Some(turned);
                    }
                }
            }
        }
        None
    }

    /// Walks toward `aim` until a jump would easily get there, or it can go no further.
    pub(crate) fn run_up(&mut self, run: &mut Run, aim: Spot, buttons: Intent) -> WalkEnd {
        let short_by = 0.35 * self.rules.mover.top_speed() * self.scale.jump_time;
        let end = self.walk(
            run,
            Walk {
                buttons,
                short_by,
                ..Walk::to(aim)
            },
        );
        self.mark_take_off(run);
        end
    }

    pub(crate) fn mark_take_off(&self, run: &mut Run) {
        run.take_off = Some((self.spot_of(run), run.ticks()));
    }

    /// Ends a move that has taken a hold. With the stick let go once, it means what it usually does there.
    pub(crate) fn loosen_stick(&mut self, run: &mut Run) -> Option<Stance> {
        let idle = run.idle_intent();
        if self.stance_of(&run.motion) == Some(Stance::OnLadder) && !self.hold(run, idle, 1) {
            return None;
        }
        self.stance_of(&run.motion)
    }
}
