//! What the tests share: scenes of real nodes, in 2D or 3D, and a way to play and watch them.

mod play;
mod reload;
mod site;

pub use play::Play;
pub use reload::{load_as_the_engine_does, reloaded};
pub use site::{Build, Site, Space, SPACES};

use fyrox::core::log::{Log, LogMessage};
use std::sync::{mpsc, Once};
use surefoot::{trial::Trial, Intent};

/// Scenes and assets are loaded from the working directory.
pub fn enter_project() {
    static ENTER: Once = Once::new();
    ENTER.call_once(|| {
        std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).unwrap();
        Log::set_log_info(false);
        // Many tests make mistakes on purpose, and the engine's log goes round the test harness.
        Log::enable_writing_to_stdout(false);
    });
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}

/// A body rests within 2 cm of what it touches.
#[track_caller]
pub fn assert_rests_at(height: f32, expected: f32) {
    assert_near(height, expected + 0.01, 0.011);
}

#[track_caller]
pub fn assert_mentions(message: impl ToString, words: &[&str]) {
    let message = message.to_string();
    for word in words {
        assert!(message.contains(word), "no {word:?} in {message:?}");
    }
}

#[track_caller]
pub fn trial(text: &str) -> Trial {
    enter_project();
    Trial::parse(text).unwrap_or_else(|error| panic!("{error}"))
}

pub fn idle() -> Intent {
    Intent::default()
}

/// Along +X, in 2D and 3D.
pub fn right() -> Intent {
    Intent::moving(1.0, 0.0)
}

pub fn left() -> Intent {
    Intent::moving(-1.0, 0.0)
}

pub fn jump() -> Intent {
    idle().with_jump(true)
}

/// The engine's log from now on. All tests write to it, so each uses node names of its own.
pub struct Messages(mpsc::Receiver<LogMessage>);

impl Messages {
    pub fn listen() -> Self {
        let (sender, receiver) = mpsc::channel();
        Log::add_listener(sender);
        Self(receiver)
    }

    pub fn about(&self, name: &str) -> Vec<String> {
        let all = self.0.try_iter().map(|message| message.content);
        all.filter(|text| text.contains(name)).collect()
    }
}
