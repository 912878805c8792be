use super::{
    jump::{Grace, JumpArc, Release},
    locomotion::SLIDE_DECAY,
    tick::Tick,
    Character, ControlledBy, FootingFields, Gait, Home, Setup,
};
use crate::{
    math::{limited, Spring, Vec3},
    prefetch::Footprint,
    scripts::warn_of_values_out_of_range,
};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::{collider::BitMask, node::Node},
    script::{ScriptContext, ScriptTrait},
};

/// An endless runner: it keeps up with a home point that moves to the screen's right, and jumps.
///
/// Put it on a kinematic 2D rigid body that has one box collider. With no camera it runs along +X.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f003")]
#[visit(optional)]
#[non_exhaustive]
pub struct RunnerJump {
    /// The speed of the home point, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub run_speed: InheritableVariable<f32>,
    /// The upward speed that each jump sets, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub jump_speed: InheritableVariable<f32>,
    /// In metres a second squared. The jump is `jump_speed` squared over twice this high.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 0.5)]
    pub gravity: InheritableVariable<f32>,
    /// Jumps before it must land. The first is lost by running off a ledge.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 1.0)]
    pub max_jumps: InheritableVariable<u32>,
    /// How much faster than home it runs to get back there, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub recover_speed: InheritableVariable<f32>,
    /// This far behind home, in metres, the run is over.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 0.1)]
    pub max_lag: InheritableVariable<f32>,
    /// This far below the start, in metres, the run is over.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 0.5)]
    pub fall_limit: InheritableVariable<f32>,
    /// How long after leaving a ledge a jump still works, in seconds. Zero turns it off.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub coyote_time: InheritableVariable<f32>,
    /// How long before landing a press is remembered, in seconds. Zero turns it off.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub jump_buffer_time: InheritableVariable<f32>,
    /// The fastest fall, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub max_fall_speed: InheritableVariable<f32>,
    /// The most that it pushes a dynamic body with, in newtons. Zero pushes nothing.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 10.0)]
    pub push_force: InheritableVariable<f32>,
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
    /// The camera toward whose right it runs. Empty takes the first camera under this node, or else
    /// in the scene.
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

impl Default for RunnerJump {
    fn default() -> Self {
        Self {
            run_speed: 8.0.into(),
            jump_speed: 12.0.into(),
            gravity: 36.0.into(),
            max_jumps: 2.into(),
            recover_speed: 2.0.into(),
            max_lag: 6.0.into(),
            fall_limit: 10.0.into(),
            coyote_time: 0.1.into(),
            jump_buffer_time: 0.1.into(),
            max_fall_speed: 55.0.into(),
            push_force: 400.0.into(),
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

impl RunnerJump {
    pub(super) fn setup(&self) -> Setup<'static> {
        let rules = RunnerRules {
            run_speed: limited(*self.run_speed, 0.0, 1e3),
            recover_speed: limited(*self.recover_speed, 0.0, 1e3),
            max_lag: limited(*self.max_lag, 0.0, 1e4),
            fall_limit: limited(*self.fall_limit, 0.0, 1e4),
            max_jumps: (*self.max_jumps).min(100),
            arc: JumpArc {
                speed: limited(*self.jump_speed, 0.0, 1e3),
                gravity: limited(*self.gravity, 0.0, 1e4),
                max_fall_speed: limited(*self.max_fall_speed, 0.0, 1e3),
                release: Release::Nothing,
            },
            grace: Grace {
                coyote: limited(*self.coyote_time, 0.0, 2.0),
                buffer: limited(*self.jump_buffer_time, 0.0, 2.0),
            },
        };
        Setup {
            script_name: "RunnerJump",
            script: Footprint::of(self),
            is_2d: true,
            gait: Gait::Runner(rules),
            footing: FootingFields::new(*self.slope_limit, *self.step_height, 0.0),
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

impl ScriptTrait for RunnerJump {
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
pub(crate) struct RunnerRules {
    pub run_speed: f64,
    pub recover_speed: f64,
    pub max_lag: f64,
    pub fall_limit: f64,
    pub max_jumps: u32,
    pub arc: JumpArc,
    pub grace: Grace,
}

impl RunnerRules {
    pub(super) fn tick(&self, tick: &mut Tick) {
        let is_in_air = tick.motion.mode.is_airborne() && !tick.has_footing();
        let jumps_used = tick.motion.jump.count.max(is_in_air.into());
        if tick.wants_jump() && (is_in_air || tick.has_footing()) && jumps_used < self.max_jumps {
            tick.motion.jump.count = jumps_used;
            tick.jump(self.arc.speed);
        }

        let (way, dt) = (tick.motion.heading.x.signum(), tick.dt);
        tick.motion.home.x += way * self.run_speed * dt;
        let Home {
            x: home,
            start_height,
        } = tick.motion.home;
        let drift = tick.motion.momentum.x * dt - tick.double_counted.x;
        let behind = (home - tick.motor.feet.x - drift) * way;
        let distance = behind.clamp(
            (self.run_speed - self.recover_speed).max(0.0) * dt,
            (self.run_speed + self.recover_speed) * dt,
        );
        tick.motion.run = Spring::at(way * distance / dt);
        tick.advance(Vec3::X * (way * distance), &self.arc, SLIDE_DECAY);
        tick.count_strides(distance);

        let feet = tick.motor.feet;
        if (home - feet.x) * way > self.max_lag + 1e-6 || start_height - feet.y > self.fall_limit {
            tick.die();
        }
    }
}
