//! Random rooms, settings and input, judged every tick by what must always hold.
//!
//! `SUREFOOT_FUZZ_TICKS` sets how many ticks are played and `SUREFOOT_FUZZ_SEED` the first room. A
//! failure is written out as a trial, to be kept in `tests/found` once it is fixed.

mod play;
mod room;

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
        let outcome = play::play(seed, &mut simulation);
        ticks += outcome.ticks;
        if let Some((fault, trial)) = outcome.failure {
            let path = std::env::temp_dir().join(format!("surefoot-fuzz-{seed}.toml"));
            std::fs::write(&path, format!("# {fault}\n{}", trial.to_toml())).unwrap();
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
    let files: Vec<_> = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/found"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    let fault_of = |path: &std::path::PathBuf| {
        let fault = play::replay(&std::fs::read_to_string(path).unwrap(), &mut simulation).err()?;
        Some(format!("{}: {fault}", path.display()))
    };
    let faults: Vec<_> = files.iter().filter_map(fault_of).collect();
    assert!(
        !files.is_empty() && faults.is_empty(),
        "{}",
        faults.join("\n")
    );
}
