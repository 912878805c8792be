//! Turns keyboard, mouse and gamepad into the few commands that menus take.

use super::{settings::buttons, Settings};
use fyrox::{
    core::algebra::Vector2,
    dpi::PhysicalPosition,
    event::{Event, MouseButton, TouchPhase, WindowEvent},
};
use surefoot::{Button, Gamepads, Signal};

/// A stick takes a step when it passes the first length, and another once it has come back inside
/// the second.
const FLICK: (f32, f32) = (0.6, 0.3);

/// What the player asks of a menu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
    Pause,
    Restart,
    Tune,
    /// A button, while one is awaited for a binding.
    Caught(Button),
    /// The cursor has moved to here, in pixels.
    Point(Vector2<f32>),
    Click(Vector2<f32>),
    /// It has moved with the button down.
    Drag(Vector2<f32>),
    /// The window has lost focus, or a gamepad has been unplugged.
    Interrupt,
}

/// How much of the devices the menus have.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Mode {
    /// Only the shortcuts mean anything, whichever buttons they are on.
    #[default]
    Play,
    /// The shortcuts and the [`panel_buttons`].
    Panel,
    Menu,
    /// The next button is wanted for itself.
    Catching,
}

/// What a panel takes from the player while play goes on.
pub(super) fn panel_buttons() -> Vec<Button> {
    buttons(&[
        "Up",
        "Down",
        "Left",
        "Right",
        "PadUp",
        "PadDown",
        "PadLeft",
        "PadRight",
        "Enter",
        "MouseLeft",
    ])
}

/// The menus' own view of the devices, since the characters' is suspended while one is open.
#[derive(Debug, Default)]
pub(super) struct MenuInput {
    /// The first entry with a button says what it does in a menu.
    meanings: Vec<(Button, Command)>,
    mode: Mode,
    is_dragging: bool,
    gamepads: Gamepads,
    commands: Vec<Command>,
    cursor: Vector2<f32>,
    is_stick_out: bool,
    is_unfocused: bool,
    is_on_gamepad: bool,
}

impl MenuInput {
    pub fn new(settings: &Settings) -> Self {
        let mut input = Self::default();
        input.take_in(settings);
        input
    }

    pub fn take_in(&mut self, settings: &Settings) {
        let (controls, shortcuts) = (&settings.controls, &settings.shortcuts);
        // The fixed buttons come first, so that no settings file can lock a player out of a menu.
        let (mut played, mut tuning) = (controls.clone(), shortcuts.tuning.clone());
        tuning.retain(|button| played.lists_mut().all(|bound| !bound.contains(button)));
        let groups: [(&[Button], Command); 13] = [
            (&buttons(&["Up", "PadUp"]), Command::Up),
            (&buttons(&["Down", "PadDown"]), Command::Down),
            (&buttons(&["Left", "PadLeft"]), Command::Left),
            (&buttons(&["Right", "PadRight"]), Command::Right),
            (
                &buttons(&["Enter", "NumpadEnter", "Space", "PadSouth"]),
                Command::Confirm,
            ),
            (&buttons(&["Escape", "PadEast"]), Command::Back),
            (&shortcuts.pause, Command::Pause),
            (&shortcuts.restart, Command::Restart),
            (&tuning, Command::Tune),
            (&controls.forward, Command::Up),
            (&controls.back, Command::Down),
            (&controls.left, Command::Left),
            (&controls.right, Command::Right),
        ];
        let meanings = groups
            .iter()
            .flat_map(|(buttons, command)| buttons.iter().map(move |button| (*button, *command)));
        self.meanings = meanings.collect();
    }

    pub fn is_dragging(&self) -> bool {
        self.is_dragging
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
    }

    fn point_at(&mut self, position: PhysicalPosition<f64>) {
        let cursor = Vector2::new(position.x as f32, position.y as f32);
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            self.commands.push(if self.is_dragging {
                Command::Drag(cursor)
            } else {
                Command::Point(cursor)
            });
        }
    }

    fn press_pointer(&mut self, is_down: bool) {
        self.is_dragging = is_down && self.mode != Mode::Catching;
        if self.is_dragging {
            self.commands.push(Command::Click(self.cursor));
        }
    }

    pub fn on_os_event(&mut self, event: &Event<()>) {
        if let Some(signal) = Signal::from_os_event(event) {
            self.on_signal(signal);
        }
        let Event::WindowEvent { event, .. } = event else {
            return;
        };
        match event {
            WindowEvent::CursorMoved { position, .. } => self.point_at(*position),
            WindowEvent::MouseInput {
                state,
                button: MouseButton::Left,
                ..
            } => self.press_pointer(state.is_pressed()),
            WindowEvent::Touch(touch) => {
                self.point_at(touch.location);
                match touch.phase {
                    // A touch screen has no Escape.
                    TouchPhase::Started if self.mode == Mode::Catching => {
                        self.commands.push(Command::Caught(buttons(&["Escape"])[0]))
                    }
                    TouchPhase::Moved => {}
                    phase => self.press_pointer(phase == TouchPhase::Started),
                }
            }
            _ => {}
        }
    }

    pub fn on_signal(&mut self, signal: Signal) {
        match signal {
            Signal::Focused(true) => self.is_unfocused = false,
            Signal::Focused(false) => {
                self.is_unfocused = true;
                self.commands.push(Command::Interrupt);
            }
            Signal::PadUnplugged if self.is_on_gamepad => {
                (self.is_on_gamepad, self.is_stick_out) = (false, false);
                self.commands.push(Command::Interrupt);
            }
            // A gamepad reports to every program, in front or not.
            _ if self.is_unfocused => {}
            Signal::Pressed(button) if self.mode == Mode::Catching => {
                self.commands.push(Command::Caught(button))
            }
            Signal::Pressed(button) => {
                self.is_on_gamepad = button.is_on_gamepad();
                let meaning = self.meanings.iter().find(|(known, command)| {
                    *known == button
                        && (self.mode == Mode::Menu
                            || matches!(command, Command::Pause | Command::Restart | Command::Tune)
                            || self.mode == Mode::Panel && panel_buttons().contains(&button))
                });
                self.commands.extend(meaning.map(|(_, command)| *command));
            }
            Signal::Sticks { left, .. } if self.mode != Mode::Panel => self.on_stick(left),
            _ => {}
        }
    }

    fn on_stick(&mut self, stick: Vector2<f32>) {
        if stick.norm() < FLICK.1 {
            self.is_stick_out = false;
        } else if stick.norm() > FLICK.0 && !self.is_stick_out {
            (self.is_stick_out, self.is_on_gamepad) = (true, true);
            self.commands.push(
                match (stick.x.abs() > stick.y.abs(), stick.x + stick.y > 0.0) {
                    (true, true) => Command::Right,
                    (true, false) => Command::Left,
                    (false, true) => Command::Up,
                    (false, false) => Command::Down,
                },
            );
        }
    }

    /// The commands since the last call.
    pub fn take_commands(&mut self) -> Vec<Command> {
        for signal in self.gamepads.poll() {
            self.on_signal(signal);
        }
        std::mem::take(&mut self.commands)
    }

    /// Whether a gamepad was the last thing used, so that hints should name its buttons.
    pub fn is_on_gamepad(&self) -> bool {
        self.is_on_gamepad
    }
}
