//! Keeps a body's up against the gravity that holds it.

use super::{state::RegrabBlock, Home, Mode, Motion, Rules};
use crate::{
    math::{from_engine, Vec3},
    motor::{LastMove, Scratch},
    tilt::Tilt,
    tolerance::NEAR,
    world::{Clock, Field, Solid, World},
};
use nalgebra::Vector3;

/// Up is carried along, as round a planet, while it changes by less than this in a tick: the cosine
/// of 20 degrees. More is a swing into another gravity.
const CARRIED: f64 = 0.94;
/// An up that is this near to the wanted one, in radians, is left alone.
const SAME_UP: f64 = 1e-9;

/// The unit vector against a scene's gravity, or +Y where that is none.
pub fn up_against(gravity: Vector3<f32>) -> Vec3 {
    let up = -from_engine(gravity) + 0.0;
    Some(up / up.length())
        .filter(|up| up.is_finite())
        .unwrap_or(Vec3::Y)
}

impl Rules {
    /// Turns a body that has just been put somewhere about its feet, whatever is in the way.
    pub fn stand_up(&self, motion: &mut Motion, world: &World, clock: Clock) {
        let field = self.field_at(motion.feet, world, clock);
        let up = field.and_then(|field| field.up_at(motion.feet));
        (motion.tilt, motion.is_in_field) = (Tilt::toward(up.unwrap_or(self.up)), field.is_some());
        let own = motion.tilt.to_own(motion.feet);
        motion.home = Home {
            x: own.x,
            start_height: own.y,
        };
    }

    /// The body has not yet moved with the world, so fields are taken where the tick began.
    fn field_at(&self, point: Vec3, world: &World, clock: Clock) -> Option<Field> {
        let at_start = |solid: &Solid| {
            solid
                .movement(clock)
                .map_or_else(|| solid.pose_at(clock.now), |(before, _)| before)
        };
        world.field_at(point, &self.filter, at_start)
    }

    /// Turns the body as a tick begins, if it has room to.
    pub(super) fn follow_up(
        &self,
        motion: &mut Motion,
        world: &World,
        clock: Clock,
        scratch: &mut Scratch,
    ) {
        let (hull, up) = (self.hull_of(motion), motion.tilt.up());
        let centre = motion.feet + up * (0.5 * hull.height);
        let field = self.field_at(centre, world, clock);
        motion.is_in_field = field.is_some();
        let up_at = |point| field.map_or(self.up, |field| field.up_at(point).unwrap_or(up));
        // What a body holds on to keeps it as it is.
        let is_held = matches!(
            motion.mode,
            Mode::Hold(_) | Mode::Mantle(_) | Mode::Ladder(_)
        ) || motion.is_inert();
        let wanted = up_at(motion.feet);
        if is_held || wanted.distance_squared(up) < SAME_UP * SAME_UP {
            return;
        }
        // A fast walk round a small planet turns it further, but from the up of where it set out.
        let is_carried = wanted.dot(up) > CARRIED
            || motion.mode.is_grounded() && up_at(motion.feet - motion.stride()).dot(up) > CARRIED;
        let tilt = motion
            .tilt
            .carried_to(if is_carried { wanted } else { up_at(centre) });
        let feet = if is_carried {
            motion.feet
        } else {
            centre - tilt.up() * (0.5 * hull.height)
        };

        let mut motor = self.motor(world, clock, scratch, tilt.to_own(feet));
        (motor.hull, motor.tilt) = (hull, tilt);
        let Some(room) =
            motor.before_the_tick(|motor| motor.room_within(0.5 * hull.height + hull.radius))
        else {
            return;
        };
        // A long stride has left it over the curve of the ground, which it is let down to.
        let stride = motion.stride().length();
        if is_carried && motion.mode.is_grounded() && stride * wanted.distance(up) > NEAR {
            if let Some(ground) =
                motor.before_the_tick(|motor| motor.fly(Vec3::NEG_Y * stride).ground)
            {
                (motion.feet, motion.mode) = (tilt.to_world(motor.feet), Mode::Ground(ground));
            }
        }
        let reframe = |own: Vec3| tilt.to_own(motion.tilt.to_world(own));
        let home = reframe(Vec3::new(motion.home.x, motion.home.start_height, 0.0));
        motion.home = Home {
            x: home.x,
            start_height: home.y,
        };
        if let RegrabBlock::SameStick { place, .. } = &mut motion.regrab_block {
            *place = reframe(*place);
        }
        // A body that is carried round keeps its speeds as it sees them, and the tick gets it clear.
        if !is_carried {
            (motion.momentum, motion.velocity) =
                (reframe(motion.momentum), reframe(motion.velocity));
            motion.momentum += reframe(std::mem::take(&mut motion.run_velocity));
            (motion.feet, motion.mode, motion.last_move) =
                (tilt.to_world(room), Mode::Fall, LastMove::default());
            (motion.has_slid, motion.slip, motion.resized_at) = (false, None, None);
            motion.jump.forget_footing();
        }
        (motion.tilt, motion.clear_at) = (tilt, None);
    }
}
