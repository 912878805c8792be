//! What is tried in the air. A flight branches where a player might change the input.

use super::{steering::LONGEST_MOVE, Fate, Run, Scout, Spot, Steer};
use crate::{
    math::{horizontal, Vec3},
    rules::{Buttons, Event, Intent, Mode},
};
use smallvec::SmallVec;

/// Ground this far under a flight, in metres, is still dropped to.
const DEEPEST_DROP: f64 = 60.0;
/// What is held against each change of input in the air, in seconds.
const COST_OF_A_CHANGE: f64 = 1.0;

pub(super) struct Flight {
    pub run: Run,
    pub steer: Steer,
    /// How often its input may still be changed.
    pub changes: u8,
    /// It is dropped unless its first tick is a jump or starts a move.
    pub must_start_move: bool,
}

/// Flights from one place that branch with the same key branch only once.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct AirKey {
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
    Spring,
}

impl Scout<'_, '_> {
    pub(super) fn flight(&self, run: Run, steer: Steer) -> Flight {
        Flight {
            run,
            steer,
            changes: 1 + u8::from(self.is_thorough),
            must_start_move: false,
        }
    }

    pub(super) fn launch(&mut self, run: Run, steer: Steer) {
        self.flights.push_back(self.flight(run, steer));
    }

    /// Plays the flights that wait, and their branches: the simplest first.
    pub(super) fn fly_all(&mut self) {
        while let Some(flight) = self.flights.pop_front() {
            if !self.is_spent() {
                self.fly(flight);
            }
        }
    }

    fn fly(
        &mut self,
        Flight {
            mut run,
            mut steer,
            changes,
            must_start_move,
        }: Flight,
    ) {
        let (scale, is_2d) = (self.player.scale, self.player.is_2d());
        let choices_in_a_jump = if self.is_thorough {
            5.0
        } else if is_2d {
            3.0
        } else {
            0.0
        };
        let between_choices = self
            .player
            .ticks_in((scale.jump_time / choices_in_a_jump).min(LONGEST_MOVE));
        let (mut drops, mut looked_from, mut ground) = (
            SmallVec::<[(f64, Flight); 2]>::new(),
            run.feet(),
            self.origin.1.y,
        );
        let (mut had_wall, mut landed_at) = (true, f64::MIN);
        for tick in 1..=self.player.ticks_in(LONGEST_MOVE) {
            let (before, was_rising, was_in_move) = (
                run.feet(),
                run.motion.momentum.y > 0.0,
                run.motion.moves.active.is_some(),
            );
            let (sensors, intent) = (
                run.motion.triggers.len(),
                self.player.intent_in_air(&run, steer),
            );
            let fate = self.player.tick(&mut run, intent);
            steer = steer.map(Intent::without_presses);
            let events = &self.player.outcome.events;
            if tick == 1
                && must_start_move
                && !events
                    .iter()
                    .any(|event| matches!(event, Event::Jumped | Event::MoveStarted { .. }))
            {
                return;
            }
            let has_bounced = events.contains(&Event::Bounced);
            if fate != Fate::Alive || run.feet().y < self.hopeless_under {
                self.found.has_died |= fate == Fate::Dead;
                self.note_entries(&run);
                break;
            }
            if self.player.stance_of(&run.motion).is_some() {
                landed_at = run.feet().y;
                self.note_landing(run);
                break;
            }
            if matches!(run.motion.mode, Mode::Mantle(_) | Mode::Ladder(_)) {
                continue;
            }
            let (feet, motion) = (run.feet(), &run.motion);
            let has_wall = motion
                .jump
                .wall(Default::default(), self.player.dt)
                .is_some();
            let is_apex = was_rising && motion.momentum.y <= 0.0;
            let is_due = is_apex
                || tick % between_choices == 0 && feet.y > self.origin.1.y - 2.0 * scale.reach;
            let occasion = if has_bounced {
                Some(Occasion::Spring)
            } else if has_wall && (!had_wall || is_due) {
                Some(Occasion::Wall)
            } else if is_2d && motion.triggers.len() > sensors {
                Some(Occasion::Ladder)
            } else {
                let has_sunk = before.y >= self.origin.1.y && feet.y < self.origin.1.y;
                let is_free_again = was_in_move && motion.moves.active.is_none();
                (changes > 0 && (is_due || has_sunk || is_free_again)).then_some(Occasion::Choice)
            };
            had_wall = has_wall;
            if let Some(occasion) = occasion {
                self.branch(&run, steer, changes, occasion);
            }
            if matches!(steer, Steer::Hold(_))
                && horizontal(feet - looked_from).length() > 0.6 * scale.cell
            {
                let step = horizontal(feet - std::mem::replace(&mut looked_from, feet));
                drops.extend(self.drop_from(&run, steer, step, &mut ground));
            }
        }
        // It has come down on the last of those by itself.
        let least_rise = self.least_rise();
        let count = drops.len()
            - usize::from(
                drops
                    .last()
                    .is_some_and(|(height, _)| (height - landed_at).abs() < least_rise),
            );
        self.flights
            .extend(drops.into_iter().take(count).map(|(_, flight)| flight));
    }

    /// Surfaces that differ by less than this in height count as one.
    pub(super) fn least_rise(&self) -> f64 {
        self.player.rules.footing.step_height + 0.3 * self.player.scale.cell
    }

    /// A flight down to what is a `step` ahead, where that is not the `ground` that was there before.
    fn drop_from(
        &mut self,
        run: &Run,
        steer: Steer,
        step: Vec3,
        ground: &mut f64,
    ) -> Option<(f64, Flight)> {
        let above = self.player.rules.hull.centre(run.feet() + step);
        let hit = self.player.surface_under(above, DEEPEST_DROP, run.clock);
        let hit = hit.filter(|hit| self.player.rules.footing.is_walkable(hit.normal));
        let before = std::mem::replace(ground, hit.map_or(f64::MIN, |hit| hit.point.y));
        let hit = hit.filter(|hit| (hit.point.y - before).abs() > self.least_rise())?;
        let world = self.player.world;
        let aim = Spot::on(
            world,
            Some(world.collider_at(hit.part.slot)),
            hit.point,
            run.clock.now,
        );
        let buttons = Intent::default().with_jump(steer.buttons().jump_held);
        let flight = self.flight(run.clone(), Steer::Home(aim, buttons));
        Some((
            hit.point.y,
            Flight {
                changes: 0,
                ..flight
            },
        ))
    }

    /// The ways that a move is aimed: as it goes and, in 2D, upward too.
    pub(super) fn aims(&self, steer: Steer) -> SmallVec<[Steer; 3]> {
        let upward = [1.0, 0.0].map(|share| {
            let mut intent = steer.buttons();
            intent.stick = [share * intent.stick.x, 1.0].into();
            Steer::Hold(intent)
        });
        std::iter::once(steer)
            .chain(upward.into_iter().filter(|_| self.player.is_2d()))
            .collect()
    }

    fn branch(&mut self, run: &Run, steer: Steer, changes: u8, occasion: Occasion) {
        let (intent, is_2d) = (run.last_intent().without_presses(), self.player.is_2d());
        let is_choice = occasion == Occasion::Choice;
        let fineness = if self.is_thorough && is_2d { 2.0 } else { 1.0 };
        let key = AirKey {
            cell: self.player.scale.cell_of(run.feet() * fineness),
            rise: (2.0 * run.motion.momentum.y / self.player.rules.mover.arc().speed.max(1.0))
                .round() as i32,
            heading: [
                (intent.camera_yaw / 15.0).round() as i32 * i32::from(is_choice),
                intent.stick.x as i32,
            ],
            held: intent.held,
            changes: changes * u8::from(is_choice),
            occasion,
        };
        if !self.seen.insert(key) {
            return;
        }
        let mut idle = intent;
        idle.stick = Default::default();
        let all_round = |count| {
            self.headings(count)
                .map(|way| Steer::Hold(self.player.toward(way, 1.0, intent)))
        };
        let mut turns: SmallVec<[Steer; 8]> = SmallVec::new();
        let mut presses: SmallVec<[Steer; 8]> = SmallVec::new();
        match occasion {
            Occasion::Spring => turns.extend(all_round(if self.is_thorough { 16 } else { 8 })),
            Occasion::Ladder => turns.push(Steer::Hold(
                Intent::moving(0.0, 1.0).with_jump(intent.jump_held),
            )),
            Occasion::Wall => {
                presses.extend(
                    all_round(2)
                        .chain([Steer::Hold(idle)])
                        .map(|steer| steer.pressing("jump")),
                );
                turns.extend(all_round(2).filter(|steer| steer.buttons() != intent));
            }
            Occasion::Choice => {
                if is_2d {
                    turns.extend(
                        all_round(2)
                            .chain([Steer::Hold(idle)])
                            .filter(|steer| steer.buttons() != intent),
                    );
                } else if self.is_thorough && changes > 1 {
                    turns.extend([-80.0, 80.0, 180.0].map(|turn| {
                        let mut turned = intent.with_camera_yaw(intent.camera_yaw + turn);
                        turned.stick = [0.0, 1.0].into();
                        Steer::Hold(turned)
                    }));
                }
                presses.push(steer.pressing("jump"));
            }
        }
        if is_choice || occasion == Occasion::Wall {
            for button in &self.actions {
                presses.extend(
                    self.aims(steer)
                        .into_iter()
                        .map(|steer| steer.pressing(button)),
                );
            }
        }
        let turns = turns.into_iter().map(|steer| (steer, false));
        for (steer, must_start_move) in turns.chain(presses.into_iter().map(|steer| (steer, true)))
        {
            let mut flight = self.flight(run.clone(), steer);
            if is_choice {
                flight.run.penalty += COST_OF_A_CHANGE;
                flight.changes = changes - 1;
            }
            self.flights.push_back(Flight {
                must_start_move,
                ..flight
            });
        }
    }
}
