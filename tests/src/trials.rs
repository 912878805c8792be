//! Every trial in `tests/trials`. Those of solids are played at four tick rates, where they are and
//! far away, turned.

use crate::oracle::{entries, number, vector, vector_of, Oracle, Vector};
use fyrox::core::algebra::UnitQuaternion;
use std::path::{Path, PathBuf};
use surefoot::{
    trial::{Row, Simulation, Trial},
    MovementState,
};
use toml::{Table, Value};

const MOST_DEPTH: f64 = 0.01;
/// A body that starts inside a solid has this long to leave it, in seconds.
const TIME_TO_LEAVE: f64 = 0.5;

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths
        .flat_map(|path| {
            if path.is_dir() {
                files_in(&path)
            } else {
                vec![path]
            }
        })
        .collect();
    files.sort();
    files
}

/// A move and a turn of a whole trial.
#[derive(Clone, Copy, Debug)]
struct Placement {
    offset: [f64; 3],
    yaw: f64,
}

impl Placement {
    fn rotation(&self, is_2d: bool) -> UnitQuaternion<f64> {
        UnitQuaternion::new(Vector::y() * if is_2d { 0.0 } else { self.yaw.to_radians() })
    }

    fn apply(&self, trial: &Table, is_2d: bool) -> Table {
        let written =
            |vector: Vector| Value::from(vector.as_slice()[..if is_2d { 2 } else { 3 }].to_vec());
        let turn = |table: &mut Table, key: &str| {
            if !is_2d {
                table.insert(
                    key.into(),
                    (table.get(key).map_or(0.0, number) + self.yaw).into(),
                );
            }
        };
        let place = |value: &mut Value| {
            *value = written(self.rotation(is_2d) * vector(value) + Vector::from(self.offset))
        };
        let mut placed = trial.clone();
        turn(&mut placed, "camera_yaw");
        place(&mut placed["character"]["feet"]);
        for (key, value) in placed.iter_mut() {
            let tables: Vec<_> = match value {
                Value::Array(list) => list.iter_mut().filter_map(Value::as_table_mut).collect(),
                other => other.as_table_mut().into_iter().collect(),
            };
            for table in tables {
                if let Some(at) = table.get_mut("at") {
                    place(at);
                    turn(table, "yaw");
                } else if key == "input" && table.contains_key("camera_yaw") {
                    turn(table, "camera_yaw");
                }
                if let Some(velocity) = table.get_mut("velocity") {
                    *velocity = written(self.rotation(is_2d) * vector(velocity));
                }
            }
        }
        placed
    }

    fn undo(&self, row: &mut Row) {
        let feet = self.rotation(row.feet.len() == 2).inverse()
            * (vector_of(row.feet.clone()) - Vector::from(self.offset));
        row.feet = feet.as_slice()[..row.feet.len()].to_vec();
    }
}

fn deepest_fault(table: &Table, rows: &[Row]) -> Option<String> {
    let oracle = Oracle::of(table);
    let has_ladder = entries(table, "ladder").next().is_some();
    oracle
        .solids
        .iter()
        .filter(|solid| !solid.is_one_way && !solid.is_dynamic)
        .find_map(|solid| {
            let starts_inside = oracle.depth(
                solid,
                &solid.pose_at(0.0),
                vector(&table["character"]["feet"]),
            ) > MOST_DEPTH;
            let mut judged = rows.iter().filter(|row| {
                !(starts_inside && row.time <= TIME_TO_LEAVE
                    || has_ladder && row.state == MovementState::Ladder)
            });
            judged.find_map(|row| {
                let depth =
                    oracle.depth(solid, &solid.pose_at(row.time), vector_of(row.feet.clone()));
                (depth > MOST_DEPTH).then(|| {
                    format!(
                        "{depth:.3} m inside solid {} at {:.3} s",
                        solid.number, row.time
                    )
                })
            })
        })
}

fn faults_of(
    table: &Table,
    placement: Placement,
    tick_rate: f64,
    simulation: &mut Simulation,
) -> Vec<String> {
    let read = |table: &Table| {
        Trial::parse(&table.to_string())
            .and_then(|trial| trial.at_tick_rate(tick_rate))
            .unwrap()
    };
    let mut placed = placement.apply(table, table["world"].as_str() == Some("2d"));
    placed.remove("expect");
    let mut rows = read(&placed).run_in(simulation).unwrap().rows;
    rows.iter_mut().for_each(|row| placement.undo(row));
    deepest_fault(table, &rows)
        .into_iter()
        .chain(read(table).judge(rows).failures)
        .collect()
}

fn all_hold(tick_rate: f64, placements: &[Placement]) {
    fyrox::core::log::Log::set_log_info(false);
    let mut simulation = Simulation::new();
    let (mut faults, mut count) = (Vec::new(), 0);
    for path in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("trials")) {
        let table: Table = std::fs::read_to_string(&path).unwrap().parse().unwrap();
        // A route through a scene is for its own tick rate.
        for placement in placements.iter().filter(|_| !table.contains_key("scene")) {
            count += 1;
            let found = faults_of(&table, *placement, tick_rate, &mut simulation);
            faults.extend(
                found
                    .iter()
                    .map(|fault| format!("{} {placement:?}: {fault}", path.display())),
            );
        }
    }
    assert!(count >= 100, "only {count} trials were found");
    assert!(
        faults.is_empty(),
        "at {tick_rate} ticks a second:\n{}",
        faults.join("\n")
    );
}

const HERE: Placement = Placement {
    offset: [0.0; 3],
    yaw: 0.0,
};

#[test]
fn trials_hold_at_30_ticks_a_second() {
    all_hold(
        30.0,
        &[
            HERE,
            Placement {
                offset: [-412.7, 130.4, 655.1],
                yaw: 37.0,
            },
        ],
    );
}

#[test]
fn trials_hold_at_60_ticks_a_second() {
    let far = Placement {
        offset: [731.3, -240.6, -388.9],
        yaw: 211.3,
    };
    all_hold(
        60.0,
        &[
            HERE,
            far,
            Placement { yaw: 180.0, ..HERE },
            Placement { yaw: 90.0, ..far },
        ],
    );
}

#[test]
fn trials_hold_at_120_ticks_a_second() {
    all_hold(
        120.0,
        &[
            HERE,
            Placement {
                offset: [300.0, 500.0, -900.0],
                yaw: 315.0,
            },
        ],
    );
}

#[test]
fn trials_hold_at_240_ticks_a_second() {
    all_hold(
        240.0,
        &[
            HERE,
            Placement {
                offset: [-250.2, 77.7, 333.3],
                yaw: 119.9,
            },
        ],
    );
}

#[test]
fn each_trial_of_a_scene_holds() {
    crate::support::enter_project();
    let trials = files_in(Path::new("tests/trials"))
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
