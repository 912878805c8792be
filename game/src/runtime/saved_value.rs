//! The state of play that a scene keeps when it is saved through a `Visitor`.
//!
//! A script that has not played writes nothing, so scenes and prefabs from the editor have none.

use fyrox::core::{parking_lot::Mutex, visitor::prelude::*};
use serde::{de::DeserializeOwned, Serialize};
use surefoot_core::save;

/// A value that is saved if there is one, as [text](save) in one field.
#[derive(Clone, Debug)]
pub(crate) struct SavedValue<T> {
    pub value: Option<T>,
    damage: Option<Box<Damage>>,
}

/// A saved value that could not be read. It is saved again as it was, so that nothing is lost.
#[derive(Clone, Debug)]
struct Damage {
    text: String,
    cause: String,
}

/// On a writing visitor's blackboard, it is given the cause of each [`Damage`] that is written.
#[derive(Default)]
pub(super) struct Causes(pub Mutex<Vec<String>>);

impl<T> Default for SavedValue<T> {
    fn default() -> Self {
        None.into()
    }
}

impl<T> From<Option<T>> for SavedValue<T> {
    fn from(value: Option<T>) -> Self {
        Self {
            value,
            damage: None,
        }
    }
}

impl<T> SavedValue<T> {
    /// Takes on the damage of a value that this one is of no use without.
    pub fn share_damage_of<Other>(&mut self, other: &SavedValue<Other>) {
        if other.damage.is_some() {
            (self.value, self.damage) = (None, other.damage.clone());
        }
    }
}

impl<T: Serialize + DeserializeOwned> Visit for SavedValue<T> {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        if visitor.is_reading() {
            *self = Self::default();
            if visitor.find_field(name).is_some() || visitor.has_region(name) {
                let mut text = String::new();
                let read = text.visit(name, visitor).map_err(|error| error.to_string());
                match read.and_then(|()| save::from_text(&text)) {
                    Ok(value) => self.value = Some(value),
                    Err(cause) => self.damage = Some(Box::new(Damage { text, cause })),
                }
            }
        } else if let Some(value) = &self.value {
            save::to_text(value)
                .map_err(VisitError::User)?
                .visit(name, visitor)?;
        } else if let Some(damage) = &mut self.damage {
            if let Some(Causes(causes)) = visitor.blackboard.get() {
                causes.lock().push(damage.cause.clone());
            }
            damage.text.visit(name, visitor)?;
        }
        Ok(())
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
    pub loaded: SavedValue<T::Record>,
}

impl<T: Recorded> Default for Resumable<T> {
    fn default() -> Self {
        Self {
            live: None,
            loaded: SavedValue::default(),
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
            Some(live) => SavedValue::from(Some(live.record())).visit(name, visitor),
            None => self.loaded.visit(name, visitor),
        }
    }
}
