//! Running along a wall, in 3D.

use super::walls::{speed_to_rise, walls_within, Wall};
use crate::{
    math::{horizontal, Vec3},
    rules::{move_state, Flow, Move, MoveButton, MovementState, Tick},
    tolerance::{FIRM_PUSH, POINTING, TIME_ROUNDING},
};

/// A wall this near, as a share of the body's radius, is taken; one within the second is followed.
const REACH: f64 = 0.25;
const FOLLOWING_REACH: f64 = 0.6;
/// The sharpest bend that is followed: the cosine of 46 degrees.
const SHARPEST_BEND: f64 = 0.69;
/// A stick that points away from the wall by more than this share of its length does not take it.
const MOST_AWAY: f64 = 0.1;
/// The most places at which the stretch between two runs is looked at for a gap.
const MOST_SAMPLES: f64 = 64.0;

settings! {
    /// The fields of a `WallRunner`.
    pub struct WallRun, listed by wall_run_fields {
        /// Its speed along the wall, in metres a second.
        speed: f32 = 6.0, from 0.1 to 100.0 by 0.1;
        /// The longest that a run lasts, in seconds.
        duration: f32 = 1.2, from 0.05 to 60.0 by 0.1;
        /// How fast a jump leaves the wall, in metres a second, beside its speed along that.
        away_speed: f32 = 4.0, from 0.0 to 100.0 by 0.1;
        /// How high that jump rises, in metres, with the button held.
        jump_height: f32 = 1.5, from 0.0 to 1000.0 by 0.1;
    }
}

move_state! {
    /// A wall that has been run along, and where the feet last were on it.
    pub struct RunWall {
        normal: Vec3,
        feet: Vec3,
    }
}

move_state! {
    pub struct WallRunState {
        time_left: f64,
        /// 1 with the wall on the body's right, or -1.
        side: f64,
        /// Since it stood or held on: the last, and the one before.
        walls: [RunWall; 2],
    }
}

impl RunWall {
    /// Whether `wall` is more of this one: it faces alike, and there is no gap on the way to it.
    fn goes_on_as(&self, wall: &Wall, tick: &mut Tick) -> bool {
        if self.normal.dot(wall.normal) < SHARPEST_BEND {
            return false;
        }
        let back = horizontal(tick.from_world(self.feet) - tick.feet());
        let samples = (back.length() / tick.radius()).ceil().min(MOST_SAMPLES);
        let wall = Wall {
            distance: wall.distance + 0.25 * back.length().min(8.0),
            ..*wall
        };
        (1..samples as u32).all(|index| {
            let origin = tick.feet()
                + tick.up() * (0.5 * tick.height())
                + back * (f64::from(index) / samples);
            tick.ray(origin, -wall.normal, 2.0 * tick.radius() + wall.distance)
                .is_some()
        })
    }
}

impl WallRunState {
    fn along(&self, normal: Vec3, tick: &Tick) -> Vec3 {
        normal.cross(tick.up()) * self.side
    }

    /// The wall from here on: one that bends into the way, or else the nearest.
    fn next_wall(&self, tick: &mut Tick) -> Option<Wall> {
        let before = self.walls[0].normal;
        let along = self.along(before, tick);
        let mut walls = walls_within(tick, FOLLOWING_REACH * tick.radius());
        let rank = |wall: &Wall| wall.distance + REACH * tick.radius() * wall.normal.dot(along);
        walls.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        walls.into_iter().find(|wall| {
            // The body's side rolls round the end of a wall too, where no face goes on.
            let ahead = self.along(wall.normal, tick) * (0.1 * tick.radius());
            let is_bend = |normal: Vec3| normal.dot(before) > SHARPEST_BEND;
            is_bend(wall.normal)
                && wall
                    .face_at(tick, 0.5, ahead)
                    .is_some_and(|face| is_bend(face.normal))
        })
    }
}

impl Move for WallRun {
    const NAME: &'static str = "wall_running";
    const PRIORITY: i32 = 80;
    const BUTTONS: &'static [MoveButton] = &[MoveButton::JUMP];
    const MOVEMENT_STATE: MovementState = MovementState::WallRunning;
    const WORKS_IN_2D: bool = false;
    const CLIP: &'static str = "wall_run";
    type State = WallRunState;

    fn extra_distance(&self) -> f64 {
        self.speed() * self.duration()
    }

    fn every_tick(&self, state: &mut WallRunState, tick: &mut Tick) {
        if tick.is_grounded() || tick.has_a_hold() {
            *state = WallRunState::default();
        } else if tick.is_on(Self::NAME) {
            tick.offer_jump();
        }
    }

    fn wants_to_start(&self, state: &mut WallRunState, tick: &mut Tick) -> bool {
        let stick = tick.stick_direction();
        if !tick.is_falling()
            || stick.length() <= FIRM_PUSH
            || tick.wants_jump() && tick.has_footing()
        {
            return false;
        }
        for wall in walls_within(tick, REACH * tick.radius()) {
            let (into, along) = (
                -stick.dot(wall.normal),
                stick.dot(wall.normal.cross(tick.up())),
            );
            let way = wall.normal.cross(tick.up()) * along.signum();
            let is_taken = along.abs() > into
                && into > -MOST_AWAY * stick.length()
                && tick.height() == tick.standing_height()
                && wall.is_tall(tick)
                && wall.face_at(tick, 0.5, way * tick.radius()).is_some()
                && tick.sweep(way, tick.radius()).is_none_or(|hit| hit.normal.dot(way) > -POINTING)
                // Off a kerb it would run a hand's breadth over the ground.
                && tick.sweep(-tick.up(), tick.step_height()).is_none_or(|hit| !hit.is_walkable)
                && !state.walls.iter().any(|known| known.goes_on_as(&wall, tick));
            if is_taken {
                state.walls.swap(0, 1);
                state.walls[0] = RunWall {
                    normal: wall.normal,
                    feet: tick.to_world(tick.feet()),
                };
                (state.side, state.time_left) = (along.signum(), self.duration());
                return true;
            }
        }
        false
    }

    fn update(&self, state: &mut WallRunState, tick: &mut Tick) -> Flow {
        let wall = state.next_wall(tick);
        let normal = wall.map_or(state.walls[0].normal, |wall| wall.normal);
        let (way, stick, start) = (
            state.along(normal, tick),
            tick.stick_direction(),
            tick.feet(),
        );
        state.walls[0] = RunWall {
            normal,
            feet: tick.to_world(start),
        };
        if tick.wants_jump() {
            tick.keep_velocity(way * self.speed() + normal * self.away_speed());
            tick.jump(speed_to_rise(self.jump_height(), tick));
            return Flow::HandBack;
        }
        let is_asked = stick.length() > FIRM_PUSH
            && stick.dot(way) > -FIRM_PUSH
            && stick.dot(normal) < 0.9 * stick.length();
        let Some(wall) = wall.filter(|_| is_asked && state.time_left > TIME_ROUNDING) else {
            tick.keep_velocity(way * self.speed());
            return Flow::HandBack;
        };
        state.time_left -= tick.dt();
        let closing = (wall.distance / tick.dt()).min(0.5 * self.speed());
        let forward = (self.speed().powi(2) - closing * closing).sqrt();
        tick.fly(way * forward - normal * closing);
        tick.turn_toward(way);
        tick.show_pace(state.side);
        let is_stopped = (tick.feet() - start).dot(way) < 0.3 * forward * tick.dt();
        Flow::until(is_stopped || tick.is_grounded())
    }
}
