//! What a climber is on: how its body lies against that, and where a hand or a foot can go.

use super::{surroundings::Surroundings, AnimatedPose, Limb};
use crate::{
    math::{horizontal, Quat, Vec3},
    rules::{LadderLine, Mode, Motion, MovementState},
    tolerance::SKIN,
};

/// As the `Ladder` piece draws them: about this far apart, and this thick, in metres.
const RUNG_SPACING: f64 = 0.36;
const RUNG_THICKNESS: f64 = 0.076;
/// Hands and feet keep this far inside a ladder's edges, in metres.
const RAIL: f64 = 0.14;
/// Shoulders are brought to this share of an arm's length from the surface, by at most the second
/// share of the body's radius.
const SHOULDER_GAP: f64 = 0.7;
const MOST_DRAWN_IN: f64 = 0.2;
/// A hanging body is raised until its arms are this straight, by at most the second share of its height.
const HANGING_ARM: f64 = 0.88;
const MOST_RAISED: f64 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Rung,
    Wall,
    Ledge,
}

/// A point of a surface, for one hand or foot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Foothold {
    pub point: Vec3,
    pub normal: Vec3,
    pub kind: Kind,
}

pub(super) struct Support {
    /// Out of the surface.
    pub normal: Vec3,
    ladder: Option<LadderLine>,
    /// The height of a ledge's top.
    pub lip: Option<f64>,
}

impl Support {
    pub fn is_in(motion: &Motion) -> bool {
        match motion.mode {
            Mode::Ladder(ladder) => !ladder.is_stepping_off(),
            Mode::Hold(_) => matches!(
                motion.state(),
                MovementState::Hanging | MovementState::Climbing
            ),
            _ => false,
        }
    }

    pub fn of(frame: &AnimatedPose, around: &mut Surroundings) -> Option<Self> {
        let (normal, ladder) = match frame.motion.mode {
            _ if !Self::is_in(frame.motion) => return None,
            Mode::Ladder(ladder) => {
                let line = LadderLine::of(&mut around.motor, ladder.collider)?;
                (line.front.reject_from(line.up).try_normalize()?, Some(line))
            }
            Mode::Hold(surface) => (surface.normal, None),
            _ => return None,
        };
        let is_hanging = frame.motion.state() == MovementState::Hanging;
        let lip = is_hanging.then_some(frame.feet.y + frame.rules.hull.height);
        // A ledge's face may be bevelled, but the body hangs straight down.
        let normal = if is_hanging {
            horizontal(normal).try_normalize()?
        } else {
            normal
        };
        // A body that is still turning to it would reach behind its back.
        (normal.dot(frame.facing) < 0.1).then_some(Self {
            normal,
            ladder,
            lip,
        })
    }

    /// The move of the body's centre, and its turn about that, which lay it along the surface.
    pub fn posture(&self, frame: &AnimatedPose) -> (Vec3, Quat) {
        let hull = frame.rules.hull;
        let level = horizontal(self.normal).normalize_or(-frame.facing);
        let lean = Quat::from_rotation_arc(level, self.normal);
        // The capsule touches an overhang with its upper cap, and a slab with its lower.
        let to_cap = Vec3::Y * (0.5 * hull.height - hull.radius) * -self.normal.y.signum();
        let mut shift = to_cap - lean * to_cap;
        if let Some([one, other]) = &frame.arms {
            let shoulders = one.root.midpoint(other.root);
            let gap = hull.radius + SKIN + (shoulders - frame.feet).dot(level);
            let inward = (gap - SHOULDER_GAP * one.length())
                .max(0.0)
                .min(MOST_DRAWN_IN * hull.radius);
            shift -= self.normal * inward;
            if let Some(lip) = self.lip {
                let palm = one.end.distance(one.touches[0]);
                let level_reach = (gap - inward - palm).max(0.0);
                let upward = ((HANGING_ARM * one.length()).powi(2) - level_reach.powi(2)).max(0.0);
                shift.y += (lip - upward.sqrt() - shoulders.y)
                    .max(0.0)
                    .min(MOST_RAISED * hull.height);
            }
        }
        (shift, lean)
    }

    /// The foothold nearest to a place in front of `limb`.
    pub fn find(
        &self,
        place: Vec3,
        limb: &Limb,
        is_hand: bool,
        frame: &AnimatedPose,
        around: &mut Surroundings,
    ) -> Option<Foothold> {
        if let Some(line) = &self.ladder {
            return Some(self.rung(line, place + around.lag, frame, around));
        }
        let radius = frame.rules.hull.radius;
        // Past an edge there is nothing, so places nearer to the body's middle are tried too.
        let middle = frame.rules.hull.centre(frame.feet).with_y(limb.root.y);
        let mut places = [0.0, 0.5, 1.0]
            .into_iter()
            .map(|share| place.lerp(middle, share));
        match self.lip.filter(|_| is_hand) {
            Some(lip) => places.find_map(|place| {
                let face =
                    place - self.normal * ((place - frame.feet).dot(self.normal) + radius + SKIN);
                let above = (face - self.normal * (0.3 * radius)).with_y(lip + radius);
                let top = around.ray(above, Vec3::NEG_Y, 2.0 * radius)?;
                Some(Foothold {
                    point: face.with_y(top.point.y),
                    normal: self.normal,
                    kind: Kind::Ledge,
                })
            }),
            None => places
                .take(if self.lip.is_some() { 1 } else { 3 })
                .find_map(|place| {
                    let start = place + self.normal * (limb.root - place).dot(self.normal);
                    let hit = around.ray(start, -self.normal, radius + 0.6 * limb.length())?;
                    let normal = (hit.normal + self.normal).normalize_or(self.normal);
                    Some(Foothold {
                        point: hit.point,
                        normal,
                        kind: Kind::Wall,
                    })
                }),
        }
    }

    /// On the front of a rung's top. `place` is as the motor has the world.
    fn rung(
        &self,
        line: &LadderLine,
        place: Vec3,
        frame: &AnimatedPose,
        around: &Surroundings,
    ) -> Foothold {
        let along = (place - line.centre).dot(line.up);
        let [bottom, top] = [line.bottom, line.top].map(|end| (end - line.centre.y) / line.up.y);
        let is_own = frame.motion.mode.carrier() == Some(line.collider);
        let known = frame.rungs.iter().filter(|_| is_own);
        let nearest = known.min_by(|a, b| (*a - along).abs().total_cmp(&(*b - along).abs()));
        let height = nearest.copied().unwrap_or_else(|| {
            let piece = frame.world.get(line.collider);
            let half = piece.map_or(top, |piece| piece.shape.bounds().half().y);
            let spacing = 2.0 * half / (2.0 * half / RUNG_SPACING).round().max(1.0);
            let within = (along - 0.5 * RUNG_THICKNESS)
                .min(top - 0.5 * spacing)
                .max(bottom + 0.5 * spacing);
            (((within + half) / spacing).floor() + 0.5) * spacing - half + 0.5 * RUNG_THICKNESS
        });
        let (side, room) = (
            line.up.cross(self.normal),
            (line.half_width - RAIL).max(0.0),
        );
        let across = (place - line.centre).dot(side).max(-room).min(room);
        let point = line.centre + line.up * height + side * across + self.normal * line.half_depth;
        Foothold {
            point: point - around.lag,
            normal: self.normal,
            kind: Kind::Rung,
        }
    }
}
