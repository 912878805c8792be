//! Going over a low wall, or onto it, with no loss of speed.

use crate::{
    math::{horizontal, Vec3},
    rules::{move_state, Flow, Hit, Move, MovementState, Tick},
    tolerance::{NEAR, POINTING, SKIN, STEP_ALLOWANCE},
};

/// How fast the body goes up and down, and the least at which it goes across, in its heights a second.
const CLIMBING_RATE: f64 = 3.3;
const SLOWEST_RATE: f64 = 1.4;
/// How far it passes over the top, as a share of its radius.
const CLEARANCE: f64 = 0.12;
/// The top is first sought this far behind the face, in metres: on a fence, and on a rounded rail.
const INSETS: [f64; 3] = [0.005, 0.06, 0.2];
/// The top is then followed in this many strides.
const STRIDES: u32 = 12;
/// A vault that something has got in the way of is given up this long after it should have ended, in seconds.
const PATIENCE: f64 = 0.3;

settings! {
    /// The fields of a `Vaulter`.
    pub struct Vault, listed by vault_fields {
        /// The highest thing that it vaults, in metres. The ground beyond may be lower by as much.
        max_height: f32 = 1.3, from 0.0 to 20.0 by 0.05;
        /// The deepest thing that it goes over, in metres. It goes onto a deeper one.
        max_depth: f32 = 1.0, from 0.0 to 20.0 by 0.05;
    }
}

move_state! {
    /// Distances are from where it began.
    pub struct VaultState {
        velocity: Vec3,
        rise_left: f64,
        gone: f64,
        /// Where it would touch the face, where it may come down, and how far the ground is known.
        face_at: f64,
        clear_at: f64,
        end_at: f64,
        elapsed: f64,
        seconds: f64,
    }
}

/// Something ahead of the body. Distances are along the run, and heights over the feet.
struct Obstacle {
    way: Vec3,
    face: Hit,
    distance: f64,
    /// The cosine of the angle at which the run meets it.
    squareness: f64,
    /// The height from which its top is sought.
    ceiling: f64,
}

impl Obstacle {
    /// The first surface under the ceiling, this far along and down to `lowest`, with its height.
    fn surface_at(&self, tick: &mut Tick, distance: f64, lowest: f64) -> Option<(f64, Hit)> {
        let above = tick.feet() + self.way * distance + tick.up() * self.ceiling;
        let hit = tick.ray(above, -tick.up(), self.ceiling - lowest)?;
        Some((self.ceiling - hit.distance, hit))
    }

    fn ground_at(&self, tick: &mut Tick, distance: f64, lowest: f64) -> Option<f64> {
        let (height, hit) = self.surface_at(tick, distance, lowest)?;
        (hit.is_walkable && hit.distance > 0.0).then_some(height)
    }

    /// Its greatest height, and where it ends if that is within `depth`.
    fn profile(&self, tick: &mut Tick, mut top: f64, depth: f64) -> (f64, Option<f64>) {
        let stride = (depth + NEAR) / self.squareness / f64::from(STRIDES);
        let (first, lowest) = (top, top - tick.step_height().max(tick.radius()));
        for index in 1..=STRIDES {
            let distance = self.distance + stride * f64::from(index);
            match self.surface_at(tick, distance, lowest) {
                None => return (top, Some(distance)),
                Some((_, hit)) if hit.distance == 0.0 => break,
                Some((height, _)) => top = top.max(height),
            }
        }
        (first, None)
    }
}

impl Vault {
    fn obstacle(&self, tick: &mut Tick, way: Vec3, reach: f64) -> Option<Obstacle> {
        let (feet, up) = (tick.feet(), tick.up());
        let knee = feet + up * (tick.step_height() + NEAR);
        // A rail has nothing at the knee.
        let face = tick
            .ray(knee, way, reach + 2.0 * tick.radius())
            .or_else(|| tick.sweep_from(knee, way, reach))?;
        let inward = -horizontal(face.normal).normalize_or_zero();
        let squareness = inward.dot(way);
        (!face.is_walkable && !face.is_loose && squareness > POINTING).then(|| Obstacle {
            way,
            face,
            distance: (face.point - feet).dot(inward) / squareness,
            squareness,
            ceiling: self.max_height() + tick.step_height() + NEAR,
        })
    }

    /// The height of its top, if that is more than a step over the ground before it, and not too high.
    fn top_of(&self, obstacle: &Obstacle, tick: &mut Tick) -> Option<f64> {
        let (step, distance) = (tick.step_height(), obstacle.distance);
        let top = INSETS.into_iter().find_map(|inset| {
            obstacle.ground_at(tick, distance + inset / obstacle.squareness, step)
        })?;
        let before = obstacle.ground_at(tick, distance - 0.25 * tick.radius(), -step - NEAR)?;
        let height = top - before;
        (height > step + NEAR && height <= self.max_height() + STEP_ALLOWANCE).then_some(top)
    }

    fn plan(&self, tick: &mut Tick, way: Vec3, speed: f64) -> Option<(VaultState, Hit)> {
        let (feet, up, radius) = (tick.feet(), tick.up(), tick.radius());
        let climbing = CLIMBING_RATE * tick.height();
        let lead = |rise: f64| speed * (rise / climbing + 2.0 * tick.dt());
        let (reach, per_tick) = (lead(self.max_height()), lead(0.0));
        let obstacle = self.obstacle(tick, way, reach)?;
        let width = (radius + 2.0 * SKIN) / obstacle.squareness;
        let (face_at, top) = (obstacle.distance - width, self.top_of(&obstacle, tick)?);
        if face_at > speed * top / climbing + per_tick {
            return None;
        }
        let (top, far_side) = obstacle.profile(tick, top, self.max_depth());
        let clear_at = far_side.unwrap_or(obstacle.distance) + width;
        let lowest = -self.max_height() - STEP_ALLOWANCE;
        let ground = obstacle.ground_at(tick, clear_at, lowest)?;
        let rise = top.max(ground) + CLEARANCE * radius;
        let (raised, drop) = (feet + up * rise, rise - ground);
        let lands_at = |tick: &mut Tick, distance: f64| {
            tick.sweep_from(raised, way, distance).is_none()
                && tick
                    .sweep_from(raised + way * distance, -up, drop + radius)
                    .is_some_and(|hit| hit.is_walkable)
        };
        if tick.sweep(up, rise).is_some() || !lands_at(tick, clear_at) {
            return None;
        }
        let glide = clear_at + speed * (drop / climbing + tick.dt());
        let end_at = if lands_at(tick, glide) {
            glide
        } else {
            clear_at
        };
        let waiting = (rise / climbing - face_at.max(0.0) / speed).max(0.0);
        let state = VaultState {
            velocity: way * speed,
            rise_left: rise,
            face_at,
            clear_at,
            end_at,
            seconds: waiting + clear_at / speed + drop / climbing,
            ..VaultState::default()
        };
        Some((state, obstacle.face))
    }
}

impl Move for Vault {
    const NAME: &'static str = "vaulting";
    const PRIORITY: i32 = 110;
    const MOVEMENT_STATE: MovementState = MovementState::Vaulting;
    const WORKS_IN_2D: bool = false;
    const CLIP: &'static str = "vault";
    type State = VaultState;

    fn every_tick(&self, state: &mut VaultState, tick: &mut Tick) {
        if !tick.is_on(Self::NAME) {
            *state = VaultState::default();
        }
    }

    fn wants_to_start(&self, state: &mut VaultState, tick: &mut Tick) -> bool {
        let (way, strength) = tick.stick_direction().normalize_and_length();
        let is_running = tick.is_grounded() && strength > POINTING && !tick.is_held("walk");
        if !is_running
            || tick.state() == MovementState::Swimming
            || tick.wants_jump()
            || tick.height() < tick.standing_height()
        {
            return false;
        }
        let speed = tick.relative_velocity().dot(way).min(100.0);
        let plan =
            (speed > -NEAR).then(|| self.plan(tick, way, speed.max(SLOWEST_RATE * tick.height())));
        let Some((planned, face)) = plan.flatten() else {
            return false;
        };
        *state = planned;
        tick.hold(&face, Vec3::ZERO);
        tick.cue("vault");
        true
    }

    fn update(&self, state: &mut VaultState, tick: &mut Tick) -> Flow {
        if !tick.is_holding() || state.elapsed > state.seconds + PATIENCE {
            return Flow::HandBack;
        }
        let ((way, speed), dt, up) = (state.velocity.normalize_and_length(), tick.dt(), tick.up());
        let upright = CLIMBING_RATE * tick.height() * dt;
        let (is_past, rise) = (
            state.gone >= state.clear_at - SKIN,
            state.rise_left.min(upright),
        );
        state.rise_left -= rise;
        let limit = if state.rise_left > 0.0 {
            state.face_at
        } else {
            state.end_at
        };
        let across = (limit - state.gone).clamp(0.0, speed * dt);
        let start = tick.feet();
        tick.slide(up * rise);
        tick.slide_level(way * across);
        state.gone += (tick.feet() - start).dot(way);
        state.elapsed += dt;
        tick.turn_toward(way);
        tick.show_progress(state.elapsed / state.seconds);
        if !(is_past && tick.slide_to_ground(-up * upright)) {
            return Flow::Continue;
        }
        tick.fly(-up * (SKIN / dt));
        tick.keep_velocity(state.velocity);
        Flow::Done
    }
}
