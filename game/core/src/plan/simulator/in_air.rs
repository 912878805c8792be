//! Input that takes a body off the ground, and through the air to a spot.

use super::{
    aiming::{forward_of, LONGEST_MOVE},
    on_foot::{Walk, WalkEnd},
    run::intents_of,
    Run, Simulator, Spot, Stance,
};
use crate::rules::{Intent, Mode};

/// What decides the input of each tick of a flight.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Steer {
    Hold(Intent),
    /// To come down on a spot, with this intent's buttons.
    Home(Spot, Intent),
}

impl Steer {
    pub fn buttons(self) -> Intent {
        let (Self::Hold(intent) | Self::Home(_, intent)) = self;
        intent
    }

    pub fn map(self, change: impl FnOnce(Intent) -> Intent) -> Self {
        match self {
            Self::Hold(intent) => Self::Hold(change(intent)),
            Self::Home(aim, intent) => Self::Home(aim, change(intent)),
        }
    }

    /// With a press of a button, which is then held.
    pub fn pressing(self, button: &'static str) -> Self {
        self.map(|intent| intent.with_button(button, true).with_press(button))
    }
}

impl Simulator<'_> {
    pub(crate) fn intent_in_air(&self, run: &Run, steer: Steer) -> Intent {
        let Steer::Home(aim, mut buttons) = steer else {
            return steer.buttons();
        };
        let (motion, mover) = (&run.motion, &self.rules.mover);
        let arc = mover.arc();
        // A platform, and the speed that the body has from another, are allowed for until it lands.
        let frame = self.frame_of(run);
        let aim_in = |seconds| frame.offset_to(aim.at(self.world, run.clock.now + seconds));
        let (rise, drop) = (motion.momentum.y, -aim_in(0.0).y);
        let time_left = ((rise + (rise * rise + 2.0 * arc.gravity * drop).max(0.0).sqrt())
            / arc.gravity.max(0.1))
        .clamp(0.0, 2.0);
        let coasted = motion.momentum * time_left + motion.velocity * mover.coasting_time(false);
        let (way, last) = (self.level(aim_in(time_left) - coasted), run.last_intent());
        buttons.camera_yaw = last.camera_yaw;
        if way.length() < (1.5 * mover.top_speed() * self.dt).max(0.1 * self.scale.cell) {
            buttons.stick = Default::default();
        } else if !self.is_2d() && forward_of(last).dot(way) > 0.999 * way.length() {
            buttons.stick = [0.0, 1.0].into();
        } else {
            buttons = self.toward(way, 1.0, buttons);
        }
        buttons
    }

    /// Steers until the body is at a place. None if it dies first.
    pub(crate) fn fly(&mut self, run: &mut Run, mut steer: Steer) -> Option<Stance> {
        for _ in 0..self.ticks_in(LONGEST_MOVE) {
            if !self.hold(run, self.intent_in_air(run, steer), 1) {
                return None;
            }
            steer = steer.map(Intent::without_presses);
            if let stance @ Some(_) = self.stance_of(&run.motion) {
                return stance;
            }
        }
        None
    }

    /// The ways to be past an edge while a jump still counts, for a `run` from `start` to that edge.
    pub(crate) fn late_take_offs(&mut self, start: &Run, run: &Run, stick: Intent) -> Vec<Run> {
        let late = [
            self.run_past_edge(run, stick),
            self.shed_belt(start, run, stick),
        ];
        late.into_iter().flatten().collect()
    }

    /// Runs on from an edge to the last tick at which a jump still counts.
    pub(crate) fn run_past_edge(&mut self, run: &Run, stick: Intent) -> Option<Run> {
        let (mut run, grace, ticks) = (run.clone(), self.rules.mover.grace(), run.ticks());
        loop {
            let earlier = run.save();
            if !(self.hold(&mut run, stick, 1)
                && run.motion.mode == Mode::Fall
                && run.motion.jump.has_ground(grace))
            {
                run.undo(earlier);
                return (run.ticks() > ticks).then_some(run);
            }
        }
    }

    /// For a `run` from `start` that has come to the end of a belt that runs against it. It steps off and
    /// turns back, so that the belt's own end stops the belt's speed while a jump still counts.
    fn shed_belt(&mut self, start: &Run, run: &Run, stick: Intent) -> Option<Run> {
        let (ahead, grace) = (self.heading_of(stick), self.rules.mover.grace());
        if self.belt_under(run).dot(ahead) >= 0.0 {
            return None;
        }
        let (back, mut early) = (self.toward(-ahead, 1.0, stick), start.clone());
        let coyote = self.ticks_in(grace.coyote);
        let done = intents_of(&run.steps).skip(start.ticks() as usize);
        // The sooner it turns, the sooner it is back. One tick of a weaker stick moves the turn by less.
        for intent in done.chain([stick]) {
            self.hold(&mut early, intent, 1).then_some(())?;
            let is_near = early.ticks() + coyote > run.ticks();
            for strength in [-1.0, -0.5, 0.0, 0.5].into_iter().filter(|_| is_near) {
                let (mut turned, mut next) = (early.clone(), stick);
                next.stick *= strength;
                while turned.ticks() < early.ticks() + 2 * coyote
                    && self.hold(&mut turned, std::mem::replace(&mut next, back), 1)
                    && turned.motion.jump.has_ground(grace)
                {
                    if turned.motion.mode == Mode::Fall && turned.motion.momentum.dot(ahead) >= 0.0
                    {
                        turned.take_off = run.take_off;
                        return Some(turned);
                    }
                }
            }
        }
        None
    }

    /// Walks toward `aim` until a jump would easily get there, or it can go no further.
    pub(crate) fn run_up(&mut self, run: &mut Run, aim: Spot, buttons: Intent) -> WalkEnd {
        let short_by = 0.35 * self.rules.mover.top_speed() * self.scale.jump_time;
        let end = self.walk(
            run,
            Walk {
                buttons,
                short_by,
                ..Walk::to(aim)
            },
        );
        self.mark_take_off(run);
        end
    }

    pub(crate) fn mark_take_off(&self, run: &mut Run) {
        run.take_off = Some((self.spot_of(run), run.ticks()));
    }

    /// Ends a move that has taken a hold. With the stick let go once, it means what it usually does there.
    pub(crate) fn loosen_stick(&mut self, run: &mut Run) -> Option<Stance> {
        let idle = run.idle_intent();
        if self.stance_of(&run.motion) == Some(Stance::OnLadder) && !self.hold(run, idle, 1) {
            return None;
        }
        self.stance_of(&run.motion)
    }
}
