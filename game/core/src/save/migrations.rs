//! Each change of the stored layout, as a function on the JSON of one script's state.
//!
//! One that has been released is never changed. It spells its values out, so that a later change of
//! a type or of a default does not reach it. Any JSON may come in: what is amiss is left for serde.

use serde_json::{json, Value};

/// The first takes version 1 to version 2, and so on.
pub(super) const MIGRATIONS: [fn(&mut Value); 1] = [to_version_2];

fn to_version_2(state: &mut Value) {
    if state.get("time_dead").is_some() {
        fill(state, "", json!({ "shifts": null, "rise": 0.0 }));
    } else if state.pointer("/state/motion").is_some() {
        fill_in_character(state);
        if let Some(motion) = state.pointer_mut("/state/motion") {
            give_body_to_climber(motion);
        }
    }
}

/// Version 1 gained fields over time, and left out some that were empty.
fn fill_in_character(record: &mut Value) {
    let own = json!({ "touches_front_and_back": [false, false], "contacts": [] });
    fill(record, "", own);
    let requests = json!({ "velocity": null, "is_input_locked": false, "is_sent": false });
    fill(record, "/state/requests", requests);
    let motion = json!({
        "tilt": null, "is_in_field": false, "last_move": {}, "steady_stick": [0.0, 0.0, 0.0, 0.0],
        "moves": {}, "slip": null, "resized_at": null, "run_velocity": [0.0, 0.0, 0.0],
        "relative_velocity": [0.0, 0.0, 0.0], "plane_origin": null,
    });
    fill(record, "/state/motion", motion);
    let last_move = json!({
        "travel": [0.0, 0.0, 0.0], "turns": 0, "memory_left": 0.0, "parts_near": 0,
        "is_still": false, "refused": null, "holds": 0, "drift": [0.0, 0.0, 0.0], "hold_left": 0.0,
    });
    fill(record, "/state/motion/last_move", last_move);
    let moves = json!({ "held": [], "records": [], "shift": null, "meters": [], "progress": null });
    fill(record, "/state/motion/moves", moves);
    let mantle = json!({ "seconds": 0.6, "lean": 0.0 });
    fill(record, "/state/motion/mode/Mantle", mantle);
    let stepping_off = json!({ "speed": 0.0 });
    fill(
        record,
        "/state/motion/mode/Ladder/phase/SteppingOff",
        stepping_off,
    );
}

/// In version 1 the mode alone said that the wall climber or the ladder climber had the body.
fn give_body_to_climber(motion: &mut Value) -> Option<()> {
    let mode = motion.get_mut("mode")?.as_object_mut()?;
    let climber = if let Some(surface) = mode.remove("Climb") {
        mode.insert("Hold".into(), surface);
        json!({ "id": 3_429_293_558_u32, "state": "climbing" })
    } else {
        mode.get("Ladder")?;
        json!({ "id": 6_339_497_u32, "state": "ladder" })
    };
    fill(motion, "/moves", json!({ "active": climber }));
    Some(())
}

/// Gives the object at `pointer`, if there is one, each of `fields` that it has no value for.
fn fill(state: &mut Value, pointer: &str, fields: Value) {
    if let (Some(Value::Object(object)), Value::Object(fields)) =
        (state.pointer_mut(pointer), fields)
    {
        for (key, value) in fields {
            if object.get(&key).is_none_or(Value::is_null) {
                object.insert(key, value);
            }
        }
    }
}
