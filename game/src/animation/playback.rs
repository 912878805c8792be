//! Playing a clip by something other than the clock.

use fyrox::{generic_animation::AnimationEvent, scene::animation::Animation};

/// Sets a clip to a `phase` that it has come `cycles` to reach, and fires the signals on the way:
/// the engine fires only those that it plays past itself.
pub(super) fn play_to(clip: &mut Animation, phase: f64, cycles: f64) {
    let (from, to) = (
        clip.time_position(),
        clip.time_slice().start + clip.length() * phase as f32,
    );
    clip.set_speed(0.0).set_time_position(to);
    // Any further is a jump to another time, as when a state is restored.
    if cycles == 0.0 || cycles > 0.5 {
        return;
    }
    for index in 0..clip.signals().len() {
        let signal = &clip.signals()[index];
        let is_passed = if from <= to {
            from < signal.time && signal.time <= to
        } else {
            from < signal.time || signal.time <= to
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
