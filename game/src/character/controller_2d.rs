use super::{tick::Tick, Character, ControlledBy, EventKind, FootingFields, Gait, Mode, Setup};
use crate::{
    math::{from_engine, horizontal, limited, to_engine, Vec3},
    motor::{Hit, Motor},
    physics::World,
    prefetch::Footprint,
    scripts::warn_of_values_out_of_range,
};
use fyrox::{
    core::{
        algebra::Vector2, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::collider::BitMask,
    script::{ScriptContext, ScriptTrait},
};

/// Moves a 2D box where other code sends it, with no gravity or feel of its own: for enemies.
///
/// Put it on a kinematic 2D rigid body that has one box collider. The box goes horizontally and
/// then vertically, follows slopes and rides platforms. It is stopped by its whole outline, so
/// nothing slips between its rays; the rays tell which parts of a side are touching.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f004")]
#[visit(optional)]
#[non_exhaustive]
pub struct Controller2D {
    /// How far inside the box its rays start, in metres.
    #[reflect(min_value = 0.001, max_value = 0.2, step = 0.005)]
    pub skin_width: InheritableVariable<f32>,
    /// Rays that feel to each side. A wall must meet half of them to be slid down or jumped from.
    #[reflect(min_value = 2.0, max_value = 64.0, step = 1.0)]
    pub horizontal_ray_count: InheritableVariable<u32>,
    /// Rays that feel above and below.
    #[reflect(min_value = 2.0, max_value = 64.0, step = 1.0)]
    pub vertical_ray_count: InheritableVariable<u32>,
    /// The collision groups that block it, of those that its collider allows.
    pub collision_mask: InheritableVariable<BitMask>,
    /// Ground this steep or steeper, in degrees, cannot be stood on.
    #[reflect(min_value = 0.0, max_value = 89.0, step = 1.0)]
    pub slope_limit: InheritableVariable<f32>,
    /// The highest lip that is walked over, in metres. Zero turns stepping off.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub step_height: InheritableVariable<f32>,
    /// The most that it pushes a dynamic body with, in newtons. Zero pushes nothing.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 10.0)]
    pub push_force: InheritableVariable<f32>,
    #[reflect(hidden)]
    #[component(include)]
    character: Character,
    #[visit(skip)]
    #[reflect(hidden)]
    travel: Vector2<f32>,
}

impl Default for Controller2D {
    fn default() -> Self {
        Self {
            skin_width: 0.015.into(),
            horizontal_ray_count: 4.into(),
            vertical_ray_count: 4.into(),
            collision_mask: BitMask::all().into(),
            slope_limit: 50.0.into(),
            step_height: 0.05.into(),
            push_force: 400.0.into(),
            character: Character::default(),
            travel: Vector2::zeros(),
        }
    }
}

impl Controller2D {
    /// Adds to the move, in metres, that this script makes at its next update.
    pub fn move_by(&mut self, travel: Vector2<f32>) {
        if travel.iter().all(|part| part.is_finite()) {
            self.travel += travel;
        }
    }

    /// What it touched at the end of its last move.
    pub fn collisions(&self) -> Collisions {
        self.character.collisions()
    }

    /// Its rays at the end of its last move: those below, above, to the left and to the right.
    pub fn rays(&self) -> &[Ray2D] {
        &self.character.rays
    }

    pub(super) fn setup(&self) -> Setup<'static> {
        let rules = DirectRules {
            travel: from_engine(self.travel.push(0.0)),
            rays: RayLayout::new(
                *self.skin_width,
                *self.horizontal_ray_count,
                *self.vertical_ray_count,
            ),
        };
        Setup {
            script_name: "Controller2D",
            script: Footprint::of(self),
            is_2d: true,
            gait: Gait::Direct(rules),
            footing: FootingFields::new(*self.slope_limit, *self.step_height, 0.0),
            collision_mask: self.collision_mask.0,
            controlled_by: ControlledBy::Code,
            camera: Handle::NONE,
            model: Handle::NONE,
            animator: Handle::NONE,
            clips: None,
            push_force: limited(*self.push_force, 0.0, 1e6),
        }
    }
}

impl ScriptTrait for Controller2D {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let setup = self.setup();
        self.travel = Vector2::zeros();
        self.character.update(&setup, ctx);
        Ok(())
    }
}

/// The sides on which a character touches something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Collisions {
    /// A ceiling.
    pub above: bool,
    /// Ground that it stands on.
    pub below: bool,
    /// A wall or a steep slope toward -X.
    pub left: bool,
    /// A wall or a steep slope toward +X.
    pub right: bool,
}

impl Collisions {
    #[inline]
    pub(super) fn of(tick: &Tick) -> Self {
        let mut sides = Self {
            below: tick.motion.mode.is_grounded(),
            ..Self::default()
        };
        let touched = tick.motor.touching().chain(tick.motor.blockers());
        for normal in touched
            .map(|contact| contact.normal)
            .filter(|normal| !tick.motor.footing.is_walkable(*normal))
        {
            sides.above |= normal.y < -0.7;
            sides.left |= normal.x > 0.71;
            sides.right |= normal.x < -0.71;
        }
        sides
    }
}

/// One of the rays with which a 2D character feels its surroundings.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray2D {
    /// Its start, inside the box.
    pub origin: Vector2<f32>,
    /// Its direction, of length 1.
    pub direction: Vector2<f32>,
    /// The distance in metres from the box's side to what it hits, if that is within
    /// [`Ray2D::REACH`].
    pub gap: Option<f32>,
}

impl Ray2D {
    /// How far past the box a ray goes, in metres.
    pub const REACH: f32 = 0.25;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RayLayout {
    skin_width: f64,
    horizontal_count: u32,
    vertical_count: u32,
}

impl Default for RayLayout {
    fn default() -> Self {
        Self::new(0.015, 4, 4)
    }
}

impl RayLayout {
    pub fn new(skin_width: f32, horizontal_count: u32, vertical_count: u32) -> Self {
        Self {
            skin_width: limited(skin_width, 0.001, 0.2),
            horizontal_count: horizontal_count.clamp(2, 64),
            vertical_count: vertical_count.clamp(2, 64),
        }
    }

    /// Casts the rays of one side, and visits each one's origin and hit, measured from that side.
    fn cast_side(
        &self,
        motor: &mut Motor,
        direction: Vec3,
        reach: f64,
        mut visit: impl FnMut(Vec3, Option<Hit>),
    ) {
        let hull = motor.hull;
        let skin = self.skin_width.min(hull.stride());
        let half = Vec3::new(hull.radius - skin, hull.height * 0.5 - skin, 0.0);
        let (across, count) = if direction.y == 0.0 {
            (Vec3::Y, self.horizontal_count)
        } else {
            (Vec3::X, self.vertical_count)
        };
        for index in 0..count {
            let share = 2.0 * f64::from(index) / f64::from(count - 1) - 1.0;
            let origin = hull.centre(motor.feet) + (direction + across * share) * half;
            let hit = motor.ray(origin, direction, skin + reach);
            visit(
                origin,
                hit.map(|hit| Hit {
                    distance: (hit.distance - skin).max(0.0),
                    ..hit
                }),
            );
        }
    }

    pub fn cast_all(&self, motor: &mut Motor, rays: &mut Vec<Ray2D>) {
        rays.clear();
        for direction in [Vec3::NEG_Y, Vec3::Y, Vec3::NEG_X, Vec3::X] {
            self.cast_side(motor, direction, Ray2D::REACH.into(), |origin, hit| {
                rays.push(Ray2D {
                    origin: to_engine(origin).xy(),
                    direction: to_engine(direction).xy(),
                    gap: hit.map(|hit| hit.distance as f32),
                });
            });
        }
    }

    /// The upright wall that at least half of a side's rays touch. `side` is 1 or -1 along X.
    pub fn wall(&self, motor: &mut Motor, side: f64) -> Option<Hit> {
        let (mut count, mut wall) = (0, None);
        self.cast_side(motor, Vec3::X * side, World::SKIN + 0.1, |_, hit| {
            if let Some(hit) = hit.filter(|hit| hit.normal.y.abs() <= 0.05) {
                (count, wall) = (count + 1, Some(hit));
            }
        });
        wall.filter(|_| 2 * count >= self.horizontal_count)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct DirectRules {
    travel: Vec3,
    pub rays: RayLayout,
}

impl DirectRules {
    pub(super) fn tick(&self, tick: &mut Tick) {
        tick.effort = horizontal(self.travel) / tick.dt;
        let (start, mut rest) = (tick.motor.feet, self.travel);
        let mut ground = None;
        if let (Mode::Ground(before), true) = (tick.motion.mode, self.travel.y <= 0.0) {
            ground = tick.motor.walk(horizontal(self.travel), before);
            rest.x = 0.0;
        }
        if ground.is_none() {
            let flight = tick.motor.fly(rest);
            ground = flight.ground;
            if flight.has_hit_ceiling && tick.motor.feet.y > start.y {
                tick.outcome.events.push(EventKind::HeadBumped);
            }
            if ground.is_some() && !tick.motion.mode.is_grounded() {
                let speed = (-self.travel.y / tick.dt) as f32;
                tick.outcome.events.push(EventKind::Landed { speed });
            }
        }
        // An overhang has turned one axis's move back along the other's, and would again: it would shake.
        if self.travel.y > 0.0 && (tick.motor.feet - start).dot(self.travel) < 0.0 {
            tick.motor.feet = start;
        }
        tick.motion.mode = ground.map_or(Mode::Fall, Mode::Ground);
        tick.motion.momentum = Vec3::Y
            * if ground.is_some() {
                0.0
            } else {
                (tick.motor.feet.y - tick.motion.feet.y) / tick.dt
            };
        tick.motion.face(self.travel);
    }
}
