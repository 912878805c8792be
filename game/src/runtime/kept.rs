//! The state of play that a scene keeps when it is saved through a `Visitor`.
//!
//! A script that has not played writes nothing, so scenes and prefabs from the editor have none.

use fyrox::{
    core::{log::Log, visitor::prelude::*},
    graph::SceneGraph,
    script::ScriptContext,
};
use serde::{de::DeserializeOwned, Serialize};
use serde_json::Value;

/// No play leaves a number this large, and the engine could not hold what came of one.
const LARGEST: f64 = 1e13;

/// A value that is saved if there is one, as JSON in one field.
#[derive(Clone, Debug)]
pub(crate) struct Kept<T> {
    pub value: Option<T>,
    /// Why the saved one could not be read.
    damage: Option<Box<str>>,
}

impl<T> Default for Kept<T> {
    fn default() -> Self {
        None.into()
    }
}

impl<T> From<Option<T>> for Kept<T> {
    fn from(value: Option<T>) -> Self {
        Self {
            value,
            damage: None,
        }
    }
}

impl<T> Kept<T> {
    /// The message for a script whose saved value could not be read. A visit knows no node's name.
    pub fn take_fault(&mut self, script: &str, node: &str) -> Option<String> {
        let cause = self.damage.take()?;
        Some(format!(
            "{script} on \"{node}\" starts afresh, as its saved state cannot be read: {cause}. \
             Load another save."
        ))
    }

    /// Logs that message, for the script that is starting.
    pub fn report_damage(&mut self, script: &str, ctx: &ScriptContext) {
        let node = ctx.scene.graph.try_get_node(ctx.handle);
        if let Some(fault) = self.take_fault(script, node.map_or("", |node| node.name())) {
            Log::warn(fault);
        }
    }
}

impl<T: Serialize + DeserializeOwned> Visit for Kept<T> {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        if visitor.is_reading() {
            let mut text = String::new();
            *self = match text.visit(name, visitor).ok().map(|()| parse(&text)) {
                Some(Err(cause)) => Self {
                    value: None,
                    damage: Some(cause.into()),
                },
                read => read.and_then(Result::ok).into(),
            };
        } else if let Some(value) = &self.value {
            serde_json::to_string(value)
                .map_err(|error| VisitError::User(error.to_string()))?
                .visit(name, visitor)?;
        }
        Ok(())
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let value: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
    if !is_sane(&value) {
        return Err("it holds a number that is far too large".into());
    }
    serde_json::from_value(value).map_err(|error| error.to_string())
}

fn is_sane(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.as_f64().is_some_and(|number| number.abs() < LARGEST),
        Value::Array(items) => items.iter().all(is_sane),
        Value::Object(fields) => fields.values().all(is_sane),
        _ => true,
    }
}

/// State that is tied to a running scene, and from which a record can be made to go on from.
pub(crate) trait Recorded {
    type Record: Serialize + DeserializeOwned;

    fn record(&self) -> Self::Record;
}

/// Such state, or the record of it that was loaded and has not been taken up yet.
pub(crate) struct Resumable<T: Recorded> {
    pub live: Option<T>,
    pub loaded: Kept<T::Record>,
}

impl<T: Recorded> Default for Resumable<T> {
    fn default() -> Self {
        Self {
            live: None,
            loaded: Kept::default(),
        }
    }
}

/// A copy of a node starts afresh.
impl<T: Recorded> Clone for Resumable<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T: Recorded + std::fmt::Debug> std::fmt::Debug for Resumable<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.live.fmt(formatter)
    }
}

impl<T: Recorded> Visit for Resumable<T> {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        match self.live.as_ref().filter(|_| !visitor.is_reading()) {
            Some(live) => Kept::from(Some(live.record())).visit(name, visitor),
            None => self.loaded.visit(name, visitor),
        }
    }
}
