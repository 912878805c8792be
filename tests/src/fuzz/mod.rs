//! Random rooms, settings and input, judged every tick by what must always hold.
//!
//! `SUREFOOT_FUZZ_TICKS` sets how many ticks are played and `SUREFOOT_FUZZ_SEED` the first room. A
//! failure is written out as a trial with its trace, to be kept in `tests/found` once it is fixed.

mod judge;
mod play;
mod room;

use play::Play;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use std::path::Path;
use surefoot::trial::Simulation;

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |text| text.parse().expect("a whole number"))
}

#[test]
fn random_rooms_never_break_a_character() {
    fyrox::core::log::Log::set_log_info(false);
    let mut simulation = Simulation::new();
    let (mut ticks, mut faults) = (0, Vec::new());
    let first_seed = setting("SUREFOOT_FUZZ_SEED", 0);
    let mut seed = first_seed;
    while ticks < setting("SUREFOOT_FUZZ_TICKS", 150_000) && faults.len() < 40 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut play = Play::start(&room::random_room(&mut random), &mut simulation);
        let verdict = play.at_random(&mut random);
        ticks += play.ticks() as u64;
        if let Err(fault) = verdict {
            let path = std::env::temp_dir().join(format!("surefoot-fuzz-{seed}.toml"));
            play.write_out(&path, &fault);
            faults.push(format!("{}: {fault}", path.display()));
        }
        seed += 1;
    }
    println!("{ticks} ticks in {} rooms", seed - first_seed);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn rooms_that_once_failed_stay_fixed() {
    let mut simulation = Simulation::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("found");
    let files: Vec<_> = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    let fault_of = |path: &std::path::PathBuf| {
        let trial = std::fs::read_to_string(path).unwrap().parse().unwrap();
        let fault = Play::start(&trial, &mut simulation).replay().err()?;
        Some(format!("{}: {fault}", path.display()))
    };
    let faults: Vec<_> = files.iter().filter_map(fault_of).collect();
    assert!(
        !files.is_empty() && faults.is_empty(),
        "{}",
        faults.join("\n")
    );
}
