use serde::{Deserialize, Serialize};

/// Names a collider or a body. A world keeps a table by `index`, so indices should be dense.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct NodeId {
    pub index: u32,
    /// Tells it from others that have had its index. Only [`Self::NONE`] has zero.
    pub generation: u32,
}

impl NodeId {
    pub const NONE: Self = Self {
        index: 0,
        generation: 0,
    };

    /// The first to have this index.
    pub const fn first(index: u32) -> Self {
        Self {
            index,
            generation: 1,
        }
    }
}
