//! A convex part of a collider, as a query gives it.

use super::Marks;
use crate::{
    geometry::{Bounds, Convex},
    tolerance::SKIN,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PartId {
    pub slot: u32,
    pub index: u32,
}

/// A convex part of a collider, where it is at the end of the tick.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub id: PartId,
    pub shape: Convex,
    pub bounds: Bounds,
    pub marks: Marks,
    /// The distance that a body keeps from it.
    pub gap: f64,
}

impl Part {
    #[inline(always)]
    pub(super) fn new(slot: u32, index: u32, shape: Convex, marks: Marks) -> Self {
        Self {
            id: PartId { slot, index },
            bounds: shape.bounds(),
            shape,
            marks,
            gap: SKIN,
        }
    }
}
