//! What is tried in the air. A flight branches where a player might change the input.

use super::{findings::Look, scout::Scout};
use crate::{
    math::{horizontal, Vec3},
    plan::simulator::{Fate, Run, Spot, Steer, LONGEST_MOVE},
    rules::{Buttons, Event, Intent, Mode},
    tolerance::NEAR,
};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use std::collections::VecDeque;

/// Ground this far under a flight, in metres, is still dropped to.
const DEEPEST_DROP: f64 = 60.0;
/// What is held against each change of input in the air, in seconds.
const COST_OF_A_CHANGE: f64 = 1.0;
/// A body that has not moved for this many seconds is adrift.
const STUCK: f64 = 0.5;

pub(super) struct AirTry {
    pub run: Run,
    pub steer: Steer,
    /// How often its input may still be changed.
    pub changes: u8,
    /// It is dropped unless its first tick is a jump or starts a move.
    pub must_start_move: bool,
}

/// Flights that wait to be played, from one origin.
#[derive(Default)]
pub(super) struct AirTries {
    waiting: VecDeque<AirTry>,
    seen: FxHashSet<AirKey>,
    /// Over the origin.
    highest_kick: f64,
    /// One that falls this far under the origin is given up.
    pub deepest: Option<f64>,
    /// They branch at walls, and down to whatever they pass over.
    pub may_kick: bool,
    /// They lower the body at each choice.
    pub may_duck: bool,
}

/// Flights that branch with the same key branch only once.
#[derive(PartialEq, Eq, Hash)]
struct AirKey {
    cell: [i32; 3],
    rise: i32,
    heading: [i32; 2],
    held: Buttons,
    changes: u8,
    occasion: Occasion,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Occasion {
    /// The top of a rise, the height of the take-off, the end of a move, or just a while later.
    Choice,
    Wall,
    Ladder,
}

/// What a flight was like before a tick.
#[derive(Clone, Copy)]
struct Before {
    rise: f64,
    is_rising: bool,
    is_in_move: bool,
    /// For how many ticks in a row it has touched a wall.
    ticks_at_wall: u32,
    sensors: usize,
}

impl AirTries {
    pub fn add(&mut self, run: Run, steer: Steer, changes: u8) {
        self.waiting.push_back(AirTry {
            run,
            steer,
            changes,
            must_start_move: false,
        });
    }

    /// The same, for input that is only of use if it starts a move.
    pub fn add_move(&mut self, run: Run, steer: Steer, changes: u8) {
        self.waiting.push_back(AirTry {
            run,
            steer,
            changes,
            must_start_move: true,
        });
    }
}

impl Scout<'_, '_> {
    /// How often a flight's input is changed, where it is at all.
    pub(super) fn usual_changes(&self) -> u8 {
        1 + u8::from(self.look == Look::Close)
    }

    /// Plays one flight to its end, with no branch.
    pub(super) fn fly_once(&mut self, run: Run, steer: Steer) {
        let flight = AirTry {
            run,
            steer,
            changes: 0,
            must_start_move: false,
        };
        self.fly(flight, &mut AirTries::default());
    }

    /// Plays the flights that wait and their branches, the simplest first, until `is_enough`.
    pub(super) fn fly_all(&mut self, tries: &mut AirTries, is_enough: impl Fn(&Self) -> bool) {
        while let Some(flight) = tries.waiting.pop_front() {
            if !self.is_spent() && !is_enough(self) {
                self.fly(flight, tries);
            }
        }
    }

    fn fly(&mut self, flight: AirTry, tries: &mut AirTries) {
        let AirTry {
            mut run,
            mut steer,
            changes,
            must_start_move,
        } = flight;
        let (cell, patience) = (self.simulator.scale.cell, self.simulator.ticks_in(STUCK));
        let mut drops = SmallVec::<[(f64, Run, Steer); 2]>::new();
        let (mut looked_from, mut still, mut ground) = (run.feet(), (run.feet(), 0), 0.0);
        let mut before = self.before(&run, 0);
        before.ticks_at_wall = 2;
        let last_tick = self.simulator.ticks_in(LONGEST_MOVE);
        for tick in 1..=last_tick {
            let intent = self.simulator.intent_in_air(&run, steer);
            let fate = self.simulator.tick(&mut run, intent);
            steer = steer.map(Intent::without_presses);
            let is_start =
                |event: &Event| matches!(event, Event::Jumped | Event::MoveStarted { .. });
            if tick == 1 && must_start_move && !self.simulator.outcome.events.iter().any(is_start) {
                return;
            }
            let now = self.before(&run, before.ticks_at_wall);
            if fate != Fate::Alive || tries.deepest.is_some_and(|deepest| now.rise < -deepest) {
                self.note_loss(&run, fate == Fate::Dead);
                break;
            }
            if now.is_in_move || still.0.distance_squared(run.feet()) > NEAR * NEAR {
                still = (run.feet(), tick);
            }
            let is_stuck = tick - still.1 > patience;
            if self.simulator.stance_of(&run.motion).is_some() || is_stuck || tick == last_tick {
                // It has come down on the last of those by itself.
                let is_here =
                    |(height, ..): &(f64, _, _)| (height - now.rise).abs() < self.least_rise();
                drops.truncate(drops.len() - usize::from(drops.last().is_some_and(is_here)));
                self.end_flight(run);
                break;
            }
            if matches!(run.motion.mode, Mode::Mantle(_) | Mode::Ladder(_)) {
                continue;
            }
            let occasion = self.occasion([std::mem::replace(&mut before, now), now], tick, tries);
            if let Some(occasion) =
                occasion.filter(|occasion| changes > 0 || *occasion != Occasion::Choice)
            {
                self.branch(&run, steer, (changes, occasion), tries);
            }
            if tries.may_kick && matches!(steer, Steer::Hold(_)) {
                let step = horizontal(run.motion.tilt.to_own(run.feet() - looked_from));
                if step.length() > 0.6 * cell {
                    looked_from = run.feet();
                    drops.extend(self.drop_from(&run, steer, step, &mut ground));
                }
            }
        }
        for (_, run, steer) in drops {
            tries.add(run, steer, 0);
        }
    }

    fn end_flight(&mut self, run: Run) {
        let has_left_level = self.terrain.is_some_and(|terrain| {
            !terrain
                .course
                .bounds
                .is_near(run.feet(), terrain.course.scale.range)
        });
        if has_left_level && self.simulator.stance_of(&run.motion).is_none() {
            self.note_loss(&run, true);
        } else {
            self.note_landing(run);
        }
    }

    #[inline]
    fn before(&self, run: &Run, ticks_at_wall: u32) -> Before {
        let motion = &run.motion;
        let has_wall = if self.simulator.is_2d() {
            let wall = motion.jump.wall(Default::default(), self.simulator.dt);
            wall.is_some()
        } else {
            self.repertoire.may_kick && self.simulator.is_at_wall()
        };
        Before {
            rise: self.rise_of(run),
            is_rising: motion.momentum.y > 0.0,
            is_in_move: motion.moves.active.is_some(),
            ticks_at_wall: if has_wall { ticks_at_wall + 1 } else { 0 },
            sensors: motion.triggers.len(),
        }
    }

    fn occasion(
        &self,
        [before, now]: [Before; 2],
        tick: u32,
        tries: &AirTries,
    ) -> Option<Occasion> {
        let (scale, is_2d) = (self.simulator.scale, self.simulator.is_2d());
        let choices_in_a_jump = if self.look == Look::Close || tries.may_duck {
            5.0
        } else {
            3.0 * f64::from(is_2d)
        };
        let between = self
            .simulator
            .ticks_in((scale.jump_time / choices_in_a_jump).min(LONGEST_MOVE));
        let is_due = before.is_rising && !now.is_rising
            || tick.is_multiple_of(between) && now.rise > -2.0 * scale.reach;
        // A move learns of a wall in the tick after the body has met it.
        let first = if is_2d { 1 } else { 2 };
        if tries.may_kick && (now.ticks_at_wall == first || now.ticks_at_wall > 0 && is_due) {
            Some(Occasion::Wall)
        } else if is_2d && self.repertoire.has_holds && now.sensors > before.sensors {
            Some(Occasion::Ladder)
        } else {
            let has_sunk = before.rise >= 0.0 && now.rise < 0.0;
            (is_due || has_sunk || before.is_in_move && !now.is_in_move).then_some(Occasion::Choice)
        }
    }

    /// A flight down to what is a `step` ahead, where that is not at the height of the `ground` before.
    fn drop_from(
        &mut self,
        run: &Run,
        steer: Steer,
        step: Vec3,
        ground: &mut f64,
    ) -> Option<(f64, Run, Steer)> {
        let (world, rules) = (self.simulator.world, self.simulator.rules);
        let hit = self
            .simulator
            .surface_under(run, rules.hull.centre(step), DEEPEST_DROP);
        let hit = hit.filter(|hit| rules.footing.is_walkable(hit.normal));
        let height = hit.map_or(f64::MIN, |hit| self.origin.frame.offset_to(hit.point).y);
        let is_new = (std::mem::replace(ground, height) - height).abs() > self.least_rise();
        let hit = hit.filter(|_| is_new)?;
        let aim = Spot::on(
            world,
            Some(world.collider_at(hit.part.slot)),
            hit.point,
            run.clock.now,
        );
        let buttons = Intent::default().with_jump(steer.buttons().jump_held);
        Some((height, run.clone(), Steer::Home(aim, buttons)))
    }

    /// Each move that has a button, started as the body goes and, in 2D, upward too.
    pub(super) fn actions(&self, steer: Steer) -> SmallVec<[Steer; 8]> {
        let upward = [1.0, 0.0].map(|share| {
            let mut intent = steer.buttons();
            intent.stick = [share * intent.stick.x, 1.0].into();
            Steer::Hold(intent)
        });
        let aims =
            std::iter::once(steer).chain(upward.into_iter().filter(|_| self.simulator.is_2d()));
        let buttons = &self.repertoire.actions;
        aims.flat_map(|aim| buttons.iter().map(move |button| aim.pressing(button)))
            .collect()
    }

    fn air_key(&self, run: &Run, (changes, occasion): (u8, Occasion)) -> AirKey {
        let (intent, is_choice) = (run.last_intent(), occasion == Occasion::Choice);
        let fineness = if self.look == Look::Close && self.simulator.is_2d() {
            2.0
        } else {
            1.0
        };
        let cells = run.feet() * Vec3::new(1.0, 1.7, 1.0) * (fineness / self.simulator.scale.cell);
        let speed = self.simulator.rules.mover.arc().speed.max(1.0);
        AirKey {
            cell: cells.round().as_ivec3().to_array(),
            rise: (2.0 * run.motion.momentum.y / speed).round() as i32,
            heading: [
                (intent.camera_yaw / 15.0).round() as i32 * i32::from(is_choice),
                intent.stick.x as i32,
            ],
            held: intent.held,
            changes: changes * u8::from(is_choice),
            occasion,
        }
    }

    fn branch(
        &mut self,
        run: &Run,
        steer: Steer,
        (changes, occasion): (u8, Occasion),
        tries: &mut AirTries,
    ) {
        if !tries.seen.insert(self.air_key(run, (changes, occasion))) {
            return;
        }
        let (intent, is_2d) = (run.last_intent().without_presses(), self.simulator.is_2d());
        let with_stick = |right: f32, forward: f32, turn: f32| {
            let mut turned = intent.with_camera_yaw(intent.camera_yaw + turn);
            turned.stick = [right, forward].into();
            Steer::Hold(turned)
        };
        let both_ways = if is_2d {
            [1.0, -1.0].map(|right| with_stick(right, 0.0, 0.0))
        } else {
            [0.0, 180.0].map(|turn| with_stick(0.0, 1.0, turn))
        };
        let any_way = both_ways.into_iter().chain([with_stick(0.0, 0.0, 0.0)]);
        let (mut turns, mut presses) =
            (SmallVec::<[Steer; 8]>::new(), SmallVec::<[Steer; 8]>::new());
        match occasion {
            Occasion::Ladder => turns.push(with_stick(0.0, 1.0, 0.0)),
            Occasion::Wall => {
                presses.extend(any_way.map(|steer| steer.pressing("jump")));
                turns.extend(both_ways.into_iter().filter(|_| is_2d));
            }
            Occasion::Choice => {
                if is_2d && matches!(steer, Steer::Hold(_)) {
                    turns.extend(any_way);
                } else if self.look == Look::Close && changes > 1 {
                    turns.extend([-80.0, 80.0, 180.0].map(|turn| with_stick(0.0, 1.0, turn)));
                }
                let duck = self
                    .repertoire
                    .duck
                    .filter(|duck| tries.may_duck && !intent.is_held(duck));
                turns.extend(duck.map(|duck| steer.pressing(duck)));
                presses.push(steer.pressing("jump"));
            }
        }
        if occasion != Occasion::Ladder {
            // A move goes the way that the stick points.
            let pointed = if is_2d { Steer::Hold(intent) } else { steer };
            presses.extend(self.actions(pointed));
        }
        turns.retain(|turn| !matches!(turn, Steer::Hold(turned) if *turned == intent));
        let (mut run, is_choice) = (run.clone(), occasion == Occasion::Choice);
        run.penalty += f64::from(is_choice) * COST_OF_A_CHANGE;
        let changes = if is_choice {
            changes - 1
        } else {
            self.usual_changes()
        };
        let known = tries.waiting.len();
        turns
            .into_iter()
            .for_each(|steer| tries.add(run.clone(), steer, changes));
        presses
            .into_iter()
            .for_each(|steer| tries.add_move(run.clone(), steer, changes));
        // A climb takes many kicks, and would wait behind all that is simpler until the work is spent.
        let rise = self.rise_of(&run);
        if occasion == Occasion::Wall && !is_2d && rise > tries.highest_kick {
            tries.highest_kick = rise;
            tries.waiting.rotate_right(tries.waiting.len() - known);
        }
    }
}
