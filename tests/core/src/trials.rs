//! Every trial of solids in `tests/trials`, at four tick rates, where it is and far away, turned.

use crate::{
    files_in,
    oracle::{entries, number, vector, vector_of, Oracle, Vector},
    read_table, trial_of,
};
use nalgebra::UnitQuaternion;
use surefoot_core::{
    rules::MovementState,
    trial::{failures, Row},
};
use toml::{Table, Value};

const MOST_DEPTH: f64 = 0.01;

/// A body that starts inside a solid has this long to leave it, in seconds.
const TIME_TO_LEAVE: f64 = 0.5;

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
        if let Some(Value::Table(respawner)) = placed["character"].get_mut("Respawner") {
            let limit = respawner.get("fall_limit").map_or(-30.0, number);
            respawner.insert("fall_limit".into(), (limit + self.offset[1]).into());
        }
        let mover = placed["character"].get_mut("PlayerMovement");
        if let Some(normal) = mover.and_then(|fields| fields.get_mut("plane_normal")) {
            *normal = written(self.rotation(is_2d) * vector(normal));
        }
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
                let rotate =
                    |value: &mut Value| *value = written(self.rotation(is_2d) * vector(value));
                table.get_mut("velocity").map(rotate);
                table
                    .get_mut("to")
                    .filter(|_| key == "teleporter")
                    .map(place);
                let waypoints = table
                    .get_mut("route")
                    .and_then(|route| route["waypoints"].as_array_mut());
                waypoints.into_iter().flatten().for_each(rotate);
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
    let (oracle, mut lowered) = (Oracle::of(table), Oracle::of(table));
    let has_ladder = entries(table, "ladder").next().is_some();
    oracle
        .solids
        .iter()
        .filter(|solid| !solid.is_one_way && !solid.is_dynamic && !solid.has_logic)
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
                lowered.height = row.height;
                let depth =
                    lowered.depth(solid, &solid.pose_at(row.time), vector_of(row.feet.clone()));
                (depth > MOST_DEPTH).then(|| {
                    format!(
                        "{depth:.3} m inside solid {} at {:.3} s",
                        solid.number, row.time
                    )
                })
            })
        })
}

const HERE: Placement = Placement {
    offset: [0.0; 3],
    yaw: 0.0,
};

const fn far(offset: [f64; 3], yaw: f64) -> Placement {
    Placement { offset, yaw }
}

/// Ticks a second, and where a trial is put.
const CASES: [(f64, Placement); 10] = [
    (30.0, HERE),
    (30.0, far([-412.7, 130.4, 655.1], 37.0)),
    (60.0, HERE),
    (60.0, far([731.3, -240.6, -388.9], 211.3)),
    (60.0, far([0.0; 3], 180.0)),
    (60.0, far([731.3, -240.6, -388.9], 90.0)),
    (120.0, HERE),
    (120.0, far([300.0, 500.0, -900.0], 315.0)),
    (240.0, HERE),
    (240.0, far([-250.2, 77.7, 333.3], 119.9)),
];

/// Such a trial is judged by `turned`: the oracle knows only upright bodies.
pub fn has_own_up(table: &Table) -> bool {
    table.contains_key("up") || table.contains_key("gravity")
}

/// Has `play` give the rows of each trial that `is_wanted`, in every case, and judges them.
pub fn assert_all_hold(
    is_wanted: impl Fn(&Table) -> bool,
    mut play: impl FnMut(&Table) -> Vec<Row>,
) {
    let (mut faults, mut count) = (Vec::new(), 0);
    for path in files_in("tests/trials") {
        let mut table = read_table(&path);
        // A route through a scene is for its own tick rate.
        if table.contains_key("scene") || has_own_up(&table) || !is_wanted(&table) {
            continue;
        }
        count += 1;
        for (tick_rate, placement) in CASES {
            table.insert("tick_rate".into(), tick_rate.into());
            let mut placed = placement.apply(&table, table["world"].as_str() == Some("2d"));
            placed.remove("expect");
            let mut rows = play(&placed);
            rows.iter_mut().for_each(|row| placement.undo(row));
            let found = deepest_fault(&table, &rows)
                .into_iter()
                .chain(failures(&trial_of(&table), &rows));
            faults.extend(found.map(|fault| {
                format!(
                    "{} at {tick_rate} Hz, {placement:?}: {fault}",
                    path.display()
                )
            }));
        }
    }
    assert!(count >= 100, "only {count} trials were found");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn trials_hold_at_any_tick_rate_and_place() {
    assert_all_hold(
        |table| !crate::needs_engine(table),
        |table| surefoot_core::trial::BarePlay::run(&trial_of(table)).unwrap(),
    );
}
