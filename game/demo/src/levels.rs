//! The levels on the title menu.

use std::path::PathBuf;

#[derive(Debug)]
pub(super) struct Level {
    /// The name of its scene, and its key in the best times.
    pub name: &'static str,
    pub title: &'static str,
    pub blurb: &'static str,
    /// The row of the hero's sprite sheet that its card shows.
    pub pose: u8,
}

pub(super) static LEVELS: [Level; 7] = [
    Level {
        name: "slopes",
        title: "Slopes",
        blurb: "Run up the gentle ones. Slide down the rest.",
        pose: 6,
    },
    Level {
        name: "climbing",
        title: "Climbing",
        blurb: "Teal rock can be climbed. Reach the summit.",
        pose: 4,
    },
    Level {
        name: "platformer",
        title: "Platformer",
        blurb: "Ledges, moving platforms and wall jumps.",
        pose: 2,
    },
    Level {
        name: "ladders",
        title: "Ladders",
        blurb: "Find your way up, floor by floor.",
        pose: 5,
    },
    Level {
        name: "springs",
        title: "Springs",
        blurb: "Crawl, sprint, dash, swim, hang and bounce.",
        pose: 12,
    },
    Level {
        name: "dash",
        title: "Dash",
        blurb: "Too far to jump? Dash, any way you like.",
        pose: 11,
    },
    Level {
        name: "runner",
        title: "Runner",
        blurb: "It never ends, and it only gets faster.",
        pose: 1,
    },
];

impl Level {
    pub fn scene(&self) -> PathBuf {
        format!("data/scenes/{}.rgs", self.name).into()
    }
}
