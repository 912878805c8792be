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
    /// While roaming, the last place that it was at.
    pub place: Option<usize>,
}

/// One intent, held for some ticks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub intent: Intent,
    pub ticks: u32,
    pub earlier: u32,
}

impl Link {
    /// The intent of each tick up to the end of `last`.
    pub fn intents(last: Option<Self>, links: &[Self]) -> Vec<Intent> {
        let links = std::iter::successors(last, |link| links.get(link.earlier as usize).copied());
        let mut intents: Vec<_> = links
            .flat_map(|link| std::iter::repeat_n(link.intent, link.ticks as usize))
            .collect();
        intents.reverse();
        intents
    }
}

impl State {
    pub fn first(motion: Motion, clock: Clock) -> Self {
        Self {
            motion,
            clock,
            place: None,
            last: Link {
                intent: Intent::default(),
                ticks: 0,
                earlier: NO_LINK,
            },
        }
    }
}
