//! Says how far a check has come, on the standard error.

use super::report::note;
use crate::check::{Progress, Stage};
use indicatif::{ProgressBar, ProgressStyle};
use std::{
    io::IsTerminal,
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

/// Shows a bar on a terminal, and a line now and then in a log.
pub fn showing_progress<T>(progress: Progress, work: impl FnOnce() -> T) -> T {
    let (finished, is_finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let is_terminal = std::io::stderr().is_terminal();
            let style =
                |template| ProgressStyle::with_template(template).expect("a valid template");
            let bar = ProgressBar::new(100);
            let pause = Duration::from_millis(if is_terminal { 250 } else { 3000 });
            while is_finished.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let (stage, percent) = (progress.stage(), (progress.share() * 100.0) as u64);
                let status = status_line(stage, percent, progress.places());
                if !is_terminal {
                    note(status);
                    continue;
                }
                bar.set_style(style(match stage {
                    Stage::Searching | Stage::Exploring => "{msg} {wide_bar}",
                    _ => "{msg} {spinner}",
                }));
                bar.set_position(percent);
                bar.set_message(status);
            }
            bar.finish_and_clear();
        });
        let _finished = finished;
        work()
    })
}

fn status_line(stage: Stage, percent: u64, places: usize) -> String {
    match stage {
        Stage::Searching => format!("searching: {percent}% of the time limit"),
        Stage::Exploring => format!("exploring: {places} places, {percent}% of the time limit"),
        Stage::Replaying => "replaying a route in the engine".into(),
        _ => "loading the level".into(),
    }
}
