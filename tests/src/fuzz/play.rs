//! Plays one random room.

use super::room::{random_room, Room, HALF_WIDTH, HEIGHT};
use crate::oracle::{vector_of, Oracle, Vector};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use surefoot::{
    trial::{Recorder, Row, Simulation, Trial},
    CharacterEvent, EventKind, Intent, MovementState,
};

const SECONDS: f64 = 12.0;

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b2a4c1de-6f03-4d8b-9e57-0c1d2e3f4a02")]
struct CrushListener {
    was_crushed: bool,
}

impl ScriptTrait for CrushListener {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher
            .subscribe_to::<CharacterEvent>(ctx.handle);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        self.was_crushed |= message
            .downcast_ref::<CharacterEvent>()
            .is_some_and(|event| event.kind == EventKind::Crushed);
        Ok(())
    }
}

pub struct Outcome {
    pub ticks: u64,
    pub failure: Option<(String, Trial)>,
}

struct Play<'a> {
    simulation: &'a mut Simulation,
    room: Room,
    oracle: Oracle,
    recorder: Recorder,
    rows: Vec<Row>,
    dt: f64,
    /// The fastest that any solid's surface moves, in metres a second.
    solid_speed: f64,
}

fn feet(row: &Row) -> Vector {
    vector_of(row.feet.iter().copied())
}

pub fn play(seed: u64, simulation: &mut Simulation) -> Outcome {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (mut play, _) = Play::start(random_room(&mut random), simulation);
    let fault = play.all(&mut random).err();
    Outcome {
        ticks: play.rows.len() as u64,
        failure: fault.map(|fault| (fault, play.recorder.to_trial(false).unwrap())),
    }
}

/// Plays a room that was written out, and judges it as it was judged then.
pub fn replay(text: &str, simulation: &mut Simulation) -> Result<(), String> {
    let (mut play, trial) = Play::start(Room::of(text.parse().unwrap()), simulation);
    let intents: Vec<_> = (0..trial.ticks())
        .map(|tick| trial.intent_at(tick))
        .collect();
    for run in intents.chunk_by(|before, after| before == after) {
        play.hold(run[0], (run.len() as f64 - 0.5) * play.dt)?;
    }
    trial
        .judge(play.rows)
        .failures
        .into_iter()
        .next()
        .map_or(Ok(()), Err)
}

impl<'a> Play<'a> {
    fn start(room: Room, simulation: &'a mut Simulation) -> (Self, Trial) {
        let trial = Trial::parse(&room.trial.to_string()).unwrap();
        trial.start(simulation).unwrap();
        let player = simulation.player();
        simulation.scene_mut().graph[player].add_script(CrushListener::default());
        let oracle = Oracle::of(&room.trial);
        let solid_speed = oracle
            .solids
            .iter()
            .map(|solid| solid.velocity.norm() + 7.0 * solid.spin.abs())
            .fold(0.0, f64::max);
        let (recorder, dt) = (Recorder::of_trial(&trial), 1.0 / trial.tick_rate());
        (
            Self {
                simulation,
                room,
                oracle,
                recorder,
                rows: Vec::new(),
                dt,
                solid_speed,
            },
            trial,
        )
    }

    fn all(&mut self, random: &mut ChaCha8Rng) -> Result<(), String> {
        self.tick(Intent::default())?;
        // The short way out of a bad start may be out of the room.
        if !self.is_in_room() {
            return Ok(());
        }
        while self.rows.len() as f64 * self.dt < SECONDS
            && self.last().state != MovementState::Dead
            && !self.was_crushed()
        {
            match self.way_out(random).filter(|_| random.random_bool(0.3)) {
                Some(way) => self.leave_by(way)?,
                None => self.hold(random_intent(random), random.random_range(0.02..1.2))?,
            }
        }
        Ok(())
    }

    fn last(&self) -> &Row {
        self.rows.last().expect("a tick has been played")
    }

    fn was_crushed(&self) -> bool {
        let player = &self.simulation.scene().graph[self.simulation.player()];
        player
            .try_get_script::<CrushListener>()
            .is_some_and(|listener| listener.was_crushed)
    }

    fn is_in_room(&self) -> bool {
        let feet = feet(self.last());
        feet.xz().abs().max() < HALF_WIDTH && (-0.01..HEIGHT).contains(&feet.y)
    }

    fn tick(&mut self, intent: Intent) -> Result<(), String> {
        self.simulation.step(intent);
        self.recorder.record(intent);
        self.rows
            .push(self.simulation.row().map_err(|error| error.to_string())?);
        self.judge().map_err(|fault| {
            format!(
                "{fault}, {} at {:.3} s",
                self.last().state,
                self.last().time
            )
        })
    }

    fn judge(&self) -> Result<(), String> {
        let row = self.last();
        if !row
            .feet
            .iter()
            .chain(&row.velocity)
            .all(|part| part.is_finite())
        {
            return Err("not finite".into());
        }
        let [.., before, _] = &self.rows[..] else {
            return Ok(());
        };
        if self.was_crushed() {
            return if self.solid_speed > 0.0 {
                Ok(())
            } else {
                Err("crushed by nothing".into())
            };
        }
        if !self.is_in_room() {
            return Err("outside the room".into());
        }
        for solid in self.oracle.solids.iter().filter(|solid| {
            !solid.is_one_way
                && row.state != MovementState::Ladder
                && row.state != MovementState::Dead
        }) {
            let depth = self.oracle.depth(solid, feet(row), row.time);
            if depth > 0.01 {
                return Err(format!("{depth:.3} m inside solid {}", solid.number));
            }
        }
        // A closing wedge ejects a body faster than it closes, and a mantle has a speed of its own.
        let pace =
            if row.state == MovementState::Mantling || before.state == MovementState::Mantling {
                16.0
            } else {
                self.room.own_speed
            };
        let speed =
            vector_of(before.velocity.iter().copied()).norm() + pace + 9.0 * self.solid_speed;
        let moved = feet(row) - feet(before);
        let (most_sideways, most_upright) = (
            speed * self.dt + 0.22 * f64::from(self.oracle.is_2d) + 0.02,
            (3.0 * speed + 40.0) * self.dt + 2.0 * self.room.step_height + self.oracle.radius,
        );
        if moved.xz().norm() > most_sideways || moved.y.abs() > most_upright {
            return Err(format!("moved by {:.3?}", moved.as_slice()));
        }
        Ok(())
    }

    /// Holds an intent, and then judges whether the body hangs in the air or shakes.
    fn hold(&mut self, intent: Intent, seconds: f64) -> Result<(), String> {
        (0..(seconds / self.dt).ceil() as u32).try_for_each(|_| self.tick(intent))?;
        if seconds < 0.9 || self.solid_speed > 0.0 {
            return Ok(());
        }
        let rows = &self.rows[self.rows.len() - (0.3 / self.dt) as usize..];
        let steps: Vec<_> = rows
            .windows(2)
            .map(|pair| feet(&pair[1]) - feet(&pair[0]))
            .collect();
        let travel: f64 = steps.iter().map(Vector::norm).sum();
        let reversals = steps
            .windows(2)
            .filter(|pair| pair[0].dot(&pair[1]) < -0.5 * pair[0].norm() * pair[1].norm())
            .count();
        let is_in_air = |row: &Row| {
            matches!(
                row.state,
                MovementState::Falling | MovementState::Jumping | MovementState::Sliding
            )
        };
        if travel < 1e-4 && rows.iter().all(is_in_air) {
            return Err(format!(
                "hangs in the air, {} until {:.3} s",
                self.last().state,
                self.last().time
            ));
        }
        if intent.stick.norm() == 0.0
            && self.room.run_speed > 0.0
            && travel > 0.002
            && self.was_at_ease()
        {
            return Err(format!(
                "creeps by {travel:.3} m, {} until {:.3} s",
                self.last().state,
                self.last().time
            ));
        }
        if reversals >= 4 && travel > 0.002 && travel > 3.0 * steps.iter().sum::<Vector>().norm() {
            return Err(format!(
                "shakes through {travel:.3} m, {} until {:.3} s",
                self.last().state,
                self.last().time
            ));
        }
        Ok(())
    }

    /// Whether it has stood, or hung, for long enough to have come to rest.
    fn was_at_ease(&self) -> bool {
        let state = self.last().state;
        let rows = &self.rows[self.rows.len() - (0.85 / self.dt) as usize..];
        matches!(
            state,
            MovementState::Grounded | MovementState::Climbing | MovementState::Ladder
        ) && rows.iter().all(|row| row.state == state)
    }

    /// A level direction in which a standing body has clear space for half a metre.
    fn way_out(&self, random: &mut ChaCha8Rng) -> Option<Vector> {
        let row = self.last();
        let angle: f64 = random.random_range(0.0..std::f64::consts::TAU);
        let way = if self.oracle.is_2d {
            Vector::x() * angle.cos().signum()
        } else {
            vector_of([angle.cos(), 0.0, angle.sin()])
        };
        let is_at_rest = row.state == MovementState::Grounded
            && row.velocity.iter().all(|part| part.abs() < 0.01);
        let is_clear_at = |share: f64| {
            self.oracle.solids.iter().all(|solid| {
                self.oracle
                    .depth(solid, feet(row) + way * 0.5 * share, row.time)
                    < -0.004
            })
        };
        (is_at_rest
            && self.room.run_speed > 0.0
            && self.solid_speed == 0.0
            && (1..=25).all(|index| is_clear_at(f64::from(index) / 25.0)))
        .then_some(way)
    }

    fn leave_by(&mut self, way: Vector) -> Result<(), String> {
        let start = feet(self.last());
        for _ in 0..(0.5 / self.dt) as u32 {
            self.tick(Intent::moving(way.x as f32, -way.z as f32))?;
            if (feet(self.last()) - start).norm() > 0.05
                || self.last().state != MovementState::Grounded
            {
                return Ok(());
            }
        }
        Err(format!(
            "stuck with a way out, until {:.3} s",
            self.last().time
        ))
    }
}

fn random_intent(random: &mut ChaCha8Rng) -> Intent {
    let mut axis = || match random.random_range(0..8) {
        0..=1 => 0.0,
        2..=3 => 1.0,
        4 => -1.0,
        _ => random.random_range(-100..=100) as f32 / 100.0,
    };
    let stick = Intent::moving(axis(), axis());
    let stick = if random.random_bool(0.1) {
        Intent::default()
    } else {
        stick
    };
    stick
        .with_camera_yaw(random.random_range(0..360) as f32)
        .with_jump(random.random_bool(0.35))
        .with_walk(random.random_bool(0.1))
}
