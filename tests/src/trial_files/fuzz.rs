//! Damages trial files at random. Each is refused with a message, or plays to finite numbers.
//! `SUREFOOT_FUZZ_ROUNDS` sets how many are tried.

use super::SAMPLE;
use crate::support::enter_project;
use rand::{seq::IndexedRandom, Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::panic::{catch_unwind, AssertUnwindSafe};
use surefoot::trial::{Simulation, Trial};

const NUMBERS: [&str; 16] = [
    "0",
    "-0.0",
    "1",
    "-1",
    "0.001",
    "0.02",
    "1e-40",
    "45",
    "89",
    "90",
    "200",
    "1000",
    "1e5",
    "-1e5",
    "nan",
    "9223372036854775807",
];

fn samples() -> Vec<String> {
    enter_project();
    let folders = ["ladder", "motor", "platformer", "player", "runner", "wall"];
    let files = folders
        .iter()
        .flat_map(|folder| std::fs::read_dir(format!("tests/trials/{folder}")).unwrap());
    let mut texts: Vec<_> = files
        .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
        .collect();
    texts.retain(|text| text.len() < 4000);
    texts.push(SAMPLE.to_owned());
    texts.sort();
    texts
}

fn damage(text: &str, donor: &str, random: &mut ChaCha8Rng) -> String {
    let mut lines: Vec<String> = text
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(str::to_owned)
        .collect();
    let index = random.random_range(0..lines.len());
    match random.random_range(0..10) {
        0 => drop(lines.remove(index)),
        1 => lines.insert(
            index,
            donor
                .lines()
                .collect::<Vec<_>>()
                .choose(random)
                .unwrap()
                .to_string(),
        ),
        2 => {
            let mut letters: Vec<char> = lines[index].chars().collect();
            let stray = *['[', ']', '"', '=', '.', ',', '-', '\0', 'é', '{']
                .choose(random)
                .unwrap();
            letters.insert(random.random_range(0..=letters.len()), stray);
            lines[index] = letters.into_iter().collect();
        }
        // Mostly a number, which leaves a file that still gets as far as being played.
        _ => {
            let words = lines[index].split([' ', ',', '[', ']']);
            let numbers: Vec<_> = words.filter(|word| word.parse::<f64>().is_ok()).collect();
            if let Some(number) = numbers.choose(random) {
                let at = number.as_ptr() as usize - lines[index].as_ptr() as usize;
                let range = at..at + number.len();
                lines[index].replace_range(range, NUMBERS.choose(random).unwrap());
            }
        }
    }
    lines.join("\n")
}

/// Returns whether it was played.
fn try_out(text: &str, simulation: &mut Simulation) -> bool {
    let trial = match Trial::parse(text) {
        Ok(trial) => trial,
        Err(error) => {
            let message = error.to_string();
            assert!(
                message.contains(['`', '.']) || message.starts_with("line "),
                "{message}"
            );
            return false;
        }
    };
    assert_eq!(
        Trial::parse(&trial.to_toml()).unwrap().to_toml(),
        trial.to_toml()
    );
    surefoot_tools::check::lint(&trial.build_scene().unwrap());
    trial.start(simulation).unwrap();
    for tick in 0..trial.ticks().min(40) {
        simulation.step(trial.intent_at(3 * tick));
        let row = simulation.row().unwrap();
        assert!(
            row.feet
                .iter()
                .chain(&row.velocity)
                .all(|part| part.is_finite()),
            "{row:?}"
        );
    }
    true
}

#[test]
fn a_damaged_trial_is_refused_or_played() {
    let rounds =
        std::env::var("SUREFOOT_FUZZ_ROUNDS").map_or(400, |rounds| rounds.parse().unwrap());
    let (samples, mut simulation, mut played) = (samples(), Simulation::new(), 0);
    for round in 0..rounds {
        let random = &mut ChaCha8Rng::seed_from_u64(round);
        let mut text = samples.choose(random).unwrap().clone();
        for _ in 0..random.random_range(1..5) {
            text = damage(&text, samples.choose(random).unwrap(), random);
        }
        let outcome = catch_unwind(AssertUnwindSafe(|| try_out(&text, &mut simulation)));
        played += u64::from(outcome.unwrap_or_else(|_| panic!("round {round}:\n{text}")));
    }
    assert!(played >= rounds / 8 && played < rounds, "{played} played");
}

#[test]
fn a_number_that_is_next_to_zero_is_zero() {
    enter_project();
    let text = std::fs::read_to_string("tests/trials/motor/mesh-seams.toml").unwrap();
    let changed = text.replace("[10, 0, 2]", "[10, 1e-40, 2]");
    assert_ne!(changed, text);
    let [before, after] =
        [text, changed].map(|text| Trial::parse(&text).unwrap().run().unwrap().trace());
    assert!(before == after);
}

#[test]
fn the_smallest_and_the_largest_character_are_played() {
    enter_project();
    for size in ["[0.02, 0.02]", "[0.02, 200]", "[200, 200]"] {
        let text = SAMPLE.replace("[0.7, 1.8]", size);
        assert!(try_out(&text, &mut Simulation::new()), "{size}");
    }
}
