//! A script's state of play as text, with the version of its layout.
//!
//! The stored types need know of no older layout: `migrations.rs` brings their JSON up to date first.

mod migrations;

use migrations::MIGRATIONS;
use serde::{de::DeserializeOwned, Deserialize, Serialize};
use serde_json::Value;

const VERSION: usize = MIGRATIONS.len() + 1;
/// No play leaves a number this large, and the engine could not hold what came of one.
const LARGEST: f64 = 1e13;

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    version: usize,
    state: T,
}

pub fn to_text(state: &impl Serialize) -> Result<String, String> {
    let version = VERSION;
    serde_json::to_string(&Stored { version, state }).map_err(|error| error.to_string())
}

/// The error is the cause, for a message.
pub fn from_text<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let cause = |error: serde_json::Error| error.to_string();
    let json: Value = serde_json::from_str(text).map_err(cause)?;
    if !is_sane(&json) {
        return Err("it holds a number that is far too large".into());
    }
    // The first layout has no version.
    let Stored { version, mut state } = match json.get("version") {
        Some(_) => serde_json::from_value(json).map_err(cause)?,
        None => Stored {
            version: 1,
            state: json,
        },
    };
    let migrations = version
        .checked_sub(1)
        .and_then(|done| MIGRATIONS.get(done..));
    let migrations = migrations.ok_or_else(|| {
        format!("it is of version {version}, and this Surefoot reads 1 to {VERSION}")
    })?;
    migrations.iter().for_each(|migrate| migrate(&mut state));
    serde_json::from_value(state).map_err(cause)
}

fn is_sane(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.as_f64().is_some_and(|number| number.abs() < LARGEST),
        Value::Array(items) => items.iter().all(is_sane),
        Value::Object(fields) => fields.values().all(is_sane),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_state_is_read_from_each_version_up_to_this_one_and_from_no_other() {
        let state = (3_u32, 0.1_f64);
        assert_eq!(from_text(&to_text(&state).unwrap()), Ok(state));
        assert_eq!(from_text("[3, 0.1]"), Ok(state));
        for version in [0, VERSION + 1] {
            let text = format!(r#"{{"version": {version}, "state": [3, 0.1]}}"#);
            let cause = from_text::<(u32, f64)>(&text).unwrap_err();
            assert!(cause.contains(&format!("version {version}")), "{cause}");
        }
    }
}
