//! A glTF file's JSON and its buffers. An entry is checked only when it is asked for, so a fault in
//! one that nothing uses does no harm.

use serde::Deserialize;
use serde_json::{json, Value};
use std::fmt::Display;

/// A .gltf or .glb file, with all the files that it names.
pub struct Document {
    /// An object.
    pub json: Value,
    /// One that nothing uses is empty.
    pub buffers: Vec<Vec<u8>>,
}

/// The message for a fault in a part of a file.
pub fn damaged(part: impl Display) -> String {
    format!("this is not a whole glTF file: there is a fault in {part}. Export it again")
}

/// A whole number that is not negative.
pub fn index(value: &Value) -> Option<usize> {
    Some(u32::try_from(value.as_u64()?).ok()? as usize)
}

/// The entries of a list. Anything else has none.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

impl Default for Document {
    fn default() -> Self {
        Self {
            json: json!({"asset": {"version": "2.0"}}),
            buffers: Vec::new(),
        }
    }
}

impl Document {
    /// A top-level list.
    pub fn list(&self, key: &str) -> &[Value] {
        items(&self.json[key])
    }

    /// An entry of a top-level list, as the `gltf` crate has it.
    pub(super) fn get<'a, T: Deserialize<'a>>(
        &'a self,
        key: &str,
        number: usize,
    ) -> Result<T, String> {
        let fault = |cause: &dyn Display| damaged(format!("entry {number} of its {key} ({cause})"));
        let entry = self.list(key).get(number);
        T::deserialize(entry.ok_or_else(|| fault(&"there is none"))?).map_err(|error| fault(&error))
    }

    /// The entry of a top-level list that `number` points to, or else null.
    pub fn at(&self, key: &str, number: &Value) -> &Value {
        let entry = index(number).and_then(|number| self.list(key).get(number));
        entry.unwrap_or(&Value::Null)
    }

    /// The bytes of a buffer view.
    pub fn view(&self, number: usize) -> Result<&[u8], String> {
        self.range(&self.json["bufferViews"][number])
            .ok_or_else(|| damaged(format!("buffer view {number}")))
    }

    /// The bytes of anything with a `buffer`, a `byteOffset` and a `byteLength`.
    pub fn range(&self, view: &Value) -> Option<&[u8]> {
        let buffer = self.buffers.get(index(&view["buffer"])?)?;
        let start = view.get("byteOffset").map_or(Some(0), index)?;
        buffer.get(start..)?.get(..index(&view["byteLength"])?)
    }

    /// Adds to a top-level list, and returns the entry's index.
    pub fn push(&mut self, key: &str, entry: Value) -> usize {
        match &mut self.json[key] {
            Value::Array(list) => list.push(entry),
            other => *other = Value::Array(vec![entry]),
        }
        self.list(key).len() - 1
    }

    /// Adds a buffer, and returns the JSON of a view of all of it.
    pub fn add_buffer(&mut self, bytes: Vec<u8>) -> Value {
        let view = json!({"buffer": self.buffers.len(), "byteLength": bytes.len()});
        self.buffers.push(bytes);
        view
    }

    /// Adds a buffer and a view of it, and returns the view's index.
    pub fn add_view(&mut self, bytes: Vec<u8>) -> usize {
        let view = self.add_buffer(bytes);
        self.push("bufferViews", view)
    }
}
