//! Ever harder ways of getting from a place to one spot.

use super::{fans::COST_OF_A_LATE_JUMP, findings::Look, flights::AirTries, scout::Scout};
use crate::{
    math::{horizontal, Vec3},
    plan::simulator::{Run, Spot, Stance, Steer, Walk, WalkEnd},
    rules::{Intent, Mode},
    world::NodeId,
};

/// Where to go, and how to tell that a try has got there.
#[derive(Clone, Copy)]
pub(super) struct Aim<'a> {
    pub spot: Spot,
    /// Only a lowered body fits there.
    pub is_low: bool,
    /// It is to be passed through, and has no ground.
    pub is_in_air: bool,
    pub is_reached: &'a dyn Fn(&Scout) -> bool,
}

impl Scout<'_, '_> {
    /// Whether any try gets there.
    pub(super) fn try_for(&mut self, start: &Run, aim: Aim) -> bool {
        self.landings.clear();
        let offset = self.simulator.offset_to(start, aim.spot);
        let is_standing = self.simulator.is_standing(start);
        if is_standing
            && (self.try_on_foot(start, aim, offset) || self.try_through_gap(start, aim, offset))
        {
            return true;
        }
        self.try_jumps(start, aim, Intent::default(), 0)
            || is_standing && self.try_with_care(start, aim, offset)
            || self.look == Look::Feat && self.try_feats(start, aim)
    }

    fn tries_toward(&self, start: &Run, aim: Aim) -> AirTries {
        let drop = -self.simulator.offset_to(start, aim.spot).y;
        let mut tries = AirTries::default();
        tries.may_duck = aim.is_low;
        // What goes through a sensor is followed to its end, to learn whether it lives.
        tries.deepest =
            (!aim.is_in_air).then(|| drop.max(0.0) + 2.0 * self.simulator.rules.hull.height);
        tries
    }

    fn is_reached_by(&mut self, aim: Aim, mut tries: AirTries) -> bool {
        self.fly_all(&mut tries, aim.is_reached);
        (aim.is_reached)(self)
    }

    /// Walks there, and drops off whatever edge is on the way.
    fn try_on_foot(&mut self, start: &Run, aim: Aim, offset: Vec3) -> bool {
        let grade = self.simulator.rules.footing.steepest_grade;
        if offset.y
            > self.least_rise() + f64::from(aim.is_low) * grade * horizontal(offset).length()
        {
            return false;
        }
        let duck = self.repertoire.duck.filter(|_| aim.is_low);
        let buttons = duck.map_or(Intent::default(), |duck| {
            Intent::default().with_button(duck, true)
        });
        let (mut run, mut tries) = (start.clone(), self.tries_toward(start, aim));
        match self.simulator.walk(
            &mut run,
            Walk {
                buttons,
                ..Walk::to(aim.spot)
            },
        ) {
            WalkEnd::Brink(stick) if offset.y < -self.least_rise() => {
                self.simulator.mark_take_off(&mut run);
                if self.simulator.hold(&mut run, stick, 1) {
                    tries.add(run, Steer::Home(aim.spot, buttons), 0);
                }
            }
            _ if run.ticks() > 0 => self.note_landing(run),
            _ => {}
        }
        self.is_reached_by(aim, tries)
    }

    /// Lines up with a door that is only just wide enough, and walks through.
    fn try_through_gap(&mut self, start: &Run, aim: Aim, offset: Vec3) -> bool {
        let (cell, hull, tilt) = (
            self.simulator.scale.cell,
            self.simulator.rules.hull,
            start.motion.tilt,
        );
        if hull.is_2d
            || aim.is_in_air
            || offset.y.abs() > self.least_rise()
            || offset.length() > 2.5 * cell
        {
            return false;
        }
        let gap = self.middle_of_hole(start, aim.spot);
        let over = tilt.to_own(gap.at(self.simulator.world, start.clock.now))
            + Vec3::Y * (0.2 * hull.radius);
        let mut ways: Vec<_> = self
            .simulator
            .headings(32)
            .filter(|way| way.dot(offset) < 0.0)
            .collect();
        ways.sort_by(|a, b| a.dot(offset).total_cmp(&b.dot(offset)));
        let clear = self.simulator.ask(tilt, start.clock, |motor| {
            ways.into_iter()
                .find(|way| motor.cast(hull, over, *way, 1.5 * cell).is_none())
        });
        let Some(way) = clear else {
            return false;
        };
        let (mut run, to_gap) = (start.clone(), self.simulator.offset_to(start, gap));
        let before = self
            .simulator
            .spot_beside(start, to_gap + way * (1.5 * cell));
        if self.simulator.stop_at(&mut run, before, 0.01)
            && self.simulator.walk(&mut run, Walk::to(gap)) == WalkEnd::Arrived
        {
            self.note_landing(run);
        }
        (aim.is_reached)(self)
    }

    /// A run-up with some buttons, and the brink that ended it if one did.
    fn run_up(&mut self, start: &Run, aim: Aim, buttons: Intent) -> (Run, Option<Intent>) {
        let mut run = start.clone();
        if !self.simulator.is_standing(start) {
            self.simulator.mark_take_off(&mut run);
        } else if let WalkEnd::Brink(stick) = self.simulator.run_up(&mut run, aim.spot, buttons) {
            return (run, Some(stick));
        }
        (run, None)
    }

    fn try_jumps(&mut self, start: &Run, aim: Aim, buttons: Intent, changes: u8) -> bool {
        let ((run, _), mut tries) = (
            self.run_up(start, aim, buttons),
            self.tries_toward(start, aim),
        );
        let is_thrown = self.simulator.stance_of(&start.motion) == Some(Stance::Bouncing);
        let leap = |steer: Steer| {
            if is_thrown {
                steer
            } else {
                steer.pressing("jump")
            }
        };
        if aim.is_in_air {
            let onward =
                self.simulator
                    .toward(self.simulator.way_to(start, aim.spot), 1.0, buttons);
            tries.add(run.clone(), leap(Steer::Hold(onward)), changes);
        }
        tries.add(run, leap(Steer::Home(aim.spot, buttons)), changes);
        self.is_reached_by(aim, tries)
    }

    /// Rises clear of what overhangs before it goes across, or eases into a hole that is only just wide enough.
    fn try_with_care(&mut self, start: &Run, aim: Aim, offset: Vec3) -> bool {
        let (hull, mut tries) = (self.simulator.rules.hull, self.tries_toward(start, aim));
        let is_near = horizontal(offset).length() < 3.5 * self.simulator.scale.cell;
        if is_near && offset.y > 0.5 * hull.height {
            if let Some(risen) = self.rise(start, offset.y - 0.5 * hull.height) {
                tries.add(
                    risen,
                    Steer::Home(aim.spot, Intent::default().with_jump(true)),
                    0,
                );
            }
        } else if is_near && offset.y < -self.least_rise() {
            let (mut run, middle) = (start.clone(), self.middle_of_hole(start, aim.spot));
            self.simulator.stop_at(&mut run, middle, 0.002);
            let idle = run.idle_intent();
            if run.motion.mode.is_airborne() {
                tries.add(run, Steer::Hold(idle), 0);
            }
        }
        self.is_reached_by(aim, tries)
    }

    /// The same spot, moved to half way between walls that are close on both sides.
    fn middle_of_hole(&mut self, run: &Run, spot: Spot) -> Spot {
        let (tilt, hull) = (run.motion.tilt, self.simulator.rules.hull);
        let mut feet = tilt.to_own(spot.at(self.simulator.world, run.clock.now));
        self.simulator.ask(tilt, run.clock, |motor| {
            for axis in [Vec3::X, Vec3::Z]
                .into_iter()
                .take(if hull.is_2d { 1 } else { 2 })
            {
                let over = feet + Vec3::Y * (0.2 * hull.radius);
                let [ahead, behind] =
                    [axis, -axis].map(|way| motor.cast(hull, over, way, hull.radius));
                feet += ahead.zip(behind).map_or(Vec3::ZERO, |(ahead, behind)| {
                    axis * (0.5 * (ahead.distance - behind.distance))
                });
            }
        });
        Spot::on(
            self.simulator.world,
            Some(spot.platform),
            tilt.to_world(feet),
            run.clock.now,
        )
    }

    /// The same aim, but straight out over the edge on the way, which is the shortest way across a gap.
    fn square_to_edge<'a>(&mut self, start: &Run, aim: Aim<'a>) -> Option<Aim<'a>> {
        let (run, brink) = self.run_up(start, aim, Intent::default());
        let Mode::Ground(ground) = brink.map(|_| run.motion.mode)? else {
            return None;
        };
        let (outward, offset) = (
            horizontal(ground.normal).try_normalize()?,
            self.simulator.offset_to(start, aim.spot),
        );
        let way = (outward * horizontal(offset).length()).with_y(offset.y);
        let spot = Spot::fixed(self.simulator.frame_of(start).point_at(way));
        let is_turned =
            (0.8..0.9995).contains(&outward.dot(horizontal(offset).normalize_or_zero()));
        (is_turned && aim.spot.platform == spot.platform).then_some(Aim { spot, ..aim })
    }

    /// Steps back to make room for a run-up, unless that would miss a platform.
    fn back_up(&mut self, start: &Run, aim: Aim) -> Run {
        let mut run = start.clone();
        let is_timed = [aim.spot, self.origin.spot]
            .iter()
            .any(|spot| spot.platform != NodeId::NONE);
        if self.simulator.is_standing(start) && !is_timed {
            let (coasting, scale) = (self.simulator.coasting(start).0, self.simulator.scale);
            let length = 1.5 * scale.cell
                + (2.0 * coasting * self.simulator.rules.mover.top_speed()).min(scale.range);
            let back = self.simulator.way_to(start, aim.spot).normalize_or_zero() * -length;
            let mut scouted = start.clone();
            self.simulator.walk(
                &mut scouted,
                Walk::to(self.simulator.spot_beside(start, back)),
            );
            if !self
                .simulator
                .stop_at(&mut run, self.simulator.spot_of(&scouted), 0.2 * scale.cell)
            {
                return start.clone();
            }
        }
        run
    }

    /// Takes off before it comes to a hurdle or a hazard, so as to have risen by then.
    fn try_early_jump(&mut self, start: &Run, aim: Aim) -> bool {
        let (stopped, _) = self.run_up(start, aim, Intent::default());
        let short_by =
            self.simulator.way_to(&stopped, aim.spot).length() + 0.7 * self.simulator.scale.cell;
        let (mut run, mut tries) = (start.clone(), self.tries_toward(start, aim));
        self.simulator.walk(
            &mut run,
            Walk {
                short_by,
                ..Walk::to(aim.spot)
            },
        );
        self.simulator.mark_take_off(&mut run);
        tries.add(
            run,
            Steer::Home(aim.spot, Intent::default()).pressing("jump"),
            0,
        );
        self.is_reached_by(aim, tries)
    }

    /// With a longer run-up and each button in it, with each move in the air, and at the last moment.
    fn try_feats(&mut self, start: &Run, aim: Aim) -> bool {
        let (repertoire, plain) = (self.repertoire, Intent::default());
        let start = &self.back_up(start, aim);
        if self.simulator.is_standing(start)
            && (self.try_early_jump(start, aim) || self.try_jumps(start, aim, plain, 0))
        {
            return true;
        }
        let ducks = repertoire.duck.iter().filter(|_| aim.is_low);
        let boosts = repertoire
            .boosts
            .iter()
            .map(|button| plain.with_button(button, true));
        let mut held = boosts
            .clone()
            .chain(ducks.map(|button| plain.with_button(button, true)));
        if held.any(|buttons| self.try_jumps(start, aim, buttons, 0)) {
            return true;
        }
        let changes = u8::from(repertoire.has_air_moves || aim.is_low);
        let all_buttons = std::iter::once(plain).chain(boosts);
        if changes > 0
            && all_buttons
                .clone()
                .any(|buttons| self.try_jumps(start, aim, buttons, changes))
        {
            return true;
        }
        let aims = self.square_to_edge(start, aim).into_iter().chain([aim]);
        let mut last_resorts =
            aims.flat_map(|aim| all_buttons.clone().map(move |buttons| (aim, buttons)));
        last_resorts.any(|(aim, buttons)| {
            let ((run, brink), mut tries) = (
                self.run_up(start, aim, buttons),
                self.tries_toward(start, aim),
            );
            let (home, penalty) = (Steer::Home(aim.spot, buttons), COST_OF_A_LATE_JUMP);
            for late in brink.map_or(Vec::new(), |stick| {
                self.simulator.late_take_offs(start, &run, stick)
            }) {
                tries.add(Run { penalty, ..late }, home.pressing("jump"), changes);
            }
            if changes > 0 && buttons == plain {
                let onward =
                    self.simulator
                        .toward(self.simulator.way_to(&run, aim.spot), 1.0, plain);
                self.add_actions(&run, onward, &mut tries);
            }
            self.is_reached_by(aim, tries)
        })
    }
}
