//! What must always hold of a character in a closed room.

mod speeds;
mod steadiness;
mod ways_out;

use super::{
    moves::{Allowances, Surface},
    room::{is_floor_of_room, HALF_WIDTH, HEIGHT},
};
use crate::oracle::{entries, is_kinematic, number, vector, Oracle, Solid, Vector};
use nalgebra::Isometry3;
use surefoot_core::rules::{Intent, MovementState};
use toml::Table;

/// How fast a `Controller2D` is sent along each axis at full stick, in metres a second.
pub const DIRECT_SPEED: f64 = 10.0;
/// The deepest that a body may be in a solid, in metres.
const MOST_DEPTH: f64 = 0.01;
/// Under one input for this long, in seconds, a body has come to a steady move or to rest.
const SETTLING_TIME: f64 = 0.9;

pub type Verdict = Result<(), String>;

/// A room after one tick.
pub struct Moment {
    pub intent: Intent,
    pub feet: Vector,
    pub velocity: Vector,
    pub state: MovementState,
    pub height: f64,
    /// The character has said so in this tick.
    pub was_crushed: bool,
    /// Of each solid.
    pub poses: Vec<Isometry3<f64>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Script {
    PlayerMovement,
    Player2D,
    RunnerJump,
    Controller2D,
}

struct Ladder {
    /// None where it moves.
    middle: Option<Vector>,
    /// No part of it is under the first height or over the second.
    ends: [f64; 2],
}

pub struct Judge {
    oracle: Oracle,
    script: Script,
    /// It is a random room, which cannot be left.
    is_closed: bool,
    /// The fastest that the character moves itself sideways, in metres a second.
    own_speed: f64,
    step_height: f64,
    /// The steepest rise over run that it can walk.
    grade: f64,
    /// The upward speed of its highest jump, in metres a second, and its gravity.
    jump_speed: f64,
    gravity: f64,
    ladders: Vec<Ladder>,
    /// The fastest that a ladder can carry a climber, in metres a second.
    ladder_speed: f64,
    dt: f64,
    moments: Vec<Moment>,
    /// The ticks for which the input has been the same, with nothing moving near the body.
    steady_ticks: usize,
    /// It was crushed, and has not been clear since.
    is_squeezed: bool,
    allowed: Allowances,
    /// Of what the body has been near in this tick, and in the one before.
    surfaces: [Surface; 2],
}

impl Judge {
    pub fn of(room: &Table, dt: f64) -> Self {
        let scripts = [
            (Script::PlayerMovement, "PlayerMovement"),
            (Script::Player2D, "Player2D"),
            (Script::RunnerJump, "RunnerJump"),
            (Script::Controller2D, "Controller2D"),
        ];
        let fields_of = |(script, name)| Some((script, room["character"].get(name)?));
        let (script, fields) = scripts.into_iter().find_map(fields_of).expect("a mover");
        let field = |key, usual| fields.get(key).map_or(usual, number);
        // A wall jump leaves at 10 m/s; a push-off and the stick, or climbing and centring, add to less.
        let own_speed = match script {
            Script::Player2D => field("move_speed", 6.0).max(10.0),
            Script::Controller2D => DIRECT_SPEED,
            _ => field("run_speed", 8.0).max(6.0),
        };
        let moving_ladders = entries(room, "ladder").filter(|ladder| is_kinematic(ladder));
        // Easing peaks at one and a half times the mean speed; a drift and a spin add to under 4 m/s.
        let top_speed = |ladder: &Table| {
            4.0 + ladder
                .get("route")
                .map_or(0.0, |route| 1.5 * number(&route["speed"]))
        };
        let (jump_speed, gravity) = match script {
            Script::PlayerMovement => {
                let gravity = 9.81 * field("gravity_multiplier", 1.5);
                // It leaves a wall or a ladder at 5 m/s, and letting go of the button doubles gravity.
                (
                    (2.0 * gravity * field("jump_height", 2.0)).sqrt().max(5.0),
                    2.0 * gravity,
                )
            }
            Script::Player2D => {
                let time = field("time_to_jump_apex", 0.4);
                let speed = 2.0 * field("jump_height", 4.0) / time;
                (speed.max(18.0), speed / time)
            }
            Script::RunnerJump => (field("jump_speed", 12.0), 36.0),
            Script::Controller2D => (DIRECT_SPEED, 0.0),
        };
        let ladders = entries(room, "ladder").map(|ladder| {
            let (middle, half) = (vector(&ladder["at"]), 0.5 * vector(&ladder["box"]).y);
            Ladder {
                middle: (!is_kinematic(ladder)).then_some(middle),
                ends: [middle.y - half, middle.y + half],
            }
        });
        let (usual_slope_limit, usual_step) = match script {
            Script::PlayerMovement => (45.0, 0.3),
            _ => (50.0, 0.05),
        };
        let oracle = Oracle::of(room);
        let allowed = Allowances::of(room, oracle.radius, oracle.height);
        Self {
            is_closed: entries(room, "solid").next().is_some_and(is_floor_of_room),
            grade: field("slope_limit", usual_slope_limit).to_radians().tan(),
            jump_speed: jump_speed.max((2.0 * gravity * allowed.leap_height).sqrt()),
            gravity,
            ladders: ladders.collect(),
            oracle,
            script,
            own_speed: own_speed * allowed.sprint_factor + 2.0,
            allowed,
            surfaces: Default::default(),
            step_height: field("step_height", usual_step),
            ladder_speed: moving_ladders.map(top_speed).fold(0.0, f64::max),
            dt,
            moments: Vec::new(),
            steady_ticks: 0,
            is_squeezed: false,
        }
    }

    pub fn solids(&self) -> &[Solid] {
        &self.oracle.solids
    }

    fn now(&self) -> &Moment {
        self.moments.last().expect("a tick has been played")
    }

    fn ticks_in(&self, seconds: f64) -> usize {
        (seconds / self.dt).round() as usize
    }

    fn last_moments(&self, seconds: f64) -> &[Moment] {
        &self.moments[self.moments.len().saturating_sub(self.ticks_in(seconds))..]
    }

    pub fn is_outside(&self) -> bool {
        let feet = self.now().feet;
        self.is_closed
            && !(feet.xz().abs().max() < HALF_WIDTH && (-MOST_DEPTH..HEIGHT).contains(&feet.y))
    }

    #[cfg(test)]
    pub fn forget(&mut self) {
        self.moments.clear();
        (self.steady_ticks, self.is_squeezed) = (0, false);
    }

    #[cfg(test)]
    pub fn has_room_at(&self, feet: Vector) -> bool {
        self.solids()
            .iter()
            .all(|solid| self.oracle.depth(solid, &solid.pose_at(0.0), feet) < -0.01)
    }

    /// The middle of a triangle that is nearly level.
    #[cfg(test)]
    pub fn random_floor(&self, random: &mut impl rand::Rng) -> Vector {
        use rand::seq::IteratorRandom;
        let triangles = self.solids().iter().flat_map(Solid::triangles);
        let floors = triangles.filter(|[a, b, c]| (b - a).cross(&(c - a)).normalize().y > 0.8);
        floors
            .choose(random)
            .expect("a mesh with a floor")
            .iter()
            .sum::<Vector>()
            / 3.0
    }

    /// The numbers of the solids that the body is at, each with how deep it is in it.
    pub fn describe_surroundings(&self) -> String {
        let now = self.now();
        let near = self
            .solids()
            .iter()
            .zip(&now.poses)
            .filter_map(|(solid, pose)| {
                let depth = self.oracle.depth(solid, pose, now.feet);
                (depth > -0.1).then(|| format!("{} ({depth:.3})", solid.number))
            });
        format!("By solids {}", near.collect::<Vec<_>>().join(", "))
    }

    pub fn see(&mut self, moment: Moment) -> Verdict {
        if !moment
            .feet
            .iter()
            .chain(&moment.velocity)
            .all(|part| part.is_finite())
        {
            return Err("not finite".into());
        }
        self.is_squeezed |= moment.was_crushed;
        self.oracle.height = moment.height;
        self.moments.push(moment);
        let [.., before, now] = &self.moments[..] else {
            return Ok(());
        };
        if self.is_outside() {
            return Err("outside the room".into());
        }
        let solids = self.solids().iter().zip(&now.poses);
        let depths: Vec<_> = solids
            .map(|(solid, pose)| self.oracle.depth(solid, pose, now.feet))
            .collect();
        let near_speed = self.fastest_near(before, &depths);
        if now.was_crushed && near_speed == 0.0 {
            return Err("crushed by nothing".into());
        }
        let reach = 0.1 + (now.feet - before.feet).norm();
        let near = self
            .solids()
            .iter()
            .zip(&depths)
            .filter(|(_, depth)| **depth > -reach);
        let surface = self.allowed.of_solids(near.map(|(solid, _)| solid.number));
        self.surfaces = [surface, self.surfaces[0]];
        self.stays_outside(&depths)?;
        self.has_cause_for_its_move(before, &depths, near_speed)?;
        // A crush ends as a bad start does: by the short way out, at once.
        if !self.is_squeezed {
            self.keeps_to_its_speed(before, near_speed)?;
        }

        let is_steady = now.intent == before.intent
            && near_speed == 0.0
            && !self.is_squeezed
            && surface.bounce == 0.0;
        self.steady_ticks = if is_steady { self.steady_ticks + 1 } else { 0 };
        let mut solids = self.oracle.solids.iter().zip(depths);
        self.is_squeezed &= solids.any(|(solid, depth)| solid.is_kinematic && depth > -MOST_DEPTH);
        if self.steady_ticks == self.ticks_in(0.4) {
            self.takes_a_way_out()?;
        }
        let is_due = self.steady_ticks.is_multiple_of(self.ticks_in(0.1));
        if is_due && self.steady_ticks >= self.ticks_in(SETTLING_TIME) {
            self.has_settled()?;
        }
        Ok(())
    }

    fn has_cause_for_its_move(&self, before: &Moment, depths: &[f64], near_speed: f64) -> Verdict {
        let (now, height) = (self.now(), self.allowed.heights[0]);
        if self
            .allowed
            .heights
            .iter()
            .all(|height| (now.height - height).abs() > 1e-4)
        {
            return Err(format!("is {:.3} m high", now.height));
        }
        let has_ledge = near_speed > 0.0 || depths.iter().any(|depth| *depth > -0.3 * height);
        let needs_wall = [MovementState::Hanging, MovementState::WallRunning].contains(&now.state);
        if needs_wall && !has_ledge {
            return Err("hangs from nothing".into());
        }
        if now.state == MovementState::Swimming
            && !self
                .allowed
                .is_near_water(before.feet, 0.6 * height + near_speed * self.dt)
            && !self.is_squeezed
        {
            return Err("swims in the air".into());
        }
        Ok(())
    }

    fn stays_outside(&self, depths: &[f64]) -> Verdict {
        let now = self.now();
        if now.state == MovementState::Dead {
            return Ok(());
        }
        let may_enter = |solid: &Solid| {
            solid.is_one_way
                || solid.is_dynamic
                || solid.is_kinematic && self.is_squeezed
                || now.state == MovementState::Ladder && self.may_be_crossed(solid)
        };
        let mut solids = self.solids().iter().zip(depths);
        match solids.find(|(solid, depth)| **depth > MOST_DEPTH && !may_enter(solid)) {
            Some((solid, depth)) => Err(format!("{depth:.3} m inside solid {}", solid.number)),
            None => Ok(()),
        }
    }

    /// A ladder leads through floors, but not into an upright wall or the ground, which go past its ends.
    fn may_be_crossed(&self, solid: &Solid) -> bool {
        let feet = self.now().feet;
        let is_near = |ladder: &&Ladder| {
            ladder
                .middle
                .is_none_or(|middle| (middle - feet).xz().norm() < 2.5)
        };
        // Ladders that meet are climbed as one.
        let crosses = |lower: &Ladder, upper: &Ladder| {
            lower.ends[1] >= upper.ends[0]
                && solid.upright_ends().is_none_or(|[bottom, top]| {
                    bottom > lower.ends[0] && top < upper.ends[1] + 0.15
                })
        };
        let near = self.ladders.iter().filter(is_near);
        near.clone()
            .any(|lower| near.clone().any(|upper| crosses(lower, upper)))
    }
}
