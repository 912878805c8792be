//! Two processes race through the `netplay` example, over a link that is slow and loses packets.

use super::{
    arena,
    netplay::{session_builder, Netplay, Status},
    random_intent,
};
use crate::support::*;

use ggrs::{Message, NonBlockingSocket, PlayerType};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::{
    collections::VecDeque,
    io::{BufRead, BufReader, Write},
    net::{SocketAddr, UdpSocket},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

const SEAT: &str = "SUREFOOT_RACE_SEAT";
/// Input goes on for the first, and the rest is time for the last of it to arrive.
const RACE_TICKS: usize = 400;
const ALL_TICKS: i32 = 440;
/// A tick takes about 4 ms here, so this is some six ticks each way.
const DELAY: Duration = Duration::from_millis(25);
const LOSS: f64 = 0.15;

struct BadLink {
    socket: UdpSocket,
    on_the_way: VecDeque<(Instant, Vec<u8>, SocketAddr)>,
    random: ChaCha8Rng,
}

impl NonBlockingSocket<SocketAddr> for BadLink {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        if !self.random.random_bool(LOSS) {
            self.on_the_way.push_back((
                Instant::now() + DELAY,
                serde_json::to_vec(message).unwrap(),
                *address,
            ));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        while self
            .on_the_way
            .front()
            .is_some_and(|(due, ..)| *due <= Instant::now())
        {
            let (_, bytes, address) = self.on_the_way.pop_front().unwrap();
            self.socket.send_to(&bytes, address).ok();
        }
        let mut bytes = [0; 16384];
        let receive = || {
            let (length, from) = self.socket.recv_from(&mut bytes).ok()?;
            Some((from, serde_json::from_slice(&bytes[..length]).unwrap()))
        };
        std::iter::from_fn(receive).collect()
    }
}

/// Says its address, is told the other's, and says its hash after the race.
fn race(seat: usize) {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    println!("\nsaid {}", socket.local_addr().unwrap());
    let other = std::io::stdin()
        .lines()
        .next()
        .unwrap()
        .unwrap()
        .parse()
        .unwrap();
    let link = BadLink {
        socket,
        on_the_way: VecDeque::new(),
        random: ChaCha8Rng::seed_from_u64(seat as u64),
    };
    let session = session_builder()
        .with_disconnect_timeout(Duration::from_secs(120))
        .add_player(PlayerType::Local, seat)
        .unwrap()
        .add_player(PlayerType::Remote(other), 1 - seat)
        .unwrap();
    let (mut site, players) = arena(Space::Solid, 2);
    let netplay = Netplay::new(session.start_p2p_session(link).unwrap(), players.clone());
    let (session, root) = (netplay.session.clone(), site.graph().get_root());
    site.attach(root, netplay);
    let (mut play, started, mut has_said) = (site.start(), Instant::now(), false);
    // It goes on after its own end, for the other's sake, until it is stopped.
    while started.elapsed() < Duration::from_secs(300) {
        let frame = session.lock().current_frame();
        let is_racing = (frame as usize) < RACE_TICKS;
        if frame == ALL_TICKS && !std::mem::replace(&mut has_said, true) {
            let feet = play.character_on(players[1 - seat]).feet();
            assert!((feet.x - [-3.0, 4.0][1 - seat]).abs() > 0.5);
            let netplay = play.graph()[root].try_get_script::<Netplay>().unwrap();
            assert!(!matches!(netplay.status, Status::Desynced(_)));
            println!("said {:016x}", super::checksum(&mut play));
        }
        play.step(if is_racing {
            random_intent(Space::Solid, seat, frame as usize)
        } else {
            idle()
        });
        std::thread::sleep(Duration::from_millis(4));
    }
}

#[test]
fn two_processes_race_with_delay_and_loss_and_end_on_the_same_hash() {
    if let Ok(seat) = std::env::var(SEAT) {
        return race(seat.parse().unwrap());
    }
    let mut racers = ["0", "1"].map(|seat| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command
            .args(["two_processes_race", "--nocapture"])
            .env(SEAT, seat);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap()
    });
    let mut outputs = racers
        .each_mut()
        .map(|racer| BufReader::new(racer.stdout.take().unwrap()).lines());
    let mut heard = || {
        outputs
            .each_mut()
            .map(|lines| lines.find_map(|line| Some(line.ok()?.strip_prefix("said ")?.to_owned())))
    };
    let addresses = heard();
    for (racer, other) in racers.iter_mut().zip(addresses.iter().rev().flatten()) {
        writeln!(racer.stdin.as_mut().unwrap(), "{other}").unwrap();
    }
    let hashes = heard();
    for mut racer in racers {
        racer.kill().and_then(|()| racer.wait()).unwrap();
    }
    assert!(hashes[0].is_some() && hashes[0] == hashes[1], "{hashes:?}");
}
