//! Random rooms, settings and input, judged every tick by what must always hold.
//!
//! `SUREFOOT_FUZZ_TICKS` sets how many ticks are played and `SUREFOOT_FUZZ_SEED` the first room. A
//! failure is written out as a trial with its trace, to be kept in `tests/found` once it is fixed.

mod judge;
mod moves;
mod play;
mod room;
mod trim;

pub use play::{random_intent, Core, Player};
pub use room::room_of_boxes;

use crate::{files_in, read_table, setting};
use play::Play;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use toml::Table;

/// Plays each random room that `prepare` gives back.
pub fn assert_random_rooms_hold(
    player: &mut dyn Player,
    usual_ticks: u64,
    prepare: impl Fn(Table) -> Option<Table>,
) {
    let (mut ticks, mut rooms, mut faults) = (0, 0, Vec::new());
    let mut ticks_by_state = std::collections::BTreeMap::<_, u64>::new();
    let wanted = setting("SUREFOOT_FUZZ_TICKS", usual_ticks);
    for seed in setting("SUREFOOT_FUZZ_SEED", 0).. {
        if ticks >= wanted || faults.len() >= 40 {
            break;
        }
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let Some(room) = prepare(moves::with_moves(room::random_room(&mut random), seed)) else {
            continue;
        };
        let mut play = Play::start(&room, player);
        let verdict = play.at_random(&mut random);
        (ticks, rooms) = (ticks + play.ticks() as u64, rooms + 1);
        for state in play.states() {
            *ticks_by_state.entry(state).or_default() += 1;
        }
        let path = std::env::temp_dir().join(format!("surefoot-fuzz-{seed}.toml"));

        if let Err(fault) = verdict {
            play.write_out(&path, &fault);
            faults.push(format!("{}: {fault}", path.display()));
        }
    }
    println!("{ticks} ticks in {rooms} rooms: {ticks_by_state:?}");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Walks at random from places all over the level of the trial that `SUREFOOT_FUZZ_LEVEL` names, or
/// else of the benchmark's building.
#[test]
fn a_level_is_walked_with_no_fault() {
    let level = std::env::var("SUREFOOT_FUZZ_LEVEL").map_or_else(
        |_| crate::building::as_trial(crate::building::building(2)),
        |path| read_table(path.as_ref()),
    );
    let (mut player, mut ticks, mut faults) = (Core::default(), 0, Vec::new());
    let mut play = Play::start(&level, &mut player);
    for seed in setting("SUREFOOT_FUZZ_SEED", 0).. {
        if ticks >= setting("SUREFOOT_FUZZ_TICKS", 30_000) || faults.len() >= 40 {
            break;
        }
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        play.start_anywhere(&mut random);
        let verdict = play.at_random(&mut random);
        ticks += play.ticks() as u64;
        if let Err(fault) = verdict {
            let path = std::env::temp_dir().join(format!("surefoot-fuzz-{seed}.toml"));
            play.write_out(&path, &fault);
            faults.push(format!("{}: {fault}", path.display()));
        }
    }
    println!("{ticks} ticks in one level");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Replays each room in `tests/found` that `is_wanted`.
pub fn assert_found_rooms_hold(player: &mut dyn Player, is_wanted: impl Fn(&Table) -> bool) {
    let (mut count, mut faults) = (0, Vec::new());
    for path in files_in("tests/found") {
        let room = read_table(&path);
        if is_wanted(&room) {
            count += 1;
            let mut play = Play::start(&room, player);
            if let Err(fault) = play.replay() {
                play.write_out(
                    &std::env::temp_dir().join(path.file_name().unwrap()),
                    &fault,
                );
                faults.push(format!("{}: {fault}", path.display()));
            }
        }
    }
    assert!(count > 0 && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn random_rooms_never_break_a_character() {
    assert_random_rooms_hold(&mut Core::default(), 200_000, |mut room| {
        // With no engine to move them, crates are fixed.
        for solid in room["solid"].as_array_mut()? {
            solid.as_table_mut()?.remove("mass");
        }
        Some(room)
    });
}

#[test]
fn rooms_that_once_failed_stay_fixed() {
    assert_found_rooms_hold(&mut Core::default(), |room| !crate::needs_engine(room));
}
