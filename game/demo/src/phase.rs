//! The screens of the game, and the choices on each.

use super::{
    host::IN_BROWSER,
    levels::LEVELS,
    menu_input::Command,
    run::{End, Run},
    source::Source,
    ui::Dialog,
    Score,
};

/// How long a result ignores its menu's buttons, in seconds: the player may still be
/// running and jumping.
const RESULT_GUARD: f32 = 0.6;

#[derive(Debug)]
pub(super) enum Phase {
    Title {
        has_saved_game: bool,
    },
    /// Loading blocks, so it waits until a frame has said so.
    Loading {
        source: Source,
        is_announced: bool,
    },
    Playing(Run),
    Paused(Run),
    Finished(Run, Outcome),
    /// A replay stands still on its last tick, with nothing in front of it.
    Replayed(Run),
}

impl Default for Phase {
    fn default() -> Self {
        Self::Title {
            has_saved_game: false,
        }
    }
}

#[derive(Debug)]
pub(super) struct Outcome {
    pub end: End,
    /// The level's best before this run.
    pub best_before: Option<Score>,
    /// Seconds since the end.
    pub age: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    /// By its index in `LEVELS`.
    Play(usize),
    Continue,
    ChangeCompany,
    OpenSettings,
    Tune,
    Pause,
    Resume,
    Restart,
    ToTitle,
    Quit,
}

impl Phase {
    pub fn run(&self) -> Option<&Run> {
        match self {
            Self::Playing(run)
            | Self::Paused(run)
            | Self::Finished(run, _)
            | Self::Replayed(run) => Some(run),
            Self::Title { .. } | Self::Loading { .. } => None,
        }
    }

    pub fn run_mut(&mut self) -> Option<&mut Run> {
        match self {
            Self::Playing(run)
            | Self::Paused(run)
            | Self::Finished(run, _)
            | Self::Replayed(run) => Some(run),
            Self::Title { .. } | Self::Loading { .. } => None,
        }
    }

    /// Whether the level's time passes. It does behind a result, so that the hero lands.
    pub fn is_running(&self) -> bool {
        matches!(self, Self::Playing(_) | Self::Finished(..))
    }

    pub fn takes_choices(&self) -> bool {
        !matches!(self, Self::Finished(_, outcome) if outcome.age < RESULT_GUARD)
    }

    pub fn choices(&self) -> Vec<(&'static str, Action)> {
        let mut choices: Vec<_> = match self {
            Self::Loading { .. } | Self::Playing(_) | Self::Replayed(_) => return Vec::new(),
            Self::Title { has_saved_game } => LEVELS
                .iter()
                .enumerate()
                .map(|(index, level)| (level.title, Action::Play(index)))
                .chain(has_saved_game.then_some(("Continue", Action::Continue)))
                .chain([
                    ("Company", Action::ChangeCompany),
                    ("Settings", Action::OpenSettings),
                ])
                .collect(),
            Self::Paused(run) => [("Resume", Action::Resume), ("Restart", Action::Restart)]
                .into_iter()
                .chain(
                    run.tuning
                        .as_ref()
                        .map(|_| ("Tune the movement", Action::Tune)),
                )
                .chain([("Settings", Action::OpenSettings)])
                .collect(),
            Self::Finished(run, _) => {
                let next = run
                    .source
                    .level_index()
                    .map(|index| index + 1)
                    .filter(|next| *next < LEVELS.len());
                let next = next.map(|next| ("Next level", Action::Play(next)));
                next.into_iter()
                    .chain([("Play again", Action::Restart)])
                    .collect()
            }
        };
        // A replay may run at a tick rate of its own, which the levels must not inherit.
        if self.run().is_some_and(|run| run.source.replay().is_none()) {
            choices.push(("Back to menu", Action::ToTitle));
        }
        // A page is left by closing its tab.
        if !IN_BROWSER {
            choices.push(("Quit", Action::Quit));
        }
        choices
    }

    /// What a command does here without any choice being highlighted.
    pub fn shortcut(&self, command: Command) -> Option<Action> {
        let is_replay = self.run()?.source.replay().is_some();
        match (self, command) {
            (_, Command::Restart) => Some(Action::Restart),
            (Self::Playing(_), Command::Pause) => Some(Action::Pause),
            (Self::Playing(run) | Self::Paused(run), Command::Tune) if run.tuning.is_some() => {
                Some(Action::Tune)
            }
            (Self::Playing(run), Command::Interrupt) if run.has_started() && !is_replay => {
                Some(Action::Pause)
            }
            (Self::Paused(_), Command::Pause | Command::Back) => Some(Action::Resume),
            (Self::Finished(..), Command::Pause | Command::Back) if self.takes_choices() => {
                Some(Action::ToTitle)
            }
            (Self::Replayed(_), Command::Pause) => Some(Action::Quit),
            _ => None,
        }
    }

    /// The choice that a direction leads to from `chosen`.
    pub fn step(&self, chosen: usize, direction: Command, cards_in_row: usize) -> usize {
        let count = self.choices().len().max(1);
        match (self, direction) {
            // The levels are in rows, with a shorter row of buttons under them.
            (Self::Title { .. }, Command::Up | Command::Down) => {
                let rows: Vec<_> = (0..LEVELS.len())
                    .step_by(cards_in_row)
                    .chain([LEVELS.len(), count])
                    .collect();
                let (row, last) = (
                    rows.partition_point(|first| *first <= chosen) - 1,
                    rows.len() - 1,
                );
                let next =
                    (row + if direction == Command::Up {
                        last - 1
                    } else {
                        1
                    }) % last;
                (rows[next] + chosen - rows[row]).min(rows[next + 1] - 1)
            }
            (_, Command::Up | Command::Left) => (chosen + count - 1) % count,
            _ => (chosen + 1) % count,
        }
    }

    pub fn dialog(&self) -> Option<Dialog> {
        let choices = self.choices().into_iter().map(|(label, _)| label).collect();
        let paused = Dialog {
            caption: self.run()?.source.title(),
            heading: "Paused",
            result: None,
            tally: None,
            is_new_best: false,
            choices,
        };
        let (run, outcome) = match self {
            Self::Paused(_) => return Some(paused),
            Self::Finished(run, outcome) => (run, outcome),
            _ => return None,
        };
        let score = run.score();
        let is_new_best = run.counted_level().is_some()
            && outcome.best_before.is_none_or(|best| score.beats(best));
        let mut remarks = Vec::new();
        if outcome.end == End::RunnerDied {
            remarks.push(format!("In {}.", run.time()));
        }
        remarks.extend(match (is_new_best, outcome.best_before) {
            (true, None) => Some("New best!".into()),
            (true, Some(best)) => Some(format!("New best! It was {best}")),
            (false, best) => best.map(|best| format!("Best {best}")),
        });
        if !run.is_plain && run.friend().is_none() {
            remarks = vec!["A tuned run sets no best.".into()];
        }
        let race = run.mate.as_ref().and_then(|mate| mate.news(true));
        let heading = if run.adventure.is_some() {
            "The bell rings!"
        } else if outcome.end == End::Goal {
            "Goal reached"
        } else {
            "Game over"
        };
        Some(Dialog {
            heading,
            result: Some((score, remarks.join(" "))),
            tally: run.tally,
            caption: race.unwrap_or(paused.caption.clone()),
            is_new_best,
            ..paused
        })
    }
}
