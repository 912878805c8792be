//! The legs that keep a body alive while it is not getting anywhere: waiting, falling, and getting down.

use crate::{
    math::{horizontal, Vec3},
    plan::simulator::{Fate, Run, Simulator, Spot, Steer, Walk, WalkEnd},
    rules::{Intent, Mode, Motion},
    tolerance::NEAR,
    world::Mobility,
};

/// The seconds between tries at what must be waited for.
const PAUSE: f64 = 0.1;
/// A place to wait at must be safe for this many seconds: time enough to get out of the way.
const FORESIGHT: f64 = 0.7;

impl Simulator<'_> {
    /// A short wait, at a spot if one is given. It steps aside from what would hit it there.
    pub(super) fn waiting_leg(&mut self, start: &Run, at: Option<Spot>, camera_yaw: f32) -> Run {
        if self.is_conveyed(&start.motion) {
            return self.belt_leg(start, at);
        }
        if at.is_none() && self.is_on_plain_ground(&start.motion) && self.is_safe(start) {
            let mut run = start.clone();
            self.hold(
                &mut run,
                Intent::default().with_camera_yaw(camera_yaw),
                self.ticks_in(PAUSE),
            );
            return run;
        }
        let (idle, here) = (
            Intent::default().with_camera_yaw(camera_yaw),
            self.spot_of(start),
        );
        let aside = self
            .headings(8)
            .flat_map(|way| [1.5, 3.0].map(|cells| way * (cells * self.scale.cell)));
        let aside: Vec<_> = aside
            .map(|offset| self.spot_beside(start, offset))
            .collect();
        let spots = at.into_iter().chain([here]).chain(aside);
        for spot in spots.filter(|_| start.motion.mode.is_grounded()) {
            let mut run = start.clone();
            let short_by = self.scale.cell;
            if self.walk(
                &mut run,
                Walk {
                    short_by,
                    ..Walk::to(spot)
                },
            ) == WalkEnd::Arrived
                && self.stop_at(&mut run, spot, 0.02)
            {
                let ticks = self.ticks_in(PAUSE).saturating_sub(run.ticks());
                if self.hold(&mut run, idle, ticks) && self.is_safe(&run) {
                    return run;
                }
            }
        }
        let mut run = start.clone();
        if start.motion.mode.is_grounded() && !self.is_safe(start) {
            let mut hop = start.clone();
            if self
                .fly(&mut hop, Steer::Home(here, idle).pressing("jump"))
                .is_some()
            {
                return hop;
            }
        }
        self.hold(&mut run, idle, self.ticks_in(PAUSE));
        run
    }

    /// A moment of running against a conveyor, at a spot or else where the body is.
    pub(super) fn belt_leg(&mut self, start: &Run, at: Option<Spot>) -> Run {
        let (mut run, spot) = (start.clone(), at.unwrap_or_else(|| self.spot_of(start)));
        for _ in 0..self.ticks_in(PAUSE) {
            let velocity = self.way_to(&run, spot) / (3.0 * (PAUSE + self.coasting(&run).0));
            let intent = self.stick_for(&run, velocity, run.idle_intent());
            self.hold(&mut run, intent, 1);
        }
        run
    }

    fn is_safe(&mut self, run: &Run) -> bool {
        let (mut idle, spot) = (run.afresh(), self.spot_of(run));
        let is_on_belt = run
            .motion
            .mode
            .carrier()
            .is_some_and(|ground| self.world.surface_of(ground).is_some());
        // A belt is held against at the next leg.
        let ticks = self.ticks_in(if is_on_belt { PAUSE } else { FORESIGHT });
        self.hold(&mut idle, Intent::default(), ticks)
            && idle.motion.mode.is_grounded()
            && (is_on_belt || self.is_at(&idle, spot, 0.3 * self.scale.cell))
    }

    /// Whether it is too late to steer clear of a hazard.
    pub(super) fn is_doomed(&mut self, run: &Run) -> bool {
        self.headings(8).all(|way| {
            let mut swerve = run.afresh();
            let stick = self.toward(way, 1.0, Intent::default());
            (0..self.ticks_in(PAUSE)).any(|_| self.tick(&mut swerve, stick) == Fate::Dead)
        })
    }

    /// Whether a body that did nothing would be carried off by a conveyor.
    pub(super) fn is_conveyed(&self, motion: &Motion) -> bool {
        let ground = motion.mode.carrier().filter(|_| motion.mode.is_grounded());
        ground
            .and_then(|ground| self.world.surface_of(ground))
            .is_some_and(|(surface, _)| surface.conveyor != Vec3::ZERO)
    }

    /// Makes for `landing`, or else for any ground, or at worst for a character's head. `last` is the input that the body has had.
    pub(super) fn falling_leg(&mut self, start: &Run, landing: Option<Spot>, last: Intent) -> Run {
        let buttons = Intent::default()
            .with_jump(last.jump_held)
            .with_camera_yaw(last.camera_yaw);
        let all_round: Vec<_> = self
            .headings(8)
            .map(|way| Steer::Hold(self.toward(way, 1.0, buttons)))
            .collect();
        let tries = landing
            .map(|spot| Steer::Home(spot, buttons))
            .into_iter()
            .chain([Steer::Hold(buttons)])
            .chain(all_round)
            .chain([Steer::Home(self.spot_of(start), buttons)]);
        let (mut run, mut on_a_head) = (start.clone(), None);
        // A jump may still count, just past an edge.
        for steer in tries
            .clone()
            .chain(tries.map(|steer| steer.pressing("jump")))
        {
            run = start.clone();
            match self.fly(&mut run, steer) {
                Some(_) if !self.is_on_character(&run.motion) => return run,
                Some(_) => _ = on_a_head.get_or_insert_with(|| run.clone()),
                None => {}
            }
        }
        on_a_head.unwrap_or(run)
    }

    pub(super) fn is_on_character(&self, motion: &Motion) -> bool {
        let ground = motion
            .mode
            .carrier()
            .and_then(|ground| self.world.get(ground));
        ground.is_some_and(|solid| solid.is_character())
    }

    /// Whether a body stands on a crate or a character.
    pub(super) fn is_on_loose_body(&self, motion: &Motion) -> bool {
        let ground = motion
            .mode
            .carrier()
            .and_then(|ground| self.world.get(ground));
        ground.is_some_and(|solid| {
            matches!(
                solid.mobility,
                Mobility::Dynamic { .. } | Mobility::Character { .. }
            )
        })
    }

    /// Plans with other characters where they are now. Most plans are made without them.
    pub(super) fn among_characters<T>(&mut self, plan: impl FnOnce(&mut Self) -> T) -> T {
        let hid = std::mem::replace(&mut self.scratch.hides_characters, false);
        let planned = plan(self);
        self.scratch.hides_characters = hid;
        planned
    }

    /// A moment of whichever input keeps a body nearest to a point, in a move that lets it drift.
    pub(super) fn treading_leg(&mut self, start: &Run, point: Vec3) -> Option<Run> {
        let stance = self.stance_of(&start.motion);
        let buttons = self
            .rules
            .moves
            .info(start.motion.moves.active?.id)?
            .buttons;
        let way = horizontal(self.frame_of(start).offset_to(point));
        let strength = (way.length() / self.scale.cell).min(1.0) as f32;
        let idle = self.toward(
            way,
            if strength > 0.2 { strength } else { 0.0 },
            Intent::default(),
        );
        let held = buttons
            .iter()
            .map(|button| idle.with_button(button.name, true));
        let tries = [Intent::default(), idle]
            .into_iter()
            .chain(held)
            .filter_map(|intent| {
                let mut run = start.clone();
                let stays = self.hold(&mut run, intent, self.ticks_in(PAUSE))
                    && self.stance_of(&run.motion) == stance;
                let drift = run.motion.tilt.to_world(run.motion.velocity) * (2.0 * PAUSE);
                stays.then(|| ((run.feet() + drift).distance(point), run))
            });
        tries.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, run)| run)
    }

    /// The input that leaves a sliding crate toward a point, if there is safe ground that way. No leg
    /// can be planned for that: in a simulation the crate carries the body, and yet stays where it is.
    pub(super) fn stick_off_sliding_body(&mut self, start: &Run, toward: Vec3) -> Option<Intent> {
        let carrier = self.world.get(start.motion.mode.carrier()?)?;
        let Mobility::Dynamic { velocity, .. } = carrier.mobility else {
            return None;
        };
        let way = horizontal(self.frame_of(start).offset_to(toward));
        if velocity.length() < self.scale.cell || way.length() < self.scale.cell {
            return None;
        }
        let (hull, beside) = (self.rules.hull, way.normalize() * (2.0 * self.scale.cell));
        let ground = self.surface_under(start, hull.centre(beside), 2.0 * hull.height)?;
        let mut there = start.afresh();
        there.motion.feet = ground.point + start.motion.tilt.up() * NEAR;
        there.motion.mode = Mode::Fall;
        let is_safe = self.hold(&mut there, Intent::default(), self.ticks_in(0.2));
        (is_safe && self.is_standing(&there)).then(|| self.toward(way, 1.0, Intent::default()))
    }

    /// Gets off a crate or a character, which no map has: `toward` a point, or else any way that is safe.
    pub(super) fn dismounting_leg(&mut self, start: &Run, toward: Vec3) -> Option<Run> {
        let way = horizontal(self.frame_of(start).offset_to(toward));
        let is_sent_here = !self.is_on_character(&start.motion) && way.length() < self.scale.cell;
        if !start.motion.mode.is_grounded() || !self.is_on_loose_body(&start.motion) || is_sent_here
        {
            return None;
        }
        let mut ways = std::iter::once(way).chain(self.headings(8));
        let walk = ways.find_map(|way| {
            let (mut run, stick) = (start.clone(), self.toward(way, 1.0, Intent::default()));
            for _ in 0..self.ticks_in(3.0) {
                self.hold(&mut run, stick, 1).then_some(())?;
                if run.motion.mode.is_grounded() && !self.is_on_loose_body(&run.motion) {
                    return self.can_stop(&run).then_some(run);
                }
            }
            None
        });
        // On a small island, a walk would carry it too far.
        walk.or_else(|| {
            let (ways, cell) = (self.headings(8), self.scale.cell);
            let mut offsets = [1.0, 2.0, 3.0]
                .into_iter()
                .flat_map(|cells| ways.clone().map(move |way| way * (cells * cell)));
            offsets.find_map(|offset| {
                let hop = self.hop(start.clone(), self.spot_beside(start, offset));
                hop.filter(|run| !self.is_on_loose_body(&run.motion))
            })
        })
    }
}
