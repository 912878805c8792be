//! What the `netplay` example does when the other machine is slow, gone or wrong.

use super::netplay::{session_builder, Netplay, Status};
use crate::support::*;
use fyrox::{
    core::{algebra::Vector3, parking_lot::Mutex, pool::Handle},
    scene::{base::BaseBuilder, camera::CameraBuilder, node::Node},
};
use ggrs::{Message, NonBlockingSocket, PlayerType};
use std::{
    net::SocketAddr,
    sync::Arc,
    time::{Duration, Instant},
};
use surefoot::{internal::has_mouse_look, Intent, OrbitCamera};

/// One end of a link in memory. Its addresses are only names.
struct Link {
    seat: usize,
    inboxes: Arc<Mutex<[Vec<Message>; 2]>>,
}

fn address_of(seat: usize) -> SocketAddr {
    ([127, 0, 0, 1], seat as u16).into()
}

impl NonBlockingSocket<SocketAddr> for Link {
    fn send_to(&mut self, message: &Message, _: &SocketAddr) {
        self.inboxes.lock()[1 - self.seat].push(message.clone());
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let messages = std::mem::take(&mut self.inboxes.lock()[self.seat]).into_iter();
        let from = address_of(1 - self.seat);
        messages.map(|message| (from, message)).collect()
    }
}

struct Peer {
    play: Play,
    players: Vec<Handle<Node>>,
}

impl Peer {
    fn netplay(&self) -> &Netplay {
        let graph = &self.play.simulation.scene().graph;
        graph[graph.get_root()].try_get_script().unwrap()
    }

    fn frame(&self) -> i32 {
        self.netplay().session.lock().current_frame()
    }

    fn height_of(&mut self, seat: usize) -> f32 {
        self.play.character_on(self.players[seat]).feet().y
    }
}

/// Two machines, some way into a race.
fn peers() -> [Peer; 2] {
    let inboxes = Arc::default();
    let mut peers = [0, 1].map(|seat| {
        let inboxes = Arc::clone(&inboxes);
        let session = session_builder()
            .with_disconnect_timeout(Duration::from_secs(4))
            .add_player(PlayerType::Local, seat)
            .and_then(|it| it.add_player(PlayerType::Remote(address_of(1 - seat)), 1 - seat))
            .and_then(|it| it.start_p2p_session(Link { seat, inboxes }));
        let mut site = Site::with_floor(Space::Solid);
        let players = [-3.0, 3.0]
            .map(|x| site.player("Player", [x, 0.1]))
            .to_vec();
        let camera = BaseBuilder::new().with_script(OrbitCamera::default());
        CameraBuilder::new(camera).build(site.graph());
        let root = site.graph().get_root();
        site.attach(root, Netplay::new(session.unwrap(), players.clone()));
        let play = site.start();
        Peer { play, players }
    });
    play_until(&mut peers, |peers| {
        peers.iter().all(|peer| peer.frame() > 30)
    });
    peers
}

/// The session's timers run on the clock.
#[track_caller]
fn play_until(peers: &mut [Peer], mut is_done: impl FnMut(&mut [Peer]) -> bool) {
    let started = Instant::now();
    while !is_done(peers) {
        assert!(started.elapsed() < Duration::from_secs(60));
        peers.iter_mut().for_each(|peer| peer.play.step(idle()));
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn stall(peer: &mut Peer) {
    peer.play.run(idle(), 0.5);
    let frame = peer.frame();
    peer.play.step(idle());
    assert_eq!(peer.frame(), frame);
}

#[test]
fn a_machine_that_is_ahead_lets_the_other_catch_up() {
    let mut peers = peers();
    while peers[0].frame() < peers[1].frame() + 6 {
        peers[0].play.step(idle());
    }
    play_until(&mut peers, |peers| peers[0].frame() <= peers[1].frame() + 3);
}

#[test]
fn a_stall_keeps_the_cursor_and_a_pause_frees_it() {
    let [mut peer, _silent] = peers();
    stall(&mut peer);
    assert!(has_mouse_look(&peer.play.simulation));
    peer.play
        .simulation
        .with_timeline(|timeline| timeline.set_waiting(false));
    *peer.play.graph().physics.enabled = false;
    assert!(!has_mouse_look(&peer.play.simulation));
}

#[test]
fn a_tap_between_ticks_or_in_a_stall_is_a_jump_on_both_machines() {
    let tap = Intent::default().with_press("jump");
    for (is_stalled, press) in [(false, tap), (true, tap), (true, jump())] {
        let mut peers = peers();
        if is_stalled {
            stall(&mut peers[0]);
        }
        peers[0].play.step(press);
        peers[0].play.step(idle());
        let mut has_jumped = [false; 2];
        play_until(&mut peers, |peers| {
            for (peer, has_jumped) in peers.iter_mut().zip(&mut has_jumped) {
                *has_jumped |= peer.height_of(0) > 0.1;
            }
            assert!(peers[0].frame() < 100, "{is_stalled} {press:?}");
            has_jumped == [true; 2]
        });
    }
}

#[test]
fn a_machine_that_goes_silent_is_missed_and_the_race_goes_on() {
    let [peer, _silent] = peers();
    assert_eq!(peer.netplay().status, Status::Racing);
    let (frame, mut alone) = (peer.frame(), [peer]);
    play_until(&mut alone, |peers| peers[0].frame() > frame + 60);
    assert_eq!(alone[0].netplay().status, Status::Disconnected);
}

#[test]
fn both_machines_learn_of_a_desync() {
    let mut peers = peers();
    let player = peers[0].players[0];
    let character = peers[0].play.character_on(player);
    character.teleport(Vector3::new(-6.0, 0.1, 0.0));
    play_until(&mut peers, |peers| {
        let is_told = |peer: &Peer| matches!(peer.netplay().status, Status::Desynced(_));
        peers.iter().all(is_told)
    });
}
