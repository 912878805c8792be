//! Every trial of solids, turned over with its gravity, goes the same way.

use crate::{
    files_in,
    oracle::{number, vector},
    read_table, trial_of,
    trials::has_own_up,
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::f64::consts::FRAC_PI_2;
use surefoot_core::{
    math::{Mat3, Quat, Vec3},
    tilt::Tilt,
    trial::{failures, point, Row, SolidEntry},
};
use toml::{Table, Value};

/// A scene keeps its places and turns in 32 bits, which moves the far end of a large solid by this much, in metres.
const ROUNDING: f64 = 0.005;

/// The yaw, pitch and tilt of a turn, in degrees.
fn angles_of(turn: Quat) -> [f64; 3] {
    let Mat3 {
        x_axis,
        y_axis,
        z_axis,
    } = Mat3::from_quat(turn);
    let level = z_axis.x.hypot(z_axis.z);
    let angles = if level < 1e-9 {
        [
            (-x_axis.z).atan2(x_axis.x),
            -z_axis.y.signum() * FRAC_PI_2,
            0.0,
        ]
    } else {
        [
            z_axis.x.atan2(z_axis.z),
            (-z_axis.y).atan2(level),
            x_axis.y.atan2(y_axis.y),
        ]
    };
    angles.map(f64::to_degrees)
}

/// The same trial with another `up`, and no expectations.
pub fn turned_over(trial: &Table, up: Vec3) -> Table {
    let is_2d = trial["world"].as_str() == Some("2d");
    let tilt = Tilt::toward(up);
    let written =
        |vector: Vec3| Value::from(vector.to_array()[..if is_2d { 2 } else { 3 }].to_vec());
    let turn = |value: &mut Value| {
        *value = written(tilt.to_world(Vec3::from_slice(vector(value).as_slice())))
    };
    let mut turned = trial.clone();
    turned.remove("expect");
    turned.insert("up".into(), written(up));
    turn(&mut turned["character"]["feet"]);
    for (_, value) in turned.iter_mut() {
        let tables: Vec<_> = match value {
            Value::Array(list) => list.iter_mut().filter_map(Value::as_table_mut).collect(),
            other => other.as_table_mut().into_iter().collect(),
        };
        for table in tables.into_iter().filter(|table| table.contains_key("at")) {
            let [yaw, pitch, roll] =
                ["yaw", "pitch", "tilt"].map(|key| table.get(key).map_or(0.0, number));
            let own = SolidEntry {
                yaw,
                pitch,
                tilt: roll,
                ..SolidEntry::default()
            };
            let angles = ["yaw", "pitch", "tilt"]
                .into_iter()
                .zip(angles_of(tilt.rotation() * own.rotation()));
            for (key, angle) in angles.skip(if is_2d { 2 } else { 0 }) {
                table.insert(key.into(), angle.into());
            }
            for (key, value) in table.iter_mut() {
                match key.as_str() {
                    "at" | "velocity" | "to" => turn(value),
                    "route" => value["waypoints"]
                        .as_array_mut()
                        .unwrap()
                        .iter_mut()
                        .for_each(turn),
                    _ => {}
                }
            }
        }
    }
    turned
}

/// A ceiling, a wall, and `more` others at random.
fn ups(is_2d: bool, more: usize, random: &mut ChaCha8Rng) -> Vec<Vec3> {
    let mut any = || Vec3::from_array([(); 3].map(|()| random.random_range(-1.0..1.0)));
    let others =
        std::iter::repeat_with(|| if is_2d { any().with_z(0.0) } else { any() }.normalize());
    [Vec3::NEG_Y, Vec3::X]
        .into_iter()
        .chain(others.take(more))
        .collect()
}

/// Has `play` give the rows of each trial that `is_wanted`. One with an up of its own must hold at
/// four tick rates.
pub fn assert_all_turn_over(
    is_wanted: impl Fn(&Table) -> bool,
    more_ups: usize,
    mut play: impl FnMut(&Table) -> Vec<Row>,
) {
    let (mut faults, mut count, mut random) = (Vec::new(), 0, ChaCha8Rng::seed_from_u64(0));
    for path in files_in("tests/trials") {
        let (mut table, name) = (read_table(&path), path.display());
        if table.contains_key("scene") || !is_wanted(&table) {
            continue;
        }
        count += 1;
        if has_own_up(&table) {
            for tick_rate in [30.0, 60.0, 120.0, 240.0] {
                table.insert("tick_rate".into(), tick_rate.into());
                let found = failures(&trial_of(&table), &play(&table));
                faults.extend(
                    found
                        .iter()
                        .map(|fault| format!("{name} at {tick_rate} Hz: {fault}")),
                );
            }
            continue;
        }
        let upright = play(&table);
        for up in ups(trial_of(&table).is_2d(), more_ups, &mut random) {
            let (rows, tilt) = (play(&turned_over(&table, up)), Tilt::toward(up));
            let feet = |row: &Row| tilt.to_own(point(&row.feet));
            let parts = |(one, other): &(&Row, &Row)| {
                point(&one.feet).distance(feet(other)) > ROUNDING
                    || one.state_name != other.state_name
            };
            faults.extend(upright.iter().zip(&rows).find(parts).map(|(one, other)| {
                format!(
                    "{name} with up {up}: at {} s, {} {:?} is {} {}",
                    one.time,
                    one.state_name,
                    one.feet,
                    other.state_name,
                    feet(other)
                )
            }));
        }
    }
    assert!(count >= 100, "only {count} trials were found");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_trial_that_is_turned_over_goes_the_same_way() {
    assert_all_turn_over(
        |table| !crate::needs_engine(table),
        crate::setting("SUREFOOT_FUZZ_UPS", 3) as usize,
        |table| surefoot_core::trial::BarePlay::run(&trial_of(table)).unwrap(),
    );
}
