//! Gamepads, which may be plugged in or out at any time.

use super::{signal::Signal, Button};
use fyrox::core::{algebra::Vector2, log::Log};
use gilrs::{
    ev::filter::axis_dpad_to_button, Axis, EventType, Filter, GamepadId, Gilrs, GilrsBuilder,
};
use std::cell::OnceCell;

/// Every connected gamepad, as one. A menu polls its own, since the characters' input is suspended
/// while it is open.
#[derive(Debug, Default)]
pub struct Gamepads {
    /// Opened on the first poll, so that a headless engine never looks for devices.
    library: OnceCell<Option<Gilrs>>,
}

impl Gamepads {
    /// What has happened since the last call.
    pub fn poll(&mut self) -> Vec<Signal> {
        Vec::from_iter(self.poll_each(true).into_iter().map(|(_, signal)| signal))
    }

    /// The same, with each pad's number. Pads that `are_one` have the furthest of their sticks.
    pub(super) fn poll_each(&mut self, are_one: bool) -> Vec<(usize, Signal)> {
        let mut signals = Vec::new();
        self.library.get_or_init(open);
        let Some(Some(gilrs)) = self.library.get_mut() else {
            return signals;
        };
        let mut moved = Vec::new();
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            let signal = match event.event {
                EventType::ButtonPressed(button, _) => Some(Signal::Pressed(Button::pad(button))),
                EventType::ButtonReleased(button, _) => Some(Signal::Released(Button::pad(button))),
                EventType::Disconnected => Some(Signal::PadUnplugged),
                _ => None,
            };
            signals.extend(signal.map(|signal| (event.id.into(), signal)));
            if matches!(
                event.event,
                EventType::AxisChanged(..) | EventType::Disconnected
            ) && !moved.contains(&event.id)
            {
                moved.push(event.id);
            }
        }
        for id in moved {
            let only = (!are_one).then_some(id);
            signals.push((
                id.into(),
                Signal::Sticks {
                    left: furthest_stick(gilrs, only, Axis::LeftStickX, Axis::LeftStickY),
                    right: furthest_stick(gilrs, only, Axis::RightStickX, Axis::RightStickY),
                },
            ));
        }
        signals
    }
}

fn open() -> Option<Gilrs> {
    // The default filters would put a dead zone of their own under the player's.
    GilrsBuilder::new()
        .with_default_filters(false)
        .set_update_state(false)
        .build()
        .inspect_err(|error| Log::warn(format!("Gamepads are not available: {error}")))
        .ok()
}

/// So that a pad lying on the desk does not cancel the one in hand.
fn furthest_stick(gilrs: &Gilrs, only: Option<GamepadId>, x: Axis, y: Axis) -> Vector2<f32> {
    gilrs
        .gamepads()
        .filter(|(id, _)| only.is_none_or(|only| only == *id))
        .map(|(_, pad)| Vector2::new(pad.value(x), pad.value(y)))
        .max_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared()))
        .unwrap_or_default()
}

/// Zero inside a round dead zone, rising from there to length 1 with its direction kept.
pub(super) fn past_dead_zone(stick: Vector2<f32>, dead_zone: f32) -> Vector2<f32> {
    let length = stick.norm();
    if length > dead_zone {
        stick * ((length.min(1.0) - dead_zone) / (1.0 - dead_zone) / length)
    } else {
        Vector2::zeros()
    }
}
