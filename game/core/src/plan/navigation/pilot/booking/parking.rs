//! A body that stands still, and its jump on the spot.

use crate::{
    avoidance::Hop,
    math::horizontal,
    plan::{
        navigation::Preferences,
        simulator::{Run, Simulator, Stance},
    },
    rules::Intent,
    tolerance::SKIN,
    world::NodeId,
};

/// A body is at rest once it would coast for less than this many metres.
const STILL: f64 = 0.1 * SKIN;
/// Each hop that is tried has the button down for this many seconds less.
const SHORTER: f64 = 0.015;

#[derive(Clone, Debug)]
pub(super) struct Dodge {
    pub rises: Hop,
    pub intents: Vec<Intent>,
}

impl Simulator<'_> {
    pub(super) fn is_still(&self, run: &Run) -> bool {
        let (motion, coasting) = (&run.motion, self.coasting(run).0.max(self.dt));
        let speed = horizontal(motion.velocity).length() + motion.run.value.abs();
        let rise = motion.velocity.y.abs() * f64::from(!motion.mode.is_grounded());
        speed.max(rise) * coasting < STILL
    }

    pub(super) fn is_on_platform(&self, run: &Run) -> bool {
        self.spot_of(run).platform != NodeId::NONE
    }

    /// Whether a body could stay where it is with no input, for as long as it liked.
    pub(super) fn can_park(&self, run: &Run) -> bool {
        matches!(
            self.stance_of(&run.motion),
            Some(Stance::Standing | Stance::OnLadder)
        ) && !self.is_conveyed(&run.motion)
            && !self.is_on_loose_body(&run.motion)
            && !self.is_on_platform(run)
    }

    /// Brakes until the body is at rest. False if it is then not parked.
    pub(super) fn come_to_rest(&mut self, run: &mut Run) -> bool {
        for _ in 0..self.ticks_in(1.0 + 10.0 * self.coasting(run).0) {
            if self.is_still(run) {
                return self.can_park(run);
            }
            if !self.can_park(run) || !self.hold(run, self.braking_intent(run), 1) {
                break;
            }
        }
        false
    }

    /// About what a jump on the spot is with nothing overhead, with no need to play it.
    pub(super) fn free_hop(&self) -> Hop {
        let (ticks, height) = (self.ticks_in(self.scale.jump_time), self.scale.jump_height);
        let shares = (0..=ticks).map(|tick| f64::from(tick) / f64::from(ticks));
        shares
            .map(|share| 4.0 * height * share * (1.0 - share))
            .collect()
    }

    /// The jump on the spot that keeps a body at rest longest over the head of one like it.
    pub(super) fn dodge_from(&mut self, rest: &Run, preferences: &Preferences) -> Option<Dodge> {
        let (up, height) = (rest.motion.tilt.up(), self.rules.hull.height);
        let (mut best, mut held) = (None::<(usize, Dodge)>, self.ticks_in(self.scale.jump_time));
        while held > 0 && self.is_standing(rest) && !preferences.never_jumps {
            let (mut run, mut rises, mut rising) = (rest.afresh(), vec![0.0], 0);
            for tick in 0..self.ticks_in(2.0 * self.scale.jump_time) {
                let intent = Intent::default().with_jump(tick < held);
                let intent = intent.following(run.last_intent().without_presses());
                self.hold(&mut run, intent, 1).then_some(())?;
                rises.push((run.feet() - rest.feet()).dot(up));
                rising += u32::from(run.motion.momentum.y > 0.0);
                if tick > 0 && self.is_standing(&run) {
                    break;
                }
            }
            self.hold(&mut run, Intent::default(), 1).then_some(())?;
            rises.push(0.0);
            let is_back = self.is_standing(&run) && run.feet().distance(rest.feet()) < 0.2 * SKIN;
            let over = rises.iter().filter(|rise| **rise > height).count();
            // Under a roof or a one-way platform, a lower jump may do better.
            let is_free = is_back
                && rises
                    .iter()
                    .any(|rise| *rise > 0.95 * self.scale.jump_height);
            let most = best.as_ref().map_or(0, |(most, _)| *most);
            if is_back && over > most {
                let (rises, intents) = (rises.into(), run.intents());
                best = Some((over, Dodge { rises, intents }));
            }
            if is_free || over == 0 || over < most {
                break;
            }
            held = held.min(rising + 1).saturating_sub(self.ticks_in(SHORTER));
        }
        best.map(|(_, dodge)| dodge)
    }
}
