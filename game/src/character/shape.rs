//! Asking whether a character would fit, and changing its size.

use super::{
    api::finite,
    collider_fit::{ColliderFit, Figures},
    Character,
};
use crate::{runtime::MovementPlugin, scene::ColliderNode};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        dim2,
        graph::Graph,
        node::Node,
    },
    script::ScriptContext,
};
use surefoot_core::{
    geometry::Hull,
    math::{limited, rotation_to_engine, to_engine, Vec3},
    motor::Scratch,
    tolerance::SKIN,
};

/// As near to a width and a height as a character can be.
fn hull_of(size: Vector2<f32>, is_2d: bool) -> Hull {
    let [width, height] = [size.x, size.y].map(|side| limited(side, 0.02, 200.0));
    Hull {
        radius: 0.5 * width,
        height: if is_2d { height } else { height.max(width) },
        is_2d,
    }
}

impl Character {
    /// Its width and its height now, in metres: a move may have lowered it. They are zero before
    /// its first update.
    pub fn size(&self) -> Vector2<f32> {
        let hull = self.rules().map(|rules| rules.hull_of(&self.motion));
        hull.map_or(Vector2::zeros(), |hull| {
            Vector2::new(2.0 * hull.radius, hull.height).cast()
        })
    }

    /// Whether it would be clear of every solid with its feet at a place, and with this width and
    /// height. `ctx` is any script's in the same scene. Before its first update it fits nowhere.
    pub fn would_fit(&self, ctx: &ScriptContext, feet: Vector3<f32>, size: Vector2<f32>) -> bool {
        let plugin = ctx.plugins.of_type_ref::<MovementPlugin>();
        let shared = plugin.and_then(|plugin| plugin.scenes.get(ctx.scene_handle));
        let (Some(rules), Some(shared), Some(feet)) = (self.rules(), shared, finite(feet)) else {
            return false;
        };
        let feet = if rules.hull.is_2d {
            feet.with_z(0.0)
        } else {
            feet
        };
        let mut scratch = Scratch::default();
        let mut motor = rules.motor_at(
            &shared.mirror.world,
            shared.mirror.clock,
            &mut scratch,
            feet,
        );
        motor.hull = hull_of(size, rules.hull.is_2d);
        // Feet that are given at a floor's very height would rest just over it.
        motor.fits(motor.feet + Vec3::Y * SKIN)
    }

    /// Gives its collider this width and height, from 2 cm to 200 m, with its feet where they are.
    /// With no room for that it stays in place and can walk out, so ask [`Self::would_fit`] first.
    pub fn resize(&mut self, size: Vector2<f32>) {
        self.requests.size = size.iter().all(|side| side.is_finite()).then_some(size);
    }

    #[cold]
    pub(super) fn grant_size(&mut self, graph: &mut Graph) {
        let Some(binding) = &self.binding else { return };
        let (Some(size), Ok(node)) = (
            self.requests.size.take(),
            graph.try_get_node_mut(binding.body.collider),
        ) else {
            return;
        };
        let hull = hull_of(size, binding.body.hull.is_2d);
        let centre = to_engine(
            binding.turn.inverse()
                * binding
                    .body
                    .tilt
                    .to_world(hull.centre(binding.body.to_feet)),
        );
        node.local_transform_mut()
            .set_position(centre)
            .set_rotation(rotation_to_engine(self.child_tilt.rotation()));
        let (radius, half_height) = (hull.radius as f32, 0.5 * hull.height as f32);
        if let Some(collider) = node.cast_mut::<Collider>() {
            collider.set_shape(ColliderShape::capsule_y(half_height - radius, radius));
        } else if let Some(collider) = node.cast_mut::<dim2::collider::Collider>() {
            collider.set_shape(dim2::collider::ColliderShape::cuboid(radius, half_height));
        }
    }
}

impl Character {
    /// Gives its collider back the shape and the groups that it has standing.
    pub(super) fn unfit_collider(&mut self, graph: &mut Graph, body: Handle<Node>) -> Option<()> {
        if let Some(binding) = &mut self.binding {
            binding.fitted = None;
        }
        let fit = self.collider_fit.take()?;
        let is_solid = |child: &&Handle<Node>| {
            ColliderNode::of(&graph[**child]).is_some_and(|collider| !collider.is_sensor())
        };
        let collider = *graph[body].children().iter().find(is_solid)?;
        fit.undo(&mut graph[collider])
    }

    #[cold]
    pub(super) fn fit_collider(&mut self, graph: &mut Graph, body: Handle<Node>) -> Option<()> {
        self.unfit_collider(graph, body);
        let binding = self.binding.as_mut()?;
        binding.fitted = Some(binding.met);
        let node = graph.try_get_node_mut(binding.body.collider).ok()?;
        let standing = Figures::of(node)?;
        let lowered_by = binding.body.hull.height - binding.met.height;
        let up: Vec3 = binding.turn.inverse() * binding.body.tilt.up();
        let mut written = standing.lowered(node, to_engine(up * lowered_by));
        if binding.met.is_inert || binding.met.has_load {
            written.solver_groups = [0; 2];
        }
        written.write(node);
        binding.body.accept(ColliderNode::of(node)?);
        self.collider_fit = (written != standing).then(|| {
            Box::new(ColliderFit {
                lowered_by,
                standing,
                written,
            })
        });
        Some(())
    }
}
