//! How the time and the memory of the imports grow with their files.

#[path = "../../models/file.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod file;

use crate::{heap, refuse, size};
use file::Gltf;
use serde_json::json;
use std::{env, fs, time::Instant};
use surefoot::trial::Simulation;
use surefoot_tools::import::{CharacterImport, LevelImport};

const ROUNDS: usize = 3;
const BONES: usize = 50;

/// `only` is a kind and a count, for a profiler.
pub fn imports(only: Vec<String>) {
    if !only.is_empty() {
        match (&only[..], only[only.len() - 1].parse()) {
            ([kind, _], Ok(count @ 1..)) if kind == "level" || kind == "character" => {
                let (seconds, _) = cost(kind, count, 1);
                return println!("{kind}  {count}  {seconds:.3} s");
            }
            _ => refuse("give `level` or `character`, and a count"),
        }
    }
    for (kind, what, counts) in [
        ("level", "objects", [1000, 10_000]),
        ("character", "clips", [10, 100]),
    ] {
        let [small, large] = counts.map(|count| cost(kind, size(count, 10), size(ROUNDS, 1)));
        for (count, (seconds, bytes)) in counts.into_iter().zip([small, large]) {
            println!(
                "{kind}  {count} {what}  {seconds:.3} s  {:.1} MB",
                bytes / 1e6
            );
        }
        println!(
            "    ten times as many take {:.1} times the time and {:.1} times the memory",
            large.0 / small.0,
            large.1 / small.1
        );
    }
}

/// The seconds of the quickest round, and the most bytes held, each time in a new project.
fn cost(kind: &str, count: usize, rounds: usize) -> (f64, f64) {
    let file = if kind == "level" {
        level(count)
    } else {
        character(count)
    }
    .glb();
    let (home, simulation) = (env::current_dir().unwrap(), Simulation::new());
    let round = |_| {
        let project = tempfile::tempdir().unwrap();
        env::set_current_dir(&project).unwrap();
        fs::create_dir("data").unwrap();
        fs::write("model.glb", &file).unwrap();
        heap::forget_peak();
        let (before, start) = (heap::counts().bytes_held, Instant::now());
        let engine = simulation.engine();
        match kind {
            "level" => drop(
                LevelImport::new("model.glb", "data/out.rgs")
                    .run(engine)
                    .unwrap(),
            ),
            _ => drop(
                CharacterImport::new("model.glb", "data/out.rgs")
                    .run(engine)
                    .unwrap(),
            ),
        }
        let cost = (
            start.elapsed().as_secs_f64(),
            (heap::counts().peak - before) as f64,
        );
        env::set_current_dir(&home).unwrap();
        cost
    };
    (0..rounds)
        .map(round)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap()
}

/// Tiles, each with a mesh of its own. One in ten is a checkpoint, and one in a hundred a ladder.
fn level(objects: usize) -> Gltf {
    let (mut file, side) = (Gltf::default(), objects.isqrt());
    for object in 0..objects {
        let [x, z] = [object % side, object / side].map(|at| 4.0 * at as f32);
        let name = match (object % 10, object % 100) {
            (_, 1) => "Rungs-ladder",
            (0, _) => "Flag-checkpoint",
            _ => "Tile",
        };
        file.block(name, [x, -1.0, z], [x + 3.9, 0.0, z + 3.9]);
    }
    file
}

/// A stack of boxes, which sway for a second in each clip.
fn character(clips: usize) -> Gltf {
    let mut file = Gltf::default();
    for bone in 0..BONES {
        file.block(&format!("Bone{bone}"), [-0.2, 0.0, -0.2], [0.2, 0.035, 0.2]);
        file.json["nodes"][bone]["translation"] = json!([0.0, 0.035 * bone as f32, 0.0]);
    }
    let times: Vec<_> = (0..=30).map(|frame| frame as f32 / 30.0).collect();
    for number in 0..clips {
        let clip = file.clip(
            &["Idle", "Run"]
                .get(number)
                .map_or(format!("Wave{number}"), |it| it.to_string()),
        );
        for bone in 0..BONES {
            let turn = |time: &f32| {
                let (sine, cosine) = (0.1 * (6.3 * time + (bone + number) as f32).sin()).sin_cos();
                [0.0, sine, 0.0, cosine]
            };
            file.channel(
                clip,
                (bone, "rotation", "LINEAR"),
                &times,
                &times.iter().map(turn).collect::<Vec<_>>(),
            );
        }
    }
    file
}
