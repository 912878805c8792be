//! A race between machines, with `ggrs` and its `sync-send` feature. Start a session from
//! `session_builder()`, and put `Netplay::new(session, players)` on the scene's root.

use fyrox::{
    core::{
        log::Log, parking_lot::Mutex, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptTrait},
};
use ggrs::{
    Config, DesyncDetection, Frame, GgrsError, GgrsEvent, GgrsRequest, P2PSession,
    PredictRepeatLast, SessionBuilder, SessionState,
};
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

fn bits_of(is_set: impl Fn(&str) -> bool) -> u8 {
    let bits = (0..).zip(BUTTONS);
    bits.map(|(bit, name)| u8::from(is_set(name)) << bit).sum()
}

impl From<Intent> for Input {
    fn from(intent: Intent) -> Self {
        Self {
            stick: [intent.stick.x, intent.stick.y].map(|part| (part * 127.0) as i8),
            yaw: (intent.camera_yaw.rem_euclid(360.0) * 64.0) as i16,
            buttons: bits_of(|name| intent.is_held(name)),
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

/// Keeps each of a player's presses until a frame has had it, however short it was and however long
/// the session waits.
#[derive(Clone, Copy, Default)]
struct Presses {
    unsent: u8,
    /// The buttons that were down in the last tick, and in the last frame.
    held: u8,
    sent: u8,
}

impl Presses {
    fn note(&mut self, intent: Intent) {
        let held = Input::from(intent).buttons;
        self.unsent |= bits_of(|name| intent.is_pressed(name)) | held & !self.held;
        self.held = held;
    }

    /// A button that is pressed again must first be up for a frame.
    fn buttons(&self) -> u8 {
        (self.held | self.unsent) & !(self.unsent & self.sent)
    }

    fn mark_sent(&mut self) {
        self.sent = self.buttons();
        self.unsent &= !self.sent;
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

/// A session tells of a desync only if it is asked to compare checksums.
pub fn session_builder() -> SessionBuilder<Race> {
    SessionBuilder::new().with_desync_detection_mode(DesyncDetection::On { interval: 30 })
}

/// How the race stands, for the game to show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Status {
    #[default]
    Connecting,
    Racing,
    /// Nothing has come from another machine for a while.
    Interrupted,
    /// Another machine has gone. The race goes on, and its players stand still.
    Disconnected,
    /// The machines have not played the same race since this frame, so its result does not count.
    Desynced(Frame),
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
    #[visit(skip)]
    #[reflect(hidden)]
    pub status: Status,
    #[visit(skip)]
    #[reflect(hidden)]
    presses: Vec<Presses>,
    /// The session keeps the first input that it is given for a frame.
    last_sent_frame: Option<Frame>,
    /// This machine is ahead of the others by so many.
    ticks_to_skip: u32,
}

impl Netplay {
    pub fn new(session: P2PSession<Race>, players: Vec<Handle<Node>>) -> Self {
        Self {
            session: Arc::new(Mutex::new(session)),
            presses: vec![Presses::default(); players.len()],
            players,
            status: Status::default(),
            last_sent_frame: None,
            ticks_to_skip: 0,
        }
    }

    fn hear(&mut self, event: GgrsEvent<Race>) {
        use Status::*;
        self.status = match (event, self.status) {
            (GgrsEvent::WaitRecommendation { skip_frames }, status) => {
                self.ticks_to_skip += skip_frames;
                status
            }
            (_, Desynced(frame)) => Desynced(frame),
            (GgrsEvent::DesyncDetected { frame, addr, .. }, _) => {
                Log::err(format!("The race at {addr} differs in frame {frame}."));
                Desynced(frame)
            }
            (GgrsEvent::Disconnected { addr }, _) => {
                Log::warn(format!("{addr} has left the race."));
                Disconnected
            }
            (GgrsEvent::NetworkInterrupted { .. }, Racing) => Interrupted,
            (GgrsEvent::NetworkResumed { .. }, Interrupted) => Racing,
            (_, status) => status,
        };
    }

    /// There are no requests while the machines find each other, or this one is too far ahead.
    fn advance(
        &mut self,
        session: &mut P2PSession<Race>,
        timeline: &mut Timeline,
    ) -> Result<Vec<GgrsRequest<Race>>, GgrsError> {
        if session.current_state() != SessionState::Running {
            return Ok(Vec::new());
        }
        if self.status == Status::Connecting {
            self.status = Status::Racing;
        }
        for own in session.local_player_handles() {
            let intent = timeline.local_intent(self.players[own]);
            self.presses[own].note(intent);
            let buttons = self.presses[own].buttons();
            session.add_local_input(
                own,
                Input {
                    buttons,
                    ..intent.into()
                },
            )?;
        }
        if self.ticks_to_skip > 0 {
            self.ticks_to_skip -= 1;
            return Ok(Vec::new());
        }
        let frame = Some(session.current_frame());
        let requests = match session.advance_frame() {
            Err(GgrsError::PredictionThreshold) => return Ok(Vec::new()),
            other => other?,
        };
        if std::mem::replace(&mut self.last_sent_frame, frame) != frame {
            self.presses.iter_mut().for_each(Presses::mark_sent);
        }
        Ok(requests)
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
        let session = self.session.clone();
        let mut session = session.lock();
        session.poll_remote_clients();
        session.events().for_each(|event| self.hear(event));
        let requests = self.advance(&mut session, &mut timeline);
        let requests = requests.inspect_err(|error| Log::err(error.to_string()));
        let plays = obey(&mut timeline, requests.unwrap_or_default(), &self.players);
        timeline.set_waiting(!plays);
        Ok(())
    }
}
