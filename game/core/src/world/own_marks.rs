//! The marks that a game defines for its own moves. Few colliders have any, so they are listed apart.

use super::{NodeId, World};
use std::{any::Any, sync::Arc};

pub type OwnMark = Arc<dyn Any + Send + Sync>;

impl World {
    /// For a collider that has been put in the world. They last until that is removed.
    pub fn set_own_marks(&mut self, collider: NodeId, marks: Vec<OwnMark>) {
        if !marks.is_empty() && self.get(collider).is_some() {
            self.own_marks.insert(collider, marks);
        } else if self.has_own_marks() {
            self.own_marks.remove(&collider);
        }
    }

    #[inline]
    pub fn has_own_marks(&self) -> bool {
        !self.own_marks.is_empty()
    }

    pub fn own_mark<T: Any>(&self, collider: NodeId) -> Option<&T> {
        let mut marks = self.own_marks.get(&collider)?.iter();
        marks.find_map(|mark| mark.downcast_ref())
    }
}
