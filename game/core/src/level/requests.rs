//! What a level or a game has asked of a body, and granting it at the body's next tick.

use crate::{
    math::{stored, stored_if_any, Vec3},
    rules::{Event, Intent, Mode, Motion, MoveId, Rules, Surroundings},
    world::NodeId,
};
use nalgebra::Vector2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Requests {
    pub intent: Intent,
    #[serde(with = "stored_if_any")]
    pub teleport: Option<Vec3>,
    /// The teleport keeps its speed. This lasts through the tick of its arrival.
    pub is_sent: bool,
    #[serde(skip)]
    pub shift: Vec3,
    /// The node whose children are shifted with the character.
    #[serde(skip)]
    pub level: NodeId,
    #[serde(with = "stored_if_any")]
    pub facing: Option<Vec3>,
    #[serde(with = "stored")]
    pub impulse: Vec3,
    #[serde(with = "stored_if_any")]
    pub velocity: Option<Vec3>,
    pub size: Option<Vector2<f32>>,
    pub is_input_locked: bool,
    pub fate: Option<Fate>,
    /// To go limp, or to get up.
    pub limp: Option<bool>,
    /// The motion was replaced, so the node must be moved to it.
    #[serde(skip)]
    pub is_restored: bool,
    /// The owner of a switch that it works in its next tick if it is in it, even one that is the player's.
    #[serde(skip)]
    pub errand: NodeId,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fate {
    Killed,
    Revived,
}

impl Requests {
    #[inline]
    pub fn are_pending(&self) -> bool {
        self.teleport.is_some()
            | self.facing.is_some()
            | self.velocity.is_some()
            | self.fate.is_some()
            | self.limp.is_some()
            | self.is_restored
            | ((self.shift.abs() + self.impulse.abs()).element_sum() != 0.0)
    }

    /// Those that last, such as a lock, stay.
    pub fn take(&mut self) -> Self {
        let Self {
            intent,
            size,
            is_input_locked,
            is_sent,
            errand,
            ..
        } = *self;
        std::mem::replace(
            self,
            Self {
                intent,
                size,
                is_input_locked,
                is_sent,
                errand,
                ..Self::default()
            },
        )
    }

    /// Puts the feet at a place, at rest.
    pub fn teleport_to(&mut self, feet: Vec3) {
        (self.teleport, self.impulse, self.velocity) = (Some(feet), Vec3::ZERO, None);
        self.is_sent = false;
    }

    /// Puts the feet at a place, with the speed that they have.
    pub fn send_to(&mut self, feet: Vec3) {
        (self.teleport, self.is_sent) = (Some(feet), true);
    }

    /// Does to a body what they ask, and returns the events of that.
    #[cold]
    pub fn grant(&self, motion: &mut Motion, rules: &Rules, around: Surroundings) -> Vec<Event> {
        let is_on = |motion: &Motion, name| motion.moves.is_on(MoveId::of(name));
        let names = rules.moves.infos().map(|info| info.name);
        let were_on: SmallVec<[_; 4]> = names.filter(|name| is_on(motion, name)).collect();
        let from = motion.state();
        if self.shift != Vec3::ZERO {
            motion.shift_origin(self.shift);
        }
        self.apply(motion, rules, around);
        let ended = were_on.into_iter().filter(|name| !is_on(motion, name));
        let mut events: Vec<_> = ended.map(|name| Event::MoveEnded { name }).collect();
        let to = motion.state();
        if from != to {
            events.extend((motion.mode == Mode::Dead).then_some(Event::Died));
            events.push(Event::StateChanged { from, to });
        }
        events
    }

    fn apply(&self, motion: &mut Motion, rules: &Rules, around: Surroundings) {
        let in_plane = |vector: Vec3| {
            // A zero keeps its sign, so that a restored state has the same bits.
            if rules.hull.is_2d && vector.z != 0.0 {
                vector.with_z(0.0)
            } else {
                vector
            }
        };
        // A restored state may be a 3D character's.
        (motion.feet, motion.momentum) = (in_plane(motion.feet), in_plane(motion.momentum));
        let is_dead = self
            .fate
            .map_or(motion.mode == Mode::Dead, |fate| fate == Fate::Killed);
        let gets_up = motion.mode == Mode::Dead || motion.is_limp() && self.limp == Some(false);
        if let Some(feet) = self
            .teleport
            .or((gets_up && !is_dead).then_some(motion.feet))
        {
            let before = (self.is_sent && !gets_up).then(|| motion.clone());
            *motion = Motion {
                triggers: std::mem::take(&mut motion.triggers),
                jump: motion.jump.with_button_only(),
                moves: motion.moves.afresh(),
                // A checkpoint may stand a little off the plane.
                plane_origin: motion.plane_origin.filter(|_| gets_up),
                ..Motion::at(in_plane(feet), motion.facing)
            };
            if let Some(before) = before {
                (motion.momentum, motion.run, motion.slip) =
                    (before.momentum, before.run, before.slip);
                (motion.heading, motion.has_slid) = (before.heading, before.has_slid);
            }
            rules.stand_up(motion, around.world, around.clock);
        }
        let tilt = motion.tilt;
        let own = |vector: Vec3| tilt.to_own(in_plane(vector));
        if let Some(direction) = self.facing {
            motion.face(own(direction));
            motion.heading = motion.facing;
        }
        if is_dead {
            motion.die();
        }
        if self.limp == Some(true) {
            motion.go_limp();
        }
        if let Some(velocity) = self.velocity {
            motion.set_velocity(own(velocity + self.impulse));
        } else if self.impulse != Vec3::ZERO {
            motion.add_impulse(own(self.impulse));
        }
    }
}
