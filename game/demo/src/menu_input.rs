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
/// A direction that is held repeats after the first of these times, and then at the second, in seconds.
const REPEAT: (f32, f32) = (0.4, 0.07);

/// What the player asks of a menu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Up,
    Down,
    Left,
    Right,
    /// Left or right is still held: -1 or 1.
    Slide(i8),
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
    Panel {
        is_race: bool,
    },
    Menu,
    /// The next button is wanted for itself.
    Catching,
}

pub(super) fn click_button() -> Button {
    buttons(&["MouseLeft"])[0]
}

/// A panel's keys for up, down, left, right and confirm. In a race the arrows are the second player's.
pub(super) fn panel_keys(is_race: bool) -> [&'static str; 5] {
    match is_race {
        true => ["I", "K", "J", "L", "O"],
        false => ["Up", "Down", "Left", "Right", "Enter"],
    }
}

/// What a panel takes from the players while play goes on, besides the click. It is never a key that
/// a second player has, since only the first has the mouse to make up for it.
pub(super) fn panel_buttons(settings: &Settings, is_race: bool) -> Vec<(Button, Command)> {
    use Command::*;
    let [_, mut second] = settings.seats();
    let commands = [Up, Down, Left, Right, Confirm];
    let keys = buttons(&panel_keys(is_race)).into_iter().zip(commands);
    let free =
        keys.filter(|(key, _)| !is_race || second.lists_mut().all(|bound| !bound.contains(key)));
    let pad = buttons(&["PadUp", "PadDown", "PadLeft", "PadRight"]);
    free.chain(pad.into_iter().zip(commands)).collect()
}

#[derive(Debug)]
struct HeldDirection {
    /// None for the stick.
    button: Option<Button>,
    repeated: Command,
    /// Seconds until it next repeats.
    wait: f32,
}

/// The menus' own view of the devices, since the characters' is suspended while one is open.
#[derive(Debug, Default)]
pub(super) struct MenuInput {
    /// The first entry with a button says what it does in a menu.
    meanings: Vec<(Button, Command)>,
    /// The same in a panel, alone and in a race.
    in_panel: [Vec<(Button, Command)>; 2],
    mode: Mode,
    held: Option<HeldDirection>,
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
        self.in_panel = [false, true].map(|is_race| panel_buttons(settings, is_race));
    }

    pub fn is_dragging(&self) -> bool {
        self.is_dragging
    }

    pub fn set_mode(&mut self, mode: Mode) {
        if std::mem::replace(&mut self.mode, mode) != mode {
            self.held = None;
        }
    }

    /// Lets time go by, in which a held direction repeats.
    pub fn pass(&mut self, dt: f32) {
        let Some(held) = &mut self.held else {
            return;
        };
        held.wait -= dt;
        if held.wait <= 0.0 {
            held.wait = REPEAT.1;
            self.commands.push(held.repeated);
        }
    }

    /// `button` is none for the stick.
    fn give(&mut self, command: Command, button: Option<Button>) {
        self.commands.push(command);
        let repeated = match command {
            Command::Up | Command::Down => Some(command),
            Command::Left => Some(Command::Slide(-1)),
            Command::Right => Some(Command::Slide(1)),
            _ => None,
        };
        self.held = repeated.map(|repeated| HeldDirection {
            button,
            repeated,
            wait: REPEAT.0,
        });
    }

    fn release(&mut self, button: Option<Button>) {
        self.held.take_if(|held| held.button == button);
    }

    fn meaning_of(&self, button: Button) -> Option<Command> {
        let in_panel = match self.mode {
            Mode::Panel { is_race } => &self.in_panel[usize::from(is_race)][..],
            _ => &[],
        };
        let in_force = self.meanings.iter().filter(|(_, command)| {
            self.mode == Mode::Menu
                || matches!(command, Command::Pause | Command::Restart | Command::Tune)
        });
        let mut meanings = in_panel.iter().chain(in_force);
        Some(meanings.find(|(known, _)| *known == button)?.1)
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
        self.is_dragging = is_down;
        if is_down {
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
                self.is_on_gamepad = false;
                self.point_at(touch.location);
                if touch.phase != TouchPhase::Moved {
                    self.press_pointer(touch.phase == TouchPhase::Started);
                }
            }
            _ => {}
        }
    }

    pub fn on_signal(&mut self, signal: Signal) {
        match signal {
            Signal::Focused(true) => self.is_unfocused = false,
            Signal::Focused(false) => {
                (self.is_unfocused, self.held) = (true, None);
                self.commands.push(Command::Interrupt);
            }
            Signal::PadUnplugged if self.is_on_gamepad => {
                (self.is_on_gamepad, self.is_stick_out, self.held) = (false, false, None);
                self.commands.push(Command::Interrupt);
            }
            // A gamepad reports to every program, in front or not.
            _ if self.is_unfocused => {}
            Signal::Released(button) => self.release(Some(button)),
            // A click is also a way out of the wait, so where it lands decides.
            Signal::Pressed(button) if self.mode == Mode::Catching && button != click_button() => {
                self.commands.push(Command::Caught(button))
            }
            Signal::Pressed(button) => {
                self.is_on_gamepad = button.is_on_gamepad();
                if let Some(command) = self.meaning_of(button) {
                    self.give(command, Some(button));
                }
            }
            Signal::Sticks { left, .. } if !matches!(self.mode, Mode::Panel { .. }) => {
                self.on_stick(left)
            }
            _ => {}
        }
    }

    fn on_stick(&mut self, stick: Vector2<f32>) {
        if stick.norm() < FLICK.1 {
            self.is_stick_out = false;
            self.release(None);
        } else if stick.norm() > FLICK.0 && !self.is_stick_out {
            (self.is_stick_out, self.is_on_gamepad) = (true, true);
            let direction = match (stick.x.abs() > stick.y.abs(), stick.x + stick.y > 0.0) {
                (true, true) => Command::Right,
                (true, false) => Command::Left,
                (false, true) => Command::Up,
                (false, false) => Command::Down,
            };
            self.give(direction, None);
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
