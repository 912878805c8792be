//! All that a character remembers from one tick to the next.

use super::{jump::JumpMemory, MoveId, MoveMemory, MovementState};
use crate::{
    math::{horizontal, stored, stored_if_any, Pose, Spring, Vec3},
    motor::{Ground, LastMove},
    tilt::Tilt,
    world::NodeId,
};
use serde::{Deserialize, Serialize};

/// What carries the body. Which move has it is in [`MoveMemory::active`] alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Mode {
    Ground(Ground),
    #[default]
    Fall,
    /// In the air after a jump, from a platform that was rising at `base_speed`.
    Jump {
        base_speed: f64,
    },
    Slide(TouchedSurface),
    WallSlide(TouchedSurface),
    Mantle(Mantle),
    Ladder(OnLadder),
    Dead,
    /// A move holds on to a surface.
    Hold(TouchedSurface),
    /// Its ragdoll has it.
    Limp,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TouchedSurface {
    pub collider: NodeId,
    #[serde(with = "stored")]
    pub normal: Vec3,
}

/// Keeps a body that has just let go from grabbing again at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum RegrabBlock {
    #[default]
    None,
    /// After a jump off, for this many more seconds.
    Delay(f64),
    /// After climbing off an end, until the stick changes or the body has moved away.
    SameStick {
        stick: [f64; 2],
        #[serde(with = "stored")]
        place: Vec3,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct OnLadder {
    pub collider: NodeId,
    pub(super) phase: LadderPhase,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum LadderPhase {
    /// The stick that got the body on is still held, and goes on meaning up (1) or down (-1).
    Latched {
        stick: [f64; 2],
        way: f64,
    },
    Climbing,
    /// Crossing to the ledge at the top.
    SteppingOff {
        #[serde(with = "stored")]
        left: Vec3,
        /// In metres a second.
        speed: f64,
    },
}

impl OnLadder {
    pub fn is_stepping_off(&self) -> bool {
        matches!(self.phase, LadderPhase::SteppingOff { .. })
    }
}

/// A pull up onto a ledge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mantle {
    pub collider: NodeId,
    #[serde(with = "stored")]
    pub(super) travel: Vec3,
    /// How much of the way across is made by the top of the rise, in metres. It is positive up a
    /// slope, and negative where the body first backs out from under the ledge.
    pub(super) lean: f64,
    /// From 0 to 1.
    pub(super) progress: f64,
    /// How long it takes.
    pub seconds: f64,
}

/// Where a runner should be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Home {
    pub x: f64,
    pub start_height: f64,
}

impl Mode {
    /// The collider that the body moves with.
    pub fn carrier(&self) -> Option<NodeId> {
        match self {
            Self::Ground(ground) => Some(ground.collider),
            Self::Slide(surface) | Self::WallSlide(surface) | Self::Hold(surface) => {
                Some(surface.collider)
            }
            Self::Mantle(mantle) => Some(mantle.collider),
            Self::Ladder(ladder) => Some(ladder.collider),
            Self::Fall | Self::Jump { .. } | Self::Dead | Self::Limp => None,
        }
    }

    pub fn is_grounded(&self) -> bool {
        matches!(self, Self::Ground(_))
    }

    /// Whether a move holds on to a surface or a ladder.
    pub fn is_holding(&self) -> bool {
        matches!(self, Self::Hold(_) | Self::Ladder(_))
    }

    pub fn is_airborne(&self) -> bool {
        matches!(self, Self::Fall | Self::Jump { .. })
    }
}

/// Between ticks, `feet` and `resized_at` are in the world. All else is in the body's own frame.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    #[serde(with = "stored")]
    pub feet: Vec3,
    pub tilt: Tilt,
    /// A gravity field holds it.
    pub is_in_field: bool,
    pub mode: Mode,
    /// While it is dead, whether it falls, slides, lies or is limp. None just after a death in the air.
    pub remains: Option<Box<Mode>>,
    /// A horizontal unit vector.
    #[serde(with = "stored")]
    pub facing: Vec3,
    /// Over the last tick, as other code reads it.
    #[serde(with = "stored")]
    pub velocity: Vec3,
    /// Speed from gravity, jumps, platforms, impulses and slides: all but the stick's.
    #[serde(with = "stored")]
    pub momentum: Vec3,
    /// The momentum is a slide's, so it runs out over the ground instead of ending there.
    pub has_slid: bool,
    /// The stick's smoothed length in 3D; the speed along X in 2D.
    pub run: Spring,
    /// The stick's part of its velocity, where it has inertia.
    #[serde(with = "stored")]
    pub run_velocity: Vec3,
    /// Over the last tick, relative to what carries it. It is kept only for a body that has moves.
    #[serde(with = "stored")]
    pub relative_velocity: Vec3,
    /// A point of the plane that it is locked to, in the world.
    #[serde(with = "stored_if_any")]
    pub plane_origin: Option<Vec3>,
    /// Where the stick last pointed, or the way that a runner runs.
    #[serde(with = "stored")]
    pub heading: Vec3,
    /// The share of a walk cycle done, from 0 to 1.
    pub phase: f64,
    /// The share of its full speed at which it climbs; negative going down.
    pub climb_rate: f64,
    pub jump: JumpMemory,
    pub regrab_block: RegrabBlock,
    pub last_move: LastMove,
    /// The stick, and where it pointed, when that was last forgotten.
    pub steady_stick: [f32; 4],
    pub home: Home,
    pub moves: MoveMemory,
    /// Its velocity over the ice that it stands on.
    #[serde(with = "stored_if_any")]
    pub slip: Option<Vec3>,
    pub is_crushed: bool,
    /// It was put here, and may be inside something.
    pub was_placed: bool,
    /// Its shape has changed, and these are its feet when it last had room or was kept in place.
    #[serde(with = "stored_if_any")]
    pub resized_at: Option<Vec3>,
    /// The sensors that it is in.
    pub triggers: Vec<NodeId>,
    /// The world's revision when the body was last known to be clear of everything fixed.
    #[serde(skip)]
    pub clear_at: Option<u64>,
}

impl Motion {
    pub fn at(feet: Vec3, facing: Vec3) -> Self {
        let facing = horizontal(facing).normalize_or(Vec3::Z);
        Self {
            feet,
            facing,
            heading: facing,
            home: Home {
                x: feet.x,
                start_height: feet.y,
            },
            was_placed: true,
            ..Self::default()
        }
    }

    /// Its feet, and its own axes.
    #[inline]
    pub fn pose(&self) -> Pose {
        Pose::from_parts(self.feet, self.tilt.rotation())
    }

    /// The same body in a world that is [seen with](crate::world::World::seen_with) its tilt.
    #[must_use]
    pub fn in_own_frame(&self) -> Self {
        Self {
            feet: self.tilt.to_own(self.feet),
            resized_at: self.resized_at.map(|feet| self.tilt.to_own(feet)),
            plane_origin: self.plane_origin.map(|point| self.tilt.to_own(point)),
            tilt: Tilt::NONE,
            is_in_field: false,
            clear_at: None,
            ..self.clone()
        }
    }

    /// How far it walked in its last tick, in the world. That is what takes a rider along.
    #[inline]
    pub fn stride(&self) -> Vec3 {
        if self.is_inert() {
            Vec3::ZERO
        } else {
            self.tilt.to_world(horizontal(self.last_move.travel()))
        }
    }

    /// Takes in a change of shape, which has moved the feet by `offset`.
    pub fn resize(&mut self, offset: Vec3) {
        if !self.was_placed {
            self.resized_at.get_or_insert(self.feet);
        }
        self.feet += offset;
    }

    /// Whether it is dead or limp, and so takes no input.
    #[inline]
    pub fn is_inert(&self) -> bool {
        matches!(self.mode, Mode::Dead | Mode::Limp)
    }

    /// Whether its ragdoll has it, alive or dead.
    pub fn is_limp(&self) -> bool {
        self.mode == Mode::Limp || self.remains.as_deref() == Some(&Mode::Limp)
    }

    /// In the air it keeps its speed. It lets go of whatever it holds.
    pub fn die(&mut self) {
        let remains = match self.mode {
            Mode::Dead => return,
            Mode::Ground(_) => {
                self.momentum = Vec3::ZERO;
                Some(self.mode)
            }
            Mode::Slide(_) | Mode::Limp => Some(self.mode),
            _ => {
                // It may be inside a ladder's floor.
                self.was_placed |= matches!(self.mode, Mode::Ladder(_));
                self.momentum = self.velocity;
                None
            }
        };
        (self.mode, self.remains) = (Mode::Dead, remains.map(Box::new));
        self.moves.end_all();
    }

    /// Hands the body to its ragdoll.
    pub fn go_limp(&mut self) {
        match self.mode {
            Mode::Dead => self.remains = Some(Box::new(Mode::Limp)),
            _ => self.mode = Mode::Limp,
        }
        self.moves.end_all();
    }

    /// Moves it, and every place that it remembers, with a level that has been moved by `offset`.
    pub fn shift_origin(&mut self, offset: Vec3) {
        let own = self.tilt.to_own(offset);
        self.feet += offset;
        self.resized_at = self.resized_at.map(|feet| feet + offset);
        self.plane_origin = self.plane_origin.map(|point| point + offset);
        self.home.x += own.x;
        self.home.start_height += own.y;
        if let RegrabBlock::SameStick { place, .. } = &mut self.regrab_block {
            *place += own;
        }
        self.moves.shift = Some(self.moves.shift.unwrap_or_default() + offset);
    }

    /// Turns at once, unless `direction` is straight up or down.
    pub fn face(&mut self, direction: Vec3) {
        self.facing = horizontal(direction).normalize_or(self.facing);
    }

    /// Anything but a push along the ground knocks the body off what it is on.
    pub fn add_impulse(&mut self, velocity: Vec3) {
        if self.is_inert() {
            return;
        }
        if let Some(active) = self.moves.active {
            self.moves.cancel(active.id);
        }
        if self.mode.is_grounded() && velocity.y <= 0.0 {
            self.momentum += velocity.with_y(0.0);
            return;
        }
        if self.mode.carrier().is_some() && !self.mode.is_grounded() {
            // It may be inside a ladder's floor.
            (self.was_placed, self.regrab_block) = (true, RegrabBlock::Delay(0.25));
        }
        self.momentum += velocity;
        self.mode = Mode::Fall;
        self.has_slid = false;
        self.jump.forget_footing();
    }

    /// Replaces all of the body's own speed.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        if self.is_inert() {
            return;
        }
        (self.momentum, self.run, self.slip) = (Vec3::ZERO, Spring::default(), Some(Vec3::ZERO));
        self.run_velocity = Vec3::ZERO;
        self.add_impulse(velocity);
    }

    /// The move that has the body.
    #[inline]
    pub fn taken_by(&self) -> Option<MoveId> {
        self.moves.active.map(|active| active.id)
    }

    pub fn state(&self) -> MovementState {
        if let Some(active) = self.moves.active {
            return active.state;
        }
        match self.mode {
            Mode::Ground(_) if self.has_slid => MovementState::Sliding,
            Mode::Ground(_) => MovementState::Grounded,
            Mode::Jump { .. } if self.momentum.y > 0.0 => MovementState::Jumping,
            Mode::Jump { .. } | Mode::Fall | Mode::Hold(_) | Mode::Ladder(_) => {
                MovementState::Falling
            }
            Mode::Slide(_) => MovementState::Sliding,
            Mode::WallSlide(_) => MovementState::WallSliding,
            Mode::Mantle(_) => MovementState::Mantling,
            Mode::Dead => MovementState::Dead,
            Mode::Limp => MovementState::Limp,
        }
    }
}
