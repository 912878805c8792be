//! Plays one room, and shows each tick to its judge.

use super::{
    judge::{Judge, Moment, Verdict, DIRECT_SPEED},
    moves::with_random_buttons,
};
use crate::{
    oracle::{vector_of, Solid, Vector},
    trial_of,
};
use nalgebra::{Isometry3, Vector2};
use rand::Rng;
use rand_chacha::ChaCha8Rng;
use std::path::Path;
use surefoot_core::{
    rules::{Event, Intent, MovementState},
    trial::{failures, BarePlay, Row, TrialFile},
};
use toml::Table;

const SECONDS: f64 = 12.0;

/// What plays a room: the core alone, or the engine.
pub trait Player {
    fn start(&mut self, room: &Table);
    /// Starts the same room again with the character elsewhere.
    fn restart(&mut self, room: &TrialFile) {
        self.start(&Table::try_from(room).unwrap());
    }
    /// `travel` is for a `Controller2D`. Tells too whether the character has just been crushed.
    fn tick(&mut self, intent: Intent, travel: Vector2<f32>) -> Result<(Row, bool), String>;
    /// Puts `pose`, which is where a solid would be with no route and no mass, where it is.
    fn correct_pose(&self, solid: &Solid, pose: &mut Isometry3<f64>);
}

#[derive(Default)]
pub struct Core(Option<BarePlay>);

impl Player for Core {
    fn restart(&mut self, room: &TrialFile) {
        self.0.as_mut().unwrap().restart(room).unwrap();
    }

    fn start(&mut self, room: &Table) {
        self.0 = Some(BarePlay::start(&trial_of(room)).unwrap());
    }

    fn tick(&mut self, intent: Intent, travel: Vector2<f32>) -> Result<(Row, bool), String> {
        let play = self.0.as_mut().unwrap();
        play.send(travel);
        Ok((
            play.tick(intent),
            play.work.outcome.events.contains(&Event::Crushed),
        ))
    }

    fn correct_pose(&self, solid: &Solid, pose: &mut Isometry3<f64>) {
        if solid.is_kinematic {
            let now = self
                .0
                .as_ref()
                .unwrap()
                .pose_of_solid(solid.number - 1)
                .unwrap();
            pose.translation.vector = Vector::from(now.translation.to_array());
        }
    }
}

pub struct Play<'a> {
    player: &'a mut dyn Player,
    trial: TrialFile,
    judge: Judge,
    has_buttons: bool,
    intents: Vec<Intent>,
    rows: Vec<Row>,
}

impl<'a> Play<'a> {
    pub fn start(room: &Table, player: &'a mut dyn Player) -> Self {
        player.start(room);
        let trial = trial_of(room);
        Self {
            judge: Judge::of(room, 1.0 / trial.tick_rate),
            has_buttons: room.contains_key("water"),
            intents: Vec::new(),
            rows: Vec::new(),
            player,
            trial,
        }
    }

    /// Starts again, with room to stand, on a random one of the level's floors.
    #[cfg(test)]
    pub fn start_anywhere(&mut self, random: &mut ChaCha8Rng) {
        let feet = loop {
            let feet = self.judge.random_floor(random) + Vector::y() * 0.2;
            if self.judge.has_room_at(feet) {
                break feet;
            }
        };
        self.trial.character.as_mut().unwrap().feet = feet.as_slice().to_vec();
        self.player.restart(&self.trial);
        self.judge.forget();
        self.intents.clear();
        self.rows.clear();
    }

    pub fn states(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.rows.iter().map(|row| row.state_name)
    }

    pub fn ticks(&self) -> usize {
        self.rows.len()
    }

    pub fn at_random(&mut self, random: &mut ChaCha8Rng) -> Verdict {
        self.tick(Intent::default())?;
        // The short way out of a bad start may be out of the room.
        if self.judge.is_outside() {
            return Ok(());
        }
        let goes_on = |row: &Row| {
            row.time < SECONDS && row.state != MovementState::Dead && row.velocity[1] > -50.0
        };
        while self.rows.last().is_some_and(goes_on) {
            let mut intent = random_intent(random);
            if self.has_buttons {
                intent = with_random_buttons(intent, random);
            }
            let ticks = random.random_range(0.02..1.2) * self.trial.tick_rate;
            (0..ticks.ceil() as u32).try_for_each(|_| self.tick(intent))?;
        }
        Ok(())
    }

    /// Plays the trial's own input, and holds it to its own expectations too.
    pub fn replay(&mut self) -> Verdict {
        self.trial
            .intents()
            .into_iter()
            .try_for_each(|intent| self.tick(intent))?;
        failures(&self.trial, &self.rows)
            .into_iter()
            .next()
            .map_or(Ok(()), Err)
    }

    /// Writes the play as a trial, with its trace beside it.
    pub fn write_out(&self, path: &Path, fault: &str) {
        let trial = toml::to_string(&self.trial.with_input(&self.intents)).unwrap();
        let surroundings = self.judge.describe_surroundings();
        std::fs::write(
            path,
            format!("# Must not happen: {fault}\n# {surroundings}\n{trial}"),
        )
        .unwrap();
        let line = |row| serde_json::to_string(row).unwrap() + "\n";
        std::fs::write(
            path.with_extension("jsonl"),
            String::from_iter(self.rows.iter().map(line)),
        )
        .unwrap();
    }

    fn tick(&mut self, intent: Intent) -> Verdict {
        // A `Controller2D` sinks unless it is sent up, as an enemy's gravity would make it.
        let rise = if intent.jump_held {
            intent.stick.y
        } else {
            -1.0
        };
        let travel =
            Vector2::new(intent.stick.x, rise) * (DIRECT_SPEED / self.trial.tick_rate) as f32;
        let (row, was_crushed) = self.player.tick(intent, travel)?;
        self.intents.push(intent);
        let pose_of = |solid: &Solid| {
            let mut pose = solid.pose_at(row.time);
            self.player.correct_pose(solid, &mut pose);
            pose
        };
        let moment = Moment {
            intent,
            feet: vector_of(row.feet.iter().copied()),
            velocity: vector_of(row.velocity.iter().copied()),
            state: row.state,
            height: row.height,
            was_crushed,
            poses: self.judge.solids().iter().map(pose_of).collect(),
        };
        let verdict = self.judge.see(moment);
        let verdict =
            verdict.map_err(|fault| format!("{fault}, {} at {:.3} s", row.state, row.time));
        self.rows.push(row);
        verdict
    }
}

pub fn random_intent(random: &mut ChaCha8Rng) -> Intent {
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
