//! Every trial in `tests/trials`, in the engine.

use crate::support::trial;
use core_tests::{files_in, needs_engine, read_table, trial_of, trials::assert_all_hold};
use surefoot::trial::{Simulation, Trial};
use surefoot_core::trial::BarePlay;

#[test]
fn trials_hold_at_any_tick_rate_and_place() {
    let mut simulation = Simulation::new();
    assert_all_hold(
        |_| true,
        |table| {
            trial(&table.to_string())
                .run_in(&mut simulation)
                .unwrap()
                .rows
        },
    );
}

#[test]
fn a_bare_world_gives_the_trace_that_the_engine_does() {
    let mut simulation = Simulation::new();
    let (mut faults, mut count) = (Vec::new(), 0);
    for path in ["tests/trials", "tests/found"]
        .into_iter()
        .flat_map(files_in)
    {
        let table = read_table(&path);
        // A turned node is read back with other rounding.
        if needs_engine(&table) || core_tests::trials::has_own_up(&table) {
            continue;
        }
        count += 1;
        let in_engine = trial(&table.to_string())
            .run_in(&mut simulation)
            .unwrap()
            .rows;
        let bare = BarePlay::run(&trial_of(&table)).unwrap();
        assert_eq!(in_engine.len(), bare.len());
        let difference = in_engine
            .iter()
            .zip(&bare)
            .find(|(one, other)| one != other);
        faults.extend(difference.map(|rows| format!("{}: {rows:?}", path.display())));
    }
    assert!(count >= 200, "only {count} trials were found");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_trial_of_a_scene_holds() {
    crate::support::enter_project();
    let trials = files_in("tests/trials")
        .into_iter()
        .map(|path| (Trial::load(&path).unwrap(), path));
    let of_scenes: Vec<_> = trials
        .filter(|(trial, _)| trial.scene().is_some())
        .collect();
    assert!(of_scenes.len() >= 5);
    for (trial, path) in of_scenes {
        assert_eq!(trial.run().unwrap().failures, [""; 0], "{}", path.display());
    }
}

#[test]
fn a_trial_that_is_turned_over_goes_the_same_way() {
    let mut simulation = Simulation::new();
    core_tests::turned::assert_all_turn_over(
        |table| !needs_engine(table),
        1,
        |table| {
            trial(&table.to_string())
                .run_in(&mut simulation)
                .unwrap()
                .rows
        },
    );
}
