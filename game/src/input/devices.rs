//! Gathers keyboard, mouse and gamepad between ticks into one [`Controls`] a tick.

use super::{
    button::Source, gamepad::past_dead_zone, move_buttons::MoveButtons, signal::Signal, Bindings,
    Button,
};
use fyrox::{
    core::{algebra::Vector2, parking_lot::Mutex},
    window::{CursorGrabMode, Window},
};
use std::sync::{
    atomic::{AtomicBool, Ordering},
    Arc,
};
use surefoot_core::rules::Intent;

/// What the player asks for in one tick, in the screen's terms.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Controls {
    /// To the screen's right, and forward. At most 1 long.
    pub stick: Vector2<f32>,
    pub jump_held: bool,
    /// Jump went down since the last tick, even if it is up again.
    pub jump_pressed: bool,
    pub walk: bool,
    /// The moves' buttons, and nothing else.
    pub move_buttons: Intent,
    /// Degrees this tick: x turns the view right, y tilts it up.
    pub look: Vector2<f32>,
    pub toggle_debug: bool,
}

/// Takes the devices away from the characters, and frees the cursor, while a menu is open.
/// One Fyrox plugin cannot reach another, so get this from
/// [`MovementPlugin::input_switch`](crate::MovementPlugin::input_switch) before adding the plugins,
/// and keep it in yours.
#[derive(Clone, Debug, Default)]
pub struct InputSwitch(Arc<Switches>);

#[derive(Debug, Default)]
struct Switches {
    is_suspended: AtomicBool,
    is_cursor_free: AtomicBool,
    sent: Mutex<Vec<Signal>>,
}

impl InputSwitch {
    /// While suspended, the player's character gets no input.
    pub fn set_suspended(&self, suspended: bool) {
        self.0.is_suspended.store(suspended, Ordering::Relaxed);
    }

    /// Whether input is suspended.
    pub fn is_suspended(&self) -> bool {
        self.0.is_suspended.load(Ordering::Relaxed)
    }

    /// Leaves the cursor to a panel while play goes on. Meanwhile the mouse does not turn the view.
    pub fn set_cursor_free(&self, is_free: bool) {
        self.0.is_cursor_free.store(is_free, Ordering::Relaxed);
    }

    /// Has the first player's devices seem to do something, as controls on a touch screen need.
    pub fn send(&self, signal: Signal) {
        self.0.sent.lock().push(signal);
    }

    pub(super) fn take_sent(&self) -> Vec<Signal> {
        std::mem::take(&mut self.0.sent.lock())
    }
}

/// What one player has of the keyboard, the mouse and the gamepads.
#[derive(Debug, Default)]
pub(crate) struct Devices {
    bindings: Bindings,
    move_buttons: MoveButtons,
    switch: InputSwitch,

    held: Vec<Button>,
    /// Went down since the last tick.
    pressed: Vec<Button>,
    mouse_motion: Vector2<f32>,
    left_stick: Vector2<f32>,
    right_stick: Vector2<f32>,
    unfocused: bool,
    /// The cursor is the desktop's, so the mouse does not turn the view.
    cursor_is_free: bool,
    cursor_is_grabbed: bool,
    has_clicked: bool,
}

impl Devices {
    /// Another player's, behind the same switch and the same window.
    pub fn beside(&self, bindings: Bindings) -> Self {
        Self {
            bindings: bindings.limited(),
            switch: self.switch(),
            unfocused: self.unfocused,
            cursor_is_free: self.cursor_is_free,
            ..Self::default()
        }
    }

    pub fn binds(&mut self, button: Button) -> bool {
        self.bindings
            .lists_mut()
            .any(|buttons| buttons.contains(&button))
    }

    /// Lets go of all that is down.
    pub fn release_all(&mut self) {
        self.held.clear();
        (self.left_stick, self.right_stick) = Default::default();
    }

    pub fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    pub fn set_bindings(&mut self, bindings: Bindings) {
        self.bindings = bindings.limited();
        self.move_buttons = MoveButtons::default();
    }

    pub fn switch(&self) -> InputSwitch {
        self.switch.clone()
    }

    #[cfg(test)]
    pub fn on_os_event(&mut self, event: &fyrox::event::Event<()>) {
        if let Some(signal) = Signal::from_os_event(event) {
            self.on_signal(signal);
        }
    }

    pub fn on_signal(&mut self, signal: Signal) {
        match signal {
            Signal::Focused(focused) => {
                self.unfocused = !focused;
                if !focused {
                    // Their releases will go to another window.
                    self.held.clear();
                    self.pressed.clear();
                    self.mouse_motion = Vector2::zeros();
                }
            }
            Signal::Released(button) => self.held.retain(|held| *held != button),
            Signal::Sticks { left, right } => (self.left_stick, self.right_stick) = (left, right),
            Signal::PadUnplugged => {
                self.held.retain(|held| !held.is_on_gamepad());
                (self.left_stick, self.right_stick) = Default::default();
            }
            _ if self.unfocused => {}
            Signal::MouseMoved(_) if self.cursor_is_free => {}
            Signal::MouseMoved(motion) => self.mouse_motion += motion,
            Signal::Held(button) => insert(&mut self.held, button),
            Signal::Pressed(button) => {
                self.has_clicked |= matches!(button.0, Source::Mouse(_));
                insert(&mut self.held, button);
                insert(&mut self.pressed, button);
            }
        }
    }

    /// Hands over all that has happened since the last call.
    pub fn next_tick(&mut self, dt: f32) -> Controls {
        self.move_buttons.keep_up(&self.bindings);
        let controls = if self.is_listening() {
            self.controls(dt)
        } else {
            Controls::default()
        };
        self.pressed.clear();
        self.mouse_motion = Vector2::zeros();
        controls
    }

    /// Captures the cursor while it is wanted and the game has the player's attention.
    pub fn hold_cursor(&mut self, window: &Window, wanted: bool) {
        let wanted = wanted && !self.switch.0.is_cursor_free.load(Ordering::Relaxed);
        let hold = wanted && self.is_listening() && window.has_focus();
        self.cursor_is_free = !hold;
        // A browser takes the cursor back at Escape and tells no one, and gives it only for a click.
        let is_asked_again =
            cfg!(target_family = "wasm") && hold && std::mem::take(&mut self.has_clicked);
        if hold == self.cursor_is_grabbed && !is_asked_again {
            return;
        }
        let result = if hold {
            // X11 can only confine the cursor, and macOS can only lock it.
            window
                .set_cursor_grab(CursorGrabMode::Locked)
                .or_else(|_| window.set_cursor_grab(CursorGrabMode::Confined))
        } else {
            window.set_cursor_grab(CursorGrabMode::None)
        };
        // A grab fails while the window manager has the pointer; the next tick tries again.
        self.cursor_is_grabbed = hold && result.is_ok();
        window.set_cursor_visible(!self.cursor_is_grabbed);
    }

    fn is_listening(&self) -> bool {
        !self.unfocused && !self.switch.is_suspended()
    }

    fn controls(&self, dt: f32) -> Controls {
        let bindings = &self.bindings;
        let held = |buttons: &[Button]| buttons.iter().any(|b| self.held.contains(b));
        let pressed = |buttons: &[Button]| buttons.iter().any(|b| self.pressed.contains(b));
        // A tap between two ticks counts for one tick.
        let active = |buttons: &[Button]| held(buttons) || pressed(buttons);
        let axis = |plus, minus| f32::from(active(plus)) - f32::from(active(minus));

        let keys = Vector2::new(
            axis(&bindings.right, &bindings.left),
            axis(&bindings.forward, &bindings.back),
        );
        let mouse = Vector2::new(self.mouse_motion.x, -self.mouse_motion.y);
        let look_keys = Vector2::x() * axis(&bindings.look_right, &bindings.look_left);
        let mut look = mouse * bindings.mouse_sensitivity
            + (past_dead_zone(self.right_stick, bindings.dead_zone) + look_keys)
                * (bindings.stick_sensitivity * dt);
        if bindings.invert_look {
            look.y = -look.y;
        }
        let mut move_buttons = Intent::default();
        for (name, buttons) in &self.move_buttons.bound {
            move_buttons = move_buttons.with_button(name, held(buttons));
            if pressed(buttons) {
                move_buttons = move_buttons.with_press(name);
            }
        }
        Controls {
            move_buttons,
            stick: (keys + past_dead_zone(self.left_stick, bindings.dead_zone)).cap_magnitude(1.0),
            jump_held: held(&bindings.jump),
            jump_pressed: pressed(&bindings.jump),
            walk: active(&bindings.walk),
            look,
            toggle_debug: pressed(&bindings.debug_view),
        }
    }
}

fn insert(buttons: &mut Vec<Button>, button: Button) {
    if !buttons.contains(&button) {
        buttons.push(button);
    }
}
