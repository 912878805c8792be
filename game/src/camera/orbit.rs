use super::{
    clearance::clear_view,
    look::{rotation_of, yaw_along, LookInput},
    Follower,
};
use crate::{
    character::{PlacesItself, ViewYaw},
    fields::warn_of_values_out_of_range,
    runtime::{Kept, SceneState},
};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptTrait},
};
use serde::{Deserialize, Serialize};
use surefoot_core::{
    geometry::Hull,
    math::{limited, Pose, Spring, Vec3},
};

/// Circles a 3D character as the mouse or the right stick says, and never passes through a wall.
///
/// Put it on a camera, which may be a child of the character. It starts behind the character.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f020")]
#[visit(optional)]
#[non_exhaustive]
pub struct OrbitCamera {
    /// The character to follow. Empty takes the player that it is under, or else the first.
    pub target: InheritableVariable<Handle<Node>>,
    /// How far it keeps from the point that it looks at, in metres.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub distance: InheritableVariable<f32>,
    /// How far above the character's feet it looks, in metres.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub height: InheritableVariable<f32>,
    /// How far it looks down at the start, in degrees.
    #[reflect(min_value = -89.0, max_value = 89.0, step = 1.0)]
    pub pitch: InheritableVariable<f32>,
    /// The furthest that it looks up, in degrees, as a negative number.
    #[reflect(min_value = -89.0, max_value = 89.0, step = 1.0)]
    pub min_pitch: InheritableVariable<f32>,
    /// The furthest that it looks down, in degrees.
    #[reflect(min_value = -89.0, max_value = 89.0, step = 1.0)]
    pub max_pitch: InheritableVariable<f32>,
    /// How far it stays from walls, in metres.
    #[reflect(min_value = 0.01, max_value = 10.0, step = 0.05)]
    pub radius: InheritableVariable<f32>,
    /// About how long it takes to follow a rise or a drop, in seconds. This hides stairs.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub height_smoothing: InheritableVariable<f32>,
    /// About how long it takes to back out again once a wall has gone, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub return_time: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    follower: Follower,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    places_itself: PlacesItself,
    #[reflect(hidden)]
    orbit: Kept<Orbit>,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    yaw: ViewYaw,
}

impl Default for OrbitCamera {
    fn default() -> Self {
        Self {
            target: Default::default(),
            distance: 6.0.into(),
            height: 1.5.into(),
            pitch: 16.0.into(),
            min_pitch: (-50.0).into(),
            max_pitch: 75.0.into(),
            radius: 0.25.into(),
            height_smoothing: 0.15.into(),
            return_time: 0.3.into(),
            follower: Follower::default(),
            places_itself: PlacesItself,
            orbit: Kept::default(),
            yaw: ViewYaw::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Orbit {
    yaw: f32,
    pitch: f32,
    focus_height: Spring,
    distance: Spring,
}

impl OrbitCamera {
    /// The way that it looks, as an [`Intent`](crate::Intent)'s `camera_yaw`, once it has started.
    pub fn yaw(&self) -> Option<f32> {
        self.yaw.0
    }
}

impl ScriptTrait for OrbitCamera {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        self.yaw.0 = self.orbit.value.map(|orbit| orbit.yaw);
        self.follower.start(ctx, self.orbit.value.is_some());
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(subject) = self.follower.subject(ctx, *self.target, true) else {
            return Ok(());
        };
        let Some(look) = LookInput::of(ctx, subject.seat) else {
            return Ok(());
        };
        let Some(shared) = SceneState::of(
            &mut ctx.plugins,
            ctx.scene_handle,
            &mut ctx.scene.graph,
            ctx.elapsed_time,
        ) else {
            return Ok(());
        };
        let dt = f64::from(ctx.dt);
        // It ducks with the body, or a low roof would press it into the head.
        let wanted_height = subject.feet.y + limited(*self.height, 0.0, 100.0) * subject.stature;
        let wanted_distance = limited(*self.distance, 0.0, 1e3);
        let orbit = self.orbit.value.get_or_insert_with(|| Orbit {
            yaw: yaw_along(subject.facing),
            pitch: *self.pitch,
            focus_height: Spring::default(),
            distance: Spring::at(wanted_distance),
        });
        orbit.focus_height.value += subject.shift.y;
        if subject.is_cut {
            orbit.focus_height = Spring::at(wanted_height);
        }
        orbit.yaw = look.yaw_after(orbit.yaw);
        self.yaw.0 = Some(orbit.yaw);
        orbit.pitch = look.pitch_after(orbit.pitch, *self.min_pitch, *self.max_pitch);
        orbit.focus_height.follow(
            wanted_height,
            limited(*self.height_smoothing, 0.0, 10.0),
            dt,
        );
        // In a long fall it may lag by no more than the character's height.
        let lag = subject.rules.hull.height;
        orbit.focus_height.value = orbit
            .focus_height
            .value
            .clamp(wanted_height - lag, wanted_height + lag);

        let rotation = rotation_of(orbit.yaw, orbit.pitch);
        let back = rotation * Vec3::NEG_Z;
        let ball = Hull::round(
            limited(*self.radius, 0.01, 10.0).min(0.9 * subject.rules.hull.radius),
            false,
        );
        let (focus, clear) = clear_view(
            &subject,
            shared,
            ball,
            orbit.focus_height.value,
            back,
            wanted_distance,
        );
        orbit
            .distance
            .follow(clear, limited(*self.return_time, 0.0, 10.0), dt);
        if orbit.distance.value > clear {
            orbit.distance = Spring::at(clear);
        }
        let pose = Pose::from_parts(focus + back * orbit.distance.value.max(0.0), rotation);
        self.follower.show(ctx, pose, subject.is_cut);
        Ok(())
    }
}
