//! The same play gives the same bytes, also across a save and a restore.

use crate::support::*;
use std::collections::HashSet;
use surefoot::{
    internal::looks_at_colliders,
    trial::{Simulation, Trial},
    FollowCamera, OrbitCamera, SavedState,
};

/// Between them they have every movement script and every state.
const TRIALS: [&str; 14] = [
    "player/slide-runs-out",
    "player/buffered",
    "motor/ferry-jump",
    "motor/turntable",
    "motor/hills",
    "wall/over-the-top",
    "wall/jump-off",
    "ladder/3d-down",
    "ladder/3d-latch",
    "ladder/regrab-delay",
    "ladder/up-through-floor",
    "platformer/wall-jump",
    "runner/double-jump",
    "runner/pushed-out",
];

fn load(name: &str) -> Trial {
    enter_project();
    Trial::load(format!("tests/trials/{name}.toml")).unwrap()
}

#[test]
fn the_same_trial_twice_gives_the_same_bytes() {
    let mut used = Simulation::new();
    for name in TRIALS.into_iter().chain(["motor/crate"]) {
        let trial = load(name);
        let (fresh, again) = (trial.run().unwrap(), trial.run_in(&mut used).unwrap());
        assert!(fresh.trace() == again.trace(), "{name}");
    }
}

#[test]
fn a_state_restored_from_json_goes_on_identically() {
    let (mut simulation, mut states) = (Simulation::new(), HashSet::new());
    for name in TRIALS {
        let trial = load(name);
        trial.start(&mut simulation).unwrap();
        let play_tick = |simulation: &mut Simulation, tick| {
            simulation.step(trial.intent_at(tick));
            let saved = simulation.character().unwrap().save();
            (
                simulation.row().unwrap(),
                serde_json::to_string(&saved).unwrap(),
            )
        };
        let original: Vec<_> = (0..trial.ticks())
            .map(|tick| play_tick(&mut simulation, tick))
            .collect();
        let changes = (1..original.len() - 4)
            .filter(|tick| original[*tick].0.state != original[tick - 1].0.state);
        for saved_at in changes
            .flat_map(|tick| [tick - 1, tick + 3])
            .chain([original.len() / 2])
        {
            // The level gets to the same moment, while the character does something else.
            trial.start(&mut simulation).unwrap();
            (0..=saved_at).for_each(|_| simulation.step(left()));
            let saved: SavedState = serde_json::from_str(&original[saved_at].1).unwrap();
            simulation.character_mut().unwrap().restore(saved);
            states.insert(original[saved_at].0.state);
            for (tick, expected) in original.iter().enumerate().skip(saved_at + 1).take(60) {
                assert_eq!(
                    play_tick(&mut simulation, tick),
                    *expected,
                    "{name}, from tick {saved_at}"
                );
            }
        }
    }
    assert_eq!(states.len(), 9, "{states:?}");
}

#[test]
fn a_state_is_restored_into_a_scene_that_has_not_been_played() {
    for space in SPACES {
        let mut first = Site::with_floor(space).start_at([0.0, 0.0]).settled();
        first.run(right().with_jump(true), 0.2);
        first.character().add_impulse([2.0, 0.0, 0.0].into());
        let mut second = Site::with_floor(space).start_at([0.0, 0.0]);
        second.character().restore(first.character().save());
        let [first, second] = [first, second]
            .map(|mut play| play.watch(right().with_jump(true), 1.5, |play| play.feet()));
        assert_eq!(first, second);
    }
}

#[test]
fn a_teleport_that_is_still_to_happen_is_saved_too() {
    let mut play = Site::with_floor(Space::Flat).start_at([0.0, 0.0]).settled();
    play.character().teleport([9.0, 0.0, 0.0].into());
    let json = serde_json::to_string(&play.character().save()).unwrap();
    play.character()
        .restore(serde_json::from_str(&json).unwrap());
    play.step(idle());
    assert_near(play.feet().x, 9.0, 1e-4);
}

#[test]
fn a_3d_state_is_flattened_in_2d_and_a_damaged_one_is_refused() {
    let mut solid = Site::with_floor(Space::Solid)
        .start_at([0.0, 0.0])
        .settled();
    solid.character().teleport([2.0, 1.0, 5.0].into());
    solid.step(idle());
    let mut saved = serde_json::to_value(solid.character().save()).unwrap();

    let mut flat = Site::with_floor(Space::Flat).start_at([0.0, 0.0]).settled();
    flat.character()
        .restore(serde_json::from_value(saved.clone()).unwrap());
    flat.run(idle(), 1.0);
    flat.assert_stands_at(0.0);

    saved["motion"]["feet"][0] = 1e300.into();
    let error = serde_json::from_value::<SavedState>(saved).unwrap_err();
    assert_mentions(&error, &["damaged"]);
}

#[test]
fn a_restore_does_not_cut_the_camera() {
    for space in SPACES {
        let [plain, restored] = [false, true].map(|is_restored| {
            let mut site = Site::with_floor(space);
            site.player("Player", [0.0, 0.0]);
            let camera = site.camera();
            match space {
                Space::Solid => site.attach(camera, OrbitCamera::default()),
                Space::Flat => site.attach(camera, FollowCamera::default()),
            };
            let mut play = site.start().settled();
            play.watch(right().with_jump(true), 1.0, |play| {
                if is_restored {
                    let saved = play.character().save();
                    play.character().restore(saved);
                }
                play.position(camera)
            })
        });
        assert_eq!(plain, restored);
    }
}

#[test]
fn a_restore_in_a_large_level_looks_only_round_the_place_that_it_goes_to() {
    let mut site = Site::with_floor(Space::Solid);
    for index in 0..3000 {
        site.block("Filler", [200.0 + index as f32, 0.0], [0.5, 0.5]);
    }
    let ledge = site.block("Ledge", [4000.0, -0.5], [4.0, 1.0]);
    let mut play = site.start_at([4000.0, 0.0]).settled();
    let saved = play.character().save();
    play.character().teleport([0.0; 3].into());
    play.run(idle(), 0.2);
    play.place(ledge, [4000.0, -0.4]);
    play.step(idle());

    let before = looks_at_colliders(&play.simulation);
    play.character().restore(saved);
    play.step(idle());
    play.assert_stands_at(0.1);
    play.run(idle(), 0.05);
    let looks = looks_at_colliders(&play.simulation) - before;
    assert!(looks < 300, "{looks}");
}
