//! Sends a character to where the player clicks.

use crate::{
    camera::Follower,
    character::Character,
    navigator::Navigator,
    runtime::{MovementPlugin, SceneState},
};
use fyrox::{
    core::{
        algebra::Vector2, log::Log, math::ray::Ray, pool::Handle, reflect::prelude::*,
        type_traits::prelude::*, variable::InheritableVariable, visitor::prelude::*,
    },
    engine::GraphicsContext,
    event::{Event, MouseButton, TouchPhase, WindowEvent},
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{camera::Camera, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use surefoot_core::{
    math::{from_engine, to_engine},
    tolerance::{FIRM_PUSH, LONGEST_CAST},
};

/// Sends its character to the place that is clicked or touched, and after the pointer while that is
/// held. The stick takes over again. Put it beside a [`Navigator`].
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "8c2e5b17-4f90-4d6a-a3b8-0e71c9d4f611")]
#[visit(optional)]
#[non_exhaustive]
pub struct ClickToMove {
    /// The camera that is clicked through. Empty takes the first that has a camera script.
    pub camera: InheritableVariable<Handle<Node>>,
    #[visit(skip)]
    #[reflect(hidden)]
    pointer: Pointer,
}

#[derive(Clone, Debug, Default)]
struct Pointer {
    pixel: Vector2<f32>,
    is_down: bool,
    /// It has gone down or been dragged since the last tick.
    is_news: bool,
    ray: Option<Ray>,
}

impl ClickToMove {
    /// Does what a click along a ray does, for a game with a pointer of its own.
    pub fn click(&mut self, ray: Ray) {
        self.pointer.ray = Some(ray);
    }

    fn ray_of_pointer(&self, ctx: &mut ScriptContext) -> Option<Ray> {
        let GraphicsContext::Initialized(graphics) = &ctx.graphics_context else {
            return None;
        };
        let (size, graph) = (graphics.window.inner_size(), &ctx.scene.graph);
        let scripted = &SceneState::existing(&mut ctx.plugins, ctx.scene_handle)?.cameras;
        let mut nodes = [&*self.camera]
            .into_iter()
            .chain(scripted)
            .filter_map(|camera| graph.try_get_node(*camera).ok());
        let node = nodes.find(|node| {
            node.is_globally_enabled() && node.cast().is_some_and(Camera::is_enabled)
        })?;
        let (mut pixel, mut frame) = (
            self.pointer.pixel,
            Vector2::new(size.width as f32, size.height as f32),
        );
        if let Some(part) = node
            .try_get_script_component()
            .and_then(|follower: &Follower| follower.part)
        {
            pixel -= Vector2::new(part.x(), 1.0 - part.y() - part.h()).component_mul(&frame);
            frame.component_mul_assign(&part.size);
        }
        Some(node.cast::<Camera>()?.make_ray(pixel, frame))
    }
}

/// The first of the scenery along a ray, or where the ray crosses a 2D character's plane.
fn place_along(ray: &Ray, ctx: &mut ScriptContext) -> Option<fyrox::core::algebra::Vector3<f32>> {
    let character = Character::of(&ctx.scene.graph[ctx.handle])?;
    let (rules, origin, way) = (
        character.rules()?,
        from_engine(ray.origin),
        from_engine(ray.dir).try_normalize()?,
    );
    let shared =
        SceneState::existing(&mut ctx.plugins, ctx.scene_handle).filter(|_| origin.is_finite())?;
    if rules.hull.is_2d {
        return Some(to_engine(origin - way * (origin.z / way.z)));
    }
    let mut motor = rules.motor(
        &shared.mirror.world,
        shared.mirror.clock,
        &mut shared.work.scratch,
        origin,
    );
    motor.ignore_loose_bodies();
    let hit = motor.ray(origin, way, LONGEST_CAST)?;
    // Off a wall, to where the body has room.
    let off_wall = hit
        .normal
        .reject_from_normalized(character.motion.tilt.up())
        * rules.hull.radius;
    Some(to_engine(hit.point + off_wall))
}

impl ScriptTrait for ClickToMove {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let node = ctx.scene.graph.try_get_node(ctx.handle)?;
        if !node.has_script::<Navigator>() {
            Log::err(format!(
                "ClickToMove on \"{}\" moves nothing by itself. Add Navigator to the same node.",
                node.name()
            ));
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, _: &mut ScriptContext) -> GameResult {
        let (Event::WindowEvent { event, .. }, pointer) = (event, &mut self.pointer) else {
            return Ok(());
        };
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                pointer.pixel = Vector2::new(position.x, position.y).cast()
            }
            WindowEvent::MouseInput {
                state,
                button: MouseButton::Left,
                ..
            } => pointer.is_down = state.is_pressed(),
            WindowEvent::Touch(touch) => {
                pointer.pixel = Vector2::new(touch.location.x, touch.location.y).cast();
                pointer.is_down = matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved);
            }
            WindowEvent::Focused(false) => pointer.is_down = false,
            _ => return Ok(()),
        }
        pointer.is_news |= pointer.is_down;
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let seat = crate::scripts::seat_of(&ctx.scene.graph, &ctx.scene.graph[ctx.handle]);
        let Some(plugin) = ctx.plugins.of_type_mut::<MovementPlugin>() else {
            return Ok(());
        };
        let own = plugin.overriding_intent.map(|intent| intent.stick);
        let stick = seat.map(|seat| own.unwrap_or_else(|| plugin.seats.controls_of(seat).stick));
        let is_clicked = (std::mem::take(&mut self.pointer.is_news) || self.pointer.is_down)
            && !plugin.input_switch().is_suspended();
        let ray = self
            .pointer
            .ray
            .take()
            .or_else(|| is_clicked.then(|| self.ray_of_pointer(ctx))?);
        let place = ray.and_then(|ray| place_along(&ray, ctx));
        let node = &mut ctx.scene.graph[ctx.handle];
        if Character::of(node).is_some_and(Character::is_input_locked) {
            return Ok(());
        }
        if let Some(navigator) = node.try_get_script_mut::<Navigator>() {
            if stick.is_some_and(|stick| stick.norm() > FIRM_PUSH as f32) {
                navigator.stop();
            } else if let Some(place) = place {
                navigator.go_to(place);
            }
        }
        Ok(())
    }
}
