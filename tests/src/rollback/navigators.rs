//! Navigators through rollbacks.

use crate::support::*;
use fyrox::core::algebra::Vector3;
use surefoot::{Intent, NavigationStatus, Navigator};

/// The player runs to and fro on a ledge. One guard follows it, and one has a trip of its own.
fn chase(space: Space) -> Play {
    let mut site = Site::with_floor(space);
    site.block("Step", [0.0, 0.4], [2.0, 0.8]);
    site.block("Ledge", [7.0, 0.75], [10.0, 1.5]);
    let player = site.player("Player", [6.0, 1.52]);
    let [chaser, walker] = [("Chaser", -6.0), ("Walker", -9.0)].map(|(name, x)| {
        let guard = site.enemy(name, [x, 0.02]);
        site.attach(guard, Navigator::default())
    });
    site.script::<Navigator>(chaser).follow(player);
    site.script::<Navigator>(walker)
        .go_to(Vector3::new(0.0, 0.8, 0.0));
    let mut play = site.start();
    play.step(idle());
    play
}

fn true_input(tick: usize) -> Intent {
    [right(), idle(), left(), idle()][tick / 25 % 4]
}

#[test]
fn two_peers_that_guess_differently_agree_on_their_navigators() {
    for space in SPACES {
        // One plays straight on. The others learn the input this many ticks late, and guess meanwhile.
        let mut peers = [(1, idle()), (3, jump()), (8, left())]
            .map(|(lag, guess)| (chase(space), lag, guess, None));
        for tick in 0..360 {
            let checksums = peers.each_mut().map(|(play, lag, guess, agreed)| {
                let (player, is_told) = (play.player, tick % *lag == *lag - 1);
                play.simulation.with_timeline(|timeline| {
                    if tick % *lag == 0 {
                        *agreed = Some(timeline.save());
                    } else if is_told {
                        timeline.restore(agreed.as_ref().unwrap());
                        for earlier in tick + 1 - *lag..tick {
                            timeline.set_intent(player, true_input(earlier));
                            timeline.replay_tick();
                        }
                    }
                    timeline.set_intent(player, if is_told { true_input(tick) } else { *guess });
                });
                play.step(idle());
                play.simulation
                    .with_timeline(|timeline| timeline.save().checksum())
            });
            if tick % 24 == 23 {
                assert_eq!(checksums, [checksums[0]; 3], "tick {tick}");
            }
        }
        for (play, ..) in &mut peers {
            let [chaser, walker] = ["Chaser", "Walker"].map(|name| play.named(name));
            assert_eq!(
                play.script::<Navigator>(walker).status(),
                NavigationStatus::Arrived
            );
            assert!(play.character_on(chaser).feet().y > 1.4);
        }
    }
}
