//! Shares the devices out among the players at one machine.

use super::{devices::Devices, Bindings, Controls, Gamepads, Signal};

/// A character that asks for a later seat gets no input.
const MOST_SEATS: u32 = 4;

/// As many are in use as the characters in play ask for.
#[derive(Debug)]
pub(crate) struct Seats {
    seats: Vec<Seat>,
    in_use: usize,
    /// How many were asked for in this tick.
    asked: usize,
    gamepads: Gamepads,
}

#[derive(Debug)]
struct Seat {
    devices: Devices,
    /// Of this tick.
    controls: Controls,
    /// While there are several players, the number of the one that has joined here.
    pad: Option<usize>,
}

impl Default for Seats {
    fn default() -> Self {
        let first = Devices::default();
        let seat = |seat| Seat {
            devices: first.beside(Bindings::for_seat(seat)),
            controls: Controls::default(),
            pad: None,
        };
        Self {
            seats: (0..MOST_SEATS).map(seat).collect(),
            in_use: 1,
            asked: 0,
            gamepads: Gamepads::default(),
        }
    }
}

impl Seats {
    /// The first seat has the cursor.
    pub fn first(&mut self) -> &mut Devices {
        &mut self.seats[0].devices
    }

    pub fn switch(&self) -> super::InputSwitch {
        self.seats[0].devices.switch()
    }

    pub fn bindings(&self) -> &Bindings {
        self.seats[0].devices.bindings()
    }

    pub fn set_bindings(&mut self, seat: u32, bindings: Bindings) {
        if let Some(seat) = self.seats.get_mut(seat as usize) {
            seat.devices.set_bindings(bindings);
        }
    }

    pub fn has_pad(&self, seat: u32) -> bool {
        self.seats
            .get(seat as usize)
            .is_some_and(|seat| seat.pad.is_some())
    }

    /// Asking keeps a seat in use.
    #[inline]
    pub fn controls_of(&mut self, seat: u32) -> Controls {
        let Some(found) = self.seats.get(seat as usize) else {
            return Controls::default();
        };
        self.asked = self.asked.max(seat as usize + 1);
        found.controls
    }

    /// For the keyboard, the mouse and the window. A key that several seats have is the last one's.
    pub fn on_signal(&mut self, signal: Signal) {
        if let Signal::Pressed(button) | Signal::Held(button) = signal {
            let mut in_use = self.seats[..self.in_use].iter_mut();
            let owner = in_use.rposition(|seat| seat.devices.binds(button));
            self.seats[owner.unwrap_or(0)].devices.on_signal(signal);
        } else {
            self.seats
                .iter_mut()
                .for_each(|seat| seat.devices.on_signal(signal));
        }
    }

    /// With several players, a pad joins by any button. It takes the last seat that has none, since
    /// the first has the mouse.
    pub(super) fn on_pad(&mut self, pad: usize, signal: Signal) {
        let seats = &mut self.seats[..self.in_use];
        if let [only] = seats {
            return only.devices.on_signal(signal);
        }
        if let Some(seat) = seats.iter_mut().find(|seat| seat.pad == Some(pad)) {
            seat.devices.on_signal(signal);
            seat.pad = seat.pad.filter(|_| signal != Signal::PadUnplugged);
        } else if let (Signal::Pressed(_), Some(seat)) =
            (signal, seats.iter_mut().rfind(|seat| seat.pad.is_none()))
        {
            seat.pad = Some(pad);
        }
    }

    /// Takes in all that has happened since the last call. Returns whether the debug key was pressed.
    pub fn next_tick(&mut self, dt: f32) -> bool {
        // In a pause no character asks.
        let asked = std::mem::take(&mut self.asked);
        if asked > 0 && std::mem::replace(&mut self.in_use, asked) != asked {
            for seat in &mut self.seats {
                seat.pad = None;
                seat.devices.release_all();
            }
        }
        for (pad, signal) in self.gamepads.poll_each(self.in_use == 1) {
            self.on_pad(pad, signal);
        }
        for signal in self.switch().take_sent() {
            self.first().on_signal(signal);
        }
        for seat in &mut self.seats {
            seat.controls = seat.devices.next_tick(dt);
        }
        self.seats.iter().any(|seat| seat.controls.toggle_debug)
    }
}
