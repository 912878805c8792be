//! A race between machines, with `ggrs` and its `sync-send` feature. Start a session, and put
//! `Netplay::new(session, players)` on the scene's root.

use fyrox::{
    core::{
        parking_lot::Mutex, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptTrait},
};
use ggrs::{Config, GgrsRequest, P2PSession, PredictRepeatLast};
use serde::{Deserialize, Serialize};
use std::{fmt, net::SocketAddr, sync::Arc};
use surefoot::{Intent, Snapshot, Timeline};

const BUTTONS: [&str; 5] = ["jump", "walk", "crouch", "sprint", "dash"];

/// An intent in five bytes. It has no presses, which a prediction would repeat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    stick: [i8; 2],
    yaw: i16,
    buttons: u8,
}

impl From<Intent> for Input {
    fn from(intent: Intent) -> Self {
        let bits = (0..)
            .zip(BUTTONS)
            .map(|(bit, name)| u8::from(intent.is_held(name)) << bit);
        Self {
            stick: [intent.stick.x, intent.stick.y].map(|part| (part * 127.0) as i8),
            yaw: (intent.camera_yaw.rem_euclid(360.0) * 64.0) as i16,
            buttons: bits.sum(),
        }
    }
}

impl From<Input> for Intent {
    fn from(input: Input) -> Self {
        let [right, forward] = input.stick.map(|part| f32::from(part) / 127.0);
        let stick = Self::moving(right, forward).with_camera_yaw(f32::from(input.yaw) / 64.0);
        (0..).zip(BUTTONS).fold(stick, |intent, (bit, name)| {
            intent.with_button(name, input.buttons >> bit & 1 == 1)
        })
    }
}

#[derive(Debug)]
pub struct Race;

impl Config for Race {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type State = Snapshot;
    type Address = SocketAddr;
}

/// Does what a session asks. A tick that it asks for last is new, so it is left to the engine, with
/// its sounds and events. Returns whether there is one.
pub fn obey(
    timeline: &mut Timeline,
    requests: Vec<GgrsRequest<Race>>,
    players: &[Handle<Node>],
) -> bool {
    let mut is_tick_due = false;
    for request in requests {
        if std::mem::take(&mut is_tick_due) {
            timeline.replay_tick();
        }
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                let snapshot = timeline.save();
                let checksum = snapshot.checksum().into();
                cell.save(frame, Some(snapshot), Some(checksum));
            }
            GgrsRequest::LoadGameState { cell, .. } => cell
                .load()
                .iter()
                .for_each(|snapshot| timeline.restore(snapshot)),
            GgrsRequest::AdvanceFrame { inputs } => {
                for (player, (input, _)) in players.iter().zip(inputs) {
                    timeline.set_intent(*player, input.into());
                }
                is_tick_due = true;
            }
        }
    }
    is_tick_due
}

#[derive(Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c3-52e8-4b06-8f1d-7c30b6e5a907")]
pub struct Netplay {
    #[visit(skip)]
    #[reflect(hidden)]
    pub session: Arc<Mutex<P2PSession<Race>>>,
    /// The characters, by the session's numbers.
    players: Vec<Handle<Node>>,
}

impl Netplay {
    pub fn new(session: P2PSession<Race>, players: Vec<Handle<Node>>) -> Self {
        Self {
            session: Arc::new(Mutex::new(session)),
            players,
        }
    }
}

impl fmt::Debug for Netplay {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Netplay")
    }
}

impl ScriptTrait for Netplay {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        // The first tick starts the characters, and must be the same on every machine.
        for player in &self.players {
            let character = surefoot::Character::of_mut(&mut ctx.scene.graph[*player]);
            character
                .into_iter()
                .for_each(|character| character.set_input_locked(true));
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(mut timeline) = Timeline::of(ctx) else {
            return Ok(());
        };
        let mut session = self.session.lock();
        session.poll_remote_clients();
        for own in session.local_player_handles() {
            fyrox::core::log::Log::verify(
                session.add_local_input(own, timeline.local_intent(self.players[own]).into()),
            );
        }
        // There is none while the machines find each other, or one is too far ahead.
        let requests = session.advance_frame().unwrap_or_default();
        let plays = obey(&mut timeline, requests, &self.players);
        let graph = &mut ctx.scene.graph;
        (*graph.physics.enabled, *graph.physics2d.enabled) = (plays, plays);
        Ok(())
    }
}
