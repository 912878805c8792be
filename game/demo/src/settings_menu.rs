//! The Settings menu: its lines, and what each does to the settings.

use super::{
    form::{Edit, Form, Line, Slider},
    settings::{buttons, Graphics},
    Settings,
};
use surefoot::{moves::MoveButton, Button};

const VOLUME: Slider = Slider::new(0.0, 100.0, 5.0, "%");
const MOUSE: Slider = Slider::new(0.01, 0.6, 0.01, "");
const STICK: Slider = Slider::new(30.0, 540.0, 10.0, "");

#[derive(Clone, Copy, Debug, PartialEq)]
enum Entry {
    Volume,
    Graphics,
    Fullscreen,
    Shadow,
    Mouse,
    Stick,
    Invert,
    Seat,
    /// By its place among the seat's actions.
    Action(usize),
    Reset,
    Back,
}

/// Each with its label and its buttons.
type Actions<'a> = Vec<(&'static str, &'a mut Vec<Button>)>;

#[derive(Debug, Default)]
pub(super) struct SettingsMenu {
    /// Whose buttons are listed.
    is_second_player: bool,
    /// The action that the next button is for.
    awaited: Option<usize>,
    /// What the last binding did to another action.
    remark: Option<String>,
}

impl SettingsMenu {
    fn actions<'a>(&self, settings: &'a mut Settings) -> Actions<'a> {
        Self::actions_of(self.is_second_player, settings)
    }

    fn actions_of(is_second_player: bool, settings: &mut Settings) -> Actions<'_> {
        if is_second_player {
            let seat = &mut settings.second_player;
            return vec![
                ("Forward", &mut seat.forward),
                ("Back", &mut seat.back),
                ("Left", &mut seat.left),
                ("Right", &mut seat.right),
                ("Jump", &mut seat.jump),
                ("Look left", &mut seat.look_left),
                ("Look right", &mut seat.look_right),
                ("Crouch", &mut seat.crouch),
                ("Sprint", &mut seat.sprint),
                ("Dash", &mut seat.dash),
                ("Use", &mut seat.r#use),
            ];
        }
        let (seat, shortcuts) = (&mut settings.controls, &mut settings.shortcuts);
        let moves = [
            MoveButton::CROUCH,
            MoveButton::SPRINT,
            MoveButton::DASH,
            MoveButton::USE,
        ];
        for button in &moves {
            seat.moves
                .insert(button.name.into(), seat.buttons_for(button));
        }
        let mut actions = vec![
            ("Forward", &mut seat.forward),
            ("Back", &mut seat.back),
            ("Left", &mut seat.left),
            ("Right", &mut seat.right),
            ("Jump", &mut seat.jump),
            ("Walk", &mut seat.walk),
        ];
        actions.extend(seat.moves.iter_mut().filter_map(|(name, bound)| {
            Some((
                moves.iter().find(|button| button.name == name)?.label,
                bound,
            ))
        }));
        actions.extend([
            ("Pause", &mut shortcuts.pause),
            ("Restart", &mut shortcuts.restart),
            ("Tuning", &mut shortcuts.tuning),
        ]);
        actions
    }

    fn entries(&self) -> Vec<Entry> {
        use Entry::*;
        let actions = (0..self.actions(&mut Settings::default()).len()).map(Action);
        [
            Volume, Graphics, Fullscreen, Shadow, Mouse, Stick, Invert, Seat,
        ]
        .into_iter()
        .chain(actions)
        .chain([Reset, Back])
        .collect()
    }

    pub fn form(&self, settings: &Settings) -> Form {
        let (controls, mut copy) = (&settings.controls, settings.clone());
        let actions = self.actions(&mut copy);
        let switch = |label, is_on| Line::new(label, if is_on { "On" } else { "Off" });
        let line = |entry| match entry {
            Entry::Volume => VOLUME.line("Volume", 100.0 * settings.volume),
            Entry::Graphics => Line::options("Graphics", format!("{:?}", settings.graphics)),
            Entry::Fullscreen => switch("Full screen", settings.fullscreen),
            Entry::Shadow => switch("Landing shadow", settings.drop_shadow),
            Entry::Mouse => MOUSE.line("Mouse sensitivity", controls.mouse_sensitivity),
            Entry::Stick => STICK.line("Stick sensitivity", controls.stick_sensitivity),
            Entry::Invert => switch("Invert look", controls.invert_look),
            Entry::Seat => Line::new(
                "Buttons of",
                if self.is_second_player {
                    "Player 2"
                } else {
                    "Player 1"
                },
            ),
            Entry::Action(index) => {
                let (label, bound) = &actions[index];
                let names = Vec::from_iter(bound.iter().take(3).map(Button::to_string)).join(", ");
                match self.awaited == Some(index) {
                    true => Line::new(label, "Press a key or a button"),
                    false => Line::new(label, if names.is_empty() { "None" } else { &names }),
                }
            }
            Entry::Reset => Line::new("Reset buttons", ""),
            Entry::Back => Line::new("Done", ""),
        };
        Form {
            heading: "Settings",
            lines: self.entries().into_iter().map(line).collect(),
            footnote: match &self.remark {
                _ if self.is_waiting() => "Escape, or a click elsewhere, leaves it as it is.",
                Some(remark) => remark,
                None => "Each change is saved as it is made.",
            }
            .into(),
            is_aside: false,
        }
    }

    /// Returns whether the menu is to close.
    pub fn edit(&mut self, line: usize, edit: Edit, settings: &mut Settings) -> bool {
        self.remark = None;
        let (controls, is_pressed) = (&mut settings.controls, !matches!(edit, Edit::Step(_)));
        match self.entries().get(line) {
            Some(Entry::Volume) if edit != Edit::Confirm => {
                settings.volume = VOLUME.edited(100.0 * settings.volume, edit) / 100.0
            }
            Some(Entry::Graphics) => {
                settings.graphics =
                    Graphics::ALL[edit.cycle(settings.graphics as usize, Graphics::ALL.len())]
            }
            Some(Entry::Fullscreen) => settings.fullscreen ^= true,
            Some(Entry::Shadow) => settings.drop_shadow ^= true,
            Some(Entry::Mouse) => {
                controls.mouse_sensitivity = MOUSE.edited(controls.mouse_sensitivity, edit)
            }
            Some(Entry::Stick) => {
                controls.stick_sensitivity = STICK.edited(controls.stick_sensitivity, edit)
            }
            Some(Entry::Invert) => controls.invert_look ^= true,
            Some(Entry::Seat) => self.is_second_player ^= true,
            Some(Entry::Action(index)) if is_pressed => self.awaited = Some(*index),
            Some(Entry::Reset) if is_pressed => {
                let mut usual = Settings::default();
                for ((_, bound), (_, usual)) in self
                    .actions(settings)
                    .into_iter()
                    .zip(self.actions(&mut usual))
                {
                    std::mem::swap(bound, usual);
                }
            }
            Some(Entry::Back) => return is_pressed,
            _ => {}
        }
        false
    }

    pub fn is_waiting(&self) -> bool {
        self.awaited.is_some()
    }

    pub fn stop_waiting(&mut self) {
        self.awaited = None;
    }

    /// The button replaces the first one on its kind of device, and leaves the player's other actions.
    pub fn bind(&mut self, button: Button, settings: &mut Settings) {
        let escape = buttons(&["Escape"])[0];
        let Some(awaited) = self.awaited.take().filter(|_| button != escape) else {
            return;
        };
        let mut remarks = Vec::new();
        for (index, (label, bound)) in self.actions(settings).into_iter().enumerate() {
            if index != awaited && bound.contains(&button) {
                bound.retain(|known| *known != button);
                remarks.push(format!("{button} is no longer {label}."));
            } else if index == awaited && !bound.contains(&button) {
                // Escape could not be bound again.
                let is_alike = |known: &Button| {
                    known.is_on_gamepad() == button.is_on_gamepad() && *known != escape
                };
                match bound.iter().position(is_alike) {
                    Some(place) => bound[place] = button,
                    None => bound.insert(0, button),
                }
            }
        }
        // Each player has a gamepad of their own, but they share the keyboard.
        let other = if self.is_second_player { 1 } else { 2 };
        for (label, bound) in Self::actions_of(!self.is_second_player, settings) {
            if bound.contains(&button) && !button.is_on_gamepad() {
                remarks.push(format!("{button} is also player {other}'s {label}."));
            }
        }
        self.remark = (!remarks.is_empty()).then(|| remarks.join(" "));
    }
}
