//! Moving a clip's time on, and firing its signals on the way.

use fyrox::{generic_animation::AnimationEvent, scene::animation::Animation};

/// Plays a clip for so many seconds, at its own speed.
pub(super) fn advance(clip: &mut Animation, dt: f32) {
    let (from, step) = (clip.time_position(), dt * clip.speed());
    if step != 0.0 && step.is_finite() {
        let to = clip.set_time_position(from + step).time_position();
        fire_signals(clip, [from, to], step > 0.0);
    }
}

/// Sets a clip to a `phase` that it has come `cycles` to reach, which are negative going backward.
pub(super) fn play_to(clip: &mut Animation, phase: f64, cycles: f64) {
    let (from, to) = (
        clip.time_position(),
        clip.time_slice().start + clip.length() * phase as f32,
    );
    clip.set_speed(0.0).set_time_position(to);
    // Any further is a jump to another time, as when a state is restored.
    if cycles != 0.0 && cycles.abs() <= 0.5 {
        fire_signals(clip, [from, to], cycles > 0.0);
    }
}

/// How far through a clip is, from 0 to 1.
pub(super) fn phase_of(clip: &Animation) -> f64 {
    f64::from((clip.time_position() - clip.time_slice().start) / clip.length().max(1e-6))
}

/// Fires those between two times, round the end of a loop if need be.
pub(super) fn fire_signals(clip: &mut Animation, times: [f32; 2], is_forward: bool) {
    let sign = if is_forward { 1.0 } else { -1.0 };
    let [from, to] = times.map(|time| time * sign);
    for index in 0..clip.signals().len() {
        let signal = &clip.signals()[index];
        let time = signal.time * sign;
        let is_passed = if from <= to {
            from < time && time <= to
        } else {
            from < time || time <= to
        };
        if is_passed && signal.enabled && clip.events_ref().len() < clip.get_max_event_capacity() {
            let event = AnimationEvent {
                signal_id: signal.id,
                name: signal.name.clone(),
            };
            clip.events_mut().push_back(event);
        }
    }
}
