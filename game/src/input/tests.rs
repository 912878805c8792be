//! Keyboard, mouse and gamepad, from their signals to a tick's controls.

use super::{devices::Devices, signal::Signal, Bindings, Button, Controls};
use fyrox::{
    core::algebra::Vector2,
    event::{DeviceEvent, DeviceId, ElementState, Event, MouseButton, WindowEvent},
    window::WindowId,
};

const DT: f32 = 1.0 / 60.0;

fn button(name: &str) -> Button {
    name.parse().unwrap()
}

fn press(name: &str) -> Signal {
    Signal::Pressed(button(name))
}

fn release(name: &str) -> Signal {
    Signal::Released(button(name))
}

fn sticks(left: [f32; 2], right: [f32; 2]) -> Signal {
    Signal::Sticks {
        left: left.into(),
        right: right.into(),
    }
}

fn tick(devices: &mut Devices, signals: &[Signal]) -> Controls {
    signals.iter().for_each(|signal| devices.on_signal(*signal));
    devices.next_tick(DT)
}

fn bound(change: impl FnOnce(&mut Bindings)) -> Devices {
    let (mut devices, mut bindings) = (Devices::default(), Bindings::default());
    change(&mut bindings);
    devices.set_bindings(bindings);
    devices
}

#[track_caller]
fn assert_near(actual: Vector2<f32>, expected: [f32; 2]) {
    assert!(
        (actual - Vector2::from(expected)).norm() < 1e-4,
        "{actual:?} is not {expected:?}"
    );
}

#[test]
fn letters_arrows_and_the_pad_all_move() {
    for (names, expected) in [
        (["W", "Up", "PadUp"], [0.0, 1.0]),
        (["S", "Down", "PadDown"], [0.0, -1.0]),
        (["A", "Left", "PadLeft"], [-1.0, 0.0]),
        (["D", "Right", "PadRight"], [1.0, 0.0]),
    ] {
        for name in names {
            assert_near(
                tick(&mut Devices::default(), &[press(name)]).stick,
                expected,
            );
        }
    }
}

#[test]
fn a_diagonal_is_no_faster_and_opposites_cancel() {
    let mut devices = Devices::default();
    let side = 0.5_f32.sqrt();
    assert_near(
        tick(&mut devices, &[press("W"), press("D")]).stick,
        [side, side],
    );
    assert_near(tick(&mut devices, &[press("A")]).stick, [0.0, 1.0]);
}

#[test]
fn a_direction_holds_while_either_of_its_keys_does() {
    let mut devices = Devices::default();
    tick(&mut devices, &[press("W"), press("Up")]);
    assert_near(tick(&mut devices, &[release("W")]).stick, [0.0, 1.0]);
    assert_near(tick(&mut devices, &[release("Up")]).stick, [0.0, 0.0]);
}

#[test]
fn a_tap_between_ticks_counts_for_one_tick() {
    let mut devices = Devices::default();
    let tapped = tick(
        &mut devices,
        &[press("Space"), release("Space"), press("D"), release("D")],
    );
    assert!(tapped.jump_pressed && !tapped.jump_held);
    assert_near(tapped.stick, [1.0, 0.0]);
    assert_eq!(tick(&mut devices, &[]), Controls::default());
}

#[test]
fn auto_repeat_is_not_a_press() {
    let mut devices = Devices::default();
    let first = tick(
        &mut devices,
        &[press("Space"), press("F3"), press("RightShift")],
    );
    assert!(first.jump_pressed && first.toggle_debug && first.walk);
    let later = tick(
        &mut devices,
        &[Signal::Held(button("Space")), Signal::Held(button("F3"))],
    );
    assert!(later.jump_held && later.walk && !later.jump_pressed && !later.toggle_debug);
}

#[test]
fn nothing_sticks_or_is_heard_after_focus_is_lost() {
    let mut devices = Devices::default();
    tick(
        &mut devices,
        &[press("W"), press("Space"), press("LeftShift")],
    );
    let away = [
        Signal::Focused(false),
        press("PadSouth"),
        sticks([1.0, 0.0], [1.0, 0.0]),
    ];
    assert_eq!(tick(&mut devices, &away), Controls::default());
    let back = [
        sticks([0.0; 2], [0.0; 2]),
        Signal::MouseMoved([9.0, 9.0].into()),
        Signal::Focused(true),
    ];
    assert_eq!(tick(&mut devices, &back), Controls::default());
}

#[test]
fn the_press_that_closes_a_menu_is_not_a_jump() {
    let mut devices = Devices::default();
    devices.switch().set_suspended(true);
    assert_eq!(
        tick(
            &mut devices,
            &[press("Space"), release("Space"), press("W")]
        ),
        Controls::default()
    );
    devices.switch().set_suspended(false);
    let resumed = tick(&mut devices, &[]);
    assert!(!resumed.jump_pressed);
    assert_near(resumed.stick, [0.0, 1.0]);
}

#[test]
fn every_mouse_motion_of_a_tick_turns_the_view() {
    let mut devices = bound(|bindings| bindings.mouse_sensitivity = 0.5);
    for delta in [(10.0, 2.0), (20.0, -8.0)] {
        devices.on_os_event(&Event::DeviceEvent {
            device_id: DeviceId::dummy(),
            event: DeviceEvent::MouseMotion { delta },
        });
    }
    assert_near(devices.next_tick(DT).look, [15.0, 3.0]);
    assert_near(devices.next_tick(DT).look, [0.0, 0.0]);
}

#[test]
fn inverted_look_flips_only_the_tilt() {
    let mut devices = bound(|bindings| bindings.invert_look = true);
    assert_near(
        tick(&mut devices, &[Signal::MouseMoved([20.0, -20.0].into())]).look,
        [3.0, -3.0],
    );
    assert_near(
        tick(&mut devices, &[sticks([0.0; 2], [0.6, 0.8])]).look,
        [1.8, -2.4],
    );
}

#[test]
fn the_dead_zone_is_round_and_the_rest_of_the_travel_is_stretched() {
    let mut devices = Devices::default();
    assert_eq!(
        tick(&mut devices, &[sticks([0.14, 0.14], [0.0, -0.19])]),
        Controls::default()
    );
    // 0.6 long is half way from 0.2 to 1.
    assert_near(
        tick(&mut devices, &[sticks([0.36, -0.48], [0.0; 2])]).stick,
        [0.3, -0.4],
    );
    assert!(
        (tick(&mut devices, &[sticks([1.0, 1.0], [0.0; 2])])
            .stick
            .norm()
            - 1.0)
            .abs()
            < 1e-6
    );
}

#[test]
fn unplugging_a_pad_lets_go_of_it_and_not_of_the_keyboard() {
    let mut devices = Devices::default();
    tick(
        &mut devices,
        &[
            press("PadSouth"),
            sticks([1.0, 0.0], [1.0, 0.0]),
            press("W"),
        ],
    );
    let expected = Controls {
        stick: Vector2::y(),
        ..Controls::default()
    };
    assert_eq!(tick(&mut devices, &[Signal::PadUnplugged]), expected);
}

#[test]
fn jump_can_move_to_a_mouse_button() {
    let mut devices = bound(|bindings| bindings.jump = vec![button("MouseRight")]);
    assert!(!tick(&mut devices, &[press("Space")]).jump_pressed);
    let event = WindowEvent::MouseInput {
        device_id: DeviceId::dummy(),
        state: ElementState::Pressed,
        button: MouseButton::Right,
    };
    devices.on_os_event(&Event::WindowEvent {
        window_id: WindowId::dummy(),
        event,
    });
    assert!(devices.next_tick(DT).jump_pressed);
}

#[test]
fn wild_numbers_from_code_are_limited() {
    let mut devices =
        bound(|bindings| (bindings.dead_zone, bindings.mouse_sensitivity) = (1.0, f32::NAN));
    let controls = tick(
        &mut devices,
        &[
            sticks([1.0, 0.0], [0.0; 2]),
            Signal::MouseMoved([5.0, 5.0].into()),
        ],
    );
    assert_near(controls.stick, [1.0, 0.0]);
    assert_near(controls.look, [0.0, 0.0]);
}

#[test]
fn a_button_has_one_name_and_answers_to_several() {
    for (spellings, name) in [
        (["w", "KeyW", "key_w"], "W"),
        (["LEFT SHIFT", "shiftleft", "left-shift"], "LeftShift"),
        (["up", "ArrowUp", "arrow up"], "Up"),
        (["escape", "ESC", "Escape"], "Esc"),
        (["1", "Digit1", "digit 1"], "1"),
        (["padsouth", "Pad South", "PAD_SOUTH"], "PadSouth"),
    ] {
        assert_eq!(
            spellings.map(|spelling| button(spelling).to_string()),
            [name; 3]
        );
    }
    for unknown in ["", "Spcae", "Unknown", "Key"] {
        assert!(unknown.parse::<Button>().is_err(), "{unknown}");
    }
}

#[test]
fn a_move_has_its_default_buttons_until_others_are_bound() {
    let key = |name: &str| name.parse::<Button>().unwrap();
    let mut devices = bound(|bindings| bindings.moves = [("dash".into(), vec![key("Q")])].into());
    let down = ["C", "E"].map(|name| Signal::Pressed(key(name)));
    let crouch = surefoot_core::rules::Intent::default().with_button("crouch", true);
    assert_eq!(
        tick(&mut devices, &down).move_buttons,
        crouch.with_press("crouch")
    );
    let tap = [Signal::Pressed(key("Q")), Signal::Released(key("Q"))];
    assert_eq!(
        tick(&mut devices, &tap).move_buttons,
        crouch.with_press("dash")
    );
    assert_eq!(tick(&mut devices, &[]).move_buttons, crouch);
}

fn two_seats() -> super::Seats {
    let mut seats = super::Seats::default();
    seats.controls_of(1);
    seats.next_tick(DT);
    seats
}

fn both(seats: &mut super::Seats) -> [Controls; 2] {
    seats.next_tick(DT);
    [0, 1].map(|seat| seats.controls_of(seat))
}

#[test]
fn two_share_a_keyboard_and_one_alone_has_all_of_it() {
    let mut seats = two_seats();
    for signal in [
        press("W"),
        press("Left"),
        press("Enter"),
        press("Period"),
        Signal::MouseMoved([10.0, 0.0].into()),
    ] {
        seats.on_signal(signal);
    }
    let [first, second] = both(&mut seats);
    assert_near(first.stick, [0.0, 1.0]);
    assert_near(second.stick, [-1.0, 0.0]);
    assert_eq!([first.jump_pressed, second.jump_pressed], [false, true]);
    assert_near(first.look, [1.5, 0.0]);
    assert_near(second.look, [3.0, 0.0]);

    for _ in 0..2 {
        seats.next_tick(DT);
        seats.controls_of(0);
    }
    seats.on_signal(press("Right"));
    seats.next_tick(DT);
    assert_near(seats.controls_of(0).stick, [1.0, 0.0]);
}

#[test]
fn a_pad_joins_with_a_button_and_moves_only_its_own_seat() {
    let mut seats = two_seats();
    seats.on_pad(7, sticks([1.0, 0.0], [0.0; 2]));
    assert_eq!(both(&mut seats), [Controls::default(); 2]);
    for pad in [7, 3, 9] {
        seats.on_pad(pad, press("PadSouth"));
    }
    assert_eq!(
        both(&mut seats),
        [Controls::default(); 2],
        "joining is no jump"
    );
    seats.on_pad(7, sticks([1.0, 0.0], [0.0; 2]));
    seats.on_pad(3, press("PadSouth"));
    seats.on_pad(9, press("PadUp"));
    let [first, second] = both(&mut seats);
    assert_eq!(
        (first.jump_held, first.stick.norm(), second.jump_held),
        (true, 0.0, false)
    );
    assert_near(second.stick, [1.0, 0.0]);

    seats.on_pad(7, Signal::PadUnplugged);
    assert_eq!((seats.has_pad(0), seats.has_pad(1)), (true, false));
    assert_eq!(both(&mut seats)[1], Controls::default());
}
