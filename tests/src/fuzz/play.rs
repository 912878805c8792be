//! Plays one room in the engine, and shows each tick to its judge.

use super::judge::{Judge, Moment, Verdict, DIRECT_SPEED};
use crate::oracle::{vector_of, Solid};
use fyrox::{
    core::{
        algebra::{Isometry3, Vector2},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use rand::Rng;
use rand_chacha::ChaCha8Rng;
use std::path::Path;
use surefoot::{
    trial::{Recorder, Row, Simulation, Trial},
    CharacterEvent, Controller2D, EventKind, Intent, MovementState,
};
use toml::Table;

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

pub struct Play<'a> {
    simulation: &'a mut Simulation,
    trial: Trial,
    judge: Judge,
    /// The node of each of the judge's solids.
    bodies: Vec<Handle<Node>>,
    recorder: Recorder,
    rows: Vec<Row>,
}

impl<'a> Play<'a> {
    pub fn start(room: &Table, simulation: &'a mut Simulation) -> Self {
        let trial = Trial::parse(&room.to_string()).unwrap();
        trial.start(simulation).unwrap();
        let player = simulation.player();
        let graph = &mut simulation.scene_mut().graph;
        graph[player].add_script(CrushListener::default());
        let judge = Judge::of(room, 1.0 / trial.tick_rate());
        let body_of = |solid: &Solid| {
            let name = format!("Solid {}", solid.number);
            graph.find_by_name_from_root(&name).unwrap().0
        };
        Self {
            bodies: judge.solids().iter().map(body_of).collect(),
            recorder: Recorder::of_trial(&trial),
            rows: Vec::new(),
            simulation,
            trial,
            judge,
        }
    }

    pub fn ticks(&self) -> usize {
        self.rows.len()
    }

    pub fn at_random(&mut self, random: &mut ChaCha8Rng) -> Verdict {
        self.tick(Intent::default())?;
        // The short way out of a bad start may be out of the room.
        if !self.judge.is_in_room() {
            return Ok(());
        }
        let goes_on = |row: &Row| row.time < SECONDS && row.state != MovementState::Dead;
        while self.rows.last().is_some_and(goes_on) {
            let intent = random_intent(random);
            let ticks = random.random_range(0.02..1.2) * self.trial.tick_rate();
            (0..ticks.ceil() as u32).try_for_each(|_| self.tick(intent))?;
        }
        Ok(())
    }

    /// Plays the trial's own input, and holds it to its own expectations too.
    pub fn replay(mut self) -> Verdict {
        (0..self.trial.ticks()).try_for_each(|tick| self.tick(self.trial.intent_at(tick)))?;
        let failures = self.trial.judge(self.rows).failures;
        failures.into_iter().next().map_or(Ok(()), Err)
    }

    pub fn write_out(self, path: &Path, fault: &str) {
        let trial = self.recorder.to_trial(false).unwrap();
        std::fs::write(
            path,
            format!(
                "# Must not happen: {fault}\n# {}\n{}",
                self.judge.describe_surroundings(),
                trial.to_toml()
            ),
        )
        .unwrap();
        let report = trial.judge(self.rows);
        report.save_trace(path.with_extension("jsonl")).unwrap();
    }

    fn player(&mut self) -> &mut Node {
        let player = self.simulation.player();
        &mut self.simulation.scene_mut().graph[player]
    }

    fn tick(&mut self, intent: Intent) -> Verdict {
        let reach = (DIRECT_SPEED / self.trial.tick_rate()) as f32;
        if let Some(controller) = self.player().try_get_script_mut::<Controller2D>() {
            // It sinks unless it is sent up, as an enemy's gravity would make it.
            let rise = if intent.jump_held {
                intent.stick.y
            } else {
                -1.0
            };
            controller.move_by(Vector2::new(intent.stick.x, rise) * reach);
        }
        self.simulation.step(intent);
        self.recorder.record(intent);
        let row = self.simulation.row().map_err(|error| error.to_string())?;
        let listener = self.player().try_get_script_mut::<CrushListener>().unwrap();
        let was_crushed = std::mem::take(&mut listener.was_crushed);
        let solids = self.judge.solids().iter().zip(&self.bodies);
        let poses = solids.map(|(solid, body)| self.pose_of(solid, *body, row.time));
        let moment = Moment {
            intent,
            feet: vector_of(row.feet.iter().copied()),
            velocity: vector_of(row.velocity.iter().copied()),
            state: row.state,
            was_crushed,
            poses: poses.collect(),
        };
        let verdict = self.judge.see(moment);
        let verdict =
            verdict.map_err(|fault| format!("{fault}, {} at {:.3} s", row.state, row.time));
        self.rows.push(row);
        verdict
    }

    /// Where the engine has a solid. The turn that it gives a node is wrong near half a circle.
    fn pose_of(&self, solid: &Solid, body: Handle<Node>, time: f64) -> Isometry3<f64> {
        let transform = self.simulation.scene().graph[body].local_transform();
        let mut pose = solid.pose_at(time);
        pose.translation.vector = transform.position().cast();
        if solid.is_dynamic {
            pose.rotation = transform.rotation().cast();
        }
        pose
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
