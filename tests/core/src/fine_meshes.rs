//! Finely cut surfaces play as the shapes that they stand for.

use crate::{
    building::{as_trial, Mesh},
    oracle::vector_of,
    read_table, trial_of,
};
use std::f32::consts::PI;
use surefoot_core::trial::{failures, BarePlay, Row};
use toml::{Table, Value};

fn solid_of(mesh: Mesh) -> Value {
    as_trial(mesh)["solid"][0].clone()
}

/// A run past the origin, `aside` metres from it, on a floor with one more solid.
fn run_past(solid: Value, aside: f64) -> Vec<Row> {
    let text = format!(
        "world = '3d'\nseconds = 1.2\ncharacter = {{ feet = [-2, 0.01, {aside}], PlayerMovement = {{}} }}\n\
         solid = [{{ box = [30, 1, 30], at = [0, -0.5, 0] }}]\ninput = [{{ move = [1, 0] }}]"
    );
    let mut trial: Table = text.parse().unwrap();
    trial["solid"].as_array_mut().unwrap().push(solid);
    BarePlay::run(&trial_of(&trial)).unwrap()
}

#[test]
fn a_fine_ball_is_run_round_or_over_as_a_true_one_is() {
    for (radius, height) in [(0.7, 0.7), (0.7, 0.1), (1.2, -1.0)] {
        let mut mesh = Mesh::default();
        mesh.turned([0.0, height, 0.0], [120, 240], |share, _| {
            [(PI * share).sin(), (PI * share).cos()].map(|part| radius * part)
        });
        let ball = format!("ball = {radius}\nat = [0, {height}, 0]");
        let (ball, mesh) = (Value::from(ball.parse::<Table>().unwrap()), solid_of(mesh));
        for aside in [0.45, 0.6, 0.9] {
            let [ideal, cut] = [&ball, &mesh].map(|solid| run_past(solid.clone(), aside));
            for (one, other) in ideal.iter().zip(&cut) {
                let apart = (vector_of(one.feet.clone()) - vector_of(other.feet.clone())).norm();
                assert!(
                    apart < 0.01 && one.state == other.state,
                    "at {height}, {aside} aside: {one:?}, but {other:?}"
                );
            }
        }
    }
}

#[test]
fn stairs_are_climbed_beside_a_wall_however_it_is_cut() {
    let path = crate::files_in("tests/trials/seams")
        .into_iter()
        .find(|path| path.ends_with("stairs-by-a-cut-wall.toml"));
    let mut trial = read_table(&path.unwrap());
    let cuts = [
        [1, 1],
        [2, 7],
        [5, 3],
        [7, 16],
        [13, 29],
        [35, 80],
        [90, 200],
    ];
    // A wall that is a millimetre rough cannot be made one face.
    for ([rows, columns], roughness) in cuts
        .into_iter()
        .flat_map(|cuts| [(cuts, 0.0), (cuts, 1e-3)])
    {
        let mut wall = Mesh::default();
        wall.grid([rows, columns], |row, column| {
            let out = roughness * (1.7 * row as f32).sin() * (2.3 * column as f32).cos();
            let [up, along] = [row as f32 / rows as f32, column as f32 / columns as f32];
            [8.0 * along - 1.0, 3.5 * up, out - 0.402]
        });
        *trial["solid"].as_array_mut().unwrap().last_mut().unwrap() = solid_of(wall);
        for tick_rate in [30, 60, 120, 240] {
            trial.insert("tick_rate".into(), tick_rate.into());
            let file = trial_of(&trial);
            let faults = failures(&file, &BarePlay::run(&file).unwrap());
            assert!(
                faults.is_empty(),
                "{rows} by {columns}, {roughness} rough, at {tick_rate} Hz: {faults:?}"
            );
        }
    }
}
