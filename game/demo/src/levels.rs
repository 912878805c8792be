//! The levels on the title menu.

use super::adventure::story;
use std::path::PathBuf;

#[derive(Debug)]
pub(super) struct Level {
    /// The name of its scene, and its key in the best times.
    pub name: &'static str,
    pub title: &'static str,
    pub blurb: &'static str,
}

pub(super) static LEVELS: [Level; 10] = [
    Level {
        name: "slopes",
        title: "Slopes",
        blurb: "Run up the gentle ones. Slide down the rest.",
    },
    Level {
        name: "climbing",
        title: "Climbing",
        blurb: "Teal rock can be climbed. Reach the summit.",
    },
    Level {
        name: "platformer",
        title: "Platformer",
        blurb: "Ledges, moving platforms and wall jumps.",
    },
    Level {
        name: "ladders",
        title: "Ladders",
        blurb: "Find your way up, floor by floor.",
    },
    Level {
        name: "springs",
        title: "Springs",
        blurb: "Crawl, sprint, dash, swim, hang and bounce.",
    },
    Level {
        name: "dash",
        title: "Dash",
        blurb: "Too far to jump? Dash, any way you like.",
    },
    Level {
        name: "planets",
        title: "Planets",
        blurb: "Down is wherever the nearest ground is.",
    },
    Level {
        name: "rooftops",
        title: "Rooftops",
        blurb: "Vault, slide and run the walls. Never slow down.",
    },
    Level {
        name: "runner",
        title: "Runner",
        blurb: "It never ends, and it only gets faster.",
    },
    Level {
        name: "adventure",
        title: "Adventure",
        blurb: "A new game: win three moves, and ring the bell.",
    },
];

pub(super) static ADVENTURE: &Level = &LEVELS[9];

impl Level {
    pub fn is_adventure(&self) -> bool {
        self.name == ADVENTURE.name
    }

    pub fn picture(&self) -> PathBuf {
        format!("data/sprites/cards/{}.png", self.name).into()
    }

    pub fn scene(&self) -> PathBuf {
        match self.is_adventure() {
            true => story::path_of(story::SCENES[0]),
            false => format!("data/scenes/{}.rgs", self.name).into(),
        }
    }
}
