//! Describes what is on the screen now.

use super::Session;
use crate::{
    hints::{self, Hint},
    host::{self, IN_BROWSER},
    levels::LEVELS,
    phase::Phase,
    run::Run,
    style::Style,
    ui::{Body, Hud, Page, Split},
};

impl Session {
    pub(super) fn page(&self) -> Page {
        let on_gamepad = self.menu_input.is_on_gamepad();
        let has_keys = !host::is_touched();
        let menu = |body, hints| Page {
            body,
            chosen: self.chosen,
            hints: if has_keys { hints } else { Vec::new() },
            notice: self.notice.clone(),
        };
        let bare = |body, hints| Page {
            chosen: 0,
            notice: None,
            ..menu(body, hints)
        };
        match (&self.phase, self.form(), self.phase.dialog()) {
            (phase, Some(form), _) => {
                let hud = phase.run().filter(|_| form.is_aside).map(|run| Hud {
                    advice: None,
                    ..self.hud(run)
                });
                let is_over_title = phase.run().is_none();
                menu(
                    Body::Form {
                        form,
                        is_over_title,
                        hud,
                    },
                    hints::for_panel(on_gamepad),
                )
            }
            (_, _, Some(dialog)) => menu(Body::Dialog(dialog), hints::for_menu(on_gamepad)),
            (Phase::Title { has_saved_game }, ..) => {
                let bests = LEVELS.iter().map(|level| self.scores.best(level)).collect();
                let resume = (
                    "Continue",
                    "Go on with the adventure from where you left it.",
                );
                let mut buttons = Vec::from_iter(has_saved_game.then_some(resume));
                buttons.extend([
                    self.company.label_and_blurb(),
                    ("Settings", "Volume, graphics and controls."),
                ]);
                buttons.extend((!IN_BROWSER).then_some(("Quit", "Leave the game.")));
                menu(Body::Title(bests, buttons), hints::for_menu(on_gamepad))
            }
            (Phase::Playing(run) | Phase::Replayed(run), ..) if run.has_started() => {
                bare(Body::Hud(self.hud(run)), self.hints_in(run))
            }
            _ => bare(Body::Loading, Vec::new()),
        }
    }

    fn hud(&self, run: &Run) -> Hud {
        let on_gamepad = self.menu_input.is_on_gamepad();
        let advice = |button: &str, text| {
            let mut advice =
                hints::advice(&self.settings, button, text, &run.move_buttons, on_gamepad);
            if host::is_touched() {
                advice.buttons = button.into();
            }
            advice
        };
        let adventure = run.adventure.as_ref();
        let reward = adventure.and_then(|adventure| adventure.reward());
        Hud {
            title: adventure.map_or(run.source.title(), |own| own.progress.scene.0.clone()),
            task: adventure.map(|adventure| adventure.task.text),
            reward: reward.map(|reward| (reward.name, advice(reward.button, reward.advice))),
            best: run
                .counted_level()
                .and_then(|level| self.scores.best(level)),
            has_distance: run.style == Some(Style::Runner),
            tally: run.tally,
            advice: run.tip().map(|tip| advice(&tip.button, &tip.text)),
            has_state: run.debug_view,
            news: run.mate.as_ref().and_then(|mate| mate.news(false)),
            split: run.friend().map(|_| {
                let seats = self.settings.seats();
                Split {
                    is_stacked: run.style != Some(Style::ThirdPerson),
                    hints: [0, 1].map(|seat| {
                        hints::for_seat(
                            &seats,
                            seat,
                            run.style,
                            &run.move_buttons,
                            run.has_pad[seat],
                        )
                    }),
                }
            }),
        }
    }

    fn hints_in(&self, run: &Run) -> Vec<Hint> {
        let on_gamepad = self.menu_input.is_on_gamepad();
        let steered = run.style.filter(|_| run.source.replay().is_none());
        match self.phase {
            Phase::Replayed(_) => hints::for_end_of_replay(&self.settings, on_gamepad),
            _ if run.friend().is_some() => Vec::new(),
            _ => hints::for_level(&self.settings, steered, &run.move_buttons, on_gamepad),
        }
    }

    /// A web page shows its touch controls by this.
    pub(super) fn tell_page(&self) {
        let screen = match (&self.phase, self.form()) {
            (_, Some(form)) if form.is_aside => "tuning",
            (_, Some(_)) => "settings",
            (Phase::Title { .. }, _) => "title",
            (Phase::Playing(run), _) if run.has_started() => "playing",
            (Phase::Loading { .. } | Phase::Playing(_), _) => "loading",
            (Phase::Paused(_), _) => "paused",
            (Phase::Finished(..) | Phase::Replayed(_), _) => "result",
        };
        let mut controls = Vec::new();
        if let Some(run) = self
            .phase
            .run()
            .filter(|_| matches!(screen, "playing" | "tuning"))
        {
            controls.extend(["pause", "jump"]);
            controls.extend(run.move_buttons.iter().map(|button| button.name));
            controls.extend((run.style != Some(Style::Runner)).then_some("move"));
            controls.extend((run.style == Some(Style::ThirdPerson)).then_some("look"));
        }
        host::tell_page(screen, &controls.join(" "));
    }
}
