//! Where the search has got to, and the input that led there.

use crate::{
    rules::{Intent, Motion},
    world::Clock,
};

const NO_LINK: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct State {
    pub motion: Motion,
    pub clock: Clock,
    /// The input that led here: its last stretch, and the link to the rest.
    pub last: Link,
}

/// One intent, held for some ticks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub intent: Intent,
    pub ticks: u32,
    pub earlier: u32,
}

impl State {
    pub fn first(motion: Motion, clock: Clock) -> Self {
        Self {
            motion,
            clock,
            last: Link {
                intent: Intent::default(),
                ticks: 0,
                earlier: NO_LINK,
            },
        }
    }
}
