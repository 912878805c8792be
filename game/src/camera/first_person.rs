use super::{
    clearance::clear_view,
    follower::{Follower, Subject, Turning},
    look::{rotation_of, yaw_along, Aim, LookInput},
};
use crate::{
    character::{PlacesItself, ViewYaw},
    fields::warn_of_values_out_of_range,
    runtime::{SavedValue, SceneState},
    scene::{handle_of, id_of},
};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{camera::Camera, graph::Graph, node::Node},
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};
use serde::{Deserialize, Serialize};
use surefoot_core::{
    geometry::Hull,
    math::{limited, Pose, Spring, Vec3},
    world::NodeId,
};

/// How far the eye stays from a ceiling, in metres: more than a camera's usual near plane.
const CLEARANCE: f64 = 0.08;

/// Looks out of a 3D character's head, and turns as the mouse or the right stick says.
///
/// Put it on a camera, which may be a child of the character. It starts the way the character faces.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5f0c7a52-93be-4d1a-8a67-2c41e0b7d202")]
#[visit(optional)]
#[non_exhaustive]
pub struct FirstPersonCamera {
    /// The character to look out of. Empty takes the player that it is under, or else the first.
    pub target: InheritableVariable<Handle<Node>>,
    /// How far the eye is under the top of the body, in metres, so that it sinks in a crouch. It
    /// goes no lower than the body's middle. The default is 0.15.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.01)]
    pub eye_depth: InheritableVariable<f32>,
    /// About how long the eye takes to follow a stair or a crouch, in seconds. It follows a jump or
    /// a fall at once. The default is 0.1.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub height_smoothing: InheritableVariable<f32>,
    /// The furthest that it looks up, in degrees, as a negative number. The default is -85.
    #[reflect(min_value = -89.0, max_value = 89.0, step = 1.0)]
    pub min_pitch: InheritableVariable<f32>,
    /// The furthest that it looks down, in degrees. The default is 85.
    #[reflect(min_value = -89.0, max_value = 89.0, step = 1.0)]
    pub max_pitch: InheritableVariable<f32>,
    /// Whether the character's model, and so its shadow, is hidden while this camera is enabled. It
    /// is on by default.
    pub hide_model: InheritableVariable<bool>,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    follower: Follower,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    places_itself: PlacesItself,
    #[reflect(hidden)]
    view: SavedValue<Eye>,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    yaw: ViewYaw,
    #[visit(skip)]
    #[reflect(hidden)]
    aim: Aim,
}

impl Default for FirstPersonCamera {
    fn default() -> Self {
        Self {
            target: Default::default(),
            eye_depth: 0.15.into(),
            height_smoothing: 0.1.into(),
            min_pitch: (-85.0).into(),
            max_pitch: 85.0.into(),
            hide_model: true.into(),
            follower: Follower::default(),
            places_itself: PlacesItself,
            view: SavedValue::default(),
            yaw: ViewYaw::default(),
            aim: Aim::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Eye {
    yaw: f32,
    pitch: f32,
    /// The heights in the world of the eye and of the feet.
    eye: Spring,
    feet: f64,
    /// The model that this camera has hidden, and must show again.
    hidden: NodeId,
}

impl Eye {
    fn follow_height(&mut self, subject: &Subject, depth: f64, smoothing: f64, dt: f64) {
        let (feet, height) = (subject.feet.y, subject.rules.hull.height);
        let wanted = feet + height - depth.min(height / 2.0);
        if subject.is_cut {
            self.eye = Spring::at(wanted);
        } else if subject.is_on_ground {
            self.eye.value += subject.shift.y;
        } else {
            self.eye.value += feet - self.feet;
        }
        self.feet = feet;
        self.eye.follow(wanted, smoothing, dt);
        // A fast lift must not leave the eye behind.
        self.eye.value = self.eye.value.max(feet + height / 4.0).min(wanted + height);
    }

    /// Hides `model`, which may be none, in place of the one hidden so far.
    fn hide(
        &mut self,
        graph: &mut Graph,
        camera: Handle<Node>,
        model: Handle<Node>,
        shared: &mut SceneState,
    ) {
        let hidden = &mut shared.hidden_models;
        if let Some(index) = hidden.iter().position(|[owner, _]| *owner == camera) {
            if hidden[index][1] == model {
                return;
            }
            if let Ok(node) = graph.try_get_node_mut(hidden.swap_remove(index)[1]) {
                node.set_visibility(true);
            }
        }
        self.hidden = NodeId::NONE;
        // One that the game has hidden is the game's to show.
        let node = graph.try_get_node_mut(model).ok();
        if let Some(node) = node.filter(|node| node.visibility()) {
            node.set_visibility(false);
            self.hidden = id_of(model);
            hidden.push([camera, model]);
        }
    }
}

impl FirstPersonCamera {
    /// The way that it looks, in degrees, once it has started. At 0 that is along -Z, and at 90 along -X.
    pub fn yaw(&self) -> Option<f32> {
        self.aim.asked_yaw.or(self.view.value.map(|view| view.yaw))
    }

    /// How far it looks down, in degrees, once it has started.
    pub fn current_pitch(&self) -> Option<f32> {
        self.aim
            .asked_pitch
            .or(self.view.value.map(|view| view.pitch))
    }

    /// Turns it at once. An angle that is not finite is ignored.
    pub fn set_yaw(&mut self, degrees: f32) {
        Aim::ask(&mut self.aim.asked_yaw, degrees);
    }

    /// Has it look down by an angle at once, within its limits.
    pub fn set_pitch(&mut self, degrees: f32) {
        Aim::ask(&mut self.aim.asked_pitch, degrees);
    }

    /// Shakes the view by up to so many degrees, dying away over so many seconds. It changes no input.
    pub fn shake(&mut self, degrees: f32, seconds: f32) {
        self.follower.shake.start(degrees, seconds);
    }
}

impl ScriptTrait for FirstPersonCamera {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        self.yaw.0 = self.view.value.map(|view| view.yaw);
        self.follower.start(ctx, self.view.value.is_some());
        // A saved game has the model as this camera left it.
        let graph = &mut ctx.scene.graph;
        let model = handle_of(self.view.value.unwrap_or_default().hidden);
        let is_hidden = graph
            .try_get_node(model)
            .is_ok_and(|node| !node.visibility());
        let shared = SceneState::of(&mut ctx.plugins, ctx.scene_handle, graph, ctx.elapsed_time);
        if let Some(shared) = shared.filter(|_| is_hidden) {
            shared.hidden_models.push([ctx.handle, model]);
        }
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        let shared = SceneState::existing(&mut ctx.plugins, ctx.scene_handle);
        if let Some((view, shared)) = self.view.value.as_mut().zip(shared) {
            view.hide(&mut ctx.scene.graph, ctx.node_handle, Handle::NONE, shared);
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(subject) = self.follower.subject(ctx, *self.target, Turning::WithUp) else {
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
        let graph = &mut ctx.scene.graph;
        let view = self.view.value.get_or_insert_with(|| Eye {
            yaw: yaw_along(subject.facing),
            ..Eye::default()
        });
        [view.yaw, view.pitch] = self.aim.after(
            &look,
            [view.yaw, view.pitch],
            [*self.min_pitch, *self.max_pitch],
        );
        self.yaw.0 = Some(view.yaw);

        view.follow_height(
            &subject,
            limited(*self.eye_depth, 0.0, 100.0),
            limited(*self.height_smoothing, 0.0, 10.0),
            ctx.dt.into(),
        );
        // A lagging eye may be over the body, where there may be a roof.
        let ball = Hull::round(CLEARANCE.min(0.9 * subject.rules.hull.radius), false);
        let (eye, _) = clear_view(&subject, shared, ball, view.eye.value, [Vec3::ZERO; 2]);
        view.eye.value = eye.y;

        let camera = graph.try_get_node(ctx.handle)?.cast::<Camera>();
        let hides = *self.hide_model && camera.is_none_or(Camera::is_enabled);
        let model = subject.model.filter(|_| hides).unwrap_or_default();
        view.hide(graph, ctx.handle, model, shared);
        let pose = Pose::from_parts(eye, rotation_of(view.yaw, view.pitch));
        let pose = self.follower.shaken(pose, ctx.dt);
        self.follower.show(ctx, pose, subject.is_cut);
        Ok(())
    }
}
