//! Describes what is on the screen now.

use super::{Panel, Session};
use crate::{
    hints::{self, Hint},
    host::{self, IN_BROWSER},
    levels::LEVELS,
    phase::Phase,
    run::Run,
    style::Style,
    ui::{Body, Device, Hud, Page, SeatHud},
};

impl Session {
    /// `density` is the pixels to a point.
    pub(super) fn page(&self, density: f32) -> Page {
        let on_gamepad = self.menu_input.is_on_gamepad();
        let is_touched = host::is_touched();
        let menu = |body, hints| Page {
            body,
            chosen: self.chosen,
            hints: if is_touched { Vec::new() } else { hints },
            notice: self.notice.clone(),
            device: Device {
                density,
                is_touched,
            },
        };
        let bare = |body, hints| Page {
            chosen: 0,
            notice: None,
            ..menu(body, hints)
        };
        match (&self.phase, self.form(), self.phase.dialog()) {
            (phase, Some(form), _) => {
                let run = phase.run().filter(|_| form.is_aside);
                let mut hud = run.map(|run| self.hud(run));
                if let Some(hud) = &mut hud {
                    hud.seats.fill(SeatHud::default());
                }
                let is_race = run.is_some_and(|run| run.friend().is_some());
                let is_over_title = phase.run().is_none();
                menu(
                    Body::Form {
                        form,
                        is_over_title,
                        hud,
                    },
                    hints::for_panel(on_gamepad, is_race),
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
        let adventure = run.adventure.as_ref();
        let players = 1 + usize::from(run.friend().is_some());
        Hud {
            title: adventure.map_or(run.source.title(), |own| own.progress.scene.0.clone()),
            task: adventure.map(|adventure| adventure.task.text),
            reward: adventure.and_then(|adventure| Some(adventure.reward()?.name)),
            best: run
                .counted_level()
                .and_then(|level| self.scores.best(level)),
            has_distance: run.style == Some(Style::Runner),
            tally: run.tally,
            has_state: run.debug_view,
            news: run.mate.as_ref().and_then(|mate| mate.news(false)),
            seats: (0..players).map(|seat| self.seat_hud(run, seat)).collect(),
            is_stacked: run.style != Some(Style::ThirdPerson),
        }
    }

    fn seat_hud(&self, run: &Run, index: usize) -> SeatHud {
        let (bindings, seat) = (self.settings.seats(), &run.seats[index]);
        let (moves, is_race) = (&seat.move_buttons, run.friend().is_some());
        let on_gamepad = match is_race {
            true => seat.has_pad,
            false => self.menu_input.is_on_gamepad(),
        };
        let reward = run.adventure.as_ref().and_then(|own| own.reward());
        let tip = seat.tip.as_ref().map(|tip| (&*tip.button, &*tip.text));
        let said = reward.map(|reward| (reward.button, reward.advice)).or(tip);
        SeatHud {
            advice: said.map(|(button, text)| {
                let mut advice = hints::advice(&bindings[index], button, text, moves, on_gamepad);
                if host::is_touched() {
                    advice.buttons = button.into();
                }
                advice
            }),
            hints: match is_race {
                true => hints::for_seat(&bindings, index, run.can_look, moves, on_gamepad),
                false => Vec::new(),
            },
        }
    }

    fn hints_in(&self, run: &Run) -> Vec<Hint> {
        let on_gamepad = self.menu_input.is_on_gamepad();
        let steered = run.style.filter(|_| run.source.replay().is_none());
        match self.phase {
            Phase::Replayed(_) => hints::for_end_of_replay(&self.settings, on_gamepad),
            _ if run.friend().is_some() => Vec::new(),
            _ => hints::for_level(
                &self.settings,
                steered,
                run.can_look,
                &run.seats[0].move_buttons,
                on_gamepad,
            ),
        }
    }

    pub(super) fn screen_name(&self) -> &'static str {
        match (&self.phase, &self.panel) {
            (_, Some(Panel::Tuning)) => "tuning",
            (_, Some(Panel::Settings { menu, .. })) if menu.is_waiting() => "binding",
            (_, Some(_)) => "settings",
            (Phase::Title { .. }, _) => "title",
            (Phase::Playing(run), _) if run.has_started() => "playing",
            (Phase::Loading { .. } | Phase::Playing(_), _) => "loading",
            (Phase::Paused(_), _) => "paused",
            (Phase::Finished(..) | Phase::Replayed(_), _) => "result",
        }
    }

    /// A web page shows its touch controls by this.
    pub(super) fn tell_page(&self) {
        let screen = self.screen_name();
        let mut controls = Vec::new();
        if let Some(run) = self
            .phase
            .run()
            .filter(|_| matches!(screen, "playing" | "tuning"))
        {
            controls.extend(["pause", "jump"]);
            controls.extend(run.seats[0].move_buttons.iter().map(|button| button.name));
            controls.extend((run.style != Some(Style::Runner)).then_some("move"));
            controls.extend(run.can_look.then_some("look"));
        }
        host::tell_page(screen, &controls.join(" "));
    }
}
