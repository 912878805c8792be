//! What is tried from a wall, a ladder, or a move that holds the body.

use super::{Fate, Run, Scout, Stance, Steer};
use crate::{math::yaw_of, rules::Intent};

/// A hold is taken to be crossed at least this fast, in metres a second.
const SLOWEST_HOLD: f64 = 0.25;

impl Scout<'_, '_> {
    pub(super) fn try_hold(&mut self, run: &Run, stance: Stance) {
        let yaw = yaw_of(-run.motion.facing).to_degrees().round() as f32
            * f32::from(!self.player.is_2d());
        let facing = |[right, up]: [f32; 2]| Intent::moving(right, up).with_camera_yaw(yaw);
        let all_round = self
            .headings(8)
            .map(|way| self.player.toward(way, 1.0, Intent::default()));
        let sticks: Vec<_> = all_round.chain([facing([0.0; 2])]).collect();
        let own: &[_] = match stance {
            Stance::OnWall => &[
                [0.0, 1.0],
                [1.0, 0.0],
                [-1.0, 0.0],
                [0.0, -1.0],
                [1.0, 1.0],
                [-1.0, 1.0],
            ],
            Stance::InMove(_) if !self.player.is_2d() => &[],
            _ => &[[0.0, 1.0], [0.0, -1.0]],
        };
        for stick in own {
            self.go_along(run, stance, facing(*stick));
        }
        if let Stance::InMove(id) = stance {
            let buttons = self
                .player
                .rules
                .moves
                .info(id)
                .map_or(&[][..], |info| info.buttons);
            for (index, stick) in sticks.iter().enumerate() {
                self.go_along(run, stance, *stick);
                // With a button, every other heading is enough.
                for button in buttons
                    .iter()
                    .filter(|_| index % 2 == 0 || sticks.len() < 8)
                {
                    self.go_along(
                        run,
                        stance,
                        stick.with_button(button.name, true).with_press(button.name),
                    );
                }
            }
            return;
        }
        self.found.has_more = true;
        let mut run = run.clone();
        self.player.mark_take_off(&mut run);
        for stick in sticks
            .into_iter()
            .chain(self.player.is_2d().then(|| facing([0.0, -1.0])))
        {
            self.launch(run.clone(), Steer::Hold(stick).pressing("jump"));
        }
    }

    /// Holds an intent until the body is in the next cell, is stopped, or leaves its hold.
    fn go_along(&mut self, start: &Run, stance: Stance, mut intent: Intent) {
        let (mut run, cell) = (start.clone(), self.player.scale.cell * stance.coarseness());
        let (first, patience) = (self.origin.0.at_start, self.player.ticks_in(0.15));
        let mut checked = first;
        for tick in 1..=self.player.ticks_in(cell / SLOWEST_HOLD) {
            let fate = self.player.tick(&mut run, intent);
            intent = intent.without_presses();
            if fate != Fate::Alive {
                self.found.has_died |= fate == Fate::Dead;
                return self.note_entries(&run);
            }
            match self.player.stance_of(&run.motion) {
                None => return self.launch(run, Steer::Hold(intent)),
                Some(now) if now != stance => break,
                Some(_) => {}
            }
            let at = self.player.spot_of(&run).at_start;
            let is_stopped = tick % patience == 0
                && std::mem::replace(&mut checked, at).distance(at) < 0.02 * cell;
            if is_stopped || (at - first).abs().max_element() > cell {
                break;
            }
        }
        self.note_landing(run);
    }
}
