use super::{
    controller_2d::RayLayout,
    jump::{Grace, JumpArc, Release},
    locomotion::SLIDE_DECAY,
    motion::Surface,
    tick::{Tick, FIRM_PUSH},
    Character, ControlledBy, FootingFields, Gait, Mode, Setup,
};
use crate::{
    math::{limited, Spring, Vec2, Vec3},
    prefetch::Footprint,
    scripts::warn_of_values_out_of_range,
};
use fyrox::{
    core::{
        algebra::Vector2, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::{collider::BitMask, node::Node},
    script::{ScriptContext, ScriptTrait},
};

/// A platformer character: runs, jumps, slides down walls and leaps from them.
///
/// Put it on a kinematic 2D rigid body that has one box collider. It has the fields of
/// [`Controller2D`](super::Controller2D), and needs no second script.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f002")]
#[visit(optional)]
#[non_exhaustive]
pub struct Player2D {
    /// Speed at full stick, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub move_speed: InheritableVariable<f32>,
    /// About how long a change of speed takes on the ground, in seconds. Zero is instant.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub acceleration_time_grounded: InheritableVariable<f32>,
    /// About how long a change of speed takes in the air, in seconds. Zero is instant.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub acceleration_time_airborne: InheritableVariable<f32>,
    /// The height of a jump with the button held, in metres.
    #[reflect(min_value = 0.01, max_value = 1000.0, step = 0.1)]
    pub jump_height: InheritableVariable<f32>,
    /// How long a full jump rises, in seconds. With the height it sets gravity.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.01)]
    pub time_to_jump_apex: InheritableVariable<f32>,
    /// The height of the shortest tap, in metres.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub min_jump_height: InheritableVariable<f32>,
    /// How long after leaving a ledge a jump still works, in seconds. Zero turns it off.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub coyote_time: InheritableVariable<f32>,
    /// How long before landing a press is remembered, in seconds. Zero turns it off.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub jump_buffer_time: InheritableVariable<f32>,
    /// A head that clips a corner by less than this, in metres, is moved round it. Zero turns it
    /// off.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub corner_nudge: InheritableVariable<f32>,
    /// The fastest fall while pushing into a wall, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub wall_slide_speed: InheritableVariable<f32>,
    /// The leap from a wall, in metres a second: away from it, and up. Zero turns it off.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub wall_jump_velocity: InheritableVariable<Vector2<f32>>,
    /// The fastest fall, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub max_fall_speed: InheritableVariable<f32>,
    /// The most that it pushes a dynamic body with, in newtons. Zero pushes nothing.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 10.0)]
    pub push_force: InheritableVariable<f32>,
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
    /// Whether the player or other code moves this character.
    pub controlled_by: InheritableVariable<ControlledBy>,
    /// The camera that says which way the screen's right is. Empty takes the first camera under
    /// this node, or else in the scene.
    pub camera: InheritableVariable<Handle<Node>>,
    /// The child that is turned to face the way the character goes. Empty takes the first child
    /// with a mesh.
    pub model: InheritableVariable<Handle<Node>>,
    /// The animation state machine whose parameters are set. Empty takes the first one under this
    /// node.
    pub animator: InheritableVariable<Handle<Node>>,
    #[reflect(hidden)]
    #[component(include)]
    character: Character,
}

impl Default for Player2D {
    fn default() -> Self {
        Self {
            move_speed: 6.0.into(),
            acceleration_time_grounded: 0.1.into(),
            acceleration_time_airborne: 0.2.into(),
            jump_height: 4.0.into(),
            time_to_jump_apex: 0.4.into(),
            min_jump_height: 1.0.into(),
            coyote_time: 0.1.into(),
            jump_buffer_time: 0.1.into(),
            corner_nudge: 0.2.into(),
            wall_slide_speed: 3.0.into(),
            wall_jump_velocity: Vector2::new(10.0, 18.0).into(),
            max_fall_speed: 55.0.into(),
            push_force: 400.0.into(),
            skin_width: 0.015.into(),
            horizontal_ray_count: 4.into(),
            vertical_ray_count: 4.into(),
            collision_mask: BitMask::all().into(),
            slope_limit: 50.0.into(),
            step_height: 0.05.into(),
            controlled_by: Default::default(),
            camera: Default::default(),
            model: Default::default(),
            animator: Default::default(),
            character: Character::default(),
        }
    }
}

impl Player2D {
    pub(super) fn setup(&self) -> Setup<'static> {
        let time_to_apex = limited(*self.time_to_jump_apex, 0.05, 10.0);
        let speed = 2.0 * limited(*self.jump_height, 0.01, 1e3) / time_to_apex;
        let gravity = speed / time_to_apex;
        let tap_speed =
            JumpArc::speed_for_height(limited(*self.min_jump_height, 0.0, 1e3), gravity);
        let rules = PlatformerRules {
            move_speed: limited(*self.move_speed, 0.0, 1e3),
            ground_smoothing: limited(*self.acceleration_time_grounded, 0.0, 10.0),
            air_smoothing: limited(*self.acceleration_time_airborne, 0.0, 10.0),
            wall_slide_speed: limited(*self.wall_slide_speed, 0.0, 1e3),
            wall_jump: Vec2::new(
                limited(self.wall_jump_velocity.x, 0.0, 1e3),
                limited(self.wall_jump_velocity.y, 0.0, 1e3),
            ),
            arc: JumpArc {
                speed,
                gravity,
                max_fall_speed: limited(*self.max_fall_speed, 0.0, 1e3),
                release: Release::LimitsSpeedTo(tap_speed),
            },
            grace: Grace {
                coyote: limited(*self.coyote_time, 0.0, 2.0),
                buffer: limited(*self.jump_buffer_time, 0.0, 2.0),
            },
            rays: RayLayout::new(
                *self.skin_width,
                *self.horizontal_ray_count,
                *self.vertical_ray_count,
            ),
        };
        Setup {
            script_name: "Player2D",
            script: Footprint::of(self),
            is_2d: true,
            gait: Gait::Platformer(rules),
            footing: FootingFields::new(*self.slope_limit, *self.step_height, *self.corner_nudge),
            collision_mask: self.collision_mask.0,
            controlled_by: *self.controlled_by,
            camera: *self.camera,
            model: *self.model,
            animator: *self.animator,
            clips: None,
            push_force: limited(*self.push_force, 0.0, 1e6),
        }
    }
}

impl ScriptTrait for Player2D {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let setup = self.setup();
        self.character.update(&setup, ctx);
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PlatformerRules {
    pub move_speed: f64,
    ground_smoothing: f64,
    air_smoothing: f64,
    wall_slide_speed: f64,
    wall_jump: Vec2,
    pub arc: JumpArc,
    pub grace: Grace,
    pub rays: RayLayout,
}

impl PlatformerRules {
    pub(super) fn tick(&self, tick: &mut Tick) {
        if tick.wants_jump() {
            self.try_jump(tick);
        }
        let push = tick.wish.stick.x;
        if push != 0.0 {
            tick.motion.facing = Vec3::X * push.signum();
        }
        let smoothing = if tick.motion.mode.is_grounded() {
            self.ground_smoothing
        } else {
            self.air_smoothing
        };
        let distance = tick
            .motion
            .run
            .follow(push * self.move_speed, smoothing, tick.dt);
        let mut arc = self.arc;
        if matches!(tick.motion.mode, Mode::WallSlide(_)) {
            arc.max_fall_speed = arc.max_fall_speed.min(self.wall_slide_speed);
        }
        tick.advance(Vec3::X * distance, &arc, SLIDE_DECAY);
        tick.count_strides(distance);
        self.meet_wall(tick);
    }

    fn try_jump(&self, tick: &mut Tick) {
        if tick.motion.mode.is_grounded() && tick.wish.stick.y < -0.5 && tick.motor.drop_through() {
            tick.take_off();
            tick.motion.jump.spend();
        } else if tick.has_footing() {
            tick.jump(self.arc.speed);
        } else if let Some(side) = tick
            .motion
            .jump
            .wall(self.grace, tick.dt)
            .filter(|_| self.wall_jump != Vec2::ZERO)
        {
            tick.jump(self.wall_jump.y);
            tick.motion.run = Spring::at(-side * self.wall_jump.x);
            tick.motion.facing = Vec3::X * -side;
        }
    }

    fn meet_wall(&self, tick: &mut Tick) {
        let side = tick.motion.run.value.signum();
        let is_blocked = tick
            .motor
            .touching()
            .any(|contact| contact.normal.x * side < -0.9);
        let is_pushing = tick.wish.stick.x * side > 0.0;
        // Speed is kept while the stick still pushes, so that clearing the wall's top loses none.
        if is_blocked && !is_pushing {
            tick.motion.run = Spring::default();
        }
        let is_off_ground =
            tick.motion.mode.is_airborne() || matches!(tick.motion.mode, Mode::WallSlide(_));
        let is_on_wall = is_blocked && is_off_ground && tick.wish.stick.x * side > FIRM_PUSH;
        match is_on_wall
            .then(|| self.rays.wall(&mut tick.motor, side))
            .flatten()
        {
            Some(hit) => {
                tick.motion.jump.note_wall(side);
                if tick.motion.momentum.y <= 0.0 {
                    tick.motion.momentum.x = 0.0;
                    tick.motion.mode = Mode::WallSlide(Surface {
                        collider: tick.motor.collider_of(hit.part),
                        normal: hit.normal,
                    });
                }
            }
            None if matches!(tick.motion.mode, Mode::WallSlide(_)) => tick.let_go(),
            None => {}
        }
    }
}
